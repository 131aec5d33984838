"""Starts a worker process for the supervisor, gives it jobs, and says why it exited."""

from __future__ import annotations

import contextlib
import json
import os
import re
import select
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from .report import Cause
from .settings import Settings

_POLL_SECONDS = 0.2
_LOG_TAIL_BYTES = 16_000
_OUT_OF_SHM = re.compile(
    r"out of shared memory|insufficient shared memory|unable to allocate shared memory"
    r"|unable to (write to|resize|open shared memory object) (file )?</torch_"
)
_CHILD_KILLED = re.compile(r"killed by signal: Killed|Killed signal terminated program")


class WorkerHandle:
    """One long-lived worker spares each check the seconds that importing torch takes."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._was_killed = False
        log, log_name = tempfile.mkstemp(suffix=".log", dir=settings.scratch)
        self._log = Path(log_name)
        self._answers, answers_end = os.pipe()
        self._process = subprocess.Popen(
            [sys.executable, str(Path(__file__).parent), "--worker", str(answers_end)],
            stdin=subprocess.PIPE,
            stdout=log,
            stderr=log,
            bufsize=0,
            pass_fds=[answers_end],
            cwd=settings.scratch,
            env=worker_environment(settings),
            start_new_session=True,  # so that its data loaders and compilers can be ended with it
        )
        os.close(log)
        os.close(answers_end)
        self._send(settings._asdict())

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def ask(self, kind: str, name: str) -> dict[str, Any]:
        """The answer holds `value`, or else `cause`, `summary` and `traceback`."""
        log_start = self._log.stat().st_size
        deadline = time.monotonic() + self._settings.timeout
        self._send({"kind": kind, "name": name})
        received = b""
        while not received.endswith(b"\n"):
            if select.select([self._answers], [], [], _POLL_SECONDS)[0]:
                chunk = os.read(self._answers, 1 << 16)
                received += chunk
                if chunk:
                    continue
                time.sleep(_POLL_SECONDS / 10)
            # A data loader may outlive the worker and hold the pipe open, so the process is polled too.
            if not self.is_alive:
                return self._give_up(*_explain_exit(self._process.returncode), log_start)
            # A data loader that runs out of shared memory prints the error and leaves its reader waiting for ever.
            if _OUT_OF_SHM.search(self._log_since(log_start)):
                return self._give_up("shm", "shared memory ran out", log_start)
            if time.monotonic() > deadline:
                self._process.send_signal(signal.SIGUSR1)
                time.sleep(_POLL_SECONDS)
                return self._give_up("timeout", f"no result after {self._settings.timeout:g} s", log_start)
        answer: dict[str, Any] = json.loads(received)
        if "cause" in answer:
            answer["cause"] = cause_of_error(answer["traceback"] + self._log_since(log_start))
        return answer

    def kill(self) -> None:
        if not self._was_killed:  # only once: its process id may be reused afterwards
            self._was_killed = True
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()

    def close(self) -> None:
        self.kill()
        assert self._process.stdin is not None
        self._process.stdin.close()
        os.close(self._answers)

    def _send(self, message: dict[str, Any]) -> None:
        assert self._process.stdin is not None
        with contextlib.suppress(BrokenPipeError):  # `ask` finds it dead, and says how it died
            self._process.stdin.write(json.dumps(message).encode() + b"\n")

    def _give_up(self, cause: Cause, summary: str, log_start: int) -> dict[str, Any]:
        self.kill()
        return {"cause": cause, "summary": summary, "traceback": self._log_since(log_start)}

    def _log_since(self, start: int) -> str:
        with self._log.open("rb") as log:
            log.seek(max(start, self._log.stat().st_size - _LOG_TAIL_BYTES))
            return log.read().decode(errors="replace")


def cause_of_error(text: str) -> Cause:
    if _OUT_OF_SHM.search(text):
        return "shm"
    return "killed" if _CHILD_KILLED.search(text) else "error"


def _explain_exit(status: int) -> tuple[Cause, str]:
    if status == -signal.SIGKILL:
        return "killed", "the process was killed (SIGKILL), most likely for memory"
    if status < 0:
        return "crashed", f"the process died of signal {-status} ({signal.strsignal(-status)})"
    return "crashed", f"the process exited with status {status} and no result"


def worker_environment(settings: Settings) -> dict[str, str]:
    environment = dict(os.environ)
    # The models are too small to gain from threads, which only compete on a busy machine.
    environment.update(OMP_NUM_THREADS="1", MKL_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    environment.update(NVIDIA_TF32_OVERRIDE="0", TORCHKILN_DEVICE=settings.device, TMPDIR=settings.scratch)
    environment.pop("PYTORCH_TENSOREXPR", None)  # the probe finds out for itself whether the fuser works
    if settings.device == "cpu":
        environment["CUDA_VISIBLE_DEVICES"] = ""
    # Under a read-only root, the image's own home and caches are of no use.
    for name in ("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "MPLCONFIGDIR", "TORCHINDUCTOR_CACHE_DIR"):
        if name in environment and not _can_create(Path(environment[name])):
            environment[name] = settings.scratch
    return environment


def _can_create(folder: Path) -> bool:
    nearest = next(path for path in (folder.absolute(), *folder.absolute().parents) if os.access(path, os.F_OK))
    return os.access(nearest, os.W_OK)
