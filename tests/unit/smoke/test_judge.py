import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.reports import CPU, H100, RTX_4090, T4, manifest, report, result

from torchkiln.engines.protocol import RunResult
from torchkiln.probe.plan import required_checks
from torchkiln.smoke.judge import judge
from torchkiln.smoke.observed import parse_report, versions_of
from torchkiln.smoke.options import SmokeOptions
from torchkiln.smoke.results import Device

ONNX_LIMIT = {"check": "onnx", "reason": "Too old.", "error": "UNKNOWN_SCALAR", "instead": "cpu-torch2.10"}
NVRTC_ERROR = "RuntimeError: nvrtc: error: invalid value for --gpu-architecture (-arch)"
NVRTC_LIMIT = {
    "check": "gpu-nvrtc",
    "reason": "nvrtc 11.3 does not know this GPU.",
    "error": "invalid value for --gpu-architecture",
    "min_capability": "8.9",
    "remedy": "Set PYTORCH_TENSOREXPR=0.",
}


def judged(seen, expected=None, kind=None, run=None, **options):
    run = RunResult(**{"exit_code": 0, "output": ""} | (run or {}))
    return judge(expected or manifest(), kind or seen["device"], seen, run, SmokeOptions(**options))


def codes(judgement, severity="error"):
    return [finding.code for finding in judgement.findings if finding.severity == severity]


def row(judgement, name):
    return next(check for check in judgement.checks if check.name == name)


@pytest.mark.parametrize("device", [CPU, T4])
def test_a_healthy_image_passes(device):
    judgement = judged(report(device=device))
    assert (judgement.verdict, judgement.complete, judgement.device) == ("passed", True, device)
    assert judgement.findings == ()
    assert row(judgement, "gpu-nvrtc").status == ("skipped" if device == CPU else "passed")


@pytest.mark.parametrize("name", required_checks(manifest(), "cuda"))
def test_no_planned_check_may_fail_be_absent_or_be_skipped(name):
    assert judged(report(device=T4, results=[result(name, "failed", "no")])).verdict == "failed"
    for seen in (report(device=T4, without=[name]), report(device=T4, results=[result(name, "skipped")])):
        judgement = judged(seen)
        assert (judgement.verdict, judgement.complete) == ("partial", False)
        assert name in judgement.findings[0].message


def test_a_run_on_the_cpu_is_not_taken_for_the_gpu_that_was_asked_for():
    judgement = judged(report(device=CPU), kind="cuda")
    assert (judgement.verdict, judgement.device) == ("failed", Device(kind="cuda"))


def test_an_unusable_gpu_fails():
    seen = report(device=Device(kind="cuda"), results=[result("gpu", "failed", "torch sees no GPU")])
    assert "gpu-not-visible" in codes(judged(seen))


def test_a_narrowed_run_never_passes_even_if_it_names_every_check():
    judgement = judged(report(), only=tuple(required_checks(manifest(), "cpu")))
    assert judgement.verdict == "partial"


def test_a_known_limit_excuses_only_its_own_error():
    expected = manifest(limits=[ONNX_LIMIT])
    excused = judged(report(results=[result("onnx", "failed", "KeyError: 'UNKNOWN_SCALAR'")]), expected)
    assert (excused.verdict, row(excused, "onnx").status) == ("passed", "known-limit")
    assert "cpu-torch2.10" in excused.findings[0].fix
    assert judged(report(results=[result("onnx", "failed", "KeyError: 'other'")]), expected).verdict == "failed"


def test_a_limit_that_no_longer_holds_is_reported():
    judgement = judged(report(), manifest(limits=[ONNX_LIMIT]))
    assert (judgement.verdict, codes(judgement, "warning")) == ("passed", ["limit-outdated"])


def test_the_flagship_passes_on_an_rtx_4090_with_its_limit_and_remedy():
    expected, failure = manifest(limits=[NVRTC_LIMIT]), [result("gpu-nvrtc", "failed", NVRTC_ERROR)]
    judgement = judged(report(device=RTX_4090, results=failure), expected)
    assert (judgement.verdict, row(judgement, "gpu-nvrtc").status) == ("passed", "known-limit")
    assert any("PYTORCH_TENSOREXPR=0" in finding.fix for finding in judgement.findings)
    assert judged(report(device=T4, results=failure), expected).verdict == "failed"
    assert judged(report(device=T4), expected).findings == ()


def test_the_flagship_fails_on_an_h100():
    assert "gpu-arch-unsupported" in codes(judged(report(device=H100)))


@pytest.mark.parametrize(
    ("part", "field", "cuda", "verdict", "severity"),
    [
        ("detectron2_extension", "cuda", "11.1", "passed", "warning"),
        ("detectron2_extension", "cuda", "10.2", "failed", "error"),
        ("toolkit", "nvcc", "11.8", "passed", "warning"),
        ("toolkit", "nvcc", "12.1", "failed", "error"),
        ("torch", "cuda", "10.2", "failed", "error"),
    ],
)
def test_the_parts_must_agree_on_cuda(part, field, cuda, verdict, severity):
    seen = report()
    seen["facts"].setdefault(part, {})[field] = cuda
    judgement = judged(seen)
    assert judgement.verdict == row(judgement, "collect-env").status == verdict
    assert "cuda-mismatch" in codes(judgement, severity)


