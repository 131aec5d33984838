"""What counts as a pass, as every command tells it."""

import json
import shutil
from contextlib import contextmanager

import pytest
from msgspec import structs
from support.tiny import CPU, CUDA_ID, H100, T4

from torchkiln.building import context, manifest
from torchkiln.locking import remedies
from torchkiln.smoke.results import Device
from torchkiln.state.record import read_record, write_record
from torchkiln.state.status import read_status

ID = "cu113-torch1.10-dev"  # a dev image, so that `devcontainer` has something to say too
ENTRY = {
    "cuda": "11.3",
    "torch": "1.10",
    "python": "3.9",
    "base": "example.test/base:1",
    "checks": [{"name": "mine", "script": "mine.py"}],
    "files": [{"from": "app.py", "to": "/app/"}],
}
TEMPLATE = '{% extends "torchkiln/Dockerfile.j2" %}{% block after_packages %}{% include "step.j2" %}{% endblock %}'
LIMIT = {"check": "onnx", "reason": "not needed"}
UNUSABLE = Device(kind="cuda")


def matrix(**keys):
    return json.dumps({"version": 1, "images": [ENTRY | keys]})


def edit(name, text):
    @contextmanager
    def change(tiny):
        path = tiny.project.root / name
        before = path.read_text()
        path.write_text(text(before) if callable(text) else text)
        yield
        path.write_text(before)

    return change


def upgrade(name, *modules):
    """Another release of torchkiln, in which one folder has one more file."""

    @contextmanager
    def change(tiny):
        copy = shutil.copytree(getattr(modules[0], name), tiny.folder / name)
        (copy / "new.py").touch()
        with pytest.MonkeyPatch.context() as patch:
            for module in modules:
                patch.setattr(module, name, copy)
            yield

    return change


@contextmanager
def drop_a_patch(tiny):
    def fewer(target, ours=remedies.remedies_for):
        return structs.replace(ours(target), patches=ours(target).patches[:-1])

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(remedies, "remedies_for", fewer)
        yield


# Each kind of input, a change to it, and what `list` must then say.
CHANGES = {
    "lock": (edit(f"images/{ID}/lock.json", lambda text: text.replace('"size": 1', '"size": 2', 1)), "lock"),
    "entry": (edit("matrix.yaml", matrix(extras={"pypi": ["shapely"]})), "lock is stale"),
    "template": (edit("templates/Dockerfile.j2", lambda text: text.replace("after_", "before_")), "the Dockerfile"),
    "included template": (edit("templates/step.j2", "RUN false\n"), "the Dockerfile"),
    "broken template": (edit("templates/step.j2", "{{ typo }}"), "step.j2:1"),
    "base": (edit("matrix.yaml", matrix(base="example.test/base:2")), "the base"),
    "patch": (drop_a_patch, "the patches"),
    "check script": (edit("mine.py", "raise SystemExit(1)"), "the check mine"),
    "check added": (
        edit("matrix.yaml", matrix(checks=[*ENTRY["checks"], {"name": "new", "script": "mine.py"}])),
        "the check new",
    ),
    "check removed": (edit("matrix.yaml", matrix(checks=[])), "the check mine"),
    "copied file": (edit("app.py", "print()"), "the copied files"),
    "workdir": (edit("matrix.yaml", matrix(workdir="/app")), "the Dockerfile"),
    "known limit": (edit("matrix.yaml", matrix(known_limits=[LIMIT])), "the known limits"),
    "probe": (upgrade("PROBE_FOLDER", manifest, context), "the probe"),
    "installer": (upgrade("INSTALLER", context), "the build scripts"),
}


@pytest.fixture
def passed(machine, monkeypatch):
    monkeypatch.setenv("TORCHKILN_ENGINE", "none-such")  # a command that gets as far as an engine says so
    tiny = machine("here", matrix=matrix())
    (tiny.project.root / "templates").mkdir()
    for name, text in {
        "mine.py": "pass",
        "app.py": "pass",
        "templates/Dockerfile.j2": TEMPLATE,
        "templates/step.j2": "RUN true\n",
    }.items():
        (tiny.project.root / name).write_text(text)
    for image_id in (CUDA_ID, ID):
        tiny.build(image_id)
        tiny.test(image_id, T4)
    return tiny


