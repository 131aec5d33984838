"""Learns each entry's state from this machine, or from the registry."""

from torchkiln.building.manifest import probe_sha256
from torchkiln.core.errors import BadInput, CheckFailed
from torchkiln.core.host import Host
from torchkiln.core.project import Project
from torchkiln.core.references import Reference
from torchkiln.locking.locks import stored_lock
from torchkiln.matrix.entry import Entry
from torchkiln.publishing.catalog.model import Known, Pull
from torchkiln.publishing.registry import Registry
from torchkiln.publishing.signing import Workflows
from torchkiln.publishing.tags import GPU_UNTESTED
from torchkiln.publishing.trust import Trust
from torchkiln.publishing.verify import verify
from torchkiln.state.built_image import read_dossier
from torchkiln.state.evidence import current, state_of
from torchkiln.state.receipt import read_receipt


def from_project(project: Project, entry: Entry) -> Known:
    dossier, receipt = read_dossier(project, entry.id), read_receipt(project, entry.id)
    if dossier and dossier.record.lock_sha256 != dossier.lock.sha256:
        dossier = None
    earlier = (f"An earlier build is published as {receipt.repository}:{receipt.tag}.",) if receipt else ()
    if dossier is None:
        return Known(entry=entry, state="unbuilt", lock=stored_lock(project, entry), notes=earlier)
    record, evidences = dossier.record, [run.evidence for run in dossier.runs]
    bound = {"lock_sha256": record.lock_sha256, "probe_sha256": probe_sha256()}
    counted = current(record, evidences, **bound)
    pull = None
    if receipt and receipt.digest == record.digest:
        name = receipt.repository
        pull = Pull(alias=f"{name}:{receipt.aliases[0]}", tag=f"{name}:{receipt.tag}", digest=receipt.reference)
    return Known(
        entry=entry,
        state=state_of(record, evidences, **bound),
        lock=dossier.lock,
        digest=record.digest,
        size=record.size,
        runs=[run for run in dossier.runs if run.evidence in counted],
        pull=pull,
        verify=f"torchkiln verify {pull.alias}" if pull else None,
        notes=() if pull else earlier,
    )


def from_registry(host: Host, project: Project, registry: Registry, entry: Entry, trust: Trust) -> Known:
    """Whatever the entry's alias points at, however old, if it verifies."""
    repository, lock = registry.repository, stored_lock(project, entry)
    aliases = (entry.id, entry.id + GPU_UNTESTED) if entry.is_cuda else (entry.id,)
    alias = next((alias for alias in aliases if registry.resolve(alias)), None)
    if alias is None:
        return Known(entry=entry, state="unbuilt", lock=lock)
    try:
        verified = verify(host, registry, Reference(repository, tag=alias), trust)
    except (CheckFailed, BadInput) as error:
        host.report.warn(str(error))
        return Known(entry=entry, state="failed", lock=lock, notes=(str(error),))
    untested = alias != entry.id
    tag = next(tag for tag in verified.publication.tags if verified.digest[7:19] in tag and untested == _untested(tag))
    signer = f"--github {verified.signer.repository}" if isinstance(verified.signer, Workflows) else "--key cosign.pub"
    outdated = lock is not None and lock.sha256 != verified.attachments.lock_sha256
    return Known(
        entry=entry,
        state=verified.outcome,
        lock=verified.attachments.lock,
        digest=verified.digest,
        size=verified.size,
        runs=verified.attachments.runs,
        pull=Pull(alias=repository.at(alias), tag=repository.at(tag), digest=repository.at(verified.digest)),
        verify=f"torchkiln verify {repository.at(alias)} {signer}",
        notes=("Its lock has changed since, and no image of the new lock is published yet.",) if outdated else (),
    )


def _untested(tag: str) -> bool:
    return tag.endswith(GPU_UNTESTED)
