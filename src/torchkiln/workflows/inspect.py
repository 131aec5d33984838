"""`inspect`: what a built image holds, why it holds a package, and how two images differ."""

import json
import re
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct
from packaging.requirements import InvalidRequirement, Requirement

from torchkiln.core.errors import BadInput
from torchkiln.core.host import Host
from torchkiln.core.platform import target_markers
from torchkiln.knowledge.frameworks import STACK_PACKAGES
from torchkiln.locking.layers import layer_names
from torchkiln.locking.lockfile import Lock, LockedFile, parse_lock
from torchkiln.locking.resolvers.conda import spec_name
from torchkiln.locking.resolvers.conda_stack import plain_name
from torchkiln.matrix.problems import suggestion
from torchkiln.oci.packages import Contents, Package, packages_in, read_contents
from torchkiln.oci.store import ImageStore
from torchkiln.state.record import BuildRecord


class LayerRow(Struct, frozen=True, kw_only=True):
    name: str
    digest: str
    compressed: int
    size: int


class PackageRow(Struct, frozen=True, kw_only=True):
    name: str
    version: str
    origin: str  # as in the lock, or "base"
    layer: str
    size: int
    needs: tuple[str, ...]  # the names of the image's other packages
    asked_by: str | None  # "the stack", "extras" and so on, unless it is only a dependency

    @property
    def key(self) -> tuple[bool, str]:
        """Debian and conda-forge have packages of the same name."""
        return self.origin.startswith(("debian", "base")), plain_name(self.name)


class Inspection(Struct, frozen=True, kw_only=True):
    id: str
    digest: str
    layers: tuple[LayerRow, ...]
    packages: tuple[PackageRow, ...]  # largest first
    patches: tuple[str, ...]
    files: dict[str, str]  # the entry's own, with the sha256 or link target of each


class Difference(Struct, frozen=True, kw_only=True):
    kind: str  # "package", "debian", "patch" or "file"
    name: str
    first: str | None
    second: str | None


def inspect_image(host: Host, record: BuildRecord) -> Inspection:
    """Everything is read from the image itself, so that it is true of an outdated build too."""
    store = ImageStore(host)
    image = store.require(record.digest)
    with host.report.step(f"Reading {record.id}"):
        contents = read_contents([store.blob(layer.digest) for layer in image.layers])
    if "opt/torchkiln/lock.json" not in contents.records:
        raise BadInput(f"{record.id} holds no /opt/torchkiln/lock.json. Its template must keep the smoke test's step.")
    lock = parse_lock(contents.records["opt/torchkiln/lock.json"], f"The lock in {record.id}")
    packages = _rows(packages_in(contents), lock)
    own = [file for size in ("large", "small") for file in _document(contents, f"files-{size}") or ()]
    return Inspection(
        id=record.id,
        digest=record.digest,
        layers=tuple(
            LayerRow(name=name, digest=layer.digest, compressed=layer.size, size=size)
            for name, layer, size in zip(
                _layer_names(contents, lock, record), image.layers, contents.layer_sizes, strict=True
            )
        ),
        packages=tuple(sorted(packages, key=lambda row: (-row.size, row.name))),
        patches=tuple(patch["name"] for patch in _document(contents, "image")["patches"]),
        files={file["path"]: file.get("sha256") or file["link"] for file in own},
    )


def _document(contents: Contents, name: str) -> Any:
    return json.loads(contents.records.get(f"opt/torchkiln/{name}.json", b"null"))


def _layer_names(contents: Contents, lock: Lock, record: BuildRecord) -> list[str]:
    """A template may add layers, so each is known by the records that were written in it."""
    layer_of = {(file.kind == "conda", plain_name(file.name)): file.layer for file in lock.installed}
    debian = deque(layer for layer in layer_names(lock) if layer in ("debian", "compiler", "dev"))
    names = []
    for number, paths in enumerate(contents.layer_records):
        packages = (re.search(r"conda-meta/(.+)-[^-]+-[^-]+$|site-packages/([^-]+)-", path) for path in paths)
        layers = (layer_of.get((bool(found[1]), plain_name(found[1] or found[2]))) for found in packages if found)
        own = (f"{size} files" for size in ("large", "small") if f"opt/torchkiln/files-{size}.json" in paths)
        if number < len(record.base.diff_ids):
            names.append("base")
        elif "opt/torchkiln/image.json" in paths:
            names.append("probe")
        elif "var/lib/dpkg/status" in paths and debian:
            names.append(debian.popleft())
        else:
            names.append(next(filter(None, (*layers, *own)), "other"))
    return names


