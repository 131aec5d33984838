"""torchkiln init"""

import argparse
import shlex
from pathlib import Path

from torchkiln.cli.options import add_matrix
from torchkiln.core.project import bundled
from torchkiln.matrix.load import load_matrix
from torchkiln.matrix.select import select
from torchkiln.matrix.starter import write_starter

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
    shipped = load_matrix(bundled().matrix_file)
    chosen = [entry.runtime_id for pattern in arguments.ids or FIRST_IMAGES for entry in select(shipped, [pattern])]
    by_id = {entry.id: entry for entry in shipped.entries}
    entries = [by_id[image_id] for image_id in dict.fromkeys(chosen)]
    path = arguments.folder / arguments.matrix
    write_starter(path, entries)
    option = "" if path == Path("matrix.yaml") else f" --matrix {shlex.quote(str(path))}"
    print(f"Wrote {path} with {', '.join(entry.id for entry in entries)}.")
    print(f"Next: torchkiln build {entries[0].id}{option}")
    return 0
