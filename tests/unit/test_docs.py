"""The docs stay true of the code, and state each limit in one place."""

import re
from pathlib import Path

import pytest

from torchkiln.cli import main
from torchkiln.core.settings import MIRROR_VARIABLES

ROOT = Path(__file__).parents[2]
SOURCE = ROOT / "src/torchkiln"
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
FOLDERS = {path.parent.name for path in SOURCE.glob("*/__init__.py")}
VARIABLE = re.compile(r"TORCHKILN_[A-Z0-9_]*[A-Z0-9]\b")


def first_cells(page):
    return re.findall(r"^\| (`.*?) \|", (ROOT / "docs" / page).read_text(), re.MULTILINE)


def variables_in(folder):
    return {name for path in folder.rglob("*.py") for name in VARIABLE.findall(path.read_text())}


def test_the_table_of_variables_has_those_of_the_source_and_no_others():
    listed = set(VARIABLE.findall(" ".join(first_cells("environment.md"))))
    read = variables_in(SOURCE) | set(MIRROR_VARIABLES.values())
    assert read - listed == set()
    assert listed - read - variables_in(ROOT / "tests") == set()


def test_the_architecture_page_has_every_folder():
    assert {cell.strip("`") for cell in first_cells("architecture.md")} == FOLDERS


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_paths_that_a_page_names_exist(page):
    starts = "|".join([*FOLDERS, "src", "tests", "scripts", "benchmarks", "examples"])
    paths = re.findall(rf"`((?:{starts})/[\w./-]*)`", page.read_text())
    assert [path for path in paths if not (ROOT / path).exists() and not (SOURCE / path).exists()] == []


def test_the_readme_links_to_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page.name for page in (ROOT / "docs").glob("*.md") if f"(docs/{page.name})" not in readme] == []


def test_only_the_readme_and_the_limits_say_that_no_gpu_was_used():
    claim = re.compile(r"\b(no|not|none|nothing)\b[^.|]* (been |has )(run|tested)\b[^.|]* GPU", re.IGNORECASE)
    assert [page.name for page in PAGES if claim.search(" ".join(page.read_text().split()))] == [
        "README.md",
        "limits.md",
    ]


def test_the_tutorials_matrix_is_the_one_that_init_writes(tmp_path):
    (shown,) = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/tutorial.md").read_text(), re.DOTALL)
    assert main(["init", str(tmp_path), "--from", "cpu-torch2.10"]) == 0
    written = (tmp_path / "matrix.yaml").read_text().splitlines()
    assert [line for line in written if not line.startswith("#")] == shown.splitlines()
