"""Wheel indexes of each kind, on loopback, with the real solvers."""

import json

import pytest
from support.mirror import Mirror, closed_port, sha256, wheel

from torchkiln.core.project import bundled
from torchkiln.fetching.download import Downloads
from torchkiln.fetching.fetch import fetch_locked
from torchkiln.fetching.mirrors import with_indexes
from torchkiln.locking.lockfile import read_lock
from torchkiln.matrix.load import load_matrix

CP312 = "cp312-cp312-manylinux_2_28_x86_64"
COMMIT = "0123456789abcdef0123456789abcdef01234567"


@pytest.fixture
def lock_own(lock, indexes):
    """Locks an entry on CUDA 12.8 and torch 2.9, for which no wheel of detectron2 is on record."""
    indexes.pypi("torch", "2.9.0", tag=CP312)
    indexes.pypi("torch", "2.9.1", tag=CP312)
    indexes.pypi("torchvision", "0.24.0", tag=CP312)
    indexes.pypi("torchvision", "0.24.1", tag=CP312)

    def run(keys="", *words, url=None, packages="[detectron2, acme-ops]", code=0):
        top = f'indexes: [{{name: acme, url: "{url}", packages: {packages}}}]\n' if url else ""
        entry = f'{{id: own, cuda: "12.8", torch: "2.9", python: "3.12", {keys}}}'
        return lock(entry, *words, image_id="own", top=top, code=code)

    return run


def add(mirror, index, name, version, *, kind="json", tag=CP312, **details):
    filename, content = wheel(name, version, tag=tag, **details)
    (mirror.add_to_json_index if kind == "json" else mirror.add_to_index)(index, name, filename, content)
    return content


def test_astral_gives_the_wheels_that_fit_and_nothing_else(lock_own, mirror, tmp_path):
    record = {"detectron2-0.6.dist-info/sboms/astral.json": json.dumps({"source": {"commit": COMMIT}})}
    content = add(mirror, "/astral/cu128", "detectron2", "0.6+cu.12.8.torch.2.9", requires=["pillow"], files=record)
    add(mirror, "/astral/cu128", "detectron2", "0.6+cu.12.8.torch.2.10")
    add(mirror, "/astral/cu128", "detectron2", "0.6+cu.12.8.torch.2.9", tag=CP312.replace("x86_64", "aarch64"))
    add(mirror, "/astral/cu128", "pillow", "99")
    for version in (
        "2.8.3+cu12.8torch2.9.0cxx11abiTRUE",
        "2.8.3+cu12.8torch2.9.0cxx11abiFALSE",
        "2.9+cu.12.8.torch.2.10",
    ):
        add(mirror, "/astral/cu128", "flash-attn", version)
    files = lock_own("extras: {pypi: [flash_attn]}")
    detectron2 = files["detectron2"]
    assert (detectron2.origin, detectron2.sha256, detectron2.commit) == ("astral/cu128", sha256(content), COMMIT)
    assert files["flash-attn"].version == "2.8.3+cu12.8torch2.9.0cxx11abitrue"
    assert (files["torch"].version, files["pillow"].origin) == ("2.9.0", "pypi")
    assert "127.0.0.1" not in (tmp_path / "images/own/lock.json").read_text()


@pytest.mark.parametrize("kind", ["html", "json"])
def test_a_listed_package_never_comes_from_pypi(lock_own, indexes, mirror, kind):
    add(mirror, "/acme", "detectron2", "0.6+864913fpt2.9.1cu128", kind=kind)
    for version in ("1.0+pt29cu128", "2.0+pt29cu128", "1.5+pt29cpu"):
        add(mirror, "/acme", "acme-ops", version, kind=kind, requires=["tqdm"])
    indexes.pypi("acme-ops", "1.9")
    indexes.pypi("tqdm", "4.0")
    indexes.pypi("app", "1.0", requires=["acme-ops>=1,<2"])
    files = lock_own("extras: {pypi: [app]}", url=f"{mirror.url}/acme/")
    assert (files["acme-ops"].origin, files["acme-ops"].version) == ("acme", "1.0+pt29cu128")
    assert (files["detectron2"].commit, files["tqdm"].origin) == ("864913f", "pypi")
    assert not [path for _, path, _ in mirror.requests if path.startswith("/pypi/acme") or "acme_ops-2.0" in path]


def test_a_newer_build_is_taken_only_on_request(lock_own, mirror):
    url = f"{mirror.url}/acme/{{variant}}"
    add(mirror, "/acme/cu128", "detectron2", "0.6+fd27788pt2.9.1cu128")
    assert lock_own(url=url)["detectron2"].origin == "acme/cu128"
    add(mirror, "/acme/cu128", "detectron2", "0.6+02b5c4ept2.9.1cu128")
    assert lock_own("extras: {pypi: [pillow]}", url=url)["detectron2"].commit == "fd27788"
    assert lock_own("", "--upgrade-package", "detectron2", url=url)["detectron2"].commit == "02b5c4e"


def test_with_no_wheel_that_fits_the_error_says_what_there_is(lock_own, indexes, mirror, capsys):
    add(mirror, "/acme", "acme-ops", "1.0+pt28cu128")
    indexes.pypi("acme-ops", "1.0")
    assert lock_own("detectron2: none, extras: {pypi: [acme-ops]}", url=f"{mirror.url}/acme", code=2) is None
    said = capsys.readouterr().err
    assert "acme has no wheel of acme-ops for torch 2.9.1 on CUDA 12.8 with Python 3.12. It has 1.0+pt28cu128" in said


def test_an_index_is_asked_only_when_it_is_needed(lock_own, capsys):
    assert "acme-ops" not in lock_own("detectron2: none", url=closed_port())
    lock_own("detectron2: none, extras: {pypi: [acme-ops]}", url=closed_port(), code=3)
    assert "set TORCHKILN_ACME_MIRROR" in capsys.readouterr().err


def test_a_mirror_with_a_login_serves_the_lock_and_the_build(lock_own, host, tmp_path, monkeypatch, capsys):
    with Mirror(login="me:hunter2") as private:
        content = add(private, "/simple", "detectron2", "0.6")
        monkeypatch.setenv("TORCHKILN_ACME_MIRROR", private.url.replace("//", "//me:hunter3@") + "/simple")
        lock_own(url=closed_port(), code=3)
        monkeypatch.setenv("TORCHKILN_ACME_MIRROR", private.url.replace("//", "//me:hunter2@") + "/simple")
        file = lock_own(url=closed_port())["detectron2"]
        entry = load_matrix(tmp_path / "matrix.yaml").entries[0]
        with Downloads(with_indexes(type(host)().with_cache(tmp_path / "empty"), entry.indexes)) as downloads:
            assert fetch_locked(downloads, [file], "own")[file].read_bytes() == content
    assert "hunter" not in "".join(capsys.readouterr()) + (tmp_path / "images/own/lock.json").read_text()


def test_the_shipped_lock_holds_astrals_recorded_wheel():
    lock = read_lock(bundled().lock_file("cu128-torch2.10"))
    (file,) = (file for file in lock.files if file.second_hand)
    assert (file.name, file.origin, file.size) == ("detectron2", "astral/cu128", 7_911_592)
    assert file.sha256 == "be99d5127ad06a05590e640b3c16c0a1c20a075eb95bbbffb55af52fc3f02ddf"
