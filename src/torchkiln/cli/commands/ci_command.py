import argparse

import msgspec

from torchkiln.cli import options
from torchkiln.workflows.ci import changed_entries, changes_since, plan_jobs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "question", choices=["plan"], help="plan: print `jobs=JSON`, one job an image, for GITHUB_OUTPUT"
    )
    options.add_matrix(parser)
    parser.add_argument("--changed-since", metavar="REV", help="only the images that changed since the branch left REV")
    parser.add_argument(
        "--gpu-runner",
        default="",
        metavar="LABEL",
        help="the runner that tests CUDA images, or rules such as 'cu102-*=t4 l4'; the first that fits counts",
    )
    parser.add_argument(
        "--allow-gpu-untested", action="store_true", help="plan to publish the CUDA images that have no runner too"
    )


def run(arguments: argparse.Namespace) -> int:
    project = options.project_of(arguments)
    entries = list(options.matrix_of(arguments, options.host_of(arguments)).entries)
    if arguments.changed_since is not None:
        entries = changed_entries(entries, *changes_since(project, arguments.changed_since))
    jobs = plan_jobs(
        project, entries, gpu_runners=arguments.gpu_runner, allow_gpu_untested=arguments.allow_gpu_untested
    )
    print(f"jobs={msgspec.json.encode(jobs).decode()}")
    return 0
