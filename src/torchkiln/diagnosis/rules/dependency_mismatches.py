"""Packages that are missing, or whose versions are known to break torch or detectron2."""

from collections.abc import Iterator

from torchkiln.core.findings import Finding, Severity
from torchkiln.diagnosis.facts import Package
from torchkiln.diagnosis.fixes import extensions, pins, torch_builds
from torchkiln.diagnosis.rules.stack import Stack, is_official_wheel
from torchkiln.diagnosis.rules.versions import at_least, below, plain
from torchkiln.diagnosis.rules.wording import finding
from torchkiln.knowledge import bounds
from torchkiln.knowledge.frameworks import DETECTRON2
from torchkiln.knowledge.rows import Limit

_CODES = {"pillow": "pillow-too-new", "numpy": "numpy-incompatible", "setuptools": "setuptools-incompatible"}
# Past these limits nothing runs at all. Past the others, only some of the work fails.
_FATAL = {("torch", "numpy"), (DETECTRON2.name, "pillow")}


def missing(stack: Stack) -> Iterator[Finding]:
    absent, shown = stack.facts.absent, stack.facts.lines.get("absent", "")
    if "torch" in absent:
        yield finding(
            "torch-missing",
            "error",
            "torch is not installed for this Python.",
            [shown],
            torch_builds.reinstall(stack),
        )
    if DETECTRON2.name in absent:
        # A live environment may be meant to have torch alone. Someone who pasted detectron2's report wants it.
        severity: Severity = "warning" if stack.facts.exercised and "torch" not in absent else "error"
        message = "detectron2 is not installed for this Python."
        yield finding("detectron2-missing", severity, message, [shown], extensions.rebuild(stack, DETECTRON2.name))


def limits(stack: Stack) -> Iterator[Finding]:
    if stack.facts.exercised:
        return
    said = set()
    for holder in map(stack.package, ("torch", DETECTRON2.name, "torchvision")):
        for limit in stack.knowledge.limits_of(holder.name, holder.version):
            package = stack.package(limit.package)
            if (
                package.name in said
                or not package.version
                or _allows(limit, package)
                or not (severity := _severity(stack, holder, limit))
            ):
                continue
            said.add(package.name)
            message = f"With {package.name} {package.version}, {holder.name} {holder.version} breaks: {limit.effect}."
            if holder.name == DETECTRON2.name and package.name != "setuptools" and not _is_release(holder):
                message += f" Its main branch, which also calls itself {DETECTRON2.default_version}, has mended this."
            fix = pins.pin(stack, f"{package.name}{limit.versions}")
            yield finding(
                _CODES.get(package.name, f"{package.name}-incompatible"),
                severity,
                message,
                (package.show(), holder.show()),
                fix,
            )


def _allows(limit: Limit, package: Package) -> bool:
    from packaging.specifiers import SpecifierSet

    return plain(package.version) in SpecifierSet(limit.versions)


def _is_release(detectron2: Package) -> bool:
    return (
        is_official_wheel(detectron2)
        or detectron2.origin == "wheel"
        or below(detectron2.version, DETECTRON2.default_version)
    )


def _severity(stack: Stack, holder: Package, limit: Limit) -> Severity | None:
    fatal = (holder.name, limit.package) in _FATAL
    if holder.origin == "conda-forge":  # it patches its builds, so the version alone proves nothing
        return "warning" if fatal and below(stack.torch.version, bounds.TORCH_FOR_NEW_PILLOW_AND_NUMPY) else None
    if holder.name == "torchvision":
        return None if stack.torch.version else "warning"
    if holder.name == DETECTRON2.name and limit.package != "setuptools" and not _is_release(holder):
        return None if at_least(stack.torch.version, bounds.TORCH_FOR_NEW_PILLOW_AND_NUMPY) else "warning"
    return "error" if fatal else "warning"


def protobuf(stack: Stack) -> Iterator[Finding]:
    runtime, board = stack.package("protobuf"), stack.package("tensorboard")
    if (
        not stack.facts.exercised
        and at_least(runtime.version, "4")
        and below(board.version, bounds.TENSORBOARD_FOR_PROTOBUF_4)
    ):
        message = (
            f"protobuf {runtime.version} refuses the generated code in tensorboard {board.version}, which "
            "detectron2's trainer imports."
        )
        yield finding(
            "protobuf-incompatible",
            "warning",
            message,
            (runtime.show(), board.show()),
            pins.pin(stack, f"protobuf<{bounds.PROTOBUF_REFUSING_OLD_CODE}"),
        )


MISMATCH_RULES = (limits, protobuf, missing)
