"""Says how two images differ: which layers, which files in them, and what about each."""

import hashlib
import json
import tarfile
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import zip_longest
from pathlib import Path
from typing import Any

from torchkiln.oci.blobs import chunks_of
from torchkiln.oci.layers import open_layer
from torchkiln.oci.spec import StoredImage

MOST_CONTENT_DIFFS = 20  # files per layer
LARGEST_CONTENT_DIFF = 2 << 20
KINDS = {tarfile.DIRTYPE: "folder", tarfile.SYMTYPE: "symbolic link", tarfile.LNKTYPE: "hard link"}


@dataclass(frozen=True)
class ComparedImage:
    image: StoredImage
    blob: Callable[[str], Path]


@dataclass(frozen=True)
class FileDifference:
    path: str
    changes: tuple[str, ...]


@dataclass(frozen=True)
class LayerDifference:
    number: int  # from 1
    name: str
    summary: str
    files: tuple[FileDifference, ...] = ()


@dataclass(frozen=True)
class ImageDifference:
    layers: tuple[LayerDifference, ...]
    config: tuple[str, ...]


@dataclass(frozen=True)
class Member:
    facts: Mapping[str, str]
    size: int = 0
    sha256: str = ""
    content: bytes | None = field(default=None, compare=False)


def compare_images(before: ComparedImage, after: ComparedImage, names: Sequence[str]) -> ImageDifference:
    """`names` are those of the layers of `after`."""
    layers = []
    for index, (old, new) in enumerate(zip_longest(before.image.layers, after.image.layers)):
        if old and new and old.digest == new.digest:
            continue
        name = names[index] if index < len(names) else "unnamed"
        if old and new and before.image.diff_ids[index] == after.image.diff_ids[index]:
            layers.append(LayerDifference(index + 1, name, "the same archive, compressed in another way"))
            continue
        files = _compare_layers(before.blob(old.digest) if old else None, after.blob(new.digest) if new else None)
        if files:
            summary = "1 file differs" if len(files) == 1 else f"{len(files):,} files differ"
        elif old and new:
            summary = "the same files, archived in another way"
        else:
            summary = f"an empty layer that only the {'rebuild' if new else 'original'} has"
        layers.append(LayerDifference(index + 1, name, summary, files))
    configs = (json.loads(side.blob(side.image.config_digest).read_bytes()) for side in (before, after))
    return ImageDifference(tuple(layers), tuple(compare_configs(*configs)))


def compare_configs(before: Mapping[str, Any], after: Mapping[str, Any]) -> Iterator[str]:
    old, new = (dict(_leaves({**config, "rootfs": None}, "")) for config in (before, after))
    for key in dict.fromkeys([*old, *new]):
        if old.get(key) != new.get(key):
            yield f"{key}: {_change(old.get(key, 'absent'), new.get(key, 'absent'))}"


def _leaves(value: object, key: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for name, item in value.items():
            yield from _leaves(item, f"{key}.{name}".lstrip("."))
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from _leaves(item, f"{key}[{index}]")
    else:
        yield key, json.dumps(value)


def _compare_layers(before: Path | None, after: Path | None) -> tuple[FileDifference, ...]:
    old, new = read_members(before), read_members(after)
    changed = [path for path in sorted(old.keys() & new.keys()) if old[path].sha256 != new[path].sha256]
    small = [path for path in changed if max(old[path].size, new[path].size) <= LARGEST_CONTENT_DIFF]
    if wanted := set(small[:MOST_CONTENT_DIFFS]):
        old, new = read_members(before, wanted), read_members(after, wanted)
    paths = [path for path in sorted(old.keys() | new.keys()) if old.get(path) != new.get(path)]
    # Changed content is likelier to be the cause than the folder times that follow from it.
    paths.sort(key=lambda path: path in old and path in new and old[path].sha256 == new[path].sha256)
    return tuple(FileDifference(_printable(path), tuple(_changes(old.get(path), new.get(path)))) for path in paths)


def _changes(old: Member | None, new: Member | None) -> Iterator[str]:
    if old is None or new is None:
        yield f"only in the {'rebuild' if new else 'original'}"
        return
    if old.sha256 != new.sha256 and old.sha256 and new.sha256:
        sizes = f"size {old.size:,} -> {new.size:,}" if old.size != new.size else "same size"
        if old.content is None or new.content is None:
            yield f"content ({sizes}, sha256 {old.sha256[:12]} -> {new.sha256[:12]})"
        else:
            yield f"content ({sizes}) {_first_difference(old.content, new.content)}"
    for fact in dict.fromkeys([*old.facts, *new.facts]):
        if old.facts.get(fact) != new.facts.get(fact):
            yield _printable(f"{fact} {old.facts.get(fact, 'none')} -> {new.facts.get(fact, 'none')}")


def _first_difference(old: bytes, new: bytes) -> str:
    offset = _first_unequal(old, new)
    if b"\0" in old or b"\0" in new:
        return f"from byte {offset:,}: {old[offset : offset + 8].hex(' ')} -> {new[offset : offset + 8].hex(' ')}"
    start = old.rfind(b"\n", 0, offset) + 1
    then, now = (repr(text[start:].partition(b"\n")[0].decode(errors="replace")) for text in (old, new))
    line = old.count(b"\n", 0, offset) + 1
    return f"from line {line}: {_change(then, now)}"


def _first_unequal(old: Sequence[object], new: Sequence[object]) -> int:
    return next((at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), min(len(old), len(new)))


def _change(old: str, new: str) -> str:
    """Both values, shortened to the place where they first differ."""
    start = max(0, _first_unequal(old, new) - 30)
    return " -> ".join(
        ("..." if start else "") + text[start : start + 70] + ("..." if len(text) > start + 70 else "")
        for text in (old, new)
    )


def _printable(text: str) -> str:
    return text if text.isprintable() else repr(text)


def read_members(layer: Path | None, with_content: Collection[str] = ()) -> dict[str, Member]:
    if layer is None:
        return {}
    with open_layer(layer) as archive:
        paths = ((f"/{member.name.removeprefix('./').lstrip('/')}", member) for member in archive)
        return {path: _describe(archive, member, path in with_content) for path, member in paths}


def _describe(archive: tarfile.TarFile, member: tarfile.TarInfo, keep: bool) -> Member:
    facts = {
        "type": "file" if member.isfile() else KINDS.get(member.type, "device or pipe"),
        "mode": f"{member.mode & 0o7777:04o}",
        "owner": f"{member.uid}:{member.gid}",
        "time": datetime.fromtimestamp(min(max(member.mtime, 0), 1 << 37), UTC).isoformat(),
        **({"target": member.linkname} if member.linkname else {}),
        **{key.removeprefix("SCHILY."): value for key, value in member.pax_headers.items() if ".xattr." in key},
    }
    stream = archive.extractfile(member) if member.isfile() else None
    if stream is None:
        return Member(facts)
    content = stream.read() if keep else None
    hasher = hashlib.sha256(content or b"")
    for chunk in chunks_of(stream):
        hasher.update(chunk)
    return Member(facts, member.size, hasher.hexdigest(), content)
