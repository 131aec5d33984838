"""Finds the Python that a user named with --python."""

import shutil
from pathlib import Path

from torchkiln.core.errors import BadInput


def find_python(executable: str) -> str:
    """From a path, a name on PATH, or an environment's folder. Links stay, since a venv's Python is one."""
    folder = Path(executable).expanduser()
    # A Path drops the ./ that keeps ./python from being looked up on PATH.
    as_typed = folder if executable.startswith("~") else executable
    choices = [folder / "bin" / "python", folder / "python.exe"] if folder.is_dir() else [as_typed]
    program = next(filter(None, map(shutil.which, map(str, choices))), None)
    if program is None:
        raise BadInput(f"--python {executable}: there is no such program. Name an environment's bin/python.")
    return str(Path(program).absolute())
