"""Makes an entry's lock: conda-forge first, then the stack's wheels, then PyPI around both."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from msgspec import UNSET, structs
from packaging.utils import canonicalize_name

from torchkiln.core.errors import BadInput
from torchkiln.core.host import Host
from torchkiln.core.project import Project, bundled
from torchkiln.fetching.download import Downloads
from torchkiln.fetching.tools import tool_files
from torchkiln.knowledge.catalog import Knowledge
from torchkiln.knowledge.frameworks import DETECTRON2
from torchkiln.knowledge.toolchain import architecture_list
from torchkiln.locking.layers import LAYERS, Layering, Needs
from torchkiln.locking.lockfile import (
    CHECK_TOOLS_LAYER,
    TOOLCHAIN_LAYERS,
    UNKNOWN_VERSION,
    Lock,
    LockedFile,
    Request,
    Stack,
    read_lock,
)
from torchkiln.locking.remedies import remedies_of
from torchkiln.locking.request import request_of
from torchkiln.locking.resolvers import conda_stack
from torchkiln.locking.resolvers.conda import CondaSolver, locked_file, name_of, spec_name
from torchkiln.locking.resolvers.opencv import replaced_opencv_names, require_one_opencv
from torchkiln.locking.resolvers.pypi import PypiResolver
from torchkiln.locking.resolvers.source_builds import LockedSource, SourceLocker
from torchkiln.locking.resolvers.stack_wheels import StackWheel, StackWheels
from torchkiln.locking.resolvers.system_layers import lock_system_layers
from torchkiln.locking.resolvers.uv import Provided, PypiRequest
from torchkiln.locking.resolvers.wheel_choice import TargetPython
from torchkiln.matrix.entry import Entry

# One time for every image, so that equal packages make equal layers: 2024-01-01 00:00:07 UTC.
EPOCH = 1_704_067_207


@dataclass(frozen=True)
class Solution:
    files: list[LockedFile]
    needs: Needs
    target: TargetPython


@dataclass(frozen=True, kw_only=True)
class Resolver:
    host: Host
    downloads: Downloads
    knowledge: Knowledge
    project: Project
    entry: Entry
    before: Lock | None = None  # the lock that is being replaced
    upgrade: bool = False
    rehash: Collection[str] = ()

    def resolve(self) -> Lock:
        request = request_of(self.entry)
        solver = CondaSolver(self.host)
        keep = self._kept.files if self._kept else ()
        # The stack is solved alone first, so that its layers stay the same as in images without extras.
        solution = core = self._solve(solver, structs.replace(request, extra_conda=(), extra_pypi=()), keep, ())
        pypi = PypiResolver(self.host, self.downloads, core.target)
        locker = SourceLocker(
            host=self.host,
            downloads=self.downloads,
            project=self.project,
            target=core.target,
            pypi=pypi,
            before=self._kept,
            rehash=self.rehash,
        )
        sources = [locker.lock(build, remedies_of(self.entry).patches) for build in self.entry.builds]
        if request.extra_conda or request.extra_pypi or sources:
            core_names = {file.name for file in core.files}
            keep = (*_in_layers(core, core), *(file for file in keep if file.name not in core_names or file.is_tool))
            solution = self._solve(solver, request, keep, sources)
        files = _in_layers(solution, core) + [source.file for source in sources]
        require_one_opencv(self.entry.id, request, [file.name for file in files])
        tools = [structs.replace(file, layer="tools") for file in tool_files("micromamba")]
        tools += pypi.build_tools(files, [file for file in keep if file.layer == "tools"])
        for source in sources:
            tools += locker.build_tools(
                source, _installed(solution), [each.file.name for each in sources], request.pins
            )
        if request.check_tools:
            needs = PypiRequest(requirements=request.check_tools, provided=_installed(solution))
            kept = self._kept.in_layer(CHECK_TOOLS_LAYER) if self._kept else ()
            found = pypi.resolve(needs, kept, wheels_only=True)
            tools += [structs.replace(file, layer=CHECK_TOOLS_LAYER) for file in found]
        system = self._system_layers(request, ("debian", *TOOLCHAIN_LAYERS))
        return Lock(
            id=self.entry.id,
            epoch=EPOCH,
            stack=_stack(request, files),
            request=request,
            files=(*files, *tools, *system),
        )

    def resolve_dev(self, runtime: Lock) -> Lock:
        """The runtime lock's files as they are, and the toolchain after them."""
        asked = request_of(self.entry)
        request = structs.replace(
            runtime.request, compiler=asked.compiler, nvcc=asked.nvcc, dev_packages=asked.dev_packages
        )
        added = self._system_layers(request, ("dev",) if request.builds else (*TOOLCHAIN_LAYERS, "dev"))
        stack = runtime.stack
        known = self.knowledge.torch_architectures(stack.torch, stack.cuda, stack.source) if request.nvcc else None
        return structs.replace(
            runtime,
            id=self.entry.id,
            request=request,
            files=(*runtime.files, *added),
            architectures=architecture_list(known) if known and known.cubins else UNSET,
        )

    @property
    def _kept(self) -> Lock | None:
        return None if self.upgrade else self.before

    def _system_layers(self, request: Request, layers: Sequence[str]) -> list[LockedFile]:
        known = [self._kept] if self._kept else []
        if request.compiler and not self.upgrade:
            known += map(read_lock, sorted(bundled().root.glob("images/*-dev/lock.json")))
        return lock_system_layers(self.host, request, layers, known)

    @property
    def _prebuilt_detectron2(self) -> bool:
        return self.entry.detectron2 is not None and not self.entry.builds_detectron2

    def _solve(
        self, solver: CondaSolver, request: Request, keep: Sequence[LockedFile], sources: Sequence[LockedSource]
    ) -> Solution:
        keep = [file for file in keep if file.layer in LAYERS and file.kind not in ("deb", "source")]
        conda, needs = self._solve_conda(solver, request, [file for file in keep if file.kind == "conda"])
        target = TargetPython(next(file.version for file in conda if file.name == "python"), request.glibc)
        wheels = []
        if request.source == "wheels":
            locker = StackWheels(
                image_id=self.entry.id,
                downloads=self.downloads,
                knowledge=self.knowledge,
                target=target,
                before=self.before.files if self.before else (),
                rehash=self.rehash,
            )
            wheels = locker.lock(request, with_detectron2=self._prebuilt_detectron2)
        built = [StackWheel(source.file, source.metadata.requires) for source in sources]
        if twice := sorted({file.name for file in conda} & {each.file.name for each in built}):
            raise BadInput(
                f"{self.entry.id}: {', '.join(twice)} is built from source, but a conda-forge package needs "
                "conda-forge's own. Take that package from PyPI, or drop the build."
            )
        pypi_request = _pypi_request(request, target, conda_stack.as_provided(conda, needs), [*wheels, *built])
        pypi = PypiResolver(self.host, self.downloads, target).resolve(pypi_request, keep)
        return Solution([*conda, *(wheel.file for wheel in wheels), *pypi], needs, target)

    def _solve_conda(
        self, solver: CondaSolver, request: Request, keep: Sequence[LockedFile]
    ) -> tuple[list[LockedFile], Needs]:
        specs = [*conda_stack.stack_specs(request, with_detectron2=self._prebuilt_detectron2), *request.extra_conda]

        def solve(preferences: Sequence[str]) -> tuple[list[LockedFile], Needs]:
            records = solver.solve(
                specs,
                glibc=request.glibc,
                cuda=None if request.cuda == "cpu" else request.cuda,
                constraints=[*conda_stack.constraints(request), *preferences],
                overrides=request.overrides,
                keep=keep,
            )
            needs = {name_of(record): [spec_name(spec) for spec in record.depends] for record in records}
            return [locked_file(record) for record in records], needs

        try:
            files, needs = solve(conda_stack.preferences(request))
        except BadInput:
            if not conda_stack.preferences(request):
                raise
            files, needs = solve(())
        if request.source == "wheels" and "pytorch" in needs:
            culprits = ", ".join(sorted(name for name in needs if "pytorch" in needs[name])) or "pytorch"
            raise BadInput(
                f"{self.entry.id}: {culprits} from conda-forge would bring a second torch beside the wheel. "
                "Take it from PyPI instead, or give the entry `source: conda-forge`."
            )
        return files, needs


