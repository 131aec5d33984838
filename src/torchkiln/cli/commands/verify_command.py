import argparse
from pathlib import Path

from torchkiln.cli import options
from torchkiln.cli.output import print_json, print_table
from torchkiln.cli.publishing import add_trust
from torchkiln.core.files import write_atomically
from torchkiln.core.references import parse_reference
from torchkiln.publishing.registry import open_registry
from torchkiln.publishing.trust import choose_trust
from torchkiln.publishing.verify import Verified, verify


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("reference", metavar="REF", help="REPOSITORY:TAG or REPOSITORY@DIGEST")
    parser.add_argument("--out", type=Path, metavar="FOLDER", help="save the verified attachments there")
    options.add_json(parser)
    add_trust(parser)


def run(arguments: argparse.Namespace) -> int:
    host, reference = options.host_of(arguments), parse_reference(arguments.reference)
    trust = choose_trust(reference.repository, key=arguments.key, github=arguments.github)
    with open_registry(host, reference.repository) as registry:
        verified = verify(host, registry, reference, trust)
    for warning in verified.warnings:
        host.report.warn(warning)
    if arguments.out:
        for files in verified.attachments.files().values():
            for file in files:
                write_atomically(arguments.out / file.name, file.content)
    if arguments.json:
        print_json(
            {
                "id": verified.publication.id,
                "digest": verified.digest,
                "tags": verified.publication.tags,
                "signer": str(verified.signer),
                "state": verified.outcome,
                "stack": verified.attachments.lock.stack,
                "evidence": verified.evidences,
            }
        )
    else:
        _show(verified)
    return 0


def _show(verified: Verified) -> None:
    stack, evidences = verified.attachments.lock.stack, verified.evidences
    print(f"image     {verified.reference.repository.at(verified.digest)}")
    print(f"tags      {', '.join(verified.publication.tags)}")
    print(
        f"stack     CUDA {'none' if stack.cuda == 'cpu' else stack.cuda}, torch {stack.torch}, "
        f"torchvision {stack.torchvision}, detectron2 {stack.detectron2 or 'none'}, Python {stack.python}"
    )
    print(f"signed    by {verified.signer}, over the evidence, the lock, the SBOM and the provenance")
    for evidence in evidences:
        print(f"tested    {evidence.verdict} on {evidence.device} at {evidence.tested_at}")
    print()
    results = [{check.name: check.status for check in evidence.checks} for evidence in evidences]
    names = dict.fromkeys(name for result in results for name in result)
    header = ["check", *(evidence.device.name or "CPU" for evidence in evidences)]
    print_table(header, ([name, *(result.get(name, "-") for result in results)] for name in names))
    print()
    for limit in dict.fromkeys(limit for evidence in evidences for limit in evidence.known_limits):
        print(f"known limit of {limit.check}: {limit.reason}")
    caveat = "; it is a CUDA image that has not been tested on a GPU" if verified.gpu_untested else ""
    print(f"{verified.publication.id} verifies: {verified.outcome}{caveat}")
