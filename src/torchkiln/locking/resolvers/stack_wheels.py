"""Locks the wheels of torch, torchvision and detectron2, which no resolver may be left to choose."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from packaging.utils import canonicalize_name

from torchkiln.core.errors import BadInput, CheckFailed
from torchkiln.core.redact import redact
from torchkiln.fetching.download import Downloads, Wanted, WrongHash
from torchkiln.fetching.fetch import fetch_locked, out_of_reach
from torchkiln.fetching.indexes import Listed, list_files, page_address, supplied_files
from torchkiln.fetching.web import Unreachable
from torchkiln.knowledge.catalog import Knowledge
from torchkiln.knowledge.versions import is_release, line_of, variant_of
from torchkiln.locking.lockfile import LockedFile, Request
from torchkiln.locking.resolvers.package_metadata import wheel_requirements
from torchkiln.locking.resolvers.wheel_choice import Platform, wheel_versions


@dataclass(frozen=True)
class StackWheel:
    file: LockedFile
    requires: tuple[str, ...]


class StackWheels:
    def __init__(
        self,
        image_id: str,
        downloads: Downloads,
        knowledge: Knowledge,
        platform: Platform,
        *,
        before: Iterable[LockedFile],
        rehash: Collection[str],
    ) -> None:
        self._id = image_id
        self._downloads = downloads
        self._knowledge = knowledge
        self._platform = platform
        self._before = {(file.origin, file.filename): file for file in before if not file.second_hand}
        self._rehash = rehash

    def lock(self, request: Request, *, with_detectron2: bool) -> list[StackWheel]:
        variant = variant_of(request.cuda)
        detectron2 = []
        if with_detectron2:  # first, as it is the smallest and the likeliest to be out of reach
            page = f"detectron2/{variant}/torch{line_of(request.torch)}"
            detectron2.append(self._lock_one(request, page, "detectron2", f"{request.detectron2}+{variant}"))
        release = self._knowledge.torch_release(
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
                each for each in self._platform.applicable(vision.requires) if canonicalize_name(each.name) == "torch"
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
        return [each for each in versions if each.startswith(starts) and self._platform.best_wheel(files, each)]

    def _lock_one(self, request: Request, origin: str, name: str, version: str) -> StackWheel:
        recorded = self._knowledge.recorded_wheel(
            name, version, cuda=request.cuda, torch=request.torch, python=line_of(request.python)
        )
        if recorded and name not in self._rehash:
            on_record = self._before.get((origin, recorded.filename)) or LockedFile(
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
        listed = self._platform.best_wheel(self._listing(origin, name, f"{name} {version}"), version)
        if listed is None:
            raise BadInput(
                f"{redact(page_address(origin, name))} has no wheel of {name} {version} for Python {request.python}. "
                "Choose another torch, CUDA or Python; or, if that is a mirror, add the wheel to it."
            )
        file = self._before.get((origin, listed.filename))
        if file is None or name in self._rehash:
            file = self._hash(origin, name, version, listed)
        return StackWheel(file, tuple(wheel_requirements(fetch_locked(self._downloads, [file], self._id)[file])))

    def _hash(self, origin: str, name: str, version: str, listed: Listed) -> LockedFile:
        wanted = Wanted(
            filename=listed.filename, sha256=None if name in self._rehash else listed.sha256, size=listed.size
        )
        try:
            path = self._downloads.at_hand(wanted) or self._downloads.fetch(wanted, listed.url)
        except Unreachable as error:
            raise out_of_reach([(listed.filename, origin, str(error))]) from error
        except WrongHash as error:
            raise CheckFailed(
                f"{error}\nThe index states a hash that its file does not have. "
                f"If you trust the file, run: torchkiln lock {self._id} --rehash {name}"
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

    def _listing(self, origin: str, name: str, what: str) -> list[Listed]:
        # A wheel in one of the user's folders serves a machine that cannot reach the index.
        supplied = [file for file in supplied_files() if file.filename.startswith(f"{name}-")]
        try:
            return [*list_files(self._downloads.web, origin, name), *supplied]
        except Unreachable as error:
            if supplied:
                return supplied
            raise out_of_reach([(what, origin, str(error))]) from error
