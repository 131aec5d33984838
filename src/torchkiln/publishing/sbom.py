"""A CycloneDX 1.6 bill of materials: the locked packages, and the base image's own. Pure and deterministic."""

import uuid
from collections.abc import Iterable
from datetime import UTC, datetime
from email.parser import HeaderParser
from typing import Any
from urllib.parse import quote, urlencode

from packaging.utils import canonicalize_name

from torchkiln.core.files import to_json
from torchkiln.knowledge.frameworks import DETECTRON2
from torchkiln.knowledge.indexes import ASTRAL
from torchkiln.locking.lockfile import Lock, LockedFile
from torchkiln.state.record import BuildRecord

Component = dict[str, Any]


def make_sbom(record: BuildRecord, lock: Lock, *, dpkg_status: str, distribution: str) -> bytes:
    components = [*map(_locked, lock.installed), *_from_dpkg(dpkg_status, distribution)]
    unique = {component["bom-ref"]: component for component in reversed(components)}
    image = {
        "type": "container",
        "bom-ref": record.digest,
        "name": record.id,
        "version": record.digest,
        "purl": _purl("oci", record.id, record.digest),
        "hashes": [{"alg": "SHA-256", "content": record.digest.removeprefix("sha256:")}],
    }
    return to_json(
        {
            "bomFormat": "CycloneDX",
            "specVersion": "1.6",
            "serialNumber": uuid.uuid5(uuid.NAMESPACE_URL, record.digest).urn,
            "version": 1,
            "metadata": {
                "timestamp": datetime.fromtimestamp(lock.epoch, UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
                "tools": {"components": [{"type": "application", "name": "torchkiln"}]},
                "component": image,
            },
            "components": [unique[reference] for reference in sorted(unique)],
            "dependencies": [{"ref": record.digest, "dependsOn": sorted(unique)}],
        }
    )


def purl_of(file: LockedFile) -> str:
    if file.kind == "conda":
        channel, _, subdir = file.origin.partition("/")
        extension = "conda" if file.filename.endswith(".conda") else "tar.bz2"
        build = file.filename.removesuffix(f".{extension}").rpartition("-")[2]
        return _purl("conda", file.name, file.version, build=build, channel=channel, subdir=subdir, type=extension)
    if file.kind == "deb":
        return _purl("deb/debian", file.name, file.version, arch=file.filename.removesuffix(".deb").rpartition("_")[2])
    if file.kind == "source" and file.origin != "pypi":
        return _purl("generic", file.name, file.version, checksum=f"sha256:{file.sha256}")
    return _purl("pypi", canonicalize_name(file.name), file.version, file_name=file.filename)


def _purl(kind: str, name: str, version: str, **qualifiers: str) -> str:
    query = urlencode(sorted((key, value) for key, value in qualifiers.items() if value), quote_via=quote)
    return f"pkg:{kind}/{quote(name, safe='')}@{quote(version, safe=':')}{f'?{query}' if query else ''}"


def _library(name: str, version: str, purl: str) -> Component:
    return {"type": "library", "bom-ref": purl, "name": name, "version": version, "purl": purl}


def _locked(file: LockedFile) -> Component:
    component = _library(file.name, file.version, purl_of(file))
    component["hashes"] = [{"alg": "SHA-256", "content": file.sha256}]
    component["properties"] = [{"name": "torchkiln:origin", "value": file.origin}]
    if file.origin.partition("/")[0] == ASTRAL.name:
        component["supplier"] = {"name": "Astral"}
        if file.name == DETECTRON2.name:
            component["description"] = "Built from the main branch, not from the release that its version names."
    if file.commit:
        component["pedigree"] = {"commits": [{"uid": file.commit}]}
    if file.license:  # as the package states it, which need not be an SPDX expression
        component["licenses"] = [{"license": {"name": file.license}}]
    return component


def _from_dpkg(status: str, distribution: str) -> Iterable[Component]:
    for paragraph in status.split("\n\n"):
        fields = HeaderParser().parsestr(paragraph.lstrip("\n"))
        name, version = fields.get("Package"), fields.get("Version")
        if name and version and fields.get("Status", "").endswith(" installed"):
            yield _library(name, version, _purl(f"deb/{distribution}", name, version, arch=fields["Architecture"]))
