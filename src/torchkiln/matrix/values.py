"""Takes text, lists and mappings out of the document's nodes, or says what should stand there."""

import re
from collections.abc import Callable, Collection
from typing import Any, TypeVar

import msgspec

from torchkiln.matrix.document import Node, items_of, pairs_of
from torchkiln.matrix.problems import Problem, Problems, quoted, suggestion

T = TypeVar("T")
S = TypeVar("S", bound=msgspec.Struct)

LONGEST_VALUE = 2_000
NOTHING = ("", "~", "null", "Null", "NULL")
# What other tools call our keys.
_OTHER_NAMES = {"pytorch": "torch", "pip": "pypi", "apt": "debian", "ref": "rev", "branch": "rev", "tag": "rev"}


def is_empty(node: Node) -> bool:
    return isinstance(node.value, str) and node.value in NOTHING


def text(node: Node, what: str, *, prose: bool = False, may_be_empty: bool = False) -> str:
    """One line of printable text. Prose may be written over several lines, which are joined."""
    if not isinstance(node.value, str):
        found = "a mapping" if node.is_mapping else "a list"
        raise Problem(node.place, f"{what} must be a single value, not {found}. If it is one, put it in quotes.")
    value = " ".join(node.value.split()) if prose else node.value.strip()
    if not value and not may_be_empty:
        raise Problem(node.place, f"{what} is empty. Give it a value.")
    if len(value) > LONGEST_VALUE:
        raise Problem(node.place, f"{what} is longer than {LONGEST_VALUE:,} characters. Shorten it.")
    if "\ufffd" in value:
        raise Problem(node.place, f"{what} is not valid UTF-8. Save the file as UTF-8.")
    if not value.isprintable():
        raise Problem(node.place, f"{what} holds a line break or a control character: {quoted(value)}. Remove it.")
    return value


def matching(node: Node, what: str, pattern: str, expected: str, *, lower: bool = False) -> str:
    value = text(node, what).lower() if lower else text(node, what)
    if not re.fullmatch(pattern, value, re.ASCII):
        raise Problem(node.place, f"{what} cannot be {quoted(value)}. Write {expected}.")
    return value


def items(node: Node | None) -> list[Node]:
    """A list's items. A lone value is a list of one."""
    if node is None or is_empty(node):
        return []
    return [node] if node.is_mapping or isinstance(node.value, str) else items_of(node)


def each(node: Node | None, read: Callable[[Node], T], problems: Problems) -> tuple[T, ...]:
    """What `read` makes of each item. An item with a problem is recorded and left out."""
    found = []
    for item in items(node):
        with problems.collecting():
            found.append(read(item))
    return tuple(found)


def fields(
    node: Node, what: str, keys: Collection[str], problems: Problems, required: Collection[str] = ()
) -> dict[str, Node]:
    """A mapping's values by key. Letter case and `-` for `_` are ignored; unknown keys are reported."""
    if not node.is_mapping and not is_empty(node):
        found = quoted(node.value) if isinstance(node.value, str) else "a list"
        raise Problem(node.place, f"{what} must be a mapping (`key: value`) of {', '.join(keys)}, not {found}.")
    values: dict[str, Node] = {}
    for key, value in pairs_of(node):
        written = str(key.value)
        name = re.sub(r"[- ]", "_", written.strip().lower())
        if name in values:
            problems.add(key.place, f"duplicate key {quoted(written)} in {what}. Keep one.")
        elif name in keys:
            values[name] = value
        elif not name.startswith("x_"):
            problems.add(key.place, f"unknown key {quoted(written)} in {what}. {_advice(name, keys)}")
    require(values, required, node, what)
    return values


def require(values: Collection[str], required: Collection[str], node: Node, what: str) -> None:
    if missing := [f"`{name}`" for name in required if name not in values]:
        raise Problem(node.place, f"{what} lacks {' and '.join(missing)}. Add {'them' if missing[1:] else 'it'}.")


def row(node: Node, what: str, shape: type[S], problems: Problems, **defaults: str) -> S:
    """A struct whose fields are text, numbers or lists of them."""
    known = {field.name: field for field in msgspec.structs.fields(shape)}
    required = [name for name, field in known.items() if field.required and name not in defaults]
    values: dict[str, Any] = dict(defaults)
    for name, given in fields(node, what, known, problems, required).items():
        kind = known[name].type
        many = getattr(kind, "__origin__", None) is tuple
        plain = [text(item, f"`{name}`", prose=True) for item in (items(given) if many else [given])]
        try:
            values[name] = msgspec.convert(plain if many else plain[0], kind, strict=False)
        except msgspec.ValidationError as error:
            example = re.search(r"examples=\['(.*?)'\]", repr(kind))
            advice = f"Write it like {example[1]}" if example else str(error)
            raise Problem(given.place, f"`{name}` cannot be {quoted(', '.join(plain))}. {advice}.") from None
    return shape(**values)


def _advice(name: str, keys: Collection[str]) -> str:
    if ":" in name:
        return "Put a space after the colon."
    if name[:1] in "<>=!0123456789":
        return "Inside { } a comma ends a value, so put the whole value in quotes."
    other = _OTHER_NAMES.get(name, name)
    return suggestion(other if other in keys else name, keys, "Its keys are")
