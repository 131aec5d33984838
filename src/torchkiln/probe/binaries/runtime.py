"""cuDNN's parts and nvrtc: opened by name at run time, so no list of linked libraries shows them missing."""

from __future__ import annotations

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any, Iterable, Sequence

from . import loader
from .problems import Problem, problem, unresolved

# Tried beside those that nvrtc lists itself, which it does only from CUDA 11.2.
ARCHITECTURES = (35, 37, 50, 52, 60, 61, 70, 75, 80, 86, 89, 90, 100, 120)
CUDNN_PARTS = {
    "8": ("ops_infer", "ops_train", "cnn_infer", "cnn_train", "adv_infer", "adv_train"),
    "9": ("graph", "ops", "cnn", "adv"),
}
# These have no version check to call. The first convolution opens them.
CUDNN_ENGINES = {"9": ("heuristic", "engines_precompiled", "engines_runtime_compiled")}


def check_cudnn(torch: loader.Trace) -> tuple[dict[str, Any], list[Problem]]:
    found = torch.find(r"libcudnn\.so\.\d")
    if not found:
        return {"library": None}, []  # linked statically, as in the wheels up to torch 1.11
    library = found[0]
    major = library.name.split(".")[2]
    parts = CUDNN_PARTS.get(major, ())
    results, stopped = _try("cudnn", library, parts, torch.find("libcublas"))
    if stopped and loader.DRIVER_LIBRARY.search(stopped):
        stopped = ""  # this cuDNN links the driver, so here its parts can only be traced
    faults = [stopped] if stopped else []
    files = [library.with_name(f"libcudnn_{part}.so.{major}") for part in parts + CUDNN_ENGINES.get(major, ())]
    faults += [f"{file} is not there" for file in files if not file.exists()]
    facts = {"library": str(library), "loaded": [part for part in parts if results.get(part) == "ok"]}
    if faults:
        fix = "Every convolution on a GPU would fail. Put the whole of one cuDNN release in the image."
        return facts, [problem("missing-cuda-library", "cuDNN cannot load its parts.", fix, faults)]
    return facts, unresolved("cuDNN", loader.trace([*torch.find("libcublas|libnvrtc"), library, *files]), torch)


def check_nvrtc(torch: loader.Trace, torch_targets: Iterable[str]) -> tuple[dict[str, Any], list[Problem]]:
    folders = [path.parent for path in torch.find(r"libc10\.so|libcudart")] + [Path(sys.prefix) / "lib"]
    name = r"libnvrtc(-[0-9a-f]{8})?\.so"
    beside = [path for folder in folders for path in sorted(folder.glob("libnvrtc*")) if re.match(name, path.name)]
    found = torch.find(name) or beside
    fix = "TorchScript and some operators would fail on a GPU. Put this CUDA's nvrtc and its builtins in the image."
    if not found:
        return {"library": None}, [problem("missing-cuda-library", "The image has no nvrtc.", fix)]
    results, stopped = _try("nvrtc", found[0], map(str, ARCHITECTURES), torch.find("libnvrtc-builtins"))
    version = results.pop("version", "")
    compiled = [f"sm_{architecture}" for architecture, result in results.items() if result == "ok"]
    rejected = [f"sm_{architecture}" for architecture, result in results.items() if result == "rejected"]
    facts = {"library": str(found[0]), "version": version, "compiled": compiled, "rejected": rejected}
    faults = sorted({*results.values(), stopped} - {"ok", "rejected", ""})
    if faults or not compiled:
        return facts, [problem("missing-cuda-library", "The image's nvrtc cannot compile a kernel.", fix, faults)]
    if unknown := [target for target in torch_targets if target in rejected]:
        message = f"nvrtc {version} rejects {', '.join(unknown)}, which torch was built for."
        return facts, [problem("gpu-arch-unsupported", message, fix, [str(found[0])])]
    return facts, []


def _try(kind: str, library: Path, steps: Iterable[str], first: Sequence[Path]) -> tuple[dict[str, str], str]:
    """Each step's result, and the trial's last output if it did not finish."""
    arguments = [kind, str(library), " ".join(steps)]
    results, stopped = _run_trial([*arguments, *map(str, first)])
    if stopped or {result for step, result in results.items() if step != "version"} - {"ok", "rejected"}:
        # Importing torch is slow, but newer wheels then load by hand what these libraries would not find.
        return _run_trial([*arguments, "torch", *map(str, first)])
    return results, stopped


def _run_trial(arguments: Sequence[str]) -> tuple[dict[str, str], str]:
    command = [sys.executable, "-I", "-B", str(Path(__file__).with_name("trial.py")), *arguments]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=loader.TIMEOUT_SECONDS)
    lines = [line for line in done.stdout.decode(errors="replace").splitlines() if line]
    results = dict(json.loads(line) for line in lines if line.startswith('["'))
    said = " ".join([line for line in lines if not line.startswith(('["', "  ", "Traceback"))][-3:])
    return results, (said or f"it ended the process with status {done.returncode}") if done.returncode else ""
