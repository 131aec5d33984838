"""An entry's `extras`: packages beside the stack, which may never replace a part of it."""

import re
from pathlib import Path
from typing import NamedTuple

from torchkiln.knowledge.catalog import Knowledge
from torchkiln.knowledge.frameworks import DETECTRON2, STACK_PACKAGES
from torchkiln.knowledge.versions import is_release, line_of, variant_of
from torchkiln.matrix.document import Node
from torchkiln.matrix.entry import Entry, Extras
from torchkiln.matrix.problems import Problem, Problems, quoted
from torchkiln.matrix.requirements import Wanted, parse_requirement, read_requirements
from torchkiln.matrix.values import each, fields, matching, text

EXTRAS_KEYS = ("pypi", "requirements", "conda", "debian")

_CONDA_SPEC = re.compile(r"([a-z0-9_][a-z0-9_.-]*) ?([0-9<>=!~*][a-z0-9_.*+!<>=~,| ]*)?")
# The conda packages that the axes decide, and the axis of each.
_CONDA_STACK = {
    **dict.fromkeys(("pytorch", "pytorch-cpu", "pytorch-gpu", "libtorch", "torch"), "torch"),
    **dict.fromkeys(("cpuonly", "pytorch-cuda", "cuda-version"), "cuda"),
    **{name: name for name in ("torchvision", DETECTRON2.name, "python")},
}


class Requirements:
    """A list or a file of them. Many entries may share a long one, so it is gone through once for each Python."""

    def __init__(self, wanted: tuple[Wanted, ...]) -> None:
        self._wanted = wanted
        self._by_python: dict[str, dict[str, dict[str, Wanted]]] = {}

    def for_python(self, python: str, problems: Problems) -> dict[str, dict[str, Wanted]]:
        """Those whose markers hold, by package and then by spelling."""
        if python not in self._by_python:
            packages = self._by_python[python] = {}
            for wanted in self._wanted:
                with problems.collecting():
                    if wanted.applies_to(python):
                        packages.setdefault(wanted.name, {}).setdefault(str(wanted), wanted)
        return self._by_python[python]


class WrittenExtras(NamedTuple):
    """As read, before an entry's Python decides which markers hold."""

    pypi: tuple[Requirements, ...]
    conda: tuple[str, ...]
    debian: tuple[str, ...]


def read_extras(node: Node, folder: Path, files: dict[Path, Requirements], problems: Problems) -> WrittenExtras:
    """`files` keeps the requirements files read so far."""

    def read_file(item: Node) -> Requirements:
        path = folder / text(item, "`requirements`").replace("\\", "/")
        if path not in files:
            files[path] = Requirements(read_requirements(path, item.place, problems))
        return files[path]

    given = fields(node, "`extras`", EXTRAS_KEYS, problems)
    listed = Requirements(each(given.get("pypi"), _requirement, problems))
    return WrittenExtras(
        pypi=(listed, *dict.fromkeys(each(given.get("requirements"), read_file, problems))),
        conda=tuple(dict.fromkeys(each(given.get("conda"), _conda_spec, problems))),
        debian=tuple(dict.fromkeys(each(given.get("debian"), _debian_name, problems))),
    )


def extras_for(entry: Entry, written: WrittenExtras, knowledge: Knowledge, problems: Problems) -> Extras:
    """What is left to install. A requirement that the stack or a source build already meets is left out."""
    built = {build.name for build in entry.builds}
    pypi: dict[str, Wanted] = {}
    for requirements in written.pypi:
        for package, spellings in requirements.for_python(entry.python, problems).items():
            if package in built:
                continue
            if package not in STACK_PACKAGES:
                pypi |= spellings
                continue
            for wanted in spellings.values():
                with problems.collecting():
                    _require_same_build(wanted, entry, knowledge)
    return Extras(pypi=tuple(pypi), conda=written.conda, debian=written.debian)


def _requirement(node: Node) -> Wanted:
    line = text(node, "a PyPI requirement")
    if line[0] in "<>=!~":
        raise _cut_at_comma(node)
    return parse_requirement(line, node.place)


def _conda_spec(node: Node) -> str:
    written = text(node, "a conda package")
    spec = " ".join(written.lower().removeprefix("conda-forge::").split())
    if spec[:1] in "<>=!~":
        raise _cut_at_comma(node)
    if "::" in spec:
        raise Problem(node.place, f"{quoted(written)} names a channel. Only conda-forge is used, so remove it.")
    found = _CONDA_SPEC.fullmatch(spec)
    if not found:
        raise Problem(node.place, f'{quoted(written)} is not a conda package. Write one like "ffmpeg >=6,<8".')
    if axis := _CONDA_STACK.get(found[1]):
        raise Problem(node.place, f"an extra cannot choose {found[1]}. Remove it, and set the entry's `{axis}`.")
    versions = re.sub(r"(?<=[<>=,|]) | (?=[,|])", "", found[2] or "")
    return f"{found[1]} {versions}".strip()


def _debian_name(node: Node) -> str:
    return matching(node, "a Debian package", r"[a-z0-9][a-z0-9+.-]+", "its name alone, such as libgl1", lower=True)


def _cut_at_comma(node: Node) -> Problem:
    advice = "Inside [ ] a comma ends an item, so put the whole requirement in quotes."
    return Problem(node.place, f"{quoted(str(node.value))} names no package. {advice}")


def _require_same_build(wanted: Wanted, entry: Entry, knowledge: Knowledge) -> None:
    if wanted.name == DETECTRON2.name and entry.detectron2 is None:
        raise Problem(wanted.place, f"{entry.id} has `detectron2: none`. Set a version there, or add it to `builds`.")
    version = _version_in(entry, wanted.name, knowledge)
    if version is None and not wanted.requirement.specifier:
        return
    build = f"{version}+{variant_of(entry.cuda)}"
    if version is None or not wanted.requirement.specifier.contains(build):
        has = f"{wanted.name} {build}" if version else f"own {wanted.name}"
        advice = f"An extra never replaces it: remove the requirement, or change the entry's `{wanted.name}` or `cuda`."
        raise Problem(wanted.place, f"{quoted(str(wanted))} asks for another build than {entry.id}'s {has}. {advice}")


def _version_in(entry: Entry, package: str, knowledge: Knowledge) -> str | None:
    """The version that a lock would take: the newest that fits."""
    if package == DETECTRON2.name:
        return entry.detectron2
    named = entry.torch if package == "torch" else entry.torchvision
    if named and is_release(named):
        return named
    if entry.source == "wheels":
        release = knowledge.torch_release(entry.torch, entry.cuda, entry.python, entry.torchvision)
        return named if release is None else release.version if package == "torch" else release.torchvision
    if package == "torch":
        return next((row.version for row in knowledge.releases_of(entry.torch)), named)
    conda = knowledge.conda_line(entry.torch)
    line = named or (conda.torchvision[-1] if conda and conda.torchvision else None)
    return next((row.torchvision for row in reversed(knowledge.releases) if line_of(row.torchvision) == line), line)
