"""The smoke test's flags and its table, shared by `build` and `test`."""

import argparse
import re
import textwrap
from collections import Counter
from dataclasses import replace
from pathlib import Path

from torchkiln.cli.output import print_findings, print_table
from torchkiln.core.errors import BadInput
from torchkiln.engines.gpus import parse_gpus
from torchkiln.knowledge.catalog import Knowledge, builtin
from torchkiln.smoke.options import DEFAULT_SHM_SIZE, DEFAULT_TIMEOUT, SmokeOptions
from torchkiln.smoke.results import CheckResult, GpuSupport
from torchkiln.smoke.weights import COCO
from torchkiln.state.evidence import Evidence

SMALLEST_MEMORY = 6 * 1024**2  # Docker refuses less
LONGEST_TIMEOUT = 86_400
NOTE_WIDTH = 80


def add_device_options(group: "argparse._ActionsContainer") -> None:
    group.add_argument(
        "--device",
        choices=("auto", "cpu", "cuda"),
        default="auto",
        help="default: a CUDA image runs on the GPU if this machine has one, and otherwise on the CPU",
    )
    group.add_argument("--require-gpu", action="store_true", help="fail if there is no GPU; the same as --device cuda")
    group.add_argument("--gpus", metavar="WHICH", help="all, an index, a UUID, or a CDI name such as nvidia.com/gpu=0")
    group.add_argument(
        "--shm-size", type=parse_size, default=DEFAULT_SHM_SIZE, metavar="SIZE", help="its shared memory; default: 2g"
    )


def add_smoke_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("smoke test")
    add_device_options(group)
    group.add_argument("--memory", type=parse_size, metavar="SIZE", help="limit the container's memory, as in 4g")
    group.add_argument(
        "--timeout",
        type=parse_seconds,
        default=DEFAULT_TIMEOUT,
        metavar="SECONDS",
        help=f"for each check; default: {DEFAULT_TIMEOUT:g}",
    )
    group.add_argument("--weights", choices=("coco",), help="also run the model zoo's Mask R-CNN (a 178 MB download)")


def parse_size(text: str) -> int:
    """Docker's notation, in which every unit is a power of 1024."""
    found = re.fullmatch(r"(\d{1,13}(?:\.\d+)?) ?(?:([kmgt])i?)?b?", text.strip().lower(), re.ASCII)
    size = int(float(found[1]) * 1024 ** " kmgt".index(found[2] or " ")) if found else 0
    if not 0 < size < 2**60:
        raise argparse.ArgumentTypeError(f"{text!r} is not a size. Write it as 512m or 4g")
    return size


def parse_seconds(text: str) -> float:
    found = re.fullmatch(r"(\d+(?:\.\d+)?)s?", text.strip(), re.ASCII)
    if not found or not 0 < float(found[1]) <= LONGEST_TIMEOUT:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds up to {LONGEST_TIMEOUT}, such as 600")
    return float(found[1])


def require_live_options(arguments: argparse.Namespace, what: str) -> None:
    engine, shm_size = getattr(arguments, "engine", None), arguments.shm_size != DEFAULT_SHM_SIZE
    for flag, given in {"--engine": engine, "--memory": arguments.memory, "--shm-size": shm_size}.items():
        if given:
            raise BadInput(f"{flag} is for a container, and {what} starts none. Leave it out.")


def device_options_of(arguments: argparse.Namespace) -> SmokeOptions:
    if arguments.device == "cpu" and (arguments.require_gpu or arguments.gpus is not None):
        other = "--require-gpu" if arguments.require_gpu else "--gpus"
        raise BadInput(f"--device cpu and {other} contradict each other. Leave one out.")
    return SmokeOptions(
        device="cuda" if arguments.require_gpu else arguments.device,
        gpus=None if arguments.gpus is None else ",".join(parse_gpus(arguments.gpus)),
        shm_size=arguments.shm_size,
    )


def smoke_options_of(
    arguments: argparse.Namespace, *, reuse: bool = False, knowledge: Knowledge | None = None
) -> SmokeOptions:
    if arguments.memory is not None and arguments.memory < SMALLEST_MEMORY:
        raise BadInput(f"--memory is {arguments.memory} bytes, too little to start a container. Give a unit, as in 4g.")
    return replace(
        device_options_of(arguments),
        memory=arguments.memory,
        timeout=arguments.timeout,
        weights=COCO if arguments.weights else None,
        reuse=reuse,
        knowledge=knowledge or builtin(),
    )


def print_evidence(evidence: Evidence, folder: Path | None = None) -> None:
    """The last line ends with the outcome, such as passed-cpu."""
    print_table(("check", "result", "time", ""), _rows(evidence.checks))
    print_findings(evidence.findings)
    if evidence.gpu_support:
        print(_support_line(evidence.gpu_support))
    if folder:
        label = "Evidence" if evidence.digest else "A trial of a live environment, and no evidence of an image"
        print(f"{label}: {folder.relative_to(Path.cwd()) if folder.is_relative_to(Path.cwd()) else folder}")
    counts = Counter(check.status for check in evidence.checks)
    tally = ", ".join(f"{count} {status}" for status, count in counts.most_common())
    print(f"{evidence.id} on {evidence.device} ({tally}): {evidence.outcome}")


def _rows(checks: tuple[CheckResult, ...]) -> list[tuple[str, str, str, str]]:
    """Many checks that were skipped for one reason share a row. The GPU's keep theirs, so that none looks run."""
    skipped = Counter(check.reason for check in checks if _may_share(check))
    rows: list[tuple[str, str, str, str]] = []
    for check in checks:
        note = textwrap.shorten(check.reason, NOTE_WIDTH, placeholder=" ...")
        if not _may_share(check) or skipped[check.reason] in (1, 2):
            rows.append((check.name, check.status, "" if check.status == "skipped" else f"{check.seconds:.1f} s", note))
        elif count := skipped.pop(check.reason, 0):
            rows.append((f"{check.name} and {count - 1} more", check.status, "", note))
    return rows


def _may_share(check: CheckResult) -> bool:
    return check.status == "skipped" and not check.name.startswith("gpu")


def _support_line(support: GpuSupport) -> str:
    parts = [f"The binaries hold code for compute capabilities {' '.join(support.capabilities) or 'none'}"]
    parts += [f"through PTX {' '.join(support.through_ptx)}"] if support.through_ptx else []
    parts += [f"they need driver {support.min_driver} or later"] if support.min_driver else []
    return "; ".join(parts) + "."
