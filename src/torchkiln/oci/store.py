"""The cache's own store of OCI images. It gives an image one digest on every engine, and publishing pushes from it."""

import errno
import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from torchkiln.core.errors import BadInput, CheckFailed, InfrastructureFailed
from torchkiln.core.files import sha256_of
from torchkiln.core.host import Host
from torchkiln.core.platform import TARGET
from torchkiln.core.references import qualified
from torchkiln.oci import spec
from torchkiln.oci.blobs import Blobs, chunks_of
from torchkiln.oci.layers import CompressedLayers, Layer
from torchkiln.oci.spec import Descriptor, StoredImage, hex_of

__all__ = ["ImageStore", "StoredImage"]


class ImageStore:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.folder = host.cache / "oci"
        self.blobs = Blobs(host, self.folder / "blobs/sha256")
        self.layers = CompressedLayers(self.blobs, self.folder / "layers")

    def blob(self, digest: str) -> Path:
        return self.blobs.path(digest)

    def get(self, digest: str) -> StoredImage | None:
        """The image, if every part of it is here."""
        content = self.blobs.read(digest)
        if content is None or not spec.has_field(content, "layers"):
            return None
        manifest = spec.decode(content, spec.Manifest, digest)
        config_content = self.blobs.read(manifest.config.digest)
        if config_content is None or not all(self.blobs.has(layer.digest, layer.size) for layer in manifest.layers):
            return None
        config = spec.decode(config_content, spec.Config, manifest.config.digest)
        return StoredImage(
            digest=digest,
            size=sum(part.size for part in (manifest.config, *manifest.layers)),
            manifest=content,
            media_type=manifest.media_type,
            config_digest=manifest.config.digest,
            layers=manifest.layers,
            diff_ids=config.rootfs.diff_ids,
            labels=config.config.labels or {},
        )

    def require(self, digest: str) -> StoredImage:
        if image := self.get(digest):
            return image
        raise InfrastructureFailed(f"{self.folder} no longer holds the image {digest}. Build or import it again.")

    def digests(self) -> list[str]:
        """Every image that was added, complete or not, oldest first."""
        return self.added("*")

    def assemble(self, config: bytes, layers: Sequence[Layer]) -> StoredImage:
        manifest = spec.Manifest(
            config=Descriptor(spec.CONFIG_TYPE, *self.blobs.write([config])),
            layers=tuple(layer.descriptor for layer in layers),
        )
        return self.register(self.blobs.write([msgspec.json.encode(manifest)])[0])

    def add_layout(self, folder: Path) -> StoredImage:
        """Import an OCI layout's one image for the target platform, checking every blob against its digest."""

        def copy(part: Descriptor) -> None:
            path = folder / "blobs/sha256" / hex_of(part.digest)
            if not path.is_file() or path.stat().st_size != part.size:
                raise CheckFailed(f"The image's blob {part.digest} is missing or cut short. Fetch the image again.")
            with path.open("rb") as stream:
                self.blobs.write(chunks_of(stream), expected=part.digest, place="A blob of the image")

        def read(part: Descriptor) -> bytes:
            if part.size > spec.LARGEST_DOCUMENT:
                raise CheckFailed(f"{part.digest} is too large for a manifest or config ({part.size} bytes).")
            copy(part)
            return self.blob(part.digest).read_bytes()

        if not (folder / "index.json").is_file():
            raise BadInput(f"{folder} is not an OCI layout: it has no index.json.")
        entry = _only_image((folder / "index.json").read_bytes(), "index.json")
        while spec.is_index(entry.media_type):
            entry = _only_image(read(entry), entry.digest)
        manifest = spec.decode(read(entry), spec.Manifest, entry.digest)
        read(manifest.config)
        for layer in manifest.layers:
            copy(layer)
        return self.register(entry.digest)

    def write_layout(self, digest: str, folder: Path, name: str) -> None:
        """An OCI layout of hard links, or of copies on another file system. `name` is a tag or a full reference."""
        image = self.require(digest)
        (folder / "blobs/sha256").mkdir(parents=True, exist_ok=True)
        for blob in image.blobs:
            _link(self.blob(blob), folder / "blobs/sha256" / hex_of(blob))
        annotations = {"org.opencontainers.image.ref.name": name}
        if ":" in name or "/" in name:
            annotations["io.containerd.image.name"] = qualified(name)
        spec.write_index(folder, Descriptor(image.media_type, digest, len(image.manifest), annotations))

    def verify(self, digest: str) -> None:
        """Read every blob. A damaged one is dropped, so that the next build or import replaces it."""
        damaged = [blob for blob in self.require(digest).blobs if sha256_of(self.blob(blob)) != hex_of(blob)]
        for blob in damaged:
            self.blob(blob).unlink(missing_ok=True)
        if damaged:
            raise InfrastructureFailed(
                f"{self.blob(damaged[0])} was damaged and has been removed. Build or import the image again."
            )

    def forget(self, digest: str) -> None:
        """Drop an image, and those of its blobs that no other image has."""
        image = self.get(digest)
        for marker in self.folder.glob(f"images/*/{hex_of(digest)}"):
            marker.unlink(missing_ok=True)
        others = filter(None, map(self.get, self.digests()))
        for blob in set(image.blobs if image else ()).difference(*(other.blobs for other in others)):
            self.blob(blob).unlink(missing_ok=True)

    def resolve(self, digest: str) -> StoredImage | None:
        content = self.blobs.read(digest)
        if content and spec.has_field(content, "manifests"):
            return self.resolve(_only_image(content, digest).digest)
        return self.get(digest)

    def register(self, digest: str) -> StoredImage:
        image = self.require(digest)
        marker = self.folder / "images" / hex_of(image.config_digest) / hex_of(digest)
        marker.parent.mkdir(parents=True, exist_ok=True)
        marker.touch()
        return image

    def added(self, config: str) -> list[str]:
        times = {}
        for marker in self.folder.glob(f"images/{config}/*"):
            with suppress(FileNotFoundError):
                times[f"sha256:{marker.name}"] = marker.stat().st_mtime_ns
        return sorted(times, key=times.__getitem__)


def _only_image(index: bytes, place: str) -> Descriptor:
    entries = {entry.digest: entry for entry in spec.decode(index, spec.Index, place).for_target()}
    if len(entries) != 1:
        raise CheckFailed(f"{place} lists {len(entries)} {TARGET} images, and torchkiln needs exactly one.")
    return next(iter(entries.values()))


def _link(source: Path, target: Path) -> None:
    target.unlink(missing_ok=True)
    try:
        target.hardlink_to(source)
    except OSError as error:
        if error.errno not in (errno.EXDEV, errno.EPERM, errno.EMLINK, errno.ENOTSUP):
            raise
        shutil.copyfile(source, target)
