"""Errors in finding the GPU, or in running code on it."""

import re

from msgspec.structs import replace

from torchkiln.core.findings import Finding
from torchkiln.diagnosis.facts import Gpu
from torchkiln.diagnosis.rules import fix_commands, gpu_mismatches, pairing_mismatches
from torchkiln.diagnosis.rules.gpu_mismatches import SHOW_THE_GPU
from torchkiln.diagnosis.rules.log import Hit
from torchkiln.diagnosis.rules.stack import Stack, has_cuda
from torchkiln.diagnosis.rules.symptoms import Rank, Symptoms, cause, confirmed_mismatch
from torchkiln.diagnosis.rules.wording import finding
from torchkiln.knowledge.architectures import capability_of
from torchkiln.knowledge.frameworks import DETECTRON2

SYMPTOMS = Symptoms()


def _with_gpu(stack: Stack, capability: str | None) -> Stack:
    """The error message may be the only place that names the GPU."""
    if stack.gpus or not capability:
        return stack
    return Stack(replace(stack.facts, gpus=(Gpu(capability=capability),)), stack.knowledge)


@SYMPTOMS.on(
    "no kernel image is available",
    "cudaErrorNoKernelImageForDevice",
    "CUDA_ERROR_NO_BINARY_FOR_GPU",
    "CUBLAS_STATUS_ARCH_MISMATCH",
    "CUDNN_STATUS_ARCH_MISMATCH",
)
def no_kernel(hit: Hit, stack: Stack) -> Finding | None:
    if hit.log.mentions("is not compatible with the current PyTorch") and not stack.gpus:
        return None  # that warning says the same, and names the GPU
    fix = fix_commands.install_torch_for_gpu(stack)
    message = "torch, torchvision or an extension has no kernels for this GPU's architecture."
    if re.search("detectron2|deformable|mmcv|im2col", hit.line):
        message = "The extension was compiled for other GPUs than this one."
        fix = fix_commands.rebuild(
            stack, "mmcv" if "mmcv" in hit.line else DETECTRON2.name, fix_commands.arch_list(stack)
        )
    return confirmed_mismatch(hit, gpu_mismatches.architectures(stack), even_warnings=True) or cause(
        "gpu-arch-unsupported", message, hit, fix, *(gpu.show() for gpu in stack.gpus[:1])
    )


@SYMPTOMS.on(
    "is not compatible with the current PyTorch",
    "no longer supports this GPU",
    "Minimum and Maximum cuda capability supported",
    "which is of compute capability (CC)",
    "requires CUDA_VERSION >=",
)
def torch_too_old_for_gpu(hit: Hit, stack: Stack) -> Finding:
    named = re.findall(
        r"capability(?:\(CC\))?(sm_\d+|\d+\.\d)", "".join((hit.before + hit.text + hit.after[:8]).split())
    )
    capability = capability_of(named[-1]) if named else None
    message = f"This torch has no kernels for the GPU{f' (compute capability {capability})' if capability else ''}."
    return confirmed_mismatch(hit, gpu_mismatches.architectures(stack), even_warnings=True) or cause(
        "gpu-arch-unsupported", message, hit, fix_commands.install_torch_for_gpu(_with_gpu(stack, capability))
    )


@SYMPTOMS.on("Unknown CUDA arch")
def unknown_architecture(hit: Hit, stack: Stack) -> Finding:
    capability = capability_of(hit.next(r"^\((\d+\.\d)"))
    message = (
        "This torch is older than the GPU architecture that it is asked to build "
        f"for{f' ({capability})' if capability else ''}."
    )
    return cause(
        "gpu-arch-unsupported",
        message,
        hit,
        fix_commands.install_torch_for_gpu(_with_gpu(stack, capability)),
        *stack.show("torch"),
    )


@SYMPTOMS.on("invalid value for --gpu-architecture")
def nvrtc(hit: Hit, stack: Stack) -> Finding:
    message = "torch's run-time compiler, nvrtc, is older than this GPU, so TorchScript's fused operations fail."
    return confirmed_mismatch(hit, gpu_mismatches.runtime_compiler(stack), even_warnings=True) or cause(
        "gpu-arch-unsupported", message, hit, gpu_mismatches.past_nvrtc(stack), *(gpu.show() for gpu in stack.gpus[:1])
    )


@SYMPTOMS.on("invalid device function")
def invalid_function(hit: Hit, stack: Stack) -> Finding | None:
    if re.search(r"\bHIP\b", hit.lead):
        return None
    mismatches = [*pairing_mismatches.extension_cuda(stack), *gpu_mismatches.architectures(stack)]
    message = "The extension was compiled with another CUDA than torch's. Less often, it has no kernels for this GPU."
    toolkit = fix_commands.use_toolkit(str(stack.torch.cuda) if has_cuda(stack.torch) else "X.Y")
    return (
        confirmed_mismatch(hit, mismatches)
        or confirmed_mismatch(hit, gpu_mismatches.architectures(stack), even_warnings=True)
        or cause(
            "cuda-mismatch",
            message,
            hit,
            f"{toolkit}\n{fix_commands.rebuild(stack, 'detectron2', fix_commands.arch_list(stack))}",
        )
    )


