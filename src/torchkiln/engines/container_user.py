"""Who a container runs as, and how that user gets access to the caller's mounted folders."""

import os
import shutil
import stat
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from torchkiln.core.errors import BadInput, InfrastructureFailed
from torchkiln.core.host import Host
from torchkiln.core.scratch import scratch_folder
from torchkiln.engines.protocol import Mount, RunJob, RunResult

NOBODY = 65534  # also within the 65,536 ids that a rootless engine has

Ids = tuple[int, int]
StartContainer = Callable[[RunJob, Ids, Callable[[str], None] | None], RunResult]


def container_user(caller: Ids, *, root: bool) -> Ids:
    """`caller` is the caller's ids as a container sees them: root's, on a rootless engine."""
    if root:
        return 0, 0
    # In the caller's group, so that shared folders need not be opened to the whole machine.
    return caller if caller[0] else (NOBODY, caller[1])


def run_with_mounts(
    host: Host, job: RunJob, on_line: Callable[[str], None] | None, *, rootless: bool, start: StartContainer
) -> RunResult:
    for mount in job.mounts:
        if not mount.source.exists():
            raise BadInput(f"{mount.source} does not exist, so it cannot be mounted at {mount.target}.")
    job = replace(job, mounts=[replace(mount, source=mount.source.resolve()) for mount in job.mounts])
    caller = (0, 0) if rootless else (os.geteuid(), os.getegid())
    user = container_user(caller, root=job.root)
    if user == caller:
        return start(job, user, on_line)

    def restore_ownership(mount: Mount) -> None:
        if os.geteuid() == 0:
            for path in _tree(mount.source):
                os.lchown(path, 0, os.getegid())
        elif any(path.lstat().st_uid != os.geteuid() for path in _tree(mount.source)):
            command = ["chown", "-hR", f"{caller[0]}:{caller[1]}", mount.target]
            with suppress(InfrastructureFailed):  # the run's own error says more
                start(RunJob(image=job.image, command=command, mounts=[mount], root=True), (0, 0), None)

    with ExitStack() as stack:
        mounts = []
        for mount in job.mounts:
            if mount.writable:
                stack.enter_context(_open_to_group(mount.source))
                stack.callback(restore_ownership, mount)
            elif not job.root and not all(map(_is_readable, _tree(mount.source))):
                mount = replace(mount, source=_readable_copy(mount.source, stack.enter_context(scratch_folder(host))))
            mounts.append(mount)
        return start(replace(job, mounts=mounts), user, on_line)


def _tree(top: Path) -> Iterator[Path]:
    yield top
    for folder, folders, files in os.walk(top):
        yield from (Path(folder, name) for name in folders + files)


def _is_readable(path: Path) -> bool:
    status = path.lstat()
    granted = status.st_mode >> 3 if status.st_gid == os.getegid() else status.st_mode
    needed = (status.st_mode >> 6) & 0o5
    return granted & needed == needed


def _readable_copy(source: Path, folder: Path) -> Path:
    copy = folder / "copy"
    if source.is_dir():
        shutil.copytree(source, copy, symlinks=True)
    else:
        shutil.copy2(source, copy)
    for path in _tree(copy):
        if not path.is_symlink():
            path.chmod(0o755 if path.stat().st_mode & stat.S_IXUSR else 0o644)
    return copy


@contextmanager
def _open_to_group(top: Path) -> Iterator[None]:
    """Give the caller's group the owner's permissions until the block ends."""
    before = {path: path.stat() for path in _tree(top) if not path.is_symlink()}
    try:
        for path, status in before.items():
            with suppress(PermissionError):  # a killed run's files, which the container's user already owns
                os.chown(path, -1, os.getegid())
                path.chmod(stat.S_IMODE(status.st_mode) | (status.st_mode & stat.S_IRWXU) >> 3)
        yield
    finally:
        for path, status in before.items():
            with suppress(OSError):
                if path.resolve() == path:  # the container may have put a link in its place
                    path.chmod(stat.S_IMODE(status.st_mode))
                    os.chown(path, -1, status.st_gid)
