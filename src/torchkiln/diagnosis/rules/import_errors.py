"""Modules and operators that are not there."""

import re

from torchkiln.core.findings import Finding
from torchkiln.diagnosis.rules import fix_commands
from torchkiln.diagnosis.rules.loading_errors import other_torch, other_torchvision
from torchkiln.diagnosis.rules.log import Hit
from torchkiln.diagnosis.rules.stack import Stack
from torchkiln.diagnosis.rules.symptoms import Rank, Symptoms, cause
from torchkiln.diagnosis.rules.wording import finding
from torchkiln.knowledge.frameworks import DETECTRON2

SYMPTOMS = Symptoms()

_COMPILED_PART = r"(?:^|\.)(?:_C|_ext|_mask|\w+_(?:cuda|cpu|ext))$|^MultiScaleDeformableAttention$"
_SIGNS_OF_A_BUILD = (
    "setup.py", "pip-build-env", "build_meta", "pyproject_hooks", "requirements to build", "egg_info", "egg-info",
    "PEP 517", "build backend", "Failed to build", "subprocess-exited-with-error", "metadata-generation-failed",
    "pip-req-build", "pip-install-", "Preparing metadata", "build_wheel", "Command errored out",
    "Collecting git+", "Obtaining file:", "<string>, line 10",
)  # fmt: skip
_FIRST_IMPORTS = ("detectron2.utils.logger", "detectron2.utils.collect_env", "detectron2.utils.comm")
_IMPORTED_AS = {"cv2": "opencv-python-headless", "PIL": "pillow", "yaml": "pyyaml", "hydra": "hydra-core"}
_STACK_MODULES = (
    "torchvision",
    "numpy",
    "fvcore",
    "iopath",
    "pycocotools",
    "yacs",
    "omegaconf",
    "tensorboard",
    "onnx",
    "onnxruntime",
    "matplotlib",
    "termcolor",
    "tabulate",
    "cloudpickle",
    "packaging",
    *_IMPORTED_AS,
)


def not_built(hit: Hit, stack: Stack, package: str) -> Finding:
    name = package or "The package"
    message = (
        f"{name}'s compiled extension is absent. Python is importing a source folder that was never built, or was "
        "built for another Python."
    )
    fix = (
        f"If {package or 'it'} is already installed, run from outside its source folder. Otherwise:\n"
        f"{fix_commands.rebuild(stack, package or 'extension')}"
    )
    return cause("extension-not-built", message, hit, fix, hit.frame)


@SYMPTOMS.on("No module named", rank=Rank.EFFECT)
def no_module(hit: Hit, stack: Stack) -> Finding | None:
    module = hit.next_name()
    package = module.partition(".")[0]
    if re.search(_COMPILED_PART, module) and package not in ("torch", "numpy"):
        return not_built(hit, stack, package if "." in module else "")
    if (
        package == DETECTRON2.name
        and (module.count(".") <= 1 or module in _FIRST_IMPORTS)
        and module not in ("detectron2.projects", "detectron2.tracking")
    ):
        return no_detectron2(hit, stack)
    if module == "torch":
        return no_torch(hit, stack)
    if module in _STACK_MODULES:
        wanted = _IMPORTED_AS.get(module, module)
        fix = fix_commands.install(stack, "py-opencv" if stack.uses_conda and module == "cv2" else wanted)
        return cause("package-missing", f"{wanted} is not installed for this Python.", hit, fix, hit.frame)
    return None


@SYMPTOMS.on(
    "No module named torch",
    "PyTorch must be installed",
    "PyTorch is required to build",
    "Unable to import torch",
    "install PyTorch before",
    "install torch before",
    "torch is required to build",
)
def no_torch_in_build(hit: Hit, stack: Stack) -> Finding | None:
    if "module" in hit.text.lower() and (
        not re.match(r"['\"`\s]", hit.after) or not hit.log.mentions(*_SIGNS_OF_A_BUILD)
    ):
        return None
    isolated = hit.log.mentions("pip-build-env", "requirements to build", "build_meta", "PEP 517", "build backend")
    why = (
        "the installer builds in an isolated environment, which cannot see the installed torch"
        if isolated
        else "it ran before torch was installed, or in an isolated environment"
    )
    fix = (
        f"{fix_commands.PIP} torch torchvision setuptools wheel  # first, in a command of its own\n"
        "Then repeat the install with --no-build-isolation."
    )
    return cause("torch-missing-at-build", f"The extension's build imports torch, and {why}.", hit, fix)


def no_torch(hit: Hit, stack: Stack) -> Finding | None:
    if hit.log.mentions(*_SIGNS_OF_A_BUILD):
        return None
    return cause("torch-missing", "torch is not installed for this Python.", hit, fix_commands.install_torch(stack))


@SYMPTOMS.on(
    "requires the detectron2 library",
    "has no attribute Detectron2LayoutModel",
    "import name Detectron2LayoutModel",
    "name detectron2 is not defined",
    "detectron2 is not installed",
    "detectron2 not installed",
    "detectron2 is not available",
    "Failed to import the Detectron2",
    "Please install detectron2",
    "No package metadata was found for detectron2",
    "The detectron2 distribution was not found",
    "Package(s) not found: detectron2",
    "from detectron2 (unknown location)",
    "module detectron2 has no attribute __version__",
    "Detectron2 is required",
    "requires detectron2 to be installed",
    "requires detectron2, which is not installed",
    rank=Rank.EFFECT,
)
def no_detectron2(hit: Hit, stack: Stack) -> Finding | None:
    if "_C" in hit.lead and "unknown location" in hit.text:
        return None
    message = "detectron2 is not installed for this Python."
    if re.search(r"detectron2\.\w|unknown location|not a package|__version__", hit.text + hit.rest):
        message = (
            "detectron2 is not installed for this Python, or a folder or file of that name in the working folder "
            "hides it."
        )
    return cause("detectron2-missing", message, hit, fix_commands.get_detectron2(stack))


