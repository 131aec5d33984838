"""Pushes an admitted image: the bytes, then what vouches for them, and only then the names."""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from torchkiln.building.manifest import probe_sha256
from torchkiln.core.errors import CheckFailed, KilnError
from torchkiln.core.host import Host
from torchkiln.core.project import Project
from torchkiln.core.references import Reference, Repository
from torchkiln.core.scratch import scratch_folder
from torchkiln.locking.request import stale_because
from torchkiln.matrix.entry import Entry
from torchkiln.oci.store import ImageStore, StoredImage
from torchkiln.publishing.artifacts import describe
from torchkiln.publishing.attachments import Attachments, signature_artifact
from torchkiln.publishing.dpkg import read_dpkg_status
from torchkiln.publishing.gate import Admission, admit, refuse
from torchkiln.publishing.provenance import make_provenance
from torchkiln.publishing.publication import Attached, Publication, to_statement
from torchkiln.publishing.registry import Absent, Denied, Registry
from torchkiln.publishing.sbom import make_sbom
from torchkiln.publishing.signing import Signer, Workflows, sign
from torchkiln.publishing.tags import Tags, tags_for
from torchkiln.publishing.trust import Trust
from torchkiln.publishing.verify import newest_whole, survey, verify
from torchkiln.state.built_image import Run, read_dossier
from torchkiln.state.receipt import Receipt, write_receipt


@dataclass(frozen=True)
class Plan:
    entry: Entry
    admission: Admission
    image: StoredImage
    tags: Tags

    def receipt(self, repository: Repository) -> Receipt:
        return Receipt(
            id=self.entry.id,
            repository=str(repository),
            digest=self.image.digest,
            tag=self.tags.immutable,
            aliases=self.tags.aliases,
            gpu_untested=self.admission.gpu_untested,
        )


def plan_publishing(host: Host, project: Project, entry: Entry, *, allow_gpu_untested: bool) -> Plan:
    """Puts the image to the gate. Needs no network and no engine."""
    dossier = read_dossier(project, entry.id)
    stale_lock = stale_because(dossier.lock, entry, project) if dossier else None
    admission = admit(
        entry, dossier, probe_sha256=probe_sha256(), stale_lock=stale_lock, allow_gpu_untested=allow_gpu_untested
    )
    digest = admission.dossier.record.digest
    image = ImageStore(host).get(digest)
    if image is None:
        refuse(entry, f"the tested image {digest} is no longer in the cache. Run `torchkiln build {entry.id}`.")
    tags = tags_for(entry, admission.dossier.lock, digest, gpu_untested=admission.gpu_untested)
    return Plan(entry, admission, image, tags)


def publish(host: Host, project: Project, registry: Registry, plan: Plan, signer: Signer) -> bool:
    """Whether anything in the registry changed. Safe to run again after any failure."""
    digest, repository = plan.image.digest, registry.repository
    with host.report.step(f"Pushing {plan.entry.id} ({plan.image.size / 1e6:.0f} MB) to {repository}"):
        pushed = _push(host, registry, digest)
    standing = {tag: registry.resolve(tag) for tag in plan.tags.all}
    if standing[plan.tags.immutable] not in (None, digest):
        refuse(
            plan.entry,
            f"the immutable tag {repository.at(plan.tags.immutable)} already names other bytes "
            f"({standing[plan.tags.immutable]}). Find out who pushed them, and delete that tag if they are wrong.",
        )
    with host.report.step(f"Attaching its evidence, signed by {signer.identity}"):
        vouched = _vouch(host, registry, plan, signer)
        verify(host, registry, Reference(repository, digest=digest), Trust((signer.identity,)))
    moving = [tag for tag in plan.tags.all if standing[tag] != digest]
    for tag in moving:
        registry.tag(digest, tag)
        if (seen := registry.resolve(tag)) != digest:
            raise CheckFailed(f"{repository.at(tag)} reads back as {seen}, not {digest}. Publish again.")
    write_receipt(project, plan.receipt(repository))
    return pushed or vouched or bool(moving)


def _push(host: Host, registry: Registry, digest: str) -> bool:
    with suppress(Denied):  # some registries deny reading a repository until the first push has made it
        if registry.resolve(digest):
            return False
    with scratch_folder(host) as layout:
        store = ImageStore(host)
        store.write_layout(digest, layout, "image")
        try:
            registry.push(layout, digest)
        except KilnError:
            store.verify(digest)  # a damaged blob of ours would look like the registry's fault
            raise
    return True


def _vouch(host: Host, registry: Registry, plan: Plan, signer: Signer) -> bool:
    """Adds a publication, unless the standing one already says all that this one would."""
    digest = plan.image.digest
    found = survey(host, registry, digest, Trust((signer.identity,)))
    earlier: Attachments | None = None
    tags, runs = plan.tags.all, plan.admission.runs
    if found.signed:
        with suppress(Absent):
            signed, earlier = newest_whole(registry, found)
            if (
                signed == found.signed[0]
                and signed.publication.attached.digests <= found.attachments
                and set(tags) <= set(signed.publication.tags)
                and _claims(runs) <= _claims(earlier.runs)
                and found.strangers <= found.disowned
            ):
                return False
            tags = tuple(dict.fromkeys((*tags, *signed.publication.tags)))
            runs = tuple({run.evidence.device.key: run for run in (*earlier.runs, *runs)}.values())
    for stranger in sorted(found.strangers - found.disowned):
        host.report.warn(f"{registry.repository.at(stranger)} is attached to this image and not ours; disowning it")

    image = describe(plan.image.manifest, plan.image.media_type)
    artifacts = _attachments(host, plan, registry.repository, runs).as_artifacts(image)
    attached = Attached(**{role: artifact.digest for role, artifact in artifacts.items()})
    publication = Publication(
        serial=1 + max((each.publication.serial for each in found.signed), default=0),
        id=plan.entry.id,
        tags=tags,
        attached=attached,
        disowned=tuple(sorted(found.strangers - attached.digests)),
        github=signer.identity.repository if isinstance(signer.identity, Workflows) else "",
    )
    bundle = sign(host, signer, to_statement(publication, str(registry.repository), digest), digest)
    # The signature goes first, so that no attachment of ours ever stands uncovered.
    for artifact in (signature_artifact(image, bundle), *artifacts.values()):
        registry.attach(artifact)
    return True


def _claims(runs: Iterable[Run]) -> set[object]:
    """What the evidence says, times aside: a weekly run that finds the same adds nothing."""
    return {
        (each.device, each.outcome, each.probe_sha256, frozenset((check.name, check.status) for check in each.checks))
        for each in (run.evidence for run in runs)
    }


def _attachments(host: Host, plan: Plan, repository: Repository, runs: tuple[Run, ...]) -> Attachments:
    record, lock = plan.admission.dossier.record, plan.admission.dossier.lock
    # Above the base, only locked Debian packages change dpkg's database, and those layers are large.
    has_debs = any(file.kind == "deb" for file in lock.files)
    layers = plan.image.layers if has_debs else plan.image.layers[: len(record.base.diff_ids)]
    status, distribution = read_dpkg_status(ImageStore(host).blob(layer.digest) for layer in layers)
    return Attachments(
        runs=runs,
        lock_file=lock.encode(),
        sbom=make_sbom(record, lock, dpkg_status=status, distribution=distribution),
        provenance=make_provenance(record, lock, str(repository), os.environ),
    )
