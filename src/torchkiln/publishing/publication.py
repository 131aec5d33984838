"""The statement that gets signed. It names the image, its tags, and each attachment by digest. Pure."""

import json
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from torchkiln.core.files import parse_document
from torchkiln.core.references import TAG
from torchkiln.oci.spec import Digest
from torchkiln.publishing.provenance import STATEMENT
from torchkiln.publishing.signing import SIGNATURE

PUBLICATION_VERSION = 1
ANNOTATION = "torchkiln.publication"


class Attached(Struct, frozen=True, kw_only=True):
    """The digest of each attachment's manifest."""

    evidence: Digest
    lock: Digest
    sbom: Digest
    provenance: Digest

    @property
    def digests(self) -> set[str]:
        return set(msgspec.structs.astuple(self))


class Publication(Struct, frozen=True, kw_only=True):
    version: int = PUBLICATION_VERSION
    serial: int  # 1 for a digest's first publication; more evidence or more tags make another
    id: str
    # The immutable tag first, then its aliases, then those of earlier publications.
    tags: Annotated[tuple[Annotated[str, Meta(pattern=rf"\A{TAG}\Z")], ...], Meta(min_length=1)]
    attached: Attached
    # What else was attached at the time. GHCR cannot delete it, so the publisher says that it is not theirs.
    disowned: tuple[Digest, ...] = ()
    github: str = ""  # the repository whose workflow signed, as a hint for finding its identity


def to_statement(publication: Publication, repository: str, digest: str) -> bytes:
    """Shaped as `cosign sign -a` would write it, so that `cosign verify` and admission controllers accept it."""
    subject = {
        "name": repository,
        "digest": {"sha256": digest.removeprefix("sha256:")},
        "annotations": {ANNOTATION: msgspec.json.encode(publication).decode()},
    }
    return json.dumps({"_type": STATEMENT, "subject": [subject], "predicateType": SIGNATURE, "predicate": {}}).encode()


def annotation_of(statement: bytes, digest: str) -> bytes | None:
    """None for a statement about another image, and for another tool's."""
    try:
        (subject,) = json.loads(statement)["subject"]
        if f"sha256:{subject['digest']['sha256']}" == digest:
            return str(subject["annotations"][ANNOTATION]).encode()
    except (ValueError, KeyError, TypeError, RecursionError):
        pass
    return None


def claimed_github(annotation: bytes) -> str:
    """Read before the signature is checked, so it proves nothing."""
    try:
        return str(json.loads(annotation)["github"])
    except (ValueError, KeyError, TypeError, RecursionError):
        return ""


def parse_publication(annotation: bytes, place: str) -> Publication:
    fix = "Ask its publisher to publish it again."
    return parse_document(annotation, Publication, newest=PUBLICATION_VERSION, place=place, fix=fix)
