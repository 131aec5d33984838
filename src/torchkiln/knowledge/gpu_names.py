"""Finds a card in the tables, however its name is spelled."""

import re
from collections.abc import Iterable

from msgspec import Struct

from torchkiln.knowledge.architectures import JETSON
from torchkiln.knowledge.rows import GpuFamily

# Words that never tell two capabilities apart, and that people leave out.
_BRANDS = frozenset({"nvidia", "geforce", "tesla", "rtx", "gtx", "grid"})
_MEMORY = re.compile(r"\b\d+ ?gi?b\b")
# A model is a number with at most two letters before it. "rtx4090" and "1080ti" are two words each.
_WORD = re.compile(r"nvidia|geforce|tesla|quadro|titan|[rg]tx|[a-z]{0,2}\d+|[a-z]+", re.ASCII)


class Card(Struct, frozen=True):
    name: str
    capability: str
    arm: bool = False  # it comes only with an Arm processor


def card_of(capability: str, families: Iterable[GpuFamily]) -> Card:
    """A GPU of which only the capability is known."""
    on_arm = {family.arm for family in families if family.capability == capability}
    return Card("a GPU", capability, arm=capability in JETSON or on_arm == {True})


def find_card(name: str, families: Iterable[GpuFamily]) -> Card | None:
    """The card whose name shares most words with `name`, so that "RTX 6000 Ada" is not the "Quadro RTX 6000"."""
    given = _words(name)
    matches = [
        (len(words), Card(card, family.capability, family.arm))
        for family in families
        for card in family.cards
        if (words := _words(card)) and words <= given
    ]
    most = max((count for count, _ in matches), default=0)
    best = [card for count, card in matches if count == most]
    return best[0] if len({card.capability for card in best}) == 1 else None


def _words(name: str) -> frozenset[str]:
    words = frozenset(_WORD.findall(_MEMORY.sub(" ", name[:200].lower())))
    # Only the brand tells a TITAN RTX or a GTX TITAN X from the other TITANs.
    return words - (_BRANDS - {"rtx", "gtx"} if "titan" in words else _BRANDS)
