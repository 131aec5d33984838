"""Applies patches to installed packages, or to a source tree, and records what became of each.

A patch is applied whole or not at all, and only if every file that it changes still compiles. It runs inside the
build, on the image's own Python (3.8 or later) and nothing but the standard library.
"""

from __future__ import annotations

import ast
import importlib.metadata
import importlib.util
import json
import re
import sys
import sysconfig
import warnings
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any

RECORDS = "torchkiln-patches"  # in the environment's folder
COMPILED_SOURCES = (".c", ".cc", ".cpp", ".cu", ".cuh", ".h", ".hpp", ".pyx")


class DoesNotFit(Exception):
    """The code is not what the patch was written for."""


class Draft:
    """The files of a folder with changes that are not written yet. A file that is absent or removed is None."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.changed: dict[str, str | None] = {}

    def read(self, path: str) -> str | None:
        if path in self.changed:
            return self.changed[path]
        file = self.root / path
        return file.read_bytes().decode(errors="surrogateescape").replace("\r\n", "\n") if file.is_file() else None

    def write(self, originals: Path) -> None:
        """Keeps each file as it was before its first patch under `originals`."""
        for path, text in self.changed.items():
            file, original = self.root / path, originals / path
            before = file.read_bytes() if file.is_file() else b""
            if before and not original.exists():
                original.parent.mkdir(parents=True, exist_ok=True)
                original.write_bytes(before)
            if text is None:
                file.unlink()
            else:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(_encoded(text.replace("\n", "\r\n") if b"\r\n" in before else text))
            if path.endswith(".py"):
                Path(importlib.util.cache_from_source(str(file))).unlink(missing_ok=True)


def _encoded(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def _lines(text: str) -> list[str]:
    return re.findall(r"[^\n]*\n|[^\n]+", text)


def _places(wanted: list[str], lines: list[str]) -> list[int]:
    """Where `wanted` starts in `lines`. Only whole lines match, with their indentation."""
    wanted, lines = [line.rstrip() for line in wanted], [line.rstrip() for line in lines]
    return [start for start in range(len(lines) - len(wanted) + 1) if lines[start : start + len(wanted)] == wanted]


def _definition(tree: ast.AST, dotted: str) -> Any:
    node: Any = tree
    for name in filter(None, dotted.split(".")):
        found = [child for child in node.body if getattr(child, "name", None) == name]
        if not found:
            return None
        node = found[-1]
    return node


def make_edit(draft: Draft, edit: dict[str, Any]) -> None:
    """One edit of a built-in patch: see Edit in knowledge/remedy.py. It changes nothing if the fault is not there."""
    path, old, new, within = edit["path"], edit["old"], edit["new"], edit.get("within", "")
    text, place = draft.read(path), f"{within} in {path}" if within else path
    try:
        scope = _definition(ast.parse(_encoded(text or "")), within)
    except SyntaxError as error:
        raise DoesNotFit(f"{path} is not Python that this version reads ({error.msg})") from None
    if text is None or scope is None:
        return
    lines = _lines(text)
    start, end = (scope.lineno - 1, scope.end_lineno) if within else (0, len(lines))
    code = "".join(line for line in lines[start:end] if not line.lstrip().startswith("#"))
    if "unless" in edit and re.search(edit["unless"], code):
        return
    if old.endswith("\n"):
        if _places(_lines(new), lines[start:end]):
            return
        places = _places(_lines(old), lines[start:end])
        if len(places) != 1:
            raise DoesNotFit(f"{place} is not the code that it was written for")
        at = start + places[0]
        lines[at : at + len(_lines(old))] = [new]
        draft.changed[path] = "".join(lines)
    elif nodes := list(_expressions(scope, ast.parse(old, mode="eval").body)):
        draft.changed[path] = _with_replaced(lines, nodes, new)
    elif "unless" in edit:
        raise DoesNotFit(f"{place} is not the code that it was written for")


def _expressions(scope: ast.AST, wanted: ast.expr) -> Iterator[ast.expr]:
    """Those that equal `wanted`, however they are laid out. Comments, strings and longer names never match."""
    for node in ast.iter_child_nodes(scope):
        if isinstance(node, type(wanted)) and ast.dump(node) == ast.dump(wanted):
            yield node
        elif not isinstance(node, ast.JoinedStr):  # before Python 3.12, positions inside an f-string are wrong
            yield from _expressions(node, wanted)


def _with_replaced(lines: list[str], nodes: list[Any], new: str) -> str:
    rows = [_encoded(line) for line in lines]  # the parser counts columns in bytes
    for node in sorted(nodes, key=lambda node: (node.lineno, node.col_offset), reverse=True):
        before, after = rows[node.lineno - 1][: node.col_offset], rows[node.end_lineno - 1][node.end_col_offset :]
        rows[node.lineno - 1 : node.end_lineno] = [before + new.encode() + after]
    return b"".join(rows).decode(errors="surrogateescape")


def apply_file_diff(draft: Draft, path: str, diff: dict[str, Any]) -> None:
    """One file of a user's diff: see FileDiff in building/diffs.py. Hunks that are in the file already are left."""
    text, hunks = draft.read(path), diff["hunks"]
    if diff["change"] == "create":
        content = "".join(line for hunk in hunks for line in hunk["new"])
        if text is None:
            draft.changed[path] = content
        elif text != content:
            raise DoesNotFit(f"it creates {path}, which exists with other content")
        return
    if text is None:
        if diff["change"] == "delete":
            return
        raise DoesNotFit(f"there is no file {path}")
    lines, shift = _lines(text), 0
    for number, hunk in enumerate(hunks, start=1):
        old, new, stated = hunk["old"], hunk["new"], hunk["start"] + shift
        places, done = _places(old, lines), _places(new, lines) if new else []
        # After an addition with no context on one side, the old lines are still there.
        at_end = new[: len(old)] == old and len(lines) - len(new) in done
        at_start = new[len(new) - len(old) :] == old and 0 in done
        if len(new) > len(old) and (at_end or at_start or (not old and stated in done)):
            places = []
        if stated in places or (len(places) == 1 and old):
            at = stated if stated in places else places[0]
            lines[at : at + len(old)] = new
        elif stated in done or (len(done) == 1 and not places):
            at = stated if stated in done else done[0]
        else:
            how = f"stand {len(places)} times there, none at that line" if places else "are not there"
            raise DoesNotFit(f"hunk {number} of {path} (line {hunk['start'] + 1}): the lines that it expects {how}")
        shift = at - hunk["start"] + len(new) - len(old)
    if diff["change"] == "delete":
        if lines:
            raise DoesNotFit(f"it removes {path}, which holds more than it expects")
        draft.changed[path] = None
    elif "".join(lines) != text:
        draft.changed[path] = "".join(lines)


