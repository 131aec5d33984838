import pytest
from support.logins import isolate
from support.tiny import Tiny


@pytest.fixture
def machine(tmp_path, monkeypatch, capsys):
    """machine(name) is a new project with a cache of its own."""
    isolate(monkeypatch, tmp_path / "home")
    return lambda name, **more: Tiny(tmp_path / name, monkeypatch, capsys, **more)


@pytest.fixture
def tiny(machine):
    return machine("here")
