"""The check itself: each package's links and kernels, then the libraries that CUDA opens at run time."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Iterable, Mapping

from . import kernels, loader, packages, runtime
from .elf import Unreadable
from .packages import Binaries
from .problems import Problem, damaged, links_torch, problem, unresolved


def inspect(expected: Mapping[str, Any]) -> dict[str, Any]:
    """`expected` is the image's manifest. The image passes if the answer's "problems" is empty."""
    inspection = _Inspection(str(expected["cuda"]))
    if inspection.read_torch():
        with ThreadPoolExecutor(2) as pool:
            trials = {}
            if targets := inspection.packages["torch"]["targets"]:
                trials["cudnn"] = pool.submit(runtime.check_cudnn, inspection.torch)
                trials["nvrtc"] = pool.submit(runtime.check_nvrtc, inspection.torch_in_use, targets)
            inspection.read_stack(packages.of_torchvision())
            builds = list(expected.get("builds") or ())
            if expected.get("detectron2") or "detectron2" in builds:
                inspection.read_stack(packages.of_detectron2())
            for name in builds:
                if name not in inspection.packages:
                    inspection.read_build(name)
            for name, trial in trials.items():
                inspection.runtime[name], problems = trial.result()
                inspection.problems += problems
    return {
        "packages": inspection.packages,
        **inspection.runtime,
        "warnings": inspection.warnings,
        "problems": inspection.problems,
    }


class _Inspection:
    def __init__(self, cuda: str) -> None:
        self.cuda = cuda
        self.packages: dict[str, dict[str, Any]] = {}
        self.runtime: dict[str, dict[str, Any]] = {}
        self.problems: list[Problem] = []
        self.warnings: list[Problem] = []
        self.torch = self.torch_in_use = loader.Trace([], [], [], {}, [])  # on import, and with its lazy libraries

    def read_torch(self) -> bool:
        binaries = packages.of_torch()
        if not self._is_built(binaries):
            return False
        self.torch = self.torch_in_use = loader.trace(binaries.core)
        self._add_unresolved("torch", binaries.core, self.torch, None)
        if binaries.lazy:
            self.torch_in_use = loader.trace([*self.torch.loaded, *binaries.lazy])
            self._add_unresolved("torch", binaries.lazy, self.torch_in_use, self.torch)
        held = self._targets("torch", self.torch.find(r"libtorch_cuda(_cu|_cpp)?\.so"))
        # cuDNN, cuBLAS and MAGMA, where linked statically, bring code for GPUs on which torch's own would not run.
        built_for = self._built_for() if held else set()
        targets = held & built_for or held
        self._record(binaries, self.torch_in_use, targets, held)
        if self.cuda != "cpu" and not held and not self.problems:
            message = f"torch holds no CUDA kernels, but the image is for CUDA {self.cuda}."
            self.problems.append(problem("torch-without-cuda", message, "Install the torch that the lock names."))
        return True

    def read_stack(self, binaries: Binaries) -> None:
        if self._is_built(binaries):
            self._read_extension(binaries, needs_kernels=True)

    def read_build(self, name: str) -> None:
        binaries = packages.of_distribution(name)
        if binaries is None:
            self.problems.append(problem("extension-not-built", f"{name} is not installed.", "Build the image again."))
        elif binaries.core:
            # Only what is compiled against torch is taken for a CUDA extension.
            self._read_extension(binaries, needs_kernels=any(map(links_torch, binaries.core)))

    def _read_extension(self, binaries: Binaries, *, needs_kernels: bool) -> None:
        name, files = binaries.name, binaries.core + binaries.lazy
        trace = loader.trace([*self.torch.loaded, *files])
        if binaries.lazy and trace.missing_libraries:
            # A library that only a lazy file lacks would hide the symbols that the core lacks.
            self._add_unresolved(name, binaries.core, loader.trace([*self.torch.loaded, *binaries.core]), self.torch)
        self._add_unresolved(name, files, trace, self.torch)
        if binaries.optional and trace.clean:
            self.warnings += unresolved(name, loader.trace([*trace.loaded, *binaries.optional]), trace)
        targets = self._targets(name, binaries.core)
        self._record(binaries, trace, targets, targets)
        if self.cuda != "cpu" and needs_kernels and not targets and not trace.errors:
            self.problems.append(
                problem(
                    "extension-without-cuda",
                    f"{name} holds no CUDA kernels, but the image is for CUDA {self.cuda}.",
                    f"Use a CUDA build of {name}. From source, its setup must not ask whether a GPU is present.",
                    [f"{path} has no GPU code" for path in binaries.core],
                )
            )

    def _is_built(self, binaries: Binaries) -> bool:
        name = binaries.name
        if any(path.name.startswith("_C") for path in binaries.core):
            return True
        fix = f"Install the {name} that the lock names, by building the image again."
        if packages.is_installed(name):
            self.problems.append(problem("extension-not-built", f"{name} has no compiled _C extension.", fix))
        else:
            self.problems.append(problem(f"{name}-missing", f"{name} is not installed.", fix))
        return False

    def _add_unresolved(self, name: str, files: list[Path], trace: loader.Trace, old: loader.Trace | None) -> None:
        told = {found["message"] for found in self.problems}
        problems = [found for found in unresolved(name, trace, old) if found["message"] not in told]
        # torch preloads some libraries that the loader alone would not find. So a real import decides.
        if problems and not loader.loads_after_import("torch", files):
            self.problems += problems

    def _targets(self, name: str, files: Iterable[Path]) -> set[str]:
        targets: set[str] = set()
        for path in files:
            try:
                targets |= kernels.targets_in(path)
            except Unreadable as error:
                self.problems.append(damaged(name, [f"{path}: {error}"]))
        return targets

    def _built_for(self) -> set[str]:
        try:
            found = self.torch.find(r"libtorch_python\.so")
            return kernels.targets_torch_was_built_for(found[0]) if found else set()
        except Unreadable:
            return set()

    def _record(self, binaries: Binaries, trace: loader.Trace, targets: set[str], held: set[str]) -> None:
        self.packages[binaries.name] = {
            "files": [str(path) for path in binaries.core + binaries.lazy],
            "libraries": len(trace.loaded),
            "targets": kernels.in_order(targets),
            "other_targets": kernels.in_order(held - targets),
        }
