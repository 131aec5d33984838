"""Which layer holds which file. Layers go from what changes least to what changes most."""

import re
from collections.abc import Collection, Iterable, Mapping

from torchkiln.knowledge.frameworks import STACK_PACKAGES, TORCH_PACKAGES
from torchkiln.locking.lockfile import Lock, LockedFile

FRAMEWORK_LAYER = "detectron2"  # stored in locks, also in those of images with no framework
LAYERS = ("python", "cuda", "torch", "libraries", FRAMEWORK_LAYER, "debian", "extras", "builds")
CUDA_LIBRARY = re.compile(
    r"cuda-.*|cudatoolkit|nvidia-.*|(lib)?(cudnn|nccl|magma).*|cusparselt"
    r"|libcu(blas|dss|fft|file|rand|solver|sparse)|lib(npp|nvjitlink|nvjpeg)"
)
TORCH = ("pytorch", "libtorch", *TORCH_PACKAGES, "triton")
SMALL_BYTES = 1_500_000

# For each conda package, the names of those that it needs.
Needs = Mapping[str, Collection[str]]


def with_dependencies(needs: Needs, roots: Iterable[str]) -> set[str]:
    found: set[str] = set()
    waiting = list(roots)
    while waiting:
        if (name := waiting.pop()) in needs and name not in found:
            found.add(name)
            waiting += needs[name]
    return found


class Layering:
    def __init__(self, needs: Needs) -> None:
        self._needs = needs
        self._python = with_dependencies(needs, ("python", "pip"))
        self._torch = with_dependencies(needs, TORCH)

    def layer_of(self, file: LockedFile) -> str:
        conda = file.kind == "conda"
        if conda and file.name in self._python:
            return "python"
        if CUDA_LIBRARY.fullmatch(file.name):
            return "cuda"
        native = conda and "python" not in self._needs[file.name]
        if file.name in TORCH or (native and file.name in self._torch):
            return "torch"
        # Small Python packages are the ones that get new releases every week, so they go last, whoever needs them.
        small = not native and file.size is not None and file.size < SMALL_BYTES
        return FRAMEWORK_LAYER if small or file.name in STACK_PACKAGES else "libraries"


def by_layer(files: Collection[LockedFile]) -> dict[str, list[LockedFile]]:
    """The runtime image's layers that hold anything, in the order in which they are built."""
    layers = {layer: [file for file in files if file.layer == layer] for layer in LAYERS}
    return {layer: held for layer, held in layers.items() if held}


def layer_names(lock: Lock) -> list[str]:
    """Every layer of the image above its base, in order."""
    dev = ["compiler", *(["nvcc"] if lock.request.nvcc else []), "dev", "dev-probe"] if lock.is_dev else []
    return [*by_layer(lock.installed), "probe", *dev]
