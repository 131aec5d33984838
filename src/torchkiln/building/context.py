"""The build context: a folder for each layer, the installer, and the Dockerfile."""

import os
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec import structs
from packaging.utils import canonicalize_name

from torchkiln.building.manifest import PROBE_FOLDER, image_manifest, read_check_scripts
from torchkiln.building.own_files import FilesLayer, plan_own_files
from torchkiln.building.patches import offered_patches, package_names, patch_instructions, require_patched_packages
from torchkiln.building.render import render_dockerfile
from torchkiln.building.stage_keys import stage_keys
from torchkiln.building.system_context import Item, conda_list, lines, plan_system, step
from torchkiln.core.files import to_json
from torchkiln.core.project import Project
from torchkiln.knowledge.remedies import Remedies
from torchkiln.locking.layers import by_layer
from torchkiln.locking.lockfile import Lock, LockedFile
from torchkiln.locking.remedies import remedies_of
from torchkiln.locking.request import runtime_of
from torchkiln.locking.user_sources import UserSource
from torchkiln.matrix.entry import Entry

INSTALLER = Path(__file__).with_name("in_image") / "installer"
LAUNCHER = b'#!/bin/sh\nexec /opt/env/bin/python /opt/torchkiln/probe "$@"\n'

# Each path in the context, with its bytes or the locked file that goes there.
Plan = Mapping[str, Item]


def plan_context(project: Project, entry: Entry, lock: Lock) -> Plan:
    require_patched_packages(project, entry, lock)
    plan: dict[str, Item] = {"Dockerfile": render_dockerfile(project, entry, lock).encode()}
    plan |= _plan_runtime(project, runtime_of(entry), lock.for_runtime())
    plan |= plan_system(project, entry, lock)
    plan |= plan_own_files(project, entry, lock.epoch)
    if entry.dev:
        plan |= _plan_probe(project, "dev-probe", entry, lock, {})
    return plan | stage_keys(plan)


def _plan_runtime(project: Project, entry: Entry, lock: Lock) -> dict[str, Item]:
    remedies = structs.replace(remedies_of(entry, lock.request.revision), patches=offered_patches(entry, lock))
    plan: dict[str, Item] = {**_folder("installer", INSTALLER)}
    for file in lock.in_layer("tools"):
        plan[file.filename if file.kind == "conda" else f"sdists/{file.filename}"] = file
    for layer, files in by_layer([file for file in lock.installed if file.kind != "deb"]).items():
        plan |= {f"layers/{layer}/{name}": text for name, text in _instructions(project, lock, remedies, files).items()}
        for file in files:
            if file.kind != "source":
                plan[f"sdists/{file.filename}" if file.kind == "sdist" else f"layers/{layer}/{file.filename}"] = file
    probe = {
        **_folder("opt/torchkiln/probe", PROBE_FOLDER),
        **{f"opt/torchkiln/{path}": script for path, script in read_check_scripts(project, entry).items()},
        "usr/local/bin/torchkiln-probe": LAUNCHER,
    }
    plan |= {f"layers/probe/{name}": step(name) for name in ("guard_stack.py", "stack_check.py", "import_patched.py")}
    return plan | _plan_probe(project, "probe", entry, lock, probe)


def _plan_probe(project: Project, layer: str, entry: Entry, lock: Lock, files: Mapping[str, bytes]) -> dict[str, Item]:
    about = {"opt/torchkiln/image.json": image_manifest(entry, lock), "opt/torchkiln/lock.json": lock.encode()}
    return {
        **{f"layers/{layer}/files/{path}": content for path, content in {**files, **about}.items()},
        **{f"layers/{layer}/{name}": text for name, text in _instructions(project, lock, Remedies(), ()).items()},
        f"layers/{layer}/list_patches.py": step("list_patches.py"),
    }


def _folder(place: str, source: Path) -> dict[str, bytes]:
    files = (
        path for path in source.rglob("*") if path.is_file() and "__pycache__" not in path.relative_to(source).parts
    )
    return {f"{place}/{path.relative_to(source).as_posix()}": path.read_bytes() for path in files}


def _instructions(project: Project, lock: Lock, remedies: Remedies, files: Sequence[LockedFile]) -> dict[str, bytes]:
    """What the installer reads. It names nothing outside the layer, so that other changes leave the layer cached."""
    names = package_names(files)
    # A user's patch to one of the `builds` is applied to its source.
    built = {file.name for file in files if file.kind == "source"}
    installed = [patch for patch in remedies.patches if not (patch.file and patch.package in built)]
    patches = patch_instructions(project, installed, names)
    overrides = [each for each in remedies.overrides if canonicalize_name(each.package) in names]
    links = [link for link in remedies.links if link.package in names]
    lists = {
        "conda.txt": conda_list(list(files)),
        "wheels.txt": [
            f"{file.name}=={file.version} --hash=sha256:{file.sha256}" for file in files if file.kind == "wheel"
        ],
        "built.txt": [
            *(f"{file.name}=={file.version}" for file in files if file.kind == "sdist"),
            *(file.name for file in files if file.kind == "source"),
        ],
    }
    layer = {
        "epoch": lock.epoch,
        "patches": patches,
        "overrides": [structs.replace(override, reason="") for override in overrides],
        "links": [structs.replace(link, link=link.link.format(cuda=lock.stack.cuda), reason="") for link in links],
    }
    scripts = {"apply_patches.py": step("apply_patches.py")} if patches else {}
    return {"layer.json": to_json(layer)} | scripts | {name: lines(texts) for name, texts in lists.items() if texts}


def write_context(plan: Plan, fetched: Mapping[LockedFile, Path], folder: Path) -> None:
    """File modes reach the image, so they are set explicitly and do not depend on the umask."""
    for name, item in plan.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(item, bytes):
            path.write_bytes(item)
            path.chmod(0o755 if item.startswith(b"#!/bin/sh") else 0o644)
            continue
        if isinstance(item, FilesLayer):
            item.write(path)
            continue
        cached = fetched[item.file if isinstance(item, UserSource) else item]
        try:
            os.link(cached, path)
        except OSError:
            shutil.copy(cached, path)
    for path in folder.rglob("*"):
        if path.is_dir():
            path.chmod(0o755)
