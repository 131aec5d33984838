"""Turns requirements into locked PyPI files, with the tools that their sdists need."""

from collections.abc import Collection, Iterable
from functools import cache

from msgspec import structs
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from torchkiln.core.errors import BadInput
from torchkiln.core.host import Host
from torchkiln.fetching.download import Downloads, Wanted
from torchkiln.fetching.fetch import cannot_fetch, fetch_locked
from torchkiln.fetching.indexes import IndexFile, list_files, size_at
from torchkiln.fetching.web import Unreachable
from torchkiln.locking.lockfile import LockedFile
from torchkiln.locking.resolvers.package_metadata import build_requirements
from torchkiln.locking.resolvers.uv import PypiRequest, choose_versions
from torchkiln.locking.resolvers.wheel_choice import TargetPython, is_compiled, source_archive, source_versions


class PypiResolver:
    def __init__(self, host: Host, downloads: Downloads, target: TargetPython) -> None:
        self._host = host
        self._downloads = downloads
        self._target = target
        self._listing = cache(self._list)

    def resolve(
        self, pypi_request: PypiRequest, keep: Iterable[LockedFile], *, wheels_only: bool = False
    ) -> list[LockedFile]:
        kept = {file.name: file.version for file in keep if file.origin == "pypi"}
        only_wheels = {":all:"} if wheels_only else set()
        while True:
            versions = choose_versions(self._host, self._target, pypi_request, keep=kept, only_wheels=only_wheels)
            listings = dict(zip(versions, self._downloads.each(self._listing, versions), strict=True))
            # The runtime image has no compiler, so an older wheel beats a newer sdist of a compiled project.
            uncompilable = {
                name
                for name, files in listings.items()
                if not self._target.best_wheel(files, versions[name]) and is_compiled(files)
            }
            if uncompilable <= only_wheels:
                return self._downloads.each(lambda pair: self.lock_release(*pair), sorted(versions.items()))
            only_wheels |= uncompilable

    def build_tools(self, files: Collection[LockedFile], keep: Iterable[LockedFile]) -> list[LockedFile]:
        """The wheels that turn the sdists among `files` into wheels."""
        sdists = fetch_locked(self._downloads, [file for file in files if file.kind == "sdist"], None)
        needs = sorted({need for path in sdists.values() for need in build_requirements(path)})
        tools = self.resolve(PypiRequest(requirements=needs), keep, wheels_only=True) if needs else []
        return [structs.replace(file, layer="tools") for file in tools]

    def lock_release(self, name: str, version: str) -> LockedFile:
        files = self._listing(name)
        listed = self._target.best_wheel(files, version) or source_archive(files, version)
        if listed is None:
            raise BadInput(f"PyPI has no file of {name} {version} for Python {self._target.python}. Pin another.")
        return self._lock(name, version, listed)

    def lock_source(self, requirement: Requirement) -> LockedFile:
        """The newest sdist that fits, for one of the entry's `builds`."""
        name = canonicalize_name(requirement.name)
        files = self._listing(name)
        version = next(iter(requirement.specifier.filter(source_versions(files))), None)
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
