"""How well an image suits a GPU and a driver."""

from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from torchkiln.knowledge.architectures import Architectures, runs_on
from torchkiln.knowledge.catalog import Knowledge
from torchkiln.knowledge.cuda_rules import driver_support, nvrtc_rejects
from torchkiln.knowledge.frameworks import DETECTRON2
from torchkiln.knowledge.rows import Toolkit
from torchkiln.knowledge.versions import Source, numbers

Level = Literal["fits", "risky", "no"]
LEVELS: tuple[Level, ...] = get_args(Level)  # best first


class GpuCode(Struct, frozen=True, kw_only=True):
    """What a CUDA image holds for GPUs, from its binaries or else from the tables."""

    cuda: str
    torch: str
    kernels: dict[str, Architectures]  # by package; empty where nothing is on record
    nvrtc: tuple[str, ...] = ()  # the capabilities that its nvrtc was seen to compile for


class Fit(Struct, frozen=True):
    level: Level = "fits"
    reasons: tuple[str, ...] = ()  # with "fits", these are caveats


def tabled_code(knowledge: Knowledge, *, cuda: str, torch: str, source: Source, prebuilt_detectron2: bool) -> GpuCode:
    """torchvision, conda-forge's detectron2 and source builds are compiled for what their torch is."""
    kernels = {}
    if architectures := knowledge.torch_architectures(torch, cuda, source):
        kernels["torch"] = architectures
        if prebuilt_detectron2 and source == "wheels" and (wheels := knowledge.official_detectron2(torch, cuda)):
            kernels[DETECTRON2.name] = wheels.architectures
    return GpuCode(cuda=cuda, torch=torch, kernels=kernels)


def fit(knowledge: Knowledge, code: GpuCode, capability: str | None, driver: str | None) -> Fit:
    """A capability or driver that is None is not checked."""
    toolkit = knowledge.toolkit(code.cuda)
    ways = {name: runs_on(held, capability) for name, held in code.kernels.items()} if capability else {}
    parts = []
    if capability:
        parts += [_kernel_fit(code, ways, capability), _nvrtc_fit(toolkit, code, capability)]
    if driver:
        parts.append(_driver_fit(toolkit, code.cuda, driver, needs_ptx="ptx" in ways.values()))
    return worst(*parts)


def worst(*fits: Fit) -> Fit:
    """The lowest level, with the reasons given for that level."""
    level = max((one.level for one in fits), key=LEVELS.index, default=LEVELS[0])
    return Fit(level, tuple(dict.fromkeys(reason for one in fits if one.level == level for reason in one.reasons)))


def _kernel_fit(code: GpuCode, ways: dict[str, Literal["cubin", "ptx"] | None], capability: str) -> Fit:
    if not ways:
        return Fit("risky", ("its GPU code is not on record; a build reads it from the binaries",))
    if lacking := sorted((name for name, way in ways.items() if way is None), key=lambda name: name != "torch"):
        return Fit("no", (f"{lacking[0]} has no code for capability {capability}, only {code.kernels[lacking[0]]}",))
    if "ptx" in ways.values():
        return Fit("risky", (f"it has only PTX for capability {capability}, which the driver must first compile",))
    return Fit()


def _nvrtc_fit(toolkit: Toolkit | None, code: GpuCode, capability: str) -> Fit:
    if code.nvrtc:
        # Not every capability is tried, so what lies between two that compiled counts too.
        seen = sorted(map(numbers, code.nvrtc))
        accepted = (capability,) if seen[0] <= numbers(capability) <= seen[-1] else code.nvrtc
        toolkit = replace(toolkit or Toolkit(version=code.cuda, driver="", source=""), capabilities=accepted)
    if toolkit and nvrtc_rejects(toolkit, code.torch, capability):
        return Fit("risky", (f"nvrtc {code.cuda} rejects capability {capability}, so TorchScript code can fail",))
    return Fit()


def _driver_fit(toolkit: Toolkit | None, cuda: str, driver: str, *, needs_ptx: bool) -> Fit:
    if toolkit is None:
        return Fit("risky", (f"the driver that CUDA {cuda} needs is not on record",))
    support = driver_support(toolkit, driver)
    if support == "full":
        return Fit()
    if support == "too-old" or needs_ptx:
        least = toolkit.driver if needs_ptx else toolkit.compatible_driver or toolkit.driver
        return Fit("no", (f"CUDA {cuda} needs driver {least} or later{' for its PTX' * needs_ptx}, not {driver}",))
    return Fit("fits", (f"runs by minor-version compatibility; full CUDA {cuda} needs driver {toolkit.driver}",))
