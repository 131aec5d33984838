"""The remedies of one entry: the built-in ones for its stack, and its own."""

from msgspec import structs

from torchkiln.knowledge.remedies import REVISION, Remedies, Target, remedies_for
from torchkiln.knowledge.remedy import Patch
from torchkiln.knowledge.versions import line_of
from torchkiln.locking.lockfile import Lock
from torchkiln.matrix.entry import Entry


def remedies_of(entry: Entry, revision: int = REVISION) -> Remedies:
    """The built-in remedies for an entry, with its own. Its pins and overrides replace ours for the same package.

    For an image that is locked already, give its lock's revision.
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
    pinned = {pin.package for pin in entry.pins}
    overridden = {(each.package, each.dependency) for each in entry.overrides}
    return structs.replace(
        ours,
        pins=(*(pin for pin in ours.pins if pin.package not in pinned), *entry.pins),
        overrides=(
            *(each for each in ours.overrides if (each.package, each.dependency) not in overridden),
            *entry.overrides,
        ),
        limits=(*ours.limits, *entry.known_limits),
    )


def applied_patches(entry: Entry, lock: Lock) -> tuple[Patch, ...]:
    """A package that is built from source gets only the patches that were found to fit it."""
    fitting = {file.name: file.patches for file in lock.in_layer("builds")}
    return tuple(
        patch
        for patch in remedies_of(entry, lock.request.revision).patches
        if patch.name in fitting.get(patch.package, [patch.name])
    )
