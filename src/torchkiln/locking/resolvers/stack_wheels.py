"""Locks the wheels of torch, torchvision and the framework. A resolver could pick builds that do not match."""

from collections.abc import Collection
from dataclasses import dataclass

from packaging.utils import canonicalize_name

from torchkiln.core.errors import BadInput, CheckFailed
from torchkiln.core.redact import redact
from torchkiln.fetching.download import Downloads, Wanted, WrongHash
from torchkiln.fetching.fetch import cannot_fetch, fetch_locked
from torchkiln.fetching.indexes import IndexFile, list_files, page_address, supplied_files
from torchkiln.fetching.web import Unreachable
from torchkiln.knowledge.catalog import Knowledge
from torchkiln.knowledge.frameworks import DETECTRON2
from torchkiln.knowledge.versions import is_release, line_of, variant_of
from torchkiln.locking.lockfile import LockedFile, Request
from torchkiln.locking.resolvers.package_metadata import wheel_requirements
from torchkiln.locking.resolvers.wheel_choice import TargetPython, wheel_versions


@dataclass(frozen=True)
class StackWheel:
    file: LockedFile
    requires: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class StackWheels:
    image_id: str
    downloads: Downloads
    knowledge: Knowledge
    target: TargetPython
    before: Collection[LockedFile]  # the files of the lock that is being replaced
    rehash: Collection[str]

    def _hashed_before(self, origin: str, filename: str) -> LockedFile | None:
        same = (file for file in self.before if (file.origin, file.filename) == (origin, filename))
        return next((file for file in same if not file.second_hand), None)

    def lock(self, request: Request, *, with_detectron2: bool) -> list[StackWheel]:
        variant = variant_of(request.cuda)
        detectron2 = []
        if with_detectron2:  # first, as it is the smallest and the likeliest to be unreachable
            page = f"{DETECTRON2.name}/{variant}/torch{line_of(request.torch)}"
            detectron2.append(self._lock_one(request, page, DETECTRON2.name, f"{request.detectron2}+{variant}"))
        release = self.knowledge.torch_release(
            request.torch, request.cuda, line_of(request.python), request.torchvision
        )
        on_pypi = release is not None and release.pypi_cuda == request.cuda
        origin, suffix = ("pypi", "") if on_pypi else (f"pytorch/{variant}", f"+{variant}")
        if release:
            torch = self._lock_one(request, origin, "torch", release.version + suffix)
            vision = request.torchvision if is_release(request.torchvision or "") else release.torchvision
            wheels = [torch, self._lock_one(request, origin, "torchvision", f"{vision}{suffix}")]
        else:
            wheels = self._lock_unknown_release(request, origin)
        return wheels + detectron2

    def _lock_unknown_release(self, request: Request, origin: str) -> list[StackWheel]:
        """A torch newer than our data: the index's newest, with the newest torchvision that accepts it."""
        newest = next(
            iter(self._offered(origin, "torch", request.torch)), f"{request.torch}+{variant_of(request.cuda)}"
        )
        torch = self._lock_one(request, origin, "torch", newest)
        for version in self._offered(origin, "torchvision", request.torchvision or ""):
            vision = self._lock_one(request, origin, "torchvision", version)
            asked = [
                each for each in self.target.applicable(vision.requires) if canonicalize_name(each.name) == "torch"
            ]
            if all(each.specifier.contains(torch.file.version) for each in asked):
                return [torch, vision]
        raise BadInput(
            f"The PyTorch index has no torchvision for torch {newest}. Name one in the entry's `torchvision`."
        )

    def _offered(self, origin: str, name: str, prefix: str) -> list[str]:
        files = self._listing(origin, name, name)
        versions = [str(version) for version in wheel_versions(files) if not version.is_prerelease]
        starts = (f"{prefix}.", f"{prefix}+") if prefix else ("",)
        return [each for each in versions if each.startswith(starts) and self.target.best_wheel(files, each)]

    def _lock_one(self, request: Request, origin: str, name: str, version: str) -> StackWheel:
        recorded = self.knowledge.recorded_wheel(
            name, version, cuda=request.cuda, torch=request.torch, python=line_of(request.python)
        )
        if recorded and name not in self.rehash:
            on_record = self._hashed_before(origin, recorded.filename) or LockedFile(
                name=name,
                version=version,
                kind="wheel",
                origin=origin,
                filename=recorded.filename,
                size=None,
                sha256=recorded.sha256,
                second_hand=True,
            )
            return StackWheel(on_record, tuple(recorded.requires))
        listed = self.target.best_wheel(self._listing(origin, name, f"{name} {version}"), version)
        if listed is None:
            page = page_address(self.downloads.web.settings, origin, name)
            raise BadInput(
                f"{redact(page)} has no wheel of {name} {version} for Python {request.python}. "
                "Choose another torch, CUDA or Python; or, if that is a mirror, add the wheel to it."
            )
        file = self._hashed_before(origin, listed.filename)
        if file is None or name in self.rehash:
            file = self._hash(origin, name, version, listed)
        return StackWheel(file, tuple(wheel_requirements(fetch_locked(self.downloads, [file], self.image_id)[file])))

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

    def _listing(self, origin: str, name: str, what: str) -> list[IndexFile]:
        # With the wheel in one of the user's folders, a machine that cannot reach the index can still lock.
        supplied = [
            file for file in supplied_files(self.downloads.web.settings) if file.filename.startswith(f"{name}-")
        ]
        try:
            return [*list_files(self.downloads.web, origin, name), *supplied]
        except Unreachable as error:
            if supplied:
                return supplied
            raise cannot_fetch([(what, origin, str(error))]) from error
