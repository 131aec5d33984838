"""Reads the bytes of a paste, and refuses one that is too large or compressed."""

from typing import BinaryIO

from torchkiln.core.errors import BadInput

MAX_BYTES = 50 * 2**20

_COMPRESSED = {b"\x1f\x8b": "gzip", b"PK\x03\x04": "zip", b"\xfd7zXZ": "xz", b"\x28\xb5\x2f\xfd": "zstd"}


def read_limited(stream: BinaryIO, place: str) -> bytes:
    content = stream.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise BadInput(
            f"{place}: more than {MAX_BYTES // 2**20} MB, which is the most that doctor reads. "
            "Give it the end of the log: tail -c 40M FILE | torchkiln doctor -"
        )
    for start, kind in _COMPRESSED.items():
        if content.startswith(start):
            raise BadInput(f"{place}: this is a {kind} file, not text. Unpack it first.")
    return content
