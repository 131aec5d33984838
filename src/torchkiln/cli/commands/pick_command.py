"""torchkiln pick"""

import argparse
import re
from collections.abc import Sequence
from pathlib import Path

from torchkiln.cli.options import add_json, add_matrix, host_of, matrix_of, project_of
from torchkiln.cli.output import print_json, print_table
from torchkiln.core.errors import BadInput, CheckFailed, InfrastructureFailed
from torchkiln.core.local_gpus import Gpu, local_gpus
from torchkiln.core.project import bundled
from torchkiln.knowledge.architectures import capability_of
from torchkiln.knowledge.catalog import Knowledge
from torchkiln.knowledge.gpu_names import Card
from torchkiln.matrix.problems import quoted
from torchkiln.workflows.pick import Choice, rank, read_candidate


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--gpu", metavar="NAME", help='such as "RTX 4090", a compute capability such as 8.9, or none; default: ours'
    )
    parser.add_argument("--driver", metavar="V", help="such as 535; default: ours, unless --gpu is given")
    add_matrix(parser)
    add_json(parser)
    parser.epilog = "With no matrix in this folder, it chooses among the images that ship with torchkiln."


def run(arguments: argparse.Namespace) -> int:
    outside = arguments.matrix == Path("matrix.yaml") and not arguments.matrix.exists()
    if outside:
        arguments.matrix = bundled().matrix_file
    matrix = matrix_of(arguments, host_of(arguments))
    cards, driver = _machine(arguments.gpu, arguments.driver, matrix.knowledge)
    candidates = [read_candidate(project_of(arguments), entry) for entry in matrix.entries if not entry.dev]
    choices = rank(candidates, matrix.knowledge, [card.capability for card in cards], driver)
    usable = [choice for choice in choices if choice.fit != "no"]
    # Beside a GPU image that can run, a CPU image is no answer.
    offered = [choice for choice in usable if choice.cuda != "cpu"] or usable
    if arguments.json:
        print_json(offered)
    else:
        _print_machine(cards, driver)
        _print_choices(offered, [choice for choice in choices if choice not in offered], bool(cards or driver))
        if offered:
            print(f"\nNext: {_next_step(offered[0], outside)}")
    if not offered:
        raise CheckFailed(f"no image in {arguments.matrix} fits. Add an entry that does, or one with `cuda: cpu`.")
    return 0


def _machine(gpu: str | None, driver: str | None, knowledge: Knowledge) -> tuple[list[Card], str | None]:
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
        raise InfrastructureFailed(f"{local.problem}. Mend the driver, or name the GPU: torchkiln pick --gpu NAME")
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


def _print_machine(cards: Sequence[Card], driver: str | None) -> None:
    gpus = " and ".join(f"{card.name} (capability {card.capability})" for card in cards)
    if cards or driver:
        print(f"For {gpus or 'any GPU'} with {f'driver {driver}' if driver else 'any driver'}:\n")
    else:
        print('For a machine with no NVIDIA GPU (for another, try --gpu "RTX 4090" --driver 535):\n')


def _print_choices(offered: Sequence[Choice], others: Sequence[Choice], has_gpu: bool) -> None:
    if offered and has_gpu and offered[0].cuda == "cpu":
        print("No GPU image fits. These run on the CPU.\n")
    if offered:
        print_table(("IMAGE", "FIT", "PYTHON", "DETECTRON2", "DRIVER", "BASIS", "NOTES"), map(_row, offered))
    if refused := [choice for choice in others if choice.fit == "no"]:
        print()
        print_table(("DOES NOT FIT", "WHY"), [(choice.id, "; ".join(choice.reasons)) for choice in refused])
    if on_cpu := [choice.id for choice in others if choice.fit != "no"]:
        print(f"\nThese run, but leave the GPU unused: {', '.join(on_cpu)}")


def _row(choice: Choice) -> tuple[str, ...]:
    notes = [*choice.reasons, *([] if choice.locked else ["locks on its first build"])]
    driver = f">={choice.min_driver}" if choice.min_driver else "-"
    basis = "-" if choice.cuda == "cpu" else choice.basis
    return choice.id, choice.fit, choice.python, choice.detectron2 or "none", driver, basis, "; ".join(notes)


def _next_step(best: Choice, outside: bool) -> str:
    return f"{f'torchkiln init --from {best.id} && ' * outside}torchkiln build {best.id}"
