"""The packages in this environment, read from the installers' own records.

`torchkiln doctor` runs this file in other people's Pythons too. So it keeps to Python 3.6, and imports nothing else
from the probe.
"""

import json
import re
import sys
from pathlib import Path
from typing import Dict, Iterator, List

_METADATA_FOLDER = re.compile(r"(?:lib/python[^/]+|Lib)/site-packages/([^/]+\.(?:dist|egg)-info)(?:/|$)")
_DPKG_STATUS = Path("/var/lib/dpkg/status")


def installed_packages() -> List[Dict[str, str]]:
    site_folders = [Path(entry) for entry in sys.path if entry.endswith(("site-packages", "dist-packages"))]
    return python_packages(Path(sys.prefix), site_folders) + list(debian_packages(_DPKG_STATUS))


def python_packages(prefix: Path, site_folders: List[Path]) -> List[Dict[str, str]]:
    """conda's packages are read from conda-meta, since the versions that they give Python are often wrong."""
    on_disk = [path for folder in site_folders for path in sorted(folder.glob("*-info"))]
    packages = []
    from_conda = set()
    for path in sorted(prefix.glob("conda-meta/*.json")):
        text = _read(path)
        try:
            record = json.loads(text)
            package = _package(record["name"], record["version"], "conda", record["build"])
        except (ValueError, KeyError):
            continue  # a damaged record must not hide the others
        owned = {found.group(1) for found in map(_METADATA_FOLDER.match, record.get("files", ())) if found}
        present = [folder for folder in on_disk if folder.name in owned] if owned else []
        from_conda.update(present)
        # pip leaves conda's record behind when it removes or replaces a package.
        if present or not owned:
            overwritten = any(_read(folder / "INSTALLER").strip() not in ("", "conda") for folder in present)
            origin = "wheel" if overwritten else "conda-forge" if "conda-forge" in text else "conda"
            packages.append({**package, "origin": origin})
    for path in on_disk:
        metadata = "" if path in from_conda else _read(path / "METADATA") or _read(path / "PKG-INFO") or _read(path)
        if metadata:
            fields = dict(reversed(re.findall(r"^(Name|Version): *(\S+)", metadata, re.MULTILINE)))
            packages.append(_package(fields.get("Name", path.name), fields.get("Version", ""), "pip"))
    return packages


def debian_packages(status: Path) -> Iterator[Dict[str, str]]:
    for paragraph in _read(status).split("\n\n"):
        fields = dict(re.findall(r"^(Package|Status|Version): (.*)$", paragraph, re.MULTILINE))
        if fields.get("Status", "").endswith((" installed", " unpacked")):
            yield _package(fields["Package"], fields["Version"], "deb")


def _package(name: str, version: str, kind: str, build: str = "") -> Dict[str, str]:
    return {"name": name, "version": version, "kind": kind, "build": build}


def _read(path: Path) -> str:
    """Empty if the file cannot be read."""
    try:
        return path.read_text(encoding="utf-8", errors="replace")
    except OSError:
        return ""
