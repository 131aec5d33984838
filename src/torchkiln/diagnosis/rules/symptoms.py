"""The rows of data/symptoms/. docs/symptoms.md explains their keys."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Literal, get_args

from msgspec import Struct

from torchkiln.core.findings import Severity
from torchkiln.diagnosis.tables import read_table

# Where two rows match one line of a log, the earlier wins.
FILES = (
    "checkpoints",
    "containers",
    "exporting",
    "dependencies",
    "loading",
    "importing",
    "gpus",
    "toolchain",
    "compiling",
    "installing",
    "memory",
    "commands",
    "systems",
    "downloads",
    "distributed",
    "companions",
    "models",
    "frameworks",
    "runtimes",
    "rocm",
    "graphics",
    "installers",
    "pythons",
    "media",
    "stated_needs",
    "device_guesses",
    "file_guesses",
    "fallbacks",
    "crashes",
    "failed_steps",
)
# A cause names itself. An effect often follows from another error in the same log. A guess says so little that it
# counts only where nothing else explains the log.
Rank = Literal["cause", "effect", "guess"]
RANKS: tuple[Rank, ...] = get_args(Rank)
_MARKED = re.compile(r"<<(.+?)>>")


@dataclass(frozen=True)
class Phrase:
    text: str  # white space, quotes and case do not count
    # As in its example, a phrase may have to start or end a word: "code 137" is not in "barcode 1370".
    starts_a_word: bool
    ends_a_word: bool


class Symptom(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    code: str
    examples: str  # one to a line, each with the phrase to look for between << and >>
    unlike: str  # a look-alike that must not match
    source: str
    cause: str = ""
    fix: str = ""
    severity: Severity = "error"
    rank: Rank = "cause"
    notice: bool = False  # the program goes on after printing this, though it is not worded as a warning
    # What else must hold.
    before: str = ""
    after: str = ""
    line: str = ""
    unless: str = ""
    frame: str = ""
    mentions: tuple[str, ...] = ()
    lacks: tuple[str, ...] = ()
    when: tuple[str, ...] = ()
    of: str = ""
    # Who is at fault, and the rules about versions that may know more.
    package: str = ""
    confirm: tuple[str, ...] = ()
    suspect: tuple[str, ...] = ()
    look_up: bool = False

    @property
    def phrases(self) -> tuple[Phrase, ...]:
        return _phrases(self.examples)


@cache
def _phrases(examples: str) -> tuple[Phrase, ...]:
    return tuple(dict.fromkeys(map(phrase_of, examples.splitlines())))


def phrase_of(example: str) -> Phrase:
    before, marked, after = _MARKED.split(example)
    text = marked.strip("'\"`")
    opening, _, closing = marked.partition(text)
    before, after = before + opening, closing + after
    return Phrase(text, text[0].isalnum() and not before[-1:].isalnum(), text[-1].isalnum() and not after[:1].isalnum())


def unmarked(example: str) -> str:
    """An example or a look-alike as a log would hold it."""
    return _MARKED.sub(r"\1", example).replace(" \N{PILCROW SIGN} ", "\n")


@cache
def symptoms() -> tuple[Symptom, ...]:
    return tuple(row for name in FILES for row in read_table(f"symptoms/{name}", tuple[Symptom, ...]))
