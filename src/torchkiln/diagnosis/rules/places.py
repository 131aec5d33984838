"""Explains a traceback by where it ends, when its error is unknown or cut off. The rows are in data/places.yaml."""

import re
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from torchkiln.core.findings import Finding
from torchkiln.diagnosis.rules.failed_imports import failed_import
from torchkiln.diagnosis.rules.fields import fill
from torchkiln.diagnosis.rules.log import Log
from torchkiln.diagnosis.rules.missing_names import removal_of
from torchkiln.diagnosis.rules.scene import Scene, package_at_fault
from torchkiln.diagnosis.rules.stack import Stack
from torchkiln.diagnosis.rules.tracebacks import CUT_OFF, Traceback, last_traceback
from torchkiln.diagnosis.rules.wording import finding
from torchkiln.diagnosis.tables import read_table


class Place(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    code: str
    within: str
    examples: str
    unlike: str
    cause: str
    fix: str
    package: str = ""


@cache
def places() -> tuple[Place, ...]:
    return read_table("places", tuple[Place, ...])


def explain_traceback(log: Log, stack: Stack) -> Finding | None:
    traceback = last_traceback(log)
    if traceback is None or log.mentions("KeyboardInterrupt"):
        return None
    by_place, by_import = _by_place(traceback, stack), failed_import(traceback, stack)
    # TorchScript also compiles code during an import, which is no export.
    if by_place and not (by_import and by_place.code == "export-unsupported"):
        return by_place
    return _by_last_import(traceback, stack) or by_import


def _by_last_import(traceback: Traceback, stack: Stack) -> Finding | None:
    """The text stops at a line that imports something which a release is known to have removed."""
    frame = traceback.frames[-1]
    if traceback.error or not frame.imports:
        return None
    names = re.findall(r"\w+", frame.source.partition(" import ")[2])
    scene = Scene(frame.hit, stack, "")
    found = (removal_of(scene, dotted) for dotted in (*(f"{frame.imports}.{name}" for name in names), frame.imports))
    if removal := next(filter(None, found), None):
        return replace(removal, severity="warning", message=removal.message + CUT_OFF)
    return None


def _by_place(traceback: Traceback, stack: Stack) -> Finding | None:
    """Always a warning: the place makes a cause likely, and only the message could make it sure."""
    frames = [frame for frame in traceback.frames if not frame.is_pythons and frame.is_whole]
    frame = (frames or traceback.frames)[-1]
    where = f"{frame.path} {frame.function} {frame.source}"
    row = next((row for row in places() if re.search(row.within, where)), None)
    if row is None:
        return None
    hit = traceback.error or frame.hit
    scene = Scene(hit, stack, row.package or package_at_fault(hit, stack))
    message, fix = " ".join(fill(row.cause, scene)), "\n".join(fill(row.fix, scene))
    if traceback.error is None:
        message += CUT_OFF
        fix += "\nTo be sure, give doctor the traceback down to its last line."
    return finding(row.code, "warning", message, (hit.line, frame.hit.line), fix)
