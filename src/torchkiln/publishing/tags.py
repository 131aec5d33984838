"""The names under which an image is published."""

import re
from dataclasses import dataclass

from torchkiln.knowledge.frameworks import DETECTRON2
from torchkiln.locking.lockfile import Lock
from torchkiln.matrix.entry import Entry

GPU_UNTESTED = "-gpu-untested"


@dataclass(frozen=True)
class Tags:
    immutable: str
    aliases: tuple[str, ...]

    @property
    def all(self) -> tuple[str, ...]:
        return (self.immutable, *self.aliases)


def tags_for(entry: Entry, lock: Lock, digest: str, *, gpu_untested: bool) -> Tags:
    suffix = GPU_UNTESTED if gpu_untested else ""
    stack = lock.stack
    name = DETECTRON2.name
    commits = [file.commit for file in lock.installed if file.name == name and file.commit]
    words = [
        f"{name}-{_version(stack.detectron2)}" if stack.detectron2 else f"no-{name}",
        *(f"g{commit[:7]}" for commit in commits),  # every commit since 2021 calls itself 0.6
        "cpu" if stack.cuda == "cpu" else "cu" + "".join(stack.cuda.split(".")[:2]),
        f"torch{_version(stack.torch)}",
        "py" + ".".join(stack.python.split(".")[:2]),
        *(["dev"] if entry.dev else []),
        digest.removeprefix("sha256:")[:12],
    ]
    return Tags("-".join(words) + suffix, tuple(f"{name}{suffix}" for name in (entry.id, *entry.aliases)))


def _version(version: str) -> str:
    """`+cu113` repeats the tag's CUDA and goes. Any other local part, such as a commit, stays."""
    return re.sub(r"[^A-Za-z0-9.]", "_", re.sub(r"\+(cu[0-9]+|cpu)$", "", version))[:24]
