"""Bytes to text, whichever shell or editor wrote them."""

import codecs
from typing import BinaryIO

from torchkiln.core.errors import BadInput

MAX_BYTES = 50 * 2**20

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_PACKED = {b"\x1f\x8b": "gzip", b"PK\x03\x04": "zip", b"\xfd7zXZ": "xz", b"\x28\xb5\x2f\xfd": "zstd"}
# Windows words its errors in the user's language and code page. This is the start of "cannot find the specified".
_CHINESE_WINDOWS = "找不到指定的".encode("gbk")


def read_limited(stream: BinaryIO, place: str) -> bytes:
    content = stream.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise BadInput(
            f"{place}: more than {MAX_BYTES // 2**20} MB, which is the most that doctor reads. "
            "Give it the end of the log: tail -c 40M FILE | torchkiln doctor -"
        )
    for start, kind in _PACKED.items():
        if content.startswith(start):
            raise BadInput(f"{place}: this is a {kind} file, not text. Unpack it first.")
    return content


def decode(content: bytes) -> str:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return content.decode(encoding, errors="replace")
    # Without its zero bytes, UTF-16 that has no mark, or that `>>` added to a UTF-8 file, reads as ASCII.
    content = content.replace(b"\0", b"").replace(codecs.BOM_UTF16_LE, b"")
    try:
        return content.decode()
    except UnicodeDecodeError:
        pass
    if _CHINESE_WINDOWS in content:
        return content.decode("gb18030", errors="replace")
    lenient = content.decode(errors="replace")
    damaged = lenient.count("\ufffd")
    sound = len(lenient) - len(lenient.encode("ascii", errors="ignore")) - damaged
    return lenient if sound else content.decode("cp1252", errors="replace")
