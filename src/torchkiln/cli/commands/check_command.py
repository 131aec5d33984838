"""torchkiln check"""

import argparse

from torchkiln.cli.options import add_matrix, host_of, matrix_of
from torchkiln.workflows.check import unmatched_limits


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_matrix(parser)


def run(arguments: argparse.Namespace) -> int:
    host = host_of(arguments)
    matrix = matrix_of(arguments, host)
    for warning in unmatched_limits(matrix):
        host.report.warn(f"{arguments.matrix}:{warning}")
    count = sum(not entry.dev for entry in matrix.entries)
    print(f"{arguments.matrix} is valid: {count} {'entry' if count == 1 else 'entries'}.")
    return 0
