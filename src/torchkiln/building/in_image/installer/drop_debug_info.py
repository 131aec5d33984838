"""Takes the debug information out of Python and the compilers' runtime libraries. It is a twelfth of a CPU image.

Symbol tables stay, so backtraces and profiles still name every function. No byte that the loader maps is moved, which
`strip` does not promise for a library whose search path conda has edited.

It runs inside the build, on the image's own Python (3.8 or later) and nothing but the standard library.
"""

from __future__ import annotations

import json
import re
import shutil
import struct
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

# Only conda packages that are named here are touched: NVIDIA's and Intel's licences forbid changing their libraries.
PACKAGES = re.compile(r"(lib)?python|llvm-openmp|libgomp|lib(gcc|stdcxx)(-ng)?|libgfortran\d")
ELF_64_LITTLE_ENDIAN = b"\x7fELF\x02\x01"
SECTION = struct.Struct("<IIQQQQIIQQ")
NO_BITS = 8  # the type of a section with no content in the file
LOADED = 2  # a section's flag


class Section(NamedTuple):
    name: int
    type: int
    flags: int
    address: int
    offset: int
    size: int
    link: int
    info: int
    alignment: int
    entry_size: int


def without_debug_info(elf: bytes) -> bytes:
    """The same bytes for anything but a program or library that has some."""
    if not elf.startswith(ELF_64_LITTLE_ENDIAN):
        return elf
    segments_at, sections_at = struct.unpack_from("<QQ", elf, 32)
    segment_size, segment_count, _, section_count, names_index = struct.unpack_from("<HHHHH", elf, 54)
    if not segment_count or not section_count:
        return elf
    sections = [Section(*SECTION.unpack_from(elf, sections_at + n * SECTION.size)) for n in range(section_count)]

    def is_debug(section: Section) -> bool:
        named = elf.startswith(b".debug_", sections[names_index].offset + section.name)
        return named and section.type != NO_BITS and not section.flags & LOADED

    if not any(map(is_debug, sections)):
        return elf
    segments = (struct.unpack_from("<8xQ16xQ", elf, segments_at + n * segment_size) for n in range(segment_count))
    mapped = max(segments_at + segment_count * segment_size, *(offset + size for offset, size in segments))
    result = bytearray(elf[:mapped])
    for number, section in enumerate(sections):
        start, end = section.offset, section.offset + section.size
        if is_debug(section):
            # It keeps its number, which symbols refer to. Before a segment it cannot be cut out, but zeros compress.
            result[start : min(end, mapped)] = bytes(max(min(end, mapped) - start, 0))
            sections[number] = section._replace(type=NO_BITS, flags=0, offset=0, size=0)
        elif section.type != NO_BITS and end > mapped:
            result += bytes(-len(result) % max(section.alignment, 1))
            sections[number] = section._replace(offset=len(result))
            result += elf[start:end]
    result += bytes(-len(result) % 8)
    struct.pack_into("<Q", result, 40, len(result))
    return bytes(result) + b"".join(SECTION.pack(*section) for section in sections)


def files_to_strip(prefix: Path, conda_list: str) -> Iterator[Path]:
    """Those of the packages that this layer installs."""
    for package in re.findall(r"([^/\n]+)\.(?:conda|tar\.bz2)#", conda_list):
        if PACKAGES.fullmatch(package.rsplit("-", 2)[0]):
            record = json.loads((prefix / "conda-meta" / f"{package}.json").read_text(encoding="utf-8"))
            paths = (prefix / name for name in record["files"] if name.startswith("bin/") or ".so" in name)
            yield from (path for path in paths if path.is_file() and not path.is_symlink())


def main(prefix: Path, conda_list: Path) -> None:
    for path in files_to_strip(prefix, conda_list.read_text(encoding="utf-8")):
        before = path.read_bytes()
        if (after := without_debug_info(before)) != before:
            # A new file, since this very Python has some of the old ones mapped.
            draft = path.with_name(f"{path.name}.new")
            draft.write_bytes(after)
            shutil.copymode(path, draft)
            draft.replace(path)


if __name__ == "__main__":
    main(Path(sys.prefix), Path(sys.argv[1]))
