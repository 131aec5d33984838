"""Dockerfiles: the stages that the last one is made from."""

import copy
import io
import json
import posixpath
import re
import shlex
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from dockerfile_parse import DockerfileParser

from torchkiln.adopting import clues
from torchkiln.adopting.formats.commands import Machine
from torchkiln.adopting.formats.folders import MachineFolders
from torchkiln.adopting.formats.pip import Beside
from torchkiln.adopting.formats.shell import MAX_BYTES, expand
from torchkiln.adopting.reading import File, Reading, is_folder
from torchkiln.adopting.statements import Package, Statements
from torchkiln.knowledge.frameworks import DETECTRON2
from torchkiln.matrix.problems import Place, Problem

_HEREDOC = re.compile(r"""(?<!<)<<-?["']?([A-Za-z_]\w*)["']?""")
# These steer the installation alone.
_SET_UP_VARIABLES = r"DEBIAN_\w+|PIP_\w+|UV_\w+|CONDA_\w+|(LD_LIBRARY_)?PATH|\w*CUDA\w*|NVIDIA_\w+|MAX_JOBS|LANG|LC_ALL"


class Instruction(NamedTuple):
    name: str
    value: str  # on one line
    written: str  # with its line breaks, and without its name
    place: Place
    heredoc: str


@dataclass
class Stage:
    base: str
    name: str
    place: Place
    instructions: list[Instruction] = field(default_factory=list)


def read_dockerfile(reading: Reading, file: File, found: Statements) -> None:
    found.last_wins = True
    arguments: dict[str, str] = {}
    stages: list[Stage] = []
    for step in _instructions(file):
        words = [word for word in expand(step.value, arguments).split() if not word.startswith("--")]
        if step.name == "FROM" and words:
            stages.append(Stage(words[0], words[2].lower() if words[2:] else str(len(stages)), step.place))
        elif stages:
            stages[-1].instructions.append(step)
        elif step.name == "ARG":
            arguments |= {name: value for name, value in _pairs(step, arguments) if value is not None}
    if not stages:
        raise Problem(file.line(1), "a Dockerfile needs a FROM line, and this file has none.")
    needed = _needed(stages)
    machines: dict[str, Machine] = {}
    for stage in stages:
        if stage.name not in needed:
            found.leave_out(f"stage {stage.name}", "The last stage does not use it.", stage.place)
            continue
        machine = Machine(reading, found, MachineFolders(reading))
        if parent := machines.get(stage.base.lower()):
            machine.folders, machine.variables = copy.copy(parent.folders), dict(parent.variables)
            machine.system_python = parent.system_python
        else:
            found.hints += clues.in_image(stage.base, stage.place)
            found.leave_out(stage.base, "The base is Debian slim, and the lock supplies the stack.", stage.place)
            if DETECTRON2.name in stage.base.lower():
                found.packages.append(Package(name=DETECTRON2.name, place=stage.place, remark="in the base's name"))
            machine.system_python = clues.system_python(stage.base)
        machines[stage.name] = machine
        for step in stage.instructions:
            _follow(step, machine, Beside(reading, file), arguments)
    for machine in machines.values():
        machine.finish()


def _instructions(file: File) -> list[Instruction]:
    if len(file.text) > MAX_BYTES:
        raise Problem(file.line(1), f"the Dockerfile is longer than {MAX_BYTES // 1000} kB. Shorten it.")
    text, heredocs = _without_heredocs(file.text)
    found, lines = [], text.split("\n")
    for step in DockerfileParser(fileobj=io.BytesIO(text.encode(errors="replace"))).structure:
        if step["instruction"] != "COMMENT":
            written = re.sub(
                r"^\s*\w+(\s+--[\w-]+=\S+)*", "", "\n".join(lines[step["startline"] : step["endline"] + 1])
            )
            heredoc = heredocs.get(step["endline"], "")
            found.append(
                Instruction(step["instruction"], step["value"], written, file.line(step["startline"] + 1), heredoc)
            )
    return found


