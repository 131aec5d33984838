"""The tables in data/."""

import fnmatch
import re
from functools import cache
from pathlib import Path

import msgspec
import yaml
from msgspec import Struct

Globs = tuple[str, ...]


class Compiled(Struct, frozen=True, forbid_unknown_fields=True):
    since: str = "0"
    before: str | None = None
    env: dict[str, str] = {}
    git: str | None = None  # for a package with no sdist on PyPI
    tagged: bool = False  # its releases have tags such as v1.2.3


class CondaNames(Struct, frozen=True, forbid_unknown_fields=True):
    on_pypi: dict[str, str]
    stack: Globs
    compilers: Globs
    native: Globs
    not_native: Globs
    asked_for: Globs
    dragged_in: Globs


class DebianNames(Struct, frozen=True, forbid_unknown_fields=True):
    renamed: dict[str, str]
    tools: Globs
    cuda: Globs
    libraries: Globs
    absent: Globs


class Tables(Struct, frozen=True, forbid_unknown_fields=True):
    with_torch: Globs
    with_detectron2: Globs
    installers: Globs
    foreign: Globs
    renamed: dict[str, str]
    compiled: dict[str, Compiled]
    from_conda: Globs
    not_on_pypi: Globs
    wheels_since: dict[str, str]
    repositories: dict[str, str]
    not_detectron2_forks: Globs
    modules: dict[str, str]
    detectron2_requires: dict[str, str]
    conda: CondaNames
    debian: DebianNames
    torch_released: dict[str, str]
    detectron2_released: str
    numpy_pythons: dict[str, tuple[str, str]]
    system_python: dict[str, str]


@cache
def tables() -> Tables:
    # The base loader leaves every scalar as text, so 1.10 needs no quotes.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    rows: dict[str, object] = {}
    for path in sorted((Path(__file__).parent / "data").glob("*.yaml")):
        rows |= yaml.load(path.read_text(encoding="utf-8"), loader)
    return msgspec.convert(rows, Tables, strict=False)


def among(name: str, globs: Globs) -> bool:
    return _pattern(globs).match(name) is not None


@cache
def _pattern(globs: Globs) -> re.Pattern[str]:
    return re.compile("|".join(map(fnmatch.translate, globs)))
