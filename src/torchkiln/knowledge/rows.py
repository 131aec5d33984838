"""The rows of the tables in data/. A field that is None or empty is not on record; it does not mean "no"."""

from typing import Annotated

from msgspec import Meta, Struct

from torchkiln.knowledge.architectures import Architectures
from torchkiln.knowledge.frameworks import DETECTRON2
from torchkiln.knowledge.versions import Source, line_of, numbers, variant_of

# A matrix may add rows, and their values reach addresses and commands.
Line = Annotated[str, Meta(pattern=r"^[0-9]{1,3}\.[0-9]{1,3}$", examples=["3.12"])]
Release = Annotated[str, Meta(pattern=r"^[0-9]{1,3}\.[0-9]{1,3}\.[0-9]{1,3}$", examples=["2.16.0"])]
Driver = Annotated[str, Meta(pattern=r"^[0-9]{3,4}(\.[0-9]{1,3}){0,2}$", examples=["580.65.06"])]
Variant = Annotated[str, Meta(pattern=r"^(cpu|cu[0-9]{2,3})$", examples=["cu130"])]


class Row(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    source: str  # a key of data/sources.yaml, or several joined by "+"; a matrix's own rows say "matrix"


class TorchRelease(Row, frozen=True, kw_only=True):
    version: Release
    torchvision: Release
    pythons: tuple[Line, ...]  # those with both torch and torchvision wheels
    variants: tuple[Variant, ...]  # on the PyTorch index: "cpu", "cu113"
    unverified_variants: tuple[Variant, ...] = ()  # probably there too
    pypi_cuda: Line | None = None  # the CUDA of the plain Linux wheel on PyPI
    torchaudio: Release | None = None
    torchtext: Release | None = None
    lts: bool = False  # kept apart from the index that locks use

    @property
    def line(self) -> str:
        return line_of(self.version)

    def has_wheels(self, cuda: str) -> bool:
        return variant_of(cuda) in self.variants or cuda == self.pypi_cuda


class TorchRange(Row, frozen=True, kw_only=True):
    """A row that holds from one torch line to another, both included."""

    first: Line
    last: Line

    def covers(self, torch: str) -> bool:
        return numbers(self.first) <= numbers(torch)[:2] <= numbers(self.last)


class TorchArchitectures(TorchRange, frozen=True, kw_only=True):
    variants: tuple[Variant, ...]
    cubins: tuple[Line, ...]
    ptx: tuple[Line, ...] = ()
    origin: Source = "wheels"


class TorchCompiler(TorchRange, frozen=True, kw_only=True):
    cxx_standard: int | None = None  # what extensions are compiled as
    cxx11_abi: bool | None = None  # of the wheels; conda-forge always uses the C++11 ABI
    min_gcc: int | None = None


class Limit(Row, frozen=True, kw_only=True):
    """`holder`, in `holder_versions`, breaks unless `package` is in `versions`. Both are PEP 440 specifiers."""

    holder: str
    holder_versions: str
    package: str
    versions: str
    effect: str


class Toolkit(Row, frozen=True, kw_only=True):
    version: Line
    driver: Driver  # the least Linux driver that supports all of it
    compatible_driver: Driver | None = None  # the least that runs its cubins, though not its PTX
    min_gcc: int | None = None
    max_gcc: int | None = None
    capabilities: tuple[Line, ...] = ()  # what its nvcc and nvrtc accept


class GpuFamily(Row, frozen=True, kw_only=True):
    capability: Line
    cards: tuple[str, ...]
    arm: bool = False  # these come only on a board with an Arm processor


class Detectron2Wheels(Row, frozen=True, kw_only=True):
    version: str
    variant: Variant
    torch: tuple[Line, ...]  # lines; each has its own wheel, under the same file name
    pythons: tuple[Line, ...]
    cubins: tuple[Line, ...] = ()
    ptx: tuple[Line, ...] = ()

    @property
    def architectures(self) -> Architectures:
        return Architectures(self.cubins, self.ptx)


class IndexWheels(Row, frozen=True, kw_only=True):
    """What a built-in wheel index has of detectron2 for one torch line."""

    index: str
    version: Line = DETECTRON2.default_version
    torch: Release  # the one that they were compiled with
    variants: tuple[Variant, ...]
    pythons: tuple[Line, ...]


class IndexArchitectures(Row, frozen=True, kw_only=True):
    index: str
    variants: tuple[Variant, ...]
    cubins: tuple[Line, ...]
    ptx: tuple[Line, ...] = ()


class CondaLine(Row, frozen=True, kw_only=True):
    """What conda-forge has for one torch line."""

    torch: Line
    pythons: tuple[Line, ...]
    variants: tuple[Variant, ...]
    unverified_variants: tuple[Variant, ...] = ()
    torchvision: tuple[Line, ...] = ()  # lines, not always those that PyPI pairs with this torch


class CondaDetectron2(Row, frozen=True, kw_only=True):
    version: Line = DETECTRON2.default_version
    torch: Line
    variant: Variant
    pythons: tuple[Line, ...]  # those on record; the line's others are likely


class RecordedWheel(Row, frozen=True, kw_only=True):
    """A wheel whose hash is on public record, so that it can be locked without being fetched."""

    package: str
    version: str  # without the local part
    variant: Variant
    torch: Line  # the line that it belongs to
    python: str
    filename: str
    sha256: str
    size: int | None = None
    index: str | None = None  # the wheel index that has it, unless its makers' own does
    requires: tuple[str, ...]  # PEP 508
