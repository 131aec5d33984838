"""Wheel indexes beyond PyPI and PyTorch's. Each serves only the packages that are listed for it."""

from msgspec import Struct

from torchkiln.knowledge.frameworks import DETECTRON2

VARIANT = "{variant}"  # at the end of an address, for an index that has one folder for each CUDA


class WheelIndex(Struct, frozen=True, kw_only=True):
    name: str
    url: str
    packages: tuple[str, ...]

    @property
    def root(self) -> str:
        """What a mirror stands in for."""
        return self.url.removesuffix(VARIANT).rstrip("/")

    def origin(self, variant: str) -> str:
        """What a lock calls it: "acme", or "astral/cu128"."""
        return f"{self.name}/{variant}" if self.url.endswith(VARIANT) else self.name


ASTRAL = WheelIndex(
    name="astral",
    url=f"https://wheels.astral.sh/simple/{VARIANT}",
    packages=(DETECTRON2.name, "flash-attn", "mmcv", "pytorch3d"),
)
