"""`reproduce`: rebuilds an entry and compares it with its last build or with a published image."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace

from torchkiln.building.build import BuildOptions
from torchkiln.building.inputs import read_inputs
from torchkiln.building.reproduce import Original, Reproduction, reproduce
from torchkiln.core.errors import BadInput
from torchkiln.core.host import Host
from torchkiln.core.project import Project
from torchkiln.core.references import parse_reference
from torchkiln.core.scratch import scratch_folder
from torchkiln.engines.base.select import BOOTSTRAP
from torchkiln.engines.protocol import Engine
from torchkiln.engines.transfer import copy_from_engine
from torchkiln.locking.locks import current_lock
from torchkiln.matrix.entry import Entry
from torchkiln.oci.diff import ComparedImage
from torchkiln.oci.spec import StoredImage
from torchkiln.oci.store import ImageStore
from torchkiln.publishing.registry import open_registry
from torchkiln.state.record import BuildRecord, read_record
from torchkiln.state.status import outdated_because


def reproduce_entry(
    host: Host,
    open_engine: Callable[[], Engine],
    project: Project,
    entry: Entry,
    options: BuildOptions,
    original: Original | None,
) -> Reproduction:
    """Without an `original`, the entry's last build is the one to compare with."""
    lock = current_lock(project, entry)
    inputs = read_inputs(project, entry, lock)
    if original is None:
        record, build = read_record(project, entry.id), f"`torchkiln build {entry.id}`"
        if record is None:
            raise BadInput(
                f"{entry.id} has not been built here, so there is nothing to compare with. "
                f"Run {build}, or name a published image with --against."
            )
        if outdated := outdated_because(record, lock, inputs):
            raise BadInput(f"A rebuild of {entry.id} would differ: {outdated}. Run {build} first.")
        original = _recorded_original(ImageStore(host), open_engine(), record)
        same_base = BOOTSTRAP if record.base.origin == "bootstrapped" else record.base.reference
        options = replace(options, base=options.base or same_base)
    return reproduce(host, open_engine(), entry, lock, inputs.plan, options, original)


def _recorded_original(store: ImageStore, engine: Engine, record: BuildRecord) -> Original:
    def side(_rebuilt: StoredImage) -> AbstractContextManager[ComparedImage]:
        return nullcontext(
            ComparedImage(store.get(record.digest) or copy_from_engine(store, engine, record.image), store.blob)
        )

    return Original(record.image, record.digest, side, f"{record.engine} {record.engine_version}")


def published_original(host: Host, text: str) -> Original:
    reference = parse_reference(text)
    with open_registry(host, reference.repository) as registry:
        digest = registry.resolve(reference.digest or reference.tag or "")
    if digest is None:
        raise BadInput(f"--against: the registry has no image {reference}. Check the tag or digest.")

    @contextmanager
    def pulled(rebuilt: StoredImage) -> Iterator[ComparedImage]:
        with scratch_folder(host) as scratch, open_registry(host, reference.repository) as registry:
            # What the layout already holds is not downloaded.
            ImageStore(host).write_layout(rebuilt.digest, scratch / "layout", "rebuilt")
            (scratch / "layout/index.json").unlink()
            registry.pull(digest, scratch / "layout")
            theirs = ImageStore(Host(report=host.report).with_cache(scratch))
            yield ComparedImage(theirs.add_layout(scratch / "layout"), theirs.blob)

    return Original(str(reference), digest, pulled)
