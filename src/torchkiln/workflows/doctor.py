"""What `torchkiln doctor` does: diagnoses pasted text, a Python or an image, and finds the nearest matrix image."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from torchkiln.core.errors import BadInput
from torchkiln.core.findings import Finding
from torchkiln.core.host import Host
from torchkiln.core.project import Project, bundled
from torchkiln.core.redact import redact
from torchkiln.core.references import match_reference
from torchkiln.diagnosis.facts import Facts
from torchkiln.diagnosis.image_offer import as_mended, with_image
from torchkiln.diagnosis.nearest_image import nearest_image
from torchkiln.diagnosis.paste.reader import read_paste
from torchkiln.diagnosis.paste.verdict import NO_VERDICT, NOTHING_RECOGNISED, judge_paste
from torchkiln.diagnosis.rules.stack import Stack
from torchkiln.matrix.entry import Entry
from torchkiln.matrix.load import Matrix, load_matrix

# What only a live target needs is imported late, so that a paste gets its answer quickly.
if TYPE_CHECKING:
    from collections.abc import Callable

    from torchkiln.diagnosis.live.targets import Step
    from torchkiln.knowledge.fit import Fit, Machine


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


@dataclass(frozen=True)
class Images:
    """The images that doctor may offer."""

    matrix: Matrix
    project: Project | None = None  # where they may have been built


def images_to_offer(host: Host, named: Path | None) -> Images:
    """Those of the named matrix, or else of ./matrix.yaml, or else torchkiln's own."""
    path = named or Path("matrix.yaml")
    if named or path.is_file():
        try:
            return Images(load_matrix(path), Project(path))
        except BadInput:  # it may be another tool's, and the diagnosis does not depend on it
            if named:
                raise
            host.report.warn(
                "./matrix.yaml cannot be used, so torchkiln's own images are offered. `torchkiln check` says why."
            )
    return Images(load_matrix(bundled().matrix_file))


def diagnose_paste(images: Images, content: bytes) -> Diagnosis:
    findings, facts = judge_paste(read_paste(content), images.matrix.knowledge)
    if any(found.code == NOTHING_RECOGNISED for found in findings):
        return Diagnosis(findings, facts, recognised=False)
    return _with_nearest_image(images, findings, facts)


def diagnose_python(host: Host, images: Images, python: str) -> Diagnosis:
    from torchkiln.diagnosis.live.targets import examine_python

    with host.report.step(f"Examining {python}"):
        steps = examine_python(python)
    return _diagnose_live(images, steps, sees_the_gpus=True)


def diagnose_image(host: Host, images: Images, reference: str, engine_name: str | None) -> Diagnosis:
    from torchkiln.diagnosis.live.targets import examine_image
    from torchkiln.engines.select import open_engine

    if match_reference(reference) is None:
        raise BadInput(f"--image {redact(reference)!r} is no image reference. Write it like registry/name:tag.")
    engine = open_engine(host, engine_name)
    with host.report.step(f"Examining {reference}"):
        steps = examine_image(host, engine, reference)
    return _diagnose_live(images, steps, sees_the_gpus=False)


def _diagnose_live(images: Images, steps: dict[str, "Step"], *, sees_the_gpus: bool) -> Diagnosis:
    from torchkiln.core.local_gpus import local_gpus
    from torchkiln.diagnosis.live.verdict import facts_of, judge_live

    facts = facts_of(steps, local_gpus(), sees_the_gpus=sees_the_gpus)
    return _with_nearest_image(images, judge_live(steps, facts, images.matrix.knowledge), facts)


def _with_nearest_image(images: Images, findings: list[Finding], facts: Facts) -> Diagnosis:
    stack = Stack(facts, images.matrix.knowledge)
    image = nearest_image(images.matrix, as_mended(stack, findings), findings, _fit_from_builds(images))
    return Diagnosis(with_image(findings, image, stack), facts, image)


def _fit_from_builds(images: Images) -> "Callable[[Entry, Machine], Fit] | None":
    """An image that was built has had its GPU code read from its binaries, which says more than the tables."""
    if images.project is None or not images.project.state("").is_dir():
        return None
    from torchkiln.state.known_fit import read_fit

    return partial(read_fit, images.project, images.matrix.knowledge)
