"""The shipped remedies. tests/images shows that each patch fits the real packages."""

import itertools

import pytest

from torchkiln.core.project import bundled
from torchkiln.knowledge.remedies import Target, patch_names, remedies_for
from torchkiln.probe.plan import BUILT_IN_CHECKS

TORCHES = ["1.8", "1.9", "1.10", "1.13", "2.0", "2.1", "2.5", "2.10", "2.14"]
TARGETS = [
    Target(cuda=cuda, torch=torch, python=python, source=source, detectron2=detectron2, dev=dev)
    for cuda, torch, python, source, detectron2, dev in itertools.product(
        ["cpu", "11.3"], TORCHES, ["3.9", "3.11"], ["wheels", "conda-forge"], ["prebuilt", "none"], [False, True]
    )
]
FLAGSHIP = Target(cuda="11.3", torch="1.10", python="3.9", source="wheels", detectron2="prebuilt", dev=False)


def test_the_numpy_aliases_are_either_pinned_or_patched():
    for target in TARGETS:
        remedies = remedies_for(target)
        pinned = ("numpy", "<1.24") in {(pin.package, pin.versions) for pin in remedies.pins}
        patched = [patch.name for patch in remedies.patches].count("numpy-aliases")
        assert pinned + patched == (target.detectron2 != "none"), target


def test_every_patch_is_documented():
    page = (bundled().root / "docs/patches.md").read_text()
    assert [name for name in patch_names() if f"`{name}`" not in page] == []


def test_limits_name_real_checks_and_excuse_only_one_error():
    limits = {limit for target in TARGETS for limit in remedies_for(target).limits}
    assert limits
    assert all(limit.check in BUILT_IN_CHECKS and limit.error and (limit.remedy or limit.instead) for limit in limits)


def test_the_flagships_only_limit_is_nvrtc_on_newer_cards():
    assert [(limit.check, limit.min_capability) for limit in remedies_for(FLAGSHIP).limits] == [("gpu-nvrtc", "8.9")]


@pytest.mark.parametrize("dev", [False, True])
def test_torch_compile_is_excused_only_without_a_compiler(dev):
    target = Target(cuda="cpu", torch="2.10", python="3.12", source="conda-forge", detectron2="prebuilt", dev=dev)
    assert [limit.check for limit in remedies_for(target).limits] == ([] if dev else ["torch-compile"])
