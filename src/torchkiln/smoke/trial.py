"""The smoke test of a live environment, which need not equal the lock and is no container. It stores nothing."""

import json
import time
from dataclasses import replace

from msgspec import structs

from torchkiln.building.inputs import Inputs
from torchkiln.core.files import to_json
from torchkiln.core.findings import Finding
from torchkiln.core.host import Host
from torchkiln.core.platform import TARGET
from torchkiln.probe.report import Facts
from torchkiln.smoke.judge import Judgement, judge
from torchkiln.smoke.live import run_probe_live
from torchkiln.smoke.options import Placement, SmokeOptions
from torchkiln.smoke.run import SmokeRun

_SHOWN_LINES = 8
_OWN_VERSIONS = {
    "check": "versions",
    "error": "the lock has",
    "reason": "A live environment need not equal the lock.",
}
_OWN_REQUIREMENTS = {"check": "requirements", "reason": "A live environment holds packages for other work too."}
_OTHER_PROCESSOR = {"check": "binaries", "reason": f"This check reads only {TARGET.machine} binaries."}
# In place of the fixes that speak of a container's flags.
_FIXES = {
    "gpu-not-visible": "Check nvidia-smi and CUDA_VISIBLE_DEVICES, or use --device cpu. On a cluster, ask for a GPU.",
    "shm-too-small": "Make /dev/shm larger, or ask the scheduler for more memory. Data loaders need it.",
}


def run_trial(host: Host, python: str, inputs: Inputs, placement: Placement, options: SmokeOptions) -> SmokeRun:
    started, expected = time.monotonic(), json.loads(inputs.manifest)
    expected["packages"] = [package for package in expected["packages"] if package["kind"] != "deb"]
    expected["limits"] += [_OWN_VERSIONS, _OWN_REQUIREMENTS]
    expected["limits"] += [_OTHER_PROCESSOR] if host.platform.machine != TARGET.machine else []
    with host.report.step(f"Testing {python} as {expected['id']} on {'the GPU' if placement.gpus else 'the CPU'}"):
        probe = run_probe_live(host, python, replace(inputs, manifest=to_json(expected)), placement, options)
    facts = probe.report["facts"] if probe.report else Facts()
    if not expected["dev"]:
        facts.pop("toolkit", None)  # the machine's nvcc, unlike an image's, may be there for other work
    if shm := facts.get("limits", {}).get("shm_mb"):
        options = replace(options, shm_size=shm * 1024**2)
    judgement = judge(expected, placement.kind, probe.report, probe.result, options)
    patches = [patch["name"] for patch in expected["patches"]]
    findings = _findings(judgement, expected["id"], patches)
    return SmokeRun(probe, replace(judgement, findings=findings), round(time.monotonic() - started, 1))


def _findings(judgement: Judgement, image_id: str, patches: list[str]) -> tuple[Finding, ...]:
    excused = {check.name: check.measurements for check in judgement.checks if check.status == "known-limit"}
    differences = excused.get(_OWN_VERSIONS["check"], {}).get("differences", [])
    complaints = excused.get(_OWN_REQUIREMENTS["check"], {}).get("complaints", [])
    findings = [
        structs.replace(finding, fix=_FIXES.get(finding.code, finding.fix))
        for finding in judgement.findings
        # The limits are the image's: that this environment does better says nothing about them.
        if finding.code != "limit-outdated"
        and not any(limit["reason"] in finding.message for limit in (_OWN_VERSIONS, _OWN_REQUIREMENTS))
    ]
    if differences:
        message = f"{len(differences)} of the environment's packages differ from the lock of {image_id}."
        fix = f"`torchkiln install {image_id} FOLDER` makes an environment with the locked ones."
        findings.append(_warning("version-mismatch", message, differences, fix))
    if complaints:
        fix = "This matters only if your work imports the packages that it names."
        findings.append(_warning("package-version-conflict", "`pip check` finds unmet requirements.", complaints, fix))
    if patches and judgement.verdict == "failed":
        findings.append(
            Finding(
                code="image-has-patches",
                severity="note",
                message=f"{image_id} patches its packages, and some checks fail on an install that lacks the patches.",
                fix=f"`torchkiln install {image_id} FOLDER` makes an environment that has them.",
            )
        )
    return tuple(sorted(findings, key=lambda finding: ("error", "warning", "note").index(finding.severity)))


def _warning(code: str, message: str, lines: list[str], fix: str) -> Finding:
    more = [f"and {len(lines) - _SHOWN_LINES} more"] if len(lines) > _SHOWN_LINES else []
    return Finding(code=code, severity="warning", message=message, evidence=(*lines[:_SHOWN_LINES], *more), fix=fix)
