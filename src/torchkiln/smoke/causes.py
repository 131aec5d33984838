"""Findings for what the probe saw: its facts, the binaries, and the checks that failed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import msgspec

from torchkiln.core.findings import Finding, Severity
from torchkiln.diagnosis.facts import Facts
from torchkiln.diagnosis.rules.diagnosis import explain_error, judge_facts
from torchkiln.engines.protocol import RunResult
from torchkiln.knowledge.catalog import Knowledge
from torchkiln.knowledge.cuda_rules import cuda_mismatch
from torchkiln.probe.plan import CUSTOM_PREFIX
from torchkiln.probe.report import CheckResult, Report
from torchkiln.smoke.crashes import crash_finding, last_lines
from torchkiln.smoke.options import SmokeOptions

_NOT_ABOUT_VALUES = ("collect-env", "memory", "torch-compile", "extension")


def of_facts(facts: Facts, entry_cuda: str, knowledge: Knowledge) -> list[Finding]:
    """The rules of `doctor`, and two more for an image: torch must match its entry's CUDA, and so must its nvcc."""
    shared = judge_facts(msgspec.structs.replace(facts, toolkit=""), knowledge)
    torch = facts.package("torch")
    if not torch or not torch.cuda:
        return shared
    return [*_against_entry(torch.cuda, entry_cuda), *shared, *_against_toolkit(torch.cuda, facts.toolkit)]


def _against_entry(cuda: str, entry_cuda: str) -> Iterator[Finding]:
    comparable = cuda[0].isdigit() and entry_cuda[0].isdigit()
    if cuda != entry_cuda and (severity := cuda_mismatch(entry_cuda, cuda) if comparable else "error"):
        yield Finding(
            code="torch-without-cuda" if cuda == "cpu" else "cuda-mismatch",
            severity=severity,
            message=f"torch is built for {_target(cuda)}, but the entry is for {_target(entry_cuda)}.",
            fix="Install the build of torch that the entry names, or correct the entry's cuda.",
        )


def _against_toolkit(cuda: str, toolkit: str) -> Iterator[Finding]:
    if toolkit and cuda[0].isdigit() and (severity := cuda_mismatch(cuda, toolkit)):
        outlook = "It cannot build extensions." if severity == "error" else "Extensions built with it usually work."
        yield Finding(
            code="cuda-mismatch",
            severity=severity,
            message=f"The nvcc in CUDA_HOME is CUDA {toolkit}, but torch is built for CUDA {cuda}. {outlook}",
            fix=f"Where one can be had, put the toolkit of CUDA {cuda} in the image.",
        )


def _target(cuda: str) -> str:
    return {"cpu": "the CPU", "rocm": "ROCm"}.get(cuda, f"CUDA {cuda}")


def of_binaries(rows: Iterable[Mapping[str, Any]], severity: Severity) -> list[Finding]:
    return [msgspec.convert({**row, "severity": severity}, Finding) for row in rows]


def of_failures(
    failed: Sequence[CheckResult], report: Report, facts: Facts, run: RunResult, options: SmokeOptions
) -> list[Finding]:
    """One fault often fails many checks. It is reported once, with their names."""
    checks_by_finding: dict[Finding, list[str]] = {}
    first_by_cause: dict[object, Finding] = {}
    for result in sorted(failed, key=lambda result: result["name"] != "binaries"):
        for finding, cause in _explained(result, report, facts, run, options):
            known = first_by_cause.setdefault(cause, finding)
            first_by_cause.setdefault(finding.code, finding)
            names = checks_by_finding.setdefault(known, [])
            names += [result["name"]] * (result["name"] not in names)
    findings = [
        msgspec.structs.replace(finding, evidence=(*finding.evidence, f"failed: {', '.join(names)}"))
        for finding, names in checks_by_finding.items()
    ]
    return sorted(findings, key=lambda finding: finding.code == "check-failed")


def _explained(
    result: CheckResult, report: Report, facts: Facts, run: RunResult, options: SmokeOptions
) -> list[tuple[Finding, object]]:
    """Each finding, with a key that is equal for findings of one cause."""
    name, text = result["name"], result["traceback"] or result["summary"]
    if result["cause"] not in ("", "error"):
        finding = crash_finding([name], result["cause"], text, run, options)
        return [(finding, finding.code if result["cause"] in ("killed", "shm") else finding)]
    if name == "binaries" and (problems := of_binaries(report["binaries"].get("problems", ()), "error")):
        return [(finding, finding) for finding in problems]
    if explained := [
        finding for finding in explain_error(text, facts, options.knowledge) if finding.severity == "error"
    ]:
        return [(finding, finding.code) for finding in explained]
    return [(_unexplained(result), result["summary"])]


def _unexplained(result: CheckResult) -> Finding:
    name, summary = result["name"], result["summary"]
    declare = "If the image cannot do this, declare it under the entry's known_limits."
    raised = last_lines(result["traceback"])
    judged = not raised or "failure.CheckFailed" in result["traceback"]
    if name == "gpu":
        code, fix = "gpu-not-visible", "Check the driver and the NVIDIA Container Toolkit, or use --device cpu."
    elif name == "versions" and judged:
        code, fix = "version-mismatch", "Build the image from its lock again, and add packages through the matrix."
    elif name.startswith(CUSTOM_PREFIX):
        code, fix = "check-failed", "This check is the entry's own. Fix the image or the script."
    elif judged and name in _NOT_ABOUT_VALUES:
        code, fix = "check-failed", declare
    elif judged:
        code, fix = "wrong-result", f"The code ran and gave a wrong answer, so do not trust this image.\n{declare}"
    else:
        code, fix = "check-failed", f"Pin the package that raised this to a version that works.\n{declare}"
    return Finding(
        code=code, severity="error", message=f"{name}: {summary}", evidence=() if judged else raised, fix=fix
    )
