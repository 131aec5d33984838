"""Reads requirements out of wheels and sdists, without running anything in them."""

import re
import tarfile
import tomllib
import zipfile
from email.parser import BytesHeaderParser
from pathlib import Path

from torchkiln.core.errors import InfrastructureFailed

# What pip assumes of a project that does not say.
DEFAULT_BUILD_REQUIREMENTS = ("setuptools>=40.8.0", "wheel")


def wheel_requirements(wheel: Path) -> list[str]:
    metadata = _member(wheel, r"[^/]+\.dist-info/METADATA")
    if metadata is None:
        raise InfrastructureFailed(f"{wheel.name} has no METADATA, so it is no wheel. Check the mirror that served it.")
    return [" ".join(line.split()) for line in BytesHeaderParser().parsebytes(metadata).get_all("Requires-Dist", [])]


def build_requirements(sdist: Path) -> list[str]:
    project = tomllib.loads((_member(sdist, r"(\./)?[^/]+/pyproject\.toml") or b"").decode())
    return list(project.get("build-system", {}).get("requires", DEFAULT_BUILD_REQUIREMENTS))


def _member(archive: Path, pattern: str) -> bytes | None:
    try:
        if archive.suffix in (".whl", ".zip"):
            with zipfile.ZipFile(archive) as zipped:
                return next((zipped.read(name) for name in zipped.namelist() if re.fullmatch(pattern, name)), None)
        with tarfile.open(archive) as tar:
            member = next((each for each in tar if each.isfile() and re.fullmatch(pattern, each.name)), None)
            stream = tar.extractfile(member) if member else None
            return stream.read() if stream else None
    except (zipfile.BadZipFile, tarfile.TarError, EOFError) as error:
        raise InfrastructureFailed(
            f"{archive.name} is no archive ({error}). Check the mirror that served it."
        ) from error
