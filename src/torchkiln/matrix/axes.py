"""Reads an entry's CUDA, torch, Python and detectron2 versions (its axes), and normalises their spelling."""

import re
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from torchkiln.knowledge.versions import Source, cuda_of, line_of, numbers
from torchkiln.matrix.document import Node
from torchkiln.matrix.problems import Problem, Problems, quoted, suggestion
from torchkiln.matrix.values import text

_NONE = ("none", "null", "~", "no", "false")
_NUMBER = r"[0-9]{1,3}"
_SOURCES: dict[str, Source] = {"wheels": "wheels", "conda-forge": "conda-forge"}


class Versioned(NamedTuple):
    version: str
    cuda: str | None  # what a local part such as "+cu113" says
    node: Node


def read_cuda(node: Node) -> str:
    word = _word(node, "cuda")
    if word == "cpu" or word in _NONE:
        return "cpu"
    word = re.sub(r"^(cuda|\+?cu)?[ _-]?v?", "", word)
    if re.fullmatch(r"[1-9][0-9]?\.[0-9](\.([0-9]{1,3}|[x*]))?", word):
        return line_of(word)
    if re.fullmatch(r"1[0-9]{2}", word):
        return f"{word[:2]}.{word[2]}"
    raise _misspelt(node, "cuda", 'cpu, or a CUDA line such as "11.3"')


def read_python(node: Node, problems: Problems) -> str:
    word = re.sub(r"^(c?python|py|cp)?[ _=-]{0,2}v?", "", _word(node, "python"))
    found = re.fullmatch(rf"([23])\.?([0-9]{{1,2}})(?:\.(?:({_NUMBER})|[x*]))?", word)
    if not found:
        raise _misspelt(node, "python", 'a Python version such as "3.9"')
    line = f"{found[1]}.{int(found[2])}"
    if line == "3.1":
        raise Problem(node.place, 'python cannot be 3.1. Did you mean "3.10"? Quotes keep other tools from cutting it.')
    if found[3]:
        problems.warn(node.place, f"Python {word} is read as {line}: the lock takes its newest release.")
    return line


def read_versioned(node: Node, package: str, example: str) -> Versioned:
    """A line or a release of torch, torchvision or detectron2."""
    word = re.sub(rf"^((py)?{package})?[ _=-]{{0,3}}v?", "", _word(node, package))
    found = re.fullmatch(rf"({_NUMBER}\.{_NUMBER}(?:\.{_NUMBER})?)(?:\.[x*])?(?:\+(cpu|cu[0-9]{{2,3}}))?", word)
    if not found:
        raise _misspelt(node, package, example)
    return Versioned(".".join(map(str, numbers(found[1]))), cuda_of(found[2]) if found[2] else None, node)


def read_torch(node: Node) -> Versioned:
    return read_versioned(node, "torch", 'a line such as "1.10", or a release such as "1.10.2"')


def read_torchvision(node: Node) -> Versioned:
    return read_versioned(node, "torchvision", 'a version such as "0.11.3", or leave it out: it follows from torch')


def read_detectron2(node: Node) -> Versioned | None:
    if _word(node, "detectron2") in _NONE:
        return None
    found = read_versioned(node, "detectron2", '"0.6" or none. A branch or a fork goes under `builds`')
    return found._replace(version=line_of(found.version)) if numbers(found.version)[2:] == (0,) else found


def read_source(node: Node) -> Source:
    word = re.sub(r"[ _]", "-", _word(node, "source"))
    if word not in _SOURCES:
        raise Problem(node.place, f"source cannot be {quoted(word)}. {suggestion(word, _SOURCES)}")
    return _SOURCES[word]


def read_day(node: Node) -> str:
    """Only year, month, day: 03/01/2026 is a different day in different countries."""
    if found := re.fullmatch(r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})([t ][0-9].*)?", _word(node, "as_of")):
        with suppress(ValueError):
            return date(int(found[1]), int(found[2]), int(found[3])).isoformat()
    raise _misspelt(node, "as_of", "a day as year-month-day, such as 2026-03-01")


def _word(node: Node, what: str) -> str:
    return text(node, what).strip("\u2018\u2019\u201c\u201d").lower()


def _misspelt(node: Node, what: str, expected: str) -> Problem:
    return Problem(node.place, f"{what} cannot be {quoted(str(node.value))}. Write {expected}.")
