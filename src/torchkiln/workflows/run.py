"""`run`: an entry's image, started as a person wants it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from torchkiln.core.errors import BadInput
from torchkiln.core.host import Host
from torchkiln.core.project import Project
from torchkiln.engines.protocol import Engine, Mount, UserRun
from torchkiln.matrix.entry import Entry
from torchkiln.smoke.options import SmokeOptions, choose_device
from torchkiln.state.record import BuildRecord
from torchkiln.state.status import read_status
from torchkiln.workflows.smoke_test import load_image

WORKSPACE = "/workspace"
WEIGHTS = "/var/cache/weights"
# Where detectron2, torch.hub and Hugging Face keep what they download.
WEIGHT_CACHES = {"FVCORE_CACHE": "iopath", "TORCH_HOME": "torch", "HF_HOME": "huggingface"}


@dataclass(frozen=True, kw_only=True)
class RunOptions:
    command: Sequence[str]
    folder: Path
    device: SmokeOptions  # its device, GPUs and shared memory
    ports: Sequence[tuple[int, int]] = ()
    env: Sequence[str] = ()
    terminal: bool = False


def last_build(host: Host, project: Project, entry: Entry) -> BuildRecord:
    """Even one that is outdated or failed: that is when people want to look inside."""
    status = read_status(project, entry)
    if status.record is None:
        raise BadInput(f"{entry.id} has not been built here. Run `torchkiln build {entry.id}`.")
    if status.state in ("failed", "unbuilt"):
        host.report.warn(f"Using the last build of {entry.id}, although {status.reason}")
    return status.record


def run_command(host: Host, engine: Engine, entry: Entry, record: BuildRecord, options: RunOptions) -> list[str]:
    gpus = choose_device(entry, options.device).gpus
    (weights := host.cache / "weights").mkdir(parents=True, exist_ok=True)
    starts_itself = not (options.command or entry.dev) and bool(entry.entrypoint or entry.command)
    job = UserRun(
        image=load_image(host, engine, record),
        command=() if starts_itself else options.command or ["bash"],
        workdir=None if starts_itself else WORKSPACE,
        mounts=[Mount(options.folder, WORKSPACE, writable=True), Mount(weights, WEIGHTS, writable=True)],
        env={name: f"{WEIGHTS}/{folder}" for name, folder in WEIGHT_CACHES.items() if name not in dict(entry.env)},
        passed_env=options.env,
        ports=options.ports,
        gpus=gpus,
        shm_size=options.device.shm_size,
        terminal=options.terminal,
    )
    return engine.run_command(job)
