"""The steps of `torchkiln install` that need the new environment's own Python (3.8 or later).

They are those of an image's build, whose scripts lie beside this one, without what only makes a layer reproducible.
"""

from __future__ import annotations

import importlib
import json
import sys
import sysconfig
from pathlib import Path

SITE = Path(sysconfig.get_paths()["purelib"])


def finish(layer_file: str) -> None:
    steps, layer = importlib.import_module("finish_layer"), json.loads(Path(layer_file).read_text(encoding="utf-8"))
    for override in layer["overrides"]:
        steps.record_override(SITE, override)
    for link in layer["links"]:
        steps.make_link(SITE, link)


def unpack(build_file: str, folder: str) -> None:
    build = json.loads(Path(build_file).read_text(encoding="utf-8"))
    archive = Path(build_file).with_name(build["archive"])
    importlib.import_module("compile_source").unpack(archive, Path(folder), build["epoch"])


if __name__ == "__main__":
    (finish if sys.argv[1] == "finish" else unpack)(*sys.argv[2:])
