"""What docs/architecture.md and the docs' links promise."""

import ast
import re
import shlex

import pytest

from torchkiln.cli.entry_point import COMMANDS, make_parser
from torchkiln.core.project import bundled
from torchkiln.locking.locks import stored_lock
from torchkiln.matrix.load import load_matrix

ROOT = bundled().root
SOURCE = ROOT / "src" / "torchkiln"
ORDER = [
    "",
    "core",
    "probe",
    "knowledge",
    "matrix",
    "fetching",
    "locking",
    "oci",
    "engines",
    "building",
    "diagnosis",
    "smoke",
    "state",
    "publishing",
    "workflows",
    "cli",
]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]


def imported_packages(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            start = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                top, package, *_ = f"{start}{alias.name}.".split(".")
                if top == "torchkiln":
                    yield package if package in ORDER else ""


def test_imports_go_one_way():
    upward = []
    for path in set(SOURCE.rglob("*.py")) - {SOURCE / "__main__.py"}:
        package = path.relative_to(SOURCE).parts[0] if path.parent != SOURCE else ""
        allowed = [] if package == "probe" else ORDER[: ORDER.index(package) + 1]
        upward += [(path.name, other) for other in imported_packages(path) if other not in allowed]
    assert upward == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(), re.MULTILINE)
            assert anchor in {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_docs_commands_parse():
    parser = make_parser(list(COMMANDS))
    blocks = [block for page in PAGES for block in re.findall(r"```sh\n(.*?)```", page.read_text(), re.DOTALL)]
    lines = re.findall(r"^(?:\S+=\S+ )*torchkiln ([^|<>&\n]*)", "".join(blocks).replace("\\\n", ""), re.MULTILINE)
    assert len(lines) > 20
    for line in (line for line in lines if "$(" not in line):
        parser.parse_args(shlex.split(line, comments=True))


def test_the_readmes_table_is_the_matrix_and_its_locks():
    rows = re.findall(r"^\| `(c[up].+?)` \|(.*)\|$", (ROOT / "README.md").read_text(), re.MULTILINE)
    table = {image_id: [cell.strip() for cell in cells.split("|")] for image_id, cells in rows}
    entries = [entry for entry in load_matrix(bundled().matrix_file).entries if not entry.dev]
    assert list(table) == [entry.id for entry in entries]
    for entry in entries:
        lock, (*versions, state, _size) = stored_lock(bundled(), entry), table[entry.id]
        assert versions == [
            (lock.stack if lock else entry).torch,
            entry.python,
            entry.detectron2 or "none",
            entry.source,
        ]
        assert state.startswith("Locks on its first build") == (lock is None)
