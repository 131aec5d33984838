"""Which GPUs a binary's code runs on."""

import re
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from torchkiln.knowledge.versions import numbers

# A Jetson runs only cubins for its exact capability, and those cubins run on no other GPU.
JETSON = frozenset({"3.2", "5.3", "6.2", "7.2", "8.7"})


class Architectures(Struct, frozen=True, forbid_unknown_fields=True):
    """Compute capabilities such as "8.6". A suffix, as in "9.0a", ties the code to that capability alone."""

    cubins: tuple[str, ...] = ()
    ptx: tuple[str, ...] = ()

    def __str__(self) -> str:
        parts = [" ".join(self.cubins), f"PTX {' '.join(self.ptx)}" if self.ptx else ""]
        return ", ".join(filter(None, parts)) or "none"


def runs_on(code: Architectures, capability: str) -> Literal["cubin", "ptx"] | None:
    """How the code runs on a GPU: ready-made, compiled by the driver on loading, or not at all."""
    gpu = numbers(capability)
    for cubin in code.cubins:
        made_for = numbers(cubin)
        portable = not cubin.endswith("a") and cubin not in JETSON and capability not in JETSON
        if made_for == gpu or (portable and made_for[0] == gpu[0] and made_for < gpu):
            return "cubin"
    for ptx in code.ptx:
        made_for = numbers(ptx)
        reaches = not ptx.endswith("a") and (not ptx.endswith("f") or made_for[0] == gpu[0])
        if made_for == gpu or (reaches and made_for < gpu):
            return "ptx"
    return None


def capability_of(text: str) -> str | None:
    """Read "8.6", "86", "sm_86", "compute_120" or "sm_90a". detectron2 prints sm_120 as "1.2.0"."""
    found = re.fullmatch(r"(?:sm|compute)?[_ ]?(\d\.?\d|[1-9]\.?\d\.?\d)([af]?)", text.strip().lower(), re.ASCII)
    if not found:
        return None
    digits = found[1].replace(".", "")
    return f"{int(digits[:-1])}.{digits[-1]}{found[2]}"


def parse_architectures(words: str | Iterable[str]) -> Architectures:
    """Read TORCH_CUDA_ARCH_LIST ("7.5;8.6+PTX") or torch's own list ("sm_75", "compute_86"). Skips other words."""
    cubins: set[str] = set()
    ptx: set[str] = set()
    for word in re.findall(r"[\w.+]+", (words if isinstance(words, str) else " ".join(words)).lower()):
        if capability := capability_of(word.removesuffix("+ptx")):
            (ptx if word.startswith("compute") else cubins).add(capability)
            if word.endswith("+ptx"):
                ptx.add(capability)
    return Architectures(_in_order(cubins), _in_order(ptx))


def _in_order(capabilities: set[str]) -> tuple[str, ...]:
    return tuple(sorted(capabilities, key=lambda capability: (numbers(capability), capability)))
