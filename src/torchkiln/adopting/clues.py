"""Hints about the stack in package versions, wheel names, build strings, index addresses and image tags."""

import re
from collections.abc import Iterator
from dataclasses import replace

from packaging.specifiers import SpecifierSet

from torchkiln.adopting.specifiers import exact_version, in_line
from torchkiln.adopting.statements import Hint, Package, Strength
from torchkiln.adopting.tables import tables
from torchkiln.knowledge.catalog import builtin
from torchkiln.knowledge.frameworks import STACK_PACKAGES
from torchkiln.knowledge.versions import line_of
from torchkiln.matrix.problems import Place

ANY_CUDA = ">=0"

_CUDA = re.compile(r"(?<![a-z])cu(?:da)?[-_.:]?(?:(\d{1,2})\.(\d)(?!\d)|(9|1\d)(\d)(?!\d))|(?<![a-z])cpu(?![a-z])")
_TORCH = re.compile(r"(?:torch|(?<![g-z])pt)[-_.:]?v?([12])\.(\d{1,2})(?!\d)|(?<![a-z])pt([12])(\d{1,2})(?=c)")
_PYTHON = re.compile(r"(?<![a-z])(?:python|py|cp)[-:]?3\.?(\d{1,2})(?!\d)")


def in_build_name(text: str, strength: Strength, place: Place, said: str) -> Iterator[Hint]:
    """From such names as "cu113/torch1.10" and "py3.9_cuda12.4_cudnn9.1.0_0"."""
    text = text.lower()
    if cuda := _CUDA.search(text):
        line = ".".join(filter(None, cuda.groups()))
        yield Hint("cuda", in_line(line) if line else "cpu", strength, place, said)
    if torch := _TORCH.search(text):
        yield Hint("torch", in_line(".".join(filter(None, torch.groups()))), strength, place, said)
    if python := _PYTHON.search(text):
        yield Hint("python", in_line(f"3.{python[1]}"), strength, place, said)


def in_package(package: Package, build: str, said: str) -> Iterator[Hint]:
    """`build` is what names the build: a local version, a wheel's address or a conda build string."""
    for hint in _in_package(package, build, said):
        yield replace(hint, marker=package.marker)


def _in_package(package: Package, build: str, said: str) -> Iterator[Hint]:
    name, versions, place = package.name, package.versions, package.place
    exact = exact_version(versions)
    if name == "torch" and versions:
        yield Hint("torch", versions, Strength.PINNED, place, said)
    elif name in ("torchvision", "torchaudio") and versions:
        wanted = SpecifierSet(versions)
        partners = {row.version: getattr(row, name) for row in builtin().releases}
        fitting = [torch for torch, partner in partners.items() if partner and wanted.contains(partner)]
        if fitting and (exact or name == "torchvision"):
            yield Hint("torch", _span(fitting), Strength.STATED, place, said)
    elif re.fullmatch(r"nvidia-cuda-(runtime|nvrtc)(-cu1\d)?", name) and exact:
        yield Hint("cuda", in_line(exact), Strength.STATED, place, said)
    elif name == "numpy" and (pythons := numpy_pythons(versions)):
        yield Hint("python", pythons, Strength.IMPLIED, place, said)
    strength = Strength.PINNED if name in STACK_PACKAGES else Strength.SYSTEM
    for hint in in_build_name(build, strength, place, said):
        # Another package's CPU build says nothing of torch's.
        if hint.versions != "cpu" or name in STACK_PACKAGES:
            yield hint


def numpy_pythons(versions: str) -> str | None:
    """The Pythons for which a pinned NumPy has wheels."""
    pinned = re.fullmatch(r"==([\d.]+)\*?", versions)
    span = tables().numpy_pythons.get(line_of(pinned[1])) if pinned else None
    return f">={span[0]},<={span[1]}" if span else None


def _span(releases: list[str]) -> str:
    return f"=={releases[0]}" if len(releases) == 1 else f">={releases[0]},<={releases[-1]}"


def in_index(url: str, place: Place) -> list[Hint]:
    """From an index of torch, or of packages that are built for one torch. Another framework's CUDA is not torch's."""
    if not re.search(r"torch|detectron2|astral|/whl/(nightly/|test/)?(cu\d|cpu)", url.lower()):
        return []
    path = re.sub(r"^\w+://[^/]*", "", url.partition("?")[0]).replace("%2B", "+")
    return list(in_build_name(path, Strength.STATED, place, f"the index {path.strip('/')}"))


def in_image(reference: str, place: Place) -> Iterator[Hint]:
    image = reference.lower().partition("@")[0]
    name, _, tag = image.rpartition("/")[2].partition(":")
    said = f"the image {image}"
    if "nvidia/pytorch" in image and (month := re.match(r"(\d\d)\.(\d\d)-", tag)):
        # NVIDIA's monthly images hold a snapshot of the torch that is released next.
        later = [line for line, day in tables().torch_released.items() if day[2:7] > "-".join(month.groups())]
        yield from (Hint("torch", in_line(line), Strength.SYSTEM, place, said) for line in later[:1])
        return
    if "torch" in name and (release := re.match(r"v?([12]\.\d+)(\.\d+)?", tag)):
        yield Hint("torch", f"=={release[1]}{release[2] or '.*'}", Strength.SYSTEM, place, said)
    yield from in_build_name(f"{name.replace('cudagl', 'cuda')}:{tag}", Strength.SYSTEM, place, said)


def system_python(reference: str) -> str | None:
    """The version of the image's python3 package, where its tag names a distribution."""
    image = reference.lower().partition("@")[0].rpartition("/")[2].replace(":", "")
    return next((python for name, python in tables().system_python.items() if name in image), None)
