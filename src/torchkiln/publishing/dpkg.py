"""Reads dpkg's database from an image's layers."""

import re
from collections.abc import Iterable
from pathlib import Path

from torchkiln.oci.layers import open_layer

_STATUS, _RELEASE = "var/lib/dpkg/status", "usr/lib/os-release"


def read_dpkg_status(layers: Iterable[Path]) -> tuple[str, str]:
    """The topmost status file, which is empty for an image without dpkg, and the distribution's id."""
    files: dict[str, str] = {}
    for layer in layers:
        with open_layer(layer) as archive:
            for member in archive:
                name = member.name.removeprefix("./")
                if name in (_STATUS, _RELEASE) and member.isfile() and (content := archive.extractfile(member)):
                    files[name] = content.read().decode(errors="replace")
    distribution = re.search(r'^ID="?([a-z0-9._-]+)', files.get(_RELEASE, ""), re.MULTILINE)
    return files.get(_STATUS, ""), distribution[1] if distribution else "debian"
