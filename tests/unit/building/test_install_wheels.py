import hashlib
import subprocess
import venv

import pytest
from support.mirror import wheel

from torchkiln.building.in_image.installer import install_wheels

FILLER = "x" * install_wheels.LARGE


def test_large_wheels_go_apart_unless_they_replace_a_package():
    sizes = {"small": 5, "big-one": 30_000_000, "bigger": 90_000_000, "numpy": 30_000_000}
    requirements = ["small==1", "Big_One==1 --hash=sha256:0", "numpy==2", "bigger==1"]
    assert install_wheels.set_apart(requirements, sizes, {"numpy"}) == ["bigger==1", "Big_One==1 --hash=sha256:0"]


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    venv.create(folder := tmp_path_factory.mktemp("env"), symlinks=True, with_pip=True)
    return folder


def install(environment, folder, wheels, *, damaged=None):
    lines = []
    for name, (version, files) in wheels.items():
        filename, content = wheel(name, version, files=files)
        (folder / filename).write_bytes(content + b"\0" * (name == damaged))
        lines.append(f"{name}=={version} --hash=sha256:{hashlib.sha256(content).hexdigest()}")
    (folder / "wheels.txt").write_text("\n".join(lines))
    python = environment / "bin/python"
    pip = [python, "-m", "pip", "--isolated", "install", "--no-index", "--no-compile", "--require-hashes", "-f", folder]
    command = [python, install_wheels.__file__, folder / "wheels.txt", *pip]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_wheels_that_share_a_folder_are_merged_and_can_be_replaced(environment, tmp_path):
    tool = {"one-1.dist-info/entry_points.txt": "[console_scripts]\ntool = shared.one:main\n"}
    wheels = {
        "one": ("1", {"shared/__init__.py": "", "shared/one.py": "def main(): print(1)", "shared/a": FILLER, **tool}),
        "two": ("1", {"shared/__init__.py": "", "shared/b": FILLER}),
        "small": ("1", {"shared/c": ""}),
    }
    assert install(environment, tmp_path, wheels).returncode == 0
    (shared,) = environment.glob("lib/*/site-packages/shared")
    assert {path.name for path in shared.iterdir()} == {"__init__.py", "one.py", "a", "b", "c"}
    assert subprocess.check_output([environment / "bin/tool"]) == b"1\n"

    assert install(environment, tmp_path, {"two": ("2", {"shared/d": FILLER})}).returncode == 0
    assert ((shared / "b").exists(), (shared / "d").exists()) == (False, True)
    assert [path.name for path in shared.parent.glob("two-*")] == ["two-2.dist-info"]


def test_a_large_wheel_with_another_hash_stops_the_layer(environment, tmp_path):
    done = install(environment, tmp_path, {"bad": ("1", {"bad": FILLER}), "good": ("1", {})}, damaged="bad")
    assert (done.returncode, "DO NOT MATCH THE HASHES" in done.stderr) == (1, True)
    assert not list(environment.glob("lib/*/site-packages/bad*"))
