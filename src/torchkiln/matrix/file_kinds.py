"""Tells which format a project's file has: from what it holds where that is clear, and otherwise from its name."""

import re
from enum import Enum
from fnmatch import fnmatchcase


class FileKind(Enum):
    """Each value is how a message names the kind."""

    REQUIREMENTS = "a requirements file"
    CONDA_ENVIRONMENT = "a conda environment"
    CONDA_LIST = "a list of conda packages"
    PYPROJECT = "a pyproject.toml"
    PIPFILE = "a Pipfile"
    PYTHON_LOCK = "a lock of uv or Poetry"
    SETUP_CFG = "a setup.cfg"
    SETUP_PY = "a setup.py"
    DOCKERFILE = "a Dockerfile"
    COG = "a cog.yaml"
    SHELL = "a shell script"
    MARKDOWN = "a Markdown page"
    PYTHON_VERSION = "a Python version file"


# Names that leave no doubt, even where the file quotes another format.
_CERTAIN_NAMES = {
    FileKind.MARKDOWN: ("*.md", "*.markdown"),
    FileKind.SETUP_PY: ("setup.py",),
    FileKind.SHELL: ("*.sh", "*.bash", "*.zsh"),
    FileKind.PYTHON_VERSION: (".python-version", "runtime.txt"),
}
_OTHER_PROGRAMS = ("*.py", "*.ipynb", "*.json", "*.html", "*.rst", "makefile", "*.bat", "*.ps1")
_CONTENTS = {
    FileKind.DOCKERFILE: r"\A(?:[ \t]*(?:#.*|(?i:ARG)[ \t].*)?\n)*+[ \t]*(?i:FROM)[ \t]+(?!\S+ import )\S",
    FileKind.PYTHON_LOCK: r"^\[\[package\]\]",
    FileKind.PYPROJECT: r"^\[(?:project|build-system|dependency-groups|tool\.[\w-]+)[\].]",
    FileKind.PIPFILE: r"^\[(?:packages\]|\[source\]\])",
    FileKind.SETUP_CFG: r"^\[(?:options|metadata)[\].]",
    FileKind.CONDA_ENVIRONMENT: r"^[ \t]*[\"']?dependencies[\"']?[ \t]*:",
    FileKind.COG: r"^[ \t]+(?:python_version|python_packages|python_requirements|system_packages):",
    FileKind.SHELL: r"\A#!.*sh\b|^[ \t]*(?:sudo |python3? -m |uv )?(?:pip3?|conda|mamba|apt-get) (?:install|create) ",
    FileKind.CONDA_LIST: r"^@EXPLICIT|^# Name +Version +Build|^[\w.-]+=[\w.+!]+=[\w.+]+[ \t]*$",
}
_LIKELY_NAMES = {
    FileKind.REQUIREMENTS: ("*.txt", "*.in", "*.pip", "requirements", "requirements*.lock"),
    FileKind.DOCKERFILE: ("dockerfile*", "*.dockerfile", "containerfile*"),
    FileKind.COG: ("cog.y*ml",),
    FileKind.CONDA_ENVIRONMENT: ("env*.y*ml", "conda*.y*ml"),
    FileKind.PYPROJECT: ("pyproject.toml",),
    FileKind.SETUP_CFG: ("setup.cfg",),
    FileKind.PIPFILE: ("pipfile",),
    FileKind.PYTHON_LOCK: ("uv.lock", "poetry.lock"),
}


def kind_of(name: str, text: str) -> FileKind | None:
    if kind := _by_name(name, _CERTAIN_NAMES):
        return kind
    if any(fnmatchcase(name.lower(), pattern) for pattern in _OTHER_PROGRAMS):
        return None
    by_content = (kind for kind, pattern in _CONTENTS.items() if re.search(pattern, text, re.MULTILINE))
    found, likely = next(by_content, None), _by_name(name, _LIKELY_NAMES)
    # Commands stand in other formats too.
    return likely if found is None or (found is FileKind.SHELL and likely) else found


def _by_name(name: str, names: dict[FileKind, tuple[str, ...]]) -> FileKind | None:
    return next((kind for kind, each in names.items() if any(fnmatchcase(name.lower(), one) for one in each)), None)
