import argparse
from pathlib import Path

from torchkiln.cli import options
from torchkiln.matrix.select import select_one
from torchkiln.workflows.archive import export_image


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID")
    parser.add_argument("file", type=Path, metavar="FILE", help="the tar file to write")
    options.add_matrix(parser)
    parser.add_argument(
        "--evidence-only", action="store_true", help="leave the image out, for a machine that has it already"
    )


def run(arguments: argparse.Namespace) -> int:
    host, project = options.host_of(arguments), options.project_of(arguments)
    entry = select_one(options.matrix_of(arguments, host), arguments.id)
    built = export_image(host, project, entry, arguments.file, evidence_only=arguments.evidence_only)
    what = "the evidence of " if arguments.evidence_only else ""
    size = arguments.file.stat().st_size / 1e6
    print(f"{arguments.file} ({size:.1f} MB) holds {what}{entry.id}, {built.record.digest}")
    for each in built.runs:
        print(f"  {each.evidence.verdict} on {each.evidence.device}")
    return 0
