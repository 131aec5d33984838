"""pyproject.toml (PEP 621, uv and Poetry), Pipfile, and the locks of uv and Poetry."""

import re
import tomllib
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qs

from packaging.utils import canonicalize_name

from torchkiln.adopting.addresses import clone_address
from torchkiln.adopting.formats.pip import Beside, Pip, strings
from torchkiln.adopting.reading import File, Reading, too_many
from torchkiln.adopting.specifiers import in_line, tidy
from torchkiln.adopting.statements import LOCKED, Git, Hint, Statements, Strength
from torchkiln.knowledge.frameworks import STACK_PACKAGES
from torchkiln.knowledge.versions import numbers
from torchkiln.matrix.problems import Place, Problem
from torchkiln.matrix.requirements import MAX_REQUIREMENTS
from torchkiln.matrix.values import LONGEST_VALUE

Table = dict[str, Any]


def read_toml(file: File) -> Table:
    try:
        return tomllib.loads(file.text)
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"at line (\d+)", str(error))
        raise Problem(file.line(int(line[1]) if line else 1), f"broken TOML: {error}. Correct it.") from None
    except RecursionError:
        raise Problem(file.line(1), "values are nested too deep. Check the brackets.") from None


def table(parent: Any, *keys: str) -> Table:
    for key in keys:
        parent = parent.get(key) if isinstance(parent, dict) else None
    return parent if isinstance(parent, dict) else {}


def _tables(value: Any) -> list[Table]:
    return [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, dict)]


def require_python(versions: str, place: Place, found: Statements) -> None:
    if specifier := tidy(versions):
        found.hints.append(Hint("python", specifier, Strength.PINNED, place, f"Python {versions}"))


class _Dependencies:
    """Reads requirements whose origin may stand apart from them, in a table of sources."""

    def __init__(self, reading: Reading, file: File, indexes: list[Table], sources: Table) -> None:
        self.reading, self.file, self.count = reading, file, 0
        self.indexes = {str(index.get("name")): str(index.get("url", "")) for index in indexes if "name" in index}
        self.sources = {canonicalize_name(name): _tables(value) for name, value in sources.items()}

    def pip(self, found: Statements) -> Pip:
        return Pip(self.reading, found, Beside(self.reading, self.file))

    def place(self, words: str, section: str) -> Place:
        self.count += 1
        if self.count > MAX_REQUIREMENTS:
            raise too_many(self.file.line(1))
        return self.file.line_with(words, section)

    def listed(self, lines: Any, found: Statements, section: str, group: str = "") -> None:
        for line in strings(lines):
            place = self.place(re.split("[\"';]", line)[0], section)
            name = canonicalize_name(re.split(r"[^\w.-]", line.strip())[0])
            sources = [
                each for each in self.sources.get(name, []) if each.get("extra", each.get("group", group)) == group
            ]
            for source in sources or [{}]:
                self._one(name, line, source, place, found)

    def tabled(self, dependencies: Table, found: Statements, section: str) -> None:
        """Poetry's and Pipenv's `name = "^1.2"` or `name = {version = ..., git = ...}`."""
        for name, value in dependencies.items():
            place = self.place(f"\n{name}", section)
            place = place._replace(line=place.line + 1)
            for source in _tables(value) or [{"version": value}]:
                versions = _poetry_versions(str(source.get("version", "*")))
                if name.lower() == "python":
                    require_python(versions, place, found)
                    continue
                extras = f"[{','.join(strings(source['extras']))}]" if source.get("extras") else ""
                into = found.group("optional") if source.get("optional") else found
                self._one(canonicalize_name(name), f"{name}{extras}{versions}", source, place, into)

    def _one(self, name: str, line: str, source: Table, place: Place, found: Statements) -> None:
        body, _, marker = line.partition(";")
        conditions = [f"({each})" for each in (marker, *_conditions(source)) if each.strip()]
        ending = f" ; {' and '.join(conditions)}" if conditions else ""
        named = re.split(r"[<>=!~@(]", body)[0]
        index = self.indexes.get(str(source.get("index") or source.get("source")))
        if "git" in source:
            rev = next((f"@{source[key]}" for key in ("rev", "tag", "branch", "ref") if key in source), "")
            folder = f"#subdirectory={source['subdirectory']}" if "subdirectory" in source else ""
            body = f"{named} @ git+{str(source['git']).removeprefix('git+')}{rev}{folder}"
        elif location := source.get("url") or source.get("path") or source.get("file"):
            body = f"{named} @ {location}"
        elif index and name in (*STACK_PACKAGES, "torchaudio"):
            self.pip(found).requirement(body + ending, place, build=re.sub(r"^\w+://[^/]*", "", index))
            return
        count = len(found.packages)
        self.pip(found).requirement(body + ending, place)
        if index and not re.search(r"//pypi\.(python\.)?org", index):
            found.packages[count:] = [replace(package, index=index) for package in found.packages[count:]]


