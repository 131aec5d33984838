"""Ranks a project's images for a machine, trusting what their smoke tests saw over the tables."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from torchkiln.core.project import Project
from torchkiln.knowledge.architectures import Architectures
from torchkiln.knowledge.catalog import Knowledge
from torchkiln.knowledge.fit import LEVELS, Fit, GpuCode, Level, fit, worst
from torchkiln.knowledge.versions import numbers
from torchkiln.locking.locks import stored_lock
from torchkiln.locking.request import stale_because
from torchkiln.matrix.entry import Entry
from torchkiln.matrix.nearest import tabled_code_of
from torchkiln.state.evidence import Evidence, read_evidences


class Candidate(Struct, frozen=True):
    entry: Entry
    locked: bool = False
    evidences: tuple[Evidence, ...] = ()  # for the present lock, oldest first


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


def read_candidate(project: Project, entry: Entry) -> Candidate:
    lock = stored_lock(project, entry)
    if lock is None or stale_because(lock, entry, project):
        return Candidate(entry)
    evidences = [evidence for evidence in read_evidences(project, entry.id) if evidence.lock_sha256 == lock.sha256]
    return Candidate(entry, True, tuple(sorted(evidences, key=lambda evidence: evidence.tested_at)))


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
            kernels = {name: Architectures(held.cubins, held.ptx) for name, held in support.kernels.items()}
            return GpuCode(cuda=candidate.entry.cuda, torch=candidate.entry.torch, kernels=kernels, nvrtc=support.nvrtc)
    return None
