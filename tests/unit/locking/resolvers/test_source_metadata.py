"""Requirements are read, never run."""

import shutil

import pytest

from torchkiln.core.errors import BadInput
from torchkiln.locking.resolvers.source_metadata import read_metadata, read_tree

SETUP_THAT_NEEDS_TORCH = """
import setuptools, torch
BASE = ["numpy", "Pillow>=7.1"]  # a comment
raise SystemExit("this was run")
setuptools.setup(
    name="My_Ops",
    version=get_version(),
    install_requires=BASE + ["dataclasses; python_version<'3.7'", chosen_at_run_time()],
    setup_requires=["cython"],
    extras_require={"all": ["scipy"]},
)
"""


def test_a_setup_script_gives_its_literals():
    tree = {"setup.py": SETUP_THAT_NEEDS_TORCH, "my_ops/__init__.py": '__version__ = "0.6"\n'}
    found = read_metadata(tree, "my-ops")
    assert (found.name, found.version) == ("My_Ops", "0.6")
    assert found.requires == ("numpy", "Pillow>=7.1", 'dataclasses; python_version < "3.7"')
    assert found.build_requires == ("setuptools>=40.8.0", "wheel", "cython")


@pytest.mark.parametrize(
    "tree",
    [
        {"pyproject.toml": '[project]\nname = "ops"\nversion = "1.0"\ndependencies = ["scipy>=1"]'},
        {
            "pyproject.toml": '[project]\nversion = "1.0"\n[tool.setuptools.dynamic]\ndependencies = {file = "r.txt"}',
            "r.txt": "# needs\nscipy>=1  # sparse\n",
        },
        {"setup.py": "", "setup.cfg": "[metadata]\nversion = 1.0\n[options]\ninstall_requires =\n  scipy>=1\n"},
        {"setup.py": "", "PKG-INFO": "Name: ops\nVersion: 1.0\nRequires-Dist: scipy>=1\n"},
        {"setup.py": "", "PKG-INFO": "Version: 1.0\n", "ops.egg-info/requires.txt": "scipy>=1\n\n[test]\npytest\n"},
        {"setup.py": "V = '1.0'\nsetup(version=V, install_requires='scipy>=1')"},
    ],
)
def test_each_place_that_states_requirements(tree):
    found = read_metadata(tree, "ops")
    assert (found.version, found.requires) == ("1.0", ("scipy>=1",))


def test_what_cannot_be_read_stays_unknown():
    tree = {"setup.py": "print 'old'", "setup.cfg": "[metadata]\nversion = attr: ops.version\n"}
    found = read_metadata(tree, "ops")
    assert (found.name, found.version, found.requires) == (None, None, ())


@pytest.mark.parametrize(
    ("tree", "message"),
    [
        ({"ops/setup.py": ""}, "Name their folder in `subdirectory`"),
        ({"pyproject.toml": "[project"}, "cannot be read"),
        ({"pyproject.toml": "project = 1"}, "cannot be read"),
        ({"setup.py": "setup(install_requires=['not a requirement'])"}, "cannot be read"),
    ],
)
def test_bad_sources_are_named(tree, message):
    with pytest.raises(BadInput, match=message):
        read_metadata(tree, "ops")


@pytest.mark.parametrize("kind", ["gztar", "zip"])
@pytest.mark.parametrize("top", ["ops-1.0", "."])
def test_an_archive_may_have_a_top_folder_or_none(tmp_path, kind, top):
    (tmp_path / "all" / top / "native").mkdir(parents=True)
    (tmp_path / "all" / top / "native/setup.py").write_text("inner")
    (tmp_path / "all" / top / "setup.py").write_text("outer")
    archive = tmp_path / shutil.make_archive(tmp_path / "ops", kind, tmp_path / "all")
    assert read_tree(archive, "")["setup.py"] == "outer"
    assert read_tree(archive, "native") == {"setup.py": "inner"}


def test_a_damaged_archive_is_bad_input(tmp_path):
    (tmp_path / "ops.tar.gz").write_text("<html>")
    with pytest.raises(BadInput, match="is no archive"):
        read_tree(tmp_path / "ops.tar.gz", "")
