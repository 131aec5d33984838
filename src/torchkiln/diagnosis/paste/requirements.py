"""What someone asked pip for: requirements files, pip freeze, poetry.lock and uv.lock, and pip's own log."""

import re
from itertools import islice

from torchkiln.diagnosis.facts import Origin, package_name
from torchkiln.diagnosis.paste.dump import Dump, Priority
from torchkiln.diagnosis.paste.values import PACKAGE, VERSION, first
from torchkiln.knowledge.frameworks import DETECTRON2

_LOCKED = re.compile(rf'\nname *= *"({PACKAGE})" *\nversion *= *"({VERSION})"', re.IGNORECASE)
_LINE = re.compile(
    rf"\n(?:(?:- +)?{PACKAGE} *(?:==|@|= *[\"{{])|-f |--(?:find-links|(?:extra-)?index-url)|https://"
    r"|Successfully installed |Requirement already satisfied: |Downloading |Using cached |Looking in |Collecting "
    r"|[^\n]{0,80}?pip3? install )[^\n]*+",
    re.IGNORECASE,
)
_PIN = rf"(?<![\w-])({PACKAGE}) *(?:===?|= *\"=*|= *\{{ *version *= *\"=*) *({VERSION})(?![\w.*])"
_WHEEL = rf"(?<![\w-])({PACKAGE})-({VERSION})-(?:cp|py)\d[\w.-]*\.whl"
_INSTALLED = rf"(?<![\w-])({PACKAGE})-({VERSION})(?= |$)"
_SATISFIED = rf"satisfied: ({PACKAGE})(?![\w-]).* \(({VERSION})\) *$"
_DETECTRON2_INDEX = r"detectron2/wheels/(cpu|cu\d+)/torch(\d\.\d+)"
# pip freeze in a conda environment shows conda's torch with no sign of its CUDA.
_SIGNS_OF_CONDA = ("@ file://", "mkl-fft", "mkl_fft", "mkl-service", "conda==", "\nchannels:")
_TORCH_INDEXES = ("download.pytorch.org", "torch_stable")
_MAX_LINES = 20_000
_ENTRY_LENGTH = 30_000


def read(text: str) -> list[Dump]:
    return [dump for dump in (_read_lock(text), _read_pip(text)) if dump.packages]


def _read_lock(text: str) -> Dump:
    dump = Dump("lock", Priority.WANTED, 0)
    for entry in islice(_LOCKED.finditer(text), 200):
        name, version = package_name(entry[1]), entry[2]
        body = re.split(r"\n\[\[package\]\]|\n\[metadata", text[entry.end() : entry.end() + _ENTRY_LENGTH], maxsplit=1)[
            0
        ]
        source = first(r"\n(?:\[package\.source\]\n(?:type[^\n]*\n)?url|source) *= *([^\n]{1,500})", body)
        line = f'name = "{entry[1]}", version = "{version}"'
        if name in dump.packages:  # one build for each platform, and nothing says which is in use
            dump.set_package(name, line, version=version.partition("+")[0], origin="", cuda=None)
            continue
        from_pypi = "+" not in version and (not source or re.search(r"\bpypi\b", source))
        origin: Origin = "pypi" if from_pypi else "source" if "git" in source else "wheel"
        dump.set_package(
            name, line + (", with no other source than PyPI" if from_pypi else ""), version=version, origin=origin
        )
        _read_detectron2_index(dump, source, f"{name} from {source}")
    return dump


def _read_pip(text: str) -> Dump:
    """Later lines win, as later installs do."""
    dump = Dump("pip", Priority.WANTED, 1)
    only_pypi = not any(sign in text for sign in _SIGNS_OF_CONDA + _TORCH_INDEXES)
    for found in islice(_LINE.finditer(text), _MAX_LINES):
        line = found[0].strip()[:4000]
        plain = line.replace("%2B", "+").replace("%2b", "+")
        if line.startswith("Successfully installed"):
            versions, is_pypi = re.findall(_INSTALLED, plain, re.IGNORECASE), False
        elif line.startswith("Requirement already"):
            versions, is_pypi = re.findall(_SATISFIED, plain, re.IGNORECASE), False
        else:
            versions = re.findall(_WHEEL, plain, re.IGNORECASE) or re.findall(_PIN, plain, re.IGNORECASE)
            is_pypi = only_pypi
        for written, version in versions:
            name = package_name(written)
            known = dump.packages.get(name)
            if name != "python" and (known is None or known.version != version):
                _forget_other_build(dump, name, version)
                dump.set_package(name, line, version=version, origin="pypi" if is_pypi and "+" not in version else "")
        _read_detectron2_index(dump, plain, line)
    return dump


def _forget_other_build(dump: Dump, name: str, version: str) -> None:
    known = dump.packages.get(name)
    if known and known.version and known.version.partition("+")[0] != version.partition("+")[0]:
        del dump.packages[name]


def _read_detectron2_index(dump: Dump, source: str, line: str) -> None:
    if index := re.search(_DETECTRON2_INDEX, source):
        cuda = "cpu" if index[1] == "cpu" else f"{index[1][2:-1]}.{index[1][-1]}"
        dump.set_package(DETECTRON2.name, line, cuda=cuda, built_for_torch=index[2])
