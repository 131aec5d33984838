"""Fills in the {fields} of a row's cause and fix. docs/symptoms.md lists them."""

import re
from collections.abc import Callable

from torchkiln.diagnosis.facts import Package
from torchkiln.diagnosis.fixes import compilers, extensions, gpus, pins, shell, torch_builds
from torchkiln.diagnosis.providers import debian_package, module_of, package_of_program, repository_of
from torchkiln.diagnosis.rules.scene import Scene, known_package
from torchkiln.diagnosis.rules.stack import Stack, has_cuda
from torchkiln.diagnosis.rules.versions import plain
from torchkiln.knowledge import bounds
from torchkiln.knowledge.frameworks import DETECTRON2
from torchkiln.knowledge.versions import line_of

_SIDE = r"([1-9]\d{3,4})"
# A pair of numbers is a picture's size only where the text says so, or as the last two of a tensor of three channels.
_PICTURE = re.compile(
    rf"(?:(?:\b(?:image|picture|photo|resolution)s?\b[^\n\d]{{0,30}}|[(\[, ]3, ?)"
    rf"{_SIDE} ?[x\u00d7,*] ?{_SIDE}(?!\w|\.\d)"
    rf"|(?<![\w.]){_SIDE} ?[x\u00d7] ?{_SIDE} (?:image|picture|photo|pixel|px))",
    re.IGNORECASE,
)
_SETTING = re.compile(r'\w+=(?:"[^"]*"|\S*)')


def _pin(scene: Scene, requirement: str) -> str:
    command = pins.pin(scene.stack, requirement)
    return _for_the_build(scene, command) if command.startswith((shell.PIP, shell.CONDA)) else command


def _for_the_build(scene: Scene, command: str) -> str:
    """An isolated build fetches its own setuptools, NumPy and Cython, so it would not see what `command` installs."""
    if not scene.holds("isolated") or "--no-build-isolation" in command:
        return command
    command, mark, comment = command.partition("  #")
    tools = " ".join(tool for tool in ("setuptools", "wheel") if tool not in command)
    return f"{command} {tools}{mark}{comment}\nThen repeat the install with --no-build-isolation."


def _with_checkout(scene: Scene) -> Stack:
    """A checkout is rebuilt in place: it may be a project's fork, and it would hide a release that was installed."""
    stack, package = scene.stack, scene.package
    if stack.package(package).version or not scene.is_checkout:
        return stack
    return stack.with_facts(packages=(*stack.facts.packages, Package(name=package, origin="source")))


def _rebuild(scene: Scene, *settings: str) -> str:
    if scene.package == "torch" and re.search(r"-packages[/\\]torch[/\\]", scene.hit.line):
        return torch_builds.reinstall(scene.stack)  # the error names a file of torch itself
    stack, name = _with_checkout(scene), "" if scene.package in ("torch", "cv2") else scene.package
    is_listed = stack.package(name).version or stack.package(name).origin
    return extensions.rebuild(stack, name, *settings, versions="" if is_listed else scene.generation)


def _wanted_torch(scene: Scene, wanted: str) -> str:
    log = scene.hit.log
    offered = [each for hit in log.find("(from versions:")[:1] for each in re.findall(r"\d[\w.]*", hit.rest)]
    index_was_asked = log.mentions(f"/whl/{wanted.partition('+')[2]}")
    return torch_builds.nearest_to(scene.stack, wanted, offered=offered, index_was_asked=index_was_asked)


def _import_name(word: str) -> str:
    return row.modules[0].removesuffix("_full") if (row := extensions.find(word)) else module_of(word)


def _picture(scene: Scene) -> list[int]:
    found = _PICTURE.findall(scene.hit.log.text[max(0, scene.hit.start - 4000) : scene.hit.end + 1000])
    return [int(side) for side in found[-1] if side] if found else []


def _torch_cuda(scene: Scene) -> str:
    return str(scene.stack.torch.cuda) if has_cuda(scene.stack.torch) else ""


def _cuda_for_the_gpu(scene: Scene) -> str:
    toolkit = scene.stack.knowledge.first_toolkit_for(scene.values.get("capability", ""))
    return toolkit.version if toolkit else ""


def _newest_gcc(scene: Scene) -> int:
    toolkit = scene.stack.knowledge.toolkit(scene.stack.facts.toolkit or _torch_cuda(scene))
    return (toolkit and toolkit.max_gcc) or 10


def _torch_for_detectron2(scene: Scene) -> str:
    """The torch that the installed official wheel was made for."""
    wheel = scene.stack.package(DETECTRON2.name)
    stack, cuda = scene.stack, str(wheel.cuda) if has_cuda(wheel) else "11.3"
    line = line_of(wheel.built_for_torch or stack.torch.version)
    line = line if stack.knowledge.official_detectron2(line, cuda) else DETECTRON2.last_wheel_torch
    build = torch_builds.choose(stack, cuda, lambda row: row.line == line)
    return torch_builds.command(stack, build) if build and build.cuda == cuda else ""


