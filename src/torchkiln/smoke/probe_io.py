"""What the probe is given and what it leaves behind, in a container or out of one."""

import itertools
import json
import re
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from torchkiln.building.inputs import Inputs
from torchkiln.building.manifest import PROBE_FOLDER
from torchkiln.building.suites import write_suites
from torchkiln.core.host import Host, Reporter
from torchkiln.engines.protocol import RunResult
from torchkiln.probe.plan import required_checks
from torchkiln.probe.report import PICTURE_FILE, REPORT_FILE, Report
from torchkiln.smoke import weights
from torchkiln.smoke.observed import parse_report
from torchkiln.smoke.options import Placement, SmokeOptions

SUITES = "suites"
LARGEST_OUTPUT = 32 * 1024**2


@dataclass(frozen=True, kw_only=True)
class ProbeRun:
    result: RunResult
    report: Report | None
    picture: bytes | None


def write_probe(host: Host, folder: Path, inputs: Inputs) -> None:
    """Today's probe, image.json, and the entry's check scripts and pytest folders."""
    shutil.copytree(PROBE_FOLDER, folder / "probe", ignore=shutil.ignore_patterns("__pycache__"))
    for name, content in {"image.json": inputs.manifest, **inputs.scripts}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    write_suites(host, inputs.suites, folder / SUITES)


def probe_flags(placement: Placement, options: SmokeOptions, paths: dict[str, str]) -> list[str]:
    """`paths` holds the flags that name files, as the probe will see them."""
    flags = {**paths, "--device": placement.kind, "--timeout": f"{options.timeout:g}", "--only": ",".join(options.only)}
    return [f"{flag}={value}" for flag, value in flags.items() if value]


def count_checks(inputs: Inputs, placement: Placement, options: SmokeOptions) -> int:
    return len(options.only or required_checks(json.loads(inputs.manifest), placement.kind, bool(options.weights)))


def time_limit(count: int, options: SmokeOptions) -> float:
    """The probe times each check. This is for a probe that hangs itself."""
    return options.timeout * (count + 1) + 30


def progress(report: Reporter, count: int) -> Callable[[str], None]:
    numbers = itertools.count(1)

    def on_line(line: str) -> None:
        report.detail(line)
        if ended := re.fullmatch(r"ran (\S+ \([\d.]+ s\))", line.strip()):
            report.status(f"ran {next(numbers)}/{count}: {ended[1]}")

    return on_line


def checkpoint_files(host: Host, checkpoint: weights.Checkpoint | None) -> dict[str, Path]:
    if checkpoint is None:
        return {}
    picture = weights.fetch(host, checkpoint.picture)  # the small one first, so that a refusal comes early
    files = {"--weights": weights.fetch(host, checkpoint.weights), "--weights-picture": picture}
    return files | ({"--weights-expected": checkpoint.expected} if checkpoint.expected else {})


def read_run(result: RunResult, out: Path) -> ProbeRun:
    report = _read_output(out / REPORT_FILE)
    return ProbeRun(
        result=result, report=parse_report(report) if report else None, picture=_read_output(out / PICTURE_FILE)
    )


def _read_output(path: Path) -> bytes | None:
    """The image may be untrusted, so a symlink that it wrote is not followed."""
    if path.is_symlink() or not path.is_file() or path.stat().st_size > LARGEST_OUTPUT:
        return None
    return path.read_bytes()
