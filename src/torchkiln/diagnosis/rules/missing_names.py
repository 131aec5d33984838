"""A module, attribute or argument that is not there: never installed, since removed, or not yet added."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from torchkiln.core.findings import Finding, Severity
from torchkiln.diagnosis.api_history import lifetime_of_name
from torchkiln.diagnosis.facts import package_name
from torchkiln.diagnosis.fixes import extensions, torch_builds
from torchkiln.diagnosis.fixes.shell import PIP
from torchkiln.diagnosis.providers import provider_of
from torchkiln.diagnosis.rules.changes import (
    CODES,
    Change,
    change_of,
    changes,
    code_of,
    explains,
    listed_changes,
    member_lifetime,
)
from torchkiln.diagnosis.rules.fields import fill
from torchkiln.diagnosis.rules.scene import Scene, checkouts_in
from torchkiln.diagnosis.rules.wording import finding
from torchkiln.knowledge.frameworks import DETECTRON2
from torchkiln.knowledge.versions import numbers

# These use other packages' names on someone else's behalf.
_GO_BETWEENS = (
    r"importlib|/pickle\.py|serialization\.py|find_class|/pip/|_in_process|build_meta|__getattr__|build_from_cfg"
)
_TYPED_BY_HAND = r"Cell In|Input In|<ipython-input|<stdin>"
# Projects often give a folder of their own one of these names.
_ALSO_FOLDER_NAMES = ("datasets", "lightning", "hydra", "yaml", "packaging", "requests", "regex", "wheel")
# These import none of their parts, so code that misses one forgot to import it.
_IMPORT_NO_PARTS = (DETECTRON2.name, "pytorch3d")
_OPENMMLAB = (
    "OpenMMLab's two generations do not mix. Code that imports mmengine needs mmcv 2 and mmdet 3. Other code needs "
    "mmcv-full 1, mmdet 2, and mmsegmentation or mmpose before 1."
)


def look_up(scene: Scene, *, guessing: bool) -> Finding | None:
    """The row's patterns have captured a `name`, and perhaps the module, class or function that is its `owner`.

    A row for an argument, or for an attribute of an object, also captures `member`.
    """
    dotted = ".".join(filter(None, (scene.values.get("owner"), scene.values["name"]))).strip(".")
    if guessing and "member" in scene.values:
        return _member_in_history(scene)
    if guessing:
        return _name_in_history(scene, dotted) or _unknown_name(scene, dotted)
    listed = _known_name(scene, dotted, listed_changes(dotted))
    return (
        listed
        if "owner" in scene.values
        else _latest_addition(scene, dotted) or listed or _not_installed(scene, dotted)
    )


def _latest_addition(scene: Scene, module: str) -> Finding | None:
    """A line that imports from a missing module may ask for a name that came later than the module did."""
    line = re.search(rf"from {re.escape(module)} import ([\w, ]+)\s*$", scene.hit.traceback.rpartition("\n")[0])
    names = [f"{module}.{name}" for name in re.findall(r"\w+", line[1])] if line else []
    added = [(change, name) for change in changes() if change.added for name in names if name in change.names]
    if not added:
        return None
    change, name = max(added, key=lambda pair: numbers(pair[0].version))
    return _known_name(scene, name, [(change, change.names[name])])


def removal_of(scene: Scene, dotted: str) -> Finding | None:
    removals = [pair for pair in listed_changes(dotted) if pair[0].removed]
    return _known_name(scene, dotted, removals)


def _known_name(scene: Scene, dotted: str, among: Iterable[tuple[Change, str]]) -> Finding | None:
    fitting = (pair for pair in among if explains(pair[0], scene.stack))
    return next((_changed(scene, change, dotted, instead) for change, instead in fitting), None)


def _name_in_history(scene: Scene, dotted: str) -> Finding | None:
    """A package that misses a name of its own, or one that it has not come to yet, is not just of another version."""
    module, _, name = dotted.rpartition(".")
    if _raised_in(scene) == dotted.partition(".")[0] or re.search(
        "partially initialized|unknown location", scene.hit.line
    ):
        return None
    lifetime = lifetime_of_name(module, name, only_modules="owner" not in scene.values)
    if lifetime is None or (change := change_of(lifetime, dotted, scene.stack)) is None:
        return None
    found = _changed(scene, change, dotted, change.names[dotted], _seen_in(change))
    if lifetime.is_module and not change.removed and "attribute" in scene.hit.text.lower():
        fix = f"It is a module, so the code must first run: import {dotted}\nIf that fails: {found.fix}"
        return replace(found, severity="warning", fix=fix)
    return found


def _member_in_history(scene: Scene) -> Finding | None:
    """A warning: the error does not say whose class or function it is, and the user may have one of that name."""
    if (known := member_lifetime(scene)) and (change := change_of(known[1], known[0], scene.stack)):
        return replace(_changed(scene, change, known[0], "", _seen_in(change)), severity="warning")
    return None


def _seen_in(change: Change) -> str:
    """Releases on each side may offer the name in ways that their source does not show, so no more is claimed."""
    return " and ".join(
        filter(None, (change.added and f"from {change.added}", change.removed and f"before {change.removed}"))
    )


def _changed(scene: Scene, change: Change, dotted: str, instead: str, seen_in: str = "") -> Finding:
    package, version, user = change.package, change.version, _raised_in(scene)
    if (user, package) == ("torchvision", "torch"):
        return _other_torchvision(scene, dotted)
    shown = "Python" if package == "python" else package
    user = "" if user == package or re.search(_GO_BETWEENS, scene.hit.frame) else user
    if seen_in:
        message = f"{shown} has {dotted} in its releases {seen_in}, and {user or 'this code'} uses it with another."
    elif change.removed:
        message = f"{shown} {version} removed {dotted}, which {user or 'this code'} still uses."
    else:
        message = f"{dotted} came with {shown} {version}, and {user or 'this code'} uses it with an older one."
    return _finding(scene, code_of(change), "error", message, _ways_out(scene, change, user, instead), package)


def _ways_out(scene: Scene, change: Change, user: str, instead: str) -> str:
    """Change the package's version, the code that uses the name, or the package that holds that code."""
    if change.package == "python":
        pin = f"Use an environment with a Python {'before' if change.removed else 'from'} {change.version}."
    else:
        pin = "\n".join(fill(f"{{pin:{change.package}{change.wanted}}}", scene))
    cannot_pin = pin.startswith("No such")
    edit = f"In the code, use {instead}." if instead else ""
    holder = user or ("" if instead else "the package or project that uses it")
    update = f"Update {holder}, if a later release has mended this." if holder and change.removed else ""
    if update and user == DETECTRON2.name:
        main = f"Take detectron2's main branch, which has mended this: {extensions.from_source(scene.stack, user)}"
        update = "" if extensions.old_tag(scene.stack, user) else main
    # Going back to an older torch or Python undoes much else, so it comes last.
    is_drastic = cannot_pin or (change.removed and change.package.startswith(("torch", "python")))
    first, *others = filter(None, (edit, update, pin) if is_drastic else (pin, edit, update))
    return "\n".join([first, *(way if way == pin and cannot_pin else f"Or: {way}" for way in others)])


