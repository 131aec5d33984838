"""From an entry to what the resolvers are asked, and whether a lock still matches that."""

from msgspec import structs
from packaging.requirements import Requirement

from torchkiln.core.project import Project
from torchkiln.knowledge.indexes import ASTRAL
from torchkiln.knowledge.remedies import REVISION
from torchkiln.knowledge.toolchain import (
    DEFAULT_BASE_GLIBC,
    DEV_PACKAGES,
    OTHER_BASE_GLIBC,
    compiler_packages,
    nvcc_line,
)
from torchkiln.knowledge.versions import variant_of
from torchkiln.locking.lockfile import BuildRequest, Lock, Request, read_lock
from torchkiln.locking.remedies import remedies_of
from torchkiln.matrix.entry import Entry


def runtime_of(entry: Entry) -> Entry:
    """The runtime entry of a dev variant; any other entry as it is."""
    return structs.replace(entry, id=entry.runtime_id, aliases=(), dev=False) if entry.dev else entry


def request_of(entry: Entry, revision: int = REVISION) -> Request:
    remedies = remedies_of(entry, revision)
    pypi = tuple(each.requirement for each in remedies.packages if each.origin == "pypi")
    if entry.extras.pypi:
        from torchkiln.locking.resolvers.opencv import without_our_opencv

        pypi = without_our_opencv(pypi, entry.extras.pypi)
    compiles = entry.dev or bool(entry.builds)
    return Request(
        cuda=entry.cuda,
        torch=entry.torch,
        python=entry.python,
        detectron2=entry.detectron2,
        source=entry.source,
        torchvision=entry.torchvision,
        glibc=OTHER_BASE_GLIBC if entry.base else DEFAULT_BASE_GLIBC,
        conda=tuple(each.requirement for each in remedies.packages if each.origin == "conda-forge"),
        pypi=pypi,
        extra_conda=tuple(sorted(entry.extras.conda)),
        extra_pypi=tuple(sorted(entry.extras.pypi)),
        pins=remedies.pins,
        overrides=remedies.overrides,
        extra_debian=tuple(sorted(entry.extras.debian)),
        builds=tuple(BuildRequest(**structs.asdict(build)) for build in entry.builds),
        compiler=compiler_packages(entry.cuda) if compiles else (),
        nvcc=nvcc_line(entry.cuda) if compiles else None,
        dev_packages=DEV_PACKAGES if entry.dev else (),
        check_tools=tuple(
            sorted({need for check in entry.checks if check.pytest for need in ("pytest", *check.requires)})
        ),
        indexes=tuple(
            (package, index.origin(variant_of(entry.cuda)))
            for index in entry.indexes
            if revision or index.name != ASTRAL.name  # the first revision took its packages from PyPI
            for package in index.packages
        ),
        as_of=entry.as_of,
        revision=revision,
    )


def stale_because(lock: Lock, entry: Entry, project: Project | None = None) -> str | None:
    """What the entry now asks for and the lock did not. A reworded reason is no change.

    Remedies that came after the lock's revision are no change either, so a new torchkiln makes no lock stale.
    With `project`, the lock's input files count too: the user's sources, and a dev variant's runtime lock.
    """
    if lock.id != entry.id:
        return f"it was made for {lock.id}"
    if lock.request.revision > REVISION:
        return "a newer torchkiln made it"
    then, now = _comparable(lock.request), _comparable(request_of(entry, lock.request.revision))
    changed = [name.replace("_", " ") for name in now if then[name] != now[name]]
    if changed:
        return f"the entry's {' and '.join(changed)} changed"
    for requirement in map(Requirement, entry.extras.torch):
        locked = lock.stack.torch if requirement.name.lower() == "torch" else lock.stack.torchvision
        if not requirement.specifier.contains(f"{locked}+{variant_of(entry.cuda)}"):
            return f"the entry asks for {requirement}, and it has {locked}"
    return _changed_on_disk(lock, entry, project) if project else None


def _changed_on_disk(lock: Lock, entry: Entry, project: Project) -> str | None:
    if entry.dev:
        runtime_lock = project.lock_file(entry.runtime_id)
        if not runtime_lock.exists():
            return f"{entry.runtime_id} has no lock"
        if read_lock(runtime_lock) != lock.for_runtime():
            return f"the lock of {entry.runtime_id} changed"
    if not entry.builds:
        return None
    from torchkiln.locking.user_sources import local_sha256

    locked = {file.name: file.sha256 for file in lock.in_layer("builds")}
    for build in entry.builds:
        if local_sha256(project, build, lock.request.revision) not in (None, locked.get(build.name)):
            return f"{build.path or build.sdist} changed"
    return None


def _comparable(request: Request) -> dict[str, object]:
    return structs.asdict(request) | {
        "builds": [structs.replace(build, patches=()) for build in request.builds],
        "conda": set(request.conda),
        "pypi": set(request.pypi),
        "pins": {(pin.package, pin.versions) for pin in request.pins},
        "overrides": {(each.package, each.dependency, each.versions) for each in request.overrides},
    }
