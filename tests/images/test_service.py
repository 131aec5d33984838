"""examples/service, from its matrix to a published image, and the commands that start and show an image."""

import io
import json
import os
import pty
import shlex
import shutil
import signal
import subprocess
import sys
from contextlib import suppress

import httpx
import pytest
from support.built import torchkiln
from support.processes import closed_port, wait_until

from torchkiln.core.host import Host
from torchkiln.core.project import Project, bundled
from torchkiln.oci.store import ImageStore
from torchkiln.state.evidence import read_evidences
from torchkiln.state.record import read_record

ID = "shapes"
EMBEDDED = {"TORCHKILN_ENGINE": "embedded"}
DRAW = """
import json, sys
sys.path.insert(0, "/opt/torchkiln")
from PIL import Image
from probe.samples.scenes import CLASS_NAMES, MAIN_SCENE
Image.fromarray(MAIN_SCENE.picture()).save("scene.png")
print(json.dumps([[CLASS_NAMES[shape.kind], shape.box().tolist()] for shape in MAIN_SCENE.shapes]))
"""


def ok(project, *words, env=EMBEDDED):
    done = torchkiln(project, *words, env=env)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def start(project, *words, **streams):
    command = [sys.executable, "-m", "torchkiln", "run", ID, *words]
    return subprocess.Popen(command, cwd=project.root, env={**os.environ, **EMBEDDED}, **streams)


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    top = tmp_path_factory.mktemp("service")
    for folder in ("examples/service", "src/torchkiln/probe/samples"):
        shutil.copytree(bundled().root / folder, top / folder)
    project = Project(top / "examples/service/matrix.yaml")
    assert "passed-cpu" in ok(project, "build", ID)
    return project


def test_the_gate_started_it_and_says_what_was_left_out(service):
    (evidence,) = read_evidences(service, ID)
    checks = {check.name: check for check in evidence.checks}
    assert {checks[name].status for name in ("custom:serves", "custom:refuses-a-bad-port", "requirements")} == {
        "passed"
    }
    assert checks["onnx"].status == "skipped"
    ok(service, "catalog")
    assert "the image is without onnx and onnxruntime" in (service.root / "site/index.html").read_text()


def test_it_answers_with_the_right_detections_and_stops_on_a_signal(service):
    truth = json.loads(ok(service, "run", ID, "--", "python", "-c", DRAW))
    port = closed_port()
    with start(service, "-p", f"{port}:8000", stdin=subprocess.DEVNULL) as server, httpx.Client(trust_env=False) as web:

        def is_up():
            assert server.poll() is None
            with suppress(httpx.TransportError):
                return web.get(f"http://127.0.0.1:{port}/health").is_success

        try:
            wait_until(is_up, "the service", 180)
            picture = (service.root / "scene.png").read_bytes()
            found = web.post(f"http://127.0.0.1:{port}/detect", content=picture, timeout=60).json()
            assert web.post(f"http://127.0.0.1:{port}/detect", content=b"words").status_code == 400
        finally:
            server.terminate()
        assert server.wait(30) == 128 + signal.SIGTERM
    assert len(found) == len(truth) == 6
    for kind, box in truth:
        assert any(each["class"] == kind and each["box"] == pytest.approx(box, abs=5) for each in found)


@pytest.mark.parametrize("name", ["embedded", "docker-containerd"])
def test_run_on_each_engine(service, engine_env, name):
    env = engine_env(name) | {"PASSED": "a b"}
    script = (
        'id -u; echo "$PASSED"; df --output=size -BG /dev/shm | tail -1; test -t 0 || echo no-tty; touch made; exit 7'
    )
    done = torchkiln(service, "run", ID, "-e", "PASSED", "--", "sh", "-c", script, env=env)
    assert (done.returncode, done.stdout.split()[1:]) == (7, ["a", "b", "2G", "no-tty"]), done.stderr
    assert (service.root / "made").stat().st_uid == os.geteuid()
    (service.root / "made").unlink()

    kept = f"$TORCH_HOME/{name}-test"
    ok(service, "run", ID, "--", "sh", "-c", f"mkdir -p $TORCH_HOME && echo kept > {kept}", env=env)
    printed = shlex.split(ok(service, "run", ID, "--print", "--", "sh", "-c", f"cat {kept} && rm {kept}", env=env))
    assert subprocess.check_output(printed, env={**os.environ, **env}, stdin=subprocess.DEVNULL) == b"kept\n"


def test_a_terminal_is_passed_on(service):
    ours, theirs = pty.openpty()
    with (
        io.FileIO(ours),
        io.FileIO(theirs),
        start(service, "--", "test", "-t", "0", stdin=theirs, stdout=theirs) as run,
    ):
        assert run.wait(120) == 0


def test_inspect(service):
    image = json.loads(ok(service, "inspect", ID, "--json"))
    names = [layer["name"] for layer in image["layers"]]
    assert names[:3] + names[-3:] == ["base", "python", "torch", "probe", "large files", "small files"]
    assert image["packages"][0]["name"] == "libtorch"
    counted, total = (sum(row["size"] for row in image[part]) for part in ("packages", "layers"))
    assert counted == pytest.approx(total, rel=0.1)
    assert "/app/serve.py" in image["files"]
    assert "numpy-aliases" in image["patches"]
    chains = json.loads(ok(service, "inspect", ID, "--why", "grpcio", "--json"))
    assert chains == [{"asked_by": "the stack", "chain": ["detectron2", "tensorboard", "grpcio"]}]
    assert "has no package onnx" in torchkiln(service, "inspect", ID, "--why", "onnx").stderr


def test_it_rebuilds_to_the_same_digest_and_is_published(service, registry, tmp_path):
    ok(service, "reproduce", ID)
    env = EMBEDDED | {"XDG_CONFIG_HOME": str(tmp_path), "DOCKER_CONFIG": str(tmp_path)}
    ok(service, "publish", ID, "--repository", f"{registry.address}/lab/shapes", env=env)
    verified = json.loads(ok(service, "verify", f"{registry.address}/lab/shapes:{ID}", "--json", env=env))
    assert verified["digest"] == read_record(service, ID).digest


def test_an_edit_changes_only_a_last_layer_of_kilobytes(service):
    store, script = ImageStore(Host()), service.root / "app/serve.py"
    before = store.require(read_record(service, ID).digest).layers
    script.write_text(script.read_text() + "# edited\n")
    assert "the copied files changed" in json.loads(ok(service, "list", ID, "--json"))[0]["reason"]
    ok(service, "build", ID, "--no-test")
    after = store.require(read_record(service, ID).digest).layers
    assert after[:-1] == before[:-1]
    assert after[-1] != before[-1]
    assert after[-1].size < 1_000_000
