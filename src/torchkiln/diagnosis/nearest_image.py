"""The matrix image that is nearest to what a broken environment was meant to be."""

from collections.abc import Callable, Sequence

from torchkiln.core.findings import Finding
from torchkiln.core.platform import ARM, TARGET, platform_of
from torchkiln.diagnosis.facts import Facts
from torchkiln.diagnosis.rules.stack import Stack, has_cuda, is_official_wheel
from torchkiln.diagnosis.rules.versions import below
from torchkiln.knowledge.bounds import TORCH_WITH_OPSET_16
from torchkiln.knowledge.fit import Fit, Machine, fit
from torchkiln.knowledge.frameworks import DETECTRON2
from torchkiln.knowledge.gpu_names import card_of
from torchkiln.knowledge.versions import line_of
from torchkiln.matrix.entry import Entry
from torchkiln.matrix.gpu_code import tabled_code_of
from torchkiln.matrix.load import Matrix
from torchkiln.matrix.nearest import nearest_entry

_ABOUT_CUDA = ("cuda", "gpu-", "nvcc", "arch-list", "driver", "toolkit", "rocm")


def nearest_image(
    matrix: Matrix, facts: Facts, findings: Sequence[Finding], fit_of: Callable[[Entry, Machine], Fit] | None = None
) -> Entry | None:
    """`fit_of` may know more of an entry than the tables do."""
    stack = Stack(facts, matrix.knowledge)
    detectron2, torch = stack.package(DETECTRON2.name), stack.torch
    codes = [found.code for found in findings if found.severity == "error"]
    # A detectron2 wheel is chosen on purpose, so it shows the wanted stack better than the torch that pip added.
    line = detectron2.built_for_torch or line_of(torch.version)
    chosen = is_official_wheel(detectron2) or detectron2.built_for_torch
    cuda = detectron2.cuda if chosen and has_cuda(detectron2) else torch.cuda
    machine = _machine(stack)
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
        lambda entry: (
            fit_of(entry, machine)
            if fit_of
            else fit(matrix.knowledge, tabled_code_of(entry, matrix.knowledge), machine)
        ),
        torch=line or None,
        cuda=cuda,
        python=line_of(facts.python) or None,
        has_gpu=bool(machine.capabilities or machine.driver),
    )


def _machine(stack: Stack) -> Machine:
    facts, knowledge = stack.facts, stack.knowledge
    cards = [knowledge.gpu(gpu.name) or card_of(gpu.capability, knowledge.gpus) for gpu in stack.gpus]
    processor = facts.machine or (ARM if any(card.arm for card in cards) else TARGET).machine
    return Machine(
        capabilities=tuple(dict.fromkeys(gpu.capability for gpu in stack.gpus if gpu.capability)),
        driver=facts.driver or None,
        platform=platform_of("darwin" if facts.platform == "mac" else "linux", processor),
    )
