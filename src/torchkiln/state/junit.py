"""Evidence as JUnit XML, for the test views of CI systems."""

import re
from xml.etree import ElementTree

from torchkiln.core.findings import Finding
from torchkiln.smoke.results import CheckResult
from torchkiln.state.evidence import Evidence

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def junit(evidence: Evidence) -> bytes:
    """A run that did not pass always holds a failure, even where no single check failed."""
    checks = list(evidence.checks)
    if not evidence.passed and not any(check.status == "failed" for check in checks):
        checks.append(CheckResult(name="verdict", status="failed", reason=evidence.outcome))
    name = f"{evidence.id}.{evidence.device.key.replace('.', '_')}"
    suite = ElementTree.Element(
        "testsuite",
        name=name,
        tests=str(len(checks)),
        failures=str(sum(check.status == "failed" for check in checks)),
        errors="0",
        skipped=str(sum(check.status in ("skipped", "known-limit") for check in checks)),
        time=f"{evidence.seconds:.3f}",
        timestamp=evidence.tested_at.removesuffix("Z"),
    )
    properties = ElementTree.SubElement(suite, "properties")
    for key, value in (("digest", evidence.digest), ("device", str(evidence.device)), ("outcome", evidence.outcome)):
        ElementTree.SubElement(properties, "property", name=key, value=value)
    errors = "\n\n".join(_text(finding) for finding in evidence.findings if finding.severity != "note")
    for check in checks:
        case = ElementTree.SubElement(suite, "testcase", classname=name, name=check.name, time=f"{check.seconds:.3f}")
        if check.status == "failed":
            ElementTree.SubElement(case, "failure", message=check.reason).text = errors
        elif check.status != "passed":
            prefix = "known limit: " if check.status == "known-limit" else ""
            ElementTree.SubElement(case, "skipped", message=prefix + check.reason)
    suites = ElementTree.Element("testsuites")
    suites.append(suite)
    ElementTree.indent(suites)
    text = ElementTree.tostring(suites, encoding="unicode")
    return f'<?xml version="1.0" encoding="utf-8"?>\n{_NOT_XML.sub("", text)}\n'.encode()


def _text(finding: Finding) -> str:
    return "\n".join(filter(None, (f"[{finding.code}] {finding.message}", *finding.evidence, finding.fix)))
