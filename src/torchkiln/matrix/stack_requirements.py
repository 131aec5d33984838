"""Requirements on torch, torchvision and detectron2. They may choose within the entry's stack, but never leave it."""

from collections.abc import Sequence

from msgspec.structs import replace

from torchkiln.knowledge.catalog import Knowledge
from torchkiln.knowledge.frameworks import DETECTRON2
from torchkiln.knowledge.local_versions import BuiltFor, built_for
from torchkiln.knowledge.versions import is_release, line_of, variant_of
from torchkiln.matrix.entry import Entry
from torchkiln.matrix.problems import Problem, quoted
from torchkiln.matrix.requirements import Wanted


def with_fitting_release(entry: Entry, requirements: Sequence[Wanted], knowledge: Knowledge) -> Entry:
    """The entry, with another release of its torch line if only that one meets the requirements."""
    if entry.source != "wheels":
        return entry
    others = (
        replace(entry, torch=row.version)
        for row in knowledge.releases_of(entry.torch)
        if knowledge.torch_release(row.version, entry.cuda, entry.python, entry.torchvision)
    )
    fitting = (each for each in (entry, *others) if all(_is_met(wanted, each, knowledge) for wanted in requirements))
    return next(fitting, entry)


def require_met(wanted: Wanted, entry: Entry, knowledge: Knowledge) -> None:
    if wanted.name == DETECTRON2.name and entry.detectron2 is None:
        raise Problem(wanted.place, f"{entry.id} has `detectron2: none`. Set a version there, or add it to `builds`.")
    if not _is_met(wanted, entry, knowledge):
        builds = " or ".join(_possible_builds(entry, wanted.name, knowledge))
        has = f"{wanted.name} {builds}" if builds else f"own {wanted.name}"
        advice = f"An extra never replaces it: remove the requirement, or change the entry's `{wanted.name}` or `cuda`."
        raise Problem(wanted.place, f"{quoted(str(wanted))} asks for another build than {entry.id}'s {has}. {advice}")


def _is_met(wanted: Wanted, entry: Entry, knowledge: Knowledge) -> bool:
    specifier = wanted.requirement.specifier
    builds = _possible_builds(entry, wanted.name, knowledge)
    if entry.index and wanted.name == DETECTRON2.name:  # each index spells the local version in its own way
        stack = BuiltFor(torch=entry.torch, cuda=entry.cuda)
        named = (each.version.partition("+")[2] for each in specifier if built_for(each.version).fit(stack))
        builds += [f"{entry.detectron2}+{local}" for local in named if local]
    left_to_the_solver = not builds and entry.source == "conda-forge"
    return not specifier or left_to_the_solver or any(map(specifier.contains, builds))


def _possible_builds(entry: Entry, package: str, knowledge: Knowledge) -> list[str]:
    return [
        f"{version}+{variant_of(entry.cuda)}" for version in _possible_versions(entry, package, knowledge) if version
    ]


def _possible_versions(entry: Entry, package: str, knowledge: Knowledge) -> list[str | None]:
    """The one wheel that a lock would take, or all that the conda solver may choose from."""
    if package == DETECTRON2.name:
        return [entry.detectron2]
    named = entry.torch if package == "torch" else entry.torchvision
    if named and is_release(named):
        return [named]
    if entry.source == "wheels":
        release = knowledge.torch_release(entry.torch, entry.cuda, entry.python, entry.torchvision, entry.index)
        return [named if release is None else release.version if package == "torch" else release.torchvision]
    if package == "torch":
        return [row.version for row in knowledge.releases_of(entry.torch)] or [named]
    conda = knowledge.conda_line(entry.torch)
    lines = (named,) if named else conda.torchvision if conda else ()
    return list(dict.fromkeys(row.torchvision for row in knowledge.releases if line_of(row.torchvision) in lines))
