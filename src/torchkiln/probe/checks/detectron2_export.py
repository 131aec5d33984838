"""detectron2's three kinds of export: tracing, scripting and ONNX."""

from __future__ import annotations

from typing import Any

import torch
from detectron2.export import TracingAdapter, scripting_with_instances
from detectron2.structures import Boxes

from ..samples.detections import Detections, as_detections
from ..samples.detectron2_model import fields_of, model_input, trained_model
from ..samples.scenes import MAIN_SCENE, TRACING_SCENE
from .adapters import Detectron2Adapter
from .context import Context
from .exporting import judge_onnx
from .torchscript import judge_torchscript, save_export

_INSTANCE_FIELDS = {
    "proposal_boxes": Boxes,
    "objectness_logits": torch.Tensor,
    "pred_boxes": Boxes,
    "scores": torch.Tensor,
    "pred_classes": torch.Tensor,
    "pred_masks": torch.Tensor,
}


def check_torchscript_trace(context: Context) -> str:
    return judge_torchscript(context, _export_by_tracing)


def check_torchscript_script(context: Context) -> str:
    return judge_torchscript(context, _export_by_scripting)


def _export_by_tracing(context: Context) -> None:
    model = trained_model(context.device, context.scratch)
    adapter = _tracing_adapter(model)

    def trace() -> Any:
        return torch.jit.trace(adapter, adapter.flattened_inputs, check_trace=False)

    save_export(context, trace, model_input(MAIN_SCENE), _eager(model))


def _export_by_scripting(context: Context) -> None:
    model = trained_model(context.device, context.scratch)

    def script() -> Any:
        return scripting_with_instances(Detectron2Adapter(model), _INSTANCE_FIELDS)

    save_export(context, script, model_input(MAIN_SCENE), _eager(model))


def check_onnx(context: Context) -> str:
    eager = _eager(trained_model(context.device, context.scratch))
    adapter = _tracing_adapter(trained_model("cpu", context.scratch))
    return judge_onnx(context, adapter, model_input(TRACING_SCENE), model_input(MAIN_SCENE), eager)


def _infer(model: Any, image: Any) -> tuple[Any, ...]:
    return fields_of(model.inference([{"image": image}], do_postprocess=False)[0])


def _tracing_adapter(model: Any) -> Any:
    return TracingAdapter(model, model_input(TRACING_SCENE), _infer).eval()


def _eager(model: Any) -> Detections:
    with torch.no_grad():
        return as_detections(*_infer(model, model_input(MAIN_SCENE)))
