"""Reads a published image's signatures and attachments, and believes only what a trusted signature covers."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from torchkiln.core.errors import CheckFailed
from torchkiln.core.host import Host
from torchkiln.core.references import Reference
from torchkiln.publishing.artifacts import Manifest
from torchkiln.publishing.attachments import Attachments, fetch_attachments
from torchkiln.publishing.publication import Publication, annotation_of, claimed_github, parse_publication
from torchkiln.publishing.registry import Absent, Registry
from torchkiln.publishing.signing import BUNDLE, Identity, is_signed_by, open_bundle
from torchkiln.publishing.tags import GPU_UNTESTED
from torchkiln.publishing.trust import Trust
from torchkiln.state.evidence import Evidence


@dataclass(frozen=True)
class Signed:
    publication: Publication
    signer: Identity


@dataclass(frozen=True)
class Referrers:
    """What refers to an image."""

    signed: tuple[Signed, ...]  # newest first
    other_signatures: int  # anyone may sign an image, so these are no fault
    attachments: frozenset[str]

    @property
    def unsigned(self) -> frozenset[str]:
        """Attachments that no trusted signature covers."""
        return self.attachments.difference(*(each.publication.attached.digests for each in self.signed))

    @property
    def disowned(self) -> frozenset[str]:
        return frozenset().union(*(each.publication.disowned for each in self.signed))


@dataclass(frozen=True, kw_only=True)
class Verified:
    reference: Reference
    digest: str
    size: int  # compressed bytes
    publication: Publication
    signer: Identity
    attachments: Attachments
    warnings: tuple[str, ...]

    @property
    def evidences(self) -> list[Evidence]:
        return [run.evidence for run in self.attachments.runs]

    @property
    def outcome(self) -> Literal["passed-gpu", "passed-cpu"]:
        return "passed-gpu" if any(each.outcome == "passed-gpu" for each in self.evidences) else "passed-cpu"

    @property
    def gpu_untested(self) -> bool:
        return self.attachments.lock.stack.cuda != "cpu" and self.outcome != "passed-gpu"


def read_referrers(host: Host, registry: Registry, digest: str, trust: Trust) -> Referrers:
    signed, other_signatures, attachments = [], 0, set()
    for referrer in sorted(registry.referrers(digest)):
        manifest = None
        with suppress(CheckFailed):
            manifest = registry.manifest(referrer)
        if manifest is None or [layer.media_type for layer in manifest.layers] != [BUNDLE] or _has_other_type(manifest):
            attachments.add(referrer)
        elif found := _signed(host, registry, manifest, digest, trust):
            signed.append(found)
        else:
            other_signatures += 1
    signed.sort(key=lambda each: -each.publication.serial)
    return Referrers(tuple(signed), other_signatures, frozenset(attachments))


def _has_other_type(manifest: Manifest) -> bool:
    """Whether other tools would take it for something else than a signature, such as an SBOM."""
    return manifest.artifact_type != BUNDLE


def _signed(host: Host, registry: Registry, manifest: Manifest, digest: str, trust: Trust) -> Signed | None:
    try:
        bundle = open_bundle(registry.blob(manifest.layers[0]))
    except CheckFailed:
        return None
    if bundle is None or (annotation := annotation_of(bundle.statement, digest)) is None:
        return None
    for identity in trust.candidates(claimed_github(annotation)):
        if is_signed_by(host, identity, bundle, digest):
            return Signed(parse_publication(annotation, f"The signature of {registry.repository.at(digest)}"), identity)
    return None


def newest_complete(registry: Registry, found: Referrers) -> tuple[Signed, Attachments]:
    """The signature is pushed first, so a publish that was cut short leaves the previous publication in force."""
    for signed in found.signed[:-1]:
        with suppress(Absent):
            return signed, fetch_attachments(registry, signed.publication.attached)
    return found.signed[-1], fetch_attachments(registry, found.signed[-1].publication.attached)


def verify(host: Host, registry: Registry, reference: Reference, trust: Trust) -> Verified:
    digest = _digest_of(registry, reference)
    found = read_referrers(host, registry, digest, trust)
    try:
        if not found.signed:
            others = f", only {found.other_signatures} by others or damaged" if found.other_signatures else ""
            raise CheckFailed(f"it has no signature by {trust}{others}. Check --key or --github.")
        signed, attachments = newest_complete(registry, found)
        if added := sorted(found.unsigned - found.disowned):
            raise CheckFailed(f"the signature does not cover the attachment {', '.join(added)}.")
        warnings = [f"the attachment {each} is not the publisher's; ignore it" for each in sorted(found.unsigned)]
        if signed != found.signed[0]:
            warnings.append("a later publication of this image is incomplete; this is the one before it")
        verified = Verified(
            reference=reference,
            digest=digest,
            size=registry.manifest(digest).size,
            publication=signed.publication,
            signer=signed.signer,
            attachments=attachments,
            warnings=tuple(warnings),
        )
        for problem in problems_of(verified):
            raise CheckFailed(problem)
    except CheckFailed as error:
        raise CheckFailed(f"{reference} does not verify: {error} Do not rely on this image.") from error
    return verified


def problems_of(verified: Verified) -> Iterator[str]:
    """What is wrong with attachments that are truly the publisher's. Pure."""
    tag, publication = verified.reference.tag, verified.publication
    for evidence in verified.evidences:
        if evidence.digest != verified.digest:
            yield f"the evidence from {evidence.device} belongs to another image ({evidence.digest})."
        if evidence.lock_sha256 != verified.attachments.lock_sha256:
            yield f"the evidence from {evidence.device} belongs to another lock than the attached one."
    if not any(evidence.passed for evidence in verified.evidences):
        yield "its evidence shows no pass."
    if verified.gpu_untested and not all(name.endswith(GPU_UNTESTED) for name in publication.tags):
        yield "it is a CUDA image with no pass on a GPU, and its tags do not say so."
    if tag and tag not in publication.tags:
        yield (
            f"the tag {tag} points at an image that was published as {', '.join(publication.tags)}. "
            "If you gave it that tag yourself, verify it by digest."
        )


def _digest_of(registry: Registry, reference: Reference) -> str:
    digest = registry.resolve(reference.digest or reference.tag or "")
    if digest is None:
        raise Absent(f"{reference} is not in the registry. Check its name and tag.")
    return digest
