"""An entry's `pytest` checks. Neither their tests nor their tools enter the image: a smoke test brings them along."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from torchkiln.core.errors import BadInput, CheckFailed
from torchkiln.core.host import Host
from torchkiln.core.project import Project
from torchkiln.locking.lockfile import CHECK_TOOLS_LAYER, Lock, LockedFile
from torchkiln.locking.source_tar import WorkingTree, pack
from torchkiln.locking.user_sources import project_tree, warn_of_ignored
from torchkiln.matrix.entry import Entry


@dataclass(frozen=True, kw_only=True)
class Suite:
    name: str
    tree: WorkingTree
    sha256: str
    tools: tuple[LockedFile, ...]


def read_suites(project: Project, entry: Entry, lock: Lock) -> tuple[Suite, ...]:
    suites, tools = [], tuple(lock.in_layer(CHECK_TOOLS_LAYER))
    for check in (check for check in entry.checks if check.pytest):
        try:
            tree = project_tree(project, check.pytest)
            suites.append(Suite(name=check.name, tree=tree, sha256=pack(tree.folder, tree.files), tools=tools))
        except OSError as error:
            raise BadInput(
                f"{project.matrix_file}:{entry.line}: cannot read {error.filename}, of the check {check.name} "
                f"({error.strerror}). Restore or remove it."
            ) from error
    return tuple(suites)


def write_suites(host: Host, suites: tuple[Suite, ...], folder: Path) -> None:
    """Lays them out as the probe's --suites reads them: NAME.tar, and the tools' wheels."""
    from torchkiln.fetching.download import Downloads
    from torchkiln.fetching.fetch import fetch_locked

    if not suites:
        return
    folder.mkdir()
    with Downloads(host) as downloads:
        wheels = fetch_locked(downloads, list({tool for suite in suites for tool in suite.tools}), None)
    for tool, path in wheels.items():
        shutil.copyfile(path, folder / tool.filename)
    for suite in suites:
        warn_of_ignored(host.report, f"The check {suite.name}", suite.tree)
        with (folder / f"{suite.name}.tar").open("wb") as stream:
            if pack(suite.tree.folder, suite.tree.files, stream) != suite.sha256:
                raise CheckFailed(f"{suite.tree.folder} changed while it was read. Run the command again.")
