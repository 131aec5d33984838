"""Passes a build's output on, and picks from it one short line for each step that does work."""

import re
from collections.abc import Callable

from torchkiln.core.host import Reporter

_BUILDKIT_STEP = re.compile(r"#\d+ \[(?:\S+ +)*? *\d+/\d+\] RUN (.*)")
_PODMAN_STEP = re.compile(r"(?:\[\d+/\d+\] )?STEP \d+/\d+: RUN (.*)")
_CONTEXT_MOUNT = re.compile(r"--mount=(?:type=bind,)?source=([^,\s]+)")
# Step numbers restart in each stage, so a step is named by the folder that it mounts.
_STATUSES = {
    "layers": "the {} layer",
    "builds": "compiling {}",
    "sdists": "wheels from sdists",
    "nvcc": "unpacking nvcc",
}
STORING = "compressing and storing the layers"


def status_of(line: str) -> str | None:
    if step := _BUILDKIT_STEP.match(line) or _PODMAN_STEP.match(line):
        source = _CONTEXT_MOUNT.search(step[1])
        folder, _, name = source[1].partition("/") if source else ("", "", "")
        return _STATUSES[folder].format(name) if folder in _STATUSES else f"running {' '.join(step[1].split())[:60]}"
    return STORING if re.match(r"#\d+ exporting to |(\[\d+/\d+\] )?COMMIT \S", line) else None


def build_listener(report: Reporter, also: Callable[[str], None] = lambda line: None) -> Callable[[str], None]:
    reported = set()  # BuildKit repeats a step's title whenever it returns to that step

    def on_line(line: str) -> None:
        also(line)
        report.detail(line)
        if (status := status_of(line)) and status not in reported:
            reported.add(status)
            report.status(status)

    return on_line
