"""How well an image suits a machine: the one rule behind `pick`, `doctor`, `build`'s warning and the catalogue."""

from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from torchkiln.core.platform import TARGET, Platform
from torchkiln.knowledge.architectures import Architectures, runs_on
from torchkiln.knowledge.catalog import Knowledge
from torchkiln.knowledge.cuda_rules import can_target, driver_reaches, driver_support, nvrtc_rejects
from torchkiln.knowledge.frameworks import DETECTRON2
from torchkiln.knowledge.rows import Toolkit
from torchkiln.knowledge.versions import Source, numbers

Level = Literal["fits", "risky", "no"]
LEVELS: tuple[Level, ...] = get_args(Level)  # best first


class Machine(Struct, frozen=True, kw_only=True):
    """What is not given is not checked."""

    capabilities: tuple[str, ...] = ()  # of its GPUs
    driver: str | None = None
    platform: Platform = TARGET


class GpuCode(Struct, frozen=True, kw_only=True):
    """What a CUDA image holds for GPUs, from its binaries or else from the tables."""

    cuda: str
    torch: str
    kernels: dict[str, Architectures]  # by package, for those on record
    unknown: tuple[str, ...] = ()  # packages beside torch whose GPU code is not on record
    nvrtc: tuple[str, ...] = ()  # the capabilities that its nvrtc was seen to compile for


class Fit(Struct, frozen=True):
    level: Level = "fits"
    reasons: tuple[str, ...] = ()  # with "fits", these are caveats


def tabled_code(
    knowledge: Knowledge, *, cuda: str, torch: str, source: Source = "wheels", detectron2_from: str | None = None
) -> GpuCode:
    """torchvision and source builds are compiled for what their torch is."""
    rows = {"torch": knowledge.torch_architectures(torch, cuda, source)}
    if detectron2_from == "official":
        wheels = knowledge.official_detectron2(torch, cuda)
        rows[DETECTRON2.name] = wheels.architectures if wheels else None
    elif detectron2_from not in (None, "source"):
        rows[DETECTRON2.name] = knowledge.index_architectures(detectron2_from, cuda)
    kernels = {name: held for name, held in rows.items() if held}
    unknown = tuple(name for name in rows if name not in (*kernels, "torch"))
    return GpuCode(cuda=cuda, torch=torch, kernels=kernels, unknown=unknown)


def fit(knowledge: Knowledge, code: GpuCode | None, machine: Machine) -> Fit:
    """`code` is None for a CPU image. With several GPUs, the worst fit counts."""
    if machine.platform.machine != TARGET.machine:
        return _foreign_processor(machine.platform, is_cuda=code is not None)
    if code is None:
        return Fit()
    parts = [_gpu_fit(knowledge, code, capability) for capability in machine.capabilities]
    if machine.driver:
        parts.append(_driver_fit(knowledge, code, machine.capabilities, machine.driver))
    return worst(*parts)


def worst(*fits: Fit) -> Fit:
    """The lowest level, with the reasons given for that level."""
    level = max((one.level for one in fits), key=LEVELS.index, default=LEVELS[0])
    return Fit(level, tuple(dict.fromkeys(reason for one in fits if one.level == level for reason in one.reasons)))


def least_driver(knowledge: Knowledge, code: GpuCode, capabilities: tuple[str, ...] = ()) -> str | None:
    """The oldest driver on which the image runs with these GPUs."""
    needs = _driver_needs(knowledge, code, capabilities)
    return max((driver for driver, _ in needs), key=numbers, default=None)


def _foreign_processor(platform: Platform, *, is_cuda: bool) -> Fit:
    said = f"it is built for {TARGET.machine} processors, not {platform.machine}"
    # A Mac's engines emulate x86-64 out of the box. No emulator reaches a GPU.
    if platform.os == "darwin" and not is_cuda:
        return Fit("risky", (f"{said}, so it runs slowly, by emulation",))
    return Fit("no", (said,))


