"""Results on standard output: tables, findings and JSON."""

import sys
import textwrap
from collections.abc import Iterable, Sequence

from torchkiln.core.files import to_json
from torchkiln.core.findings import Finding


def print_json(value: object) -> None:
    sys.stdout.write(to_json(value).decode())


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Aligned columns that are never cut or wrapped, so that they survive a pipe."""
    lines = [header, *rows]
    widths = [max(len(line[column]) for line in lines) for column in range(len(header))]
    for line in lines:
        print("  ".join(cell.ljust(width) for cell, width in zip(line, widths, strict=True)).rstrip())


def print_findings(findings: Iterable[Finding]) -> None:
    for finding in findings:
        print(f"{finding.severity} [{finding.code}] {finding.message}")
        for line in finding.evidence:
            print(textwrap.indent(line, "    | "))
        if finding.fix:
            print("    fix: " + finding.fix.replace("\n", "\n         "))
