"""Chooses a torch that has wheels for the Python and system, kernels for the GPUs, and a CUDA that the driver runs."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass

from torchkiln.diagnosis.facts import Package
from torchkiln.diagnosis.fixes.shell import CONDA, PIP
from torchkiln.diagnosis.rules.stack import Stack, has_cuda
from torchkiln.diagnosis.rules.versions import at_least, below, plain
from torchkiln.knowledge import bounds
from torchkiln.knowledge.fit import Level, Machine, fit, tabled_code
from torchkiln.knowledge.rows import TorchRelease
from torchkiln.knowledge.versions import cuda_of, distance, line_of, numbers, variant_of

TORCH_INDEX = "https://download.pytorch.org/whl"
_FIRST_ON_PYPI_FOR_WINDOWS = "1.7"
ASK_PICK = (
    "Run `torchkiln pick` to see which CUDA fits the GPU and driver, then: "
    f"{PIP} --force-reinstall torch torchvision --index-url {TORCH_INDEX}/cuXYZ"
)


@dataclass(frozen=True)
class Build:
    release: TorchRelease
    cuda: str | None  # "cpu" or "12.8". None leaves the choice to PyPI


def choose(stack: Stack, cuda: str | None, wanted: Callable[[TorchRelease], bool] = lambda _: True) -> Build | None:
    """The wanted build that is nearest to the installed torch and to `cuda`. "any" asks for any CUDA."""
    installed = plain(stack.torch.version) or bounds.TORCH_TO_SUGGEST
    releases = sorted(
        (row for row in reversed(stack.knowledge.releases) if wanted(row) and has_wheels(stack, row)),
        key=lambda row: (row.version != installed, distance(row.version, installed), below(row.version, installed)),
    )
    builds = [build for release in releases for build in _variants(stack, release, cuda)]
    if stack.facts.platform == "windows":
        builds = [build for build in builds if build.cuda or at_least(build.release.line, _FIRST_ON_PYPI_FOR_WINDOWS)]
    fitting = (build for level in ("fits", "risky") for build in builds if suits(stack, build) == level)
    return next(fitting, None)


def has_wheels(stack: Stack, release: TorchRelease) -> bool:
    facts = stack.facts
    if facts.platform == "mac" and facts.machine == "x86_64" and at_least(release.line, bounds.TORCH_WITHOUT_INTEL_MAC):
        return False
    if stack.is_arm and below(release.line, bounds.TORCH_WITH_ARM):
        return False
    return not release.lts and (stack.python in release.pythons if stack.python else bool(release.pythons))


def suits(stack: Stack, build: Build, detectron2_from: str | None = None) -> Level:
    """How well the build suits the machine. "risky" is one that has kernels for the GPU, and a known flaw on it."""
    if build.cuda is None or build.cuda == "cpu":
        return "fits"
    code = tabled_code(stack.knowledge, cuda=build.cuda, torch=build.release.version, detectron2_from=detectron2_from)
    if stack.capabilities and "torch" not in code.kernels:
        return "no"
    machine = Machine(capabilities=tuple(stack.capabilities), driver=stack.driver or None)
    return fit(stack.knowledge, code, machine).level


def _variants(stack: Stack, release: TorchRelease, cuda: str | None) -> Iterator[Build]:
    if stack.facts.platform == "mac" or stack.is_arm or (cuda is None and not (stack.capabilities or stack.driver)):
        yield Build(release, None)  # the tables know only the variants for x86-64
    elif cuda == "cpu":
        yield Build(release, cuda)
    else:
        near = cuda if cuda and cuda != "any" else stack.pypi_cuda(release.version) or ""
        offered = {cuda_of(variant) or "cpu" for variant in release.variants} - {"cpu"}
        for other in sorted(offered, key=lambda other: (distance(other, near), numbers(other))):
            yield Build(release, other)


def command(stack: Stack, build: Build, companion: str = "torchvision") -> str:
    """Installs the build, with a package that is released together with it."""
    release, torch = build.release, stack.torch
    if torch.origin == "conda-forge" and release.line == line_of(torch.version) and build.cuda == torch.cuda:
        return _from_conda_forge(stack, companion)
    tag = f"+{variant_of(build.cuda)}" if build.cuda and variant_of(build.cuda) in release.variants else ""
    tag = "" if build.cuda == release.pypi_cuda and below(release.line, bounds.TORCH_WITH_TAGGED_DEFAULT) else tag
    words = [PIP, f"torch=={release.version}{tag}"]
    for name in dict.fromkeys(("torchvision", companion)):
        paired = getattr(release, name)
        words.append(f"{name}=={paired}{'' if name == 'torchtext' else tag}" if paired else name)
    has_numpy_1 = below(stack.package("numpy").version, "2") or below(stack.python, bounds.PYTHON_WITH_NUMPY_2)
    if below(release.line, bounds.TORCH_WITH_NUMPY_2) and not has_numpy_1:
        words.append('"numpy<2"')
    if build.cuda and tag:
        words.append(f"--extra-index-url {TORCH_INDEX}/{variant_of(build.cuda)}")
    elif release.version == plain(torch.version) and "torch" not in stack.facts.absent:
        words.append("--force-reinstall")
    moved = not stack.python and release.line != line_of(torch.version)
    return " ".join(words) + f"  # for Python {release.pythons[0]} to {release.pythons[-1]}" * moved


def reinstall(stack: Stack, cuda: str | None = None, *, companion: str = "torchvision") -> str:
    """torch and a package that is released with it. torch keeps its version and its CUDA if they fit."""
    torch = stack.torch
    cuda = cuda or (torch.cuda if torch.cuda != "rocm" else None)
    line = line_of(torch.version)
    if torch.origin == "conda-forge" and cuda == torch.cuda:
        return _from_conda_forge(stack, companion)
    is_on_record = any(row.pythons for row in stack.knowledge.releases_of(line))
    if is_on_record or stack.capabilities or stack.driver:
        kept = choose(stack, cuda, lambda row: row.line == line and (cuda is None or row.has_wheels(cuda)))
        if build := kept or choose(stack, cuda):
            return command(stack, build, companion)
        return _none_fits(stack)
    again = "" if "torch" in stack.facts.absent else "--force-reinstall "
    return f"{PIP} {again}torch {companion}" + (f" --index-url {TORCH_INDEX}/{variant_of(cuda)}" if cuda else "")


def newest(stack: Stack) -> str:
    """The latest torch that fits. pip's own choice is as good only where nothing is known of the GPU and driver."""
    if not (stack.capabilities or stack.driver):
        return f"{PIP} --upgrade torch torchvision"
    latest = Package(name="torch", version=max((row.version for row in stack.knowledge.releases), key=numbers))
    build = choose(stack.with_facts(packages=(latest,)), "any")
    return command(stack, build) if build else _none_fits(stack)


