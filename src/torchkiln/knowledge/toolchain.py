"""Which compilers and tools go with a stack, for source builds and dev images."""

from torchkiln.knowledge.architectures import Architectures
from torchkiln.knowledge.versions import numbers

DEV_PACKAGES = ("ca-certificates", "curl", "git", "less", "openssh-client", "procps", "sudo")

DEFAULT_BASE_GLIBC = "2.36"
OTHER_BASE_GLIBC = "2.28"  # what current torch wheels need, so any base that can run them has it

FIRST_CUDA_WITH_NVCC = 11  # nobody packages an older nvcc
FIRST_CUDA_ON_CONDA_FORGE = 12  # from here on, conda-forge has the complete toolkit as separate packages
# Debian 12's nvcc serves every older CUDA. torch only warns when the minor versions differ.
DEBIAN_NVCC = "11.8"
# nvcc 11.8 refuses gcc 12. The first nvccs of CUDA 12 take it, but then fail on the pybind11 in torch's headers.
FIRST_CUDA_WITH_GCC_12 = (12, 4)


def compiler_packages(cuda: str) -> tuple[str, ...]:
    older = cuda != "cpu" and numbers(cuda) < FIRST_CUDA_WITH_GCC_12
    return ("g++-11" if older else "g++", "make", "ninja-build")


def nvcc_line(cuda: str) -> str | None:
    """The version of nvcc for this CUDA, or None if it has none."""
    if cuda == "cpu" or numbers(cuda) < (FIRST_CUDA_WITH_NVCC,):
        return None
    return cuda if toolkit_on_conda_forge(cuda) else DEBIAN_NVCC


def toolkit_on_conda_forge(cuda: str) -> bool:
    return numbers(cuda) >= (FIRST_CUDA_ON_CONDA_FORGE,)


def architecture_list(architectures: Architectures) -> str:
    """As TORCH_CUDA_ARCH_LIST takes it. PTX for the last one lets later GPUs run the code too."""
    return ";".join(sorted(architectures.cubins, key=numbers)) + "+PTX"
