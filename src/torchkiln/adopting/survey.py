"""Reads a project's folder, or one of its files, into statements."""

import importlib
import re
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from packaging.utils import canonicalize_name

from torchkiln.adopting.addresses import is_surely_detectron2, package_in, repository_name
from torchkiln.adopting.history import History
from torchkiln.adopting.own_code import MAX_ENTRIES, OwnCode, local_package, survey_code
from torchkiln.adopting.project_files import SUPPORT_FOLDERS, choose_files
from torchkiln.adopting.reading import (
    KNOWN_FORMATS,
    File,
    Reader,
    Reading,
    exists,
    is_file,
    is_folder,
    is_package_folder,
)
from torchkiln.adopting.statements import IMPORTED, Git, Package, Statements
from torchkiln.adopting.tables import tables
from torchkiln.core.errors import BadInput
from torchkiln.core.settings import Settings
from torchkiln.knowledge.frameworks import DETECTRON2
from torchkiln.matrix.file_kinds import FileKind
from torchkiln.matrix.problems import Place, Problem

MAX_VERSIONS = 100  # of one package or axis

_READERS = {
    FileKind.REQUIREMENTS: "pip.read_requirements",
    FileKind.CONDA_ENVIRONMENT: "conda.read_environment",
    FileKind.CONDA_LIST: "conda.read_list",
    FileKind.PYPROJECT: "pyproject.read_pyproject",
    FileKind.PIPFILE: "pyproject.read_pipfile",
    FileKind.PYTHON_LOCK: "pyproject.read_lock",
    FileKind.PYTHON_VERSION: "pyproject.read_python_version",
    FileKind.SETUP_CFG: "setuptools.read_setup_cfg",
    FileKind.SETUP_PY: "setuptools.read_setup_py",
    FileKind.DOCKERFILE: "dockerfile.read_dockerfile",
    FileKind.COG: "cog.read_cog",
    FileKind.SHELL: "commands.read_script",
    FileKind.MARKDOWN: "markdown.read_markdown",
}
_METADATA_FILES = ("pyproject.toml", "setup.cfg", "setup.py")
_FOR_DEVELOPERS = r"dev.*|tests?|testing|docs?|lint.*|typ(es|ing)|style|ci|build|release|quality|format.*"


@dataclass(frozen=True)
class Survey:
    root: Path
    name: str  # normalised
    read: tuple[str, ...]
    files: list[Statements]  # where they disagree, the earlier holds
    code: OwnCode | None  # None where a single file was named, and it does not install the project
    last_commit: str | None


def survey(settings: Settings, path: Path) -> Survey:
    if not exists(path):
        raise BadInput(f"{path} does not exist. Name a project's folder, or one of its files.")
    root = path.resolve() if is_folder(path) else path.parent.resolve()
    if not is_folder(path) and root.name.lower() in SUPPORT_FOLDERS:
        root = root.parent
    history = History(settings, root)
    name = local_package(root).name
    names = {name, canonicalize_name(re.sub(r"-(main|master)$", "", root.name)), repository_name(history.origin())}
    reading = Reading(root, {kind: _reader(kind) for kind in FileKind}, frozenset(names - {""}))
    chosen, others = choose_files(root) if is_folder(path) else ([path.parent.resolve() / path.name], [])
    files, problems = _read_each(reading, chosen)
    installs = [package for found in files for package in found.packages if package.path == root]
    if installs:
        more = [root / name for name in _METADATA_FILES if is_file(root / name)]
        files += _read_each(reading, more)[0]
    _refuse_floods(files)
    files.append(rest := Statements())
    _take_groups(files, {extra for package in installs for extra in package.extras})
    submodules = history.submodules()
    code = survey_code(root, submodules) if is_folder(path) or installs else None
    if not any(found.packages or found.hints for found in files) and not (code and _is_a_project(code)):
        raise _nothing_found(path, problems, bool(chosen))
    for problem in problems:
        rest.warn("the file", f"Not read: {str(problem).partition(': ')[2]}", problem.place)
    for other in (other for other in others if not reading.has_read(other)):
        rest.leave_out(reading.name_of(other), "This file was not read. To use it instead, give adopt its path.", None)
    if code:
        _add_own_packages(code, reading, submodules, rest)
    for found in files:
        if code and code.has_modules:
            _leave_out_itself(found, name, reading)
        found.packages = [each for package in found.packages if (each := _named(package, root, submodules, found))]
    _tell_forks_from_add_ons(files)
    return Survey(root, name, tuple(reading.opened.values()), files, code, history.last_commit_day())


def _reader(kind: FileKind) -> Reader:
    """Each format's parser is imported only when a file needs it, as together they take longer than the reading."""

    def read(reading: Reading, file: File, found: Statements) -> None:
        module, function = _READERS[kind].split(".")
        getattr(importlib.import_module(f"torchkiln.adopting.formats.{module}"), function)(reading, file, found)

    return read


def _read_each(reading: Reading, paths: list[Path]) -> tuple[list[Statements], list[Problem]]:
    files, problems = [], []
    for path in paths:
        try:
            if not reading.has_read(path):
                reading.read(path, found := Statements())
                files.append(found)
        except Problem as problem:
            problems.append(problem)
    return files, problems


