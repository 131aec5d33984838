import argparse

from torchkiln.cli import options
from torchkiln.cli.each import for_each
from torchkiln.core.errors import CheckFailed
from torchkiln.matrix.entry import Entry
from torchkiln.matrix.select import select
from torchkiln.workflows.lock import orphaned_locks, render_entry


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ids", nargs="*", metavar="ID", help="ids or globs; default: every locked entry")
    parser.add_argument("--check", action="store_true", help="write nothing; exit 1 on drift or a stale lock")
    options.add_matrix(parser)


def run(arguments: argparse.Namespace) -> int:
    project = options.project_of(arguments)
    matrix = options.matrix_of(arguments, options.host_of(arguments))

    def render_one(entry: Entry) -> int:
        if outcome := render_entry(project, entry, check=arguments.check, required=bool(arguments.ids)):
            print(f"{entry.id}: {outcome}")
        elif not entry.dev:
            print(f"{entry.id}: not locked yet, so there is nothing to render")
        return 0

    code = max(for_each(select(matrix, arguments.ids, dev=not arguments.ids), render_one).values(), default=0)
    if arguments.check and not arguments.ids and (orphans := orphaned_locks(project, matrix)):
        raise CheckFailed(f"No entry has these folders any more. Delete them: {', '.join(map(str, orphans))}")
    return code
