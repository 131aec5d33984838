"""From the probe's report to a verdict. Pure. A planned check with no result never counts as passed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from torchkiln.core.findings import Finding, has_error
from torchkiln.diagnosis.rules.diagnosis import explain_error
from torchkiln.engines.protocol import RunResult
from torchkiln.probe import report as probe
from torchkiln.probe.limits import excusing_limit, outdated_limits
from torchkiln.probe.plan import PlannedCheck, plan_checks
from torchkiln.smoke import causes
from torchkiln.smoke.crashes import cause_of, crash_finding
from torchkiln.smoke.fusers import fuser_findings
from torchkiln.smoke.gpu_support import gpu_support
from torchkiln.smoke.observed import device_of, facts_of
from torchkiln.smoke.options import SmokeOptions
from torchkiln.smoke.results import CheckResult, Device, GpuSupport, Verdict

CONSISTENCY_CHECK = "collect-env"  # the row that shows whether the stack's parts agree


@dataclass(frozen=True, kw_only=True)
class Judgement:
    device: Device
    complete: bool
    verdict: Verdict
    checks: tuple[CheckResult, ...]
    findings: tuple[Finding, ...]
    gpu_support: GpuSupport | None


def judge(
    expected: Mapping[str, Any], kind: str, report: probe.Report | None, run: RunResult, options: SmokeOptions
) -> Judgement:
    """`expected` is the image's manifest, and `kind` the device that the probe was told to use."""
    if report is None or report["device"] != kind:
        report = _empty_report(kind)
    device, facts = device_of(report, kind), facts_of(report)
    plan = plan_checks(expected, kind, options.weights is not None)
    limits, capability = expected.get("limits", ()), device.capability or None
    results = {result["name"]: result for result in report["checks"]}

    excuses = {name: excusing_limit(result, limits, capability) for name, result in results.items()}
    failed = [result for name, result in results.items() if result["status"] == "failed" and not excuses[name]]
    checks = {planned.name: _row(planned, results.get(planned.name), excuses, options) for planned in plan}
    findings = causes.of_failures(failed, report, facts, run, options)

    ended_well = report["finished"] and not run.timed_out and run.exit_code in (0, 1)
    if not ended_well:
        cut_short = [name for name in report["running"] if name in checks and name not in results]
        ending = crash_finding(cut_short, cause_of(run), run.output, run, options)
        findings = [ending, *(explain_error(run.output, facts, options.knowledge) if not results else ()), *findings]
        checks |= {name: CheckResult(name=name, status="failed", reason=ending.message) for name in cut_short}

    mismatches = causes.of_facts(facts, expected["cuda"], options.knowledge)
    mismatches = [
        mismatch
        for mismatch in mismatches
        if mismatch.code == "cuda-mismatch" or mismatch.code not in {f.code for f in findings}
    ]
    error = next((mismatch for mismatch in mismatches if mismatch.severity == "error"), None)
    if error and checks[CONSISTENCY_CHECK].status == "passed":
        checks[CONSISTENCY_CHECK] = msgspec.structs.replace(
            checks[CONSISTENCY_CHECK], status="failed", reason=error.message
        )
    findings += mismatches + causes.of_binaries(report["binaries"].get("warnings", ()), "warning")

    support = gpu_support(report["binaries"], expected["cuda"], options.knowledge)
    if support and not support.capabilities and not support.through_ptx:
        findings.append(_no_common_gpu(support))
    findings += [_limit_note(name, limit) for name, limit in excuses.items() if limit]
    findings += fuser_findings(checks.values())
    findings += map(_outdated, outdated_limits(results.values(), limits, capability))

    unproven = [p.name for p in plan if not p.skip_reason and checks[p.name].status == "skipped"]
    complete = ended_well and not unproven and not options.only and not report["only"]
    failing = has_error(findings) or any(check.status == "failed" for check in checks.values())
    if not complete and not failing:
        findings.append(_partial(unproven, options))
    return Judgement(
        device=device,
        complete=complete,
        verdict="failed" if failing else "passed" if complete else "partial",
        checks=tuple(checks.values()),
        findings=tuple(sorted(findings, key=lambda finding: ("error", "warning", "note").index(finding.severity))),
        gpu_support=support,
    )


def _row(
    planned: PlannedCheck, result: probe.CheckResult | None, excuses: Mapping[str, Any], options: SmokeOptions
) -> CheckResult:
    name = planned.name
    if result is None:
        left_out = options.only and name not in options.only
        reason = planned.skip_reason or ("left out by --only" if left_out else "the probe did not get to it")
        return CheckResult(name=name, status="skipped", reason=reason)
    limit = excuses[name]
    return CheckResult(
        name=name,
        status="known-limit" if limit else result["status"],
        reason=limit["reason"] if limit else result["summary"],
        seconds=result["seconds"],
        measurements=result["measurements"],
    )


def _limit_note(name: str, limit: Mapping[str, Any]) -> Finding:
    instead = f"{limit['instead']} can do it." if limit.get("instead") else ""
    fix = " ".join(filter(None, (limit.get("remedy"), instead)))
    return Finding(code="known-limit", severity="note", message=f"{name}: {limit['reason']}", fix=fix)


def _outdated(limit: Mapping[str, Any]) -> Finding:
    return Finding(
        code="limit-outdated",
        severity="warning",
        message=f"{limit['check']} passed, so its known limit no longer holds.",
        evidence=(limit["reason"],),
        fix="Remove the limit, or narrow it, so that it cannot excuse a later failure.",
    )


def _no_common_gpu(support: GpuSupport) -> Finding:
    return Finding(
        code="gpu-arch-unsupported",
        severity="error",
        message="There is no GPU for which every package in the image has code.",
        evidence=tuple(f"{name}: {' '.join(code.cubins)}" for name, code in support.kernels.items()),
        fix="Build the extensions for the architectures that torch has.",
    )


def _partial(unproven: Sequence[str], options: SmokeOptions) -> Finding:
    if options.only:
        message, fix = "Only some checks were run, which is never a pass.", "Leave out --only for a verdict."
        return Finding(code="partial-run", severity="note", message=message, fix=fix)
    message = f"No result for {', '.join(unproven) or 'some checks'}, so this is not a pass."
    return Finding(code="partial-run", severity="warning", message=message, fix="See probe.log, and test again.")


def _empty_report(kind: str) -> probe.Report:
    return {
        "version": probe.REPORT_VERSION,
        "id": "",
        "probe_sha256": "",
        "device": "cuda" if kind == "cuda" else "cpu",
        "weights": False,
        "only": [],
        "finished": False,
        "running": [],
        "seconds": 0.0,
        "facts": {},
        "collect_env": {},
        "binaries": {},
        "checks": [],
    }
