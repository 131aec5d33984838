"""Programs that torchkiln runs on the host, installed into its cache from hash-locked conda-forge packages."""

import asyncio
import shutil
from pathlib import Path

from filelock import FileLock
from msgspec import Struct

from torchkiln.core.errors import InfrastructureFailed
from torchkiln.core.files import read_document, sha256_of, to_json
from torchkiln.core.host import Host
from torchkiln.core.platform import TARGET
from torchkiln.fetching.locked_file import LockedFile

LOCK_FILE = Path(__file__).with_name("tools.lock.json")


class ToolLocks(Struct, frozen=True, kw_only=True):
    version: int = 1
    tools: dict[str, tuple[LockedFile, ...]]


def tool_files(name: str) -> tuple[LockedFile, ...]:
    return read_document(LOCK_FILE, ToolLocks, newest=1, fix="Reinstall torchkiln.").tools[name]


def ensure_tool(host: Host, name: str) -> Path:
    """The prefix that holds a tool, whose programs are in bin/."""
    files = tool_files(name)
    prefix = host.cache / "tools" / f"{name}-{sha256_of(to_json(files))[:12]}"
    marker = prefix / ".installed"
    if marker.exists():
        return prefix
    if host.platform != TARGET:
        raise InfrastructureFailed(f"torchkiln can install {name} only on {TARGET}. Install it yourself, on PATH.")
    prefix.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{prefix}.lock"):
        if not marker.exists():
            shutil.rmtree(prefix, ignore_errors=True)
            with host.report.step(f"Installing a locked {name} into {prefix.parent}"):
                _install(host, files, prefix)
            marker.touch()
    return prefix


def _install(host: Host, files: tuple[LockedFile, ...], prefix: Path) -> None:
    import rattler
    from rattler.exceptions import InstallerError

    from torchkiln.fetching.download import Downloads
    from torchkiln.fetching.fetch import fetch_locked

    with Downloads(host) as downloads:
        paths = fetch_locked(downloads, files, None)
    unpacked = prefix / ".unpacked"

    async def install() -> None:
        records = [await rattler.RepoDataRecord.from_package_archive(paths[file]) for file in files]
        await rattler.install(records, prefix, unpacked, execute_link_scripts=False, show_progress=False)

    try:
        asyncio.run(install())
    except InstallerError as error:
        raise InfrastructureFailed(f"{prefix}: cannot install there ({error}). Check the free disk space.") from error
    shutil.rmtree(unpacked)
