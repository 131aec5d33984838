"""The Docker that a benchmark builds on, and the removal of what the benchmark leaves there."""

import json
import os
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.measure import heading
from torchkiln.core.host import Host
from torchkiln.engines.base.select import ensure_base
from torchkiln.engines.protocol import Engine
from torchkiln.engines.select import open_engine


@contextmanager
def docker_for(image_id: str, scratch: Path) -> Iterator[tuple[Engine, dict[str, str], Callable[[], None]]]:
    """Docker, the environment for builds with a cache of their own, and the function that removes what they made."""
    engine = open_engine(Host(), "docker")
    base = ensure_base(Host(), engine, None).reference
    their_images, their_records = set(engine.references()), _build_cache()
    store = "containerd" if engine.keeps_manifests else "classic"
    machine = f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}"
    heading(f"{image_id} on Docker {engine.version} ({store} store), {machine}")
    variables = {"TORCHKILN_CACHE": str(scratch / "cache"), "TORCHKILN_ENGINE": "docker", "TORCHKILN_BASE": base}

    def remove_builds() -> None:
        for reference in set(engine.references()) - their_images:
            if image_id in reference:
                engine.remove(reference)
        if ours := _build_cache() - their_records:
            # Docker reads this filter as a regular expression.
            prune = ["docker", "buildx", "prune", "--force", "--all", f"--filter=id={'|'.join(ours)}"]
            subprocess.run(prune, stdout=subprocess.DEVNULL, check=True)

    try:
        yield engine, os.environ | variables, remove_builds
    finally:
        remove_builds()


def _build_cache() -> set[str]:
    listing = subprocess.check_output(["docker", "system", "df", "--verbose", "--format={{json .BuildCache}}"])
    return {record["ID"] for record in json.loads(listing)}
