import functools
import threading
from dataclasses import replace
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from torchkiln.core.errors import CheckFailed, InfrastructureFailed
from torchkiln.core.files import sha256_of
from torchkiln.core.host import Host
from torchkiln.smoke.weights import COCO, fetch


@pytest.fixture
def served(tmp_path):
    """The address of a file that holds b"model"."""
    (tmp_path / "file").write_bytes(b"model")
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), functools.partial(SimpleHTTPRequestHandler, directory=tmp_path)
    ) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/file"
        server.shutdown()


@pytest.fixture
def host(tmp_path):
    """A function, because a host keeps the variables that were set when it was made."""
    return lambda: Host().with_cache(tmp_path / "cache")


def test_weights_are_fetched_once(host, served, monkeypatch):
    monkeypatch.delenv("TORCHKILN_COCO_WEIGHTS")
    remote = replace(COCO.weights, address=served, size=5, sha256=sha256_of(b"model"))
    path = fetch(host(), remote)
    assert (path.name, path.read_bytes()) == ("model_final_f10217.pkl", b"model")
    assert fetch(host(), replace(remote, address=f"{served}-gone")) == path


def test_other_weights_than_the_zoos_are_refused(host, served, monkeypatch):
    monkeypatch.setenv("TORCHKILN_COCO_WEIGHTS", served)
    with pytest.raises(CheckFailed, match=rf"(?s){COCO.weights.sha256}.*{sha256_of(b'model')}"):
        fetch(host(), COCO.weights)


def test_the_picture_is_held_to_its_size(host, tmp_path, monkeypatch):
    monkeypatch.setenv("TORCHKILN_COCO_PICTURE", str(tmp_path / "my picture.jpg"))
    (tmp_path / "my picture.jpg").write_bytes(b"a captive portal's page")
    with pytest.raises(CheckFailed, match="209,222 bytes"):
        fetch(host(), COCO.picture)


def test_an_address_that_fails_says_how_to_supply_the_file(host, served, monkeypatch):
    monkeypatch.setenv("TORCHKILN_COCO_WEIGHTS", f"{served}-gone")
    with pytest.raises(InfrastructureFailed, match=r"(?s)404.*Set TORCHKILN_COCO_WEIGHTS"):
        fetch(host(), COCO.weights)
