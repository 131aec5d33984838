import pytest

from torchkiln.core.errors import BadInput
from torchkiln.core.settings import read_settings
from torchkiln.fetching import apt_sources, mirrors


def address(origin):
    return mirrors.address(read_settings(), origin)


@pytest.fixture(autouse=True)
def _no_settings(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("XDG_CONFIG_HOME", "PIP_CONFIG_FILE", "PIP_INDEX_URL", "UV_INDEX_URL", "UV_DEFAULT_INDEX", "CONDARC"):
        monkeypatch.delenv(name, raising=False)
    for name in ("CONDA_CHANNEL_ALIAS", "TORCHKILN_PYPI_MIRROR", "TORCHKILN_CONDA_MIRROR"):
        monkeypatch.delenv(name, raising=False)


def test_our_setting_beats_pips_variable_which_beats_its_file(monkeypatch, tmp_path):
    (tmp_path / ".config/pip").mkdir(parents=True)
    (tmp_path / ".config/pip/pip.conf").write_text("[global]\nindex-url = https://file.example/simple/\n")
    assert address("pypi") == "https://file.example/simple"
    monkeypatch.setenv("PIP_INDEX_URL", "https://variable.example/simple")
    assert address("pypi") == "https://variable.example/simple"
    monkeypatch.setenv("TORCHKILN_PYPI_MIRROR", "https://ours.example/simple")
    assert address("pypi") == "https://ours.example/simple"


@pytest.mark.parametrize(
    "condarc",
    [
        "channel_alias: https://mirror.example/",
        "custom_channels: {conda-forge: https://mirror.example}",
        "mirrored_channels: {conda-forge: [https://mirror.example/conda-forge]}",
    ],
)
def test_condas_own_settings_are_followed(tmp_path, condarc):
    (tmp_path / ".condarc").write_text(condarc)
    assert address("conda-forge/noarch") == "https://mirror.example/conda-forge/noarch"


def test_a_broken_settings_file_is_named_and_not_quoted(tmp_path):
    (tmp_path / ".condarc").write_text("channel_alias: [https://me:s3cret@mirror.example")
    with pytest.raises(BadInput, match=r"\.condarc") as failure:
        address("conda-forge")
    assert "s3cret" not in str(failure.value)


def test_a_mirror_must_be_an_address(monkeypatch):
    monkeypatch.setenv("TORCHKILN_PYPI_MIRROR", "mirror.example")
    with pytest.raises(BadInput, match="TORCHKILN_PYPI_MIRROR"):
        address("pypi")


@pytest.mark.parametrize(
    "text",
    [
        "Suite: {series}\nBaseURI: https://mirror.example/debian/\nBaseURI: https://security.example/",
        "# http://old.example/debian\nURIs: https://mirror.example/debian-security\nURIs: https://mirror.example/debian",
        "deb [arch=amd64] https://mirror.example/debian bookworm main",
    ],
)
def test_a_host_that_is_not_debian_finds_its_address_in_what_apt_knows(monkeypatch, tmp_path, text):
    monkeypatch.delenv("TORCHKILN_DEBIAN_MIRROR", raising=False)
    monkeypatch.setattr(apt_sources, "_archive_in_use", lambda: None)
    monkeypatch.setattr(apt_sources, "PYTHON_APT_TEMPLATE", tmp_path / "Debian.info")
    with pytest.raises(BadInput, match=r"not known\. Set TORCHKILN_DEBIAN_MIRROR"):
        address("debian/pool")
    (tmp_path / "Debian.info").write_text(text)
    assert address("debian/pool") == "https://mirror.example/debian/pool"
