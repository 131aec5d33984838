"""Rebuilds an image with no cache and compares. The entry's record and evidence stay as they are."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace

from torchkiln.building.build import BuildOptions, build_image
from torchkiln.building.context import Plan
from torchkiln.building.local_tags import local_tag
from torchkiln.core.host import Host
from torchkiln.engines.protocol import Engine
from torchkiln.locking.layers import layer_names
from torchkiln.locking.lockfile import Lock
from torchkiln.matrix.entry import Entry
from torchkiln.oci.diff import ComparedImage, ImageDifference, compare_images
from torchkiln.oci.spec import StoredImage
from torchkiln.oci.store import ImageStore


@dataclass(frozen=True)
class Original:
    """The image to compare with. It is opened only if the digests differ, and may then reuse the rebuild's blobs."""

    name: str
    digest: str
    open: Callable[[StoredImage], AbstractContextManager[ComparedImage]]
    built_by: str | None = None  # the engine and its version, where they are known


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
    host: Host, engine: Engine, entry: Entry, lock: Lock, plan: Plan, options: BuildOptions, original: Original
) -> Reproduction:
    tag = local_tag(entry.id, "rebuilt")
    built = build_image(host, engine, entry, lock, plan, replace(options, no_cache=True), tag=tag, warm=False)
    rebuilt, base = built.image, built.base
    result = Reproduction(
        id=entry.id,
        reproduced=rebuilt.digest == original.digest,
        original=original.name,
        original_digest=original.digest,
        rebuilt_digest=rebuilt.digest,
    )
    if result.reproduced:
        engine.remove(tag)
        return result
    names = [*("base" for _ in base.diff_ids), *layer_names(lock)]
    with host.report.step("Comparing the layers"), original.open(rebuilt) as before:
        difference = compare_images(before, ComparedImage(rebuilt, ImageStore(host).blob), names)
    causes = []
    if before.image.diff_ids[: len(base.diff_ids)] != base.diff_ids:
        causes.append(f"The original has another base than {base.reference}. Name its base with --base.")
    if before.image.labels.get("torchkiln.lock") != lock.sha256:
        causes.append("The original was built from another lock. Check out the commit that it was built from.")
    if original.built_by not in (None, f"{engine.name} {engine.version}"):
        causes.append(
            f"The original was built by {original.built_by} and the rebuild by {engine.name} "
            f"{engine.version}. Digests are equal only on one engine, version and image store."
        )
    elif not causes and not any(layer.files for layer in difference.layers):
        causes.append("Every file is the same. Another engine, engine version or image store archives them otherwise.")
    return replace(result, rebuilt_image=tag, difference=difference, causes=tuple(causes))
