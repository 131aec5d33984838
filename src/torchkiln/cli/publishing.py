"""Options that the publishing commands share."""

import argparse
from pathlib import Path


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
