"""How to get each compiled extension, made for the installed torch."""

import re
from functools import cache
from typing import TYPE_CHECKING

from msgspec import Struct

from torchkiln.core.platform import TARGET
from torchkiln.diagnosis.fixes import torch_builds
from torchkiln.diagnosis.fixes.shell import CONDA, PIP, with_settings
from torchkiln.diagnosis.rules.stack import Stack, has_cuda
from torchkiln.diagnosis.rules.versions import below, plain
from torchkiln.diagnosis.tables import read_table
from torchkiln.knowledge.frameworks import DETECTRON2
from torchkiln.knowledge.indexes import ASTRAL, VARIANT
from torchkiln.knowledge.versions import line_of, variant_of

if TYPE_CHECKING:
    from packaging.specifiers import SpecifierSet

RELEASED_WITH_TORCH = ("torchvision", "torchaudio", "torchtext")
# Without --no-cache-dir, pip installs again the wheel that it compiled for the earlier torch.
_COMPILE_AGAIN = f"{PIP} --no-build-isolation --no-cache-dir --no-deps --force-reinstall"
_DETECTRON2_FROM_CONDA = "conda create -n detectron2 -c conda-forge detectron2"


class Tag(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    tag: str
    torch_before: str = ""
    python_before: str = ""

    def is_needed(self, torch: str, python: str) -> bool:
        return below(torch, self.torch_before) or below(python, self.python_before)


class Generation(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    versions: str = ""
    installed: tuple[str, ...] = ()
    code: tuple[str, ...] = ()
    python_before: str = ""
    unless: tuple[str, ...] = ()


class Extension(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A row of data/extensions.yaml, which explains the fields."""

    name: str
    modules: tuple[str, ...]
    target: str = ""
    tags: tuple[Tag, ...] = ()
    releases: tuple[str, ...] = ()
    folder: str = ""
    settings: tuple[str, ...] = ()
    versions: str = ""
    wheel: str = ""
    note: str = ""
    earlier: str = ""
    first: Generation = Generation()


@cache
def known() -> tuple[Extension, ...]:
    return read_table("extensions", tuple[Extension, ...])


@cache
def _by_name() -> dict[str, Extension]:
    return {name.lower().replace("-", "_"): row for row in known() for name in (row.name, *row.modules)}


def find(name: str) -> Extension | None:
    """By its name on PyPI, or by that of one of its modules."""
    return _by_name().get(name.lower().replace("-", "_"))


def first_generation(name: str) -> Generation:
    return row.first if (row := find(name)) else Generation()


def rebuild(stack: Stack, name: str, *settings: str, versions: str = "") -> str:
    """Replaces an extension. `settings` are variables for its build, and `versions` is a specifier such as <2.2."""
    if name in RELEASED_WITH_TORCH:
        return torch_builds.reinstall(stack, companion=name)
    compiling = from_source(stack, name, *settings, versions=versions)
    row, versions = _row_and_versions(stack, name, versions)
    wheel = _wheel(stack, row, versions)
    if not wheel:
        lines = [compiling]
    elif not row.target:
        lines = [wheel]
    elif settings or stack.package(name).origin == "source":
        lines = [compiling, f"Or take it prebuilt: {wheel}"]
    else:
        lines = [wheel, f"Or compile it: {compiling}"]
    if row.name == DETECTRON2.name and not wheel and stack.facts.platform != "windows":
        lines.append(f"Or take it prebuilt, with its own torch: {_DETECTRON2_FROM_CONDA}")
    return "\n".join(filter(None, [*lines, row.note]))


def early_release(name: str, versions: "SpecifierSet") -> str:
    """The command that builds the last tag within `versions`. Empty if they allow the latest, or PyPI has them."""
    row = find(name)
    if not row or not (fitting := list(versions.filter(row.releases))) or fitting[-1] == row.releases[-1]:
        return ""
    return f"{_COMPILE_AGAIN} {row.target.partition('@')[0]}@v{fitting[-1]}  # with a torch of its time"


def prebuilt(stack: Stack, name: str) -> str:
    """The command that installs an extension with no compiler. Empty if none is known."""
    row, versions = _row_and_versions(stack, name, "")
    is_on_conda = row.name == DETECTRON2.name and stack.facts.platform != "windows"
    return _wheel(stack, row, versions) or _DETECTRON2_FROM_CONDA * is_on_conda


def _wheel(stack: Stack, row: Extension, versions: str) -> str:
    if row.name == DETECTRON2.name:
        return _prebuilt_detectron2(stack)
    return row.wheel.format(versions=versions, torch=plain(stack.torch.version) or "X.Y.Z", variant=_variant(stack))


def from_source(stack: Stack, name: str, *settings: str, versions: str = "") -> str:
    row, versions = _row_and_versions(stack, name, versions)
    pip = f"{PIP} --no-build-isolation" if name in stack.facts.absent else _COMPILE_AGAIN
    if row.target and stack.package(name).origin != "source":
        target = row.target.format(versions=versions) + old_tag(stack, name)
        return with_settings(stack, f"{pip} {target}", *dict.fromkeys((*row.settings, *settings)))
    folder = row.folder or f"the source folder of {name or 'the extension'}"
    return f"In {folder}, delete build/, then: {with_settings(stack, f'{pip} -e .', *row.settings, *settings)}"


def old_tag(stack: Stack, name: str) -> str:
    """What to add to the address, if the newest source refuses this torch or Python."""
    row = find(name)
    # Who asked an index in vain for the wheel of one torch has that torch.
    torch = stack.torch.version or (stack.package(name).built_for_torch if name in stack.facts.absent else "")
    return next((f"@{each.tag}" for each in row.tags if each.is_needed(torch, stack.python)), "") if row else ""


def _row_and_versions(stack: Stack, name: str, versions: str) -> tuple[Extension, str]:
    """Unless other versions are asked for, the installed release stays."""
    row, installed = find(name) or Extension(name=name, modules=()), stack.package(name).version.partition("+")[0]
    versions = versions or (f"=={installed}" if installed else row.versions)
    if row.name == "mmcv" and re.match(r"==1\.|.*<(?:=?1\.|2(?:\.0)*$)", versions):
        # The name under which mmcv 1, and no later one, has its compiled part.
        return _by_name()["mmcv_full"], "" if versions == row.first.versions else versions
    return row, versions


def _variant(stack: Stack) -> str:
    return variant_of(str(stack.torch.cuda)) if has_cuda(stack.torch) or stack.torch.cuda == "cpu" else "cuXYZ"


def _prebuilt_detectron2(stack: Stack) -> str:
    """The command that installs a detectron2 which was built for the installed torch. Empty if there is none."""
    torch, knowledge = stack.torch, stack.knowledge
    line = line_of(torch.version)
    if torch.origin == "conda-forge":
        return f'{CONDA} detectron2 "pytorch={line}"'
    release = knowledge.release(torch.version)
    if not release or torch.cuda in (None, "rocm") or stack.facts.platform not in ("", TARGET.os) or stack.is_arm:
        return ""
    cuda, python = str(torch.cuda), stack.python or None
    pip = PIP if DETECTRON2.name in stack.facts.absent else f"{PIP} --force-reinstall --no-deps"
    if official := knowledge.official_detectron2(torch.version, cuda, python):
        origin, links = "official", f"{DETECTRON2.wheel_index}/{official.variant}/torch{line}/index.html"
        command = f"{pip} detectron2=={official.version} -f {links}"
    elif indexed := knowledge.index_detectron2(torch.version, cuda, python):
        origin, index = indexed.index, ASTRAL.url.replace(VARIANT, variant_of(cuda))
        command = f"{pip} detectron2=={indexed.version}+cu.{cuda}.torch.{line} --extra-index-url {index}"
    else:
        return ""
    return "" if torch_builds.suits(stack, torch_builds.Build(release, cuda), origin) == "no" else command
