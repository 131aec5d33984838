"""The one answer to "has this image passed?". Every command that says or needs a pass asks here."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from torchkiln.building.inputs import Inputs, read_inputs
from torchkiln.core.errors import BadInput
from torchkiln.core.project import Project
from torchkiln.locking.lockfile import Lock
from torchkiln.locking.locks import stored_lock
from torchkiln.locking.request import stale_because
from torchkiln.matrix.entry import Entry
from torchkiln.probe.plan import required_checks
from torchkiln.state.built_image import Run, read_runs
from torchkiln.state.evidence import Evidence
from torchkiln.state.record import BuildRecord, read_record

State = Literal["unbuilt", "built", "failed", "passed-cpu", "passed-gpu"]


@dataclass(frozen=True, kw_only=True)
class Status:
    state: State  # "unbuilt" also where the last build is of other inputs than today's
    reason: str | None = None  # why it has not passed, and what to run
    lock: Lock | None = None
    stale: str | None = None  # why the lock no longer fits the entry
    record: BuildRecord | None = None  # the last build, even if it no longer counts
    runs: tuple[Run, ...] = ()  # the smoke tests that count, passes first
    ignored: tuple[str, ...] = ()  # why each other smoke test does not count

    @property
    def passed(self) -> bool:
        return self.state in ("passed-cpu", "passed-gpu")

    @property
    def locked(self) -> bool:
        return self.lock is not None and not self.stale


def read_status(project: Project, entry: Entry) -> Status:
    lock, record = stored_lock(project, entry), read_record(project, entry.id)
    stale = stale_because(lock, entry, project) if lock else None
    if lock is None or record is None or stale:
        return status_of(entry, lock, stale, record, None, ())
    try:
        inputs = read_inputs(project, entry, lock)
    except BadInput as error:  # such as a template with a typo, which must not keep `list` from showing the rest
        return Status(state="unbuilt", reason=f"it cannot be built as it stands: {error}", lock=lock, record=record)
    return status_of(entry, lock, stale, record, inputs, read_runs(project, entry.id))


def status_of(
    entry: Entry,
    lock: Lock | None,
    stale: str | None,
    record: BuildRecord | None,
    inputs: Inputs | None,
    runs: Sequence[Run],
) -> Status:
    """Pure. `inputs` are today's; they may be None where there is no build or no usable lock."""
    build = f"`torchkiln build {entry.id}`"
    status = Status(state="unbuilt", lock=lock, stale=stale, record=record)
    if record and stale:
        return replace(status, reason=f"its lock is stale ({stale}). Run `torchkiln lock {entry.id}`, then {build}.")
    if lock is None or record is None or inputs is None:
        return replace(status, reason=f"it has no build here, or no lock. Run {build}, or `torchkiln import` it.")
    if outdated := outdated_because(record, lock, inputs):
        return replace(status, reason=f"{outdated}. Run {build}.")
    reasons = [(run, _ignored_because(run.evidence, record, inputs)) for run in runs]
    counted = sorted((run for run, reason in reasons if not reason), key=lambda run: _failed(run.evidence))
    ignored = [f"the evidence from {run.evidence.device} does not count: {why}" for run, why in reasons if why]
    state, reason = _outcome(entry, [run.evidence for run in counted], ignored)
    return replace(status, state=state, reason=reason, runs=tuple(counted), ignored=tuple(ignored))


def outdated_because(record: BuildRecord, lock: Lock, inputs: Inputs) -> str | None:
    """Why the recorded image is not the one that today's inputs would give, on the same base."""
    if record.lock_sha256 != lock.sha256:
        return "it was built from another lock than the one that it has now"
    if record.inputs_sha256 == inputs.sha256(record.base.diff_ids):
        return None
    if not record.input_parts:
        return "its Dockerfile, patches, checks, known limits or probe changed since it was built"
    then, now = record.input_parts, inputs.parts
    changed = [name for name in {**now, **then} if then.get(name) != now.get(name)]
    return f"{' and '.join(changed) or 'the build scripts of torchkiln'} changed since it was built"


def _ignored_because(evidence: Evidence, record: BuildRecord, inputs: Inputs) -> str | None:
    for what, seen, wanted in (
        ("digest", evidence.digest, record.digest),
        ("lock", evidence.lock_sha256, record.lock_sha256),
        ("probe", evidence.probe_sha256, inputs.probe_sha256),
        ("set of check scripts and known limits", evidence.plan_sha256, inputs.test_sha256),
    ):
        if seen != wanted:
            return f"it belongs to another {what} ({seen[:19]}, not {wanted[:19]})"
    if _failed(evidence):
        return None
    ran = {check.name for check in evidence.checks if check.status != "skipped"}
    missing = [name for name in required_checks(json.loads(inputs.manifest), evidence.device.kind) if name not in ran]
    return f"it is partial{_names(missing, 'not run: ')}" if missing or not evidence.passed else None


def _outcome(entry: Entry, evidences: Sequence[Evidence], ignored: Sequence[str]) -> tuple[State, str | None]:
    """A failure on the CPU always fails the image. A failure on one GPU does so unless another GPU passed."""
    test = f"torchkiln test {entry.id}"
    passed_on = {evidence.device.kind for evidence in evidences if not _failed(evidence)}
    for evidence in filter(_failed, evidences):
        on_cpu = evidence.device.kind == "cpu"
        if on_cpu or (evidence.device.usable and "cuda" not in passed_on):
            checks = _names([check.name for check in evidence.checks if check.status == "failed"])
            again = f"{test} --device cpu" if on_cpu and entry.is_cuda else test
            return "failed", f"it failed its smoke test on {evidence.device}{checks}. Fix it, then run `{again}`."
    if passed_on:
        return "passed-gpu" if "cuda" in passed_on else "passed-cpu", None
    if evidences:
        return "failed", f"it was tried only on a GPU that could not be used. Run `{test}`."
    return "built", f"{'; '.join(ignored) or 'there is no evidence that it works'}. Run `{test}`."


def _failed(evidence: Evidence) -> bool:
    return evidence.verdict == "failed" or any(check.status == "failed" for check in evidence.checks)


def _names(checks: Sequence[str], prefix: str = "") -> str:
    more = f" and {len(checks) - 5} more" if len(checks) > 5 else ""
    return f" ({prefix}{', '.join(checks[:5])}{more})" if checks else ""
