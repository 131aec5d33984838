"""The matrix's `indexes`: wheel indexes beyond PyPI."""

import re

from msgspec.structs import replace
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from torchkiln.core.settings import MIRROR_VARIABLES, mirror_variable
from torchkiln.knowledge.catalog import Knowledge
from torchkiln.knowledge.frameworks import DETECTRON2, TORCH_PACKAGES
from torchkiln.knowledge.indexes import ASTRAL, VARIANT, WheelIndex
from torchkiln.matrix.builds import package_name
from torchkiln.matrix.document import Node
from torchkiln.matrix.entry import Entry
from torchkiln.matrix.problems import Problem, Problems, quoted
from torchkiln.matrix.values import each, fields, items, matching, text

INDEX_KEYS = WheelIndex.__struct_fields__
# These already mean something as a lock's origin, or as the `detectron2_from` of an entry.
_TAKEN_NAMES = (*MIRROR_VARIABLES, "conda", "file", "folder", "git", "official", "source")


def read_indexes(node: Node | None, problems: Problems) -> tuple[WheelIndex, ...]:
    seen: list[WheelIndex] = []

    def read_once(item: Node) -> WheelIndex:
        index = _index(item, problems)
        for other in seen:
            if other.name == index.name:
                raise Problem(item.place, f"two indexes are named {index.name}. Rename one.")
            if shared := sorted(set(other.packages) & set(index.packages)):
                both = f"{shared[0]} is listed for both {other.name} and {index.name}"
                raise Problem(item.place, f"{both}. A package has one index, so remove it from the other.")
        seen.append(index)
        return index

    return each(node, read_once, problems)


def indexes_for(entry: Entry, own: tuple[WheelIndex, ...], knowledge: Knowledge) -> tuple[WheelIndex, ...]:
    """Each index with the packages that it serves to this entry. The built-in one serves only what is asked by name."""
    asked = {canonicalize_name(Requirement(each).name) for each in entry.extras.pypi}
    taken = {DETECTRON2.name, *(build.name for build in entry.builds)}
    serving = []
    for index in (*own, ASTRAL):
        packages = set(index.packages) - taken
        if index is ASTRAL:
            has_wheels = entry.source == "wheels" and knowledge.index_detectron2(entry.torch, entry.cuda, entry.python)
            packages &= asked if has_wheels else set()
        taken |= packages
        if index.name == entry.index:
            packages.add(DETECTRON2.name)
        if packages:
            serving.append(replace(index, packages=tuple(sorted(packages))))
    return tuple(serving)


def _index(node: Node, problems: Problems) -> WheelIndex:
    given = fields(node, "an index", INDEX_KEYS, problems, required=INDEX_KEYS)
    spelling = "letters, digits and -, starting with a letter"
    name = matching(given["name"], "an index's name", r"[a-z][a-z0-9_-]{0,39}", spelling, lower=True).replace("_", "-")
    if name in _TAKEN_NAMES:
        mirror = f" To use a mirror of it, set {mirror_variable(name)}." if name in MIRROR_VARIABLES else ""
        raise Problem(given["name"].place, f"the name {name} is taken. Give the index another.{mirror}")
    if not items(given["packages"]):
        raise Problem(node.place, f"{name} lists no `packages`. An index serves only those that you list.")
    packages = tuple(dict.fromkeys(each(given["packages"], _package, problems)))
    return WheelIndex(name=name, url=_url(given["url"], name), packages=packages)


def _package(node: Node) -> str:
    name = package_name(node, "a package of an index")
    if name in TORCH_PACKAGES:
        advice = f"Remove it. For a mirror of the PyTorch index, set {MIRROR_VARIABLES['pytorch']}."
        raise Problem(node.place, f"an index cannot serve {name}. {advice}")
    return name


def _url(node: Node, name: str) -> str:
    url = text(node, "`url`").rstrip("/")
    if re.search(r"[@?]", url):  # not quoted, because it may hold a password
        advice = f"Put the login in ~/.netrc, or the whole address in {mirror_variable(name)}."
        raise Problem(node.place, f"`url` holds a login or a query, which must not be committed. {advice}")
    if not re.fullmatch(r"(https?://[\w.:\[\]-]+|file://)(/[\w.~%+:/-]*)?", url.removesuffix(f"/{VARIANT}"), re.ASCII):
        advice = f'Write an address such as "https://wheels.example.org/simple/". It may end in /{VARIANT}.'
        raise Problem(node.place, f"`url` cannot be {quoted(url)}. {advice}")
    return url
