"""The smoke test on a real GPU. It builds the first CUDA entry that fits this machine's card, or TORCHKILN_GPU_ID."""

import json
import os

import pytest
from support.altered import Subject, errors, statuses
from support.built import copy_project, torchkiln

from torchkiln.core.local_gpus import local_gpus
from torchkiln.state.evidence import read_evidences

LOCAL = local_gpus()
pytestmark = pytest.mark.skipif(not LOCAL.gpus, reason=LOCAL.problem or "this machine has no NVIDIA GPU")


@pytest.fixture(scope="module")
def subject(tmp_path_factory):
    image_id = os.environ.get("TORCHKILN_GPU_ID")
    if not image_id:
        project = copy_project(tmp_path_factory.mktemp("pick"))
        picked = [row["id"] for row in json.loads(torchkiln(project, "pick", "--json").stdout)]
        buildable = [name for name in picked if name.startswith("cu") and project.lock_file(name).exists()]
        if not buildable:
            pytest.skip("no locked CUDA entry fits this GPU")
        image_id = buildable[0]
    return Subject.build(tmp_path_factory.mktemp("project"), image_id)


@pytest.fixture(scope="module")
def evidence(subject):
    return subject.test("--device=auto")


def test_the_image_passes_on_the_gpu(evidence):
    assert (errors(evidence), evidence.outcome) == ([], "passed-gpu")
    assert {statuses(evidence)[name] for name in ("gpu", "gpu-agreement", "gpu-cudnn")} == {"passed"}


def test_the_evidence_names_the_card_as_nvidia_smi_does(evidence):
    assert evidence.device.name in {gpu.name for gpu in LOCAL.gpus}
    assert evidence.device.driver == LOCAL.driver


def test_the_binaries_foretold_it(evidence):
    support = evidence.gpu_support
    assert evidence.device.capability in support.capabilities + support.through_ptx


def test_a_cpu_pass_is_kept_beside_it(subject, evidence):
    assert subject.test().outcome == "passed-cpu"
    assert [each.outcome for each in read_evidences(subject.project, subject.id)] == ["passed-cpu", "passed-gpu"]


def test_a_gpu_that_torch_cannot_use_fails(subject):
    hide = "echo 'import os; os.environ.update(CUDA_VISIBLE_DEVICES=\"\")' > hide_the_gpu.pth"
    with subject.altered(hide) as image:
        evidence = subject.test("--device=auto", f"--image={image}")
    assert evidence.outcome == "failed"
    assert "gpu-not-visible" in {finding.code for finding in errors(evidence)}
