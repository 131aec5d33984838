"""Finds files on Python package indexes: PyPI, the PyTorch index and the frameworks' flat pages."""

import json
from dataclasses import dataclass
from datetime import datetime
from urllib.parse import quote, unquote, urldefrag, urljoin

import httpx
from packaging.utils import canonicalize_name
from pypi_simple import ACCEPT_JSON_PREFERRED, ProjectPage, RepositoryPage, UnsupportedRepoVersionError

from torchkiln.core.redact import redact
from torchkiln.core.settings import Settings
from torchkiln.fetching.mirrors import FRAMEWORK_INDEXES, address
from torchkiln.fetching.web import Unreachable, Web, local_path, with_retries


@dataclass(frozen=True, kw_only=True)
class IndexFile:
    filename: str
    url: str
    sha256: str | None = None
    size: int | None = None
    uploaded: datetime | None = None
    yanked: bool = False


def page_address(settings: Settings, origin: str, name: str) -> str:
    if origin.partition("/")[0] in FRAMEWORK_INDEXES:
        return f"{address(settings, origin)}/index.html"
    return f"{address(settings, origin)}/{canonicalize_name(name)}/"


def list_files(web: Web, origin: str, name: str) -> list[IndexFile]:
    url = page_address(web.settings, origin, name)
    if page := local_path(url):
        folder = page.parent if page.name == "index.html" else page
        if (folder / "index.html").is_file():
            return _from_html((folder / "index.html").read_bytes(), f"{folder.as_uri()}/")
        return [IndexFile(filename=path.name, url=path.as_uri()) for path in sorted(folder.glob("*"))]

    def attempt() -> list[IndexFile]:
        with web.open(url, {"Accept": ACCEPT_JSON_PREFERRED}) as response:
            parse = _from_json if "json" in response.headers.get("Content-Type", "") else _from_html
            try:
                return parse(response.read(), str(_with_login(response.url, httpx.URL(url))))
            except (ValueError, UnsupportedRepoVersionError) as error:
                raise Unreachable(f"{redact(url)}: the answer is not an index page") from error

    return with_retries(url, attempt)


def supplied_files(settings: Settings) -> list[IndexFile]:
    """The files in the folders that the user named."""
    paths = [path.absolute() for folder in settings.file_folders for path in sorted(folder.iterdir())]
    return [IndexFile(filename=unquote(path.name), url=path.as_uri()) for path in paths]


def size_at(web: Web, url: str) -> int | None:
    """The size that the server states, without a download."""
    if path := local_path(url):
        return path.stat().st_size

    def attempt() -> int | None:
        with web.open(url, {"Accept-Encoding": "identity"}, "HEAD") as response:
            stated = response.headers.get("Content-Length", "")
            return int(stated) or None if stated.isdecimal() else None

    try:
        return with_retries(url, attempt)
    except Unreachable:
        return None


def _with_login(url: httpx.URL, index: httpx.URL) -> httpx.URL:
    """Adds the index's login to a URL on the same server. Other servers never get it."""
    same_server = (url.scheme, url.host, url.port) == (index.scheme, index.host, index.port)
    return url.copy_with(userinfo=index.userinfo) if same_server and index.userinfo else url


def _absolute(link: str, page: str) -> str:
    # The PyTorch index sits on S3, which reads a bare "+" in a path as a space.
    url = urldefrag(urljoin(page, link)).url
    path, mark, query = url.partition("?")
    folder, _, name = path.rpartition("/")
    url = f"{folder}/{name.replace('+', quote('+'))}{mark}{query}"
    return url if local_path(page) else str(_with_login(httpx.URL(url), httpx.URL(page)))


def _from_json(body: bytes, page: str) -> list[IndexFile]:
    return [
        IndexFile(
            filename=file.filename,
            url=_absolute(file.url, page),
            sha256=file.digests.get("sha256"),
            size=file.size,
            uploaded=file.upload_time,
            yanked=file.is_yanked,
        )
        for file in ProjectPage.from_json_data(json.loads(body)).packages
    ]


def _from_html(body: bytes, page: str) -> list[IndexFile]:
    # The name comes from the address, since a flat page's link text may carry folders.
    files = []
    for link in RepositoryPage.from_html(body).links:
        url, fragment = urldefrag(link.url)
        sha256 = fragment.removeprefix("sha256=").lower() if fragment.startswith("sha256=") else None
        filename = unquote(url.partition("?")[0].rpartition("/")[2])
        yanked = "data-yanked" in link.attrs
        files.append(IndexFile(filename=filename, url=_absolute(url, page), sha256=sha256 or None, yanked=yanked))
    return files
