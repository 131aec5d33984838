import pytest

from torchkiln.engines.docker_engine import gpu_flags


@pytest.mark.parametrize(
    ("choice", "flags"),
    [
        (None, []),
        ("all", ["--gpus=all"]),
        ("1", ["--gpus=device=1"]),
        ("0,1", ['--gpus="device=0,1"']),  # Docker reads the value as CSV
        ("nvidia.com/gpu=0", ["--device=nvidia.com/gpu=0"]),
    ],
)
def test_dockers_flags_for_gpus(choice, flags):
    assert gpu_flags(choice) == flags
