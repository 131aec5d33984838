"""`publish`: pushes each entry that passed. One refusal does not hold back the others."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from torchkiln.core.errors import BadInput, PublishRefused
from torchkiln.core.host import Host
from torchkiln.core.project import Project
from torchkiln.core.references import Repository, parse_repository
from torchkiln.core.settings import Settings
from torchkiln.matrix.entry import Entry
from torchkiln.publishing.publish import Plan, plan_publishing, publish
from torchkiln.publishing.registry import open_registry
from torchkiln.publishing.signing import Signer


@dataclass(frozen=True)
class Published:
    plan: Plan
    outcome: Literal["would be published", "is published", "was already published"]


def choose_repository(settings: Settings, project: Project, named: str | None) -> Repository:
    if named:
        return parse_repository(named)
    if settings.in_github_actions:
        return parse_repository(f"ghcr.io/{settings.variables.get('GITHUB_REPOSITORY', '').lower()}")
    raise BadInput(
        f"{project.matrix_file} names no repository. Add a line such as `repository: ghcr.io/you/detectron2`, "
        "or give --repository."
    )


def publish_entries(
    host: Host,
    project: Project,
    entries: Sequence[Entry],
    repository: Repository,
    open_signer: Callable[[], Signer],
    *,
    allow_gpu_untested: bool,
    dry_run: bool,
) -> Iterator[Published | PublishRefused]:
    """Each entry's result, as soon as it is known. No key is asked for unless there is something to push."""
    plans = []
    for entry in entries:
        try:
            plans.append(plan_publishing(host, project, entry, allow_gpu_untested=allow_gpu_untested))
        except PublishRefused as refusal:
            yield refusal
    if dry_run or not plans:
        yield from (Published(plan, "would be published") for plan in plans)
        return
    signer = open_signer()
    with open_registry(host, repository) as registry:
        for plan in plans:
            try:
                changed = publish(host, project, registry, plan, signer)
            except PublishRefused as refusal:
                yield refusal
            else:
                yield Published(plan, "is published" if changed else "was already published")
