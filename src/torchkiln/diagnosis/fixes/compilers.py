"""Commands that set up the CUDA toolkit, the host compiler and the list of GPU architectures for a build."""

from torchkiln.diagnosis.fixes import torch_builds
from torchkiln.diagnosis.fixes.shell import CONDA, export
from torchkiln.diagnosis.rules.stack import Stack, has_cuda
from torchkiln.diagnosis.rules.versions import below
from torchkiln.knowledge.bounds import CUDA_WITH_SM_86
from torchkiln.knowledge.cuda_rules import can_target
from torchkiln.knowledge.toolchain import toolkit_on_conda_forge
from torchkiln.knowledge.versions import numbers


def use_toolkit(stack: Stack, cuda: str = "") -> str:
    """The toolkit of torch's CUDA, or of `cuda`. If that is too old for the GPU, another torch comes first."""
    cuda = cuda or (str(stack.torch.cuda) if has_cuda(stack.torch) else "")
    toolkit, lines = stack.knowledge.toolkit(cuda), []
    if toolkit and any(_is_too_new(stack, capability, cuda) for capability in stack.capabilities):
        lines.append(torch_builds.install_for_the_gpu(stack))
        build = torch_builds.for_the_gpu(stack)
        cuda = (build and build.cuda) or ""
    if not cuda:
        lines.append('See which CUDA X.Y torch has: python -c "import torch; print(torch.version.cuda)"')
    shown = cuda or "X.Y"
    if stack.facts.platform == "windows":
        folder = rf"C:\Program Files\NVIDIA GPU Computing Toolkit\CUDA\v{shown}"
        settings = export(stack, f"CUDA_HOME={folder}", rf"PATH={folder}\bin;%PATH%")
    else:
        settings = export(stack, f"CUDA_HOME=/usr/local/cuda-{shown}", f"PATH=/usr/local/cuda-{shown}/bin:$PATH")
    lines.append(f"Install CUDA {shown}'s toolkit, and put it ahead of any other nvcc: {settings}")
    if cuda and toolkit_on_conda_forge(cuda) and stack.facts.platform != "windows":
        lines.append(f'Or, in conda: {CONDA} cuda-toolkit cuda-version={cuda} && export CUDA_HOME="$CONDA_PREFIX"')
    return "\n".join(lines)


def toolkit_for_the_gpu(stack: Stack, capability: str) -> str:
    """A toolkit that knows the capability, and has torch's major version."""
    first, cuda = stack.knowledge.first_toolkit_for(capability), str(stack.torch.cuda) if has_cuda(stack.torch) else ""
    if first and not cuda:
        return f"Take a toolkit and a torch for CUDA {first.version} or later.\n{use_toolkit(stack)}"
    is_enough = first and below(cuda, first.version) and numbers(cuda)[0] == numbers(first.version)[0]
    return use_toolkit(stack, first.version if first and is_enough else "")


def _is_too_new(stack: Stack, capability: str, cuda: str) -> bool:
    """Whether the GPU's whole generation came after this CUDA. Within one, code for an earlier member runs."""
    first = stack.knowledge.first_toolkit_for(f"{numbers(capability)[0]}.0")
    return first is not None and first != stack.knowledge.toolkits[0] and below(cuda, first.version)


def arch_list(stack: Stack) -> str:
    """The GPUs' capabilities, each lowered to the nearest that the toolkit knows."""
    cuda = str(stack.torch.cuda) if has_cuda(stack.torch) else stack.facts.toolkit
    toolkit = stack.knowledge.toolkit(cuda)
    wanted = set()
    for capability in stack.capabilities:
        if toolkit and can_target(toolkit, capability) is False:
            earlier = (known for known in toolkit.capabilities if below(known, capability) and known != "8.7")
            wanted.add(max(earlier, key=numbers, default=capability))
        else:
            wanted.add(capability)
    usual = "7.0;7.5" if below(cuda, CUDA_WITH_SM_86) else "7.5;8.0;8.6"
    return f'TORCH_CUDA_ARCH_LIST="{";".join(sorted(wanted, key=numbers)) or usual}+PTX"'


def use_gcc(stack: Stack, major: int | str) -> str:
    """That gcc, or the newest that the toolkit takes if it refuses that one."""
    toolkit = stack.knowledge.toolkit(stack.facts.toolkit or stack.torch.cuda or "")
    major = min(int(major), (toolkit and toolkit.max_gcc) or int(major))
    if stack.facts.platform == "windows":
        return "Build from the x64 Native Tools prompt of Visual Studio 2019 or later, after: set DISTUTILS_USE_SDK=1"
    if stack.facts.platform == "mac":
        return "xcode-select --install; export CC=clang CXX=clang++\nThen delete build/ and build again."
    return (
        f"sudo apt-get install g++-{major} && export CC=gcc-{major} CXX=g++-{major}\n"
        f"Or, in conda: {CONDA} gxx_linux-64={major}\n"
        "Then delete build/ and build again."
    )
