"""Findings for a check that was killed, ran out of shared memory, crashed or hung."""

import signal
from collections.abc import Sequence

from torchkiln.core.findings import Finding
from torchkiln.engines.protocol import RunResult
from torchkiln.probe.report import Cause
from torchkiln.smoke.options import SmokeOptions

LAST_LINES = 6
_FEWER_MASKS = (
    "In your own code, pasted masks take height x width x detections of memory: lower TEST.DETECTIONS_PER_IMAGE "
    "(box_detections_per_img in torchvision), or shrink the picture."
)


def cause_of(run: RunResult) -> Cause:
    """Why a container ended before the probe finished."""
    if run.timed_out:
        return "timeout"
    return "killed" if run.out_of_memory or run.exit_code == 128 + signal.SIGKILL else "crashed"


def last_lines(text: str, count: int = LAST_LINES) -> tuple[str, ...]:
    return tuple(line.rstrip()[:400] for line in text.splitlines() if line.strip())[-count:]


def size_text(size: int) -> str:
    """As the flags take it: 512m, 2g."""
    units = ((1024**3, "g"), (1024**2, "m"), (1024, "k"), (1, "b"))
    return next(f"{size // unit}{letter}" for unit, letter in units if size % unit == 0)


def crash_finding(checks: Sequence[str], cause: Cause, output: str, run: RunResult, options: SmokeOptions) -> Finding:
    who = f"The check {' and '.join(checks)}" if checks else "The probe"
    if cause == "killed" and run.out_of_memory:
        code = "out-of-memory"
        if options.memory:
            message = f"{who} was killed at the memory limit of {size_text(options.memory)}."
            fix = f"Raise the limit, as with --memory {size_text(options.memory * 2)}, or leave it out."
        else:
            message = f"{who} was killed because the engine's machine ran out of memory. No --memory limit was set."
            fix = "Free some memory, or give Docker Desktop or WSL more."
        fix += f"\n{_FEWER_MASKS}" if "memory" in checks else ""
    elif cause == "killed":
        code = "probe-killed"
        limit = size_text(options.memory) if options.memory else "none"
        message = f"{who} was ended by SIGKILL. The engine does not blame the memory limit ({limit})."
        fix = "Unless someone stopped it, the machine ran out of memory: see `dmesg`, free some, and test again."
    elif cause == "shm":
        code = "shm-too-small"
        message = f"{who} ran out of shared memory, of which the container has {size_text(options.shm_size)}."
        fix = f"Raise it, as with --shm-size {size_text(max(options.shm_size * 2, 1024**3))}. Data loaders need it."
    elif cause == "timeout":
        code = "probe-timeout"
        message = f"{who} gave no result within the limit of {options.timeout:g} s for each check."
        fix = f"On a slow machine, raise it, as with --timeout {options.timeout * 2:g}. Otherwise it hangs."
    else:
        code = "probe-crashed"
        message = f"{who} crashed." if checks else f"The probe ended early, with exit code {run.exit_code}."
        fix = "A crash in native code mostly means packages that were not built for each other. See probe.log."
    return Finding(code=code, severity="error", message=message, evidence=last_lines(output), fix=fix)
