"""Runs inside an image: each named trial runs one check on the CPU with part of the stack replaced.

It prints one JSON line for each trial, with the check's summary or the reason that it failed.
"""

import contextlib
import json
import os
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

import torch
import torchvision
from probe.checks.context import Context
from probe.checks.registry import find_check
from probe.failure import CheckFailed
from probe.settings import Settings


def altering(owner, name, change):
    """Passes what `owner.name` returns through `change`."""
    real = getattr(owner, name)
    return patch.object(owner, name, lambda *arguments, **options: change(real(*arguments, **options)))


@contextlib.contextmanager
def cpu_fusion():
    torch._C._jit_override_can_fuse_on_cpu(True)
    torch._C._jit_set_te_must_use_llvm_cpu(False)
    yield
    torch._C._jit_override_can_fuse_on_cpu(False)


@contextlib.contextmanager
def torchvisions_deformable_kernels(scale=1):
    """detectron2's have no CPU form, and torchvision's take the same arguments."""

    def forward(layer, features, offsets, mask=None):
        return torchvision.ops.deform_conv2d(features, offsets * scale, layer.weight, padding=1, mask=mask)

    with patch("detectron2.layers.DeformConv.forward", forward):  # noqa: SIM117 (the images' Python may be 3.8)
        with patch("detectron2.layers.ModulatedDeformConv.forward", forward):
            yield


def failing_fuser(error):
    """The reload fails with `error` unless it is told to turn the fusers off."""
    from probe.checks import torchscript

    real = torchscript.run_python

    def reload(*arguments):
        if os.environ.get("PYTORCH_TENSOREXPR") != "0":
            raise CheckFailed(error)
        return real(*arguments)

    return patch.object(torchscript, "run_python", reload)


def exporting_as_on_a_gpu():
    from probe.checks import detectron2_export, own_process, torchscript

    def judge(context, export):
        return torchscript.judge_torchscript(context, lambda context: own_process.run_step(context, export))

    return patch.object(detectron2_export, "judge_torchscript", judge)


@contextlib.contextmanager
def noisy_tf32():
    def spoil(product):
        return product * 1.01 if product.dtype == torch.float32 else product

    with patch("probe.checks.gpu.run_step", lambda context, step: step(context)):  # noqa: SIM117 (Python 3.8)
        with altering(torch.Tensor, "__matmul__", spoil):
            yield


def room_for_masks(most):
    from detectron2.modeling.meta_arch import rcnn

    real = rcnn.detector_postprocess

    def paste(instances, *size):
        if len(instances) > most:
            raise RuntimeError("CUDA out of memory. Tried to allocate 1.88 GiB")
        return real(instances, *size)

    return patch.object(rcnn, "detector_postprocess", paste)


def leaking():
    from detectron2.engine import DefaultPredictor

    kept = []
    return altering(DefaultPredictor, "__call__", lambda result: kept.append(result) or result)


def shifted_export():
    from probe.checks import detectron2_export

    def shift(fields):
        return (*fields[:2], fields[2] + float(torch.jit.is_tracing()), fields[3])

    return altering(detectron2_export, "_infer", shift)


def shifted_reload():
    return altering(torch, "load", lambda fields: [*fields[:2], fields[2] + 1, fields[3]])


def shifted_onnxruntime():
    import onnxruntime

    return altering(onnxruntime.InferenceSession, "run", lambda fields: [*fields[:2], fields[2] + 1, fields[3]])


def noisy_convolutions():
    return altering(torch.nn.functional, "conv2d", lambda output: output * (1 + 0.01 * torch.randn_like(output)))


def wrong_coco_precision():
    from detectron2 import _C

    return altering(_C, "COCOevalAccumulate", lambda sums: {**sums, "precision": [0.9 * p for p in sums["precision"]]})


def every_rotated_box_kept():
    return patch("probe.checks.ops.nms_rotated", lambda boxes, scores, _: scores.argsort(descending=True))


def no_roi_align_gradient():
    from detectron2 import _C

    return altering(_C, "roi_align_rotated_backward", torch.zeros_like)


def forgetful_checkpoints():
    from detectron2.engine import DefaultTrainer, TrainerBase

    return patch.object(DefaultTrainer, "state_dict", TrainerBase.state_dict)


def wrong_histogram():
    import numpy

    return altering(numpy, "bincount", lambda counts: counts + 1)


def wrong_lazy_config():
    from detectron2.config import LazyConfig

    def change(cfg):
        cfg.model.roi_heads.box_pooler.pooler_type = "ROIAlign"
        return cfg

    return altering(LazyConfig, "apply_overrides", change)


def flipped_torchvision_masks():
    from torchvision.models.detection import transform

    return altering(transform, "paste_masks_in_image", lambda masks: masks.flip(-1))


def padding_with_255():
    """As detectron2's main branch pads."""
    from detectron2.data.transforms import FixedSizeCrop

    return altering(FixedSizeCrop, "_get_pad", lambda padding: setattr(padding, "seg_pad_value", 255) or padding)


