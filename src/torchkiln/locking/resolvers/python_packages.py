"""Solves an image's Python environment: conda-forge first, then the stack's wheels, then PyPI around both."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name
from packaging.version import Version

from torchkiln.core.errors import BadInput
from torchkiln.core.host import Host
from torchkiln.knowledge.catalog import Knowledge
from torchkiln.knowledge.frameworks import DETECTRON2, STACK_PACKAGES
from torchkiln.knowledge.local_versions import BuiltFor
from torchkiln.locking.layers import Needs
from torchkiln.locking.lockfile import UNKNOWN_VERSION, LockedFile, Request
from torchkiln.locking.resolvers import conda_stack
from torchkiln.locking.resolvers.as_of import AsOf
from torchkiln.locking.resolvers.conda import CondaSolver
from torchkiln.locking.resolvers.conda_environment import CondaEnvironment, CondaPackages
from torchkiln.locking.resolvers.index_wheels import IndexWheels
from torchkiln.locking.resolvers.opencv import replaced_opencv_names
from torchkiln.locking.resolvers.pypi import PypiResolver
from torchkiln.locking.resolvers.stack_wheels import StackWheels
from torchkiln.locking.resolvers.uv import Provided, PypiRequest
from torchkiln.locking.resolvers.wheel_choice import TargetPython
from torchkiln.locking.resolvers.wheel_files import LockedWheel, WheelFiles
from torchkiln.matrix.entry import Entry

MOST_CONDA_SOLVES = 8


@dataclass(frozen=True)
class Solution:
    files: list[LockedFile]
    needs: Needs
    target: TargetPython
    pypi: PypiResolver  # for the tools that go with these files


class PythonPackages:
    def __init__(self, host: Host, wheel_files: WheelFiles, knowledge: Knowledge, entry: Entry) -> None:
        self._host, self._wheel_files, self._knowledge, self._entry = host, wheel_files, knowledge, entry
        self._as_of = AsOf(entry.as_of, entry.python) if entry.as_of else None
        self._conda = CondaEnvironment(CondaSolver(host), entry, self._as_of)

    def solve(self, request: Request, keep: Sequence[LockedFile], built: Sequence[LockedWheel] = ()) -> Solution:
        """PyPI cannot replace a conda package, so conda is solved again wherever PyPI needs another version of one."""
        kept_conda = [file for file in keep if file.kind == "conda"]
        conda = self._conda.solve(request, kept_conda, ())
        target = TargetPython(next(file.version for file in conda.files if file.name == "python"), request.glibc)
        wheels, indexes = self._stack_wheels(request, target, conda, keep)
        pypi = PypiResolver(self._host, self._wheel_files.downloads, target, indexes, self._as_of)
        constraints: list[str] = []
        for attempts_left in reversed(range(MOST_CONDA_SOLVES)):
            self._require_one_of_each(conda, built)
            pypi_request = _pypi_request(request, target, conda.provided, [*wheels, *built])
            if attempts_left and (unmet := _unmet(pypi_request.requirements, conda.provided)):
                constraints += conda_stack.as_constraints(unmet, conda.files)
                conda = self._conda.solve(request, kept_conda, constraints)
                continue
            try:
                files = pypi.resolve(pypi_request, keep)
                break
            except BadInput as error:
                try:
                    needed = _needed_by_dependencies(pypi, pypi_request, conda.provided) if attempts_left else []
                    constraints += conda_stack.as_constraints(needed, conda.files)
                    conda = self._conda.solve(request, kept_conda, constraints) if needed else conda
                except BadInput:
                    needed = []
                if not needed:
                    raise error from None
        return Solution([*conda.files, *(wheel.file for wheel in wheels), *files], conda.needs, target, pypi)

    def note_later_packages(self, solution: Solution) -> None:
        if not self._as_of:
            return
        files = [file for file in solution.files if file.name not in STACK_PACKAGES]
        conda = {file.name: file.version for file in files if file.kind == "conda"}
        pypi = {file.name: file.version for file in files if file.origin == "pypi"}
        if later := self._as_of.later(conda, self._conda.history) + self._as_of.later(pypi, solution.pypi.history):
            self._host.report.note(
                f"{self._entry.id}: nothing from {self._as_of.day} fits the stack and the pins for these, "
                f"so they are later: {', '.join(sorted(later))}."
            )

    def _stack_wheels(
        self, request: Request, target: TargetPython, conda: CondaPackages, keep: Sequence[LockedFile]
    ) -> tuple[list[LockedWheel], IndexWheels]:
        entry, files, wheels = self._entry, self._wheel_files, []
        if request.source == "wheels":
            locker = StackWheels(files=files, knowledge=self._knowledge, target=target)
            wheels = locker.lock(request, official_detectron2=entry.detectron2_from == "official", index=entry.index)
        everything = (*conda.files, *(wheel.file for wheel in wheels))
        torch = next(file.version for file in everything if file.name in ("torch", "pytorch")).partition("+")[0]
        stack = BuiltFor(torch, request.cuda, self._knowledge.cxx11_abi(torch, request.cuda, request.source))
        indexes = IndexWheels(files, target, stack, dict(request.indexes), keep)
        if entry.index:
            wheels.append(self._detectron2_from(indexes, torch))
        return wheels, indexes

    def _detectron2_from(self, indexes: IndexWheels, torch: str) -> LockedWheel:
        entry, name = self._entry, DETECTRON2.name
        recorded = self._knowledge.recorded_wheel(
            name, str(entry.detectron2), cuda=entry.cuda, torch=torch, python=entry.python, index=entry.index
        )
        if recorded and name not in self._wheel_files.rehash and not indexes.has_other_than(name, recorded.filename):
            return self._wheel_files.lock_recorded(indexes.origins[name], recorded)
        return indexes.lock_newest(name, SpecifierSet(f"=={entry.detectron2}.*"))

    def _require_one_of_each(self, conda: CondaPackages, built: Sequence[LockedWheel]) -> None:
        if twice := sorted({file.name for file in conda.files} & {each.file.name for each in built}):
            raise BadInput(
                f"{self._entry.id}: {', '.join(twice)} is built from source, but a conda-forge package needs "
                "conda-forge's own. Take that package from PyPI, or drop the build."
            )


def _unmet(requirements: Sequence[str], provided: Sequence[Provided]) -> list[str]:
    versions = {package.name: package.version for package in provided}
    return [
        str(requirement)
        for requirement in map(Requirement, requirements)
        if (version := versions.get(canonicalize_name(requirement.name)))
        and not requirement.specifier.contains(version, prereleases=True)
    ]


def _needed_by_dependencies(pypi: PypiResolver, pypi_request: PypiRequest, conda: Sequence[Provided]) -> list[str]:
    """Requirements on conda's packages, found by letting PyPI choose them and seeing which it moves."""
    free = {package.name: package.version for package in conda if package.name not in STACK_PACKAGES}
    fixed = [package for package in pypi_request.provided if package.name not in free]
    chosen = pypi.choose(replace(pypi_request, provided=fixed), free)
    return [
        f"{name}{'<=' if Version(version) < Version(free[name]) else '>='}{version}"
        for name, version in chosen.items()
        if name in free and Version(version) != Version(free[name])
    ]


