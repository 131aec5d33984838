"""Errors while installing or compiling an extension."""

import re

from torchkiln.core.findings import Finding
from torchkiln.diagnosis.rules import fix_commands, toolchain_mismatches
from torchkiln.diagnosis.rules.log import Hit
from torchkiln.diagnosis.rules.stack import Stack, has_cuda
from torchkiln.diagnosis.rules.symptoms import Rank, Symptoms, cause, confirmed_mismatch
from torchkiln.diagnosis.rules.toolchain_mismatches import newer_nvcc, use_gcc
from torchkiln.diagnosis.rules.wording import finding
from torchkiln.knowledge import bounds
from torchkiln.knowledge.architectures import capability_of
from torchkiln.knowledge.cuda_rules import cuda_mismatch
from torchkiln.knowledge.frameworks import DETECTRON2
from torchkiln.knowledge.versions import numbers

SYMPTOMS = Symptoms()

_LAST_TORCH_WITH = {
    "THC": bounds.LAST_TORCH_WITH_THC,
    "AT_CHECK": bounds.LAST_TORCH_WITH_AT_CHECK,
    "from": bounds.LAST_TORCH_WITH_WHOLE_SIX,  # cannot import a name from torch._six
}

_PUBLISHED = r"(detectron2|torchvision|torchaudio|torch|mmcv(?:-full)?)(?![a-z_]|-[a-z])"


@SYMPTOMS.on(
    "mismatches the version that was used to compile",
    "has a minor version mismatch with the version that was used to compile",
)
def toolkit_mismatch(hit: Hit, stack: Stack) -> Finding:
    found = "".join(re.findall(r"\((\d+\.\d+)\)$", "".join(hit.before[-60:].split())))
    wanted = hit.next(r"^PyTorch\((\d+\.\d+)")
    message = f"The build found the nvcc of CUDA {found}, but torch was built with CUDA {wanted}."
    if not (found and wanted):
        message, wanted = "The build found the nvcc of another CUDA than the one that torch was built with.", "X.Y"
    fix = f"Install CUDA {wanted}'s toolkit, and put it ahead of any other nvcc: {fix_commands.use_toolkit(wanted)}"
    if "minor" in hit.text:
        return finding(
            "cuda-mismatch", "warning", f"{message} Within one major version this usually works.", [hit.line], fix
        )
    return cause("cuda-mismatch", message, hit, fix)


@SYMPTOMS.on(
    "does not match the version used to compile Pytorch", "CUDA compiler and CUDA toolkit headers are incompatible"
)
def toolkit_mismatch_in_other_words(hit: Hit, stack: Stack) -> Finding:
    cuda = hit.next(r"compiledwithCuda(\d+\.\d+)") or (str(stack.torch.cuda) if has_cuda(stack.torch) else "X.Y")
    return cause(
        "cuda-mismatch", "The build found the nvcc of another CUDA than torch's.", hit, fix_commands.use_toolkit(cuda)
    )


@SYMPTOMS.on(
    "Unsupported gpu architecture",
    "is not defined for option gpu-architecture",
    "is not defined for option gpu-name",
    "Unknown arch name",
)
def nvcc_architecture(hit: Hit, stack: Stack) -> Finding:
    written = re.findall(r"(?:compute|sm)_\d+", "".join((hit.before[-30:] + hit.after[:30]).split()))
    capability = capability_of(written[0]) if written else None
    needed = stack.knowledge.first_toolkit_for(capability or "")
    if capability and numbers(capability) < numbers(bounds.OLDEST_CAPABILITY_OF_NEW_NVCC):
        message = f"This nvcc no longer compiles for compute capability {capability}, which the build asks for."
        return cause("gpu-arch-unsupported", message, hit, f"Leave it out: export {fix_commands.arch_list(stack)}")
    if needed and hit.log.mentions("is not compatible with the current PyTorch", "Unknown CUDA arch"):
        message = (
            f"nvcc is too old for this GPU as well: compute capability {capability} needs CUDA {needed.version} or "
            "later."
        )
    elif needed:
        message = (
            f"The nvcc in use cannot compile for compute capability {capability}, which needs CUDA {needed.version} "
            "or later."
        )
    else:
        message = "The nvcc in use is older than the GPU architecture that the build asks for."
    if hit.log.mentions("/usr/bin/nvcc"):
        message += " /usr/bin/nvcc is the distribution's own, and often hides a newer toolkit."
    evidence = [stack.facts.show("toolkit")] if stack.facts.toolkit else []
    return cause("nvcc-too-old", message, hit, newer_nvcc(stack, capability or ""), *evidence)


@SYMPTOMS.on(
    "is not defined for option std",
    "Unknown option -generate-dependencies-with-compile",
    "Unknown option --generate-dependencies-with-compile",
)
def nvcc_option(hit: Hit, stack: Stack) -> Finding:
    message = "The nvcc in use is too old for the options that this torch gives it."
    return cause(
        "nvcc-too-old",
        message,
        hit,
        newer_nvcc(stack, "") if not has_cuda(stack.torch) else fix_commands.use_toolkit(str(stack.torch.cuda)),
    )


