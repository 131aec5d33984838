"""Reads matrix.yaml."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from torchkiln.core.errors import BadInput
from torchkiln.knowledge.bounds import OLDEST_CUDA_WITH_DEV_IMAGE
from torchkiln.knowledge.catalog import Knowledge, builtin
from torchkiln.knowledge.versions import numbers
from torchkiln.matrix.document import Node, parse
from torchkiln.matrix.entry import Entry
from torchkiln.matrix.expand import Expander
from torchkiln.matrix.indexes import read_indexes
from torchkiln.matrix.problems import Place, Problem, Problems, quoted
from torchkiln.matrix.references import read_repository
from torchkiln.matrix.remedies import read_knowledge
from torchkiln.matrix.text_file import Unreadable, read_text
from torchkiln.matrix.values import fields, is_empty, items, require, text

MATRIX_VERSION = 1
TOP_KEYS = ("version", "repository", "defaults", "images", "indexes", "knowledge")


class Matrix(Struct, frozen=True, kw_only=True):
    repository: str | None
    entries: tuple[Entry, ...]  # in the file's order, each followed by its development variant
    knowledge: Knowledge
    warnings: tuple[str, ...] = ()


def load_matrix(path: Path) -> Matrix:
    """Raises BadInput with every problem found, each with its file, line and fix."""
    try:
        content = read_text(path)
    except Unreadable as reason:
        raise BadInput(f"{path} {reason}. Name a matrix with --matrix, or start one with `torchkiln init`.") from None
    problems = Problems()
    matrix = Matrix(repository=None, entries=(), knowledge=builtin())
    with problems.collecting():
        matrix = _read(parse(content, str(path), problems), path.parent, problems)
    problems.raise_any()
    return matrix


def _read(root: Node, folder: Path, problems: Problems) -> Matrix:
    given = fields(root, "the matrix", TOP_KEYS, problems)
    if "version" in given:
        _check_version(given["version"])
    else:
        problems.add(root.place, f"the matrix lacks `version`. Add `version: {MATRIX_VERSION}` at the top.")
    repository, knowledge = None, builtin()
    with problems.collecting():
        if "repository" in given and not is_empty(given["repository"]):
            repository = read_repository(given["repository"], problems)
    with problems.collecting():
        if "knowledge" in given:
            knowledge = knowledge.extended(read_knowledge(given["knowledge"], problems))
    expander = Expander(folder, knowledge, read_indexes(given.get("indexes"), problems), problems)
    with problems.collecting():
        if "defaults" in given:
            expander.defaults = expander.settings(given["defaults"], "`defaults`")
    require(given, ["images"], root, "the matrix")
    if not items(given["images"]):
        example = '- {cuda: cpu, torch: "2.10", python: "3.12"}'
        raise Problem(given["images"].place, f"`images` is empty. Add an entry, such as `{example}`.")
    entries: list[Entry] = []
    for item in items(given["images"]):
        with problems.collecting():
            entries += expander.entries(item)
    named = tuple(_with_dev_variants(_with_unique_ids(entries, root.place.file, problems)))
    return Matrix(repository=repository, entries=named, knowledge=knowledge, warnings=problems.warnings)


def _check_version(node: Node) -> None:
    version = text(node, "`version`")
    if version in (f"{MATRIX_VERSION}", f"{MATRIX_VERSION}.0"):
        return
    if numbers(version)[:1] > (MATRIX_VERSION,):
        newer = f"version {quoted(version)} is newer than this torchkiln reads ({MATRIX_VERSION})"
        raise Problem(node.place, f"{newer}. Upgrade torchkiln.")
    raise Problem(node.place, f"`version` cannot be {quoted(version)}. Write `version: {MATRIX_VERSION}`.")


def _with_unique_ids(entries: list[Entry], file: str, problems: Problems) -> Iterator[Entry]:
    """Of entries that share an id, the first keeps it and gets ID-pyX.Y as an alias. The others become ID-pyX.Y."""
    taken: dict[str, Entry] = {}
    for entry in entries:
        long_id = f"{entry.id}-py{entry.python}"
        if first := taken.get(long_id):
            advice = "Remove one, or give it an `id` of its own."
            problems.add(Place(file, entry.line), f"duplicate entry {long_id}, first on line {first.line}. {advice}")
            continue
        named = replace(entry, id=long_id) if entry.id in taken else replace(entry, aliases=(long_id,))
        taken |= dict.fromkeys((named.id, long_id), named)
        yield named


def _with_dev_variants(entries: Iterator[Entry]) -> Iterator[Entry]:
    for entry in entries:
        yield entry
        if not entry.is_cuda or numbers(entry.cuda) >= numbers(OLDEST_CUDA_WITH_DEV_IMAGE):
            yield replace(entry, id=f"{entry.id}-dev", aliases=tuple(f"{name}-dev" for name in entry.aliases), dev=True)
