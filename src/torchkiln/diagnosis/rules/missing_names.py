"""A module, attribute or argument that is not there: never installed, since removed, or not yet added."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from torchkiln.core.findings import Finding
from torchkiln.diagnosis.api_history import lifetime_of_name
from torchkiln.diagnosis.fixes import extensions, torch_builds
from torchkiln.diagnosis.providers import provider_of
from torchkiln.diagnosis.rules.changes import (
    Change,
    change_of,
    changes,
    code_of,
    explains,
    listed_changes,
    listed_under,
    member_lifetime,
)
from torchkiln.diagnosis.rules.fields import fill
from torchkiln.diagnosis.rules.scene import Scene
from torchkiln.diagnosis.rules.unknown_names import GO_BETWEENS, finding_at, other_torchvision, unknown_name
from torchkiln.knowledge.frameworks import DETECTRON2
from torchkiln.knowledge.versions import numbers


def look_up(scene: Scene, *, guessing: bool) -> Finding | None:
    """The row's patterns have captured a `name`, and perhaps the module, class or function that is its `owner`.

    A row for an argument, or for an attribute of an object, also captures `member`. One for an import whose module the
    text does not show captures `bare`.
    """
    dotted = ".".join(filter(None, (scene.values.get("owner"), scene.values["name"]))).strip(".")
    if guessing and "member" in scene.values:
        return _member_in_history(scene)
    if guessing and "bare" in scene.values:
        return _name_without_its_module(scene, dotted)
    if guessing:
        return _name_in_history(scene, dotted) or unknown_name(scene, dotted)
    listed = None if _misses_its_own(scene, dotted) else _known_name(scene, dotted, listed_changes(dotted))
    if "owner" in scene.values:
        return listed
    return _latest_addition(scene, dotted) or listed or _not_installed(scene, dotted)


def _misses_its_own(scene: Scene, dotted: str) -> bool:
    """No release lacks what it uses itself, so the package is then damaged, and not just of another version."""
    return "." in dotted and scene.raised_in == dotted.partition(".")[0]


def _latest_addition(scene: Scene, module: str) -> Finding | None:
    """A line that imports from a missing module may ask for a name that came later than the module did."""
    line = re.search(rf"from {re.escape(module)} import ([\w, ]+)\s*$", scene.hit.traceback.rpartition("\n")[0])
    names = [f"{module}.{name}" for name in re.findall(r"\w+", line[1])] if line else []
    added = [(change, name) for change in changes() if change.added for name in names if name in change.names]
    if not added or "." not in module:  # a package that is absent altogether is not too old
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
    module, _, name = dotted.rpartition(".")
    if _misses_its_own(scene, dotted) or re.search("partially initialized|unknown location", scene.hit.line):
        return None
    lifetime = lifetime_of_name(module, name, only_modules="owner" not in scene.values)
    if lifetime is None:
        return None
    if (change := change_of(lifetime, dotted, scene.stack)) is None:
        return _not_the_listed_release(scene, lifetime.package, dotted)
    found = _changed(scene, change, dotted, change.names[dotted], _seen_in(change))
    if lifetime.is_module and not change.removed and "attribute" in scene.hit.text.lower():
        fix = f"It is a module, so the code must first run: import {dotted}\nIf that fails: {found.fix}"
        return replace(found, severity="warning", fix=fix)
    return found


def _not_the_listed_release(scene: Scene, package: str, dotted: str) -> Finding:
    """A warning: a submodule may only not have been imported, and some names exist only on some systems."""
    listed, top = scene.stack.package(package).version, dotted.partition(".")[0]
    message = f"The text lists {package} {listed}, which has {dotted}. So Python may have imported another {package}."
    fix = (
        f'See which, with the Python that failed: python -c "import {top}; print({top}.__version__, {top})"\n'
        "If it is another, install the listed one there, and restart Python. If not, install it again."
    )
    return finding_at(scene, "package-version-conflict", "warning", message, fix, package)


def _name_without_its_module(scene: Scene, name: str) -> Finding | None:
    """A warning, since the module is only a guess."""
    found = _known_name(scene, dotted, listed_changes(dotted)) if (dotted := listed_under(name)) else None
    return found and replace(found, severity="warning")


def _member_in_history(scene: Scene) -> Finding | None:
    """A warning: the error does not say whose class or function it is, and the user may have one of that name."""
    if (known := member_lifetime(scene)) and (change := change_of(known[1], known[0], scene.stack)):
        return replace(_changed(scene, change, known[0], "", _seen_in(change)), severity="warning")
    return None


def _seen_in(change: Change) -> str:
    """Releases on each side may offer the name in ways that their source does not show, so no more is claimed."""
    ends = {"from": change.added, "before": change.removed}
    return " and ".join(f"{word} {release}" for word, release in ends.items() if release)


def _changed(scene: Scene, change: Change, dotted: str, instead: str, seen_in: str = "") -> Finding:
    package, version, user = change.package, change.version, scene.raised_in
    if (user, package) == ("torchvision", "torch"):
        return other_torchvision(scene, dotted)
    shown = "Python" if package == "python" else package
    user = "" if user == package or re.search(GO_BETWEENS, scene.hit.frame) else user
    if seen_in:
        message = f"{shown} has {dotted} in its releases {seen_in}, and {user or 'this code'} uses it with another."
    elif change.removed:
        message = f"{shown} {version} removed {dotted}, which {user or 'this code'} still uses."
    else:
        message = f"{dotted} came with {shown} {version}, and {user or 'this code'} uses it with an older one."
    return finding_at(scene, code_of(change), "error", message, _ways_out(scene, change, user, instead), package)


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


def _not_installed(scene: Scene, module: str) -> Finding | None:
    top = module.partition(".")[0]
    if "serialization" in scene.hit.frame:
        return None  # a pickled model names the modules of whoever saved it
    if "Failed to initialize NumPy" in scene.hit.line and scene.holds("isolated"):
        return None  # torch says this in every isolated build, and goes on
    if module == top and (extension := extensions.find(top)):
        name, versions = extension.name, Scene(scene.hit, scene.stack, extension.name).generation
        fix = extensions.rebuild(scene.stack.with_facts(absent=(name,)), name, versions=versions)
        return _absent(scene, extension.name, fix)
    if not (wanted := provider_of(module)):
        return None
    if wanted in extensions.RELEASED_WITH_TORCH:
        fix = torch_builds.reinstall(scene.stack.with_facts(absent=("torch",)), companion=wanted)
    else:
        fix = "\n".join(fill(f"{{pin:{wanted}}}", scene))
    if (scene.holds("build") and "setup.py" in scene.hit.traceback + scene.hit.frame) or scene.holds("isolated"):
        fix += "" if "--no-build-isolation" in fix else "\nThen repeat the install with --no-build-isolation."
        return finding_at(scene, "build-tool-missing", "error", f"The build imports {module}, and cannot see it.", fix)
    return _absent(scene, wanted, fix)


def _absent(scene: Scene, package: str, fix: str) -> Finding:
    fix += (
        "\nIf pip says that it is there, the program runs another Python (print sys.executable), or must be restarted."
    )
    return finding_at(scene, "package-missing", "error", f"{package} is not installed for this Python.", fix)
