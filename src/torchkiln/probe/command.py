"""The `torchkiln-probe` command."""

from __future__ import annotations

import argparse
import json
import signal
import sys
import tempfile
from pathlib import Path

from .driver import look_for_gpu
from .plan import plan_checks
from .report import REPORT_FILE, Device, Expected
from .settings import Settings
from .supervisor import Supervisor
from .table import has_passed, render_table

IMAGE_VERSION = 1


class BadInput(Exception):
    """The command cannot start as it was asked to."""


def main(argv: list[str]) -> int:
    arguments = _parser().parse_args(argv)
    # As a container's first process, the probe would otherwise ignore `docker stop`.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return _run(arguments)
    except BadInput as problem:
        print(f"torchkiln-probe: {problem}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("torchkiln-probe: interrupted", file=sys.stderr)
        return 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="torchkiln-probe",
        description="Tests this image by predicting, training, evaluating and exporting. It needs no network.",
        epilog="Exit status: 0 passed, 1 a check failed, 2 bad input.",
    )
    add = parser.add_argument
    add("--out", type=Path, metavar="DIR", help="keep report.json and prediction.png in this folder")
    add("--device", choices=["auto", "cpu", "cuda"], default="auto", help="auto: a CUDA image uses any GPU present")
    add("--require-gpu", action="store_true", help="fail if there is no usable GPU")
    add("--expect", type=Path, metavar="FILE", default="/opt/torchkiln/image.json", help="what the image should hold")
    add("--only", action="append", default=[], metavar="CHECK,...", help="run only these checks")
    add("--timeout", type=float, default=600, metavar="SECONDS", help="for each check (default: %(default)s)")
    add("--weights", type=Path, metavar="FILE", help="also run the model zoo's R50-FPN 3x checkpoint (.pkl)")
    add("--weights-picture", type=Path, metavar="FILE", help="the picture for --weights: COCO's 000000439715.jpg")
    add("--weights-expected", type=Path, metavar="FILE", help="the config and detections for another checkpoint")
    add("--suites", type=Path, metavar="DIR", help="the entry's pytest checks and their tools, from `torchkiln test`")
    return parser


def _run(arguments: argparse.Namespace) -> int:
    expected = _read_expected(arguments.expect)
    wanted = _wanted_device(arguments, expected)
    _check_weights(arguments)
    if not arguments.timeout > 0:
        raise BadInput("--timeout must be more than 0 seconds")
    search = look_for_gpu() if wanted != "cpu" else None
    device: Device = "cuda" if wanted == "cuda" or (search and search.present) else "cpu"
    only = _chosen_checks(arguments, expected, device)
    out = _output_folder(arguments.out) if arguments.out else None
    with _scratch_folder(out) as scratch:
        settings = Settings(
            expected=expected,
            expect_folder=str(arguments.expect.absolute().parent),
            device=device,
            out=str(out or scratch),
            scratch=scratch,
            timeout=arguments.timeout,
            only=only,
            suites=_absolute(arguments.suites),
            weights=_absolute(arguments.weights),
            weights_picture=_absolute(arguments.weights_picture),
            weights_expected=_absolute(arguments.weights_expected),
        )
        report = Supervisor(settings, search.gpu if search else None, lambda line: print(line, flush=True)).run()
    limits = expected.get("limits", [])
    print("\n" + render_table(report, limits))
    passed = has_passed(report, limits)
    if not passed:
        print(f"Tracebacks are in {out / REPORT_FILE}." if out else "Add --out DIR to keep the tracebacks.")
    return 0 if passed else 1


def _read_expected(path: Path) -> Expected:
    try:
        expected: Expected = json.loads(path.read_text(encoding="utf-8"))
    except (OSError, ValueError) as problem:
        raise BadInput(f"cannot read {path}: {problem}. Name the image's image.json with --expect.") from None
    if not isinstance(expected, dict) or not {"id", "cuda", "torch"} <= expected.keys():
        raise BadInput(f"{path} is not an image.json: it needs id, cuda and torch")
    if expected.get("version") != IMAGE_VERSION:
        raise BadInput(f"{path} is not of version {IMAGE_VERSION}. Use the probe that came with the image.")
    return expected


def _wanted_device(arguments: argparse.Namespace, expected: Expected) -> str:
    if arguments.require_gpu and arguments.device == "cpu":
        raise BadInput("--require-gpu and --device cpu contradict each other; drop one")
    wanted: str = "cuda" if arguments.require_gpu else arguments.device
    if expected["cuda"] != "cpu":
        return wanted
    if wanted == "cuda":
        raise BadInput(f"{expected['id']} is a CPU image and cannot use a GPU; test a CUDA image, or drop the flag")
    return "cpu"


def _check_weights(arguments: argparse.Namespace) -> None:
    files = [path for path in (arguments.weights, arguments.weights_picture, arguments.weights_expected) if path]
    if files and not (arguments.weights and arguments.weights_picture):
        raise BadInput("the checkpoint and its picture go together: give --weights and --weights-picture")
    for path in files:
        if not path.is_file():
            raise BadInput(f"{path} is not a file; mount it into the container")


def _chosen_checks(arguments: argparse.Namespace, expected: Expected, device: Device) -> list[str]:
    plan = dict(plan_checks(expected, device, bool(arguments.weights), bool(arguments.suites)))
    chosen = [name.strip() for names in arguments.only for name in names.split(",")]
    for name in chosen:
        if name not in plan:
            raise BadInput(f"--only: this image has no check named {name!r}. It has: {', '.join(plan)}")
    if chosen and all(plan[name] for name in chosen):
        raise BadInput(f"--only leaves nothing to run: {chosen[0]}: {plan[chosen[0]]}")
    return chosen


def _output_folder(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as problem:
        raise BadInput(f"cannot write to {folder}: {problem.strerror}. Give --out a folder of this user's.") from None
    return folder.absolute()


def _scratch_folder(out: Path | None) -> tempfile.TemporaryDirectory[str]:
    for parent in (None, out):
        try:
            return tempfile.TemporaryDirectory(prefix="probe-", dir=parent)
        except OSError:
            continue
    raise BadInput("no temporary folder is writable. Run the container with --tmpfs /tmp, or give --out.")


def _absolute(path: Path | None) -> str:
    return str(path.absolute()) if path else ""
