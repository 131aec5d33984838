"""Reads a unified diff as `git diff`, `git format-patch` or `diff -u` writes it, or as an editor then saves it."""

import codecs
import re
from pathlib import Path, PurePosixPath
from typing import Literal

from msgspec import Struct

from torchkiln.core.errors import BadInput
from torchkiln.core.text import decode_text

MAX_BYTES = 5_000_000
_HUNK = re.compile(r"@@ -(\d+)(?:,(\d+))? \+\d+(?:,(\d+))? @@")
_UNSUPPORTED = re.compile(r"GIT binary patch$|Binary files .* differ$|(rename|copy) from \S")
_MAKE_ONE = "Make it with `git diff --no-renames` or `diff -u`."


class Hunk(Struct, frozen=True, kw_only=True):
    start: int  # the index of its first line in the old file
    old: tuple[str, ...]
    new: tuple[str, ...]


class FileDiff(Struct, kw_only=True):
    path: str  # as the diff names it, without git's a/ and b/
    change: Literal["edit", "create", "delete"]
    hunks: list[Hunk]


def read_diff(path: Path) -> list[FileDiff]:
    try:
        with path.open("rb") as stream:
            content = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInput(
            f"{path}: cannot read this patch ({error.strerror}). Its path is relative to the matrix."
        ) from error
    if len(content) > MAX_BYTES:
        raise BadInput(f"{path}: a patch may have {MAX_BYTES // 10**6} MB. Build your own tree under `builds` instead.")
    return parse_diff(decode_text(content), str(path))


def parse_diff(text: str, place: str) -> list[FileDiff]:
    lines = re.sub(r"\x1b\[[0-9;]*m", "", re.sub(r"\r+\n", "\n", text)).removesuffix("\n").split("\n")
    diffs: list[FileDiff] = []
    at = 0
    while at < len(lines):
        line, here = lines[at], f"{place}:{at + 1}"
        if line.startswith("--- ") and lines[at + 1 : at + 2] and lines[at + 1].startswith("+++ "):
            diffs.append(_file_diff(line[4:], lines[at + 1][4:], here))
        elif line.startswith("@@") and diffs:
            hunk, at = _hunk(lines, at, place)
            diffs[-1].hunks.append(hunk)
            continue
        elif _UNSUPPORTED.match(line):
            raise BadInput(f"{here}: a patch can change only the text of files, not a binary or a name. {_MAKE_ONE}")
        elif empty := re.fullmatch(
            r"diff --git a/(.+) b/\1\nnew file .*\nindex 0+\.\.e69de29.*", "\n".join(lines[at : at + 3])
        ):
            diffs.append(_file_diff("/dev/null", f"b/{empty[1]}", here))  # git gives an empty file no hunk
        at += 1
    if not diffs or not all(diff.hunks or diff.change == "create" for diff in diffs):
        raise BadInput(f"{place} is not a unified diff: it needs ---, +++ and @@ lines. {_MAKE_ONE}")
    return diffs


def _file_diff(old: str, new: str, place: str) -> FileDiff:
    before, after = _path(old), _path(new)
    path = PurePosixPath(after or before or "")
    if (
        after
        and before
        and path.name != (original := PurePosixPath(before)).name
        and path.name.startswith(original.name)
    ):
        path = original  # diff -u file file.new
    parts = [part for part in path.parts if part != "/"]
    while parts[:1] == [".."] or (len(parts) > 1 and parts[0] in ("a", "b")):
        del parts[0]
    if not parts or ".." in parts or "\0" in str(path):
        raise BadInput(f"{place}: {path} is no path inside a package. {_MAKE_ONE}")
    return FileDiff(path="/".join(parts), change="create" if not before else "edit" if after else "delete", hunks=[])


def _path(header: str) -> str | None:
    """None for a file that is not there: git writes /dev/null, and `diff -N` a date at the epoch."""
    name, _, date = header.partition("\t")
    name = name.strip()
    if re.fullmatch(r'"([^\\]|\\[0-7]{3}|\\[\\"t])*"', name):
        name = (
            codecs.decode(name[1:-1].encode(), "unicode_escape").encode("latin-1", "replace").decode(errors="replace")
        )
    return None if name == "/dev/null" or date.startswith(("1970-01-01", "1969-12-31")) else name.replace("\\", "/")


def _hunk(lines: list[str], at: int, place: str) -> tuple[Hunk, int]:
    """The hunk whose header is lines[at], and the index of the line after it."""
    damaged = BadInput(f"{place}:{at + 1}: this hunk does not have the lines that its @@ line counts. {_MAKE_ONE}")
    if not (header := _HUNK.match(lines[at])):
        raise damaged
    start, old_count, new_count = int(header[1]), int(header[2] or 1), int(header[3] or 1)
    old: list[str] = []
    new: list[str] = []
    sides = {" ": (old, new), "": (old, new), "-": (old,), "+": (new,)}  # editors strip the space of an empty line
    at += 1
    while len(old) < old_count or len(new) < new_count:
        if at == len(lines) and old_count - len(old) == new_count - len(new) <= 3:
            break  # editors also drop empty lines at the end
        if at == len(lines) or lines[at][:1] not in sides:
            raise damaged
        last = lines[at + 1 : at + 2] and lines[at + 1].startswith("\\")  # "\ No newline at end of file"
        for side in sides[lines[at][:1]]:
            side.append(lines[at][1:] + ("" if last else "\n"))
        at += 2 if last else 1
    following = lines[at] if at < len(lines) else ""
    if len(old) > old_count or len(new) > new_count or re.match(r"\+|-(?!-- |- ?$)", following):
        raise damaged
    return Hunk(start=max(start - 1, 0) if old_count else start, old=tuple(old), new=tuple(new)), at
