"""pip's arguments, which are also the lines of a requirements file."""

import os
import posixpath
import re
import shlex
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Protocol
from urllib.parse import unquote

from packaging.markers import InvalidMarker, Marker
from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import InvalidWheelFilename, canonicalize_name, parse_wheel_filename

from torchkiln.adopting import clues
from torchkiln.adopting.addresses import has_credentials, package_in, pip_git
from torchkiln.adopting.reading import File, Reading, exists, is_package_folder, too_many
from torchkiln.adopting.specifiers import tidy
from torchkiln.adopting.statements import Git, Package, Statements
from torchkiln.adopting.tables import tables
from torchkiln.knowledge.frameworks import DETECTRON2, STACK_PACKAGES
from torchkiln.matrix.problems import Place, Problem
from torchkiln.matrix.requirements import MAX_REQUIREMENTS, logical_lines
from torchkiln.matrix.values import LONGEST_VALUE

NOT_A_REQUIREMENT = "It is not a requirement that pip would accept."

_INDEX_OPTIONS = ("-i", "--index-url", "--extra-index-url", "-f", "--find-links", "--index", "--default-index")
_OTHER_OPTIONS_WITH_VALUE = (
    *("--trusted-host", "--no-binary", "--only-binary", "--hash", "-t", "--target", "--prefix", "--root", "--src"),
    *("--cache-dir", "--timeout", "--default-timeout", "--retries", "--proxy", "--cert", "--upgrade-strategy"),
    *("--global-option", "--install-option", "--build-option", "-C", "--config-settings", "--progress-bar"),
    *("--use-feature", "--use-deprecated", "--root-user-action", "--index-strategy", "--python", "-p", "--platform"),
    *("--link-mode", "--prerelease", "--exclude-newer", "--group", "--extra", "--source", "--torch-backend", "--log"),
)
_COMMAND = re.compile(
    r"(sudo |python3? -m |uv )?(pip3?|conda|mamba|apt|apt-get|mim) (install|create) |git c|cd [\w./~]"
)
_NAME = r"[A-Za-z0-9][\w.-]*"


class Folders(Protocol):
    def find(self, path: str) -> Path | Git | None:
        """What a path names: something in the project, a folder of a cloned repository, or nothing known."""

    def absolute(self, path: str) -> str: ...


@dataclass(frozen=True)
class Beside:
    """Paths in a file start from its folder, or else from the project's."""

    reading: Reading
    file: File

    def find(self, path: str) -> Path | None:
        path = path.replace("\\", "/")
        options = (Path(os.path.normpath(start / path)) for start in (self.file.path.parent, self.reading.root))
        return None if path.startswith("/") else next(filter(exists, options), None)

    def absolute(self, path: str) -> str:
        return posixpath.normpath(posixpath.join("/", self.file.name, "..", path.replace("\\", "/")))


