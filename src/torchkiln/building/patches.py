"""The patches that a build is offered, in the form that in_image/steps/apply_patches.py reads."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches

from packaging.utils import canonicalize_name

from torchkiln.building.diffs import read_diff
from torchkiln.core.errors import BadInput
from torchkiln.core.project import Project
from torchkiln.knowledge.conda_names import PYPI_NAMES
from torchkiln.knowledge.remedy import Patch
from torchkiln.locking.lockfile import Lock, LockedFile
from torchkiln.locking.remedies import remedies_of
from torchkiln.matrix.entry import Entry


def package_names(files: Iterable[LockedFile]) -> set[str]:
    """As conda and as PyPI name them."""
    names = (name for file in files if file.kind != "deb" for name in (file.name, *PYPI_NAMES.get(file.name, ())))
    return set(map(canonicalize_name, names))


def offered_patches(entry: Entry, lock: Lock) -> tuple[Patch, ...]:
    """Those for packages that the image has. Whether one fits shows only when the files are installed."""
    held = package_names(lock.installed)
    return tuple(patch for patch in remedies_of(entry, lock.request.revision).patches if patch.package in held)


def require_patched_packages(project: Project, entry: Entry, lock: Lock) -> None:
    held = package_names(lock.installed)
    for patch in entry.patches.add:
        if patch.package not in held:
            near = "".join(f" Did you mean {name}?" for name in get_close_matches(patch.package, held, 1))
            raise BadInput(
                f"{project.matrix_file}:{entry.line}: {patch.file} patches {patch.package}, which {entry.id} does not "
                f"hold.{near or ' Add it to the extras, or drop the patch.'}"
            )


def patch_instructions(
    project: Project, patches: Iterable[Patch], packages: Collection[str]
) -> list[dict[str, object]]:
    """Reasons are left out, so that rewording one leaves the layers cached."""
    return [
        {"name": patch.name, "package": PYPI_NAMES.get(patch.package, [patch.package])[0]}
        | ({"diffs": read_diff(project.root / patch.file)} if patch.file else {"edits": patch.edits})
        for patch in patches
        if patch.package in packages
    ]
