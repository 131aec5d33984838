"""torchvision's own Mask R-CNN: a prediction with a known answer, and its exports."""

from __future__ import annotations

import torch

from ..samples.detections import match_truth
from ..samples.scenes import MAIN_SCENE, TRACING_SCENE
from ..samples.torchvision_model import detect, model_input, trained_model
from .adapters import TorchvisionAdapter
from .context import Context
from .exporting import judge_onnx
from .torchscript import judge_torchscript, save_export


def check_torchvision(context: Context) -> str:
    figures = match_truth(detect(trained_model(context.device), MAIN_SCENE), MAIN_SCENE.truth())
    context.measurements.update(figures)
    return f"its Mask R-CNN found all {figures['objects']} shapes; worst mask IoU {figures['min_mask_iou']:.2f}"


def check_torchvision_torchscript(context: Context) -> str:
    return judge_torchscript(context, _export_by_scripting)


def _export_by_scripting(context: Context) -> None:
    model = trained_model(context.device)
    image = model_input(MAIN_SCENE.picture()).to(context.device)
    eager = detect(model, MAIN_SCENE)
    save_export(context, lambda: torch.jit.script(TorchvisionAdapter(model)), image, eager)


def check_torchvision_onnx(context: Context) -> str:
    eager = detect(trained_model(context.device), MAIN_SCENE)
    traced_on, image = model_input(TRACING_SCENE.picture()), model_input(MAIN_SCENE.picture())
    return judge_onnx(context, TorchvisionAdapter(trained_model("cpu")), traced_on, image, eager)
