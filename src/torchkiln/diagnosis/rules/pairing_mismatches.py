"""Packages that were not built for each other."""

from collections.abc import Iterator

from torchkiln.core.findings import Finding, Severity
from torchkiln.diagnosis.facts import Package
from torchkiln.diagnosis.fixes import compilers, extensions, torch_builds
from torchkiln.diagnosis.rules.stack import Stack, has_cuda, is_official_wheel
from torchkiln.diagnosis.rules.versions import at_least, is_own_build, plain
from torchkiln.diagnosis.rules.wording import finding
from torchkiln.knowledge.bounds import TORCHVISION_WITH_STABLE_ABI
from torchkiln.knowledge.cuda_rules import cuda_mismatch
from torchkiln.knowledge.frameworks import DETECTRON2
from torchkiln.knowledge.versions import line_of, numbers


def extension_cuda(stack: Stack) -> Iterator[Finding]:
    torch = stack.torch
    for package in filter(has_cuda, stack.extensions):
        code = "torchvision-mismatch" if package.name == "torchvision" else "cuda-mismatch"
        evidence = (package.show("cuda"), torch.show(), torch.show("cuda"))
        built = f"{package.name} was compiled with CUDA {package.cuda}"
        if torch.cuda == "cpu" and not package.loaded:
            code = code if package.name == "torchvision" else "missing-cuda-library"
            message = f"{built}, so it needs torch's CUDA libraries, and this torch is a CPU-only build."
            yield finding(code, "error", message, evidence, _match_cuda(stack, package))
        elif has_cuda(torch) and (severity := cuda_mismatch(str(torch.cuda), str(package.cuda))):
            source = f"the torch {plain(torch.version)} that PyPI serves" if torch.origin == "pypi" else "torch"
            outlook = "They cannot be mixed." if severity == "error" else "Within one major version this usually works."
            message = f"{built}, but {source} with CUDA {torch.cuda}. {outlook}"
            fix = _match_cuda(stack, package)
            if severity != "error":
                fix = f"Nothing, unless its kernels fail. Then:\n{fix}"
            yield finding(code, severity, message, evidence, fix)
        elif torch.cuda is None and is_official_wheel(package) and not stack.uses_conda:
            yield from _if_from_pypi(stack, package)


def _if_from_pypi(stack: Stack, package: Package) -> Iterator[Finding]:
    cuda = stack.pypi_cuda(stack.torch.version)
    if cuda and not is_own_build(stack.torch.version) and cuda_mismatch(cuda, str(package.cuda)) == "error":
        message = (
            f"{package.name} was compiled with CUDA {package.cuda}, and this torch does not name its CUDA. If it came "
            f'from PyPI it has CUDA {cuda}, which will not do. Check with: python -c "import torch; '
            'print(torch.version.cuda)"'
        )
        evidence = (package.show("cuda"), stack.torch.show())
        yield finding("cuda-mismatch", "warning", message, evidence, _match_cuda(stack, package))


def _match_cuda(stack: Stack, package: Package) -> str:
    if package.name == "torchvision":
        return torch_builds.reinstall(stack)
    line = line_of(stack.torch.version)
    build = torch_builds.choose(stack, package.cuda, lambda row: row.line == line and row.has_wheels(str(package.cuda)))
    if build and build.cuda == package.cuda and (package.origin != "source" or not has_cuda(stack.torch)):
        poetry = "\nWith poetry or uv, name that index as the source of torch and torchvision, and lock again."
        return torch_builds.command(stack, build) + (poetry if "PyPI" in stack.torch.show() else "")
    toolkit = f"{compilers.use_toolkit(stack)}\n" if has_cuda(stack.torch) and package.origin == "source" else ""
    return toolkit + extensions.rebuild(stack, package.name)


def extension_torch(stack: Stack) -> Iterator[Finding]:
    torch = stack.torch
    if not torch.version:
        return
    for package in stack.extensions:
        if package.loaded or package.name == "torchvision" or package.cuda == "rocm":
            continue
        if package.built_for_torch and line_of(package.built_for_torch) != line_of(torch.version):
            built, shown = f"was compiled for torch {package.built_for_torch}", package.show("built_for_torch")
        elif is_official_wheel(package) and DETECTRON2.is_past_official_wheels(torch.version):
            built = f"is a wheel from its makers, who built none for a torch after {DETECTRON2.last_wheel_torch}"
            shown = package.show()
        elif others := _torches_of(stack, package):
            built, shown = f"belongs to torch {others}", package.show()
        else:
            continue
        # detectron2 never imports torchaudio or torchtext.
        severity: Severity = "warning" if package.name in ("torchaudio", "torchtext") else "error"
        message = (
            f"{' '.join(filter(None, (package.name, package.version)))} {built}, but torch {plain(torch.version)} is "
            "installed."
        )
        yield finding("abi-mismatch", severity, message, (shown, torch.show()), extensions.rebuild(stack, package.name))


