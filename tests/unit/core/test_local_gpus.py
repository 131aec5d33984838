"""local_gpus, against a stand-in for nvidia-smi and for the kernel's list of PCI devices."""

import pytest

from torchkiln.core.local_gpus import Gpu, LocalGpus, local_gpus

NO_DRIVER = 'echo "NVIDIA-SMI has failed because it couldn\'t communicate with the NVIDIA driver."; exit 9'


@pytest.fixture
def look(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr("torchkiln.core.local_gpus.WSL_FOLDER", str(tmp_path / "wsl"))

    def look(script=None, pci_class=None):
        if script:
            (tmp_path / "nvidia-smi").write_text(f"#!/bin/sh\n{script}\n")
            (tmp_path / "nvidia-smi").chmod(0o755)
        if pci_class:
            device = tmp_path / "pci" / "0000:01:00.0"
            device.mkdir(parents=True)
            (device / "vendor").write_text("0x10de\n")
            (device / "class").write_text(f"{pci_class}\n")
        return local_gpus(tmp_path / "pci")

    return look


def test_each_gpu_and_the_driver_are_read(look):
    found = look(
        "echo 'Tesla T4, 535.104.05, 7.5'; echo 'NVIDIA B200, 535.104.05, 10.0'; echo 'Odd, 535.104.05, [N/A]'"
    )
    assert [(one.name, one.capability) for one in found.gpus] == [
        ("Tesla T4", "7.5"),
        ("NVIDIA B200", "10.0"),
        ("Odd", None),
    ]
    assert (found.driver, found.problem) == ("535.104.05", None)


def test_an_old_driver_is_asked_again_without_the_capability(look):
    script = """case "$1" in
        *compute_cap) echo 'Field "compute_cap" is not a valid field to query.'; exit 2;;
        *) echo 'Tesla K80, 418.67';;
    esac"""
    assert look(script) == LocalGpus(gpus=(Gpu(name="Tesla K80", capability=None),), driver="418.67")


@pytest.mark.parametrize(
    ("script", "pci_class"),
    [(None, None), (None, "0x020700"), (NO_DRIVER, None), ("echo 'No devices were found'; exit 6", None)],
)
def test_no_gpu_is_no_problem(look, script, pci_class):
    assert look(script, pci_class) == LocalGpus()


@pytest.mark.parametrize(
    ("script", "pci_class", "said"),
    [
        (None, "0x030200", "nvidia-smi is not installed"),
        (NO_DRIVER, "0x030000", "couldn't communicate"),
        ("echo 'Failed to initialize NVML: Driver/library version mismatch'; exit 18", None, "version mismatch"),
    ],
)
def test_a_gpu_that_cannot_be_used_is_a_problem(look, script, pci_class, said):
    found = look(script, pci_class)
    assert found.gpus == ()
    assert said in found.problem


def test_a_hung_driver_is_a_problem(look, monkeypatch):
    monkeypatch.setattr("torchkiln.core.local_gpus.TIMEOUT_SECONDS", 0.1)
    assert "no answer" in look("exec /bin/sleep 5").problem
