"""Builds several entries at once, each in a process of its own, within the machine's memory and disk."""

import os
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from typing import IO, TextIO

from torchkiln.building.resources import MEMORY_PER_BUILD, disk_needed, may_start
from torchkiln.core.disk import free_bytes
from torchkiln.core.errors import InfrastructureFailed
from torchkiln.core.host import Host
from torchkiln.core.process import stream
from torchkiln.core.project import Project
from torchkiln.locking.locks import stored_lock
from torchkiln.matrix.entry import Entry


def build_in_parallel(
    host: Host,
    project: Project,
    entries: Sequence[Entry],
    words: Sequence[str],
    jobs: int,
    output: tuple[TextIO, TextIO],
) -> dict[str, int]:
    """Runs the command line `words` once for each entry, and returns the exit codes.

    Each line of a build's standard output and standard error goes to `output`, with the entry's id in front.
    """
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    if (fit := max(1, memory // MEMORY_PER_BUILD)) < jobs:
        host.report.note(f"This machine's memory is enough for {fit} of the {jobs} builds at a time.")
        jobs = fit
    needs = {entry.id: disk_needed(stored_lock(project, entry)) for entry in entries}
    waiting, codes = list(entries), {}
    running: dict[str, _Child] = {}
    try:
        while waiting or running:
            if len(running) < jobs and (entry := _next(waiting, running, needs, free_bytes(host.cache))):
                waiting.remove(entry)
                running[entry.id] = _Child(host, entry.id, words, output)
                continue
            time.sleep(0.1)
            for image_id in [key for key, child in running.items() if child.process.poll() is not None]:
                codes[image_id] = running.pop(image_id).finish()
    finally:
        for child in running.values():
            child.process.terminate()
        for child in running.values():
            child.finish()
    return codes


def _next(waiting: Sequence[Entry], running: Mapping[str, object], needs: Mapping[str, int], free: int) -> Entry | None:
    pending = {entry.id for entry in waiting} | set(running)
    for entry in waiting:
        after_its_runtime = not entry.dev or entry.runtime_id not in pending
        if after_its_runtime and may_start(needs[entry.id], [needs[key] for key in running], free):
            return entry
    return None


class _Child:
    def __init__(self, host: Host, image_id: str, words: Sequence[str], output: tuple[TextIO, TextIO]) -> None:
        command = [sys.executable, "-u", "-m", "torchkiln", words[0], f"--only-entry={image_id}", *words[1:]]
        env = {**host.settings.variables, "GITHUB_ACTIONS": "false"}  # the log groups of two builds would interleave
        self._stack, (read_end, write_end) = ExitStack(), os.pipe()
        with os.fdopen(write_end, "wb") as errors:
            self.process, stdout = self._stack.enter_context(stream(command, env=env, stderr=errors))
        pairs = zip((stdout, os.fdopen(read_end, "rb")), output, strict=True)
        self._relays = [threading.Thread(target=_relay, args=(image_id, *pair), daemon=True) for pair in pairs]
        for relay in self._relays:
            relay.start()

    def finish(self) -> int:
        code = self.process.wait()
        for relay in self._relays:
            relay.join(timeout=5)
        self._stack.close()
        return code if 0 <= code <= InfrastructureFailed.exit_code else InfrastructureFailed.exit_code


def _relay(image_id: str, source: IO[bytes], target: TextIO) -> None:
    with source:
        for line in source:
            target.write(f"[{image_id}] {line.decode(errors='replace')}")
            target.flush()
