"""The project's own code: what it imports, and which of its folders are packages to compile."""

import configparser
import os
import re
import tomllib
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from packaging.utils import canonicalize_name

from torchkiln.adopting.reading import is_file
from torchkiln.locking.resolvers.source_metadata import setup_arguments
from torchkiln.matrix.problems import Place
from torchkiln.matrix.text_file import Unreadable, read_text

MAX_ENTRIES = 50_000
MAX_DEPTH = 8
MAX_MODULES = 2_000
HEAD_BYTES = 10_000  # imports stand at a module's top

_NEVER_CODE = ("__pycache__", "node_modules", "build", "dist", "site-packages", "wandb")
# What these import or compile is not needed to run the project.
_ASIDE = r"third[-_]?party|3rd[-_]?party|extern(al)?|vendor|submodules|projects|examples?|tests?|docs?|dev|benchmarks?"
_IMPORT = re.compile(rb"^(?:from (\w+)[\w.]* import |import (\w+))", re.MULTILINE)


@dataclass
class OwnCode:
    has_modules: bool = False
    imports: dict[str, Place] = field(default_factory=dict)  # the first import of each module that is not its own
    setup_scripts: list[Path] = field(default_factory=list)
    other_setup_scripts: list[Path] = field(default_factory=list)  # of examples, or of others' code
    cut_short: bool = False


@dataclass(frozen=True)
class LocalPackage:
    name: str
    compiled: bool
    needs_cuda: bool
    asks_for_gpu: bool  # it compiles its kernels only where it sees one
    has_commands: bool


def survey_code(root: Path, submodules: Collection[Path]) -> OwnCode:
    code, own_names, read = OwnCode(), set(), 0
    for path, is_aside in _modules(root, submodules, code):
        code.has_modules = True
        if path.name == "setup.py":
            (code.other_setup_scripts if is_aside else code.setup_scripts).append(path)
        elif not is_aside and (read := read + 1) <= MAX_MODULES:
            parts = path.relative_to(root).with_suffix("").parts
            own_names |= {parts[0], *(parts[1:2] if parts[0] == "src" else ())}
            for module, line in _imports(path):
                code.imports.setdefault(module, Place(path.relative_to(root).as_posix(), line))
    code.imports = {module: place for module, place in code.imports.items() if module not in own_names}
    return code


def _modules(root: Path, submodules: Collection[Path], code: OwnCode) -> Iterator[tuple[Path, bool]]:
    """Breadth first, so that a folder of data deep down cannot use up the limit before the code is seen."""
    folders, seen = [(root, 0, False)], 0
    for folder, depth, is_aside in folders:
        try:
            with os.scandir(folder) as listing:
                entries = sorted((entry for entry, _ in zip(listing, range(2_000), strict=False)), key=lambda e: e.name)
        except OSError:
            continue
        if depth and any(entry.name in ("pyvenv.cfg", "conda-meta") for entry in entries):
            continue
        if (seen := seen + len(entries)) > MAX_ENTRIES:
            code.cut_short = True
            return
        for entry in entries:
            path = folder / entry.name
            if entry.name.endswith(".py") and is_file(path):
                yield path, is_aside
            elif entry.is_dir(follow_symlinks=False) and depth < MAX_DEPTH:
                aside = is_aside or path in submodules or bool(re.fullmatch(_ASIDE, entry.name.lower()))
                if not entry.name.startswith(".") and entry.name not in _NEVER_CODE:
                    folders.append((path, depth + 1, aside))


def _imports(path: Path) -> Iterator[tuple[str, int]]:
    """Only those that are not indented: the others are optional, or needed by one function."""
    with suppress(OSError), path.open("rb") as stream:
        head = stream.read(HEAD_BYTES)
        for found in _IMPORT.finditer(head):
            yield (found[1] or found[2]).decode(), head.count(b"\n", 0, found.start()) + 1


def local_package(folder: Path) -> LocalPackage:
    tree: dict[str, str] = {}
    for name in ("setup.py", "setup.cfg", "pyproject.toml"):
        with suppress(Unreadable):
            tree |= {name: read_text(folder / name)} if is_file(folder / name) else {}
    script = re.sub(r"(?m)^\s*(#|from |import ).*", "", tree.get("setup.py", ""))
    has_cuda = "CUDAExtension" in script
    return LocalPackage(
        name=canonicalize_name(_stated_name(tree) or folder.name),
        compiled=re.search(r"Extension\b|cythonize", script) is not None,
        needs_cuda=has_cuda and ("CppExtension" not in script or "raise NotImplementedError" in script),
        asks_for_gpu=has_cuda and "cuda.is_available()" in script and "FORCE_CUDA" not in script,
        has_commands=re.search(r"console_scripts|(project|poetry)\.scripts\]", " ".join(tree.values())) is not None,
    )


def compiled_folders(root: Path) -> list[str]:
    """The project's importable folders that hold sources to compile."""
    packages = (path.parent for start in (root, root / "src") for path in sorted(start.glob("*/__init__.py")))
    return [
        package.relative_to(root).as_posix()
        for package in packages
        if any(path.suffix in (".c", ".cc", ".cpp", ".cu", ".pyx") for path in package.rglob("*"))
    ]


def _stated_name(tree: dict[str, str]) -> str | None:
    names = []
    with suppress(tomllib.TOMLDecodeError, RecursionError, AttributeError):
        top = tomllib.loads(tree.get("pyproject.toml", ""))
        names += [top.get("project", {}).get("name"), top.get("tool", {}).get("poetry", {}).get("name")]
    with suppress(configparser.Error):
        (parser := configparser.RawConfigParser(strict=False)).read_string(tree.get("setup.cfg", ""))
        names.append(parser.get("metadata", "name"))
    names.append(setup_arguments(tree).get("name"))
    return next((name for name in names if isinstance(name, str) and name), None)
