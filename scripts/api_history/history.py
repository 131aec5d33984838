"""Follows names through a package's releases, and writes the lines that diagnosis/api_history.py reads."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from .names import SUBMODULE, Module, names_by_module


class Span(NamedTuple):
    """The last unbroken run of releases that have a name, as positions in their list."""

    first: int
    last: int


class History:
    def __init__(self, package: str) -> None:
        self.package = package
        self.releases: list[str] = []
        self.names: dict[tuple[str, str], Span] = {}  # by module and name
        self.members: dict[str, Span] = {}
        self.definitions: set[tuple[str, str]] = set()

    def add(self, release: str, modules: Mapping[str, list[Module]]) -> None:
        """The oldest release comes first."""
        now = len(self.releases)
        self.releases.append(release)
        for module, names in names_by_module(modules).items():
            for name in names:
                self.names[module, name] = _extended(self.names.get((module, name)), now)
        self._add_members([part for name, parts in modules.items() if _is_public(name) for part in parts], now)
        self.definitions |= {(name, each) for name, parts in modules.items() for part in parts for each in part.defined}

    def _add_members(self, modules: list[Module], now: int) -> None:
        present = {each for module in modules for each in module.members}
        bases = {name: each for module in modules for name, each in module.bases.items()}
        lenient = {each for module in modules for each in module.lenient}
        for member in [each for each, span in self.members.items() if span.last == now - 1 and each not in present]:
            owner, name = _split(member)
            if owner in lenient:
                del self.members[member]  # the source does not show how long it is still taken
            elif name and any(f"{base}.{name}" in present for base in _ancestors(owner.removesuffix("."), bases)):
                present.add(member)
        for member in present:
            self.members[member] = _extended(self.members.get(member), now)

    def name_lines(self) -> Iterator[str]:
        """MODULE ADDED REMOVED NAME..., for the names that came after their module or went before it."""
        newest, homes, grouped = len(self.releases) - 1, self._homes(), defaultdict(list)
        packages = {module for module, name in self.names if name.endswith(SUBMODULE)}
        for (module, name), span in sorted(self.names.items()):
            parent, _, child = module.rpartition(".")
            whole = self.names.get((parent, child + SUBMODULE), Span(0, newest))
            # Deep in a package, what a module imports for its own use is seldom asked for, and there is much of it.
            is_offered = module.count(".") < 2 or module in packages or (module, name) in self.definitions
            if span != whole and is_offered and (name.endswith(SUBMODULE) or _is_public(parent)):
                home = homes.get(name, "")
                has_moved = home and span.last < newest and self.names[home, name].first <= span.last + 1
                grouped[module, self._written(span, whole)].append(f"{name}>{home}" if has_moved else name)
        return (" ".join((module, span, *names)) for (module, span), names in grouped.items())

    def member_lines(self) -> Iterator[str]:
        """OWNER PACKAGE ADDED REMOVED MEMBER..., for the members that came after their owner or went before it."""
        grouped = defaultdict(list)
        for member, span in sorted(self.members.items()):
            owner, name = _split(member)
            if span != self.members[owner] and not name.startswith("__"):
                grouped[owner, self._written(span, self.members[owner])].append(name)
        return (" ".join((owner, self.package, span, *names)) for (owner, span), names in grouped.items())

    def _homes(self) -> dict[str, str]:
        """Where the newest release defines each name. One that many modules have defined means many things."""
        definers, newest = defaultdict(list), len(self.releases) - 1
        for module, name in self.definitions & self.names.keys():
            definers[name].append(module)
        homes = {}
        for name, modules in definers.items():
            remaining = [module for module in modules if self.names[module, name].last == newest]
            if len(remaining) == 1 and len(modules) <= 2:
                homes[name] = remaining[0]
        return homes

    def _written(self, span: Span, owners: Span) -> str:
        """The first release with a name, and the first after that without it. A dash stands for an open end."""
        added = self.releases[span.first] if span.first > owners.first else "-"
        return f"{added} {[*self.releases, '-'][span.last + 1]}"


def _extended(span: Span | None, now: int) -> Span:
    return Span(span.first if span and span.last == now - 1 else now, now)


def _split(member: str) -> tuple[str, str]:
    name = re.split(r"[.(]", member)[-1]
    return member.removesuffix(name), name


def _ancestors(name: str, bases: Mapping[str, set[str]]) -> set[str]:
    found, level = set(), {name}
    while level := {base for each in level for base in bases.get(each, ())} - found:
        found |= level
    return found


def _is_public(module: str) -> bool:
    return "._" not in module
