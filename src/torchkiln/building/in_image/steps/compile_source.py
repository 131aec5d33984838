"""Builds one source into /wheels, with no GPU and no network, against the packages that it will run with.

It runs inside the build, on the image's own Python (3.8 or later).
"""

from __future__ import annotations

import importlib.metadata
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from email.parser import BytesHeaderParser
from pathlib import Path
from typing import Any

WHEELS = Path("/wheels")
BYTES_PER_JOB = 3 * 2**30  # nvcc on torch's headers
PIP = (sys.executable, "-m", "pip", "--isolated", "--disable-pip-version-check", "--no-cache-dir")


def job_count(cores: int, free_bytes: int) -> int:
    return max(1, min(cores, free_bytes // BYTES_PER_JOB))


def free_memory(root: Path = Path("/")) -> int:
    """The machine's, or less under a limit of either cgroup version."""
    available = re.search(r"MemAvailable: +(\d+) kB", (root / "proc/meminfo").read_text())
    amounts = [int(available[1]) * 1024] if available else []
    for limit in ("memory.max", "memory/memory.limit_in_bytes"):
        with suppress(OSError, ValueError):
            amounts.append(int((root / "sys/fs/cgroup" / limit).read_text()))
    return min(amounts, default=0)


def architecture_list(torch_flags: str, nvcc_targets: Iterable[str]) -> str:
    """torch's "sm_75 sm_86 compute_50" as "7.5;8.6+PTX", less what this nvcc cannot target."""
    targets = {target.rpartition("_")[2] for target in nvcc_targets}
    numbers = sorted({int(number) for number in re.findall(r"sm_(\d+)", torch_flags) if number in targets})
    return ";".join(f"{number // 10}.{number % 10}" for number in numbers) + "+PTX" if numbers else ""


def torch_architectures() -> str:
    def output(*command: str) -> str:
        return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout

    flags = output(sys.executable, "-c", "import torch; print(torch._C._cuda_getArchFlags())")
    listed = architecture_list(flags, output("/usr/local/cuda/bin/nvcc", "--list-gpu-arch").split())
    return listed or sys.exit(
        "torchkiln: torch names no architecture that nvcc knows. Set TORCH_CUDA_ARCH_LIST in the build's `env`."
    )


def unpack(archive: Path, folder: Path, epoch: int) -> None:
    unpacked = folder.with_name(f"{folder.name}.unpacked")
    shutil.unpack_archive(archive, unpacked)
    tops = list(unpacked.iterdir())
    (tops[0] if len(tops) == 1 and tops[0].is_dir() else unpacked).rename(folder)
    for path in folder.rglob("*"):
        os.utime(path, (epoch, epoch), follow_symlinks=False)


def environment(build: dict[str, Any]) -> dict[str, str]:
    jobs = str(job_count(len(os.sched_getaffinity(0)), free_memory()))
    ours = {
        "PATH": f"/usr/local/cuda/bin:/opt/env/bin:{os.environ['PATH']}",
        "HOME": "/build/home",
        "LANG": "C.UTF-8",
        "SOURCE_DATE_EPOCH": str(build["epoch"]),
        "PYTHONHASHSEED": "0",
        "MAX_JOBS": jobs,
        "CMAKE_BUILD_PARALLEL_LEVEL": jobs,
        # The symbol table names nvcc's temporary files, which have its process id in them.
        "LDFLAGS": "-Wl,--strip-all",
    }
    if build["cuda"]:
        ours.update(CUDA_HOME="/usr/local/cuda", FORCE_CUDA="1")
        if "TORCH_CUDA_ARCH_LIST" not in build["env"]:
            ours["TORCH_CUDA_ARCH_LIST"] = torch_architectures()
    return {**os.environ, **ours, **build["env"]}


def normalised(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def check_wheel(wheel: Path, name: str, locked: set[str]) -> None:
    """The lock was made without running setup.py. This is where it shows if that hid something."""
    from pip._vendor.packaging.requirements import Requirement  # type: ignore[import-not-found,unused-ignore]

    with zipfile.ZipFile(wheel) as archive:
        path = next(each for each in archive.namelist() if re.fullmatch(r"[^/]+\.dist-info/METADATA", each))
        metadata = BytesHeaderParser().parsebytes(archive.read(path))
    if normalised(metadata["Name"]) != name:
        sys.exit(f"torchkiln: The build {name} made the package {metadata['Name']}. Give the build that `name`.")
    needs = [Requirement(line) for line in metadata.get_all("Requires-Dist", [])]
    wanted = [need for need in needs if not need.marker or need.marker.evaluate({"extra": ""})]
    if missing := [str(need) for need in wanted if normalised(need.name) not in locked]:
        sys.exit(
            f"torchkiln: {name} needs {', '.join(missing)}, which only running its setup.py showed, so the lock lacks "
            "it. Add it to the entry's `extras: {pypi: [...]}`."
        )


def main(inputs: Path) -> None:
    build = json.loads((inputs / "build.json").read_text(encoding="utf-8"))
    name, folder = build["name"], Path("/build/source")
    os.umask(0o022)
    installed = {normalised(each.metadata["Name"] or "") for each in importlib.metadata.distributions()}
    Path("/build/home").mkdir(parents=True)
    unpack(inputs / build["archive"], folder, build["epoch"])
    if build["patches"]:
        patching = (inputs / "apply_patches.py", inputs / "build.json", folder, WHEELS / "torchkiln-patches")
        if subprocess.run([sys.executable, *map(str, patching)], check=False).returncode:
            sys.exit(1)
    if tools := sorted(map(str, inputs.glob("*.whl"))):
        quietly = ("--quiet", "--root-user-action=ignore", "--no-warn-script-location")
        subprocess.run([*PIP, "install", *quietly, "--no-index", "--no-deps", *tools], check=True)
    variables = environment(build)
    shown = (f"{key}={variables[key]}" for key in ("MAX_JOBS", "TORCH_CUDA_ARCH_LIST") if key in variables)
    print(f"Compiling {name} with {' '.join(shown)}", flush=True)
    offline = ("--no-index", "--no-deps", "--no-build-isolation")
    command = [*PIP, "wheel", "--verbose", *offline, f"--wheel-dir={WHEELS}", str(folder / build["subdirectory"])]
    if subprocess.run(command, env=variables, check=False).returncode:
        sys.exit(1)  # the host finds the cause in the output
    check_wheel(next(WHEELS.glob("*.whl")), name, installed | set(build["excused"]))
    shutil.rmtree("/build")


if __name__ == "__main__":
    main(Path(__file__).parent)
