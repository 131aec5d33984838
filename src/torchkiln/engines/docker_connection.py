"""Finds the daemon that the docker command would use, and checks that it is new enough."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import docker
import docker.errors
import docker.tls
import docker.utils
import requests

from torchkiln.core.errors import InfrastructureFailed
from torchkiln.core.process import capture
from torchkiln.core.settings import Settings
from torchkiln.knowledge.versions import numbers

OLDEST_DOCKER = (24, 0)
OLDEST_BUILDX = (0, 11)
FIRST_ANSWER_SECONDS = 20
ANSWER_SECONDS = 600  # creating a container may first unpack its image


@dataclass(frozen=True)
class Connection:
    api: docker.APIClient
    context: str  # also the name of the builder inside that daemon
    info: dict[str, Any]


def connect(settings: Settings) -> Connection:
    """The error's message says why Docker cannot be used."""
    inspected = capture(["docker", "context", "inspect"], timeout=FIRST_ANSWER_SECONDS)
    try:
        context = json.loads(inspected.stdout)[0]
        address = context["Endpoints"]["docker"]["Host"]
    except (ValueError, LookupError, TypeError):
        raise InfrastructureFailed(f"`docker context inspect` failed: {inspected.stderr.strip()}") from None
    try:
        api = docker.APIClient(address, tls=_tls(settings, context), timeout=FIRST_ANSWER_SECONDS, use_ssh_client=True)
        info = api.info()
    except (docker.errors.DockerException, requests.RequestException) as error:
        raise InfrastructureFailed(_why_unreachable(address, str(error))) from error
    api.timeout = ANSWER_SECONDS
    if "BuildahVersion" in info or info.get("DockerRootDir", "").endswith("containers/storage"):
        raise InfrastructureFailed(f"{address} is served by Podman, which torchkiln uses through the podman command")
    if numbers(info["ServerVersion"]) < OLDEST_DOCKER:
        raise InfrastructureFailed(
            f"{info['ServerVersion']} is too old; install Docker {OLDEST_DOCKER[0]} or later, with buildx"
        )
    if info.get("OSType") != "linux":
        raise InfrastructureFailed("it runs Windows containers; switch it to Linux containers")
    return Connection(api, context["Name"], info)


def check_buildx() -> None:
    buildx = capture(["docker", "buildx", "version"], timeout=FIRST_ANSWER_SECONDS)
    if buildx.returncode or (0, 0) < numbers(buildx.stdout)[:2] < OLDEST_BUILDX:
        raise InfrastructureFailed(
            f"it needs buildx {'.'.join(map(str, OLDEST_BUILDX))} or later; "
            "install the package docker-buildx-plugin or docker-buildx"
        )


def _tls(settings: Settings, context: dict[str, Any]) -> Any:
    if context["Name"] == "default":
        return docker.utils.kwargs_from_env(settings.variables).get("tls", False)
    files = (context.get("TLSMaterial") or {}).get("docker") or []
    if not files:
        return False
    folder = Path(context["Storage"]["TLSPath"], "docker")
    return docker.tls.TLSConfig(
        client_cert=(str(folder / "cert.pem"), str(folder / "key.pem")) if "key.pem" in files else None,
        ca_cert=str(folder / "ca.pem") if "ca.pem" in files else None,
        verify=not context["Endpoints"]["docker"].get("SkipTLSVerify"),
    )


def _why_unreachable(address: str, error: str) -> str:
    if "Permission denied" in error:
        return f"you may not use {address}; run `sudo usermod -aG docker $USER` and log in again"
    if address.startswith("ssh://"):
        return f"{address} is another machine; run torchkiln there, or name a remote builder with --builder"
    return f"no daemon answers at {address}; start it (`sudo systemctl start docker`, or Docker Desktop)"
