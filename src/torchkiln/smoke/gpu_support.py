"""The GPUs and the driver that an image supports, from what its binaries hold."""

from collections.abc import Mapping
from typing import Any

from torchkiln.knowledge.architectures import parse_architectures, runs_on
from torchkiln.knowledge.catalog import Knowledge
from torchkiln.knowledge.versions import numbers
from torchkiln.smoke.results import GpuSupport, Kernels


def gpu_support(binaries: Mapping[str, Any], cuda: str, knowledge: Knowledge) -> GpuSupport | None:
    """None where torch holds no GPU code. A package that holds none is a finding of its own, and is left out."""
    packages = binaries.get("packages", {})
    code = {name: parse_architectures(facts["targets"]) for name, facts in packages.items() if facts["targets"]}
    if "torch" not in code:
        return None
    toolkit = knowledge.toolkit(cuda)
    candidates = {family.capability for family in knowledge.gpus} | {
        cubin.rstrip("af") for cubin in code["torch"].cubins
    }
    ways = {
        capability: {runs_on(held, capability) for held in code.values()}
        for capability in sorted(candidates, key=numbers)
    }
    through_ptx = tuple(capability for capability, way in ways.items() if "ptx" in way and None not in way)
    return GpuSupport(
        capabilities=tuple(capability for capability, way in ways.items() if way == {"cubin"}),
        through_ptx=through_ptx,
        nvrtc=parse_architectures(binaries.get("nvrtc", {}).get("compiled", ())).cubins,
        min_driver=(toolkit.compatible_driver or toolkit.driver) if toolkit else "",
        min_driver_for_ptx=toolkit.driver if toolkit else "",
        kernels={name: Kernels(cubins=held.cubins, ptx=held.ptx) for name, held in code.items()},
    )
