"""Recognises what torchkiln itself writes. Inside a `path` source it would make the lock stale with every command."""

import re
from pathlib import Path

# Folders that hold nothing else, by a few of their members: an exported build context, and the cache.
_WHOLE_FOLDERS = (("build.sh", "base.tar", "installer/finish_layer.py"), ("downloads/partial",))
# Files that are written together into a folder of the user's choice: those that identify them, and the others.
_GROUPS = (
    (("catalog.json", "catalog.md", "index.html"), r"pictures"),
    (("sbom.cdx.json", "provenance.json", "lock.json"), r"evidence-.*\.json|prediction.*\.png"),
    (("report.json", "prediction.png"), r""),
)
_NAMES = re.compile(r"\.devcontainer(\.json)?|\.[0-9a-f]{32}\.tmp|\.torchkiln-.*")
_RENDERED = b"# Written by `torchkiln render`."
_EXPORT_START = b"torchkiln.json\0"


def own_output(folder: Path, names: set[str]) -> set[str]:
    """Those of the folder's `names` that torchkiln wrote."""
    if any(all((folder / member).exists() for member in members) for members in _WHOLE_FOLDERS):
        return names
    found = {name for name in names if _NAMES.fullmatch(name)}
    for group, others in _GROUPS:
        if names.issuperset(group):
            found |= {*group, *(name for name in names if re.fullmatch(others, name))}
    if folder.parent.name == "images" and "Dockerfile" in names and _RENDERED in _start(folder / "Dockerfile"):
        found |= {"Dockerfile", "lock.json"}
    archives = (name for name in names if name.endswith(".tar"))
    return found | {name for name in archives if _start(folder / name).startswith(_EXPORT_START)}


def _start(path: Path) -> bytes:
    if not path.is_file():
        return b""
    with path.open("rb") as stream:
        return stream.read(1000)
