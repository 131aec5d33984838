"""Runs Python in a process that shares nothing with the check."""

from __future__ import annotations

import os
import signal
import subprocess
import sys
from pathlib import Path

from ..failure import CheckFailed

_OUTPUT_TAIL = 16_000


def run_python(arguments: list[str], folder: Path, variables: dict[str, str] | None = None) -> str:
    """Returns its standard output, or fails the check with its last output."""
    done = subprocess.run(
        [sys.executable, *arguments],
        cwd=folder,
        env={**os.environ, **(variables or {})},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode == 0:
        return done.stdout
    output = (done.stdout + done.stderr).strip()[-_OUTPUT_TAIL:]
    if done.returncode < 0:
        raise CheckFailed(
            f"{Path(arguments[0]).name} was killed by signal: {signal.strsignal(-done.returncode)}\n{output}"
        )
    last_line = output.splitlines()[-1] if output else "no output"
    raise CheckFailed(f"{Path(arguments[0]).name} exited with {done.returncode}: {last_line}\n{output}")
