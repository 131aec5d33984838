"""An entry's `pins`, `overrides`, `patches` and `known_limits`, and the matrix's own `knowledge`."""

import re
from pathlib import Path

from msgspec.structs import replace
from packaging.specifiers import InvalidSpecifier, SpecifierSet

from torchkiln.knowledge import rows
from torchkiln.knowledge.architectures import capability_of
from torchkiln.knowledge.catalog import Knowledge
from torchkiln.knowledge.remedies import patch_names
from torchkiln.knowledge.remedy import KnownLimit, Override, Pin
from torchkiln.matrix.builds import local_path, package_name
from torchkiln.matrix.document import Node
from torchkiln.matrix.entry import PatchChoices, UserPatch
from torchkiln.matrix.problems import Problem, Problems, quoted, suggestion
from torchkiln.matrix.values import each, fields, row, text
from torchkiln.probe.plan import OPTIONAL_PACKAGES

KNOWLEDGE_TABLES: dict[str, type[rows.Row]] = {
    "releases": rows.TorchRelease,
    "architectures": rows.TorchArchitectures,
    "toolkits": rows.Toolkit,
    "gpus": rows.GpuFamily,
    "conda_lines": rows.CondaLine,
    "conda_detectron2": rows.CondaDetectron2,
}


def read_pin(node: Node, problems: Problems) -> Pin:
    pin = row(node, "a pin", Pin, problems)
    package = _package(pin.package, node)
    if package in ("torch", "pytorch", "torchvision", "python"):
        axis = package.replace("pytorch", "torch")
        raise Problem(node.place, f"a pin cannot choose {package}. Remove it, and set the entry's `{axis}`.")
    return replace(pin, package=package, versions=_specifier(pin.versions, node))


def read_override(node: Node, problems: Problems) -> Override:
    override = row(node, "an override", Override, problems)
    return replace(
        override,
        package=_package(override.package, node),
        dependency=_package(override.dependency, node),
        versions="none" if override.versions.lower() == "none" else _specifier(override.versions, node),
    )


def read_known_limit(node: Node, problems: Problems) -> KnownLimit:
    limit = row(node, "a known limit", KnownLimit, problems)
    capability = capability_of(limit.min_capability) if limit.min_capability else ""
    if capability is None:
        raise Problem(node.place, f'`min_capability` cannot be {quoted(limit.min_capability)}. Write it like "8.9".')
    return replace(limit, min_capability=capability)


def read_patches(node: Node, folder: Path, problems: Problems) -> PatchChoices:
    def added(item: Node) -> UserPatch:
        patch = row(item, "a patch", UserPatch, problems)
        file = local_path(Node(patch.file, item.place), "file", folder)
        return replace(patch, package=package_name(Node(patch.package, item.place), "a package"), file=file)

    given = fields(node, "`patches`", PatchChoices.__struct_fields__, problems)
    return PatchChoices(
        skip=tuple(dict.fromkeys(each(given.get("skip"), _built_in_patch, problems))),
        add=tuple(dict.fromkeys(each(given.get("add"), added, problems))),
    )


def read_without(node: Node, problems: Problems) -> tuple[str, ...]:
    def read(item: Node) -> str:
        name = package_name(item, "a package of `without`")
        name = "opencv-python-headless" if name in ("cv2", "opencv", "opencv-python") else name
        if name not in OPTIONAL_PACKAGES:
            what = "Only what torchkiln adds can be left out, and not what the stack needs"
            raise Problem(item.place, f"{name} cannot be left out. {what}: {', '.join(OPTIONAL_PACKAGES)}.")
        return name

    return tuple(sorted(set(each(node, read, problems))))


def _built_in_patch(node: Node) -> str:
    name = re.sub(r"[_ ]", "-", text(node, "a patch's name").lower())
    if name not in patch_names():
        raise Problem(node.place, f"no patch is named {quoted(name)}. {suggestion(name, patch_names())}")
    return name


def read_knowledge(node: Node, problems: Problems) -> Knowledge:
    def table(name: str, given: Node) -> tuple[rows.Row, ...]:
        shape = KNOWLEDGE_TABLES[name]
        return each(given, lambda item: row(item, f"a row of `{name}`", shape, problems, source="matrix"), problems)

    tables = fields(node, "`knowledge`", KNOWLEDGE_TABLES, problems)
    return replace(Knowledge(), **{name: table(name, given) for name, given in tables.items()})


def _package(name: str, node: Node) -> str:
    package_name(Node(name, node.place), "a package")
    # Only lowered, because conda tells typing_extensions from typing-extensions.
    return name.lower()


def _specifier(versions: str, node: Node) -> str:
    written = versions.replace(" ", "")
    specifier = f"=={written}" if re.match(r"[0-9]", written) else written
    try:
        if "===" not in specifier and len(SpecifierSet(specifier)):
            return specifier
    except InvalidSpecifier:
        pass
    raise Problem(node.place, f'`versions` cannot be {quoted(versions)}. Write it like "<10" or ">=1.2,<2".')
