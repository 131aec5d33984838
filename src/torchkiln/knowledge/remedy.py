"""Pins, overrides and patches, which fix a stack, and known limits, which say what it cannot do.

Pin and Override are stored in locks, so a new field must follow the rule in locking/lockfile.py.
"""

from msgspec import Struct


class Pin(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Limits a package's version, if the package is installed at all."""

    package: str
    versions: str  # a PEP 440 specifier such as "<10"
    reason: str


class Override(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Replaces what `package` asks of `dependency`. `versions: none` drops the dependency."""

    package: str
    dependency: str
    versions: str
    reason: str


class Edit(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Replaces text that must occur exactly `count` times in a file under site-packages."""

    path: str
    old: str
    new: str
    count: int = 1


class Patch(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    package: str
    reason: str
    edits: tuple[Edit, ...]


class KnownLimit(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """A check that may fail without failing the gate."""

    check: str
    reason: str
    error: str = ""  # text that the failure must contain; any other failure still counts
    min_capability: str = ""  # holds only on GPUs of this compute capability or later
    remedy: str = ""
    instead: str = ""  # an image that can do it
