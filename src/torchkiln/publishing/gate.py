"""Decides whether an image may be published. Pure."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NoReturn

from torchkiln.core.errors import PublishRefused
from torchkiln.matrix.entry import Entry
from torchkiln.probe.plan import required_checks
from torchkiln.publishing.tags import GPU_UNTESTED
from torchkiln.state.built_image import BuiltImage, Run
from torchkiln.state.evidence import Evidence, objection


@dataclass(frozen=True)
class Admission:
    dossier: BuiltImage
    runs: tuple[Run, ...]  # the passes, and any failure on another GPU, which users should hear of too
    gpu_untested: bool


def refuse(entry: Entry, reason: str) -> NoReturn:
    raise PublishRefused(f"{entry.id} is not published: {reason}")


def admit(
    entry: Entry, dossier: BuiltImage | None, *, probe_sha256: str, stale_lock: str | None, allow_gpu_untested: bool
) -> Admission:
    """`stale_lock` is why the lock no longer answers the entry, if it does not."""
    build, test = f"`torchkiln build {entry.id}`", f"`torchkiln test {entry.id}`"
    if dossier is None:
        refuse(entry, f"it has no build here, or no lock. Run {build}, or `torchkiln import` it.")
    if stale_lock:
        refuse(entry, f"its lock is stale ({stale_lock}). Run `torchkiln lock {entry.id}`, then {build}.")
    if dossier.record.lock_sha256 != dossier.lock.sha256:
        refuse(entry, f"it was built from another lock than the one that it has now. Run {build}.")
    if not dossier.runs:
        refuse(entry, f"there is no evidence that it works. Run {test}.")

    counted, set_aside = [], []
    for run in dossier.runs:
        evidence = run.evidence
        reason = objection(
            evidence, digest=dossier.record.digest, lock_sha256=dossier.lock.sha256, probe_sha256=probe_sha256
        ) or _gaps(entry, dossier, evidence)
        if reason:
            set_aside.append(f"the evidence from {evidence.device} does not count: {reason}")
        else:
            counted.append(run)
    passes = [run for run in counted if not _failed(run.evidence)]
    # A GPU that could not be used says nothing about the image.
    failures = [run for run in counted if _failed(run.evidence) and not _on_unusable_gpu(run.evidence)]
    gpu_passed = any(run.evidence.device.kind == "cuda" for run in passes)

    for run in failures:
        if run.evidence.device.kind == "cpu" or not gpu_passed:
            again = f"`torchkiln test {entry.id} --device cpu`" if run.evidence.device.kind == "cpu" else test
            failed = _names([check.name for check in run.evidence.checks if check.status == "failed"])
            refuse(entry, f"it failed its smoke test on {run.evidence.device}{failed}. Mend it, then run {again}.")
    if not passes:
        refuse(entry, f"{'; '.join(set_aside) or 'it was tried only on a GPU that could not be used'}. Run {test}.")
    gpu_untested = entry.is_cuda and not gpu_passed
    if gpu_untested and not allow_gpu_untested:
        refuse(
            entry,
            "; ".join(["a CUDA image needs a pass on a GPU, and this one passed only on the CPU", *set_aside])
            + f". Run `torchkiln test {entry.id} --require-gpu` on a GPU host (`export` and `import` carry it there "
            f"and back), or add --allow-gpu-untested to publish it under tags that end in {GPU_UNTESTED}.",
        )
    return Admission(dossier, (*passes, *failures), gpu_untested)


def _failed(evidence: Evidence) -> bool:
    return evidence.verdict == "failed" or any(check.status == "failed" for check in evidence.checks)


def _on_unusable_gpu(evidence: Evidence) -> bool:
    return evidence.device.kind == "cuda" and not evidence.device.name


def _gaps(entry: Entry, dossier: BuiltImage, evidence: Evidence) -> str | None:
    """Holds a pass against today's plan, so that a check added to the entry since then is missed too."""
    if _failed(evidence):
        return None
    expected = {
        "cuda": entry.cuda,
        "torch": dossier.lock.stack.torch,
        "detectron2": dossier.lock.stack.detectron2 or entry.builds_detectron2,
        "dev": entry.dev,
        "checks": [{"name": check.name} for check in entry.checks],
    }
    ran = {check.name for check in evidence.checks if check.status != "skipped"}
    missing = [name for name in required_checks(expected, evidence.device.kind) if name not in ran]
    return f"it is partial{_names(missing, 'not run: ')}" if missing or not evidence.passed else None


def _names(checks: Sequence[str], prefix: str = "") -> str:
    more = f" and {len(checks) - 5} more" if len(checks) > 5 else ""
    return f" ({prefix}{', '.join(checks[:5])}{more})" if checks else ""
