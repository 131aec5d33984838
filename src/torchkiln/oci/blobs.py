"""Files named by their sha256. Each appears whole or not at all, so several processes can share them."""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from torchkiln.core.errors import BadInput, CheckFailed
from torchkiln.core.host import Host
from torchkiln.core.scratch import scratch_folder
from torchkiln.oci.spec import DIGEST_PATTERN, LARGEST_DOCUMENT, hex_of

CHUNK = 1 << 20


def chunks_of(stream: IO[bytes]) -> Iterator[bytes]:
    while chunk := stream.read(CHUNK):
        yield chunk


class Blobs:
    def __init__(self, host: Host, folder: Path) -> None:
        self._host = host
        self.folder = folder

    def path(self, digest: str) -> Path:
        if not re.match(DIGEST_PATTERN, digest):
            raise BadInput(f"{digest!r} is not a digest. One is sha256: and 64 hexadecimal digits.")
        return self.folder / hex_of(digest)

    def has(self, digest: str, size: int) -> bool:
        try:
            return self.path(digest).stat().st_size == size
        except FileNotFoundError:
            return False

    def read(self, digest: str) -> bytes | None:
        """A small blob, unless it is missing or damaged."""
        try:
            if self.path(digest).stat().st_size > LARGEST_DOCUMENT:
                return None
            content = self.path(digest).read_bytes()
        except FileNotFoundError:
            return None
        if hashlib.sha256(content).hexdigest() == hex_of(digest):
            return content
        self.path(digest).unlink(missing_ok=True)
        return None

    def write(self, chunks: Iterable[bytes], *, expected: str | None = None, place: str = "") -> tuple[str, int]:
        """Returns the digest and the size."""
        hasher = hashlib.sha256()
        with scratch_folder(self._host) as scratch:
            with (scratch / "blob").open("wb") as draft:
                for chunk in chunks:
                    hasher.update(chunk)
                    draft.write(chunk)
                size = draft.tell()
                draft.flush()
                os.fsync(draft.fileno())
            digest = f"sha256:{hasher.hexdigest()}"
            self._keep(scratch / "blob", digest, expected, place)
        return digest, size

    @contextmanager
    def receiving(self) -> Iterator[Path]:
        """An OCI layout for another program to write into. Links to these blobs spare it writing them again."""
        with scratch_folder(self._host) as layout:
            (folder := layout / "blobs/sha256").mkdir(parents=True)
            for blob in self.folder.glob("*"):
                (folder / blob.name).symlink_to(blob.absolute())
            yield layout
            for blob in [path for path in folder.iterdir() if not path.is_symlink()]:
                with blob.open("rb") as stream:
                    digest = f"sha256:{hashlib.file_digest(stream, 'sha256').hexdigest()}"
                    os.fsync(stream.fileno())
                self._keep(blob, digest, f"sha256:{blob.name}", "A blob that the build wrote")

    def _keep(self, draft: Path, digest: str, expected: str | None, place: str) -> None:
        if expected not in (None, digest):
            raise CheckFailed(f"{place} is damaged: it should hash to {expected}, but hashes to {digest}.")
        self.folder.mkdir(parents=True, exist_ok=True)
        draft.replace(self.path(digest))