def _top_names(site: Path, package: str) -> set[str]:
    """What the package has at the top of site-packages."""
    names = {package.replace("-", "_")}
    for found in importlib.metadata.distributions(name=package, path=[str(site)]):
        names |= {file.parts[0] for file in found.files or ()} | set((found.read_text("top_level.txt") or "").split())
    return {name for name in names if name != ".." and not name.endswith("-info") and (site / name).exists()}


def installed_path(site: Path, package: str, diff: dict[str, Any]) -> str | None:
    """Where a file that a diff names is installed. None for a file of the repository alone, such as a test."""
    parts, tops = PurePosixPath(diff["path"]).parts, _top_names(site, package)
    if parts[-1].endswith(COMPILED_SOURCES):
        raise DoesNotFit(f"{diff['path']} would have to be compiled. List {package} under `builds`")
    inside = ["/".join(parts[at:]) for at in range(len(parts)) if parts[at] in tops]
    if inside:
        return next((path for path in inside if (site / path).is_file()), inside[-1])
    # A diff that was made inside the package's folder.
    paths = [f"{top}/{diff['path']}" for top in sorted(tops)] if diff["change"] != "create" else []
    return next((path for path in paths if (site / path).is_file()), None)


def source_path(root: Path, subdirectory: str, diff: dict[str, Any]) -> str:
    """A diff may have been made at the top of the source, in its subdirectory, further up, or in site-packages."""
    parts = PurePosixPath(diff["path"]).parts
    starts = dict.fromkeys(["", subdirectory, str(PurePosixPath(subdirectory, "src"))])
    paths = [str(PurePosixPath(start, *parts[at:])) for at in range(max(len(parts) - 1, 1)) for start in starts]
    if diff["change"] == "create":
        return next((path for path in paths if (root / path).parent.is_dir()), paths[0])
    return next((path for path in paths if (root / path).is_file()), paths[0])


