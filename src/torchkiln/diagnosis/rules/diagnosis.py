"""The entry points of the rules. All are pure, and list the likeliest cause first.

A symptom is a known error message in a log. A mismatch is a problem that the installed versions alone show.
"""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from torchkiln.core.findings import Finding, has_error
from torchkiln.diagnosis.facts import Facts
from torchkiln.diagnosis.rules import (
    build_errors,
    dependency_errors,
    dependency_mismatches,
    export_errors,
    gpu_errors,
    gpu_mismatches,
    import_errors,
    loading_errors,
    memory_errors,
    pairing_mismatches,
    toolchain_mismatches,
    windows_errors,
)
from torchkiln.diagnosis.rules.log import Hit, Log
from torchkiln.diagnosis.rules.stack import Stack
from torchkiln.diagnosis.rules.symptoms import Rank
from torchkiln.diagnosis.rules.wording import finding
from torchkiln.knowledge.catalog import Knowledge, builtin

MISMATCH_RULES = (
    *pairing_mismatches.MISMATCH_RULES,
    *gpu_mismatches.MISMATCH_RULES,
    *toolchain_mismatches.MISMATCH_RULES,
    *dependency_mismatches.MISMATCH_RULES,
)
SYMPTOMS = [
    symptom
    for kind in (
        loading_errors,
        windows_errors,
        import_errors,
        dependency_errors,
        gpu_errors,
        build_errors,
        memory_errors,
        export_errors,
    )
    for symptom in kind.SYMPTOMS
]
_ORDER = ("error", "warning", "note")
_MAX_PER_CODE = 3


def judge_facts(facts: Facts, knowledge: Knowledge | None = None) -> list[Finding]:
    """What is wrong with an environment, whether or not anything has failed yet."""
    stack = Stack(facts, knowledge or builtin())
    return worst_first(mismatch for rule in MISMATCH_RULES for mismatch in rule(stack))


def explain_error(text: str, facts: Facts, knowledge: Knowledge | None = None) -> list[Finding]:
    """The causes of the errors in a traceback or log. Empty when no rule knows them."""
    return explain_log(Log(text), facts, knowledge)


def explain_log(log: Log, facts: Facts, knowledge: Knowledge | None = None) -> list[Finding]:
    stack = Stack(facts, knowledge or builtin())
    seen = [
        (symptom.rank, hit, found)
        for symptom in SYMPTOMS
        for phrase in symptom.phrases
        for hit in log.find(phrase)
        if (found := symptom.explain(hit, stack))
    ]
    # The first error in a log is the likeliest cause of the rest. A library's warning comes after what was raised.
    seen.sort(key=lambda item: (item[0] == Rank.GUESS, item[1].is_warning, item[0], item[1].start))
    if has_error(found for rank, hit, found in seen if rank < Rank.GUESS and not hit.is_warning):
        seen = [item for item in seen if item[0] < Rank.GUESS]
    raised = {found.code for _, hit, found in seen if not hit.is_warning}
    stopped = log.exception is not None
    return worst_first(
        distinct(_downgraded(found, hit, harmless=stopped and found.code not in raised) for _, hit, found in seen)
    )


def _downgraded(found: Finding, hit: Hit, *, harmless: bool) -> Finding:
    """If the program only warned of this and later failed for another reason, it is reported as a warning."""
    disables_the_gpu = found.code in ("driver-too-old", "gpu-arch-unsupported", "numpy-incompatible")
    if hit.is_warning and harmless and found.severity == "error" and not disables_the_gpu:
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
