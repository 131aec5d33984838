"""What `install` does to the folder. tests/images/test_install.py installs a real stack."""

import pytest
from support.tiny import CPU_ID

from torchkiln.building.folder import FolderInstaller
from torchkiln.core.errors import InfrastructureFailed
from torchkiln.workflows import install


@pytest.fixture
def folder(tiny, monkeypatch):
    tiny.lock(CPU_ID)
    monkeypatch.setattr(install, "fetch_packages", lambda *_: {})
    monkeypatch.setattr(install, "write_context", lambda *_: None)
    monkeypatch.setattr(FolderInstaller, "install", lambda self: None)
    return tiny.folder / "envs/my env"


def fail(self):
    raise InfrastructureFailed("no luck")


def test_a_folder_of_someone_elses_is_left_alone_even_with_force(tiny, folder):
    folder.mkdir(parents=True)
    code, _, said = tiny.run("install", CPU_ID, folder, "--force")
    assert (code, list(folder.iterdir())) == (2, [])
    assert "torchkiln did not make it" in said


def test_an_earlier_install_is_replaced_only_on_request_and_survives_a_failure(tiny, folder, monkeypatch):
    assert f". '{folder}/bin/activate'" in tiny.ok("install", CPU_ID, folder, "--no-test")
    (folder / "mine").touch()
    assert "is up to date" in tiny.run("install", CPU_ID, folder, "--no-test")[2]
    tiny.lock(CPU_ID, epoch=5)
    assert "Add --force" in tiny.run("install", CPU_ID, folder, "--no-test")[2]
    with monkeypatch.context() as patch:
        patch.setattr(FolderInstaller, "install", fail)
        assert tiny.run("install", CPU_ID, folder, "--no-test", "--force")[0] == 3
    assert (folder / "mine").exists()
    tiny.ok("install", CPU_ID, folder, "--no-test", "--force")
    assert not (folder / "mine").exists()
    assert list(folder.parent.iterdir()) == [folder]


def test_a_first_install_that_fails_leaves_nothing(tiny, folder, monkeypatch):
    monkeypatch.setattr(FolderInstaller, "install", fail)
    assert tiny.run("install", CPU_ID, folder, "--no-test")[0] == 3
    assert not folder.exists()
