"""How a smoke test is to be run, and on which device."""

from dataclasses import dataclass, field
from typing import Literal

from torchkiln.core.errors import BadInput, InfrastructureFailed
from torchkiln.core.local_gpus import LocalGpus, local_gpus
from torchkiln.knowledge.catalog import Knowledge, builtin
from torchkiln.matrix.entry import Entry
from torchkiln.smoke.results import Device
from torchkiln.smoke.weights import Checkpoint

DEFAULT_SHM_SIZE = 2 * 1024**3
DEFAULT_TIMEOUT = 600.0


@dataclass(frozen=True, kw_only=True)
class SmokeOptions:
    device: Literal["auto", "cpu", "cuda"] = "auto"
    gpus: str | None = None  # as the engine takes them: "all", "0,1", a UUID or a CDI name
    memory: int | None = None  # bytes
    shm_size: int = DEFAULT_SHM_SIZE
    timeout: float = DEFAULT_TIMEOUT  # seconds, for each check
    weights: Checkpoint | None = None
    only: tuple[str, ...] = ()  # a run narrowed to these checks is partial
    reuse: bool = False  # skip the run if the image has already passed on this device
    knowledge: Knowledge = field(default_factory=builtin, compare=False, repr=False)  # a matrix may extend it


@dataclass(frozen=True)
class Placement:
    kind: Literal["cpu", "cuda"]
    gpus: str | None = None
    expected_device: Device | None = None  # the device that the run will report, if that is known beforehand


ON_THE_CPU = Placement("cpu", expected_device=Device(kind="cpu"))


def choose_device(entry: Entry, options: SmokeOptions, local: LocalGpus | None = None) -> Placement:
    """Where the test runs. Without `local`, nvidia-smi is asked, but only if the answer matters."""
    if not entry.is_cuda and options.device == "cuda":
        raise BadInput(
            f"{entry.id} is a CPU image, which cannot use a GPU. Leave out --require-gpu and --device cuda, "
            "or name only CUDA entries."
        )
    if not entry.is_cuda or options.device == "cpu":
        return ON_THE_CPU
    local = local or local_gpus()
    if options.gpus:
        # The engine may see GPUs that nvidia-smi here does not, and it is the one to refuse a wrong name.
        return Placement("cuda", options.gpus, _expected_device(local))
    if local.gpus:
        return Placement("cuda", "all", _expected_device(local))
    if local.problem:
        raise InfrastructureFailed(
            f"[gpu-not-visible] This machine's GPU cannot be used: {local.problem}. "
            f"Fix the NVIDIA driver, or test {entry.id} on the CPU alone with --device cpu."
        )
    if options.device == "cuda":
        raise InfrastructureFailed(
            f"[gpu-not-visible] A GPU is required, and this machine has none from NVIDIA. Carry {entry.id} to one "
            "that has with `torchkiln export`, or name the engine's GPU with --gpus."
        )
    return ON_THE_CPU


def _expected_device(local: LocalGpus) -> Device | None:
    if len(set(local.gpus)) != 1 or not local.driver:
        return None
    gpu = local.gpus[0]
    return Device(kind="cuda", name=gpu.name, capability=gpu.capability or "", driver=local.driver)
