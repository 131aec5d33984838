"""pyproject.toml and noxfile.py declare what is imported."""

import ast
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from torchkiln.core.project import bundled

ROOT = bundled().root
RUNS_IN_IMAGES = {"probe", "in_image", "examination.py"}


def declared(requirements):
    return {canonicalize_name(Requirement(line).name) for line in requirements}


def distributions(modules):
    providers = packages_distributions()
    names = {module.partition(".")[0] for module in modules} - sys.stdlib_module_names - {"torchkiln"}
    # Of types-PyYAML and PyYAML, only the second provides the module.
    found = {canonicalize_name(each) for name in names for each in providers.get(name, [name])}
    return {name for name in found if not name.startswith("types-")}


def test_the_dependencies_are_exactly_what_the_source_imports():
    modules = set()
    for path in (ROOT / "src").rglob("*.py"):
        if RUNS_IN_IMAGES.isdisjoint(path.relative_to(ROOT).parts):
            for node in ast.walk(ast.parse(path.read_text())):
                if isinstance(node, ast.Import):
                    modules |= {alias.name for alias in node.names}
                elif isinstance(node, ast.ImportFrom) and not node.level:
                    modules.add(node.module)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert distributions(modules) == declared(project["dependencies"])


def test_the_noxfile_declares_what_loading_the_matrix_imports():
    script = (
        "import pathlib, sys; before = set(sys.modules)\n"
        "from torchkiln.matrix.load import load_matrix; load_matrix(pathlib.Path('matrix.yaml'))\n"
        "print(*(name for name in set(sys.modules) - before if getattr(sys.modules[name], '__file__', None)))"
    )
    modules = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    inline = tomllib.loads(re.search(r"^# (dependencies = .*)", (ROOT / "noxfile.py").read_text(), re.MULTILINE)[1])
    # msgspec uses typing_extensions only where it is installed.
    needed = distributions(name for name in modules if not name.startswith(("_sysconfigdata", "typing_extensions")))
    assert needed | {"nox"} == declared(inline["dependencies"])