def _refuse_floods(files: list[Statements]) -> None:
    parts = [part for found in files for part in (found, *found.groups.values())]
    versions = {(package.name, package.versions) for part in parts for package in part.packages}
    versions |= {(hint.axis, hint.versions) for part in parts for hint in part.hints}
    for name, count in Counter(name for name, _ in versions).most_common(1):
        if count > MAX_VERSIONS:
            raise BadInput(
                f"The files ask for more than {MAX_VERSIONS} versions of {name}. Name the file that matters."
            )


def _is_a_project(code: OwnCode) -> bool:
    return bool(code.setup_scripts or {"torch", DETECTRON2.name} & code.imports.keys())


def _nothing_found(path: Path, problems: list[Problem], had_files: bool) -> BadInput:
    if problems:
        return BadInput(str(problems[0]))
    what = "names no package and no version of CUDA, torch or Python" if had_files else "has no file that adopt knows"
    return BadInput(f"{path} {what}. adopt reads {KNOWN_FORMATS}. To write a matrix by hand, run `torchkiln init`.")


def _take_groups(files: list[Statements], asked: set[str]) -> None:
    """An optional group counts if it is asked for, or supplies a part of the stack that nothing else does."""
    for found in files:
        had_packages = bool(found.packages)
        # Of groups that offer one torch each, a GPU's is the likelier.
        for name, group in sorted(found.groups.items(), key=lambda pair: "cpu" in pair[0]):
            have = {package.name for each in files for package in each.packages if not package.limit_only}
            supplies = {package.name for package in group.packages} & ({"torch", DETECTRON2.name} - have)
            is_all_there_is = not had_packages and len(found.groups) == 1
            if name in asked or ((supplies or is_all_there_is) and not re.fullmatch(_FOR_DEVELOPERS, name)):
                found.extend(group)
            elif group.packages:
                listed = ", ".join(dict.fromkeys(package.name for package in group.packages))
                reason = "This group is optional. Add what you need of it to `extras`."
                found.leave_out(f"{name} ({listed})", reason, group.packages[0].place)


def _add_own_packages(code: OwnCode, reading: Reading, submodules: dict[Path, Git], found: Statements) -> None:
    if code.cut_short:
        found.warn("the folder", f"Only its first {MAX_ENTRIES:,} files were looked at for code.", None)
    if is_package_folder(reading.root) and local_package(reading.root).has_commands:
        metadata = next(name for name in _METADATA_FILES if is_file(reading.root / name))
        found.packages.append(Package(name="", path=reading.root, place=Place(metadata, 1), remark="declares commands"))
    for script in (*code.setup_scripts, *code.other_setup_scripts)[:100]:
        package, place = local_package(script.parent), Place(reading.name_of(script), 1)
        if package.compiled and (script in code.setup_scripts or package.name == DETECTRON2.name):
            found.packages.append(Package(name="", path=script.parent, place=place, remark="compiles an extension"))
        elif package.compiled:
            found.leave_out(package.name, "Nothing says that it is needed. If it is, add it under `builds`.", place)
    for path, git in submodules.items():
        if is_surely_detectron2(git.url) and not is_package_folder(path):
            found.packages.append(Package(name=DETECTRON2.name, git=git, place=Place(".gitmodules", 1)))
        elif not is_folder(path) or not any(path.iterdir()):
            advice = "This submodule is empty. If the code needs it, run `git submodule update --init` before building."
            found.warn(reading.name_of(path), advice, None)
    for module, place in code.imports.items():
        if name := DETECTRON2.name if module == DETECTRON2.name else tables().modules.get(module):
            found.packages.append(Package(name=name, place=place, remark=IMPORTED))


def _tell_forks_from_add_ons(files: list[Statements]) -> None:
    """A repository that only ends in detectron2 is no fork if detectron2 itself is installed too."""
    own = [package for found in files for package in found.packages if package.name == DETECTRON2.name]
    doubtful = {package.git.url for package in own if package.git and not is_surely_detectron2(package.git.url)}
    if any(package.git.url not in doubtful if package.git else package.path for package in own):
        for found in files:
            found.packages = [
                replace(each, name=repository_name(each.git.url)) if each.git and each.git.url in doubtful else each
                for each in found.packages
            ]


def _leave_out_itself(found: Statements, name: str, reading: Reading) -> None:
    """Instructions for users, and `pip freeze`, name the project's own release or repository."""
    for package in list(found.packages):
        is_own = repository_name(package.git.url) in reading.own_names if package.git else package.name == name
        is_needed = package.name == DETECTRON2.name or (package.git and package.git.subdirectory)
        if is_own and not (package.path or is_needed) and is_package_folder(reading.root):
            found.packages.remove(package)
            found.leave_out(package.name, "It is the project itself.", package.place)


def _named(package: Package, root: Path, submodules: dict[Path, Git], found: Statements) -> Package | None:
    """A mention of a folder, with the name of the package in it."""
    if package.path is None:
        return package
    if is_package_folder(package.path):
        local = local_package(package.path)
        # Plain Python runs from its files, which needs no compiler stage.
        is_plain = package.path == root and not (local.compiled or local.has_commands)
        return None if is_plain else replace(package, name=local.name)
    for folder, git in submodules.items():
        if package.path.is_relative_to(folder):
            git = replace(git, subdirectory=package.path.relative_to(folder).as_posix().removeprefix("."))
            return replace(package, name=package.name or package_in(git), path=None, git=git)
    if package.path != root:
        found.warn(package.path.name, "It is not a folder with a setup.py or pyproject.toml.", package.place)
    return None
