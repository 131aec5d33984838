"""torch's collect_env: `python -m torch.utils.collect_env`."""

import re
from itertools import islice

from torchkiln.diagnosis.facts import Platform
from torchkiln.diagnosis.paste.dump import MAX_DUMPS, Dump, Priority
from torchkiln.diagnosis.paste.package_lists import read_row
from torchkiln.diagnosis.paste.values import VERSION, first, gcc_version

_LABELS = (
    "PyTorch version",
    "Is debug build",
    "CUDA used to build PyTorch",
    "ROCM used to build PyTorch",
    "OS",
    "GCC version",
    "Clang version",
    "Python version",
    "Python platform",
    "Is CUDA available",
    "CUDA runtime version",
    "CUDA_MODULE_LOADING set to",
    "GPU models and configuration",
    "Nvidia driver version",
    "cuDNN version",
)
_LABEL = "(?:" + "|".join(label.replace(" ", " +") for label in _LABELS) + r"|GPU +\d+) *:|\[(?:pip3?|conda|uv)\]"
_ROW = re.compile(rf"\n(?:[-*] +)?({_LABEL}) *+([^\n]*+)")
_RUN_TOGETHER = re.compile(r"PyTorch version:[^\n]{0,100}? Is debug build:[^\n]*+")
_MAX_ROWS = 100_000


def split_rows(text: str) -> str:
    """Give each row its line again, where a web page has run a dump together."""
    return _RUN_TOGETHER.sub(lambda dump: "\n" + re.sub(f" ({_LABEL})", r"\n\1", dump[0]), text, count=MAX_DUMPS)


def read(text: str) -> list[Dump]:
    dumps: list[Dump] = []
    for row in islice(_ROW.finditer(text), _MAX_ROWS):
        label, value, line = " ".join(row[1].rstrip(":").split()), row[2][:500].strip(" `"), row[0].strip()
        if label.startswith("GPU ") and not dumps:
            continue  # OpenMMLab's dump and `nvidia-smi -L` have such rows too
        if not dumps or (label == "PyTorch version" and "torch" in dumps[-1].packages):
            if len(dumps) == MAX_DUMPS:
                break
            dumps.append(Dump("torch", Priority.IMPORTED, row.start()))
        if label.startswith("["):
            _read_listed(dumps[-1], value, line)
        else:
            _read_torch(dumps[-1], label, value, line)
            _read_machine(dumps[-1], label, value, line)
    return dumps


def _read_listed(dump: Dump, row: str, line: str) -> None:
    """conda's rows are sometimes another environment's, so what pip does not list is not installed."""
    package = read_row(row, line)
    if package is None:
        return
    pip_spoke = any("[pip" in known.show() for known in dump.packages.values())
    if not line.startswith("[conda]") or package.name in dump.packages or not pip_spoke:
        dump.add(package)


def _read_torch(dump: Dump, label: str, value: str, line: str) -> None:
    if label == "PyTorch version" and (version := first(f"^{VERSION}", value)):
        dump.set_package("torch", line, version=version)
    elif label == "CUDA used to build PyTorch":
        # A build without CUDA prints "None" on a machine without a GPU, and "Could not collect" on one with.
        if cuda := "cpu" if value.startswith(("None", "Could not collect")) else first(r"^\d+\.\d", value):
            dump.set_package("torch", line, cuda=cuda)
    elif label == "ROCM used to build PyTorch" and value[:1].isdigit():
        dump.set_package("torch", line, cuda="rocm")
    elif label == "Is CUDA available" and re.match("Yes|True|No|False", value):
        dump.set_machine(line, cuda_available=value.startswith(("Yes", "True")))


def _read_machine(dump: Dump, label: str, value: str, line: str) -> None:
    if label in ("OS", "Python platform"):
        dump.set_machine(line, platform=_platform(value) or dump.machine.platform)
        if machine := first("x86_64|aarch64|arm64", value):
            dump.set_machine(line, machine=machine)
    elif label == "GCC version":
        dump.set_machine(line, gcc=gcc_version(value))
    elif label == "Python version":
        dump.set_machine(line, python=first(r"^\d\.\d+(?:\.\d+)?", value))
    elif label == "CUDA runtime version":  # despite its name, this is what `nvcc --version` said
        dump.set_machine(line, toolkit=first(r"^\d+\.\d", value))
    elif label == "Nvidia driver version":
        dump.set_machine(line, driver=first(r"^\d{3}\.[\d.]*\d", value))
    elif label.startswith("GPU ") and (name := first(r"GPU +\d+: *([^(]+)", line[:500])):
        dump.add_gpu(name, "", line)


def _platform(value: str) -> Platform:
    if re.search("mac ?OS|Darwin", value, re.IGNORECASE):
        return "mac"
    if "Windows" in value:
        return "windows"
    return "linux" if re.search("Linux|Ubuntu|Debian|CentOS|Fedora|Red Hat", value) else ""
