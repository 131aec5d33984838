"""Says under a table which detectron2 an index's name stands for. Its version number does not tell."""

from collections.abc import Iterable

from torchkiln.knowledge.indexes import ASTRAL
from torchkiln.matrix.entry import Entry


def detectron2_cell(version: str | None, detectron2_from: str | None) -> str:
    return f"{'main' if detectron2_from == ASTRAL.name else version} ({detectron2_from})" if version else "none"


def print_origins(entries: Iterable[Entry]) -> None:
    if origins := {entry.index: entry.detectron2_origin for entry in entries if entry.detectron2_from == ASTRAL.name}:
        print("", *(f"{index}: detectron2 is {origin}." for index, origin in origins.items()), sep="\n")
