"""Adds `doctor`'s findings to the error of a source that did not build."""

import textwrap

from torchkiln.building.failed_step import SourceDidNotBuild
from torchkiln.core.findings import Finding
from torchkiln.diagnosis.facts import Facts, Package, package_name
from torchkiln.diagnosis.rules.diagnosis import explain_error
from torchkiln.engines.protocol import BuildFailed
from torchkiln.knowledge.catalog import Knowledge
from torchkiln.locking.lockfile import Lock

ADVICE = (
    "The build has no network: what it imports or downloads must be in its [build-system] requires or the entry's "
    "extras. `patches` can mend its code, and its `env` can set variables such as MAX_JOBS. "
    "Add --verbose to see all of its output."
)


def with_findings(error: SourceDidNotBuild, lock: Lock, knowledge: Knowledge) -> BuildFailed:
    findings = [each for each in explain_error(error.output, _facts(lock), knowledge) if each.severity == "error"]
    return BuildFailed("\n".join([str(error), *map(_text, findings), ADVICE]))


def _facts(lock: Lock) -> Facts:
    packages = tuple(
        Package(name=name, version=file.version, cuda=lock.stack.cuda if name == "torch" else None)
        for file in lock.installed
        if file.kind not in ("deb", "source") and (name := package_name(file.name))
    )
    return Facts(
        packages=packages, python=lock.stack.python, platform="linux", toolkit=lock.request.nvcc or "", exercised=True
    )


def _text(finding: Finding) -> str:
    fix = textwrap.indent(f"\nfix: {finding.fix}", "    ") if finding.fix else ""
    return f"doctor [{finding.code}] {finding.message}{fix}"
