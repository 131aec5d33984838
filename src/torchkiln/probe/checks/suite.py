"""A user's pytest folder, run against the image's packages with tools that are installed only for this run."""

from __future__ import annotations

import os
import subprocess
import sys
from collections import Counter
from pathlib import Path, PurePosixPath
from xml.etree import ElementTree

from ..failure import require
from .context import Context
from .fresh_process import run_python

_OUTPUT_TAIL = 16_000
_OUTCOMES = {"failure": "failed", "error": "failed", "skipped": "skipped"}


def run_suite(context: Context, name: str, path: str) -> str:
    given, tools, work = Path(context.settings.suites), context.scratch / "tools", context.scratch / "work"
    require((given / f"{name}.tar").is_file(), f"{given} lacks the tests of {name}")
    # The folder keeps its name, by which its tests may import one another.
    folder = PurePosixPath(path).name.strip(".") or "tests"
    run_python(["-m", "tarfile", "--extract", str(given / f"{name}.tar"), str(work)], context.scratch)
    require((work / "source").is_dir(), f"{path} holds no files")
    (work / "source").rename(work / folder)
    if wheels := sorted(map(str, given.glob("*.whl"))):
        offline = ["--no-index", "--no-deps", "--no-compile", f"--target={tools}"]
        run_python(["-m", "pip", "--isolated", "--no-cache-dir", "install", "--quiet", *offline, *wheels], work)

    results = context.scratch / "results.xml"
    command = [sys.executable, "-m", "pytest", "-q", "-ra", "--tb=short", f"--junitxml={results}", f"./{folder}"]
    python_path = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(tools)]))
    env = {**os.environ, "PYTHONPATH": python_path, "PATH": f"{os.environ.get('PATH', '')}:{tools}/bin"}
    done = subprocess.run(command, cwd=work, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
    output = done.stdout.decode(errors="replace").strip()[-_OUTPUT_TAIL:]
    last_line = output.rpartition("\n")[2]
    require(results.is_file(), f"pytest ended with {done.returncode} and no results: {last_line}\n{output}")

    counts, failures = _read_results(results)
    context.measurements.update(counts, failures=failures[:100])
    summary = ", ".join(
        f"{counts[outcome]} {outcome}" for outcome in ("failed", "passed", "skipped") if counts[outcome]
    )
    require(not failures, f"{summary}: {'; '.join(failures[:3])}\n{output}")
    require(counts["passed"], f"no test passed: {summary or f'pytest found none in {path}'}\n{output}")
    require(done.returncode == 0, f"pytest ended with {done.returncode} after {summary}\n{output}")
    return summary


def _read_results(path: Path) -> tuple[Counter[str], list[str]]:
    counts: Counter[str] = Counter()
    failures = []
    for case in ElementTree.parse(path).iter("testcase"):
        marks = [child for child in case if child.tag in _OUTCOMES]
        outcome = _OUTCOMES[marks[-1].tag] if marks else "passed"
        counts[outcome] += 1
        if outcome == "failed":
            # The message of an error at import says only "collection failure".
            raised = [line[1:].strip() for line in (marks[-1].text or "").splitlines() if line.startswith("E ")]
            why = raised[0] if raised else marks[-1].get("message", "").partition("\n")[0]
            failures.append(f"{case.get('name')} ({why[:120]})")
    return counts, failures
