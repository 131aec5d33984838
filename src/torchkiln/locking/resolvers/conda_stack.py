"""What to ask conda-forge for, and what its packages are called on PyPI."""

from collections.abc import Iterable
from contextlib import suppress

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import InvalidVersion, Version

from torchkiln.knowledge.bounds import CONDA_TORCHVISION_NAMING_ITS_TORCH, OLDEST_PIP
from torchkiln.knowledge.catalog import builtin
from torchkiln.knowledge.conda_names import CONDA_NAMES, PYPI_NAMES
from torchkiln.knowledge.frameworks import DETECTRON2
from torchkiln.knowledge.toolchain import toolkit_on_conda_forge
from torchkiln.knowledge.versions import numbers, variant_of
from torchkiln.locking.layers import Needs
from torchkiln.locking.lockfile import LockedFile, Request
from torchkiln.locking.resolvers.uv import Provided


def plain_name(name: str) -> str:
    """One name for a package, whether it is given as on PyPI or as on conda-forge."""
    name = canonicalize_name(name)
    return PYPI_NAMES.get(name, (name,))[0]


def stack_specs(request: Request, *, with_detectron2: bool) -> list[str]:
    specs = [f"python {request.python}.* *_cp*", f"pip >={OLDEST_PIP}", *request.conda]
    if request.source == "wheels":
        return specs
    # conda-forge's build strings name the CUDA that torch was compiled with. The others follow from torch.
    torch_build, flavour = (
        ("cpu*", "*cpu*") if request.cuda == "cpu" else (f"cuda{variant_of(request.cuda)[2:]}*", "*cuda*")
    )
    specs.append(f"pytorch {request.torch}.* {torch_build}")
    specs.append(f"torchvision {_torchvision_versions(request)} {flavour}")
    if with_detectron2:
        specs.append(f"{DETECTRON2.name} {request.detectron2}.* {flavour}")
    return specs


def _torchvision_versions(request: Request) -> str:
    """conda-forge's oldest builds of torchvision accept any torch, though each loads with only one."""
    if request.torchvision:
        return f"{request.torchvision}.*"
    if not (lines := builtin().torchvision_lines(request.torch)):
        return "*"
    return f"{lines[0]}.*" if numbers(lines[0]) < numbers(CONDA_TORCHVISION_NAMING_ITS_TORCH) else f">={lines[0]}"


def preferences(request: Request) -> list[str]:
    """Constraints that make a better image, and are given up where nothing fits them."""
    if request.source == "wheels":
        return []
    if request.cuda == "cpu":
        return ["pytorch * cpu_generic*"]  # OpenBLAS is a fraction of MKL's size
    return [f"cuda-version {request.cuda}.*"] if toolkit_on_conda_forge(request.cuda) else []


def constraints(request: Request) -> list[str]:
    return [f"{CONDA_NAMES.get(pin.package, pin.package)} {pin.versions.replace(' ', '')}" for pin in request.pins]


def as_constraints(requirements: Iterable[str], files: Iterable[LockedFile] = ()) -> list[str]:
    """PyPI requirements, as conda spells them. `files` tell the names that conda writes with _ or a dot."""
    names = {canonicalize_name(file.name): file.name for file in files} | CONDA_NAMES
    constraints = []
    for requirement in map(Requirement, requirements):
        name = canonicalize_name(requirement.name)
        versions = (
            each.operator.replace("===", "==") + each.version.partition("+")[0] for each in requirement.specifier
        )
        if requirement.specifier:
            constraints.append(f"{names.get(name, name)} {','.join(sorted(versions))}")
    return constraints


def as_provided(files: Iterable[LockedFile], needs: Needs) -> list[Provided]:
    provided: dict[str, Provided] = {}
    for file in files:
        if "python" in needs[file.name]:
            with suppress(InvalidVersion):
                for name in PYPI_NAMES.get(file.name, (canonicalize_name(file.name),)):
                    provided[name] = Provided(name, str(Version(file.version)))
    return list(provided.values())
