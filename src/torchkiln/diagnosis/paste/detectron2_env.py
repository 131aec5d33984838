"""detectron2's collect_env, with the row names of all its versions, and OpenMMLab's, which descends from it."""

import re
from collections.abc import Iterator
from itertools import islice

from torchkiln.diagnosis.facts import SYS_PLATFORMS, Package, package_name
from torchkiln.diagnosis.paste.dump import MAX_DUMPS, Dump, Priority
from torchkiln.diagnosis.paste.values import VERSION, capabilities, first, gcc_version, nvcc_version

_EXTENSION = r"(?:detectron2|mmcv|mmdetection)"
_PACKAGES = ("numpy", "detectron2", "pytorch", "pillow", "torchvision", "fvcore", "iopath", "cv2", "mmcv")
_OWN_LABELS = (
    r"sys\.platform",
    r"detectron2\._C",
    rf"(?:{_EXTENSION} +)?CUDA +compiler",
    r"(?:detectron2|torchvision) +arch +flags",
    "DETECTRON2_ENV_MODULE",
    "PyTorch +debug +build",
    r"torch\._C\._GLIBCXX_USE_CXX11_ABI",
    "(?:GPU|CUDA) +available",
    "(?:CUDA|ROCM)_HOME(?!=)",
)
_COMMON_LABELS = (
    r"Compiler +\(\$CXX\)",
    rf"(?:{_EXTENSION} +)?Compiler",
    r"GPU +\d+(?:, ?\d+){0,63}",
    "Driver +version",
    "NVCC(?! +arch)",
    "GCC(?=:)",
    "Python(?=[ :|]+\\d)",
    "PyTorch(?=[ :|]+\\d)",
    "- *CUDA +Runtime",
    "- *NVCC +architecture +flags",
    "- *Build +settings",
    *(name for name in _PACKAGES if name != "pytorch"),
)
_LABEL = f"(?P<own>{'|'.join(_OWN_LABELS)})|{'|'.join(_COMMON_LABELS)}"
_ROW = re.compile(rf"\n(?P<label>{_LABEL})[ :|]++(?P<value>[^\n]*+)", re.IGNORECASE)
_RUN_TOGETHER = re.compile(r"sys\.platform[^\n]{0,300}? (?:[Nn]umpy|CUDA available)[^\n]*+")
# OpenMMLab's issue forms ask for print(collect_env()), which prints an OrderedDict.
_AS_A_DICT = re.compile(r"OrderedDict\((?:\[\(|\{)'(sys\.platform'[^\n]*+)")
# torch's build settings, which stand between OpenMMLab's rows, take nearly this many characters.
_LONGEST_GAP = 4000
_MAX_ROWS = 200_000


def split_rows(text: str) -> str:
    """Give each row its line again, where a web page has run a dump together."""

    def split(dump: re.Match[str]) -> str:
        return "\n" + re.sub(rf" ((?:{_LABEL})[ :])", r"\n\1", dump[0], flags=re.IGNORECASE)

    def unpack(dump: re.Match[str]) -> str:
        rows = re.sub(r"'?\), \('|'?, '(?=[\w ,]{1,40}': )|\\n *", "\n", dump[1])
        return "\n" + re.sub(r"(?m)^([\w ,.]{1,40})'[,:] '?", r"\1: ", rows) + "\n"

    return _RUN_TOGETHER.sub(split, _AS_A_DICT.sub(unpack, text, count=MAX_DUMPS), count=MAX_DUMPS)


def read(text: str) -> tuple[list[Dump], set[int]]:
    """The dumps, and the positions of their rows, some of which look like a package list's."""
    tables = list(islice(filter(_is_dump, _tables(text)), MAX_DUMPS))
    return [_read_table(text, rows) for rows in tables], {row.start() for rows in tables for row in rows.values()}


def _tables(text: str) -> Iterator[dict[str, re.Match[str]]]:
    rows: dict[str, re.Match[str]] = {}
    end = 0
    for row in islice(_ROW.finditer(text), _MAX_ROWS):
        label = " ".join(row["label"].lower().lstrip("- ").split())
        if label in rows or label == "sys.platform" or row.start() - end > _LONGEST_GAP:
            yield rows
            rows = {}
        rows[label] = row
        end = row.end()
    yield rows


def _is_dump(rows: dict[str, re.Match[str]]) -> bool:
    return any(row["own"] or re.match(rf"{VERSION} +@", row["value"]) for row in rows.values())


