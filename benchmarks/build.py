"""One entry, built by torchkiln and by a plain Dockerfile, on one Docker."""

import shutil
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec import structs

from benchmarks.docker_space import docker_for
from benchmarks.first_prediction import predict, pull_and_predict
from benchmarks.measure import median_seconds, row, run, seconds_of, skipped, torchkiln
from benchmarks.plain import build_plain
from torchkiln.building.manifest import image_manifest
from torchkiln.core.files import to_json, write_atomically
from torchkiln.core.host import Host
from torchkiln.core.project import Project, bundled
from torchkiln.engines.protocol import Engine
from torchkiln.engines.transfer import copy_from_engine
from torchkiln.fetching.download import Downloads
from torchkiln.fetching.fetch import fetch_locked
from torchkiln.locking.lockfile import Lock, read_lock
from torchkiln.locking.locks import current_lock
from torchkiln.matrix.load import load_matrix
from torchkiln.matrix.select import select_one
from torchkiln.oci.store import ImageStore
from torchkiln.state.record import read_record

SMALL_PACKAGE = "tabulate"
DAY = 24 * 60 * 60


def compare(image_id: str, scratch: Path, runs: int, registry: str | None) -> None:
    entry = select_one(load_matrix(bundled().matrix_file), image_id)
    lock, project = current_lock(bundled(), entry), Project(scratch / "matrix.yaml")
    axes = {key: getattr(entry, key) for key in ("cuda", "torch", "python", "source")}
    axes["detectron2"] = entry.detectron2 or "none"
    project.matrix_file.write_bytes(to_json({"version": 1, "images": [axes]}))
    (scratch / "image.json").write_bytes(image_manifest(entry, lock))
    with Downloads(Host()) as downloads:
        installers = [file for file in lock.files if file.name == "micromamba"]
        (micromamba,) = fetch_locked(downloads, installers, None).values()
    build, plain_tag = torchkiln("build", image_id, "--device=cpu"), f"localhost/torchkiln/benchmark:{image_id}"
    own = Host().with_cache(scratch / "cache")

    with docker_for(image_id, scratch) as (engine, env, remove_builds):
        plain_runs, cold_runs = [], []
        for _ in range(runs):
            remove_builds()  # One run of a CUDA entry leaves tens of gigabytes in Docker.
            for folder in (scratch / "plain", own.cache):
                shutil.rmtree(folder, ignore_errors=True)
            # With new file times, Docker holds none of these layers, so it has to store and unpack them all.
            lock = _dated(project, lock, int(time.time()) - DAY)
            base = env["TORCHKILN_BASE"]
            plain_runs.append(seconds_of(build_plain, lock, base, micromamba, scratch / "plain", plain_tag))
            cold_runs.append(run([*build, "--no-test", "--no-cache"], scratch, env))
        plain, first = statistics.median(plain_runs), read_record(project, image_id)
        _ratio("Cold build", [each.seconds for each in cold_runs], plain_runs, 0.35)
        plain_size = _gzipped_size(Host().with_cache(scratch / "plain-cache"), engine, plain_tag)
        sizes = f"{first.size / 1e6:,.0f} MB against {plain_size / 1e6:,.0f} MB"
        row("Compressed size", sizes, first.size / plain_size, 0.8, " x")
        row("Own peak memory", "in a cold build", max(each.peak_bytes for each in cold_runs) / 1e6, 400, " MB")

        images = (first.image, plain_tag)
        _ratio("First prediction", *_in_turn(lambda image: predict(engine, image, scratch), images, 15), 0.95)
        if registry:
            with pull_and_predict(engine, registry, images, scratch) as timed:
                _ratio("Pull to first prediction", *_in_turn(timed, images, runs), 0.6)
        else:
            skipped("Pull to first prediction", "it needs --registry")
        engine.remove(plain_tag)

        run(build, scratch, env)
        idle = median_seconds(lambda: run(build, scratch, env))
        row("Nothing changed", f"{idle:.2f} s", idle / plain, 0.03, " x")

        rebuilds = []
        for _ in range(runs):
            version = next(file.version for file in lock.files if file.name == SMALL_PACKAGE)
            axes["pins"] = [{"package": SMALL_PACKAGE, "versions": f"<{version}", "reason": "one small change"}]
            project.matrix_file.write_bytes(to_json({"version": 1, "images": [axes]}))
            run(torchkiln("lock"), scratch, env)
            lock = _dated(project, read_lock(project.lock_file(image_id)), lock.epoch)
            rebuilds.append(run([*build, "--no-test"], scratch, env))
        _ratio("Rebuild after one small change", [each.seconds for each in rebuilds], plain_runs, 0.05)
        before, after = (ImageStore(own).require(each.digest) for each in (first, read_record(project, image_id)))
        new = sum(layer.size for layer in after.layers if layer not in before.layers)
        row("Bytes to pull after it", f"{new / 1e6:.1f} MB", 100 * new / after.size, 15, "%")
        print(f"\nA cold build's steps:\n{cold_runs[-1].output}\nA rebuild's steps:\n{rebuilds[-1].output}")


def _dated(project: Project, lock: Lock, epoch: int) -> Lock:
    dated = structs.replace(lock, epoch=epoch)
    write_atomically(project.lock_file(lock.id), dated.encode())
    return dated


def _in_turn(timed: Callable[[str], float], images: Sequence[str], runs: int) -> list[tuple[float, ...]]:
    """Each image's times. Taking turns spreads the machine's changes of speed over both, and one round warms up."""
    rounds = [[timed(image) for image in images] for _ in range(runs + 1)]
    return list(zip(*rounds[1:], strict=True))


def _ratio(measure: str, ours: Sequence[float], plain: Sequence[float], target: float) -> None:
    shown = [f"{statistics.median(times):.3g} s ({min(times):.3g} to {max(times):.3g})" for times in (ours, plain)]
    row(measure, " against ".join(shown), statistics.median(ours) / statistics.median(plain), target, " x")


def _gzipped_size(host: Host, engine: Engine, tag: str) -> int:
    """What `docker push` would send. The containerd store has compressed it already."""
    if engine.keeps_manifests:
        size = copy_from_engine(ImageStore(host), engine, tag).size
        shutil.rmtree(host.cache)
        return size
    return int(subprocess.check_output(["sh", "-c", 'docker save "$0" | gzip | wc -c', tag]))