def _other_torchvision(scene: Scene, dotted: str) -> Finding:
    message = f"torchvision uses {dotted}, which this torch does not have, so it belongs to another torch."
    fix = torch_builds.reinstall(scene.stack)
    return _finding(scene, "torchvision-mismatch", "error", message, fix, "torchvision", "torch")


def _not_installed(scene: Scene, module: str) -> Finding | None:
    top = module.partition(".")[0]
    if "serialization" in scene.hit.frame:
        return None  # a pickled model names the modules of whoever saved it
    if "Failed to initialize NumPy" in scene.hit.line and scene.holds("isolated"):
        return None  # torch says this in every isolated build, and goes on
    if module == top and (extension := extensions.find(top)):
        name, versions = extension.name, Scene(scene.hit, scene.stack, extension.name).generation
        fix = extensions.rebuild(scene.stack.with_facts(absent=(name,)), name, versions=versions)
        return _finding(scene, "package-missing", "error", f"{extension.name} is not installed for this Python.", fix)
    if not (wanted := provider_of(module)):
        return None
    if wanted in extensions.RELEASED_WITH_TORCH:
        fix = torch_builds.reinstall(scene.stack.with_facts(absent=("torch",)), companion=wanted)
    else:
        fix = "\n".join(fill(f"{{pin:{wanted}}}", scene))
    if (scene.holds("build") and "setup.py" in scene.hit.traceback + scene.hit.frame) or scene.holds("isolated"):
        fix += "" if "--no-build-isolation" in fix else "\nThen repeat the install with --no-build-isolation."
        return _finding(scene, "build-tool-missing", "error", f"The build imports {module}, and cannot see it.", fix)
    return _finding(scene, "package-missing", "error", f"{wanted} is not installed for this Python.", fix)


def _unknown_name(scene: Scene, dotted: str) -> Finding | None:
    """A name that no table knows, missing from a package that is known or is seen to be installed."""
    hit, top, user = scene.hit, dotted.partition(".")[0], _raised_in(scene)
    package, is_attribute = _package_of(dotted), "attribute" in hit.text.lower()
    is_installed = bool(re.search(rf"-packages[/\\]{re.escape(top)}[/\\.]", hit.rest))
    is_own_file = not is_installed and re.search(r"\(\S+\.py\)", hit.rest) and not extensions.find(top)
    # A known package's own subfolder is a checkout of it, not a file that happens to share its name.
    is_own_file = is_own_file and not (package and dotted.count(".") > 1 and top not in _ALSO_FOLDER_NAMES)
    is_by_request = re.search(_GO_BETWEENS, hit.frame) or "getattr(" in hit.before[-200:]
    is_unimported = top in _IMPORT_NO_PARTS and dotted.count(".") == 1 and is_attribute and not user
    is_circular = "partially initialized" in hit.line
    if (
        "." not in dotted
        or not (package or is_installed)
        or is_own_file
        or is_by_request
        or is_unimported
        or is_circular
    ):
        return None
    package = package or package_name(top)
    code = {**CODES, "pillow": "pillow-too-new"}.get(package, "package-version-conflict")
    if (user, package) == ("torchvision", "torch"):
        return _other_torchvision(scene, dotted)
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
        is_typed = not hit.frame and re.search(_TYPED_BY_HAND, hit.traceback)
        severity = "error" if is_sure and not is_typed else "warning"
    return _finding(scene, code, severity, message, fix, package)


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


def _raised_in(scene: Scene) -> str:
    """The installed package whose code raised the error. Empty for the user's own code."""
    if "in __getattr__" in scene.hit.frame:
        return ""  # a package raises there for whoever asked it for the name
    found = re.search(r"-packages/([A-Za-z]\w{0,60})[/.]", scene.hit.plain_frame)
    return found[1] if found else next(iter(checkouts_in(scene.hit.plain_frame)), "")


def _finding(scene: Scene, code: str, severity: Severity, message: str, fix: str, *packages: str) -> Finding:
    return finding(code, severity, message, (scene.hit.line, scene.hit.frame, *scene.stack.show(*packages)), fix)
