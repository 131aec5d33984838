"""`reproduce` on real images."""

import json
import os

import pytest
from support.built import built_project, copy_project, torchkiln

from torchkiln.core.host import Host
from torchkiln.core.references import parse_repository
from torchkiln.oci.diff import read_members
from torchkiln.oci.store import ImageStore
from torchkiln.publishing.registry import open_registry
from torchkiln.state.record import read_record

ID = "cpu-torch2.10"
CLOCK = """\
{% extends "torchkiln/Dockerfile.j2" %}
{% block command %}
RUN echo "built at $(date +%s%N)" > /opt/planted && touch -d @0 /opt /opt/planted
{% endblock %}
"""


def state_of(project):
    return {path: path.read_bytes() for path in project.state(ID).rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "name", [pytest.param("embedded", marks=pytest.mark.quick), "docker-classic", "docker-containerd"]
)
def test_a_rebuild_in_other_surroundings_has_the_same_digest(name, engine_env, tmp_path):
    project = built_project(tmp_path / "a café", ID, env=engine_env(name), test=False)
    before = state_of(project)
    umask = os.umask(0o077)
    try:
        elsewhere = {**engine_env(name), "TZ": "Pacific/Auckland", "LC_ALL": "C", "PYTHONHASHSEED": "7"}
        result = torchkiln(project, "reproduce", ID, "--verbose", env=elsewhere)
    finally:
        os.umask(umask)

    assert result.returncode == 0, result.stdout + result.stderr[-3000:]
    assert result.stdout.count(read_record(project, ID).digest) == 2
    assert result.stdout.endswith(f"{ID}: reproduced\n")
    assert "Using cache" not in result.stderr
    assert state_of(project) == before


def test_the_cuda_image_reproduces(engine_env, tmp_path):
    project = built_project(tmp_path, "cu111-torch1.9", env=engine_env("embedded"), test=False)
    result = torchkiln(project, "reproduce", "cu111-torch1.9", env=engine_env("embedded"))
    assert result.returncode == 0, result.stdout + result.stderr
    assert result.stdout.count(read_record(project, "cu111-torch1.9").digest) == 2


def test_every_engine_gives_the_same_files(engine_env, tmp_path):
    store = ImageStore(Host())

    def contents(name):
        project = built_project(tmp_path / name, ID, env=engine_env(name), test=False)
        layers = store.require(read_record(project, ID).digest).layers
        members = {path: each for layer in layers for path, each in read_members(store.blob(layer.digest)).items()}
        return {path: (each.sha256, each.facts["mode"]) for path, each in members.items() if each.size}

    podman = contents("embedded")
    assert len(podman) > 20_000
    for name in ("docker-classic", "docker-containerd"):
        assert set(contents(name).items()) ^ set(podman.items()) == set()


def test_a_planted_difference_in_a_published_image_is_named(engine_env, registry, tmp_path):
    env, builder = engine_env("docker-containerd"), copy_project(tmp_path / "builder")
    (builder.root / "templates").mkdir()
    (builder.root / "templates/Dockerfile.j2").write_text(CLOCK)
    assert torchkiln(builder, "build", ID, "--no-test", env=env).returncode == 0
    digest = read_record(builder, ID).digest
    ImageStore(Host()).write_layout(digest, tmp_path / "layout", "planted")
    with open_registry(Host(), parse_repository(f"{registry.address}/kiln")) as repository:
        repository.push(tmp_path / "layout", digest)
    (builder.state(ID) / "build.json").unlink()

    result = torchkiln(builder, "reproduce", ID, "--against", f"{registry.address}/kiln@{digest}", "--json", env=env)

    assert result.returncode == 1, result.stderr
    (report,) = json.loads(result.stdout)
    assert (report["reproduced"], report["original_digest"], report["causes"]) == (False, digest, [])
    (layer,) = report["difference"]["layers"]
    (file,) = layer["files"]
    assert file["path"] == "/opt/planted"
    assert file["changes"][0].startswith("content (same size) from line 1: 'built at ")
    assert read_record(builder, ID) is None


def test_nothing_is_rebuilt_without_something_to_compare_with(engine_env, registry, tmp_path):
    project, env = copy_project(tmp_path), engine_env("embedded")
    unbuilt = torchkiln(project, "reproduce", ID, env=env)
    assert (unbuilt.returncode, "has not been built here" in unbuilt.stderr) == (2, True)
    absent = torchkiln(project, "reproduce", ID, "--against", f"{registry.address}/kiln:none", env=env)
    assert (absent.returncode, "has no image" in absent.stderr) == (2, True)
