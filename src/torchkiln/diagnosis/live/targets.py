"""Runs examination.py in a Python or an image. After a crash, runs it again without the step that crashed."""

import signal
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from torchkiln.core.errors import BadInput, InfrastructureFailed
from torchkiln.core.host import Host
from torchkiln.core.process import CANNOT_START, TIMED_OUT, capture
from torchkiln.core.pythons import find_python
from torchkiln.diagnosis.rules.wording import shortened
from torchkiln.probe import installed, stack

if TYPE_CHECKING:
    from torchkiln.engines.protocol import Engine

TIMEOUT_SECONDS = 180
SOURCES = (Path(__file__).with_name("examination.py"), Path(installed.__file__), Path(stack.__file__))
_MARK = "@torchkiln "
_MAX_CRASHES = 4
_MAX_OUTPUT = 5_000_000
# Output goes to a file: it survives a timeout, and nobody waits for a child process that holds a pipe open.
_REDIRECT = "import os; log = os.open({!r}, os.O_WRONLY | os.O_APPEND); os.dup2(log, 1); os.dup2(log, 2)\n"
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
    crash: str = ""  # how the process ended during this step: "Segmentation fault"


@dataclass(frozen=True)
class RunResult:
    output: str
    exit_code: int
    timed_out: bool = False


def examine_python(executable: str, *, timeout: float = TIMEOUT_SECONDS) -> dict[str, Step]:
    program = find_python(executable)

    def run(source: str, words: Sequence[str]) -> RunResult:
        with tempfile.TemporaryDirectory() as folder:
            log = Path(folder, "output")
            log.touch()
            done = capture([program, "-B", "-c", _REDIRECT.format(str(log)) + source, *words], timeout=timeout)
            if done.returncode == CANNOT_START and done.stderr.startswith(f"{program}: "):
                reason = done.stderr.removeprefix(f"{program}: ")
                raise BadInput(f"--python {executable}: it does not start ({reason}). Name a working Python.")
            timed_out = done.returncode == TIMED_OUT and done.stderr.startswith("no answer within")
            with log.open("rb") as output:
                output.seek(max(0, log.stat().st_size - _MAX_OUTPUT))
                logged = output.read().decode(errors="replace")
            return RunResult(logged or done.stdout + done.stderr, done.returncode, timed_out)

    return _examine(run, f"--python {executable}")


def examine_image(host: Host, engine: "Engine", reference: str) -> dict[str, Step]:
    from torchkiln.engines.protocol import RunJob

    if engine.inspect(reference) is None:
        with host.report.step(f"Pulling {reference}"):
            engine.pull(reference)

    def start(*command: str) -> RunResult:
        # As root, since images often keep their packages in /root.
        result = engine.run(
            RunJob(image=reference, command=command, root=True, timeout=TIMEOUT_SECONDS), host.report.detail
        )
        return RunResult(result.output, result.exit_code, result.timed_out)

    def run(source: str, words: Sequence[str]) -> RunResult:
        arguments = ("-B", "-c", source, *words)
        try:
            return start("/bin/sh", "-c", _FIND_PYTHON, "sh", *arguments)
        except InfrastructureFailed:  # the image may have no shell
            return start("python3", *arguments)

    return _examine(run, f"--image {reference}")


def _examine(run: Callable[[str, Sequence[str]], RunResult], place: str) -> dict[str, Step]:
    source, *gatherers = (path.read_text(encoding="utf-8") for path in SOURCES)
    steps: dict[str, Step] = {}
    for _ in range(_MAX_CRASHES):
        result = run(source, [*gatherers, *(name for name, step in steps.items() if step.crash)])
        events = _events(result.output)
        if not events and not steps:
            said = shortened(result.output.strip().rpartition("\n")[2]) or _describe_exit(result)
            raise BadInput(f"{place}: no working Python 3.6 or later answered ({said}). Name one that does.")
        steps |= {event.step: event for event in events}
        if not events or not events[-1].started:
            break
        last_output = result.output.rpartition(_MARK)[2].partition("\n")[2]
        steps[events[-1].step] = Step(events[-1].step, error=last_output[:8000], crash=_describe_exit(result))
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


def _describe_exit(result: RunResult) -> str:
    if result.timed_out:
        return "no answer in time"
    number = -result.exit_code if result.exit_code < 0 else result.exit_code - 128
    return (number in signal.valid_signals() and signal.strsignal(number)) or f"exit code {result.exit_code}"
