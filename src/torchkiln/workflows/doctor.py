"""What `torchkiln doctor` does: diagnoses pasted text, a Python or an image, and finds the nearest matrix image."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from torchkiln.core.errors import BadInput
from torchkiln.core.findings import Finding
from torchkiln.core.host import Host
from torchkiln.core.project import bundled
from torchkiln.core.redact import redact
from torchkiln.core.references import match_reference
from torchkiln.diagnosis.facts import Facts
from torchkiln.diagnosis.nearest_image import nearest_image, with_image
from torchkiln.diagnosis.paste.reader import read_paste
from torchkiln.diagnosis.paste.verdict import NO_VERDICT, NOTHING_RECOGNISED, judge_paste
from torchkiln.matrix.entry import Entry
from torchkiln.matrix.load import Matrix, load_matrix

# What only a live target needs is imported late, so that a paste gets its answer quickly.
if TYPE_CHECKING:
    from torchkiln.diagnosis.live.targets import Step


@dataclass(frozen=True)
class Diagnosis:
    findings: list[Finding]  # the likeliest cause first
    facts: Facts
    nearest_image: Entry | None = None
    recognised: bool = True  # False for text that holds no environment and no known error

    @property
    def healthy(self) -> bool:
        """Whether enough is known to say that nothing is broken."""
        return not any(found.severity == "error" or found.code in NO_VERDICT for found in self.findings)


def matrix_to_offer(host: Host, named: Path | None) -> Matrix:
    """The named matrix, or else ./matrix.yaml, or else torchkiln's own."""
    if named:
        return load_matrix(named)
    if Path("matrix.yaml").is_file():
        try:
            return load_matrix(Path("matrix.yaml"))
        except BadInput:  # it may be another tool's, and the diagnosis does not depend on it
            host.report.warn(
                "./matrix.yaml cannot be used, so torchkiln's own images are offered. `torchkiln check` says why."
            )
    return load_matrix(bundled().matrix_file)


def diagnose_paste(matrix: Matrix, content: bytes) -> Diagnosis:
    findings, facts = judge_paste(read_paste(content), matrix.knowledge)
    if any(found.code == NOTHING_RECOGNISED for found in findings):
        return Diagnosis(findings, facts, recognised=False)
    return _with_nearest_image(matrix, findings, facts)


def diagnose_python(host: Host, matrix: Matrix, python: str) -> Diagnosis:
    from torchkiln.diagnosis.live.targets import examine_python

    with host.report.step(f"Examining {python}"):
        steps = examine_python(python)
    return _diagnose_live(matrix, steps, sees_the_gpus=True)


def diagnose_image(host: Host, matrix: Matrix, reference: str, engine_name: str | None) -> Diagnosis:
    from torchkiln.diagnosis.live.targets import examine_image
    from torchkiln.engines.select import open_engine

    if match_reference(reference) is None:
        raise BadInput(f"--image {redact(reference)!r} is no image reference. Write it like registry/name:tag.")
    engine = open_engine(host, engine_name)
    with host.report.step(f"Examining {reference}"):
        steps = examine_image(host, engine, reference)
    return _diagnose_live(matrix, steps, sees_the_gpus=False)


def _diagnose_live(matrix: Matrix, steps: dict[str, "Step"], *, sees_the_gpus: bool) -> Diagnosis:
    from torchkiln.core.local_gpus import local_gpus
    from torchkiln.diagnosis.live.verdict import facts_of, judge_live

    facts = facts_of(steps, local_gpus(), sees_the_gpus=sees_the_gpus)
    return _with_nearest_image(matrix, judge_live(steps, facts, matrix.knowledge), facts)


def _with_nearest_image(matrix: Matrix, findings: list[Finding], facts: Facts) -> Diagnosis:
    image = nearest_image(matrix, facts, findings)
    return Diagnosis(with_image(findings, image), facts, image)
