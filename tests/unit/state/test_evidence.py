from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.reports import CPU, H100, T4, evidence

from torchkiln.core.errors import BadInput
from torchkiln.core.project import Project
from torchkiln.smoke.results import Device
from torchkiln.state.evidence import parse_evidence, read_evidences, write_evidence


def test_each_device_keeps_its_own_evidence(tmp_path):
    project = Project(tmp_path / "matrix.yaml")
    kept = [evidence(CPU), evidence(H100, "failed"), evidence(T4)]
    for one in [evidence(T4, "failed"), *kept]:
        write_evidence(project, one)
    assert read_evidences(project, kept[0].id) == kept


def test_a_new_run_leaves_none_of_the_old_files(tmp_path):
    project = Project(tmp_path / "matrix.yaml")
    folder = write_evidence(project, evidence(collect_env={"torch": "text"}), {"prediction.png": b"old"})
    assert (folder / "collect_env-torch.txt").read_text() == "text"
    write_evidence(project, evidence(verdict="failed"))
    assert [path.name for path in folder.iterdir()] == ["evidence.json"]


@given(st.text(), st.text())
def test_any_gpu_name_makes_one_plain_folder(name, driver):
    key = Device(kind="cuda", name=name, driver=driver).key
    assert key.startswith("cuda")
    assert Path(key).name == key
    assert len(key.encode()) < 255


@pytest.mark.parametrize(("content", "words"), [(b'{"version": 1', "damaged"), (b'{"version": 99}', "Upgrade")])
def test_unreadable_evidence_names_the_file(content, words):
    with pytest.raises(BadInput, match=rf"some/evidence\.json.*{words}"):
        parse_evidence(content, "some/evidence.json")
