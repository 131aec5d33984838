"""One entry, built by torchkiln and by a plain Dockerfile, on one Docker."""

import os
import shutil
import statistics
import subprocess
from pathlib import Path

from benchmarks.measure import heading, median_seconds, row, run, seconds_of, torchkiln
from benchmarks.plain import build_plain
from torchkiln.building.manifest import PROBE_FOLDER, image_manifest
from torchkiln.core.files import to_json
from torchkiln.core.host import Host
from torchkiln.core.project import Project, bundled
from torchkiln.engines.base.select import ensure_base
from torchkiln.engines.protocol import Engine, Mount, RunJob
from torchkiln.engines.select import open_engine
from torchkiln.engines.transfer import copy_from_engine
from torchkiln.fetching.download import Downloads
from torchkiln.fetching.fetch import fetch_locked
from torchkiln.locking.locks import current_lock
from torchkiln.matrix.load import load_matrix
from torchkiln.matrix.select import select_one
from torchkiln.oci.store import ImageStore
from torchkiln.state.record import read_record

SMALL_PACKAGE = "tabulate"


def compare(image_id: str, scratch: Path) -> None:
    host = Host()
    engine = open_engine(host, "docker")
    base = ensure_base(host, engine, None).reference
    entry = select_one(load_matrix(bundled().matrix_file), image_id)
    lock = current_lock(bundled(), entry)
    store = "containerd" if engine.keeps_manifests else "classic"
    heading(
        f"{image_id} on Docker {engine.version} ({store} store), {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}"
    )

    project = Project(scratch / "matrix.yaml")
    axes = {key: getattr(entry, key) for key in ("cuda", "torch", "python", "source")}
    axes["detectron2"] = entry.detectron2 or "none"
    project.matrix_file.write_bytes(to_json({"version": 1, "images": [axes]}))
    cold_host = Host().with_cache(scratch / "cache")
    env = os.environ | {"TORCHKILN_CACHE": str(cold_host.cache), "TORCHKILN_ENGINE": "docker", "TORCHKILN_BASE": base}
    build = torchkiln("build", image_id, "--device=cpu")
    plain_tag = f"localhost/torchkiln/benchmark:{image_id}"
    theirs = set(engine.references())
    try:
        with Downloads(host) as downloads:
            (micromamba,) = fetch_locked(
                downloads, [file for file in lock.files if file.name == "micromamba"], None
            ).values()
        plain = seconds_of(lambda: build_plain(lock, base, micromamba, scratch / "plain", plain_tag))
        plain_size = _gzipped_size(cold_host, engine, plain_tag)

        cold = run([*build, "--no-test", "--no-cache"], scratch, env)
        first = read_record(project, image_id)
        row("Cold build", f"{cold.seconds:.0f} s against {plain:.0f} s", cold.seconds / plain, 0.8, " x")
        row(
            "Compressed size",
            f"{first.size / 1e6:,.0f} MB against {plain_size / 1e6:,.0f} MB",
            first.size / plain_size,
            0.9,
            " x",
        )
        row("Own peak memory", "in the cold build", cold.peak_bytes / 1e6, 400, " MB")

        (scratch / "image.json").write_bytes(image_manifest(entry, lock))
        pairs = [[_predict(engine, image, scratch) for image in (first.image, plain_tag)] for _ in range(16)][1:]
        ours, others = map(statistics.median, zip(*pairs, strict=True))
        row("First prediction", f"{ours:.2f} s against {others:.2f} s", ours / others, 1, " x")
        engine.remove(plain_tag)

        run(build, scratch, env)
        idle = median_seconds(lambda: run(build, scratch, env))
        row("Nothing changed", f"{idle:.2f} s", idle / plain, 0.03, " x")

        version = next(file.version for file in lock.files if file.name == SMALL_PACKAGE)
        axes["pins"] = [{"package": SMALL_PACKAGE, "versions": f"<{version}", "reason": "one small change"}]
        project.matrix_file.write_bytes(to_json({"version": 1, "images": [axes]}))
        run(torchkiln("lock"), scratch, env)
        again = run([*build, "--no-test"], scratch, env)
        row("Rebuild after one small change", f"{again.seconds:.1f} s", again.seconds / plain, 0.2, " x")
        before, after = (ImageStore(cold_host).require(each.digest) for each in (first, read_record(project, image_id)))
        new = sum(layer.size for layer in after.layers if layer not in before.layers)
        row("Bytes to pull after it", f"{new / 1e6:.1f} MB", 100 * new / after.size, 15, "%")
        print(f"\nThe cold build's steps:\n{cold.output}\nThe rebuild's steps:\n{again.output}")
    finally:
        for reference in set(engine.references()) - theirs:
            if image_id in reference:
                engine.remove(reference)
        shutil.rmtree(cold_host.cache, ignore_errors=True)


def _gzipped_size(host: Host, engine: Engine, tag: str) -> int:
    """What `docker push` would send. The containerd store has compressed it already."""
    if engine.keeps_manifests:
        size = copy_from_engine(ImageStore(host), engine, tag).size
        shutil.rmtree(host.cache)
        return size
    return int(subprocess.check_output(["sh", "-c", 'docker save "$0" | gzip | wc -c', tag]))


def _predict(engine: Engine, image: str, scratch: Path) -> float:
    mounts = [Mount(PROBE_FOLDER, "/probe"), Mount(scratch / "image.json", "/image.json")]
    command = ["python", "/probe", "--expect=/image.json", "--only=prediction", "--device=cpu", "--out=/tmp/out"]

    def predict() -> None:
        result = engine.run(RunJob(image=image, command=command, mounts=mounts, env={"USER": "user", "HOME": "/tmp"}))
        if result.exit_code:
            raise SystemExit(result.output)

    return seconds_of(predict)
