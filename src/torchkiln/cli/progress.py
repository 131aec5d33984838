"""Progress on standard error: live on a terminal, plain in a pipe, folded in GitHub Actions."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from torchkiln.core.host import Reporter
from torchkiln.core.settings import Settings

if TYPE_CHECKING:
    from rich.progress import TaskID

LARGE_FILE = 100_000_000


def choose_reporter(settings: Settings, *, verbose: bool) -> Reporter:
    if settings.in_github_actions:
        return ActionsReporter(verbose=True)
    if sys.stderr.isatty() and settings.variables.get("TERM") != "dumb":
        return TerminalReporter(verbose=verbose)
    return PlainReporter(verbose=verbose)


class PlainReporter(Reporter):
    def __init__(self, *, verbose: bool) -> None:
        self.verbose = verbose

    def say(self, text: str) -> None:
        sys.stderr.write(f"{text}\n")
        sys.stderr.flush()

    @contextmanager
    def step(self, title: str) -> Iterator[None]:
        self.say(f"{title} ...")
        started = time.monotonic()
        yield
        self.say(f"{title}: done in {time.monotonic() - started:.1f} s")

    @contextmanager
    def transfer(self, name: str, size: int | None) -> Iterator[Callable[[int], None]]:
        quarters_said = 0

        def advance(done: int) -> None:
            nonlocal quarters_said
            if size and size >= LARGE_FILE and (quarters := done * 4 // size) > quarters_said:
                quarters_said = quarters
                self.say(f"  {name}: {quarters * 25}% of {size / 1e6:.0f} MB")

        yield advance

    def note(self, text: str) -> None:
        self.say(f"note: {text}")

    def warn(self, text: str) -> None:
        self.say(f"warning: {text}")

    def status(self, line: str) -> None:
        self.say(f"  {line}")

    def detail(self, line: str) -> None:
        if self.verbose:
            self.say(f"  | {line}")


class ActionsReporter(PlainReporter):
    """Groups cannot nest, so only the outermost step folds."""

    def __init__(self, *, verbose: bool) -> None:
        super().__init__(verbose=verbose)
        self._group = threading.Lock()

    @contextmanager
    def step(self, title: str) -> Iterator[None]:
        folds = self._group.acquire(blocking=False)
        if folds:
            self.say(f"::group::{_escaped(title)}")
        try:
            with super().step(title):
                yield
        finally:
            if folds:
                self.say("::endgroup::")
                self._group.release()

    def warn(self, text: str) -> None:
        self.say(f"::warning::{_escaped(text)}")


def _escaped(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


class TerminalReporter(PlainReporter):
    """A spinner for each step and a bar for each transfer, shown only while something runs."""

    def __init__(self, *, verbose: bool) -> None:
        from rich.console import Console
        from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn
        from rich.table import Column

        super().__init__(verbose=verbose)
        self._console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
        self._progress = Progress(
            SpinnerColumn(),
            TimeElapsedColumn(),
            TextColumn("{task.description}", markup=False, table_column=Column(no_wrap=True)),
            TextColumn("{task.fields[status]}", "dim", markup=False, table_column=Column(no_wrap=True, ratio=1)),
            console=self._console,
            transient=True,
            expand=True,
            redirect_stdout=False,
        )
        self._guard = threading.Lock()
        self._steps: list[TaskID] = []

    def say(self, text: str) -> None:
        self._console.print(text)

    @contextmanager
    def _row(self, title: str) -> Iterator["TaskID"]:
        with self._guard:
            self._progress.start()
            row = self._progress.add_task(title, total=None, status="")
        try:
            yield row
        finally:
            with self._guard:
                self._progress.remove_task(row)
                if not self._progress.task_ids:
                    self._progress.stop()

    @contextmanager
    def step(self, title: str) -> Iterator[None]:
        started = time.monotonic()
        with self._row(title) as row:
            self._steps.append(row)
            try:
                yield
            finally:
                with self._guard:
                    self._steps.remove(row)
            self.say(f"{title}: done in {time.monotonic() - started:.1f} s")

    @contextmanager
    def transfer(self, name: str, size: int | None) -> Iterator[Callable[[int], None]]:
        def advance(done: int) -> None:
            bar = ("#" * min(20, done * 20 // size)).ljust(20, ".") if size else ""
            total = f"/{size / 1e6:.1f}" if size else ""
            self._progress.update(row, status=f"{bar} {done / 1e6:.1f}{total} MB")

        with self._row(f"  {name[:44]}") as row:
            yield advance

    def status(self, line: str) -> None:
        self.detail(line)

    def detail(self, line: str) -> None:
        super().detail(line)
        with self._guard:
            if self._steps:
                self._progress.update(self._steps[-1], status=" ".join(line.split()))
