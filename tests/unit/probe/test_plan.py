import json
import re
from pathlib import Path

import msgspec
import pytest

from torchkiln.core.project import bundled
from torchkiln.probe.checks.registry import MODULES
from torchkiln.probe.limits import excusing_limit, outdated_limits
from torchkiln.probe.plan import BUILT_IN_CHECKS, plan_checks, required_checks
from torchkiln.probe.report import Report, probe_sha256
from torchkiln.probe.table import has_passed, render_table

FLAGSHIP = {"cuda": "11.3", "torch": "1.10.2+cu113", "detectron2": "0.6", "revision": 1}
NVRTC = {"check": "gpu-nvrtc", "reason": "Too old.", "error": "--gpu-architecture", "min_capability": "8.9"}
REJECTED = {"name": "gpu-nvrtc", "status": "failed", "summary": "nvrtc", "traceback": "bad --gpu-architecture"}


def test_a_cpu_run_of_a_cuda_image_lists_the_gpu_checks_as_skipped():
    skipped = {check.name for check in plan_checks(FLAGSHIP, "cpu") if check.skip_reason}
    assert skipped == {name for name in BUILT_IN_CHECKS if name.startswith("gpu")}
    assert set(required_checks(FLAGSHIP, "cuda")) == skipped | set(required_checks(FLAGSHIP, "cpu"))


def test_a_lock_from_before_a_checks_packages_skips_that_check_and_says_how_to_get_it():
    old = dict(plan_checks(FLAGSHIP | {"revision": 0}, "cuda"))
    assert {name for name in old if old[name]} == {"requirements", "cropping", "config-printing", "tracking"}
    assert "shapely; `torchkiln lock` renews it" in old["cropping"]
    assert "requirements" in required_checks(FLAGSHIP | {"revision": 0, "detectron2": None}, "cpu")


def test_an_image_without_detectron2_still_predicts():
    required = required_checks(FLAGSHIP | {"detectron2": None}, "cuda")
    assert {"prediction", "memory", "torchvision-onnx", "gpu-cudnn"} <= set(required)
    assert not {"ops", "training", "gpu-deformable-conv"} & set(required)


def test_every_check_is_planned_somewhere_has_code_and_is_documented():
    everything = required_checks(FLAGSHIP | {"torch": "2.5.1", "dev": True}, "cuda", weights=True)
    documented = re.findall(r"^\| `([a-z0-9-]+)` \|", (bundled().root / "docs" / "checks.md").read_text(), re.MULTILINE)
    assert set(everything) == set(BUILT_IN_CHECKS) == set(MODULES)
    assert set(everything) <= set(documented)


@pytest.mark.parametrize(("capability", "excused"), [(None, False), ("8.6", False), ("8.9", True), ("12.0", True)])
def test_a_limit_may_depend_on_the_card(capability, excused):
    assert (excusing_limit(REJECTED, [NVRTC], capability) is NVRTC) == excused
    assert outdated_limits([REJECTED | {"status": "passed"}], [NVRTC], capability) == [NVRTC] * excused


def test_a_limit_excuses_only_its_own_check_and_error():
    assert excusing_limit(REJECTED | {"traceback": "out of memory"}, [NVRTC], "8.9") is None
    assert excusing_limit(REJECTED | {"name": "onnx"}, [NVRTC], "8.9") is None


def test_the_probes_hash_follows_its_files_and_ignores_bytecode(tmp_path):
    (tmp_path / "model.npz").write_text("one")
    first = probe_sha256(tmp_path)
    (tmp_path / "__pycache__").mkdir()
    (tmp_path / "__pycache__" / "plan.pyc").write_text("any")
    assert probe_sha256(tmp_path) == first
    (tmp_path / "model.npz").write_text("two")
    assert probe_sha256(tmp_path) != first


def test_a_version_1_report_still_opens():
    report = json.loads((Path(__file__).parent / "samples" / "report-v1.json").read_text())
    msgspec.convert(report, Report)
    limits = [{"check": "torch-compile", "reason": "No compiler.", "error": "no C++ compiler"}]
    assert (has_passed(report, limits), has_passed(report, [])) == (True, False)
    assert "cpu-torch2.10 passed the chosen checks on the CPU" in render_table(report, limits)
