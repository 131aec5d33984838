import argparse
from typing import Any

from torchkiln.cli import options, output
from torchkiln.cli.origins import detectron2_cell, print_origins
from torchkiln.matrix.entry import Entry
from torchkiln.matrix.select import select
from torchkiln.state.status import Status, read_status


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ids", nargs="*", metavar="ID", help="ids or globs; default: every entry")
    options.add_json(parser)
    options.add_matrix(parser)


def run(arguments: argparse.Namespace) -> int:
    project = options.project_of(arguments)
    matrix = options.matrix_of(arguments, options.host_of(arguments))
    entries = select(matrix, arguments.ids, dev=True)
    rows = [describe(entry, read_status(project, entry)) for entry in entries]
    if arguments.json:
        output.print_json(rows)
        return 0
    output.print_table(
        ("ID", "CUDA", "TORCH", "PYTHON", "DETECTRON2", "SOURCE", "LOCK", "STATE"),
        (
            (
                *(row[key] for key in ("id", "cuda", "torch", "python")),
                detectron2_cell(row["detectron2"], row["detectron2_from"]),
                row["source"],
                "stale" if row["stale"] else "locked" if row["locked"] else "unlocked",
                row["state"],
            )
            for row in rows
        ),
    )
    print_origins(entries)
    if reasons := [f"{row['id']}: {row['reason']}" for row in rows if row["reason"]]:
        print("", *reasons, sep="\n")
    return 0


def describe(entry: Entry, status: Status) -> dict[str, Any]:
    keys = ("id", "cuda", "torch", "python", "detectron2", "detectron2_from", "source", "dev")
    row = {key: getattr(entry, key) for key in keys}
    record = status.record
    # An entry that was never built needs no explanation.
    row |= {"locked": status.locked, "stale": status.stale, "state": status.state, "reason": record and status.reason}
    if record and status.lock and status.locked and record.lock_sha256 == status.lock.sha256:
        row |= {"image": record.image, "digest": record.digest}
    return row