@SYMPTOMS.on("cannot import name _", rank=Rank.EFFECT)
def no_compiled_part(hit: Hit, stack: Stack) -> Finding | None:
    if not re.match(r"(?:C|ext)\b", hit.after):
        return None
    package = hit.next(r"^\w+['\"`]?from(?:partiallyinitializedmodule)?['\"`](\w+)")
    return not_built(hit, stack, package or (DETECTRON2.name if hit.log.mentions(DETECTRON2.name) else ""))


@SYMPTOMS.on(
    "Cannot import detectron2._C",
    "detectron2 is not compiled successfully",
    "module detectron2 has no attribute _C",
    "name _C is not defined",
    "Please compile MultiScaleDeformableAttention",
    "No such operator detectron2::",
    "_OpNamespace detectron2 object has no attribute",
    "module detectron2._C has no attribute",
    rank=Rank.EFFECT,
)
def operator_not_built(hit: Hit, stack: Stack) -> Finding:
    return not_built(hit, stack, DETECTRON2.name if DETECTRON2.name in hit.text.lower() else "")


@SYMPTOMS.on(
    "detectron2._C failed to import",
    "detectron2._C not built correctly",
    "detectron2 is not built correctly",
    rank=Rank.GUESS,
)
def collect_env_could_not_load(hit: Hit, stack: Stack) -> Finding | None:
    return None if DETECTRON2.name in stack.facts.absent else not_built(hit, stack, DETECTRON2.name)


@SYMPTOMS.on(
    "No such operator torchvision::",
    "Could not find the operator torchvision::",
    "Couldn't load custom C++ ops",
    "_OpNamespace torchvision object has no attribute",
    "object has no attribute nms",
    "object has no attribute roi_align",
    "module torchvision has no attribute extension",
    "PyTorch and torchvision were compiled with different CUDA",
    "incompatible with torchvision==",
    "is incompatible with torch==",
)
def torchvision_operators(hit: Hit, stack: Stack) -> Finding | None:
    if hit.text.startswith("object") and (
        hit.after.startswith("_") or not re.search(r"(?:OpNamespace'?|RuntimeError:)\s*$", hit.before)
    ):
        return None
    return other_torchvision(hit, stack)


@SYMPTOMS.on("operator torchvision::")
def torchvision_operator_absent(hit: Hit, stack: Stack) -> Finding | None:
    return other_torchvision(hit, stack) if hit.next(r"^\w+doesnotexist") else None


@SYMPTOMS.on("requires torch==", "has requirement torch==", "depends on torch==", rank=Rank.EFFECT)
def pip_noticed(hit: Hit, stack: Stack) -> Finding | None:
    """pip's own warning that a package is pinned to another torch."""
    found = re.search(r"\b(torchvision|torchaudio|torchtext) \S+\s*$", hit.before)
    wanted, have = hit.next(r"^(\d+\.\d+)"), hit.next(r"youhavetorch(\d+\.\d+)|you'llhavetorch(\d+\.\d+)")
    if found is None or wanted == have:
        return None
    if found[1] == "torchvision":
        return other_torchvision(hit, stack)
    message = f"{found[1]} belongs to torch {wanted}, which is not the installed one. detectron2 does not use it."
    return finding("abi-mismatch", "warning", message, [hit.line], fix_commands.rebuild(stack, found[1]))


@SYMPTOMS.on("Failed to load image Python extension", rank=Rank.GUESS)
def picture_extension(hit: Hit, stack: Stack) -> Finding | None:
    if re.search("libjpeg|libpng", hit.rest.partition("If you don")[0]):
        return None
    found = other_torchvision(hit, stack)
    message = (
        "torchvision's picture reader does not load, often because torchvision was built for another torch. Only "
        "torchvision.io needs it."
    )
    return finding(found.code, "warning", message, found.evidence, found.fix)


@SYMPTOMS.on(
    "ImportError: cannot import name", "AttributeError: module torch", "No module named torch.", rank=Rank.EFFECT
)
def torchvision_misses_torch(hit: Hit, stack: Stack) -> Finding | None:
    """torchvision's own Python uses a part of torch that this torch does not have."""
    about_torch = "import name" not in hit.text or hit.next(r"^.{1,80}?from['\"`]torch[.'\"`]")
    frames = re.findall(
        r"/(torchvision|torch|\w+)/[\w/]*\w+\.py", hit.frame.replace("\\", "/").partition("-packages")[2]
    )
    if about_torch and frames[:1] == ["torchvision"] and not hit.after.startswith("vision"):
        return other_torchvision(hit, stack)
    return None


@SYMPTOMS.on("PyTorch and TorchAudio were compiled with different CUDA")
def torchaudio_cuda(hit: Hit, stack: Stack) -> Finding:
    return cause(
        "cuda-mismatch",
        "torchaudio was compiled with another CUDA than torch.",
        hit,
        fix_commands.rebuild(stack, "torchaudio"),
    )


@SYMPTOMS.on("referenced unknown base type", "was compiled against a different version of PyTorch")
def pybind_types(hit: Hit, stack: Stack) -> Finding:
    return other_torch(hit, stack, "")