# Each takes the scene, and what follows the colon in {name:argument}. An empty answer means "not known".
FIELDS: dict[str, Callable[[Scene, str], str]] = {
    "package": lambda scene, otherwise: scene.package or otherwise,
    "python": lambda scene, otherwise: scene.stack.python or otherwise,
    "torch": lambda scene, _: plain(scene.stack.torch.version),
    "cuda": lambda scene, _: _torch_cuda(scene),
    "built_for": lambda scene, _: scene.stack.package(scene.package).built_for_torch,
    "driver_cuda": lambda scene, _: scene.stack.facts.driver_cuda,
    "cuda_for_capability": lambda scene, _: _cuda_for_the_gpu(scene),
    "picture": lambda scene, _: "x".join(map(str, _picture(scene))),
    "mask_size": lambda scene, _: f"{sides[0] * sides[1] * 4 / 1e6:.0f} MB" if (sides := _picture(scene)) else "",
    "pip": lambda scene, _: shell.PIP,
    "export": lambda scene, settings: shell.export(scene.stack, *_SETTING.findall(settings)),
    "pin": _pin,
    "provider": lambda scene, _: known_package(scene.values["module"]),
    "import_name": lambda scene, _: _import_name(scene.values["module"]),
    "program_package": lambda scene, _: package_of_program(scene.values["program"]),
    "from_repository": lambda scene, _: (
        f'{shell.PIP} --no-build-isolation "{address}"' if (address := repository_of(scene.values["module"])) else ""
    ),
    "gpu_capability": lambda scene, _: ", ".join(scene.stack.capabilities),
    "install_torch": lambda scene, _: torch_builds.reinstall(scene.stack.with_facts(absent=("torch",))),
    "torch_for_build": lambda scene, _: torch_builds.for_a_build(scene.stack),
    "newest_torch": lambda scene, _: torch_builds.newest(scene.stack),
    "wanted_torch": _wanted_torch,
    "torch_for_cuda": lambda scene, cuda: torch_builds.for_toolkit(scene.stack, cuda),
    "reinstall_cuda_torch": lambda scene, _: (
        torch_builds.reinstall(scene.stack) if _torch_cuda(scene) else torch_builds.install_for_the_gpu(scene.stack)
    ),
    "debian": lambda scene, library: debian_package(library),
    "reinstall_torch": lambda scene, _: torch_builds.reinstall(scene.stack),
    "torch_for_gpu": lambda scene, _: torch_builds.install_for_the_gpu(scene.stack),
    "torch_for_detectron2": lambda scene, _: _torch_for_detectron2(scene),
    "rebuild": lambda scene, settings: _rebuild(scene, *_SETTING.findall(settings)),
    "get": lambda scene, _: extensions.rebuild(scene.stack.with_facts(absent=(scene.package,)), scene.package),
    "prebuilt": lambda scene, _: extensions.prebuilt(scene.stack.with_facts(absent=(scene.package,)), scene.package),
    "toolkit": lambda scene, cuda: compilers.use_toolkit(scene.stack, cuda),
    "toolkit_for_gpu": lambda scene, _: compilers.toolkit_for_the_gpu(scene.stack, scene.values.get("capability", "")),
    "arch_list": lambda scene, _: compilers.arch_list(scene.stack),
    "arch_list_here": lambda scene, _: (
        compilers.arch_list(scene.stack) if scene.stack.capabilities else 'TORCH_CUDA_ARCH_LIST=""'
    ),
    "gcc": lambda scene, major: compilers.use_gcc(scene.stack, major or _newest_gcc(scene)),
    "show_the_gpu": lambda scene, _: gpus.SHOW_THE_GPU,
    "use_the_cpu": lambda scene, _: gpus.use_the_cpu("" if scene.package.startswith("torch") else scene.package),
    "newer_driver": lambda scene, cuda: gpus.newer_driver(scene.stack, cuda or _torch_cuda(scene)),
    "past_nvrtc": lambda scene, _: gpus.past_nvrtc(scene.stack),
}


# {name} or {name:argument}. The argument may hold fields, which count as empty where they are not known.
_FIELD = re.compile(r"\{(\w+)(?::((?:[^{}]|\{[^{}]*\})*))?\}")
_CONDITION = re.compile(r"\{if:([^{}]+)\}$")


# Advice for another system is left out, unless it is all that there is.
_NOT_ON = {
    "windows": r"\bsudo |apt-file|\bbrew ",
    "mac": r"apt-get|apt-file|winget ",
    "linux": r"^(?:On a Mac|winget )",
}


def fill(template: str, scene: Scene) -> list[str]:
    """The template's lines. One with a field whose value is not known is left out, so nothing is ever made up."""

    def value(field: re.Match[str]) -> str:
        name, argument = field[1], _FIELD.sub(value, field[2] or "")
        return FIELDS[name](scene, argument) if name in FIELDS else scene.values[name] or argument

    lines = []
    for line in bounds.fill_in(template).strip().splitlines():
        if (condition := _CONDITION.search(line)) and not scene.holds(condition[1]):
            continue
        line = _CONDITION.sub("", line)
        if all(map(value, _FIELD.finditer(line))):
            lines.append(_FIELD.sub(value, line))
    foreign = _NOT_ON.get(scene.stack.facts.platform)
    return [line for line in lines if not (foreign and re.search(foreign, line))] or lines