@SYMPTOMS.on("Segmentation fault", "CUBLAS_STATUS_", "CUDNN_STATUS_", "illegal memory access", rank=Rank.GUESS)
def crash(hit: Hit, stack: Stack) -> Finding | None:
    """These errors have many causes, so they are explained only if the environment has a mismatch."""
    rules = (
        pairing_mismatches.extension_torch,
        pairing_mismatches.extension_cuda,
        pairing_mismatches.torchvision_pair,
        gpu_mismatches.architectures,
    )
    return confirmed_mismatch(hit, (mismatch for rule in rules for mismatch in rule(stack)))


@SYMPTOMS.on("cuDNN version incompatibility", "cuDNN version mismatch", "CUDNN_STATUS_SUBLIBRARY_VERSION_MISMATCH")
def other_cudnn(hit: Hit, stack: Stack) -> Finding:
    message = "Another cuDNN than torch's own was loaded, usually from a folder in LD_LIBRARY_PATH."
    return cause("cuda-mismatch", message, hit, "unset LD_LIBRARY_PATH")


@SYMPTOMS.on(
    "compiled with GPU support",
    "compiled without GPU support",
    "not compiled with CUDA support",
    "implementation for device cuda",
    "with arguments from the CUDA",
    "compiled without CUDA support",
)
def extension_has_no_cuda(hit: Hit, stack: Stack) -> Finding | None:
    said = "".join(hit.before[-160:].split()).lower()
    if "compiled with GPU" in " ".join(hit.text.split()) and not said.endswith("not"):
        return None
    if "arguments" in hit.text and re.search(r"aten::empty(?:_strided|\.memory_format)['\"`]?$", said):
        return torch_has_no_cuda(hit, stack)  # it cannot even make a tensor there
    if "arguments" in hit.text and not re.search(
        r"couldnotrun['\"`]?(?!aten|quantized|_caffe2)\w+::[\w.]+['\"`]?$", said
    ):
        return None
    if "implementation" in hit.text and not hit.next(r"^:?\d*notfound"):
        return None
    if re.search("bitsandbytes|xformers", said):
        return None
    name = (
        "torchvision"
        if "torchvision" in (said[-60:] + hit.rest)
        else "mmcv"
        if "implementation" in hit.text or hit.log.mentions("/mmcv/", "/mmdet/")
        else DETECTRON2.name
        if hit.log.mentions(DETECTRON2.name)
        else ""
    )
    message = f"{name or 'The extension'} was compiled without CUDA, and was given a tensor on the GPU."
    if name != "torchvision":
        message += " A build that sees no GPU, as in docker build, falls back to the CPU without a word."
    mismatches = (
        mismatch for mismatch in pairing_mismatches.extension_without_cuda(stack) if mismatch.message.startswith(name)
    )
    return confirmed_mismatch(hit, mismatches, even_warnings=True) or cause(
        "extension-without-cuda", message, hit, pairing_mismatches.with_cuda(stack, name or "extension")
    )


@SYMPTOMS.on(
    "Torch not compiled with CUDA",
    "PyTorch is not linked with support for cuda",
    "Cannot initialize CUDA without ATen_cuda",
    "torch._C has no attribute _cuda_",
    "Torch was not compiled with CUDA",
    "libcudart functions unavailable",
    "type torch.cuda.FloatTensor not available",
)
def torch_has_no_cuda(hit: Hit, stack: Stack) -> Finding:
    message = "The code asks for a GPU, as detectron2 does by default, but this torch is a CPU-only build."
    fix = f"{DETECTRON2.cpu_advice}\nFor an NVIDIA GPU: {fix_commands.install_torch_for_gpu(stack)}"
    if stack.facts.platform == "mac":
        message, fix = f"{message} There is no CUDA for a Mac.", DETECTRON2.cpu_advice
    elif stack.gpus:
        fix = f"{fix_commands.install_torch_for_gpu(stack)}\n{DETECTRON2.cpu_advice}"
    return cause("torch-without-cuda", message, hit, fix, *stack.show("torch"))


