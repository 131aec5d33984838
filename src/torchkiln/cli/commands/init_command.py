"""torchkiln init"""

import argparse
import shlex
from pathlib import Path

from torchkiln.cli.options import add_matrix
from torchkiln.workflows.init import start_matrix

FIRST_IMAGES = ("cpu-torch2.10", "cu113-torch1.10")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", type=Path, default=Path(), help="default: this folder")
    parser.add_argument(
        "--from",
        dest="ids",
        action="append",
        metavar="ID",
        help=f"a shipped image or a glob to start from; repeatable (default: {' and '.join(FIRST_IMAGES)})",
    )
    add_matrix(parser)


def run(arguments: argparse.Namespace) -> int:
    path = arguments.folder / arguments.matrix
    entries = start_matrix(path, arguments.ids or FIRST_IMAGES)
    option = "" if path == Path("matrix.yaml") else f" --matrix {shlex.quote(str(path))}"
    print(f"Wrote {path} with {', '.join(entry.id for entry in entries)}.")
    print(f"Next: torchkiln build {entries[0].id}{option}")
    return 0
