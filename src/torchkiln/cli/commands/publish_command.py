import argparse
import getpass
import sys
from collections.abc import Sequence
from pathlib import Path

from torchkiln.cli import options
from torchkiln.cli.output import print_json
from torchkiln.cli.publishing import add_repository
from torchkiln.core.errors import PublishRefused
from torchkiln.core.host import Host
from torchkiln.core.references import Repository
from torchkiln.matrix.select import select
from torchkiln.publishing.publish import Plan
from torchkiln.publishing.signing import Signer, choose_signer
from torchkiln.workflows.publish import choose_repository, publish_entries


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ids", nargs="+", metavar="ID", help="ids or globs")
    options.add_matrix(parser)
    add_repository(parser)
    parser.add_argument(
        "--key",
        help="a cosign private key or KMS address, whose password is in COSIGN_PASSWORD; "
        "default: keyless in GitHub Actions, else your own key, made on first use",
    )
    parser.add_argument(
        "--allow-gpu-untested",
        action="store_true",
        help="publish a CUDA image that passed only on the CPU, under tags that end in -gpu-untested",
    )
    parser.add_argument("--dry-run", action="store_true", help="run the gate and show the plan, with no network")
    options.add_json(parser)


def run(arguments: argparse.Namespace) -> int:
    host, project = options.host_of(arguments), options.project_of(arguments)
    matrix = options.matrix_of(arguments, host)
    entries = select(matrix, arguments.ids)
    repository = choose_repository(host.settings, project, arguments.repository or matrix.repository)

    def open_signer() -> Signer:
        return choose_signer(host, arguments.key, _password(host, arguments.key), host.settings.variables)

    done, refusals = [], []
    for result in publish_entries(
        host,
        project,
        entries,
        repository,
        open_signer,
        allow_gpu_untested=arguments.allow_gpu_untested,
        dry_run=arguments.dry_run,
    ):
        if isinstance(result, PublishRefused):
            refusals.append(str(result))
            continue
        done.append(result.plan.receipt(repository))
        if not arguments.json:
            print("\n".join(_lines(result.plan, repository, result.outcome)))
    if arguments.json:
        print_json(done)
    if refusals:
        raise PublishRefused("\nerror: ".join(refusals))
    return 0


def _password(host: Host, key: str | None) -> str:
    if "COSIGN_PASSWORD" not in host.settings.variables and key and Path(key).is_file() and sys.stdin.isatty():
        return getpass.getpass(f"Password for {key}: ")
    return host.settings.variables.get("COSIGN_PASSWORD", "")


def _lines(plan: Plan, repository: Repository, verb: str) -> Sequence[str]:
    return [
        f"{plan.entry.id} {verb} as {repository.at(plan.image.digest)}",
        f"  tag       {repository.at(plan.tags.immutable)}",
        *(f"  alias     {repository.at(alias)}" for alias in plan.tags.aliases),
        *(f"  evidence  {run.evidence.verdict} on {run.evidence.device}" for run in plan.approval.runs),
        "  attached  evidence, lock, SBOM, provenance and a signature over them",
    ]