@SYMPTOMS.on(
    "unsupported GNU version",
    "is greater than the maximum required version by CUDA",
    "parameter packs not expanded with",
    "identifier _Float32 is undefined",
)
def gcc_too_new(hit: Hit, stack: Stack) -> Finding | None:
    if "packs" in hit.text and "std_function" not in hit.before[-200:]:
        return None
    toolkit = stack.knowledge.toolkit(stack.facts.toolkit or hit.next(r"^(\d+\.\d)"))
    named = hit.next(r"laterthan(\d+)") or hit.next(r"<=(\d+)\.")
    newest = named or ("10" if "packs" in hit.text else str(toolkit.max_gcc) if toolkit and toolkit.max_gcc else "")
    message = f"The host compiler is too new for this nvcc{f', which works with gcc up to {newest}' if newest else ''}."
    return cause("compiler-version", message, hit, use_gcc(newest or 10))


@SYMPTOMS.on(
    "too old version of GCC",
    "is less than the minimum required version by CUDA",
    "unrecognized command line option -std=c++",
    "unrecognized command-line option -std=c++",
    "or later compatible compiler is required",
    "You need C++14 to compile",
    "You need C++17 to compile",
    "You need C++20 to compile",
    "may be ABI-incompatible with PyTorch",
    "-std=c++14 flag is not supported with the configured host compiler",
    "-std=c++17 flag is not supported with the configured host compiler",
    "too old version of Clang",
)
def gcc_too_old(hit: Hit, stack: Stack) -> Finding | None:
    if "ABI" in hit.text and re.search(r"\bcl\b|clang", hit.lead):
        return None  # torch says this of compilers whose version it cannot read
    if re.search("compatible compiler|You need", hit.text):
        message = "torch's headers need a newer C++ standard than the compiler was given, or than it knows."
        return cause(
            "compiler-version",
            message,
            hit,
            f"Remove any older -std= flag from the extension's setup.py. If there is none:\n{use_gcc(11)}",
        )
    return cause("compiler-version", "The host compiler is too old for this torch's headers.", hit, use_gcc(9))


@SYMPTOMS.on(
    "unsupported Microsoft Visual Studio version",
    "STL1002: Unexpected compiler version",
    "STL1001: Unexpected compiler version",
    "Microsoft Visual C++ 14.0 is required",
    "Microsoft Visual C++ 14.0 or greater is required",
)
def visual_studio(hit: Hit, stack: Stack) -> Finding:
    year = hit.next(r"and(20\d\d)") or ("2022" if "required" in hit.text else "2019")
    message = (
        "Visual Studio's C++ compiler is missing or too old."
        if "required" in hit.text
        else "This nvcc does not work with the installed Visual Studio."
    )
    fix = (
        f"winget install Microsoft.VisualStudio.{year}.BuildTools\n"
        "Add its C++ workload, and build from its x64 Native Tools prompt."
    )
    return cause("compiler-version", message, hit, fix)


@SYMPTOMS.on(
    "unsupported clang version",
    "is unavailable: introduced in macOS",
    "is_arithmetic cannot be specialized",
    "of the host compiler (Apple clang) is not supported",
)
def clang(hit: Hit, stack: Stack) -> Finding:
    if "macOS" in hit.text:
        message = "The compiler is aiming at a macOS that is too old for torch's headers."
        return cause("compiler-version", message, hit, "export MACOSX_DEPLOYMENT_TARGET=10.15 CC=clang CXX=clang++")
    fix = 'export CFLAGS="-Wno-invalid-specialization"' if "specialized" in hit.text else use_gcc(10)
    return cause("compiler-version", "This clang is too new for the installed torch or nvcc.", hit, fix)


@SYMPTOMS.on("_get_cuda_arch_flags", "arch_list[-1] += +PTX")
def no_architectures(hit: Hit, stack: Stack) -> Finding | None:
    below = hit.log.text[hit.end : hit.end + 1500]
    error = re.search(r"\w+Error\b[^\n]*", below)
    if error is None or not error[0].startswith("IndexError"):
        return None
    message = "The build sees no GPU, as is usual in docker build, and was given no architectures to compile for."
    fix = f"export {fix_commands.arch_list(stack)}  # in a Dockerfile, ENV before the install"
    return finding(
        "arch-list-empty", "error", message, [error[0], hit.line] if "flags" in hit.text else [error[0]], fix
    )


@SYMPTOMS.on(
    "CUDA_HOME environment variable is not set",
    "nvcc: not found",
    "nvcc: No such file or directory",
    "nvcc: command not found",
    "cuda_runtime_api.h: No such file",
    "cuda_runtime.h: No such file",
    "cusparse.h: No such file",
    "cublas_v2.h: No such file",
    "/bin/nvcc failed: No such file",
)
def no_toolkit(hit: Hit, stack: Stack) -> Finding:
    cuda = str(stack.torch.cuda) if has_cuda(stack.torch) else "X.Y"
    message = (
        "Compiling CUDA code needs the CUDA toolkit's nvcc and headers, and the build cannot find them. torch does "
        "not bring them."
    )
    fix = f"Install CUDA {cuda}'s toolkit, then: {fix_commands.use_toolkit(cuda)}"
    typed_by_hand = hit.text.startswith("nvcc") and not hit.lead.endswith("/")  # prebuilt packages need no nvcc
    return finding("toolkit-missing", "warning" if typed_by_hand else "error", message, [hit.line], fix)