@dataclass(frozen=True)
class Pip:
    reading: Reading
    found: Statements
    folders: Folders
    env: tuple[tuple[str, str], ...] = ()

    def line(self, line: str, place: Place) -> None:
        """One line of a requirements file."""
        requirement, options = re.split(r"(?:^|(?<=\s))(?=-[A-Za-z-])|$", line[: 50 * LONGEST_VALUE], maxsplit=1)
        if requirement.strip():
            self.requirement(requirement.strip(), place)
        if editable := re.fullmatch(r"(?:-e|--editable)[\s=]+(.+?)(?:\s+--.*)?", options[:LONGEST_VALUE]):
            self._option("-e", editable[1].strip("'\""), place)
        elif not options.startswith("--hash"):
            try:
                self.arguments((word, place) for word in shlex.split(options.replace("\\", "/")))
            except ValueError:
                self.found.warn(line, NOT_A_REQUIREMENT, place)

    def arguments(self, words: Iterable[tuple[str, Place]]) -> None:
        rest = list(words)[::-1]
        while rest:
            word, place = rest.pop()
            if rest[1:] and rest[-1][0] in ("@", "==", ">=", "<="):
                word += rest.pop()[0] + rest.pop()[0]
            if word.startswith("..."):  # how instructions abridge a command
                continue
            if not word.startswith("-"):
                self.requirement(word, place)
                continue
            attached = re.fullmatch(r"(--[\w-]+)=(.*)|(-[rcefi])=?(.{3,}|\.)", word)
            option, value = (attached[1] or attached[3], attached[2] or attached[4] or "") if attached else (word, "")
            option = f"-{option[-1]}" if re.fullmatch(r"-[qUvI]+[rcefi]", option) else option
            takes_value = ("-r", "--requirement", "-c", "--constraint", "-e", "--editable", *_INDEX_OPTIONS)
            if not attached and rest and option in (*takes_value, *_OTHER_OPTIONS_WITH_VALUE):
                value = rest.pop()[0]
            self._option(option, value, place)

    def _option(self, option: str, value: str, place: Place) -> None:
        if option in ("-r", "--requirement"):
            self.include(value, place)
        elif option in ("-c", "--constraint"):
            self.constraints(value, place)
        elif option in ("-e", "--editable"):
            self.requirement(value if re.search(r"[/:]|^\.", value) else f"./{value}", place)
        elif option in _INDEX_OPTIONS:
            self.index(value, place)
        elif option == "--torch-backend":
            self.found.hints += clues.in_index(f"torch/{value}", place)
        elif option == "--no-deps":
            self.found.warn(option, "The lock follows every package's requirements. `overrides` can drop one.", place)

    def include(self, path: str, place: Place, into: Statements | None = None) -> None:
        target = self.folders.find(path.removeprefix("file:"))
        self.reading.include(target if isinstance(target, Path) else None, path, place, into or self.found)

    def constraints(self, path: str, place: Place) -> None:
        self.include(path, place, limits := Statements())
        limits.packages = [replace(package, limit_only=True) for package in limits.packages]
        self.found.extend(limits)

    def index(self, url: str, place: Place) -> None:
        hints = clues.in_index(url, place)
        self.found.hints += hints
        if "rocm" in url:
            self.found.warn(url, _NOT_ROCM, place)
        elif hints or "pytorch" in url:
            self.found.leave_out(url, "The entry's stack decides the index.", place)
        elif re.search(r"pypi|/simple/?$", url) and "nvidia" not in url:
            self.found.leave_out(url, "For a mirror of PyPI, set TORCHKILN_PYPI_MIRROR.", place)
        else:
            self.found.warn(url, "This index is not used. Its packages are looked for on PyPI: check each.", place)

    def requirement(self, text: str, place: Place, build: str = "") -> None:
        """A name with versions, an address or a path. `build` is what else names its build, as its index may."""
        if len(self.found.packages) >= MAX_REQUIREMENTS:
            raise too_many(place)
        if len(text) > LONGEST_VALUE:
            self.found.warn(text, NOT_A_REQUIREMENT, place)
            return
        body, _, condition = (part.strip() for part in text.partition(";"))
        try:
            marker = Marker(condition) if condition else None
        except (InvalidMarker, RecursionError):
            self.found.warn(text, "Its marker cannot be read, and is taken to hold.", place)
            marker = None
        package = Package(name="", place=place, marker=marker, env=self.env)
        if named := re.fullmatch(
            rf"({_NAME}) *(?:\[([^\]]*)\])? *@ *(?![\w.-]+:(?!//))(.+)|({_NAME}) *@ *(file:.+)", body
        ):
            name = canonicalize_name(named[1] or named[4])
            self._located(replace(package, name=name, extras=_extras(named[2])), named[3] or named[5])
        elif re.search(r"[/\\]|^\.|\.(whl|zip|tar\.gz)$", body):
            self._located(package, body)
        else:
            self._on_index(package, body, build)

    def add(self, package: Package, build: str, said: str) -> None:
        package = replace(package, name=tables().renamed.get(package.name, package.name))
        self.found.packages.append(package)
        if "rocm" in build:
            self.found.warn(said, _NOT_ROCM, package.place)
        self.found.hints += clues.in_package(package, build, said)

    def _on_index(self, package: Package, body: str, build: str) -> None:
        # `pip list` and conda write a version with a space or one sign, and people copy that.
        if loose := re.fullmatch(rf"({_NAME})(?:\s+|\s*=\s*)(\d[\w.+*]*)", body):
            body = f"{loose[1]}=={loose[2]}"
        parts = re.fullmatch(rf"({_NAME}\s*(?:\[[^\]]*\])?)\s*\(?([<>=!~].*?)?\)?,?", body)
        versions = tidy(parts[2] or "") if parts else None
        requirement = None
        with suppress(InvalidRequirement):
            requirement = Requirement(parts[1]) if parts else None
        if requirement is None:
            self.found.warn(body, NOT_A_REQUIREMENT, package.place)
            return
        if versions is None:
            self.found.warn(body, "Its version cannot be read, so it is not pinned.", package.place)
        name, local = canonicalize_name(requirement.name), body.partition("+")[2]
        package = replace(package, name=name, versions=versions or "", extras=_extras(",".join(requirement.extras)))
        self.add(package, f"{local} {build}", f"{body} {build}".strip())

    def _located(self, package: Package, location: str) -> None:
        location, extras = location.rsplit("[", 1) if re.search(r"\[[\w, -]*\]$", location) else (location, "")
        egg = re.search(rf"[#&]egg=({_NAME}?)(?:-\d+\.[\w.]*)?(?:[&\[=]|$)", location)
        name = package.name or (canonicalize_name(egg[1]) if egg else "")
        package = replace(package, name=name, extras=package.extras or _extras(extras))
        filename = unquote(re.split(r"[#?]", location)[0]).rpartition("/")[2]
        if git := pip_git(location):
            if has_credentials(location):
                self.found.leave_out("credentials", "git's credential helper must supply them.", package.place)
            self.add(replace(package, name=name or package_in(git), git=git), "", location)
        elif filename.endswith(".whl"):
            self._wheel(package, location, filename)
        elif "://" in location and not location.startswith("file:"):
            self.found.warn(location, _FROM_ADDRESS, package.place)
        else:
            self.folder(package, re.sub(r"^file:(//)?|#.*", "", location))

    def folder(self, package: Package, path: str) -> None:
        target = self.folders.find(path)
        if isinstance(target, Git):
            self.add(replace(package, name=package.name or package_in(target), git=target), "", path)
        elif target and (is_package_folder(target) or target == self.reading.root or not package.name):
            self.found.packages.append(replace(package, path=target))
        elif package.name:
            # `pip freeze` writes the folder in which conda built a package.
            self.add(replace(package, remark="`pip freeze` gave no version"), "", path)
        elif posixpath.basename(self.folders.absolute(path)).lower().startswith(DETECTRON2.name):
            self.found.warn(path, "This checkout is not in the project, so the official one stands in.", package.place)
            self.add(replace(package, name=DETECTRON2.name), "", path)
        else:
            self.found.warn(
                self.folders.absolute(path).rpartition("/")[2],
                "It is not in the project. Add it under `builds`.",
                package.place,
            )

    def _wheel(self, package: Package, location: str, filename: str) -> None:
        try:
            name, version, _, _ = parse_wheel_filename(filename)
        except InvalidWheelFilename:
            self.found.warn(location, _FROM_ADDRESS, package.place)
            return
        package = replace(package, name=name, versions=f"=={version.public}")
        folders = re.sub(r"^\w+://[^/]*", "", location.rpartition("/")[0]) if name in STACK_PACKAGES else ""
        build = f"{filename.partition('-')[2] if 'abi3' not in filename else version.local} {folders}"
        if name in (*STACK_PACKAGES, "torchaudio", *tables().compiled) or location.startswith("file:"):
            self.add(package, build, filename)
        else:
            self.found.warn(f"{name} {version}", _FROM_ADDRESS, package.place)


