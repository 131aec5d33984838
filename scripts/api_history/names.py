"""The names that one release of a package offers, read from its source. Nothing is imported or run."""

import ast
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath

SUBMODULE = "/"  # ends the name of a module that only an import makes an attribute of its package
_NOT_FOR_USERS = {"tests", "test", "conftest", "setup", "_vendor", "third_party", "configs", "examples", "benchmarks"}
_ABOUT_ARGUMENTS = re.compile(r"^[\w.]*(?:deprec|renam|legacy|compat|alias|arg|param)", re.IGNORECASE)
Function = ast.FunctionDef | ast.AsyncFunctionDef


@dataclass
class Module:
    defined: set[str] = field(default_factory=set)
    imported: set[str] = field(default_factory=set)  # from its own package
    stars: list[str] = field(default_factory=list)  # the modules of which it imports all
    exported: set[str] | None = None  # __all__, if it is written out
    members: set[str] = field(default_factory=set)  # CLASS.ATTRIBUTE, FUNCTION(ARGUMENT and CLASS.METHOD(ARGUMENT
    bases: dict[str, set[str]] = field(default_factory=dict)  # by class
    lenient: set[str] = field(default_factory=set)  # the functions that may take arguments which they do not name


def module_name(path: str, top: str) -> str:
    """Empty for a file that is not one of the package's modules. A source archive has folders above the package."""
    file = PurePosixPath(path)
    parts = [*file.parts[:-1], file.name.partition(".")[0]]
    if file.suffix not in (".py", ".pyi") or top not in parts[:-1][:3]:
        return ""
    parts = parts[parts.index(top) :]
    is_offered = all(map(str.isidentifier, parts)) and _NOT_FOR_USERS.isdisjoint(parts)
    return ".".join(parts).removesuffix(".__init__") if is_offered else ""


def read_module(name: str, source: bytes, *, is_package: bool, is_stub: bool) -> Module:
    with warnings.catch_warnings(action="ignore"):  # old releases have escapes that Python now warns of
        tree = ast.parse(source)
    module, top, renamed = Module(), name.partition(".")[0], set()
    for node in _top_level(tree.body, is_package=is_package):
        if isinstance(node, ast.ImportFrom):
            base = name.rsplit(".", node.level - is_package)[0] if node.level else ""
            origin = ".".join(filter(None, (base, node.module)))
            if origin.partition(".")[0] == top:
                module.stars += [origin for alias in node.names if alias.name == "*"]
                module.imported |= {alias.asname or alias.name for alias in node.names} - {"*"}
                renamed |= {alias.asname for alias in node.names}
        elif isinstance(node, ast.ClassDef | Function):
            module.defined.add(node.name)
            module.members.update(_members(node))
            module.lenient.update(_lenient(node))
            if isinstance(node, ast.ClassDef):
                module.bases[node.name] = {ast.unparse(base).rpartition(".")[2] for base in node.bases}
        elif isinstance(node, ast.Delete):
            module.defined -= _bound(node.targets)
            module.imported -= _bound(node.targets)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            module.defined |= (bound := _bound(node.targets if isinstance(node, ast.Assign) else [node.target]))
            if bound == {"__all__"} and isinstance(node.value, ast.List | ast.Tuple):
                module.exported = {str(each.value) for each in node.value.elts if isinstance(each, ast.Constant)}
        elif isinstance(node, ast.AugAssign | ast.Expr) and "__all__" in ast.unparse(node):
            module.exported = None
    if is_stub:  # it also imports and defines helpers that only type checkers see
        module.imported &= renamed | (module.exported or set())
        module.defined = {each for each in module.defined if not re.match(r"_[A-Z]", each)}
    return module


def _top_level(body: Iterable[ast.stmt], *, is_package: bool) -> Iterator[ast.stmt]:
    """What an import runs. A package that loads lazily shows its names only to type checkers, so there those count."""
    for node in body:
        if isinstance(node, ast.If):
            test = ast.unparse(node.test)
            is_skipped = "__main__" in test or (test.endswith("TYPE_CHECKING") and not is_package)
            yield from _top_level([*([] if is_skipped else node.body), *node.orelse], is_package=is_package)
        elif isinstance(node, ast.Try):
            yield from _top_level([*node.body, *node.orelse], is_package=is_package)
        elif isinstance(node, ast.With):
            yield from _top_level(node.body, is_package=is_package)
        else:
            yield node


def _bound(targets: Iterable[ast.expr]) -> set[str]:
    flat = (each for target in targets for each in (target.elts if isinstance(target, ast.Tuple) else [target]))
    return {each.id for each in flat if isinstance(each, ast.Name)}


def _members(owner: ast.ClassDef | Function) -> Iterator[str]:
    """Each owner also stands with no member, which shows since when it exists."""
    if not isinstance(owner, ast.ClassDef):
        arguments = [each.arg for each in (*owner.args.args, *owner.args.kwonlyargs) if each.arg not in ("self", "cls")]
        yield from (f"{owner.name}({argument}" for argument in ("", *arguments))
        return
    yield f"{owner.name}."
    for node in owner.body:
        if isinstance(node, Function):
            yield f"{owner.name}.{node.name}"
            yield from (f"{owner.name}.{argument}" for argument in _members(node))
            if node.name == "__init__":
                yield from (f"{owner.name}.{each.attr}" for each in ast.walk(node) if _is_set_on_self(each))
        elif isinstance(node, ast.AnnAssign) and isinstance(node.target, ast.Name):
            yield f"{owner.name}.{node.target.id}"
            if any("dataclass" in ast.unparse(each) for each in owner.decorator_list):
                yield from (f"{owner.name}.__init__({argument}" for argument in ("", node.target.id))
        elif isinstance(node, ast.Assign):
            yield from (f"{owner.name}.{name}" for name in _bound(node.targets))


def _lenient(owner: ast.ClassDef | Function) -> Iterator[str]:
    """Some decorators go on taking an argument under its old name."""
    if isinstance(owner, ast.ClassDef):
        yield from (
            f"{owner.name}.{each}" for node in owner.body if isinstance(node, Function) for each in _lenient(node)
        )
    elif owner.args.kwarg or any(_ABOUT_ARGUMENTS.search(ast.unparse(each)) for each in owner.decorator_list):
        yield f"{owner.name}("


def _is_set_on_self(node: ast.AST) -> bool:
    return isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store) and ast.unparse(node.value) == "self"


def names_by_module(modules: Mapping[str, list[Module]]) -> dict[str, set[str]]:
    """`modules` has each module's source and its stub."""
    found: dict[str, set[str]] = {}

    def names_of(name: str) -> set[str]:
        if name not in found:
            found[name] = set()  # modules may import each other
            for part in modules.get(name, []):
                found[name] |= part.defined.union(part.imported, *map(exported_by, part.stars))
        return found[name]

    def exported_by(name: str) -> set[str]:
        lists = [part.exported for part in modules.get(name, []) if part.exported is not None]
        return lists[0] if lists else {each for each in names_of(name) if not each.startswith("_")}

    offered = {name: {each for each in names_of(name) if not each.startswith("__")} for name in modules}
    for name in modules:
        while "." in name:  # a folder needs no __init__.py
            name, _, child = name.rpartition(".")
            offered.setdefault(name, set()).add(child + SUBMODULE)
    return offered
