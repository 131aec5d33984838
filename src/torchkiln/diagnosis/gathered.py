"""Reads what the probe's fact gatherers found, in the smoke test or in `doctor`."""

import re
from collections.abc import Mapping
from typing import Any


def compiled_cuda(compiled: Mapping[str, Any]) -> str | None:
    """What a package's binaries were built for: "11.3", "cpu" or "rocm". None if they did not say."""
    if not compiled or compiled.get("has_ops") is False:
        return None
    if compiled.get("hip"):
        return "rocm"
    found = re.search(r"\d+\.\d+", str(compiled.get("cuda") or ""))
    return found[0] if found else "cpu"
