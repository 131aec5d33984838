"""A process that gathers facts and runs checks for the supervisor, one at a time. It may crash.

It reads the settings and then one job a line from standard input, and answers each job on the pipe named in its
arguments. Whatever the stack prints goes to a log.
"""

from __future__ import annotations

import faulthandler
import json
import os
import signal
import sys
import tempfile
import traceback
from pathlib import Path
from typing import Any

from .checks.context import Context
from .checks.registry import find_check
from .facts import GATHERERS
from .failure import CheckFailed
from .settings import Settings

_SUMMARY_LENGTH = 300


def main(argv: list[str]) -> int:
    faulthandler.enable()
    faulthandler.register(signal.SIGUSR1)  # the supervisor asks where a check hangs
    # The jobs move off standard input, where a program that a check starts could swallow them.
    with os.fdopen(os.dup(0)) as jobs, os.fdopen(int(argv[1]), "w") as answers:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        settings = Settings(**json.loads(jobs.readline()))
        for line in jobs:
            answer = _answer(settings, **json.loads(line))
            sys.stdout.flush()
            print(json.dumps(answer, default=str), file=answers, flush=True)
    return 0


def _answer(settings: Settings, kind: str, name: str) -> dict[str, Any]:
    context = Context(settings, Path(tempfile.mkdtemp(dir=settings.scratch)))
    answer: dict[str, Any]
    try:
        answer = {"value": GATHERERS[name](settings) if kind == "fact" else find_check(name)(context)}
    except (Exception, SystemExit) as problem:
        answer = {"cause": "error", "summary": summarise(problem), "traceback": traceback.format_exc()}
    # JSON has no NaN, and a broken kernel can produce one.
    measurements = json.loads(json.dumps(context.measurements, default=str), parse_constant=str)
    return {**answer, "measurements": measurements, "attachments": context.attachments}


def summarise(problem: BaseException) -> str:
    lines = [line.strip() for line in str(problem).splitlines() if line.strip()] or [""]
    # An error that crossed TorchScript or a data loader ends with its cause; any other starts with it.
    line = lines[-1] if any(text.startswith(("Traceback", "Original Traceback")) for text in lines) else lines[0]
    summary = lines[0] if isinstance(problem, CheckFailed) else f"{type(problem).__name__}: {line}"
    return summary[:_SUMMARY_LENGTH]
