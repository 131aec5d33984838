"""torchkiln adopt"""

import argparse
import shlex
from pathlib import Path

from torchkiln.adopting.choices import Choice
from torchkiln.adopting.matrix_text import HEADINGS, comment_on, shown, summaries
from torchkiln.adopting.statements import AXES, Note
from torchkiln.cli.options import add_json
from torchkiln.cli.output import print_json
from torchkiln.workflows.adopt import Adoption, adopt


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", nargs="?", type=Path, default=Path(), help="a folder or one file; default: this folder")
    parser.add_argument("--into", type=Path, metavar="DIR", help="where to write matrix.yaml; default: the project")
    parser.add_argument("--cuda", metavar="VERSION", help="a CUDA line, or cpu, whatever the files say")
    parser.add_argument("--torch", metavar="VERSION", help="a torch line or release, whatever the files say")
    parser.add_argument("--python", metavar="VERSION", help="a Python line, whatever the files say")
    add_json(parser)


def run(arguments: argparse.Namespace) -> int:
    asked = {axis: value for axis in AXES if (value := getattr(arguments, axis)) is not None}
    adoption = adopt(arguments.settings, arguments.path, arguments.into, asked)
    if arguments.json:
        print_json(_as_json(adoption))
    else:
        _print_summary(adoption)
    return 0


def _print_summary(adoption: Adoption) -> None:
    entry, plan, path = adoption.entry, adoption.plan, adoption.matrix_file
    print(f"Wrote {path} with the entry {entry.id}.")
    for key in ("cuda", "torch", "python", "detectron2", "as_of"):
        for choice in (choice for choice in plan.choices if choice.key == key):
            print(f"  {key:<10}  {choice.value:<10}  {comment_on(choice)}")
    for choice in (choice for choice in plan.choices if choice.key == "builds"):
        origin = choice.value.get("rev") or choice.value.get("path") or choice.value.get("sdist")
        print(f"  {'build':<10}  {choice.value['name']} ({origin})  {comment_on(choice)}")
    counts = {"PyPI": entry.extras.pypi, "conda-forge": entry.extras.conda, "Debian": entry.extras.debian}
    extras = ", ".join(f"{len(listed)} from {origin}" for origin, listed in counts.items() if listed)
    print(f"  {'extras':<10}  {extras or 'none'}")
    for kind in ("changed", "attention"):
        if lines := summaries(note for note in plan.notes if note.kind == kind):
            print(f"{HEADINGS[kind]}:", *lines, sep="\n  ")
    if count := sum(note.kind == "left-out" for note in plan.notes):
        print(f"Left out: {count}, listed with the reasons at the end of the matrix.")
    option = "" if path == Path("matrix.yaml") else f" --matrix {shlex.quote(str(path))}"
    print(f"Next: torchkiln build {entry.id}{option}")


def _as_json(adoption: Adoption) -> dict[str, object]:
    def place(item: Choice | Note) -> dict[str, object]:
        return {"file": item.place and shown(item.place.file), "line": item.place and item.place.line}

    entry, plan = adoption.entry, adoption.plan
    return {
        "matrix": str(adoption.matrix_file).encode(errors="replace").decode(),
        **{
            key: getattr(entry, key)
            for key in ("id", "cuda", "torch", "python", "detectron2", "detectron2_from", "as_of")
        },
        "read": list(map(shown, adoption.read)),
        "choices": [
            {"key": each.key, "value": each.value, "reason": each.reason, **place(each)} for each in plan.choices
        ],
        "notes": [
            {"kind": each.kind, "subject": each.subject, "reason": each.reason, **place(each)} for each in plan.notes
        ],
    }
