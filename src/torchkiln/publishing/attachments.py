"""The four attachments of a published image, each under the type by which other tools look for it."""

from collections.abc import Iterable
from dataclasses import dataclass

from torchkiln.core.errors import CheckFailed
from torchkiln.core.files import sha256_of
from torchkiln.locking.lockfile import Lock, parse_lock
from torchkiln.oci.spec import Descriptor
from torchkiln.publishing.artifacts import Artifact, File
from torchkiln.publishing.publication import Attached
from torchkiln.publishing.registry import Registry
from torchkiln.publishing.signing import BUNDLE, SIGNATURE
from torchkiln.state.built_image import Run, run_of
from torchkiln.state.evidence import parse_evidence

EVIDENCE = "application/vnd.torchkiln.evidence.v1+json"
LOCK = "application/vnd.torchkiln.lock.v1+json"
SBOM = "application/vnd.cyclonedx+json"
PROVENANCE = "application/vnd.in-toto+json"
PICTURE = "image/png"


@dataclass(frozen=True, kw_only=True)
class Attachments:
    runs: tuple[Run, ...]
    lock_file: bytes
    sbom: bytes
    provenance: bytes

    @property
    def lock(self) -> Lock:
        return parse_lock(self.lock_file, "the attached lock")

    @property
    def lock_sha256(self) -> str:
        return sha256_of(self.lock_file)

    def files(self) -> dict[str, list[File]]:
        """By the field names of `Attached`."""
        return {
            "evidence": list(_files_of(self.runs)),
            "lock": [File("lock.json", LOCK, self.lock_file)],
            "sbom": [File("sbom.cdx.json", SBOM, self.sbom)],
            "provenance": [File("provenance.json", PROVENANCE, self.provenance)],
        }

    def as_artifacts(self, image: Descriptor) -> dict[str, Artifact]:
        return {role: Artifact(files[0].media_type, image, files) for role, files in self.files().items()}


def _files_of(runs: Iterable[Run]) -> Iterable[File]:
    for run in sorted(runs, key=lambda run: run.evidence.device.key):
        yield File(f"evidence-{run.evidence.device.key}.json", EVIDENCE, run.evidence.encode())
        if run.picture:
            yield File(f"prediction-{run.evidence.device.key}.png", PICTURE, run.picture)


def signature_artifact(image: Descriptor, bundle: bytes) -> Artifact:
    annotations = (("dev.sigstore.bundle.content", "dsse-envelope"), ("dev.sigstore.bundle.predicateType", SIGNATURE))
    return Artifact(BUNDLE, image, [File("", BUNDLE, bundle)], annotations)


def fetch_attachments(registry: Registry, attached: Attached) -> Attachments:
    """Every byte is checked against a digest that the signature covers."""

    def files(role: str, *kinds: str) -> list[list[bytes]]:
        try:
            layers = registry.manifest(getattr(attached, role)).layers
            found = [[registry.blob(layer) for layer in layers if layer.media_type == kind] for kind in kinds]
        except CheckFailed as error:
            raise type(error)(f"its {role} attachment is not what was signed: {error}") from error
        if not found[0]:
            raise CheckFailed(f"its {role} attachment is empty.")
        return found

    evidences, pictures = files("evidence", EVIDENCE, PICTURE)
    return Attachments(
        runs=tuple(run_of(parse_evidence(content, "the attached evidence"), pictures) for content in evidences),
        lock_file=files("lock", LOCK)[0][0],
        sbom=files("sbom", SBOM)[0][0],
        provenance=files("provenance", PROVENANCE)[0][0],
    )
