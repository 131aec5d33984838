"""Breaks real images, and expects the gate to name each fault.

Each run is narrowed to the checks that should notice. A narrowed run never passes, so the controls show that the same
checks find nothing in the unbroken images.
"""

import subprocess
import sys
from typing import NamedTuple

import pytest
from support.altered import Subject, errors, package, statuses, unpack

from torchkiln.locking.lockfile import LockedFile
from torchkiln.state.evidence import parse_evidence

CPU, CUDA = "cpu-torch2.10", "cu111-torch1.9"
CPU_DETECTRON2_FOR_TORCH_1_13 = package(
    "detectron2",
    "0.6",
    "detectron2-0.6-cpu_py310h10b8b27_3.conda",
    997958,
    "84693a8b2f9704bf8c3627322fd2d12c6a6878a4ba6f651722df798de3277894",
)
TORCHVISION_FOR_TORCH_2_5 = package(
    "torchvision",
    "0.20.1",
    "torchvision-0.20.1-cpu_py312_hea98c79_6.conda",
    1438840,
    "ac8397c12906b44acf5f695225f778e914a4bc41d2b01ac4a31f4eaa9c20654f",
)
PILLOW_10 = package(
    "pillow",
    "10.0.1",
    "Pillow-10.0.1-cp39-cp39-manylinux_2_28_x86_64.whl",
    3607896,
    "ca26ba5767888c84bf5a0c1a32f069e8204ce8c21d00a49c90dabeba00ce0145",
)
OLD_TABULATE = package(
    "tabulate",
    "0.8.10",
    "tabulate-0.8.10-py3-none-any.whl",
    29068,
    "0ba055423dbaa164b9e456abe7920c5e8ed33fcc16f6d1b2f2d152c8e1e8b4fc",
)
DONOR_SITE = "/donor/lib/python3.*/site-packages"
SWAP_EXTENSION = f"cp --remove-destination {DONOR_SITE}/detectron2/_C.*.so detectron2/_C.*.so"
PIP_INSTALL = "python -m pip install --no-index --no-deps /donor/*.whl"


def replace(file, old, new):
    return f"grep -qF '{old}' {file}; sed -i 's/{old}/{new}/' {file}"


def in_rotated_iou(statement):
    call = "return _C.box_iou_rotated"
    return replace("detectron2/layers/rotated_boxes.py", call, f"{statement}; {call}")


class Fault(NamedTuple):
    image_id: str
    script: str
    check: str  # which must fail
    code: str
    words: str  # which that finding must hold
    donor: LockedFile | None = None
    flags: tuple[str, ...] = ()


FAULTS = {
    "Pillow 10 under unpatched detectron2": Fault(
        CUDA, PIP_INSTALL, "prediction", "pillow-too-new", "LINEAR", PILLOW_10
    ),
    "the Pillow patch undone": Fault(
        CPU,
        replace("detectron2/data/transforms/transform.py", "interp=Image.BILINEAR", "interp=Image.LINEAR"),
        "prediction",
        "pillow-too-new",
        "LINEAR",
    ),
    "no pkg_resources": Fault(CPU, "rm -r pkg_resources", "prediction", "setuptools-incompatible", "pkg_resources"),
    "a CPU _C in a CUDA image": Fault(
        CUDA, SWAP_EXTENSION, "binaries", "extension-without-cuda", "detectron2", CPU_DETECTRON2_FOR_TORCH_1_13
    ),
    "_C from another torch": Fault(
        CPU, SWAP_EXTENSION, "binaries", "abi-mismatch", "undefined symbol", CPU_DETECTRON2_FOR_TORCH_1_13
    ),
    "no _C": Fault(CPU, "rm detectron2/_C.*.so", "binaries", "extension-not-built", "detectron2"),
    "a truncated _C": Fault(CPU, "truncate -s 5000 detectron2/_C.*.so", "binaries", "binary-damaged", "detectron2"),
    "no libcudart": Fault(CUDA, "rm ../../libcudart.so*", "binaries", "missing-cuda-library", "libcudart.so.11.0"),
    "no part of cuDNN for training": Fault(
        CUDA, "rm ../../libcudnn_cnn_train.so*", "binaries", "missing-cuda-library", "libcudnn_cnn_train"
    ),
    "no builtins for nvrtc": Fault(
        CUDA, "rm ../../libnvrtc-builtins.so*", "binaries", "missing-cuda-library", "libnvrtc-builtins"
    ),
    "no BLAS": Fault(CPU, "rm ../../libopenblas*", "binaries", "missing-system-library", "blas"),
    "torchvision from another torch": Fault(
        CPU,
        f"rm -r torchvision; cp -r {DONOR_SITE}/torchvision .",
        "binaries",
        "torchvision-mismatch",
        "another torch",
        TORCHVISION_FOR_TORCH_2_5,
    ),
    "a package at another version than the lock": Fault(
        CPU, PIP_INSTALL, "versions", "version-mismatch", "tabulate is 0.8.10", OLD_TABULATE
    ),
    "an op that returns wrong values": Fault(
        CPU, in_rotated_iou("boxes1 = boxes1 + 0.25"), "ops", "wrong-result", "rotated IoU"
    ),
    "masks pasted upside down": Fault(
        CPU,
        replace("detectron2/layers/mask_ops.py", "return img_masks", "return img_masks.flip(-2)"),
        "prediction",
        "wrong-result",
        "mask",
    ),
    "an op that crashes": Fault(
        CPU, in_rotated_iou("import ctypes; ctypes.string_at(0)"), "ops", "probe-crashed", "ops"
    ),
    "an op that is killed": Fault(
        CPU, in_rotated_iou("import os; os.kill(os.getpid(), 9)"), "ops", "probe-killed", "ops"
    ),
    "an op that hangs": Fault(
        CPU, in_rotated_iou("import time; time.sleep(9999)"), "ops", "probe-timeout", "40 s", flags=("--timeout=40",)
    ),
}
QUICK = ("_C from another torch", "an op that returns wrong values")


