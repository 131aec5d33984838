"""setup.cfg, and the literal arguments of a setup.py, which is never run."""

import ast
import configparser
import re
import warnings
from typing import Any

from packaging.utils import canonicalize_name

from torchkiln.adopting.formats.pip import Beside, Pip, strings
from torchkiln.adopting.formats.pyproject import require_python
from torchkiln.adopting.reading import File, Reading, too_many
from torchkiln.adopting.statements import Statements
from torchkiln.locking.resolvers.source_metadata import setup_arguments
from torchkiln.matrix.problems import Problem
from torchkiln.matrix.requirements import MAX_REQUIREMENTS, logical_lines


def read_setup_cfg(reading: Reading, file: File, found: Statements) -> None:
    parser = configparser.RawConfigParser(strict=False)
    try:
        parser.read_string(file.text)
    except configparser.Error as error:
        line = getattr(error, "lineno", None) or getattr(error, "errors", [[1]])[0][0]
        raise Problem(file.line(line), "this line is not valid in a setup.cfg. Check its indentation.") from None
    sections = {name.lower(): {key.replace("-", "_"): value for key, value in parser.items(name)} for name in parser}
    arguments = sections.get("options", {}) | {"extras_require": sections.get("options.extras_require")}
    _read_arguments(arguments, reading, file, found)


def read_setup_py(reading: Reading, file: File, found: Statements) -> None:
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(file.text)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise Problem(file.line(getattr(error, "lineno", None) or 1), "this is not valid Python 3.") from None
    arguments = setup_arguments({"setup.py": file.text})
    if "install_requires" in arguments and arguments["install_requires"] is None:
        advice = "Only running setup.py would tell them. The project's other files are relied on."
        found.leave_out("install_requires", advice, file.line_with("install_requires"))
    for number, line in enumerate(file.text.split("\n"), 1):
        if computed := re.match(r"""\s*f["']([\w.-]+) *(@|[<>=]=)""", line):
            advice = "Only running setup.py would tell which one. Add it to `extras` or `builds`."
            found.warn(computed[1], advice, file.line(number))
    _read_arguments(arguments, reading, file, found)


def _read_arguments(arguments: dict[str, Any], reading: Reading, file: File, found: Statements) -> None:
    for versions in strings(arguments.get("python_requires")):
        require_python(versions, file.line_with("python_requires"), found)
    _read_list(arguments.get("install_requires"), "install_requires", Pip(reading, found, Beside(reading, file)), file)
    groups = arguments.get("extras_require")
    for name, listed in groups.items() if isinstance(groups, dict) else ():
        group = found.group(canonicalize_name(name))
        _read_list(listed, "extras_require", Pip(reading, group, Beside(reading, file)), file)


def _read_list(listed: Any, key: str, pip: Pip, file: File) -> None:
    lines = [line for _, line in logical_lines("\n".join(strings(listed)))]
    if len(lines) > MAX_REQUIREMENTS:
        raise too_many(file.line_with(key))
    for line in lines:
        if line.startswith("file:"):
            for path in line.removeprefix("file:").split(","):
                pip.include(path.strip(), file.line_with(line, key))
        else:
            pip.requirement(line, file.line_with(line, key))
