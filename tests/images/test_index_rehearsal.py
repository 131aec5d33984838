"""A rehearsal of cu128-torch2.10 with its own template and lock, the real torch, and a stand-in for Astral's wheel.

The stand-in is conda-forge's detectron2 for the CPU, packed as a wheel. It does all the work that a CPU can do, and
has no CUDA kernels, so the gate must reject it. It also needs a newer libstdc++ than the base has, which Astral's
manylinux wheel does not, so it brings one.
"""

import json
import shutil

import pytest
from rattler.package_streaming import extract
from support.built import copy_project, torchkiln
from support.mirror import Mirror, closed_port, sha256, wheel

from torchkiln.core.host import Host
from torchkiln.core.project import bundled
from torchkiln.fetching.download import Downloads
from torchkiln.fetching.fetch import fetch_locked
from torchkiln.knowledge.catalog import builtin
from torchkiln.locking.lockfile import read_lock
from torchkiln.state.evidence import read_evidences

ID = "cu128-torch2.10"
LOCK = read_lock(bundled().lock_file(ID))
(WHEEL,) = (file for file in LOCK.files if file.second_hand)


@pytest.fixture(scope="module")
def stand_in(tmp_path_factory):
    host, folder = Host(), tmp_path_factory.mktemp("detectron2")
    files = read_lock(bundled().lock_file("cpu-torch2.10")).files
    with Downloads(host) as downloads:
        fetched = fetch_locked(downloads, [file for file in files if file.name in ("detectron2", "libstdcxx")], None)
    for path in fetched.values():
        extract(path, folder)
    site = next(folder.glob("lib/python*/site-packages"))
    paths = [path for path in sorted((site / "detectron2").rglob("*")) if path.suffix in (".py", ".yaml", ".so")]
    recorded = builtin().recorded_wheel("detectron2", "0.6", cuda="12.8", torch="2.10", python="3.12", index="astral")
    filename, content = wheel(
        "detectron2",
        WHEEL.version,
        requires=recorded.requires,
        tag="cp312-cp312-manylinux_2_27_x86_64",
        files={path.relative_to(site).as_posix(): path.read_bytes() for path in paths}
        | {"detectron2.libs/libstdc++.so.6": (folder / "lib/libstdc++.so.6").read_bytes()},
    )
    assert filename == WHEEL.filename
    yield content
    shutil.rmtree(host.cache / "downloads" / sha256(content), ignore_errors=True)


@pytest.fixture
def index(request, stand_in):
    """The variable that points to a loopback index of the kind asked for."""
    shutil.rmtree(Host().cache / "downloads" / sha256(stand_in), ignore_errors=True)
    with Mirror() as mirror:
        add = mirror.add_to_json_index if request.param == "json" else mirror.add_to_index
        add("/simple/cu128", "detectron2", WHEEL.filename, stand_in)
        yield {"TORCHKILN_ASTRAL_MIRROR": f"{mirror.url}/simple"}


def trust_the_stand_in(project, index, stand_in):
    relocked = torchkiln(project, "lock", ID, "--rehash=detectron2", env=index)
    assert relocked.returncode == 0, relocked.stderr
    (changed,) = set(read_lock(project.lock_file(ID)).files) - set(LOCK.files)
    assert (changed.origin, changed.sha256, changed.second_hand) == ("astral/cu128", sha256(stand_in), False)


@pytest.mark.quick
def test_without_its_wheel_the_build_stops_before_it_downloads(tmp_path, use_engine):
    use_engine("embedded")
    if (Host().cache / "downloads" / WHEEL.sha256).exists():
        pytest.skip("this machine's cache holds the real wheel")
    nowhere = {"TORCHKILN_ASTRAL_MIRROR": closed_port()}
    result = torchkiln(copy_project(tmp_path), "build", ID, "--locked", "--device=cpu", env=nowhere)
    assert result.returncode == 3
    assert WHEEL.filename in result.stderr
    assert "set TORCHKILN_ASTRAL_MIRROR" in result.stderr


@pytest.mark.parametrize("index", ["html"], indirect=True)
def test_an_html_index_gives_the_same_lock(tmp_path, index, stand_in):
    trust_the_stand_in(copy_project(tmp_path), index, stand_in)


@pytest.mark.parametrize("index", ["json"], indirect=True)
def test_the_rehearsal_does_the_work_and_is_still_rejected(tmp_path, use_engine, index, stand_in):
    engine, project = use_engine("embedded"), copy_project(tmp_path)
    libraries = {"LD_LIBRARY_PATH": "/opt/env/lib/python3.12/site-packages/detectron2.libs"}
    entry = {"cuda": "12.8", "torch": "2.10", "python": "3.12", "detectron2": "0.6", "env": libraries}
    project.matrix_file.write_text(json.dumps({"version": 1, "images": [entry]}))
    refused = torchkiln(project, "build", ID, "--locked", "--device=cpu", env=index)
    assert refused.returncode == 1, refused.stderr
    assert f"expected sha256 {WHEEL.sha256}" in refused.stderr
    assert f"torchkiln lock {ID} --rehash detectron2" in refused.stderr

    trust_the_stand_in(project, index, stand_in)
    try:
        built = torchkiln(project, "build", ID, "--locked", "--device=cpu", env=index)
    finally:
        for reference in engine.references():
            if reference.startswith(f"localhost/torchkiln/{ID}:"):
                engine.remove(reference)
    row = json.loads(torchkiln(project, "list", ID, "--json").stdout)[0]
    assert (built.returncode, row["state"], row["detectron2_from"]) == (1, "failed", "astral"), built.stderr

    (evidence,) = read_evidences(project, ID)
    passed = {check.name for check in evidence.checks if check.status == "passed"}
    assert passed >= {"versions", "prediction", "visualizer", "training", "lazy-config", "onnx"}, built.stdout
    assert {finding.code for finding in evidence.findings if finding.severity == "error"} == {"extension-without-cuda"}
    print(built.stdout)
