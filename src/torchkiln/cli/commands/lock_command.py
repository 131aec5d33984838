import argparse

from torchkiln.cli import options
from torchkiln.cli.each import for_each
from torchkiln.core.errors import BadInput
from torchkiln.locking.locks import LockOptions, describe_changes, stored_lock
from torchkiln.matrix.entry import Entry
from torchkiln.workflows.lock import entries_holding, entries_to_lock, lock_entry


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ids", nargs="*", metavar="ID", help="ids or globs; default: every entry")
    parser.add_argument("--upgrade", action="store_true", help="move to the newest packages that fit")
    parser.add_argument(
        "--upgrade-package",
        action="append",
        default=[],
        metavar="PACKAGE",
        help="move only this one, and what it needs",
    )
    parser.add_argument("--dry-run", action="store_true", help="show what would change, and write nothing")
    parser.add_argument(
        "--rehash",
        action="append",
        default=[],
        metavar="PACKAGE",
        help="trust the file that is served now for this package, and lock its hash",
    )
    options.add_matrix(parser)


def run(arguments: argparse.Namespace) -> int:
    host, project = options.host_of(arguments), options.project_of(arguments)
    matrix = options.matrix_of(arguments, host)
    entries = entries_to_lock(project, matrix, arguments.ids)
    if arguments.rehash and len(entries) != 1:
        raise BadInput("--rehash trusts a file for one entry. Give exactly one id.")
    if arguments.upgrade_package and not arguments.upgrade:
        entries = entries_holding(project, entries, arguments.upgrade_package)
    chosen = LockOptions(
        upgrade=arguments.upgrade,
        upgrade_packages=arguments.upgrade_package,
        rehash=arguments.rehash,
        renew=True,
        dry_run=arguments.dry_run,
    )
    verb = "would lock" if arguments.dry_run else "locked"

    def lock_one(entry: Entry) -> int:
        before = stored_lock(project, entry)
        lock = lock_entry(host, project, matrix.knowledge, entry, options=chosen)
        print(f"{entry.id}: {'unchanged' if lock == before else f'{verb} {len(lock.files)} files'}")
        for line in describe_changes(before, lock):
            print(f"  {line}")
        return 0

    return max(for_each(entries, lock_one).values(), default=0)
