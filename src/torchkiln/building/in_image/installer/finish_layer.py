"""The end of every layer: overrides, links, bytecode and file times, all the same on every build.

It runs inside the build, on the image's own Python (3.8 or later) and nothing but the standard library.
"""

from __future__ import annotations

import importlib.util
import json
import os
import re
import struct
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

SHARD = 125
COMPILE = """
import py_compile, sys
for source in sys.argv[1:]:
    py_compile.compile(source, quiet=2, invalidation_mode=py_compile.PycInvalidationMode.TIMESTAMP)
"""


def _spellings(name: str) -> str:
    return "[-_.]+".join(map(re.escape, re.split(r"[-_.]+", name)))


def record_override(site: Path, override: dict[str, str]) -> None:
    """Writes an override into the package's own list of requirements, or pip would report it and try to undo it."""
    dependency, versions = _spellings(override["dependency"]), override["versions"]
    for folder in site.glob("*-info"):
        if not re.match(rf"{_spellings(override['package'])}(-[0-9]|\.egg-info)", folder.name, re.IGNORECASE):
            continue
        for name, start in (("METADATA", "Requires-Dist: "), ("PKG-INFO", "Requires-Dist: "), ("requires.txt", "")):
            if (path := folder / name).is_file():
                line = rf"(?im)^({start}{dependency}(?![\w.-])(?: *\[.*?\])?)[^;\r\n]*(.*\n)".encode()
                replacement = b"" if versions == "none" else rb"\g<1>" + versions.encode() + rb"\g<2>"
                path.write_bytes(re.sub(line, replacement, path.read_bytes()))


def make_link(site: Path, link: dict[str, Any]) -> None:
    place = Path(os.path.normpath(site / link["link"]))
    target = min(site.glob(link["target"]), default=None)
    if target is None and not link["optional"]:
        sys.exit(f"{link['package']} holds no {link['target']}. Pin it to a release that does.")
    if target is not None and not place.exists():
        place.symlink_to(os.path.relpath(target, place.parent))


def walk(folder: str, skipped: set[str]) -> Iterator[os.DirEntry[str]]:
    with os.scandir(folder) as entries:
        for entry in list(entries):
            if entry.path not in skipped:
                yield entry
                if entry.is_dir(follow_symlinks=False):
                    yield from walk(entry.path, skipped)


def restamp_bytecode(source: Path, epoch: int) -> bool:
    """Keeps the bytecode that a package brought, if it belongs to this source. That saves most of the compiling."""
    cached = Path(importlib.util.cache_from_source(str(source)))
    if not cached.is_file():
        return False
    size = source.stat().st_size
    with cached.open("r+b") as stream:
        header = stream.read(16)
        if header[4:8] == bytes(4):
            belongs = header[12:] == struct.pack("<I", size)
        else:
            belongs = header[8:] == importlib.util.source_hash(source.read_bytes())
        if belongs and header[:4] == importlib.util.MAGIC_NUMBER:
            stream.seek(4)
            stream.write(struct.pack("<III", 0, epoch, size))
            return True
    cached.unlink()
    return False


def write_bytecode(sources: list[Path], site: Path, epoch: int) -> None:
    for source in sources:
        os.utime(source, (epoch, epoch))
        # A package's own tests can be imported without bytecode, and hardly ever are.
        if "tests" in source.parts:
            Path(importlib.util.cache_from_source(str(source))).unlink(missing_ok=True)
    wanted = [path for path in sorted(sources) if "tests" not in path.parts and not restamp_bytecode(path, epoch)]
    # The compiling processes import the standard library, so they must not race to compile it.
    compile_sources([path for path in wanted if site not in path.parents], 1)
    compile_sources([path for path in wanted if site in path.parents], len(os.sched_getaffinity(0)))


def compile_sources(sources: list[Path], at_once: int) -> None:
    # Bytecode depends on what a process compiled before, so the shards are fixed, whatever the number of cores.
    shards = [sources[start : start + SHARD] for start in range(0, len(sources), SHARD)]

    def compile_shard(shard: list[Path]) -> None:
        subprocess.run([sys.executable, "-S", "-W", "ignore", "-c", COMPILE, *map(str, shard)], check=True)

    with ThreadPoolExecutor(at_once) as pool:
        list(pool.map(compile_shard, shards))


def stamp(root: str, prefix: str, started: int, epoch: int) -> None:
    """Dates what this layer touched to the epoch. Not every engine can, and the bytecode depends on it."""
    mounts = {line.split()[4] for line in Path("/proc/self/mountinfo").read_text().splitlines()}
    for entry in walk(root, mounts):
        modified = entry.stat(follow_symlinks=False).st_mtime
        # The kernel's file clock may lag the one that `started` came from.
        if modified != epoch and (modified >= started - 1 or entry.path.startswith(prefix)):
            os.utime(entry.path, (epoch, epoch), follow_symlinks=False)


def main(layer_file: str, started: str) -> None:
    layer = json.loads(Path(layer_file).read_text(encoding="utf-8"))
    site, epoch = Path(sysconfig.get_paths()["purelib"]), layer["epoch"]
    for override in layer["overrides"]:
        record_override(site, override)
    for link in layer["links"]:
        make_link(site, link)
    sources = [
        Path(entry.path)
        for entry in walk(str(site.parent), set())
        if entry.name.endswith(".py") and entry.is_file(follow_symlinks=False) and entry.stat().st_mtime != epoch
    ]
    write_bytecode(sources, site, epoch)
    stamp("/", sys.prefix, int(started), epoch)


if __name__ == "__main__":
    main(*sys.argv[1:])
