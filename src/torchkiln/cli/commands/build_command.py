import argparse
from functools import cache
from pathlib import Path

from torchkiln.building.build import BuildOptions, build_image
from torchkiln.building.render import write_dockerfile
from torchkiln.cli import options, output, smoke
from torchkiln.cli.each import for_each
from torchkiln.core.errors import BadInput
from torchkiln.engines.select import open_engine
from torchkiln.locking.lockfile import Lock
from torchkiln.locking.locks import current_lock, update_lock
from torchkiln.matrix.entry import Entry
from torchkiln.matrix.select import select
from torchkiln.smoke.options import place
from torchkiln.smoke.run import run_smoke_test
from torchkiln.state.evidence import evidence_folder

OUTCOMES = {1: "failed", 2: "not built: bad input", 3: "not built: the engine, network or disk failed"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ids", nargs="+", metavar="ID", help="ids or globs")
    parser.add_argument("--no-cache", action="store_true", help="build every layer and run the smoke test anew")
    parser.add_argument("--locked", action="store_true", help="fail if the lock is missing or stale")
    parser.add_argument("--no-test", action="store_true", help="stop before the smoke test")
    parser.add_argument("--base", metavar="REF", help="another base image, or `bootstrap`; default: TORCHKILN_BASE")
    parser.add_argument("--jobs", type=int, default=1, metavar="N", help="images to build side by side")
    parser.add_argument("--builder", metavar="NAME", help="a buildx builder, local or remote")
    parser.add_argument("--cache-from", action="append", default=[], metavar="REF", help="a registry cache to read")
    parser.add_argument("--cache-to", metavar="REF", help="a registry cache to write")
    parser.add_argument(
        "--export-context", type=Path, metavar="DIR", help="write all that another machine needs to build, and stop"
    )
    parser.add_argument("--only-entry", help=argparse.SUPPRESS)  # how --jobs hands one entry to a process
    options.add_matrix(parser)
    options.add_engine(parser)
    smoke.add_smoke_options(parser)


def run(arguments: argparse.Namespace) -> int:
    host, project = options.host_of(arguments), options.project_of(arguments)
    matrix = options.matrix_of(arguments, host)
    entries = select(matrix, [arguments.only_entry] if arguments.only_entry else arguments.ids)
    smoke_options = smoke.smoke_options_of(arguments, reuse=not arguments.no_cache, knowledge=matrix.knowledge)
    if arguments.jobs < 1:
        raise BadInput(f"--jobs is {arguments.jobs}. Give 1 or more.")
    if arguments.export_context and len(entries) != 1:
        raise BadInput("--export-context writes one image's context. Give exactly one id.")
    build_options = BuildOptions(
        base=arguments.base,
        no_cache=arguments.no_cache,
        builder=arguments.builder,
        cache_from=arguments.cache_from,
        cache_to=arguments.cache_to,
    )
    engine = cache(lambda: open_engine(host, arguments.engine))

    def lock_of(entry: Entry) -> Lock:
        lock = current_lock(project, entry) if arguments.locked else update_lock(host, project, matrix.knowledge, entry)
        write_dockerfile(project, entry, lock)
        return lock

    def build_one(entry: Entry) -> int:
        # A missing GPU or engine is told before any download.
        if not arguments.no_test:
            place(entry, smoke_options)
        chosen = engine()
        lock = lock_of(entry)
        record = build_image(host, chosen, project, entry, lock, build_options)
        print(f"Image {record.image} ({record.size / 1e6:,.0f} MB compressed)")
        print(f"Try it: {chosen.command} run --rm -it {record.image}", flush=True)
        if arguments.no_test:
            print(f"{entry.id}: built, not tested")
            return 0
        evidence = run_smoke_test(host, chosen, project, entry, lock, record, smoke_options)
        smoke.print_evidence(evidence, evidence_folder(project, entry.id, evidence.device))
        return 0 if evidence.passed else 1

    if arguments.export_context:
        from torchkiln.building.export import export_context

        folder, entry = arguments.export_context, entries[0]
        export_context(host, engine(), project, entry, lock_of(entry), arguments.base, folder)
        print(f"Wrote {folder}. To build it with no network, run build.sh in it:\n{(folder / 'build.sh').read_text()}")
        return 0
    if arguments.jobs > 1 and len(entries) > 1 and not arguments.only_entry:
        from torchkiln.cli.parallel import run_side_by_side

        codes = run_side_by_side(host, project, entries, arguments.words, arguments.jobs)
    else:
        codes = for_each(entries, build_one)
    if len(entries) > 1:
        from torchkiln.building.manifest import probe_sha256
        from torchkiln.cli.commands.list_command import describe

        print()
        output.print_table(
            ("ID", "RESULT"),
            (
                (entry.id, OUTCOMES.get(codes[entry.id], "stopped"))
                if codes[entry.id]
                else (entry.id, describe(project, entry, probe_sha256())["state"])
                for entry in entries
            ),
        )
    return max(codes.values())
