"""Users' own checks: Python scripts that pass by exiting with 0, and pytest folders."""

from __future__ import annotations

from pathlib import Path

from ..failure import require
from .context import Context
from .fresh_process import run_python
from .suite import run_suite


def run_custom(context: Context, name: str) -> str:
    settings = context.settings
    check = next(check for check in settings.expected["checks"] if check["name"] == name)
    if "pytest" in check:
        return run_suite(context, name, check["pytest"])
    path = Path(settings.expect_folder, check["script"])
    require(path.is_file(), f"the script {path} is missing")
    lines = run_python([str(path)], context.scratch).strip().splitlines()
    return lines[-1][:200] if lines else "exited with 0"
