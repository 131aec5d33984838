"""Runs an ONNX export in onnxruntime, and compares it with eager torch.

Every exported model maps one picture to classes, scores, boxes and masks.
"""

from __future__ import annotations

import inspect
from typing import Any

import torch

from ..samples.detections import Detections, match_run
from .context import Context


def judge_onnx(context: Context, model: Any, traced_on: Any, image: Any, eager: Detections) -> str:
    """`model` and the pictures are on the CPU, where onnxruntime runs; `eager` comes from the device under test."""
    import onnx
    import onnxruntime

    path = str(context.scratch / "model.onnx")
    release = tuple(int(number) for number in torch.__version__.split(".")[:2])
    opset = 16 if release >= (1, 12) else 11
    # The newer exporter cannot follow the models' data-dependent shapes.
    options = {"dynamo": False} if "dynamo" in inspect.signature(torch.onnx.export).parameters else {}
    with torch.no_grad():
        torch.onnx.export(
            model,
            (traced_on,),
            path,
            opset_version=opset,
            input_names=["image"],
            dynamic_axes={"image": {1: "height", 2: "width"}},
            **options,
        )
    onnx.checker.check_model(path)
    session_options = onnxruntime.SessionOptions()
    session_options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(path, session_options, providers=["CPUExecutionProvider"])
    gaps = match_run(Detections(*session.run(None, {"image": image.numpy()})), eager)
    context.measurements.update(gaps, opset=opset)
    return (
        f"opset {opset}, in onnxruntime {onnxruntime.__version__} (CPU); boxes within {gaps['box_gap']:.1g} px of eager"
    )
