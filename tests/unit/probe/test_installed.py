import json
import shutil

import pytest

from torchkiln.probe.checks.environment import compare_with_lock
from torchkiln.probe.installed import debian_packages, python_packages

SITE = "lib/python3.9/site-packages"
LOCK = [
    {"name": "torchvision", "version": "0.10.1", "kind": "conda", "filename": "torchvision-0.10.1-cuda_0.conda"},
    {"name": "typing_extensions", "version": "4.1", "kind": "conda", "filename": "typing_extensions-4.1-a_0.conda"},
    {"name": "typing-extensions", "version": "4.1", "kind": "conda", "filename": "typing-extensions-4.1-b_0.conda"},
    {"name": "ml-dtypes", "version": "0.5", "kind": "wheel", "filename": "ml_dtypes-0.5-py3-none-any.whl"},
]


def pip_install(prefix, name, version):
    folder = prefix / SITE / f"{name}-{version}.dist-info"
    folder.mkdir(parents=True)
    (folder / "METADATA").write_text(f"Name: {name}\nVersion: {version}\n")
    return folder


def conda_install(prefix, name, version, build, calls_itself=None):
    files = [str(pip_install(prefix, name, calls_itself).relative_to(prefix) / "METADATA")] if calls_itself else []
    (prefix / "conda-meta").mkdir(exist_ok=True)
    record = {"name": name, "version": version, "build": build, "files": files}
    (prefix / "conda-meta" / f"{name}.json").write_text(json.dumps(record))


@pytest.fixture
def prefix(tmp_path):
    conda_install(tmp_path, "torchvision", "0.10.1", "cuda_0", calls_itself="0.10.0a0")
    conda_install(tmp_path, "typing_extensions", "4.1", "a_0", calls_itself="4.1")
    conda_install(tmp_path, "typing-extensions", "4.1", "b_0")
    pip_install(tmp_path, "ml_dtypes", "0.5.0")
    return tmp_path


def differences(prefix):
    return compare_with_lock(LOCK, python_packages(prefix, [prefix / SITE]))


def test_a_faithful_install_and_additions_to_it_equal_the_lock(prefix):
    pip_install(prefix, "timm", "1.0")
    assert differences(prefix) == []


def test_pip_replacing_a_conda_package_is_seen(prefix):
    shutil.rmtree(prefix / SITE / "torchvision-0.10.0a0.dist-info")
    assert differences(prefix) == ["torchvision is missing; the lock has 0.10.1"]
    pip_install(prefix, "torchvision", "0.10.1")
    assert differences(prefix) == ["torchvision is 0.10.1 from pip; the lock has 0.10.1 from conda"]


def test_another_build_or_version_is_seen(prefix):
    conda_install(prefix, "typing-extensions", "4.1", "c_0")
    pip_install(prefix, "ml_dtypes", "0.50")
    assert differences(prefix) == [
        "typing-extensions is build c_0; the lock has typing-extensions-4.1-b_0.conda",
        "ml-dtypes is 0.50; the lock has 0.5",
    ]


def test_a_removed_debian_package_is_not_installed(tmp_path):
    (tmp_path / "status").write_text(
        "Package: git\nStatus: install ok installed\nVersion: 1:2.39\n\n"
        "Package: sudo\nStatus: deinstall ok config-files\nVersion: 1.9\n"
    )
    assert [(each["name"], each["version"]) for each in debian_packages(tmp_path / "status")] == [("git", "1:2.39")]


def test_a_damaged_conda_record_does_not_hide_the_others(prefix):
    (prefix / "conda-meta" / "cut-1-0.json").write_text('{"name": "cu')
    assert differences(prefix) == []


def test_pip_overwriting_the_same_version_changes_the_origin(prefix):
    (prefix / SITE / "torchvision-0.10.0a0.dist-info" / "INSTALLER").write_text("pip\n")
    origins = {row["name"]: row.get("origin") for row in python_packages(prefix, [prefix / SITE])}
    assert (origins["torchvision"], origins["typing_extensions"]) == ("wheel", "conda")
