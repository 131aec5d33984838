"""Collects a running container's output, and kills the container when its time is up."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from torchkiln.engines.protocol import RunResult


class Watch:
    def __init__(self, on_line: Callable[[str], None] | None) -> None:
        self.timed_out = False
        self._lines: list[str] = []
        self._on_line = on_line

    def add_line(self, line: str) -> None:
        self._lines.append(line)
        if self._on_line:
            self._on_line(line)

    @contextmanager
    def time_limit(self, seconds: float | None, kill: Callable[[], object]) -> Iterator[None]:
        def expire() -> None:
            self.timed_out = True
            kill()

        timer = threading.Timer(seconds or 0, expire)
        try:
            if seconds:
                timer.start()
            yield
        finally:
            timer.cancel()

    def result(self, exit_code: int, *, out_of_memory: bool) -> RunResult:
        output = "".join(f"{line}\n" for line in self._lines)
        return RunResult(exit_code=exit_code, output=output, out_of_memory=out_of_memory, timed_out=self.timed_out)
