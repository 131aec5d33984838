"""A missing name that no table dates: a slip, a fork, a damaged install or another version."""

import re

from torchkiln.core.findings import Finding, Severity
from torchkiln.diagnosis.api_history import is_covered
from torchkiln.diagnosis.facts import package_name
from torchkiln.diagnosis.fixes import extensions, torch_builds
from torchkiln.diagnosis.fixes.shell import PIP
from torchkiln.diagnosis.providers import provider_of
from torchkiln.diagnosis.rules.changes import CODES
from torchkiln.diagnosis.rules.scene import Scene
from torchkiln.diagnosis.rules.wording import finding
from torchkiln.knowledge.frameworks import DETECTRON2

# These use other packages' names on someone else's behalf.
GO_BETWEENS = (
    r"importlib|/pickle\.py|serialization\.py|find_class|/pip/|_in_process|build_meta|__getattr__|build_from_cfg"
)
_TYPED_BY_HAND = r"Cell In|Input In|<ipython-input|<stdin>"
# Projects often give a folder of their own one of these names.
_ALSO_FOLDER_NAMES = ("datasets", "lightning", "hydra", "yaml", "packaging", "requests", "regex", "wheel")
# These import none of their parts, so code that misses one forgot to import it.
_IMPORT_NO_PARTS = (DETECTRON2.name, "pytorch3d")
_NO_RELEASE_DIFFERS = (
    "No release is known to have added or removed it, so suspect a slip, a fork or a very old release."
)
_OPENMMLAB = (
    "OpenMMLab's two generations do not mix. Code that imports mmengine needs mmcv 2 and mmdet 3. Other code needs "
    "mmcv-full 1, mmdet 2, and mmsegmentation or mmpose before 1."
)


def unknown_name(scene: Scene, dotted: str) -> Finding | None:
    """A name that no table knows, missing from a package that is known or is seen to be installed."""
    hit, top, user = scene.hit, dotted.partition(".")[0], scene.raised_in
    package, is_attribute = _package_of(dotted), "attribute" in hit.text.lower()
    is_installed = bool(re.search(rf"-packages[/\\]{re.escape(top)}[/\\.]", hit.rest))
    is_own_file = not is_installed and re.search(r"\(\S+\.py\)", hit.rest) and not extensions.find(top)
    # A known package's own subfolder is a checkout of it, not a file that happens to share its name.
    is_own_file = is_own_file and not (package and dotted.count(".") > 1 and top not in _ALSO_FOLDER_NAMES)
    is_by_request = re.search(GO_BETWEENS, hit.frame) or "getattr(" in hit.before[-200:]
    is_unimported = top in _IMPORT_NO_PARTS and dotted.count(".") == 1 and is_attribute and not user
    is_circular = "partially initialized" in hit.line
    is_a_packages = "." in dotted and (package or is_installed) and not is_own_file
    if not is_a_packages or is_by_request or is_unimported or is_circular:
        return None
    package = package or package_name(top)
    code = {**CODES, "pillow": "pillow-too-new"}.get(package, "package-version-conflict")
    if (user, package) == ("torchvision", "torch"):
        return other_torchvision(scene, dotted)
    severity: Severity = "error"
    message = f"{user or 'This code'} uses {dotted}, which the installed {package} does not have."
    if user == top:
        message = f"{package} misses its own {dotted}, so its folder may hold files of two versions."
        again = torch_builds.reinstall(scene.stack) if top.startswith("torch") else f"{PIP} {package}"
        again = extensions.rebuild(scene.stack, package) if extensions.find(top) else again
        fix = f"python -m pip uninstall -y {package}  # until none is left; then delete its folder\n{again}"
        fix += "\nIn a notebook, first restart the kernel: it keeps modules from before an install."
    elif user:
        fix = (
            f"The two are from different times. Take the {package} that {user} asks for: see python -m pip check.\n"
            f"{_newer_or_older(scene, package)}\nIn a notebook, restart the kernel after any install."
        )
    else:
        fix = f"Check the name's spelling. If it is right, the code is for another {package}.\n"
        fix += _newer_or_older(scene, package)
        # In the user's own code it may be a slip of the pen, and an attribute is mistyped more often than an import.
        # A private name is written by libraries, whose frames may have been left out of the paste.
        is_import = not is_attribute or ("._" in dotted and not hit.frame)
        is_sure = is_import and "Did you mean" not in hit.rest and (is_installed or top not in _ALSO_FOLDER_NAMES)
        # Had a public name come or gone, the package's history would as a rule have it.
        if is_covered(package) and "._" not in dotted and "unknown location" not in hit.line:
            is_sure, fix = False, f"{_NO_RELEASE_DIFFERS}\n{fix}"
        is_typed = not hit.frame and re.search(_TYPED_BY_HAND, hit.traceback)
        severity = "error" if is_sure and not is_typed else "warning"
    return finding_at(scene, code, severity, message, fix, package)


def _newer_or_older(scene: Scene, package: str) -> str:
    newer = torch_builds.newest(scene.stack) if package in ("torch", "torchvision") else f"{PIP} --upgrade {package}"
    older = f"take a release from its time, out of: python -m pip index versions {package}"
    if extension := extensions.find(package):
        # Without the installed version, which would be kept.
        newer = extensions.from_source(scene.stack.with_facts(packages=()), package)
        older = extension.earlier or "compile the release from its time"
    own_copy = f"If its project brings its own copy of {package}, install that."
    ways = f"If the code is newer: {newer}\nIf it is older: {older}\n{own_copy}"
    return f"{ways}\n{_OPENMMLAB}" if package.startswith("mm") else ways


def _package_of(dotted: str) -> str:
    top = dotted.partition(".")[0]
    if top in ("setuptools", "pkg_resources", "distutils"):
        return "setuptools"
    if extension := extensions.find(top):
        return extension.name
    return top if top == "torch" else package_name(provider_of(".".join(dotted.split(".")[:2])) or provider_of(top))


def finding_at(scene: Scene, code: str, severity: Severity, message: str, fix: str, *packages: str) -> Finding:
    return finding(code, severity, message, (scene.hit.line, scene.hit.frame, *scene.stack.show(*packages)), fix)


def other_torchvision(scene: Scene, dotted: str) -> Finding:
    message = f"torchvision uses {dotted}, which this torch does not have, so it belongs to another torch."
    fix = torch_builds.reinstall(scene.stack)
    return finding_at(scene, "torchvision-mismatch", "error", message, fix, "torchvision", "torch")