def _read_table(text: str, rows: dict[str, re.Match[str]]) -> Dump:
    dump = Dump("detectron2", Priority.IMPORTED, min(row.start() for row in rows.values()))
    for label, row in rows.items():
        line, value = row[0].strip(), row["value"][:2000].strip(" |`")
        if label in _PACKAGES:
            _read_package(dump, package_name(label), value, line)
        elif label.endswith("compiler") or label in ("compiler ($cxx)", "nvcc", "gcc"):
            _read_compiler(dump, label, value, line, unbuilt="detectron2._c" in rows)
        elif label in ("cuda runtime", "nvcc architecture flags", "build settings"):
            _read_torch_build(dump, label, text[row.start("value") : row.start("value") + _LONGEST_GAP], line)
        else:
            _read_other(dump, label, value, line)
    if "detectron2" in dump.machine.absent:
        dump.packages.pop("detectron2", None)
    return dump


def _read_package(dump: Dump, name: str, value: str, line: str) -> None:
    if found := re.match(rf"({VERSION})(?: *@ *(.*))?", value):
        dump.set_package(name, line, version=found[1], location=found[2] or "")
        if found[2] and name == "detectron2" and found[2].endswith("detectron2") and "-packages" not in found[2]:
            dump.set_package(name, line, origin="source")
    elif name == "detectron2" and value.startswith(("failed to import", "imported a wrong")):
        dump.set_absent(name, line)


def _read_compiler(dump: Dump, label: str, value: str, line: str, *, unbuilt: bool) -> None:
    """Once `_C` has loaded, these rows say what built it. Otherwise they describe the machine's compilers."""
    extension = "mmcv" if label.startswith("mm") else "detectron2"
    if label == "nvcc" or ("cuda" in label and (unbuilt or nvcc_version(value))):
        dump.set_machine(line, toolkit=nvcc_version(value) or dump.machine.toolkit)
    elif "cuda" in label:
        cuda = "cpu" if value.startswith("not avail") else "rocm" if "HIP" in value else first(r"\d+\.\d", value)
        if cuda:
            dump.set_package(extension, line, cuda=cuda, loaded=True)
    elif unbuilt or label in ("gcc", "compiler ($cxx)"):
        dump.set_machine(line, gcc=gcc_version(value))
    elif value == "GCC 7.3" and "-packages" in dump.packages.get(extension, Package(name="")).location:
        dump.set_package(extension, line, origin="wheel")  # the compiler of the official wheels


def _read_torch_build(dump: Dump, label: str, following: str, line: str) -> None:
    """`following` includes the text after the row, since these rows are long and often wrapped."""
    row, *rest = re.split(r"\n- ?[A-Z]", following, maxsplit=1)
    if label == "cuda runtime" and (cuda := first(r"^\d+\.\d", row)):
        dump.set_package("torch", line, cuda=cuda)
    elif label == "build settings" and re.search(r"USE_CUDA=(?:0|OFF)\b", row) and "USE_ROCM=ON" not in row:
        dump.set_package("torch", "Build settings: USE_CUDA=OFF", cuda="cpu")
    elif label == "nvcc architecture flags" and rest:  # with no row after it, the list may be cut short
        flags = "".join(row.split())
        compiled, ptx = (" ".join(re.findall(rf"code=({kind}_\d+)", flags)) for kind in ("sm", "compute"))
        dump.set_package("torch", line, architectures=capabilities(compiled), ptx=capabilities(ptx))


def _read_other(dump: Dump, label: str, value: str, line: str) -> None:
    if label == "sys.platform":
        dump.set_machine(line, platform=SYS_PLATFORMS.get(first(r"[a-z]+(?:32)?", value), ""))
    elif label == "python":
        dump.set_machine(line, python=first(r"\d\.\d+(?:\.\d+)?", value))
    elif label == "detectron2._c":
        if "No module named 'detectron2'" in value:
            dump.set_absent("detectron2", line)
        dump.set_package("detectron2", line, load_error=line[:2000])
    elif label.endswith("arch flags") and not re.search(r"[/\\]", value):
        dump.set_package(label.split()[0], line, architectures=capabilities(value))
    elif label.endswith("available") and re.match("Yes|True|No|False", value):
        dump.set_machine(line, cuda_available=value.startswith(("Yes", "True")))
    elif label.startswith("gpu ") and label[4].isdigit():
        dump.add_gpu(re.split(r"\((?:arch|UUID)", value)[0], first(r"arch ?= ?(\d+\.\d)", value), line)
    elif label == "driver version":
        dump.set_machine(line, driver=first(r"^\d{3}\.[\d.]*\d", value))
    elif label == "rocm_home":
        dump.set_package("torch", line, cuda="rocm")
    elif label.endswith("cxx11_abi") and "detectron2" in dump.packages:  # no release prints this row
        dump.set_package("detectron2", line, origin="source")
