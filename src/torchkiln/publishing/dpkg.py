"""Reads dpkg's database from an image's layers."""

import re
import tarfile
from collections.abc import Iterable
from pathlib import Path

import zstandard

from torchkiln.core.errors import CheckFailed

_STATUS, _RELEASE = "var/lib/dpkg/status", "usr/lib/os-release"
_ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"


def read_dpkg_status(layers: Iterable[Path]) -> tuple[str, str]:
    """The topmost status file, which is empty for an image without dpkg, and the distribution's id."""
    files: dict[str, str] = {}
    for layer in layers:
        with layer.open("rb") as raw:
            stream = zstandard.ZstdDecompressor().stream_reader(raw) if raw.peek(4)[:4] == _ZSTD_MAGIC else raw
            try:
                with tarfile.open(fileobj=stream, mode="r|*") as archive:
                    for member in archive:
                        name = member.name.removeprefix("./")
                        if name in (_STATUS, _RELEASE) and member.isfile() and (content := archive.extractfile(member)):
                            files[name] = content.read().decode(errors="replace")
            except (tarfile.TarError, zstandard.ZstdError) as error:
                raise CheckFailed(f"{layer}: this layer is damaged ({error}). Delete it and build again.") from error
    distribution = re.search(r'^ID="?([a-z0-9._-]+)', files.get(_RELEASE, ""), re.MULTILINE)
    return files.get(_STATUS, ""), distribution[1] if distribution else "debian"
