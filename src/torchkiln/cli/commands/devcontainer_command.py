"""torchkiln devcontainer"""

import argparse
from pathlib import Path

from torchkiln.cli.options import add_matrix, host_of, matrix_of, project_of
from torchkiln.core.errors import BadInput
from torchkiln.core.files import write_atomically
from torchkiln.core.host import Host
from torchkiln.core.project import Project
from torchkiln.core.templating import render_template
from torchkiln.matrix.entry import Entry
from torchkiln.matrix.select import select_one
from torchkiln.state.evidence import read_evidences
from torchkiln.state.receipt import read_receipt
from torchkiln.state.record import read_record

TEMPLATE = "devcontainer.json.j2"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="an entry; its -dev variant is used")
    parser.add_argument("--into", type=Path, default=Path(), metavar="FOLDER", help="default: this folder")
    parser.add_argument("--no-gpu", action="store_true", help="leave out the GPU's run arguments")
    parser.add_argument("--force", action="store_true", help="replace a devcontainer.json that is there")
    add_matrix(parser)


def run(arguments: argparse.Namespace) -> int:
    host, project = host_of(arguments), project_of(arguments)
    matrix = matrix_of(arguments, host)
    entry = select_one(matrix, f"{select_one(matrix, arguments.id).runtime_id}-dev")
    target = _target(arguments.into)
    image, engine = _image(host, project, entry)
    gpu = entry.is_cuda and not arguments.no_gpu
    # The tools map `dev` to any id but root's, and it could not write to a project that root owns.
    user = "root" if arguments.into.stat().st_uid == 0 else "dev"
    values = {"entry": entry, "image": image, "gpu": gpu, "podman": engine == "podman", "user": user}
    text = render_template(project, TEMPLATE, **values).encode()
    if target.is_file() and target.read_bytes() == text:
        print(f"{target} is up to date.")
        return 0
    if (target.exists() or target.is_symlink()) and not arguments.force:
        raise BadInput(f"{target} already exists. Pass --force to replace it, or set its image to {image}.")
    write_atomically(target, text)
    if user == "root":
        host.report.note("root owns this folder, so the container's user is root and not dev")
    print(f"Wrote {target} for {image}.")
    print('Next: open the folder and choose "Reopen in Container", or run `devcontainer up --workspace-folder .` in it')
    return 0


def _target(folder: Path) -> Path:
    if not folder.is_dir():
        raise BadInput(f"--into {folder}: there is no such folder. Name the project that you want to work on.")
    # Tools also read this one, and a new folder would silently take its place.
    single, usual = folder / ".devcontainer.json", folder / ".devcontainer" / "devcontainer.json"
    return single if single.exists() and not usual.exists() else usual


def _image(host: Host, project: Project, entry: Entry) -> tuple[str, str | None]:
    """The reference, by digest if the newest build is published, and the engine that built it."""
    record, receipt = read_record(project, entry.id), read_receipt(project, entry.id)
    if receipt and (record is None or record.digest == receipt.digest):
        return receipt.reference, record.engine if record else None
    if record is None:
        raise BadInput(f"{entry.id} has not been built or published here. First run: torchkiln build {entry.id}")
    if not any(each.passed and each.digest == record.digest for each in read_evidences(project, entry.id)):
        host.report.warn(f"this build has not passed its smoke test. Run: torchkiln test {entry.id}")
    if record.engine == "embedded":
        advice = f"Publish it, or run `torchkiln build {entry.id} --engine docker`"
        host.report.warn(f"the image is in torchkiln's embedded engine, where editors do not look. {advice}.")
    else:
        host.report.note(f"the image is on this machine only. To share the file, first: torchkiln publish {entry.id}")
    return record.image, record.engine