def one_seed_for_all():
    return patch("detectron2.utils.comm.shared_random_seed", return_value=-1)


def padding_in_masks():
    return patch(
        "probe.checks.data_loading.transform_instance_annotations", lambda *_: {"segmentation": torch.ones(40, 40)}
    )


def uncut_polygons():
    return patch("fvcore.transforms.transform.CropTransform.apply_polygons", lambda _, polygons: polygons)


def unmet_requirement():
    folder = Path(tempfile.mkdtemp(), "mine-1.dist-info")
    folder.mkdir()
    (folder / "METADATA").write_text("Metadata-Version: 2.1\nName: mine\nVersion: 1\nRequires-Dist: absent\n")
    return patch.dict(os.environ, PYTHONPATH=str(folder.parent))


TRIALS = {
    "padding with 255": ("data-loading", padding_with_255),
    "one seed for all": ("data-loading", one_seed_for_all),
    "padding in masks": ("data-loading", padding_in_masks),
    "uncut polygons": ("cropping", uncut_polygons),
    "unmet requirement": ("requirements", unmet_requirement),
    "no formatting": ("config-printing", lambda: patch("black.format_str", lambda text, mode: text)),
    "wrong matching": ("tracking", lambda: patch("probe.checks.tracking.pairwise_iou", return_value=torch.eye(3))),
    "agreement": ("gpu-agreement", contextlib.nullcontext),
    "cudnn": ("gpu-cudnn", contextlib.nullcontext),
    "mixed precision": ("gpu-mixed-precision", contextlib.nullcontext),
    "fused kernel": ("gpu-nvrtc", cpu_fusion),
    "deformable": ("gpu-deformable-conv", torchvisions_deformable_kernels),
    "nvrtc rejects the GPU": ("torchscript-trace", lambda: failing_fuser("invalid value for --gpu-architecture")),
    "a fused cat": ("torchvision-torchscript", lambda: failing_fuser("default_program(23): error: identifier")),
    "another fault of the reload": ("torchvision-torchscript", lambda: failing_fuser("Unknown builtin op")),
    "export in its own process": ("torchscript-script", exporting_as_on_a_gpu),
    "TF32": ("gpu-tf32", contextlib.nullcontext),
    "noisy TF32": ("gpu-tf32", noisy_tf32),
    "a small GPU": ("memory", lambda: room_for_masks(30)),
    "a full GPU": ("memory", lambda: room_for_masks(10)),
    "noisy features": ("gpu-agreement", noisy_convolutions),
    "noisy gradients": ("gpu-cudnn", noisy_convolutions),
    "no half precision": ("gpu-mixed-precision", lambda: patch("torch.autocast", lambda *_, **__: torch.enable_grad())),
    "no fusion": ("gpu-nvrtc", lambda: torch.jit.optimized_execution(False)),
    "wrong offsets": ("gpu-deformable-conv", lambda: torchvisions_deformable_kernels(scale=-1)),
    "NMS keeps all": ("ops", every_rotated_box_kept),
    "no ROIAlign gradient": ("ops", no_roi_align_gradient),
    "no contours": ("visualizer", lambda: patch("cv2.findContours", return_value=([], None))),
    "no learning": ("training", lambda: patch("torch.optim.sgd.sgd")),
    "no optimizer saved": ("training", forgetful_checkpoints),
    "wrong COCO sums": ("coco-evaluation", wrong_coco_precision),
    "wrong pixel counts": ("semantic-evaluation", wrong_histogram),
    "wrong VOC sums": ("voc-evaluation", lambda: patch("numpy.cumsum", lambda values: values)),
    "wrong lazy model": ("lazy-config", wrong_lazy_config),
    "wrong trace": ("torchscript-trace", shifted_export),
    "wrong script": ("torchscript-script", shifted_reload),
    "wrong ONNX": ("onnx", shifted_export),
    "flipped masks": ("torchvision", flipped_torchvision_masks),
    "wrong torchvision script": ("torchvision-torchscript", shifted_reload),
    "wrong torchvision ONNX": ("torchvision-onnx", shifted_onnxruntime),
    "a leak": ("memory", leaking),
    "no compiler": ("torch-compile", lambda: patch.dict(os.environ, CXX="absent")),
}


def main(names):
    torch.set_num_threads(1)
    for name in names:
        check, alteration = TRIALS[name]
        scratch = tempfile.mkdtemp()
        settings = Settings({"cuda": "cpu", "detectron2": "0.6"}, scratch, "cpu", scratch, scratch, 600, [])
        try:
            with alteration():
                outcome = "passed: " + find_check(check)(Context(settings, Path(scratch)))
        except CheckFailed as problem:
            outcome = f"failed: {problem}"
        except Exception as problem:
            outcome = f"raised: {problem!r}"
        print("\nTRIAL", json.dumps([name, outcome]), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
