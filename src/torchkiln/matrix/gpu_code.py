"""What an entry's image is expected to hold for GPUs, before anyone has read its binaries."""

import re

from msgspec.structs import replace

from torchkiln.knowledge.architectures import parse_architectures
from torchkiln.knowledge.catalog import Knowledge
from torchkiln.knowledge.fit import GpuCode, tabled_code
from torchkiln.matrix.entry import Entry

_NUMBERS_ONLY = re.compile(r"(?:\d+\.\d[af]?(?:\+PTX)?[; ]*)+")  # torch also takes names, such as Ampere


def tabled_code_of(entry: Entry, knowledge: Knowledge) -> GpuCode | None:
    """None for a CPU image."""
    if not entry.is_cuda:
        return None
    code = tabled_code(
        knowledge, cuda=entry.cuda, torch=entry.torch, source=entry.source, detectron2_from=entry.detectron2_from
    )
    lists = {build.name: dict(build.env).get("TORCH_CUDA_ARCH_LIST", "") for build in entry.builds}
    chosen = {name: parse_architectures(listed) for name, listed in lists.items() if _NUMBERS_ONLY.fullmatch(listed)}
    return replace(code, kernels=code.kernels | chosen)
