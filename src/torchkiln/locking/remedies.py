"""The remedies of one entry: the built-in ones for its stack, and its own."""

import re
from collections.abc import Iterator
from itertools import chain, count
from pathlib import PurePosixPath

from msgspec import structs

from torchkiln.knowledge.frameworks import DETECTRON2
from torchkiln.knowledge.remedies import REVISION, Remedies, Target, patch_names, remedies_for
from torchkiln.knowledge.remedy import Override, Patch
from torchkiln.knowledge.versions import line_of
from torchkiln.matrix.entry import Entry


def remedies_of(entry: Entry, revision: int = REVISION) -> Remedies:
    """The built-in remedies for an entry, with its own. Its pins and overrides replace ours for the same package.

    The patches are those on offer: the build decides which of them fit. For an image that is locked already, give its
    lock's revision.
    """
    target = Target(
        cuda=entry.cuda,
        torch=line_of(entry.torch),
        python=line_of(entry.python),
        source=entry.source,
        detectron2="source" if entry.builds_detectron2 else "prebuilt" if entry.detectron2 else "none",
        dev=False,
        revision=revision,
    )
    ours = remedies_for(target)
    if entry.dev:  # it has the same packages as its runtime image
        dev = remedies_for(structs.replace(target, dev=True))
        ours = structs.replace(ours, limits=dev.limits, environment=dev.environment)
    if entry.detectron2 and "black" in entry.without:
        drop = Override(package=DETECTRON2.name, dependency="black", versions="none", reason="The entry is without it.")
        ours = structs.replace(ours, overrides=(*(each for each in ours.overrides if each.dependency != "black"), drop))
    pinned = {pin.package for pin in entry.pins}
    overridden = {(each.package, each.dependency) for each in entry.overrides}
    return structs.replace(
        ours,
        packages=tuple(each for each in ours.packages if each.requirement not in entry.without),
        pins=(*(pin for pin in ours.pins if pin.package not in pinned), *entry.pins),
        overrides=(
            *(each for each in ours.overrides if (each.package, each.dependency) not in overridden),
            *entry.overrides,
        ),
        patches=(*(patch for patch in ours.patches if patch.name not in entry.patches.skip), *_own_patches(entry)),
        limits=(*ours.limits, *entry.known_limits),
    )


def _own_patches(entry: Entry) -> Iterator[Patch]:
    """Each is named after its file, in characters that a label and a path can hold."""
    taken = set(patch_names())
    for patch in entry.patches.add:
        stem = re.sub(r"[^A-Za-z0-9_.-]+", "-", PurePosixPath(patch.file).name).strip(".-")[:100] or "patch"
        name = next(name for name in chain([stem], (f"{stem}-{number}" for number in count(2))) if name not in taken)
        taken.add(name)
        yield Patch(name=name, package=patch.package, reason=patch.reason, file=patch.file)
