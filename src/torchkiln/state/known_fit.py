"""An entry's fit for a machine, trusting what its smoke tests saw over the tables."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from torchkiln.core.project import Project
from torchkiln.knowledge.catalog import Knowledge
from torchkiln.knowledge.fit import Fit, GpuCode, Machine, fit, least_driver, worst
from torchkiln.matrix.entry import Entry
from torchkiln.matrix.gpu_code import tabled_code_of
from torchkiln.state.built_image import Run
from torchkiln.state.status import read_status

Basis = Literal["gpu-test", "binaries", "tables"]
FAILED_TEST = "its smoke test failed"


class KnownFit(Struct, frozen=True, kw_only=True):
    fit: Fit
    basis: Basis
    min_driver: str | None


def known_fit(knowledge: Knowledge, entry: Entry, runs: Iterable[Run], machine: Machine) -> KnownFit:
    """`runs` are the smoke tests that count for the image."""
    evidences = sorted((run.evidence for run in runs), key=lambda evidence: evidence.tested_at)
    read = [each.gpu_support for each in evidences if each.gpu_support and each.gpu_support.kernels]
    code: GpuCode | None = tabled_code_of(entry, knowledge)
    if code and read:
        code = read[-1].code(entry.cuda, entry.torch)
    on_such_gpus = {
        each.device.capability: each for each in evidences if each.device.capability in machine.capabilities
    }
    failures = [
        Fit("risky", (f"{FAILED_TEST} on {each.device}",))
        for each in (*on_such_gpus.values(), *(each for each in evidences if each.device.kind == "cpu"))
        if each.outcome == "failed"
    ]
    passed = {capability for capability, each in on_such_gpus.items() if each.passed}
    return KnownFit(
        fit=worst(fit(knowledge, code, machine), *failures),
        basis="gpu-test" if passed and passed == set(machine.capabilities) else "binaries" if read else "tables",
        min_driver=least_driver(knowledge, code, machine.capabilities) if code else None,
    )


def read_fit(project: Project, knowledge: Knowledge, entry: Entry, machine: Machine) -> Fit:
    runs = read_status(project, entry).runs if project.state(entry.id).is_dir() else ()
    return known_fit(knowledge, entry, runs, machine).fit
