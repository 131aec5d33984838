"""Extras, source builds and dev variants, through the real solvers and the real git, on loopback indexes."""

import json
import shutil
import subprocess

import pytest
from support.mirror import closed_port, sdist

from torchkiln.building.context import plan_context
from torchkiln.cli import main
from torchkiln.core.project import Project, bundled
from torchkiln.locking import resolve
from torchkiln.locking.layers import layer_names
from torchkiln.locking.lockfile import read_lock
from torchkiln.locking.resolvers.system_layers import lock_system_layers
from torchkiln.locking.user_sources import UserSource
from torchkiln.matrix.load import load_matrix
from torchkiln.matrix.select import select_one

ID = "cu111-torch1.10"
CU111 = '{cuda: "11.1", torch: "1.10", python: "3.9"}'


def with_key(text):
    return f"{CU111[:-1]}, {text}}}"


OPS = with_key("builds: [{name: ops, path: ops}]")


@pytest.fixture(autouse=True)
def _no_debian(monkeypatch):
    """The shipped dev locks lend their toolchain, so none of this needs apt."""
    monkeypatch.setenv("TORCHKILN_DEBIAN_MIRROR", closed_port())


@pytest.fixture
def _toolchain_stays(monkeypatch):
    """An upgrade asks Debian anew. With this it borrows the shipped toolchain too."""
    shipped = [read_lock(bundled().lock_file("cu111-torch1.9-dev"))]
    monkeypatch.setattr(resolve, "lock_system_layers", lambda *asked: lock_system_layers(*asked[:-1], shipped))


def source(folder, name="ops", *, version="1.0", requires=(), tools=("setuptools",)):
    folder.mkdir(exist_ok=True)
    arguments = f"name={name!r}, version={version!r}, install_requires={list(requires)!r}"
    (folder / "setup.py").write_text(f"import torch\nsetup({arguments})\n")
    (folder / "pyproject.toml").write_text(f"[build-system]\nrequires = {list(tools)!r}\n")
    return folder


def git(folder, *words):
    settings = ("user.name=test", "user.email=test@example.org", "protocol.file.allow=always")
    command = ["git", *(word for setting in settings for word in ("-c", setting)), *words]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout.strip()


def commit(folder):
    git(folder, "init", "--initial-branch=main")
    git(folder, "add", "--all")
    git(folder, "commit", "--message=change")
    return git(folder, "rev-parse", "HEAD")


def plan_of(folder, image_id=ID):
    project = Project(folder / "matrix.yaml")
    entry = select_one(load_matrix(project.matrix_file), image_id)
    return plan_context(project, entry, read_lock(project.lock_file(image_id)))


def stale(capsys, image_id=ID):
    capsys.readouterr()
    assert main(["list", image_id, "--json"]) == 0
    return json.loads(capsys.readouterr().out)[0]["stale"]


def test_extras_get_a_layer_of_their_own_and_leave_the_rest_alone(lock, indexes):
    before = lock(CU111)
    indexes.pypi("timm", "1.0", requires=["torch>=1.7", "torchvision", "opencv-python"])
    indexes.pypi("torch", "2.14.1")
    indexes.pypi("opencv-python", "1.0")
    indexes.conda("ffmpeg", "7.0")
    after = lock(with_key("extras: {pypi: [timm], conda: [ffmpeg]}"))
    assert {name: after.pop(name).layer for name in ("timm", "ffmpeg")} == {"timm": "extras", "ffmpeg": "extras"}
    assert after == before


def test_an_extra_that_wants_another_torch_takes_an_older_version_or_fails(lock, indexes, capsys):
    indexes.pypi("torch", "2.14.1")
    indexes.pypi("lightning", "1.0", requires=["torch>=1.7"])
    indexes.pypi("lightning", "2.0", requires=["torch>=2"])
    files = lock(with_key("extras: {pypi: [lightning]}"))
    assert (files["lightning"].version, files["torch"].version) == ("1.0", "1.10.2+cu111")
    assert lock(with_key('extras: {pypi: ["lightning>=2"]}'), code=2) == files
    assert "cannot be replaced" in capsys.readouterr().err


def test_an_image_holds_one_opencv(lock, indexes, capsys):
    for name in ("opencv-python", "opencv-contrib-python-headless"):
        indexes.pypi(name, "1.0")
    indexes.pypi("tracker", "1.0", requires=["opencv-contrib-python-headless"])
    assert lock(with_key("extras: {pypi: [opencv-python]}"), code=2) is None
    assert "opencv-python needs libGL" in capsys.readouterr().err
    assert lock(with_key("extras: {pypi: [tracker]}"), code=2) is None
    assert "Name opencv-contrib-python-headless alone" in capsys.readouterr().err
    files = lock(with_key("extras: {pypi: [tracker, opencv-contrib-python-headless]}"))
    assert [name for name in files if "opencv" in name] == ["opencv-contrib-python-headless"]


