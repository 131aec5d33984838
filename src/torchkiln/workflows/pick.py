"""Ranks a project's images for a machine, trusting what their smoke tests saw over the tables."""

import re

from msgspec import Struct

from torchkiln.core.errors import BadInput, InfrastructureFailed
from torchkiln.core.local_gpus import Gpu, local_gpus
from torchkiln.core.platform import ARM, TARGET, Platform
from torchkiln.core.project import Project
from torchkiln.knowledge.architectures import capability_of
from torchkiln.knowledge.catalog import Knowledge
from torchkiln.knowledge.fit import LEVELS, Fit, Level, Machine
from torchkiln.knowledge.gpu_names import Card, card_of
from torchkiln.knowledge.versions import numbers
from torchkiln.matrix.entry import Entry
from torchkiln.matrix.load import Matrix
from torchkiln.matrix.problems import quoted
from torchkiln.state.known_fit import Basis, known_fit
from torchkiln.state.status import read_status


class Choice(Struct, frozen=True, kw_only=True):
    """An item of `pick --json`."""

    id: str
    fit: Level
    reasons: tuple[str, ...]
    basis: Basis
    cuda: str
    torch: str
    python: str
    detectron2: str | None
    detectron2_from: str | None
    locked: bool
    min_driver: str | None


def describe_machine(
    gpu: str | None, driver: str | None, knowledge: Knowledge, platform: Platform
) -> tuple[list[Card], Machine]:
    """The machine that the user named, or else this one, which runs `platform`."""
    if driver is not None:
        found = re.fullmatch(r"[rv]?([0-9]{3,4}(?:\.[0-9]{1,3}){0,2})(?:\.x+)?", driver.strip().lower())
        if not found:
            advice = 'Give nvidia-smi\'s "Driver Version", such as 535 or 535.104.05, not its "CUDA Version".'
            raise BadInput(f"--driver {quoted(driver)} is no driver version. {advice}")
        driver = found[1]
    if gpu is not None and gpu.strip().lower() in ("none", "cpu"):
        return [], Machine()
    if gpu is not None:
        card = _card(Gpu(name=gpu.strip(), capability=None), knowledge)
        return [card], Machine(capabilities=(card.capability,), driver=driver, platform=ARM if card.arm else TARGET)
    local = local_gpus()
    if local.problem:
        raise InfrastructureFailed(f"{local.problem}. Fix the driver, or name the GPU: torchkiln pick --gpu NAME")
    cards = list(dict.fromkeys(_card(one, knowledge) for one in local.gpus))
    capabilities = tuple(dict.fromkeys(card.capability for card in cards))
    return cards, Machine(capabilities=capabilities, driver=driver or local.driver, platform=platform)


def _card(gpu: Gpu, knowledge: Knowledge) -> Card:
    if gpu.capability:
        return Card(gpu.name, gpu.capability)
    if card := knowledge.gpu(gpu.name):
        return card
    # A bare number is a capability only if it is a known one: "750" is a card's name, not capability 75.0.
    capability = (capability_of(gpu.name) or "").rstrip("af")
    if capability and (not gpu.name.isdecimal() or knowledge.first_toolkit_for(capability)):
        return card_of(capability, knowledge.gpus)
    raise BadInput(
        f"the GPU {quoted(gpu.name)} is not in torchkiln's tables. Give its full name, or its compute capability, "
        "as in --gpu 8.9; `nvidia-smi --query-gpu=compute_cap --format=csv` prints that."
    )


def pick(project: Project, matrix: Matrix, machine: Machine) -> tuple[list[Choice], list[Choice]]:
    """The images to offer, best first, and the others."""
    has_gpu = bool(machine.capabilities or machine.driver)
    choices = [_choice(project, matrix.knowledge, entry, machine, has_gpu) for entry in matrix.entries if not entry.dev]
    choices.sort(key=lambda choice: _rank(choice, has_gpu))
    usable = [choice for choice in choices if choice.fit != "no"]
    # CPU images are offered only if no GPU image can run.
    offered = [choice for choice in usable if choice.cuda != "cpu"] or usable
    return offered, [choice for choice in choices if choice not in offered]


def _rank(choice: Choice, has_gpu: bool) -> tuple[object, ...]:
    torch = numbers(choice.torch)
    return (
        choice.fit == "no",
        (choice.cuda != "cpu") != has_gpu,
        LEVELS.index(choice.fit),
        choice.detectron2 is None,
        choice.basis != "gpu-test",
        not choice.locked,
        -torch[0],  # a caveat is no reason to go back to torch 1
        len(choice.reasons),
        [-number for number in (*torch[:2], *numbers(choice.cuda))],
    )


def _choice(project: Project, knowledge: Knowledge, entry: Entry, machine: Machine, has_gpu: bool) -> Choice:
    status = read_status(project, entry)
    known = known_fit(knowledge, entry, status.runs, machine)
    suits = Fit("no", ("it is made for an NVIDIA GPU",)) if entry.is_cuda and not has_gpu else known.fit
    return Choice(
        id=entry.id,
        fit=suits.level,
        reasons=suits.reasons,
        basis=known.basis,
        cuda=entry.cuda,
        torch=entry.torch,
        python=entry.python,
        detectron2=entry.detectron2,
        detectron2_from=entry.detectron2_from,
        locked=status.locked,
        min_driver=known.min_driver,
    )