def _gpu_fit(knowledge: Knowledge, code: GpuCode, capability: str) -> Fit:
    for name in sorted(code.kernels, key=lambda name: name != "torch"):
        if not runs_on(code.kernels[name], capability):
            return Fit("no", (f"{name} has no code for capability {capability}, only {code.kernels[name]}",))
    toolkit, in_ptx = knowledge.toolkit(code.cuda), _only_in_ptx(code, capability)
    rejected = _nvrtc_rejects(toolkit, code, capability)
    if in_ptx and rejected:
        # Compiling PTX would get torch's own kernels going, but not those that it makes at run time.
        said = f"CUDA {code.cuda} is older than capability {capability}: {in_ptx[0]} has only PTX, and nvrtc rejects it"
        return Fit("no", (said,))
    parts = [Fit("fits", (f"{name}'s GPU code is not on record",)) for name in code.unknown]
    if "torch" not in code.kernels:
        parts.append(Fit("risky", ("its GPU code is not on record; a build reads it from the binaries",)))
    if in_ptx:
        compiler = f"driver {toolkit.driver} or later" if toolkit else "the driver"
        said = f"{in_ptx[0]} has only PTX for capability {capability}, which {compiler} must first compile"
        parts.append(Fit("risky", (said,)))
    if rejected:
        parts.append(
            Fit("risky", (f"nvrtc {code.cuda} rejects capability {capability}, so TorchScript code can fail",))
        )
    return worst(*parts)


def _only_in_ptx(code: GpuCode, capability: str) -> list[str]:
    return [name for name, held in code.kernels.items() if runs_on(held, capability) == "ptx"]


def _nvrtc_rejects(toolkit: Toolkit | None, code: GpuCode, capability: str) -> bool:
    toolkit = toolkit or Toolkit(version=code.cuda, driver="", source="")
    if code.nvrtc:
        # An old nvrtc is not tried on every capability. The tables fill the gaps between those that compiled.
        seen = sorted(map(numbers, code.nvrtc))
        untried = seen[0] < numbers(capability) < seen[-1] and can_target(toolkit, capability) is not False
        toolkit = replace(toolkit, capabilities=(capability,) if untried else code.nvrtc)
    return nvrtc_rejects(toolkit, code.torch, capability)


def _driver_fit(knowledge: Knowledge, code: GpuCode, capabilities: tuple[str, ...], driver: str) -> Fit:
    toolkit = knowledge.toolkit(code.cuda)
    if toolkit is None:
        return Fit("risky", (f"the driver that CUDA {code.cuda} needs is not on record",))
    needs = _driver_needs(knowledge, code, capabilities)
    if unmet := [(least, said) for least, said in needs if not driver_reaches(driver, least)]:
        return Fit("no", (f"{max(unmet, key=lambda need: numbers(need[0]))[1]}, not {driver}",))
    if driver_support(toolkit, driver) == "full":
        return Fit()
    return Fit("fits", (f"runs by minor-version compatibility; full CUDA {code.cuda} needs driver {toolkit.driver}",))


def _driver_needs(knowledge: Knowledge, code: GpuCode, capabilities: tuple[str, ...]) -> list[tuple[str, str]]:
    """Each lower bound on the driver, and what sets it."""
    toolkit = knowledge.toolkit(code.cuda)
    if toolkit is None:
        return []
    least = toolkit.compatible_driver or toolkit.driver
    needs = [(least, f"CUDA {code.cuda} needs driver {least} or later")]
    oldest_on_record = next(row for row in knowledge.toolkits if row.capabilities)
    for capability in capabilities:
        if _only_in_ptx(code, capability):
            needs.append((toolkit.driver, f"CUDA {code.cuda} needs driver {toolkit.driver} or later for its PTX"))
        # A generation of GPUs comes out with a CUDA release and its branch of the driver.
        first = knowledge.first_toolkit_for(f"{numbers(capability)[0]}.0")
        if first and first != oldest_on_record:
            branch = str(numbers(first.driver)[0])
            needs.append((branch, f"a GPU of capability {capability} needs driver {branch} or later"))
    return needs
