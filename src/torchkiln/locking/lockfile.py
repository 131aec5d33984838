"""The lock format: every file that enters an image, by origin, name, size and sha256."""

from pathlib import Path
from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType, structs

from torchkiln.core.files import parse_document, sha256_of, to_json
from torchkiln.knowledge.remedy import Override, Pin

LOCK_VERSION = 1

# These reach paths, URLs and Dockerfiles, so a lock may hold nothing else in them.
Word = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_][A-Za-z0-9_.+!~-]*\Z")]
Version = Annotated[str, Meta(pattern=r"\A([0-9]+:)?[A-Za-z0-9_][A-Za-z0-9_.+!~-]*\Z")]  # Debian's may have an epoch
Origin = Annotated[str, Meta(pattern=r"\A[a-z][a-z0-9-]*(/[A-Za-z0-9_][A-Za-z0-9_.+-]*)*\Z")]
Sha256 = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]
Commit = Annotated[str, Meta(pattern=r"\A([0-9a-f]{40}|[0-9a-f]{64})\Z")]
ArchitectureList = Annotated[str, Meta(pattern=r"\A[0-9a-f.;]+\+PTX\Z")]

TOOLCHAIN_LAYERS = ("compiler", "nvcc")  # in a dev image, and otherwise only in the stage that compiles
UNKNOWN_VERSION = "unknown"  # of a source that tells its version only when it is built


class LockedFile(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: Word
    version: Version
    kind: Literal["conda", "wheel", "sdist", "deb", "source"]  # a "source" is one of the entry's `builds`
    # "conda-forge/linux-64", "pypi", "pytorch/cu113", "detectron2/cu113/torch1.10", "debian/pool/main/g/git",
    # or, for the user's own sources, "git", "folder" or "file".
    origin: Origin
    filename: Word
    size: int | None  # None where only the hash is on record
    sha256: Sha256
    layer: Word = ""  # the image layer that holds it; "tools" and "tools-NAME" serve the build and stay out of it
    license: str = ""
    second_hand: bool = False  # the hash comes from public records, not from the file or its index
    fallback: bool = False  # the base has this Debian package; it is installed only if the base's version does not fit
    commit: Commit | None = None  # of a source from git
    patches: tuple[str, ...] = ()  # those that fit this source

    @property
    def is_tool(self) -> bool:
        return self.layer.partition("-")[0] == "tools"


class Stack(Struct, frozen=True, kw_only=True):
    """The exact versions that a lock settled on."""

    cuda: Word
    torch: Word
    torchvision: Word
    python: Word
    detectron2: Word | None
    source: Literal["wheels", "conda-forge"]


class BuildRequest(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One of the entry's `builds`."""

    name: Word
    git: str | None = None
    rev: str | None = None
    sdist: str | None = None
    path: str | None = None
    subdirectory: str = ""
    env: tuple[tuple[str, str], ...] = ()
    patches: tuple[str, ...] = ()  # those that are on offer for this package


class Request(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """All that the resolvers were asked. A lock is stale once its entry asks for something else."""

    cuda: str
    torch: str
    python: str
    detectron2: str | None
    source: Literal["wheels", "conda-forge"]
    torchvision: str | None = None
    glibc: str
    conda: tuple[str, ...] = ()
    pypi: tuple[str, ...] = ()
    extra_conda: tuple[str, ...] = ()
    extra_pypi: tuple[str, ...] = ()
    pins: tuple[Pin, ...] = ()
    overrides: tuple[Override, ...] = ()
    extra_debian: tuple[Word, ...] = ()
    builds: tuple[BuildRequest, ...] = ()
    compiler: tuple[Word, ...] = ()  # Debian packages, for source builds and dev images
    nvcc: str | None = None  # its CUDA line
    dev_packages: tuple[Word, ...] = ()  # Debian packages; only a dev image has any

    def for_runtime(self) -> "Request":
        """What is left of a dev image's request for the image beneath it."""
        runtime = structs.replace(self, dev_packages=())
        return runtime if self.builds else structs.replace(runtime, compiler=(), nvcc=None)


class Lock(Struct, frozen=True, kw_only=True):
    version: int = LOCK_VERSION
    id: Word
    epoch: int  # SOURCE_DATE_EPOCH: the time of every file in the image
    stack: Stack
    request: Request
    files: tuple[LockedFile, ...]
    architectures: ArchitectureList | UnsetType = UNSET  # a dev image's TORCH_CUDA_ARCH_LIST

    @property
    def is_dev(self) -> bool:
        return bool(self.request.dev_packages)

    @property
    def installed(self) -> tuple[LockedFile, ...]:
        left_out = () if self.is_dev else TOOLCHAIN_LAYERS
        return tuple(file for file in self.files if not (file.is_tool or file.fallback or file.layer in left_out))

    def in_layer(self, layer: str) -> list[LockedFile]:
        return [file for file in self.files if file.layer == layer]

    def for_runtime(self) -> "Lock":
        """The lock of the image that a dev image stands on, which a dev lock holds whole."""
        if not self.is_dev:
            return self
        added = ("dev",) if self.request.builds else ("dev", *TOOLCHAIN_LAYERS)
        return structs.replace(
            self,
            id=self.id.removesuffix("-dev"),
            request=self.request.for_runtime(),
            files=tuple(file for file in self.files if file.layer not in added),
            architectures=UNSET,
        )

    def encode(self) -> bytes:
        return to_json(self)

    @property
    def sha256(self) -> str:
        """The hash that evidence and labels name: that of the lock file as torchkiln writes it."""
        return sha256_of(self.encode())


def parse_lock(content: bytes, place: str) -> Lock:
    fix = "Restore it from version control, or delete it and run `torchkiln lock`."
    return parse_document(content, Lock, newest=LOCK_VERSION, place=place, fix=fix)


def read_lock(path: Path) -> Lock:
    return parse_lock(path.read_bytes(), str(path))
