"""Locks Debian packages, so that they install with no network on any point release of the base."""

import re
import tempfile
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from email.message import Message
from functools import cache
from pathlib import Path

from torchkiln.core.errors import BadInput
from torchkiln.locking.lockfile import LockedFile
from torchkiln.locking.resolvers.apt import MINIMAL_SYSTEM, Apt, Unsolvable, debian_apt

COMPONENTS = "main contrib non-free"


class DebianResolver:
    """Use it in a `with` block. It reads the index, and checks its signature, only when first asked something."""

    def __init__(self) -> None:
        self._cleanup = ExitStack()
        self._apt = cache(lambda: self._cleanup.enter_context(_fresh_apt()))
        self._system = cache(self._solve)

    def __enter__(self) -> "DebianResolver":
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def lock_layer(self, layer: str, wanted: Sequence[str], beneath: Sequence[str] = ()) -> list[LockedFile]:
        """What `wanted` adds to the base and the packages `beneath`."""
        present, whole = self._system(tuple(beneath)), self._system((*beneath, *wanted))
        if virtual := sorted(set(wanted) - whole.keys()):
            raise BadInput(f"Debian 12 has no package of the exact name {', '.join(virtual)}. Name a real package.")
        added = [record for name, record in whole.items() if name not in present]
        return [
            *(locked_deb(record, layer) for record in added),
            *(locked_deb(record, layer, fallback=True) for record in fallbacks(added, self._system(()).values())),
        ]

    def lock_alone(self, layer: str, names: Collection[str]) -> list[LockedFile]:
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


@contextmanager
def _fresh_apt() -> Iterator[Apt]:
    # Not in the cache: the sources list may hold the mirror's password.
    with tempfile.TemporaryDirectory(prefix="torchkiln-") as scratch:
        yield debian_apt(Path(scratch), COMPONENTS)


def fallbacks(added: Iterable[Message], base: Collection[Message]) -> list[Message]:
    """The base's packages that `added` needs in certain versions, and those that must move with them.

    libc6-dev, for one, takes exactly its own libc6, and a base of another date has another.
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