def test_a_conda_extra_cannot_bring_a_second_torch(lock, indexes, capsys):
    indexes.conda("pytorch", "2.10.0", depends=["python"])
    indexes.conda("kornia", "0.8", depends=["python", "pytorch"])
    assert lock(with_key("extras: {conda: [kornia]}"), code=2) is None
    assert "kornia from conda-forge would bring a second torch" in capsys.readouterr().err


def test_a_folder_is_locked_with_its_needs_and_goes_stale_when_it_changes(lock, indexes, tmp_path, capsys):
    indexes.pypi("numba", "1.0")
    indexes.pypi("cython", "3.0")
    indexes.pypi("setuptools", "61.0")
    source(tmp_path / "ops", requires=["numba", "torch"], tools=["cython", "torch>=2", "numpy>=2", "setuptools>=61"])
    files = lock(OPS)
    assert (files["ops"].origin, files["ops"].version, files["numba"].layer) == ("folder", "1.0", "extras")
    locked = read_lock(tmp_path / "images" / ID / "lock.json")
    tools = {file.name: file.version for file in locked.in_layer("tools-ops")}
    assert tools == {"cython": "3.0", "setuptools": "61.0"}
    assert locked.in_layer("nvcc")
    assert not [file for file in locked.installed if file.kind == "deb" or file.name == "cython"]
    assert layer_names(locked)[-3:] == ["extras", "builds", "probe"]

    (tmp_path / "ops/build").mkdir()
    (tmp_path / "ops/build/kernel.o").touch()
    assert stale(capsys) is None
    (tmp_path / "ops/kernel.cu").touch()
    assert stale(capsys) == "ops changed"
    assert main(["render", "--check"]) == 1
    assert lock(OPS)["ops"].sha256 != files["ops"].sha256


def test_a_matrix_may_lie_inside_its_own_source(lock, tmp_path, monkeypatch, capsys):
    (tmp_path / ".gitignore").write_text("caché*\n")
    source(tmp_path)
    lock(with_key("builds: [{name: ops, path: .}]"))
    assert stale(capsys) is None
    assert main(["catalog"]) == main(["catalog", "--out=docs/images"]) == 0
    assert stale(capsys) is None
    (tmp_path / "images/mine.png").touch()
    assert stale(capsys) == ". changed"


def test_what_a_gitignore_drops_from_a_source_is_named(lock, tmp_path, capsys):
    folder = source(tmp_path / "ops")
    (folder / ".gitignore").write_text("*.pth\n*.log\nbuild/\ndata/\n")
    for name in ("build/a.o", "data/a.png", "run.log", "models/best.pth"):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text("content")
    lock(OPS)
    assert "ops lacks what its .gitignore names: models/best.pth, data/, run.log. " in capsys.readouterr().err


def test_a_pytest_checks_tools_are_locked_and_stay_out_of_the_image(lock, indexes, tmp_path):
    indexes.pypi("pytest", "8.0", requires=["numpy"])
    indexes.pypi("hypothesis", "6.0")
    (tmp_path / "tests").mkdir()
    (tmp_path / "tests/test_mine.py").touch()
    lock(with_key("checks: [{name: mine, pytest: tests, requires: [hypothesis]}]"))
    tools = read_lock(tmp_path / "images" / ID / "lock.json").in_layer("tools-_checks")
    assert [file.name for file in tools] == ["hypothesis", "pytest"]
    assert not [path for path in plan_of(tmp_path) if "pytest" in path or "test_mine" in path]


@pytest.mark.usefixtures("_toolchain_stays")
def test_a_branch_stays_at_its_commit_until_upgraded(lock, tmp_path, host):
    first = commit(source(tmp_path / "ops"))
    entry = with_key("builds: [{name: ops, git: ops, rev: main}]")
    locked = lock(entry)["ops"]
    assert (locked.origin, locked.commit) == ("git", first)
    second = commit(source(tmp_path / "ops", version="2.0"))
    shutil.rmtree(host.cache / "downloads" / locked.sha256)  # as on another machine
    assert plan_of(tmp_path)["builds/ops/ops.tar"].fetch(host).parent.name == locked.sha256
    assert lock(entry.replace("rev: main", "rev: main, env: {A: b}"))["ops"] == locked
    assert lock(entry, "--upgrade")["ops"].commit == second
    assert lock(entry.replace("main", f'"{first[:10]}"'))["ops"] == locked


def test_submodules_come_along(lock, tmp_path, host, monkeypatch):
    for name, value in {"COUNT": "1", "KEY_0": "protocol.file.allow", "VALUE_0": "always"}.items():
        monkeypatch.setenv(f"GIT_CONFIG_{name}", value)
    commit(source(tmp_path / "inner", version="3.0"))
    commit(source(tmp_path / "outer", "outer"))
    git(tmp_path / "outer", "submodule", "add", "../inner", "third-party")
    commit(tmp_path / "outer")
    assert (
        lock(with_key("builds: [{name: ops, git: outer, rev: main, subdirectory: third-party}]"))["ops"].version
        == "3.0"
    )


