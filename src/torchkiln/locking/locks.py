"""A project's locks: reading them, noticing that they are stale, and replacing them."""

from collections.abc import Collection

from torchkiln.core.errors import BadInput, CheckFailed
from torchkiln.core.files import write_atomically
from torchkiln.core.host import Host
from torchkiln.core.project import Project, bundled
from torchkiln.knowledge.catalog import Knowledge
from torchkiln.knowledge.remedies import REVISION
from torchkiln.locking.lockfile import Lock, parse_lock, read_lock
from torchkiln.locking.request import runtime_of, stale_because
from torchkiln.matrix.entry import Entry


def stored_lock(project: Project, entry: Entry) -> Lock | None:
    path = project.lock_file(entry.id)
    return read_lock(path) if path.exists() else None


def current_lock(project: Project, entry: Entry) -> Lock:
    """The lock, which must exist and not be stale."""
    lock = stored_lock(project, entry)
    if lock is None:
        raise CheckFailed(f"{entry.id} has no lock. Run: torchkiln lock {entry.id}")
    if reason := stale_because(lock, entry, project):
        raise CheckFailed(f"{project.lock_file(entry.id)} is stale: {reason}. Run: torchkiln lock {entry.id}")
    return lock


def update_lock(
    host: Host,
    project: Project,
    knowledge: Knowledge,
    entry: Entry,
    *,
    upgrade: bool = False,
    rehash: Collection[str] = (),
    renew: bool = False,
) -> Lock:
    """Lock an entry, changing no more than it now asks for. A first lock starts from the bundled one of its id.

    With `renew`, a lock from an earlier torchkiln also gets the remedies that were added since.
    """
    runtime_lock = None
    if entry.dev:
        runtime_lock = update_lock(host, project, knowledge, runtime_of(entry), rehash=rehash, renew=renew)
    stored = stored_lock(project, entry)
    lock = stored or stored_lock(bundled(), entry)
    behind = renew and lock is not None and lock.request.revision < REVISION
    if lock is None or upgrade or rehash or behind or stale_because(lock, entry, project):
        lock = _resolve(host, project, knowledge, entry, lock, runtime_lock, upgrade=upgrade, rehash=rehash)
    if lock != stored:
        # Parsed before it is written, because an index may offer a file name that the lock format refuses.
        write_atomically(project.lock_file(entry.id), parse_lock(lock.encode(), f"The new lock of {entry.id}").encode())
    return lock


def _resolve(
    host: Host,
    project: Project,
    knowledge: Knowledge,
    entry: Entry,
    before: Lock | None,
    runtime_lock: Lock | None,
    *,
    upgrade: bool,
    rehash: Collection[str],
) -> Lock:
    from torchkiln.fetching.download import Downloads
    from torchkiln.locking.resolve import Resolver

    with host.report.step(f"Locking {entry.id}"), Downloads(host) as downloads:
        resolver = Resolver(
            host=host,
            downloads=downloads,
            knowledge=knowledge,
            project=project,
            entry=entry,
            before=before,
            upgrade=upgrade,
            rehash=rehash,
        )
        lock = resolver.resolve_dev(runtime_lock) if runtime_lock else resolver.resolve()
    if unknown := set(rehash) - {file.name for file in lock.files}:
        raise BadInput(f"--rehash: {entry.id} has no package {', '.join(sorted(unknown))}. Give a name from its lock.")
    return lock


def describe_changes(before: Lock | None, after: Lock) -> list[str]:
    if before is None:
        return []
    old, new = (
        {(file.name, file.kind == "deb", file.layer if file.is_tool else ""): file for file in lock.files}
        for lock in (before, after)
    )
    lines = []
    for key in sorted(old.keys() | new.keys()):
        then, now = old.get(key), new.get(key)
        if then and now and then.sha256 != now.sha256:
            fields = ("version", "commit", "filename", "sha256")
            field = next(name for name in fields if getattr(then, name) != getattr(now, name))
            lines.append(f"~ {now.name} {getattr(then, field)} -> {getattr(now, field)}")
        elif now and not then:
            lines.append(f"+ {now.name} {now.version}")
        elif then and not now:
            lines.append(f"- {then.name} {then.version}")
    return lines
