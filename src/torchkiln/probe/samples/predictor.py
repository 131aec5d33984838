"""The image's main Mask R-CNN: detectron2's where there is one, and otherwise torchvision's."""

from __future__ import annotations

from pathlib import Path
from typing import Any, Callable, NamedTuple

from ..failure import require
from .detections import Detections, as_detections


class Predictor(NamedTuple):
    name: str
    model: Any
    # From an RGB picture to classes, scores, boxes and masks, left on the device that made them.
    predict: Callable[[Any], tuple[Any, ...]]

    def detect(self, picture: Any) -> Detections:
        return as_detections(*self.predict(picture))


def make_predictor(has_detectron2: bool, device: str, scratch: Path, crowd: int = 0) -> Predictor:
    """With `crowd`, the thresholds are lowered until the model returns that many detections."""
    predictor = _detectron2(device, scratch, crowd) if has_detectron2 else _torchvision(device, crowd)
    placed = next(predictor.model.parameters()).device.type
    require(placed == device, f"the model is on {placed}, not {device}")
    return predictor


def _detectron2(device: str, scratch: Path, crowd: int) -> Predictor:
    from detectron2.engine import DefaultPredictor

    from . import detectron2_model

    cfg = detectron2_model.trained_config(device, scratch)
    if crowd:
        cfg.MODEL.ROI_HEADS.SCORE_THRESH_TEST, cfg.MODEL.ROI_HEADS.NMS_THRESH_TEST = 0.0, 1.0
        cfg.MODEL.RPN.POST_NMS_TOPK_TEST = cfg.TEST.DETECTIONS_PER_IMAGE = crowd
    predictor = DefaultPredictor(cfg)

    def predict(picture: Any) -> tuple[Any, ...]:
        return detectron2_model.fields_of(predictor(detectron2_model.as_bgr(picture))["instances"])

    return Predictor("DefaultPredictor", predictor.model, predict)


def _torchvision(device: str, crowd: int) -> Predictor:
    from . import torchvision_model

    model = torchvision_model.trained_model(device)
    if crowd:
        model.roi_heads.score_thresh, model.roi_heads.nms_thresh, model.roi_heads.detections_per_img = 0.0, 1.0, crowd
    return Predictor("torchvision's Mask R-CNN", model, lambda picture: torchvision_model.predict(model, picture))
