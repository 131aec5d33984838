"""Apt packages of an Ubuntu or Debian set-up, as packages of the image's Debian. Pure."""

import re
from collections.abc import Iterable

from torchkiln.adopting.choices import Plan
from torchkiln.adopting.tables import among, tables
from torchkiln.matrix.problems import Place


def add_debian(packages: Iterable[tuple[str, Place]], plan: Plan) -> None:
    names = tables().debian
    taken = set(plan.values("extras.debian"))
    for written, place in packages:
        bare = re.split(r"[=:/]", written.lower())[0].removesuffix("t64")  # t64 is how Ubuntu 24.04 renamed libraries
        name = names.renamed.get(bare, bare)
        if among(name, names.tools):
            plan.note(
                "left-out", written, "It serves to install, compile or edit. The -dev image has such tools.", place
            )
        elif among(name, names.cuda):
            plan.note("left-out", written, "The stack brings its own.", place)
        elif re.match(r"(lib)?python|ipython", name):
            plan.note("left-out", written, "It belongs to the system's Python, and the image has its own.", place)
        elif among(name, names.absent) or (re.fullmatch(r"lib.*\d[a-z]?", name) and name not in names.libraries):
            plan.note("attention", written, "Debian 12 is not known to have it. If it has, add it to `extras`.", place)
        elif name not in taken:
            taken.add(name)
            plan.choose("extras.debian", name, "" if name == written else f"Debian's name for {written}", place)
