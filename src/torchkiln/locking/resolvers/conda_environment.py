"""Solves an entry's conda-forge packages, as of a day if it names one."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cache

import rattler

from torchkiln.core.errors import BadInput
from torchkiln.knowledge.frameworks import STACK_PACKAGES
from torchkiln.locking.layers import Needs
from torchkiln.locking.lockfile import LockedFile, Request
from torchkiln.locking.resolvers import conda_stack
from torchkiln.locking.resolvers.as_of import AsOf, History, Steering, Versions
from torchkiln.locking.resolvers.conda import CondaSolver, locked_file, name_of, spec_name
from torchkiln.locking.resolvers.uv import Provided
from torchkiln.matrix.entry import Entry

Records = list[rattler.RepoDataRecord]


@dataclass(frozen=True)
class CondaPackages:
    files: list[LockedFile]
    needs: Needs

    @property
    def provided(self) -> list[Provided]:
        return conda_stack.as_provided(self.files, self.needs)


class CondaEnvironment:
    def __init__(self, solver: CondaSolver, entry: Entry, as_of: AsOf | None) -> None:
        self._solver, self._entry, self._as_of = solver, entry, as_of
        self._builds = cache(self._python_builds)

    def solve(self, request: Request, keep: Sequence[LockedFile], constraints: Sequence[str]) -> CondaPackages:
        records = None
        if preferences := conda_stack.preferences(request):
            with suppress(BadInput):
                records = self._solve_as_of(request, keep, [*constraints, *preferences])
        records = records or self._solve_as_of(request, keep, constraints)
        needs = {name_of(record): [spec_name(spec) for spec in record.depends] for record in records}
        if request.source == "wheels" and "pytorch" in needs:
            culprits = ", ".join(sorted(name for name in needs if "pytorch" in needs[name])) or "pytorch"
            raise BadInput(
                f"{self._entry.id}: {culprits} from conda-forge would bring a second torch beside the wheel. "
                "Take it from PyPI instead, or give the entry `source: conda-forge`."
            )
        return CondaPackages([locked_file(record) for record in records], needs)

    def history(self, name: str) -> History:
        history: dict[str, datetime] = {}
        for record in self._builds(name):
            if record.timestamp:
                history.setdefault(str(record.version), record.timestamp)
        return history

    def _python_builds(self, name: str) -> Records:
        """For the entry's Python, oldest first. None for the stack and native libraries, which follow from the rest."""
        if name in ("pytorch", *STACK_PACKAGES):
            return []
        python = rattler.Version(self._entry.python)

        def fits(record: rattler.RepoDataRecord) -> bool:
            specs = [rattler.MatchSpec(spec) for spec in record.depends if spec_name(spec) == "python"]
            return bool(specs) and all(rattler.VersionSpec(spec.version or "*").matches(python) for spec in specs)

        builds = [record for record in self._solver.builds_of(name) if fits(record) and "pypy" not in record.file_name]
        return sorted(
            builds, key=lambda record: (record.version, record.timestamp.timestamp() if record.timestamp else 0)
        )

    def _solve_as_of(self, request: Request, keep: Sequence[LockedFile], constraints: Sequence[str]) -> Records:
        entry = self._entry
        prebuilt = entry.detectron2 is not None and not entry.builds_detectron2
        specs = [*conda_stack.stack_specs(request, with_detectron2=prebuilt), *request.extra_conda]
        constraints = [*constraints, *conda_stack.constraints(request), *conda_stack.as_constraints(entry.extras.torch)]
        kept = {file.name: file.version for file in keep}
        records: Records = []

        def solve(steering: Steering) -> Versions:
            # The last build of a version is the likeliest to fit the native libraries of the stack.
            of_the_day = {
                name: record
                for name in steering.prefer.keys() - kept.keys()
                for record in self._builds(name)
                if str(record.version) == steering.prefer[name]
            }
            records[:] = self._solver.solve(
                specs,
                glibc=request.glibc,
                cuda=None if request.cuda == "cpu" else request.cuda,
                constraints=[*constraints, *map(" ".join, steering.ranges.items())],
                overrides=request.overrides,
                keep=[*keep, *map(locked_file, of_the_day.values())],
                cutoff=steering.cutoff,
            )
            return {name_of(record): str(record.version) for record in records}

        if self._as_of:
            self._as_of.choose(solve, self.history, kept)
        else:
            solve(Steering(prefer=kept))
        return records
