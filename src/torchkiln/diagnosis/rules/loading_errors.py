"""A compiled library that does not load: on Linux and macOS."""

import re

from torchkiln.core.findings import Finding
from torchkiln.diagnosis.rules import fix_commands, pairing_mismatches
from torchkiln.diagnosis.rules.gpu_mismatches import SHOW_THE_GPU
from torchkiln.diagnosis.rules.log import Hit
from torchkiln.diagnosis.rules.stack import Stack, has_cuda
from torchkiln.diagnosis.rules.symptoms import Symptoms, cause, confirmed_mismatch
from torchkiln.diagnosis.rules.versions import at_least, plain
from torchkiln.diagnosis.rules.wording import finding
from torchkiln.knowledge import bounds
from torchkiln.knowledge.frameworks import DETECTRON2
from torchkiln.knowledge.versions import line_of

SYMPTOMS = Symptoms()

_COMPILED_PACKAGES = ("torchvision", "torchaudio", "torchtext", "mmcv", DETECTRON2.name, "cv2")
_LIBRARY = r"(lib[\w+.-]{1,80}?\.(?:so|dylib)(?:\.\d+)*)"
CUDA_LIBRARY = (
    r"(?:lib)?(?:cu(?:dart|dnn|blas|sparse|solver|fft|rand|pti|file)|nv|nccl|npp|caffe2_(?:nvrtc|\w*gpu)|\w*_cuda)"
)
_ROCM_LIBRARY = r"lib(?:\w*_hip|amdhip|hip|roc|MIOpen|rccl|hsa)"
_TORCH_LIBRARY = r"lib(?:c10|torch|caffe2|shm)"
_CUDA_SYMBOL = (
    r"^_*(?:cuda|cu[A-Z]|cublas|cudnn|cusparse|cusolver|cufft|cupti|nccl|nvJit|nvrtc|nvtx)|versionlib(?:cu|nv)"
)
_TORCH_SYMBOL = r"\d(?:at|c10|torch|caffe2|pybind11)\d|^_*TH|(?:at|c10|torch)::"
_DEBIAN_PACKAGES = {
    "libGL.": "libgl1", "libEGL": "libegl1", "libglib": "libglib2.0-0", "libgthread": "libglib2.0-0", "libSM": "libsm6",
    "libXext": "libxext6", "libXrender": "libxrender1", "libX11": "libx11-6", "libxcb": "libxcb1", "libICE": "libice6",
    "libgomp": "libgomp1", "libomp": "libomp-dev", "libstdc++": "libstdc++6", "libopenblas": "libopenblas0",
    "libjpeg": "libjpeg-dev", "libpng": "libpng-dev", "libmpi": "libopenmpi-dev", "libnuma": "libnuma1",
}  # fmt: skip
_OPENCV_WINDOWS = ("libGL.", "libglib", "libgthread", "libSM", "libX", "libxcb", "libICE")
HEADLESS = (
    f"python -m pip uninstall -y opencv-python opencv-contrib-python && {fix_commands.PIP} --force-reinstall --no-deps "
    "opencv-python-headless"
)


def failing_package(hit: Hit) -> str:
    """The package whose library failed, from the error's own line or else from the frames that imported it."""
    if "Failed to load image Python extension" in hit.lead:
        return "torchvision"
    own_path = re.findall(r"[/\\](\w+)[/\\](?:lib[/\\])?[\w.+-]+\.(?:so|pyd|dylib)\b", hit.lead)
    if own_path:
        return str(own_path[0])
    if re.search(r"detectron2\._C\b", hit.lead):
        return DETECTRON2.name
    folders = re.findall(
        rf"/({'|'.join(_COMPILED_PACKAGES)}|torch)/(?!_ops\.py|_classes\.py)|from (detectron2) import", hit.traceback
    )
    return "".join(folders[-1]) if folders else ""


