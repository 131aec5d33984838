"""Patches, a user's pytest folder and failing sources, in real builds."""

import json

import pytest
from support.altered import statuses
from support.built import torchkiln

from torchkiln.core.project import Project
from torchkiln.engines.protocol import RunJob
from torchkiln.state.evidence import read_evidences
from torchkiln.state.record import read_record

ENTRY = {"id": "mine", "cuda": "cpu", "torch": "2.10", "python": "3.12", "detectron2": "0.6", "source": "conda-forge"}
NEW_MODULE = "--- /dev/null\n+++ b/{}/mine.py\n@@ -0,0 +1 @@\n+{}\n"
SETUP = (
    "from setuptools import Extension, setup\n{}\nsetup(name='ops', version='1', packages=['ops'], ext_modules={})\n"
)
EXTENSION = "[Extension('ops.native', ['native.cpp'])]"
# Each patch that cpu-torch2.10 needs beyond the released ones, its check, and what that says without it.
FAULTS = {
    "resume-scheduler": ("resuming", "the rate is 1, where it must be 0.1"),
    "mapper-retry": ("data-loading", "Population must be a sequence"),
    "grouped-batches": ("data-loading", "stalled when it was iterated again"),
    "mean-iou": ("semantic-evaluation", "mean IoU is 45.00"),
    "coco-array-boxes": ("coco-evaluation", "could not be broadcast"),
    "group-norm-head": ("dense-detectors", "must be divisible by num_groups"),
    "traced-top-k": ("dense-detectors", "kept 7 of 7 candidates"),
}


def project_of(folder, files, **keys):
    for name, text in {**files, "matrix.yaml": json.dumps({"version": 1, "images": [ENTRY | keys]})}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return Project(folder / "matrix.yaml")


def own_patch(package):
    return [{"package": package, "file": "fix.patch", "reason": "Ours."}]


def python(engine, project, code):
    return engine.run(RunJob(image=read_record(project, "mine").image, command=["python", "-c", code])).output.strip()


def test_an_entry_skips_and_adds_patches_and_runs_its_own_suite(tmp_path, use_engine):
    engine = use_engine("embedded")
    files = {
        "fix.patch": NEW_MODULE.format("detectron2", "VALUE = 7"),
        "tests/test_mine.py": "from detectron2.mine import VALUE\ndef test_value(mocker):\n    assert VALUE == 7\n",
    }
    checks = [{"name": "suite", "pytest": "tests", "requires": ["pytest-mock"]}]
    patches = {"skip": ["label-colours"], "add": own_patch("detectron2")}
    project = project_of(tmp_path, files, patches=patches, checks=checks)

    built = torchkiln(project, "build", "mine")

    assert built.returncode == 0, built.stdout + built.stderr
    (evidence,) = read_evidences(project, "mine")
    assert statuses(evidence)["custom:suite"] == "passed"
    assert {"fix.patch", "resume-scheduler"} <= set(evidence.patches)
    assert "label-colours" not in (*evidence.patches, *evidence.skipped_patches)
    assert set(evidence.skipped_patches) == {"pillow-linear", "sampler-seed"}
    assert "mended already or absent: pillow-linear" in built.stderr
    assert engine.inspect(read_record(project, "mine").image).labels["torchkiln.patches"] == ",".join(evidence.patches)
    assert "No module named 'pytest'" in python(engine, project, "import pytest")

    (tmp_path / "tests/test_mine.py").write_text(files["tests/test_mine.py"].replace("7", "8"))
    assert json.loads(torchkiln(project, "list", "mine", "--json").stdout)[0]["state"] == "built"
    failed = torchkiln(project, "test", "mine", "--only=custom:suite")
    assert (failed.returncode, "test_value (assert 7 == 8)" in failed.stdout) == (1, True), failed.stdout


