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

_SHOWN_DIFFERENCES = 8
_OWN_VERSIONS = {
    "check": "versions",
    "error": "the lock has",
    "reason": "A live environment need not equal the lock.",
}
_OTHER_PROCESSOR = {"check": "binaries", "reason": f"This check reads only {TARGET.machine} binaries."}
# In place of the fixes that speak of a container's flags.
_FIXES = {
    "gpu-not-visible": "Check nvidia-smi and CUDA_VISIBLE_DEVICES, or use --device cpu. On a cluster, ask for a GPU.",
    "shm-too-small": "Make /dev/shm larger, or ask the scheduler for more memory. Data loaders need it.",
}


def run_trial(host: Host, python: str, inputs: Inputs, placement: Placement, options: SmokeOptions) -> SmokeRun:
    started, expected = time.monotonic(), json.loads(inputs.manifest)
    expected["packages"] = [package for package in expected["packages"] if package["kind"] != "deb"]
    expected["limits"] += [_OWN_VERSIONS, *[_OTHER_PROCESSOR] * (host.platform.machine != TARGET.machine)]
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
    findings = [
        structs.replace(finding, fix=_FIXES.get(finding.code, finding.fix))
        for finding in judgement.findings
        # The limits are the image's: that this environment does better says nothing about them.
        if finding.code != "limit-outdated" and _OWN_VERSIONS["reason"] not in finding.message
    ]
    versions = next(check for check in judgement.checks if check.name == _OWN_VERSIONS["check"])
    if differences := versions.status == "known-limit" and versions.measurements.get("differences"):
        more = [f"and {len(differences) - _SHOWN_DIFFERENCES} more"] * (len(differences) > _SHOWN_DIFFERENCES)
        findings.append(
            Finding(
                code="version-mismatch",
                severity="warning",
                message=f"{len(differences)} of the environment's packages differ from the lock of {image_id}.",
                evidence=(*differences[:_SHOWN_DIFFERENCES], *more),
                fix="So this result says little about that image. Its own test is `torchkiln build`'s.",
            )
        )
    if patches and judgement.verdict == "failed":
        findings.append(
            Finding(
                code="image-has-patches",
                severity="note",
                message=f"{image_id} patches its packages, and some checks fail on an install that lacks the patches.",
                fix=f"`torchkiln build {image_id}` gives an image that has them.",
            )
        )
    return tuple(sorted(findings, key=lambda finding: ("error", "warning", "note").index(finding.severity)))
