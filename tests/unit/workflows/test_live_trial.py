"""`test --python`. The real probe runs on this Python, which has no torch; a script stands in for a healthy one."""

import json
import sys

import pytest
from support.reports import CPU, T4, manifest, report, result

from torchkiln.cli import main
from torchkiln.core.local_gpus import Gpu, LocalGpus
from torchkiln.knowledge.remedies import REVISION

ID = "cu113-torch1.10"
# It answers as Python 3.9, notes how it was started, and leaves the report that lies beside it.
STAND_IN = """#!/bin/sh
here=$(dirname "$0")
[ "$2" = -c ] && { echo "torchkiln-python ${VERSION:-3.9}"; exit; }
echo "$* gpus=$CUDA_VISIBLE_DEVICES" > "$here/started"
for word; do case $word in --out=*) out=${word#--out=};; esac; done
mkdir "$out" && cp "$here/report.json" "$out"
"""


@pytest.fixture
def project(folder, monkeypatch, capsys):
    monkeypatch.setenv("TORCHKILN_CACHE", str(folder / "cache"))
    monkeypatch.setenv("TORCHKILN_ENGINE", "podman")
    monkeypatch.setattr("torchkiln.smoke.options.local_gpus", LocalGpus)
    monkeypatch.setattr("torchkiln.cli.commands.test_command.open_engine", pytest.fail)
    assert main(["init", "--from", ID]) == 0
    capsys.readouterr()
    return folder


@pytest.fixture
def stand_in(project):
    def make(device=CPU, results=(), **facts):
        seen = report(manifest(revision=REVISION), device, results)
        seen["facts"] |= facts
        (project / "report.json").write_text(json.dumps(seen))
        (project / "python").write_text(STAND_IN)
        (project / "python").chmod(0o755)
        return "./python"

    return make


def answer(capsys, *words):
    code = main([*words, "--json"])
    return code, json.loads(capsys.readouterr().out)[0]


def test_a_pass_is_a_trial_and_never_evidence(project, stand_in, capsys):
    assert main(["test", ID, "--python", stand_in()]) == 0
    assert "no evidence of an image" in capsys.readouterr().out
    assert sorted(path.name for path in (project / ".torchkiln" / ID).iterdir()) == ["trials"]
    assert answer(capsys, "list", ID)[1]["state"] == "unbuilt"
    assert answer(capsys, "pick", "--gpu", "T4")[1]["basis"] == "tables"


def test_the_gpu_tier_runs_on_the_chosen_gpu(project, stand_in, monkeypatch, capsys):
    local = LocalGpus(gpus=(Gpu(name=T4.name, capability=T4.capability),), driver=T4.driver)
    monkeypatch.setattr("torchkiln.smoke.options.local_gpus", lambda: local)
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "3")
    code, trial = answer(capsys, "test", ID, "--python", stand_in(T4))
    assert (code, trial["device"]["name"], trial["digest"], trial["engine"]) == (0, T4.name, "", "none")
    started = (project / "started").read_text().split()
    assert {"--device=cuda", "gpus=3"} <= set(started)
    assert main(["test", ID, "--python", stand_in(T4), "--gpus", "1"]) == 0
    assert "gpus=1" in (project / "started").read_text().split()


def test_the_machines_own_nvcc_is_no_fault(stand_in):
    assert main(["test", ID, "--python", stand_in(toolkit={"nvcc": "13.0", "cuda_home": "/usr/local/cuda"})]) == 0


def test_other_packages_unmet_requirements_are_only_a_warning(stand_in, capsys):
    complaint = "notebook 7.0 requires tornado, which is not installed."
    unmet = result("requirements", "failed", complaint) | {"measurements": {"complaints": [complaint]}}
    code, trial = answer(capsys, "test", ID, "--python", stand_in(results=[unmet]))
    assert (code, [each["evidence"] for each in trial["findings"]]) == (0, [[complaint]])


def test_the_real_probe_fails_a_python_with_no_torch_and_only_warns_of_other_versions(project, capsys):
    code, trial = answer(capsys, "test", ID, "--python", sys.executable, "--only", "versions,prediction")
    statuses = {check["name"]: check["status"] for check in trial["checks"]}
    assert (code, statuses["versions"], statuses["prediction"]) == (1, "known-limit", "failed")
    assert ("version-mismatch", "warning") in {(each["code"], each["severity"]) for each in trial["findings"]}


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["--python", "absent"], "no such program"),
        (["--python", ""], "takes one program"),
        (["--python", "false"], "no Python answered"),
        (["--python", "./python"], "is Python 3.7"),
        (["--python", sys.executable, "--memory", "4g"], "--memory is for a container"),
        (["--python", sys.executable, "--only", "gpu"], "needs a GPU"),
    ],
)
def test_bad_input_is_named(stand_in, monkeypatch, capsys, words, said):
    stand_in()
    monkeypatch.setenv("VERSION", "3.7")
    assert main(["test", ID, *words]) == 2
    assert said in capsys.readouterr().err