def _torches_of(stack: Stack, package: Package) -> str:
    """The torch that a torchaudio or torchtext was released with, if that is not the installed one."""
    if package.name not in ("torchaudio", "torchtext") or is_own_build(stack.torch.version) or not package.version:
        return ""
    paired = {(row.line, line_of(getattr(row, package.name) or "")) for row in stack.knowledge.releases}
    lines = sorted((torch for torch, own in paired if own == line_of(package.version)), key=numbers)
    expected = {own for torch, own in paired if torch == line_of(stack.torch.version)} - {""}
    if not expected or line_of(package.version) in expected:
        return ""
    return lines[0] if lines else f"other than {line_of(stack.torch.version)}"


def torchvision_pair(stack: Stack) -> Iterator[Finding]:
    torch, vision = stack.torch, stack.package("torchvision")
    lines = _torchvision_lines(stack)
    if not lines or not vision.version or line_of(vision.version) in lines or is_own_build(torch.version):
        return
    if at_least(vision.version, TORCHVISION_WITH_STABLE_ABI) and at_least(lines[0], TORCHVISION_WITH_STABLE_ABI):
        return
    if torch.origin == vision.origin == "conda-forge":  # conda's solver has already matched them
        return
    # A torchvision that was compiled in place fits the torch that it was compiled with.
    doubtful = is_own_build(vision.version) or (vision.loaded and not vision.load_error)
    message = (
        f"torchvision {vision.version} belongs to another torch: torch {plain(torch.version)} goes with torchvision "
        f"{lines[0]}."
    )
    evidence = [vision.show(), torch.show()]
    for hidden in stack.facts.packages:
        if hidden.name == "torch" and line_of(hidden.version) != line_of(torch.version):
            message += f" This torch hides a second one, {hidden.version}."
            evidence.append(hidden.show())
            break
    yield finding(
        "torchvision-mismatch", "warning" if doubtful else "error", message, evidence, torch_builds.reinstall(stack)
    )


def _torchvision_lines(stack: Stack) -> tuple[str, ...]:
    version = stack.torch.version
    lines = stack.knowledge.torchvision_lines(version)
    return lines[:1] if "+" in version or stack.torch.origin == "pypi" else lines


def rocm(stack: Stack) -> Iterator[Finding]:
    torch = stack.torch
    torch_is_plain = bool(torch.version) and not is_own_build(torch.version)
    for package in stack.extensions:
        if package.cuda == "rocm" and torch.cuda != "rocm" and (torch.cuda or torch_is_plain):
            amd, other, fix = package, torch, extensions.rebuild(stack, package.name)
        elif torch.cuda == "rocm" and has_cuda(package):
            amd, other, fix = torch, package, torch_builds.reinstall(stack, package.cuda)
        else:
            continue
        message = f"{amd.name} is a ROCm build, for AMD's GPUs, but {other.name} is not, so {package.name} cannot load."
        fix = f"python -m pip uninstall -y {amd.name}\n{fix}"
        yield finding("rocm-mixed", "error", message, (amd.show("cuda"), other.show()), fix)
        return
    if torch.cuda == "rocm" and stack.gpus and stack.facts.driver and not stack.facts.cuda_available:
        message = "torch is a ROCm build, for AMD's GPUs, and this machine's GPU is NVIDIA's."
        evidence = (torch.show("cuda"), stack.gpus[0].show())
        yield finding("rocm-mixed", "error", message, evidence, torch_builds.install_for_the_gpu(stack))


def extension_without_cuda(stack: Stack) -> Iterator[Finding]:
    if not (has_cuda(stack.torch) or (stack.torch.cuda is None and stack.facts.cuda_available)):
        return
    severity: Severity = "error" if stack.facts.exercised and not stack.facts.cpu_only_machine else "warning"
    for package in stack.extensions:
        if package.cuda == "cpu" and package.name not in ("torchaudio", "torchtext"):
            message = (
                f"{package.name} was compiled without CUDA, beside a torch that has it. Its own "
                "operators fail on a GPU."
            )
            evidence = (
                package.show("cuda"),
                stack.torch.show("cuda") if stack.torch.cuda else stack.facts.show("cuda_available"),
            )
            yield finding("extension-without-cuda", severity, message, evidence, with_cuda(stack, package.name))


def with_cuda(stack: Stack, name: str) -> str:
    return extensions.rebuild(stack, name, "FORCE_CUDA=1", compilers.arch_list(stack))


MISMATCH_RULES = (rocm, extension_torch, extension_cuda, torchvision_pair, extension_without_cuda)
