"""Advice for a GPU that is not visible, or whose driver or run-time compiler is too old."""

from torchkiln.diagnosis.fixes.torch_builds import install_for_the_gpu
from torchkiln.diagnosis.rules.stack import Stack
from torchkiln.knowledge.frameworks import DETECTRON2

SHOW_THE_GPU = (
    "Check that nvidia-smi works, and that CUDA_VISIBLE_DEVICES is not set to hide the GPU.\n"
    "For a container, install the NVIDIA Container Toolkit and start it with: docker run --gpus all IMAGE"
)


def use_the_cpu(package: str) -> str:
    if package == DETECTRON2.name:
        return DETECTRON2.cpu_advice
    return 'To run on the CPU instead, set the device to "cpu"' + (
        "." if package else " (in detectron2: MODEL.DEVICE cpu)."
    )


def newer_driver(stack: Stack, cuda: str) -> str:
    toolkit = stack.knowledge.toolkit(cuda)
    version = f" to {toolkit.driver} or later" if toolkit else ""
    how = "" if stack.facts.platform == "windows" else " (on Ubuntu: sudo ubuntu-drivers install)"
    return (
        f"Update the host's NVIDIA driver{version}{how}, and reboot.\n"
        f"Or keep the driver, and take an older CUDA: {install_for_the_gpu(stack)}"
    )


def past_nvrtc(stack: Stack) -> str:
    return (
        "Turn TorchScript's fusers off: export PYTORCH_TENSOREXPR=0\n"
        "and, in the program, torch._C._jit_override_can_fuse_on_gpu(False)\n"
        f"Or move to a newer CUDA: {install_for_the_gpu(stack)}"
    )
