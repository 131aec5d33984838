"""What a second entry takes over from the first, when it has the same stack and one more package."""

import re
from pathlib import Path

from benchmarks.docker_space import docker_for
from benchmarks.measure import row, run, torchkiln
from torchkiln.core.files import to_json
from torchkiln.core.project import Project
from torchkiln.locking.layers import by_layer
from torchkiln.locking.lockfile import read_lock

STACK = {"cuda": "cpu", "torch": "2.10", "python": "3.12", "detectron2": "0.6", "source": "conda-forge"}
ENTRIES = [STACK | {"id": "sharing-first"}, STACK | {"id": "sharing-second", "extras": {"pypi": ["rich"]}}]


def time_sharing(scratch: Path) -> None:
    project, (first, second) = Project(scratch / "matrix.yaml"), (entry["id"] for entry in ENTRIES)
    project.matrix_file.write_bytes(to_json({"version": 1, "images": ENTRIES}))
    with docker_for("sharing", scratch) as (_, env, _):
        run(torchkiln("lock", first, second), scratch, env)
        cold = run(torchkiln("build", first, "--no-test", "--no-cache"), scratch, env)
        warm = run(torchkiln("build", second, "--no-test", "--verbose"), scratch, env)
    before, after = (by_layer(read_lock(project.lock_file(each)).installed) for each in (first, second))
    shared = {name for name, files in after.items() if before.get(name) == files}
    steps = dict(re.findall(r"(#\d+) \[.*source=layers/(\w+)", warm.output))
    cached = {steps[step] for step in re.findall(r"(#\d+) CACHED", warm.output) if step in steps}
    figures = f"{warm.seconds:.1f} s after {cold.seconds:.1f} s; shared: {', '.join(sorted(shared)) or 'none'}"
    row("Shared layers that a second entry builds again", figures, len(shared - cached), 0, "")
