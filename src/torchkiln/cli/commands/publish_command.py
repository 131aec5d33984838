import argparse
import getpass
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from torchkiln.cli import options
from torchkiln.cli.output import print_json
from torchkiln.cli.publishing import add_repository, repository_of
from torchkiln.core.errors import PublishRefused
from torchkiln.core.references import Repository
from torchkiln.matrix.select import select
from torchkiln.publishing.publish import Plan, plan_publishing, publish
from torchkiln.publishing.registry import open_registry
from torchkiln.publishing.signing import choose_signer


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
    repository = repository_of(arguments, matrix.repository)
    plans, done, refusals = [], [], []
    for entry in entries:
        try:
            plans.append(plan_publishing(host, project, entry, allow_gpu_untested=arguments.allow_gpu_untested))
        except PublishRefused as refusal:
            refusals.append(str(refusal))

    def show(plan: Plan, verb: str) -> None:
        done.append(plan.receipt(repository))
        if not arguments.json:
            print("\n".join(_lines(plan, repository, verb)))

    if arguments.dry_run:
        for plan in plans:
            show(plan, "would be published")
    elif plans:
        signer = choose_signer(host, arguments.key, _password(arguments.key), os.environ)
        with open_registry(host, repository) as registry:
            for plan in plans:
                try:
                    changed = publish(host, project, registry, plan, signer)
                    show(plan, "is published" if changed else "was already published")
                except PublishRefused as refusal:
                    refusals.append(str(refusal))
    if arguments.json:
        print_json(done)
    if refusals:
        raise PublishRefused("\nerror: ".join(refusals))
    return 0


def _password(key: str | None) -> str:
    if "COSIGN_PASSWORD" not in os.environ and key and Path(key).is_file() and sys.stdin.isatty():
        return getpass.getpass(f"Password for {key}: ")
    return os.environ.get("COSIGN_PASSWORD", "")


def _lines(plan: Plan, repository: Repository, verb: str) -> Sequence[str]:
    return [
        f"{plan.entry.id} {verb} as {repository.at(plan.image.digest)}",
        f"  tag       {repository.at(plan.tags.immutable)}",
        *(f"  alias     {repository.at(alias)}" for alias in plan.tags.aliases),
        *(f"  evidence  {run.evidence.verdict} on {run.evidence.device}" for run in plan.admission.runs),
        "  attached  evidence, lock, SBOM, provenance and a signature over them",
    ]
