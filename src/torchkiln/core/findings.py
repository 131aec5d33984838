"""The one shape in which `check`, the smoke test and `doctor` say what is wrong."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

Severity = Literal["error", "warning", "note"]


class Finding(Struct, frozen=True, kw_only=True):
    code: str
    severity: Severity
    message: str
    evidence: tuple[str, ...] = ()  # the lines or facts that show it
    fix: str = ""


def has_error(findings: Iterable[Finding]) -> bool:
    return any(finding.severity == "error" for finding in findings)
