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
    """Changes a Python file under site-packages, if the file has the fault.

    An `old` that ends in a newline is whole lines, with their indentation, and must stand exactly once. Any other is an
    expression, which is replaced wherever it stands. There is nothing to do where the file, the definition or an
    expression with no `unless` is absent. Other code does not fit, and then the whole patch is left out.
    """

    path: str
    within: str = ""  # the class or function to look in, such as "DefaultTrainer.run_step"
    old: str
    new: str
    unless: str = ""  # a regular expression that shows the fault mended there


class Patch(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    package: str
    reason: str
    edits: tuple[Edit, ...] = ()
    file: str = ""  # in place of edits: a user's diff, relative to the matrix


class KnownLimit(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """A check that may fail without failing the gate."""

    check: str
    reason: str
    error: str = ""  # text that the failure must contain; any other failure still counts
    min_capability: str = ""  # holds only on GPUs of this compute capability or later
    remedy: str = ""
    instead: str = ""  # an image that can do it
