"""The checks that need a GPU. Apart from `gpu` itself they take any device, so the tests run them on the CPU."""

from __future__ import annotations

import copy
import importlib.util
import os
from typing import Any
from unittest import mock

import torch
from torch import nn

from ..driver import look_for_gpu
from ..failure import require
from ..samples.detections import match_run, match_truth
from ..samples.predictor import make_predictor
from ..samples.scenes import MAIN_SCENE
from .closeness import require_close
from .context import Context
from .fuser import run_fused
from .own_process import run_step

_FLOAT32_ERROR = 2e-5  # of a matrix product; TF32 is off by about 3e-4
_JITERATOR_SOURCE = "template <typename T> T blend(T x, T y) { return y / (T(1) + ::exp(-x)) + x; }"


def check_gpu(context: Context) -> str:
    search = look_for_gpu()
    require(search.gpu, f"{'the GPU is unusable' if search.present else 'no GPU is visible'}: {search.problem}")
    torch.cuda.init()  # unlike is_available(), this says what is wrong
    left, right = torch.randn(64, 64), torch.randn(64, 64)
    require_close("addition on the GPU", left.cuda() + right.cuda(), left + right)
    error = require_close("a matrix product on the GPU", left.cuda() @ right.cuda(), left @ right, _FLOAT32_ERROR)
    context.measurements["matmul_error"] = error
    return f"{torch.cuda.get_device_name()} runs torch's kernels and cuBLAS, with TF32 off"


def check_gpu_agreement(context: Context) -> str:
    picture = MAIN_SCENE.picture()
    on_device, on_cpu = (
        make_predictor(context.has_detectron2, device, context.scratch) for device in (context.device, "cpu")
    )
    batch = torch.randn(1, 3, 160, 192)
    with torch.no_grad():
        found, expected = on_device.model.backbone(batch.to(context.device)), on_cpu.model.backbone(batch)
    errors = [require_close(f"feature map {name}", found[name], expected[name]) for name in expected]
    gaps = match_run(on_device.detect(picture), on_cpu.detect(picture))
    context.measurements.update(gaps, feature_error=max(errors))
    return f"features within {max(errors):.1g} and boxes within {gaps['box_gap']:.1g} px of the CPU's"


def check_gpu_cudnn(context: Context) -> str:
    if context.device == "cuda":
        require(torch.backends.cudnn.is_acceptable(torch.ones(1, device="cuda")), "torch will not use cuDNN")
    error = context.measurements["gradient_error"] = _gradient_error(context.device, 5e-3)
    return f"cuDNN {torch.backends.cudnn.version()}: gradients within {error:.1g} of the CPU's in double precision"


def check_gpu_mixed_precision(context: Context) -> str:
    network, batch = _small_network(), torch.randn(4, 8, 24, 24)
    expected = _gradients(copy.deepcopy(network), batch)
    network.to(context.device)
    optimizer = torch.optim.SGD(network.parameters(), lr=0.1)
    scaler = _gradient_scaler(context.device)
    with _half_precision(context.device):
        output = network(batch.to(context.device))
    require(output.dtype == torch.float16, f"autocast computed in {output.dtype}, not float16")
    scaler.scale(_loss(output)).backward()
    before = network[0].weight.detach().clone()
    scaler.step(optimizer)  # it unscales the gradients, and skips the step if one overflowed
    step = (before - network[0].weight) / 0.1
    error = context.measurements["step_error"] = require_close("a float16 step", step, expected["0.weight"], 0.05)

    predictor = make_predictor(context.has_detectron2, context.device, context.scratch)
    with _half_precision(context.device):
        found = predictor.detect(MAIN_SCENE.picture())
    context.measurements.update(match_truth(found, MAIN_SCENE.truth()))
    return f"a scaled float16 step is within {error:.1g} of float32, and the prediction holds"


