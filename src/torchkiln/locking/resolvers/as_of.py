"""Chooses versions as they stood on a day, with any solver."""

from bisect import bisect_left
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, time

from torchkiln.core.errors import BadInput
from torchkiln.knowledge.versions import numbers

Versions = dict[str, str]  # by package
History = Mapping[str, datetime]  # when each usable version of a package came out, lowest version first

# Their releases from before a Python do not start on it, although their metadata allows it.
PACKAGING_TOOLS = ("pip", "setuptools", "wheel")


@dataclass(frozen=True, kw_only=True)
class Steering:
    """What one solve is told beside its requirements."""

    cutoff: datetime | None = None  # nothing later may be used
    prefer: Versions = field(default_factory=dict)  # these stay where they fit
    ranges: Mapping[str, str] = field(default_factory=dict)  # by package, such as ">=1.2,<=1.4"


@dataclass(frozen=True)
class AsOf:
    day: str
    python: str

    @property
    def cutoff(self) -> datetime:
        return datetime.combine(date.fromisoformat(self.day), time.max, UTC)

    @property
    def _python_released(self) -> datetime:
        """Python 3.8 came out in October 2019, and each one since a year later."""
        return datetime(2011 + numbers(self.python)[1], 10, 1, tzinfo=UTC)

    def choose(
        self, solve: Callable[[Steering], Versions], history: Callable[[str], History], keep: Versions
    ) -> Versions:
        """Where a pin or the stack allows nothing from that day, the earliest later version that fits is taken.

        The result is that of the last call of `solve`. A package with an empty history is left to the solver.
        """
        versions = solve(Steering(prefer=keep))
        if self._python_released < self.cutoff:
            with suppress(BadInput):
                return solve(Steering(cutoff=self.cutoff, prefer=keep))
        preferred, ranges, seen = dict(keep), dict[str, str](), set(keep)
        while True:
            if new := versions.keys() - seen:  # older versions may need other packages
                seen |= new
                preferred |= {name: version for name in new if (version := self.nearest(name, history(name)))}
            else:
                moved = (name for name in versions if name in preferred and name not in keep and name not in ranges)
                late = min((name for name in moved if numbers(versions[name]) > numbers(preferred[name])), default=None)
                if late is None:
                    return versions
                between = [
                    version
                    for version in history(late)
                    if numbers(preferred[late]) <= numbers(version) < numbers(versions[late])
                ]
                steering = Steering(prefer=preferred, ranges=ranges)
                ranges[late] = _narrowest_range(solve, steering, late, [*between, versions[late]])
            versions = solve(Steering(prefer=preferred, ranges=ranges))

    def nearest(self, name: str, history: History) -> str | None:
        """The highest version out by that day, or else the first that came later."""
        cutoff = max(self.cutoff, self._python_released) if name in PACKAGING_TOOLS else self.cutoff
        in_time = [version for version, released in history.items() if released <= cutoff]
        return in_time[-1] if in_time else next(iter(history), None)

    def later(self, versions: Versions, history: Callable[[str], History]) -> list[str]:
        """Those of `versions` that came out after the day."""
        return [
            f"{name} {version}"
            for name, version in sorted(versions.items())
            if history(name).get(version, self.cutoff) > self.cutoff
        ]


def _narrowest_range(solve: Callable[[Steering], Versions], steering: Steering, name: str, versions: list[str]) -> str:
    """From the first of `versions` up to the lowest that fits. The last is known to fit."""
    ranges = [f">={versions[0]},<={version}" for version in versions]

    def fits(candidate: str) -> bool:
        with suppress(BadInput):
            solve(replace(steering, ranges={**steering.ranges, name: candidate}))
            return True
        return False

    return ranges[bisect_left(ranges, True, hi=len(ranges) - 1, key=fits)]
