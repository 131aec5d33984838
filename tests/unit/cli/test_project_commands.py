"""`list`, `render` and nox on the shipped matrix, and what every command has in common."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from support.built import copy_project

from torchkiln.cli import main
from torchkiln.cli.entry_point import COMMANDS
from torchkiln.core.project import bundled

ID = "cpu-torch2.10"


@pytest.fixture
def project(tmp_path, monkeypatch):
    project = copy_project(tmp_path / "un built à moi")
    monkeypatch.chdir(project.root)
    return project


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(command, capsys):
    assert main([command, "--help"]) == 0
    assert capsys.readouterr().out.startswith(f"usage: torchkiln {command}")


def test_list_gives_every_entry_and_its_dev_variant(project, capsys):
    assert main(["list", "--json"]) == 0
    rows = {row["id"]: row for row in json.loads(capsys.readouterr().out)}
    wanted = {"cuda": "11.3", "torch": "1.10", "python": "3.9", "detectron2": "0.6", "locked": True, "state": "unbuilt"}
    assert wanted.items() <= rows["cu113-torch1.10"].items()
    assert rows["cu129-torch2.12"]["locked"] is False
    assert f"{ID}-dev" in rows
    assert "cu102-torch1.10-dev" not in rows


def test_drift_is_reported_and_only_render_mends_it(project, capsys):
    dockerfile = project.dockerfile(ID)
    rendered = dockerfile.read_text()
    assert main(["render", "--check"]) == 0
    dockerfile.write_text(rendered + "RUN true\n")
    assert main(["render", "--check"]) == 1
    assert f"{dockerfile} is not what the template gives" in capsys.readouterr().err
    assert dockerfile.read_text() != rendered
    assert main(["render"]) == 0
    assert dockerfile.read_text() == rendered


def test_the_lock_of_a_removed_entry_is_drift(project, capsys):
    project.matrix_file.write_text(project.matrix_file.read_text().replace('"2.5", ', "").replace('"2.1", ', ""))
    project.matrix_file.write_text(re.sub(r'.*"12\.0".*\n', "", project.matrix_file.read_text()))
    assert main(["render", "--check"]) == 1
    assert "cpu-torch2.1" in capsys.readouterr().err


def test_a_project_overrides_one_block(project, capsys):
    template = project.root / "templates" / "Dockerfile.j2"
    template.parent.mkdir()
    template.write_text('{% extends "torchkiln/Dockerfile.j2" %}\n{% block command %}\nCMD ["bash"]\n{% endblock %}\n')
    assert main(["render", ID]) == 0
    assert project.dockerfile(ID).read_text() == bundled().dockerfile(ID).read_text().replace('["python"]', '["bash"]')
    template.write_text(template.read_text().replace("bash", "{{ typo }}"))
    assert main(["render", ID]) == 2
    assert "Dockerfile.j2:3" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ('"version": 1,', '"version": 2,', "Upgrade torchkiln"),
        ('"files": [', "<<<<<<< HEAD", "damaged"),
        ('"filename": "', '"filename": "../', "filename"),
        ('"filename": "', '"filename": "$(id) ', "filename"),
    ],
)
def test_a_lock_that_cannot_be_trusted_is_refused_and_kept(project, capsys, old, new, told):
    path = project.lock_file(ID)
    path.write_text(text := path.read_text().replace(old, new, 1))
    assert main(["lock", ID]) == 2
    assert told in capsys.readouterr().err
    assert path.read_text() == text


def test_nox_has_sessions_for_each_entry_and_builds_none_unasked():
    def sessions(*words):
        command = [sys.executable, "-m", "nox", "--list", *words]
        return subprocess.run(command, cwd=bundled().root, capture_output=True, text=True, check=True).stdout

    listing = sessions()
    for command in ("build", "test", "reproduce", "publish"):
        assert f"- {command}-cu113-torch1.10 " in listing
    assert re.findall(r"^\* (\S+)", listing, re.MULTILINE) == ["lint", "types", "tests"]
    chosen = re.findall(r"^\* (\S+)", sessions("-t", "cpu"), re.MULTILINE)
    assert f"build-{ID}" in chosen
    assert all(re.fullmatch(r"build-cpu-torch[\d.]+", name) for name in chosen)


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("torchkiln rep", ["reproduce"]),
        ("torchkiln lock --up", ["--upgrade", "--upgrade-package"]),
        ("torchkiln build cu113", ["cu113-torch1.10", "cu113-torch1.10-dev"]),
    ],
)
def test_bash_completes_commands_flags_and_ids(project, line, offered):
    script = (
        'eval "$(torchkiln completion bash)"; COMP_LINE=$0; COMP_POINT=${#0}; '
        '_python_argcomplete torchkiln 2>/dev/null; echo "${COMPREPLY[@]}"'
    )
    env = {**os.environ, "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    assert subprocess.check_output(["bash", "-c", script, line], env=env, text=True).split() == offered


def test_a_thread_left_behind_changes_neither_the_output_nor_the_exit_code():
    script = (
        "import threading, torchkiln.__main__ as program\n"
        "threading.Thread(target=threading.Event().wait).start()\n"
        "program.run_and_exit()"
    )
    done = subprocess.run([sys.executable, "-c", script, "--version"], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout.split()[0]) == (0, "torchkiln")
