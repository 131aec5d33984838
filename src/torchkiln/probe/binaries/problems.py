"""Turns what the loader could not resolve into problems that name the cause."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Sequence, TypedDict

from .elf import needed_by
from .loader import Trace

SHOWN = 5
_CUDA_LIBRARY = re.compile(
    r"lib(cu(da|dnn|dss|blas|fft|file|pti|rand|solver|sparse)|nv|nccl|npp|magma|(torch|c10)_cuda)"
)
_TORCH_LIBRARY = re.compile(r"lib(torch|c10|caffe2|shm)")
_TORCH_SYMBOL = re.compile(r"_Z\w*?(3c10|2at|5torch|6caffe2|8pybind11)|THP|aoti_torch_|torch_")
_CUDA_SYMBOL = re.compile(r"_*(cuda|cublas|cudnn|cusparse|cusolver|nvrtc|nvJitLink|nvjpeg|nccl)")


class Problem(TypedDict):
    code: str
    message: str
    evidence: list[str]
    fix: str


def problem(code: str, message: str, fix: str, evidence: Sequence[str] = ()) -> Problem:
    shown = list(evidence[:SHOWN]) + ([f"and {len(evidence) - SHOWN} more"] if len(evidence) > SHOWN else [])
    return {"code": code, "message": message, "evidence": shown, "fix": fix}


def links_torch(path: Path) -> bool:
    return any(_TORCH_LIBRARY.match(name) for name in needed_by(path))


def unresolved(package: str, trace: Trace, inherited: Trace | None = None) -> list[Problem]:
    """`inherited` is torch's own trace, whose faults are not reported again for each extension."""
    old = inherited or Trace([], [], [], {}, [])
    problems = [
        _missing_library(package, name, trace) for name in trace.missing_libraries if name not in old.missing_libraries
    ]
    if errors := [error for error in trace.errors if error not in old.errors]:
        problems.append(damaged(package, errors))
    if versions := [row for row in trace.missing_versions if row not in old.missing_versions]:
        problems.append(_missing_versions(package, versions))
    # A library that is absent or too old also makes its symbols missing, which is not reported again.
    if not (trace.missing_libraries or trace.errors or trace.missing_versions):
        symbols = {path: names for path, names in trace.missing_symbols.items() if path not in old.missing_symbols}
        if symbols:
            problems.append(_missing_symbols(package, symbols))
    return problems


def damaged(package: str, evidence: Sequence[str]) -> Problem:
    message = f"A binary that {package} needs is damaged, or made for another kind of machine."
    return problem("binary-damaged", message, "Build the image again with --no-cache.", evidence)


def _missing_library(package: str, name: str, trace: Trace) -> Problem:
    evidence = [f"{path} needs {name}" for path in trace.loaded if name in needed_by(path)]
    message = f"{package} links {name}, which is not in the image."
    if _TORCH_LIBRARY.match(name):
        code = "missing-cuda-library" if _CUDA_LIBRARY.match(name) else _for_another_torch(package)
        if package == "torch":
            return problem(code, message, "torch is incomplete. Build the image again with --no-cache.", evidence)
        return problem(code, message, f"Use a {package} that was built for this torch and its CUDA.", evidence)
    if _CUDA_LIBRARY.match(name):
        fix = f"Add the CUDA package that holds {name}, or use a {package} that was built for this image's CUDA."
        return problem("missing-cuda-library", message, fix, evidence)
    fix = f"Add the conda-forge or Debian package that holds {name} to the entry's extras."
    return problem("missing-system-library", message, fix, evidence)


def _missing_versions(package: str, versions: Sequence[tuple[str, str, Path]]) -> Problem:
    version, library, _ = versions[0]
    return problem(
        "missing-cuda-library" if _CUDA_LIBRARY.match(library) else "missing-system-library",
        f"{package} needs {version}, which the image's {library} lacks.",
        f"Use a newer {library}, from a newer base or from conda-forge, or a {package} built for this one.",
        [f"{path} needs {version} of {library}" for version, library, path in versions],
    )


def _missing_symbols(package: str, symbols: dict[Path, list[str]]) -> Problem:
    names = [name for group in symbols.values() for name in group]
    evidence = [f"{path}: undefined symbol: {name}" for path, group in symbols.items() for name in group]
    if package != "torch" and any(_TORCH_SYMBOL.match(name) for name in names):
        message = f"{package} was compiled for another torch: it needs symbols that this one lacks."
        return problem(_for_another_torch(package), message, f"Use a {package} built for this torch.", evidence)
    return problem(
        "missing-cuda-library" if any(_CUDA_SYMBOL.match(name) for name in names) else "missing-system-library",
        f"{package} needs symbols that no library in the image defines.",
        "One of its libraries is of another version than it was built with. Pin that library, and lock again.",
        evidence,
    )


def _for_another_torch(package: str) -> str:
    return {"torch": "binary-damaged", "torchvision": "torchvision-mismatch"}.get(package, "abi-mismatch")
