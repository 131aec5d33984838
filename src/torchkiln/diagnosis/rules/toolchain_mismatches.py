"""Compilers that cannot build an extension for this torch and GPU."""

from collections.abc import Iterator

from torchkiln.core.findings import Finding, Severity
from torchkiln.diagnosis.fixes import compilers
from torchkiln.diagnosis.rules.stack import Stack, has_cuda
from torchkiln.diagnosis.rules.wording import finding
from torchkiln.knowledge.cuda_rules import accepts_gcc, cuda_mismatch
from torchkiln.knowledge.frameworks import DETECTRON2
from torchkiln.knowledge.versions import numbers


def _needs_no_build(stack: Stack) -> bool:
    built = [package for package in stack.extensions if package.name.startswith((DETECTRON2.name, "mmcv"))]
    return stack.facts.exercised or any(package.cuda and not package.load_error for package in built)


def toolkit_cuda(stack: Stack) -> Iterator[Finding]:
    toolkit, torch = stack.facts.toolkit, stack.torch
    if not toolkit or not has_cuda(torch) or not cuda_mismatch(str(torch.cuda), toolkit):
        return
    same_major = numbers(toolkit)[0] == numbers(str(torch.cuda))[0]
    if _needs_no_build(stack) and (same_major or any(package.cuda == toolkit for package in stack.extensions)):
        return
    message = f"The toolkit's nvcc is CUDA {toolkit}, but torch was built with CUDA {torch.cuda}. "
    message += "Extensions built with it usually work." if same_major else "No extension can be built with it."
    if _needs_no_build(stack):
        message += " What is already built does not use the toolkit."
    severity: Severity = "warning" if same_major or _needs_no_build(stack) else "error"
    evidence = (stack.facts.show("toolkit"), torch.show("cuda"))
    yield finding("cuda-mismatch", severity, message, evidence, compilers.use_toolkit(stack))


def nvcc_for_gpu(stack: Stack) -> Iterator[Finding]:
    if not stack.facts.toolkit or _needs_no_build(stack):
        return
    for gpu in stack.gpus:
        needed = stack.knowledge.first_toolkit_for(gpu.capability)
        if needed and needed != stack.knowledge.toolkits[0] and numbers(stack.facts.toolkit) < numbers(needed.version):
            message = (
                f"nvcc {stack.facts.toolkit} cannot compile for this GPU ({gpu.capability}), which needs CUDA "
                f"{needed.version} or later."
            )
            yield finding(
                "nvcc-too-old",
                "warning",
                message,
                (stack.facts.show("toolkit"), gpu.show()),
                compilers.toolkit_for_the_gpu(stack, gpu.capability),
            )
            return


def host_compiler(stack: Stack) -> Iterator[Finding]:
    gcc = stack.facts.gcc
    if (
        not gcc
        or _needs_no_build(stack)
        or (not stack.package(DETECTRON2.name).load_error and DETECTRON2.name not in stack.facts.absent)
    ):
        return
    toolkit, wanted = stack.knowledge.toolkit(stack.facts.toolkit), stack.knowledge.compiler(stack.torch.version)
    least = (wanted and wanted.min_gcc) or 5
    if numbers(gcc)[0] < least:
        message, major = (
            f"gcc {gcc} is too old for this torch's headers, which need gcc {least} or later.",
            max(least, 7),
        )
    elif toolkit and toolkit.max_gcc and not accepts_gcc(toolkit, gcc):
        message, major = (
            f"nvcc {toolkit.version} does not work with gcc {gcc}; the newest that it takes is {toolkit.max_gcc}.",
            toolkit.max_gcc,
        )
    else:
        return
    yield finding("compiler-version", "warning", message, (stack.facts.show("gcc"),), compilers.use_gcc(stack, major))


MISMATCH_RULES = (toolkit_cuda, host_compiler, nvcc_for_gpu)
