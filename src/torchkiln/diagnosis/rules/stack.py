"""Facts as the rules see them: completed with what version tags, build strings and the tables imply."""

import re
from functools import cached_property

from msgspec.structs import replace

from torchkiln.diagnosis.facts import Facts, Gpu, Package
from torchkiln.diagnosis.rules.versions import is_own_build
from torchkiln.knowledge.catalog import Knowledge
from torchkiln.knowledge.frameworks import DETECTRON2
from torchkiln.knowledge.versions import cuda_of, line_of

# Packages that are compiled against torch, whatever else is known of them.
_EXTENSIONS = (DETECTRON2.name, "torchvision", "torchaudio", "torchtext", "mmcv", "mmcv-full")


def has_cuda(package: Package) -> bool:
    return package.cuda is not None and package.cuda[:1].isdigit()


def is_official_wheel(package: Package) -> bool:
    """Only detectron2's official wheels have a version such as 0.6+cu113, with nothing after the variant."""
    return package.name == DETECTRON2.name and bool(re.search(r"\+(?:cpu|cu\d+)$", package.version))


class Stack:
    def __init__(self, facts: Facts, knowledge: Knowledge) -> None:
        self.facts = facts
        self.knowledge = knowledge
        self._packages = {package.name: self._completed(package) for package in reversed(facts.packages)}

    def package(self, name: str) -> Package:
        """A package of which nothing is known has no version and no CUDA."""
        return self._packages.get(name) or Package(name=name)

    def show(self, *names: str) -> list[str]:
        """The lines that give these packages' versions, where they are known."""
        return [self.package(name).show() for name in names if self.package(name).version]

    @property
    def torch(self) -> Package:
        return self.package("torch")

    @cached_property
    def extensions(self) -> list[Package]:
        others = [package for package in reversed(self._packages.values()) if package.name != "torch"]
        return [package for package in others if package.name in _EXTENSIONS or package.cuda or package.built_for_torch]

    @cached_property
    def gpus(self) -> list[Gpu]:
        """NVIDIA's, with their capabilities where those can be found."""
        found = []
        for gpu in self.facts.gpus:
            card = None if gpu.capability else self.knowledge.gpu(gpu.name)
            if not re.search(r"AMD|Radeon|Instinct|gfx\d|Vega|Intel|Apple", gpu.name):
                found.append(replace(gpu, capability=card.capability) if card else gpu)
        return found

    @property
    def uses_conda(self) -> bool:
        return self.torch.origin in ("conda", "conda-forge")

    @property
    def python(self) -> str:
        return line_of(self.facts.python)

    @property
    def is_arm(self) -> bool:
        return self.facts.machine in ("aarch64", "arm64")

    @cached_property
    def capabilities(self) -> list[str]:
        return list(dict.fromkeys(gpu.capability for gpu in self.gpus if gpu.capability))

    @cached_property
    def driver(self) -> str:
        """The driver's version, or else the least that runs the CUDA which it is known to run."""
        toolkit = self.knowledge.toolkit(self.facts.driver_cuda)
        return self.facts.driver or (toolkit.driver if toolkit else "")

    def with_facts(self, **facts: object) -> "Stack":
        return Stack(replace(self.facts, **facts), self.knowledge)

    def pypi_cuda(self, torch: str) -> str | None:
        """The CUDA of PyPI's torch on Linux. Releases of one line share it."""
        return next(filter(None, (row.pypi_cuda for row in self.knowledge.releases_of(line_of(torch)))), None)

    def _completed(self, package: Package) -> Package:
        if package.name != "torch" and package.name not in _EXTENSIONS:
            return package
        for field in ("version", "build"):
            tag = package.version.partition("+")[2] if field == "version" else package.build
            implied = {"cuda": _variant(tag), "built_for_torch": _torch_in(tag)}
            for name, value in implied.items():
                if value and not getattr(package, name):
                    package = replace(package, **{name: value}, lines={**package.lines, name: package.show(field)})
        if package.cuda is None and package.name == "torch" and (cuda := self._implied_cuda(package)):
            package = replace(package, cuda=cuda, lines={**package.lines, "cuda": package.show("origin")})
        return package

    def _implied_cuda(self, torch: Package) -> str | None:
        if self.facts.platform == "mac":
            return "cpu"
        if torch.origin != "pypi" or is_own_build(torch.version) or self.is_arm:
            return None
        return "cpu" if self.facts.platform == "windows" else self.pypi_cuda(torch.version)


def _variant(tag: str) -> str | None:
    """Read cu113, pt2.1.0cu121, py3.9_cuda11.3_cudnn8.2.0_0, py39cuda111h0_0, cpu_generic and rocm4.1."""
    if "rocm" in tag:
        return "rocm"
    if found := re.search(r"cu(?:da)?(\d{1,2}\.\d|\d{2,3})", tag):
        return cuda_of("cu" + found[1].replace(".", ""))
    return "cpu" if "cpu" in tag else None


def _torch_in(tag: str) -> str | None:
    """Read pt2.1.0cu121, and conda-forge's torch19_cuda112."""
    found = re.search(r"(?:pt|torch)(\d)\.?(\d{1,2})(?!\d)", tag)
    return f"{found[1]}.{found[2]}" if found else None