@SYMPTOMS.on(
    "driver on your system is too old",
    "driver version is insufficient",
    "cudaErrorInsufficientDriver",
    "unsatisfied condition: cuda",
    "unsatisfied condition: driver",
    "unsatisfied condition: brand",
    "forward compatibility was attempted",
    "compiled with an unsupported toolchain",
    "API call is not supported in the installed CUDA driver",
    "was built for NVIDIA Driver Release",
    "unsupported display driver / cuda driver combination",
)
def driver_too_old(hit: Hit, stack: Stack) -> Finding:
    message = "The host's NVIDIA driver is older than this CUDA needs."
    facts = stack.facts
    if found := hit.next(r"^\(foundversion(\d{4,5})"):
        ceiling = f"{int(found) // 1000}.{int(found) % 1000 // 10}"
        message = (
            f"The host's NVIDIA driver runs CUDA up to {ceiling} (that is what {found} means), and torch was built "
            "with a newer one."
        )
        facts = replace(facts, driver_cuda=ceiling)
    cuda = hit.next(r"^>=(\d+\.\d)") or (str(stack.torch.cuda) if has_cuda(stack.torch) else "")
    evidence = [facts.show("driver")] if facts.driver else []
    return cause(
        "driver-too-old",
        message,
        hit,
        gpu_mismatches.newer_driver(Stack(facts, stack.knowledge), cuda),
        *evidence,
        *stack.show("torch"),
    )


@SYMPTOMS.on(
    "Found no NVIDIA driver",
    "No CUDA GPUs are available",
    "no CUDA-capable device",
    "cudaErrorNoDevice",
    "CUDA_ERROR_NO_DEVICE",
    "on a CUDA device but torch.cuda.is_available() is False",
    "CUDA driver initialization failed",
    "CUDA unknown error",
    "only supported with GPUs, no GPUs found",
    "NVIDIA Driver was not detected",
    "couldn't communicate with the NVIDIA driver",
    "nvidia-smi: command not found",
    "nvidia-smi: not found",
    "nvidia-smi: executable file not found",
    "Command nvidia-smi not found",
    "No devices were found",
    "Failed to initialize NVML: Unknown",
    "CUDA driver is a stub library",
    "cuda is not available. Please check your installation",
)
def no_gpu(hit: Hit, stack: Stack) -> Finding | None:
    if re.search(r"tensorflow|stream_executor|cuda_driver\.cc|xla", hit.lead):
        return None
    if stack.torch.cuda == "cpu" and "nvidia" not in hit.text.lower():
        return torch_has_no_cuda(hit, stack)
    message = "No GPU is visible here: there is no NVIDIA driver, or a container was started without the GPU."
    return confirmed_mismatch(hit, gpu_mismatches.driver(stack)) or cause("gpu-not-visible", message, hit, SHOW_THE_GPU)


@SYMPTOMS.on(
    "could not select device driver",
    "Unknown runtime specified nvidia",
    "unknown or invalid runtime name: nvidia",
    "unresolvable CDI devices",
    "failed to discover GPU vendor from CDI",
    "nvidia-container-cli: initialization error",
    "nvidia-container-runtime-hook: executable file not found",
    "nvidia-container-runtime: no such file",
    "nvidia-container-runtime: executable file not found",
)
def no_container_toolkit(hit: Hit, stack: Stack) -> Finding:
    message = (
        "The container engine cannot pass a GPU on: the NVIDIA Container Toolkit, or the driver under it, is not set "
        "up."
    )
    fix = (
        "With a working nvidia-smi, and NVIDIA's apt repository added:\nsudo apt-get install "
        "nvidia-container-toolkit && sudo nvidia-ctk runtime configure --runtime=docker && sudo systemctl restart "
        "docker"
    )
    if "CDI" in hit.text:
        fix += "\nsudo nvidia-ctk cdi generate --output=/etc/cdi/nvidia.yaml"
    return cause("gpu-not-visible", message, hit, fix)


@SYMPTOMS.on("Driver/library version mismatch")
def driver_half_updated(hit: Hit, stack: Stack) -> Finding:
    message = "The NVIDIA driver was updated, and the kernel still runs the old one."
    return cause("gpu-not-visible", message, hit, "sudo reboot")


@SYMPTOMS.on("No CUDA runtime is found", rank=Rank.GUESS)
def build_sees_no_gpu(hit: Hit, stack: Stack) -> Finding:
    message = "torch sees no GPU here. An extension that is built now gets no CUDA kernels unless it is told to."
    return finding(
        "gpu-not-visible", "warning", message, [hit.line], f"export FORCE_CUDA=1 {fix_commands.arch_list(stack)}"
    )


@SYMPTOMS.on("No HIP GPUs are available", "hipErrorNoDevice")
def no_amd_gpu(hit: Hit, stack: Stack) -> Finding:
    message = "This torch is a ROCm build, for AMD's GPUs, and it finds none."
    return cause(
        "rocm-mixed",
        message,
        hit,
        f"For an NVIDIA GPU: {fix_commands.install_torch_for_gpu(stack)}",
        *stack.show("torch"),
    )
