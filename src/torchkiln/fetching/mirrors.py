"""Addresses. A lock names origins only; they become addresses here, from the user's settings."""

import configparser
import os
from collections.abc import Iterator
from pathlib import Path

import yaml

from torchkiln.core.errors import BadInput

SETTINGS = {
    "conda-forge": "TORCHKILN_CONDA_MIRROR",
    "pypi": "TORCHKILN_PYPI_MIRROR",
    "pytorch": "TORCHKILN_PYTORCH_MIRROR",
    "detectron2": "TORCHKILN_DETECTRON2_MIRROR",
    "debian": "TORCHKILN_DEBIAN_MIRROR",
}
FOLDERS_SETTING = "TORCHKILN_FILES"


def address(origin: str) -> str:
    """The folder or index that an origin such as `conda-forge/noarch` or `pytorch/cu113` stands for."""
    family, _, rest = origin.partition("/")
    if family not in SETTINGS:
        raise BadInput(f"The lock names the unknown origin {origin!r}. Upgrade torchkiln, or lock the entry again.")
    root = os.environ.get(SETTINGS[family]) or _usual_address(family)
    if root.startswith("/"):
        root = Path(root).as_uri()
    if not root.startswith(("http://", "https://", "file://")):
        raise BadInput(
            f"The mirror for {family} is not {'an address' if root else 'known'}. "
            f"Set {SETTINGS[family]} to an http(s) address or an absolute folder."
        )
    return f"{root.rstrip('/')}/{rest}".rstrip("/")


def local_folders() -> list[Path]:
    """Folders that are searched for a file before any mirror is asked."""
    folders = [Path(text).expanduser() for text in os.environ.get(FOLDERS_SETTING, "").split(os.pathsep) if text]
    for folder in folders:
        if not folder.is_dir():
            raise BadInput(f"{FOLDERS_SETTING} names {folder}, which is not a folder. Correct or unset it.")
    return folders


def _usual_address(family: str) -> str:
    match family:
        case "conda-forge":
            from rattler import Channel

            return next(_conda_settings(), None) or Channel("conda-forge").base_url
        case "pypi":
            from pypi_simple import PYPI_SIMPLE_ENDPOINT

            return next(_pip_settings(), PYPI_SIMPLE_ENDPOINT)
        case "debian":
            from torchkiln.locking.resolvers.apt import host_debian_mirror

            return host_debian_mirror() or ""
        case "pytorch":
            return "https://download.pytorch.org/whl"
        case _:
            return "https://dl.fbaipublicfiles.com/detectron2/wheels"


def _pip_settings() -> Iterator[str]:
    yield from filter(None, map(os.environ.get, ("UV_DEFAULT_INDEX", "UV_INDEX_URL", "PIP_INDEX_URL")))
    chosen = os.environ.get("PIP_CONFIG_FILE")
    if chosen == os.devnull:
        return
    user = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
    for path in (
        chosen,
        user / "pip/pip.conf",
        Path.home() / ".pip/pip.conf",
        "/etc/pip.conf",
        "/etc/xdg/pip/pip.conf",
    ):
        parser = configparser.RawConfigParser(strict=False)
        try:
            parser.read(path or [], encoding="utf-8-sig")
        except (configparser.Error, UnicodeDecodeError):
            raise _unreadable(path, "pypi") from None
        for section in ("install", "global"):
            yield from filter(None, (parser.get(section, key, fallback="") for key in ("index-url", "index_url")))


def _conda_settings() -> Iterator[str]:
    if alias := os.environ.get("CONDA_CHANNEL_ALIAS"):
        yield f"{alias.rstrip('/')}/conda-forge"
    for path in (Path(os.environ.get("CONDARC", "")), Path.home() / ".mambarc", Path.home() / ".condarc"):
        if not path.is_file():
            continue
        try:
            settings = yaml.safe_load(path.read_bytes()) or {}
            mirrored = (settings.get("mirrored_channels") or {}).get("conda-forge") or []
            parent = (settings.get("custom_channels") or {}).get("conda-forge") or settings.get("channel_alias")
            found = [*map(str, mirrored), *([f"{parent.rstrip('/')}/conda-forge"] if parent else [])]
        except (yaml.YAMLError, AttributeError, TypeError):
            raise _unreadable(path, "conda-forge") from None
        yield from found


def _unreadable(path: object, family: str) -> BadInput:
    # The parser's own message is left out: it quotes the line, which may hold a password.
    return BadInput(f"{path}: cannot read the mirror setting in it. Mend the file, or set {SETTINGS[family]}.")
