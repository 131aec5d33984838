"""Spells values for the command lines of buildx and Podman."""

import csv
import io


def csv_option(*values: str) -> str:
    """Options such as --output and --mount are read as CSV, so a comma or a quote in a path must be quoted."""
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(values)
    return line.getvalue()
