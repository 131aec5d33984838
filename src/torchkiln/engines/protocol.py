"""What the rest of torchkiln may ask of a container engine."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Protocol

from torchkiln.core.errors import InfrastructureFailed
from torchkiln.oci.spec import StoredImage


class GpuUnavailable(InfrastructureFailed):
    """The engine cannot hand the GPU to a container."""

    def __init__(self, message: str, output: str = "") -> None:
        super().__init__(message)
        self.output = output  # the engine's own words


class BuildFailed(InfrastructureFailed):
    """The engine works, but a step of the Dockerfile did not."""


@dataclass(frozen=True, kw_only=True)
class BuildJob:
    """A build with no network, for the target platform."""

    dockerfile: Path
    context: Path
    tag: str
    epoch: int
    args: Mapping[str, str] = field(default_factory=dict)  # BASE, if given, names an image that the engine holds
    labels: Mapping[str, str] = field(default_factory=dict)
    target: str | None = None
    no_cache: bool = False
    builder: str | None = None  # a buildx builder that the user named
    cache_from: Sequence[str] = ()  # registry references
    cache_to: str | None = None
    on_line: Callable[[str], None] = lambda line: None  # gets all of the build's output


@dataclass(frozen=True)
class Mount:
    source: Path
    target: str
    writable: bool = False


@dataclass(frozen=True, kw_only=True)
class RunJob:
    """A container with no network, which is gone when the run ends, however it ends."""

    image: str
    command: Sequence[str]  # replaces the image's entry point
    mounts: Sequence[Mount] = ()  # what the container writes there belongs to the caller afterwards
    env: Mapping[str, str] = field(default_factory=dict)
    root: bool = False  # otherwise an unprivileged user, even when the caller is root
    gpus: str | None = None  # "all", "0,1", a UUID, or a CDI name such as "nvidia.com/gpu=0"
    groups: Sequence[int] = ()  # further groups of the host for the user, as far as the engine can give them
    memory: int | None = None  # bytes
    shm_size: int | None = None  # bytes
    read_only: bool = False
    timeout: float | None = None  # seconds


@dataclass(frozen=True, kw_only=True)
class UserRun:
    """A container for a person. It runs as the caller, and is gone when it ends."""

    image: str
    command: Sequence[str] = ()  # replaces the image's entry point and command
    workdir: str | None = None
    mounts: Sequence[Mount] = ()  # all writable
    env: Mapping[str, str] = field(default_factory=dict)
    passed_env: Sequence[str] = ()  # NAME=VALUE, or a name whose value the engine takes from the caller
    ports: Sequence[tuple[int, int]] = ()  # on the host's loopback, and in the container
    gpus: str | None = None
    shm_size: int
    terminal: bool = False


@dataclass(frozen=True, kw_only=True)
class RunResult:
    exit_code: int
    output: str
    out_of_memory: bool = False
    timed_out: bool = False


@dataclass(frozen=True, kw_only=True)
class ImageInfo:
    id: str  # the engine's own id; unlike a tag, it cannot move to another image
    labels: Mapping[str, str]
    env: Sequence[str]
    diff_ids: Sequence[str]
    repo_digests: Sequence[str]
    size: int


class Engine(Protocol):
    @property
    def name(self) -> str:
        """One of docker, podman and embedded."""

    @property
    def version(self) -> str: ...

    @property
    def command(self) -> str:
        """What a user types to reach this engine."""

    @property
    def keeps_manifests(self) -> bool:
        """Whether an image's id is the digest of its manifest or index, and not that of its config."""

    @property
    def data_folder(self) -> Path | None:
        """Where the engine keeps images, if that is on this machine."""

    def build(self, job: BuildJob) -> StoredImage:
        """Afterwards the engine holds the image as `job.tag`, and the cache's image store holds it too."""

    def run(self, job: RunJob, on_line: Callable[[str], None] | None = None) -> RunResult: ...

    def run_command(self, job: UserRun) -> list[str]:
        """The engine's own command line for this container."""

    def inspect(self, reference: str) -> ImageInfo | None: ...

    def references(self) -> list[str]:
        """Every tagged image."""

    def pull(self, reference: str) -> None: ...

    def tag(self, reference: str, new_reference: str) -> None: ...

    def remove(self, reference: str) -> None:
        """An image that is already gone is no error."""

    def abandoned_containers(self) -> list[str]:
        """The containers of torchkiln processes that no longer run. Each run removes them."""

    def remove_container(self, container: str) -> None:
        """Fails silently: what stays is a leftover for the next run."""

    def export(
        self, image_id: str, known_layers: Collection[str]
    ) -> AbstractContextManager[Iterator[tuple[str, int, IO[bytes]]]]:
        """Name, size and content of each file of the saved image. Layers with these diff ids may be left out."""

    def load(self, layout: Path, reference: str) -> None:
        """Load the one image of a layout that ImageStore.write_layout wrote under this name."""
