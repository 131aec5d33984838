"""The first release's flags, nox sessions, JSON fields and exit codes keep working."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from support.processes import closed_port
from support.released import SAMPLES, missing_fields, offline_outputs, released_project, sample
from support.tiny import CPU_ID

from torchkiln.cli import main

COMMAND_LINES = (SAMPLES / "command-lines.txt").read_text().splitlines()


def parses(line, capsys):
    """An unknown flag at the end keeps the command from running. It must be the parser's only complaint."""
    code = main([*line.split(), "--never-a-flag"])
    return code == 2 and capsys.readouterr().err.endswith("unrecognized arguments: --never-a-flag\n")


def test_every_command_flag_choice_and_positional_parses(capsys):
    assert [line for line in COMMAND_LINES if not parses(line, capsys)] == []


@pytest.mark.parametrize("line", ["bake x", "list --gone", "build x --engine gone", "export x", "import x x"])
def test_a_line_that_does_not_parse_is_noticed(line, capsys):
    assert not parses(line, capsys)


def test_every_nox_session_exists():
    command = [sys.executable, "-m", "nox", "--script-mode=none", "--list"]
    listed = subprocess.run(command, cwd=Path(__file__).parents[3], capture_output=True, text=True, check=True)
    sessions = set(re.findall(r"^[*-] (\S+)", listed.stdout, re.MULTILINE))
    assert set((SAMPLES / "nox-sessions.txt").read_text().split()) - sessions == set()


def test_every_json_field_is_there_with_its_type(tiny):
    missing = {command: missing_fields(command, output) for command, output in offline_outputs(tiny).items()}
    assert missing == {"list": [], "pick": [], "doctor": [], "publish": [], "ci plan": [], "catalog": []}


def test_a_missing_or_retyped_field_is_noticed():
    receipt = sample("state/receipt.json") | {"version": "1"}
    del receipt["tag"]
    assert missing_fields("publish", [receipt]) == ["$[].tag string", "$[].version number"]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("--version", 0),
        ("check", 0),
        ("doctor error.txt", 1),
        (f"render {CPU_ID} --check", 1),
        ("check --matrix absent.yaml", 2),
        ("list no-such-id", 2),
        ("pick --gpu no-such-gpu", 2),
        (f"test {CPU_ID}", 2),
        (f"publish {CPU_ID} --repository registry.example/lab/detectron2 --dry-run", 4),
    ],
)
def test_exit_codes(tiny, line, code):
    released_project(tiny.project.root)
    (tiny.project.root / "error.txt").write_text("ImportError: libGL.so.1: cannot open shared object file")
    assert tiny.run(*line.split())[0] == code


def test_an_engine_that_does_not_answer_exits_with_3(tiny, monkeypatch):
    monkeypatch.setenv("DOCKER_HOST", f"tcp://127.0.0.1:{closed_port()}")
    assert tiny.run("doctor", "--image", "localhost/any:1", "--engine", "docker")[0] == 3
