"""Findings for a paste: its errors' causes, then the mismatches in each environment that it describes."""

from msgspec.structs import replace

from torchkiln.core.findings import Finding, has_error
from torchkiln.diagnosis.facts import Facts
from torchkiln.diagnosis.paste.reader import Paste
from torchkiln.diagnosis.rules.diagnosis import explain_log, judge_facts, not_covered_by, worst_first
from torchkiln.diagnosis.rules.log import Hit, Log
from torchkiln.diagnosis.rules.places import explain_traceback
from torchkiln.diagnosis.rules.said_in_errors import with_what_errors_say
from torchkiln.diagnosis.rules.stack import Stack
from torchkiln.diagnosis.rules.wording import finding
from torchkiln.knowledge.catalog import Knowledge, builtin
from torchkiln.knowledge.frameworks import DETECTRON2

NOTHING_RECOGNISED = "nothing-recognised"
NO_VERDICT = (NOTHING_RECOGNISED, "unexplained-error", "too-little-known")
WHAT_TO_PASTE = (
    "Give doctor the whole error with its traceback, and the output of one of these:\n"
    f"{DETECTRON2.collect_env_command}\n"
    "python -m torch.utils.collect_env\n"
    "Or let it look for itself: torchkiln doctor --python EXE"
)


def judge_paste(paste: Paste, knowledge: Knowledge | None = None) -> tuple[list[Finding], Facts]:
    """The findings, and the environment that they are mainly about."""
    judged = [(facts, judge_facts(facts, knowledge)) for facts in paste.environments or (Facts(),)]
    # Beside a working environment and a broken one, the error is the broken one's.
    subject = next((facts for facts, mismatches in judged if has_error(mismatches)), None) or max(
        (facts for facts, _ in reversed(judged)), key=lambda facts: facts.package("torch") is not None
    )
    log = Log(paste.text)
    subject = with_what_errors_say(subject, log)
    causes = _with_the_traceback(explain_log(log, subject, knowledge), log, Stack(subject, knowledge or builtin()))
    findings = list(causes)
    for number, (_, mismatches) in enumerate(judged, 1):
        place = f"Environment {number} of {len(judged)}: " if len(judged) > 1 else ""
        for mismatch in not_covered_by(causes, mismatches):
            findings.append(
                replace(
                    mismatch, message=f"{place}{mismatch.message}{_unrelated_note(mismatch, causes, log.exception)}"
                )
            )
    if log.exception and not has_error(causes):
        verdict = (
            "is sure of the cause of" if any(log.exception.line in each.evidence for each in causes) else "explains"
        )
        message = (
            f"No rule {verdict} the {log.exception.text}. It may come from the code or the data, not from the "
            "installation."
        )
        findings.append(finding("unexplained-error", "warning", message, [log.exception.line], WHAT_TO_PASTE))
    elif log.exception is None and findings:
        # With nothing raised, a toolchain mismatch is the likely reason why the package is not there.
        findings.sort(key=lambda found: found.code in ("detectron2-missing", "extension-not-built"))
    elif not findings and not paste.describes_something:
        message = "The text holds no environment and no error that doctor knows, so nothing was checked."
        findings.append(finding(NOTHING_RECOGNISED, "warning", message, [], WHAT_TO_PASTE))
    elif not findings and not any(_has_a_pair(facts) for facts, _ in judged):
        message = (
            "The text says too little for a verdict: it does not show torch together with a GPU or another package."
        )
        findings.append(finding("too-little-known", "note", message, [], WHAT_TO_PASTE))
    return worst_first(findings), subject


def _with_the_traceback(causes: list[Finding], log: Log, stack: Stack) -> list[Finding]:
    """Where no message is sure of the cause, the frames may show it."""
    found = None if has_error(causes) else explain_traceback(log, stack)
    if found is None or (found.severity != "error" and any(found.code == cause.code for cause in causes)):
        return causes
    # Beside a failed build, the warnings are as a rule mere notices that it printed on the way.
    return worst_first([found, *causes] if found.code == "build-failed" else [*causes, found])


def _unrelated_note(mismatch: Finding, causes: list[Finding], exception: Hit | None) -> str:
    """A sentence to add if the mismatch is not the cause of the error."""
    if exception is None or mismatch.severity == "note" or any(_explains(mismatch, cause) for cause in causes):
        return ""
    if has_error(causes):
        return f" This is a separate matter, not the cause of the {exception.text}."
    return f" This is a separate matter: nothing shows it to be the cause of the {exception.text}."


def _explains(mismatch: Finding, cause: Finding) -> bool:
    """A mismatch explains the missing library or the failed build, and a failed build the missing package."""
    follows_from_a_mismatch = (
        "missing-cuda-library",
        "abi-mismatch",
        "extension-not-built",
        "detectron2-missing",
        "nvcc-too-old",
    )
    related = mismatch.code == cause.code and mismatch.severity == "error"
    return (
        related
        or mismatch.code == "detectron2-missing"
        or (
            mismatch.severity == "error"
            and mismatch.code.endswith("-mismatch")
            and cause.code in follows_from_a_mismatch
        )
    )


def _has_a_pair(facts: Facts) -> bool:
    return facts.package("torch") is not None and (
        len(facts.packages) > 1 or facts.cuda_available is not None or bool(facts.gpus)
    )
