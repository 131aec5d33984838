"""The commands of a shell script, with variables filled in. Nothing is run."""

import bisect
import fnmatch
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache

import tree_sitter_bash
from tree_sitter import Language, Node, Parser

from torchkiln.matrix.problems import Place, Problem

MAX_BYTES = 100_000
MAX_STEPS = 50_000
MAX_DEPTH = 30
LONGEST_VARIABLE = 10_000
ENTER, LEAVE = "(", ")"  # the commands that stand for a subshell's start and end

_BREAK = "\x1f"  # where an unquoted variable splits a word
# To a shell, numpy<2 is a redirection. Whoever wrote it meant a version.
_COMPARISON = re.compile(r"(?<=[A-Za-z\],])[<>](?==?\d)|(?<=[\w.-]{2}\d)[<>](?==\d)")
_DISGUISE, _RESTORE = {"<": "\ue000", ">": "\ue001"}, {0xE000: "<", 0xE001: ">"}
_VARIABLE = re.compile(r"\$(?:(\w+)|\{(\w+)(\[[@*]\])?(?:(:?[-=+]|%%?|##?|//?)((?:[^{}]|\{\w+\})*))?\})")
_WORDS = ("word", "string", "raw_string", "concatenation", "number", "simple_expansion", "expansion")


@dataclass(frozen=True)
class Command:
    words: tuple[tuple[str, Place], ...]
    env: tuple[tuple[str, str], ...] = ()  # the variables set in front of it


def expand(text: str, variables: Mapping[str, str]) -> str:
    """A variable whose value is not known stays as written."""

    def value_of(found: re.Match[str]) -> str:
        value, operator = variables.get(found[1] or found[2]), (found[4] or "").lstrip(":")
        argument = expand(found[5], variables).strip("\"'") if found[5] else ""
        if operator in ("-", "="):
            return value or argument
        if operator == "+":
            return argument if value else ""
        if value is None:
            return found[0]
        if operator.startswith("/"):
            old, _, new = argument.replace("\\", "").partition("/")
            return value.replace(old, new, -1 if operator == "//" else 1)[:LONGEST_VARIABLE] if old else value
        return _trimmed(value, operator, argument) if operator else value.replace(" ", _BREAK if found[3] else " ")

    return _VARIABLE.sub(value_of, text[:LONGEST_VARIABLE])[:LONGEST_VARIABLE]


def _trimmed(value: str, operator: str, pattern: str) -> str:
    """${value%pattern} and ${value#pattern}; a doubled sign takes the longest match."""
    cuts = range(min(len(value), 200) + 1)
    from_end = operator[0] == "%"
    for cut in reversed(cuts) if from_end == (len(operator) == 1) else cuts:
        if fnmatch.fnmatchcase(value[cut:] if from_end else value[:cut], pattern):
            return value[:cut] if from_end else value[cut:]
    return value


@cache
def _parser() -> Parser:
    return Parser(Language(tree_sitter_bash.language()))


