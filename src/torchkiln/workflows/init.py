"""`init`: a first matrix, from the images that ship with torchkiln."""

from collections.abc import Sequence
from pathlib import Path

from torchkiln.core.project import bundled
from torchkiln.matrix.entry import Entry
from torchkiln.matrix.load import load_matrix
from torchkiln.matrix.select import select
from torchkiln.matrix.starter import write_starter


def start_matrix(path: Path, patterns: Sequence[str]) -> list[Entry]:
    shipped = load_matrix(bundled().matrix_file)
    chosen = [entry.runtime_id for pattern in patterns for entry in select(shipped, [pattern])]
    by_id = {entry.id: entry for entry in shipped.entries}
    entries = [by_id[image_id] for image_id in dict.fromkeys(chosen)]
    write_starter(path, entries)
    return entries
