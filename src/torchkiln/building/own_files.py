"""An entry's `files`, packed into the two tars that become the image's last layers."""

import io
import os
import posixpath
import re
import tarfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from msgspec import Struct
from pathspec import GitIgnoreSpec

from torchkiln.core.errors import BadInput
from torchkiln.core.files import sha256_of, to_json
from torchkiln.core.host import Reporter
from torchkiln.core.project import Project
from torchkiln.core.text import decode_text
from torchkiln.locking.source_tar import Ignores, WorkingTree
from torchkiln.locking.user_sources import project_tree, warn_of_ignored
from torchkiln.matrix.entry import CopiedPath, Entry

LARGE_BYTES = 1_000_000
MOST_FILES = 100_000
_SECRET_NAME = re.compile(
    r"\.env(\.(?!example$|sample$|template$).+)?|\.netrc|\.pypirc|\.git-credentials|credentials(\.json)?"
)
_PRIVATE_KEY = re.compile(rb"-----BEGIN [A-Z ]*PRIVATE KEY")


class OwnFile(Struct, frozen=True, kw_only=True, omit_defaults=True):
    path: str  # in the image
    size: int = 0
    sha256: str = ""
    executable: bool = False
    link: str = ""


@dataclass(frozen=True)
class FilesLayer:
    """A tar that is packed only when a build needs it. It also holds a list of its files, so it is never empty."""

    name: str
    files: tuple[tuple[OwnFile, Path], ...]
    epoch: int
    folders: tuple[WorkingTree, ...] = ()  # with what their .gitignore files left out

    @property
    def listing(self) -> bytes:
        return to_json([file for file, _ in self.files])

    @property
    def sha256(self) -> str:
        return sha256_of(self.listing)

    def write(self, target: Path) -> None:
        # It has no entries for folders, which would change the mode of those that the image has, such as /workspace.
        with tarfile.open(target, "w", format=tarfile.GNU_FORMAT, encoding="utf-8") as tar:
            listing = OwnFile(path=f"/opt/torchkiln/files-{self.name}.json", size=len(self.listing))
            tar.addfile(self._header(listing), io.BytesIO(self.listing))
            for file, source in self.files:
                if file.link:
                    tar.addfile(self._header(file))
                    continue
                with source.open("rb") as stream:
                    tar.addfile(self._header(file), stream)
                if sha256_of(source) != file.sha256:
                    raise BadInput(f"{source} changed during the build. Run the command again.")

    def _header(self, file: OwnFile) -> tarfile.TarInfo:
        header = tarfile.TarInfo(file.path.lstrip("/"))
        header.size, header.mtime, header.mode = file.size, self.epoch, 0o755 if file.executable else 0o644
        if file.link:
            header.type, header.linkname, header.mode = tarfile.SYMTYPE, file.link, 0o777
        return header

    def warn(self, report: Reporter) -> None:
        for tree in self.folders:
            warn_of_ignored(report, f"The copy of {tree.folder.name}", tree)
        for path in self.likely_secrets():
            report.warn(
                f"{path} looks like a secret, and anyone who has the image can read it. "
                "Name it in .dockerignore, and mount it when you start the container."
            )

    def likely_secrets(self) -> list[Path]:
        return [
            source
            for file, source in self.files
            if _SECRET_NAME.fullmatch(source.name)
            or (0 < file.size < LARGE_BYTES and _PRIVATE_KEY.search(source.read_bytes()))
        ]


def plan_own_files(project: Project, entry: Entry, epoch: int) -> dict[str, FilesLayer]:
    """Large files, such as weights, go first, so that an edit of the code leaves their layer as it is."""
    if not entry.files:
        return {}
    found: dict[str, tuple[OwnFile, Path]] = {}
    folders: list[WorkingTree] = []
    for copied in entry.files:
        try:
            found |= {file.path: (file, source) for file, source in _read(project, copied, folders)}
        except BadInput as error:
            raise BadInput(f"{project.matrix_file}:{entry.line}: `files`: {error}") from None
        except OSError as error:
            cause = f"cannot read {error.filename} ({error.strerror}). Restore it, or name it in .dockerignore."
            raise BadInput(f"{project.matrix_file}:{entry.line}: `files`: {cause}") from None
    ordered = [found[path] for path in sorted(found)]
    large = tuple(pair for pair in ordered if pair[0].size >= LARGE_BYTES)
    small = tuple(pair for pair in ordered if pair[0].size < LARGE_BYTES)
    return {
        "own/large.tar": FilesLayer("large", large, epoch),
        "own/small.tar": FilesLayer("small", small, epoch, tuple(folders)),
    }


def _read(project: Project, copied: CopiedPath, folders: list[WorkingTree]) -> Iterator[tuple[OwnFile, Path]]:
    """A folder that is read is added to `folders`."""
    root = project.root.resolve()
    written = Path(os.path.normpath(root / copied.source))
    source, is_inside = written.resolve(), written.is_relative_to(root)
    if is_inside and not source.is_relative_to(root):
        raise BadInput(f"{copied.source} leads out of the project through a link. Copy it in, or name its real path.")
    if source.is_file():
        yield _describe(source, copied.target), source
        return
    ignore = (root if is_inside else source) / ".dockerignore"
    folders.append(project_tree(project, str(source), ignores=_docker_rule(ignore) if ignore.is_file() else None))
    excluded = GitIgnoreSpec.from_lines(copied.exclude)
    paths = [path for path in folders[-1].files if not excluded.match_file(path.relative_to(source))]
    if not paths:
        raise BadInput(f"{copied.source} has no files that are not ignored. Check .dockerignore and .gitignore.")
    if len(paths) > MOST_FILES:
        raise BadInput(f"{copied.source} has more than {MOST_FILES:,} files. Name data folders in .dockerignore.")
    for path in paths:
        name = path.relative_to(source).as_posix()
        if not name.isprintable():
            raise BadInput(f"the name {name!r} is not printable UTF-8. Rename it, or name it in .dockerignore.")
        target = posixpath.join(copied.target, name)
        yield (
            OwnFile(path=target, link=_link_inside(source, path)) if path.is_symlink() else _describe(path, target),
            path,
        )


def _describe(source: Path, target: str) -> OwnFile:
    status = source.stat()
    return OwnFile(path=target, size=status.st_size, sha256=sha256_of(source), executable=bool(status.st_mode & 0o100))


def _link_inside(folder: Path, link: Path) -> str:
    target = Path(os.path.realpath(link))
    if not target.is_relative_to(folder):
        raise BadInput(
            f"{link} links to {link.readlink()}, outside {folder}. Copy that in, or name it in .dockerignore."
        )
    return os.path.relpath(target, link.parent)


def _docker_rule(ignore: Path) -> Ignores:
    from docker.utils.build import PatternMatcher

    lines = [line.strip() for line in decode_text(ignore.read_bytes()).splitlines()]
    patterns = [line for line in lines if line and not line.startswith("#")]
    matcher, exceptions = PatternMatcher(patterns), any(line.startswith("!") for line in patterns)

    def is_ignored(path: Path) -> bool:
        if exceptions and path.is_dir() and not path.is_symlink():
            return False  # an exception may name a file inside it
        return bool(matcher.matches(path.relative_to(ignore.parent).as_posix()))  # type: ignore[arg-type]

    return is_ignored
