"""From a lock to an image in the engine, and the record of it."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock

from torchkiln.building.context import Plan, inputs_sha256, plan_context, write_context
from torchkiln.building.resources import require_build_room
from torchkiln.core.host import Host
from torchkiln.core.project import Project
from torchkiln.engines.base.debian_mirror import find_debian_mirror
from torchkiln.engines.base.select import ensure_base
from torchkiln.engines.protocol import BuildJob, Engine
from torchkiln.locking.lockfile import Lock, LockedFile
from torchkiln.locking.user_sources import OwnSource
from torchkiln.matrix.entry import Entry
from torchkiln.oci.spec import StoredImage
from torchkiln.oci.store import ImageStore
from torchkiln.state.record import BaseRecord, BuildRecord, local_reference, read_record, write_record


@dataclass(frozen=True, kw_only=True)
class BuildOptions:
    base: str | None = None
    no_cache: bool = False
    builder: str | None = None
    cache_from: Sequence[str] = ()
    cache_to: str | None = None


def build_image(
    host: Host, engine: Engine, project: Project, entry: Entry, lock: Lock, options: BuildOptions
) -> BuildRecord:
    """Build the entry, unless the engine already holds the image of these very inputs."""
    plan = plan_context(project, entry, lock)
    chosen_base = options.base or entry.base
    if (record := read_record(project, entry.id)) and not (options.no_cache or options.cache_to):
        same_lock = record.lock_sha256 == lock.sha256
        if same_lock and _still_stands(host, engine, record, plan, chosen_base):
            host.report.note(f"{entry.id} is up to date.")
            return record
    # Files come before the base: where some are out of reach, nothing else is worth waiting for.
    fetched = fetch_plan(host, engine, entry, plan, chosen_base)
    base = ensure_base(host, engine, chosen_base)
    require_build_room(host, engine, fetched, warm=record is not None and not options.no_cache)
    latest = local_reference(entry.id)
    image = run_build(host, engine, entry, lock, plan, fetched, base=base.reference, tag=latest, options=options)
    reference = local_reference(entry.id, image.digest)
    engine.tag(latest, reference)
    record = BuildRecord(
        id=entry.id,
        image=reference,
        digest=image.digest,
        size=image.size,
        lock_sha256=lock.sha256,
        inputs_sha256=inputs_sha256(plan, base.diff_ids),
        base=BaseRecord(reference=base.reference, origin=base.origin, diff_ids=tuple(base.diff_ids)),
        engine=engine.name,
        engine_version=engine.version,
        built_at=datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
    )
    write_record(project, record)
    return record


def _still_stands(host: Host, engine: Engine, record: BuildRecord, plan: Plan, chosen_base: str | None) -> bool:
    stored, held = ImageStore(host).get(record.digest), engine.inspect(record.image)
    if stored is None or held is None or tuple(held.diff_ids) != tuple(stored.diff_ids):
        return False
    return record.inputs_sha256 == inputs_sha256(plan, ensure_base(host, engine, chosen_base).diff_ids)


def fetch_plan(host: Host, engine: Engine, entry: Entry, plan: Plan, chosen_base: str | None) -> dict[LockedFile, Path]:
    from torchkiln.fetching.download import Downloads
    from torchkiln.fetching.fetch import fetch_locked

    if any(isinstance(item, LockedFile) and item.kind == "deb" for item in plan.values()):
        host = find_debian_mirror(host, engine, chosen_base)
    with Downloads(host) as downloads:
        own = {item.file: item.fetch(host) for item in plan.values() if isinstance(item, OwnSource)}
        served = dict.fromkeys(item for item in plan.values() if isinstance(item, LockedFile))
        return own | fetch_locked(downloads, list(served), entry.id)


def run_build(
    host: Host,
    engine: Engine,
    entry: Entry,
    lock: Lock,
    plan: Plan,
    fetched: dict[LockedFile, Path],
    *,
    base: str,
    tag: str,
    options: BuildOptions,
) -> StoredImage:
    """The engine's part alone, which records nothing."""
    with _context_folder(host, entry) as folder, host.report.step(f"Building {entry.id} with {engine.name}"):
        write_context(plan, fetched, folder)
        return engine.build(
            BuildJob(
                dockerfile=folder / "Dockerfile",
                context=folder,
                tag=tag,
                epoch=lock.epoch,
                args={"BASE": base},
                no_cache=options.no_cache,
                builder=options.builder,
                cache_from=options.cache_from,
                cache_to=options.cache_to,
            )
        )


@contextmanager
def _context_folder(host: Host, entry: Entry) -> Iterator[Path]:
    # Always the same path, since BuildKit then sends only the files that changed. A dev variant adds only a few.
    folder = host.cache / "contexts" / entry.runtime_id
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        shutil.rmtree(folder, ignore_errors=True)
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)
