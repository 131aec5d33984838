"""Carries an image, its lock and its evidence between machines in one tar file, which is also an OCI layout."""

import re
import shutil
import tarfile
from collections.abc import Callable, Sequence
from io import BytesIO
from pathlib import Path

from msgspec import structs

from torchkiln.core.disk import require_disk_space
from torchkiln.core.errors import BadInput, CheckFailed
from torchkiln.core.files import atomic_file, parse_document, to_json, write_atomically
from torchkiln.core.host import Host
from torchkiln.core.project import Project
from torchkiln.core.scratch import scratch_folder
from torchkiln.engines.protocol import Engine
from torchkiln.engines.transfer import copy_to_engine
from torchkiln.locking.lockfile import Lock, read_lock
from torchkiln.locking.request import stale_because
from torchkiln.matrix.entry import Entry
from torchkiln.oci.store import ImageStore
from torchkiln.state.built_image import DOSSIER_VERSION, BuiltImage, Run, read_dossier, run_of
from torchkiln.state.evidence import PICTURE_FILE, Evidence, read_evidences, write_evidence
from torchkiln.state.record import local_reference, read_record, write_record

DOSSIER_FILE = "torchkiln.json"
LARGEST_DOSSIER = 64_000_000
_LAYOUT_FILE = re.compile(r"index\.json|oci-layout|blobs/sha256/[0-9a-f]{64}")
_AGAIN = "Export it again, and copy it whole."


def export_image(host: Host, project: Project, entry: Entry, target: Path, *, evidence_only: bool) -> BuiltImage:
    dossier = read_dossier(project, entry.id)
    if dossier is None or dossier.record.lock_sha256 != dossier.lock.sha256:
        raise BadInput(
            f"{entry.id} has not been built from the lock that it has now. Run `torchkiln build {entry.id}`."
        )
    if target.is_dir():
        raise BadInput(f"{target} is a folder. Name a file, such as {target / entry.id}.tar.")
    dossier = structs.replace(dossier, runs=tuple(run for run in dossier.runs if _belongs(run.evidence, dossier)))
    with scratch_folder(host) as layout:
        if not evidence_only:
            require_disk_space(target.absolute().parent, dossier.record.size, "the archive")
            ImageStore(host).write_layout(dossier.record.digest, layout, dossier.record.image)
        with atomic_file(target) as stream, tarfile.open(fileobj=stream, mode="w") as archive:
            content = to_json(dossier)
            archive.addfile(_member(DOSSIER_FILE, len(content)), BytesIO(content))
            for path in sorted(path for path in layout.rglob("*") if path.is_file()):
                with path.open("rb") as source:
                    archive.addfile(_member(path.relative_to(layout).as_posix(), path.stat().st_size), source)
    return dossier


def _member(name: str, size: int) -> tarfile.TarInfo:
    member = tarfile.TarInfo(name)
    member.size = size
    return member


def _belongs(evidence: Evidence, dossier: BuiltImage) -> bool:
    record = dossier.record
    return (evidence.id, evidence.digest, evidence.lock_sha256) == (record.id, record.digest, record.lock_sha256)


def import_image(
    host: Host,
    project: Project,
    entries: Sequence[Entry],
    source: Path,
    open_engine: Callable[[], Engine] | None,
    *,
    evidence_only: bool,
) -> BuiltImage:
    """Nothing in the project changes until the whole file has been checked. Returns what the project now holds."""
    if not source.is_file():
        raise BadInput(f"{source}: there is no such file. `torchkiln export ID FILE` writes one.")
    try:
        with tarfile.open(source, mode="r:") as archive:
            dossier = _read_dossier(archive, source)
            _check_against_project(project, entries, dossier, source)
            has_image = not evidence_only and _take_image(host, archive, dossier, source)
    except tarfile.TarError as error:
        raise BadInput(f"{source} is not a whole archive from `torchkiln export` ({error}). {_AGAIN}") from error

    image_id, digest = dossier.record.id, dossier.record.digest
    record = read_record(project, image_id)
    if not has_image and (record is None or record.digest != digest):
        raise BadInput(f"{source} has evidence for {image_id} as {digest}, which is not here. Import that image first.")
    if has_image:
        if record is None or record.digest != digest:
            record = structs.replace(dossier.record, image=local_reference(image_id, digest))
        if open_engine:
            engine = open_engine()
            with host.report.step(f"Loading {image_id} into {engine.name}"):
                copy_to_engine(ImageStore(host), engine, digest, record.image)
        for lock in _locks(dossier):
            if not project.lock_file(lock.id).exists():
                write_atomically(project.lock_file(lock.id), lock.encode())
        write_record(project, record)
    for run in _news(dossier, read_evidences(project, image_id)):
        write_evidence(project, run.evidence, {PICTURE_FILE: run.picture} if run.picture else {})
    return read_dossier(project, image_id) or dossier


