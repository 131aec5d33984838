"""Saves a TorchScript model, runs it in a fresh process, and compares it with eager torch."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any, Callable
from unittest import mock

import numpy as np
import torch

from ..failure import CheckFailed
from ..samples.detections import Detections, as_detections, match_run
from .context import Context
from .fresh_process import run_python
from .fuser import FUSERS_OFF, fuser_fault, fusers_as_asked
from .own_process import run_step

_MODEL, _INPUT, _OUTPUT, _EAGER = "model.ts", "input.pt", "output.pt", "eager.npz"


def save_export(context: Context, export: Callable[[], Any], image: Any, eager: Detections) -> None:
    """Leaves the exported model, a picture, and what eager torch found in it, for `judge_torchscript`."""
    with fusers_as_asked(), torch.no_grad():
        export().save(str(context.scratch / _MODEL))
    torch.save(image, context.scratch / _INPUT)
    np.savez(context.scratch / _EAGER, **eager._asdict())


def judge_torchscript(context: Context, export: Callable[[Context], None]) -> str:
    """`export` calls `save_export`. A fuser that cannot compile the model is turned off, as users would do.

    That happens where nvrtc is older than the GPU, and with torch 1.10's code for a fused `cat`. A fuser that
    compiles and gives wrong values fails the check.
    """
    way = ""
    context.measurements["fuser"] = True
    try:
        _export_and_reload(context, export)
    except (RuntimeError, CheckFailed) as problem:
        fault = fuser_fault(str(problem))
        if not fault:
            raise
        way = "only with the fusers off: "
        context.measurements.update(fuser=False, fuser_error=fault)
        with mock.patch.dict(os.environ, FUSERS_OFF):
            _export_and_reload(context, export)
    with np.load(context.scratch / _EAGER) as eager:
        gaps = match_run(as_detections(*torch.load(context.scratch / _OUTPUT)), Detections(**eager))
    context.measurements.update(gaps)
    return f"{way}reloaded in a fresh process; boxes within {gaps['box_gap']:.1g} px of eager"


def _export_and_reload(context: Context, export: Callable[[Context], None]) -> None:
    if context.device == "cuda":
        run_step(context, export)
    else:
        export(context)  # there is no GPU to give back, and importing torch again takes seconds
    script = Path(__file__).with_name("reload_torchscript.py")
    run_python([str(script), *(str(context.scratch / name) for name in (_MODEL, _INPUT, _OUTPUT))], context.scratch)
