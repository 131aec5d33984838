"""Keeps a later `pip install` from replacing torch, torchvision or detectron2 unnoticed. It runs inside the build.

Constraints make pip refuse another version. They cannot tell another build of the same version, nor stop another
installer, so a check at Python's start covers those.
"""

from __future__ import annotations

import importlib.metadata
import sys
import sysconfig
from pathlib import Path

STACK = ("torch", "torchvision", "detectron2")
TELLING_FILES = ("__init__.py", "version.py", "_C*.so")


def main(prefix: Path, site: Path) -> None:
    present = [name for name in STACK if (site / name).is_dir()]
    # The packages' own words, not the lock's: conda-forge's torchvision 0.10.1 calls itself 0.10.0a0.
    pins = [f"{name}=={importlib.metadata.version(name)}\n" for name in present]
    constraints = prefix / "torchkiln-constraints.txt"
    sizes = {
        name: {path.name: path.stat().st_size for files in TELLING_FILES for path in sorted((site / name).glob(files))}
        for name in present
    }
    check = Path(__file__).with_name("stack_check.py").read_text(encoding="utf-8")
    texts = {
        constraints: "".join(pins),
        prefix / "pip.conf": f"# Delete this file to let pip replace {', '.join(present)}.\n"
        f"[install]\nconstraint = {constraints}\n",
        site / "_torchkiln_stack_check.py": check,
        site / "torchkiln-stack-check.pth": f"import _torchkiln_stack_check; _torchkiln_stack_check.run({sizes!r})\n",
    }
    for path, text in texts.items():
        path.write_text(text, encoding="utf-8")
        path.chmod(0o644)


if __name__ == "__main__":
    main(Path(sys.prefix), Path(sysconfig.get_paths()["purelib"]))
