"""detectron2's own compiled ops, which Mask R-CNN never calls, against values from geometry and plain torch."""

from __future__ import annotations

import math
from typing import Any, Callable

import torch
from detectron2.layers import DeformConv, ModulatedDeformConv, ROIAlignRotated, nms_rotated
from detectron2.structures import RotatedBoxes, pairwise_iou_rotated
from torch.nn import functional

from ..failure import require
from .closeness import require_close
from .context import Context


def check_ops(context: Context) -> str:
    context.measurements["rotated_iou"] = _rotated_iou(context.device)
    _rotated_nms(context.device)
    context.measurements["rotated_roi_align"] = _rotated_roi_align(context.device)
    return "rotated IoU, NMS and ROIAlign (with its gradient) match geometry"


def _rotated_iou(device: str) -> float:
    square = torch.tensor([[10.0, 10, 4, 4, 0]], device=device)
    # Shifted to share 3 by 3; turned to share a regular octagon; a crossing bar; apart.
    others = torch.tensor([[11.0, 11, 4, 4, 0], [10, 10, 4, 4, 45], [10, 10, 8, 2, 90], [30, 30, 4, 4, 20]])
    found = pairwise_iou_rotated(RotatedBoxes(square), RotatedBoxes(others.to(device)))
    return require_close("rotated IoU", found, [[9 / 23, 1 / math.sqrt(2), 1 / 3, 0]])


def _rotated_nms(device: str) -> None:
    # Bars 1 and 3 nearly cover bars 0 and 2, which only cross each other. Bar 4 lies apart.
    bars = [[20.0, 20, 20, 4, 30], [20, 20, 20, 4, 33], [20, 20, 20, 4, 120], [20, 21, 20, 4, 118], [60, 60, 20, 4, 30]]
    scores = [0.9, 0.8, 0.6, 0.7, 0.95]
    kept = nms_rotated(torch.tensor(bars, device=device), torch.tensor(scores, device=device), 0.5).tolist()
    require(kept == [4, 0, 3], f"rotated NMS gives wrong values: it kept boxes {kept}, not [4, 0, 3]")


def _rotated_roi_align(device: str) -> float:
    size, bins, x, y, width, height, degrees = 24, 3, 11.0, 12.5, 9.0, 6.0, 30.0
    features = torch.randn(1, 2, size, size)
    # With one sample a bin, the op reads the map at the turned bins' centres.
    steps = (torch.arange(bins) + 0.5) / bins - 0.5
    across, down = steps[None, :] * width, steps[:, None] * height
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    points = torch.stack([x + across * cos + down * sin, y - across * sin + down * cos], dim=-1)
    box = torch.tensor([[0, x, y, width, height, degrees]], device=device)
    return _compare_with_gradients(
        "rotated ROIAlign",
        lambda values: ROIAlignRotated((bins, bins), 1.0, 1)(values, box),
        lambda values: functional.grid_sample(values, points[None] / size * 2 - 1, align_corners=False),
        [features],
        device,
    )


def check_gpu_deformable_conv(context: Context) -> str:
    """These kernels only print a failed launch and raise nothing, so their values are checked."""
    plain = DeformConv(4, 6, 3, padding=1).to(context.device)
    modulated = ModulatedDeformConv(4, 6, 3, padding=1, bias=False).to(context.device)
    features, mask = torch.randn(2, 4, 10, 12), torch.rand(2, 9, 10, 12)
    # Away from whole numbers, where the gradient of a bilinear sample jumps.
    offsets = torch.randint(-2, 2, (2, 18, 10, 12)) + 0.1 + 0.8 * torch.rand(2, 18, 10, 12)
    for name, layer, inputs in (
        ("deformable convolution", plain, [features, offsets]),
        ("modulated deformable convolution", modulated, [features, offsets, mask]),
    ):
        weight = layer.weight.detach().cpu().clone().requires_grad_()
        error = _compare_with_gradients(name, layer, _sampled_convolution(weight), inputs, context.device)
        weight_error = require_close(f"the weight gradient of {name}", layer.weight.grad, weight.grad)
        context.measurements[name.replace(" ", "_")] = max(error, weight_error)
    return "plain and modulated deformable convolution, and their gradients, match plain torch"


def _sampled_convolution(weight: Any) -> Callable[..., Any]:
    """A 3 by 3 deformable convolution with padding 1, spelled out with grid_sample."""

    def convolve(features: Any, offsets: Any, mask: Any = None) -> Any:
        height, width = features.shape[2:]
        total = 0
        for tap in range(9):
            row, column = divmod(tap, 3)
            ys = torch.arange(height)[:, None] + row - 1 + offsets[:, 2 * tap]
            xs = torch.arange(width)[None, :] + column - 1 + offsets[:, 2 * tap + 1]
            grid = torch.stack([xs / (width - 1), ys / (height - 1)], dim=-1) * 2 - 1
            samples = functional.grid_sample(features, grid, align_corners=True)
            if mask is not None:
                samples = samples * mask[:, tap : tap + 1]
            total = total + torch.einsum("oc,nchw->nohw", weight[:, :, row, column], samples)
        return total

    return convolve


def _compare_with_gradients(
    what: str, op: Callable[..., Any], reference: Callable[..., Any], inputs: list[Any], device: str
) -> float:
    """`op` runs on the device and `reference` on the CPU."""
    ours = [value.clone().to(device).requires_grad_() for value in inputs]
    theirs = [value.clone().requires_grad_() for value in inputs]
    found, expected = op(*ours), reference(*theirs)
    errors = [require_close(what, found, expected)]
    upstream = torch.randn(expected.shape)
    found.backward(upstream.to(device))
    expected.backward(upstream)
    errors += [require_close(f"the gradient of {what}", one.grad, other.grad) for one, other in zip(ours, theirs)]
    return max(errors)
