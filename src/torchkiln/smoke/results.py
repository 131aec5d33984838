"""The parts of a smoke test's result. Evidence stores them as they are, so their fields are part of its format."""

import re
from typing import Any, Literal

from msgspec import Struct

from torchkiln.knowledge.architectures import Architectures
from torchkiln.knowledge.fit import GpuCode

CheckStatus = Literal["passed", "failed", "skipped", "known-limit"]
Verdict = Literal["passed", "failed", "partial"]


class Device(Struct, frozen=True, kw_only=True):
    kind: Literal["cpu", "cuda"]
    name: str = ""  # the GPU's; empty where one was asked for and could not be used
    capability: str = ""
    driver: str = ""

    @property
    def key(self) -> str:
        """The name of the folder that holds this device's evidence."""
        return "-".join(re.findall(r"[a-z0-9]+(?:\.[0-9]+)*", f"{self.kind} {self.name} {self.driver}".lower()))[:120]

    @property
    def usable(self) -> bool:
        """A run on a GPU that could not be used says nothing about the image."""
        return self.kind == "cpu" or bool(self.name)

    def __str__(self) -> str:
        if self.kind == "cpu":
            return "the CPU"
        if not self.name:
            return "an unusable GPU"
        return f"{self.name} (capability {self.capability or 'unknown'}, driver {self.driver or 'unknown'})"


class CheckResult(Struct, frozen=True, kw_only=True):
    name: str
    status: CheckStatus
    reason: str = ""  # why it failed, was skipped or is a known limit
    seconds: float = 0.0
    measurements: dict[str, Any] = {}


class Kernels(Struct, frozen=True, kw_only=True):
    """The compute capabilities, such as "8.6", for which a package's binaries hold code."""

    cubins: tuple[str, ...] = ()
    ptx: tuple[str, ...] = ()


class GpuSupport(Struct, frozen=True, kw_only=True):
    """Read from the image's binaries. It shows which GPUs they have code for, not that any of it ran."""

    capabilities: tuple[str, ...]  # every package has machine code for these
    through_ptx: tuple[str, ...] = ()  # some package has only PTX, which the driver compiles on first use
    nvrtc: tuple[str, ...] = ()  # the image's nvrtc compiled a kernel for these
    min_driver: str = ""
    min_driver_for_ptx: str = ""
    kernels: dict[str, Kernels] = {}  # by package

    def code(self, cuda: str, torch: str) -> GpuCode:
        kernels = {name: Architectures(held.cubins, held.ptx) for name, held in self.kernels.items()}
        return GpuCode(cuda=cuda, torch=torch, kernels=kernels, nvrtc=self.nvrtc)
