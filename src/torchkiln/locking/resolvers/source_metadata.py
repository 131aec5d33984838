"""Reads a source's name, version and requirements without running it: its setup.py would want torch on the host."""

import ast
import configparser
import posixpath
import re
import tomllib
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from email.parser import HeaderParser
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from packaging.requirements import InvalidRequirement, Requirement
from packaging.version import InvalidVersion, Version

from torchkiln.core.errors import BadInput
from torchkiln.locking.resolvers.package_metadata import ARCHIVE_ERRORS, DEFAULT_BUILD_REQUIREMENTS, archive_files

TEXT_FILES = (".py", ".toml", ".cfg", ".txt", "PKG-INFO")
LARGEST_TEXT = 1_000_000
LONGEST_LIST = 100_000  # a few lines of `a = a + a` would otherwise fill the memory

# The text files of a project, by their path from its top.
Tree = Mapping[str, str]


@dataclass(frozen=True, kw_only=True)
class SourceMetadata:
    name: str | None
    version: str | None
    requires: tuple[str, ...]
    build_requires: tuple[str, ...]


def read_tree(archive: Path, subdirectory: str) -> Tree:
    try:
        files = archive_files(archive, lambda name, size: name.endswith(TEXT_FILES) and size <= LARGEST_TEXT)
        members = {posixpath.normpath(name): content for name, content in files}
    except ARCHIVE_ERRORS as error:
        raise BadInput(f"{archive.name} is no archive that can be read ({error}). Make the sdist again.") from error
    tops = {name.partition("/")[0] + "/" * ("/" in name) for name in members}
    top = tops.pop() if len(tops) == 1 and min(tops).endswith("/") else ""
    top += f"{subdirectory}/" if subdirectory else ""
    return {
        name.removeprefix(top): content.decode("utf-8-sig", errors="replace")
        for name, content in members.items()
        if name.startswith(top) and content is not None
    }


def read_metadata(tree: Tree, name: str) -> SourceMetadata:
    """Each fact comes from the first place that states it. What only running setup.py would tell is left out."""
    if not {"setup.py", "pyproject.toml"} & tree.keys():
        raise BadInput(
            f"The source of {name} has no setup.py or pyproject.toml at its top. Name their folder in `subdirectory`."
        )
    try:
        pyproject = tomllib.loads(tree.get("pyproject.toml", ""))
        script, config = setup_arguments(tree), _setup_config(tree)
        places = [_from_pyproject(tree, pyproject), _from_sdist(tree), config, script]

        def first(key: str) -> Any:
            return next((place[key] for place in places if place.get(key) is not None), None)

        tools = pyproject.get("build-system", {}).get("requires", DEFAULT_BUILD_REQUIREMENTS)
        return SourceMetadata(
            name=first("name"),
            version=_version(first("version")) or _version(_module_version(tree, name)),
            requires=_requirements(first("install_requires") or ()),
            build_requires=_requirements([*tools, *_requirements(first("setup_requires") or ())]),
        )
    except (tomllib.TOMLDecodeError, configparser.Error, InvalidRequirement, AttributeError, TypeError) as error:
        raise BadInput(f"The source of {name}: its packaging files cannot be read ({error}). Fix them.") from error


def _from_pyproject(tree: Tree, pyproject: dict[str, Any]) -> dict[str, Any]:
    project = pyproject.get("project", {})
    requires = project.get("dependencies")
    if files := pyproject.get("tool", {}).get("setuptools", {}).get("dynamic", {}).get("dependencies", {}).get("file"):
        requires = _from_files(tree, [files] if isinstance(files, str) else files)
    return {"name": project.get("name"), "version": project.get("version"), "install_requires": requires}


def _from_sdist(tree: Tree) -> dict[str, Any]:
    headers = HeaderParser().parsestr(tree.get("PKG-INFO", ""))
    requires = headers.get_all("Requires-Dist")
    listed = [text for path, text in sorted(tree.items()) if fnmatchcase(path, "*.egg-info/requires.txt")]
    if requires is None and listed and "PKG-INFO" in tree:
        requires = list(_egg_requirements(listed[0]))
    return {"name": headers["Name"], "version": headers["Version"], "install_requires": requires}


def _egg_requirements(text: str) -> Iterator[str]:
    extra = marker = ""
    for line in filter(None, map(str.strip, text.splitlines())):
        if line.startswith("["):
            extra, _, marker = line[1:-1].partition(":")
        elif not extra:
            yield f"{line}; {marker}" if marker else line


def _setup_config(tree: Tree) -> dict[str, Any]:
    parser = configparser.RawConfigParser(strict=False)
    parser.read_string(tree.get("setup.cfg", ""))
    found = {key: parser.get("metadata", key, fallback=None) for key in ("name", "version")}
    for key in ("install_requires", "setup_requires"):
        text = parser.get("options", key, fallback=None)
        found[key] = _from_files(tree, text[5:].split(",")) if text and text.startswith("file:") else text
    return found


def _from_files(tree: Tree, paths: Iterable[str]) -> str:
    return "\n".join(tree.get(posixpath.normpath(path.strip()), "") for path in paths)


def setup_arguments(tree: Tree) -> dict[str, Any]:
    """The arguments of setup() that are literals, or names that were given one at the top level."""
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(tree.get("setup.py", ""))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return {}
    constants: dict[str, Any] = {}

    def value_of(node: ast.expr) -> Any:
        if isinstance(node, ast.Name):
            return constants.get(node.id)
        if isinstance(node, ast.List | ast.Tuple):
            return [item for item in map(value_of, node.elts) if isinstance(item, str)]
        if isinstance(node, ast.Dict):
            pairs = zip(node.keys, node.values, strict=True)
            return {str(key.value): value_of(value) for key, value in pairs if isinstance(key, ast.Constant)}
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
            with suppress(TypeError, RecursionError):
                return (value_of(node.left) + value_of(node.right))[:LONGEST_LIST]
        return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None

    for statement in module.body:
        if isinstance(statement, ast.Assign) and isinstance(target := statement.targets[0], ast.Name):
            constants[target.id] = value_of(statement.value)
    for node in ast.walk(module):
        if isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] == "setup":
            return {keyword.arg: value_of(keyword.value) for keyword in node.keywords if keyword.arg}
    return {}


def _module_version(tree: Tree, name: str) -> str | None:
    path = f"{name.replace('-', '_')}/__init__.py"
    found = re.search(r"""^__version__ *= *["']([^"']+)["']""", tree.get(path) or tree.get(f"src/{path}", ""), re.M)
    return found[1] if found else None


def _version(text: object) -> str | None:
    with suppress(InvalidVersion):
        return str(Version(text)) if isinstance(text, str) else None
    return None


def _requirements(written: str | Iterable[str]) -> tuple[str, ...]:
    lines = written.splitlines() if isinstance(written, str) else written
    bare = (" ".join(re.sub(r"(^|\s)#.*", "", line).split()) for line in lines)
    return tuple(str(Requirement(line)) for line in bare if line)
