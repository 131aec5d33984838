"""What is known about one environment, however it was learnt: from a paste, a live Python or the probe.

Nothing is required. `None` and empty values mean "not known", and no rule concludes anything from them.
Each `lines` maps a field's name to the line that shows it; where one is absent, evidence restates the value.
"""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

# "wheel" is any file that pip installs; "conda" is any channel but conda-forge.
Origin = Literal["", "pypi", "wheel", "conda", "conda-forge", "source"]
Platform = Literal["", "linux", "windows", "mac"]
SYS_PLATFORMS: dict[str, Platform] = {"linux": "linux", "win32": "windows", "darwin": "mac"}

_OTHER_NAMES = {"pytorch": "torch", "pil": "pillow", "pillow-simd": "pillow", "cv2": "opencv"}


def package_name(written: str) -> str:
    """The one name by which facts know a package: PyTorch and pytorch are torch, PIL is pillow."""
    name = written.lower().replace("_", "-")
    return _OTHER_NAMES.get(name, name)


class Package(Struct, frozen=True, kw_only=True):
    name: str  # as package_name gives it
    version: str = ""  # as written, such as "1.10.1+cu113"
    build: str = ""  # conda's build string
    origin: Origin = ""
    location: str = ""
    cuda: str | None = None  # what its binaries were compiled for: "11.3", "cpu" or "rocm"
    architectures: tuple[str, ...] = ()  # compute capabilities with compiled kernels, such as "8.6"
    ptx: tuple[str, ...] | None = None  # capabilities with PTX; None where the source does not show PTX
    built_for_torch: str = ""  # for an extension: "1.10"
    loaded: bool = False  # its compiled part was seen to load
    load_error: str = ""  # what importing it, or its compiled part, raised
    lines: Mapping[str, str] = {}

    def show(self, field: str = "version") -> str:
        """The line of evidence for a field."""
        if line := self.lines.get(field):
            return line
        if field == "version":
            return " ".join(filter(None, (self.name, self.version, self.build)))
        return f"{self.name} {self.version}: {_restated(field, getattr(self, field))}"


class Gpu(Struct, frozen=True, kw_only=True):
    name: str = ""
    capability: str = ""  # "8.6"; the rules look it up by name where it is empty
    line: str = ""

    def show(self) -> str:
        return self.line or f"GPU: {self.name} {self.capability}".rstrip()


class Facts(Struct, frozen=True, kw_only=True):
    # Where a name stands twice, the first is the one that Python imports and the others are shadowed.
    packages: tuple[Package, ...] = ()
    absent: tuple[str, ...] = ()  # packages known not to be installed
    python: str = ""
    platform: Platform = ""
    machine: str = ""  # "x86_64", "aarch64"
    toolkit: str = ""  # the version of the nvcc that a build would use: "11.3"
    gcc: str = ""
    gpus: tuple[Gpu, ...] = ()
    driver: str = ""  # "535.86.10"
    driver_cuda: str = ""  # the newest CUDA that the driver runs, which nvidia-smi calls "CUDA Version"
    cuda_available: bool | None = None  # torch.cuda.is_available()
    # The stack was really run, and its failures are given as errors. The rules then predict no failure from a version
    # alone, because a patch can fix a package without changing its version.
    exercised: bool = False
    cpu_only_machine: bool = False  # the environment runs on this machine, which has no GPU
    lines: Mapping[str, str] = {}

    def package(self, name: str) -> Package | None:
        return next((package for package in self.packages if package.name == name), None)

    def show(self, field: str) -> str:
        """The line of evidence for a field."""
        return self.lines.get(field) or _restated(field, getattr(self, field))


def _restated(field: str, value: object) -> str:
    return f"{field.replace('_', ' ')} {', '.join(value) if isinstance(value, tuple) else value}"
