"""conda environments, exports and package lists."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from packaging.utils import canonicalize_name
from rattler import MatchSpec
from rattler.exceptions import InvalidMatchSpecError

from torchkiln.adopting import clues
from torchkiln.adopting.formats.pip import Beside, Pip
from torchkiln.adopting.formats.yaml_file import mapping, read_yaml, scalars
from torchkiln.adopting.reading import File, Reading, too_many
from torchkiln.adopting.specifiers import exact_version, from_conda, in_line
from torchkiln.adopting.statements import Hint, Package, Statements, Strength
from torchkiln.adopting.tables import among, tables
from torchkiln.knowledge.conda_names import PYPI_NAMES
from torchkiln.knowledge.versions import numbers
from torchkiln.matrix.problems import Place, Problem
from torchkiln.matrix.requirements import MAX_REQUIREMENTS, logical_lines
from torchkiln.matrix.values import LONGEST_VALUE, items

# How surely each package names torch's CUDA. Only the first two are what torch itself depends on.
_CUDA_PACKAGES = {
    **dict.fromkeys(("pytorch-cuda", "cudatoolkit"), Strength.STATED),
    **dict.fromkeys(("cuda", "cuda-toolkit", "cudatoolkit-dev", "cuda-cudart", "cuda-nvcc"), Strength.SYSTEM),
    "cuda-version": Strength.IMPLIED,
}
_IN_EVERY_EXPORT = ("_libgcc_mutex", "_openmp_mutex", "ca-certificates", "ncurses", "readline", "sqlite", "tk", "xz")
_FROM_STACK = "The stack brings its own."


class Spec(NamedTuple):
    name: str
    versions: str  # in conda's syntax
    build: str
    channel: str
    written: str
    place: Place


def read_environment(reading: Reading, file: File, found: Statements) -> None:
    top = mapping(read_yaml(file))
    if "dependencies" not in top:
        raise Problem(file.line(1), "a conda environment needs a list of `dependencies`, and this file has none.")
    pip = Pip(reading, found, Beside(reading, file))
    listed = items(top["dependencies"])
    read_specs(pip, [pair for node in listed for pair in scalars(node) if not node.is_mapping])
    for node in listed:
        for line, place in scalars(mapping(node).get("pip")):
            pip.line(line, place)
    for channel, place in scalars(top.get("channels")):
        read_channel(channel, place, found)
    for name, node in mapping(top.get("variables")).items():
        found.leave_out(name, "Variables are not carried over. Add those that matter to `env`.", node.place)


def read_list(reading: Reading, file: File, found: Statements) -> None:
    """What `conda list` prints, plain, with --export or with --explicit."""
    specs = []
    for number, line in logical_lines(file.text):
        if archive := re.search(r"/([^/]+)-([^/-]+)-([^/-]+)\.(?:conda|tar\.bz2)(?:#|$)", line[:LONGEST_VALUE]):
            line = "=".join(archive.groups())
        elif columns := re.match(r"(\S+) +(\d\S*) +(\S+)", line):
            line = "=".join(columns.groups())
        if line != "@EXPLICIT":
            specs.append((line, file.line(number)))
    read_specs(Pip(reading, found, Beside(reading, file)), specs)


def read_channel(channel: str, place: Place, found: Statements) -> None:
    if "label/" in channel:
        found.hints += clues.in_build_name(channel, Strength.SYSTEM, place, f"the channel {channel}")
    if not re.search(r"conda-forge|defaults|anaconda|pytorch|nvidia", channel):
        found.leave_out(channel, "Only conda-forge and PyPI are used.", place)


def read_specs(pip: Pip, written: Sequence[tuple[str, Place]]) -> None:
    if len(written) > MAX_REQUIREMENTS:
        raise too_many(written[0][1])
    specs = []
    for text, place in written:
        if spec := _parse(text, place):
            specs.append(spec)
        else:
            pip.found.warn(text, "It is not a package that conda would accept.", place)
    is_export = sum(spec.name in _IN_EVERY_EXPORT for spec in specs) >= 3 or any(s.name[0] == "_" for s in specs)
    for spec in specs:
        read_channel(spec.channel or "defaults", spec.place, pip.found)
        if not _read_stack_part(spec, pip.found):
            _read_package(spec, pip, is_export=is_export)


def _parse(text: str, place: Place) -> Spec | None:
    channel, _, bare = text.strip().rpartition("::")
    if len(text) > LONGEST_VALUE or not re.match(r"[\w.-]+(?:$|[\s=<>!~\[])", bare, re.ASCII):
        return None
    try:
        spec = MatchSpec(bare)
    except InvalidMatchSpecError:
        return None
    name = re.split(r"[\s=<>!~\[]", bare)[0].lower()
    return Spec(name, str(spec.version or ""), spec.build or "", channel, text, place)


def _read_stack_part(spec: Spec, found: Statements) -> bool:
    name, versions = spec.name.replace("_", "-"), from_conda(spec.versions)
    if name == "python":
        if versions:
            found.hints.append(Hint("python", versions, Strength.PINNED, spec.place, spec.written))
    elif name == "cpuonly" or (name == "pytorch-mutex" and spec.build == "cpu"):
        found.hints.append(Hint("cuda", "cpu", Strength.STATED, spec.place, spec.written))
    elif name in _CUDA_PACKAGES and versions:
        line = in_line(versions) if versions.startswith("==") and numbers(versions)[1:] else versions
        found.hints.append(Hint("cuda", line, _CUDA_PACKAGES[name], spec.place, spec.written))
    elif among(name, tables().conda.stack):
        found.leave_out(spec.name, _FROM_STACK, spec.place)
    else:
        return False
    return True


def _read_package(spec: Spec, pip: Pip, *, is_export: bool) -> None:
    names, plain = tables().conda, spec.name[0] + spec.name[1:].replace("_", "-")
    from_pip = spec.build == "pypi_0"
    name = canonicalize_name(plain if from_pip else names.on_pypi.get(plain) or PYPI_NAMES.get(plain, [plain])[0])
    native = among(plain, names.native) and not among(plain, names.not_native)
    if is_export and spec.build and not re.search(r"py|cuda|cpu", spec.build) and name == canonicalize_name(plain):
        native = True
    if from_pip:
        local = spec.versions.partition("+")[2]
        pip.add(Package(name=name, versions=from_conda(spec.versions), place=spec.place), local, spec.written)
    elif among(plain, names.compilers):
        pip.found.leave_out(spec.name, "Source builds get a compiler of their own.", spec.place)
    elif is_export and not among(plain, names.asked_for) and (native or among(name, names.dragged_in)):
        pip.found.leave_out(spec.name, "The export lists it only because another package needed it.", spec.place)
    elif native:
        # Builds and last digits differ between channels, and only conda-forge is used.
        exact = numbers(spec.versions) if re.fullmatch(r"(==)?[\w.]+\*?", spec.versions) else ()
        versions = ".".join([*map(str, exact[:2]), "*"]) if exact else spec.versions.removeprefix("*")
        pip.found.packages.append(Package(name=spec.name, versions=versions, place=spec.place, conda=True))
    else:
        package = Package(name=name, versions=from_conda(spec.versions), place=spec.place)
        if re.fullmatch(r"==\d+\.\d+\.\d+\.\*", package.versions):  # how conda reads `name=1.2.3`
            package = replace(package, versions=package.versions.removesuffix(".*"))
        if name.startswith("opencv") and (version := exact_version(package.versions)):
            package = replace(package, versions=f"=={version}.*")  # PyPI's versions have a fourth number
        if plain == "pytorch-cpu":
            spec = spec._replace(build=f"cpu {spec.build}")
        pip.add(package, spec.build, spec.written)
