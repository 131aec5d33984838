"""Each kind of fault, in the words of each tool and system, and the look-alikes that are no fault."""

import re
from pathlib import Path

import pytest
from support.pastes import WORDINGS, findings_of

import torchkiln.diagnosis
from torchkiln.diagnosis.facts import Facts
from torchkiln.diagnosis.rules.diagnosis import explain_error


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
    written = "".join(
        path.read_text() for folder in ("rules", "paste", "live") for path in (source / folder).glob("*.py")
    )
    codes = set(
        re.findall(r'(?:(?:cause|finding|_pin)\(\s*|_CODE = |_RECOGNISED = )"([a-z0-9]+(?:-[a-z0-9]+)*)"', written)
    )
    manual = (Path(__file__).parents[3] / "docs" / "troubleshooting.md").read_text()
    assert set(re.findall(r"^\| `([a-z0-9-]+)` \|", manual, re.M)) == codes
    assert codes >= {code for _, code in WORDINGS} - {"none"}
