"""The entry that comes closest to what someone wanted."""

from collections.abc import Iterable

from torchkiln.knowledge.catalog import Knowledge
from torchkiln.knowledge.fit import LEVELS, Fit, GpuCode, fit, tabled_code
from torchkiln.knowledge.versions import distance, numbers
from torchkiln.matrix.entry import Entry


def tabled_code_of(entry: Entry, knowledge: Knowledge) -> GpuCode:
    prebuilt = entry.detectron2 is not None and not entry.builds_detectron2
    return tabled_code(knowledge, cuda=entry.cuda, torch=entry.torch, source=entry.source, prebuilt_detectron2=prebuilt)


def nearest_entry(
    entries: Iterable[Entry],
    knowledge: Knowledge,
    *,
    torch: str | None = None,
    cuda: str | None = None,
    python: str | None = None,
    detectron2: bool = True,
    capability: str | None = None,
    driver: str | None = None,
) -> Entry | None:
    """Any argument may be None. An image that the GPU or driver cannot run is never offered; a CPU image may be."""
    gpu_wanted = cuda != "cpu" if cuda else bool(capability or driver) or None
    ranked = []
    for entry in entries:
        suits = fit(knowledge, tabled_code_of(entry, knowledge), capability, driver) if entry.is_cuda else Fit()
        if entry.dev or suits.level == "no":
            continue
        rank = (
            detectron2 and entry.detectron2 is None,
            gpu_wanted is not None and entry.is_cuda != gpu_wanted,
            LEVELS.index(suits.level),
            distance(torch, entry.torch) if torch else 0,
            distance(cuda, entry.cuda) if cuda else 0,
            distance(python, entry.python) if python else 0,
            [-number for number in numbers(entry.torch)] if torch else [],
        )
        ranked.append((rank, entry))
    return min(ranked, key=lambda pair: pair[0])[1] if ranked else None
