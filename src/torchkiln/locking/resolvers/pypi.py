"""Turns requirements into locked PyPI files, with the tools that their sdists need."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cache

from msgspec import structs
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from torchkiln.core.errors import BadInput
from torchkiln.core.host import Host
from torchkiln.core.settings import MIRROR_VARIABLES
from torchkiln.fetching.download import Downloads, Wanted
from torchkiln.fetching.fetch import cannot_fetch, fetch_locked
from torchkiln.fetching.indexes import IndexFile, list_files, size_at
from torchkiln.fetching.web import Unreachable
from torchkiln.locking.lockfile import LockedFile
from torchkiln.locking.resolvers.as_of import AsOf, History, Steering, Versions
from torchkiln.locking.resolvers.index_wheels import IndexWheels
from torchkiln.locking.resolvers.package_metadata import build_requirements
from torchkiln.locking.resolvers.uv import Provided, PypiRequest, choose_versions
from torchkiln.locking.resolvers.wheel_choice import (
    TargetPython,
    is_compiled,
    source_archive,
    source_history,
    source_versions,
)


class PypiResolver:
    def __init__(
        self, host: Host, downloads: Downloads, target: TargetPython, indexes: IndexWheels, as_of: AsOf | None
    ) -> None:
        self._host = host
        self._downloads = downloads
        self._target = target
        self._indexes = indexes
        self._as_of = as_of
        self._listing = cache(self._list)
        # For each package of a wheel index that has turned out to be needed: the requirements of the versions read.
        self._index_requires: dict[str, dict[str, list[str]]] = {}

    def resolve(
        self, pypi_request: PypiRequest, keep: Iterable[LockedFile], *, wheels_only: bool = False
    ) -> list[LockedFile]:
        kept = {file.name: file.version for file in keep if file.origin == "pypi" or file.name in self._indexes.origins}
        versions = self.choose(pypi_request, kept, wheels_only=wheels_only)
        return self._downloads.each(lambda pair: self.lock_release(*pair), sorted(versions.items()))

    def choose(self, pypi_request: PypiRequest, keep: Versions, *, wheels_only: bool = False) -> Versions:
        only_wheels = {":all:"} if wheels_only else set()

        def solve(steering: Steering) -> Versions:
            while True:
                versions = self._solve_with_indexes(pypi_request, steering, only_wheels)
                names = [name for name in versions if name not in self._indexes.origins]
                listings = dict(zip(names, self._downloads.each(self._listing, names), strict=True))
                # The runtime image has no compiler, so an older wheel beats a newer sdist of a compiled project.
                compiled = {name for name, files in listings.items() if is_compiled(files)}
                uncompilable = {
                    name for name in compiled if not self._target.best_wheel(listings[name], versions[name])
                }
                done = uncompilable <= only_wheels
                only_wheels.update(compiled if self._as_of else uncompilable)  # old days have few wheels, so be ready
                if done:
                    return versions

        return self._as_of.choose(solve, self.history, keep) if self._as_of else solve(Steering(prefer=keep))

    def history(self, name: str) -> History:
        if name in self._indexes.origins:
            return {}
        files = self._listing(name)
        if not any(file.uploaded for file in files):
            raise BadInput(
                f"`as_of` needs upload times, and your mirror of PyPI gives none for {name}. "
                f"Set {MIRROR_VARIABLES['pypi']} to one that answers in JSON (PEP 700), or remove `as_of`."
            )
        return self._target.history(files)

    def _solve_with_indexes(self, pypi_request: PypiRequest, steering: Steering, only_wheels: set[str]) -> Versions:
        """An index is asked only for a package that is needed, and only the wheels that uv picks are downloaded."""
        served = self._indexes.origins.keys() - {package.name for package in pypi_request.provided}
        read = self._index_requires
        while True:
            unlisted = sorted(served - read.keys())
            offered = [Provided(name, "0") for name in unlisted] + [
                Provided(name, version, read[name].get(version, ()))
                for name in sorted(served & read.keys())
                for version in self._indexes.fitting(name)
            ]
            # The override lets the placeholder meet any requirement.
            request = replace(
                pypi_request,
                offered=offered,
                overrides=[*_without(unlisted, pypi_request.overrides), *unlisted],
                constraints=_without(unlisted, pypi_request.constraints),
            )
            versions = choose_versions(self._host, self._target, request, steering=steering, only_wheels=only_wheels)
            unread = [name for name in served & versions.keys() if versions[name] not in read.get(name, {})]
            if not unread:
                return versions
            for name in unread:
                if name in read:
                    read[name][versions[name]] = list(self._indexes.lock(name, versions[name]).requires)
                else:
                    read[name] = {}

    def build_tools(self, files: Collection[LockedFile], keep: Iterable[LockedFile]) -> list[LockedFile]:
        """The wheels that turn the sdists among `files` into wheels."""
        sdists = fetch_locked(self._downloads, [file for file in files if file.kind == "sdist"], None)
        needs = sorted({need for path in sdists.values() for need in build_requirements(path)})
        tools = self.resolve(PypiRequest(requirements=needs), keep, wheels_only=True) if needs else []
        return [structs.replace(file, layer="tools") for file in tools]

    def lock_release(self, name: str, version: str) -> LockedFile:
        if name in self._indexes.origins:
            return self._indexes.lock(name, version).file
        files = self._listing(name)
        listed = self._target.best_wheel(files, version) or source_archive(files, version)
        if listed is None:
            raise BadInput(f"PyPI has no file of {name} {version} for Python {self._target.python}. Pin another.")
        return self._lock(name, version, listed)

    def lock_source(self, requirement: Requirement) -> LockedFile:
        """The newest sdist that fits, for one of the entry's `builds`."""
        name = canonicalize_name(requirement.name)
        files = self._listing(name)
        version: Version | str | None = next(iter(requirement.specifier.filter(source_versions(files))), None)
        if self._as_of:
            allowed = {each: day for each, day in source_history(files).items() if each in requirement.specifier}
            version = self._as_of.nearest(name, allowed) or version
        if version is None or (listed := source_archive(files, str(version))) is None:
            raise BadInput(f"PyPI has no sdist of {requirement}. Name another version, or build it from `git`.")
        return structs.replace(self._lock(name, str(version), listed), kind="source", layer="builds")

    def _lock(self, name: str, version: str, listed: IndexFile) -> LockedFile:
        sha256, size = listed.sha256, listed.size or size_at(self._downloads.web, listed.url)
        if sha256 is None or size is None:
            path = self._downloads.fetch(Wanted(filename=listed.filename, sha256=sha256), listed.url)
            sha256, size = path.parent.name, path.stat().st_size
        return LockedFile(
            name=name,
            version=version,
            kind="wheel" if listed.filename.endswith(".whl") else "sdist",
            origin="pypi",
            filename=listed.filename,
            size=size,
            sha256=sha256,
        )

    def _list(self, name: str) -> list[IndexFile]:
        try:
            return list_files(self._downloads.web, "pypi", name)
        except Unreachable as error:
            raise cannot_fetch([(name, "pypi", str(error))]) from error


def _without(names: Collection[str], requirements: Iterable[str]) -> list[str]:
    return [each for each in requirements if canonicalize_name(Requirement(each).name) not in names]
