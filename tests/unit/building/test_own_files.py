import json
import os
import subprocess
import sys
import tarfile

import pytest
from msgspec import structs
from support.mirror import closed_port

from torchkiln.building.manifest import image_manifest, read_check_scripts
from torchkiln.building.own_files import LARGE_BYTES, plan_own_files
from torchkiln.building.render import render_dockerfile
from torchkiln.core.errors import BadInput
from torchkiln.core.files import write_atomically
from torchkiln.core.project import Project, bundled
from torchkiln.locking.lockfile import read_lock
from torchkiln.locking.request import request_of
from torchkiln.matrix.load import load_matrix
from torchkiln.probe.plan import plan_checks


@pytest.fixture
def root(tmp_path):
    for name in ("app/serve.py", "app/notes.md", "app/data/a.csv", "app/data/keep.csv", "app/__pycache__/x.pyc"):
        write_atomically(tmp_path / "project" / name, name)
    return tmp_path / "project"


def load(root, dev=False, **keys):
    entry = {"cuda": "cpu", "torch": "2.10", "python": "3.12", "files": [{"from": "app", "to": "/app"}], **keys}
    (root / "matrix.yaml").write_text(json.dumps({"version": 1, "images": [entry]}))
    return Project(root / "matrix.yaml"), load_matrix(root / "matrix.yaml").entries[dev]


def layers(root, **keys):
    return list(plan_own_files(*load(root, **keys), 7).values())


def copied(root, **keys):
    return [file.path for layer in layers(root, **keys) for file, _ in layer.files]


def packed(layer, tmp_path):
    layer.write(tmp_path / "layer.tar")
    return (tmp_path / "layer.tar").read_bytes()


def test_an_edit_changes_only_the_small_layer_and_times_and_modes_change_nothing(root, tmp_path):
    (root / "app/model.pth").write_bytes(bytes(LARGE_BYTES))
    large, small = (packed(layer, tmp_path) for layer in layers(root))
    os.utime(root / "app/serve.py", (1, 1))
    (root / "app/notes.md").chmod(0o600)
    assert [packed(layer, tmp_path) for layer in layers(root)] == [large, small]
    (root / "app/serve.py").write_text("edited")
    assert [packed(layer, tmp_path) == before for layer, before in zip(layers(root), (large, small), strict=True)] == [
        True,
        False,
    ]
    with tarfile.open(tmp_path / "layer.tar") as tar:
        assert {(member.uid, member.mtime, member.mode, member.isfile()) for member in tar} == {(0, 7, 0o644, True)}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_dockerignore_is_read_as_docker_reads_it(root, encoding):
    (root / "app/.gitignore").write_text("serve.py\n")
    # Unlike git's, these patterns start at the top, so *.md names nothing in app/.
    rules = "app/data\r\n# comment\r\n*.md\r\n!app/data/keep.csv\r\n**/.gitignore\r\n"
    (root / ".dockerignore").write_bytes(rules.encode(encoding))
    assert copied(root) == ["/app/data/keep.csv", "/app/notes.md", "/app/serve.py"]


def test_without_dockerignore_gitignore_holds_but_not_for_a_named_file(root):
    (root / ".gitignore").write_text("*.csv\n")
    files = [{"from": ".", "to": "/src", "exclude": ["*.md", ".gitignore"]}, {"from": "app/data/a.csv", "to": "/a.csv"}]
    assert copied(root, files=files) == ["/a.csv", "/src/app/serve.py"]
    (root / ".dockerignore").write_text("app\n")
    with pytest.raises(BadInput, match=r"matrix\.yaml:1: `files`: app has no files that are not ignored"):
        copied(root)


def test_no_link_leads_out_of_the_project(root, tmp_path):
    (root / "app/main.py").symlink_to(root / "app/serve.py")
    assert [file.link for file, _ in layers(root)[1].files if file.link] == ["serve.py"]
    (tmp_path / "private").write_text("secret")
    (root / "app/out").symlink_to("../../private")
    with pytest.raises(BadInput, match=r"out links to \.\./\.\./private, outside"):
        copied(root)
    with pytest.raises(BadInput, match="leads out of the project through a link"):
        copied(root, files=[{"from": "app/out", "to": "/out"}])


def test_a_file_that_changes_during_the_build_stops_it(root, tmp_path):
    small = layers(root)[1]
    (root / "app/serve.py").write_text("app/SERVE.py")
    with pytest.raises(BadInput, match="changed during the build"):
        packed(small, tmp_path)


def test_what_looks_like_a_secret_is_found(root):
    for name, text in {".env": "A=1", ".env.example": "A=", "deploy": "-----BEGIN OPENSSH PRIVATE KEY-----"}.items():
        (root / "app" / name).write_text(text)
    assert [path.name for path in layers(root)[1].likely_secrets()] == [".env", "deploy"]


def test_values_stay_text_in_the_dockerfile_and_a_dev_image_keeps_its_shell(root):
    keys = {"env": {"A": 'x  "$HOME" \\'}, "workdir": "/my app", "user": "1000", "entrypoint": ['a"b', "$C"]}
    runtime = render_dockerfile(*load(root, **keys), read_lock(bundled().lock_file("cpu-torch2.10")))
    env, workdir = r'ENV A="x  \"\$HOME\" \\"', 'WORKDIR "/my app"'
    assert runtime.splitlines()[-8:-3] == [env, workdir, "USER 1000", r'ENTRYPOINT ["a\"b", "$C"]', "CMD []"]
    dev = render_dockerfile(*load(root, dev=True, **keys), read_lock(bundled().lock_file("cpu-torch2.10-dev")))
    assert dev.splitlines()[-6:-3] == ['CMD ["bash"]', env, workdir]


def test_without_skips_the_checks_of_what_is_really_absent(root):
    _, entry = load(root, without=["onnx", "scipy", "black"])
    request = request_of(entry)
    assert not {"onnx", "scipy", "black"} & set(request.pypi)
    assert ("black", "none") in [(each.dependency, each.versions) for each in request.overrides]
    lock = read_lock(bundled().lock_file("cpu-torch2.10"))
    lock = structs.replace(lock, files=tuple(file for file in lock.files if file.name != "onnx"))
    skipped = {
        name: why for name, why in plan_checks(json.loads(image_manifest(entry, lock)), "cpu") if "without" in why
    }
    assert skipped == dict.fromkeys(("onnx", "torchvision-onnx"), "the image is without onnx")


@pytest.mark.parametrize(
    ("check", "passes", "says"),
    [
        ({"run": ["-c", "import os; exit(int(os.environ['CODE']))"], "exit_code": 3}, True, "exited with 3"),
        ({"run": ["-c", "exit(3)"]}, False, "exited with 3, not 0"),
        ({"http": "ADDRESS/serve.py"}, True, "answered 200"),
        ({"http": "ADDRESS/missing"}, False, "answered 404"),
        ({"http": "ADDRESS/", "run": ["-c", "pass"]}, False, "exited with 0 before"),
    ],
)
def test_a_check_starts_the_entrypoint(root, check, passes, says):
    address = closed_port()
    check = json.loads(json.dumps({"name": "start", **check}).replace("ADDRESS", address))
    server = ["-m", "http.server", "--bind=127.0.0.1", address.rpartition(":")[2]]
    keys = {"entrypoint": [sys.executable], "command": server, "workdir": str(root / "app"), "env": {"CODE": "3"}}
    (script,) = read_check_scripts(*load(root, checks=[check], **keys)).values()
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert (done.returncode == 0) == passes
    assert says in done.stdout + done.stderr
