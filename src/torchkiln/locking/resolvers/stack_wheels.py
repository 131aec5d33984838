"""Locks the wheels of torch, torchvision and the framework. A resolver could pick builds that do not match."""

from dataclasses import dataclass

from packaging.utils import canonicalize_name

from torchkiln.core.errors import BadInput
from torchkiln.core.redact import redact
from torchkiln.fetching.indexes import page_address
from torchkiln.knowledge.catalog import Knowledge
from torchkiln.knowledge.frameworks import DETECTRON2
from torchkiln.knowledge.versions import is_release, line_of, variant_of
from torchkiln.locking.lockfile import Request
from torchkiln.locking.resolvers.wheel_choice import TargetPython, wheel_versions
from torchkiln.locking.resolvers.wheel_files import LockedWheel, WheelFiles


@dataclass(frozen=True, kw_only=True)
class StackWheels:
    files: WheelFiles
    knowledge: Knowledge
    target: TargetPython

    def lock(self, request: Request, *, official_detectron2: bool, index: str | None) -> list[LockedWheel]:
        """`index` is the one that detectron2 comes from, which has a say in the release of torch."""
        variant = variant_of(request.cuda)
        detectron2 = []
        if official_detectron2:  # first, as it is the smallest and the likeliest to be unreachable
            page = f"{DETECTRON2.name}/{variant}/torch{line_of(request.torch)}"
            detectron2.append(self._lock_one(request, page, DETECTRON2.name, f"{request.detectron2}+{variant}"))
        release = self.knowledge.torch_release(
            request.torch, request.cuda, line_of(request.python), request.torchvision, index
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

    def _lock_unknown_release(self, request: Request, origin: str) -> list[LockedWheel]:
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
        files = self.files.listing(origin, name, name)
        versions = [str(version) for version in wheel_versions(files) if not version.is_prerelease]
        starts = (f"{prefix}.", f"{prefix}+") if prefix else ("",)
        return [each for each in versions if each.startswith(starts) and self.target.best_wheel(files, each)]

    def _lock_one(self, request: Request, origin: str, name: str, version: str) -> LockedWheel:
        recorded = self.knowledge.recorded_wheel(
            name, version, cuda=request.cuda, torch=request.torch, python=line_of(request.python)
        )
        if recorded and name not in self.files.rehash:
            return self.files.lock_recorded(origin, recorded)
        listed = self.target.best_wheel(self.files.listing(origin, name, f"{name} {version}"), version)
        if listed is None:
            page = page_address(self.files.downloads.web.settings, origin, name)
            raise BadInput(
                f"{redact(page)} has no wheel of {name} {version} for Python {request.python}. "
                "Choose another torch, CUDA or Python; or, if that is a mirror, add the wheel to it."
            )
        return self.files.lock(origin, name, version, listed)
