"""Proposes a range of a package's versions only if it can be installed here and keeps torch working."""

from functools import cache
from typing import TYPE_CHECKING

from torchkiln.diagnosis.facts import package_name
from torchkiln.diagnosis.fixes import extensions, torch_builds
from torchkiln.diagnosis.fixes.shell import PIP, install
from torchkiln.diagnosis.rules.stack import Stack
from torchkiln.diagnosis.rules.versions import plain
from torchkiln.diagnosis.tables import read_table
from torchkiln.knowledge import bounds
from torchkiln.knowledge.versions import numbers

if TYPE_CHECKING:
    from packaging.specifiers import SpecifierSet

_RELEASED_WITH_TORCH = ("torch", "torchvision", "torchaudio")


@cache
def wheel_ranges() -> dict[str, dict[str, tuple[str, str]]]:
    """By package and Python, the first and the last release that has a wheel."""
    return read_table("wheels", dict[str, dict[str, tuple[str, str]]])


@cache
def _undeclared_needs() -> dict[str, dict[str, str]]:
    return read_table("undeclared_needs", dict[str, dict[str, str]])


def pin(stack: Stack, requirement: str) -> str:
    """The command, or else a sentence on why there is none. Empty if `requirement` is not one."""
    from packaging.requirements import InvalidRequirement, Requirement

    try:
        parsed = Requirement(requirement)
    except InvalidRequirement:
        return ""
    name, versions = package_name(parsed.name), parsed.specifier
    versions.prereleases = True
    if name in _RELEASED_WITH_TORCH:
        return _pin_torch(stack, name, versions)
    if extensions.find(name):
        written = requirement.removeprefix(parsed.name).replace(" ", "")
        return extensions.early_release(name, versions) or extensions.rebuild(stack, name, versions=written)
    requirement = requirement.replace(" ", "")
    for limit in stack.knowledge.limits_of("torch", stack.torch.version):
        if limit.package == name and not _is_capped(versions, limit.versions):
            if not any(version in versions & limit.versions for version in _samples(versions, "0", "9999")):
                return f"torch {plain(stack.torch.version)} does not work with such a {name}, so update torch first."
            requirement, versions = (
                f"{requirement}{',' * bool(len(versions))}{limit.versions}",
                versions & limit.versions,
            )
    return _if_it_has_wheels(stack, name, versions, install(stack, requirement, *_also_needed(name, versions)))


def _also_needed(name: str, versions: "SpecifierSet") -> list[str]:
    """What every release in the range needs without saying so."""
    return [
        bounds.fill_in(needed)
        for needed, firsts in _undeclared_needs().items()
        if name in firsts and not any(one in versions for one in _samples(versions, firsts[name], "9999"))
    ]


def _if_it_has_wheels(stack: Stack, name: str, versions: "SpecifierSet", command: str) -> str:
    ranges = wheel_ranges().get(name, {})
    pythons = [python for python, ends in ranges.items() if any(one in versions for one in _samples(versions, *ends))]
    if not pythons or stack.python in pythons:
        return command
    oldest, *_, newest = ranges
    if pythons[-1] != newest:
        span = f"{pythons[-1]} or older" if pythons[0] == oldest else f"{pythons[0]} to {pythons[-1]}"
    elif pythons[0] != oldest and numbers(stack.python) < numbers(pythons[0]):
        span = f"{pythons[0]} or later"
    else:
        return command
    if not stack.python:
        return f"{command}  # for Python {span}"
    return f"No such release of {name} installs on Python {stack.python}. It takes an environment with Python {span}."


def _samples(versions: "SpecifierSet", first: str, last: str) -> list[str]:
    """If the set holds any version from `first` to `last`, it holds an end, or one at or just past its own bounds."""
    edges = [plain(each.version) for each in versions]
    near = [first, last, *edges, *(f"{edge}.0.0.1" for edge in edges)]
    return [one for one in near if numbers(first) <= (*numbers(one), 0, 0) and numbers(one) <= numbers(last)]


def _is_capped(versions: "SpecifierSet", limit: str) -> bool:
    from packaging.specifiers import SpecifierSet

    allowed = SpecifierSet(limit)
    return all(one in allowed for one in _samples(versions & allowed, "0", "9999") if one in versions)


def _pin_torch(stack: Stack, name: str, versions: "SpecifierSet") -> str:
    from packaging.specifiers import SpecifierSet

    public = SpecifierSet(",".join(str(each).partition("+")[0] for each in versions))
    cuda = stack.torch.cuda if stack.torch.cuda != "rocm" else None
    field = "version" if name == "torch" else name
    build = torch_builds.choose(stack, cuda, lambda row: (getattr(row, field) or "0") in public)
    if build is None:
        return f"No such release of {name} fits this {'Python, GPU and driver' if stack.gpus else 'Python and system'}."
    if not stack.torch.version and build.cuda is None and "9999" in public:
        return f'{PIP} --upgrade "{name}{public}" {"torchvision" if name == "torch" else "torch"}'
    return torch_builds.command(stack, build, "torchvision" if name == "torch" else name)
