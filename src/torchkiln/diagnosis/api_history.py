"""Look-ups in data/api_history: which releases of a package have a name. scripts/api_history writes those files."""

import gzip
import re
from functools import cache
from typing import NamedTuple

from msgspec import Struct

from torchkiln.diagnosis.tables import DATA, read_table
from torchkiln.knowledge.versions import numbers

FOLDER = DATA / "api_history"
MEMBERS = "members"


class Covered(Struct, frozen=True, forbid_unknown_fields=True):
    package: str
    module: str
    since: str
    candidates: bool = False  # its release candidates count too, because projects pin them


class Lifetime(NamedTuple):
    package: str
    added: str  # empty if the name is as old as its module, class or function
    removed: str  # empty if the newest release has it
    moved_to: str = ""
    is_module: bool = False  # a submodule, which is there only once it has been imported


@cache
def covered() -> tuple[Covered, ...]:
    return read_table("api_history/packages", tuple[Covered, ...])


def is_covered(package: str) -> bool:
    return any(row.package == package for row in covered())


def top_module(package: str) -> str:
    return next(row.module for row in covered() if row.package == package)


def newest_release(package: str) -> str:
    return _text(package).partition("\n")[0]


def lifetime_of_name(module: str, name: str, *, only_modules: bool = False) -> Lifetime | None:
    """None for a name that lived as long as its module, and for one that no release had."""
    package = next((row.package for row in covered() if row.module == module.partition(".")[0]), None)
    if package is None:
        return None
    found = [
        Lifetime(package, added.strip("-"), removed.strip("-"), entry[2] or "", bool(entry[1]))
        for added, removed, names in re.findall(rf"\n{re.escape(module)} (\S+) (\S+)( .*)", _text(package))
        for entry in re.finditer(rf" {re.escape(name)}(/)?(?:>(\S+))?(?!\S)", names)
        if entry[1] or not only_modules
    ]
    return max(found, key=lambda each: (not each.removed, numbers(each.removed), not each.is_module), default=None)


def lifetimes_of_member(owner: str, name: str) -> set[Lifetime]:
    """`owner` is CLASS. for an attribute, and FUNCTION( or CLASS.METHOD( for an argument."""
    return {
        Lifetime(package, added.strip("-"), removed.strip("-"))
        for package, added, removed, names in re.findall(
            rf"\n{re.escape(owner)} (\S+) (\S+) (\S+) (.*)", _text(MEMBERS)
        )
        if name in names.split()
    }


@cache
def _text(name: str) -> str:
    return gzip.decompress((FOLDER / f"{name}.txt.gz").read_bytes()).decode()
