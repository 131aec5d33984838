"""A compiled library that does not load on Windows, which rarely says what is missing."""

import re

from torchkiln.core.findings import Finding
from torchkiln.diagnosis.rules import fix_commands
from torchkiln.diagnosis.rules.loading_errors import (
    CUDA_LIBRARY,
    HEADLESS,
    cuda_library,
    failing_package,
    other_torch,
    other_torchvision,
)
from torchkiln.diagnosis.rules.log import Hit
from torchkiln.diagnosis.rules.stack import Stack
from torchkiln.diagnosis.rules.symptoms import Symptoms, cause
from torchkiln.knowledge.frameworks import DETECTRON2

SYMPTOMS = Symptoms()

_VISUAL_CPP = "winget install Microsoft.VCRedist.2015+.x64"
# "The specified module could not be found", which Windows says in the user's language.
_MODULE_NOT_FOUND = (
    "specifiedmodule",
    "指定的模块",
    "指定されたモジュール",
    "모듈",
    "指定的模块".encode("gbk").decode(errors="ignore").lower(),  # what is left of it in a log saved as GBK
)


@SYMPTOMS.on("DLL load failed")
def windows_import(hit: Hit, stack: Stack) -> Finding | None:
    module = "".join(re.findall(r"^\s*while\s+importing\s+(\w+)", hit.after))
    reason = "".join(hit.after[:200].split()).lower()
    owner = failing_package(hit) or ("cv2" if "import cv2" in hit.before[-80:] else "")
    if "pagingfile" in reason or "页面文件" in reason:
        return None
    if module == "cv2" or owner == "cv2":
        message = "OpenCV needs the Visual C++ run-time libraries or the Media Feature Pack, and Windows lacks one."
        return cause("missing-system-library", message, hit, f"{_VISUAL_CPP}\nOr: {HEADLESS}")
    if owner == "torch" or module.startswith(("onnx", "win32", "_imaging", "_multiarray", "_ssl")):
        return cause(
            "missing-system-library",
            "Windows lacks a library that this package needs, most often the Visual C++ run-time.",
            hit,
            _VISUAL_CPP,
        )
    if any(words in reason for words in _MODULE_NOT_FOUND):
        if owner == "torchvision":
            return other_torchvision(hit, stack)
        message = (
            "The extension needs a DLL that is not there. As a rule it is one of CUDA's or torch's, because the "
            "extension was compiled for another CUDA or torch than the installed one."
        )
        return cause(
            "missing-cuda-library",
            message,
            hit,
            fix_commands.rebuild(stack, owner or DETECTRON2.name),
            *stack.show("torch"),
        )
    return other_torch(hit, stack, owner)


@SYMPTOMS.on(
    "[WinError 126]",
    "[WinError 127]",
    "[WinError 182]",
    "[WinError 1114]",
    "procedure entry point",
    "Microsoft Visual C++ Redistributable is not installed",
)
def windows_library(hit: Hit, stack: Stack) -> Finding | None:
    library = hit.next(r"^.{0,400}?([\w-]+\.(?:dll|pyd))")
    if "127" in hit.text or "entry" in hit.text:
        return other_torch(hit, stack, failing_package(hit))
    if re.match(CUDA_LIBRARY, library):
        return cuda_library(hit, stack, "torch", library)
    message = (
        f"Windows cannot load {library or 'a library'}: the Visual C++ run-time, or another library that it needs, is "
        "missing."
    )
    return cause("missing-system-library", message, hit, _VISUAL_CPP)
