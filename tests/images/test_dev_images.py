"""The -dev images: their compilers, and the real devcontainer CLI."""

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from support.altered import statuses
from support.built import built_project, torchkiln
from support.programs import devcontainer_cli

from torchkiln.state.evidence import read_evidences
from torchkiln.state.record import read_record

DEVELOPER = 4321


@pytest.mark.parametrize(("image_id", "architecture"), [("cu111-torch1.9", "8.6+PTX"), ("cu130-torch2.14", "12.0+PTX")])
def test_a_cuda_dev_image_compiles_a_kernel_on_the_runtime_images_layers(tmp_path, use_engine, image_id, architecture):
    engine = use_engine("embedded")
    runtime = read_record(built_project(tmp_path / "runtime", image_id, test=False), image_id)
    project = built_project(tmp_path / "dev", f"{image_id}-dev")

    (evidence,) = read_evidences(project, f"{image_id}-dev")
    (extension,) = [check for check in evidence.checks if check.name == "extension"]
    assert (evidence.outcome, extension.status) == ("passed-cpu", "passed")
    assert extension.measurements["architecture"] == architecture
    below = engine.inspect(runtime.image).diff_ids
    assert engine.inspect(read_record(project, f"{image_id}-dev").image).diff_ids[: len(below)] == below


@pytest.fixture
def developer(dockerd):
    """Runs commands as a user who is not root, and may use Docker. pytest's own folders are closed to them."""
    daemon = dockerd("classic")
    with tempfile.TemporaryDirectory(prefix="tk-developer-", dir="/tmp") as scratch:
        home = Path(scratch)
        (home / "work").mkdir()
        shutil.copytree(devcontainer_cli(), home / "cli")
        shutil.copy(daemon.programs / "usr/bin/docker", home)
        # The CLI asks for the user's name, and this id has no account on the host.
        (home / "id").write_text('#!/bin/sh\n[ "$*" = "-u -n" ] && echo developer || /usr/bin/id "$@"\n')
        (home / "id").chmod(0o755)
        subprocess.run(["chown", "-R", f"{DEVELOPER}:{DEVELOPER}", home], check=True)
        daemon.folder.chmod(0o711)
        socket = daemon.folder / "docker.sock"
        env = {"HOME": scratch, "TMPDIR": scratch, "USER": "developer", "PATH": f"{home}:/usr/bin:/bin"}
        # BuildKit would want a network for the step that remaps the user, and the daemon has none.
        env |= {"DOCKER_HOST": f"unix://{socket}", "DOCKER_BUILDKIT": "0"}

        def devcontainer(verb, *words):
            command = [shutil.which("node"), home / "cli/devcontainer.js", verb, "--workspace-folder", home / "work"]
            ids = {"user": DEVELOPER, "group": DEVELOPER, "extra_groups": [socket.stat().st_gid]}
            done = subprocess.run([*command, *words], cwd=home, env=env, capture_output=True, text=True, **ids)
            assert done.returncode == 0, done.stdout + done.stderr
            return done.stdout

        yield home / "work", devcontainer
        for container in daemon.docker(
            "ps", "-aq", f"--filter=label=devcontainer.local_folder={home}/work"
        ).stdout.split():
            daemon.docker("rm", "--force", container)


@pytest.mark.skipif(not shutil.which("npm"), reason="the devcontainer CLI needs Node.js and npm")
def test_the_devcontainer_cli_brings_up_a_dev_image_for_an_ordinary_user(tmp_path, use_engine, developer):
    use_engine("docker-classic")
    work, devcontainer = developer
    project = built_project(tmp_path, "cpu-torch2.10-dev")
    results = statuses(*read_evidences(project, "cpu-torch2.10-dev"))
    assert (results["extension"], results["torch-compile"]) == ("passed", "passed")
    assert torchkiln(project, "devcontainer", "cpu-torch2.10", "--into", work).returncode == 0

    assert json.loads(devcontainer("up").splitlines()[-1])["remoteUser"] == "dev"
    devcontainer("exec", "torchkiln-probe", "--only=prediction", "--out=results")

    picture = (work / "results/prediction.png").stat()
    assert (picture.st_uid, picture.st_gid) == (DEVELOPER, DEVELOPER)
    assert devcontainer("exec", "sh", "-c", "id -u; sudo id -u").split() == [str(DEVELOPER), "0"]
    (work / "mine").mkdir()
    (work / "mine/mine.py").write_text("print('installed')")
    (work / "mine/setup.py").write_text("import setuptools; setuptools.setup(name='mine', py_modules=['mine'])")
    os.chown(work / "mine", DEVELOPER, DEVELOPER)
    script = "pip install -q --no-index --no-build-isolation ./mine && touch ~/.cache/model && python -c 'import mine'"
    assert devcontainer("exec", "bash", "-lc", script).split()[-1] == "installed"
