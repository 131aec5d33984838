import random
import shutil
import signal
import ssl
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import trustme
from msgspec import structs
from support.mirror import Mirror, closed_port, sha256

from torchkiln.core.errors import CheckFailed, InfrastructureFailed
from torchkiln.core.files import to_json
from torchkiln.core.host import Host
from torchkiln.fetching.download import Downloads
from torchkiln.fetching.fetch import fetch_locked
from torchkiln.fetching.locked_file import LockedFile

CONTENT = random.Random(0).randbytes(400_000)
PATH = "/conda/noarch/thing-1.0-0.conda"
THING = LockedFile(
    name="thing",
    version="1.0",
    kind="conda",
    origin="conda-forge/noarch",
    filename="thing-1.0-0.conda",
    size=len(CONTENT),
    sha256=sha256(CONTENT),
)
WHEEL = structs.replace(
    THING, name="torch", kind="wheel", origin="pytorch/cu113", filename="torch-1.10.2+cu113-cp39-cp39-linux_x86_64.whl"
)
FETCH_AS_A_COMMAND = """
import argparse, msgspec, sys
from torchkiln.cli.entry_point import _run
from torchkiln.core.host import Host
from torchkiln.fetching.download import Downloads
from torchkiln.fetching.fetch import fetch_locked
from torchkiln.fetching.locked_file import LockedFile

def fetch(_):
    with Downloads(Host()) as downloads:
        fetch_locked(downloads, [msgspec.json.decode(sys.argv[1], type=LockedFile)], None)
    return 0

sys.exit(_run(argparse.Namespace(run=fetch)))
"""


@pytest.fixture(autouse=True)
def _serve(mirror, host):
    mirror.files[PATH] = CONTENT


def fetch(*files):
    """As a new command would, with the variables as they are now."""
    files = files or (THING,)
    with Downloads(Host()) as downloads:
        return fetch_locked(downloads, files, "some-id")[files[0]]


def ranges(mirror):
    return [asked for _, path, asked in mirror.requests if path == PATH]


def test_a_file_is_downloaded_once(mirror):
    assert fetch().read_bytes() == CONTENT
    assert fetch().read_bytes() == CONTENT
    assert ranges(mirror) == [None]


@pytest.mark.parametrize("faults", [[429], [500, 502, 503, 504], ["cut", "no-range"], ["cut"] * 8])
def test_transient_errors_are_retried(mirror, faults):
    mirror.faults[PATH] = list(faults)
    assert fetch().read_bytes() == CONTENT
    assert not mirror.faults[PATH]


@pytest.mark.parametrize("fault", ["cut", "stall"])
def test_a_broken_transfer_resumes_where_it_stopped(mirror, monkeypatch, fault):
    monkeypatch.setenv("TORCHKILN_TIMEOUT", "1")
    mirror.faults[PATH] = [fault]
    assert fetch().read_bytes() == CONTENT
    assert ranges(mirror) == [None, "bytes=200000-"]


def test_a_lasting_error_is_reported_and_the_next_run_recovers(mirror):
    mirror.faults[PATH] = [500] * 5
    with pytest.raises(
        InfrastructureFailed, match=r"(?s)thing-1\.0-0\.conda.*5 times: HTTP 500.*TORCHKILN_CONDA_MIRROR"
    ):
        fetch()
    assert fetch().read_bytes() == CONTENT


def test_a_missing_file_is_not_asked_for_again(mirror):
    del mirror.files[PATH]
    with pytest.raises(InfrastructureFailed, match="HTTP 404"):
        fetch()
    assert len(ranges(mirror)) == 1


def test_wrong_bytes_stop_the_build_and_are_not_kept(host, mirror):
    mirror.faults[PATH] = [b"something else"]
    with pytest.raises(CheckFailed) as failure:
        fetch()
    assert f"expected sha256 {THING.sha256}" in str(failure.value)
    assert f"received sha256 {sha256(b'something else')}" in str(failure.value)
    assert not [path for path in host.cache.rglob("*") if path.is_file() and path.stat().st_size]
    assert fetch().read_bytes() == CONTENT


def test_a_mismatch_says_when_the_hash_came_from_public_records(mirror):
    mirror.add_to_index("/pytorch/cu113", "torch", WHEEL.filename, b"the real one")
    with pytest.raises(CheckFailed, match=r"(?s)public records.*torchkiln lock some-id --rehash torch"):
        fetch(structs.replace(WHEEL, size=None, second_hand=True))


@pytest.mark.parametrize("damaged", [CONTENT[:1000], CONTENT[:-1] + b"x", b""], ids=["cut", "changed", "empty"])
def test_a_damaged_cached_file_is_fetched_again(damaged):
    fetch().write_bytes(damaged)
    assert fetch().read_bytes() == CONTENT


