"""An entry's `extras`: packages beside the stack, which may never replace a part of it."""

import re
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from torchkiln.knowledge.catalog import Knowledge
from torchkiln.knowledge.frameworks import DETECTRON2, STACK_PACKAGES, TORCH_PACKAGES
from torchkiln.matrix.document import Node
from torchkiln.matrix.entry import Entry, Extras
from torchkiln.matrix.problems import Problem, Problems, quoted
from torchkiln.matrix.requirements import Wanted, parse_requirement, read_requirements
from torchkiln.matrix.stack_requirements import require_met, with_fitting_release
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


def with_extras(entry: Entry, written: WrittenExtras, knowledge: Knowledge, problems: Problems) -> Entry:
    """A requirement that a source build meets is left out."""
    built = {build.name for build in entry.builds}
    pypi: dict[str, Wanted] = {}
    stack: dict[str, Wanted] = {}
    for requirements in written.pypi:
        for package, spellings in requirements.for_python(entry.python, problems).items():
            if package not in built:
                (stack if package in STACK_PACKAGES else pypi).update(spellings)
    entry = with_fitting_release(entry, list(stack.values()), knowledge)
    for wanted in stack.values():
        with problems.collecting():
            require_met(wanted, entry, knowledge)
    for_solver = [each for each, wanted in stack.items() if entry.source != "wheels" and wanted.name in TORCH_PACKAGES]
    return replace(
        entry, extras=Extras(pypi=tuple(pypi), conda=written.conda, debian=written.debian, torch=tuple(for_solver))
    )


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
