"""Starts the examination in a Python or an image, and starts it again past each step that crashes."""

import os
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from torchkiln.core.errors import BadInput
from torchkiln.core.host import Host
from torchkiln.diagnosis.rules.wording import shortened

if TYPE_CHECKING:
    from torchkiln.engines.protocol import Engine

TIMEOUT_SECONDS = 180
_SOURCE = Path(__file__).with_name("examination.py")
_MARK = "@torchkiln "
_MOST_CRASHES = 4
_MOST_OUTPUT = 5_000_000
# An image's entry point, which often activates conda, is not run. So prefer a Python that has torch.
_FIND_PYTHON = """
first=
for python in python python3 /opt/conda/bin/python /opt/conda/envs/*/bin/python /opt/*/bin/python /*/bin/python; do
  command -v "$python" >/dev/null || continue
  "$python" -B -c 'import sys; sys.exit(sys.version_info < (3, 6))' 2>/dev/null || continue
  first=${first:-$python}
  "$python" -B -c 'import importlib.util as u, sys; sys.exit(not u.find_spec("torch"))' && exec "$python" "$@"
done
exec "${first:-python3}" "$@"
"""


class Step(msgspec.Struct, frozen=True):
    step: str
    started: bool = False
    found: dict[str, Any] = {}
    error: str = ""
    warnings: tuple[str, ...] = ()
    death: str = ""  # how the process ended during this step: "Segmentation fault"


@dataclass(frozen=True)
class Ending:
    output: str
    exit_code: int
    timed_out: bool = False


def examine_python(executable: str, *, timeout: float = TIMEOUT_SECONDS) -> dict[str, Step]:
    folder = Path(executable).expanduser()
    choices = [folder / "bin" / "python", folder / "python.exe"] if folder.is_dir() else [folder, executable]
    program = next(filter(None, map(shutil.which, map(str, choices))), None)
    if program is None:
        raise BadInput(f"--python {executable}: there is no such program. Name an environment's bin/python.")

    def run(arguments: Sequence[str]) -> Ending:
        # A file, unlike a pipe, is not held open by a child that outlives the timeout.
        with tempfile.TemporaryFile() as output:
            try:
                done = subprocess.run(
                    [program, *arguments],
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                    timeout=timeout,
                    check=False,
                )
                code, timed_out = done.returncode, False
            except subprocess.TimeoutExpired:
                code, timed_out = 0, True
            except OSError as error:
                raise BadInput(
                    f"--python {executable}: it does not start ({error.strerror}). Name a working Python."
                ) from None
            output.seek(max(0, output.seek(0, os.SEEK_END) - _MOST_OUTPUT))
            return Ending(output.read().decode(errors="replace"), code, timed_out)

    return _examine(run, f"--python {executable}")


def examine_image(host: Host, engine: "Engine", reference: str) -> dict[str, Step]:
    from torchkiln.core.errors import InfrastructureFailed
    from torchkiln.engines.protocol import RunJob

    if engine.inspect(reference) is None:
        with host.report.step(f"Pulling {reference}"):
            engine.pull(reference)

    def start(*command: str) -> Ending:
        # As root, since images often keep their packages in /root.
        result = engine.run(
            RunJob(image=reference, command=command, root=True, timeout=TIMEOUT_SECONDS), host.report.detail
        )
        return Ending(result.output, result.exit_code, result.timed_out)

    def run(arguments: Sequence[str]) -> Ending:
        try:
            return start("/bin/sh", "-c", _FIND_PYTHON, "sh", *arguments)
        except InfrastructureFailed:  # the image may have no shell
            return start("python3", *arguments)

    return _examine(run, f"--image {reference}")


def _examine(run: Callable[[Sequence[str]], Ending], place: str) -> dict[str, Step]:
    source = _SOURCE.read_text(encoding="utf-8")
    steps: dict[str, Step] = {}
    for _ in range(_MOST_CRASHES):
        ending = run(["-B", "-c", source, *(name for name, step in steps.items() if step.death)])
        events = _events(ending.output)
        if not events and not steps:
            said = shortened(ending.output.strip().rpartition("\n")[2]) or _death(ending)
            raise BadInput(f"{place}: no working Python 3.6 or later answered ({said}). Name one that does.")
        steps |= {event.step: event for event in events}
        if not events or not events[-1].started:
            break
        last_words = ending.output.rpartition(_MARK)[2].partition("\n")[2]
        steps[events[-1].step] = Step(events[-1].step, error=last_words[:8000], death=_death(ending))
    return steps


def _events(output: str) -> list[Step]:
    events = []
    for line in output.splitlines():
        if line.startswith(_MARK):
            try:
                events.append(msgspec.json.decode(line.removeprefix(_MARK), type=Step))
            except msgspec.DecodeError:
                continue  # another thread wrote into the line
    return events


def _death(ending: Ending) -> str:
    if ending.timed_out:
        return "no answer in time"
    number = -ending.exit_code if ending.exit_code < 0 else ending.exit_code - 128
    return (number in signal.valid_signals() and signal.strsignal(number)) or f"exit code {ending.exit_code}"
