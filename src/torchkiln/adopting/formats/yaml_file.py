"""A YAML file as nodes with their lines. A value of an unexpected shape counts as empty."""

from torchkiln.adopting.reading import File
from torchkiln.matrix.document import Node, pairs_of, parse
from torchkiln.matrix.problems import Place, Problem, Problems
from torchkiln.matrix.requirements import logical_lines
from torchkiln.matrix.values import is_empty, items


def read_yaml(file: File) -> Node:
    if all(line in ("---", "...") for _, line in logical_lines(file.text)):
        raise Problem(file.line(1), "the file is empty.")
    return parse(file.text, file.name, Problems())


def mapping(node: Node | None) -> dict[str, Node]:
    return {str(key.value).strip().lower(): value for key, value in pairs_of(node)} if node else {}


def scalars(node: Node | None) -> list[tuple[str, Place]]:
    """A list's texts, or a lone one."""
    return [
        (item.value.strip(), item.place) for item in items(node) if isinstance(item.value, str) and not is_empty(item)
    ]
