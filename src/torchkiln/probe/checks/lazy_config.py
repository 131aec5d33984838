"""The same model, built from the zoo's Python config through omegaconf and hydra."""

from __future__ import annotations

from typing import Any

from detectron2 import model_zoo
from detectron2.checkpoint import DetectionCheckpointer
from detectron2.config import LazyCall, LazyConfig, instantiate
from detectron2.layers import ShapeSpec
from detectron2.modeling import ResNet
from detectron2.modeling.backbone.resnet import BottleneckBlock

from ..failure import require
from ..samples import detectron2_model as small
from ..samples.detections import match_run, match_truth
from ..samples.scenes import CLASS_NAMES, MAIN_SCENE
from .context import Context


def check_lazy_config(context: Context) -> str:
    cfg = _narrowed_zoo_config()
    overrides = [
        f"model.roi_heads.num_classes={len(CLASS_NAMES)}",
        f"model.roi_heads.box_predictor.test_score_thresh={small.SCORE_THRESHOLD}",
    ]
    cfg = LazyConfig.apply_overrides(cfg, overrides)
    model = instantiate(cfg.model).to(context.device).eval()
    DetectionCheckpointer(model).load(small.write_checkpoint(context.scratch / "lazy.pkl", small.load_weights()))
    found = small.detect(model, MAIN_SCENE)
    match_truth(found, MAIN_SCENE.truth())
    reference = small.detect(small.trained_model(context.device, context.scratch), MAIN_SCENE)
    context.measurements.update(match_run(found, reference))
    # Every LazyConfig training run starts by saving its config. A failure there is only logged.
    saved = context.scratch / "config.yaml"
    LazyConfig.save(cfg, str(saved))
    require(saved.is_file() and f"num_classes: {len(CLASS_NAMES)}" in saved.read_text(), "the config was not saved")
    return "the zoo's Python config, overridden and instantiated, predicts as the YAML one does"


def check_config_printing(context: Context) -> str:
    cfg = LazyConfig.apply_overrides(model_zoo.get_config("common/optim.py"), ["SGD.lr=0.125"])
    text = LazyConfig.to_py(cfg)
    # Where black cannot read it, the text comes back on one line.
    require("\n    lr=0.125,\n" in text, f"LazyConfig.to_py gave {text[:100]!r}")
    return "LazyConfig.to_py prints an overridden config as formatted Python"


def _narrowed_zoo_config() -> Any:
    cfg = model_zoo.get_config("common/models/mask_rcnn_fpn.py")
    bottom_up, rpn, heads = cfg.model.backbone.bottom_up, cfg.model.proposal_generator, cfg.model.roi_heads
    bottom_up.stem.out_channels = small.STEM
    bottom_up.stages = [
        LazyCall(ResNet.make_stage)(
            block_class=BottleneckBlock,
            num_blocks=blocks,
            stride_per_block=[2 if stage else 1] + [1] * (blocks - 1),
            in_channels=small.RES2 << (stage - 1) if stage else small.STEM,
            bottleneck_channels=small.WIDTH_PER_GROUP << stage,
            out_channels=small.RES2 << stage,
            stride_in_1x1=True,
            norm="FrozenBN",
        )
        for stage, blocks in enumerate([3, 4, 6, 3])
    ]
    cfg.model.pixel_std = small.PIXEL_STD
    cfg.model.backbone.out_channels = rpn.head.in_channels = small.FPN
    rpn.anchor_generator.sizes = small.ANCHOR_SIZES
    rpn.pre_nms_topk, rpn.post_nms_topk = ([count, count] for count in small.PROPOSALS)
    heads.box_head.input_shape = LazyCall(ShapeSpec)(channels=small.FPN, height=7, width=7)
    heads.box_head.fc_dims = [small.BOX_HEAD] * 2
    heads.box_predictor.input_shape = LazyCall(ShapeSpec)(channels=small.BOX_HEAD)
    heads.mask_head.input_shape = LazyCall(ShapeSpec)(channels=small.FPN, height=14, width=14)
    heads.mask_head.conv_dims = [small.FPN] * (small.MASK_CONVS + 1)
    return cfg
