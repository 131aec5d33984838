"""A build's record, lock and evidence together. This is also the format of an export's torchkiln.json."""

from collections.abc import Iterable

from msgspec import Struct

from torchkiln.core.files import sha256_of
from torchkiln.core.project import Project
from torchkiln.locking.lockfile import Lock, read_lock
from torchkiln.state.evidence import PICTURE_FILE, Evidence, evidence_folder, read_evidences
from torchkiln.state.record import BuildRecord, read_record

BUILT_IMAGE_VERSION = 1


class Run(Struct, frozen=True, kw_only=True):
    """One smoke test: its evidence and the picture that it drew, if any."""

    evidence: Evidence
    picture: bytes = b""


class BuiltImage(Struct, frozen=True, kw_only=True):
    version: int = BUILT_IMAGE_VERSION
    record: BuildRecord
    lock: Lock
    runs: tuple[Run, ...]


def run_of(evidence: Evidence, pictures: Iterable[bytes]) -> Run:
    """Pairs evidence with the picture whose hash it names."""
    own = (picture for picture in pictures if sha256_of(picture) == evidence.picture_sha256)
    return Run(evidence=evidence, picture=next(own, b""))


def read_runs(project: Project, image_id: str) -> tuple[Run, ...]:
    runs = []
    for evidence in read_evidences(project, image_id):
        picture = evidence_folder(project, image_id, evidence.device) / PICTURE_FILE
        runs.append(run_of(evidence, [picture.read_bytes()] if picture.is_file() else []))
    return tuple(runs)


def read_built_image(project: Project, image_id: str) -> BuiltImage | None:
    """None unless the entry is both locked and built. Whether the parts still count is for state/status.py to say."""
    record = read_record(project, image_id)
    if record is None or not project.lock_file(image_id).exists():
        return None
    return BuiltImage(record=record, lock=read_lock(project.lock_file(image_id)), runs=read_runs(project, image_id))
