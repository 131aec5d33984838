"""Version specifiers as text: comparing them, and making them from other tools' spellings."""

import re
from functools import lru_cache

from packaging.specifiers import InvalidSpecifier, SpecifierSet

from torchkiln.knowledge.versions import line_of


@lru_cache(maxsize=4096)
def overlap(*specifiers: str) -> bool:
    """Whether some version meets them all."""
    return not SpecifierSet(",".join(filter(None, specifiers))).is_unsatisfiable()


def in_line(version: str) -> str:
    return f"=={line_of(version)}.*"


def exact_version(specifier: str) -> str | None:
    found = re.search(r"(?:^|,)==([^,*]+)(?:,|$)", specifier)
    return found[1] if found else None


def tidy(specifier: str) -> str | None:
    """In one spelling, with no local part and no `===`. None if it is no specifier."""
    plain = re.sub(r"\+[\w.-]+", "", specifier).replace("===", "==")
    plain = re.sub(r"([<>]=?\s*[\d.]*\d)\.?\*", r"\1", plain)  # old pips let ">=1.2.*" pass
    try:
        return str(SpecifierSet(plain))
    except InvalidSpecifier:
        return None


def from_conda(versions: str) -> str:
    """The specifier for a conda version as rattler prints it. Alternatives and non-PEP 440 versions give none."""
    parts = [f"=={part}" if part[0].isdigit() else part for part in versions.split(",") if part not in ("", "*")]
    return tidy(",".join(parts)) or ""
