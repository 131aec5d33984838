"""The facts in one tool's output (a dump), and how several dumps are merged into environments."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, TypeVar

from msgspec.structs import replace

from torchkiln.diagnosis.facts import Facts, Gpu, Package
from torchkiln.diagnosis.rules.wording import shortened
from torchkiln.knowledge.versions import numbers

# A log that repeats its dump for each worker or run is read this far, and no further.
MAX_DUMPS = 64
MAX_GPUS = 16

Record = TypeVar("Record", Facts, Package)


class Priority(IntEnum):
    """Where outputs disagree, the one with the higher priority wins."""

    HINT = 0  # paths in a traceback
    WANTED = 1  # requirements, lock files and install logs
    LISTED = 2  # package lists, nvidia-smi, nvcc
    IMPORTED = 3  # collect_env, which asks the modules themselves


@dataclass
class Dump:
    kind: str
    priority: Priority
    position: int
    machine: Facts = field(default_factory=Facts)
    packages: dict[str, Package] = field(default_factory=dict)
    shadowed: list[Package] = field(default_factory=list)

    def set_machine(self, line: str, **fields: Any) -> None:
        self.machine = _with_fields(self.machine, line, fields)

    def set_package(self, name: str, line: str, **fields: Any) -> None:
        self.packages[name] = _with_fields(self.packages.get(name) or Package(name=name), line, fields)

    def set_absent(self, name: str, line: str) -> None:
        self.set_machine(line, absent=(*self.machine.absent, name))

    def add_gpu(self, name: str, capability: str, line: str) -> None:
        gpu = Gpu(name=name.strip(), capability=capability, line=shortened(line))
        self.machine = replace(self.machine, gpus=_all_gpus(self.machine.gpus, [gpu]))

    def add(self, package: Package) -> None:
        """Take in a package from a list that may name it twice. The first is the one in use."""
        known = self.packages.get(package.name)
        if known is None or _same_release(known, package):
            self.packages[package.name] = _filled(known, package) if known else package
        elif len(self.shadowed) < MAX_DUMPS:
            self.shadowed.append(package)

    def contradicts(self, other: "Dump") -> bool:
        mine, theirs = self.packages.get("torch"), other.packages.get("torch")
        return mine is not None and theirs is not None and not _same_release(mine, theirs)


def environments(dumps: Iterable[Dump]) -> list[Facts]:
    """Outputs that follow each other describe one environment, until a tool appears twice or torch changes."""
    ordered = sorted(dumps, key=lambda dump: dump.position)
    groups: list[list[Dump]] = [[]]
    for dump in ordered:
        if dump.priority >= Priority.LISTED:
            if any(other.kind == dump.kind or other.contradicts(dump) for other in groups[-1]):
                groups.append([])
            groups[-1].append(dump)
    hints = [dump for dump in ordered if dump.priority < Priority.LISTED]
    found: list[Facts] = []
    for group in groups:
        fitting = [dump for dump in hints if not any(dump.contradicts(other) for other in group)]
        facts = _merged(group + fitting if len(groups) == 1 else group)
        if facts != Facts() and not any(_without_evidence(facts) == _without_evidence(other) for other in found):
            found.append(facts)
    return found


def _merged(dumps: list[Dump]) -> Facts:
    whole = Dump("", Priority.IMPORTED, 0)
    for dump in sorted(dumps, key=lambda dump: -dump.priority):
        gpus = _all_gpus(whole.machine.gpus, dump.machine.gpus)
        whole.machine = replace(_filled(whole.machine, dump.machine), gpus=gpus)
        whole.shadowed += dump.shadowed
        for name, package in dump.packages.items():
            known = whole.packages.get(name)
            if name not in whole.machine.absent and (known is None or _same_release(known, package)):
                whole.add(package)
    return replace(whole.machine, packages=(*whole.packages.values(), *whole.shadowed))


def _with_fields(record: Record, line: str, fields: Mapping[str, Any]) -> Record:
    return replace(record, **fields, lines={**record.lines, **dict.fromkeys(fields, shortened(line))})


def _filled(record: Record, other: Record) -> Record:
    """`record`, with its empty fields taken from `other`."""
    blank = Package(name="") if isinstance(record, Package) else Facts()
    gaps = {
        name: getattr(other, name)
        for name in record.__struct_fields__
        if name != "lines" and getattr(record, name) == getattr(blank, name)
    }
    if "+" in getattr(other, "version", "") and "+" not in getattr(record, "version", ""):
        gaps["version"] = getattr(other, "version", "")
    return replace(record, **gaps, lines={**record.lines, **{k: v for k, v in other.lines.items() if k in gaps}})


def _same_release(one: Package, other: Package) -> bool:
    """Also true of 1.10 and 1.10.1, and where a version is not known."""
    agree = all(a == b for a, b in zip(numbers(one.version), numbers(other.version), strict=False))
    tags = {package.version.partition("+")[2] for package in (one, other)} - {""}
    return agree and len(tags) < 2


def _all_gpus(known: tuple[Gpu, ...], more: Iterable[Gpu]) -> tuple[Gpu, ...]:
    # nvidia-smi cuts long names short.
    fresh = [gpu for gpu in more if not any(gpu.name.rstrip(". ") in other.name for other in known)]
    return (*known, *fresh)[:MAX_GPUS]


def _without_evidence(facts: Facts) -> Facts:
    return replace(facts, lines={}, packages=tuple(replace(package, lines={}) for package in facts.packages))
