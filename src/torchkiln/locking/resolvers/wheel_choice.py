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

from torchkiln.fetching.indexes import Listed

OLD_MANYLINUX = {17: "manylinux2014", 12: "manylinux2010", 5: "manylinux1"}


@dataclass(frozen=True)
class Platform:
    """CPython on x86-64 Linux."""

    python: str  # the full version
    glibc: str

    @cached_property
    def _ranks(self) -> dict[tags.Tag, int]:
        version = Version(self.python).release[:2]
        names = [
            f"{name}_x86_64"
            for minor in range(Version(self.glibc).minor, 4, -1)
            for name in (f"manylinux_2_{minor}", OLD_MANYLINUX.get(minor))
            if name
        ] + ["linux_x86_64"]
        interpreter = f"cp{version[0]}{version[1]}"
        best_first = [
            *tags.cpython_tags(version, [interpreter], names),
            *tags.compatible_tags(version, interpreter, names),
        ]
        return {tag: -index for index, tag in enumerate(best_first)}

    def best_wheel(self, files: Iterable[Listed], version: str) -> Listed | None:
        def rank(wheel: _Wheel) -> tuple[int, BuildTag, str]:
            return max(self._ranks[tag] for tag in wheel.tags if tag in self._ranks), wheel.build, wheel.file.filename

        fitting = [
            each for each in _wheels(files) if each.version == Version(version) and self._ranks.keys() & each.tags
        ]
        return max(fitting, key=rank).file if fitting else None

    def applicable(self, requirements: Iterable[str]) -> list[Requirement]:
        """The requirements that hold here, without their markers."""
        environment = {
            "extra": "",
            "implementation_name": "cpython",
            "os_name": "posix",
            "platform_machine": "x86_64",
            "platform_python_implementation": "CPython",
            "platform_system": "Linux",
            "python_full_version": self.python,
            "python_version": ".".join(self.python.split(".")[:2]),
            "sys_platform": "linux",
        }
        held = [each for each in map(Requirement, requirements) if not each.marker or each.marker.evaluate(environment)]
        for requirement in held:
            requirement.marker = None
        return held


def source_archive(files: Iterable[Listed], version: str) -> Listed | None:
    for file in sorted(files, key=lambda file: file.filename):
        with suppress(InvalidSdistFilename):
            if parse_sdist_filename(file.filename)[1] == Version(version):
                return file
    return None


def source_versions(files: Iterable[Listed]) -> list[Version]:
    """Newest first."""
    versions = set()
    for file in files:
        with suppress(InvalidSdistFilename):
            versions.add(parse_sdist_filename(file.filename)[1])
    return sorted(versions, reverse=True)


def wheel_versions(files: Iterable[Listed]) -> list[Version]:
    """Newest first."""
    return sorted({wheel.version for wheel in _wheels(files)}, reverse=True)


def is_compiled(files: Iterable[Listed]) -> bool:
    """Whether a project's newest wheels are for particular platforms, so that its sdist would need a compiler."""
    kinds = [(wheel.version, all(tag.platform != "any" for tag in wheel.tags)) for wheel in _wheels(files)]
    return bool(kinds) and max(kinds)[1]


class _Wheel(NamedTuple):
    file: Listed
    version: Version
    build: BuildTag
    tags: frozenset[tags.Tag]


def _wheels(files: Iterable[Listed]) -> Iterator[_Wheel]:
    for file in files:
        try:
            _, version, build, wheel_tags = parse_wheel_filename(file.filename)
        except InvalidWheelFilename:
            continue
        yield _Wheel(file, version, build, wheel_tags)
