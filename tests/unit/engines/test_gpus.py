"""Giving a container the GPU, with stand-ins for the host's devices and the engines' answers."""

import os
from types import SimpleNamespace

import pytest

from torchkiln.engines import gpus
from torchkiln.engines.docker_engine import DockerEngine
from torchkiln.engines.failures import start_failed
from torchkiln.engines.protocol import GpuUnavailable, RunJob


@pytest.fixture
def devices(tmp_path, monkeypatch):
    monkeypatch.setattr(gpus, "DEVICES", tmp_path)
    return tmp_path


def job(choice):
    return gpus.with_gpu_access(RunJob(image="x", command=["true"], gpus=choice))


@pytest.mark.parametrize(("mode", "added"), [(0o660, True), (0o664, True), (0o666, False)])
def test_the_user_joins_the_group_of_devices_that_are_closed_to_others(devices, mode, added):
    (devices / "nvidia-caps").mkdir()
    (devices / "nvidiactl").touch()
    (devices / "nvidiactl").chmod(mode)
    assert list(job("all").groups) == [os.getegid()] * added
    assert not job(None).groups


def test_on_wsl_cuda_chooses_among_all_gpus(devices):
    assert (job("1").gpus, job("1").env) == ("1", {})
    (devices / "dxg").touch()
    assert (job("1,0").gpus, job("1,0").env["CUDA_VISIBLE_DEVICES"]) == ("all", "1,0")
    assert [job(choice).env for choice in ("all", "nvidia.com/gpu=all")] == [{}, {}]


@pytest.mark.parametrize(
    ("said", "stale"),
    [
        ("crun: cannot stat `/lib64/libEGL_nvidia.so.550.54.14`: No such file or directory", True),
        ('error mounting "/usr/lib/libcuda.so.535.161.07" to rootfs: no such file or directory', True),
        ('failed to stat CDI host device "/dev/dri/card0": no such file or directory', True),
        ("setting up CDI devices: unresolvable CDI devices nvidia.com/gpu=all", False),
        ("nvidia-container-cli: mount error: stat failed: /usr/lib/libcuda.so.1: no such file or directory", False),
    ],
)
def test_a_stale_cdi_spec_is_told_from_a_missing_one(said, stale):
    error = start_failed("podman", "x", said)
    assert isinstance(error, GpuUnavailable)
    assert ("after a driver update" in str(error)) == stale


def test_dockers_error_for_each_way_is_kept():
    answers = ["nvidia-container-cli: nvml error: driver/library version mismatch", "unresolvable CDI devices"]
    left = iter(answers)

    def refuse(*_):
        raise start_failed("docker", "x", next(left))

    connection = SimpleNamespace(info={"CDISpecDirs": ["/etc/cdi"]})
    engine = SimpleNamespace(name="docker", _connection=connection, _run_with=refuse)
    with pytest.raises(GpuUnavailable) as caught:
        DockerEngine._run_as(engine, job("all"), (0, 0), None)
    assert all(answer in str(caught.value) for answer in answers)