@pytest.mark.parametrize("start", [0, 1])
def test_the_gate_fails_without_each_patch(tmp_path, use_engine, start):
    use_engine("embedded")
    # A check stops at its first fault, so two faults of one check need two images.
    skipped = list(FAULTS)[start::2]
    project = project_of(tmp_path, {}, patches={"skip": skipped})
    assert torchkiln(project, "build", "mine", "--no-test").returncode == 0
    only = ",".join(FAULTS[name][0] for name in skipped)
    (evidence,) = json.loads(torchkiln(project, "test", "mine", "--json", f"--only={only}").stdout)
    reasons = {check["name"]: check["reason"] for check in evidence["checks"] if check["status"] == "failed"}
    for check, words in map(FAULTS.get, skipped):
        assert words in reasons.get(check, ""), reasons


def test_the_gate_fails_without_the_patch_that_torch_2_1_needs(tmp_path, use_engine):
    use_engine("embedded")
    project = project_of(tmp_path, {}, torch="2.1", python="3.10", patches={"skip": ["resize-scale"]})
    assert torchkiln(project, "build", "mine", "--no-test").returncode == 0
    failed = torchkiln(project, "test", "mine", "--only=data-loading")
    assert (failed.returncode, "TypeError" in failed.stdout) == (1, True), failed.stdout


@pytest.mark.parametrize(
    ("line", "words"),
    [("def broken(:", "would not compile"), ("import absent", "detectron2.mine cannot be imported after the patch")],
)
def test_a_patch_that_breaks_a_module_stops_the_build(tmp_path, use_engine, line, words):
    use_engine("embedded")
    files = {"fix.patch": NEW_MODULE.format("detectron2", line)}
    done = torchkiln(project_of(tmp_path, files, patches={"add": own_patch("detectron2")}), "build", "mine")
    assert (done.returncode, words in done.stderr) == (2, True), done.stderr


@pytest.mark.parametrize("name", ["embedded", "docker-containerd"])
def test_a_failed_source_shows_its_real_error_and_a_patch_mends_it(tmp_path, use_engine, name):
    engine = use_engine(name)
    files = {
        "ops/setup.py": SETUP.format("", EXTENSION),
        "ops/ops/__init__.py": "",
        "ops/native.cpp": "#include <THC/THC.h>\nint unused;\n",
        "fix.patch": "--- a/native.cpp\n+++ b/native.cpp\n@@ -1,2 +1 @@\n-#include <THC/THC.h>\n int unused;\n"
        + NEW_MODULE.format("ops", "VALUE = 7"),
    }
    builds = [{"name": "ops", "path": "ops"}]
    failed = torchkiln(project_of(tmp_path, files, builds=builds), "build", "mine")
    assert failed.returncode == 3
    assert "ops did not build:\n    native.cpp:1:10: fatal error: THC/THC.h: No such file" in failed.stderr
    assert "doctor [" in failed.stderr

    unimportable = files | {"ops/setup.py": SETUP.format("import absent_tool", "[]")}
    failed = torchkiln(project_of(tmp_path, unimportable, builds=builds), "build", "mine")
    assert "ModuleNotFoundError: No module named 'absent_tool'" in failed.stderr

    project = project_of(tmp_path, files, builds=builds, patches={"add": own_patch("ops")})
    mended = torchkiln(project, "build", "mine", "--no-test")
    assert mended.returncode == 0, mended.stderr
    assert python(engine, project, "from ops.mine import VALUE; print(VALUE)") == "7"
    assert "fix.patch" in engine.inspect(read_record(project, "mine").image).labels["torchkiln.patches"].split(",")


def test_a_source_in_the_matrixs_own_folder_stays_current_after_its_build(tmp_path, use_engine):
    engine = use_engine("docker-containerd")
    files = {"setup.py": SETUP.format("", "[]"), "ops/__init__.py": "VALUE = 7\n"}
    project = project_of(tmp_path, files, builds=[{"name": "ops", "path": "."}])
    built = torchkiln(project, "build", "mine", "--no-test")
    assert built.returncode == 0, built.stderr
    assert python(engine, project, "import ops; print(ops.VALUE)") == "7"
    assert "mine is up to date" in torchkiln(project, "build", "mine", "--no-test", "--locked").stderr

    (tmp_path / "ops/__init__.py").write_text("VALUE = 8\n")
    assert "changed" in torchkiln(project, "build", "mine", "--no-test", "--locked").stderr
