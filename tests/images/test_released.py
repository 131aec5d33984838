"""The promises to users of the first release that take an engine or a registry to check."""

import json
import subprocess
import sys

import pytest
from support.logins import isolate
from support.released import SAMPLES, missing_fields, released_project, sample, verify_output
from support.tiny import CPU_ID, Tiny

from torchkiln.core.host import Host
from torchkiln.fetching.tools import ensure_tool


def torchkiln(folder, *words, code=0):
    done = subprocess.run([sys.executable, "-m", "torchkiln", *words], cwd=folder, capture_output=True, text=True)
    assert done.returncode == code, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = released_project(tmp_path_factory.mktemp("released"))
    torchkiln(folder, "build", CPU_ID, "--locked", "--device=cpu")
    return folder


def test_a_released_lock_builds_and_passes_unchanged(built):
    lock = f"images/{CPU_ID}/lock.json"
    assert (built / lock).read_bytes() == (SAMPLES / "project" / lock).read_bytes()
    record = json.loads((built / ".torchkiln" / CPU_ID / "build.json").read_text())
    assert record["lock_sha256"] == sample("state/build.json")["lock_sha256"]
    assert json.loads(torchkiln(built, "list", CPU_ID, "--json"))[0]["state"] == "passed-cpu"


def test_the_json_of_test_keeps_its_fields(built):
    # A partial run is never a pass, so it exits with 1.
    printed = torchkiln(built, "test", CPU_ID, "--only=ops", "--device=cpu", "--json", code=1)
    assert missing_fields("test", json.loads(printed)) == []


def test_the_json_of_reproduce_keeps_its_fields(built):
    assert missing_fields("reproduce", json.loads(torchkiln(built, "reproduce", CPU_ID, "--json"))) == []


@pytest.mark.quick
def test_the_json_of_verify_keeps_its_fields(tmp_path, monkeypatch, capsys, registry):
    ensure_tool(Host(), "cosign")
    tools = ensure_tool(Host(), "oras").parent
    isolate(monkeypatch, tmp_path / "home")
    tiny = Tiny(tmp_path, monkeypatch, capsys)
    (tiny.host.cache / "tools").symlink_to(tools)
    assert missing_fields("verify", verify_output(tiny, registry)) == []
