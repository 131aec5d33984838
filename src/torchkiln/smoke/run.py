"""The smoke test: from an image and its entry to stored evidence."""

import difflib
import json
import time
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import msgspec

from torchkiln.building.manifest import image_manifest, probe_sha256
from torchkiln.core.errors import BadInput, InfrastructureFailed
from torchkiln.core.files import sha256_of, to_json
from torchkiln.core.host import Host
from torchkiln.core.project import Project
from torchkiln.engines.protocol import Engine
from torchkiln.engines.transfer import copy_to_engine, digest_in_engine
from torchkiln.knowledge.remedy import KnownLimit
from torchkiln.locking.lockfile import Lock
from torchkiln.matrix.entry import Entry
from torchkiln.oci.store import ImageStore
from torchkiln.probe.plan import plan_checks
from torchkiln.smoke.container import run_probe
from torchkiln.smoke.judge import judge
from torchkiln.smoke.observed import versions_of
from torchkiln.smoke.options import Placement, SmokeOptions, place
from torchkiln.state import evidence as stored
from torchkiln.state.evidence import Evidence
from torchkiln.state.junit import junit
from torchkiln.state.record import BuildRecord


def run_smoke_test(
    host: Host, engine: Engine, project: Project, entry: Entry, lock: Lock, record: BuildRecord, options: SmokeOptions
) -> Evidence:
    """Test the entry's own build. A failed check is no exception: ask the evidence whether it passed."""
    test = _SmokeTest(host, engine, project, entry, lock, options)
    if record.lock_sha256 != lock.sha256:
        raise BadInput(f"{entry.id} was built from another lock than today's. Run `torchkiln build {entry.id}`.")
    return (options.reuse and test.earlier_pass(record)) or test.run(_load(host, engine, record), record.digest, record)


def run_on_image(
    host: Host,
    engine: Engine,
    project: Project,
    entry: Entry,
    lock: Lock,
    record: BuildRecord | None,
    reference: str,
    options: SmokeOptions,
) -> Evidence:
    """Test any image against the entry. The result counts for the entry's own build only if this is that build."""
    test = _SmokeTest(host, engine, project, entry, lock, options)
    if engine.inspect(reference) is None:
        with host.report.step(f"Pulling {reference}"):
            engine.pull(reference)
    image_id = _image_id(engine, reference)
    # Where the id is a digest already, gigabytes need not be copied to learn one.
    digest = image_id if engine.keeps_manifests else digest_in_engine(ImageStore(host), engine, reference)
    is_own = record is not None and (record.digest, record.lock_sha256) == (digest, lock.sha256)
    return test.run(image_id, digest, record if is_own else None)


def results_folder(project: Project, evidence: Evidence, options: SmokeOptions) -> Path:
    if _counts(evidence, options):
        return stored.evidence_folder(project, evidence.id, evidence.device)
    return project.state(evidence.id) / "trials" / evidence.device.key


def _counts(evidence: Evidence, options: SmokeOptions) -> bool:
    """A run on another image, or of a few checks, must not take the place of the build's evidence."""
    return evidence.base is not None and not options.only


