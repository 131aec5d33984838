"""The commands that should feel instant, on the shipped matrix and on large ones."""

import shutil
import sys
from functools import partial
from pathlib import Path

from benchmarks.measure import heading, median_seconds, row, run, torchkiln
from torchkiln.core.project import bundled

COMMANDS = {
    "nox -l": [Path(sys.executable).with_name("nox"), "-l"],
    "check": torchkiln("check"),
    "list": torchkiln("list"),
}
SIZES = (10, 500, 1000)


def time_commands(scratch: Path) -> None:
    heading("Commands, each the median of 5 runs")
    shutil.copy(bundled().root / "noxfile.py", scratch)
    for name, command in COMMANDS.items():
        row(f"`{name}`", "the shipped matrix", median_seconds(partial(run, command, bundled().root)), 1, " s")
        seconds = []
        for size in SIZES:
            entries = (
                f'  - {{id: team{n}, cuda: "11.3", torch: "1.10", python: "3.9", extras: {{pypi: [p{n}]}}}}\n'
                for n in range(size)
            )
            (scratch / "matrix.yaml").write_text(
                'version: 1\ndefaults: {detectron2: "0.6"}\nimages:\n' + "".join(entries)
            )
            seconds.append(median_seconds(partial(run, command, scratch)))
        figures = ", ".join(f"{size:,} entries {took:.2f} s" for size, took in zip(SIZES, seconds, strict=True))
        # Twice the entries in at most twice the time.
        row(f"`{name}`, growth", figures, seconds[2] / seconds[1], 2, " x")
