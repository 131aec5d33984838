"""Which checks an image must pass on a device. The host reads this too, to tell a complete run from a partial one."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

CUSTOM_PREFIX = "custom:"

# Each image's checks, in the order shown, and whether each needs detectron2.
_COMMON = (
    ("versions", False),
    ("requirements", False),
    ("binaries", False),
    ("collect-env", False),
    ("prediction", False),
    ("ops", True),
    ("visualizer", True),
    ("data-loading", True),
    ("cropping", True),
    ("training", True),
    ("resuming", True),
    ("coco-evaluation", True),
    ("semantic-evaluation", True),
    ("voc-evaluation", True),
    ("lazy-config", True),
    ("config-printing", True),
    ("tracking", True),
    ("dense-detectors", True),
    ("torchscript-trace", True),
    ("torchscript-script", True),
    ("onnx", True),
    ("torchvision", False),
    ("torchvision-torchscript", False),
    ("torchvision-onnx", False),
    ("memory", False),
)
_GPU_ONLY = (
    ("gpu-agreement", False),
    ("gpu-deformable-conv", True),
    ("gpu-cudnn", False),
    ("gpu-mixed-precision", False),
    ("gpu-tf32", False),
    ("gpu-nvrtc", False),
)
# What a check needs that only locks from this revision on hold. Without detectron2, no check needs any of it.
_NEEDS = {
    "requirements": (1, "black"),
    "cropping": (1, "shapely"),
    "config-printing": (1, "black"),
    "tracking": (1, "scipy"),
}
# The packages that an entry may go without, and the checks that need each.
OPTIONAL_PACKAGES = {
    "black": ("config-printing",),
    "onnx": ("onnx", "torchvision-onnx"),
    "onnxruntime": ("onnx", "torchvision-onnx"),
    "opencv-python-headless": ("visualizer",),
    "scipy": ("tracking",),
    "shapely": ("cropping",),
}
BUILT_IN_CHECKS = ("gpu", *(name for name, _ in _COMMON + _GPU_ONLY), "torch-compile", "extension", "coco-weights")


class PlannedCheck(NamedTuple):
    name: str
    skip_reason: str = ""  # empty if the check must run


def plan_checks(
    expected: Mapping[str, Any], device: str, weights: bool = False, suites: bool = True
) -> list[PlannedCheck]:
    """Every check that a complete report lists. `expected` is image.json. `suites`: the pytest checks are at hand."""
    absent = (
        [] if suites else [CUSTOM_PREFIX + check["name"] for check in expected.get("checks", ()) if "pytest" in check]
    )
    reason = "its tests and their tools are not in the image; `torchkiln test` brings them"
    return [
        PlannedCheck(check.name, reason) if check.name in absent else check
        for check in _plan(expected, device, weights)
    ]


def required_checks(expected: Mapping[str, Any], device: str, weights: bool = False) -> list[str]:
    """The checks that may be neither absent nor skipped."""
    return [check.name for check in _plan(expected, device, weights) if not check.skip_reason]


def _plan(expected: Mapping[str, Any], device: str, weights: bool) -> Iterator[PlannedCheck]:
    is_cuda_image = expected["cuda"] != "cpu"
    no_gpu = "" if device == "cuda" else "needs a GPU; this run used the CPU"
    no_detectron2 = "" if expected.get("detectron2") else "the image has no detectron2"
    if is_cuda_image:
        yield PlannedCheck("gpu", no_gpu)
    for name, needs_detectron2 in _COMMON:
        missing = _left_out(expected, name) or _lock_is_too_old(expected, name)
        yield PlannedCheck(name, (no_detectron2 if needs_detectron2 else "") or missing)
    if is_cuda_image:
        for name, needs_detectron2 in _GPU_ONLY:
            yield PlannedCheck(name, (no_detectron2 if needs_detectron2 else "") or no_gpu)
    if int(expected["torch"].split(".")[0]) >= 2:
        yield PlannedCheck("torch-compile")
    if expected.get("dev"):
        yield PlannedCheck("extension")
    if weights:
        yield PlannedCheck("coco-weights", no_detectron2)
    for check in expected.get("checks", ()):
        yield PlannedCheck(CUSTOM_PREFIX + check["name"])


def _left_out(expected: Mapping[str, Any], name: str) -> str:
    packages = [package for package in expected.get("without", ()) if name in OPTIONAL_PACKAGES[package]]
    return f"the image is without {' and '.join(packages)}" if packages else ""


def _lock_is_too_old(expected: Mapping[str, Any], name: str) -> str:
    revision, package = _NEEDS.get(name, (0, ""))
    if expected.get("revision", 0) >= revision or not expected.get("detectron2"):
        return ""
    return f"the lock is from before torchkiln added {package}; `torchkiln lock` renews it"
