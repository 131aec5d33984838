"""Says so when torch, torchvision or detectron2 is no longer the build that this image was tested with.

Python runs this at every start, so it only looks at a few file sizes, and imports nothing that is not loaded yet.
"""

# ruff: noqa: PTH113, PTH118, PTH120, PTH202
import os
import site
import sys


def is_replaced(name: str, sizes: "dict[str, int]") -> bool:
    if site.ENABLE_USER_SITE and os.path.isfile(os.path.join(site.getusersitepackages(), name, "__init__.py")):
        return True
    folder = os.path.join(os.path.dirname(__file__), name)
    try:
        return any(os.path.getsize(os.path.join(folder, file)) != size for file, size in sizes.items())
    except OSError:
        return True


def run(stack: "dict[str, dict[str, int]]") -> None:
    if "PIP_BUILD_TRACKER" in os.environ:
        # pip started this process to fill a throwaway build environment, where any torch may go.
        os.environ.setdefault("PIP_CONSTRAINT", os.devnull)
        return
    switch = os.path.join(sys.prefix, "pip.conf")
    replaced = [name for name, sizes in stack.items() if is_replaced(name, sizes)]
    if replaced and os.path.isfile(switch) and sys.stderr:
        sys.stderr.write(
            f"torchkiln: {', '.join(replaced)} is no longer the build that this image was tested with, and compiled "
            f"extensions may not fit it. If that is meant, delete {switch}.\n"
        )
