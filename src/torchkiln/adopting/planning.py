"""From a survey to the values of one entry."""

import os
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from torchkiln.adopting.choices import Plan
from torchkiln.adopting.debian import add_debian
from torchkiln.adopting.framework import is_from_source, settle_detectron2, wanted_detectron2
from torchkiln.adopting.own_code import compiled_folders, local_package
from torchkiln.adopting.packages import Placer, needs_compiler
from torchkiln.adopting.reading import is_folder
from torchkiln.adopting.stack import ChosenStack, Needs, Stack, choose_stack
from torchkiln.adopting.statements import AXES, Hint, Package, holds_for
from torchkiln.adopting.survey import Survey
from torchkiln.adopting.tables import tables
from torchkiln.knowledge.catalog import Knowledge
from torchkiln.knowledge.versions import line_of

APP = "/app"


def plan_entry(
    found: Survey, knowledge: Knowledge, asked: Sequence[Hint], proven: Sequence[Sequence[Stack]], into: Path
) -> Plan:
    """`into` is the matrix's folder, from which paths start."""

    def relative(path: Path) -> str:
        return Path(os.path.relpath(path, into)).as_posix()

    plan = Plan(notes=[note for file in found.files for note in file.notes])
    hints = [*asked, *(hint for file in found.files for hint in file.hints[:: -1 if file.last_wins else 1])]
    mentions = [package for file in found.files for package in file.packages[:: -1 if file.last_wins else 1]]
    pythons = {python for release in knowledge.releases for python in release.pythons}
    on_linux = [package for package in mentions if any(holds_for(package.marker, python) for python in pythons)]
    wanted = wanted_detectron2(on_linux, hints)
    needs = Needs(
        detectron2=wanted is not None,
        prebuilt_will_do=wanted is not None and not is_from_source(wanted),
        names_release=wanted is not None and bool(wanted.versions),
        compiles=any(needs_compiler(package, with_detectron2=wanted is not None) for package in on_linux),
        day=found.last_commit,
        proven=proven,
    )
    chosen = choose_stack(knowledge, hints, needs)
    stack = chosen.stack
    _add_stack(found, chosen, plan)
    mentions = _for_stack(mentions, stack, plan)
    _add_day(found.last_commit, stack, plan)
    compiled = settle_detectron2(wanted, mentions, chosen.prebuilt, plan)
    placer = Placer(
        knowledge=knowledge,
        stack=stack,
        detectron2=compiled or wanted,
        for_other_python=chosen.for_other_python,
        relative=relative,
        plan=plan,
    )
    if compiled:
        placer.build(compiled)
    placer.place(mentions)
    add_debian((package for file in found.files for package in file.debian), plan)
    if found.code and found.code.has_modules:
        _add_code(found, relative(found.root), plan)
    return plan


def _add_stack(found: Survey, chosen: ChosenStack, plan: Plan) -> None:
    without_accents = unicodedata.normalize("NFKD", found.name).encode("ascii", "ignore").decode()
    name = re.sub(r"[^a-z0-9]+", "-", without_accents)[:40].strip("-")
    plan.choose("id", re.sub(r"(-dev)+$", "", name) or "project")
    values = chosen.stack._replace(torch=chosen.torch)
    for axis in sorted(AXES, key=Stack._fields.index):
        reason, hint = chosen.reasons[axis]
        plan.choose(axis, getattr(values, axis), reason, hint.place if hint else None)
    if values.source == "conda-forge":
        plan.choose(
            "source",
            values.source,
            "its CPU builds are the proven ones" if values.cuda == "cpu" else "it has this stack",
        )
    elif chosen.prebuilt and chosen.prebuilt.index:
        plan.choose("source", values.source, "as the index has detectron2 for them")
    plan.notes += chosen.notes


def _for_stack(mentions: Sequence[Package], stack: Stack, plan: Plan) -> list[Package]:
    kept = []
    applying = {package.name for package in mentions if holds_for(package.marker, stack.python)}
    for package in mentions:
        local = local_package(package.path) if package.path else None
        if not holds_for(package.marker, stack.python):
            subject = f"{package.name}{package.versions}" if package.name in applying else package.name
            plan.note("left-out", subject, f"Its marker excludes Linux with Python {stack.python}.", package.place)
        elif local and local.needs_cuda and stack.cuda == "cpu":
            plan.note("attention", package.name, "It compiles only for CUDA, so a CPU image lacks it.", package.place)
        else:
            kept.append(package)
            if local and local.asks_for_gpu and stack.cuda != "cpu":
                advice = "Its setup.py looks for a GPU, and a build sees none. Have it honour FORCE_CUDA."
                plan.note("attention", package.name, advice, package.place)
    return kept


def _add_day(last_commit: str | None, stack: Stack, plan: Plan) -> None:
    if last_commit is None:
        advice = (
            "git knows no commit here, so what is not pinned is locked as it is today. Set it if the code is older."
        )
        plan.note("left-out", "as_of", advice, None)
        return
    line = line_of(stack.torch)
    if (released := tables().torch_released.get(line, "")) > last_commit:
        plan.choose("as_of", released, f"torch {line} came out after the project's last commit, of {last_commit}")
    else:
        plan.choose("as_of", last_commit, "the day of the project's last commit")


def _add_code(found: Survey, folder: str, plan: Plan) -> None:
    root = found.root
    copy, reason = {"from": folder, "to": APP}, "the project's own code"
    is_built = any(build.get("path") == folder for build in plan.values("builds"))
    # A copy of a package's sources lacks its compiled module, and would be imported in place of the built one.
    if hidden := [f"/{path}/" for path in compiled_folders(root)] if is_built else []:
        plan.choose("files", copy | {"exclude": hidden}, f"{reason}, less what its build installs")
    else:
        plan.choose("files", copy, reason)
    plan.choose(
        "env", {"PYTHONPATH": f"{APP}:{APP}/src" if is_folder(root / "src") else APP}, "so that it can be imported"
    )
    plan.choose("workdir", APP)
