import pytest

from torchkiln.knowledge.architectures import Architectures, parse_architectures, runs_on
from torchkiln.knowledge.catalog import builtin
from torchkiln.knowledge.cuda_rules import accepts_gcc, cuda_mismatch, driver_support, nvrtc_rejects
from torchkiln.knowledge.versions import cuda_of, variant_of

knowledge = builtin()


def test_a_cuda_line_has_two_names():
    assert [variant_of(cuda) for cuda in ("11.3.1", "9.2", "cpu")] == ["cu113", "cu92", "cpu"]
    assert [cuda_of(variant) for variant in ("cu130", "cuda92", "cpu", "rocm4.1")] == ["13.0", "9.2", "cpu", None]


@pytest.mark.parametrize(
    ("held", "capability", "way"),
    [
        ("8.6", "8.9", "cubin"),
        ("8.6", "8.0", None),
        ("8.6", "9.0", None),
        ("8.6+PTX", "9.0", "ptx"),
        ("8.6+PTX", "7.5", None),
        ("9.0+PTX", "12.0", "ptx"),
        ("10.0", "10.3", "cubin"),
        ("sm_100a", "10.3", None),
        ("sm_90a", "9.0", "cubin"),
        ("compute_90a", "10.0", None),
        ("compute_100f", "12.0", None),
        ("8.0", "8.7", None),
        ("8.7", "8.9", None),
    ],
)
def test_cubins_stay_in_their_major_and_ptx_goes_forward(held, capability, way):
    assert runs_on(parse_architectures(held), capability) == way


def test_architectures_are_read_in_each_tools_spelling():
    expected = Architectures(("7.5", "12.0"), ("12.0",))
    for words in ("7.5;12.0+PTX", ["sm_120", "sm_75", "compute_120"], "7.5, 1.2.0 Maxwell compute_120"):
        assert parse_architectures(words) == expected


@pytest.mark.parametrize(
    ("torch", "other", "severity"),
    [
        ("11.3", "11.3.109", None),
        ("11.3", "11", None),
        ("11.1", "11.3", "warning"),
        ("10.2", "11.3", "error"),
        ("10.0", "10.1", "error"),
    ],
)
def test_cuda_mismatch(torch, other, severity):
    assert cuda_mismatch(torch, other) == severity


@pytest.mark.parametrize(
    ("cuda", "driver", "support"),
    [
        ("11.3", "465.19.01", "full"),
        ("11.3", "465", "full"),
        ("11.3", "450.80.02", "cubins-only"),
        ("11.3", "450.51.05", "too-old"),
        ("10.2", "418.67", "too-old"),
        ("12.9", "535", "cubins-only"),
        ("13.0", "575.57.08", "too-old"),
    ],
)
def test_driver_support(cuda, driver, support):
    assert driver_support(knowledge.toolkit(cuda), driver) == support


def test_gcc_is_refused_only_outside_a_recorded_range():
    assert [accepts_gcc(knowledge.toolkit("11.3"), gcc) for gcc in ("4.8.5", "10.2", "11")] == [False, True, False]
    assert accepts_gcc(knowledge.toolkit("13.3"), "16")


@pytest.mark.parametrize(
    ("cuda", "torch", "capability", "rejects"),
    [
        ("11.3", "1.10", "8.6", False),
        ("11.3", "1.10", "8.9", True),
        ("11.7", "1.13", "8.9", False),
        ("11.8", "2.1", "8.9", False),
        ("12.0", "2.5", "12.0", True),
    ],
)
def test_nvrtc(cuda, torch, capability, rejects):
    assert nvrtc_rejects(knowledge.toolkit(cuda), torch, capability) == rejects
