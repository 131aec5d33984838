"""The facts in a report. Each is gathered separately, so that one broken import does not lose the others."""

from __future__ import annotations

from typing import Any, Callable

from . import stack
from .installed import installed_packages
from .settings import Settings


def facts_to_gather(settings: Settings) -> list[str]:
    return [name for name in GATHERERS if settings.expected.get("detectron2") or not name.startswith("detectron2")]


def _torch(settings: Settings) -> dict[str, Any]:
    import torch

    facts = stack.torch_facts()
    try:
        facts["cudnn"] = torch.backends.cudnn.version()
    except RuntimeError:
        facts["cudnn"] = None  # the `binaries` and `gpu-cudnn` checks say why
    if settings.device == "cuda":
        facts["cuda_available"] = torch.cuda.is_available()
    return facts


GATHERERS: dict[str, Callable[[Settings], Any]] = {
    "packages": lambda _: installed_packages(),
    "toolkit": lambda _: stack.toolkit_facts(),
    "torch": _torch,
    "torchvision": lambda _: stack.torchvision_facts(),
    "detectron2": lambda _: stack.detectron2_facts(),
    "detectron2_extension": lambda _: stack.detectron2_extension_facts(),
}
