"""`pick` over the shipped matrix, against a list of what each image runs on, made apart from the rule for fit."""

import json

import pytest

from torchkiln.cli import main
from torchkiln.core.project import bundled
from torchkiln.matrix.load import load_matrix

# Each card's capability, and drivers of its day and after.
CARDS = {
    "GTX 1080 Ti": (61, (470, 525, 580)),
    "V100": (70, (470, 525, 580)),
    "T4": (75, (470, 525, 580)),
    "A100": (80, (470, 525, 580)),
    "RTX 4090": (89, (525, 550, 580)),
    "H100": (90, (525, 550, 580)),
    "B200": (100, (570, 575, 580)),
    "RTX 5090": (120, (570, 575, 580)),
}
# The lowest and highest capability for which every package has machine code, and the oldest driver.
NATIVE = {
    "cu102-torch1.10": (37, 75, 440),
    "cu111-torch1.9": (35, 89, 450),
    "cu111-torch1.10": (37, 89, 450),
    "cu113-torch1.10": (37, 89, 450),
    "cu120-torch2.5": (50, 90, 525),
    "cu121-torch2.4": (70, 90, 525),
    "cu124-torch2.6": (70, 90, 525),
    "cu128-torch2.10": (70, 120, 525),
    "cu129-torch2.12": (50, 90, 525),
    "cu130-torch2.11": (75, 120, 580),
    "cu130-torch2.14": (75, 120, 580),
}
# Its torch has code for Blackwell, and its detectron2 has PTX, which this driver compiles.
THROUGH_PTX = {"cu129-torch2.12": 575}
MACHINES = [(card, capability, driver) for card, (capability, drivers) in CARDS.items() for driver in drivers]


def test_every_shipped_cuda_image_is_listed():
    entries = load_matrix(bundled().matrix_file).entries
    assert {entry.id for entry in entries if entry.is_cuda and not entry.dev} == set(NATIVE)


@pytest.mark.parametrize(("card", "capability", "driver"), MACHINES)
def test_the_first_image_has_native_kernels_and_every_one_can_run(folder, capsys, card, capability, driver):
    assert main(["pick", "--gpu", card, "--driver", str(driver), "--json"]) == 0
    first, *_ = offered = json.loads(capsys.readouterr().out)
    native = {name for name, (low, high, least) in NATIVE.items() if low <= capability <= high and driver >= least}
    by_ptx = {name for name, least in THROUGH_PTX.items() if driver >= least}
    assert (first["id"] in native, first["fit"], first["detectron2"], first["locked"]) == (True, "fits", "0.6", True)
    assert {choice["id"] for choice in offered} == native | by_ptx
    assert {choice["id"] for choice in offered if choice["fit"] == "fits"} <= native
    assert (first["id"] == "cu128-torch2.10") == (capability >= 70 and driver >= 525)
