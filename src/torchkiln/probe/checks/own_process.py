"""Runs one step of a check in a process of its own, whose hold on the GPU ends with the step.

A CUDA context takes up to 1 GB, and a GPU in exclusive-process mode allows only one. So a check that needs several
processes runs them one after another, from a worker that has not used the GPU.
"""

from __future__ import annotations

import importlib
import json
from pathlib import Path
from typing import Callable

from ..failure import CheckFailed
from ..settings import Settings
from .context import Context
from .fresh_process import run_python

_PROBE = Path(__file__).parents[1]
_JOB, _ANSWER = "step-job.json", "step-answer.json"


def run_step(context: Context, step: Callable[[Context], str | None], variables: dict[str, str] | None = None) -> str:
    """`step` is a top-level function of a module in this folder. Its measurements are added to the context's."""
    job = {"settings": context.settings._asdict(), "module": step.__module__.split(".")[-1], "name": step.__name__}
    (context.scratch / _JOB).write_text(json.dumps(job), encoding="utf-8")
    try:
        run_python([str(_PROBE), "--step", str(context.scratch)], context.scratch, variables)
    except CheckFailed as problem:
        raise RuntimeError(str(problem)) from None  # it raised or died, which is not a wrong result
    answer = json.loads((context.scratch / _ANSWER).read_text(encoding="utf-8"))
    context.measurements.update(answer["measurements"])
    if "wrong" in answer:
        raise CheckFailed(answer["wrong"])
    return str(answer["summary"] or "")


def main(argv: list[str]) -> int:
    scratch = Path(argv[1])
    job = json.loads((scratch / _JOB).read_text(encoding="utf-8"))
    context = Context(Settings(**job["settings"]), scratch)
    step = getattr(importlib.import_module(f".{job['module']}", __package__), job["name"])
    try:
        answer = {"summary": step(context)}
    except CheckFailed as problem:
        answer = {"wrong": str(problem)}
    (scratch / _ANSWER).write_text(json.dumps({**answer, "measurements": context.measurements}), encoding="utf-8")
    return 0