def _pypi_request(
    request: Request, target: TargetPython, from_conda: list[Provided], wheels: list[LockedWheel]
) -> PypiRequest:
    changes = {(each.package, each.dependency): each.versions for each in request.overrides}
    unversioned = [wheel.file.name for wheel in wheels if wheel.file.version == UNKNOWN_VERSION]
    served = replaced_opencv_names(request)
    stack = []
    for wheel in wheels:
        requires = []
        for requirement in target.applicable(wheel.requires):
            requirement.url = None
            change = changes.get((wheel.file.name, canonicalize_name(requirement.name)))
            if change != "none":
                requires.append(f"{requirement.name}{change}" if change else str(requirement))
        version = "0" if wheel.file.name in unversioned else wheel.file.version
        stack.append(Provided(wheel.file.name, version, requires))
    provided = {package.name for package in (*from_conda, *stack)}
    # uv cannot override a dependency for one package only, so these overrides apply to every package.
    others = [each for each in request.overrides if each.package not in provided]
    return PypiRequest(
        # The stack's requirements are asked for directly, as uv allows a pre-release (detectron2's black) only then.
        requirements=[*(need for package in stack for need in package.requires), *request.pypi, *request.extra_pypi],
        provided=[*from_conda, *stack],
        constraints=[f"{pin.package}{pin.versions}" for pin in request.pins],
        overrides=[f"{each.dependency}{each.versions}" for each in others if each.versions != "none"],
        excluded=[*(each.dependency for each in others if each.versions == "none"), *unversioned, *served],
    )