@pytest.fixture(scope="module")
def subject(tmp_path_factory):
    built = {}

    def get(image_id):
        if image_id not in built:
            built[image_id] = Subject.build(tmp_path_factory.mktemp(image_id), image_id)
        return built[image_id]

    return get


def assert_found(evidence, code, words):
    assert evidence.outcome == "failed"
    found = [finding for finding in errors(evidence) if finding.code == code]
    assert found, evidence.findings
    assert words in "\n".join(line for finding in found for line in (finding.message, *finding.evidence))
    assert all(finding.fix for finding in found)


@pytest.mark.parametrize("image_id", [CPU, CUDA])
def test_the_unbroken_image_gives_no_finding(subject, image_id):
    checks = sorted({fault.check for fault in FAULTS.values() if fault.image_id == image_id})
    with subject(image_id).altered("true") as image:
        evidence = subject(image_id).test(f"--image={image}", f"--only={','.join(checks)}")
    assert errors(evidence) == []
    assert sorted(name for name, status in statuses(evidence).items() if status == "passed") == checks
    assert evidence.outcome == "partial"


@pytest.mark.parametrize("name", [pytest.param(name, marks=[pytest.mark.quick] * (name in QUICK)) for name in FAULTS])
def test_the_fault_is_named(subject, name, tmp_path):
    fault = FAULTS[name]
    with subject(fault.image_id).altered(fault.script, fault.donor and unpack(fault.donor, tmp_path)) as image:
        evidence = subject(fault.image_id).test(f"--image={image}", f"--only={fault.check}", *fault.flags)
    assert_found(evidence, fault.code, fault.words)
    assert statuses(evidence)[fault.check] == "failed"


def test_an_image_with_no_python(subject):
    with subject(CPU).altered("rm /opt/env/bin/python*") as image:
        evidence = subject(CPU).test(f"--image={image}")
    assert_found(evidence, "probe-crashed", "python")
    assert "passed" not in statuses(evidence).values()


def test_too_little_memory(subject):
    evidence = subject(CPU).test("--only=versions,memory", "--memory=600m")
    assert_found(evidence, "out-of-memory", "memory was killed at the memory limit of 600m")
    assert statuses(evidence)["versions"] == "passed"


def test_too_little_shared_memory(subject):
    assert_found(subject(CPU).test("--only=training", "--shm-size=16k"), "shm-too-small", "training")


def test_a_probe_that_is_killed_midway_keeps_its_results_and_fails(subject):
    cpu = subject(CPU)
    with cpu.altered(in_rotated_iou("import time; time.sleep(9999)")) as image:
        command = [sys.executable, "-m", "torchkiln", "test", CPU, f"--image={image}", "--only=versions,ops", "-v"]
        with subprocess.Popen(command, cwd=cpu.project.root, stderr=subprocess.PIPE, text=True) as process:
            assert any("started ops" in line for line in process.stderr)
            (container,) = cpu.ask_engine("ps", "--quiet", f"--filter=ancestor={cpu.engine.inspect(image).id}").split()
            cpu.ask_engine("kill", container)
            process.communicate()
    path = cpu.project.state(CPU) / "trials/cpu/evidence.json"
    evidence = parse_evidence(path.read_bytes(), str(path))
    assert (process.returncode, evidence.complete) == (1, False)
    assert_found(evidence, "probe-killed", "ops")
    assert (statuses(evidence)["versions"], statuses(evidence)["ops"]) == ("passed", "failed")
