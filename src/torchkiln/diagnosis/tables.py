"""Reads the YAML tables in data/."""

from pathlib import Path
from typing import TypeVar

import msgspec
import yaml

DATA = Path(__file__).parent / "data"

Table = TypeVar("Table")


def read_table(name: str, shape: type[Table]) -> Table:
    # The base loader leaves every scalar as text, so 1.10 needs no quotes.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    return msgspec.convert(yaml.load((DATA / f"{name}.yaml").read_text(encoding="utf-8"), loader), shape, strict=False)
