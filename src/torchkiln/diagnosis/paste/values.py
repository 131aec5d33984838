"""Values that several tools write in the same way."""

import re

from torchkiln.knowledge.architectures import capability_of

VERSION = r"\d{1,9}(?:\.\d{1,9}){1,3}(?:[a-z.][a-z0-9.]{0,30}[0-9])?(?:\+[\w.]{0,60}\w)?"

# The packages that some rule looks at.
PACKAGE = (
    r"(?:(?:py)?torch|torch(?:vision|audio|text)|detectron2|mmcv(?:-full)?|numpy|pillow(?:-simd)?|setuptools|protobuf"
    r"|tensorboardx?|onnx|matplotlib|scipy|flash[-_]attn|pytorch3d|xformers|transformers|timm|opencv[-_]python(?:[-_]headless)?|python)"
)


def first(pattern: str, text: str) -> str:
    """The pattern's first group, or all that it matches, or nothing."""
    found = re.search(pattern, text)
    return found[found.lastindex or 0] if found else ""


def capabilities(text: str) -> tuple[str, ...]:
    """Read `sm_37, sm_120` and `3.7, 12.0`. detectron2 prints the last as 1.2.0."""
    return tuple(dict.fromkeys(filter(None, map(capability_of, re.findall(r"\d[\d.]*\da?", text)))))


def nvcc_version(text: str) -> str:
    return first(r"(?:release +|Build +cuda_)(\d+\.\d)", text)


def gcc_version(text: str) -> str:
    """Read `c++ (Ubuntu 9.3.0-17ubuntu1) 9.3.0`. Other compilers give nothing."""
    return "" if re.search("clang|MSVC|Microsoft", text, re.IGNORECASE) else first(r"\) +(\d+\.\d+)", text)
