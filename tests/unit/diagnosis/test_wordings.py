"""Each kind of fault, in the words of each tool and system, and the look-alikes that are no fault."""

import re
from pathlib import Path

import pytest
from support.pastes import WORDINGS, findings_of

import torchkiln.diagnosis
from torchkiln.diagnosis.facts import Facts
from torchkiln.diagnosis.rules.changes import changes, code_of
from torchkiln.diagnosis.rules.diagnosis import explain_error
from torchkiln.diagnosis.rules.fields import FIELDS
from torchkiln.diagnosis.rules.symptoms import Symptom, symptoms


@pytest.mark.parametrize(("text", "code"), WORDINGS, ids=[f"{code}-{n}" for n, (_, code) in enumerate(WORDINGS)])
def test_the_likeliest_cause_comes_first(text, code):
    errors = [found for found in findings_of(text) if found.severity == "error"]
    assert [found.code for found in errors[:1]] == ([] if code == "none" else [code])
    for found in errors:
        assert found.fix
        assert found.evidence[0].split()[-1] in text.replace("\u2018", "'").replace("\u2019", "'")


def test_an_error_that_no_rule_knows_has_no_explanation():
    assert explain_error("ZeroDivisionError: division by zero", Facts()) == []


def test_the_manual_lists_every_code():
    source = Path(torchkiln.diagnosis.__file__).parent
    written = "".join(path.read_text() for path in source.rglob("*.py"))
    codes = set(re.findall(r'(?:\bfinding\(\s*|_RECOGNISED = )"([a-z0-9]+(?:-[a-z0-9]+)*)"', written))
    codes |= {row.code for row in symptoms()} | set(map(code_of, changes()))
    manual = (Path(__file__).parents[3] / "docs" / "troubleshooting.md").read_text()
    assert set(re.findall(r"^\| `([a-z0-9-]+)` \|", manual, re.M)) == codes
    assert codes >= {code for _, code in WORDINGS} - {"none"}


def test_the_page_on_symptoms_has_every_key_and_field():
    page = (Path(__file__).parents[3] / "docs" / "symptoms.md").read_text()
    assert [key for key in Symptom.__struct_fields__ if f"`{key}`" not in page] == []
    assert [field for field in FIELDS if not re.search(rf"\{{{field}[:}}]", page)] == []
