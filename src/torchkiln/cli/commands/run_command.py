"""`torchkiln run`: a shell or a command in an image."""

import argparse
import re
import shlex
import sys
from pathlib import Path

from torchkiln.cli import options
from torchkiln.cli.smoke import add_device_options, device_options_of
from torchkiln.core.process import replace_process
from torchkiln.engines.select import open_engine
from torchkiln.matrix.select import select_one
from torchkiln.workflows.run import RunOptions, last_build, run_command

HIGHEST_PORT = 65535


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] ID [-- CMD ...]"
    parser.epilog = "With no CMD, it starts the entry's own entrypoint or command, or else a shell."
    parser.add_argument("id", metavar="ID")
    parser.add_argument(
        "-p",
        "--port",
        action="append",
        default=[],
        type=_ports,
        metavar="[HOST:]PORT",
        help="reach this port of the container on 127.0.0.1; repeatable",
    )
    parser.add_argument(
        "-e", "--env", action="append", default=[], metavar="NAME[=VALUE]", help="set or pass on a variable; repeatable"
    )
    parser.add_argument("--print", action="store_true", help="show the engine's command, and run nothing")
    options.add_matrix(parser)
    options.add_engine(parser)
    add_device_options(parser)


def run(arguments: argparse.Namespace) -> int:
    host, project = options.host_of(arguments), options.project_of(arguments)
    entry = select_one(options.matrix_of(arguments, host), arguments.id)
    chosen = RunOptions(
        command=arguments.after_dashes,
        folder=Path.cwd(),
        device=device_options_of(arguments),
        ports=arguments.port,
        env=arguments.env,
        terminal=sys.stdin.isatty() and sys.stdout.isatty(),
    )
    record = last_build(host, project, entry)
    command = run_command(host, open_engine(host, arguments.engine), entry, record, chosen)
    if not arguments.print:
        sys.stderr.flush()
        replace_process(command)
    print(shlex.join(command))
    return 0


def _ports(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(?:127\.0\.0\.1:)?(?:([0-9]{1,5}):)?([0-9]{1,5})", text)
    ports = (int(found[1] or found[2]), int(found[2])) if found else (0, 0)
    if not all(0 < port <= HIGHEST_PORT for port in ports):
        raise argparse.ArgumentTypeError(f"{text!r} is no port. Write 8000, or 8080:8000 for another on the host")
    return ports
