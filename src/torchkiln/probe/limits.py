"""Known limits: which failures they allow, and which are out of date. The host applies the same rules."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

# A check's result and a limit are mappings, shaped as `report.CheckResult` and `report.Limit`.
AnyLimit = TypeVar("AnyLimit", bound="Mapping[str, Any]")


def limit_applies(limit: Mapping[str, Any], capability: str | None) -> bool:
    """Whether the limit applies to this run. `capability` is the GPU's ("8.9"), or None on the CPU."""
    floor = limit.get("min_capability")
    if not floor:
        return True
    return capability is not None and _as_numbers(capability) >= _as_numbers(floor)


def excusing_limit(result: Mapping[str, Any], limits: Iterable[AnyLimit], capability: str | None) -> AnyLimit | None:
    """The limit that excuses this failed check, if there is one."""
    if result["status"] != "failed":
        return None
    failure = f"{result['summary']}\n{result.get('traceback', '')}"
    for limit in limits:
        if limit["check"] == result["name"] and limit_applies(limit, capability) and limit.get("error", "") in failure:
            return limit
    return None


def outdated_limits(
    results: Iterable[Mapping[str, Any]], limits: Iterable[AnyLimit], capability: str | None
) -> list[AnyLimit]:
    """The limits that applied to this run although their check passed."""
    passed = {result["name"] for result in results if result["status"] == "passed"}
    return [limit for limit in limits if limit["check"] in passed and limit_applies(limit, capability)]


def _as_numbers(capability: str) -> tuple[int, int]:
    major, _, minor = capability.partition(".")
    return int(major), int(minor or 0)
