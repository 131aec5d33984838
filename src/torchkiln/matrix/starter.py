"""The first matrix of a new project."""

from collections.abc import Sequence
from pathlib import Path

from torchkiln.core.errors import BadInput
from torchkiln.core.files import write_atomically
from torchkiln.knowledge.stacks import Combo
from torchkiln.matrix.entry import Entry

SCHEMA = Path(__file__).parent / "matrix.schema.json"

_HEAD = f"""\
# yaml-language-server: $schema={SCHEMA.name}
version: 1
# repository: ghcr.io/example/detectron2  # where `torchkiln publish` pushes
images:
"""
_TAIL = """\
# An entry can bring packages, compiled extensions and checks of its own:
#  - id: my-project
#    cuda: cpu
#    torch: "2.10"
#    python: "3.12"
#    extras: {pypi: [timm], requirements: requirements.txt}
#    builds: [{name: my-ops, path: ops}]
#    checks: [{name: my-model, script: checks/my_model.py}]
"""


def write_starter(matrix_file: Path, entries: Sequence[Entry]) -> None:
    """Write a matrix of these entries' stacks, and the schema for editors. Neither replaces a file."""
    if matrix_file.exists() or matrix_file.is_symlink():
        raise BadInput(f"{matrix_file} already exists, and init never overwrites. Edit it, or name another folder.")
    if blocker := next((parent for parent in matrix_file.parents if parent.is_file()), None):
        raise BadInput(f"{blocker} is a file. Name a folder for the matrix.")
    schema_file = matrix_file.with_name(SCHEMA.name)
    if not (schema_file.exists() or schema_file.is_symlink()):
        write_atomically(schema_file, SCHEMA.read_bytes())
    write_atomically(matrix_file, _HEAD + "".join(f"  - {_stack(entry)}\n" for entry in entries) + _TAIL)


def _stack(entry: Entry) -> Combo:
    return Combo(
        cuda=entry.cuda, torch=entry.torch, python=entry.python, detectron2=entry.detectron2, source=entry.source
    )
