import json
import shutil

import pytest
from msgspec import structs
from support.tiny import CPU_ID, CUDA_ID, H100, MATRIX, T4

from torchkiln.smoke.results import Device

NOWHERE = "127.0.0.1:9/lab/detectron2"
OTHER = "f" * 64


def refusal(tiny, image_id, *flags):
    """Not a dry run: the registry is a closed port, so exit code 4 shows that nothing was tried."""
    code, out, err = tiny.run("publish", image_id, "--repository", NOWHERE, *flags)
    assert (code, out) == (4, ""), err
    return err


def plan(tiny, image_id, *flags):
    (planned,) = json.loads(tiny.ok("publish", image_id, "--repository", NOWHERE, "--dry-run", "--json", *flags))
    return planned


def test_an_image_that_was_never_built(tiny):
    assert "no build here" in refusal(tiny, CPU_ID)


def test_missing_evidence(tiny):
    tiny.build(CPU_ID)
    assert "no evidence" in refusal(tiny, CPU_ID)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"failing": "onnx"}, "failed its smoke test on the CPU (onnx)"),
        ({"failing": "onnx", "verdict": "passed"}, "failed its smoke test"),
        ({"verdict": "failed"}, "failed its smoke test"),
        ({"complete": False, "verdict": "partial"}, "it is partial"),
        ({"complete": False}, "it is partial"),
        ({"checks": ()}, "it is partial (not run: versions"),
        ({"digest": f"sha256:{OTHER}"}, "another digest"),
        ({"lock_sha256": OTHER}, "another lock"),
        ({"probe_sha256": OTHER}, "another probe"),
    ],
)
@pytest.mark.parametrize("image_id", [CPU_ID, f"{CPU_ID}-dev", CUDA_ID])
def test_evidence_that_does_not_do(tiny, image_id, changes, reason):
    tiny.build(image_id)
    tiny.test(image_id, **changes)
    assert reason in refusal(tiny, image_id, "--allow-gpu-untested")


def test_a_dev_image_needs_its_own_check(tiny):
    tiny.build(f"{CPU_ID}-dev")
    checks = tiny.test(f"{CPU_ID}-dev").checks
    assert plan(tiny, f"{CPU_ID}-dev")["aliases"][0] == f"{CPU_ID}-dev"
    skipped = tuple(structs.replace(each, status="skipped") if each.name == "extension" else each for each in checks)
    tiny.test(f"{CPU_ID}-dev", checks=skipped)
    assert "not run: extension" in refusal(tiny, f"{CPU_ID}-dev")


def test_a_lock_that_changed_after_the_build(tiny):
    tiny.passed(CPU_ID)
    tiny.lock(CPU_ID, epoch=1)
    assert "built from another lock" in refusal(tiny, CPU_ID)


def test_an_entry_that_changed_after_the_lock(tiny):
    tiny.passed(CPU_ID)
    tiny.project.matrix_file.write_text(MATRIX.replace('"3.12"', '"3.11"'))
    assert "lock is stale" in refusal(tiny, CPU_ID)


def test_an_image_that_left_the_cache_is_not_rebuilt(tiny):
    tiny.passed(CPU_ID)
    shutil.rmtree(tiny.host.cache / "oci")
    assert "no longer in the cache" in refusal(tiny, CPU_ID)


def test_a_cuda_image_needs_a_gpu_pass(tiny):
    tiny.passed(CUDA_ID)
    assert "needs a pass on a GPU" in refusal(tiny, CUDA_ID)
    tiny.test(CUDA_ID, T4, digest=f"sha256:{OTHER}")
    assert "the evidence from Tesla T4" in refusal(tiny, CUDA_ID)
    tiny.test(CUDA_ID, T4)
    assert plan(tiny, CUDA_ID)["aliases"] == [CUDA_ID, f"{CUDA_ID}-py3.9"]


def test_a_cpu_run_cannot_pose_as_a_gpu_run(tiny):
    tiny.build(CUDA_ID)
    tiny.test(CUDA_ID, T4, checks=tiny.test(CUDA_ID).checks)
    assert "not run: gpu" in refusal(tiny, CUDA_ID)


def test_the_flag_marks_every_tag_and_only_where_needed(tiny):
    digest = tiny.passed(CUDA_ID).digest
    planned = plan(tiny, CUDA_ID, "--allow-gpu-untested")
    assert planned["tag"] == f"detectron2-0.6-cu113-torch1.10.2-py3.9-{digest[7:19]}-gpu-untested"
    assert planned["aliases"] == [f"{CUDA_ID}-gpu-untested", f"{CUDA_ID}-py3.9-gpu-untested"]
    tiny.test(CUDA_ID, T4)
    assert "untested" not in plan(tiny, CUDA_ID, "--allow-gpu-untested")["tag"]


def test_the_flag_does_not_hide_a_failure_on_a_gpu(tiny):
    tiny.passed(CUDA_ID)
    tiny.test(CUDA_ID, H100, failing="ops")
    assert "failed its smoke test on NVIDIA H100" in refusal(tiny, CUDA_ID, "--allow-gpu-untested")


def test_a_gpu_that_could_not_be_used_says_nothing(tiny):
    tiny.passed(CUDA_ID)
    tiny.test(CUDA_ID, Device(kind="cuda"), failing="gpu")
    assert plan(tiny, CUDA_ID, "--allow-gpu-untested")["gpu_untested"]


def test_a_failure_on_one_gpu_goes_along_with_a_pass_on_another(tiny):
    tiny.passed(CUDA_ID)
    tiny.test(CUDA_ID, T4)
    tiny.test(CUDA_ID, H100, failing="ops")
    out = tiny.ok("publish", CUDA_ID, "--repository", NOWHERE, "--dry-run")
    assert "passed on Tesla T4" in out
    assert "failed on NVIDIA H100" in out


def test_a_gpu_pass_does_not_excuse_a_failure_on_the_cpu(tiny):
    tiny.build(CUDA_ID)
    tiny.test(CUDA_ID, T4)
    tiny.test(CUDA_ID, failing="ops")
    assert "--device cpu" in refusal(tiny, CUDA_ID)


def test_one_refusal_does_not_hold_back_the_rest_and_a_dry_run_leaves_no_trace(tiny, tmp_path):
    tiny.passed(CPU_ID)
    before = set(tmp_path.rglob("*"))
    code, out, err = tiny.run("publish", "*", "--repository", NOWHERE, "--dry-run")
    assert code == 4
    assert f"{CPU_ID} would be published" in out
    assert f"{CUDA_ID} is not published" in err
    assert set(tmp_path.rglob("*")) == before


def test_the_repository_comes_from_the_flag_the_matrix_or_github(tiny, monkeypatch):
    def repository(*flags):
        return json.loads(tiny.ok("publish", CPU_ID, "--dry-run", "--json", *flags))[0]["repository"]

    tiny.passed(CPU_ID)
    code, _, err = tiny.run("publish", CPU_ID, "--dry-run")
    assert code == 2
    assert "names no repository" in err
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    monkeypatch.setenv("GITHUB_REPOSITORY", "Example/Images")
    assert repository() == "ghcr.io/example/images"
    tiny.project.matrix_file.write_text(MATRIX + "repository: registry.example/a/b\n")
    assert repository() == "registry.example/a/b"
    assert repository("--repository", NOWHERE) == NOWHERE
