"""What this machine last published for an entry, and where."""

from msgspec import Struct

from torchkiln.core.files import read_document, to_json, write_atomically
from torchkiln.core.project import Project

RECEIPT_VERSION = 1


class Receipt(Struct, frozen=True, kw_only=True):
    version: int = RECEIPT_VERSION
    id: str
    repository: str  # "ghcr.io/example/detectron2"
    digest: str  # the OCI manifest digest, as read back from the registry
    tag: str  # the immutable one
    aliases: tuple[str, ...]
    gpu_untested: bool  # a CUDA image that passed only on the CPU; its tags say so

    @property
    def reference(self) -> str:
        """The image by digest."""
        return f"{self.repository}@{self.digest}"


def read_receipt(project: Project, image_id: str) -> Receipt | None:
    """The receipt may name an older image than the build record does: compare their digests."""
    path = project.state(image_id) / "receipt.json"
    if not path.exists():
        return None
    fix = f"Delete it and run `torchkiln publish {image_id}`."
    return read_document(path, Receipt, newest=RECEIPT_VERSION, fix=fix)


def write_receipt(project: Project, receipt: Receipt) -> None:
    write_atomically(project.make_state(receipt.id) / "receipt.json", to_json(receipt))