def _without_heredocs(text: str) -> tuple[str, dict[int, str]]:
    """The parser knows neither heredocs nor blank lines inside an instruction. Both become comments."""
    lines, heredocs, end = text.split("\n"), {}, -1
    last_at = {line.strip(): number for number, line in enumerate(lines)}
    for number, line in enumerate(lines):
        opening = None if number <= end or line.lstrip().startswith("#") else _HEREDOC.search(line)
        if opening and last_at.get(opening[1], 0) > number:
            end = next(at for at in range(number + 1, len(lines)) if lines[at].strip() == opening[1])
            heredocs[number] = "\n".join(lines[number + 1 : end])
        elif number <= end or not line.strip():
            lines[number] = "#"
    return "\n".join(lines), heredocs


def _needed(stages: list[Stage]) -> set[str]:
    needed = {stages[-1].name}
    for stage in reversed(stages):
        if stage.name in needed:
            used = (re.findall(r"\bfrom=([\w.-]+)", step.value.lower()) for step in stage.instructions)
            needed |= {stage.base.lower(), *(name for names in used for name in names)}
            needed |= {other.name for index, other in enumerate(stages) if str(index) in needed}
    return needed


def _pairs(step: Instruction, variables: dict[str, str]) -> list[tuple[str, str | None]]:
    words = _words(step.value)
    if step.name == "ENV" and words and "=" not in words[0]:
        words = [f"{words[0]}={' '.join(words[1:])}"]
    split = (word.partition("=") for word in words)
    return [(name, expand(value, variables) if sign else None) for name, sign, value in split]


def _words(value: str) -> list[str]:
    with suppress(ValueError, RecursionError):
        listed = json.loads(value) if value.startswith("[") else shlex.split(value, comments=True)
        return [str(word) for word in listed]
    return value.split()


def _follow(step: Instruction, machine: Machine, context: Beside, arguments: dict[str, str]) -> None:
    folders, variables = machine.folders, machine.variables
    if step.name in ("ARG", "ENV"):
        for name, value in _pairs(step, variables):
            if (value := value if value is not None else arguments.get(name)) is not None:
                variables[name] = value
            if step.name == "ENV" and not re.fullmatch(_SET_UP_VARIABLES, name):
                machine.found.leave_out(
                    name, "Variables are not carried over. Add those that matter to `env`.", step.place
                )
    elif step.name == "WORKDIR":
        folders.current = folders.absolute(expand(step.value, variables).strip("\"'"))
    elif step.name in ("COPY", "ADD") and "--from=" not in step.value:
        words = _words(re.sub(r"^(--\S+\s+)*", "", expand(step.value, variables)))
        for written in words[:-1]:
            root = machine.reading.root
            if "://" in written:
                machine.found.leave_out(written, "Downloads are not carried over.", step.place)
            elif source := root if written in (".", "./") else context.find(written.lstrip("/")):
                folders.copy(source, words[-1])
                if not is_folder(source):
                    folders.copy(source, posixpath.join(words[-1], source.name))
    elif step.name == "RUN":
        before = folders.current
        machine.variables = dict(variables)
        if step.heredoc and re.fullmatch(r"\s*(\S*sh(\s+-\w+)*\s*)?<<\S+(\s+\S*sh)?\s*", step.written):
            machine.run(step.heredoc, step.place._replace(line=step.place.line + 1))
        else:
            is_list = step.written.lstrip().startswith('["')
            machine.run(shlex.join(_words(step.value)) if is_list else step.written, step.place)
        # What a RUN sets is gone after it. pip's variables, once used, are not noted again.
        machine.variables = {name: value for name, value in variables.items() if name in machine.variables}
        folders.current = before
    elif step.name in ("CMD", "ENTRYPOINT", "USER", "EXPOSE", "VOLUME"):
        machine.found.leave_out(step.name, "How the container starts is not carried over.", step.place)