def test_git_faults_are_told_apart(lock, tmp_path, capsys, monkeypatch):
    commit(source(tmp_path / "ops"))
    for revision in ("v9", "abcdef1"):
        lock(with_key(f"builds: [{{name: ops, git: ops, rev: {revision}}}]"), code=2)
        assert f"has no commit, tag or branch {revision}" in capsys.readouterr().err
    # The user's own git settings supply the login, as a credential helper would.
    address = closed_port()
    rewrite = {"COUNT": "1", "KEY_0": f"url.{address.replace('//', '//me:secret@')}.insteadOf", "VALUE_0": address}
    for name, value in rewrite.items():
        monkeypatch.setenv(f"GIT_CONFIG_{name}", value)
    lock(with_key(f'builds: [{{name: ops, git: "{address}/ops.git", rev: main}}]'), code=3)
    message = capsys.readouterr().err
    assert "git cannot fetch" in message
    assert "secret" not in message


def test_sdists_come_from_pypi_or_a_file(lock, indexes, tmp_path, capsys):
    for version in ("1.0", "2.0"):
        indexes.mirror.add_to_json_index("/pypi", "ops", *sdist("ops", version, build_requires=["flit-core"]))
    indexes.pypi("ops", "3.0")
    file = lock(with_key("builds: [{name: ops, sdist: ops}]"))["ops"]
    assert (file.kind, file.origin, file.filename) == ("source", "pypi", "ops-2.0.tar.gz")
    assert plan_of(tmp_path)["builds/ops/ops-2.0.tar.gz"] == file
    lock(with_key('builds: [{name: ops, sdist: "ops>=3"}]'), code=2)
    assert "PyPI has no sdist of ops>=3" in capsys.readouterr().err

    (tmp_path / "my ops.tar.gz").write_bytes(sdist("ops", "4.0", build_requires=[])[1])
    file = lock(with_key('builds: [{name: ops, sdist: "my ops.tar.gz"}]'))["ops"]
    assert (file.origin, file.version, file.filename) == ("file", "4.0", "ops.tar.gz")
    assert isinstance(plan_of(tmp_path)["builds/ops/ops.tar.gz"], UserSource)
    (tmp_path / "my ops.tar.gz").write_bytes(sdist("ops", "5.0", build_requires=[])[1])
    assert stale(capsys) == "my ops.tar.gz changed"


def test_a_build_under_the_wrong_name_is_refused(lock, tmp_path, capsys):
    source(tmp_path / "ops", "MultiScaleDeformableAttention")
    lock(OPS, code=2)
    assert "holds the package MultiScaleDeformableAttention" in capsys.readouterr().err


def test_a_source_built_detectron2_gets_its_requirements_and_is_offered_the_patches(lock, tmp_path):
    source(tmp_path / "fork", "detectron2", version="0.7", requires=["Pillow>=7.1", "black==21.4b2"])
    files = lock(with_key("builds: [{name: detectron2, path: fork}]"))
    assert (files["pillow"].version, files["black"].version) == ("9.5.0", "21.4b2")
    plan = plan_of(tmp_path)
    assert "resume-optimizer" in [patch["name"] for patch in json.loads(plan["layers/builds/layer.json"])["patches"]]
    assert json.loads(plan["layers/probe/files/opt/torchkiln/image.json"])["detectron2"] == "0.7"


def test_cuda_10_has_nothing_to_compile_with(lock, tmp_path, capsys):
    source(tmp_path / "ops")
    lock(OPS.replace("11.1", "10.2"), image_id="cu102-torch1.10", code=2)
    assert "CUDA 11 or later" in capsys.readouterr().err


@pytest.mark.parametrize("entry", [CU111, OPS], ids=["plain", "with a build"])
@pytest.mark.usefixtures("_toolchain_stays")
def test_a_dev_variant_contains_the_runtime_lock_and_follows_it(lock, indexes, tmp_path, capsys, entry):
    source(tmp_path / "ops")
    lock(entry, image_id=f"{ID}-dev")
    runtime, dev = (read_lock(tmp_path / "images" / name / "lock.json") for name in (ID, f"{ID}-dev"))
    assert dev.files[: len(runtime.files)] == runtime.files
    assert layer_names(dev) == [*layer_names(runtime), "compiler", "nvcc", "dev", "dev-probe"]
    assert dev.architectures == "3.7;5.0;6.0;7.0;7.5;8.0;8.6+PTX"
    beneath, whole = plan_of(tmp_path), plan_of(tmp_path, f"{ID}-dev")
    assert [path for path in beneath if beneath[path] != whole[path]] == ["Dockerfile"]
    assert main(["render", "--check"]) == 0

    indexes.pypi("onnx", "2.0")
    lock(entry, "--upgrade")
    assert stale(capsys, f"{ID}-dev") == f"the lock of {ID} changed"
    assert lock(entry, image_id=f"{ID}-dev")["onnx"].version == "2.0"


@pytest.mark.parametrize(
    "path", sorted(bundled().root.glob("images/*-dev/lock.json")), ids=lambda path: path.parent.name
)
def test_a_shipped_dev_lock_holds_its_runtime_lock(path):
    dev = read_lock(path)
    assert dev.encode() == path.read_bytes()
    assert dev.for_runtime().encode() == bundled().lock_file(dev.for_runtime().id).read_bytes()
