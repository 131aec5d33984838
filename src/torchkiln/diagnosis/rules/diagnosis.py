"""The entry points of the rules. All are pure, and list the likeliest cause first.

A symptom is a known error message in a log. A mismatch is a problem that the installed versions alone show.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from torchkiln.core.findings import Finding, has_error
from torchkiln.diagnosis.facts import Facts
from torchkiln.diagnosis.rules import dependency_mismatches, gpu_mismatches, pairing_mismatches, toolchain_mismatches
from torchkiln.diagnosis.rules.log import Hit, Log
from torchkiln.diagnosis.rules.matching import explain, places
from torchkiln.diagnosis.rules.said_in_errors import with_what_errors_say
from torchkiln.diagnosis.rules.stack import Stack
from torchkiln.diagnosis.rules.symptoms import RANKS, Symptom, symptoms
from torchkiln.diagnosis.rules.wording import finding
from torchkiln.knowledge.catalog import Knowledge, builtin

MISMATCH_RULES = (
    *pairing_mismatches.MISMATCH_RULES,
    *gpu_mismatches.MISMATCH_RULES,
    *toolchain_mismatches.MISMATCH_RULES,
    *dependency_mismatches.MISMATCH_RULES,
)
_ORDER = ("error", "warning", "note")
_MAX_PER_CODE = 3
# torch only warns of these, and the build then fails of them.
_STOP_A_BUILD = ("build-tool-missing", "compiler-version", "toolkit-missing", "compile-error", "cuda-mismatch")


class Match(NamedTuple):
    row: Symptom
    hit: Hit
    finding: Finding

    @property
    def is_notice(self) -> bool:
        return (self.row.notice and "Error:" not in self.hit.lead) or self.hit.is_warning


def judge_facts(facts: Facts, knowledge: Knowledge | None = None) -> list[Finding]:
    """What is wrong with an environment, whether or not anything has failed yet."""
    stack = Stack(facts, knowledge or builtin())
    return worst_first(mismatch for rule in MISMATCH_RULES for mismatch in rule(stack))


def explain_error(text: str, facts: Facts, knowledge: Knowledge | None = None) -> list[Finding]:
    """The causes of the errors in a traceback or log. Empty when no rule knows them."""
    return explain_log(Log(text), facts, knowledge)


def explain_log(log: Log, facts: Facts, knowledge: Knowledge | None = None) -> list[Finding]:
    seen = matches(log, facts, knowledge)
    # Each layer of a build reports its failure. The earliest row says most.
    failed_build = next((one for one in seen if one.finding.code == "build-failed"), None)
    seen = [one for one in seen if one.finding.code != "build-failed" or one is failed_build]
    seen.sort(key=lambda one: _likelihood(one, build_failed=failed_build is not None))
    if has_error(one.finding for one in seen if one.row.rank != "guess" and not one.is_notice):
        seen = [one for one in seen if one.row.rank != "guess"]
    raised = {one.finding.code for one in seen if not one.is_notice}
    stopped = log.exception is not None

    def is_harmless(code: str) -> bool:
        return code not in raised and (stopped or (failed_build is not None and code not in _STOP_A_BUILD))

    return worst_first(distinct(_downgraded(one, harmless=is_harmless(one.finding.code)) for one in seen))


def _likelihood(match: Match, *, build_failed: bool) -> tuple[int, int, int]:
    """The first error in a log is the likeliest cause of the rest. A library's warning comes after what was raised."""
    tier = 2 * (match.row.rank == "guess") + match.is_notice
    if build_failed and match.is_notice:
        tier = 1 if match.finding.code in _STOP_A_BUILD and match.finding.severity == "error" else 4
    return tier, RANKS.index(match.row.rank), match.hit.start


def matches(log: Log, facts: Facts, knowledge: Knowledge | None = None) -> list[Match]:
    """Each message in the log with the first row that fits it."""
    stack = Stack(with_what_errors_say(facts, log), knowledge or builtin())
    found: list[Match] = []
    for row in symptoms():
        for hit in places(row, log):
            if not any(hit.is_beside(other.hit) for other in found) and (finding := explain(row, hit, stack)):
                found.append(Match(row, hit, _noting_python_2(finding, hit)))
    return found


def _noting_python_2(found: Finding, hit: Hit) -> Finding:
    """Installing the package would not help there. It is only a hint, as people also type messages from memory."""
    if found.code.endswith(("-missing", "broken-install")) and re.search(r"ImportError: No module named \w", hit.line):
        hint = "Only Python 2 puts no quotes around the name. See python -V; use python3, or activate your environment."
        return replace(found, fix=f"{hint}\n{found.fix}")
    return found


def _downgraded(match: Match, *, harmless: bool) -> Finding:
    """If the program only warned of this and later failed for another reason, it is reported as a warning."""
    found = match.finding
    disables_the_gpu = found.code in ("driver-too-old", "gpu-arch-unsupported", "numpy-incompatible")
    if match.is_notice and harmless and found.severity == "error" and not disables_the_gpu:
        return replace(found, severity="warning")
    return found


def not_covered_by(causes: Sequence[Finding], mismatches: Iterable[Finding]) -> list[Finding]:
    """The mismatches that are not already reported as the cause of an error."""

    def covers(mismatch: Finding, cause: Finding) -> bool:
        shared = set(mismatch.evidence) & set(cause.evidence)
        return mismatch.code == cause.code and (
            mismatch.message == cause.message or mismatch.evidence[:1] == () or mismatch.evidence[0] in shared
        )

    return [mismatch for mismatch in mismatches if not any(covers(mismatch, cause) for cause in causes)]


def distinct(findings: Iterable[Finding]) -> list[Finding]:
    """Merges findings that repeat each other, and keeps the evidence of all."""
    merged: dict[tuple[str, str], Finding] = {}
    for found in findings:
        same = (
            key
            for key, other in merged.items()
            if other.code == found.code and (other.message == found.message or other.evidence[:1] == found.evidence[:1])
        )
        if key := next(same, None):
            first = merged[key]
            merged[key] = finding(
                first.code, first.severity, first.message, (*first.evidence, *found.evidence[:1]), first.fix
            )
        elif sum(code == found.code for code, _ in merged) < _MAX_PER_CODE:
            merged[found.code, found.message] = found
    return list(merged.values())


def worst_first(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda found: _ORDER.index(found.severity))