@pytest.mark.parametrize("left", [b"junk", CONTENT, CONTENT + b"junk"], ids=["junk", "whole", "too-long"])
def test_whatever_an_earlier_run_left_does_no_harm(host, left):
    part = host.cache / "downloads" / "partial" / f"{THING.sha256}.part"
    part.parent.mkdir(parents=True)
    part.write_bytes(left)
    assert fetch().read_bytes() == CONTENT


@pytest.mark.parametrize(("sent", "code"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_a_stopped_download_is_resumed_by_the_next_run(host, mirror, sent, code):
    mirror.faults[PATH] = ["stall"]
    command = [sys.executable, "-c", FETCH_AS_A_COMMAND, to_json(THING)]
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as process:
        assert mirror.stalling.wait(60)
        while not any(path.stat().st_size for path in host.cache.rglob("*.part")):
            time.sleep(0.01)
        process.send_signal(sent)
        assert "Traceback" not in process.communicate()[1]
    assert process.returncode == code
    assert fetch().read_bytes() == CONTENT
    assert ranges(mirror)[1].startswith("bytes=")


def test_runs_that_share_a_cache_share_a_download(mirror):
    command = [sys.executable, "-c", FETCH_AS_A_COMMAND, to_json(THING)]
    with ThreadPoolExecutor() as pool:
        assert list(pool.map(subprocess.call, [command] * 3)) == [0, 0, 0]
    assert fetch().read_bytes() == CONTENT
    assert ranges(mirror) == [None]


def test_disk_space_is_checked_before_any_download(mirror, tmp_path):
    with pytest.raises(InfrastructureFailed, match=r"(?s)MB free.*torchkiln clean"):
        fetch(structs.replace(THING, size=shutil.disk_usage(tmp_path).total + 1))
    assert not mirror.requests


def test_all_unreachable_wheels_are_reported_before_any_download(mirror, monkeypatch):
    monkeypatch.setenv("TORCHKILN_PYTORCH_MIRROR", closed_port())
    detectron2 = structs.replace(WHEEL, name="detectron2", origin="detectron2/cu113/torch1.10", filename="d2.whl")
    with pytest.raises(InfrastructureFailed) as failure:
        fetch(THING, WHEEL, detectron2)
    for words in (
        WHEEL.filename,
        "d2.whl",
        "TORCHKILN_PYTORCH_MIRROR and TORCHKILN_DETECTRON2_MIRROR",
        "TORCHKILN_FILES",
    ):
        assert words in str(failure.value)
    assert not ranges(mirror)


@pytest.mark.parametrize("name", [WHEEL.filename, WHEEL.filename.replace("+", "%2B")])
def test_a_folder_supplies_files_with_no_network(mirror, monkeypatch, tmp_path, name):
    folder = tmp_path / "téléchargements 100%"
    folder.mkdir()
    monkeypatch.setenv("TORCHKILN_FILES", str(folder))
    (folder / name).write_bytes(b"another build of the same name")
    with pytest.raises(CheckFailed, match="not the expected file"):
        fetch(WHEEL)
    (folder / name).write_bytes(CONTENT)
    assert fetch(WHEEL).read_bytes() == CONTENT
    assert not mirror.requests


def test_a_mirror_may_be_a_folder(monkeypatch, tmp_path):
    (tmp_path / "cu113" / "torch").mkdir(parents=True)
    (tmp_path / "cu113" / "torch" / WHEEL.filename).write_bytes(CONTENT)
    monkeypatch.setenv("TORCHKILN_PYTORCH_MIRROR", str(tmp_path))
    assert fetch(WHEEL).read_bytes() == CONTENT


def test_a_private_ca_is_trusted_only_once_it_is_named(monkeypatch, tmp_path):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    with Mirror(tls=context) as private:
        private.files[PATH] = CONTENT
        monkeypatch.setenv("TORCHKILN_CONDA_MIRROR", f"{private.url}/conda")
        with pytest.raises(InfrastructureFailed, match="set SSL_CERT_FILE"):
            fetch()
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "ca.pem"))
        assert fetch().read_bytes() == CONTENT


def test_a_login_is_used_and_never_shown(monkeypatch, tmp_path):
    with Mirror(login="me:s3cret") as private:
        private.add_to_index("/cu113", "torch", WHEEL.filename, CONTENT)
        monkeypatch.setenv("TORCHKILN_PYTORCH_MIRROR", private.url.replace("//", "//me:wr0ng@"))
        with pytest.raises(InfrastructureFailed, match="HTTP 401") as failure:
            fetch(WHEEL)
        assert "wr0ng" not in str(failure.value)

        monkeypatch.setenv("TORCHKILN_PYTORCH_MIRROR", private.url.replace("//", "//me:s3cret@"))
        fetch(WHEEL).unlink()

        (tmp_path / "netrc").write_text("machine 127.0.0.1 login me password s3cret\n")
        monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
        monkeypatch.setenv("TORCHKILN_PYTORCH_MIRROR", private.url)
        assert fetch(WHEEL).read_bytes() == CONTENT
