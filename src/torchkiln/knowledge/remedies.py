"""Which companion packages, pins, patches and known limits a stack gets. The rows are in data/remedies.yaml."""

from functools import cache
from pathlib import Path
from typing import Any, Literal

import msgspec
import yaml
from msgspec import Struct
from packaging.specifiers import SpecifierSet

from torchkiln.knowledge import bounds
from torchkiln.knowledge.remedy import KnownLimit, Override, Patch, Pin

# Goes up by one in each release that changes what the resolvers are asked. Each lock records it.
REVISION = 1


class Target(Struct, frozen=True, kw_only=True):
    """The stack to choose remedies for, as major.minor: torch "1.10", Python "3.9", CUDA "11.3" or "cpu"."""

    cuda: str
    torch: str
    python: str
    source: str
    detectron2: Literal["prebuilt", "source", "none"]
    dev: bool
    revision: int = REVISION


class When(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    torch: str = ""
    python: str = ""
    cuda: str | None = None  # "cpu", or a specifier that no CPU stack meets
    source: str | None = None
    detectron2: Literal["prebuilt", "source", "any", "none"] | None = None
    dev: bool | None = None
    since: int = 0
    before: int | None = None

    def holds(self, target: Target) -> bool:
        detectron2 = (None, target.detectron2, "any" if target.detectron2 != "none" else None)
        return (
            target.torch in SpecifierSet(self.torch)
            and target.python in SpecifierSet(self.python)
            and self._cuda_holds(target.cuda)
            and self.source in (None, target.source)
            and self.detectron2 in detectron2
            and self.dev in (None, target.dev)
            and self.since <= target.revision
            and (self.before is None or target.revision < self.before)
        )

    def _cuda_holds(self, cuda: str) -> bool:
        if self.cuda is None:
            return True
        return cuda == self.cuda if "cpu" in (cuda, self.cuda) else cuda in SpecifierSet(self.cuda)


class Companion(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A package that the stack needs for real work and does not ask for."""

    requirement: str
    origin: Literal["pypi", "conda-forge"]
    reason: str


class Variable(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: str
    value: str
    reason: str


class Link(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Gives a library of `package` the name and place that the loader looks for. Paths start at site-packages."""

    package: str
    target: str  # a glob
    link: str  # "{cuda}" stands for the CUDA line; a file that is already there stays
    optional: bool = False  # whether the target may be absent
    reason: str


class Remedies(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    packages: tuple[Companion, ...] = ()
    pins: tuple[Pin, ...] = ()
    overrides: tuple[Override, ...] = ()
    patches: tuple[Patch, ...] = ()
    links: tuple[Link, ...] = ()
    environment: tuple[Variable, ...] = ()
    limits: tuple[KnownLimit, ...] = ()


@cache
def _rows() -> dict[str, list[tuple[When, dict[str, Any]]]]:
    text = bounds.fill_in((Path(__file__).parent / "data" / "remedies.yaml").read_text(encoding="utf-8"))
    tables = yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    return {
        table: [(msgspec.convert(row.pop("when", {}), When), row) for row in rows or ()]
        for table, rows in tables.items()
    }


@cache
def remedies_for(target: Target) -> Remedies:
    chosen = {table: [row for when, row in rows if when.holds(target)] for table, rows in _rows().items()}
    return msgspec.convert(chosen, Remedies)


def patch_names(package: str | None = None) -> tuple[str, ...]:
    return tuple(dict.fromkeys(row["name"] for _, row in _rows()["patches"] if package in (None, row["package"])))
