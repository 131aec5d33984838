"""Checks of what is installed: its versions against the lock, its binaries, and the output of collect_env."""

from __future__ import annotations

import importlib.util
import platform
import re
import subprocess
import sys
from collections.abc import Collection

from ..failure import require
from ..installed import installed_packages
from .context import Context

_INSTALLERS = {"conda": "conda", "deb": "deb", "wheel": "pip", "sdist": "pip", "source": "pip"}


def check_versions(context: Context) -> str:
    locked = context.settings.expected.get("packages", [])
    require(locked, "image.json lists no packages")
    installed = installed_packages()
    differences = compare_with_lock(locked, installed)
    names = {_key(package["name"]) for package in locked}
    extra = sorted(each["name"] for each in installed if each["kind"] != "deb" and _key(each["name"]) not in names)
    context.measurements.update(locked=len(locked), differences=differences, not_in_lock=extra)
    require(not differences, "; ".join(differences))
    return f"all {len(locked)} packages equal the lock" + (f"; {len(extra)} more are not in it" if extra else "")


def compare_with_lock(locked: list[dict[str, str]], installed: list[dict[str, str]]) -> list[str]:
    by_name: dict[tuple[str, str], list[dict[str, str]]] = {}
    for package in installed:
        by_name.setdefault((package["kind"], _key(package["name"])), []).append(package)
    locked_keys = {(_INSTALLERS[package["kind"]], _key(package["name"])) for package in locked}
    differences = []
    for package in locked:
        name, version, installer = package["name"], package["version"], _INSTALLERS[package["kind"]]
        found = by_name.get((installer, _key(name)), [])
        if installer == "conda":
            found = [each for each in found if each["name"] == name]  # to conda, a_b and a-b are two packages
            if ("pip", _key(name)) not in locked_keys:
                found += by_name.get(("pip", _key(name)), [])  # pip may have written over it
        if not found:
            differences.append(f"{name} is missing; the lock has {version}")
        for each in found:
            if each["kind"] != installer:
                differences.append(f"{name} is {each['version']} from pip; the lock has {version} from conda")
            elif version and _plain(each["version"]) != _plain(version):
                differences.append(f"{name} is {each['version']}; the lock has {version}")
            elif installer == "conda" and f"-{each['build']}." not in package["filename"]:
                differences.append(f"{name} is build {each['build']}; the lock has {package['filename']}")
    return differences


def check_requirements(context: Context) -> str:
    """`pip check`. It tells what a later `pip install` would try to change, and what an import may miss."""
    command = [sys.executable, "-m", "pip", "--disable-pip-version-check", "--no-cache-dir", "check"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", check=False)
    if done.returncode == 0:
        return "pip check finds every requirement met"
    complaints = done.stdout.strip().splitlines()
    require(complaints, f"pip check failed: {' '.join(done.stderr.split())[-200:]}\n{done.stderr}")
    has_opencv = importlib.util.find_spec("cv2") is not None
    real = real_complaints(complaints, context.settings.expected.get("conda_extras", ()), has_opencv)
    context.measurements["complaints"] = complaints
    require(not real, " ".join(real))
    return f"pip check objects only to what it cannot judge: {' '.join(complaints)}"[:300]


def real_complaints(complaints: list[str], conda_extras: Collection[str], has_opencv: bool) -> list[str]:
    """conda's solver, not pip's, answers for conda packages that the user added. Any OpenCV serves for another."""
    return [
        line
        for line in complaints
        if _key(line.partition(" ")[0]) not in conda_extras
        and not (has_opencv and re.search(r" requires opencv-python(-headless)?, which is not installed", line))
    ]


def check_binaries(context: Context) -> str:
    from ..binaries import inspect

    result = context.attachments["binaries"] = inspect(dict(context.settings.expected))
    require(not result["problems"], "; ".join(problem["message"] for problem in result["problems"]))
    return "every library and symbol resolves"


def check_collect_env(context: Context) -> str:
    """collect_env succeeds on a broken install too, so its rows are checked."""
    expected = context.settings.expected
    texts = context.attachments["collect_env"] = {}
    import torch
    import torchvision
    from torch.utils.collect_env import get_pretty_env_info

    texts["torch"] = get_pretty_env_info()
    if context.has_detectron2:
        from detectron2.utils.collect_env import collect_env_info

        texts["detectron2"] = collect_env_info()
        broken = re.search(
            r"^detectron2\S* +(not built correctly|failed to|imported a wrong).*", texts["detectron2"], re.M
        )
        require(not broken, " ".join(broken.group().split()) if broken else "")
    require(f"PyTorch version: {torch.__version__}" in texts["torch"], "torch's collect_env names another torch")
    # The installers' records can be right while other files are imported.
    imported = {"python": platform.python_version(), "torch": torch.__version__, "torchvision": torchvision.__version__}
    for name, version in imported.items():
        wanted = str(expected.get(name) or version)
        require(_line(version) == _line(wanted), f"the imported {name} is {version}; the lock has {wanted}")
    cuda = f"CUDA {torch.version.cuda}" if torch.version.cuda else "no CUDA"
    return f"torch {torch.__version__}, torchvision {torchvision.__version__}, {cuda}"


def _key(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def _plain(version: str) -> str:
    """1.0 and 1.0.0 are one version, and so are 2024.01 and 2024.1."""
    return re.sub(r"(\.0)+(?=$|\+)", "", re.sub(r"(?<![0-9])0+(?=[0-9])", "", version.lower()))


def _line(version: str) -> list[str]:
    return str(version).split(".")[:2]
