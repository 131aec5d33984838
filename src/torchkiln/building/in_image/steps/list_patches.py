"""Makes image.json say which patches were applied, and why the others were not. It runs inside the build."""

from __future__ import annotations

import json
import sys
from pathlib import Path

RECORDS = "torchkiln-patches"  # apply_patches.py writes them


def list_patches(manifest: Path, records: Path) -> None:
    image = json.loads(manifest.read_text(encoding="utf-8"))
    outcomes = [
        {**patch, **json.loads((records / f"{patch['name']}.json").read_text(encoding="utf-8"))}
        for patch in image["patches"]
    ]
    image["patches"] = [patch for patch in outcomes if patch["status"] == "applied"]
    image["skipped_patches"] = [patch for patch in outcomes if patch["status"] != "applied"]
    manifest.write_text(json.dumps(image, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    list_patches(Path("/opt/torchkiln/image.json"), Path(sys.prefix, RECORDS))
