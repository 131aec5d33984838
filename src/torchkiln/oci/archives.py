"""Tar streams to and from an engine, in constant memory."""

import re
import tarfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, cast

from torchkiln.oci.blobs import CHUNK, chunks_of

BLOCK = tarfile.BLOCKSIZE


def tar_of(folder: Path, names: Iterable[str]) -> Iterator[bytes]:
    for name in names:
        member = tarfile.TarInfo(name)
        member.size = (folder / name).stat().st_size
        yield member.tobuf(tarfile.PAX_FORMAT)
        with (folder / name).open("rb") as stream:
            yield from chunks_of(stream)
        if padding := -member.size % BLOCK:
            yield bytes(padding)
    yield bytes(2 * BLOCK)


class _ForwardOnly:
    """Lets tarfile treat a pipe as a file. Its own stream mode copies every byte several times."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self._position = 0

    def read(self, size: int) -> bytes:
        content = self._stream.read(size)
        self._position += len(content)
        return content

    def seekable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._position

    def seek(self, position: int) -> None:
        while self._position < position and self.read(min(CHUNK, position - self._position)):
            pass


def files_in(stream: IO[bytes]) -> Iterator[tuple[str, int, IO[bytes]]]:
    """Name, size and content of each regular file. The content is valid until the next file is asked for."""
    with tarfile.TarFile(fileobj=cast("IO[bytes]", _ForwardOnly(stream))) as archive:
        for member in archive:
            if member.isfile() and (content := archive.extractfile(member)):
                yield member.name, member.size, content


class Header(bytes):
    """The block before a member's content."""

    @property
    def time(self) -> int:
        return _number(self[136:148])

    @property
    def size(self) -> int:
        return _number(self[124:136])


def _number(field: bytes) -> int:
    return int.from_bytes(field[1:]) if field[0] & 0x80 else int(field.strip(b" \0") or b"0", 8)


def with_time(header: Header, time: int) -> Header:
    block = header[:136] + b"%011o\0" % time + b" " * 8 + header[156:]
    return Header(block[:148] + b"%06o\0 " % sum(block) + block[156:])


def tar_chunks(tar: IO[bytes]) -> Iterator[bytes]:
    """Every byte of an archive, its headers as `Header`. Unlike tarfile, this can give the same bytes back."""
    long_size = 0
    while len(block := tar.read(BLOCK)) == BLOCK and block[257:262] == b"ustar":
        header = Header(block)
        yield header
        left = long_size or header.size
        left, long_size = left + -left % BLOCK, 0
        while left and (chunk := tar.read(min(left, CHUNK))):
            left -= len(chunk)
            if header[156:157] == tarfile.XHDTYPE and (found := re.search(rb"(?:^|\n)\d+ size=(\d+)\n", chunk)):
                long_size = int(found[1])
            yield chunk
    yield block
    yield from chunks_of(tar)
