"""With a real image: a stored pass says what the image's own probe says, and `:latest` never names a failed image."""

import json
import re
import shlex
import subprocess

from support.built import copy_project, torchkiln

ID = "true-pass"  # an id of its own, so that no other test moves its tags
LATEST = f"localhost/torchkiln/{ID}:latest"
ENTRY = {"cuda": "cpu", "torch": "2.10", "python": "3.12", "detectron2": "0.6", "source": "conda-forge"}


def test_a_script_that_is_fixed_in_the_tree_does_not_pass_the_image_that_holds_the_broken_one(tmp_path):
    project, script = copy_project(tmp_path), tmp_path / "mine.py"
    entry = ENTRY | {"id": ID, "checks": [{"name": "mine", "script": "mine.py"}]}
    project.matrix_file.write_text(json.dumps({"version": 1, "images": [entry]}))
    project.lock_file(ID).parent.mkdir()
    project.lock_file(ID).write_text(project.lock_file("cpu-torch2.10").read_text().replace("cpu-torch2.10", ID))
    script.write_text("print('works')")
    first = torchkiln(project, "build", ID, "--locked")
    assert first.stdout.endswith("passed-cpu\n"), first.stdout + first.stderr
    engine = shlex.split(re.search(r"Try it: (.*) run ", first.stdout)[1])

    def probe_in_latest():
        command = [*engine, "run", "--rm", "--network=none", LATEST, "torchkiln-probe", "--only=custom:mine"]
        return subprocess.run(command, capture_output=True, check=False).returncode

    script.write_text("raise SystemExit('broken')")
    seen = {"build": torchkiln(project, "build", ID, "--locked").returncode, "latest": probe_in_latest()}
    script.write_text("print('fixed')")
    seen["test"] = torchkiln(project, "test", ID).returncode
    seen["publish"] = torchkiln(project, "publish", ID, "--repository=127.0.0.1:9/lab/image", "--dry-run").returncode
    assert seen == {"build": 1, "latest": 0, "test": 2, "publish": 4}

    # --no-test moves the tag, and the failed test then gives it back to the image that passed.
    script.write_text("raise SystemExit('broken again')")
    assert torchkiln(project, "build", ID, "--locked", "--no-test").returncode == 0
    assert probe_in_latest() == 1
    assert torchkiln(project, "test", ID).returncode == 1
    assert probe_in_latest() == 0
