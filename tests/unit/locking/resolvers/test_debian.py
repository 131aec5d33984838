"""The real apt, against a small archive in a folder, signed with a key made here."""

import shutil
import subprocess

import pytest
from support.mirror import closed_port, sha256

from torchkiln.core.errors import BadInput, InfrastructureFailed
from torchkiln.core.settings import read_settings
from torchkiln.fetching.download import Downloads
from torchkiln.fetching.fetch import fetch_locked
from torchkiln.locking.resolvers import apt
from torchkiln.locking.resolvers.debian import DebianResolver

pytestmark = pytest.mark.skipif(not (shutil.which("apt-get") and shutil.which("gpg")), reason="needs apt and gpg")

PACKAGES = {
    "apt": "Depends: libc6",
    "usr-is-merged": "",
    "dash": "Essential: yes",
    "libc6": "Source: glibc",
    "libc-bin": "Source: glibc\nPriority: required",
    "libc6-dev": "Source: glibc\nDepends: libc6 (= 1:1.0~u1), dash",
    "g++": "Depends: libc6-dev\nRecommends: manuals\nProvides: compiler",
    "manuals": "",
    "git": "Depends: libc6-dev",
    "broken": "Depends: gone",
}


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    root = tmp_path_factory.mktemp("debian")
    suite = root / "dists/bookworm"
    paragraphs = []
    for name, fields in PACKAGES.items():
        (root / "pool").mkdir(exist_ok=True)
        (root / f"pool/{name}_1.0~u1_amd64.deb").write_text(name)
        about = f"Package: {name}\nVersion: 1:1.0~u1\nArchitecture: amd64\nFilename: pool/{name}_1.0~u1_amd64.deb"
        paragraphs.append(f"{about}\nSize: {len(name)}\nSHA256: {sha256(name.encode())}\n{fields}".strip())
    release = "Codename: bookworm\nDate: Sat, 10 Jun 2023 00:00:00 UTC\nComponents: main contrib non-free\nSHA256:\n"
    for component, text in (("main", "\n\n".join(paragraphs) + "\n"), ("contrib", ""), ("non-free", "")):
        (suite / component / "binary-amd64").mkdir(parents=True)
        (suite / component / "binary-amd64/Packages").write_text(text)
        release += f" {sha256(text.encode())} {len(text)} {component}/binary-amd64/Packages\n"
    (root / "keys").mkdir(mode=0o700)

    def gpg(*words, **options):
        command = ["gpg", "--homedir", root / "keys", "--batch", "--passphrase=", *words]
        return subprocess.run(command, check=True, capture_output=True, **options).stdout

    gpg("--quick-generate-key", "test archive", "ed25519")
    (root / "keyring.gpg").write_bytes(gpg("--export"))
    (suite / "InRelease").write_bytes(gpg("--clearsign", input=release.encode()))
    subprocess.run(["gpgconf", "--homedir", root / "keys", "--kill", "gpg-agent"], check=True)
    return root


@pytest.fixture
def debian(archive, monkeypatch, tmp_path):
    monkeypatch.setenv("TORCHKILN_DEBIAN_MIRROR", str(archive))
    monkeypatch.setattr(apt, "HOST_KEYRING", archive / "keyring.gpg")
    return lambda: DebianResolver(read_settings(), tmp_path / "state")


def test_a_layer_holds_what_it_adds_and_the_base_packages_whose_versions_it_needs(debian, host):
    resolver = debian()
    files = resolver.lock_layer("compiler", ["g++"])
    assert [(file.name, file.fallback) for file in files] == [
        *(("g++", False), ("libc6-dev", False)),
        *(("libc-bin", True), ("libc6", True)),
    ]
    assert (files[0].version, files[0].origin) == ("1:1.0~u1", "debian/pool")
    assert [file.name for file in resolver.lock_layer("dev", ["git"], installed=["g++"])] == ["git"]
    with Downloads(host) as downloads:
        assert fetch_locked(downloads, files, None)[files[0]].read_text() == "g++"


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("gti", "Unable to locate package gti"),
        ("broken", "Depends: gone"),
        ("compiler", "no package of the exact name compiler"),
        ("git-", "no package of the exact name git-"),
    ],
)
def test_what_cannot_be_installed_is_bad_input(debian, name, message):
    with pytest.raises(BadInput, match=message):
        debian().lock_layer("debian", [name])


def test_an_index_signed_with_another_key_is_refused(debian, monkeypatch, tmp_path):
    (tmp_path / "other.gpg").touch()
    monkeypatch.setattr(apt, "HOST_KEYRING", tmp_path / "other.gpg")
    with pytest.raises(InfrastructureFailed, match=r"NO_PUBKEY|Missing key"):
        debian().lock_layer("debian", ["git"])


def test_an_index_that_was_changed_after_signing_is_refused(debian, archive, monkeypatch, tmp_path):
    shutil.copytree(archive / "dists", tmp_path / "dists")
    index = tmp_path / "dists/bookworm/main/binary-amd64/Packages"
    index.write_text(index.read_text().replace(sha256(b"git"), sha256(b"other")))
    monkeypatch.setenv("TORCHKILN_DEBIAN_MIRROR", str(tmp_path))
    with pytest.raises(InfrastructureFailed, match="Hash Sum mismatch"):
        debian().lock_layer("debian", ["git"])


def test_an_unreachable_mirror_is_named_without_its_password(debian, monkeypatch, tmp_path):
    (tmp_path / "apt.conf").write_text('Acquire::Retries::Delay "false";\nAcquire::http::Proxy "DIRECT";\n')
    monkeypatch.setenv("APT_CONFIG", str(tmp_path / "apt.conf"))
    monkeypatch.setenv("TORCHKILN_DEBIAN_MIRROR", closed_port().replace("//", "//me:secret@"))
    with pytest.raises(InfrastructureFailed, match="TORCHKILN_DEBIAN_MIRROR") as error:
        debian().lock_layer("debian", ["git"])
    assert "secret" not in str(error.value)
