"""Resolves and fetches Debian packages with the host's apt, in a state folder of our own. The host stays as it is."""

import shutil
from collections.abc import Collection, Sequence
from contextlib import suppress
from email.message import Message
from email.parser import HeaderParser
from pathlib import Path

from torchkiln.core.errors import InfrastructureFailed
from torchkiln.core.platform import TARGET
from torchkiln.core.process import CANNOT_START, capture
from torchkiln.core.redact import redact
from torchkiln.core.settings import Settings
from torchkiln.fetching.mirrors import debian_mirror

HOST_KEYRING = Path("/usr/share/keyrings/debian-archive-keyring.gpg")
SUITE = "bookworm"
MINIMAL_SYSTEM = ("?essential", "?priority(required)", "apt", "usr-is-merged")  # what Debian's slim image holds


class Unsolvable(InfrastructureFailed):
    """The index has no such package, or none that can be installed beside the others."""


class Apt:
    """`sources` is the text of a sources.list; without it the host's own sources are used."""

    def __init__(self, folder: Path, sources: str | None = None) -> None:
        self._archives = folder / "archives"
        for needed in (self._archives / "partial", folder / "lists/partial", folder / "nothing"):
            needed.mkdir(parents=True, exist_ok=True)
        (folder / "status").touch()
        settings = {
            "Dir::State::Lists": folder / "lists",
            "Dir::State::Status": folder / "status",
            "Dir::State::extended_states": folder / "extended_states",
            "Dir::Cache": folder,
            "Dir::Cache::Archives": self._archives,
            "Dir::Etc::Preferences": folder / "status",
            "Dir::Etc::PreferencesParts": folder / "nothing",
            "Acquire::Languages": "none",
            "Acquire::Retries": "3",
            "APT::Install-Recommends": "false",
            "APT::Sandbox::User": "root",  # apt's own user cannot enter a private cache
            "Debug::NoLocking": "true",
        }
        if sources is not None:
            (folder / "sources.list").write_text(sources)
            settings["Dir::Etc::SourceList"] = folder / "sources.list"
            settings["Dir::Etc::SourceParts"] = folder / "nothing"
            settings["APT::Architecture"] = TARGET.architecture
        # Read after the host's settings: proxies and credentials stay, hooks that write to the host go.
        hooks = ("APT::Update::Pre-Invoke", "APT::Update::Post-Invoke", "APT::Update::Post-Invoke-Success")
        (folder / "apt.conf").write_text("".join(f"#clear {hook};\n" for hook in hooks))
        self._options = ["-c", str(folder / "apt.conf"), *(f"-o{key}={value}" for key, value in settings.items())]

    def update(self) -> None:
        """Reads the indexes, and checks their signatures. By default, apt only warns if one is unreachable."""
        self._get("update", "-oAPT::Update::Error-Mode=any")

    def solve(self, packages: Sequence[str]) -> list[str]:
        """The names of these packages and of all that they need."""
        try:
            listing = self._get("install", "--print-uris", "--yes", "--", *packages)
        except InfrastructureFailed as error:
            raise Unsolvable(str(error)) from error
        return [line.split()[1].partition("_")[0] for line in listing.splitlines() if line.startswith("'")]

    def records(self, names: Collection[str]) -> dict[str, Message]:
        """Each package's paragraph of the index."""
        shown = _run(["apt-cache", *self._options, "show", "--no-all-versions", "--", *names])
        records = (HeaderParser().parsestr(paragraph) for paragraph in shown.strip().split("\n\n"))
        return {record["Package"]: record for record in records}

    def download(self, packages: Sequence[str]) -> list[Path]:
        """These packages, without their dependencies."""
        return self._fresh_archives("download", *packages)

    def download_with_dependencies(self, packages: Sequence[str]) -> list[Path]:
        return self._fresh_archives("install", "--download-only", "--yes", *packages)

    def _fresh_archives(self, *words: str) -> list[Path]:
        for stale in self._archives.glob("*.deb"):
            stale.unlink()
        self._get(*words)
        return sorted(self._archives.glob("*.deb"))

    def _get(self, *words: str) -> str:
        return _run(["apt-get", "--quiet", *self._options, *words], cwd=self._archives)


def debian_apt(settings: Settings, folder: Path, components: str = "main") -> Apt:
    """An apt with the index of the base's Debian release, read from the mirror and verified with Debian's keys."""
    mirror = debian_mirror(settings)
    if mirror is None or not shutil.which("apt-get"):
        raise InfrastructureFailed(
            "Choosing Debian packages needs apt and the address of a Debian mirror. With apt, set "
            "TORCHKILN_DEBIAN_MIRROR. Without it, run this in a Debian container; or, if it is only for the base, "
            "load or mirror a debian:bookworm-slim image and name it with --base."
        )
    keyring = HOST_KEYRING
    if not keyring.exists():  # Ubuntu has Debian's keyring as a package, which Ubuntu's key signs
        host_apt = Apt(folder / "host-apt")
        with suppress(InfrastructureFailed):  # any of the host's other sources may be out of reach
            host_apt.update()
        unpack(host_apt.download(["debian-archive-keyring"]), folder / "keyring")
        keyring = folder / "keyring" / HOST_KEYRING.relative_to("/")
    address = Path(mirror).as_uri() if mirror.startswith("/") else "%20".join(mirror.split())
    apt = Apt(folder / "apt", f"deb [signed-by={keyring}] {address} {SUITE} {components}\n")
    try:
        apt.update()
    except InfrastructureFailed as error:
        raise InfrastructureFailed(
            f"Cannot read Debian's index, or it does not carry Debian's signature. {error}\n"
            "Check the network, or set TORCHKILN_DEBIAN_MIRROR to a whole mirror of Debian."
        ) from error
    return apt


def unpack(packages: Sequence[Path], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for package in packages:
        _run(["dpkg-deb", "--extract", str(package), str(folder)])


def _run(command: Sequence[str], cwd: Path | None = None) -> str:
    done = capture(command, cwd=cwd)
    if done.returncode == CANNOT_START:
        raise InfrastructureFailed(f"{command[0]} is not installed; it comes with Debian and Ubuntu.")
    if done.returncode:
        unmet = "".join(done.stdout.partition("The following packages have unmet")[1:])
        raise InfrastructureFailed(f"{command[0]} failed:\n{redact(unmet + done.stderr).strip()[-1500:]}")
    return done.stdout
