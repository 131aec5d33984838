"""A minimal ELF reader. Images have no ELF library, and the files are too large to load whole."""

from __future__ import annotations

import mmap
import struct
from contextlib import contextmanager
from pathlib import Path
from typing import Iterator, NamedTuple

_MAGIC = b"\x7fELF\x02\x01"  # 64 bits, little-endian
_DT_NEEDED = 1


class Unreadable(Exception):
    """The file is cut short, or is not what its name says."""


class Section(NamedTuple):
    start: int
    end: int


class Elf:
    def __init__(self, data: mmap.mmap) -> None:
        if data[: len(_MAGIC)] != _MAGIC:
            raise Unreadable("it is not a 64-bit ELF file")
        self.data = data
        (table,) = struct.unpack_from("<Q", data, 0x28)
        entry_size, count, names_index = struct.unpack_from("<HHH", data, 0x3A)
        if table + entry_size * count > len(data):
            raise Unreadable("it is cut short")
        rows = [struct.unpack_from("<I20xQQ", data, table + entry_size * index) for index in range(count)]
        self.sections = {
            self.text_at(rows[names_index][1] + name): Section(start, start + size) for name, start, size in rows
        }

    def text_at(self, offset: int) -> str:
        return self.data[offset : self.data.find(b"\0", offset)].decode(errors="replace")

    def content(self, name: str) -> bytes:
        section = self.sections.get(name)
        return self.data[section.start : section.end] if section else b""

    def needed(self) -> list[str]:
        """The libraries that the file links, by the names under which it asks for them."""
        return [
            self.text_at(self.sections[".dynstr"].start + value)
            for tag, value in struct.iter_unpack("<qQ", self.content(".dynamic"))
            if tag == _DT_NEEDED
        ]


@contextmanager
def open_elf(path: Path) -> Iterator[Elf]:
    try:
        with path.open("rb") as stream, mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as data:
            # Headers lie megabytes apart, so reading ahead would pull gigabytes from a cold disk.
            data.madvise(mmap.MADV_RANDOM)
            yield Elf(data)
    except (OSError, ValueError, OverflowError, LookupError, struct.error) as error:
        raise Unreadable(str(error)) from error


def needed_by(path: Path) -> list[str]:
    try:
        with open_elf(path) as elf:
            return elf.needed()
    except Unreadable:
        return []
