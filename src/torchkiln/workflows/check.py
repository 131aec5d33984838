"""`check`: the warnings that loading a matrix does not give."""

from collections.abc import Iterator

from torchkiln.matrix.entry import Entry
from torchkiln.matrix.load import Matrix
from torchkiln.matrix.problems import quoted, suggestion
from torchkiln.probe.plan import BUILT_IN_CHECKS, CUSTOM_PREFIX


def unmatched_limits(matrix: Matrix) -> list[str]:
    """A warning, starting with its line number, for each known limit that names no check."""
    return list(dict.fromkeys(warning for entry in matrix.entries for warning in _unmatched(entry)))


def _unmatched(entry: Entry) -> Iterator[str]:
    checks = (*BUILT_IN_CHECKS, *(CUSTOM_PREFIX + check.name for check in entry.checks))
    for limit in entry.known_limits:
        if limit.check not in checks:
            yield f"{entry.line}: no check is named {quoted(limit.check)}. {suggestion(limit.check, checks)}"
