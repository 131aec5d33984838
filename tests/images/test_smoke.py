"""The `test` command on a real image: what it stores, what it reuses, and what it leaves alone."""

import functools
import json
import os
import shutil
import signal
import subprocess
import sys
import threading
from dataclasses import replace
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from xml.etree import ElementTree

import pytest
from support.altered import Subject, errors, statuses
from support.built import built_project, torchkiln

from torchkiln.building.manifest import PROBE_FOLDER
from torchkiln.core.files import sha256_of
from torchkiln.core.host import Host
from torchkiln.core.local_gpus import local_gpus
from torchkiln.core.project import Project
from torchkiln.engines.protocol import Mount, RunJob
from torchkiln.engines.select import open_engine
from torchkiln.locking.lockfile import read_lock
from torchkiln.matrix.load import load_matrix
from torchkiln.matrix.select import select_one
from torchkiln.smoke.options import SmokeOptions
from torchkiln.smoke.weights import COCO, Checkpoint
from torchkiln.state.evidence import read_evidences
from torchkiln.state.record import read_record
from torchkiln.workflows.smoke_test import smoke_test_entry

ID = "cpu-torch2.10"
WRITE_CHECKPOINT = """
import json, pathlib
from detectron2 import model_zoo
from PIL import Image
from probe.samples import detectron2_model as model, scenes

def flat(node, prefix=""):
    for key, value in node.items():
        yield from flat(value, f"{prefix}{key}.") if isinstance(value, dict) else [(prefix + key, value)]

out, scene = pathlib.Path("/out"), scenes.make_scene(7)
model.write_checkpoint(out / "model.pkl", model.load_weights())
Image.fromarray(scene.picture()).save(out / "picture.jpg", quality=95)
stock = dict(flat(model_zoo.get_config(model.ZOO_CONFIG)))
options = {key: value for key, value in flat(model.small_config("cpu")) if value != stock[key]}
detections = [{"class": shape.kind, "box": shape.box().tolist()} for shape in scene.shapes]
recording = {"config": model.ZOO_CONFIG, "options": options, "detections": detections}
(out / "expected.json").write_text(json.dumps(recording))
"""


@pytest.fixture(scope="module")
def passed(tmp_path_factory):
    return built_project(tmp_path_factory.mktemp("passed"), ID)


@pytest.fixture
def cpu(passed, tmp_path):
    """A copy of a project whose image has passed."""
    shutil.copytree(passed.root, tmp_path / "my prøject")
    return Subject(ID, Project(tmp_path / "my prøject/matrix.yaml"), open_engine(Host(), None))


def stored(cpu):
    return read_evidences(cpu.project, ID)


@pytest.mark.quick
def test_a_pass_is_bound_to_the_build_and_leaves_its_files(passed):
    (evidence,) = read_evidences(passed, ID)
    record, folder = read_record(passed, ID), passed.state(ID) / "evidence/cpu"
    assert (evidence.outcome, evidence.digest, evidence.base) == ("passed-cpu", record.digest, record.base)
    assert evidence.versions["torch"] == read_lock(passed.lock_file(ID)).stack.torch
    assert sha256_of(folder / "prediction.png") == evidence.picture_sha256
    assert "detectron2" in (folder / "collect_env-detectron2.txt").read_text()
    assert "PyTorch version" in (folder / "collect_env-torch.txt").read_text()
    assert len(ElementTree.parse(folder / "junit.xml").findall(".//testcase")) == len(evidence.checks)
    assert {path.stat().st_uid for path in folder.iterdir()} == {os.geteuid()}


@pytest.mark.quick
def test_build_reuses_a_pass(cpu):
    before = stored(cpu)
    done = torchkiln(cpu.project, "build", ID)
    assert done.stdout.endswith("passed-cpu\n")
    assert "is unchanged" in done.stderr
    assert stored(cpu) == before


def test_another_image_leaves_the_builds_evidence_alone(cpu):
    before = stored(cpu)
    with cpu.altered("rm /opt/env/bin/python*") as image:
        evidence = cpu.test(f"--image={image}")
    assert (evidence.outcome, evidence.base) == ("failed", None)
    assert evidence.digest != before[0].digest
    assert stored(cpu) == before


