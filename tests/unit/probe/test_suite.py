"""The real probe runs a pytest folder. The pytest of these tests stands in for the locked one."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from support.mirror import wheel

import torchkiln.probe
from torchkiln.locking.source_tar import pack, working_tree
from torchkiln.probe.checks.environment import real_complaints

PROBE = Path(torchkiln.probe.__file__).parent
IMAGE = {"version": 1, "id": "a", "cuda": "cpu", "torch": "2.10.0", "checks": [{"name": "mine", "pytest": "a/checks"}]}
PASSING = "from checks.helpers import ONE\nimport tool\ndef test_one():\n    assert ONE == 1\n"
SKIPPED = "import pytest\n@pytest.mark.skip\ndef test_later(): ...\n"


def run(folder, text, *flags):
    (tests := folder / "checks").mkdir()
    (tests / "helpers.py").write_text("ONE = 1")
    (tests / "test_mine.py").write_text(text)
    with (folder / "mine.tar").open("wb") as stream:
        pack(tests, working_tree(tests).files, stream)
    name, content = wheel("tool", "1.0", files={"tool.py": ""})
    (folder / name).write_bytes(content)
    (folder / "image.json").write_text(json.dumps(IMAGE))
    command = [sys.executable, PROBE, f"--expect={folder}/image.json", f"--out={folder}/out", "--only=custom:mine"]
    return subprocess.run([*command, *flags], capture_output=True, text=True)


@pytest.mark.parametrize(
    ("text", "code", "summary"),
    [
        (PASSING + SKIPPED, 0, "1 passed, 1 skipped"),
        (PASSING + "def test_two():\n    assert ONE == 2\n", 1, "1 failed, 1 passed: test_two (assert 1 == 2)"),
        ("import absent\n", 1, "(ModuleNotFoundError: No module named 'absent')"),
        (SKIPPED, 1, "no test passed: 1 skipped"),
    ],
    ids=["passing", "failing", "not imported", "all skipped"],
)
def test_a_suite_passes_only_if_a_test_passed_and_none_failed(tmp_path, text, code, summary):
    done = run(tmp_path, text, f"--suites={tmp_path}")
    (check,) = json.loads((tmp_path / "out/report.json").read_text())["checks"]
    assert (done.returncode, summary in check["summary"]) == (code, True), check


def test_in_the_image_alone_it_says_where_the_tests_are(tmp_path):
    assert "not in the image; `torchkiln test` brings them" in run(tmp_path, PASSING).stderr


def test_pip_is_not_the_judge_of_conda_extras_or_of_which_opencv_it_is():
    real, opencv = "a 1 requires black, which is not installed.", "b 1 requires opencv-python, which is not installed."
    complaints = [real, opencv, "Conda_Thing 1 has requirement c<2, but you have c 2."]
    assert real_complaints(complaints, ["conda-thing"], has_opencv=True) == [real]
    assert real_complaints(complaints, ["conda-thing"], has_opencv=False) == [real, opencv]
