"""What is installed: pip list, pip show, conda list and conda's exports, and versions typed by hand."""

import re
from collections.abc import Container
from itertools import islice

from torchkiln.diagnosis.facts import Origin, Package, package_name
from torchkiln.diagnosis.paste.dump import MAX_DUMPS, Dump, Priority
from torchkiln.diagnosis.paste.values import PACKAGE, VERSION
from torchkiln.diagnosis.rules.wording import shortened

_COLUMNS = r"(?:[ |]++(?P<build>[\w.+]*[_\d][\w.+]*)(?: ++(?P<channel>\S++))?|[ |]++(?:/|[A-Z]:\\)[^\n]*)?"
_REMARK = r"(?: +\([^()]{1,200}\))?"
_FORMS = (
    rf"(?P<name>{PACKAGE})(?: +version|\.__version__ *=)?(?:[ :|]++|==| = )v?(?P<version>{VERSION})"
    rf"{_COLUMNS}{_REMARK}[ |`]*+$",
    rf"(?:(?P<channel>[\w-]+)::)?(?P<name>{PACKAGE})=(?P<version>{VERSION})=(?P<build>[\w.+]+)",
    rf"Name: (?P<name>{PACKAGE}) *\nVersion: (?P<version>{VERSION})",
)
_CANDIDATE = re.compile(
    rf"\n(?:[-*] +)?((?:Name: {PACKAGE} *\n|(?:[\w-]{{1,20}}::)?{PACKAGE}(?:[ :|]|=(?!=)|\.__version__))[^\n]*+)"
    r"|\n(Package +Version|# +Name +Version)",
    re.IGNORECASE,
)
# conda-forge's build strings carry the variant and a hash: cpu_generic_py312_h1234567_0, py39cuda111hcd06603_0.
_FORGE_BUILD = r"^(?:cpu_|cuda\d{3}|torch\d+_|py\d+cuda\d{3})"
_MAX_ROWS = 20_000


def read(text: str, taken: Container[int]) -> list[Dump]:
    """`taken` holds the positions of rows that belong to a dump."""
    dumps = [Dump("list", Priority.LISTED, -1)]
    for row in islice(_CANDIDATE.finditer(text), _MAX_ROWS):
        package = None if row[2] or row.start() in taken else read_row(row[1][:500], row[1].replace("\n", ", "))
        if len(dumps) < MAX_DUMPS and _starts_another(dumps[-1], package, is_header=bool(row[2])):
            dumps.append(Dump("list", Priority.LISTED, -1))
        if package is None:
            continue
        dump = dumps[-1]
        dump.position = row.start() if dump.position < 0 else dump.position
        if package.name == "python":
            dump.set_machine(package.show(), python=package.version)
        else:
            _add(dump, package)
    for dump in dumps:
        if any(package.build for package in dump.packages.values()):
            dump.kind = "conda list"  # which may stand beside pip's list of the same environment
    return [dump for dump in dumps if dump.position >= 0]


def read_row(row: str, line: str) -> Package | None:
    found = next(filter(None, (re.match(form, row, re.IGNORECASE) for form in _FORMS)), None)
    if found is None:
        return None
    build, channel = (found.groupdict().get(column) or "" for column in ("build", "channel"))
    return Package(
        name=package_name(found["name"]),
        version=found["version"],
        build="" if build == "pypi_0" else build,
        origin=_origin(found["version"], build, channel),
        lines=dict.fromkeys(("version", "build", "origin"), shortened(line)),
    )


def _origin(version: str, build: str, channel: str) -> Origin:
    if build == "pypi_0":
        return "wheel" if "+" in version else "pypi"
    if build == "dev_0":
        return "source"
    if "conda-forge" in channel or (not channel and re.search(_FORGE_BUILD, build)):
        return "conda-forge"
    return "conda" if build else ""


def _starts_another(dump: Dump, package: Package | None, *, is_header: bool) -> bool:
    if package is None:
        return is_header and bool(dump.packages)
    known = dump.packages.get(package.name)
    # conda lists a pip package and its own one of the same name side by side.
    return known is not None and known.origin == package.origin and known.version != package.version


def _add(dump: Dump, package: Package) -> None:
    known = dump.packages.get(package.name)
    if known and known.build and package.origin in ("pypi", "wheel"):  # pip overwrote conda's files
        dump.packages[package.name] = package
        package = known
    dump.add(package)
