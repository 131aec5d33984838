"""Rebuilds an image with no cache and compares. The entry's record and evidence stay as they are."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass

from torchkiln.building.build import BuildOptions, fetch_plan, run_build
from torchkiln.building.context import inputs_sha256, plan_context
from torchkiln.building.resources import require_build_room
from torchkiln.core.errors import BadInput
from torchkiln.core.host import Host
from torchkiln.core.project import Project
from torchkiln.engines.base.select import BOOTSTRAP, ensure_base
from torchkiln.engines.protocol import Engine
from torchkiln.engines.transfer import copy_from_engine
from torchkiln.locking.layers import layer_names
from torchkiln.locking.lockfile import Lock
from torchkiln.matrix.entry import Entry
from torchkiln.oci.diff import ImageDifference, Side, compare_images
from torchkiln.oci.spec import StoredImage
from torchkiln.oci.store import ImageStore
from torchkiln.state.record import BuildRecord, read_record


@dataclass(frozen=True)
class Original:
    """The image to compare with. Only if the digests differ is it opened, given the rebuild to share blobs with."""

    name: str
    digest: str
    open: Callable[[StoredImage], AbstractContextManager[Side]]


@dataclass(frozen=True, kw_only=True)
class Reproduction:
    id: str
    reproduced: bool
    original: str
    original_digest: str
    rebuilt_digest: str
    rebuilt_image: str | None = None  # kept in the engine if it differs
    difference: ImageDifference | None = None
    causes: tuple[str, ...] = ()


def reproduce(
    host: Host,
    engine: Engine,
    project: Project,
    entry: Entry,
    lock: Lock,
    options: BuildOptions,
    published: Original | None = None,
) -> Reproduction:
    store, plan = ImageStore(host), plan_context(project, entry, lock)
    record = None if published else read_record(project, entry.id)
    if record and record.inputs_sha256 != inputs_sha256(plan, record.base.diff_ids):
        raise BadInput(
            f"{entry.id} was built from another lock, template or torchkiln than today's, so a rebuild would differ. "
            f"Run `torchkiln build {entry.id}` first."
        )
    original = published or _local(store, engine, entry, record)
    chosen_base = options.base or _base_of(record) or entry.base
    fetched = fetch_plan(host, engine, entry, plan, chosen_base)
    base = ensure_base(host, engine, chosen_base)
    require_build_room(host, engine, fetched, warm=False)
    tag = f"localhost/torchkiln/{entry.id}:rebuilt"
    fresh = BuildOptions(no_cache=True, builder=options.builder)
    rebuilt = run_build(host, engine, entry, lock, plan, fetched, base=base.reference, tag=tag, options=fresh)
    if rebuilt.digest == original.digest:
        engine.remove(tag)
        return Reproduction(
            id=entry.id,
            reproduced=True,
            original=original.name,
            original_digest=original.digest,
            rebuilt_digest=rebuilt.digest,
        )
    names = [*("base" for _ in base.diff_ids), *layer_names(lock)]
    with host.report.step("Comparing the layers"), original.open(rebuilt) as before:
        difference = compare_images(before, Side(rebuilt, store.blob), names)
    causes = []
    if before.image.diff_ids[: len(base.diff_ids)] != base.diff_ids:
        causes.append(f"The original has another base than {base.reference}. Name its base with --base.")
    if before.image.labels.get("torchkiln.lock") != lock.sha256:
        causes.append("The original was built from another lock. Check out the commit that it was built from.")
    if record and (record.engine, record.engine_version) != (engine.name, engine.version):
        causes.append(
            f"The original was built by {record.engine} {record.engine_version} and the rebuild by {engine.name} "
            f"{engine.version}. Digests are equal only on one engine, version and image store."
        )
    elif not causes and not any(layer.files for layer in difference.layers):
        causes.append("Every file is the same. Another engine, engine version or image store archives them otherwise.")
    return Reproduction(
        id=entry.id,
        reproduced=False,
        original=original.name,
        original_digest=original.digest,
        rebuilt_digest=rebuilt.digest,
        rebuilt_image=tag,
        difference=difference,
        causes=tuple(causes),
    )


def _local(store: ImageStore, engine: Engine, entry: Entry, record: BuildRecord | None) -> Original:
    if record is None:
        raise BadInput(
            f"{entry.id} has not been built here, so there is nothing to compare with. "
            f"Run `torchkiln build {entry.id}`, or name a published image with --against."
        )

    def side(_rebuilt: StoredImage) -> AbstractContextManager[Side]:
        return nullcontext(Side(store.get(record.digest) or copy_from_engine(store, engine, record.image), store.blob))

    return Original(record.image, record.digest, side)


def _base_of(record: BuildRecord | None) -> str | None:
    if record is None:
        return None
    return BOOTSTRAP if record.base.origin == "bootstrapped" else record.base.reference
