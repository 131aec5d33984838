"""Versions as people paste them, which may be unknown, truncated or never released."""

import re

from torchkiln.knowledge.versions import numbers


def plain(version: str) -> str:
    """The numbers alone: 1.10.1 of 1.10.1+cu113."""
    return ".".join(map(str, numbers(version)))


def at_least(version: str, floor: str) -> bool:
    return numbers(version) >= numbers(floor)


def below(version: str, ceiling: str) -> bool:
    """False where the version is not known."""
    return () < numbers(version) < numbers(ceiling)


def is_own_build(version: str) -> bool:
    """Nightlies, NVIDIA's containers and builds from source, which are in no table of releases."""
    return bool(re.search(r"\d(?:a|b|rc)\d|\.dev|\.nv|\+(?!cpu|cu\d|rocm)", version))
