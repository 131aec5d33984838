"""The entry that comes closest to what someone wanted."""

from collections.abc import Callable, Iterable

from torchkiln.knowledge.fit import LEVELS, Fit
from torchkiln.knowledge.versions import distance, numbers
from torchkiln.matrix.entry import Entry


def nearest_entry(
    entries: Iterable[Entry],
    fit_of: Callable[[Entry], Fit],
    *,
    torch: str | None = None,
    cuda: str | None = None,
    python: str | None = None,
    detectron2: bool = True,
    has_gpu: bool = False,
) -> Entry | None:
    """Any version may be None. An image that does not fit the machine is never offered; a CPU image may be."""
    gpu_wanted = cuda != "cpu" if cuda else has_gpu or None
    ranked = []
    for entry in entries:
        if entry.dev or (level := fit_of(entry).level) == "no":
            continue
        rank = (
            detectron2 and entry.detectron2 is None,
            gpu_wanted is not None and entry.is_cuda != gpu_wanted,
            LEVELS.index(level),
            distance(torch, entry.torch) if torch else 0,
            distance(cuda, entry.cuda) if cuda else 0,
            distance(python, entry.python) if python else 0,
            [-number for number in numbers(entry.torch)] if torch else [],
        )
        ranked.append((rank, entry))
    return min(ranked, key=lambda pair: pair[0])[1] if ranked else None
