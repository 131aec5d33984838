"""One error in a log, with the environment round it and the package that is at fault."""

import re
from dataclasses import dataclass, field

from torchkiln.diagnosis.fixes import extensions
from torchkiln.diagnosis.providers import distribution_of, package_of_program
from torchkiln.diagnosis.rules.log import Hit
from torchkiln.diagnosis.rules.stack import Stack
from torchkiln.diagnosis.rules.versions import at_least, below
from torchkiln.knowledge.bounds import PYTHON_WITH_NUMPY_2

_SIGNS_OF_ISOLATION = (
    "pip-build-env", "builds-v0/", "requirements to build", "Installing build dependencies", "build backend",
    "PEP 517", "ChefBuildError", "build-system.requires", "extra-build-dependencies",
)  # fmt: skip
_SIGNS_OF_A_BUILD = (
    *_SIGNS_OF_ISOLATION, "setup.py", "build_meta", "pyproject_hooks", "egg_info", "egg-info", "Failed to build",
    "subprocess-exited-with-error", "metadata-generation-failed", "pip-req-build", "pip-install-", "Preparing metadata",
    "build_wheel", "Command errored out", "Collecting git+", "Obtaining file:", "<string>, line 10",
)  # fmt: skip
_SIGNS_OF_A_COMPILER = ("cc1plus", "cicc", "nvcc -", "ninja: build stopped", "running build_ext", "Building wheel for")
_SIGNS_OF_PIP = re.compile(r"Downloading \S+\.whl|Collecting|pip3? install|/pip/")
_SIGNS_OF_MASKS = ("maskrcnn", "Mask R-CNN", "mask_rcnn", "mask-rcnn", "paste_mask")
# Not in the table of extensions, but they have compiled parts that fail in the same ways.
_ALSO_COMPILED = ("torch", "cv2", *extensions.RELEASED_WITH_TORCH)
# torch builds and loads other packages' libraries from these files.
_LOADERS = re.compile(r"/torch/(?:_ops|_classes|utils/cpp_extension)\.py")
_LIBRARY_PATH = re.compile(r"(?:[\w.+-]{1,80}/){0,6}[\w.+-]{1,120}\.(?:so|pyd|dylib|dll)\b")
_OPERATORS = re.compile(
    r"im2col|col2im|CUDA kernel failed|/csrc/|/ops/|/layers/(?:deform|roi|nms)|flash_attn|pytorch3d/"
)
_WORKERS_ERROR = re.compile(r"\n(?!ChildFailed)[A-Z]\w{1,40}Error\b")
_WORD = re.compile(r"\w+(?:-attn|-attention|-full)?")


@dataclass(frozen=True)
class Scene:
    hit: Hit
    stack: Stack
    package: str  # empty if the log does not show it
    values: dict[str, str] = field(default_factory=dict)  # what the row's patterns captured

    @property
    def raised_in(self) -> str:
        """The installed package whose code raised the error. Empty for the user's own code."""
        if "in __getattr__" in self.hit.frame:
            return ""  # a package raises there for whoever asked it for the name
        found = re.search(r"-packages/([A-Za-z]\w{0,60})[/.]", self.hit.plain_frame)
        return found[1] if found else next(iter(_checkouts_in(self.hit.plain_frame)), "")

    @property
    def is_checkout(self) -> bool:
        """Whether the package at fault runs from its source folder."""
        library = re.search(rf"\S*/{re.escape(self.package)}/(?:_C|_ext)\.\S*(?:so|pyd)\b", self.hit.line)
        if library:
            return not re.search(r"-packages/|\.egg/|\.\.\.|\*", library[0])
        return self.package in _checkouts_in(self.hit.traceback)

    @property
    def generation(self) -> str:
        """The versions to keep to, if the log shows a project that the package's later releases would break."""
        first, log = extensions.first_generation(self.package), self.hit.log
        is_first = log.mentions(*first.installed, *first.code) or below(self.stack.python, first.python_before)
        return first.versions if is_first and not log.mentions(*first.unless) else ""

    def holds(self, condition: str) -> bool:
        """A word of a row's `when`, perhaps after "not", or a comparison such as numpy<2."""
        if condition.startswith("not "):
            return not self.holds(condition.removeprefix("not "))
        if compared := re.fullmatch(r"([\w-]+)(<|>=)([\d.]+)", condition):
            version = self.stack.python if compared[1] == "python" else self.stack.package(compared[1]).version
            return (below if compared[2] == "<" else at_least)(version, compared[3])
        return {
            "windows": lambda: self.stack.facts.platform == "windows",
            "mac": lambda: self.stack.facts.platform == "mac",
            "gpu": lambda: bool(self.stack.gpus),
            "driver": lambda: bool(self.stack.driver),
            "cpu-torch": lambda: self.stack.torch.cuda == "cpu",
            "numpy-1": lambda: self.holds("numpy<2") or below(self.stack.python, PYTHON_WITH_NUMPY_2),
            "absent": lambda: self.package in self.stack.facts.absent,
            "in-extension": lambda: _raised_in_an_extension(self.hit),
            "compiling": lambda: self.hit.log.mentions(*_SIGNS_OF_A_COMPILER),
            "pip": lambda: not self.holds("compiling") and _follows_pip(self.hit),
            "masks": lambda: not self.holds("pip") and self.hit.log.mentions(*_SIGNS_OF_MASKS),
            "unknown-work": lambda: not any(map(self.holds, ("compiling", "pip", "masks"))),
            "known-module": lambda: bool(known_package(self.values["module"])),
            "known-program": lambda: bool(package_of_program(self.values["program"])),
            "raised": lambda: self.hit.log.exception is not None,
            "other-error": lambda: bool(_WORKERS_ERROR.search(self.hit.log.text, max(0, self.hit.start - 20_000))),
            "plainly-absent": lambda: self.hit.log.mentions(f"No module named {self.package}"),
            "no-channel": lambda: self.hit.log.mentions("nothing provides", "a missing channel"),
            "keyword-in-source": lambda: f"{self.values['keyword']}=" in self.hit.traceback.rpartition(".py")[2],
            "code-for-mmcv-1": lambda: self.hit.log.mentions(*extensions.first_generation("mmcv").code),
            "jit": lambda: self.hit.log.mentions("jit.load", "jit/_serialization", "jit/__init__", "_extra_files"),
            "warning": lambda: self.hit.is_warning,
            "build": lambda: self.hit.log.mentions(*_SIGNS_OF_A_BUILD),
            "isolated": lambda: self.hit.log.mentions(*_SIGNS_OF_ISOLATION),
        }[condition]()