def test_the_build_is_known_under_another_name_and_a_narrowed_run_is_not_stored(cpu):
    before = stored(cpu)
    cpu.engine.tag(cpu.image, "localhost/another-name:1")
    try:
        evidence = cpu.test("--image=localhost/another-name:1", "--only=versions")
    finally:
        cpu.engine.remove("localhost/another-name:1")
    assert (evidence.digest, evidence.base, evidence.outcome) == (before[0].digest, before[0].base, "partial")
    assert stored(cpu) == before


def test_an_entrys_own_checks_run_offline_and_unprivileged(cpu):
    (cpu.project.root / "sound.py").write_text(
        "import os, socket\nassert os.geteuid() != 0\nprint([n for _, n in socket.if_nameindex() if 'eth' in n])"
    )
    (cpu.project.root / "unsound.py").write_text("raise SystemExit('not what I need')")
    entry = {"cuda": "cpu", "torch": "2.10", "python": "3.12", "detectron2": "0.6", "source": "conda-forge"}
    entry["checks"] = [{"name": name, "script": f"{name}.py"} for name in ("sound", "unsound")]
    cpu.project.matrix_file.write_text(json.dumps({"version": 1, "images": [entry]}))
    evidence = cpu.test("--only=custom:sound,custom:unsound")
    assert [(check.status, check.reason) for check in evidence.checks if check.name == "custom:sound"] == [
        ("passed", "[]")
    ]
    assert statuses(evidence)["custom:unsound"] == "failed"
    assert "not what I need" in str(errors(evidence))


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_changes_no_evidence(cpu, stop):
    before = stored(cpu)
    command = [sys.executable, "-m", "torchkiln", "test", ID, "-v"]
    with subprocess.Popen(command, cwd=cpu.project.root, stderr=subprocess.PIPE, text=True) as process:
        assert any("started " in line for line in process.stderr)
        process.send_signal(stop)
        assert "interrupted" in process.communicate()[1]
    assert process.returncode == 130
    assert stored(cpu) == before


@pytest.mark.skipif(bool(local_gpus().gpus), reason="this machine has a GPU")
def test_a_gpu_that_cannot_be_had_is_never_replaced_by_the_cpu(cpu):
    for flag in ("--require-gpu", "--gpus=all", "--gpus=nvidia.com/gpu=0"):
        done = torchkiln(cpu.project, "test", "cu111-torch1.9", f"--image={cpu.image}", flag)
        assert done.returncode == 3, done.stdout + done.stderr
        assert "GPU" in done.stderr
    assert read_evidences(cpu.project, "cu111-torch1.9") == []


def test_a_checkpoint_in_the_zoos_format_is_fetched_loaded_and_compared(cpu, tmp_path, monkeypatch):
    for remote_file in (COCO.weights, COCO.picture):
        monkeypatch.delenv(remote_file.setting)
    served = tmp_path / "served"
    served.mkdir()
    mounts = [Mount(PROBE_FOLDER, "/code/probe"), Mount(served, "/out", writable=True)]
    job = RunJob(
        image=cpu.image, command=["python", "-c", WRITE_CHECKPOINT], mounts=mounts, env={"PYTHONPATH": "/code"}
    )
    made = cpu.engine.run(job)
    assert made.exit_code == 0, made.output
    entry = select_one(load_matrix(cpu.project.matrix_file), ID)

    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(SimpleHTTPRequestHandler, directory=served)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()

        def remote(like, name, sha256):
            address = f"http://127.0.0.1:{server.server_port}/{name}"
            return replace(like, filename=name, address=address, size=(served / name).stat().st_size, sha256=sha256)

        checkpoint = Checkpoint(
            weights=remote(COCO.weights, "model.pkl", sha256_of(served / "model.pkl")),
            picture=remote(COCO.picture, "picture.jpg", None),
            expected=served / "expected.json",
        )
        options = SmokeOptions(weights=checkpoint, only=("coco-weights",))
        right = smoke_test_entry(Host(), lambda: cpu.engine, cpu.project, entry, options)
        recording = json.loads(checkpoint.expected.read_text())
        recording["detections"] = [row | {"class": (row["class"] + 1) % 3} for row in recording["detections"]]
        checkpoint.expected.write_text(json.dumps(recording))
        wrong = smoke_test_entry(Host(), lambda: cpu.engine, cpu.project, entry, options)
        server.shutdown()
    assert statuses(right)["coco-weights"] == "passed", right.findings
    assert [finding.code for finding in errors(wrong)] == ["wrong-result"]
