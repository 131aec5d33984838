"""The readers, on files made here. tests/images/test_binaries.py holds them to cuobjdump on a real stack."""

import struct
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from torchkiln.probe.binaries.elf import Unreadable, needed_by
from torchkiln.probe.binaries.kernels import in_order, targets_in, targets_torch_was_built_for

PTX, CUBIN, LTO = 1, 2, 8


def elf(name, content):
    names = b"\0.shstrtab\0" + name.encode() + b"\0"
    rows = [(0, 0, 0), (1, 64, len(names)), (11, 64 + len(names), len(content))]
    header = struct.pack("<6s34xQ10xHHH", b"\x7fELF\x02\x01", 64 + len(names) + len(content), 64, len(rows), 1)
    return header + names + content + b"".join(struct.pack("<I20xQQ24x", *row) for row in rows)


def entry(kind, architecture, flags=0, payload=b"\0" * 16):
    return struct.pack("<HHIQ12xI8xQ16x", kind, 0x101, 64, len(payload), architecture, flags) + payload


def container(*entries):
    return struct.pack("<IHHQ", 0xBA55ED50, 1, 16, sum(map(len, entries))) + b"".join(entries)


@pytest.fixture(scope="module")
def as_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("binaries") / "library.so"
    return lambda content: (path.write_bytes(content), path)[1]


def test_every_container_is_read(as_file):
    first = container(entry(CUBIN, 75), entry(PTX, 75), entry(LTO, 80))
    second = container(entry(CUBIN, 90, 0x100000), entry(CUBIN, 120, 0x200000))
    found = targets_in(as_file(elf(".nv_fatbin", first + b"\0" * 24 + second)))
    assert in_order(found) == ["sm_75", "sm_90a", "sm_120f", "compute_75"]


def test_a_payload_that_looks_like_a_container_is_not_one(as_file):
    content = container(entry(CUBIN, 86, payload=container(entry(CUBIN, 35))))
    assert targets_in(as_file(elf(".nv_fatbin", content))) == {"sm_86"}


def test_other_sections_hold_no_kernels(as_file):
    assert targets_in(as_file(elf(".rodata", container(entry(CUBIN, 86))))) == set()


def test_torchs_own_list_is_found_among_other_strings(as_file):
    content = b"\0sm_count\0sm_80\0sm_37 sm_86 compute_86\0needs sm_90 sm_100 sm_120 sm_121\0"
    assert targets_torch_was_built_for(as_file(elf(".rodata", content))) == {"sm_37", "sm_86", "compute_86"}


@pytest.mark.parametrize("content", [b"", b"version https://git-lfs", elf(".nv_fatbin", b"\0" * 999)[:500]])
def test_a_damaged_file_is_unreadable(as_file, content):
    with pytest.raises(Unreadable):
        targets_in(as_file(content))


@given(st.lists(st.tuples(st.integers(0, 10_000), st.integers(0, 255)), max_size=8))
def test_no_damage_hangs_or_crashes_the_reader(as_file, changes):
    content = bytearray(elf(".nv_fatbin", container(entry(CUBIN, 75), entry(PTX, 75))))
    for place, byte in changes:
        content[place % len(content)] = byte
    with suppress(Unreadable):
        assert all(target.startswith(("sm_", "compute_")) for target in targets_in(as_file(content)))


def test_python_itself_needs_libc():
    assert "libc.so.6" in needed_by(Path(sys.executable))
