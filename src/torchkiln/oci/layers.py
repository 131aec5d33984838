"""Compresses layers for the engines that keep them uncompressed, and remembers the results."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

import msgspec
import zstandard

from torchkiln.core.files import write_atomically
from torchkiln.oci.archives import Header, pieces_of, with_time
from torchkiln.oci.blobs import Blobs
from torchkiln.oci.spec import ZSTD_LAYER_TYPE, Descriptor, Digest, hex_of

LEVEL = 3
MOST_THREADS = 8  # each holds a few jobs in memory


class Layer(msgspec.Struct, frozen=True, kw_only=True):
    """A note that can always be made again, so one that does not decode counts as missing."""

    diff_id: Digest
    digest: Digest
    size: int
    tar_size: int
    newest: int  # the latest modification time of any file

    @property
    def descriptor(self) -> Descriptor:
        return Descriptor(ZSTD_LAYER_TYPE, self.digest, self.size)


def compress(chunks: Iterable[bytes], threads: int) -> Iterator[bytes]:
    """zstd writes the same bytes with any number of worker threads, but other bytes with none."""
    stream = zstandard.ZstdCompressor(level=LEVEL, threads=max(1, min(threads, MOST_THREADS))).compressobj()
    yield from map(stream.compress, chunks)
    yield stream.flush()


class CompressedLayers:
    def __init__(self, blobs: Blobs, folder: Path) -> None:
        self._blobs = blobs
        # A digest must not depend on what another zstd left in the cache.
        self._folder = folder / f"zstd-{'.'.join(map(str, zstandard.ZSTD_VERSION))}-{LEVEL}"

    def get(self, diff_id: str) -> Layer | None:
        return self._recall(hex_of(diff_id))

    def add(self, tar: IO[bytes]) -> Layer:
        return self._add(pieces_of(tar))

    def clamped(self, layer: Layer, epoch: int) -> Layer:
        """The layer with no file newer than `epoch`."""
        if layer.newest <= epoch:
            return layer
        note = f"{hex_of(layer.diff_id)}-{epoch}"
        if known := self._recall(note):
            return known
        with zstandard.open(self._blobs.path(layer.digest)) as tar:
            result = self._add(
                with_time(piece, epoch) if isinstance(piece, Header) and piece.time > epoch else piece
                for piece in pieces_of(tar)
            )
        write_atomically(self._folder / note, msgspec.json.encode(result))
        return result

    def _recall(self, note: str) -> Layer | None:
        try:
            layer = msgspec.json.decode((self._folder / note).read_bytes(), type=Layer)
        except (FileNotFoundError, msgspec.DecodeError):
            return None
        return layer if self._blobs.has(layer.digest, layer.size) else None

    def _add(self, pieces: Iterable[bytes]) -> Layer:
        hasher = hashlib.sha256()
        tar_size = newest = 0

        def measured() -> Iterator[bytes]:
            nonlocal tar_size, newest
            for piece in pieces:
                hasher.update(piece)
                tar_size += len(piece)
                if isinstance(piece, Header):
                    newest = max(newest, piece.time)
                yield piece

        digest, size = self._blobs.write(compress(measured(), os.cpu_count() or 1))
        diff_id = f"sha256:{hasher.hexdigest()}"
        layer = Layer(diff_id=diff_id, digest=digest, size=size, tar_size=tar_size, newest=newest)
        write_atomically(self._folder / hex_of(diff_id), msgspec.json.encode(layer))
        return layer
