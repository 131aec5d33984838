"""What `build` says, before it downloads anything, of images that this machine cannot run."""

from collections.abc import Sequence
from contextlib import suppress

from torchkiln.core.errors import BadInput, InfrastructureFailed
from torchkiln.core.host import Host
from torchkiln.core.project import Project
from torchkiln.knowledge.fit import Machine
from torchkiln.matrix.entry import Entry
from torchkiln.matrix.load import Matrix
from torchkiln.state.known_fit import FAILED_TEST, read_fit
from torchkiln.workflows.pick import describe_machine, pick


def warn_of_misfits(host: Host, project: Project, matrix: Matrix, entries: Sequence[Entry]) -> None:
    """Only warnings, since the image may be meant for another machine."""
    machine, where = Machine(platform=host.platform), "this machine"
    if any(entry.is_cuda for entry in entries):
        with suppress(BadInput, InfrastructureFailed):  # an unknown card, or a broken driver, which the test reports
            cards, machine = describe_machine(None, None, matrix.knowledge, host.platform)
            where += f"'s {' and '.join(card.name for card in cards)}" if cards else ""
    with suppress(BadInput):  # a damaged lock or record, which the build reports or replaces
        for entry in entries:
            suits = read_fit(project, matrix.knowledge, entry, machine)
            # A smoke test that failed before is about to run again, and needs no warning.
            reasons = [reason for reason in suits.reasons if not reason.startswith(FAILED_TEST)]
            if suits.level != "fits" and reasons:
                verb = "cannot run" if suits.level == "no" else "may not work well"
                instead = _better_image(project, matrix, machine)
                host.report.warn(f"{entry.id} {verb} on {where}: {'; '.join(reasons)}.{instead}")


def _better_image(project: Project, matrix: Matrix, machine: Machine) -> str:
    offered, _ = pick(project, matrix, machine)
    if offered and offered[0].fit == "fits" and offered[0].cuda != "cpu":
        return f" {offered[0].id} fits it; see `torchkiln pick`."
    return " Run `torchkiln pick` in an empty folder to see which of torchkiln's own images fit." * bool(machine.driver)
