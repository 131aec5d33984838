"""Downloads each release of a package from PyPI, and reads its modules."""

import io
import tarfile
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from packaging.utils import parse_sdist_filename, parse_wheel_filename
from packaging.version import Version

from torchkiln.diagnosis.api_history import Covered
from torchkiln.fetching.indexes import IndexFile, list_files
from torchkiln.fetching.web import Web

from .names import Module, module_name, read_module


def files_by_release(web: Web, row: Covered) -> dict[Version, IndexFile]:
    """The smallest wheel of each, or else its source archive. Every platform's wheel has the same modules."""
    found: dict[Version, IndexFile] = {}
    files = [file for file in list_files(web, "pypi", row.package) if file.filename.endswith((".whl", ".tar.gz"))]
    for file in sorted(files, key=lambda file: (not file.filename.endswith(".whl"), file.size or 0)):
        with suppress(ValueError):  # a file name from before the present rules
            parse = parse_wheel_filename if file.filename.endswith(".whl") else parse_sdist_filename
            name, version, *_ = parse(file.filename)  # app-1.0-4.tar.gz reads as release 4 of app-1-0
            is_wanted = version >= Version(row.since) and (row.candidates or not version.is_prerelease)
            if name == row.package and is_wanted and not file.yanked:
                found.setdefault(version, file)
    return dict(sorted(found.items()))


def modules_in(archive: bytes, top: str) -> dict[str, list[Module]]:
    modules = defaultdict(list)
    for path, source in _sources(archive, top):
        name = module_name(path, top)
        modules[name].append(_read(name, path.rpartition("/")[2], source))
    return modules


def _sources(archive: bytes, top: str) -> Iterator[tuple[str, bytes]]:
    if archive.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(archive)) as wheel:
            yield from ((path, wheel.read(path)) for path in sorted(wheel.namelist()) if module_name(path, top))
        return
    with tarfile.open(fileobj=io.BytesIO(archive)) as sources:
        for member in sources:
            if module_name(member.name, top) and (file := sources.extractfile(member)):
                yield member.name, file.read()


@lru_cache(maxsize=8192)  # most files are the same as in the release before
def _read(name: str, file: str, source: bytes) -> Module:
    try:
        return read_module(name, source, is_package=file.startswith("__init__."), is_stub=file.endswith(".pyi"))
    except SyntaxError as error:
        print(f"{name} counts as empty: {error}")
        return Module()
