"""A run that is stopped and resumed must end exactly where one without the break does."""

from __future__ import annotations

import itertools
from pathlib import Path
from typing import Any

import torch
from detectron2.checkpoint import DetectionCheckpointer
from detectron2.config import LazyCall, instantiate
from detectron2.engine import SimpleTrainer, hooks

from ..failure import require
from .context import Context

_STEPS, _BREAK, _MILESTONE = 8, 4, 6


class _Model(torch.nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.weight = torch.nn.Parameter(torch.zeros(1))

    def forward(self, target: float) -> dict[str, Any]:
        return {"loss": (self.weight - target).square().sum()}


def check_resuming(context: Context) -> str:
    unbroken = _train(context.scratch / "unbroken", _STEPS, context.device)
    _train(context.scratch / "broken", _BREAK, context.device)
    resumed = _train(context.scratch / "broken", _STEPS, context.device)
    rate, weight = resumed.optimizer.param_groups[0]["lr"], resumed.model.weight.item()
    context.measurements.update(rate=rate, weight=weight)
    require(resumed.start_iter == _BREAK, f"training resumed at step {resumed.start_iter}, not {_BREAK}")
    require(abs(rate - 0.1) < 1e-9, f"resuming restarted MultiStepLR: the rate is {rate:g}, where it must be 0.1")
    wanted = unbroken.model.weight.item()
    require(abs(weight - wanted) < 1e-5, f"the resumed run ended at {weight:.5f}, and the unbroken one at {wanted:.5f}")
    return "a LazyConfig's AdamW and torch's MultiStepLR resume to the same rate and weights as an unbroken run"


def _train(folder: Path, steps: int, device: str) -> Any:
    """As detectron2's LazyConfig training script does it. It resumes from the folder's checkpoint, if there is one."""
    folder.mkdir(exist_ok=True)
    model = _Model().to(device)
    optimizer = instantiate(LazyCall(torch.optim.AdamW)(params=LazyCall(model.parameters)(), lr=1.0, betas=(0.8, 0.9)))
    trainer = SimpleTrainer(model, itertools.repeat(20.0), optimizer)
    checkpointer = DetectionCheckpointer(model, str(folder), trainer=trainer)
    scheduler = torch.optim.lr_scheduler.MultiStepLR(optimizer, [_MILESTONE])
    trainer.register_hooks([hooks.LRScheduler(scheduler=scheduler), hooks.PeriodicCheckpointer(checkpointer, _BREAK)])
    resumes = checkpointer.has_checkpoint()
    checkpointer.resume_or_load("", resume=True)
    trainer.train(trainer.iter + 1 if resumes else 0, steps)
    return trainer
