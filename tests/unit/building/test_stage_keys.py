"""Podman's cache must see every input of a step."""

import re

import pytest

from torchkiln.building.context import plan_context
from torchkiln.building.stage_keys import KEY_FILE, stage_keys
from torchkiln.core.project import bundled
from torchkiln.locking.locks import stored_lock
from torchkiln.matrix.load import load_matrix

LOCKED = [entry for entry in load_matrix(bundled().matrix_file).entries if bundled().lock_file(entry.id).exists()]
PLAN = dict.fromkeys(
    [
        *("installer/install", "sdists/fvcore.tar.gz", "nvcc/unpack", "builds/ops/ops.tar"),
        *("layers/torch/layer.json", "layers/extras/layer.json", "layers/extras/built.txt", "layers/nvcc/install"),
        *("layers/compiler/install", "layers/builds/layer.json", "layers/builds/built.txt"),
    ],
    b"",
)


@pytest.mark.parametrize("entry", LOCKED, ids=lambda entry: entry.id)
def test_every_mount_has_its_type_and_every_mounted_stage_a_key(entry):
    plan = plan_context(bundled(), entry, stored_lock(bundled(), entry))
    text = plan["Dockerfile"].decode().replace("\\\n", "")
    assert set(re.findall(r"--mount=(\w+)", text)) == {"type"}
    folders = re.findall(r"^RUN .*,from=.*source=(\S+),target=/packages", text, re.MULTILINE)
    assert len(folders) >= 5
    assert [folder for folder in folders if f"{folder}/{KEY_FILE}" not in plan] == []


@pytest.mark.parametrize(
    ("changed", "rebuilt"),
    [
        ("builds/ops/ops.tar", {"layers/builds"}),
        ("layers/compiler/install", {"layers/builds"}),
        ("nvcc/unpack", {"layers/nvcc", "layers/builds"}),
        ("sdists/fvcore.tar.gz", {"layers/extras"}),
        ("installer/install", {"layers/torch", "layers/extras", "layers/builds", "layers/nvcc", "nvcc"}),
        ("layers/torch/layer.json", set()),
    ],
)
def test_a_change_reaches_the_steps_that_mount_its_stage(changed, rebuilt):
    before, after = stage_keys(PLAN), stage_keys(PLAN | {changed: b"new"})
    assert {path.rpartition("/")[0] for path in before if before[path] != after[path]} == rebuilt
