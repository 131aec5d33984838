"""Runs one piece of work for several entries, going on past a failure."""

import sys
from collections.abc import Callable, Sequence

from torchkiln.core.errors import KilnError
from torchkiln.matrix.entry import Entry


def for_each(entries: Sequence[Entry], work: Callable[[Entry], int]) -> dict[str, int]:
    """The exit code of each entry."""
    return {entry.id: _attempt(entry, work) for entry in entries}


def _attempt(entry: Entry, work: Callable[[Entry], int]) -> int:
    try:
        return work(entry)
    except KilnError as error:
        sys.stdout.flush()
        print(f"error: {'' if entry.id in str(error).splitlines()[0] else f'{entry.id}: '}{error}", file=sys.stderr)
        return error.exit_code
