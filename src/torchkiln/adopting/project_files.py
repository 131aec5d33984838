"""Which of a folder's files describe its environment."""

from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path

from torchkiln.adopting.reading import is_file, is_folder
from torchkiln.adopting.tables import among

# Folders that hold such files on behalf of the project above them.
SUPPORT_FOLDERS = ("docker", ".devcontainer", "requirements", "scripts", "docs", "env", "envs", "conda", "environment")

_DOCKERFILES = ("dockerfile", "containerfile", "dockerfile.*", "dockerfile-*", "*.dockerfile")
_SCRIPTS = ("install.sh", "setup.sh", "install[-_]*.sh", "setup[-_]env*.sh", "*env*.sh", "*[-_]install.sh")
# One file is read from each row: the first that matches. Where files disagree, the earlier row holds.
_ROWS = (
    (".python-version", "runtime.txt"),
    ("uv.lock", "poetry.lock"),
    (
        *("environment.y*ml", "env.y*ml", "environment*.y*ml", "conda*.y*ml", "*[-_]env.y*ml", "*environment.y*ml"),
        *(f"{folder}/env*.y*ml" for folder in ("requirements", "env", "envs", "conda", "environment", "docker")),
    ),
    (
        *("requirements.txt", "requirements.in", "requirement*.txt", "*[-_]requirements.txt"),
        *(f"requirements/{name}.txt" for name in ("requirements", "runtime", "base", "main", "common", "*")),
    ),
    ("pyproject.toml",),
    ("setup.cfg",),
    ("setup.py",),
    ("pipfile",),
    (*_SCRIPTS, *(f"scripts/{name}" for name in _SCRIPTS)),
    _DOCKERFILES,
    ("install*.md", "docs/install*.md", "docs/*/install*.md", "docs/*/*/install*.md"),
    ("readme.md",),
    ("get*started.md", "docs/get*started.md"),
    tuple(f"{folder}/{name}" for folder in ("docker", ".devcontainer") for name in _DOCKERFILES),
    ("cog.y*ml",),
)
_FOR_DEVELOPERS = ("*dev*", "*test*", "*doc[s._-]*", "*lint*", "*[-_./]ci[-_.]*", "*win*", "*mac*", "*optional*")


def choose_files(root: Path) -> tuple[list[Path], list[Path]]:
    """Those to read, in order, and others of their kinds."""
    names = {path.relative_to(root).as_posix().lower(): path for path in _candidates(root)}
    ordered = sorted(names, key=lambda name: ("cpu" in name, not ("gpu" in name or "cu" in name), name))
    chosen: list[Path] = []
    others: list[Path] = []
    for row in _ROWS:
        matching = [name for glob in row for name in ordered if fnmatchcase(name, glob) and _as_deep(name, glob)]
        usable = [name for name in matching if not among(name.removeprefix(".devcontainer"), _FOR_DEVELOPERS)]
        first = next((name for name in matching if name.startswith("docs/") or name in usable), None)
        chosen += [names[first]] if first else []
        others += [names[name] for name in dict.fromkeys(matching) if name != first]
    return chosen, others


def _as_deep(name: str, glob: str) -> bool:
    return name.count("/") == glob.count("/")


def _candidates(root: Path) -> Iterator[Path]:
    for path in root.iterdir():
        if path.name.lower() == "docs" and is_folder(path):
            yield from (page for depth in range(3) for page in path.glob(f"{'*/' * depth}*.md"))
        elif path.name.lower() in SUPPORT_FOLDERS and is_folder(path):
            yield from filter(is_file, path.glob("*"))
        elif is_file(path):
            yield path
