"""Times the whole CPU smoke test as a user meets it: `torchkiln test`, from its start to its exit.

    python -m benchmarks.smoke [ID] [--runs N]

It builds the image first, in a scratch project. Run it on a machine that is doing nothing else.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from torchkiln.core.project import bundled

TARGET_SECONDS = 60


def torchkiln(folder: Path, *words: str) -> str:
    done = subprocess.run([sys.executable, "-m", "torchkiln", *words], cwd=folder, stdout=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(f"{done.stdout}\n`torchkiln {words[0]}` failed, so there is nothing to time.")
    return done.stdout


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the whole CPU smoke test.")
    parser.add_argument("id", nargs="?", default="cpu-torch2.10")
    parser.add_argument("--runs", type=int, default=3, choices=range(1, 21), metavar="N")
    arguments = parser.parse_args()
    totals, evidences = [], []
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        shutil.copy(bundled().matrix_file, folder)
        shutil.copytree(bundled().root / "images", folder / "images")
        torchkiln(folder, "build", arguments.id, "--locked", "--no-test")
        load = os.getloadavg()[0]
        for _ in range(arguments.runs):
            started = time.monotonic()
            evidences += json.loads(torchkiln(folder, "test", arguments.id, "--device=cpu", "--json"))
            totals.append(time.monotonic() - started)

    first = evidences[0]
    print(f"{arguments.id} on {first['engine']} {first['engine_version']}, {os.cpu_count()} cores, load {load:.1f}\n")
    for runs in zip(*(evidence["checks"] for evidence in evidences), strict=True):
        if runs[0]["status"] != "skipped":
            print(f"{runs[0]['name']:26}{statistics.median(run['seconds'] for run in runs):6.1f} s")
    median = statistics.median(totals)
    print(f"\nThe whole command: median {median:.1f} s of {', '.join(f'{total:.1f}' for total in totals)}")
    print(f"The target of {TARGET_SECONDS} s is {'met' if median <= TARGET_SECONDS else 'missed'}.")


if __name__ == "__main__":
    main()
