"""Look-ups in data/providers.yaml. Each gives "" for what is not on record."""

from functools import cache

from torchkiln.diagnosis.tables import read_table


@cache
def _providers() -> dict[str, dict[str, str]]:
    return read_table("providers", dict[str, dict[str, str]])


def provider_of(module: str) -> str:
    """The package on PyPI that holds this module."""
    return _providers()["modules"].get(module, "")


def distribution_of(word: str) -> str:
    """The package on PyPI that a message means by this word: a module's name or the package's own, in any case."""
    return _distributions().get(_folded(word), "")


def module_of(word: str) -> str:
    """What to import for that package."""
    package = distribution_of(word)
    return next((module for module, holder in _providers()["modules"].items() if holder == package), package)


@cache
def _distributions() -> dict[str, str]:
    modules = {"pytorch": "torch", "opencv": provider_of("cv2"), **_providers()["modules"]}
    return {_folded(word): package for module, package in modules.items() for word in (module, package)}


def _folded(word: str) -> str:
    return word.lower().replace("_", "-")


def package_of_program(program: str) -> str:
    """The Debian package that holds this program."""
    return _providers()["programs"].get(program.lower(), "")


def debian_package(library: str) -> str:
    """The package that holds this shared library or header."""
    return next((package for start, package in _providers()["libraries"].items() if library.startswith(start)), "")


def repository_of(module: str) -> str:
    """pip's address for a module whose makers publish no package."""
    path = _providers()["repositories"].get(module, "")
    return path and f"git+https://github.com/{path}"
