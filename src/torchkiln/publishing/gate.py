"""Decides whether an image may be published. Pure."""

from dataclasses import dataclass
from typing import NoReturn

from torchkiln.core.errors import PublishRefused
from torchkiln.locking.lockfile import Lock
from torchkiln.matrix.entry import Entry
from torchkiln.publishing.tags import GPU_UNTESTED
from torchkiln.state.built_image import Run
from torchkiln.state.record import BuildRecord
from torchkiln.state.status import Status


@dataclass(frozen=True)
class Approval:
    record: BuildRecord
    lock: Lock
    runs: tuple[Run, ...]  # the passes, and any failure on another GPU, which users should hear of too
    gpu_untested: bool


def refuse(entry: Entry, reason: str) -> NoReturn:
    raise PublishRefused(f"{entry.id} is not published: {reason}")


def approve(entry: Entry, status: Status, *, allow_gpu_untested: bool) -> Approval:
    if not (status.passed and status.record and status.lock):
        refuse(entry, str(status.reason))
    gpu_untested = entry.is_cuda and status.state != "passed-gpu"
    if gpu_untested and not allow_gpu_untested:
        refuse(
            entry,
            "; ".join(["a CUDA image needs a pass on a GPU, and this one passed only on the CPU", *status.ignored])
            + f". Run `torchkiln test {entry.id} --require-gpu` on a GPU host (`export` and `import` carry it there "
            f"and back), or add --allow-gpu-untested to publish it under tags that end in {GPU_UNTESTED}.",
        )
    runs = tuple(run for run in status.runs if run.evidence.device.usable)
    return Approval(status.record, status.lock, runs, gpu_untested)
