"""torchkiln pick"""

import argparse
from collections.abc import Sequence
from pathlib import Path

from torchkiln.cli.options import add_json, add_matrix, host_of, matrix_of, project_of
from torchkiln.cli.origins import detectron2_cell, print_origins
from torchkiln.cli.output import print_json, print_table
from torchkiln.core.errors import CheckFailed
from torchkiln.core.platform import TARGET
from torchkiln.core.project import bundled
from torchkiln.knowledge.gpu_names import Card
from torchkiln.workflows.pick import Choice, describe_machine, pick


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
    host = host_of(arguments)
    matrix = matrix_of(arguments, host)
    cards, machine = describe_machine(arguments.gpu, arguments.driver, matrix.knowledge, host.platform)
    offered, others = pick(project_of(arguments), matrix, machine)
    if arguments.json:
        print_json(offered)
    else:
        _print_machine(cards, machine.driver)
        _print_choices(offered, others, bool(cards or machine.driver))
        print_origins(entry for entry in matrix.entries if entry.id in {choice.id for choice in offered})
        if offered:
            print(f"\nNext: {_next_step(offered[0], outside)}")
    if not offered and machine.platform.machine != TARGET.machine:
        raise CheckFailed(
            f"no image fits a machine whose processor is {machine.platform.machine}: torchkiln builds only for "
            f"{TARGET}. Install torch there for that processor, and compile detectron2."
        )
    if not offered:
        raise CheckFailed(f"no image in {arguments.matrix} fits. Add an entry that does, or one with `cuda: cpu`.")
    return 0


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
    detectron2 = detectron2_cell(choice.detectron2, choice.detectron2_from)
    return choice.id, choice.fit, choice.python, detectron2, driver, basis, "; ".join(notes)


def _next_step(best: Choice, outside: bool) -> str:
    return f"{f'torchkiln init --from {best.id} && ' * outside}torchkiln build {best.id}"
