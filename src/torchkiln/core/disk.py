"""Free disk space, checked before work that would fill it."""

import shutil
from pathlib import Path

from torchkiln.core.errors import InfrastructureFailed


def free_bytes(folder: Path) -> int:
    existing = next(path for path in (folder, *folder.parents) if path.exists())
    return shutil.disk_usage(existing).free


def require_disk_space(folder: Path, size: int, purpose: str) -> None:
    if (free := free_bytes(folder)) < size:
        raise InfrastructureFailed(
            f"{folder}: {purpose} would take about {size / 1e6:,.0f} MB, and the disk has {free / 1e6:,.0f} MB free. "
            "Run `torchkiln clean`, or point TORCHKILN_CACHE at a larger disk."
        )
