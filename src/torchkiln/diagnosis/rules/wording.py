"""Helpers for writing findings."""

import re
from collections.abc import Iterable

from torchkiln.core.findings import Finding, Severity
from torchkiln.core.redact import redact

MAX_LINE_LENGTH = 400
MAX_EVIDENCE = 8


def shortened(line: str) -> str:
    """A line fit to print: of bounded length, with no control characters and no password in an address."""
    line = redact(line.strip())
    if len(line) > MAX_LINE_LENGTH:
        line = f"{line[: MAX_LINE_LENGTH // 2 - 3]} ... {line[-MAX_LINE_LENGTH // 2 + 2 :]}"
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", line)


def finding(code: str, severity: Severity, message: str, evidence: Iterable[str], fix: str) -> Finding:
    lines = tuple(dict.fromkeys(shortened(line) for line in evidence if line))
    return Finding(code=code, severity=severity, message=message, evidence=lines[:MAX_EVIDENCE], fix=fix)


def listed(words: Iterable[str]) -> str:
    *most, last = words
    return f"{', '.join(most)} and {last}" if most else last
