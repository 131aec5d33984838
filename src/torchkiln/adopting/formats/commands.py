"""What a script's commands would install: through pip, conda, apt, git and setup.py."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count, pairwise
from pathlib import Path

from torchkiln.adopting import clues
from torchkiln.adopting.addresses import clone_address, has_credentials, is_surely_detectron2, repository_name
from torchkiln.adopting.formats.folders import Clone, MachineFolders
from torchkiln.adopting.formats.pip import Pip
from torchkiln.adopting.formats.shell import ENTER, LEAVE, Command, Script
from torchkiln.adopting.reading import File, Reading, is_file, is_package_folder
from torchkiln.adopting.specifiers import in_line
from torchkiln.adopting.statements import Git, Hint, Package, Statements, Strength
from torchkiln.knowledge.frameworks import DETECTRON2
from torchkiln.matrix.problems import Place, Problem

Words = Sequence[tuple[str, Place]]

MAX_NESTED_SCRIPTS = 10

_WRAPPERS = r"(?:sudo|env|time|exec|command|nohup|-[EH]|\w+=.*)"
# These leave nothing behind that an image would need.
_HARMLESS = re.compile(
    r"echo|printf|set|exit|return|true|false|:|test|\[|ls|cat|rm|rmdir|mkdir|chmod|chown|which|pwd|sleep|trap|read|unset"
    r"|shift|tee|grep|head|tail|hash|deactivate|nvidia-smi|nvcc|apt-key|apt-mark|add-apt-repository|ldconfig"
    r"|update-alternatives|virtualenv|sync|clear|eval"
)
_CONDA_OPTIONS_WITH_VALUE = ("-n", "--name", "-p", "--prefix", "-r", "--root-prefix", "--solver", "--clone")
_CLONE_OPTIONS_WITH_VALUE = ("--depth", "-j", "--jobs", "-c", "--config", "-o", "--origin", "--filter")


@dataclass
class Machine:
    """The state that one file's commands build up."""

    reading: Reading
    found: Statements
    folders: MachineFolders
    variables: dict[str, str] = field(default_factory=dict)
    system_python: str | None = None
    _saved_folders: list[str] = field(default_factory=list)
    _depth: int = 0
    _steps: Iterator[int] = field(default_factory=count)

    @classmethod
    def in_project(cls, reading: Reading, found: Statements) -> "Machine":
        folders = MachineFolders(reading, "/work/project")
        folders.copy(reading.root, ".")
        return cls(reading, found, folders)

    def run(self, text: str, start: Place) -> None:
        if self._depth >= MAX_NESTED_SCRIPTS:
            raise Problem(start, f"scripts call each other more than {MAX_NESTED_SCRIPTS} deep. Name the last one.")
        self._depth += 1
        try:
            for command in Script(text, start, self.variables, self._steps).commands():
                self.command(command)
        finally:
            self._depth -= 1

    def finish(self) -> None:
        for clone in self.folders.clones.values():
            if clone.installed:
                continue
            if is_surely_detectron2(clone.git.url):  # used from its folder, or installed in a way not understood
                self.found.packages.append(Package(name=DETECTRON2.name, git=clone.git, place=clone.place))
            else:
                advice = "It is cloned but not installed. If the code needs it, add it under `builds` or `files`."
                self.found.warn(clone.git.url, advice, clone.place)

    def command(self, command: Command) -> None:
        words = list(command.words)
        while words[1:] and re.fullmatch(_WRAPPERS, words[0][0]):
            del words[0]
        (path, place), *rest = words
        program, first = posixpath.basename(path), rest[0][0] if rest else ""
        pip = Pip(self.reading, self.found, self.folders, command.env)
        if re.fullmatch(r"python[\d.]*|\$\{?PYTHON\w*\}?", program):
            self._python(program, rest, command, place)
        elif re.fullmatch(r"pip[\d.]*|mim", program):
            self._pip(pip, rest, place)
        elif program in ("uv", "poetry", "pdm", "pipenv", "pyenv"):
            self._project_tool(pip, rest, command, place)
        elif program in ("conda", "mamba", "micromamba"):
            self._conda(pip, rest, command)
        elif program in ("apt", "apt-get", "aptitude"):
            self._apt(rest)
        elif program == "git":
            self._git(rest, place)
        elif program in ("cd", "pushd", ENTER, "popd", LEAVE):
            self._change_folder(program, first)
        elif program in ("bash", "sh", "zsh", "source", "."):
            self._script(rest, in_subshell=program.endswith("sh"))
        elif program.endswith(".sh"):
            self._script(words, in_subshell=True)
        elif not _HARMLESS.fullmatch(program):
            self._skip(program, place)

    def _skip(self, what: str, place: Place) -> None:
        self.found.leave_out(what, "This command installs no package, so it is not carried over.", place)

    def _change_folder(self, program: str, folder: str) -> None:
        if program in ("popd", LEAVE) or folder == "-":
            self.folders.current = self._saved_folders.pop() if self._saved_folders else self.folders.current
            return
        if program != "cd":
            self._saved_folders.append(self.folders.current)
        # A variable that is not known mostly holds the script's own folder or the project's.
        if folder and not (folder.startswith("$") and "/" not in folder and "HOME" not in folder):
            self.folders.current = self.folders.absolute(folder)

    def _script(self, words: Words, *, in_subshell: bool) -> None:
        options = [word for word, _ in words if word.startswith("-")]
        for word, place in [pair for pair in words if pair[0] not in options and pair[0] != "pipefail"][:1]:
            before, path = self.folders.current, self._local(word)
            if any(re.fullmatch(r"-\w*c", option) for option in options):
                self.run(word, place)
            elif path and is_file(path) and path.suffix in (".sh", ".bash"):
                if not self.reading.has_read(path):
                    file = self.reading.open(path)
                    self.run(file.text, file.line(1))
            elif "conda" in word.lower():
                self.found.hints += clues.in_build_name(posixpath.basename(word), Strength.IMPLIED, place, word)
            elif word.endswith("make.sh") and self.folders.clone_at(word):  # by custom, it runs the setup.py beside it
                self._install_folder(posixpath.dirname(word), (), place)
            elif not re.search(r"activate|bashrc|profile", word):
                self._skip(word, place)
            self.folders.current = before if in_subshell else self.folders.current

    def _local(self, path: str) -> Path | None:
        found = None if self.folders.clone_at(path) else self.folders.find(path)
        return found if isinstance(found, Path) else None

    def _python(self, program: str, words: Words, command: Command, place: Place) -> None:
        self.found.hints += clues.in_build_name(program, Strength.STATED, place, program)
        texts = [word for word, _ in words]
        if "-m" in texts[:-1] and texts[texts.index("-m") + 1] in ("pip", "mim", "uv"):
            self.command(replace(command, words=tuple(words[texts.index("-m") + 1 :])))
        elif texts and posixpath.basename(texts[0]) == "setup.py":
            if {"install", "develop", "build", "build_ext", "bdist_wheel"} & set(texts):
                self._install_folder(posixpath.dirname(texts[0]), command.env, place)
        elif texts and not {"venv", "-c", "--version", "-V", "get-pip.py", "ensurepip"} & set(texts):
            self._skip(f"{program} {texts[0]}", place)

    def _install_folder(self, folder: str, env: tuple[tuple[str, str], ...], place: Place) -> None:
        if not folder and (local := self._local(".")) and not is_package_folder(local):
            self._enter_last_clone()
        Pip(self.reading, self.found, self.folders).folder(Package(name="", place=place, env=env), folder or ".")

    def _enter_last_clone(self) -> None:
        """Instructions often leave out the `cd` after a clone."""
        for folder, clone in list(self.folders.clones.items())[-1:]:
            if posixpath.dirname(folder) == self.folders.current and not clone.installed:
                self.folders.current = folder

    def _pip(self, pip: Pip, words: Words, place: Place) -> None:
        texts = [word for word, _ in words]
        verb = next((word for word in texts if word in ("install", "sync", "uninstall", "wheel")), None)
        if verb == "uninstall":
            self._skip(" ".join(["pip", *texts]), place)
        elif verb == "sync":
            for path in texts[texts.index(verb) + 1 :]:
                pip.arguments([("-r", place), (path, place)] if not path.startswith("-") else [])
        elif verb:
            pip.arguments(words[texts.index(verb) + 1 :])
            for name in ("PIP_INDEX_URL", "PIP_EXTRA_INDEX_URL", "PIP_FIND_LINKS", "UV_EXTRA_INDEX_URL"):
                for url in self.variables.pop(name, "").split():
                    pip.index(url, place)
            for path in self.variables.pop("PIP_CONSTRAINT", "").split():
                pip.constraints(path, place)

    def _project_tool(self, pip: Pip, words: Words, command: Command, place: Place) -> None:
        texts = [word for word, _ in words]
        verb, joined = texts[0] if texts else "", " ".join(texts)
        if python := re.search(r"(?:--python|-p|install|pin|use|global|local)[ =](?:python)?(3\.\d+)", joined):
            self.found.hints.append(Hint("python", in_line(python[1]), Strength.PINNED, place, python[0]))
        if verb in ("pip", "run") and words[1:]:
            self.command(replace(command, words=tuple(words[verb == "run" :])))
        elif verb == "add":
            pip.arguments(words[1:])
        elif verb in ("sync", "install") and not python:
            extras = ",".join(re.findall(r"(?:--extras?|--group|--with|-E)[ =]([\w,-]+)", joined))
            pip.requirement(f".[{extras}]", place)

    def _conda(self, pip: Pip, words: Words, command: Command) -> None:
        from torchkiln.adopting.formats import conda  # its solver library is slow to import

        verb, specs, rest = "", [], list(words)[::-1]
        while rest:
            word, place = rest.pop()
            option, _, value = word.partition("=")
            takes_value = option in ("-c", "--channel", "-f", "--file", *_CONDA_OPTIONS_WITH_VALUE)
            value = rest.pop()[0] if takes_value and not value and rest else value
            if option in ("-c", "--channel"):
                conda.read_channel(value, place, self.found)
            elif option in ("-f", "--file") and verb in ("create", "install", "update"):
                pip.include(value, place)
            elif verb == "run" and not word.startswith("-"):
                self.command(replace(command, words=((word, place), *rest[::-1])))
                return
            elif not word.startswith("-") and (verb or word != "env"):
                specs += [(word, place)] if verb in ("create", "install") else []
                verb = verb or word
        conda.read_specs(pip, specs)

    def _apt(self, words: Words) -> None:
        texts = [word for word, _ in words]
        start = texts.index("install") + 1 if "install" in texts else len(texts)
        for before, (word, place) in zip(texts[start - 1 :], words[start:], strict=False):
            if word.startswith("-") or before in ("-o", "-t"):
                continue
            self.found.debian.append((word, place))
            if python := re.match(r"python(3\.\d+)", word):
                self.found.hints.append(Hint("python", in_line(python[1]), Strength.STATED, place, word))
            elif self.system_python and re.fullmatch(r"python3(-pip|-dev|-venv)?", word):
                said = "the python3 of the image's distribution"
                self.found.hints.append(Hint("python", in_line(self.system_python), Strength.IMPLIED, place, said))

    def _git(self, words: Words, place: Place) -> None:
        texts, folder = [word for word, _ in words], "."
        while texts[1:] and texts[0] in ("-C", "-c"):
            folder, texts = texts[1] if texts[0] == "-C" else folder, texts[2:]
        if texts[:1] == ["clone"]:
            self._clone(texts[1:], place)
        elif texts[:1] in (["checkout"], ["switch"], ["reset"]) and not {"--", "FETCH_HEAD", "."} & set(texts):
            if folder == ".":
                self._enter_last_clone()
            named = [word for before, word in pairwise(texts) if before != "-b" and word[0] != "-"]
            if (held := self.folders.clone_at(folder)) and named:
                held[0].git = replace(held[0].git, rev=re.sub(r"^(tags|origin)/", "", named[0]))
        elif texts[:1] == ["fetch"] and re.fullmatch(r"[0-9a-f]{40}", texts[-1]):
            if held := self.folders.clone_at(folder):
                held[0].git = replace(held[0].git, rev=texts[-1])
        elif texts[:1] in (["apply"], ["am"], ["cherry-pick"], ["merge"]):
            self.found.warn(f"git {texts[0]}", "The source is built without this change. See `patches`.", place)

    def _clone(self, words: list[str], place: Place) -> None:
        rev, plain, rest = "HEAD", [], words[::-1]
        while rest:
            option, _, value = (word := rest.pop()).partition("=")
            if option in ("-b", "--branch", *_CLONE_OPTIONS_WITH_VALUE):
                value = value or (rest.pop() if rest else "")
                rev = value if option in ("-b", "--branch") else rev
            elif not word.startswith("-"):
                plain.append(word)
        url = clone_address(plain[0]) if plain else None
        if url is None:
            self._skip(" ".join(["git clone", *plain[:1]]), place)
            return
        if has_credentials(plain[0]):
            self.found.leave_out("credentials", "git's credential helper must supply them.", place)
        target = plain[1] if plain[1:] else re.split(r"[/:]", url)[-1].removesuffix(".git")
        if repository_name(url) in self.reading.own_names:
            self.folders.copy(self.reading.root, target)
        else:
            self.folders.clones[self.folders.absolute(target)] = Clone(Git(url, rev), place)


def read_script(reading: Reading, file: File, found: Statements) -> None:
    found.last_wins = True
    machine = Machine.in_project(reading, found)
    if is_package_folder(file.path.parent):
        machine.folders.current = machine.folders.absolute(reading.name_of(file.path.parent))
    machine.run(file.text, file.line(1))
    machine.finish()
