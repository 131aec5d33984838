"""Imports every module that a patch changed, once all packages are there. It runs inside the build.

A module that fails in the same way without the patches does not stop the build: the smoke test finds the real cause.
"""

from __future__ import annotations

import json
import subprocess
import sys
import sysconfig
from pathlib import Path, PurePosixPath

RECORDS = "torchkiln-patches"  # apply_patches.py writes them
# Its arguments: modules, and the files to run in place of patched ones. Every build waits for it, so it spends no time
# on collecting garbage or on shutting torch down.
IMPORT = """
import gc, importlib, importlib.machinery, json, os, pathlib, sys
gc.disable()
modules, originals = map(json.loads, sys.argv[1:])
loader, get_code = importlib.machinery.SourceFileLoader, importlib.machinery.SourceFileLoader.get_code
def original_code(self, name):
    if self.path not in originals:
        return get_code(self, name)
    return compile(pathlib.Path(originals[self.path]).read_bytes(), self.path, "exec", dont_inherit=True)
loader.get_code = original_code
for module in modules:
    importlib.import_module(module)
os._exit(0)
"""


def installed_module(site: Path, path: str) -> PurePosixPath | None:
    """A patched file of a source tree may be installed under a shorter path, or not at all."""
    parts = PurePosixPath(path).parts
    paths = (PurePosixPath(*parts[at:]) for at in range(len(parts)))
    found = next((each for each in paths if each.suffix == ".py" and (site / each).is_file()), None)
    return None if found is None or found.name == "__main__.py" else found


def import_error(modules: list[str], originals: dict[str, str]) -> str:
    command = [sys.executable, "-B", "-W", "ignore", "-c", IMPORT, json.dumps(modules), json.dumps(originals)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", check=False)
    return (done.stderr.strip() or f"Python ended with {done.returncode}") if done.returncode else ""


def import_patched(site: Path, records: Path) -> None:
    patches: dict[str, list[str]] = {}  # by module
    originals, added = {}, set()
    for record in sorted(records.glob("*.json")):
        for path in json.loads(record.read_text(encoding="utf-8"))["files"]:
            if file := installed_module(site, path):
                module = ".".join(file.with_suffix("").parts).replace(".__init__", "")
                patches.setdefault(module, []).append(record.stem)
                if (records / "originals" / path).is_file():
                    originals[str(site / file)] = str(records / "originals" / path)
                else:
                    added.add(module)
    if not patches or not import_error(sorted(patches), {}):
        return
    excused: set[str] = set()
    for module in sorted(patches):
        error = import_error([module], {})
        last_line = error.rpartition("\n")[2]
        if not error or last_line in excused:
            continue
        # A module that a patch added has no original, so only a fault of its package excuses it.
        unpatched = module.rpartition(".")[0] if module in added else module
        if unpatched and import_error([unpatched], originals).rpartition("\n")[2] == last_line:
            print(f"{module} cannot be imported, with or without the patches: {last_line}")
            excused.add(last_line)
            continue
        in_traceback = (name for name in patches if f"{site}/{name.replace('.', '/')}.py" in error)
        names = sorted({patch for name in list(in_traceback) or [module] for patch in patches[name]})
        sys.exit(
            f"torchkiln: {module} cannot be imported after the patch {' or '.join(names)}:\n{error[-4000:]}\n"
            "Correct the patch if it is yours, or name it under `patches: {skip: [...]}`."
        )


if __name__ == "__main__":
    import_patched(Path(sysconfig.get_paths()["purelib"]), Path(sys.prefix, RECORDS))