def _conditions(source: Table) -> list[str]:
    conditions = strings([source.get("marker"), source.get("markers")])
    conditions += [f"sys_platform == '{name}'" for name in strings(source.get("platform"))]
    for versions in strings(source.get("python")):
        bounds = re.findall(r"([<>=!]=?)([\d.*]+)", _poetry_versions(versions))
        conditions += [f"python_version {operator} '{version}'" for operator, version in bounds]
    return conditions


def _poetry_versions(constraint: str) -> str:
    """As a PEP 440 specifier. Of alternatives, the last is taken."""
    from poetry.core.constraints.version import parse_constraint

    try:
        text = str(parse_constraint(constraint[:LONGEST_VALUE].rpartition("|")[2]))
    except ValueError:
        return f"=={constraint}"
    return "" if text == "*" else f"=={text}" if text[0].isdigit() else text


def read_pyproject(reading: Reading, file: File, found: Statements) -> None:
    top = read_toml(file)
    project, uv, poetry = table(top, "project"), table(top, "tool", "uv"), table(top, "tool", "poetry")
    indexes = [*_tables(uv.get("index")), *_tables(poetry.get("source"))]
    sources = table(uv, "sources") or (table(poetry, "dependencies") if "dependencies" in project else {})
    dependencies = _Dependencies(reading, file, indexes, sources)
    for versions in strings(project.get("requires-python")):
        require_python(versions, file.line_with("requires-python"), found)
    dependencies.listed(project.get("dependencies"), found, "\ndependencies")
    for section, groups in (
        ("optional-dependencies", table(project, "optional-dependencies")),
        ("dependency-groups", table(top, "dependency-groups")),
    ):
        for name, lines in groups.items():
            dependencies.listed(lines, found.group(canonicalize_name(name)), section, name)
    dependencies.listed(uv.get("dev-dependencies"), found.group("dev"), "dev-dependencies")
    if "dependencies" not in project:
        dependencies.tabled(table(poetry, "dependencies"), found, "[tool.poetry.dependencies]")
    dependencies.tabled(table(poetry, "dev-dependencies"), found.group("dev"), "dev-dependencies]")
    for name in table(poetry, "group"):
        dependencies.tabled(table(poetry, "group", name, "dependencies"), found.group(name), f"group.{name}.")
    limits = Statements()
    for key in ("override-dependencies", "constraint-dependencies"):
        dependencies.listed(uv.get(key), limits, key)
    limits.packages = [replace(package, limit_only=True) for package in limits.packages]
    found.extend(limits)
    pip = dependencies.pip(found)
    for path in strings(table(top, "tool", "setuptools", "dynamic", "dependencies").get("file")):
        pip.include(path, file.line_with(path))
    general = [
        index.get("url") for index in indexes if not index.get("explicit") and index.get("priority") != "explicit"
    ]
    for url in strings(
        [*general, uv.get("index-url"), *strings(uv.get("extra-index-url")), *strings(uv.get("find-links"))]
    ):
        pip.index(url, file.line_with(url))


def read_pipfile(reading: Reading, file: File, found: Statements) -> None:
    top = read_toml(file)
    dependencies = _Dependencies(reading, file, _tables(top.get("source")), {})
    dependencies.tabled(table(top, "packages"), found, "[packages]")
    dependencies.tabled(table(top, "dev-packages"), found.group("dev"), "[dev-packages]")
    for version in strings(table(top, "requires").get("python_version")):
        if numbers(version):
            require_python(in_line(version), file.line_with("python_version"), found)


def read_lock(reading: Reading, file: File, found: Statements) -> None:
    """Its versions and commits hold for the packages that the project asks for. One locked twice decides nothing."""
    rows = _tables(read_toml(file).get("package"))[:MAX_REQUIREMENTS]
    names = [row.get("name") for row in rows]
    lines = {line: number for number, line in enumerate(file.text.split("\n"), 1) if line.startswith("name = ")}
    locked = Statements()
    pip = Pip(reading, locked, Beside(reading, file))
    for row in rows:
        source, name = table(row, "source"), row.get("name")
        if names.count(name) > 1 or "editable" in source or "virtual" in source:
            continue
        count = len(locked.packages)
        pip.requirement(f"{name}=={row.get('version')}", file.line(lines.get(f'name = "{name}"', 1)))
        if (git := _locked_git(source)) and locked.packages[count:]:
            locked.packages[-1] = replace(locked.packages[-1], git=git, versions="")
    found.hints += locked.hints
    found.packages += (replace(package, limit_only=True, remark=LOCKED) for package in locked.packages)


def _locked_git(source: Table) -> Git | None:
    if source.get("type") == "git":
        url, commit, folder = str(source.get("url")), source.get("resolved_reference"), source.get("subdirectory", "")
    else:
        url, _, commit = str(source.get("git", "")).partition("#")
        folder = parse_qs(url.partition("?")[2]).get("subdirectory", [""])[0]
    address = clone_address(url)
    return Git(address, str(commit), str(folder)) if address and commit else None


def read_python_version(reading: Reading, file: File, found: Statements) -> None:
    if version := re.search(r"(?m)^(?:python-)?(3\.\d+)", file.text):
        found.hints.append(Hint("python", in_line(version[1]), Strength.PINNED, file.line_with(version[0]), version[0]))
