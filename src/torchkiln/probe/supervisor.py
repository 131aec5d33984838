"""Runs the plan on workers and keeps the report up to date. It never imports the stack, so no crash can end it."""

from __future__ import annotations

import platform
import threading
import time
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any, Callable, NamedTuple, cast

from .facts import facts_to_gather
from .plan import CUSTOM_PREFIX, plan_checks
from .report import (
    PICTURE_FILE,
    REPORT_VERSION,
    CheckResult,
    Facts,
    Gpu,
    Report,
    Status,
    probe_sha256,
    write_report,
)
from .resources import container_limits, usable_memory_mb
from .settings import Settings
from .worker_handle import WorkerHandle

_MEMORY_FOR_TWO_WORKERS_MB = 7000
_START_PROCESSES = ("torchscript-trace", "torchscript-script", "torchvision-torchscript", "gpu-tf32")
_NEED_NO_DEVICE = ("versions", "requirements", "binaries", "collect-env")
# The slow checks start first, so that two workers finish at about the same time.
_SLOWEST_CHECKS = ("extension", "torch-compile", "coco-weights", "torchscript-script", "torchscript-trace", "training")


class _Job(NamedTuple):
    kind: str  # "fact" or "check"
    name: str


_MEMORY = _Job("check", "memory")


class Supervisor:
    def __init__(self, settings: Settings, gpu: Gpu | None, announce: Callable[[str], None]) -> None:
        self._settings = settings
        self._announce = announce
        self._started = time.monotonic()
        self._lock = threading.RLock()
        self._workers: list[WorkerHandle] = []
        self._stopping = False
        plan = plan_checks(settings.expected, settings.device, bool(settings.weights), bool(settings.suites))
        self._plan = [check for check in plan if not settings.only or check.name in settings.only]
        self._report = Report(
            version=REPORT_VERSION,
            id=settings.expected["id"],
            probe_sha256=probe_sha256(),
            device=settings.device,
            weights=bool(settings.weights),
            only=settings.only,
            finished=False,
            running=[],
            seconds=0,
            facts=Facts(python=platform.python_version(), limits=container_limits(), gpu=gpu, errors={}),
            collect_env={},
            binaries={},
            checks=[],
        )

    def run(self) -> Report:
        Path(self._settings.out, PICTURE_FILE).unlink(missing_ok=True)
        self._save()
        for check in self._plan:
            if check.skip_reason:
                self._record(check.name, "skipped", {"summary": check.skip_reason})
        queues = self._queues()
        with ThreadPoolExecutor(len(queues)) as pool:
            try:
                futures = [pool.submit(self._run_queue, *queue) for queue in queues]
                for future in wait(futures, return_when=FIRST_EXCEPTION).done:
                    future.result()
            finally:
                self._stop_workers()
        self._report["finished"] = True
        self._save()
        return self._report

    def _queues(self) -> list[tuple[list[_Job], list[_Job]]]:
        """For each worker: the jobs that only it runs, and those that any worker may take."""
        facts = [_Job("fact", name) for name in facts_to_gather(self._settings)]
        checks = [_Job("check", check.name) for check in self._plan if not check.skip_reason]
        if len(checks) > 2 and self._can_run_two_workers():
            shared = sorted((job for job in checks if job != _MEMORY), key=lambda job: job.name not in _SLOWEST_CHECKS)
            return [(facts, shared), ([_MEMORY] if _MEMORY in checks else [], shared)]
        # The likeliest check to get the whole container killed goes last.
        return [(facts, sorted(checks, key=lambda job: job == _MEMORY))]

    def _can_run_two_workers(self) -> bool:
        cpus = self._report["facts"]["limits"]["cpus"] or 1
        return self._settings.device == "cpu" and cpus > 1 and usable_memory_mb() >= _MEMORY_FOR_TWO_WORKERS_MB

    def _run_queue(self, own: list[_Job], shared: list[_Job]) -> None:
        worker = None
        while True:
            with self._lock:
                if self._stopping or not (own or shared):
                    break
                job = (own or shared).pop(0)
                if self._needs_the_failed_gpu(job):
                    self._record(job.name, "skipped", {"summary": "the GPU is unusable; see the check `gpu`"})
                    continue
                # The memory check gets a fresh process, so that the peak it measures is its own.
                if worker is None or not worker.is_alive or job == _MEMORY or self._shares_the_gpu(job):
                    self._close(worker)
                    worker = WorkerHandle(self._settings)
                    self._workers.append(worker)
            if job.kind == "fact":
                self._gather(worker, job.name)
            elif not self._check(worker, job.name) and self._settings.device == "cuda":
                worker.kill()  # one CUDA error spoils every later call in that process
        self._close(worker)

    def _shares_the_gpu(self, job: _Job) -> bool:
        """Whether the check starts processes that use the GPU. Its worker must then hold no CUDA context."""
        starts_processes = job.name in _START_PROCESSES or job.name.startswith(CUSTOM_PREFIX)
        return self._settings.device == "cuda" and starts_processes

    def _needs_the_failed_gpu(self, job: _Job) -> bool:
        failed = any(check["name"] == "gpu" and check["status"] == "failed" for check in self._report["checks"])
        return failed and job.name not in _NEED_NO_DEVICE and not job.name.startswith(CUSTOM_PREFIX)

    def _gather(self, worker: WorkerHandle, name: str) -> None:
        answer = worker.ask("fact", name)
        with self._lock:
            if self._stopping:
                return
            if "value" in answer:
                cast("dict[str, Any]", self._report["facts"])[name] = answer["value"]
            else:
                died = "" if answer["cause"] == "error" else answer["summary"]
                self._report["facts"]["errors"][name] = answer["traceback"] + died
            self._save()

    def _check(self, worker: WorkerHandle, name: str) -> bool:
        with self._lock:
            self._report["running"].append(name)
            self._save()
            self._announce(f"started {name}")
        started = time.monotonic()
        answer = worker.ask("check", name)
        passed = "value" in answer
        with self._lock:
            if not self._stopping:  # otherwise the report goes on naming the check that was cut short
                self._report["running"].remove(name)
                cast("dict[str, Any]", self._report).update(answer.get("attachments", {}))
                self._record(name, "passed" if passed else "failed", answer, time.monotonic() - started)
        return passed

    def _record(self, name: str, status: Status, answer: dict[str, Any], seconds: float = 0) -> None:
        order = [check.name for check in self._plan]
        self._report["checks"].append(
            CheckResult(
                name=name,
                status=status,
                seconds=round(seconds, 2),
                summary=answer["value" if status == "passed" else "summary"],
                cause=answer.get("cause", ""),
                traceback=answer.get("traceback", ""),
                measurements=answer.get("measurements", {}),
            )
        )
        self._report["checks"].sort(key=lambda check: order.index(check["name"]))
        self._save()
        if status != "skipped":
            # The status is left out, because a failure may still turn out to be a known limit.
            self._announce(f"ran {name} ({seconds:.1f} s)")

    def _save(self) -> None:
        self._report["seconds"] = round(time.monotonic() - self._started, 2)
        write_report(self._report, Path(self._settings.out))

    def _close(self, worker: WorkerHandle | None) -> None:
        with self._lock:
            if worker is not None:
                self._workers.remove(worker)
                worker.close()

    def _stop_workers(self) -> None:
        with self._lock:
            self._stopping = True
            for worker in self._workers:
                worker.kill()
