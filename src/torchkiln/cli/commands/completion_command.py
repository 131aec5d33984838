import argparse
from pathlib import Path
from typing import Any

import argcomplete

from torchkiln.core.errors import KilnError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shell", choices=("bash", "zsh", "fish"))
    parser.epilog = 'Put this in your shell\'s start-up file: eval "$(torchkiln completion bash)"'


def run(arguments: argparse.Namespace) -> int:
    print(argcomplete.shellcode(["torchkiln"], shell=arguments.shell))
    return 0


def complete(parser: argparse.ArgumentParser) -> None:
    """Answers the shell's question, and exits."""
    argcomplete.autocomplete(parser, always_complete_options=False, default_completer=_ids)  # type: ignore[arg-type]


def _ids(action: argparse.Action, parsed_args: argparse.Namespace, **_: Any) -> list[str]:
    """With no answer, the shell falls back on file names."""
    from torchkiln.matrix.load import load_matrix

    if action.metavar != "ID":
        return []
    try:
        return [entry.id for entry in load_matrix(getattr(parsed_args, "matrix", None) or Path("matrix.yaml")).entries]
    except KilnError:
        return []
