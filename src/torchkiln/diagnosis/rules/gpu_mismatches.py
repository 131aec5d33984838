"""A stack that does not fit the GPU or its driver."""

from collections.abc import Iterator

from torchkiln.core.findings import Finding, Severity
from torchkiln.diagnosis.facts import Gpu, Package
from torchkiln.diagnosis.fixes import compilers, extensions, torch_builds
from torchkiln.diagnosis.fixes.gpus import SHOW_THE_GPU, newer_driver, past_nvrtc, use_the_cpu
from torchkiln.diagnosis.rules.stack import Stack, has_cuda
from torchkiln.diagnosis.rules.versions import is_own_build
from torchkiln.diagnosis.rules.wording import finding, listed
from torchkiln.knowledge.architectures import JETSON, Architectures, runs_on
from torchkiln.knowledge.cuda_rules import cuda_mismatch, driver_support, nvrtc_rejects
from torchkiln.knowledge.frameworks import DETECTRON2
from torchkiln.knowledge.versions import numbers


def architectures(stack: Stack) -> Iterator[Finding]:
    gpus = [gpu for gpu in stack.gpus if gpu.capability]
    for gpu in gpus:
        verdicts = [(package, _lacks(stack, package, gpu)) for package in (stack.torch, *stack.extensions)]
        lacking = [package for package, verdict in verdicts if verdict]
        if not lacking:
            continue
        # If another GPU is supported, the unsupported one may be there only for the display.
        another_fits = any(not any(_lacks(stack, package, other) for package in lacking) for other in gpus)
        certain = any(verdict == "error" for _, verdict in verdicts) and not another_fits
        names = listed(package.name for package in lacking)
        message = (
            f"{names} {'has' if len(lacking) == 1 else 'have'} no compiled kernels for the {gpu.name or 'GPU'} "
            f"(compute capability {gpu.capability})."
        )
        if lacking[0].architectures:
            message += f" {lacking[0].name} was compiled for {listed(lacking[0].architectures)}."
        evidence = [
            gpu.show(),
            *(package.show("architectures" if package.architectures else "cuda") for package in lacking),
        ]
        fix = (
            torch_builds.install_for_the_gpu(stack)
            if lacking[0].name.startswith("torch")
            else extensions.rebuild(stack, lacking[0].name, compilers.arch_list(stack))
        )
        yield finding("gpu-arch-unsupported", "error" if certain else "warning", message, evidence, fix)
        return


def _lacks(stack: Stack, package: Package, gpu: Gpu) -> Severity | None:
    """A warning means that it has no kernels for the GPU, but may have PTX from which the driver makes them."""
    if package.architectures or package.ptx:
        if runs_on(Architectures(package.architectures, package.ptx or ()), gpu.capability):
            return None
        may_have_ptx = package.ptx is None and runs_on(Architectures(ptx=package.architectures), gpu.capability)
        return "warning" if may_have_ptx else "error"
    if package.name != "torch" or not has_cuda(package) or is_own_build(package.version) or gpu.capability in JETSON:
        return None
    origin = "conda-forge" if package.origin == "conda-forge" else "wheels"
    if code := stack.knowledge.torch_architectures(package.version, str(package.cuda), origin):
        is_wheel = "+" in package.version or package.origin in ("pypi", "wheel")
        if runs_on(code, gpu.capability):
            return None
        if is_wheel or origin == "conda-forge":
            return "error"
    generation = stack.knowledge.first_toolkit_for(f"{numbers(gpu.capability)[0]}.0")
    if (
        generation
        and generation != stack.knowledge.toolkits[0]
        and numbers(str(package.cuda)) < numbers(generation.version)
    ):
        return "error"  # this CUDA is older than the GPU's whole generation
    return "warning" if code else None


def runtime_compiler(stack: Stack) -> Iterator[Finding]:
    toolkit = stack.knowledge.toolkit(stack.torch.cuda or "")
    if toolkit is None or not stack.torch.version or any(architectures(stack)):
        return
    for gpu in stack.gpus:
        if gpu.capability and nvrtc_rejects(toolkit, stack.torch.version, gpu.capability):
            message = (
                f"torch's kernels run on the {gpu.name or 'GPU'}, but its run-time compiler (nvrtc {toolkit.version}) "
                "does not know "
                f"compute capability {gpu.capability}, so TorchScript's fused operations fail."
            )
            yield finding(
                "gpu-arch-unsupported", "warning", message, (gpu.show(), stack.torch.show("cuda")), past_nvrtc(stack)
            )
            return


def driver(stack: Stack) -> Iterator[Finding]:
    facts, cuda = stack.facts, stack.torch.cuda or ""
    toolkit = stack.knowledge.toolkit(cuda)
    if facts.cuda_available or not has_cuda(stack.torch):
        return
    if toolkit and facts.driver:
        too_old, field = driver_support(toolkit, facts.driver) == "too-old", "driver"
    else:
        too_old = (
            bool(facts.driver_cuda)
            and numbers(facts.driver_cuda) < numbers(cuda)
            and cuda_mismatch(cuda, facts.driver_cuda) == "error"
        )
        field = "driver_cuda"
    if too_old:
        needed = f" It needs driver {toolkit.compatible_driver or toolkit.driver} or later." if toolkit else ""
        message = f"The NVIDIA driver is too old for torch's CUDA {cuda}.{needed}"
        yield finding(
            "driver-too-old", "error", message, (facts.show(field), stack.torch.show("cuda")), newer_driver(stack, cuda)
        )


def torch_without_cuda(stack: Stack) -> Iterator[Finding]:
    if stack.torch.cuda == "cpu" and stack.gpus and stack.facts.platform != "mac" and not stack.facts.cuda_available:
        message = f"This torch is a CPU-only build, so it cannot use the {stack.gpus[0].name or 'GPU'}."
        evidence = (stack.torch.show(), stack.torch.show("cuda"), stack.gpus[0].show())
        yield finding("torch-without-cuda", "error", message, evidence, torch_builds.install_for_the_gpu(stack))


def gpu_visible(stack: Stack) -> Iterator[Finding]:
    facts = stack.facts
    if facts.cuda_available is not False or not has_cuda(stack.torch) or any(driver(stack)):
        return
    evidence = [facts.show("cuda_available"), stack.torch.show("cuda")]
    fix = f"{SHOW_THE_GPU}\n{use_the_cpu(DETECTRON2.name if facts.package(DETECTRON2.name) else '')}"
    if stack.gpus:
        message = f"The machine has a GPU and torch was built with CUDA {stack.torch.cuda}, yet torch cannot reach it."
        yield finding("gpu-not-visible", "error", message, [*evidence, stack.gpus[0].show()], fix)
    else:
        message = (
            f"torch was built with CUDA {stack.torch.cuda} and sees no GPU. That is no fault on a machine without one."
        )
        yield finding("gpu-not-visible", "note" if facts.exercised else "warning", message, evidence, fix)


MISMATCH_RULES = (driver, torch_without_cuda, architectures, gpu_visible, runtime_compiler)
