"""The command line that starts a container for a person: with their terminal, their folder and a network."""

from collections.abc import Mapping

from torchkiln.engines.arguments import csv_option
from torchkiln.engines.protocol import UserRun


def run_arguments(job: UserRun, user: tuple[int, int], env: Mapping[str, str]) -> list[str]:
    """The flags that Docker and Podman share, then the image and its command."""
    mounts = (csv_option("type=bind", f"source={mount.source}", f"target={mount.target}") for mount in job.mounts)
    return [
        # The first process of a container ignores signals for which it has no handler, so an init goes before it.
        *("--rm", "--interactive", "--init", "--pull=never", *(["--tty"] if job.terminal else [])),
        *(f"--user={user[0]}:{user[1]}", f"--shm-size={job.shm_size}"),
        "--security-opt=label=disable",  # SELinux would want the caller's files relabelled
        *(f"--mount={mount}" for mount in mounts),
        *(f"--publish=127.0.0.1:{outside}:{inside}" for outside, inside in job.ports),
        *(f"--env={name}={value}" for name, value in env.items()),
        *(f"--env={variable}" for variable in job.passed_env),
        *([f"--workdir={job.workdir}"] if job.workdir else []),
        *(["--entrypoint="] if job.command else []),
        *(job.image, *job.command),
    ]
