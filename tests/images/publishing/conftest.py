import subprocess

import pytest
from support.logins import isolate, log_in
from support.registry_front import Front
from support.tiny import Tiny

from torchkiln.core.host import Host
from torchkiln.fetching.tools import ensure_tool


@pytest.fixture(scope="session")
def tools():
    return {name: ensure_tool(Host(), name) / "bin" / name for name in ("oras", "cosign")}


@pytest.fixture
def home(tmp_path, monkeypatch, tools):
    isolate(monkeypatch, tmp_path / "home")
    return tmp_path / "home"


@pytest.fixture
def machine(tmp_path, monkeypatch, capsys, tools, home, private_registry):
    """machine(name) is a new project with a cache of its own. Nothing that it runs may call beyond loopback."""

    def make(name):
        made = Tiny(tmp_path / name, monkeypatch, capsys)
        (made.host.cache / "tools").symlink_to(tools["oras"].parents[2])
        return made

    with Front(private_registry) as trap:
        trap.before = lambda *_: 403
        for name in ("HTTPS_PROXY", "HTTP_PROXY"):  # Go's programs go round a proxy for loopback alone
            monkeypatch.setenv(name, f"http://{trap.address}")
        for name in ("NO_PROXY", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
        yield make
        assert trap.requests == []


@pytest.fixture
def tiny(machine):
    return machine("here")


@pytest.fixture
def referrers_api():
    return False


@pytest.fixture
def front(private_registry, home, referrers_api):
    with Front(private_registry, referrers_api=referrers_api) as running:
        log_in(home / "docker/config.json", running.address, private_registry.user, private_registry.password)
        yield running


@pytest.fixture
def repository(front):
    return f"{front.address}/lab/detectron2"


@pytest.fixture
def oras(tools, repository):
    def call(*words, cwd=None):
        done = subprocess.run([tools["oras"], *words, "--plain-http"], capture_output=True, text=True, cwd=cwd)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    return call
