"""An entry's `builds` and `checks`: the user's own sources and scripts."""

import posixpath
import re
import shlex
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace
from packaging.utils import canonicalize_name

from torchkiln.matrix.document import Node, pairs_of
from torchkiln.matrix.entry import SourceBuild, UserCheck
from torchkiln.matrix.problems import Problem, Problems, quoted
from torchkiln.matrix.requirements import parse_requirement
from torchkiln.matrix.values import each, fields, is_empty, items, matching, text

Named = TypeVar("Named", SourceBuild, UserCheck)

BUILD_KEYS = ("name", "git", "rev", "sdist", "path", "subdirectory", "env")
CHECK_KEYS = ("name", "script", "pytest", "requires", "run", "exit_code", "http")

_NAME = r"[A-Za-z0-9]([A-Za-z0-9._-]{0,62}[A-Za-z0-9])?"
_GIT_URL = r"(https?|ssh|git|file)://[\w.~%+@:/\[\]-]+|[\w.]+@\w[\w.-]*:[\w~/][\w.~/-]*"


def read_builds(node: Node, folder: Path, problems: Problems) -> tuple[SourceBuild, ...]:
    return _uniquely_named(node, lambda item: _build(item, folder, problems), problems)


def read_checks(node: Node, folder: Path, problems: Problems) -> tuple[UserCheck, ...]:
    return _uniquely_named(node, lambda item: _check(item, folder, problems), problems)


def package_name(node: Node, what: str) -> str:
    return canonicalize_name(matching(node, what, _NAME, "a package's name, such as torch-scatter"))


def _uniquely_named(node: Node, read: Callable[[Node], Named], problems: Problems) -> tuple[Named, ...]:
    lines: dict[str, int] = {}

    def read_once(item: Node) -> Named:
        found = read(item)
        if found.name in lines:
            raise Problem(item.place, f"duplicate name {found.name}, first on line {lines[found.name]}. Keep one.")
        lines[found.name] = item.place.line
        return found

    return each(node, read_once, problems)


def _build(node: Node, folder: Path, problems: Problems) -> SourceBuild:
    given = fields(node, "a build", BUILD_KEYS, problems, required=["name"])
    name = package_name(given["name"], "a build's name")
    if name in ("torch", "torchvision"):
        raise Problem(node.place, f"a build cannot replace {name}. Remove it, and set the entry's `{name}`.")
    if sum(key in given for key in ("git", "sdist", "path")) != 1:
        raise Problem(node.place, f"the build of {name} needs exactly one of `git` (with `rev`), `sdist` and `path`.")
    if ("git" in given) != ("rev" in given):
        raise Problem(node.place, f"the build of {name} needs `git` and `rev` together: a commit, tag or branch.")
    build = SourceBuild(
        name=name, subdirectory=_subdirectory(given.get("subdirectory")), env=read_env(given.get("env"))
    )
    if "git" in given:
        rev = matching(given["rev"], "`rev`", r"(?!.*\.\.)\w[\w./+-]*", "a commit, tag or branch")
        return replace(build, git=_git(given["git"], folder), rev=rev)
    if "path" in given:
        return replace(build, path=local_path(given["path"], "folder", folder))
    sdist = given["sdist"]
    build = replace(build, sdist=text(sdist, "`sdist`"))
    if "://" in str(build.sdist):
        raise Problem(sdist.place, "`sdist` takes no address. Download the archive and name the file, or use `git`.")
    if build.sdist_is_file:
        return replace(build, sdist=local_path(sdist, "file", folder))
    wanted = parse_requirement(str(build.sdist), sdist.place)
    if wanted.name != name or wanted.requirement.marker:
        advice = f'Write "{name}==VERSION", or the path of an archive.'
        raise Problem(sdist.place, f"{quoted(str(build.sdist))} is not a release of {name}. {advice}")
    return replace(build, sdist=str(wanted))


def _git(node: Node, folder: Path) -> str:
    address = text(node, "`git`").removeprefix("git+")
    if re.search(r"^https?://[^/]*@|://[^/]*:[^/]*@|://.*\?", address, re.IGNORECASE):
        advice = "Remove them, and let git's credential helper or an ssh key supply them."
        raise Problem(node.place, f"`git` holds credentials, which would reach the lock. {advice}")
    if ":" not in address:
        return local_path(node, "folder", folder)
    if not re.fullmatch(_GIT_URL, address, re.ASCII) or re.search(r"://-|://[^/]*/.*@", address):
        advice = "Write an https or ssh address, or a folder, and put the revision in `rev`."
        raise Problem(node.place, f"`git` cannot be {quoted(address)}. {advice}")
    return address