def other_torch(hit: Hit, stack: Stack, owner: str) -> Finding:
    if owner == "torchvision":
        return other_torchvision(hit, stack)
    if owner == "torch":
        message = "torch's own libraries come from two installations, or LD_LIBRARY_PATH leads to another libtorch."
        return cause(
            "abi-mismatch",
            message,
            hit,
            f"unset LD_LIBRARY_PATH\n{fix_commands.install_torch(stack)}",
            *stack.show("torch"),
        )
    owner = owner or DETECTRON2.name
    installed = f"the installed {plain(stack.torch.version)}".strip() if stack.torch.version else "the installed one"
    name = owner if owner in _COMPILED_PACKAGES and hit.log.mentions(owner) else "The extension"
    message = f"{name} was compiled for another torch than {installed}, and needs code that this torch does not have."
    return cause("abi-mismatch", message, hit, fix_commands.rebuild(stack, owner), *stack.show("torch", owner))


def other_torchvision(hit: Hit, stack: Stack) -> Finding:
    mismatches = [
        *pairing_mismatches.rocm(stack),
        *pairing_mismatches.torchvision_pair(stack),
        *pairing_mismatches.extension_cuda(stack),
    ]
    message = "torchvision's compiled operators do not load, because it was built for another torch or another CUDA."
    return confirmed_mismatch(
        hit, (mismatch for mismatch in mismatches if "torchvision" in mismatch.message), even_warnings=True
    ) or cause(
        "torchvision-mismatch", message, hit, fix_commands.install_torch(stack), *stack.show("torch", "torchvision")
    )


@SYMPTOMS.on("undefined symbol", "symbol not found", "symbol lookup error", "not defined in file lib")
def undefined_symbol(hit: Hit, stack: Stack) -> Finding | None:
    symbol = hit.next(r"^(?:inflatnamespace)?[:('\"]*(.{0,300})")
    owner = failing_package(hit)
    if re.search(_CUDA_SYMBOL, symbol[:120]) or (re.match("cu|nv", symbol) and "defined in file" in hit.text):
        message = "Libraries from two CUDA versions were loaded together: one lacks a function that the other calls."
        fix = (
            f"unset LD_LIBRARY_PATH  # so that torch finds its own CUDA libraries\n{fix_commands.install_torch(stack)}"
        )
        if symbol.startswith("__cuda"):
            message = "The extension was compiled with an nvcc of another CUDA version than torch's."
            fix = (
                f"{fix_commands.use_toolkit(str(stack.torch.cuda) if has_cuda(stack.torch) else 'X.Y')}\n"
                f"{fix_commands.rebuild(stack, owner or 'detectron2')}"
            )
        return confirmed_mismatch(hit, pairing_mismatches.extension_cuda(stack)) or cause(
            "cuda-mismatch", message, hit, fix, *stack.show("torch")
        )
    if symbol.startswith("iJIT_"):
        message = f"This torch calls a profiling library that MKL dropped in {bounds.MKL_WITHOUT_PROFILER}."
        return cause("missing-system-library", message, hit, f'conda install "mkl<{bounds.MKL_WITHOUT_PROFILER}"')
    if re.match(r"_+ZN3c103hip", symbol):
        return _rocm_library(hit, stack, owner, "ROCm's runtime")
    if re.search(_TORCH_SYMBOL, symbol.partition("Traceback")[0][:200]):
        return other_torch(hit, stack, owner)
    if re.match(r"_+Z(?:T[A-Z])?N?K?S[ts]|_+cxa", symbol):
        return old_runtime(hit, stack)
    if owner in _COMPILED_PACKAGES[:-1] or re.search(r"\b_(?:C|ext)\.", hit.lead):
        return other_torch(hit, stack, owner)
    return None


@SYMPTOMS.on("cannot open shared object", "=> not found", "Library not loaded", "Error loading shared library")
def missing_library(hit: Hit, stack: Stack) -> Finding | None:
    if re.search("dso_loader|Could not load dynamic library|dlerror", hit.lead):
        return None  # TensorFlow prints these on every import, and carries on
    if re.search("loaded|loading", hit.text, re.IGNORECASE):
        library = hit.next(_LIBRARY)
    else:
        wrapped = "".join(hit.before[-120:].split())
        library = "".join(re.findall(rf"\b{_LIBRARY}:?\s*$", hit.before) or re.findall(rf"{_LIBRARY}:?$", wrapped))
    return _about_library(hit, stack, library) if library else None


