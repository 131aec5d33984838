"""Programs that torchkiln runs on the host, installed into its cache from hash-locked conda-forge packages."""

import asyncio
import platform
import shutil
import sys
from pathlib import Path

from filelock import FileLock
from msgspec import Struct

from torchkiln.core.errors import InfrastructureFailed
from torchkiln.core.files import read_document, sha256_of, to_json, write_atomically
from torchkiln.core.host import Host
from torchkiln.locking.lockfile import LockedFile

LOCK_FILE = Path(__file__).with_name("tools.lock.json")
SPECS = {
    "micromamba": ("micromamba ==2.9.0 0",),  # the static build, as a .tar.bz2 that a Dockerfile's ADD unpacks
    "podman": ("podman 5.8.*", "runc"),
    "oras": ("oras",),
    "cosign": ("cosign 3.*",),
    "workflow-lint": ("actionlint", "shellcheck"),
}


class ToolLocks(Struct, frozen=True, kw_only=True):
    version: int = 1
    tools: dict[str, tuple[LockedFile, ...]]


def tool_files(name: str) -> tuple[LockedFile, ...]:
    return read_document(LOCK_FILE, ToolLocks, newest=1, fix="Reinstall torchkiln.").tools[name]


def ensure_tool(host: Host, name: str) -> Path:
    """The prefix that holds a tool, whose programs are in bin/."""
    files = tool_files(name)
    prefix = host.cache / "tools" / f"{name}-{sha256_of(to_json(files))[:12]}"
    whole = prefix / ".installed"
    if whole.exists():
        return prefix
    if (sys.platform, platform.machine()) != ("linux", "x86_64"):
        raise InfrastructureFailed(f"torchkiln can install {name} only on x86-64 Linux. Install it yourself, on PATH.")
    prefix.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{prefix}.lock"):
        if not whole.exists():
            shutil.rmtree(prefix, ignore_errors=True)
            with host.report.step(f"Installing a locked {name} into {prefix.parent}"):
                _install(host, files, prefix)
            whole.touch()
    return prefix


def _install(host: Host, files: tuple[LockedFile, ...], prefix: Path) -> None:
    import rattler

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
    except rattler.exceptions.InstallerError as error:
        raise InfrastructureFailed(f"{prefix}: cannot install there ({error}). Check the disk's room.") from error
    shutil.rmtree(unpacked)


def relock_tools(host: Host) -> None:
    from torchkiln.locking.resolvers.conda import CondaSolver, locked_file

    solver = CondaSolver(host)
    tools = {name: tuple(map(locked_file, solver.solve(specs, glibc="2.28"))) for name, specs in SPECS.items()}
    write_atomically(LOCK_FILE, to_json(ToolLocks(tools=tools)))
