"""One HTTP client: the user's CAs, proxies and logins, retries, and messages with no credentials in them."""

import netrc
import os
import ssl
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar
from urllib.request import url2pathname

import httpx

from torchkiln import __version__
from torchkiln.core.errors import BadInput, InfrastructureFailed
from torchkiln.core.redact import redact

T = TypeVar("T")

PAUSES = (0.5, 1.0, 2.0, 4.0)
LONGEST_PAUSE = 60
CA_SETTINGS = ("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "PIP_CERT", "CONDA_SSL_VERIFY")
TRANSIENT_STATUSES = (408, 425, 429, 500, 502, 503, 504)


class Unreachable(InfrastructureFailed):
    """An address gave no usable answer."""


class TransientError(Exception):
    """Worth another try, after `pause` seconds if the server named them."""

    def __init__(self, cause: str, pause: float = 0) -> None:
        super().__init__(cause)
        self.pause = pause


def local_path(url: str) -> Path | None:
    return Path(url2pathname(httpx.URL(url).raw_path.decode())) if url.startswith("file:") else None


def ca_bundles() -> list[str]:
    """The bundles that the user's settings name. CONDA_SSL_VERIFY may hold a yes or no instead."""
    values = (os.environ.get(name, "") for name in CA_SETTINGS)
    return [value for value in dict.fromkeys(values) if value.lower() not in ("", "true", "false", "0", "1")]


def _trust() -> ssl.SSLContext:
    import certifi

    context = ssl.create_default_context()
    for bundle in (certifi.where(), *ca_bundles()):
        try:
            context.load_verify_locations(bundle)
        except OSError as error:
            raise BadInput(
                f"{bundle}: not a readable bundle of CA certificates ({error.strerror}). "
                f"Correct the setting that names it: one of {', '.join(CA_SETTINGS)}."
            ) from error
    return context


def _stall_seconds() -> float:
    text = os.environ.get("TORCHKILN_TIMEOUT", "60")
    with suppress(ValueError):
        if 0 < float(text) < 1e6:
            return float(text)
    raise BadInput(f"TORCHKILN_TIMEOUT is {text!r}. Set it to a number of seconds, such as 60.")


def _logins() -> httpx.Auth | None:
    with suppress(OSError, netrc.NetrcParseError):
        return httpx.NetRCAuth(os.environ.get("NETRC"))
    return None


class Web:
    def __init__(self) -> None:
        self._client = httpx.Client(
            verify=_trust(),
            follow_redirects=True,
            timeout=httpx.Timeout(_stall_seconds(), connect=min(15, _stall_seconds())),
            headers={"User-Agent": f"torchkiln/{__version__}"},
        )
        self._logins = _logins()

    def close(self) -> None:
        self._client.close()

    @contextmanager
    def open(self, url: str, headers: Mapping[str, str], method: str = "GET") -> Iterator[httpx.Response]:
        """One try. A fault on the way or inside the block is a TransientError or an Unreachable."""
        try:
            auth = httpx.USE_CLIENT_DEFAULT if httpx.URL(url).userinfo else self._logins
            with self._client.stream(method, url, headers=headers, auth=auth) as response:
                _refuse_failure(url, response)
                yield response
        except httpx.TimeoutException as error:
            raise TransientError("the server stalled") from error
        except (httpx.InvalidURL, httpx.UnsupportedProtocol, httpx.TooManyRedirects) as error:
            raise Unreachable(redact(f"{url} is not a usable address")) from error
        except httpx.RequestError as error:
            if "CERTIFICATE_VERIFY_FAILED" in str(error):
                cause = "its certificate is not trusted; for a private CA, set SSL_CERT_FILE to its bundle"
                raise Unreachable(f"{redact(url)}: {cause}") from error
            raise TransientError(str(error) or type(error).__name__) from error


def _refuse_failure(url: str, response: httpx.Response) -> None:
    cause = f"HTTP {response.status_code} {response.reason_phrase}".strip()
    if response.status_code in TRANSIENT_STATUSES:
        asked = response.headers.get("Retry-After", "")
        raise TransientError(cause, min(int(asked), LONGEST_PAUSE) if asked.isdecimal() else 0)
    if response.status_code == 401:
        cause += "; put the login in ~/.netrc or in the mirror's address"
    if response.is_error and response.status_code != 416:
        raise Unreachable(f"{redact(url)}: {cause}")


def persist(url: str, attempt: Callable[[], T], progress: Callable[[], int] = lambda: 0) -> T:
    """Try again after passing faults. A try that got further than any before it is not counted."""
    failures, furthest = 0, progress()
    while True:
        try:
            return attempt()
        except TransientError as fault:
            if progress() > furthest:
                failures, furthest = 0, progress()
            if failures == len(PAUSES):
                raise Unreachable(redact(f"{url} failed {failures + 1} times: {fault}")) from fault
            time.sleep(max(PAUSES[failures], fault.pause))
            failures += 1
