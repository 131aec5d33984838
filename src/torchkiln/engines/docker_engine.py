"""Docker, through the Engine API. Builds go through buildx, which the API's client cannot do."""

import os
import tarfile
import uuid
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

import docker
import docker.errors
import docker.types
import requests
import urllib3

from torchkiln.core.errors import BadInput, InfrastructureFailed
from torchkiln.core.host import Host
from torchkiln.core.platform import TARGET
from torchkiln.core.process import follow, if_killed, lines_of
from torchkiln.core.references import qualified
from torchkiln.core.scratch import OWNER_LABEL, is_abandoned, this_owner
from torchkiln.engines.arguments import csv_option
from torchkiln.engines.buildx import build_with_buildx
from torchkiln.engines.container_user import Ids, run_with_mounts
from torchkiln.engines.docker_connection import Connection
from torchkiln.engines.failures import engine_failed, engine_gone, gpu_unavailable, start_failed
from torchkiln.engines.gpus import cdi_names, gpu_access, is_cdi, parse_gpus, with_gpu_access
from torchkiln.engines.protocol import BuildJob, GpuUnavailable, ImageInfo, RunJob, RunResult, UserRun
from torchkiln.engines.user_run import run_arguments
from torchkiln.engines.watch import Watch
from torchkiln.oci import spec
from torchkiln.oci.archives import files_in, tar_of

_CONNECTION_ERRORS = (requests.RequestException, urllib3.exceptions.HTTPError, ConnectionError, tarfile.ReadError)


@contextmanager
def _api_errors(action: str) -> Iterator[None]:
    try:
        yield
    except docker.errors.APIError as error:
        raise engine_failed("docker", action, str(error.explanation or error)) from error
    except _CONNECTION_ERRORS as error:
        raise engine_gone(action) from error


