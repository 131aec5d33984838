"""The parts of RetinaNet and FCOS that Mask R-CNN does not share: their head, and their choice of candidates."""

from __future__ import annotations

from types import SimpleNamespace
from typing import Any

import torch
from detectron2.layers import ShapeSpec
from detectron2.modeling.box_regression import Box2BoxTransform
from detectron2.modeling.meta_arch.dense_detector import DenseDetector
from detectron2.modeling.meta_arch.retinanet import RetinaNetHead
from detectron2.structures import Boxes

from ..failure import require
from .context import Context

_ANCHORS, _LIMIT = 8, 4


def check_dense_detectors(context: Context) -> str:
    head = RetinaNetHead(input_shape=[ShapeSpec(channels=32)], num_classes=3, num_anchors=2, conv_dims=[32], norm="GN")
    (logits,), _ = head.to(context.device)([torch.rand(1, 32, 4, 4, device=context.device)])
    require(logits.shape == (1, 6, 4, 4) and logits.isfinite().all(), "a head with GroupNorm gave wrong logits")

    # On the CPU, since tracing is the subject, and the `gpu-nvrtc` check covers the fuser.
    traced = torch.jit.trace(_best_scores, _scores(2), check_trace=False)
    for count in (3, 7):
        kept, wanted = traced(_scores(count)).tolist(), _scores(count)[: min(count, _LIMIT), 0].tolist()
        require(kept == wanted, f"a traced detector kept {len(kept)} of {count} candidates, with a limit of {_LIMIT}")
    return "a head with GroupNorm runs, and a trace keeps the best candidates of other pictures"


def _scores(count: int) -> Any:
    """The first `count` are above the threshold, and they fall."""
    return torch.tensor([[0.9 - anchor / 100 if anchor < count else 0.0] for anchor in range(_ANCHORS)])


def _best_scores(scores: Any) -> Any:
    detector = SimpleNamespace(box2box_transform=Box2BoxTransform((1.0, 1.0, 1.0, 1.0)))
    anchors, deltas = Boxes(torch.tensor([[0.0, 0.0, 8.0, 8.0]] * _ANCHORS)), torch.zeros(_ANCHORS, 4)
    return DenseDetector._decode_per_level_predictions(detector, anchors, scores, deltas, 0.5, _LIMIT, (8, 8)).scores
