"""Chooses, on a wheel index, the wheels that were built for the entry's torch."""

from collections.abc import Collection, Mapping
from datetime import UTC, datetime
from functools import cache

from packaging.specifiers import SpecifierSet
from packaging.version import Version

from torchkiln.core.errors import BadInput
from torchkiln.fetching.indexes import IndexFile
from torchkiln.knowledge.local_versions import BuiltFor, built_for
from torchkiln.knowledge.versions import line_of
from torchkiln.locking.lockfile import LockedFile
from torchkiln.locking.resolvers.wheel_choice import TargetPython, wheel_versions
from torchkiln.locking.resolvers.wheel_files import LockedWheel, WheelFiles

MOST_VERSIONS_SHOWN = 6
_NEVER = datetime.min.replace(tzinfo=UTC)


class IndexWheels:
    def __init__(
        self,
        files: WheelFiles,
        target: TargetPython,
        stack: BuiltFor,
        origins: Mapping[str, str],
        keep: Collection[LockedFile],
    ) -> None:
        """`origins` has each package that an index serves."""
        self.origins = origins
        self._files, self._target, self._stack = files, target, stack
        self._kept = {file.filename for file in keep}
        self.fitting = cache(self._fitting)
        self.lock = cache(self._lock)

    def lock_newest(self, name: str, versions: SpecifierSet) -> LockedWheel:
        fitting = self.fitting(name)
        allowed = sorted(
            versions.filter(fitting), key=lambda each: (fitting[each].filename in self._kept, Version(each))
        )
        if not allowed:
            raise self._none_fits(name, f"{name}{versions}", list(fitting))
        return self.lock(name, allowed[-1])

    def has_other_than(self, name: str, filename: str) -> bool:
        """Whether the lock that is being replaced has another wheel of this package from its index."""
        same = (file for file in self._files.before if (file.name, file.origin) == (name, self.origins[name]))
        return any(file.filename != filename and file.filename in self._kept for file in same)

    def _lock(self, name: str, version: str) -> LockedWheel:
        return self._files.lock(self.origins[name], name, version, self.fitting(name)[version])

    def _fitting(self, name: str) -> dict[str, IndexFile]:
        """For each release, the one build that fits best, by its full version."""
        listed = self._files.listing(self.origins[name], name, name)
        files = [file for file in listed if not file.yanked or file.filename in self._kept]
        ranked = []
        for version in wheel_versions(files):
            fit = built_for(str(version)).fit(self._stack)
            if fit and (file := self._target.best_wheel(files, str(version))):
                # Builds of two commits cannot be ordered by version, so the later upload wins.
                rank = (file.filename in self._kept, fit, file.uploaded or _NEVER, files.index(file))
                ranked.append((rank, version, file))
        if not ranked:
            raise self._none_fits(name, name, [str(version) for version in wheel_versions(files)])
        best = {version.public: (str(version), file) for _, version, file in sorted(ranked, key=lambda each: each[0])}
        return dict(best.values())

    def _none_fits(self, name: str, wanted: str, offered: list[str]) -> BadInput:
        device = "the CPU" if self._stack.cuda == "cpu" else f"CUDA {self._stack.cuda}"
        shown = ", ".join(offered[:MOST_VERSIONS_SHOWN]) + (", ..." if offered[MOST_VERSIONS_SHOWN:] else "")
        return BadInput(
            f"The index {self.origins[name]} has no wheel of {wanted} for torch {self._stack.torch} on {device} with "
            f"Python {line_of(self._target.python)}. It has {shown or 'no wheels of it'}.\n"
            f"Choose another torch, CUDA or Python, or compile {name} under `builds`."
        )
