"""Offers the nearest image in the fix of each finding that it would really fix."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from torchkiln.core.findings import Finding
from torchkiln.diagnosis.facts import Facts, Package
from torchkiln.diagnosis.fixes import extensions
from torchkiln.diagnosis.rules.stack import Stack
from torchkiln.knowledge.frameworks import DETECTRON2, STACK_PACKAGES
from torchkiln.matrix.entry import Entry

_NEED_A_GPU = (
    "cuda-mismatch", "missing-cuda-library", "extension-without-cuda", "torch-without-cuda", "rocm-mixed",
    "gpu-arch-unsupported", "driver-too-old",
)  # fmt: skip
_ABOUT_THE_STACK = (
    *_NEED_A_GPU, "abi-mismatch", "torchvision-mismatch", "torch-missing", "detectron2-missing", "no-prebuilt-wheel",
    "export-unsupported", "crashed", "import-failed",
)  # fmt: skip
# An image has detectron2 built and its dependencies pinned, which does nothing for another package's build or code.
_ONLY_FOR_DETECTRON2 = (
    "extension-not-built", "torch-missing-at-build", "nvcc-too-old", "compiler-version", "compile-error",
    "arch-list-empty", "toolkit-missing", "build-tool-missing", "missing-system-library",
    "pillow-too-new", "pillow-too-old", "numpy-incompatible", "setuptools-incompatible", "protobuf-incompatible",
    "pycocotools-incompatible",
)  # fmt: skip
# What a message says was built wrongly, which may be an extension that no table knows.
_COMPILED = re.compile(r"^(\S+(?: extension)?) (?:was compiled|needs|cannot find)")
_PROPOSED_TORCH = re.compile(r"pip install torch==(\S+)")


def as_mended(stack: Stack, findings: Sequence[Finding]) -> Facts:
    """The facts to choose an image by. Where the text shows no torch, that of the first fix stands in for it."""
    facts = replace(stack.facts, driver=stack.driver)
    proposed = _PROPOSED_TORCH.search(findings[0].fix) if findings and not stack.torch.version else None
    return replace(facts, packages=(Package(name="torch", version=proposed[1]), *facts.packages)) if proposed else facts


def with_image(findings: Sequence[Finding], image: Entry | None, stack: Stack) -> list[Finding]:
    if image is None or (stack.is_arm and stack.facts.platform != "mac"):
        return list(findings)
    offer = f"Or use the nearest image: torchkiln build {image.id}"
    return [replace(each, fix=f"{each.fix}\n{offer}") if _mends(image, each, stack) else each for each in findings]


def _mends(image: Entry, found: Finding, stack: Stack) -> bool:
    named = {row.name for word in re.findall(r"[\w-]+", found.message) if (row := extensions.find(word))}
    named |= set(_COMPILED.findall(found.message)) - {*STACK_PACKAGES, "An extension"}
    if found.severity == "note" or named - {DETECTRON2.name}:
        return False
    if (found.code, found.severity) == ("export-unsupported", "warning"):
        return False  # the model or its input may be at fault
    about_detectron2 = DETECTRON2.name in " ".join((found.message, *found.evidence))
    if about_detectron2 and image.detectron2 is None:
        return False
    if found.code in _NEED_A_GPU and not image.is_cuda:
        return False
    if found.code in (
        "gpu-arch-unsupported",
        "driver-too-old",
    ):  # only the machine's facts show that it would do better
        return bool(stack.capabilities if found.code == "gpu-arch-unsupported" else stack.driver)
    if found.code in _ABOUT_THE_STACK:
        return about_detectron2 or bool(stack.torch.version or stack.capabilities)
    return found.code in _ONLY_FOR_DETECTRON2 and about_detectron2
