"""The installation sections of a README or an INSTALL.md, which are all that many projects have."""

import re

from markdown_it import MarkdownIt

from torchkiln.adopting.formats.commands import Machine
from torchkiln.adopting.formats.shell import MAX_BYTES
from torchkiln.adopting.reading import File, Reading
from torchkiln.adopting.specifiers import in_line
from torchkiln.adopting.statements import Axis, Hint, Statements, Strength
from torchkiln.matrix.problems import Place, Problem

_ABOUT_INSTALLING = re.compile(r"install|set ?-?up|environment|requirement|prerequisite|dependenc|安装|环境", re.I)
_AN_ASIDE = re.compile(
    r"\boptional|\bwindows\b|\bmac ?os\b|\bissues?\b|troubleshoot|\bfaq\b|verif|^\W*or\b|alternativ", re.I
)
_INSTALLS = re.compile(r"\b(pip3?|conda|mamba|apt|apt-get|uv|poetry|mim|git|cd|setup\.py|\w+\.sh)\b")
_VERSION = re.compile(
    r"\b(python|pytorch|torch|cuda)\b[\s*_`\]:]{0,6}(≥|>=|=?=?)[\s*_`v]{0,4}(\d{1,2}\.\d{1,2})(\+?)", re.I
)
_SHELLS = ("", "bash", "sh", "shell", "console", "zsh", "shell-session", "commandline", "cmd", "text", "setup")
_AXES: dict[str, Axis] = {"python": "python", "pytorch": "torch", "torch": "torch", "cuda": "cuda"}


def read_markdown(reading: Reading, file: File, found: Statements) -> None:
    if len(file.text) > 2 * MAX_BYTES:
        raise Problem(
            file.line(1), f"the page is longer than {2 * MAX_BYTES // 1000} kB. Name a file that only installs."
        )
    machine = Machine.in_project(reading, found)
    headings = {0: file.path.name}
    level, before = 0, ""
    for token in MarkdownIt("commonmark").disable("inline").parse(file.text):
        place = file.line(token.map[0] + 1 if token.map else 1)
        if token.type == "heading_open":
            level = int(token.tag[1])
        elif token.type == "inline" and level:
            headings = {depth: text for depth, text in headings.items() if depth < level} | {level: token.content}
            level, before = 0, ""
        elif not any(map(_ABOUT_INSTALLING.search, headings.values())):
            continue
        elif token.type == "inline":
            before = token.content
            if not _is_aside(*headings.values()):
                _read_prose(token.content, place, machine)
        elif token.type in ("fence", "code_block") and _INSTALLS.search(token.content):
            if _is_aside(*headings.values(), before):
                found.leave_out("a block of commands", "It is optional, an alternative, or for another system.", place)
            elif token.info.strip().lower() in _SHELLS or "pip install" in token.content:
                commands = re.sub(r"(?m)^[ \t]*(\(\w+\) *)?[$>!%] ?(?=[a-z])", "", token.content)
                machine.run(commands, file.line(place.line + (token.type == "fence")))
    machine.finish()


def _is_aside(*texts: str) -> bool:
    return any(_AN_ASIDE.search(text) and "linux" not in text.lower() for text in texts)


def _read_prose(text: str, start: Place, machine: Machine) -> None:
    for offset, line in enumerate(text.split("\n")):
        place = start._replace(line=start.line + offset)
        for found in _VERSION.finditer(line):
            at_least = (
                found[2] in ("≥", ">=") or found[4] or re.match(r"\S* or (lat|new|high|abo)", line[found.end() :])
            )
            versions = f">={found[3]}" if at_least else in_line(found[3])
            said = re.sub(r"[*_`\]]", "", found[0])
            machine.found.hints.append(Hint(_AXES[found[1].lower()], versions, Strength.IMPLIED, place, said))
        if not _is_aside(line) and not line.startswith("|"):
            for command in re.findall(r"`((?:python3? -m )?(?:pip3?|conda) install [^`]+)`", line):
                machine.run(command, place)
