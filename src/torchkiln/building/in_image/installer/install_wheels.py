"""Installs a layer's wheels side by side. pip alone unpacks them one after another, on one core.

Each large wheel gets a pip and a folder of its own. The folders are then merged in a fixed order, so the result does
not depend on the number of cores, even where two wheels hold the same file.

It runs inside the build, on the image's own Python (3.8 or later) and nothing but the standard library.
"""

from __future__ import annotations

import importlib.metadata
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

LARGE = 20_000_000  # a smaller wheel unpacks in about the time that pip takes to start


def key(text: str) -> str:
    """A package's name, or that of a requirement, in one spelling."""
    return re.sub(r"[-_.]+", "-", text.partition("==")[0]).lower()


def set_apart(requirements: list[str], sizes: Mapping[str, int], installed: Collection[str]) -> list[str]:
    """The large wheels, largest first. One that replaces a package is left to the pip that can remove the old files."""
    large = [each for each in requirements if sizes.get(key(each), 0) >= LARGE and key(each) not in installed]
    return sorted(large, key=lambda each: -sizes[key(each)])


def install(pip: list[str], requirements: list[str], sizes: Mapping[str, int], scratch: Path) -> None:
    installed = {key(each.metadata["Name"] or "") for each in importlib.metadata.distributions()}
    apart = set_apart(requirements, sizes, installed)
    jobs = [([each], ["--ignore-installed", f"--root={scratch / key(each)}"]) for each in apart]
    jobs.append(([each for each in requirements if each not in apart], []))

    def run(job: tuple[list[str], list[str]]) -> int:
        lines, options = job
        if not lines:
            return 0
        listing = scratch / f"{key(lines[0])}.txt"
        listing.write_text("\n".join(lines), encoding="utf-8")
        return subprocess.run([*pip, *options, f"--requirement={listing}"], check=False).returncode

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        if any(list(pool.map(run, jobs))):
            sys.exit(1)
    for each in apart:
        staged = scratch / key(each) / sys.prefix.lstrip("/")
        shutil.copytree(staged, sys.prefix, dirs_exist_ok=True, copy_function=shutil.move)


def main(listing: str, *pip: str) -> None:
    """`pip` is the command that installs, without the requirements."""
    sizes = {key(path.name.partition("-")[0]): path.stat().st_size for path in Path(listing).parent.glob("*.whl")}
    with tempfile.TemporaryDirectory() as scratch:
        install(list(pip), Path(listing).read_text(encoding="utf-8").splitlines(), sizes, Path(scratch))


if __name__ == "__main__":
    main(*sys.argv[1:])
