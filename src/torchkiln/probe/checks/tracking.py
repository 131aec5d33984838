"""Following boxes from frame to frame. Only a detectron2 later than 0.6 has trackers; they match with scipy."""

from __future__ import annotations

import importlib.util
from typing import Any

import torch
from detectron2.structures import Boxes, Instances, pairwise_iou
from scipy.optimize import linear_sum_assignment  # type: ignore[import-untyped,unused-ignore]

from ..failure import require
from .context import Context

_BEFORE = [[0, 0, 20, 20], [40, 0, 60, 20], [0, 40, 20, 60]]
_AFTER = [[1, 41, 21, 61], [1, 1, 21, 21], [41, 1, 61, 21]]
_WAS = [2, 0, 1]


def check_tracking(context: Context) -> str:
    before, after = _frame(_BEFORE), _frame(_AFTER)
    matched = linear_sum_assignment(-pairwise_iou(after.pred_boxes, before.pred_boxes).numpy())[1].tolist()
    require(matched == _WAS, f"scipy matched the boxes as {matched}, not {_WAS}")
    if importlib.util.find_spec("detectron2.tracking") is None:
        return "scipy matches moved boxes; this detectron2 has no trackers of its own"
    from detectron2.tracking.vanilla_hungarian_bbox_iou_tracker import VanillaHungarianBBoxIOUTracker

    tracker = VanillaHungarianBBoxIOUTracker(video_height=100, video_width=100)
    ids = list(tracker.update(before).ID)
    followed = [ids.index(each) if each in ids else None for each in tracker.update(after).ID]
    require(followed == _WAS, f"the tracker followed the boxes as {followed}, not {_WAS}")
    return "scipy matches moved boxes, and the Hungarian tracker keeps their ids"


def _frame(boxes: list[list[int]]) -> Any:
    return Instances(
        (100, 100),
        pred_boxes=Boxes(torch.tensor(boxes, dtype=torch.float32)),
        pred_classes=torch.zeros(len(boxes), dtype=torch.int64),
        scores=torch.ones(len(boxes)),
    )