def draft_of(root: Path, patch: dict[str, Any], subdirectory: str | None) -> tuple[Draft, list[str]]:
    """The patched files, and those of a diff that are not installed. `subdirectory` is None in site-packages."""
    draft, left_out = Draft(root), []
    for edit in patch.get("edits", ()):
        make_edit(draft, edit)
    for diff in patch.get("diffs", ()):
        if subdirectory is not None:
            apply_file_diff(draft, source_path(root, subdirectory, diff), diff)
        elif path := installed_path(root, patch["package"], diff):
            apply_file_diff(draft, path, diff)
        else:
            left_out.append(diff["path"])
    if left_out and len(left_out) == len(patch["diffs"]):
        raise DoesNotFit(f"{patch['package']} has none of its files ({', '.join(left_out)})")
    for path, text in draft.changed.items():
        if path.endswith(".py") and text is not None:
            try:
                compile(_encoded(text), path, "exec", dont_inherit=True)
            except SyntaxError as error:
                raise DoesNotFit(f"{path} would not compile: line {error.lineno}: {error.msg}") from None
    return draft, left_out


def apply_patches(root: Path, patches: list[dict[str, Any]], records: Path, subdirectory: str | None = None) -> None:
    """A user's diff that does not fit stops the build. A built-in patch is skipped, and the smoke test decides."""
    records.mkdir(parents=True, exist_ok=True)

    def record(patch: dict[str, Any], status: str, detail: str, files: list[str]) -> None:
        print(f"The patch {patch['name']}: {status}{detail and ': '}{detail}")
        outcome = {"status": status, "detail": detail, "files": files}
        (records / f"{patch['name']}.json").write_text(json.dumps(outcome), encoding="utf-8")

    def attempt(patch: dict[str, Any]) -> None:
        draft, left_out = draft_of(root, patch, subdirectory)
        draft.write(records / "originals")
        if draft.changed:
            detail = f"left out, as not installed: {', '.join(left_out)}" if left_out else ""
            record(patch, "applied", detail, sorted(draft.changed))
        else:
            record(patch, "not-needed", f"this {patch['package']} has mended the fault, or lacks that code", [])

    # A user's diff may have been made against upstream's files, or against those of a patched image.
    waiting = [patch for patch in patches if "diffs" in patch]
    with suppress(DoesNotFit):
        while waiting:
            attempt(waiting[0])
            del waiting[0]
    for patch in [patch for patch in patches if "diffs" not in patch] + waiting:
        try:
            attempt(patch)
        except DoesNotFit as problem:
            if "diffs" in patch:
                sys.exit(
                    f"torchkiln: The patch {patch['name']} does not fit {patch['package']}: {problem}.\n"
                    "Make the diff against the version that the lock holds, or take it out of `patches`."
                )
            record(patch, "does-not-fit", str(problem), [])


def main(instructions: str, source: str = "", records: str = "") -> None:
    warnings.simplefilter("ignore")  # the parser's, about other people's code
    asked = json.loads(Path(instructions).read_text(encoding="utf-8"))
    if source:
        apply_patches(Path(source), asked["patches"], Path(records), asked["subdirectory"])
    else:
        apply_patches(Path(sysconfig.get_paths()["purelib"]), asked["patches"], Path(sys.prefix, RECORDS))


if __name__ == "__main__":
    main(*sys.argv[1:])
