import pytest
from support.logins import isolate
from support.tiny import Tiny


@pytest.fixture
def tiny(tmp_path, monkeypatch, capsys):
    isolate(monkeypatch, tmp_path / "home")
    return Tiny(tmp_path, monkeypatch, capsys)
