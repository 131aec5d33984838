"""Writes a plan as the text of a matrix, with a comment on each choice."""

import json
import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from torchkiln.adopting.choices import Choice, Plan
from torchkiln.adopting.statements import Note, NoteKind
from torchkiln.core.errors import BadInput
from torchkiln.core.redact import redact
from torchkiln.knowledge.catalog import builtin
from torchkiln.matrix.document import parse
from torchkiln.matrix.expand import Expander
from torchkiln.matrix.indexes import read_indexes
from torchkiln.matrix.load import MATRIX_VERSION
from torchkiln.matrix.problems import Place, Problems

WIDTH = 120
LONGEST_TEXT = 200
HEADINGS: dict[NoteKind, str] = {"changed": "Changed", "attention": "To check", "left-out": "Left out"}

_SINGLE_KEYS = ("id", "cuda", "torch", "python", "source", "detectron2", "as_of")
_LIST_KEYS = ("builds", "pins", "files")
_EXTRAS = ("pypi", "conda", "debian")


def finished(plan: Plan, folder: Path, read: Sequence[str]) -> Plan:
    """In the files' order, fit to show, and without the items that `check` would refuse, each of which gets a note."""
    order = {name: number for number, name in enumerate(read)}

    def position(item: Choice | Note) -> tuple[int, Place]:
        place = item.place or Place("", 0)
        return order.get(place.file, len(order)), place

    kept = Plan(notes=list(plan.notes))
    for choice in sorted(plan.choices, key=lambda choice: (position(choice), str(choice.value))):
        if refusal := _refusal(choice, folder):
            subject = choice.value.get("name", choice.key) if isinstance(choice.value, dict) else choice.value
            kept.note("attention", subject, f"Left out, as a matrix cannot hold it: {refusal}", choice.place)
        else:
            kept.choices.append(replace(choice, reason=shown(choice.reason)))
    notes = (replace(note, subject=shown(note.subject), reason=shown(note.reason)) for note in kept.notes)
    kept.notes = sorted(dict.fromkeys(notes), key=position)
    return kept


def _refusal(choice: Choice, folder: Path) -> str | None:
    key, _, inner = choice.key.partition(".")
    text, problems = _flow({inner: choice.value} if inner else choice.value), Problems()
    if not text.isprintable():
        return "it holds a control character."
    try:
        with problems.collecting():
            if key == "indexes":
                read_indexes(parse(text, "", problems), problems)
            else:
                Expander(folder, builtin(), (), problems).settings(parse(f"{key}: {text}", "", problems), "an entry")
        problems.raise_any()
    except BadInput as error:
        return str(error).rpartition(":1: ")[2]
    return None


def shown(text: str) -> str:
    """A project's words for a comment or a terminal: short, on one line, and without credentials."""
    safe = "".join(letter if letter.isprintable() else " " for letter in redact(text[: 15 * LONGEST_TEXT]))
    return safe if len(safe) <= LONGEST_TEXT else f"{safe[:LONGEST_TEXT]}..."


def _flow(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_flow(key)}: {_flow(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_flow, value))}]"
    is_plain = re.fullmatch(r"(?!(?i:null|true|false|yes|no|on|off|y|n)$)[A-Za-z/][\w./=+-]*", value, re.ASCII)
    return value if is_plain else json.dumps(value, ensure_ascii=False)


def comment_on(choice: Choice) -> str:
    return ": ".join(filter(None, (shown(str(choice.place or "")), choice.reason)))


def matrix_text(plan: Plan, read: Sequence[str]) -> str:
    def block(key: str, indent: str, start: str) -> Iterator[str]:
        for choice in (choice for choice in plan.choices if choice.key == key):
            line, comment = f"{indent}{start}{_flow(choice.value)}", comment_on(choice)
            if comment and len(line) + len(comment) + 4 > WIDTH:
                yield from (*_comment(comment, indent), line)
            else:
                yield f"{line}  # {comment}" if comment else line

    def listed(key: str, indent: str) -> list[str]:
        items = list(block(key, f"{indent}  ", "- "))
        return [f"{indent}{key.rpartition('.')[2]}:", *items] if items else []

    indent = "    "
    entry = [line for key in _SINGLE_KEYS for line in block(key, indent, f"{key}: ")]
    if extras := [line for name in _EXTRAS for line in listed(f"extras.{name}", f"{indent}  ")]:
        entry += [f"{indent}extras:", *extras]
    entry += [line for key in _LIST_KEYS for line in listed(key, indent)]
    entry += [line for key in ("env", "workdir") for line in block(key, indent, f"{key}: ")]
    sources = ", ".join(map(shown, read)) or "the imports of the project's code"
    lines = [*_comment(f"Written by `torchkiln adopt` from {sources}.", ""), f"version: {MATRIX_VERSION}"]
    lines += [*listed("indexes", ""), "images:", f"  - {entry[0].lstrip()}", *entry[1:]]
    for kind, heading in HEADINGS.items():
        if notes := summaries(note for note in plan.notes if note.kind == kind):
            lines += ["", f"# {heading}:", *(line for note in notes for line in _comment(f"- {note}", "", "  "))]
    return "\n".join(lines) + "\n"


def summaries(notes: Iterable[Note]) -> list[str]:
    """One line for the notes of one file that share a reason."""
    groups: dict[tuple[str, str], list[Note]] = {}
    for note in notes:
        groups.setdefault((shown(note.place.file) if note.place else "", note.reason), []).append(note)
    lines = []
    for (file, reason), (first, *others) in groups.items():
        if first.place is None:
            lines.append(f"{', '.join(note.subject for note in (first, *others))}. {reason}")
        else:
            more = "".join(f", {note.subject} (line {note.place.line})" for note in others if note.place)
            lines.append(f"{file}:{first.place.line}: {first.subject}{more}. {reason}")
    return lines


def _comment(text: str, indent: str, hanging: str = "") -> list[str]:
    start = f"{indent}# "
    return textwrap.wrap(
        text,
        WIDTH,
        initial_indent=start,
        subsequent_indent=start + hanging,
        break_on_hyphens=False,
        break_long_words=False,
    )
