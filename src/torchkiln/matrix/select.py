"""Finds entries by id, alias or glob."""

import difflib
import re
from collections.abc import Sequence
from fnmatch import fnmatchcase

from torchkiln.core.errors import BadInput
from torchkiln.matrix.entry import Entry
from torchkiln.matrix.load import Matrix
from torchkiln.matrix.problems import quoted

MOST_IDS_SHOWN = 12


def select(matrix: Matrix, patterns: Sequence[str], *, dev: bool = False) -> tuple[Entry, ...]:
    """The entries that any pattern names, in the matrix's order. No pattern means all.

    A glob, or no pattern, takes development variants only if it holds "dev" or the caller passes `dev`.
    """
    by_name = {name: entry for entry in matrix.entries for name in (entry.id, *entry.aliases)}
    chosen: set[str] = set()
    for written in patterns or ["*"]:
        pattern = written.strip().lower()
        if re.search(r"[*?\[]", pattern):
            with_dev = dev or "dev" in pattern
            found = [entry for name, entry in by_name.items() if fnmatchcase(name, pattern)]
            found = [entry for entry in found if with_dev or not entry.dev]
        else:
            found = [by_name[pattern]] if pattern in by_name else []
        if not found:
            raise BadInput(_no_match(pattern, by_name))
        chosen.update(entry.id for entry in found)
    return tuple(entry for entry in matrix.entries if entry.id in chosen)


def select_one(matrix: Matrix, pattern: str) -> Entry:
    found = select(matrix, [pattern])
    if len(found) > 1:
        raise BadInput(f"{quoted(pattern)} matches {_listed([entry.id for entry in found])}. Name one of them.")
    return found[0]


def _no_match(pattern: str, by_name: dict[str, Entry]) -> str:
    if (runtime := by_name.get(pattern.removesuffix("-dev"))) and not runtime.dev:
        why = f"no nvcc for CUDA {runtime.cuda} is packaged"
        return f"{runtime.id} has no development variant: {why}. Use an entry with CUDA 11 or later."
    if close := difflib.get_close_matches(pattern[:100], by_name, n=1, cutoff=0.7):
        return f"no entry matches {quoted(pattern)}. Did you mean {close[0]}? `torchkiln list` shows them all."
    ids = list(dict.fromkeys(entry.id for entry in by_name.values() if not entry.dev))
    return f"no entry matches {quoted(pattern)}. The matrix has {_listed(ids)}."


def _listed(ids: list[str]) -> str:
    more = f" and {len(ids) - MOST_IDS_SHOWN} more" if len(ids) > MOST_IDS_SHOWN else ""
    return ", ".join(ids[:MOST_IDS_SHOWN]) + more