def _checkouts_in(text: str) -> list[str]:
    """The compiled packages that these paths show inside a clone of their own repository."""
    names = re.findall(r"/(\w{1,60})(?=/\1/)|/vision/(torchvision)/", text)
    return [name for name in map("".join, names) if name == "torchvision" or extensions.find(name)]


def known_package(word: str) -> str:
    """The package that a message means by this word. Empty if no table has it."""
    return row.name if (row := extensions.find(word)) else distribution_of(word)


def package_at_fault(hit: Hit, stack: Stack) -> str:
    """From the library that the error names, the frames that led to it, or else the extension that the log is about."""
    line = hit.line.replace("\\", "/")
    if "Failed to load image Python extension" in line:
        return "torchvision"
    if "_impl: implementation for device" in line:
        return "mmcv"
    for path in _LIBRARY_PATH.findall(line):
        installed = re.search(r"-packages/([A-Za-z]\w*)[/.]", path)
        if names := _packages_in(path, *_ALSO_COMPILED) or ([installed[1]] if installed else []):
            return "torch" if names[-1] == "nvidia" else names[-1]
    frames = [
        row
        for row in hit.traceback.splitlines()[:-1]
        if re.search(r"\.(?:py|cu|cpp)\b|^(?:-+> ?\d+ +)?(?:from|import) ", row)
    ]
    names = [name for row in frames if not _LOADERS.search(row) for name in _packages_in(row, *_ALSO_COMPILED)]
    if names := names + _packages_in(line, "cv2"):
        return names[-1]
    nearby = hit.log.text[max(0, hit.start - 3000) : hit.end + 3000].splitlines()
    names = [name for row in nearby for name in _packages_in(row)]
    names = names or [each.name for each in stack.extensions if extensions.find(each.name)]
    return max(names, key=names.count, default="")


def _packages_in(line: str, *also: str) -> list[str]:
    """An environment's name says nothing, so the path of an installed file counts from its package on."""
    words = _WORD.findall(line.rpartition("-packages")[2])
    return [row.name if row else word for word in words if (row := extensions.find(word)) or word in also]


def _follows_pip(hit: Hit) -> bool:
    """pip is no C++ program, so it is not what threw an exception of C++."""
    return "std::" not in hit.line and bool(_SIGNS_OF_PIP.search(hit.before + hit.rest))


def _raised_in_an_extension(hit: Hit) -> bool:
    """Its kernel reports the error itself, or the innermost frame is in one of its folders of operators."""
    place = f"{hit.frame} {hit.line}".replace("\\", "/")
    return bool(_OPERATORS.search(place)) and not re.search("/torch(?:vision)?/", place)