def local_path(node: Node, kind: str, folder: Path) -> str:
    path = posixpath.normpath(text(node, f"the {kind}'s path").replace("\\", "/"))
    try:
        found = ("folder" in kind and (folder / path).is_dir()) or ("file" in kind and (folder / path).is_file())
    except OSError:
        found = False
    if not found:
        raise Problem(node.place, f"there is no {kind} {quoted(path)}. Its path starts from the matrix's folder.")
    return f"./{path}" if path.startswith("-") else path


def _subdirectory(node: Node | None) -> str:
    if node is None or is_empty(node):
        return ""
    path = posixpath.normpath(text(node, "`subdirectory`").replace("\\", "/"))
    if path.startswith(("/", "-")) or path.split("/")[0] == "..":
        raise Problem(node.place, f"`subdirectory` cannot be {quoted(path)}. Name a folder inside the source.")
    return "" if path == "." else path


def read_env(node: Node | None) -> tuple[tuple[str, str], ...]:
    if node is None or is_empty(node):
        return ()
    if not node.is_mapping:
        raise Problem(node.place, '`env` must be a mapping, such as {MAX_JOBS: "4"}.')
    return tuple(
        sorted(
            (
                matching(key, "a variable's name", r"[A-Za-z_]\w*", "letters, digits and _, then `: value`"),
                text(value, "a variable's value", may_be_empty=True),
            )
            for key, value in pairs_of(node)
        )
    )


def _check(node: Node, folder: Path, problems: Problems) -> UserCheck:
    given = fields(node, "a check", CHECK_KEYS, problems, required=["name"])
    name = matching(given["name"], "a check's name", _NAME, "letters, digits, `.`, `_` and `-`")
    if ("script" in given) + ("pytest" in given) + ("run" in given or "http" in given) != 1:
        kinds = "`script` (a file), `pytest` (a folder), and `run` or `http` (a start of the image)"
        raise Problem(node.place, f"the check {name} needs exactly one of {kinds}.")
    if "requires" in given and "pytest" not in given:
        advice = "Others run in the image as it is, so put what they need under `extras`."
        raise Problem(given["requires"].place, f"`requires` is only for a `pytest` check. {advice}")
    if "exit_code" in given and ("run" not in given or "http" in given):
        raise Problem(given["exit_code"].place, "`exit_code` is only for a `run` check with no `http`. Remove it.")
    if "script" in given:
        return UserCheck(name=name, script=local_path(given["script"], "file", folder))
    if "pytest" not in given:
        return _start_check(name, given)
    requires = each(given.get("requires"), _test_requirement, problems)
    return UserCheck(name=name, pytest=local_path(given["pytest"], "folder", folder), requires=requires)


def _test_requirement(node: Node) -> str:
    return str(parse_requirement(text(node, "a PyPI requirement"), node.place).requirement)


def _start_check(name: str, given: dict[str, Node]) -> UserCheck:
    check = UserCheck(name=name, run=read_command(given["run"], "`run`") if "run" in given else ())
    if "exit_code" in given:
        code = matching(given["exit_code"], "`exit_code`", r"1?[0-9]{1,2}|2[0-4][0-9]|25[0-5]", "a number up to 255")
        return replace(check, exit_code=int(code))
    if "http" in given:
        pattern = r"(http://)?(127\.0\.0\.1|localhost):[0-9]{1,5}(/[!-~]*)?"
        address = matching(given["http"], "`http`", pattern, "an address such as http://127.0.0.1:8000/health")
        return replace(check, http=f"http://{address.removeprefix('http://')}")
    return check


def read_command(node: Node, what: str) -> tuple[str, ...]:
    """A list of words, or one line, which is split as a shell would split it. No shell ever runs it."""
    if is_empty(node) or not isinstance(node.value, str):
        return tuple(text(item, f"a word of {what}", may_be_empty=True) for item in items(node))
    line = text(node, what)
    try:
        words = shlex.split(line)
    except ValueError:
        raise Problem(node.place, f"{what} has a quote that is not closed. Close it, or write a list.") from None
    if special := next((word for word in words if word in ("&&", "||", "|", ";", ">", ">>", "<", "2>&1")), None):
        raise Problem(node.place, f'{what} is not run by a shell, so {special} cannot work. Write [sh, -c, "..."].')
    return tuple(words)