def _rows(packages: Sequence[Package], lock: Lock) -> Iterator[PackageRow]:
    locked: dict[tuple[bool, str], LockedFile] = {
        (file.kind == "deb", plain_name(file.name)): file for file in lock.installed
    }
    present = {(package.installer == "deb", plain_name(package.name)): package.name for package in packages}
    asked = _asked_for(lock)
    for package in packages:
        key = is_deb, _ = package.installer == "deb", plain_name(package.name)
        file, needs = locked.get(key), ((is_deb, plain_name(name)) for name in _needed_names(package, lock))
        yield PackageRow(
            name=package.name,
            version=package.version,
            origin=file.origin.partition("/pool")[0] if file else "base" if is_deb else package.installer,
            layer=file.layer if file else "base" if is_deb else "other",
            size=package.size,
            needs=tuple(sorted({present[need] for need in needs if need in present and need != key})),
            asked_by=asked.get(key) or ("the base" if is_deb and not file else None),
        )


def _needed_names(package: Package, lock: Lock) -> Iterator[str]:
    if package.installer != "pip":
        yield from map(spec_name, package.requires) if package.installer == "conda" else package.requires
        return
    markers = target_markers(lock.stack.python)
    for line in package.requires:
        with suppress(InvalidRequirement):
            requirement = Requirement(line)
            if not requirement.marker or requirement.marker.evaluate({**markers, "extra": ""}):
                yield requirement.name


def _asked_for(lock: Lock) -> dict[tuple[bool, str], str]:
    request = lock.request
    python = {
        "torchkiln": [*map(spec_name, request.conda), *(Requirement(each).name for each in request.pypi)],
        "extras": [*map(spec_name, request.extra_conda), *(Requirement(each).name for each in request.extra_pypi)],
        "the stack": ["python", "pip", *STACK_PACKAGES],
        "builds": [build.name for build in request.builds],
    }
    debian = {"torchkiln": [*request.compiler, *request.dev_packages], "extras": list(request.extra_debian)}
    groups = ((False, python), (True, debian))
    return {(is_deb, plain_name(name)): by for is_deb, group in groups for by, names in group.items() for name in names}


def chains_to(inspection: Inspection, name: str) -> list[list[PackageRow]]:
    """The shortest chain of requirements to a package, from each package that was asked for."""
    rows = {row.key: row for row in inspection.packages}
    target = rows.get((False, plain_name(name))) or rows.get((True, plain_name(name)))
    if target is None:
        raise BadInput(
            f"{inspection.id} has no package {name}. {suggestion(name, [row.name for row in rows.values()], 'It has')}"
        )
    chains, waiting = {target.key: [target]}, deque([target])
    while waiting:
        needed = waiting.popleft()
        for row in rows.values():
            if row.key not in chains and row.key[0] == needed.key[0] and needed.name in row.needs:
                chains[row.key] = [row, *chains[needed.key]]
                if not row.asked_by:
                    waiting.append(row)
    # What only an optional feature of another package needs has no chain that reaches the top.
    return [chain for chain in chains.values() if chain[0].asked_by] or [max(chains.values(), key=len)]


def differences(first: Inspection, second: Inspection) -> list[Difference]:
    def facts(inspection: Inspection) -> dict[tuple[str, str], str]:
        return {
            **{
                ("debian" if row.key[0] else "package", row.key[1]): f"{row.version} ({row.origin.partition('/')[0]})"
                for row in inspection.packages
            },
            **{("patch", name): "applied" for name in inspection.patches},
            **{("file", path): content[:12] for path, content in inspection.files.items()},
        }

    left, right = facts(first), facts(second)
    changed = sorted(key for key in left.keys() | right.keys() if left.get(key) != right.get(key))
    return [Difference(kind=key[0], name=key[1], first=left.get(key), second=right.get(key)) for key in changed]