_NOT_ROCM = "It is for ROCm, and images are for CUDA or the CPU."
_FROM_ADDRESS = "An entry takes no file by its address. If PyPI has it, add it to `extras`; if not, to `builds`."


def _extras(text: str | None) -> tuple[str, ...]:
    return tuple(sorted(canonicalize_name(name) for name in re.findall(_NAME, text or "", re.ASCII)))


def read_requirements(reading: Reading, file: File, found: Statements) -> None:
    lines = [line for line in logical_lines(file.text) if not re.fullmatch(r"Package +Version.*|[- ]+", line[1])]
    if len(lines) > MAX_REQUIREMENTS:
        raise too_many(file.line(1))
    own = Statements()
    pip = Pip(reading, own, Beside(reading, file))
    commands = {number: line for number, line in lines if _COMMAND.match(line)}
    for number, line in lines:
        if number not in commands:
            pip.line(line, file.line(number))
    if commands:  # pip would refuse them, but people keep their notes here
        from torchkiln.adopting.formats.commands import read_script

        script = "\n".join(commands.get(number, "") for number in range(1, max(commands) + 1))
        read_script(reading, replace(file, text=script), own)
    refused = [note for note in own.notes if note.reason == NOT_A_REQUIREMENT and note.place]
    if 2 * len(refused) > len(lines):
        raise Problem(refused[0].place or file.line(1), "this is not a requirements file: most lines name no package.")
    found.extend(own)


def strings(value: Any) -> list[str]:
    """The texts in a value that should be a list of them."""
    return [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, str)]
