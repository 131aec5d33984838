"""TorchScript's fusers, which compile GPU kernels at run time with nvrtc.

reload_torchscript.py imports this file too, so it imports nothing else from the probe.
"""

from __future__ import annotations

import contextlib
import os
import re
from collections.abc import Iterator
from typing import Any

import torch

# As an environment variable, this turns off the first of the three fusers. The probe takes it to mean all of them.
FUSERS_OFF = {"PYTORCH_TENSOREXPR": "0"}

_SOURCE = "def blend(x, y):\n    return torch.sigmoid(x) * y + x\n"
# nvrtc's words come first, as they say most. The paths of the fusers' own sources show in their assertions.
_FAULTS = (
    r".*(?:--gpu-architecture|default_program\(\d+\): error).*",
    r".*(?:nvrtc|NVRTC|jit/tensorexpr/|jit/codegen/|nvfuser/).*",
)


def run_fused(x: Any, y: Any) -> tuple[Any, bool]:
    """Returns sigmoid(x) * y + x, and whether a fused kernel worked it out."""
    blend = torch.jit.CompilationUnit(_SOURCE).blend
    for _ in range(4):  # the first calls only profile
        result = blend(x, y)
    graph = str(torch.jit.last_executed_optimized_graph())
    return result, bool(re.search(r"TensorExpr\w*Group|FusionGroup", graph))


def fuser_fault(error: str) -> str:
    """The line of an error that blames a fuser, or "" if the error has another cause."""
    found = next(filter(None, (re.search(fault, error) for fault in _FAULTS)), None)
    return found.group().strip()[:200] if found else ""


@contextlib.contextmanager
def fusers_as_asked() -> Iterator[None]:
    """Turns every fuser off for the block if the environment holds FUSERS_OFF. Each would take over from another."""
    if not FUSERS_OFF.items() <= os.environ.items():
        yield
        return
    jit = torch._C
    switches = [
        (jit._jit_texpr_fuser_enabled, jit._jit_set_texpr_fuser_enabled),
        (jit._jit_can_fuse_on_gpu, jit._jit_override_can_fuse_on_gpu),
    ]
    if torch.__version__.startswith(("1.", "2.0.")):  # nvFuser is the default from torch 1.12 to 2.0
        switches.append((jit._jit_nvfuser_enabled, jit._jit_set_nvfuser_enabled))
    turned_off = [set_state for is_on, set_state in switches if is_on()]
    for set_state in turned_off:
        set_state(False)
    try:
        yield
    finally:
        for set_state in turned_off:
            set_state(True)
