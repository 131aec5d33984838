"""The matrix image that is nearest to what a broken environment was meant to be."""

from collections.abc import Sequence

from msgspec.structs import replace

from torchkiln.core.findings import Finding
from torchkiln.diagnosis.facts import Facts
from torchkiln.diagnosis.rules.stack import Stack, has_cuda, is_official_wheel
from torchkiln.diagnosis.rules.versions import below
from torchkiln.knowledge.bounds import TORCH_WITH_OPSET_16
from torchkiln.knowledge.frameworks import DETECTRON2
from torchkiln.knowledge.versions import line_of
from torchkiln.matrix.entry import Entry
from torchkiln.matrix.load import Matrix
from torchkiln.matrix.nearest import nearest_entry

# The cause of these is the machine, the workload or the paste, so another image would change nothing.
_NOT_FIXED_BY_AN_IMAGE = (
    "gpu-not-visible",
    "out-of-memory",
    "shm-too-small",
    "unexplained-error",
    "nothing-recognised",
)
_ABOUT_CUDA = ("cuda", "gpu-", "nvcc", "arch-list", "driver", "toolkit", "rocm")


def nearest_image(matrix: Matrix, facts: Facts, findings: Sequence[Finding]) -> Entry | None:
    stack = Stack(facts, matrix.knowledge)
    detectron2, torch = stack.package(DETECTRON2.name), stack.torch
    codes = [found.code for found in findings if found.severity == "error"]
    # A detectron2 wheel is chosen on purpose, so it shows the wanted stack better than the torch that pip added.
    line = detectron2.built_for_torch or line_of(torch.version)
    chosen = is_official_wheel(detectron2) or detectron2.built_for_torch
    cuda = detectron2.cuda if chosen and has_cuda(detectron2) else torch.cuda
    capability = next((gpu.capability for gpu in stack.gpus if gpu.capability), None)
    if facts.platform == "mac":
        cuda = "cpu"
    elif cuda in (None, "rocm") or (cuda == "cpu" and "torch-without-cuda" in codes and stack.gpus):
        wants_a_gpu = stack.gpus or any(word in code for code in codes for word in _ABOUT_CUDA)
        cuda = next((entry.cuda for entry in matrix.entries if entry.is_cuda), None) if wants_a_gpu else None
    entries = matrix.entries
    if codes[:1] == ["export-unsupported"]:
        entries = tuple(entry for entry in entries if not below(entry.torch, TORCH_WITH_OPSET_16)) or entries
    return nearest_entry(
        entries,
        matrix.knowledge,
        torch=line or None,
        cuda=cuda,
        python=line_of(facts.python) or None,
        capability=capability,
        driver=facts.driver or None,
    )


def with_image(findings: Sequence[Finding], image: Entry | None) -> list[Finding]:
    """Adds the image to the fix of each finding that it would fix."""
    if image is None:
        return list(findings)
    offer = f"Or use the nearest image: torchkiln build {image.id}"
    return [
        found
        if found.severity == "note" or found.code in _NOT_FIXED_BY_AN_IMAGE
        else replace(found, fix=f"{found.fix}\n{offer}")
        for found in findings
    ]
