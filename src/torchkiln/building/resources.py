"""How much disk and memory a build takes."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from torchkiln.core.disk import require_disk_space
from torchkiln.core.host import Host
from torchkiln.engines.protocol import Engine
from torchkiln.knowledge.frameworks import FRAMEWORKS
from torchkiln.locking.lockfile import Lock, LockedFile

# Packages unpack to 2 to 5 times their size. The low end is used, so that no build that would fit is refused.
UNPACKED = 2
UNKNOWN_SIZE = 700_000_000  # the mean of a CUDA stack's three wheels
MEMORY_PER_BUILD = 4 * 2**30  # the smoke test needs the most


def disk_needed(lock: Lock | None) -> int:
    """The downloads, the engine's copy of them, the unpacked layers and the compressed image."""
    downloads = sum(file.size or UNKNOWN_SIZE for file in lock.files) if lock else 3 * UNKNOWN_SIZE
    return downloads * (3 + UNPACKED)


def may_start(need: int, running: Sequence[int], free: int) -> bool:
    """A build waits for disk space only while others run. Alone it starts, and checks the space itself."""
    return not running or need + sum(running) <= free


def require_build_space(host: Host, engine: Engine, fetched: Mapping[LockedFile, Path], *, warm: bool) -> None:
    """With a `warm` layer cache, only the last layers are counted."""
    last = (*(framework.name for framework in FRAMEWORKS), "extras")
    size = sum(path.stat().st_size for file, path in fetched.items() if not warm or file.layer in last)
    require_disk_space(host.cache, size, "the compressed image")
    if engine.data_folder:
        require_disk_space(engine.data_folder, size * (1 + UNPACKED), "the image's layers")