def says_passed(tiny):
    """Whether each command treats the image as one that passed."""
    tiny.ok("catalog")
    catalog = json.loads((tiny.project.root / "site/catalog.json").read_text())["images"]
    publish = tiny.run("publish", ID, "--repository=127.0.0.1:9/lab/image", "--dry-run")[0]
    assert publish in (0, 4)
    exported, _, export_errors = tiny.run("export", ID, tiny.folder / "export.tar", "--evidence-only")
    return {
        "list": json.loads(tiny.ok("list", ID, "--json"))[0]["state"].startswith("passed"),
        "publish": publish == 0,
        "catalog": any(
            image["id"] == ID and (image["state"].startswith("passed") or image["tests"]) for image in catalog
        ),
        "devcontainer": "has not passed" not in tiny.run("devcontainer", ID, "--force")[2],
        "export": exported == 0 and "does not count" not in export_errors,
        "test": "none-such" in tiny.run("test", ID, "--device=cpu")[2],
        "reproduce": "none-such" in tiny.run("reproduce", ID)[2],
    }


@pytest.mark.parametrize("kind", CHANGES)
def test_a_change_ends_the_pass_for_every_command_and_undoing_it_brings_the_pass_back(passed, kind):
    change, reason = CHANGES[kind]
    assert all(says_passed(passed).values())
    with change(passed):
        assert [command for command, answer in says_passed(passed).items() if answer] == []
        assert reason in passed.ok("list", ID).splitlines()[-1]
    assert all(says_passed(passed).values())
    assert json.loads(passed.ok("list", ID, "--json"))[0]["reason"] is None


@pytest.mark.parametrize("kind", [kind for kind in CHANGES if kind != "lock"])
def test_pick_no_longer_calls_it_gpu_tested(passed, kind):
    def basis():
        return json.loads(passed.ok("pick", "--gpu=T4", "--json"))[0]["basis"]

    with CHANGES[kind][0](passed):
        assert basis() == "tables"
    assert basis() == "gpu-test"


@pytest.mark.parametrize(
    "change",
    [
        edit("matrix.yaml", lambda text: f"# a comment\n{text}"),
        edit("templates/step.j2", lambda text: f"{{# a comment #}}{text}"),
    ],
)
def test_an_edit_that_does_not_reach_the_image_keeps_the_pass(passed, change):
    with change(passed):
        assert all(says_passed(passed).values())


def test_a_pass_that_the_first_release_took_with_another_script_than_the_images_never_counts(passed):
    write_record(passed.project, structs.replace(read_record(passed.project, ID), input_parts={}))
    with edit("mine.py", "print('fixed')")(passed):
        passed.test(ID, T4)
        assert "changed since it was built" in read_status(passed.project, passed.entry(ID)).reason
    assert "another set of check scripts" in read_status(passed.project, passed.entry(ID)).reason


@pytest.mark.parametrize(
    ("runs", "state"),
    [
        ([], "built"),
        ([(CPU, {})], "passed-cpu"),
        ([(T4, {})], "passed-gpu"),
        ([(CPU, {"failing": "ops"})], "failed"),
        ([(CPU, {"verdict": "partial"})], "built"),
        ([(CPU, {"complete": False})], "built"),
        ([(CPU, {"checks": ()})], "built"),
        ([(T4, {}), (H100, {"failing": "ops"})], "passed-gpu"),
        ([(T4, {}), (CPU, {"failing": "ops"})], "failed"),
        ([(CPU, {}), (H100, {"failing": "ops"})], "failed"),
        ([(CPU, {}), (UNUSABLE, {"failing": "gpu"})], "passed-cpu"),
        ([(UNUSABLE, {"failing": "gpu"})], "failed"),
        ([(T4, {"digest": "sha256:other"}), (CPU, {})], "passed-cpu"),
        ([(CPU, {"lock_sha256": "other"})], "built"),
        ([(CPU, {"probe_sha256": "other"})], "built"),
        ([(CPU, {"failing": "ops", "digest": "sha256:other"})], "built"),
    ],
)
def test_list_and_publish_agree_on_any_evidence(tiny, runs, state):
    tiny.build(CUDA_ID)
    for device, changes in runs:
        tiny.test(CUDA_ID, device, **changes)
    assert json.loads(tiny.ok("list", CUDA_ID, "--json"))[0]["state"] == state
    code = tiny.run("publish", CUDA_ID, "--repository=127.0.0.1:9/a", "--dry-run", "--allow-gpu-untested")[0]
    assert code == (0 if state.startswith("passed") else 4)
