import pytest

from torchkiln.knowledge.catalog import builtin
from torchkiln.knowledge.local_versions import BuiltFor, built_for


@pytest.mark.parametrize(
    ("local", "expected"),
    [
        ("cu.12.8.torch.2.10", ("2.10", "12.8", None, None)),
        ("cu12.8torch2.10.0cxx11abiTRUE", ("2.10.0", "12.8", True, None)),
        ("cu12torch2.4cxx11abiFALSE", ("2.4", "12", False, None)),
        ("cu123torch2.4cxx11abifalse", ("2.4", "12.3", False, None)),
        ("864913fpt2.5.0cpu", ("2.5.0", "cpu", None, "864913f")),
        ("2a420edpt2.3.1cu118", ("2.3.1", "11.8", None, "2a420ed")),
        ("fd27788d20250901pt2.8.0cu128", ("2.8.0", "12.8", None, "fd27788")),
        ("abc123ccu118", (None, "11.8", None, "abc123c")),
        ("g02b5c4e.cu128", (None, "12.8", None, "02b5c4e")),
        ("pt24cu121", ("2.4", "12.1", None, None)),
        ("pt113cu117", ("1.13", "11.7", None, None)),
        ("pt210cu128", ("2.10", "12.8", None, None)),
        ("torch2.1.0_cu118", ("2.1.0", "11.8", None, None)),
        ("pt2.5.1rocm6.2", ("2.5.1", "rocm", None, None)),
        ("cu113", (None, "11.3", None, None)),
        ("cpu", (None, "cpu", None, None)),
        ("20260301", (None, None, None, None)),
        ("acme1", (None, None, None, None)),
    ],
)
def test_each_known_spelling_is_read(local, expected):
    assert built_for(f"0.6+{local}") == expected


STACK = BuiltFor("2.10.0", "12.8", True)


@pytest.mark.parametrize(
    "local",
    ["cu.12.8.torch.2.1", "cu.12.6.torch.2.10", "pt2.10.0cpu", "cu13torch2.10", "cu128cxx11abiFALSE", "rocm6.2"],
)
def test_a_wheel_for_another_torch_does_not_fit(local):
    assert built_for(f"1+{local}").fit(STACK) is None


def test_a_wheel_that_says_more_fits_better():
    worst_first = ["acme", "cu12", "cu128", "pt2.10.1cu128", "cu12torch2.10", "cu.12.8.torch.2.10"]
    assert sorted(set(worst_first), key=lambda local: built_for(f"1+{local}").fit(STACK)) == worst_first


def test_the_abi_changed_over_in_torch_2_6():
    stacks = [("2.5.1", "12.4"), ("2.6.0", "12.4"), ("2.6.0", "12.6"), ("2.7.1", "11.8")]
    assert [builtin().cxx11_abi(*stack, "wheels") for stack in stacks] == [False, False, True, True]
    assert builtin().cxx11_abi("2.5.1", "12.0", "conda-forge")
