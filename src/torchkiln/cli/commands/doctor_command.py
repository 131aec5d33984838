"""torchkiln doctor: explains pasted text, a Python or an image."""

import argparse
import os
import re
import stat
import sys
from pathlib import Path

from torchkiln.cli import options
from torchkiln.cli.output import print_findings, print_json
from torchkiln.core.errors import BadInput, CheckFailed
from torchkiln.core.findings import Finding, has_error
from torchkiln.core.host import Host
from torchkiln.core.project import bundled
from torchkiln.diagnosis.facts import Facts
from torchkiln.diagnosis.nearest_image import nearest_image, with_image
from torchkiln.diagnosis.paste.input import read_limited
from torchkiln.diagnosis.paste.reader import read_paste
from torchkiln.diagnosis.paste.verdict import NO_VERDICT, NOTHING_RECOGNISED, judge_paste
from torchkiln.knowledge.catalog import Knowledge
from torchkiln.matrix.load import Matrix, load_matrix

_SUMMARISED = ("torch", "torchvision", "detectron2")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    target = parser.add_mutually_exclusive_group()
    target.add_argument(
        "file",
        nargs="?",
        metavar="FILE",
        help="pasted errors, logs, collect_env output or package lists; - is standard input",
    )
    target.add_argument("--python", metavar="EXE", help="examine this Python (default: the one that runs torchkiln)")
    target.add_argument("--image", metavar="REF", help="examine the Python in this container image")
    parser.add_argument(
        "--matrix",
        type=Path,
        metavar="FILE",
        help="where to find the nearest image (default: ./matrix.yaml, or else torchkiln's own)",
    )
    options.add_engine(parser)
    options.add_json(parser)


def run(arguments: argparse.Namespace) -> int:
    matrix = _matrix(arguments)
    content = _pasted(arguments)
    if content is None:
        findings, facts = _examine(arguments, options.host_of(arguments), matrix.knowledge)
    else:
        findings, facts = judge_paste(read_paste(content), matrix.knowledge)
    recognised = all(found.code != NOTHING_RECOGNISED for found in findings)
    image = nearest_image(matrix, facts, findings) if recognised else None
    findings = with_image(findings, image)
    if arguments.json:
        print_json({"findings": findings, "nearest_image": image and image.id})
    else:
        print_findings(findings)
        if not any(found.severity == "error" or found.code in NO_VERDICT for found in findings):
            print(f"No error found in: {_summary(facts)}.")
    if not recognised:
        return BadInput.exit_code
    return CheckFailed.exit_code if has_error(findings) else 0


def _matrix(arguments: argparse.Namespace) -> Matrix:
    if arguments.matrix:
        return load_matrix(arguments.matrix)
    if Path("matrix.yaml").is_file():
        try:
            return load_matrix(Path("matrix.yaml"))
        except BadInput:  # it may be another tool's, and the diagnosis does not depend on it
            options.host_of(arguments).report.warn(
                "./matrix.yaml cannot be used, so torchkiln's own images are offered. `torchkiln check` says why."
            )
    return load_matrix(bundled().matrix_file)


def _pasted(arguments: argparse.Namespace) -> bytes | None:
    """None where a live target is meant."""
    if arguments.file == "-":
        if sys.stdin is None:
            raise BadInput("standard input is closed. Name a file instead.")
        if sys.stdin.isatty():
            print("Paste the text, then press Ctrl-D on an empty line.", file=sys.stderr)
        return read_limited(sys.stdin.buffer, "standard input")
    if arguments.file is not None:
        try:
            with Path(arguments.file).open("rb") as stream:
                return read_limited(stream, arguments.file)
        except OSError as error:
            raise BadInput(
                f"{arguments.file[:200]}: {error.strerror}. Name a text file, or - for standard input."
            ) from None
    if arguments.python is None and arguments.image is None and _input_is_a_file():
        return read_limited(sys.stdin.buffer, "standard input") or None
    return None


def _input_is_a_file() -> bool:
    """`doctor < log` means the log. A pipe may be a CI runner's, which never ends, so that takes a `-`."""
    try:
        return stat.S_ISREG(os.fstat(sys.stdin.fileno()).st_mode)
    except (AttributeError, OSError):
        return False


def _examine(arguments: argparse.Namespace, host: Host, knowledge: Knowledge) -> tuple[list[Finding], Facts]:
    from torchkiln.core.local_gpus import local_gpus
    from torchkiln.diagnosis.live.targets import examine_image, examine_python
    from torchkiln.diagnosis.live.verdict import facts_of, judge_live

    if arguments.image is not None:
        from torchkiln.engines.select import open_engine

        if not re.fullmatch(r"\w[\w.:/@\[\]-]*", arguments.image, re.ASCII):
            raise BadInput(f"--image {arguments.image!r} is no image reference. Write it like registry/name:tag.")
        engine = open_engine(host, arguments.engine)
        with host.report.step(f"Examining {arguments.image}"):
            steps = examine_image(host, engine, arguments.image)
    else:
        python = sys.executable if arguments.python is None else arguments.python
        if arguments.python is None:
            host.report.note("Examining torchkiln's own Python. Name another with --python, or give - to read a pipe.")
        with host.report.step(f"Examining {python}"):
            steps = examine_python(python)
    facts = facts_of(steps, local_gpus(), sees_the_gpus=arguments.image is None)
    return judge_live(steps, facts, knowledge), facts


def _summary(facts: Facts) -> str:
    packages = [package for name in _SUMMARISED if (package := facts.package(name))] or facts.packages[:3]
    parts = [f"{package.name} {package.version}".strip() for package in packages]
    return ", ".join([*parts, *(gpu.name for gpu in facts.gpus[:1])]) or "what the text shows"
