"""Runs actionlint (with shellcheck) and zizmor on a repository's workflows, offline. Default: this repository."""

import subprocess
import sys
from pathlib import Path

from torchkiln.core.host import Host
from torchkiln.fetching.tools import ensure_tool


def main(root: Path) -> int:
    programs = ensure_tool(Host(), "workflow-lint") / "bin"
    workflows = sorted(root.glob(".github/workflows/*.yml"))
    commands: list[list[str | Path]] = [
        [programs / "actionlint", "-shellcheck", programs / "shellcheck", *workflows],
        [Path(sys.executable).with_name("zizmor"), "--offline", "--quiet", "--persona=pedantic", root / ".github"],
    ]
    return max(subprocess.run(command, cwd=root, check=False).returncode for command in commands)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).absolute() if sys.argv[1:] else Path(__file__).absolute().parent.parent))
