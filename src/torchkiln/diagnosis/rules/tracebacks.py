"""Reads the frames of a traceback, as Python, IPython, Colab and rich print them. It may lack its start or its end."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from torchkiln.diagnosis.rules.log import Hit, Log, plain_path

CUT_OFF = " The text stops before the error itself."
_START = "most recent call last"
_LONGEST = 30_000  # characters
_MOST_TRACEBACKS = 4
_LONGEST_LINE = 500
_FRAMES = (
    r'File "(?P<path>[^"]*)(?:"(?:, line \d+)?(?:,? in\b ?(?P<function>\S*))?|$)',
    r"(?:File |\[)?(?P<path>[^\"'=]*?\.pyx?)(?::\d+,?|\]\(\S*\)|(?= in ))(?: +in\b ?(?P<function>[^\s(]*)|[ |]*$)",
    r"\[?(?P<path><ipython-input|Cell In|Input In)(?P<function>)",
)
_CURRENT_LINE = re.compile("(?:-+> ?|\u2771 )\\d+[ |]*")
_INSTALLED = re.compile(r"-packages/([A-Za-z_]\w{0,60})")
_STANDARD = re.compile(r"^<frozen|/lib(?:64)?/python[\d.]+/|/Lib/|/lib/(?:importlib|ctypes|runpy)")
# These only report that the process which they started has failed. Its own traceback stands above theirs.
_LAUNCHERS = re.compile(r"torch/(?:distributed/(?:launch|run|elastic)|multiprocessing/spawn)")


@dataclass(frozen=True)
class Frame:
    hit: Hit  # the line that names the file
    path: str  # as plain_path gives it
    function: str  # empty at a module's top level, or if the line was cut short
    source: str

    @property
    def package(self) -> str:
        """The installed module that holds the file, if one does."""
        found = _INSTALLED.search(self.path)
        return found[1] if found else ""

    @property
    def is_whole(self) -> bool:
        """False if the text ends within the path, before the name of an installed package is sure."""
        return bool(self.source or re.search(r"-packages/[^/]+[/.]", self.path))

    @property
    def is_pythons(self) -> bool:
        return not self.package and bool(_STANDARD.search(self.path))

    @property
    def imports(self) -> str:
        """The module that the line imports, if it is an import. It starts with a dot if it is a relative one."""
        found = re.match(r"from ([\w.]+) import\b|import ([\w.]+)", self.source)
        return (found[1] or found[2]) if found else ""


class Traceback(NamedTuple):
    frames: tuple[Frame, ...]  # the outermost first
    error: Hit | None  # None if the text stops before it


def last_traceback(log: Log) -> Traceback | None:
    """The last one that is not a launcher's, or else a launcher's."""
    found = [each for start, end in _stretches(log) if (each := _read(log, start, end))]
    return next((each for each in found if not _LAUNCHERS.search(each.frames[-1].path)), next(iter(found), None))


def _stretches(log: Log) -> Iterator[tuple[int, int]]:
    """Where tracebacks may stand, the last first. People also paste frames without their heading."""
    end = len(log.text)
    for _ in range(_MOST_TRACEBACKS):
        start = log.text.rfind(_START, 0, end)
        if start < 0:
            if end == len(log.text):
                end = min(end, log.exception.end + _LONGEST_LINE) if log.exception else end
                yield max(0, end - _LONGEST), end
            return
        yield start, min(end, start + _LONGEST)
        end = start


def _read(log: Log, start: int, end: int) -> Traceback | None:
    frames: list[Frame] = []
    for line in re.compile(r"[^\n]+").finditer(log.text, start, end):
        text = line[0][:_LONGEST_LINE]
        if frames and (error := log.exception_at(line.start())):
            return Traceback(tuple(frames), error)
        if found := next(filter(None, (re.match(shape, text) for shape in _FRAMES)), None):
            function = (found["function"] or "").removeprefix("<module>").removeprefix("<cell")
            frames.append(Frame(Hit(log, *line.span()), plain_path(found["path"]), function, ""))
        elif frames and ((marked := _CURRENT_LINE.match(text)) or not frames[-1].source):
            last = frames[-1]
            frames[-1] = Frame(last.hit, last.path, last.function, text[marked.end() if marked else 0 :])
    return Traceback(tuple(frames), None) if frames else None
