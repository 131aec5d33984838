"""The model zoo's Mask R-CNN checkpoint and the picture that it is tried on."""

from dataclasses import dataclass, replace
from pathlib import Path

from torchkiln.core.errors import CheckFailed, InfrastructureFailed
from torchkiln.core.host import Host

WEIGHTS_SETTING = "TORCHKILN_COCO_WEIGHTS"
PICTURE_SETTING = "TORCHKILN_COCO_PICTURE"


@dataclass(frozen=True, kw_only=True)
class Remote:
    filename: str
    address: str  # a URL or a path
    size: int
    sha256: str | None
    setting: str  # the environment variable that overrides the address


@dataclass(frozen=True, kw_only=True)
class Checkpoint:
    weights: Remote
    picture: Remote
    expected: Path | None = None  # the model's shape and detections, where they are not the tutorial's


COCO = Checkpoint(
    weights=Remote(
        filename="model_final_f10217.pkl",
        address="https://dl.fbaipublicfiles.com/detectron2/COCO-InstanceSegmentation/mask_rcnn_R_50_FPN_3x/137849600/"
        "model_final_f10217.pkl",
        size=177_841_981,
        sha256="9a737e290372f1f70994ebcbd89d8004dbb3ae30a605fd915a190fa4a782dd66",
        setting=WEIGHTS_SETTING,
    ),
    # No hash of the picture is on record. Its size is checked here, and what is found in it by the probe.
    picture=Remote(
        filename="000000439715.jpg",
        address="http://images.cocodataset.org/val2017/000000439715.jpg",
        size=209_222,
        sha256=None,
        setting=PICTURE_SETTING,
    ),
)


def fetch(host: Host, remote: Remote) -> Path:
    """The file's verified path in the cache."""
    from torchkiln.core.redact import redact, with_quoted_login
    from torchkiln.fetching.download import Downloads, Wanted, WrongHash
    from torchkiln.fetching.web import Unreachable

    remote = replace(remote, address=with_quoted_login(host.settings.variables.get(remote.setting) or remote.address))
    url = remote.address if "://" in remote.address else Path(remote.address).expanduser().absolute().as_uri()
    wanted = Wanted(filename=remote.filename, sha256=remote.sha256, size=remote.size)
    fix = f"Set {remote.setting} to another address of {remote.filename}, or to the path of a copy."
    try:
        with Downloads(host) as downloads:
            path = downloads.find_local(wanted) or downloads.fetch(wanted, url)
    except WrongHash as error:
        raise CheckFailed(f"{error}\n{fix}") from error
    except Unreachable as error:
        raise InfrastructureFailed(f"Cannot fetch {remote.filename}: {error}\n{fix}") from error
    if path.stat().st_size != remote.size:
        raise CheckFailed(f"{remote.filename} from {redact(url)} is not the expected {remote.size:,} bytes long. {fix}")
    return path
