"""image.json: what an image should hold. It ships in the image, and the smoke test holds the image to it."""

from pathlib import Path

from msgspec import structs

from torchkiln.core.files import to_json
from torchkiln.locking.lockfile import Lock, LockedFile
from torchkiln.locking.request import applied_patches, remedies_of
from torchkiln.matrix.entry import Entry, UserCheck
from torchkiln.probe import report

PROBE_FOLDER = Path(report.__file__).parent
MANIFEST_VERSION = 1


def probe_sha256() -> str:
    return report.probe_sha256(PROBE_FOLDER)


def check_path(check: UserCheck) -> str:
    """Where a user's check lies, from image.json's folder. No import can mistake it for the package that it checks."""
    return f"checks/check-{check.name}.py"


def _package(file: LockedFile) -> dict[str, str]:
    package = {key: getattr(file, key) for key in ("name", "version", "kind", "filename", "sha256")}
    # A source settles its version as it builds, and may add a suffix such as +cu130.
    return package | {"version": ""} if file.kind == "source" else package


def image_manifest(entry: Entry, lock: Lock) -> bytes:
    remedies = remedies_of(entry)
    return to_json(
        {
            "version": MANIFEST_VERSION,
            "id": entry.id,
            **structs.asdict(lock.stack),
            "dev": entry.dev,
            "lock_sha256": lock.sha256,
            # nvcc is unpacked and not installed, so no installer's records name it.
            "packages": [_package(file) for file in lock.installed if file.layer != "nvcc"],
            "patches": [{"name": patch.name, "reason": patch.reason} for patch in applied_patches(entry, lock)],
            "limits": remedies.limits,
            "checks": [{"name": check.name, "script": check_path(check)} for check in entry.checks],
            "builds": [build.name for build in entry.builds],
        }
    )