@SYMPTOMS.on(
    "THC/THC.h: No such file",
    "identifier AT_CHECK is undefined",
    "AT_CHECK was not declared",
    "No module named torch._six",
    "from torch._six",
)
def source_for_older_torch(hit: Hit, stack: Stack) -> Finding | None:
    if "torchvision" in hit.frame or ("from" in hit.text and "Error" not in hit.lead):
        return None
    last = next((torch for word, torch in _LAST_TORCH_WITH.items() if word in hit.text), bounds.LAST_TORCH_WITH_SIX)
    message = f"This code was written for torch {last} or older, and uses a part that torch has since removed."
    return cause(
        "abi-mismatch",
        message,
        hit,
        f"Update that code, or: {fix_commands.install_torch(stack.with_torch(last))}",
        *stack.show("torch"),
    )


@SYMPTOMS.on(
    "Error compiling objects for extension",
    "nvcc failed with exit",
    "nvcc.exe failed with exit",
    "ninja: build stopped",
    rank=Rank.GUESS,
)
def build_failed(hit: Hit, stack: Stack) -> Finding | None:
    """The compiler's message is missing or unknown, so look for a mismatch in the toolchain."""
    minor = has_cuda(stack.torch) and cuda_mismatch(str(stack.torch.cuda), stack.facts.toolkit) != "error"
    mismatches = [
        *([] if minor else toolchain_mismatches.toolkit_cuda(stack)),
        *toolchain_mismatches.host_compiler(stack),
        *toolchain_mismatches.nvcc_for_gpu(stack),
    ]
    return confirmed_mismatch(hit, mismatches, even_warnings=True)


@SYMPTOMS.on(
    "No matching distribution found for",
    "satisfies the requirement",
    "Unable to find installation candidates for",
    "Could not find a matching version of package",
    "there are no versions of",
    "there is no version of",
)
def no_distribution(hit: Hit, stack: Stack) -> Finding | None:
    found = re.match(_PUBLISHED, hit.after.strip().lower())
    return _no_wheel(hit, stack, found[1]) if found else None


@SYMPTOMS.on(
    "is not a supported wheel on this platform",
    "HTTP error 403",
    "HTTP error 404",
    "403 Client Error",
    "404 Client Error",
    "was not found in the package registry",
    "which doesn't match any versions",
)
def no_such_file(hit: Hit, stack: Stack) -> Finding | None:
    if "HTTP" in hit.text or "Client" in hit.text:
        found = re.search(rf"/{_PUBLISHED}(?:-\d|/wheels)", "".join(hit.after[:300].split()))
    else:
        found = re.search(rf"\b{_PUBLISHED}\S*(?:\s+\([^()]*\))?\s+$", hit.before[-200:])
    return _no_wheel(hit, stack, found[1]) if found else None


@SYMPTOMS.on("not available from current channels", "ResolvePackageNotFound")
def not_in_channels(hit: Hit, stack: Stack) -> Finding | None:
    return _no_wheel(hit, stack, DETECTRON2.name) if re.search(r"\n\s*- detectron2\b", hit.after) else None


def _no_wheel(hit: Hit, stack: Stack, name: str) -> Finding:
    if hit.log.mentions(
        "Temporary failure in name resolution", "after connection broken by", "CERTIFICATE_VERIFY_FAILED"
    ):
        message = f"pip could not reach the index, so it found no {name}."
        return cause(
            "index-unreachable",
            message,
            hit,
            "Check the network and any proxy (HTTPS_PROXY, PIP_CERT), then repeat the install.",
        )
    if name != DETECTRON2.name:
        message = (
            f"The index has no {name} of that version for this Python and system. Builds such as +cu113 are only on "
            "the PyTorch index."
        )
        return cause(
            "no-prebuilt-wheel",
            message,
            hit,
            fix_commands.install_torch(stack) if stack.torch.version else fix_commands.install_torch_for_gpu(stack),
        )
    wanted = stack.package(name)
    asked = (
        f"There is no detectron2 wheel for torch {wanted.built_for_torch} with this CUDA, Python and system."
        if wanted.built_for_torch
        else "pip found no detectron2 wheel that fits, and PyPI has none."
    )
    message = (
        f"{asked} Its makers published wheels only for Linux, "
        f"up to torch {DETECTRON2.last_wheel_torch} and Python {DETECTRON2.last_wheel_python}."
    )
    evidence = [wanted.show("built_for_torch")] if wanted.built_for_torch else []
    return cause("no-prebuilt-wheel", message, hit, fix_commands.get_detectron2(stack), *evidence)
