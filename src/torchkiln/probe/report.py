"""The two files that the probe shares with the host: image.json, which it reads, and report.json, which it writes.

These are plain dictionaries, because the probe may use nothing but the standard library and the stack under test.
"""

from __future__ import annotations

import hashlib
import json
from pathlib import Path
from typing import Any, Literal, TypedDict

REPORT_VERSION = 1
REPORT_FILE = "report.json"
PICTURE_FILE = "prediction.png"

Device = Literal["cpu", "cuda"]
Status = Literal["passed", "failed", "skipped"]
# How a check failed: it raised, got SIGKILL (as a rule, for memory), died otherwise, hung, or ran out of /dev/shm.
Cause = Literal["", "error", "killed", "crashed", "timeout", "shm"]


class Limit(TypedDict, total=False):
    """A known limit. Only `check` and `reason` are always there."""

    check: str
    reason: str
    error: str
    min_capability: str
    remedy: str
    instead: str


class Expected(TypedDict, total=False):
    """image.json: what the image should hold."""

    version: int
    id: str
    cuda: str  # "cpu" or "11.3"
    torch: str
    torchvision: str
    python: str
    detectron2: str | None
    source: str
    dev: bool
    lock_sha256: str
    revision: int  # of the remedies that the lock was made with
    packages: list[dict[str, str]]  # name, version, kind, filename, sha256
    conda_extras: list[str]  # the conda packages that the entry's extras brought
    patches: list[dict[str, Any]]  # name, reason; in an image, only those applied, with status, detail and files
    skipped_patches: list[dict[str, Any]]  # in an image: the others, in the same shape
    limits: list[Limit]
    checks: list[dict[str, str]]  # name, and script or pytest (the folder, as the matrix names it)
    builds: list[str]


class CheckResult(TypedDict):
    name: str
    status: Status
    seconds: float
    summary: str  # one line: what was seen, what went wrong, or why it was skipped
    cause: Cause
    traceback: str  # the whole traceback, or the last output of a process that died
    measurements: dict[str, Any]


class Gpu(TypedDict):
    name: str
    capability: str  # "8.9"
    driver: str  # "550.54.15", or "" if the driver does not say
    driver_cuda: str  # the newest CUDA that the driver supports: "12.4"
    memory_mb: int


class Facts(TypedDict, total=False):
    """A key is absent if it could not be gathered; `errors` then holds the traceback under the same key."""

    python: str
    packages: list[dict[str, str]]  # name, version, kind (conda, pip or deb), build; origin for conda's
    limits: dict[str, int | None]  # memory_mb (None if unlimited), shm_mb, cpus
    toolkit: dict[str, str | None]  # cuda_home, nvcc ("11.8"), nvcc_path
    gpu: Gpu | None  # None if no GPU is present or none was looked for
    torch: dict[str, Any]  # version, cuda, hip, cudnn, arch_list, cxx11_abi, path; cuda_available on a GPU run
    torchvision: dict[str, Any]  # version, cuda, has_ops, path
    detectron2: dict[str, Any]  # version, path
    detectron2_extension: dict[str, Any]  # of `_C`: has_cuda, cuda, hip, compiler, path
    errors: dict[str, str]


class Report(TypedDict):
    version: int
    id: str
    probe_sha256: str
    device: Device
    weights: bool  # whether the COCO checkpoint was asked for
    only: list[str]  # not empty if the run was narrowed, and so proves less
    finished: bool
    running: list[str]  # the checks under way when this was written
    seconds: float
    facts: Facts
    collect_env: dict[str, str]  # "torch" and "detectron2": the text that each printed
    binaries: dict[str, Any]
    checks: list[CheckResult]  # those that have ended, in the plan's order


def write_report(report: Report, folder: Path) -> None:
    """Replaces the report in one step, so that a kill at any moment leaves a whole file."""
    draft = folder / f".{REPORT_FILE}.tmp"
    draft.write_text(json.dumps(report, indent=1) + "\n", encoding="utf-8")
    draft.replace(folder / REPORT_FILE)


def probe_sha256(folder: Path = Path(__file__).parent) -> str:
    """Identifies the probe's code and data, wherever the folder stands."""
    digest = hashlib.sha256()
    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    for name in sorted(files):
        if "__pycache__" not in name:
            digest.update(name.encode() + b"\0" + hashlib.sha256(files[name].read_bytes()).digest())
    return digest.hexdigest()
