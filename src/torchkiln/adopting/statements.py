"""What a project's files say, before anything is decided."""

from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path
from typing import Literal

from packaging.markers import Marker

from torchkiln.core.platform import target_markers
from torchkiln.matrix.problems import Place

Axis = Literal["torch", "cuda", "python"]
AXES: tuple[Axis, ...] = ("torch", "cuda", "python")  # where hints are equally strong, the later axis gives way


class Strength(IntEnum):
    """How directly a hint decides its axis. Of two that disagree, the stronger holds."""

    IMPLIED = 1  # prose, a distribution's own Python, the Pythons that a pinned NumPy has wheels for
    SYSTEM = 2  # a base image or a toolkit, beside which another torch build may be installed
    STATED = 3  # a wheel index, cudatoolkit, a torchvision pin
    PINNED = 4  # the version or build of torch or Python itself
    ASKED = 5  # a flag of the command


@dataclass(frozen=True)
class Hint:
    axis: Axis
    versions: str  # a PEP 440 specifier, or "cpu"
    strength: Strength
    place: Place | None
    said: str  # the words that it comes from
    marker: Marker | None = None


@dataclass(frozen=True)
class Git:
    url: str
    rev: str = "HEAD"
    subdirectory: str = ""


@dataclass(frozen=True, kw_only=True)
class Package:
    """One mention of a package. It comes from PyPI unless `git`, `path`, `index` or `conda` says otherwise."""

    name: str  # as on PyPI; empty for a `path` whose metadata is still to be read
    place: Place
    versions: str = ""  # a PEP 440 specifier with no local part; conda's syntax if `conda`
    extras: tuple[str, ...] = ()
    marker: Marker | None = None
    git: Git | None = None
    path: Path | None = None
    index: str | None = None  # the address of the one index that it must come from
    conda: bool = False  # a program or library that is not on PyPI
    limit_only: bool = False  # from a constraints file or a lock: it holds if the package is wanted
    env: tuple[tuple[str, str], ...] = ()
    remark: str = ""  # why it is there, where no line asks for it in so many words


LOCKED = "locked"  # the remark of a package in a lock file
IMPORTED = "imported, but declared nowhere"

NoteKind = Literal["changed", "attention", "left-out"]


@dataclass(frozen=True)
class Note:
    kind: NoteKind
    subject: str
    reason: str
    place: Place | None = None


@dataclass
class Statements:
    """Those of one file, with the files that it takes in."""

    packages: list[Package] = field(default_factory=list)
    debian: list[tuple[str, Place]] = field(default_factory=list)
    hints: list[Hint] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    groups: dict[str, "Statements"] = field(default_factory=dict)  # optional dependencies, by name
    last_wins: bool = False  # in a script, a later install replaces an earlier one

    def leave_out(self, subject: str, reason: str, place: Place | None) -> None:
        self.notes.append(Note("left-out", subject, reason, place))

    def warn(self, subject: str, reason: str, place: Place | None) -> None:
        self.notes.append(Note("attention", subject, reason, place))

    def group(self, name: str) -> "Statements":
        return self.groups.setdefault(name, Statements())

    def extend(self, other: "Statements") -> None:
        self.packages += other.packages
        self.debian += other.debian
        self.hints += other.hints
        self.notes += other.notes


def holds_for(marker: Marker | None, python: str) -> bool:
    """Whether a marker holds in an image with this Python. One that cannot be evaluated is taken to hold."""
    image = target_markers(f"{python}.99") | {"platform_release": "0", "platform_version": "0"}
    try:
        return marker is None or marker.evaluate(image)
    except (ValueError, KeyError):
        return True