class _SmokeTest:
    def __init__(
        self, host: Host, engine: Engine, project: Project, entry: Entry, lock: Lock, options: SmokeOptions
    ) -> None:
        self.host, self.engine, self.project, self.entry, self.lock = host, engine, project, entry, lock
        self.options = options
        self.placement = place(entry, options)
        self.manifest = image_manifest(entry, lock)
        self.expected: dict[str, Any] = json.loads(self.manifest)
        self.scripts = _read_scripts(project, entry, self.expected)
        self.plan_sha256 = sha256_of(to_json([self.manifest, self.scripts]))
        _refuse_unrunnable(self.expected, self.placement, options)

    def earlier_pass(self, record: BuildRecord) -> Evidence | None:
        options, device = self.options, self.placement.foreseen
        if device is None or options != SmokeOptions(device=options.device, gpus=options.gpus, reuse=True):
            return None  # whoever sets a limit or asks for weights wants to see the run
        try:
            evidences = stored.read_evidences(self.project, self.entry.id)
        except BadInput:
            return None  # the run will replace a damaged file
        for evidence in stored.current(record, evidences, lock_sha256=self.lock.sha256, probe_sha256=probe_sha256()):
            if evidence.passed and (evidence.device.key, evidence.plan_sha256) == (device.key, self.plan_sha256):
                self.host.report.note(f"{self.entry.id} passed on {device} at {evidence.tested_at}, and is unchanged.")
                return evidence
        return None

    def run(self, image_id: str, digest: str, record: BuildRecord | None) -> Evidence:
        started, where = time.monotonic(), "the GPU" if self.placement.gpus else "the CPU"
        with self.host.report.step(f"Testing {self.entry.id} on {where}"):
            probed = run_probe(
                self.host, self.engine, image_id, self.manifest, self.scripts, self.placement, self.options
            )
        report = probed.report
        judgement = judge(self.expected, self.placement.kind, report, probed.result, self.options)
        evidence = Evidence(
            id=self.entry.id,
            digest=digest,
            lock_sha256=self.lock.sha256,
            probe_sha256=probed.probe_sha256,
            plan_sha256=self.plan_sha256,
            base=record.base if record else None,
            engine=self.engine.name,
            engine_version=self.engine.version,
            tested_at=datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
            seconds=round(time.monotonic() - started, 1),
            device=judgement.device,
            complete=judgement.complete,
            verdict=judgement.verdict,
            checks=judgement.checks,
            findings=judgement.findings,
            versions=versions_of(report) if report else {},
            patches=tuple(patch["name"] for patch in self.expected["patches"]) if record else (),
            known_limits=msgspec.convert(self.expected["limits"], tuple[KnownLimit, ...]),
            gpu_support=judgement.gpu_support,
            collect_env=report["collect_env"] if report else {},
            picture_sha256=sha256_of(probed.picture) if probed.picture else "",
        )
        tracebacks = (
            [f"\n--- {c['name']}\n{c['traceback']}" for c in report["checks"] if c["traceback"]] if report else []
        )
        log = "".join([probed.result.output, *tracebacks])
        files = {stored.JUNIT_FILE: junit(evidence), stored.LOG_FILE: log.encode(errors="replace")}
        files |= {stored.PICTURE_FILE: probed.picture} if probed.picture else {}
        self.project.make_state(self.entry.id)
        stored.write_results(results_folder(self.project, evidence, self.options), evidence, files)
        return evidence


def _load(host: Host, engine: Engine, record: BuildRecord) -> str:
    """The engine's id of the recorded image, which is brought from the cache if the engine lacks it."""
    store = ImageStore(host)
    if store.get(record.digest):
        copy_to_engine(store, engine, record.digest, record.image)
    elif engine.inspect(record.image) is None or digest_in_engine(store, engine, record.image) != record.digest:
        raise BadInput(
            f"The image that was built for {record.id} is in neither the {engine.name} engine nor the cache. "
            f"Run `torchkiln build {record.id}`."
        )
    return _image_id(engine, record.image)


def _image_id(engine: Engine, reference: str) -> str:
    info = engine.inspect(reference)
    if info is None:
        raise InfrastructureFailed(f"{reference} has gone from the {engine.name} engine. Run the command again.")
    return info.id


def _read_scripts(project: Project, entry: Entry, expected: Mapping[str, Any]) -> dict[str, bytes]:
    places = {check["name"]: check["script"] for check in expected["checks"]}
    scripts = {}
    for check in entry.checks:
        try:
            scripts[places[check.name]] = (project.root / check.script).read_bytes()
        except OSError as error:
            raise BadInput(
                f"{project.matrix_file}:{entry.line}: cannot read {check.script}, the script of the check "
                f"{check.name} ({error.strerror}). Its path is relative to the matrix."
            ) from error
    return scripts


def _refuse_unrunnable(expected: Mapping[str, Any], placement: Placement, options: SmokeOptions) -> None:
    if options.weights and not expected["detectron2"]:
        raise BadInput(f"{expected['id']} has no detectron2 to run the model zoo's weights. Leave out --weights.")
    plan = dict(plan_checks(expected, placement.kind, options.weights is not None))
    for name in options.only:
        if name not in plan:
            near = difflib.get_close_matches(name, plan, 1)
            hint = f"Did you mean {near[0]}?" if near else f"Its checks are {', '.join(plan)}."
            raise BadInput(f"--only: {expected['id']} has no check {name!r}. {hint}")
        if plan[name]:
            raise BadInput(f"--only: {name} cannot run here ({plan[name]}). Name another check.")
