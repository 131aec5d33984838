"""Links the phrases of a known error message to the function that explains it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import IntEnum

from torchkiln.core.findings import Finding
from torchkiln.diagnosis.rules.log import Hit
from torchkiln.diagnosis.rules.stack import Stack
from torchkiln.diagnosis.rules.wording import finding

# An explanation returns None if the text around the phrase shows that it is another error.
Explanation = Callable[[Hit, Stack], Finding | None]


class Rank(IntEnum):
    CAUSE = 0  # names its cause
    EFFECT = 1  # often follows from another error in the same log
    GUESS = 2  # says so little that it counts only where nothing else explains the log


@dataclass(frozen=True)
class Symptom:
    phrases: tuple[str, ...]  # white space, quotes and case do not count
    explain: Explanation
    rank: Rank


class Symptoms(list[Symptom]):
    def on(self, *phrases: str, rank: Rank = Rank.CAUSE) -> Callable[[Explanation], Explanation]:
        def register(explain: Explanation) -> Explanation:
            self.append(Symptom(phrases, explain, rank))
            return explain

        return register


def cause(code: str, message: str, hit: Hit, fix: str, *evidence: str) -> Finding:
    return finding(code, "error", message, (hit.line, *evidence), fix)


def confirmed_mismatch(hit: Hit, mismatches: Iterable[Finding], *, even_warnings: bool = False) -> Finding | None:
    """The first of these mismatches, reported as the cause of the error in `hit`."""
    mismatch = next((mismatch for mismatch in mismatches if even_warnings or mismatch.severity == "error"), None)
    return mismatch and cause(mismatch.code, mismatch.message, hit, mismatch.fix, *mismatch.evidence)
