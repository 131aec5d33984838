import argparse
from pathlib import Path

from torchkiln.cli import options
from torchkiln.cli.publishing import add_repository, add_trust
from torchkiln.core.errors import BadInput
from torchkiln.publishing.trust import choose_trust
from torchkiln.workflows.catalog import write_local_catalog, write_published_catalog
from torchkiln.workflows.publish import choose_repository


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
    folder = arguments.out or project.root / "site"
    if arguments.published:
        repository = choose_repository(host.settings, project, arguments.repository or matrix.repository)
        trust = choose_trust(repository, key=arguments.key, github=arguments.github)
        catalog = write_published_catalog(host, project, matrix, repository, trust, folder)
    elif arguments.repository or arguments.key or arguments.github:
        raise BadInput("--repository, --key and --github are for reading a registry. Add --published.")
    else:
        catalog = write_local_catalog(project, matrix, folder)
    published = sum(image.pull is not None for image in catalog.images)
    print(f"{folder / 'index.html'} shows {len(catalog.images)} images, {published} of them published.")
    return 0
