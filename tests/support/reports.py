"""Manifests, probe reports and evidence, made up as input for tests of what reads them."""

from torchkiln.probe.plan import plan_checks
from torchkiln.smoke.results import CheckResult, Device
from torchkiln.state.evidence import Evidence

CPU = Device(kind="cpu")
T4 = Device(kind="cuda", name="Tesla T4", capability="7.5", driver="535.104.05")
H100 = Device(kind="cuda", name="NVIDIA H100 80GB HBM3", capability="9.0", driver="535.104.05")
RTX_4090 = Device(kind="cuda", name="NVIDIA GeForce RTX 4090", capability="8.9", driver="535.104.05")
DIGEST, LOCK, PROBE = "sha256:" + "d" * 64, "1" * 64, "2" * 64
CU113 = ["sm_37", "sm_50", "sm_60", "sm_70", "sm_75", "sm_80", "sm_86"]


def manifest(**changes):
    stack = {"cuda": "11.3", "torch": "1.10.2", "torchvision": "0.11.3", "python": "3.9.23", "detectron2": "0.6"}
    return {"id": "cu113-torch1.10", **stack, "limits": [], "checks": [], "patches": [], "builds": [], **changes}


def result(name, status="passed", summary="", cause="", traceback=""):
    cause = cause or ("error" if status == "failed" else "")
    fields = {"name": name, "status": status, "summary": summary, "cause": cause, "traceback": traceback}
    return {**fields, "seconds": 0.5, "measurements": {}}


def report(expected=None, device=CPU, results=(), without=(), **changes):
    """A healthy flagship's report, but for `results` and the checks in `without`."""
    given = {row["name"]: row for row in results}
    checks = [
        given.get(name) or result(name, "skipped" if reason else "passed", reason)
        for name, reason in plan_checks(expected or manifest(), device.kind)
        if name not in without
    ]
    gpu = {"name": device.name, "capability": device.capability, "driver": device.driver}
    facts = {
        "python": "3.9.23",
        "packages": [
            {"name": name, "version": version, "kind": "pip", "build": ""}
            for name, version in (
                ("torch", "1.10.2+cu113"),
                ("torchvision", "0.11.3+cu113"),
                ("detectron2", "0.6+cu113"),
            )
        ],
        "gpu": {**gpu, "driver_cuda": "12.2", "memory_mb": 16000} if device.name else None,
        "torch": {"version": "1.10.2+cu113", "cuda": "11.3", "hip": None},
        "torchvision": {"version": "0.11.3+cu113", "cuda": "11.3", "has_ops": True},
        "detectron2": {"version": "0.6"},
        "detectron2_extension": {"has_cuda": True, "cuda": "11.3"},
        "errors": {},
    }
    if device.kind == "cuda":
        facts["torch"]["cuda_available"] = bool(device.name)
    packages = {"torch": CU113, "torchvision": CU113, "detectron2": [*CU113, "compute_86"]}
    return {
        "version": 1,
        "id": "cu113-torch1.10",
        "probe_sha256": PROBE,
        "device": device.kind,
        "weights": False,
        "only": [],
        "finished": True,
        "running": [],
        "seconds": 30.0,
        "facts": facts,
        "collect_env": {"torch": "torch's", "detectron2": "detectron2's"},
        "binaries": {
            "packages": {name: {"targets": targets} for name, targets in packages.items()},
            "nvrtc": {"compiled": CU113},
            "warnings": [],
            "problems": [],
        },
        "checks": checks,
        **changes,
    }


def evidence(device=CPU, verdict="passed", **changes):
    fields = {
        "id": "cu113-torch1.10",
        "digest": DIGEST,
        "lock_sha256": LOCK,
        "probe_sha256": PROBE,
        "engine": "docker",
        "engine_version": "26.1.5",
        "tested_at": "2026-01-02T03:04:05Z",
        "device": device,
        "complete": verdict != "partial",
        "verdict": verdict,
        "checks": (CheckResult(name="prediction", status="failed" if verdict == "failed" else "passed"),),
    }
    return Evidence(**fields | changes)
