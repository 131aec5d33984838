"""Runs the probe in a container, and brings back what it wrote."""

import itertools
import json
import re
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from torchkiln.building.inputs import Inputs
from torchkiln.building.manifest import PROBE_FOLDER
from torchkiln.core.host import Host, Reporter
from torchkiln.core.scratch import scratch_folder
from torchkiln.engines.protocol import Engine, Mount, RunJob, RunResult
from torchkiln.probe.plan import required_checks
from torchkiln.probe.report import PICTURE_FILE, REPORT_FILE, Report
from torchkiln.smoke import weights
from torchkiln.smoke.observed import parse_report
from torchkiln.smoke.options import Placement, SmokeOptions

INSIDE = "/run/torchkiln"
LARGEST_OUTPUT = 32 * 1024**2
IN_IMAGE = "/opt/torchkiln"
# $0 is the folder with the probe and image.json. The mounted copy serves an image that has none.
# The Python is the one on PATH, which is what a user of the image gets.
_START = (
    f'folder=$0; [ -d "$folder/probe" ] || folder={INSIDE}/in; '
    'exec "$(command -v python || command -v python3 || echo python)" -B '
    '"$folder/probe" --expect="$folder/image.json" "$@"'
)


@dataclass(frozen=True, kw_only=True)
class ProbeRun:
    result: RunResult
    report: Report | None
    picture: bytes | None


def run_probe(
    host: Host,
    engine: Engine,
    image: str,
    inputs: Inputs,
    placement: Placement,
    options: SmokeOptions,
    *,
    own_build: bool,
) -> ProbeRun:
    """The entry's own build runs the probe and check scripts that it ships. Any other image is given today's."""
    with scratch_folder(host) as scratch:
        given, out = scratch / "in", scratch / "out"
        shutil.copytree(PROBE_FOLDER, given / "probe", ignore=shutil.ignore_patterns("__pycache__"))
        for name, content in {"image.json": inputs.manifest, **inputs.scripts}.items():
            (given / name).parent.mkdir(parents=True, exist_ok=True)
            (given / name).write_bytes(content)
        out.mkdir()
        mounts = [Mount(given, f"{INSIDE}/in"), Mount(out, f"{INSIDE}/out", writable=True)]
        flags = {"--out": f"{INSIDE}/out", "--device": placement.kind}
        flags |= {"--timeout": f"{options.timeout:g}", "--only": ",".join(options.only)}
        for flag, path in _checkpoint_files(host, options.weights).items():
            flags[flag] = f"{INSIDE}/{flag.lstrip('-')}{path.suffix}"
            mounts.append(Mount(path, flags[flag]))
        required = required_checks(json.loads(inputs.manifest), placement.kind, bool(options.weights))
        count, folder = len(options.only or required), IN_IMAGE if own_build else f"{INSIDE}/in"
        job = RunJob(
            image=image,
            command=["sh", "-c", _START, folder, *(f"{flag}={value}" for flag, value in flags.items() if value)],
            mounts=mounts,
            # Where NVIDIA's runtime is the default, a CUDA image would otherwise get the GPUs unasked.
            env={} if placement.gpus else {"NVIDIA_VISIBLE_DEVICES": "void"},
            gpus=placement.gpus,
            memory=options.memory,
            shm_size=options.shm_size,
            # The probe times each check. This is for a probe that hangs itself.
            timeout=options.timeout * (count + 1) + 30,
        )
        result = engine.run(job, _progress(host.report, count))
        report = _read_output(out / REPORT_FILE)
        return ProbeRun(
            result=result,
            report=parse_report(report) if report else None,
            picture=_read_output(out / PICTURE_FILE),
        )


def _progress(report: Reporter, count: int) -> Callable[[str], None]:
    numbers = itertools.count(1)

    def on_line(line: str) -> None:
        report.detail(line)
        if ended := re.fullmatch(r"ran (\S+ \([\d.]+ s\))", line.strip()):
            report.status(f"ran {next(numbers)}/{count}: {ended[1]}")

    return on_line


def _checkpoint_files(host: Host, checkpoint: weights.Checkpoint | None) -> dict[str, Path]:
    if checkpoint is None:
        return {}
    picture = weights.fetch(host, checkpoint.picture)  # the small one first, so that a refusal comes early
    files = {"--weights": weights.fetch(host, checkpoint.weights), "--weights-picture": picture}
    return files | ({"--weights-expected": checkpoint.expected} if checkpoint.expected else {})


def _read_output(path: Path) -> bytes | None:
    """The image may be untrusted, so a symlink that it wrote is not followed."""
    if path.is_symlink() or not path.is_file() or path.stat().st_size > LARGEST_OUTPUT:
        return None
    return path.read_bytes()