@SYMPTOMS.on(
    "not found in the system path",
    "Could not load library lib",
    "Could not locate cudnn",
    "Could not load library cudnn",
    "Unable to load any of {libcudnn",
    "failed to open libnvrtc-builtins",
    "failed to open nvrtc-builtins",
)
def library_loaded_late(hit: Hit, stack: Stack) -> Finding | None:
    if hit.next("cannotopenshared"):
        return None  # the loader's own words, which follow, name the library that is really missing
    library = "".join(re.findall(r"((?:lib)?(?:cu|nv)[\w-]+\.(?:so|dll)[\d.]*\b)", hit.line)[:1])
    return cuda_library(hit, stack, "torch", library) if library else None


def _about_library(hit: Hit, stack: Stack, library: str) -> Finding:
    owner = failing_package(hit)
    if re.match(r"libcuda\.so|libnvidia-", library):
        message = f"{library} comes with the NVIDIA driver, which is not installed or was not passed to the container."
        return cause("gpu-not-visible", message, hit, SHOW_THE_GPU)
    if re.match(_ROCM_LIBRARY, library):
        return _rocm_library(hit, stack, owner, library)
    if re.match(CUDA_LIBRARY, library):
        return cuda_library(hit, stack, owner, library)
    if re.match(_TORCH_LIBRARY, library):
        found = other_torch(hit, stack, owner)
        return finding(
            found.code,
            "error",
            f"{library} is part of torch. Either torch was not imported first, or: {found.message}",
            found.evidence,
            found.fix,
        )
    return _system_library(hit, library, owner)


def _system_library(hit: Hit, library: str, owner: str) -> Finding:
    package = next((package for start, package in _DEBIAN_PACKAGES.items() if library.startswith(start)), None)
    fix = (
        f"sudo apt-get install {package}"
        if package
        else f"Find the package that has it, and install that: apt-file search {library}"
    )
    message = f"The system lacks the library {library}."
    if library.endswith(".dylib"):
        fix = f"brew install {library.partition('.')[0]}"
    elif library.startswith("libmkl"):
        fix = f'conda install "mkl<{bounds.MKL_WITHOUT_PROFILER}"'
    elif library.startswith(_OPENCV_WINDOWS):
        message += " OpenCV's wheel needs it to open windows; the headless wheel does not."
        fix = (
            f"{HEADLESS}\nOr: sudo apt-get install "
            f"{' '.join(dict.fromkeys([str(package or 'libgl1'), 'libglib2.0-0']))}"
        )
    optional = owner == "torchvision" and hit.is_warning  # only torchvision.io needs its picture libraries
    return finding("missing-system-library", "warning" if optional else "error", message, [hit.line], fix)


def _rocm_library(hit: Hit, stack: Stack, owner: str, library: str) -> Finding:
    owner = owner or "torchvision"
    message = f"A ROCm build, for AMD's GPUs, is installed where ROCm is not: it needs {library}."
    fix = (
        f"python -m pip uninstall -y {owner}\n"
        f"{fix_commands.install_torch(stack) if owner == 'torch' else fix_commands.rebuild(stack, owner)}"
    )
    return confirmed_mismatch(hit, pairing_mismatches.rocm(stack)) or cause("rocm-mixed", message, hit, fix)


