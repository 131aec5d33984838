"""cog.yaml, which describes a model's image on Replicate."""

from torchkiln.adopting.clues import ANY_CUDA
from torchkiln.adopting.formats.commands import Machine
from torchkiln.adopting.formats.pip import Beside, Pip
from torchkiln.adopting.formats.yaml_file import mapping, read_yaml, scalars
from torchkiln.adopting.reading import File, Reading
from torchkiln.adopting.specifiers import in_line
from torchkiln.adopting.statements import Hint, Statements, Strength
from torchkiln.knowledge.versions import numbers
from torchkiln.matrix.problems import Problem
from torchkiln.matrix.values import items


def read_cog(reading: Reading, file: File, found: Statements) -> None:
    build = mapping(mapping(read_yaml(file)).get("build"))
    if not build:
        raise Problem(file.line(1), "a cog.yaml needs a `build` section, and this file has none.")
    found.last_wins = True
    for value, place in scalars(build.get("python_version")):
        if numbers(value)[1:]:
            found.hints.append(Hint("python", in_line(value), Strength.PINNED, place, f"python_version {value}"))
    for value, place in scalars(build.get("cuda")):
        if numbers(value):
            versions = in_line(value)
            found.hints.append(Hint("cuda", versions, Strength.STATED, place, f"cuda {value}"))
    for value, place in scalars(build.get("gpu")):
        versions = "cpu" if value.lower() in ("false", "no", "off") else ANY_CUDA
        found.hints.append(Hint("cuda", versions, Strength.SYSTEM, place, f"gpu: {value}"))
    if "gpu" not in build:
        found.hints.append(
            Hint("cuda", "cpu", Strength.IMPLIED, file.line_with("build"), "cog's default, with no gpu key")
        )
    found.debian += scalars(build.get("system_packages"))
    pip = Pip(reading, found, Beside(reading, file))
    for line, place in scalars(build.get("python_packages")):
        pip.line(line, place)
    for path, place in scalars(build.get("python_requirements")):
        pip.include(path, place)
    machine = Machine.in_project(reading, found)
    start = machine.folders.current
    for step in (*items(build.get("pre_install")), *items(build.get("run"))):
        for script, place in scalars(mapping(step).get("command") if step.is_mapping else step):
            machine.run(script, place)
            machine.folders.current = start
    machine.finish()
