"""What to ask conda-forge for, and how its packages look from PyPI's side."""

from collections.abc import Iterable
from contextlib import suppress

from packaging.utils import canonicalize_name
from packaging.version import InvalidVersion, Version

from torchkiln.knowledge.versions import numbers, variant_of
from torchkiln.locking.layers import Needs
from torchkiln.locking.lockfile import LockedFile, Request
from torchkiln.locking.resolvers.uv import Provided

PYPI_NAMES = {
    "antlr-python-runtime": ("antlr4-python3-runtime",),
    "brotli-python": ("brotli",),
    "matplotlib-base": ("matplotlib",),
    "msgpack-python": ("msgpack",),
    "py-opencv": ("opencv-python", "opencv-python-headless"),
    "pytables": ("tables",),
    "python-flatbuffers": ("flatbuffers",),
    "python-graphviz": ("graphviz",),
    "python-tzdata": ("tzdata",),
    "python-xxhash": ("xxhash",),
    "pytorch": ("torch",),
}
CONDA_NAMES = {pypi: conda for conda, names in PYPI_NAMES.items() for pypi in names}


def stack_specs(request: Request, *, with_detectron2: bool) -> list[str]:
    specs = [f"python {request.python}.* *_cp*", "pip", *request.conda]
    if request.source == "wheels":
        return specs
    # conda-forge's build strings name the CUDA that torch was compiled with. The others follow from torch.
    torch_build, flavour = (
        ("cpu*", "*cpu*") if request.cuda == "cpu" else (f"cuda{variant_of(request.cuda)[2:]}*", "*cuda*")
    )
    specs.append(f"pytorch {request.torch}.* {torch_build}")
    specs.append(f"torchvision {request.torchvision + '.*' if request.torchvision else '*'} {flavour}")
    if with_detectron2:
        specs.append(f"detectron2 {request.detectron2}.* {flavour}")
    return specs


def preferences(request: Request) -> list[str]:
    """Constraints that make a better image, and are given up where nothing fits them."""
    if request.source == "wheels":
        return []
    if request.cuda == "cpu":
        return ["pytorch * cpu_generic*"]  # OpenBLAS is a fraction of MKL's size
    return [f"cuda-version {request.cuda}.*"] if numbers(request.cuda) >= (12,) else []


def constraints(request: Request) -> list[str]:
    return [f"{CONDA_NAMES.get(pin.package, pin.package)} {pin.versions.replace(' ', '')}" for pin in request.pins]


def as_provided(files: Iterable[LockedFile], needs: Needs) -> list[Provided]:
    provided: dict[str, Provided] = {}
    for file in files:
        if "python" in needs[file.name]:
            with suppress(InvalidVersion):
                for name in PYPI_NAMES.get(file.name, (canonicalize_name(file.name),)):
                    provided[name] = Provided(name, str(Version(file.version)))
    return list(provided.values())
