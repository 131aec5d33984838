"""The compatibility tables, and look-ups in them."""

from functools import cache
from pathlib import Path

import msgspec
import yaml
from msgspec import Struct

from torchkiln.knowledge import bounds, rows
from torchkiln.knowledge.architectures import Architectures
from torchkiln.knowledge.gpu_names import Card, find_card
from torchkiln.knowledge.versions import Source, is_release, line_of, numbers, variant_of

DATA = Path(__file__).parent / "data"
TABLE_FILES = ("torch", "cuda", "gpus", "detectron2", "conda-forge", "recorded-wheels")


class Knowledge(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Look-ups take versions as they come ("1.10.2+cu113") and give None or () for what is not on record."""

    releases: tuple[rows.TorchRelease, ...] = ()  # oldest first
    architectures: tuple[rows.TorchArchitectures, ...] = ()
    compilers: tuple[rows.TorchCompiler, ...] = ()
    limits: tuple[rows.Limit, ...] = ()
    toolkits: tuple[rows.Toolkit, ...] = ()  # oldest first
    gpus: tuple[rows.GpuFamily, ...] = ()
    detectron2_wheels: tuple[rows.Detectron2Wheels, ...] = ()
    index_wheels: tuple[rows.IndexWheels, ...] = ()
    index_architecture_lists: tuple[rows.IndexArchitectures, ...] = ()
    conda_lines: tuple[rows.CondaLine, ...] = ()
    conda_detectron2: tuple[rows.CondaDetectron2, ...] = ()
    recorded_wheels: tuple[rows.RecordedWheel, ...] = ()

    def extended(self, more: "Knowledge") -> "Knowledge":
        """These tables with another's rows, which win where both have a row for the same thing."""
        tables = {name: getattr(more, name) + getattr(self, name) for name in self.__struct_fields__}
        for name in ("releases", "toolkits"):
            by_version = {numbers(row.version): row for row in reversed(tables[name])}
            tables[name] = tuple(by_version[version] for version in sorted(by_version))
        return Knowledge(**tables)

    def releases_of(self, torch: str) -> tuple[rows.TorchRelease, ...]:
        """The one release that `torch` names, or all those of a line, newest first."""
        wanted = numbers(torch)[:3]
        if len(wanted) < 2:
            return ()
        return tuple(row for row in reversed(self.releases) if numbers(row.version)[: len(wanted)] == wanted)

    def release(self, torch: str) -> rows.TorchRelease | None:
        """Exactly this release. "1.10" is read as 1.10.0, as pip does."""
        return next(iter(self.releases_of(torch if is_release(torch) else f"{line_of(torch)}.0")), None)

    def torch_release(
        self, torch: str, cuda: str, python: str, torchvision: str | None = None, index: str | None = None
    ) -> rows.TorchRelease | None:
        """The newest release of `torch` that has such wheels, preferring those known to exist to the probable.

        With `index`, the release that this index compiled detectron2 with comes first.
        """
        named = numbers(torchvision or "")
        fitting = [
            row
            for row in self.releases_of(torch)
            if python in row.pythons and not row.lts and numbers(row.torchvision)[: len(named)] == named
        ]
        certain = [row for row in fitting if row.has_wheels(cuda)]
        probable = [row for row in fitting if variant_of(cuda) in row.unverified_variants]
        compiled_with = {row.torch for row in self.index_wheels if row.index == index}
        return min(certain + probable, key=lambda row: row.version not in compiled_with, default=None)

    def is_newer_than_data(self, torch: str) -> bool:
        """Whether this torch may have come out since the tables were written. The last two lines still get patches."""
        lines = sorted({numbers(row.line) for row in self.releases})
        if numbers(torch)[:2] > lines[-1]:
            return True
        known = self.releases_of(line_of(torch))
        return numbers(torch)[:2] in lines[-2:] and numbers(torch)[:3] > numbers(known[0].version)

    def torch_architectures(self, torch: str, cuda: str, origin: str = "wheels") -> Architectures | None:
        variant = variant_of(cuda)
        for row in self.architectures:
            if row.origin == origin and variant in row.variants and row.covers(torch):
                return Architectures(row.cubins, row.ptx)
        return None

    def compiler(self, torch: str) -> rows.TorchCompiler | None:
        return next((row for row in self.compilers if row.covers(torch)), None)

    def cxx11_abi(self, torch: str, cuda: str, source: Source) -> bool | None:
        """Whether this build of torch uses the C++11 ABI."""
        if source == "conda-forge":
            return True
        if line_of(torch) == "2.6":  # the release in which the wheels changed over, one variant first
            return cuda == "12.6"
        return row.cxx11_abi if (row := self.compiler(torch)) else None

    def limits_of(self, holder: str, version: str) -> tuple[rows.Limit, ...]:
        """What this version of torch, torchvision or detectron2 needs of other packages without declaring it."""
        from packaging.specifiers import SpecifierSet

        plain = ".".join(map(str, numbers(version)))
        return tuple(
            row for row in self.limits if plain and row.holder == holder and plain in SpecifierSet(row.holder_versions)
        )

    def toolkit(self, cuda: str) -> rows.Toolkit | None:
        return next((row for row in self.toolkits if numbers(row.version) == numbers(cuda)[:2]), None)

    def first_toolkit_for(self, capability: str) -> rows.Toolkit | None:
        """The oldest CUDA that can compile for a GPU."""
        return next((row for row in self.toolkits if capability.rstrip("af") in row.capabilities), None)

    def gpu(self, name: str) -> Card | None:
        """A card by any usual spelling: "NVIDIA GeForce RTX 4090", "rtx4090", "A100-SXM4-80GB"."""
        return find_card(name, self.gpus)

    def official_detectron2(self, torch: str, cuda: str, python: str | None = None) -> rows.Detectron2Wheels | None:
        """The official wheels for this torch and CUDA, and for this Python if one is given."""
        for row in self.detectron2_wheels:
            if row.variant == variant_of(cuda) and line_of(torch) in row.torch and python in (None, *row.pythons):
                return row
        return None

    def index_detectron2(self, torch: str, cuda: str, python: str | None = None) -> rows.IndexWheels | None:
        """A built-in index's wheels for this torch line and CUDA, and for this Python if one is given."""
        for row in self.index_wheels:
            if (
                variant_of(cuda) in row.variants
                and line_of(row.torch) == line_of(torch)
                and python in (None, *row.pythons)
            ):
                return row
        return None

    def index_architectures(self, index: str, cuda: str) -> Architectures | None:
        """What that index's detectron2 is compiled for."""
        for row in self.index_architecture_lists:
            if row.index == index and variant_of(cuda) in row.variants:
                return Architectures(row.cubins, row.ptx)
        return None

    def conda_line(self, torch: str) -> rows.CondaLine | None:
        return next((row for row in self.conda_lines if row.torch == line_of(torch)), None)

    def torchvision_lines(self, torch: str) -> tuple[str, ...]:
        """Every torchvision line that PyPI or conda-forge pairs with this torch, PyPI's first."""
        conda = self.conda_line(torch)
        lines = [line_of(row.torchvision) for row in self.releases_of(line_of(torch))]
        return tuple(dict.fromkeys([*lines, *(conda.torchvision if conda else ())]))

    def recorded_wheel(
        self, package: str, version: str, *, cuda: str, torch: str, python: str, index: str | None = None
    ) -> rows.RecordedWheel | None:
        wanted = (package, numbers(version), variant_of(cuda), line_of(torch), python, index)
        for row in self.recorded_wheels:
            if (row.package, numbers(row.version), row.variant, row.torch, row.python, row.index) == wanted:
                return row
        return None


@cache
def builtin() -> Knowledge:
    # The base loader leaves every scalar as text, so 1.10 needs no quotes.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    tables: dict[str, object] = {}
    for name in TABLE_FILES:
        tables |= yaml.load(bounds.fill_in((DATA / f"{name}.yaml").read_text(encoding="utf-8")), loader)
    return msgspec.convert(tables, Knowledge, strict=False)
