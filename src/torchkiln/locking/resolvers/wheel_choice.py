"""Which of an index's files suits an image, and which of a wheel's requirements apply there."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from packaging import tags
from packaging.requirements import Requirement
from packaging.utils import (
    BuildTag,
    InvalidSdistFilename,
    InvalidWheelFilename,
    parse_sdist_filename,
    parse_wheel_filename,
)
from packaging.version import Version

from torchkiln.core.platform import TARGET, target_markers
from torchkiln.fetching.indexes import IndexFile

OLD_MANYLINUX = {17: "manylinux2014", 12: "manylinux2010", 5: "manylinux1"}


@dataclass(frozen=True)
class TargetPython:
    """The CPython inside an image."""

    python: str  # the full version
    glibc: str

    @cached_property
    def _ranks(self) -> dict[tags.Tag, int]:
        version = Version(self.python).release[:2]
        names = [
            f"{name}_{TARGET.machine}"
            for minor in range(Version(self.glibc).minor, 4, -1)
            for name in (f"manylinux_2_{minor}", OLD_MANYLINUX.get(minor))
            if name
        ] + [f"{TARGET.os}_{TARGET.machine}"]
        interpreter = f"cp{version[0]}{version[1]}"
        best_first = [
            *tags.cpython_tags(version, [interpreter], names),
            *tags.compatible_tags(version, interpreter, names),
        ]
        return {tag: -index for index, tag in enumerate(best_first)}

    def best_wheel(self, files: Iterable[IndexFile], version: str) -> IndexFile | None:
        def rank(wheel: _Wheel) -> tuple[int, BuildTag, str]:
            return max(self._ranks[tag] for tag in wheel.tags if tag in self._ranks), wheel.build, wheel.file.filename

        fitting = [
            each for each in _wheels(files) if each.version == Version(version) and self._ranks.keys() & each.tags
        ]
        return max(fitting, key=rank).file if fitting else None

    def applicable(self, requirements: Iterable[str]) -> list[Requirement]:
        """The requirements whose markers match the image, with the markers removed."""
        environment = {**target_markers(self.python), "extra": ""}
        held = [each for each in map(Requirement, requirements) if not each.marker or each.marker.evaluate(environment)]
        for requirement in held:
            requirement.marker = None
        return held


def source_archive(files: Iterable[IndexFile], version: str) -> IndexFile | None:
    for file in sorted(files, key=lambda file: file.filename):
        with suppress(InvalidSdistFilename):
            if parse_sdist_filename(file.filename)[1] == Version(version):
                return file
    return None


def source_versions(files: Iterable[IndexFile]) -> list[Version]:
    """Newest first."""
    versions = set()
    for file in files:
        with suppress(InvalidSdistFilename):
            versions.add(parse_sdist_filename(file.filename)[1])
    return sorted(versions, reverse=True)


def wheel_versions(files: Iterable[IndexFile]) -> list[Version]:
    """Newest first."""
    return sorted({wheel.version for wheel in _wheels(files)}, reverse=True)


def is_compiled(files: Iterable[IndexFile]) -> bool:
    """Whether a project's newest wheels are for particular platforms, so that its sdist would need a compiler."""
    kinds = [(wheel.version, all(tag.platform != "any" for tag in wheel.tags)) for wheel in _wheels(files)]
    return bool(kinds) and max(kinds)[1]


class _Wheel(NamedTuple):
    file: IndexFile
    version: Version
    build: BuildTag
    tags: frozenset[tags.Tag]


def _wheels(files: Iterable[IndexFile]) -> Iterator[_Wheel]:
    for file in files:
        try:
            _, version, build, wheel_tags = parse_wheel_filename(file.filename)
        except InvalidWheelFilename:
            continue
        yield _Wheel(file, version, build, wheel_tags)
