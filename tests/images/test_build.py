"""The main job, on real engines and real packages."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from support.built import built_project, copy_project, torchkiln

from torchkiln.core.host import Host
from torchkiln.core.project import bundled
from torchkiln.core.settings import MIRROR_VARIABLES
from torchkiln.engines.protocol import RunJob
from torchkiln.locking.lockfile import read_lock
from torchkiln.oci.layers import decompressed
from torchkiln.oci.store import ImageStore
from torchkiln.state.evidence import PICTURE_FILE, evidence_folder, read_evidences
from torchkiln.state.record import read_record

ID = "cpu-torch2.10"
AS_A_STRANGER = """
set -e
test "$(command -v python)" = /opt/env/bin/python
test "$(command -v pip)" = /opt/env/bin/pip
if getent passwd "$(id -u)"; then exit 9; fi
touch "$HOME/file" /workspace/file
python -v -c 'import torchvision, detectron2.engine' >/tmp/log 2>&1
echo "compiled on import: $(grep -c 'code object from /.*\\.py$' /tmp/log)"
"""
LABEL_COLOURS = """
import numpy
from detectron2.utils.visualizer import Visualizer
numpy.random.seed(0)
drawer = Visualizer(numpy.zeros((8, 8, 3)))
assert max(max(drawer._change_color_brightness(drawer._jitter((1, 0.3, 0.3)), 0.7)) for _ in range(2000)) <= 1
"""
LAZY_DYNAMO = """
import sys, torch, torchvision
assert "torch._dynamo" not in sys.modules and torch.utils.checkpoint
assert sys.modules["torchvision.ops.roi_align"].is_compile_supported("cpu")
"""
LEFT_BEHIND = (
    "find / -xdev -type f ( -name *.whl -o -name *.conda -o -name *.tar.bz2 -o -name micromamba -o -path /tmp/* ) "
    "! -path */ensurepip/* ! -path */tests/*"
)


def listed(project, image_id):
    return json.loads(torchkiln(project, "list", image_id, "--json").stdout)[0]


def forget(engine, project, image_id):
    """Large images go as soon as their test ends."""
    for reference in engine.references():
        if reference.startswith(f"localhost/torchkiln/{image_id}:"):
            engine.remove(reference)
    ImageStore(Host()).forget(read_record(project, image_id).digest)


@pytest.mark.parametrize(
    "name", [pytest.param("embedded", marks=pytest.mark.quick), "docker-classic", "docker-containerd"]
)
def test_an_image_is_built_tested_and_fit_for_any_user(tmp_path, use_engine, name):
    engine = use_engine(name)
    project = built_project(tmp_path)
    row, (evidence,) = listed(project, ID), read_evidences(project, ID)
    assert (row["state"], row["digest"], evidence.device.kind) == ("passed-cpu", evidence.digest, "cpu")
    assert (evidence_folder(project, ID, evidence.device) / PICTURE_FILE).read_bytes().startswith(b"\x89PNG")

    labels = engine.inspect(row["image"]).labels
    assert labels["org.opencontainers.image.title"] == ID
    assert labels["torchkiln.lock"] == read_lock(project.lock_file(ID)).sha256
    assert labels["torchkiln.patches"].split(",") == list(evidence.patches)

    become = ["setpriv", "--reuid=54321", "--regid=54321", "--clear-groups"]
    stranger = engine.run(RunJob(image=row["image"], command=[*become, "sh", "-c", AS_A_STRANGER], root=True))
    assert (stranger.exit_code, stranger.output.strip()) == (0, "compiled on import: 0")
    assert engine.run(RunJob(image=row["image"], command=LEFT_BEHIND.split(), root=True)).output == ""
    assert engine.run(RunJob(image=row["image"], command=["python", "-c", LAZY_DYNAMO])).output == ""
    # With their debug information, these two take 32 and 24 MB.
    sizes = ["stat", "--dereference", "--format=%s", "/opt/env/bin/python", "/opt/env/lib/libstdc++.so.6"]
    assert max(map(int, engine.run(RunJob(image=row["image"], command=sizes)).output.split())) < 10_000_000

    by_hand = [*shlex.split(engine.command), "run", "--rm", "--network=none", row["image"], "python", "-c", "print(1)"]
    assert subprocess.check_output(by_hand) == b"1\n"

    again = torchkiln(project, "build", ID)
    assert again.stdout.split()[-1] == "passed-cpu"
    assert "Building" not in again.stderr
    assert read_evidences(project, ID) == [evidence]


@pytest.mark.parametrize("image_id", ["cpu-torch1.13", "cpu-torch2.1", "cpu-torch2.5", "cpu-torch2.8"])
def test_every_cpu_entry_passes(tmp_path, use_engine, image_id):
    engine = use_engine("docker-classic")
    project = built_project(tmp_path, image_id)
    (evidence,) = read_evidences(project, image_id)
    labels = engine.run(RunJob(image=listed(project, image_id)["image"], command=["python", "-c", LABEL_COLOURS]))
    forget(engine, project, image_id)
    assert labels.exit_code == 0, labels.output
    assert evidence.outcome == "passed-cpu"
    assert {check.name for check in evidence.checks if check.status != "passed"} <= {"torch-compile"}


@pytest.mark.parametrize("image_id", ["cu111-torch1.9", "cu130-torch2.14"])
def test_a_cuda_entry_passes_on_the_cpu_and_shows_the_gpu_checks_as_not_run(tmp_path, use_engine, image_id):
    use_engine("embedded")  # every test of a CUDA image uses this one engine, so that they share its layers
    (evidence,) = read_evidences(built_project(tmp_path, image_id), image_id)
    assert evidence.outcome == "passed-cpu"
    assert {check.status for check in evidence.checks if check.name.startswith("gpu")} == {"skipped"}
    assert {check.name for check in evidence.checks if check.status == "known-limit"} <= {"torch-compile"}
    assert "8.6" in evidence.gpu_support.capabilities


def test_several_images_are_built_side_by_side_past_a_failure(tmp_path, use_engine):
    use_engine("docker-containerd")
    result = torchkiln(copy_project(tmp_path), "build", "cu113-torch1.10", ID, "--jobs=2", "--no-test")
    assert result.returncode == 3
    summary = dict(line.split(maxsplit=1) for line in result.stdout.splitlines()[-2:])
    assert summary == {"cu113-torch1.10": "not built: the engine, network or disk failed", ID: "built"}


@pytest.mark.parametrize("name", ["docker-classic", "embedded"])
def test_an_exported_context_builds_with_the_engine_alone(tmp_path, use_engine, name):
    engine = use_engine(name)
    project = built_project(tmp_path / "project", test=False)
    layers = engine.inspect(listed(project, ID)["image"]).diff_ids
    assert torchkiln(project, "build", ID, "--export-context", tmp_path / "air gap").returncode == 0
    engine.remove(f"localhost/torchkiln/{ID}:latest")
    subprocess.run([tmp_path / "air gap" / "build.sh"], env={**os.environ, "ENGINE": engine.command}, check=True)
    image = f"localhost/torchkiln/{ID}:latest"
    assert engine.inspect(image).diff_ids[0] == layers[0]
    result = engine.run(
        RunJob(image=image, command=["torchkiln-probe", "--only=versions,prediction", "--out=/tmp/out"])
    )
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_torchkiln_needs_no_checkout(tmp_path, use_engine, source):
    use_engine("docker-containerd")
    uv = [sys.executable, "-m", "uv", "--system-certs", "--quiet"]
    package = f"git+{bundled().root.as_uri()}"
    if source == "wheel":
        subprocess.run([*uv, "build", "--out-dir", tmp_path, bundled().root], check=True)
        package = next(tmp_path.glob("*.whl"))
    subprocess.run([*uv, "venv", "--python", sys.executable, tmp_path / "venv"], check=True)
    subprocess.run([*uv, "pip", "install", "--python", tmp_path / "venv/bin/python", package], check=True)
    folder = tmp_path / "my détecteur"
    folder.mkdir()
    for words in (["init"], ["build", ID]):
        result = subprocess.run([tmp_path / "venv/bin/torchkiln", *words], cwd=folder, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout + result.stderr
    assert result.stdout.split()[-1] == "passed-cpu"
    assert read_lock(folder / "images" / ID / "lock.json") == read_lock(bundled().lock_file(ID))


def test_no_password_reaches_a_layer_the_evidence_or_the_output(tmp_path, use_engine):
    use_engine("embedded")
    built_project(tmp_path / "downloads", test=False)
    project, address = copy_project(tmp_path / "project"), "http://me:kiln-hunter2@127.0.0.1:9"
    env = dict.fromkeys((*MIRROR_VARIABLES.values(), "HTTP_PROXY", "https_proxy", "PIP_INDEX_URL"), address)
    done = torchkiln(project, "build", "cpu-torch2.10", "--locked", "--no-cache", "--verbose", env=env)
    assert (done.returncode, "kiln-hunter2" in done.stdout + done.stderr) == (0, False), done.stderr
    store = ImageStore(Host())
    blobs = map(store.blob, store.require(read_record(project, "cpu-torch2.10").digest).blobs)
    for path in (*blobs, *filter(Path.is_file, project.root.rglob("*"))):
        with decompressed(path) as stream:
            assert b"kiln-hunter2" not in stream.read(), path
