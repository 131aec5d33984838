"""Marks containers and scratch folders with the process that made them, so that later runs can find leftovers."""

import hashlib
import os
import shutil
import socket
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from torchkiln.core.host import Host

OWNER_LABEL = "torchkiln.owner"


def _process_table() -> str:
    """Process ids mean something only on one machine and in one namespace; engines and caches may be shared."""
    namespace = Path("/proc/self/ns/pid")
    identity = f"{socket.gethostname()} {namespace.readlink() if namespace.exists() else ''}"
    return hashlib.sha256(identity.encode()).hexdigest()[:8]


def this_owner() -> str:
    return f"{_process_table()}-{os.getpid()}"


def is_abandoned(owner: str) -> bool:
    table, _, pid = owner.partition("-")
    if table != _process_table() or not pid.isdecimal():
        return False
    try:
        os.kill(int(pid), 0)
    except ProcessLookupError:
        return True
    except (PermissionError, OverflowError):
        pass
    return False


def abandoned_scratch(host: Host) -> list[Path]:
    return [path for path in (host.cache / "scratch").glob("*") if is_abandoned(path.name.partition(".")[0])]


def scratch_in_use(host: Host) -> bool:
    """Whether a live process of this machine has a scratch folder."""
    return bool(set(host.cache.glob(f"scratch/{_process_table()}-*")) - set(abandoned_scratch(host)))


@contextmanager
def scratch_folder(host: Host) -> Iterator[Path]:
    """A private folder on the cache's file system. One that a killed process left is removed by the next."""
    for leftover in abandoned_scratch(host):
        shutil.rmtree(leftover, ignore_errors=True)
    parent = host.cache / "scratch"
    parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f"{this_owner()}.", dir=parent, ignore_cleanup_errors=True) as folder:
        yield Path(folder)
