"""Which detectron2 a project wants: none, the release, a commit or a fork. Pure."""

from collections.abc import Sequence
from dataclasses import replace

from torchkiln.adopting.addresses import is_official_detectron2, is_surely_detectron2
from torchkiln.adopting.choices import Plan
from torchkiln.adopting.specifiers import overlap
from torchkiln.adopting.statements import Git, Hint, Package
from torchkiln.adopting.tables import tables
from torchkiln.knowledge.frameworks import DETECTRON2
from torchkiln.knowledge.stacks import Verdict

RELEASE = f"=={DETECTRON2.default_version}"
TAG = f"v{DETECTRON2.default_version}"
BRANCHES = ("HEAD", "main", "master")


def wanted_detectron2(mentions: Sequence[Package], hints: Sequence[Hint]) -> Package | None:
    """The first mention that says which one, or else the first. A fork or a copy in the project comes before all."""
    own = [package for package in mentions if package.name == DETECTRON2.name]
    if all(package.limit_only for package in own):
        return next(filter(None, map(_needed_by, mentions)), None)
    has_official_index = any(f"{DETECTRON2.name}/wheels" in hint.said for hint in hints)

    def vagueness(package: Package) -> int:
        if package.path or (package.git and not is_official_detectron2(package.git.url)):
            return 0
        return 1 if package.git or package.versions or (has_official_index and not package.remark) else 2

    first = min(own, key=vagueness)
    if first.git and first.git.rev == "HEAD":  # another file may name the commit
        first = next(
            (each for each in own if each.git and vagueness(each) == vagueness(first) and each.git.rev != "HEAD"), first
        )
    return replace(first, versions=RELEASE) if vagueness(first) == 1 and not (first.git or first.versions) else first


def _needed_by(package: Package) -> Package | None:
    """A project in detectron2's repository, such as DensePose, needs the detectron2 beside it."""
    if package.git and package.git.subdirectory.startswith("projects/") and is_surely_detectron2(package.git.url):
        return Package(name=DETECTRON2.name, git=replace(package.git, subdirectory=""), place=package.place)
    return None


def is_from_source(package: Package) -> bool:
    return bool(package.git or package.path)


def settle_detectron2(
    wanted: Package | None, mentions: Sequence[Package], prebuilt: Verdict | None, plan: Plan
) -> Package | None:
    """Adds the `detectron2` key. Returns what to compile, if anything."""
    if wanted is None:
        plan.choose(DETECTRON2.name, "none", "nothing installs or imports it")
        return None
    for other in mentions:
        is_specific = other.name == DETECTRON2.name and (other.git or other.versions) and not other.limit_only
        if is_specific and _described(other) != _described(wanted):
            plan.note(
                "changed", _described(other), f"The entry follows {wanted.place}, which comes first.", other.place
            )
    day = next(iter(plan.values("as_of")), None)
    is_before_release = day is not None and day < tables().detectron2_released
    if wanted.git and is_before_release and is_official_detectron2(wanted.git.url) and wanted.git.rev in BRANCHES:
        reason = f"On {day} it was older than {TAG}, the oldest that torchkiln supports, so the entry has {TAG}."
        plan.note("changed", _described(wanted), reason, wanted.place)
        return replace(wanted, git=replace(wanted.git, rev=TAG))
    if wanted.git:
        kind = "the official repository" if is_official_detectron2(wanted.git.url) else "a fork, to judge by its name"
        return replace(wanted, remark=kind)
    if wanted.path:
        return replace(wanted, remark="the project's own copy")
    if not overlap(wanted.versions, RELEASE):
        reason = f"The entry has {DETECTRON2.default_version}, the only release that torchkiln supports."
        plan.note("changed", _described(wanted), reason, wanted.place)
    if prebuilt:
        origin = f"main, from the index {prebuilt.index}" if prebuilt.index else "the release"
        reason = "; ".join(filter(None, (wanted.remark, f"{origin}, prebuilt")))
        plan.choose(DETECTRON2.name, DETECTRON2.default_version, reason, wanted.place)
        return None
    git = Git(DETECTRON2.repository, TAG if wanted.versions or is_before_release else "HEAD")
    return replace(wanted, git=git, remark="; ".join(filter(None, (wanted.remark, "this stack has no prebuilt one"))))


def _described(package: Package) -> str:
    if package.git:
        origin = DETECTRON2.name if is_official_detectron2(package.git.url) else package.git.url
        return f"{origin} at {package.git.rev}"
    return f"the project's own {DETECTRON2.name}" if package.path else f"{DETECTRON2.name}{package.versions}"
