"""Which of an index's files suits an image, and which of a wheel's requirements apply there."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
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

    def history(self, files: Collection[IndexFile]) -> dict[str, datetime]:
        """When each final release first had a file that the image can install, lowest version first."""
        usable = [(wheel.version, wheel.file) for wheel in _wheels(files) if self._ranks.keys() & wheel.tags]
        return _first_uploads(usable if is_compiled(files) else [*usable, *_sources(files)])

    def applicable(self, requirements: Iterable[str]) -> list[Requirement]:
        """The requirements whose markers match the image, with the markers removed."""
        environment = {**target_markers(self.python), "extra": ""}
        held = [each for each in map(Requirement, requirements) if not each.marker or each.marker.evaluate(environment)]
        for requirement in held:
            requirement.marker = None
        return held


def source_archive(files: Iterable[IndexFile], version: str) -> IndexFile | None:
    archives = (file for found, file in _sources(files) if found == Version(version))
    return min(archives, key=lambda file: file.filename, default=None)


def source_versions(files: Iterable[IndexFile]) -> list[Version]:
    """Newest first."""
    return sorted({version for version, _ in _sources(files)}, reverse=True)


def source_history(files: Iterable[IndexFile]) -> dict[str, datetime]:
    return _first_uploads(_sources(files))


def _sources(files: Iterable[IndexFile]) -> Iterator[tuple[Version, IndexFile]]:
    for file in files:
        with suppress(InvalidSdistFilename):
            yield parse_sdist_filename(file.filename)[1], file


def _first_uploads(files: Iterable[tuple[Version, IndexFile]]) -> dict[str, datetime]:
    history: dict[str, datetime] = {}
    dated = [(version, file.uploaded) for version, file in files if file.uploaded and not file.yanked]
    for version, uploaded in sorted(dated):
        if not version.is_prerelease:
            history.setdefault(str(version), uploaded)
    return history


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
