"""Packs a source tree into a tar whose bytes depend on its files alone, so that the tar's hash identifies it."""

import hashlib
import os
import tarfile
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

from pathspec import GitIgnoreSpec

from torchkiln.core.errors import BadInput

TOP_FOLDER = "source"
# Build output and caches. A .gitignore can include any of these again with "!".
LEFTOVERS = (
    *("__pycache__/", "*.egg-info/", ".eggs/", "/build/", "/dist/", ".venv/", ".torchkiln/"),
    *(".mypy_cache/", ".pytest_cache/", ".ruff_cache/", ".DS_Store"),
)

Rules = Sequence[tuple[Path, GitIgnoreSpec]]


def working_files(folder: Path, left_out: Collection[Path] = ()) -> list[Path]:
    """A folder's files, without LEFTOVERS and what the .gitignore files inside it name."""
    return list(_walk(folder, [(folder, GitIgnoreSpec.from_lines(LEFTOVERS))], left_out))


def checked_out_files(folder: Path) -> list[Path]:
    return list(_walk(folder, None, ()))


def _walk(folder: Path, rules: Rules | None, left_out: Collection[Path]) -> Iterator[Path]:
    if rules is not None and (ignore := folder / ".gitignore").is_file():
        lines = ignore.read_text(encoding="utf-8-sig", errors="replace").splitlines()
        try:
            rules = [*rules, (folder, GitIgnoreSpec.from_lines(lines))]
        except ValueError as error:
            raise BadInput(f"{ignore}: {error}. Fix that line.") from error
    for path in sorted(folder.iterdir(), key=lambda path: os.fsencode(path.name)):
        is_folder = path.is_dir() and not path.is_symlink()
        if path.name == ".git" or path in left_out or _is_ignored(path, is_folder, rules or ()):
            continue
        if is_folder:
            yield from _walk(path, rules, left_out)
        elif path.is_symlink() or path.is_file():
            yield path


def _is_ignored(path: Path, is_folder: bool, rules: Rules) -> bool:
    for folder, spec in reversed(rules):
        verdict = spec.check_file(path.relative_to(folder).as_posix() + "/" * is_folder).include
        if verdict is not None:
            return verdict
    return False


def pack(folder: Path, files: Sequence[Path], into: BinaryIO | None = None) -> str:
    """Returns the tar's sha256. Times and owners are dropped, and of the modes only "executable" is kept."""
    output = _Hashing(into)
    with tarfile.open(fileobj=output, mode="w|", format=tarfile.GNU_FORMAT, encoding="utf-8") as tar:  # type: ignore[call-overload]
        for path in files:
            member = tarfile.TarInfo(f"{TOP_FOLDER}/{path.relative_to(folder).as_posix()}")
            if path.is_symlink():
                member.type, member.linkname = tarfile.SYMTYPE, _link_inside(folder, path)
                tar.addfile(member)
                continue
            with path.open("rb") as stream:
                status = os.fstat(stream.fileno())
                member.size, member.mode = status.st_size, 0o755 if status.st_mode & 0o100 else 0o644
                tar.addfile(member, stream)
    return output.digest.hexdigest()


def _link_inside(folder: Path, link: Path) -> str:
    target = link.readlink()
    if target.is_absolute() or not Path(os.path.realpath(link)).is_relative_to(folder.resolve()):
        raise BadInput(
            f"{link.relative_to(folder)} links to {target}, outside the source, which the build cannot see. "
            "Copy that in, name the link in a .gitignore, or take a folder further up and set `subdirectory`."
        )
    return target.as_posix()


class _Hashing:
    def __init__(self, into: BinaryIO | None) -> None:
        self.digest = hashlib.sha256()
        self._into = into

    def write(self, data: bytes) -> int:
        self.digest.update(data)
        return self._into.write(data) if self._into else len(data)
