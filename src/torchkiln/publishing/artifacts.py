"""OCI artifacts that refer to an image. The same files always give the same digest."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import msgspec
from msgspec import Struct

from torchkiln.core.files import sha256_of
from torchkiln.oci.spec import MANIFEST_TYPE, Descriptor, Index

_EMPTY, _EMPTY_TYPE = b"{}", "application/vnd.oci.empty.v1+json"
_TITLE = "org.opencontainers.image.title"


def digest_of(content: bytes) -> str:
    return f"sha256:{sha256_of(content)}"


class Manifest(Struct, frozen=True, kw_only=True, rename="camel", omit_defaults=True):
    """Loose enough for whatever another tool may have attached."""

    schema_version: int
    media_type: str = ""
    artifact_type: str = ""
    config: Descriptor | None = None
    layers: tuple[Descriptor, ...] = ()
    subject: Descriptor | None = None
    annotations: dict[str, str] = {}

    @property
    def size(self) -> int:
        return sum(part.size for part in (self.config, *self.layers) if part)


def describe(content: bytes, media_type: str, title: str = "") -> Descriptor:
    annotations = {_TITLE: title} if title else None
    return Descriptor(media_type=media_type, digest=digest_of(content), size=len(content), annotations=annotations)


@dataclass(frozen=True)
class File:
    name: str
    media_type: str
    content: bytes


@dataclass(frozen=True)
class Artifact:
    kind: str  # its artifactType
    subject: Descriptor
    files: Sequence[File]
    annotations: tuple[tuple[str, str], ...] = ()

    @cached_property
    def manifest(self) -> bytes:
        return msgspec.json.encode(
            Manifest(
                schema_version=2,
                media_type=MANIFEST_TYPE,
                artifact_type=self.kind,
                config=describe(_EMPTY, _EMPTY_TYPE),
                layers=tuple(describe(file.content, file.media_type, file.name) for file in self.files),
                subject=self.subject,
                annotations=dict(self.annotations),
            )
        )

    @property
    def digest(self) -> str:
        return digest_of(self.manifest)

    def write_layout(self, folder: Path) -> None:
        """An OCI layout without the subject, which the registry must hold already."""
        blobs = folder / "blobs" / "sha256"
        blobs.mkdir(parents=True)
        for content in (self.manifest, _EMPTY, *(file.content for file in self.files)):
            (blobs / sha256_of(content)).write_bytes(content)
        (folder / "index.json").write_bytes(
            msgspec.json.encode(Index(manifests=(describe(self.manifest, MANIFEST_TYPE),)))
        )
        (folder / "oci-layout").write_text('{"imageLayoutVersion": "1.0.0"}')
