import shutil
import subprocess
import sys

import pytest

from torchkiln.core.project import bundled

pytestmark = pytest.mark.quick


def lint(root):
    script = bundled().root / "scripts/lint_workflows.py"
    return subprocess.run([sys.executable, script, root], capture_output=True, text=True)


def test_the_workflows_are_clean():
    done = lint(bundled().root)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("needs.gpu.result", "needs.gpus.result", '"gpus" is not defined'),
        ('export "$ID"', "export $ID", "SC2086"),
        ("persist-credentials: false", "fetch-depth: 1", "artipacked"),
    ],
)
def test_each_linter_can_complain(tmp_path, old, new, complaint):
    path = shutil.copytree(bundled().root / ".github", tmp_path / ".github") / "workflows/image.yml"
    path.write_text(path.read_text().replace(old, new))
    done = lint(tmp_path)
    assert done.returncode
    assert complaint in done.stdout
