"""Lists the wheels on an index other than PyPI, and turns one of them into a locked file."""

from collections.abc import Collection
from dataclasses import dataclass

from msgspec import structs
from packaging.utils import canonicalize_name

from torchkiln.core.errors import CheckFailed
from torchkiln.fetching.download import Downloads, Wanted, WrongHash
from torchkiln.fetching.fetch import cannot_fetch, fetch_locked
from torchkiln.fetching.indexes import IndexFile, list_files, supplied_files
from torchkiln.fetching.web import Unreachable
from torchkiln.knowledge.local_versions import built_for
from torchkiln.knowledge.rows import RecordedWheel
from torchkiln.locking.lockfile import LockedFile
from torchkiln.locking.resolvers.package_metadata import wheel_commit, wheel_requirements


@dataclass(frozen=True)
class LockedWheel:
    file: LockedFile
    requires: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class WheelFiles:
    image_id: str
    downloads: Downloads
    before: Collection[LockedFile]  # the files of the lock that is being replaced
    rehash: Collection[str]

    def listing(self, origin: str, name: str, what: str) -> list[IndexFile]:
        """`what` names the wanted file in an error."""
        # With the wheel in one of the user's folders, a machine that cannot reach the index can still lock.
        supplied = _of_package(name, supplied_files(self.downloads.web.settings))
        try:
            return [*_of_package(name, list_files(self.downloads.web, origin, name)), *supplied]
        except Unreachable as error:
            if supplied:
                return supplied
            raise cannot_fetch([(what, origin, str(error))]) from error

    def lock(self, origin: str, name: str, version: str, listed: IndexFile) -> LockedWheel:
        file = self._hashed_before(origin, listed.filename)
        if file is None or name in self.rehash:
            file = self._hash(origin, name, version, listed)
        path = fetch_locked(self.downloads, [file], self.image_id)[file]
        file = structs.replace(file, commit=wheel_commit(path) or built_for(version).commit)
        return LockedWheel(file, tuple(wheel_requirements(path)))

    def lock_recorded(self, origin: str, recorded: RecordedWheel) -> LockedWheel:
        """Without the file: its hash and requirements are on public record."""
        file = self._hashed_before(origin, recorded.filename) or LockedFile(
            name=recorded.package,
            version=recorded.filename.split("-")[1],
            kind="wheel",
            origin=origin,
            filename=recorded.filename,
            size=recorded.size,
            sha256=recorded.sha256,
            second_hand=True,
        )
        return LockedWheel(file, recorded.requires)

    def _hashed_before(self, origin: str, filename: str) -> LockedFile | None:
        same = (file for file in self.before if (file.origin, file.filename) == (origin, filename))
        return next((file for file in same if not file.second_hand), None)

    def _hash(self, origin: str, name: str, version: str, listed: IndexFile) -> LockedFile:
        wanted = Wanted(
            filename=listed.filename, sha256=None if name in self.rehash else listed.sha256, size=listed.size
        )
        try:
            path = self.downloads.find_local(wanted) or self.downloads.fetch(wanted, listed.url)
        except Unreachable as error:
            raise cannot_fetch([(listed.filename, origin, str(error))]) from error
        except WrongHash as error:
            raise CheckFailed(
                f"{error}\nThe index states a hash that its file does not have. "
                f"If you trust the file, run: torchkiln lock {self.image_id} --rehash {name}"
            ) from error
        return LockedFile(
            name=name,
            version=version,
            kind="wheel",
            origin=origin,
            filename=listed.filename,
            size=path.stat().st_size,
            sha256=path.parent.name,
        )


def _of_package(name: str, files: list[IndexFile]) -> list[IndexFile]:
    return [file for file in files if canonicalize_name(file.filename.partition("-")[0]) == name]
