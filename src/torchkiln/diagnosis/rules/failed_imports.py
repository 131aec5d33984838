"""An installed package that fails while it is being imported. Whatever the error says, the caller is not at fault."""

from itertools import pairwise
from pathlib import PurePosixPath

from torchkiln.core.findings import Finding, Severity
from torchkiln.diagnosis.fixes import extensions, torch_builds
from torchkiln.diagnosis.fixes.shell import PIP
from torchkiln.diagnosis.providers import distribution_of
from torchkiln.diagnosis.rules.stack import Stack
from torchkiln.diagnosis.rules.tracebacks import CUT_OFF, Frame, Traceback
from torchkiln.diagnosis.rules.wording import finding

_RESTART = "In a notebook, first restart the kernel: it keeps modules from before an install."


def failed_import(traceback: Traceback, stack: Stack) -> Finding | None:
    frames = [frame for frame in traceback.frames if frame.is_whole and (not frame.is_pythons or "runpy" in frame.path)]
    if not frames:
        return None
    evidence = (traceback.error.line if traceback.error else "", frames[-1].hit.line, frames[-1].source)
    severity: Severity = "error" if traceback.error else "warning"
    if hiding := _hiding_file(frames):
        message = f"The file {hiding} was imported in place of the library's module of that name."
        return finding("import-failed", severity, message, evidence, "Rename that file, and delete its __pycache__.")
    importing = _importing(frames, is_whole=traceback.error is not None)
    if not importing:
        return None
    package, inner = importing[0].package, frames[-1].package
    if inner == package:  # the last line may name the other party
        inner = frames[-1].imports.partition(".")[0] or package
    code, message, fix = _blame(stack, package, inner)
    if traceback.error is None:
        message += CUT_OFF
        fix = f'See the error: python -c "import {_module(importing[0])}" 2>&1 | torchkiln doctor -\n{fix}'
    return finding(code, severity, message, evidence, fix)


def _importing(frames: list[Frame], *, is_whole: bool) -> list[Frame]:
    """The frames from the last installed module whose top level was running, if all of them are installed."""
    for index in reversed(range(len(frames))):
        frame = frames[index]
        if not frame.package:
            break
        # Python shows no source from an egg. In a text that is cut short, the function's name may be lost with it.
        is_in_an_egg = ".egg/" in frame.hit.line.replace("\\", "/")
        if not frame.function and (frame.source or (is_whole and is_in_an_egg)):
            # A package may also run as a program, and then fails on what it is given.
            was_imported = any(each.imports or not each.source for each in frames[max(0, index - 1) : index + 1])
            return frames[index:] if was_imported or frame.path.endswith("__init__.py") else []
    return []


def _hiding_file(frames: list[Frame]) -> str:
    """A library's import of a plain name that ends in a file outside the environment."""
    for outer, inner in pairwise(frames):
        file = PurePosixPath(inner.path)
        if outer.package and not inner.package and not inner.function and outer.imports == file.stem:
            return file.name
    return ""


def _module(frame: Frame) -> str:
    path = frame.path.rpartition("-packages/")[2]
    module = path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
    return module if path.endswith(".py") and all(map(str.isidentifier, module.split("."))) else frame.package


def _blame(stack: Stack, package: str, inner: str) -> tuple[str, str, str]:
    """The code, message and fix, where `package` was being imported and failed in or on `inner`."""
    if package in extensions.RELEASED_WITH_TORCH and inner in (package, "torch"):
        code = "torchvision-mismatch" if package == "torchvision" else "abi-mismatch"
        message = f"{package} fails while it is imported. As a rule it belongs to another torch."
        return code, message, f"{extensions.rebuild(stack, package)}\n{_RESTART}"
    if inner == package:
        message = (
            f"{package} fails while it is imported, so the fault is in its installation: it is damaged, or this release"
            " does not suit this Python or the packages that it uses."
        )
        return "import-failed", message, f"{_afresh(stack, package)}\n{_RESTART}"
    message = (
        f"{package} fails on {inner} while it is imported. As a rule their versions do not fit each other, or {inner} "
        "is not properly installed."
    )
    fix = (
        f'See whether it imports alone: python -c "import {inner}"\n'
        f"If it does, take the {inner} that {package} asks for (python -m pip check), or a release of {package} from "
        f"the time of this {inner}.\n{_RESTART}"
    )
    return "import-failed", message, fix


def _afresh(stack: Stack, package: str) -> str:
    if package == "torch":
        return torch_builds.reinstall(stack)
    if extension := extensions.find(package):
        return extensions.rebuild(stack, extension.name)
    check = "See which versions do not fit: python -m pip check"
    if distribution := distribution_of(package):
        return f"{check}\nIf none is named, take its latest release: {PIP} --upgrade {distribution}"
    return f"{check}\nIf none is named, install {package} again, in its latest release."
