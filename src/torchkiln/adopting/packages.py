"""Turns the packages that the files mention into extras, source builds and pins. Pure."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from torchkiln.adopting.choices import Plan
from torchkiln.adopting.clues import numpy_pythons
from torchkiln.adopting.specifiers import exact_version, in_line, overlap, tidy
from torchkiln.adopting.stack import Stack
from torchkiln.adopting.statements import IMPORTED, LOCKED, Git, Package
from torchkiln.adopting.tables import Compiled, among, tables
from torchkiln.knowledge.catalog import Knowledge
from torchkiln.knowledge.frameworks import DETECTRON2, TORCH_PACKAGES
from torchkiln.knowledge.indexes import ASTRAL
from torchkiln.knowledge.remedies import Target, remedies_for
from torchkiln.knowledge.remedy import Pin
from torchkiln.knowledge.versions import line_of
from torchkiln.locking.resolvers import opencv

# A build stage sets these itself, for every GPU that torch supports and for its own compilers.
_SET_BY_BUILDS = r"FORCE_CUDA|CUDA_\w+|TORCH_CUDA_ARCH_LIST|MAX_JOBS|CC|CXX|\w*PATH|.*(TOKEN|SECRET|PASSWORD|KEY).*"


def compiled_row(package: Package) -> Compiled | None:
    """Where its release on PyPI has no wheel that could be used."""
    row = None if package.conda or package.index else tables().compiled.get(package.name)
    if row is None or not overlap(package.versions, f">={row.since}"):
        return None
    return None if row.before and overlap(package.versions, f">={row.before}") else row


def needs_compiler(package: Package, *, with_detectron2: bool) -> bool:
    is_replaced = package.name in TORCH_PACKAGES or (with_detectron2 and package.name in tables().with_detectron2)
    return not (package.limit_only or is_replaced) and bool(package.git or package.path or compiled_row(package))


@dataclass(frozen=True, kw_only=True)
class Placer:
    knowledge: Knowledge
    stack: Stack
    detectron2: Package | None  # the one that the image gets
    for_other_python: Collection[str]
    relative: Callable[[Path], str]
    plan: Plan

    def place(self, mentions: Sequence[Package]) -> None:
        """`mentions` are in order of precedence."""
        by_name: dict[tuple[str, bool], list[Package]] = {}
        for package in mentions:
            by_name.setdefault((package.name, package.conda), []).append(package)
        wanted = {name for (name, _), each in by_name.items() if not all(package.limit_only for package in each)}
        # The build that has the most stands in for the others.
        chosen_opencv = next((name for name in opencv.BUILDS if name in wanted), None)
        for (name, _), each in by_name.items():
            if name not in wanted:
                self._limit(each)
            elif name in opencv.BUILDS and name != chosen_opencv:
                self.plan.note("left-out", name, f"An image holds one OpenCV, here {chosen_opencv}.", each[0].place)
            elif name in TORCH_PACKAGES:
                self._torch_package(each)
            elif reason := self._why_not(each[0]):
                if each[0].remark != IMPORTED:
                    self.plan.note("left-out", name, reason, each[0].place)
            elif name != DETECTRON2.name:
                self._one(self._merged(each), each)
        if chosen_opencv and not chosen_opencv.endswith("-headless"):
            for library in opencv.WINDOW_LIBRARIES:
                self.plan.choose(
                    "extras.debian", library, f"for {chosen_opencv}", by_name[chosen_opencv, False][0].place
                )

    def _merged(self, mentions: list[Package]) -> Package:
        wanted = [package for package in mentions if not package.limit_only]
        sources = [package for package in mentions if package.git or package.path]
        first = next(iter(sources or [package for package in wanted if package.versions] or wanted))
        if first.conda:
            return first
        versions = ""
        for package in (package for package in mentions if package.versions and not sources):
            said = f"{package.name}{package.versions}"
            if package.place.file in self.for_other_python and exact_version(package.versions):
                self.plan.note("changed", said, "Not pinned, as this file is for another Python.", package.place)
            elif overlap(versions, package.versions):
                first = replace(first, place=package.place) if not versions else first
                versions = tidy(f"{versions},{package.versions}") or ""
            else:
                reason = f"{package.name}{versions} ({first.place}) comes first."
                self.plan.note("changed", said, reason, package.place)
        for package in sources[1:]:
            if package.git and first.git and not first.limit_only and package.git != first.git:
                self.plan.note("changed", package.git.url, f"The one at {first.place} comes first.", package.place)
        return replace(
            first,
            versions=f"=={exact}" if (exact := exact_version(versions)) else versions,
            extras=tuple(sorted({extra for package in wanted for extra in package.extras})),
            index=next((package.index for package in wanted if package.index), None),
        )

    def _one(self, package: Package, mentions: list[Package]) -> None:
        name, place = package.name, package.place
        if package.conda:
            self.plan.choose("extras.conda", f"{name} {package.versions}".strip(), "", place)
        elif package.remark == IMPORTED and (
            name == "numpy" or (self.detectron2 and name in tables().detectron2_requires)
        ):
            return
        elif name == "torchaudio":
            self._torchaudio(package, is_imported=any(each.remark == IMPORTED for each in mentions))
        elif name == "pycocotools" and package.git and self.detectron2:
            reason = "detectron2 needs a later one than cocoapi's, so it comes from PyPI."
            self.plan.note("changed", f"pycocotools from {package.git.url}", reason, place)
        elif package.git or package.path:
            self.build(package)
        elif among(name, tables().not_on_pypi) and not package.index:
            self.plan.note(
                "attention", name, "It is not the package of that name on PyPI. Add it under `builds`.", place
            )
        elif name in tables().from_conda:
            self.plan.choose("extras.conda", f"{name} {package.versions}".strip(), "PyPI has no wheel of it", place)
        else:
            self._from_index(self._within_limits(package))

    def _why_not(self, package: Package) -> str | None:
        name, known = package.name, tables()
        if among(name, known.with_torch) or (self.detectron2 and name in known.with_detectron2):
            return "The stack brings its own."
        if among(name, known.installers):
            return "It serves to install, which the lock now does."
        if among(name, known.foreign):
            return "It is for another system, an older Python, or conda itself."
        return None

    def _torch_package(self, mentions: list[Package]) -> None:
        for package in (package for package in mentions if package.git or package.path):
            self.plan.note("changed", f"{package.name} from source", "The entry has a released one.", package.place)

    def _torchaudio(self, package: Package, *, is_imported: bool) -> None:
        """It refuses a torch of another CUDA, and PyPI has only one build of each release."""
        release = self.knowledge.release(self.stack.torch)
        if self.stack.source == "conda-forge" and is_imported:
            self.plan.choose("extras.conda", package.name, "built for this torch", package.place)
        elif self.stack.source == "wheels" and release and release.torchaudio and release.pypi_cuda == self.stack.cuda:
            self.plan.choose("extras.pypi", f"torchaudio=={release.torchaudio}", "this torch's", package.place)
        else:
            reason = "PyPI's build is for another CUDA. If the code needs it, list it for PyTorch's index in `indexes`."
            self.plan.note("attention" if is_imported else "left-out", package.name, reason, package.place)

    def _from_index(self, package: Package) -> None:
        row, stack = compiled_row(package), self.stack
        has_index = stack.source == "wheels" and self.knowledge.index_detectron2(stack.torch, stack.cuda, stack.python)
        if row and not (has_index and package.name in ASTRAL.packages and not package.versions):
            version = exact_version(package.versions)
            git = Git(row.git, f"v{version}" if version and row.tagged else "HEAD") if row.git else None
            self.build(replace(package, git=git, remark="PyPI has no wheel of it for this stack"))
            return
        extras = f"[{','.join(package.extras)}]" if package.extras else ""
        self.plan.choose("extras.pypi", f"{package.name}{extras}{package.versions}", package.remark, package.place)
        if package.index:
            index = {"name": f"{package.name}-index", "url": re.sub(r"//[^/]*@", "//", package.index)}
            self.plan.choose("indexes", index | {"packages": [package.name]}, "", package.place)

    def build(self, package: Package) -> None:
        build: dict[str, Any] = {"name": package.name}
        if package.git:
            build |= {"git": package.git.url, "rev": package.git.rev}
            build |= {"subdirectory": package.git.subdirectory} if package.git.subdirectory else {}
        elif package.path:
            build["path"] = self.relative(package.path)
        else:
            build["sdist"] = f"{package.name}{package.versions}"
        env = dict(getattr(tables().compiled.get(package.name), "env", {}))
        env |= {
            name: value for name, value in package.env if not re.fullmatch(_SET_BY_BUILDS, name) and "$" not in value
        }
        self.plan.choose("builds", build | ({"env": env} if env else {}), package.remark, package.place)

    def _limit(self, mentions: list[Package]) -> None:
        """A constraint on a package that nothing asks for by name."""
        limits = [package for package in mentions if package.remark != LOCKED and package.versions]
        if limits and limits[0].name not in (*TORCH_PACKAGES, DETECTRON2.name) and not self._why_not(limits[0]):
            package = self._within_limits(limits[0], add_pin=False)
            if package.versions and not package.conda:
                self._pin(package, "The project constrains it.")

    def _pin(self, package: Package, reason: str) -> None:
        pin = {"package": package.name, "versions": package.versions, "reason": reason}
        self.plan.choose("pins", pin, "", package.place)

    def _within_limits(self, package: Package, *, add_pin: bool = True) -> Package:
        """Without its versions, where the stack cannot work with them."""
        if not package.versions:
            return package
        own_choice = bool(self.detectron2 and (self.detectron2.git or self.detectron2.path))
        kind = "none" if not self.detectron2 else "source" if own_choice else "prebuilt"
        why = next((pin.reason for pin in self._broken_pins(package, "none")), None)
        pythons = numpy_pythons(package.versions) if package.name == "numpy" else None
        needed = tables().detectron2_requires.get(package.name, "") if kind == "prebuilt" else ""
        if pythons and not overlap(pythons, in_line(self.stack.python)):
            why = f"It has no wheels for Python {self.stack.python}."
        elif not overlap(package.versions, f">={tables().wheels_since.get(package.name, 0)}"):
            why = "It has no wheels."
        elif not overlap(package.versions, needed):
            why = f"detectron2 needs {package.name}{needed}."
        elif not why and (broken := self._broken_pins(package, kind)):
            # Those pins are for the 0.6 release. A project that names its own detectron2 has tried it with its pins.
            if own_choice and self.detectron2 and getattr(self.detectron2.git, "rev", "")[:3] != "v0.":
                if add_pin:
                    self._pin(package, "The project pins it, and names its own detectron2.")
                return package
            why = broken[0].reason
        if why:
            self.plan.note("changed", f"{package.name}{package.versions}", f"Not pinned. {why}", package.place)
        return replace(package, versions="") if why else package

    def _broken_pins(self, package: Package, detectron2: Any) -> list[Pin]:
        cuda, torch, python, source = self.stack
        target = Target(cuda=cuda, torch=line_of(torch), python=python, source=source, detectron2=detectron2, dev=False)
        pins = remedies_for(target).pins
        return [pin for pin in pins if pin.package == package.name and not overlap(pin.versions, package.versions)]
