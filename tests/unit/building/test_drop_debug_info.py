import json
import shutil
import subprocess

import pytest

from torchkiln.building.in_image.installer import drop_debug_info

SOURCE = """
#include <stdio.h>
static int doubled(int a_name_that_only_a_debugger_needs) { return 2 * a_name_that_only_a_debugger_needs; }
int main(void) { printf("%d", doubled(21)); }
"""
pytestmark = pytest.mark.skipif(not shutil.which("gcc") or not shutil.which("nm"), reason="it needs gcc and nm")


def compiled(path, *flags):
    path.parent.mkdir(parents=True, exist_ok=True)
    subprocess.run(["gcc", *flags, "-x", "c", "-o", path, "-"], input=SOURCE, text=True, check=True)
    return path.read_bytes()


def output(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_a_program_loses_its_debug_information_and_keeps_its_symbols(tmp_path):
    before = compiled(program := tmp_path / "program", "-g")
    symbols = output("nm", program)
    program.write_bytes(after := drop_debug_info.without_debug_info(before))
    assert (b"only_a_debugger" in before, b"only_a_debugger" in after) == (True, False)
    assert len(after) < len(before)
    assert (output(program), output("nm", program)) == ("42", symbols)
    assert drop_debug_info.without_debug_info(after) == after


def test_debug_information_before_a_segment_is_blanked_where_it_lies(tmp_path):
    """patchelf puts a segment at the file's end. Here the stack's entry, which maps nothing, is stretched that far."""
    elf = bytearray(compiled(program := tmp_path / "program", "-g"))
    symbols, stack = output("nm", program), elf.index(b"Q\xe5td")
    elf[stack + 8 : stack + 16] = len(elf).to_bytes(8, "little")
    program.write_bytes(after := drop_debug_info.without_debug_info(bytes(elf)))
    assert b"only_a_debugger" not in after
    assert after.index(b"doubled\0", len(elf) // 2) == elf.rindex(b"doubled\0")
    assert (output(program), output("nm", program)) == ("42", symbols)


def test_other_files_stay_as_they_are(tmp_path):
    for content in (b"", b"#!/bin/sh\n", compiled(tmp_path / "plain", "-s"), compiled(tmp_path / "a.o", "-g", "-c")):
        assert drop_debug_info.without_debug_info(content) == content


def test_only_the_named_packages_of_this_layer_are_changed(tmp_path):
    packages = ["libstdcxx-ng-13.1-h1_0", "python-dateutil-2.9-h1_0", "libcublas-12.0-h1_0", "libgcc-13.1-h1_0"]
    (tmp_path / "conda-meta").mkdir()
    for package in packages:
        compiled(tmp_path / f"lib/{package}.so", "-g")
        (tmp_path / f"conda-meta/{package}.json").write_text(json.dumps({"files": [f"lib/{package}.so"]}))
    (listing := tmp_path / "conda.txt").write_text(
        "".join(f"file:///packages/{name}.conda#0\n" for name in packages[:3])
    )
    drop_debug_info.main(tmp_path, listing)
    changed = [path for path in (tmp_path / "lib").iterdir() if b"only_a_debugger" not in path.read_bytes()]
    assert [(path.stem, output(path)) for path in changed] == [(packages[0], "42")]