def check_gpu_tf32(context: Context) -> str:
    # The worker has TF32 off, and NVIDIA's libraries read their variable only once.
    with mock.patch.dict(os.environ):
        os.environ.pop("NVIDIA_TF32_OVERRIDE", None)
        return run_step(context, _try_tf32)


def _try_tf32(context: Context) -> str:
    """First with torch's settings as users get them, and then with TF32 on everywhere."""
    torch.manual_seed(0)
    predictor = make_predictor(context.has_detectron2, context.device, context.scratch)
    context.measurements.update(match_truth(predictor.detect(MAIN_SCENE.picture()), MAIN_SCENE.truth()))

    torch.backends.cuda.matmul.allow_tf32 = torch.backends.cudnn.allow_tf32 = True
    left, right = torch.randn(256, 256), torch.randn(256, 256)
    product = left.to(context.device) @ right.to(context.device)
    matmul = require_close("a matrix product with TF32", product, left.double() @ right.double(), 5e-3)
    gradient = _gradient_error(context.device, 0.03)
    in_effect = matmul > _FLOAT32_ERROR
    context.measurements.update(matmul_error=matmul, gradient_error=gradient, in_effect=in_effect)
    tf32 = f"TF32 is within {max(matmul, gradient):.1g}" if in_effect else "this device has no TF32"
    return f"the prediction holds with torch's default settings; {tf32}"


def check_gpu_nvrtc(context: Context) -> str:
    """torch has two users of nvrtc, each with its own code for choosing the architecture and loading the result."""
    x, y = torch.randn(1024), torch.randn(1024)
    results = {}
    if context.device == "cuda" and importlib.util.find_spec("torch.cuda.jiterator"):
        from torch.cuda.jiterator import _create_jit_fn

        results["the jiterator"] = _create_jit_fn(_JITERATOR_SOURCE)(x.cuda(), y.cuda())
    fused, was_fused = run_fused(x.to(context.device), y.to(context.device))
    if was_fused:
        results["TorchScript's fuser"] = fused
    require(results, "TorchScript fused nothing, so nvrtc was not tried")
    expected = torch.sigmoid(x) * y + x
    error = max(require_close(f"the kernel of {way}", found, expected) for way, found in results.items())
    context.measurements.update(error=error, fused=was_fused)
    unfused = "" if was_fused else "; TorchScript fused nothing"
    return f"{' and '.join(results)} compiled a kernel at run time, and its values are right{unfused}"


def _gradient_error(device: str, tolerance: float) -> float:
    network, batch = _small_network(), torch.randn(4, 8, 24, 24)
    expected = _gradients(copy.deepcopy(network).double(), batch.double())
    found = _gradients(network.to(device), batch.to(device))
    return max(require_close(f"the gradient of {name}", found[name], expected[name], tolerance) for name in expected)


def _small_network() -> Any:
    """Smooth throughout, so that rounding cannot flip a gradient."""
    return nn.Sequential(
        nn.Conv2d(8, 16, 3, padding=1, bias=False),
        nn.BatchNorm2d(16),
        nn.Tanh(),
        nn.Conv2d(16, 16, 3, stride=2, padding=1),
        nn.ConvTranspose2d(16, 8, 2, stride=2),
    )


def _loss(output: Any) -> Any:
    return (output.float() - 1).pow(2).mean()


def _gradients(network: Any, batch: Any) -> dict[str, Any]:
    batch = batch.clone().requires_grad_()
    _loss(network(batch)).backward()
    return {"the input": batch.grad, **{name: value.grad for name, value in network.named_parameters()}}


def _half_precision(device: str) -> Any:
    return torch.autocast(device, dtype=torch.float16) if _has_generic_amp() else torch.cuda.amp.autocast()


def _gradient_scaler(device: str) -> Any:
    scale = 1024.0
    return torch.amp.GradScaler(device, scale) if _has_generic_amp() else torch.cuda.amp.GradScaler(scale)


def _has_generic_amp() -> bool:
    return hasattr(getattr(torch, "amp", None), "GradScaler")  # from torch 2.3
