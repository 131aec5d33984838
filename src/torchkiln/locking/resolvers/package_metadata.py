"""Reads requirements out of wheels and sdists, without running anything in them."""

import re
import tarfile
import tomllib
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from email.parser import BytesHeaderParser
from pathlib import Path

import msgspec

from torchkiln.core.errors import InfrastructureFailed
from torchkiln.fetching.locked_file import Commit

# What pip assumes of a project that does not say.
DEFAULT_BUILD_REQUIREMENTS = ("setuptools>=40.8.0", "wheel")
ARCHIVE_ERRORS = (zipfile.BadZipFile, tarfile.TarError, EOFError)


class _Source(msgspec.Struct):
    commit: Commit


class _BuildRecord(msgspec.Struct):
    source: _Source


def wheel_requirements(wheel: Path) -> list[str]:
    metadata = _member(wheel, r"[^/]+\.dist-info/METADATA")
    if metadata is None:
        raise InfrastructureFailed(f"{wheel.name} has no METADATA, so it is no wheel. Check the mirror that served it.")
    return [" ".join(line.split()) for line in BytesHeaderParser().parsebytes(metadata).get_all("Requires-Dist", [])]


def wheel_commit(wheel: Path) -> str | None:
    """The commit that a wheel was built from, where its builder recorded it. Astral does."""
    record = _member(wheel, r"[^/]+\.dist-info/sboms/astral\.json")
    with suppress(msgspec.DecodeError):
        return msgspec.json.decode(record, type=_BuildRecord).source.commit if record else None
    return None


def build_requirements(sdist: Path) -> list[str]:
    project = tomllib.loads((_member(sdist, r"(\./)?[^/]+/pyproject\.toml") or b"").decode())
    return list(project.get("build-system", {}).get("requires", DEFAULT_BUILD_REQUIREMENTS))


def _member(archive: Path, pattern: str) -> bytes | None:
    try:
        files = archive_files(archive, lambda name, _: bool(re.fullmatch(pattern, name)))
        return next((content for _, content in files if content is not None), None)
    except ARCHIVE_ERRORS as error:
        raise InfrastructureFailed(
            f"{archive.name} is no archive ({error}). Check the mirror that served it."
        ) from error


def archive_files(archive: Path, wanted: Callable[[str, int], bool]) -> Iterator[tuple[str, bytes | None]]:
    """The name of every file in a zip or tar, with its content if `wanted(name, size)`."""
    if archive.suffix in (".whl", ".zip"):
        with zipfile.ZipFile(archive) as zipped:
            for item in zipped.infolist():
                if not item.is_dir():
                    yield item.filename, zipped.read(item) if wanted(item.filename, item.file_size) else None
        return
    with tarfile.open(archive) as tar:
        for member in tar:
            if member.isfile():
                stream = tar.extractfile(member) if wanted(member.name, member.size) else None
                yield member.name, stream.read() if stream else None