def for_the_gpu(stack: Stack) -> Build | None:
    return choose(stack, stack.torch.cuda if has_cuda(stack.torch) else "any")


def install_for_the_gpu(stack: Stack) -> str:
    """Another build than the installed one, which suits the GPUs and the driver."""
    if stack.is_arm:
        return "On ARM, take torch from NVIDIA's JetPack index or containers, which match the board's GPU and driver."
    if not (stack.capabilities or stack.driver or stack.torch.version):
        return ASK_PICK
    if (build := for_the_gpu(stack)) is None:
        return _none_fits(stack)
    is_installed = (build.release.version, build.cuda) == (plain(stack.torch.version), stack.torch.cuda)
    return (
        ASK_PICK
        if is_installed or (stack.torch.cuda is None and not stack.capabilities and not stack.driver)
        else command(stack, build)
    )


def nearest_to(stack: Stack, requirement: str, *, offered: Collection[str], index_was_asked: bool) -> str:
    """For a pin such as torchvision==0.11.1+cu113 that was not found: that build if it fits, or else the nearest.

    `offered` are the versions that the installer listed in its place, if it listed any.
    """
    name, _, version = requirement.partition("==")
    field = "version" if name == "torch" else name
    asked = [row for row in stack.knowledge.releases if version and getattr(row, field) == plain(version)]
    of_its_line = [
        row for row in stack.knowledge.releases if version and line_of(getattr(row, field) or "") == line_of(version)
    ]
    torch = Package(name="torch", version=next((row.version for row in (*asked, *of_its_line)), ""))
    stack = stack.with_facts(packages=(torch,), absent=("torch",))
    cuda = cuda_of(version.partition("+")[2])
    # A variant's index may have what the index that was asked lacks.
    build = choose(stack, cuda, lambda row: bool(cuda) or getattr(row, field) in offered) or choose(stack, cuda)
    if build is None:
        return _none_fits(stack)
    pythons = asked[0].pythons if asked else ()
    # The command would be the one that failed.
    if pythons and build == Build(asked[0], cuda if index_was_asked else None) and not stack.python:
        return (
            f"Make an environment with a 64-bit Python {pythons[0]} to {pythons[-1]}.\n"
            f'Or loosen the pin: {PIP} "torch>={asked[0].version}" torchvision'
        )
    needs = f"\nThe one that was asked for needs a 64-bit Python {pythons[0]} to {pythons[-1]}." if pythons else ""
    return command(stack, build) + needs


def for_toolkit(stack: Stack, cuda: str) -> str:
    """A torch whose extensions that toolkit can build. Empty if none fits."""
    build = (
        choose(stack, cuda, lambda row: any(name[:4] == variant_of(cuda)[:4] for name in row.variants))
        if cuda
        else None
    )
    return command(stack, build) if build and build.cuda and numbers(build.cuda)[0] == numbers(cuda)[0] else ""


def for_a_build(stack: Stack) -> str:
    """What a build without isolation needs. A torch that the text shows stays; another must suit the toolkit too."""
    if stack.torch.version and "torch" not in stack.facts.absent:
        torch = reinstall(stack.with_facts(absent=("torch",)))
    elif stack.facts.toolkit or stack.capabilities or stack.driver:
        stack = stack.with_facts(absent=("torch",))
        torch = for_toolkit(stack, stack.facts.toolkit) or reinstall(stack)
    else:
        torch = f"{PIP} torch"  # a pin could replace a torch that the text does not show
    words, mark, comment = torch.partition("  #")
    return f"{words} setuptools wheel{mark}{comment}" if torch.startswith((PIP, CONDA)) else torch


def _none_fits(stack: Stack) -> str:
    anywhere = stack.with_facts(python="")
    if stack.python and (build := for_the_gpu(anywhere)):
        pythons = build.release.pythons
        return (
            f"No torch for Python {stack.python} fits this machine. Make an environment with Python {pythons[0]} to "
            f"{pythons[-1]}, and run doctor there."
        )
    return "No torch on record fits both this GPU and this driver. Update the driver, or run on the CPU."


def _from_conda_forge(stack: Stack, companion: str) -> str:
    cuda = stack.torch.cuda
    build = "" if cuda is None else "=cpu*" if cuda == "cpu" else f"=cuda{variant_of(cuda)[2:]}*"
    return f'{CONDA} "pytorch={line_of(stack.torch.version) or "*"}{build}" {companion}'
