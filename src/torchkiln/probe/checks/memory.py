"""The two memory faults that users report: growth across predictions, and running out while pasting large masks."""

from __future__ import annotations

import gc

import numpy as np
import torch
from PIL import Image

from ..failure import require
from ..resources import process_memory_mb
from ..samples.predictor import make_predictor
from ..samples.scenes import MAIN_SCENE, make_scene
from .context import Context

_HEIGHT, _WIDTH, _DETECTIONS = 2054, 2456, 100
_FEWER_DETECTIONS = (50, 25, 12)  # for a small GPU: torchvision holds each mask twice, in float32, which is 40 MB
_WARM_UP, _PREDICTIONS = 12, 200
_MAX_GROWTH_MB = 50  # keeping every result would take more than twice this


def check_memory(context: Context) -> str:
    growth = _measure_growth(context)
    peak, count = _paste_as_many_as_fit(context)
    masks = f"{count} masks" if count == _DETECTIONS else f"{count} masks ({_DETECTIONS} do not fit this GPU)"
    return f"{peak} for {masks} at {_HEIGHT}x{_WIDTH}; {growth:+.0f} MB over {_PREDICTIONS} predictions"


def _paste_as_many_as_fit(context: Context) -> tuple[str, int]:
    """A small GPU is no fault of the image. Running out of the host's memory still fails."""
    *counts, fewest = _DETECTIONS, *_FEWER_DETECTIONS
    for count in counts:
        try:
            return _measure_peak(context, count), count
        except RuntimeError as problem:
            if "CUDA out of memory" not in str(problem):
                raise
        gc.collect()
        if context.device == "cuda":
            torch.cuda.empty_cache()
            torch.cuda.reset_peak_memory_stats()
    return _measure_peak(context, fewest), fewest


def _measure_growth(context: Context) -> float:
    predictor = make_predictor(context.has_detectron2, context.device, context.scratch)
    pictures = [make_scene(seed).picture(zoom=4) for seed in range(30, 34)]

    def memory_after(predictions: int) -> tuple[float, float]:
        for turn in range(predictions):
            predictor.detect(pictures[turn % len(pictures)])
        gc.collect()
        return process_memory_mb("VmRSS"), torch.cuda.memory_allocated() / 2**20 if context.device == "cuda" else 0

    before, after = memory_after(_WARM_UP), memory_after(_PREDICTIONS)
    growth, gpu_growth = (round(late - early, 1) for early, late in zip(before, after))
    context.measurements["growth_mb"] = growth
    if context.device == "cuda":
        context.measurements["gpu_growth_mb"] = gpu_growth
    require(growth <= _MAX_GROWTH_MB, f"memory grew by {growth:.0f} MB over {_PREDICTIONS} predictions")
    require(gpu_growth <= _MAX_GROWTH_MB, f"GPU memory grew by {gpu_growth:.0f} MB over {_PREDICTIONS} predictions")
    return growth


def _measure_peak(context: Context, count: int) -> str:
    predictor = make_predictor(context.has_detectron2, context.device, context.scratch, crowd=count)
    picture = np.array(Image.fromarray(MAIN_SCENE.picture()).resize((_WIDTH, _HEIGHT)))
    context.measurements["baseline_mb"] = round(process_memory_mb("VmRSS"))
    masks = predictor.predict(picture)[-1]
    peak = context.measurements["peak_mb"] = round(process_memory_mb("VmHWM"))
    context.measurements["masks"] = count
    shape = (count, _HEIGHT, _WIDTH)
    require(masks.shape == shape, f"the masks have shape {tuple(masks.shape)}, not {shape}")
    require(bool((masks[0] > 0.5).any()), "the best detection has an empty mask")
    if context.device == "cpu":
        return f"peak {peak} MB"
    gpu_peak = context.measurements["gpu_peak_mb"] = round(torch.cuda.max_memory_allocated() / 2**20)
    # detectron2 pastes on the CPU, with only a log line, when the GPU is too small.
    context.measurements["pasted_on"] = masks.device.type
    moved = "" if masks.is_cuda else " (too much for this GPU: pasted on the CPU)"
    return f"peak {peak} MB and {gpu_peak} MB on the GPU{moved}"
