import argparse
from typing import Any

from torchkiln.building.manifest import probe_sha256
from torchkiln.cli import options, output
from torchkiln.core.project import Project
from torchkiln.locking.locks import stored_lock
from torchkiln.locking.request import stale_because
from torchkiln.matrix.entry import Entry
from torchkiln.matrix.select import select
from torchkiln.state.evidence import read_evidences, state_of
from torchkiln.state.record import read_record


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ids", nargs="*", metavar="ID", help="ids or globs; default: every entry")
    options.add_json(parser)
    options.add_matrix(parser)


def run(arguments: argparse.Namespace) -> int:
    project, probe = options.project_of(arguments), probe_sha256()
    matrix = options.matrix_of(arguments, options.host_of(arguments))
    rows = [describe(project, entry, probe) for entry in select(matrix, arguments.ids, dev=True)]
    if arguments.json:
        output.print_json(rows)
        return 0
    output.print_table(
        ("ID", "CUDA", "TORCH", "PYTHON", "DETECTRON2", "SOURCE", "LOCK", "STATE"),
        (
            (
                *(row[key] or "none" for key in ("id", "cuda", "torch", "python", "detectron2", "source")),
                "stale" if row["stale"] else "locked" if row["locked"] else "unlocked",
                row["state"],
            )
            for row in rows
        ),
    )
    return 0


def describe(project: Project, entry: Entry, probe: str) -> dict[str, Any]:
    lock = stored_lock(project, entry)
    stale = stale_because(lock, entry, project) if lock else None
    row: dict[str, Any] = {
        key: getattr(entry, key) for key in ("id", "cuda", "torch", "python", "detectron2", "source", "dev")
    }
    row |= {"locked": lock is not None and not stale, "stale": stale, "state": "unbuilt"}
    # An image of an earlier lock is not this entry as it now stands.
    if lock and not stale and (record := read_record(project, entry.id)) and record.lock_sha256 == lock.sha256:
        state = state_of(record, read_evidences(project, entry.id), lock_sha256=lock.sha256, probe_sha256=probe)
        row |= {"state": state, "image": record.image, "digest": record.digest}
    return row