class Script:
    """`variables` is updated as the commands are gone through. Every branch is taken unless its test is certain.

    `steps` counts the work, across the scripts that call each other.
    """

    def __init__(self, text: str, start: Place, variables: dict[str, str], steps: Iterator[int]) -> None:
        self._start, self._variables, self._steps = start, variables, steps
        self._line_starts: list[int] = []
        source, continued = bytearray(), False
        for line in _COMPARISON.sub(lambda found: _DISGUISE[found[0]], text).split("\n"):
            self._line_starts.append(len(source))
            is_comment = line.lstrip().startswith("#")
            if continued and (is_comment or not line.strip()):
                continue
            mark = None if is_comment else re.search(r"\\(?:[ \t]+#.*|[ \t]*)$", line)
            continued = mark is not None
            source += (line[: mark.start()] if mark else f"{line}\n").encode(errors="replace")
        if len(source) > MAX_BYTES:
            raise Problem(start, f"the script is longer than {MAX_BYTES // 1000} kB. Name a file that only installs.")
        self._tree = _parser().parse(bytes(source))

    def commands(self) -> Iterator[Command]:
        return self._walk(self._tree.root_node, 0)

    def _place(self, node: Node) -> Place:
        return Place(self._start.file, self._start.line + bisect.bisect(self._line_starts, node.start_byte) - 1)

    def _walk(self, node: Node, depth: int) -> Iterator[Command]:
        if depth > MAX_DEPTH or next(self._steps) > MAX_STEPS:
            limits = f"nested more than {MAX_DEPTH} deep, or has more than {MAX_STEPS:,} steps"
            raise Problem(self._place(node), f"the script is {limits}. Name a file that only installs.")
        if node.type == "command":
            yield from self._command(node)
        elif node.type == "variable_assignment":
            self._variables.update([self._assignment(node)])
        elif node.type == "subshell":
            yield Command(((ENTER, self._place(node)),))
            yield from self._each(node.named_children, depth)
            yield Command(((LEAVE, self._place(node)),))
        elif node.type == "for_statement" and (variable := node.child_by_field_name("variable")):
            for value in (word for each in node.children_by_field_name("value") for word in self._words(each)):
                self._variables[_text(variable)] = value
                yield from self._each(node.children_by_field_name("body"), depth)
        elif node.type in ("if_statement", "elif_clause"):
            yield from self._each(self._branches(node), depth)
        elif node.type == "list":
            yield from self._each(_chain(node), depth)
        elif node.type not in (*_WORDS, "heredoc_redirect", "file_redirect", "test_command"):
            yield from self._each(node.named_children, depth)

    def _each(self, nodes: list[Node], depth: int) -> Iterator[Command]:
        for node in nodes:
            yield from self._walk(node, depth + 1)

    def _branches(self, node: Node) -> list[Node]:
        """The parts of an `if` that may run."""
        taken: list[Node] = []
        for clause in (node, *(child for child in node.named_children if child.type.endswith("_clause"))):
            body = [child for child in clause.named_children if not child.type.endswith("_clause")]
            outcome = self._test(body[0]) if body and clause.type != "else_clause" else None
            taken += body if outcome is not False else []
            if outcome:
                break
        return taken

    def _test(self, node: Node) -> bool | None:
        """The outcome of comparing two known texts. None for any other test."""
        found = re.fullmatch(r"""\[\[? +["']?([^\s"']*)["']? +(==?|!=) +["']?([^\s"']*)["']? +\]\]?""", _text(node))
        if not found:
            return None
        left, right = (expand(found[side], self._variables) for side in (1, 3))
        return None if re.search(r"[$*`]", left + right) else (left == right) == (found[2] != "!=")

    def _command(self, node: Node) -> Iterator[Command]:
        name = node.child_by_field_name("name")
        parts = [*(name.named_children if name else ()), *node.children_by_field_name("argument")]
        env = tuple(self._assignment(child) for child in node.children if child.type == "variable_assignment")
        if words := tuple((word, self._place(part)) for part in parts for word in self._words(part)):
            yield Command(words, env)

    def _assignment(self, node: Node) -> tuple[str, str]:
        value = node.child_by_field_name("value")
        parts = value.named_children if value and value.type == "array" else [value] if value else []
        words = (word for part in parts if part.type != "comment" for word in self._words(part))
        return _text(node).partition("=")[0], " ".join(words)[:LONGEST_VARIABLE]

    def _words(self, node: Node) -> list[str]:
        parts = node.children if node.type == "concatenation" else [node]
        return [word for word in "".join(map(self._part, parts)).split(_BREAK) if word]

    def _part(self, node: Node) -> str:
        text = _text(node)
        if node.type == "raw_string":
            return text[1:-1]
        if node.type == "string":
            return expand(text[1:-1].replace('\\"', '"'), self._variables)
        if node.type == "command_substitution":
            return "." if text in ("$(pwd)", "`pwd`") else text
        value = expand(text, self._variables)
        return re.sub(r"\\(.)", r"\1", text) if node.type == "word" else _BREAK.join(value.split())


def _chain(node: Node) -> list[Node]:
    """The links of `a && b && c`, which the parser nests to the left. What follows `||` runs only on failure."""
    links = []
    while node.type == "list" and node.named_child_count > 1:
        if all(child.type != "||" for child in node.children) or node.named_children[0].type == "test_command":
            links.append(node.named_children[-1])
        node = node.named_children[0]
    return [node, *reversed(links)]


def _text(node: Node) -> str:
    return (node.text or b"").decode(errors="replace").translate(_RESTORE)
