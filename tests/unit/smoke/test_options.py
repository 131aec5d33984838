import argparse

import pytest

from torchkiln.cli.smoke import add_smoke_options, parse_size, smoke_options_of
from torchkiln.core.errors import BadInput, InfrastructureFailed
from torchkiln.core.local_gpus import Gpu, LocalGpus
from torchkiln.matrix.entry import Entry
from torchkiln.smoke.options import choose_device

CUDA = Entry(id="cu113-torch1.10", cuda="11.3", torch="1.10", python="3.9", detectron2="0.6", source="wheels")
CPU = Entry(id="cpu-torch1.10", cuda="cpu", torch="1.10", python="3.9", detectron2="0.6", source="wheels")
T4, A100 = Gpu(name="Tesla T4", capability="7.5"), Gpu(name="NVIDIA A100", capability="8.0")
NONE, ONE, BROKEN = LocalGpus(), LocalGpus(gpus=(T4,), driver="535.1"), LocalGpus(problem="version mismatch")


def options(flags):
    parser = argparse.ArgumentParser(exit_on_error=False)
    add_smoke_options(parser)
    return smoke_options_of(parser.parse_args(flags.split()))


@pytest.mark.parametrize(
    ("entry", "flags", "local", "kind", "gpus"),
    [
        (CUDA, "", NONE, "cpu", None),
        (CUDA, "", ONE, "cuda", "all"),
        (CUDA, "--require-gpu", ONE, "cuda", "all"),
        (CUDA, "--device cpu", ONE, "cpu", None),
        (CUDA, "--device cpu", BROKEN, "cpu", None),
        (CUDA, "--gpus device=1", ONE, "cuda", "1"),
        (CUDA, "--gpus nvidia.com/gpu=0", NONE, "cuda", "nvidia.com/gpu=0"),
        (CPU, "", ONE, "cpu", None),
        (CPU, "--gpus all", ONE, "cpu", None),
        (CPU, "", BROKEN, "cpu", None),
    ],
)
def test_where_the_test_runs(entry, flags, local, kind, gpus):
    placement = choose_device(entry, options(flags), local)
    assert (placement.kind, placement.gpus) == (kind, gpus)


@pytest.mark.parametrize(
    ("entry", "flags", "local", "error", "words"),
    [
        (CUDA, "--require-gpu", NONE, InfrastructureFailed, "gpu-not-visible"),
        (CUDA, "--device cuda", NONE, InfrastructureFailed, "gpu-not-visible"),
        (CUDA, "", BROKEN, InfrastructureFailed, "version mismatch.*--device cpu"),
        (CPU, "--require-gpu", ONE, BadInput, "is a CPU image"),
    ],
)
def test_it_never_falls_back_to_the_cpu(entry, flags, local, error, words):
    with pytest.raises(error, match=words):
        choose_device(entry, options(flags), local)


def test_the_device_is_known_beforehand_only_where_all_cards_are_alike():
    assert choose_device(CUDA, options(""), LocalGpus(gpus=(T4, T4), driver="535.1")).expected_device.name == "Tesla T4"
    assert choose_device(CUDA, options(""), LocalGpus(gpus=(T4, A100), driver="535.1")).expected_device is None


@pytest.mark.parametrize(
    ("text", "size"), [("4g", 4 << 30), ("512M", 512 << 20), ("1.5GiB", 3 << 29), ("8 gb", 8 << 30), ("4096", 4096)]
)
def test_sizes(text, size):
    assert parse_size(text) == size


@pytest.mark.parametrize(
    "flags",
    [
        "--memory lots",
        "--memory 0",
        "--memory 512",
        "--shm-size 9999999999t",
        "--timeout 0",
        "--timeout nan",
        "--timeout 1e99",
        "--gpus first",
        "--gpus=",
        "--device cpu --require-gpu",
        "--device cpu --gpus all",
    ],
)
def test_bad_flags_are_refused_by_name(flags):
    with pytest.raises((BadInput, argparse.ArgumentError), match=flags.split()[0].rstrip("=")):
        options(flags)
