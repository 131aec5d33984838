"""Copies images between an engine and the image store in the cache."""

import re

from torchkiln.core.errors import BadInput, InfrastructureFailed
from torchkiln.core.platform import TARGET
from torchkiln.core.references import qualified
from torchkiln.core.scratch import scratch_folder
from torchkiln.engines.protocol import Engine, ImageInfo
from torchkiln.oci import spec
from torchkiln.oci.blobs import chunks_of
from torchkiln.oci.layers import Layer
from torchkiln.oci.spec import StoredImage, hex_of
from torchkiln.oci.store import ImageStore

_BLOB_NAME = re.compile(r"(?:blobs/sha256/)?([0-9a-f]{64})(?:\.json)?")


def copy_from_engine(store: ImageStore, engine: Engine, reference: str) -> StoredImage:
    """Copy an image out of the engine, reading as little of it as the engine allows."""
    info = inspect_or_fail(engine, reference)
    if engine.keeps_manifests:
        return _copy_unchanged(store, engine, info)
    return store.assemble(*config_and_layers(store, engine, info))


def digest_in_engine(store: ImageStore, engine: Engine, reference: str) -> str:
    """The digest of any image in the engine: the one it was stored or pulled under, or else the one it gets now."""
    info = inspect_or_fail(engine, reference)
    if not engine.keeps_manifests:
        pulled = [name.partition("@")[2] for name in info.repo_digests]
        stored = store.added(hex_of(info.id))[::-1]
        named = [digest for digest in pulled if reference.endswith(digest)]
        named += [digest for digest in stored if hex_of(digest)[:12] in reference]
        if known := named or [digest for digest in pulled if digest in stored] or stored or pulled:
            return known[0]
    return copy_from_engine(store, engine, reference).digest


def config_and_layers(store: ImageStore, engine: Engine, info: ImageInfo) -> tuple[bytes, list[Layer]]:
    """An image's config and layers, from an engine that keeps no manifests. Only new layers are compressed."""
    layers = {diff_id: layer for diff_id in info.diff_ids if (layer := store.layers.get(diff_id))}
    config = store.blobs.read(info.id)

    def is_complete() -> bool:
        return config is not None and layers.keys() >= set(info.diff_ids)

    if not is_complete():
        with engine.export(info.id, set(layers)) as files:
            for name, size, content in files:
                digest = _digest_in(name)
                # Docker 24 does not name layers by their content.
                if name.endswith("/layer.tar") or (digest in info.diff_ids and digest not in layers):
                    layer = store.layers.add(content)
                    layers[layer.diff_id] = layer
                elif digest and digest not in info.diff_ids and size < spec.LARGEST_DOCUMENT:
                    document = content.read()
                    # Podman rewrites a Docker image's config as OCI, under another digest.
                    if digest == info.id or (engine.name != "docker" and b'"diff_ids"' in document):
                        config = document
                        store.blobs.write([config])
                if is_complete():
                    break
    if config is None or not is_complete():
        raise InfrastructureFailed(f"{engine.name} left parts out when it saved {info.id}. Remove it and retry.")
    return config, [layers[diff_id] for diff_id in info.diff_ids]


def copy_to_engine(store: ImageStore, engine: Engine, digest: str, reference: str) -> None:
    image = store.require(digest)
    engine_id = digest if engine.keeps_manifests else image.config_digest
    if engine.inspect(engine_id):
        engine.tag(engine_id, reference)
        return
    try:
        with scratch_folder(store.host) as layout:
            store.write_layout(digest, layout, qualified(reference))
            engine.load(layout, reference)
    except InfrastructureFailed:
        store.verify(digest)
        raise


def _copy_unchanged(store: ImageStore, engine: Engine, info: ImageInfo) -> StoredImage:
    if image := store.resolve(info.id):
        return store.register(image.digest)
    with engine.export(info.id, ()) as files:
        for name, size, content in files:
            if (digest := _digest_in(name)) and not store.blobs.has(digest, size):
                store.blobs.write(chunks_of(content), expected=digest, place=f"A blob that {engine.name} saved")
    if image := store.resolve(info.id):
        return store.register(image.digest)
    raise InfrastructureFailed(f"{engine.name} holds no complete {TARGET} image for {info.id}. Pull it again.")


def inspect_or_fail(engine: Engine, reference: str) -> ImageInfo:
    if info := engine.inspect(reference):
        return info
    raise BadInput(f"{engine.name} has no image {reference}. Build it, or run `{engine.command} pull {reference}`.")


def _digest_in(name: str) -> str | None:
    found = _BLOB_NAME.fullmatch(name)
    return f"sha256:{found[1]}" if found else None
