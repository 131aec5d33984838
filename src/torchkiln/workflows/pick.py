"""Ranks a project's images for a machine, trusting what their smoke tests saw over the tables."""

import re
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from torchkiln.core.errors import BadInput, InfrastructureFailed
from torchkiln.core.local_gpus import Gpu, local_gpus
from torchkiln.core.project import Project
from torchkiln.knowledge.architectures import capability_of
from torchkiln.knowledge.catalog import Knowledge
from torchkiln.knowledge.fit import LEVELS, Fit, GpuCode, Level, fit, worst
from torchkiln.knowledge.gpu_names import Card
from torchkiln.knowledge.versions import numbers
from torchkiln.matrix.entry import Entry
from torchkiln.matrix.load import Matrix
from torchkiln.matrix.nearest import tabled_code_of
from torchkiln.matrix.problems import quoted
from torchkiln.state.evidence import Evidence
from torchkiln.state.status import read_status


class Candidate(Struct, frozen=True):
    entry: Entry
    locked: bool = False
    evidences: tuple[Evidence, ...] = ()  # those that count, oldest first


class Choice(Struct, frozen=True, kw_only=True):
    """An item of `pick --json`."""

    id: str
    fit: Level
    reasons: tuple[str, ...]
    basis: Literal["gpu-test", "binaries", "tables"]
    cuda: str
    torch: str
    python: str
    detectron2: str | None
    locked: bool
    min_driver: str | None


def describe_machine(gpu: str | None, driver: str | None, knowledge: Knowledge) -> tuple[list[Card], str | None]:
    """The cards and the driver that the user named, or else this machine's."""
    if driver is not None:
        found = re.fullmatch(r"[rv]?([0-9]{3,4}(?:\.[0-9]{1,3}){0,2})(?:\.x+)?", driver.strip().lower())
        if not found:
            advice = 'Give nvidia-smi\'s "Driver Version", such as 535 or 535.104.05, not its "CUDA Version".'
            raise BadInput(f"--driver {quoted(driver)} is no driver version. {advice}")
        driver = found[1]
    if gpu is not None and gpu.strip().lower() in ("none", "cpu"):
        return [], None
    if gpu is not None:
        return [_card(Gpu(name=gpu.strip(), capability=None), knowledge)], driver
    local = local_gpus()
    if local.problem:
        raise InfrastructureFailed(f"{local.problem}. Fix the driver, or name the GPU: torchkiln pick --gpu NAME")
    return list(dict.fromkeys(_card(one, knowledge) for one in local.gpus)), driver or local.driver


def _card(gpu: Gpu, knowledge: Knowledge) -> Card:
    if gpu.capability:
        return Card(gpu.name, gpu.capability)
    if card := knowledge.gpu(gpu.name):
        return card
    # A bare number is a capability only if it is a known one: "750" is a card's name, not capability 75.0.
    capability = (capability_of(gpu.name) or "").rstrip("af")
    if capability and (not gpu.name.isdecimal() or knowledge.first_toolkit_for(capability)):
        return Card("a GPU", capability)
    raise BadInput(
        f"the GPU {quoted(gpu.name)} is not in torchkiln's tables. Give its full name, or its compute capability, "
        "as in --gpu 8.9; `nvidia-smi --query-gpu=compute_cap --format=csv` prints that."
    )


def pick(
    project: Project, matrix: Matrix, cards: Sequence[Card], driver: str | None
) -> tuple[list[Choice], list[Choice]]:
    """The images to offer, best first, and the others."""
    candidates = [_candidate(project, entry) for entry in matrix.entries if not entry.dev]
    choices = rank(candidates, matrix.knowledge, [card.capability for card in cards], driver)
    usable = [choice for choice in choices if choice.fit != "no"]
    # CPU images are offered only if no GPU image can run.
    offered = [choice for choice in usable if choice.cuda != "cpu"] or usable
    return offered, [choice for choice in choices if choice not in offered]


def _candidate(project: Project, entry: Entry) -> Candidate:
    status = read_status(project, entry)
    evidences = sorted((run.evidence for run in status.runs), key=lambda evidence: evidence.tested_at)
    return Candidate(entry, status.locked, tuple(evidences))


def rank(
    candidates: Sequence[Candidate], knowledge: Knowledge, capabilities: Sequence[str], driver: str | None
) -> list[Choice]:
    """Every image, best first. With neither a GPU nor a driver, CPU images lead; otherwise they are the last resort."""
    has_gpu = bool(capabilities or driver)

    def order(choice: Choice) -> tuple[object, ...]:
        return (
            choice.fit == "no",
            (choice.cuda != "cpu") != has_gpu,
            LEVELS.index(choice.fit),
            choice.detectron2 is None,
            choice.basis != "gpu-test",
            len(choice.reasons),
            not choice.locked,
            [-number for number in (*numbers(choice.torch)[:2], *numbers(choice.cuda))],
        )

    return sorted((_choice(candidate, knowledge, capabilities, driver) for candidate in candidates), key=order)


def _choice(candidate: Candidate, knowledge: Knowledge, capabilities: Sequence[str], driver: str | None) -> Choice:
    entry, measured = candidate.entry, _measured_code(candidate)
    last_runs = {run.device.capability: run for run in candidate.evidences if run.device.capability in capabilities}
    if not entry.is_cuda:
        suits = Fit()
    elif not (capabilities or driver):
        suits = Fit("no", ("it is made for an NVIDIA GPU",))
    else:
        code = measured or tabled_code_of(entry, knowledge)
        gpus: Sequence[str | None] = capabilities or [None]
        suits = worst(*(fit(knowledge, code, capability, driver) for capability in gpus))
    failures = [
        Fit("risky", (f"its smoke test failed on {run.device}",))
        for run in (*last_runs.values(), *(run for run in candidate.evidences if run.device.kind == "cpu"))
        if run.outcome == "failed"
    ]
    suits = worst(suits, *failures)
    passed = bool(capabilities) and {key for key, run in last_runs.items() if run.passed} == set(capabilities)
    toolkit = knowledge.toolkit(entry.cuda)
    return Choice(
        id=entry.id,
        fit=suits.level,
        reasons=suits.reasons,
        basis="gpu-test" if passed else "binaries" if measured else "tables",
        cuda=entry.cuda,
        torch=entry.torch,
        python=entry.python,
        detectron2=entry.detectron2,
        locked=candidate.locked,
        min_driver=(toolkit.compatible_driver or toolkit.driver) if toolkit else None,
    )


def _measured_code(candidate: Candidate) -> GpuCode | None:
    for evidence in reversed(candidate.evidences):
        if (support := evidence.gpu_support) and support.kernels:
            return support.code(candidate.entry.cuda, candidate.entry.torch)
    return None
