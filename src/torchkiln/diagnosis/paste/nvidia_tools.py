"""The output of nvidia-smi, in its table, list, query and CSV forms, and of `nvcc --version` and `gcc --version`."""

import re
from itertools import islice

from torchkiln.diagnosis.paste.dump import MAX_DUMPS, MAX_GPUS, Dump, Priority
from torchkiln.diagnosis.paste.values import first, gcc_version, nvcc_version

_HEADER = re.compile(r"NV(?:IDIA-SMI +\d|SMI LOG)[^\n]*+")
_TABLE_ROW = re.compile(r"\n\d{1,2} +([A-Za-z][^\n|]{1,40}?) +(?:On|Off|WDDM|TCC)\b[^\n]*+|\nProduct Name +: ([^\n]+)")
_OTHER_ROWS = re.compile(
    r"\n(?:GPU \d+: (?P<listed>[^\n(]{2,60})\(UUID"
    r"|(?:\d, )?(?P<csv>(?:NVIDIA|Tesla|GeForce|Quadro) [^\n,]{2,50}), (?P<columns>[^\n]{1,200})"
    r"|(?P<nvcc>Cuda compilation tools, release|Build cuda_)"
    r"|(?P<gcc>(?:gcc|g\+\+|c\+\+) \())[^\n]*+"
)
_TABLE_LENGTH = 8000


def read(text: str) -> list[Dump]:
    headers = list(islice(_HEADER.finditer(text), MAX_DUMPS))
    ends = [header.start() for header in headers[1:]] + [len(text)]
    tables = [
        _read_table(text[h.start() : min(end, h.start() + _TABLE_LENGTH)], h.start())
        for h, end in zip(headers, ends, strict=False)
    ]
    return [*tables, *_read_loose_rows(text)]


def _read_table(table: str, position: int) -> Dump:
    dump = Dump("nvidia-smi", Priority.LISTED, position)
    if driver := re.search(r"[^\n]{0,80}Driver Version *: *(\d{3}\.[\d.]*\d)[^\n]{0,80}", table):
        dump.set_machine(driver[0].strip(" |"), driver=driver[1])
    if ceiling := re.search(r"[^\n]{0,80}CUDA Version *: *(\d+\.\d)[^\n]{0,80}", table):
        dump.set_machine(ceiling[0].strip(" |"), driver_cuda=ceiling[1])
    for row in islice(_TABLE_ROW.finditer(table), MAX_GPUS):
        dump.add_gpu(row[1] or row[2], "", row[0].partition("|")[0].strip())
    return dump


def _read_loose_rows(text: str) -> list[Dump]:
    dump = Dump("compilers", Priority.LISTED, -1)
    for row in islice(_OTHER_ROWS.finditer(text), 1000):
        line = row[0].strip()[:500]
        dump.position = row.start() if dump.position < 0 else dump.position
        if row["nvcc"]:
            if (version := nvcc_version(line)) != dump.machine.toolkit and version:
                dump.set_machine(line, toolkit=version)
        elif row["gcc"]:
            dump.set_machine(line, gcc=gcc_version(line))
        else:
            columns = row["columns"] or ""
            dump.add_gpu(row["listed"] or row["csv"], first(r"(?:^|, )(\d\d?\.\d)(?:,|$)", columns), line)
            if driver := first(r"\b\d{3}\.\d\d[\d.]*(?! W)", columns):
                dump.set_machine(line, driver=driver)
    return [dump] if dump.position >= 0 else []
