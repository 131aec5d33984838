import importlib.util
import os
import py_compile
import subprocess
import sys
import time
from pathlib import Path

import pytest

from torchkiln.building.in_image.installer import finish_layer

EPOCH = 1_704_067_207
Mode = py_compile.PycInvalidationMode


def bytecode(source):
    return Path(importlib.util.cache_from_source(source))


def imported(source):
    """The module's value, and whether Python took the bytecode as it lay."""
    command = [sys.executable, "-B", "-v", "-c", "import thing; print(thing.value)"]
    result = subprocess.run(command, cwd=source.parent, capture_output=True, text=True, check=True)
    return result.stdout.strip(), f"{bytecode(source)} matches" in result.stderr


@pytest.mark.parametrize(
    ("file", "line", "versions", "wanted"),
    [
        ("My_Thing-1.0.dist-info/METADATA", "Requires-Dist: black==21.4b2\n", ">=21", "Requires-Dist: black>=21\n"),
        ("my_thing-1.0.dist-info/METADATA", "Requires-Dist: Black (==21.4b2)\n", "none", ""),
        ("my_thing.egg-info/requires.txt", "black[d] ==1 ; os_name\n", "<9", "black[d]<9; os_name\n"),
        ("my_thing-1.0.dist-info/METADATA", "Requires-Dist: black-box==1\n", "<9", "Requires-Dist: black-box==1\n"),
        ("my_thing_too-1.0.dist-info/METADATA", "Requires-Dist: black==1\n", "<9", "Requires-Dist: black==1\n"),
    ],
)
def test_an_override_is_written_into_the_requirements_that_pip_reads(tmp_path, file, line, versions, wanted):
    (tmp_path / file).parent.mkdir()
    (tmp_path / file).write_text(f"first\n{line}last\n")
    finish_layer.record_override(tmp_path, {"package": "my-thing", "dependency": "black", "versions": versions})
    assert (tmp_path / file).read_text() == f"first\n{wanted}last\n"


@pytest.mark.parametrize("mode", list(Mode))
@pytest.mark.parametrize("value", ["1", "22"])
def test_a_packages_bytecode_is_kept_only_if_it_belongs_to_the_source(tmp_path, mode, value):
    source = tmp_path / "thing.py"
    source.write_text("value = 1")
    py_compile.compile(source, dfile="as-shipped", invalidation_mode=mode)
    source.write_text(f"value = {value}")
    finish_layer.write_bytecode([source], tmp_path, EPOCH)
    assert imported(source) == (value, True)
    assert (b"as-shipped" in bytecode(source).read_bytes()) == (value == "1")


def test_a_file_that_is_no_python_does_not_stop_the_others(tmp_path):
    (tmp_path / "a_template.py").write_text("{% if")
    (tmp_path / "thing.py").write_text("value = 1")
    finish_layer.write_bytecode(list(tmp_path.glob("*.py")), tmp_path, EPOCH)
    assert imported(tmp_path / "thing.py") == ("1", True)


def test_a_packages_tests_are_imported_with_no_bytecode(tmp_path):
    (source := tmp_path / "tests/thing.py").parent.mkdir()
    source.write_text("value = 1")
    py_compile.compile(source)
    finish_layer.write_bytecode([source], tmp_path, EPOCH)
    assert (bytecode(source).exists(), imported(source)) == (False, ("1", False))


def test_the_layers_files_are_dated_and_the_bases_are_left_alone(tmp_path):
    (tmp_path / "env").mkdir()
    for name, modified in (("base", EPOCH + 5), ("env/unpacked", 1000), ("written", time.time())):
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (modified, modified))
    finish_layer.stamp(str(tmp_path), str(tmp_path / "env"), int(time.time()) - 60, EPOCH)
    dates = {path.name: path.stat().st_mtime for path in tmp_path.rglob("*")}
    assert dates == {"base": EPOCH + 5, "env": EPOCH, "unpacked": EPOCH, "written": EPOCH}


def test_a_link_gives_a_renamed_library_its_name(tmp_path):
    link = {"package": "torch", "target": "lib/libnvrtc-builtins*", "link": "lib/libnvrtc-builtins.so.11.3"}
    (tmp_path / "lib").mkdir()
    finish_layer.make_link(tmp_path, {**link, "optional": True})
    with pytest.raises(SystemExit, match="torch holds no lib/libnvrtc-builtins"):
        finish_layer.make_link(tmp_path, {**link, "optional": False})
    (tmp_path / "lib/libnvrtc-builtins-4730a239.so.11.3").write_text("library")
    finish_layer.make_link(tmp_path, {**link, "optional": True})
    assert (tmp_path / link["link"]).read_text() == "library"
