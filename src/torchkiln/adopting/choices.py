"""The values of an entry, each with why it is there."""

from dataclasses import dataclass, field
from typing import Any

from torchkiln.adopting.statements import Note, NoteKind
from torchkiln.matrix.problems import Place


@dataclass(frozen=True)
class Choice:
    key: str  # "cuda", or the list that it is an item of: "builds", "extras.pypi"
    value: Any
    reason: str = ""
    place: Place | None = None


@dataclass
class Plan:
    choices: list[Choice] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)

    def choose(self, key: str, value: Any, reason: str = "", place: Place | None = None) -> None:
        self.choices.append(Choice(key, value, reason, place))

    def note(self, kind: NoteKind, subject: str, reason: str, place: Place | None) -> None:
        self.notes.append(Note(kind, subject, reason, place))

    def values(self, key: str) -> list[Any]:
        return [choice.value for choice in self.choices if choice.key == key]
