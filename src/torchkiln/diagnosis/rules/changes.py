"""The release that added or removed a name: from data/names.yaml, or else from the history of the package's API."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cache

from msgspec import Struct

from torchkiln.diagnosis import api_history
from torchkiln.diagnosis.api_history import Lifetime
from torchkiln.diagnosis.rules.scene import Scene
from torchkiln.diagnosis.rules.stack import Stack
from torchkiln.diagnosis.rules.versions import at_least, below
from torchkiln.diagnosis.tables import read_table
from torchkiln.knowledge import bounds
from torchkiln.knowledge.versions import numbers

CODES = {"numpy": "numpy-incompatible", "setuptools": "setuptools-incompatible", "protobuf": "protobuf-incompatible"}
# A name such as BoxAnnotator or hf_hub_download. Many programs have a Trainer or a load of their own.
_DISTINCTIVE = re.compile(r"[a-z\d][A-Z]|[A-Z]{2}[a-z]|[a-z]_\w+_[a-z]")
_SHORTEST_RARE_NAME = 10


class Change(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A row of data/names.yaml, which explains the fields."""

    package: str
    names: dict[str, str]
    removed: str = ""
    added: str = ""
    keep: str = ""

    @property
    def version(self) -> str:
        return bounds.fill_in(self.removed or self.added)

    @property
    def wanted(self) -> str:
        """The versions that have the names."""
        return bounds.fill_in(self.keep) or f"{'<' if self.removed else '>='}{self.version}"


@cache
def changes() -> tuple[Change, ...]:
    return read_table("names", tuple[Change, ...])


def code_of(change: Change) -> str:
    if change.package == "pillow":
        return "pillow-too-new" if change.removed else "pillow-too-old"
    is_too_new = change.removed and not change.added  # with both, the installed release may lie on either side
    return CODES.get(change.package) or ("removed-api" if is_too_new else "package-version-conflict")


def listed_changes(dotted: str) -> Iterator[tuple[Change, str]]:
    """The rows that cover a name, the most exact first, each with what to use instead."""
    known = [(pattern, change) for change in changes() for pattern in change.names if _is_named(dotted, pattern)]
    return ((change, change.names[pattern]) for pattern, change in sorted(known, key=lambda pair: -len(pair[0])))


def listed_under(name: str) -> str:
    """The module and name, if the list has just one such name and few programs would have their own."""
    found = {each.replace("*", "") for change in changes() for each in change.names if each.endswith(f".{name}")}
    return found.pop() if len(found) == 1 and len(name) >= _SHORTEST_RARE_NAME else ""


def _is_named(dotted: str, pattern: str) -> bool:
    """A name that is missing from a module shows the module to be there, so a module does not cover its names."""
    if "*" not in pattern:
        return dotted == pattern
    # Compiling every pattern would take a tenth of doctor's time, so the plain parts are looked for first.
    return all(part in dotted for part in pattern.split("*")) and fnmatchcase(dotted, pattern)


def explains(change: Change, stack: Stack) -> bool:
    """False if the installed version is known to have the name."""
    installed = stack.python if change.package == "python" else stack.package(change.package).version
    if change.package == "setuptools":
        return True  # a build may use another than the listed one
    return not (below if change.removed else at_least)(installed, change.version)


def change_of(lifetime: Lifetime, dotted: str, stack: Stack) -> Change | None:
    """None if the installed version has the name."""
    package, added, removed = lifetime.package, lifetime.added, lifetime.removed
    # Code that needs a later release is not helped by the next major version, which would break it in other places.
    next_major = str(numbers(added)[0] + 1) if added else ""
    limit = removed or (next_major if at_least(api_history.newest_release(package), next_major) else "")
    keep = ",".join(filter(None, (added and f">={added}", limit and f"<{limit}")))
    if added and below(stack.package(package).version, added):
        removed = ""
    instead = f"{lifetime.moved_to}.{dotted.rpartition('.')[2]}" if removed and lifetime.moved_to else ""
    change = Change(package=package, names={dotted: instead}, added=added, removed=removed, keep=keep)
    return change if explains(change, stack) else None


def member_lifetime(scene: Scene) -> tuple[str, Lifetime] | None:
    """An argument or attribute that came or went in just one of the packages that the log may be about."""
    name, log = scene.values["name"], scene.hit.log
    for owner in _owners(scene):
        found = api_history.lifetimes_of_member(owner, name)
        in_the_log = {each for each in found if _shows(scene, each.package)}
        found = in_the_log or (found if _DISTINCTIVE.search(owner.partition(".")[0]) else set())
        if len(found) == 1 and not log.mentions(f"class {re.split(r'[.(]', owner)[0]}("):
            return f"{owner[:-1]}.{name}", found.pop()
    return None


def _shows(scene: Scene, package: str) -> bool:
    module = api_history.top_module(package)
    return scene.hit.log.mentions(f"/{module}/", f"packages\\{module}\\", f"import {module}", f"from {module}")


def _owners(scene: Scene) -> list[str]:
    """Before Python 3.10, an error names a method without its class. The line that made the call may show that."""
    owner = scene.values["owner"]
    if "argument" not in scene.hit.text:
        return [f"{owner.rpartition('.')[2]}."]
    if owner != "__init__":
        return [f"{owner}("]
    called = re.findall(r"\b([A-Z]\w{1,80})\(", scene.hit.traceback.rpartition(".py")[2])
    return [f"{each}.__init__(" for each in called]
