import argparse
from pathlib import Path

from torchkiln.cli import options
from torchkiln.cli.publishing import add_repository, add_trust, repository_of
from torchkiln.core.errors import BadInput
from torchkiln.publishing.catalog.model import make_catalog
from torchkiln.publishing.catalog.site import write_site
from torchkiln.publishing.catalog.sources import from_project, from_registry
from torchkiln.publishing.registry import open_registry
from torchkiln.publishing.trust import choose_trust


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_matrix(parser)
    parser.add_argument("--out", type=Path, metavar="FOLDER", help="default: site/ beside the matrix")
    parser.add_argument(
        "--published", action="store_true", help="show what the registry holds and verifies, not what was built here"
    )
    add_repository(parser)
    add_trust(parser)


def run(arguments: argparse.Namespace) -> int:
    host, project = options.host_of(arguments), options.project_of(arguments)
    matrix = options.matrix_of(arguments, host)
    name = matrix.repository
    if arguments.published:
        repository = repository_of(arguments, matrix.repository)
        trust, name = choose_trust(repository, key=arguments.key, github=arguments.github), str(repository)
        with open_registry(host, repository) as registry, host.report.step(f"Verifying the images in {repository}"):
            known = [from_registry(host, project, registry, entry, trust) for entry in matrix.entries]
    elif arguments.repository or arguments.key or arguments.github:
        raise BadInput("--repository, --key and --github are for reading a registry. Add --published.")
    else:
        known = [from_project(project, entry) for entry in matrix.entries]
    folder = arguments.out or project.root / "site"
    write_site(project, make_catalog(known, matrix.knowledge, name, published=arguments.published), known, folder)
    published = sum(each.pull is not None for each in known)
    print(f"{folder / 'index.html'} shows {len(known)} images, {published} of them published.")
    return 0
