"""Every row of the tables in diagnosis/data, against its own examples."""

import re

import pytest
from support.pastes import findings_of

from torchkiln.diagnosis.facts import Facts
from torchkiln.diagnosis.paste.reader import read_paste
from torchkiln.diagnosis.rules.changes import changes, code_of
from torchkiln.diagnosis.rules.diagnosis import matches
from torchkiln.diagnosis.rules.log import Log
from torchkiln.diagnosis.rules.symptoms import FILES, phrase_of, symptoms, unmarked
from torchkiln.diagnosis.tables import DATA


def name_of(row):
    return f"{row.code}: {row.phrases[0].text}"


def rows_matching(text):
    paste = read_paste(unmarked(text).encode())
    return [match.row for match in matches(Log(paste.text), next(iter(paste.environments), Facts()))]


@pytest.mark.parametrize("row", symptoms(), ids=name_of)
def test_each_example_gets_its_rows_finding(row):
    for example in row.examples.splitlines():
        assert row in rows_matching(example), example
        first = findings_of(unmarked(example))[0]
        assert (first.code, first.severity) == (row.code, row.severity), example
        assert first.message.endswith("."), example
        assert first.fix, example
        assert not re.search(r"\{\w+[:}]|\$[A-Z]+_WITH", first.message + first.fix), example


@pytest.mark.parametrize("row", symptoms(), ids=name_of)
def test_the_look_alike_does_not(row):
    assert row not in rows_matching(row.unlike)


def test_each_row_is_whole():
    assert {path.stem for path in (DATA / "symptoms").iterdir()} == set(FILES)
    for row in symptoms():
        assert row.source
        assert (row.cause and row.fix) or row.look_up or row.confirm, name_of(row)
        assert all(len(phrase_of(example).text) >= 5 for example in row.examples.splitlines())


@pytest.mark.parametrize("change", changes(), ids=lambda change: f"{change.package} {change.version}")
def test_each_name_that_came_or_went(change):
    for pattern, instead in change.names.items():
        owner, _, name = re.sub(r"[*?]", "x", pattern).rpartition(".")
        errors = [
            f"ImportError: cannot import name '{name}' from '{owner}' (/env/a.py)",
            f"AttributeError: module '{owner}' has no attribute '{name}'",
            f"TypeError: {owner}() got an unexpected keyword argument '{name}'",
        ]
        for error in errors if owner else [f"ModuleNotFoundError: No module named '{name}'"]:
            first = findings_of(error)[0]
            assert (first.code, first.severity) == (code_of(change), "error"), error
            assert change.version in first.message, error
            assert instead in first.fix, error


def test_a_name_that_the_installed_version_has_is_not_blamed_on_the_version():
    error = "AttributeError: module 'torch' has no attribute 'compile'\n"
    assert findings_of(error + "torch 1.13.1")[0].severity == "error"
    assert findings_of(error + "torch 2.1.0")[0].severity == "warning"


def test_a_module_that_lacks_a_name_is_not_said_to_be_absent():
    found = findings_of("ImportError: cannot import name 'later' from 'torch.fx' (/env/site-packages/torch/fx/a.py)")[0]
    assert found.code == "package-version-conflict"
    assert "1.8" not in found.message + found.fix
