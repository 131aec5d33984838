"""image.json: what an image should hold. It ships in the image, and the smoke test checks the image against it."""

import json
from pathlib import Path

from msgspec import structs

from torchkiln.building.patches import offered_patches, package_names
from torchkiln.building.system_context import step
from torchkiln.core.errors import BadInput
from torchkiln.core.files import to_json
from torchkiln.core.project import Project
from torchkiln.locking.lockfile import Lock, LockedFile
from torchkiln.locking.remedies import remedies_of
from torchkiln.matrix.entry import Entry, UserCheck
from torchkiln.probe import report

PROBE_FOLDER = Path(report.__file__).parent
MANIFEST_VERSION = 1


def probe_sha256() -> str:
    return report.probe_sha256(PROBE_FOLDER)


def check_path(check: UserCheck) -> str:
    """A user's check, relative to image.json. The prefix keeps it from shadowing a package of the same name."""
    return f"checks/check-{check.name}.py"


def read_check_scripts(project: Project, entry: Entry) -> dict[str, bytes]:
    scripts = {}
    for check in (check for check in entry.checks if not check.pytest):
        if check.starts_image:
            scripts[check_path(check)] = _start_script(entry, check)
            continue
        try:
            scripts[check_path(check)] = (project.root / check.script).read_bytes()
        except OSError as error:
            raise BadInput(
                f"{project.matrix_file}:{entry.line}: cannot read {check.script}, the script of the check "
                f"{check.name} ({error.strerror}). Its path is relative to the matrix."
            ) from error
    return scripts


def _start_script(entry: Entry, check: UserCheck) -> bytes:
    default = () if entry.entrypoint else ("python",)
    settings = {
        "command": [*entry.entrypoint, *(check.run or entry.command or default)],
        "workdir": entry.workdir or "/workspace",
        "env": dict(entry.env),  # the probe sets some variables of its own
        "exit_code": check.exit_code,
        "http": check.http,
    }
    return step("start_check.py") + f"\n\nmain({json.dumps(settings)!r})\n".encode()


def _package(file: LockedFile) -> dict[str, str]:
    package = {key: getattr(file, key) for key in ("name", "version", "kind", "filename", "sha256")}
    # A source build chooses its own version, and may add a suffix such as +cu130.
    return package | {"version": ""} if file.kind == "source" else package


def _check(check: UserCheck) -> dict[str, str]:
    return {"name": check.name} | ({"pytest": check.pytest} if check.pytest else {"script": check_path(check)})


def image_manifest(entry: Entry, lock: Lock) -> bytes:
    remedies = remedies_of(entry, lock.request.revision)
    absent = sorted(set(entry.without) - package_names(lock.installed))
    return to_json(
        {
            "version": MANIFEST_VERSION,
            "id": entry.id,
            **structs.asdict(lock.stack),
            "dev": entry.dev,
            "lock_sha256": lock.sha256,
            "revision": lock.request.revision,
            # nvcc is unpacked and not installed, so no installer's records name it.
            "packages": [_package(file) for file in lock.installed if file.layer != "nvcc"],
            # Those on offer. In the image, the list holds only those that were applied.
            "patches": [{"name": patch.name, "reason": patch.reason} for patch in offered_patches(entry, lock)],
            "limits": remedies.limits,
            "checks": [_check(check) for check in entry.checks],
            **({"without": absent} if absent else {}),
            "builds": [build.name for build in entry.builds],
            "conda_extras": sorted(package_names(each for each in lock.in_layer("extras") if each.kind == "conda")),
        }
    )
