"""`adopt`: a matrix from a project's own files."""

import os
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from torchkiln.adopting.choices import Plan
from torchkiln.adopting.matrix_text import finished, matrix_text
from torchkiln.adopting.planning import plan_entry
from torchkiln.adopting.specifiers import in_line
from torchkiln.adopting.stack import Stack
from torchkiln.adopting.statements import Axis, Hint, Strength
from torchkiln.adopting.survey import survey
from torchkiln.core.errors import BadInput
from torchkiln.core.files import write_atomically
from torchkiln.core.project import bundled
from torchkiln.core.settings import Settings
from torchkiln.knowledge.catalog import builtin
from torchkiln.knowledge.versions import is_release, line_of
from torchkiln.matrix import axes
from torchkiln.matrix.document import Node
from torchkiln.matrix.entry import Entry
from torchkiln.matrix.load import load_matrix
from torchkiln.matrix.problems import Place, Problem, Problems


@dataclass(frozen=True)
class Adoption:
    matrix_file: Path
    entry: Entry
    read: tuple[str, ...]
    plan: Plan


def adopt(settings: Settings, path: Path, into: Path | None, asked: Mapping[Axis, str]) -> Adoption:
    """`asked` holds the axes that the user decides, whatever the files say."""
    hints = [_hint(axis, value) for axis, value in asked.items()]
    found = survey(settings, path)
    matrix_file = (into or _as_given(found.root)) / "matrix.yaml"
    if os.path.lexists(matrix_file):
        raise BadInput(f"{matrix_file} already exists, and adopt never overwrites. Name another folder with --into.")
    if blocker := next(filter(os.path.isfile, matrix_file.parents), None):
        raise BadInput(f"{blocker} is a file. Name a folder with --into.")
    matrix_file.parent.mkdir(parents=True, exist_ok=True)
    folder = matrix_file.parent.resolve()
    plan = finished(plan_entry(found, builtin(), hints, _proven(), folder), folder, found.read)
    text = matrix_text(plan, found.read)
    # Checked in its own folder, from which its paths start, before it gets its name.
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=folder, prefix=".", suffix=".yaml") as draft:
        draft.write(text)
        draft.flush()
        entry = load_matrix(Path(draft.name)).entries[0]
    write_atomically(matrix_file, text)
    return Adoption(matrix_file, entry, found.read, plan)


def _as_given(root: Path) -> Path:
    return root.relative_to(Path.cwd()) if root.is_relative_to(Path.cwd()) else root


def _hint(axis: Axis, value: str) -> Hint:
    node = Node(value, Place("", 0))
    try:
        if axis == "torch":
            version = axes.read_torch(node).version
        else:
            version = axes.read_cuda(node) if axis == "cuda" else axes.read_python(node, Problems())
    except Problem as problem:
        raise BadInput(f"--{str(problem).partition(': ')[2]}") from None
    versions = version if version == "cpu" else f"=={version}" if is_release(version) else in_line(version)
    return Hint(axis, versions, Strength.ASKED, None, f"--{axis} {version}")


def _proven() -> list[list[Stack]]:
    """The stacks of the shipped images: those that come with a lock, then the others."""
    shipped = [entry for entry in load_matrix(bundled().matrix_file).entries if not entry.dev]
    return [
        [
            Stack(entry.cuda, line_of(entry.torch), entry.python, entry.source)
            for entry in shipped
            if bundled().lock_file(entry.id).exists() == is_locked
        ]
        for is_locked in (True, False)
    ]
