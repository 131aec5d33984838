"""What a smoke test showed: bound to one image, lock and probe, and kept for each device."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal

from msgspec import Struct

from torchkiln.core.files import parse_document, to_json, write_atomically
from torchkiln.core.findings import Finding
from torchkiln.core.project import Project
from torchkiln.knowledge.frameworks import FRAMEWORKS
from torchkiln.knowledge.remedy import KnownLimit
from torchkiln.smoke.results import CheckResult, Device, GpuSupport, Verdict
from torchkiln.state.record import BaseRecord

EVIDENCE_VERSION = 1
EVIDENCE_FILE = "evidence.json"
PICTURE_FILE = "prediction.png"
JUNIT_FILE = "junit.xml"
LOG_FILE = "probe.log"
_COLLECTORS = ("torch", *(framework.name for framework in FRAMEWORKS))  # each has a collect_env


class Evidence(Struct, frozen=True, kw_only=True):
    version: int = EVIDENCE_VERSION
    id: str
    digest: str
    lock_sha256: str
    probe_sha256: str
    plan_sha256: str = ""  # of image.json and the entry's own check scripts
    base: BaseRecord | None = None  # None for an image that this project did not build
    engine: str
    engine_version: str
    tested_at: str  # RFC 3339, UTC
    seconds: float = 0.0
    device: Device
    complete: bool  # every planned check gave a result
    verdict: Verdict  # "partial" is an incomplete run in which nothing failed
    checks: tuple[CheckResult, ...]
    findings: tuple[Finding, ...] = ()
    versions: dict[str, str] = {}  # as seen in the image: python, torch, torchvision, detectron2, cuda and others
    patches: tuple[str, ...] = ()  # those that were applied
    skipped_patches: dict[str, str] = {}  # why each other one on offer was not
    known_limits: tuple[KnownLimit, ...] = ()  # all that are declared; a check's status shows which applied
    gpu_support: GpuSupport | None = None  # None for a CPU image
    collect_env: dict[str, str] = {}  # the output of "detectron2" and of "torch"
    picture_sha256: str = ""  # of prediction.png, where the run drew one

    @property
    def passed(self) -> bool:
        return self.complete and self.verdict == "passed"

    @property
    def outcome(self) -> Literal["passed-cpu", "passed-gpu", "failed", "partial"]:
        if self.passed:
            return "passed-gpu" if self.device.kind == "cuda" else "passed-cpu"
        return "failed" if self.verdict == "failed" else "partial"

    def encode(self) -> bytes:
        return to_json(self)


def parse_evidence(content: bytes, place: str) -> Evidence:
    fix = "Delete it and run `torchkiln test` again."
    return parse_document(content, Evidence, newest=EVIDENCE_VERSION, place=place, fix=fix)


def evidence_folder(project: Project, image_id: str, device: Device) -> Path:
    return project.state(image_id) / "evidence" / device.key


def read_evidences(project: Project, image_id: str) -> list[Evidence]:
    """The last run on each device, whether or not it still counts."""
    evidences = []
    for path in sorted((project.state(image_id) / "evidence").glob(f"*/{EVIDENCE_FILE}")):
        with suppress(FileNotFoundError):  # another run is replacing it
            evidences.append(parse_evidence(path.read_bytes(), str(path)))
    return evidences


def write_evidence(project: Project, evidence: Evidence, files: Mapping[str, bytes] | None = None) -> Path:
    """Replace the evidence of one device. `files` go beside it, by name. Returns the folder."""
    project.make_state(evidence.id)
    folder = evidence_folder(project, evidence.id, evidence.device)
    write_results(folder, evidence, files or {})
    return folder


def write_results(folder: Path, evidence: Evidence, files: Mapping[str, bytes]) -> None:
    # evidence.json is removed first and written last, so it is never found beside another run's files.
    (folder / EVIDENCE_FILE).unlink(missing_ok=True)
    for name in (PICTURE_FILE, JUNIT_FILE, LOG_FILE, *map(_collect_env_file, _COLLECTORS)):
        (folder / name).unlink(missing_ok=True)
    for name, content in files.items():
        write_atomically(folder / name, content)
    for collector in _COLLECTORS:
        if collector in evidence.collect_env:
            write_atomically(folder / _collect_env_file(collector), evidence.collect_env[collector])
    write_atomically(folder / EVIDENCE_FILE, evidence.encode())


def _collect_env_file(collector: str) -> str:
    return f"collect_env-{collector}.txt"
