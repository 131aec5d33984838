"""Which patches a built image really got. Only the build knows, so the label is added afterwards."""

from dataclasses import replace
from typing import Literal

import msgspec
from msgspec import Struct

from torchkiln.core.host import Host, Reporter
from torchkiln.core.scratch import scratch_folder
from torchkiln.engines.protocol import BuildJob, Engine
from torchkiln.oci.layers import open_layer
from torchkiln.oci.spec import StoredImage
from torchkiln.oci.store import ImageStore

LABEL = "torchkiln.patches"
MANIFEST = "opt/torchkiln/image.json"
LABELLING_DOCKERFILE = "ARG BASE=scratch\nFROM ${BASE}\n"


class PatchOutcome(Struct, frozen=True, kw_only=True):
    name: str
    status: Literal["applied", "not-needed", "does-not-fit"]
    detail: str


class PatchOutcomes(Struct, frozen=True, kw_only=True):
    """The part of an image's image.json that in_image/steps/list_patches.py writes."""

    patches: tuple[PatchOutcome, ...] = ()
    skipped_patches: tuple[PatchOutcome, ...] = ()

    @property
    def applied(self) -> tuple[str, ...]:
        return tuple(patch.name for patch in self.patches)

    @property
    def skipped(self) -> dict[str, str]:
        return {patch.name: f"{patch.status.replace('-', ' ')}: {patch.detail}" for patch in self.skipped_patches}


def read_outcomes(store: ImageStore, image: StoredImage) -> PatchOutcomes:
    """Empty for an image whose template leaves out the probe."""
    for layer in reversed(image.layers):
        with open_layer(store.blob(layer.digest)) as archive:
            for member in archive:
                if member.name.removeprefix("./") == MANIFEST and (content := archive.extractfile(member)):
                    return msgspec.json.decode(content.read(), type=PatchOutcomes)
    return PatchOutcomes()


def report_outcomes(report: Reporter, outcomes: PatchOutcomes) -> None:
    if outcomes.patches:
        report.note(f"Patches applied: {', '.join(outcomes.applied)}.")
    for patch in outcomes.patches:
        if patch.detail:
            report.note(f"The patch {patch.name}: {patch.detail}.")
    if needless := [patch.name for patch in outcomes.skipped_patches if patch.status == "not-needed"]:
        report.note(f"Patches skipped, as the code is mended already or absent: {', '.join(needless)}.")
    for patch in outcomes.skipped_patches:
        if patch.status == "does-not-fit":
            report.warn(
                f"The patch {patch.name} was skipped: {patch.detail}. The fault may still be there. "
                f"If it is not, add `patches: {{skip: [{patch.name}]}}` to the entry."
            )


def add_label(host: Host, engine: Engine, job: BuildJob, image: StoredImage, outcomes: PatchOutcomes) -> StoredImage:
    """Replaces the image that `job` built with one of the same layers and the label."""
    with scratch_folder(host) as folder:
        (folder / "Dockerfile").write_text(LABELLING_DOCKERFILE, encoding="utf-8")
        labelling = replace(
            job,
            dockerfile=folder / "Dockerfile",
            context=folder,
            args={"BASE": job.tag},
            labels={LABEL: ",".join(outcomes.applied)},
            cache_from=(),
            cache_to=None,
        )
        labelled = engine.build(labelling)
    if labelled.digest != image.digest:
        ImageStore(host).forget(image.digest)
    return labelled