def test_a_stack_that_agrees_with_itself_must_still_be_the_entrys():
    judgement = judged(report(), manifest(cuda="12.1"))
    assert judgement.findings[0].message == "torch is built for CUDA 11.3, but the entry is for CUDA 12.1."


def test_one_fault_is_reported_once_with_the_checks_that_it_failed():
    error = "AttributeError: module 'PIL.Image' has no attribute 'LINEAR'"
    judgement = judged(report(results=[result(name, "failed", error, traceback=error) for name in ("ops", "onnx")]))
    assert codes(judgement) == ["pillow-too-new"]
    assert judgement.findings[0].evidence[-1] == "failed: ops, onnx"


@pytest.mark.parametrize(
    ("cause", "out_of_memory", "code", "limit", "remedy"),
    [
        ("killed", True, "out-of-memory", "512m", "--memory 1g"),
        ("killed", False, "probe-killed", "512m", "dmesg"),
        ("shm", False, "shm-too-small", "64m", "--shm-size 1g"),
        ("timeout", False, "probe-timeout", "20 s", "--timeout 40"),
        ("crashed", False, "probe-crashed", "crashed", "probe.log"),
    ],
)
def test_a_death_names_the_check_the_limit_and_the_remedy(cause, out_of_memory, code, limit, remedy):
    seen = report(results=[result("training", "failed", "it died", cause)])
    run = {"exit_code": 1, "out_of_memory": out_of_memory}
    judgement = judged(seen, run=run, memory=512 << 20, shm_size=64 << 20, timeout=20)
    (finding,) = judgement.findings
    assert finding.code == code
    assert "training" in finding.message
    assert limit in finding.message
    assert remedy in finding.fix
    assert row(judgement, "prediction").status == "passed"


def test_a_container_killed_midway_keeps_the_results_so_far():
    seen = report(without=["memory", "onnx"], finished=False, running=["memory"])
    judgement = judged(seen, run={"exit_code": 137, "out_of_memory": True})
    assert (judgement.verdict, judgement.complete, codes(judgement)) == ("failed", False, ["out-of-memory"])
    assert [row(judgement, name).status for name in ("ops", "memory", "onnx")] == ["passed", "failed", "skipped"]


@pytest.mark.parametrize("run", [{"exit_code": 139}, {"timed_out": True}])
def test_a_whole_report_does_not_excuse_a_bad_ending(run):
    assert judged(report(), run=run).verdict == "failed"


def test_no_report_shows_the_containers_last_words():
    judgement = judged(None, kind="cpu", run={"exit_code": 127, "output": "sh: exec: python: not found\n"})
    assert judgement.verdict == "failed"
    assert judgement.findings[0].evidence == ("sh: exec: python: not found",)


def test_supported_gpus_are_those_of_every_package():
    support = judged(report()).gpu_support
    assert {"5.2", "7.5", "8.6", "8.9"} <= set(support.capabilities)
    assert not {"3.5", "9.0", "12.0"} & {*support.capabilities, *support.through_ptx}  # detectron2's PTX is not torch's
    assert "8.9" not in support.nvrtc
    assert (support.min_driver, support.min_driver_for_ptx) == ("450.80.02", "465.19.01")


def test_ptx_carries_an_image_to_newer_gpus_only_if_every_package_has_it():
    seen = report()
    for package in seen["binaries"]["packages"].values():
        package["targets"] = ["sm_75", "compute_75"]
    support = judged(seen).gpu_support
    assert support.capabilities == ("7.5",)
    assert {"8.0", "9.0", "12.0"} <= set(support.through_ptx)


def test_packages_with_no_gpu_in_common_fail():
    seen = report()
    seen["binaries"]["packages"]["extension"] = {"targets": ["sm_90"]}
    assert codes(judged(seen)) == ["gpu-arch-unsupported"]


def test_condas_record_outranks_what_a_package_calls_itself():
    seen = report()
    seen["facts"]["packages"][1] = {"name": "torchvision", "version": "0.10.1", "kind": "conda", "build": "cuda111"}
    seen["facts"]["torchvision"]["version"] = "0.10.0a0"
    assert versions_of(seen)["torchvision"] == "0.10.1"


def test_a_report_may_hold_nan_and_broken_text():
    broken = result("training", "failed", "\udcff") | {"measurements": {"loss": float("nan")}}
    parsed = parse_report(json.dumps(report(results=[broken])).encode())
    assert row(judged(parsed), "training").measurements == {"loss": "NaN"}


@given(st.binary() | st.sampled_from([b"{}", b"[]", b'{"version": 1}', b"[" * 100_000]))
def test_anything_else_is_no_report(content):
    assert parse_report(content) is None
