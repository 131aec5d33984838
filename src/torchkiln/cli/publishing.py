"""Options that the publishing commands share."""

import argparse
import os
from pathlib import Path

from torchkiln.core.errors import BadInput
from torchkiln.core.references import Repository, parse_repository


def add_repository(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--repository", metavar="R", help="default: the matrix's; in GitHub Actions, else ghcr.io/OWNER/NAME"
    )


def add_trust(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(
        "whose signature counts", "By default your own key does, and on ghcr.io the workflows of the image's owner."
    )
    group.add_argument("--key", type=Path, metavar="FILE", help="the publisher's public key")
    group.add_argument("--github", metavar="OWNER/NAME[@BRANCH]", help="the GitHub repository whose workflow signed")


def repository_of(arguments: argparse.Namespace, in_matrix: str | None) -> Repository:
    if named := arguments.repository or in_matrix:
        return parse_repository(named)
    if os.environ.get("GITHUB_ACTIONS") == "true":
        return parse_repository(f"ghcr.io/{os.environ.get('GITHUB_REPOSITORY', '').lower()}")
    raise BadInput(
        f"{arguments.matrix} names no repository. Add a line such as `repository: ghcr.io/you/detectron2`, "
        "or give --repository."
    )