def _read_dossier(archive: tarfile.TarFile, source: Path) -> BuiltImage:
    member = archive.next()
    if not (member and member.name == DOSSIER_FILE and member.isreg() and member.size <= LARGEST_DOSSIER):
        raise BadInput(f"{source} does not start with {DOSSIER_FILE}. Name a file that `torchkiln export` wrote.")
    stream = archive.extractfile(member)
    assert stream is not None
    dossier = parse_document(stream.read(), BuiltImage, newest=DOSSIER_VERSION, place=str(source), fix=_AGAIN)
    if (dossier.lock.id, dossier.lock.sha256) != (dossier.record.id, dossier.record.lock_sha256):
        raise CheckFailed(f"{source}: its lock is not the one that its image was built from. {_AGAIN}")
    for run in dossier.runs:
        if not _belongs(run.evidence, dossier) or run_of(run.evidence, [run.picture]) != run:
            raise CheckFailed(f"{source}: its evidence from {run.evidence.device} is not its image's. {_AGAIN}")
    return dossier


def _check_against_project(project: Project, entries: Sequence[Entry], dossier: BuiltImage, source: Path) -> None:
    same_commit = "Check out the commit that it was built from"
    entry = next((entry for entry in entries if entry.id == dossier.record.id), None)
    if entry is None:
        raise BadInput(f"{source} holds {dossier.record.id!r}, which {project.matrix_file} lacks. {same_commit}.")
    if stale := stale_because(dossier.lock, entry):
        raise BadInput(f"{source} was built for another {entry.id} than this matrix has ({stale}). {same_commit}.")
    for lock in _locks(dossier):
        if (path := project.lock_file(lock.id)).exists() and read_lock(path) != lock:
            raise BadInput(f"{source} was built from another lock. {same_commit}, or delete {path} to take its lock.")


def _locks(dossier: BuiltImage) -> list[Lock]:
    """A dev image's lock holds that of the image beneath it, and is stale without it."""
    return [dossier.lock, dossier.lock.for_runtime()] if dossier.lock.is_dev else [dossier.lock]


def _take_image(host: Host, archive: tarfile.TarFile, dossier: BuiltImage, source: Path) -> bool:
    """False if the archive holds evidence alone."""
    members = [member for member in archive.getmembers()[1:] if not member.isdir()]
    if not members:
        return False
    for member in members:
        if not (_LAYOUT_FILE.fullmatch(member.name) and member.isreg() and not member.issparse()):
            raise BadInput(f"{source} holds {member.name!r}, which `torchkiln export` never writes. {_AGAIN}")
    require_disk_space(host.cache, 2 * sum(member.size for member in members), "the import")
    record = dossier.record
    with scratch_folder(host) as layout, host.report.step(f"Checking {source}"):
        (layout / "blobs/sha256").mkdir(parents=True)
        for member in members:
            stream = archive.extractfile(member)
            assert stream is not None
            with (layout / member.name).open("wb") as target:
                shutil.copyfileobj(stream, target, 1 << 20)
        if not all((layout / name).exists() for name in ("index.json", "oci-layout")):
            raise tarfile.ReadError("its end is missing")
        image = ImageStore(host).add_layout(layout)
    seen = (image.digest, image.labels.get("torchkiln.id"), image.labels.get("torchkiln.lock"))
    on_its_base = image.diff_ids[: len(record.base.diff_ids)] == record.base.diff_ids
    if seen != (record.digest, record.id, record.lock_sha256) or image.size != record.size or not on_its_base:
        raise CheckFailed(f"{source}: its image ({image.digest}) is not the one that its record describes. {_AGAIN}")
    return True


def _news(dossier: BuiltImage, standing: Sequence[Evidence]) -> list[Run]:
    """Each device keeps its latest run of this image."""
    times = {each.device.key: each.tested_at for each in standing if _belongs(each, dossier)}
    return [run for run in dossier.runs if run.evidence.tested_at > times.get(run.evidence.device.key, "")]
