import argparse
from pathlib import Path

from torchkiln.cli import options
from torchkiln.engines.select import open_engine
from torchkiln.workflows.archive import import_image


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="what `torchkiln export` wrote")
    options.add_matrix(parser)
    options.add_engine(parser)
    parser.add_argument("--no-load", action="store_true", help="use no engine: enough to publish, but not to test")
    parser.add_argument(
        "--evidence-only", action="store_true", help="take only evidence, and only for the image that is here"
    )


def run(arguments: argparse.Namespace) -> int:
    host, project = options.host_of(arguments), options.project_of(arguments)
    entries = options.matrix_of(arguments, host).entries
    opener = None if arguments.no_load else lambda: open_engine(host, arguments.engine)
    built = import_image(host, project, entries, arguments.file, opener, evidence_only=arguments.evidence_only)
    print(f"{built.record.id} is {built.record.digest}")
    for each in built.runs:
        if each.evidence.digest == built.record.digest:
            print(f"  {each.evidence.verdict} on {each.evidence.device}")
    return 0