def _pypi_request(
    request: Request, target: TargetPython, from_conda: list[Provided], wheels: list[StackWheel]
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


def _in_layers(solution: Solution, core: Solution) -> list[LockedFile]:
    layering = Layering(solution.needs)
    in_core = {(file.kind == "conda", file.name) for file in core.files}
    files = [
        structs.replace(
            file, layer=layering.layer_of(file) if (file.kind == "conda", file.name) in in_core else "extras"
        )
        for file in solution.files
    ]
    return sorted(files, key=lambda file: LAYERS.index(file.layer))


def _installed(solution: Solution) -> list[Provided]:
    """The image's Python packages, by their names on PyPI."""
    conda = conda_stack.as_provided([file for file in solution.files if file.kind == "conda"], solution.needs)
    return [*conda, *(Provided(file.name, file.version) for file in solution.files if file.kind != "conda")]


def _stack(request: Request, files: Sequence[LockedFile]) -> Stack:
    versions = {file.name: file.version.partition("+")[0] for file in files if file.version != UNKNOWN_VERSION}
    return Stack(
        cuda=request.cuda,
        torch=versions["pytorch" if request.source == "conda-forge" else "torch"],
        torchvision=versions["torchvision"],
        python=versions["python"],
        detectron2=versions.get(DETECTRON2.name, request.detectron2),
        source=request.source,
    )
