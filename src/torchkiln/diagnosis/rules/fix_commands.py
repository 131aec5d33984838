"""The commands that fix an environment, in its own package manager."""

from torchkiln.core.platform import TARGET
from torchkiln.diagnosis.rules.stack import Stack, has_cuda
from torchkiln.diagnosis.rules.versions import below, plain
from torchkiln.knowledge.architectures import runs_on
from torchkiln.knowledge.bounds import CUDA_WITH_SM_86
from torchkiln.knowledge.cuda_rules import driver_support
from torchkiln.knowledge.frameworks import DETECTRON2
from torchkiln.knowledge.rows import TorchRelease
from torchkiln.knowledge.versions import cuda_of, line_of, numbers, variant_of

PIP = "python -m pip install"
CONDA = "conda install -c conda-forge"
_TORCH_INDEX = "https://download.pytorch.org/whl"


def install(stack: Stack, *requirements: str) -> str:
    return f"{CONDA if stack.uses_conda else PIP} " + " ".join(f'"{wanted}"' for wanted in requirements)


def install_torch(stack: Stack, cuda: str | None = None, *, companion_name: str = "torchvision") -> str:
    """torch and a package that is released with it, both for one CUDA. torch keeps its version if it can."""
    cuda = cuda or (stack.torch.cuda if stack.torch.cuda != "rocm" else None)
    release = _release(stack, cuda)
    if stack.torch.origin == "conda-forge":
        build = "" if cuda is None else "=cpu*" if cuda == "cpu" else f"=cuda{variant_of(cuda)[2:]}*"
        return f'{CONDA} "pytorch={line_of(stack.torch.version) or "*"}{build}" {companion_name}'
    if release is None:
        pinned = f"torch=={plain(stack.torch.version)}" if stack.torch.version else "torch"
        index = f" --extra-index-url {_TORCH_INDEX}/{variant_of(cuda)}" if cuda else ""
        again = "" if "torch" in stack.facts.absent else "--force-reinstall "
        return f"{PIP} {again}{pinned} {companion_name}{index}"
    return _install_release(release, cuda, companion_name)


def install_torch_for_gpu(stack: Stack) -> str:
    """The release nearest to the installed one that has kernels for the GPUs, and that the driver runs."""
    knowledge, python = stack.knowledge, line_of(stack.facts.python)
    newer = [row for row in knowledge.releases if numbers(row.version) >= numbers(stack.torch.version)]
    older = [row for row in reversed(knowledge.releases) if row not in newer]
    known = stack.facts.driver or stack.facts.driver_cuda or any(gpu.capability for gpu in stack.gpus)
    if not known and not stack.torch.version:
        return (
            f"Run `torchkiln pick` to see which CUDA fits the GPU and driver, then: {install_torch(stack)} "
            f"--extra-index-url {_TORCH_INDEX}/cuXYZ"
        )
    for any_python in (False, True):
        for release in newer + older:
            if release.lts or not (any_python or not python or python in release.pythons):
                continue
            for cuda in filter(None, map(cuda_of, reversed(release.variants))):
                if cuda != "cpu" and _fits(stack, release, cuda):
                    needs = f"  # needs Python {release.pythons[0]} or later" if any_python else ""
                    return _install_release(release, cuda, "torchvision") + needs
    return f"No torch on record fits this GPU and driver. {DETECTRON2.cpu_advice}"


def get_detectron2(stack: Stack) -> str:
    """A prebuilt detectron2 for the installed torch: the official wheel if there is one, else conda-forge's."""
    torch = stack.torch
    if (
        torch.cuda
        and torch.cuda != "rocm"
        and torch.origin != "conda-forge"
        and stack.facts.platform in ("", TARGET.os)
    ):
        wheels = stack.knowledge.official_detectron2(torch.version, torch.cuda, line_of(stack.facts.python) or None)
        if wheels:
            index = f"{DETECTRON2.wheel_index}/{wheels.variant}/torch{line_of(torch.version)}/index.html"
            again = "" if DETECTRON2.name in stack.facts.absent else "--force-reinstall --no-deps "
            return f"{PIP} {again}detectron2=={wheels.version} -f {index}"
    if torch.origin == "conda-forge":
        return f'{CONDA} detectron2 "pytorch={line_of(torch.version)}"'
    return "conda create -n detectron2 -c conda-forge detectron2  # brings the torch that it was built for"


def rebuild(stack: Stack, name: str, *settings: str) -> str:
    """Replace an extension with one made for the installed torch."""
    if name in ("torchvision", "torchaudio", "torchtext"):
        return install_torch(stack, companion_name=name)
    command = " ".join([*settings, PIP, "--no-build-isolation --no-deps --force-reinstall -e ."])
    from_source = f"In the extension's source folder, delete build/, then: {command}"
    if name != DETECTRON2.name:
        return from_source
    if stack.package(name).origin == "source" or settings:
        return f"{from_source}\nOr take it prebuilt: {get_detectron2(stack)}"
    return f"{get_detectron2(stack)}\nIf you build it yourself: {from_source[0].lower()}{from_source[1:]}"


def use_toolkit(cuda: str) -> str:
    return f"export CUDA_HOME=/usr/local/cuda-{cuda} PATH=/usr/local/cuda-{cuda}/bin:$PATH"


def arch_list(stack: Stack) -> str:
    capabilities = sorted({gpu.capability for gpu in stack.gpus if gpu.capability}, key=numbers)
    usual = "7.0;7.5" if has_cuda(stack.torch) and below(stack.torch.cuda or "", CUDA_WITH_SM_86) else "7.5;8.0;8.6"
    return f'TORCH_CUDA_ARCH_LIST="{";".join(capabilities) or usual}+PTX"'


def _release(stack: Stack, cuda: str | None) -> TorchRelease | None:
    exact = stack.knowledge.release(stack.torch.version)
    of_line = stack.knowledge.releases_of(line_of(stack.torch.version))
    return next((row for row in (exact, *of_line) if row and not row.lts and (not cuda or row.has_wheels(cuda))), None)


def _install_release(release: TorchRelease, cuda: str | None, companion_name: str) -> str:
    tag = f"+{variant_of(cuda)}" if cuda else ""
    paired = getattr(release, companion_name)
    companion = (
        f"{companion_name}=={paired}{'' if companion_name == 'torchtext' else tag}" if paired else companion_name
    )
    index = f" --extra-index-url {_TORCH_INDEX}/{variant_of(cuda)}" if cuda else " --force-reinstall"
    return f"{PIP} torch=={release.version}{tag} {companion}{index}"


def _fits(stack: Stack, release: TorchRelease, cuda: str) -> bool:
    code, toolkit = stack.knowledge.torch_architectures(release.version, cuda), stack.knowledge.toolkit(cuda)
    if code is None or toolkit is None:
        return False
    if stack.facts.driver and driver_support(toolkit, stack.facts.driver) == "too-old":
        return False
    if stack.facts.driver_cuda and numbers(stack.facts.driver_cuda)[0] < numbers(cuda)[0]:
        return False
    capabilities = [gpu.capability for gpu in stack.gpus if gpu.capability]
    return all(runs_on(code, capability) and capability in toolkit.capabilities for capability in capabilities)
