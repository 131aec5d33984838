"""Learns each entry's state from this machine, or from the registry."""

from torchkiln.core.errors import BadInput, CheckFailed
from torchkiln.core.host import Host
from torchkiln.core.project import Project
from torchkiln.core.references import Reference
from torchkiln.locking.locks import stored_lock
from torchkiln.locking.request import stale_because
from torchkiln.matrix.entry import Entry
from torchkiln.publishing.catalog.model import Listing, Pull
from torchkiln.publishing.registry import Registry
from torchkiln.publishing.signing import Workflows
from torchkiln.publishing.tags import GPU_UNTESTED
from torchkiln.publishing.trust import Trust
from torchkiln.publishing.verify import verify
from torchkiln.state.receipt import read_receipt
from torchkiln.state.status import read_status


def from_project(project: Project, entry: Entry) -> Listing:
    status, receipt = read_status(project, entry), read_receipt(project, entry.id)
    record = None if status.state == "unbuilt" else status.record
    notes = [f"Its last build no longer counts: {status.reason}"] if status.record and not record else []
    pull = None
    if receipt and record and receipt.digest == record.digest:
        name = receipt.repository
        pull = Pull(alias=f"{name}:{receipt.aliases[0]}", tag=f"{name}:{receipt.tag}", digest=receipt.reference)
    elif receipt:
        notes.append(f"An earlier build is published as {receipt.repository}:{receipt.tag}.")
    return Listing(
        entry=entry,
        state=status.state,
        lock=status.lock if status.locked else None,
        digest=record.digest if record else None,
        size=record.size if record else None,
        runs=status.runs,
        pull=pull,
        verify=f"torchkiln verify {pull.alias}" if pull else None,
        notes=tuple(notes),
    )


def from_registry(host: Host, project: Project, registry: Registry, entry: Entry, trust: Trust) -> Listing:
    """Whatever the entry's alias points at, however old, if it verifies."""
    repository, lock = registry.repository, stored_lock(project, entry)
    aliases = (entry.id, entry.id + GPU_UNTESTED) if entry.is_cuda else (entry.id,)
    alias = next((alias for alias in aliases if registry.resolve(alias)), None)
    if alias is None:
        return Listing(entry=entry, state="unbuilt", lock=lock)
    try:
        verified = verify(host, registry, Reference(repository, tag=alias), trust)
    except (CheckFailed, BadInput) as error:
        host.report.warn(str(error))
        return Listing(entry=entry, state="failed", lock=lock, notes=(str(error),))
    untested = alias != entry.id
    tag = next(tag for tag in verified.publication.tags if verified.digest[7:19] in tag and untested == _untested(tag))
    signer = f"--github {verified.signer.repository}" if isinstance(verified.signer, Workflows) else "--key cosign.pub"
    outdated = lock and (lock.sha256 != verified.attachments.lock_sha256 or stale_because(lock, entry, project))
    return Listing(
        entry=entry,
        state=verified.outcome,
        lock=verified.attachments.lock,
        digest=verified.digest,
        size=verified.size,
        runs=verified.attachments.runs,
        pull=Pull(alias=repository.at(alias), tag=repository.at(tag), digest=repository.at(verified.digest)),
        verify=f"torchkiln verify {repository.at(alias)} {signer}",
        notes=("Its entry or lock has changed since, and no image of the new one is published yet.",)
        if outdated
        else (),
    )


def _untested(tag: str) -> bool:
    return tag.endswith(GPU_UNTESTED)
