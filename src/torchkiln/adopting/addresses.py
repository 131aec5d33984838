"""git addresses as pip and people write them, and the package that a repository holds."""

import posixpath
import re
from urllib.parse import parse_qs

from packaging.utils import canonicalize_name

from torchkiln.adopting.statements import Git
from torchkiln.adopting.tables import among, tables
from torchkiln.knowledge.frameworks import DETECTRON2

_ADDRESS = re.compile(r"(?P<scheme>https?|ssh|git)://(?:(?P<login>[^/]*)@)?(?P<host>[^/@]+?)(?:/|:(?=\D))(?P<path>.+)")
_SCP = re.compile(r"(?P<login>[\w.]+)@(?P<host>[\w.-]+):(?P<path>.+)")
_ARCHIVE = re.compile(
    r"(https?://.+?)/(?:(?:-/)?archive/(?:refs/(?:tags|heads)/)?([^/]+)(?:/[^/]+)?\.(?:zip|tar\.gz)|(?:zip|tar)ball/(.+))"
)


def clone_address(address: str) -> str | None:
    """The address without credentials, or None if it is not that of a remote repository."""
    found = _ADDRESS.fullmatch(address) or _SCP.fullmatch(address)
    if found is None:
        return None
    host, path = found["host"], found["path"].partition("?")[0].rstrip("/")
    scheme = found.groupdict().get("scheme")
    # GitHub has shut its git:// service, and the official repository needs no ssh key.
    if host == "github.com" and (scheme == "git" or is_official_detectron2(f"/{path}")):
        return f"https://{host}/{path}"
    if scheme is None:
        return f"{found['login']}@{host}:{path}"
    user = f"{found['login'].partition(':')[0]}@" if scheme == "ssh" and found["login"] else ""
    return f"{scheme}://{user}{host}/{path}"


def has_credentials(address: str) -> bool:
    return re.search(r"https?://[^/]*@|://[^/]*:[^/]*@", address) is not None


def pip_git(url: str) -> Git | None:
    """From git+https://host/repo@rev#subdirectory=x, or from the address of a forge's archive of one revision."""
    address, _, fragment = url.partition("#")
    subdirectory = parse_qs(fragment).get("subdirectory", [""])[0].strip("/")
    rev = None
    if archive := _ARCHIVE.fullmatch(address):
        address, rev = archive[1], archive[2] or archive[3]
    elif not address.startswith(("git+", "git://", "git@")):
        return None
    elif path := re.search(r"[^/]/[^/]", address):  # an @ before the path ends a login
        repository, _, rev = address[path.start() :].partition("@")
        address = address[: path.start()] + repository
    cleaned = clone_address(address.removeprefix("git+"))
    return Git(cleaned, rev or "HEAD", subdirectory) if cleaned else None


def repository_name(url: str) -> str:
    return canonicalize_name(re.split(r"[/:]", url.rstrip("/"))[-1].removesuffix(".git"))


def is_official_detectron2(url: str) -> bool:
    return re.search(r"[/:]facebookresearch/detectron2(\.git)?$", url, re.IGNORECASE) is not None


def is_surely_detectron2(url: str) -> bool:
    """A name such as SwinT_detectron2 may be a fork's, or that of a project that builds on detectron2."""
    return repository_name(url).startswith(DETECTRON2.name) and package_in(Git(url)) == DETECTRON2.name


def package_in(git: Git) -> str:
    """The likely name. Only fetching the repository tells for certain, and `lock` says so if it is another."""
    repository, known = repository_name(git.url), tables().repositories
    if DETECTRON2.name in repository and not among(repository, tables().not_detectron2_forks):
        repository = DETECTRON2.name
    folder = canonicalize_name(posixpath.basename(git.subdirectory))
    if name := known.get(f"{repository}/{folder}"):
        return name
    return folder if folder not in ("", "python", "src") else known.get(repository, repository)