class DockerEngine:
    name = command = "docker"

    def __init__(self, host: Host, connection: Connection) -> None:
        self._host = host
        self._connection = connection
        self._api: Any = connection.api
        info = connection.info
        self.version: str = info["ServerVersion"]
        self.keeps_manifests = ["driver-type", "io.containerd.snapshotter.v1"] in (info.get("DriverStatus") or [])
        desktop = info.get("OperatingSystem") == "Docker Desktop"
        data = Path(info["DockerRootDir"])
        self.data_folder = data if not desktop and os.path.isdir(data) else None  # noqa: PTH112 (it may be forbidden)
        security = info.get("SecurityOptions") or []
        # Docker Desktop for Linux, like a rootless daemon, shows the caller's files as root's.
        self._rootless = "name=rootless" in security or (
            desktop and host.platform.os == "linux" and "linuxkit" in info.get("KernelVersion", "")
        )
        self._remaps_users = "name=userns" in security

    def build(self, job: BuildJob) -> spec.StoredImage:
        return build_with_buildx(self._host, self, self._connection.context, job)

    def inspect(self, reference: str) -> ImageInfo | None:
        with _api_errors(f"inspect {reference}"):
            try:
                image = self._api.inspect_image(reference)
            except docker.errors.NotFound:
                return None
            except docker.errors.APIError as error:
                if "invalid reference format" in str(error):
                    raise BadInput(f"{reference!r} is not an image reference, such as name:tag.") from error
                raise
        config = image.get("Config") or {}
        return ImageInfo(
            id=image["Id"],
            labels=config.get("Labels") or {},
            env=tuple(config.get("Env") or ()),
            diff_ids=tuple(image["RootFS"].get("Layers") or ()),
            repo_digests=tuple(image.get("RepoDigests") or ()),
            size=image["Size"],
        )

    def references(self) -> list[str]:
        with _api_errors("list images"):
            tags = {tag for image in self._api.images() for tag in image.get("RepoTags") or ()}
        return sorted(tags - {"<none>:<none>"})

    def pull(self, reference: str) -> None:
        # Not through the API client, which fails every pull if any one credential helper is broken.
        code, tail = follow(["docker", "pull", f"--platform={TARGET}", "--", reference], self._host.report.detail)
        if code:
            raise engine_failed(self.name, f"pull {reference}", tail.rpartition("\n")[2])

    def tag(self, reference: str, new_reference: str) -> None:
        repository, _, tag = qualified(new_reference).rpartition(":")
        with _api_errors(f"tag {reference}"):
            self._api.tag(reference, repository, tag)

    def remove(self, reference: str) -> None:
        with _api_errors(f"remove {reference}"), suppress(docker.errors.NotFound):
            self._api.remove_image(reference)

    @contextmanager
    def export(self, image_id: str, known_layers: Collection[str]) -> Iterator[Iterator[tuple[str, int, IO[bytes]]]]:
        with _api_errors(f"save {image_id}"):
            # get_image has the client's timeout, and the classic store is silent until it has copied every layer.
            address = f"{self._api.base_url}/v{self._api.api_version}/images/{image_id}/get"
            with self._api.get(address, stream=True, timeout=None) as response:
                if not response.ok:
                    raise engine_failed(self.name, f"save {image_id}", response.text)
                yield files_in(response.raw)

    def load(self, layout: Path, reference: str) -> None:
        names = spec.layout_files(layout, reference)
        if not self.keeps_manifests:
            names.insert(0, spec.write_docker_listing(layout, reference))
        with _api_errors(f"load {reference}"):
            archive = tar_of(layout, names)
            address = f"{self._api.base_url}/v{self._api.api_version}/images/load?quiet=1"
            response = self._api.post(address, data=archive, timeout=None)
            if not response.ok or '"errorDetail"' in response.text or "Error unpacking" in response.text:
                raise engine_failed(self.name, f"load {reference}", response.text)

    def abandoned_containers(self) -> list[str]:
        with _api_errors("list containers"):
            ours = self._api.containers(all=True, filters={"label": OWNER_LABEL})
        return [container["Id"] for container in ours if is_abandoned(container["Labels"][OWNER_LABEL])]

    def run(self, job: RunJob, on_line: Callable[[str], None] | None = None) -> RunResult:
        for leftover in self.abandoned_containers():
            self.remove_container(leftover)
        return run_with_mounts(self._host, with_gpu_access(job), on_line, rootless=self._rootless, start=self._run_as)

    def run_command(self, job: UserRun) -> list[str]:
        gpus, choice, groups = gpu_access(job.gpus)
        flags = [*gpu_flags(gpus), *(f"--group-add={group}" for group in groups if not self._rootless)]
        flags += ["--userns=host"] if self._remaps_users else []
        by_hook = any(flag.startswith("--gpus") for flag in flags)
        user = (0, 0) if self._rootless else (os.geteuid(), os.getegid())
        env = {**({} if by_hook else {"NVIDIA_VISIBLE_DEVICES": "void"}), **choice, **job.env}
        return ["docker", "run", *flags, *run_arguments(job, user, env)]

    def _run_as(self, job: RunJob, user: Ids, on_line: Callable[[str], None] | None) -> RunResult:
        refusals = []
        for devices in device_requests(job.gpus, cdi=bool(self._connection.info.get("CDISpecDirs"))):
            try:
                return self._run_with(job, user, devices, on_line)
            except GpuUnavailable as refusal:
                refusals.append(refusal.output)
        # Either way may be the one that this host is set up for, and its error the real cause.
        raise gpu_unavailable(self.name, "\nThen, through CDI: ".join(refusals))

    def _run_with(
        self, job: RunJob, user: Ids, devices: list[dict[str, Any]], on_line: Callable[[str], None] | None
    ) -> RunResult:
        name = f"torchkiln-{uuid.uuid4().hex[:16]}"
        with if_killed(["docker", "rm", "--force", "--volumes", name]), _api_errors(f"run {job.image}"):
            try:
                try:
                    self._create(name, job, user, devices)
                    output = self._api.attach(name, stream=True, logs=False)
                    self._api.start(name)
                except docker.errors.APIError as error:
                    raise start_failed(self.name, job.image, str(error.explanation or error)) from error
                return self._watch(name, job, output, on_line)
            finally:
                self.remove_container(name)

    def _create(self, name: str, job: RunJob, user: Ids, devices: list[dict[str, Any]]) -> None:
        by_hook = any(request["Driver"] != "cdi" for request in devices)
        limits = self._api.create_host_config(
            network_mode="none",
            mounts=[docker.types.Mount(m.target, str(m.source), "bind", not m.writable) for m in job.mounts],
            mem_limit=job.memory,
            memswap_limit=job.memory,
            shm_size=job.shm_size,
            read_only=job.read_only,
            tmpfs={"/tmp": "exec,mode=1777"} if job.read_only else None,
            cap_drop=None if job.root else ["ALL"],
            security_opt=["no-new-privileges", "label=disable"],  # SELinux would want the caller's files relabelled
            userns_mode="host" if self._remaps_users else None,
            device_requests=devices,
            group_add=None if self._rootless else list(job.groups),  # a rootless daemon has none of the host's groups
            log_config={"type": "none"},
        )
        self._api.create_container(
            job.image,
            name=name,
            entrypoint=list(job.command),
            # With NVIDIA's runtime as the default, the image's NVIDIA_VISIBLE_DEVICES would expose every GPU.
            environment={**({} if by_hook else {"NVIDIA_VISIBLE_DEVICES": "void"}), **job.env},
            user=f"{user[0]}:{user[1]}",
            labels={OWNER_LABEL: this_owner()},
            host_config=limits,
            use_config_proxy=False,
        )

    def _watch(self, name: str, job: RunJob, output: Any, on_line: Callable[[str], None] | None) -> RunResult:
        def kill() -> None:
            with suppress(docker.errors.APIError, *_CONNECTION_ERRORS):
                self._api.kill(name)

        watch = Watch(on_line)
        with watch.time_limit(job.timeout, kill):
            for line in lines_of(output):
                watch.add_line(line)
            self._api.wait(name, timeout=None)
        state = self._api.inspect_container(name)["State"]
        if state["ExitCode"] and not watch.timed_out:
            self._api.ping()  # fails if the container ended because the daemon is shutting down
        return watch.result(state["ExitCode"], out_of_memory=state["OOMKilled"])

    def remove_container(self, container: str) -> None:
        with suppress(InfrastructureFailed), _api_errors("remove a container"):
            self._api.remove_container(container, v=True, force=True)


def device_requests(gpus: str | None, *, cdi: bool) -> list[list[dict[str, Any]]]:
    """The ways to ask for these GPUs, in the order to try them: as `--gpus` does, then as `--device` does with CDI."""
    if not gpus:
        return [[]]
    devices = parse_gpus(gpus)
    by_cdi = [{"Driver": "cdi", "DeviceIDs": cdi_names(gpus)}]
    if any(map(is_cdi, devices)):
        return [by_cdi]
    chosen = {"Count": -1} if "all" in devices else {"DeviceIDs": devices}
    by_hook = [{"Driver": "", "Capabilities": [["gpu"]], **chosen}]
    return [by_hook, by_cdi] if cdi else [by_hook]


def gpu_flags(gpus: str | None) -> list[str]:
    """For `docker run`."""
    if not gpus:
        return []
    devices = parse_gpus(gpus)
    if any(map(is_cdi, devices)):
        return [f"--device={name}" for name in cdi_names(gpus)]
    return ["--gpus=all" if "all" in devices else f"--gpus={csv_option('device=' + ','.join(devices))}"]
