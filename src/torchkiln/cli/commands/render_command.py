import argparse

from torchkiln.cli import options
from torchkiln.core.errors import CheckFailed


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ids", nargs="*", metavar="ID", help="ids or globs; default: every locked entry")
    parser.add_argument("--check", action="store_true", help="write nothing; exit 1 on drift or a stale lock")
    options.add_matrix(parser)


def run(arguments: argparse.Namespace) -> int:
    from torchkiln.building.render import has_drifted, write_dockerfile
    from torchkiln.cli.each import for_each
    from torchkiln.locking.locks import current_lock
    from torchkiln.matrix.entry import Entry
    from torchkiln.matrix.select import select

    project = options.project_of(arguments)
    matrix = options.matrix_of(arguments, options.host_of(arguments))

    def render_one(entry: Entry) -> int:
        path = project.dockerfile(entry.id)
        if not (arguments.ids or project.lock_file(entry.id).exists() or path.exists()):
            if not entry.dev:
                print(f"{entry.id}: not locked yet, so there is nothing to render")
            return 0
        lock = current_lock(project, entry)
        if arguments.check and has_drifted(project, entry, lock):
            raise CheckFailed(f"{path} is not what the template gives. Run: torchkiln render")
        written = not arguments.check and write_dockerfile(project, entry, lock)
        print(f"{entry.id}: {'written' if written else 'up to date'}")
        return 0

    code = max(for_each(select(matrix, arguments.ids, dev=not arguments.ids), render_one).values(), default=0)
    known = {entry.id for entry in matrix.entries}
    orphans = sorted(path.parent for path in project.root.glob("images/*/lock.json") if path.parent.name not in known)
    if orphans and arguments.check and not arguments.ids:
        raise CheckFailed(f"No entry has these folders any more. Delete them: {', '.join(map(str, orphans))}")
    return code
