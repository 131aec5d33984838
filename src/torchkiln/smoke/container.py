"""Runs the probe in a container, and brings back what it wrote."""

from torchkiln.building.inputs import Inputs
from torchkiln.core.host import Host
from torchkiln.core.scratch import scratch_folder
from torchkiln.engines.protocol import Engine, Mount, RunJob
from torchkiln.smoke import probe_io
from torchkiln.smoke.options import Placement, SmokeOptions
from torchkiln.smoke.probe_io import ProbeRun

INSIDE = "/run/torchkiln"
IN_IMAGE = "/opt/torchkiln"
# $0 is the folder with the probe and image.json. The mounted copy serves an image that has none.
# The Python is the one on PATH, which is what a user of the image gets.
_START = (
    f'folder=$0; [ -d "$folder/probe" ] || folder={INSIDE}/in; '
    'exec "$(command -v python || command -v python3 || echo python)" -B '
    '"$folder/probe" --expect="$folder/image.json" "$@"'
)


def run_probe(
    host: Host,
    engine: Engine,
    image: str,
    inputs: Inputs,
    placement: Placement,
    options: SmokeOptions,
    *,
    own_build: bool,
) -> ProbeRun:
    """The entry's own build runs the probe and check scripts that it ships. Any other image is given today's."""
    with scratch_folder(host) as scratch:
        given, out = scratch / "in", scratch / "out"
        probe_io.write_probe(host, given, inputs)
        out.mkdir()
        mounts = [Mount(given, f"{INSIDE}/in"), Mount(out, f"{INSIDE}/out", writable=True)]
        paths = {"--out": f"{INSIDE}/out"}
        if inputs.suites:
            paths["--suites"] = f"{INSIDE}/in/{probe_io.SUITES}"
        for flag, path in probe_io.checkpoint_files(host, options.weights).items():
            paths[flag] = f"{INSIDE}/{flag.lstrip('-')}{path.suffix}"
            mounts.append(Mount(path, paths[flag]))
        count, folder = probe_io.count_checks(inputs, placement, options), IN_IMAGE if own_build else f"{INSIDE}/in"
        job = RunJob(
            image=image,
            command=["sh", "-c", _START, folder, *probe_io.probe_flags(placement, options, paths)],
            mounts=mounts,
            # Where NVIDIA's runtime is the default, a CUDA image would otherwise get the GPUs unasked.
            env={} if placement.gpus else {"NVIDIA_VISIBLE_DEVICES": "void"},
            gpus=placement.gpus,
            memory=options.memory,
            shm_size=options.shm_size,
            timeout=probe_io.time_limit(count, options),
        )
        return probe_io.read_run(engine.run(job, probe_io.progress(host.report, count)), out)
