"""Finds a check's code. A module is imported only when needed, so a broken import fails only the checks that use it."""

from __future__ import annotations

import importlib
import random
from typing import Callable

from ..plan import CUSTOM_PREFIX
from .context import Context

# The module that holds each check, as a function named check_<name>.
MODULES = {
    "gpu": "gpu",
    "versions": "environment",
    "requirements": "environment",
    "binaries": "environment",
    "collect-env": "environment",
    "prediction": "prediction",
    "ops": "ops",
    "visualizer": "visualizer",
    "data-loading": "data_loading",
    "cropping": "data_loading",
    "training": "training",
    "resuming": "resuming",
    "coco-evaluation": "evaluation",
    "semantic-evaluation": "evaluation",
    "voc-evaluation": "evaluation",
    "lazy-config": "lazy_config",
    "config-printing": "lazy_config",
    "tracking": "tracking",
    "dense-detectors": "dense_detectors",
    "torchscript-trace": "detectron2_export",
    "torchscript-script": "detectron2_export",
    "onnx": "detectron2_export",
    "torchvision": "torchvision_work",
    "torchvision-torchscript": "torchvision_work",
    "torchvision-onnx": "torchvision_work",
    "memory": "memory",
    "gpu-agreement": "gpu",
    "gpu-deformable-conv": "ops",
    "gpu-cudnn": "gpu",
    "gpu-mixed-precision": "gpu",
    "gpu-tf32": "gpu",
    "gpu-nvrtc": "gpu",
    "torch-compile": "compiling",
    "extension": "compiling",
    "coco-weights": "coco_weights",
}


def find_check(name: str) -> Callable[[Context], str]:
    if name.startswith(CUSTOM_PREFIX):
        from .custom import run_custom

        return lambda context: run_custom(context, name[len(CUSTOM_PREFIX) :])

    def run(context: Context) -> str:
        module = importlib.import_module(f".{MODULES[name]}", __package__)
        if MODULES[name] != "environment":
            _make_repeatable()
        summary: str = getattr(module, "check_" + name.replace("-", "_"))(context)
        return summary

    return run


def _make_repeatable() -> None:
    import numpy
    import torch

    random.seed(0)
    numpy.random.seed(0)
    torch.manual_seed(0)
    # TF32 keeps ten bits of each factor, too few to compare a GPU with the CPU.
    torch.backends.cuda.matmul.allow_tf32 = False
    torch.backends.cudnn.allow_tf32 = False
