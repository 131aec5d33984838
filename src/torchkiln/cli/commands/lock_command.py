import argparse

from torchkiln.cli import options
from torchkiln.core.errors import BadInput


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ids", nargs="*", metavar="ID", help="ids or globs; default: every entry")
    parser.add_argument("--upgrade", action="store_true", help="move to the newest packages that fit")
    parser.add_argument(
        "--rehash",
        action="append",
        default=[],
        metavar="PACKAGE",
        help="trust the file that is served now for this package, and lock its hash",
    )
    options.add_matrix(parser)


def run(arguments: argparse.Namespace) -> int:
    from torchkiln.building.render import write_dockerfile
    from torchkiln.cli.each import for_each
    from torchkiln.locking.locks import describe_changes, stored_lock, update_lock
    from torchkiln.matrix.entry import Entry
    from torchkiln.matrix.select import select

    host, project = options.host_of(arguments), options.project_of(arguments)
    matrix = options.matrix_of(arguments, host)
    # With no ids, dev variants are kept up to date only where they were locked before.
    entries = [
        entry
        for entry in select(matrix, arguments.ids, dev=not arguments.ids)
        if arguments.ids or not entry.dev or project.lock_file(entry.id).exists()
    ]
    if arguments.rehash and len(entries) != 1:
        raise BadInput("--rehash trusts a file for one entry. Give exactly one id.")

    def lock_one(entry: Entry) -> int:
        before = stored_lock(project, entry)
        lock = update_lock(host, project, matrix.knowledge, entry, upgrade=arguments.upgrade, rehash=arguments.rehash)
        write_dockerfile(project, entry, lock)
        print(f"{entry.id}: {'unchanged' if lock == before else f'locked {len(lock.files)} files'}")
        for line in describe_changes(before, lock):
            print(f"  {line}")
        return 0

    return max(for_each(entries, lock_one).values(), default=0)