def cuda_library(hit: Hit, stack: Stack, owner: str, library: str) -> Finding:
    if owner == "torchvision" and hit.is_warning:
        return other_torchvision(hit, stack)
    torch, extension = stack.torch, stack.package(owner or DETECTRON2.name)
    who = owner or "An extension"
    evidence = [
        package.show("cuda" if package.cuda else "version")
        for package in (extension, torch)
        if package.version or package.cuda
    ]
    fix = fix_commands.rebuild(stack, extension.name)
    if owner == "torch":
        message = f"torch cannot find {library}, which should have been installed with it."
        fix = fix_commands.install_torch(stack) + (
            "" if stack.uses_conda else "  # with its dependencies: no --no-deps"
        )
    elif re.match(r"(?:lib)?torch_cuda_c(?:u|pp)", library):
        message = (
            f"{who} needs {library}, which only the CUDA 11 builds of torch "
            f"{bounds.FIRST_TORCH_WITH_SPLIT_CUDA} to {bounds.LAST_TORCH_WITH_SPLIT_CUDA} have. {_why_not_split(stack)}"
        )
        if not DETECTRON2.is_past_official_wheels(torch.version) and extension.name == DETECTRON2.name:
            fix = _torch_for_wheel(stack, str(extension.cuda) if has_cuda(extension) else "11.3")
    elif "_cuda" in library:
        message = (
            f"{who} needs torch's {library}, and the installed torch has none: it is a CPU-only build, or another "
            "version."
        )
        fix = f"{fix_commands.install_torch_for_gpu(stack)}\nOr, to stay on the CPU: {fix}"
    else:
        version = "".join(re.findall(r"cudart(?:\.so\.|64_)(\d+(?:\.\d)?)", library))
        built = (
            f"CUDA {version.removesuffix('.0') if at_least(version, '11') else version}" if version else "another CUDA"
        )
        ours = f"torch's CUDA {torch.cuda}" if has_cuda(torch) else "the installed torch"
        message = f"{who} needs {library}: it was compiled for {built}, and {ours} does not bring that library."
    return cause("missing-cuda-library", message, hit, fix, *evidence)


def _why_not_split(stack: Stack) -> str:
    torch = stack.torch
    if at_least(torch.version, "2"):
        return f"The installed torch is {plain(torch.version)}."
    if torch.cuda == "cpu":
        return "The installed torch is a CPU-only build."
    if has_cuda(torch):
        return (
            f"The installed torch{' came from PyPI and' if torch.origin == 'pypi' else ''} is a CUDA {torch.cuda} "
            "build without it."
        )
    return (
        "The usual cause is that pip or poetry took torch from PyPI, where torch 1.10 is a CUDA 10.2 build. torch 2 "
        "lacks it too."
    )


def _torch_for_wheel(stack: Stack, cuda: str) -> str:
    if stack.knowledge.official_detectron2(stack.torch.version, cuda):
        return fix_commands.install_torch(stack, cuda)
    wanted = line_of(stack.package(DETECTRON2.name).built_for_torch) or DETECTRON2.last_wheel_torch
    return fix_commands.install_torch(stack.with_torch(wanted), cuda)


@SYMPTOMS.on("version GLIBCXX_", "version CXXABI_", "version GLIBC_", "version GOMP_", "version GCC_")
def old_runtime(hit: Hit, stack: Stack) -> Finding | None:
    if hit.text.lower().startswith("version") and not hit.next(r"^[\d.]+['\"`]?notfound"):
        return None
    if "GLIBC_" in hit.text:
        message = (
            "The system's C library is older than the one that this package was built on. It cannot be updated alone."
        )
        return cause("missing-system-library", message, hit, "Use a newer system, or a container.")
    message = "The C++ run-time library that was loaded is older than the compiler that built this package."
    fix = (
        f'{fix_commands.CONDA} libstdcxx-ng libgcc-ng && export LD_LIBRARY_PATH="$CONDA_PREFIX/lib"\n'
        "Outside conda: sudo apt-get install --only-upgrade libstdc++6"
    )
    return cause("missing-system-library", message, hit, fix)


@SYMPTOMS.on("cannot enable executable stack")
def executable_stack(hit: Hit, stack: Stack) -> Finding:
    message = (
        f"glibc {bounds.GLIBC_WITHOUT_EXECUTABLE_STACK} and later refuse a library that asks for an executable stack, "
        "as some builds of torch do."
    )
    return cause("missing-system-library", message, hit, "export GLIBC_TUNABLES=glibc.rtld.execstack=2")


@SYMPTOMS.on("incompatible architecture (have", "but wrong architecture")
def other_processor(hit: Hit, stack: Stack) -> Finding:
    message = "The extension was compiled for another processor than this Python runs on: Intel against Apple silicon."
    return cause(
        "abi-mismatch", message, hit, fix_commands.rebuild(stack, "extension", 'ARCHFLAGS="-arch $(uname -m)"')
    )
