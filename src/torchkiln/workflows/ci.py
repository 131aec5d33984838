"""`ci plan`: which jobs a GitHub workflow should run."""

import re
import tarfile
import tempfile
from collections.abc import Collection, Iterable, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from msgspec import Struct, structs

from torchkiln.building.inputs import is_input_file
from torchkiln.core.errors import BadInput
from torchkiln.core.process import capture, stream
from torchkiln.core.project import Project
from torchkiln.matrix.entry import Entry
from torchkiln.matrix.load import load_matrix

MOST_JOBS = 256  # GitHub's limit for one matrix


class Job(Struct, frozen=True, kw_only=True):
    id: str
    locked: bool  # otherwise the build locks it, and the lock travels with the image
    gpu_runner: str  # empty for no GPU test
    gpu_untested: bool
    publish: bool


def plan_jobs(project: Project, entries: Sequence[Entry], *, gpu_runners: str, allow_gpu_untested: bool) -> list[Job]:
    if len(entries) > MOST_JOBS:
        raise BadInput(f"GitHub runs at most {MOST_JOBS} jobs of a matrix, not {len(entries)}. Split the matrix.")
    rules = _runner_rules(gpu_runners)
    jobs = []
    for entry in entries:
        runner = next((label for glob, label in rules if entry.is_cuda and fnmatchcase(entry.id, glob)), "")
        untested = entry.is_cuda and not runner
        jobs.append(
            Job(
                id=entry.id,
                locked=project.lock_file(entry.id).exists(),
                gpu_runner=runner,
                gpu_untested=untested and allow_gpu_untested,
                publish=not untested or allow_gpu_untested,
            )
        )
    return jobs


def _runner_rules(text: str) -> list[tuple[str, str]]:
    rules = []
    for word in text.split():
        match = re.fullmatch(r"(?:([^=]+)=)?([A-Za-z0-9_.:/-]*)", word)
        if match is None:
            raise BadInput(f"--gpu-runner: {word!r} is not LABEL or ID=LABEL. Separate several with spaces.")
        rules.append((match[1] or "*", match[2]))
    return rules


def changed_entries(entries: Sequence[Entry], before: Iterable[Entry], paths: Collection[str]) -> list[Entry]:
    """`paths` are the changed files, relative to the matrix; `before` is the matrix as it was."""
    known = {structs.replace(entry, line=0) for entry in before}
    return [
        entry
        for entry in entries
        if structs.replace(entry, line=0) not in known or any(is_input_file(entry, path) for path in paths)
    ]


def changes_since(project: Project, revision: str) -> tuple[Sequence[Entry], list[str]]:
    """The entries where this branch left `revision`, and the files that have changed since."""
    base = _git(project, "merge-base", "--end-of-options", revision, "HEAD").strip()
    changed = _git(project, "diff", "-z", "--name-only", "--no-renames", "--relative", base)
    added = _git(project, "ls-files", "-z", "--others", "--exclude-standard")
    with tempfile.TemporaryDirectory(prefix="torchkiln-") as folder:
        try:
            with (
                stream(["git", "-C", project.root, "archive", base]) as (_, tar),
                tarfile.open(fileobj=tar, mode="r|") as tree,
            ):
                for member in tree:  # the matrix may name other files, such as requirements
                    if member.isfile() and ".." not in member.name.split("/") and (file := tree.extractfile(member)):
                        Path(folder, member.name).parent.mkdir(parents=True, exist_ok=True)
                        Path(folder, member.name).write_bytes(file.read())
            before = load_matrix(Path(folder, project.matrix_file.name)).entries
        except (BadInput, tarfile.TarError):  # there was no matrix that we can read, so every entry is new
            before = ()
    return before, [path for path in (changed + added).split("\0") if path]


def _git(project: Project, *words: str) -> str:
    done = capture(["git", *words], cwd=project.root)
    if done.returncode:
        cause = done.stderr.strip() or "the branches share no commit"
        raise BadInput(f"--changed-since: {cause}. Name a revision that this clone has (in Actions: fetch-depth: 0).")
    return done.stdout
