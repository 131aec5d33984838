"""Lets `python FOLDER` run the probe, wherever the folder stands and whatever it is called."""

import importlib
import importlib.util
import sys
from pathlib import Path

PACKAGE = "torchkiln_probe"
ROLES = {"--worker": "worker", "--step": "checks.own_process"}  # the probe starts these itself


def _load_package() -> None:
    folder = Path(__file__).resolve().parent
    # Python put the folder on the path, where names such as `report` would hide other people's modules.
    sys.path[:] = [entry for entry in sys.path if Path(entry).resolve() != folder]
    spec = importlib.util.spec_from_file_location(PACKAGE, folder / "__init__.py")
    assert spec is not None
    sys.modules[PACKAGE] = importlib.util.module_from_spec(spec)


if __name__ == "__main__":
    _load_package()
    role = ROLES.get("".join(sys.argv[1:2]), "command")
    sys.exit(importlib.import_module(f"{PACKAGE}.{role}").main(sys.argv[1:]))
