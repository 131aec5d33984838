"""Locks Debian packages, so that they install with no network on any point release of the base."""

import re
from collections.abc import Collection, Iterable, Sequence
from email.message import Message
from functools import cache
from pathlib import Path

from torchkiln.core.errors import BadInput
from torchkiln.core.settings import Settings
from torchkiln.locking.lockfile import LockedFile
from torchkiln.locking.resolvers.apt import MINIMAL_SYSTEM, Unsolvable, debian_apt

COMPONENTS = "main contrib non-free"


class DebianResolver:
    """Reads Debian's index into `folder` on first use."""

    def __init__(self, settings: Settings, folder: Path) -> None:
        self._apt = cache(lambda: debian_apt(settings, folder, COMPONENTS))
        self._system = cache(self._solve)

    def lock_layer(self, layer: str, wanted: Sequence[str], installed: Sequence[str] = ()) -> list[LockedFile]:
        """What `wanted` adds to the base and the packages of lower layers, which are `installed`."""
        present, whole = self._system(tuple(installed)), self._system((*installed, *wanted))
        if virtual := sorted(set(wanted) - whole.keys()):
            raise BadInput(f"Debian 12 has no package of the exact name {', '.join(virtual)}. Name a real package.")
        added = [record for name, record in whole.items() if name not in present]
        return [
            *(locked_deb(record, layer) for record in added),
            *(locked_deb(record, layer, fallback=True) for record in fallbacks(added, self._system(()).values())),
        ]

    def lock_without_dependencies(self, layer: str, names: Collection[str]) -> list[LockedFile]:
        """These packages without what they depend on, to be unpacked and not installed."""
        return [locked_deb(record, layer) for _, record in sorted(self._apt().records(names).items())]

    def _solve(self, wanted: tuple[str, ...]) -> dict[str, Message]:
        apt = self._apt()
        try:
            return dict(sorted(apt.records(apt.solve([*MINIMAL_SYSTEM, *wanted])).items()))
        except Unsolvable as error:
            raise BadInput(
                f"Debian 12 has no set of packages that fits:\n{error}\n"
                "Correct the entry's `debian` extras; `apt-cache search WORD` in a dev image finds names."
            ) from error


def fallbacks(added: Iterable[Message], base: Collection[Message]) -> list[Message]:
    """The base's packages that `added` needs in certain versions, and those built from the same sources.

    For example, libc6-dev needs one exact version of libc6, and a base of another date may have a different one.
    """
    relations = ", ".join(record.get(field, "") for record in added for field in ("Pre-Depends", "Depends"))
    versioned = set(re.findall(r"([a-z0-9][a-z0-9+.-]*)(?::\w+)? *\(", relations))
    sources = {_source_of(record) for record in base if record["Package"] in versioned}
    return [record for record in base if _source_of(record) in sources]


def _source_of(record: Message) -> str:
    return str(record.get("Source") or record["Package"]).split()[0]


def locked_deb(record: Message, layer: str, *, fallback: bool = False) -> LockedFile:
    folder, _, filename = record["Filename"].removeprefix("./").rpartition("/")
    return LockedFile(
        name=record["Package"],
        version=record["Version"],
        kind="deb",
        origin=f"debian/{folder}".rstrip("/"),
        filename=filename,
        size=int(record["Size"]),
        sha256=record["SHA256"],
        layer=layer,
        fallback=fallback,
    )
