"""When two CUDA versions, a driver, a compiler and nvrtc get along."""

from typing import Literal

from torchkiln.knowledge import bounds
from torchkiln.knowledge.rows import Toolkit
from torchkiln.knowledge.versions import numbers


def cuda_mismatch(torch_cuda: str, other_cuda: str) -> Literal["error", "warning"] | None:
    """How bad it is that an extension or toolkit has another CUDA than torch."""
    ours, theirs = numbers(torch_cuda)[:2], numbers(other_cuda)[:2]
    shared = min(len(ours), len(theirs))
    if ours[:shared] == theirs[:shared]:
        return None
    compatible = ours[0] == theirs[0] and ours >= numbers(bounds.CUDA_WITH_MINOR_COMPATIBILITY)
    return "warning" if compatible else "error"


def driver_reaches(driver: str, least: str | None) -> bool:
    """A bare branch, such as "535", stands for its last release."""
    given = numbers(driver)
    return least is not None and bool(given) and given >= numbers(least)[: len(given)]


def driver_support(toolkit: Toolkit, driver: str) -> Literal["full", "cubins-only", "too-old"]:
    """What a Linux driver runs of a toolkit's output."""
    if driver_reaches(driver, toolkit.driver):
        return "full"
    return "cubins-only" if driver_reaches(driver, toolkit.compatible_driver) else "too-old"


def accepts_gcc(toolkit: Toolkit, gcc: str) -> bool:
    """False only where the tables show that nvcc refuses this gcc."""
    major = numbers(gcc)[0]
    return (toolkit.min_gcc or major) <= major <= (toolkit.max_gcc or major)


def can_target(toolkit: Toolkit, capability: str) -> bool | None:
    """Whether its nvcc and nvrtc know this capability; None where that is not on record."""
    return capability.rstrip("af") in toolkit.capabilities if toolkit.capabilities else None


def nvrtc_rejects(toolkit: Toolkit, torch: str, capability: str) -> bool:
    """Whether the kernels that torch compiles at run time (TorchScript fusion, some ops) fail on this GPU."""
    if can_target(toolkit, capability) is not False:
        return False
    # A newer torch knows that an old nvrtc ends at sm_86, and asks it for PTX instead.
    asks_for_ptx = numbers(torch) >= numbers(bounds.TORCH_WITH_PTX_FALLBACK)
    return not (asks_for_ptx and numbers(toolkit.version) < numbers(bounds.CUDA_WITH_SM_89))
