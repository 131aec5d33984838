"""Locks an entry's `builds`: each source, and the tools that build it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec import structs
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from torchkiln.core.errors import BadInput
from torchkiln.core.host import Host
from torchkiln.core.project import Project
from torchkiln.fetching.download import Downloads
from torchkiln.fetching.fetch import fetch_locked
from torchkiln.knowledge.frameworks import STACK_PACKAGES
from torchkiln.knowledge.remedy import Pin
from torchkiln.locking.lockfile import UNKNOWN_VERSION, Lock, LockedFile
from torchkiln.locking.resolvers.pypi import PypiResolver
from torchkiln.locking.resolvers.source_metadata import SourceMetadata, read_metadata, read_tree
from torchkiln.locking.resolvers.uv import Provided, PypiRequest
from torchkiln.locking.resolvers.wheel_choice import TargetPython
from torchkiln.locking.user_sources import UserSource, copy_source_to_cache, is_user_source
from torchkiln.matrix.entry import SourceBuild

# An extension must be compiled against the image's versions of these, whatever its pyproject.toml asks for.
COMPILED_AGAINST = (*STACK_PACKAGES, "numpy")


@dataclass(frozen=True)
class LockedSource:
    file: LockedFile
    metadata: SourceMetadata


@dataclass(frozen=True, kw_only=True)
class SourceLocker:
    host: Host
    downloads: Downloads
    project: Project
    target: TargetPython
    pypi: PypiResolver
    before: Lock | None  # the earlier lock, whose versions are kept
    rehash: Collection[str]
    as_of: str | None = None

    def lock(self, build: SourceBuild) -> LockedSource:
        file, path = self._obtain(build)
        tree = read_tree(path, build.subdirectory)
        metadata = read_metadata(tree, build.name)
        if metadata.name and canonicalize_name(metadata.name) != build.name:
            raise BadInput(f"The build {build.name} holds the package {metadata.name}. Give the build that `name`.")
        for requirement in self.target.applicable([*metadata.requires, *metadata.build_requires]):
            if requirement.url and canonicalize_name(requirement.name) not in COMPILED_AGAINST:
                self.host.report.warn(
                    f"{build.name} wants {requirement.name} from an address, which is not followed. "
                    "It comes from PyPI, unless it is one of the entry's `builds`."
                )
        version = metadata.version or (file.version if file.origin == "pypi" else UNKNOWN_VERSION)
        return LockedSource(structs.replace(file, version=version), metadata)

    def _obtain(self, build: SourceBuild) -> tuple[LockedFile, Path]:
        kept = self._kept(build)
        if not is_user_source(build):
            file = kept or self.pypi.lock_source(Requirement(str(build.sdist)))
            return file, fetch_locked(self.downloads, [file], None)[file]
        if kept and build.git:  # a branch may have moved on, and only --upgrade follows it
            return kept, UserSource(self.project, build, kept).fetch(self.host)
        return copy_source_to_cache(self.host, self.project, build, day=self.as_of)

    def _kept(self, build: SourceBuild) -> LockedFile | None:
        if self.before is None or build.name in self.rehash:
            return None
        asked = (build.name, build.git, build.rev, build.sdist)
        if any((each.name, each.git, each.rev, each.sdist) == asked for each in self.before.request.builds):
            return next((file for file in self.before.in_layer("builds") if file.name == build.name), None)
        return None

    def build_tools(
        self, source: LockedSource, present: Sequence[Provided], built: Collection[str], pins: Sequence[Pin]
    ) -> list[LockedFile]:
        """The wheels that the build asks for beyond what is `present` in the image. They stay in the builder."""
        layer, versions = f"tools-{source.file.name}", {package.name: package.version for package in present}
        missing: dict[str, list[str]] = {}
        for need in self.target.applicable(source.metadata.build_requires):
            name = canonicalize_name(need.name).removeprefix("oldest-supported-")
            satisfied = name in versions and need.specifier.contains(versions[name], prereleases=True)
            if not (satisfied or name in COMPILED_AGAINST or name in built):
                need.url = None
                missing.setdefault(name, []).append(str(need))
        if not missing:
            return []
        needs = [need for each in missing.values() for need in each]
        fixed = [package for package in present if package.name in COMPILED_AGAINST]
        keep = self.before.in_layer(layer) if self.before else []
        unchanged = [package for package in present if package.name not in missing]
        constraints = [f"{pin.package}{pin.versions}" for pin in pins]
        try:
            pypi_request = PypiRequest(
                requirements=needs, provided=unchanged, constraints=constraints, excluded=list(built)
            )
            tools = self.pypi.resolve(pypi_request, keep, wheels_only=True)
        except BadInput:
            # The build may need, say, a newer setuptools than the image allows. It can, as its stage is discarded.
            pypi_request = PypiRequest(requirements=needs, provided=fixed, excluded=list(built))
            tools = self.pypi.resolve(pypi_request, keep, wheels_only=True)
        return [structs.replace(file, layer=layer) for file in tools]
