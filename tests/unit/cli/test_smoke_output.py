from xml.etree import ElementTree

from support.reports import T4, evidence

from torchkiln.cli.smoke import print_evidence
from torchkiln.core.findings import Finding
from torchkiln.smoke.results import CheckResult
from torchkiln.state.junit import junit

CHECKS = (
    CheckResult(name="prediction", status="passed", seconds=1.25),
    CheckResult(name="ops", status="failed", reason='<b> & "\x1b[31m\x00'),
    CheckResult(name="onnx", status="known-limit", reason="Too old."),
    CheckResult(name="gpu-nvrtc", status="skipped", reason="needs a GPU"),
)


def test_junit_holds_each_check_whatever_its_text():
    finding = Finding(code="wrong-result", severity="error", message="]]>")
    suite = ElementTree.fromstring(junit(evidence(verdict="failed", checks=CHECKS, findings=(finding,))))[0]
    assert [suite.get(key) for key in ("tests", "failures", "skipped")] == ["4", "1", "2"]
    assert suite.find("testcase[@name='ops']/failure").text == "[wrong-result] ]]>"
    assert suite.find("testcase[@name='onnx']/skipped").get("message") == "known limit: Too old."


def test_junit_of_a_partial_run_is_not_green():
    assert ElementTree.fromstring(junit(evidence(verdict="partial")))[0].get("failures") == "1"


def test_the_last_line_ends_with_the_outcome(capsys):
    for one, outcome in (
        (evidence(), "passed-cpu"),
        (evidence(T4), "passed-gpu"),
        (evidence(T4, "partial"), "partial"),
    ):
        print_evidence(one)
        assert capsys.readouterr().out.endswith(f": {outcome}\n")


def test_skipped_checks_share_a_row_but_the_gpus_do_not(capsys):
    names = ("ops", "onnx", "training", "gpu", "gpu-cudnn", "gpu-nvrtc")
    print_evidence(evidence(checks=tuple(CheckResult(name=name, status="skipped", reason="why") for name in names)))
    rows = [line.split("  ")[0] for line in capsys.readouterr().out.splitlines()[1:-1]]
    assert rows == ["ops and 2 more", "gpu", "gpu-cudnn", "gpu-nvrtc"]
