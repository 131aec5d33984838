import pytest
from msgspec.structs import replace

from torchkiln.core.platform import ARM, Platform
from torchkiln.knowledge.catalog import builtin
from torchkiln.knowledge.fit import Machine, fit, least_driver, tabled_code

knowledge = builtin()


def code_of(stack):
    cuda, torch, detectron2_from = stack.split()
    source = "conda-forge" if detectron2_from == "conda-forge" else "wheels"
    return tabled_code(knowledge, cuda=cuda, torch=torch, source=source, detectron2_from=detectron2_from)


@pytest.mark.parametrize(
    ("stack", "capabilities", "driver", "level", "said"),
    [
        ("11.3 1.10 official", "7.5", "470", "fits", ""),
        ("11.3 1.10 official", "7.5", "460", "fits", "minor-version"),
        ("11.3 1.10 official", "8.9", None, "risky", "nvrtc 11.3"),
        ("11.3 1.10 official", "9.0", None, "no", "torch has no code for capability 9.0"),
        ("11.3 1.10 official", "7.5 9.0", None, "no", "torch has no code for capability 9.0"),
        ("11.1 1.9 conda-forge", "9.0", "535", "no", "has only PTX, and nvrtc rejects it"),
        ("11.1 1.9 conda-forge", "12.0", None, "no", "has only PTX, and nvrtc rejects it"),
        ("12.0 2.5 conda-forge", "12.0", "580", "no", "CUDA 12.0 is older than capability 12.0"),
        ("12.9 2.12 conda-forge", "9.0", "580", "fits", ""),
        ("12.9 2.12 conda-forge", "12.0", "570", "no", "needs driver 575.51.03 or later for its PTX, not 570"),
        ("12.9 2.12 conda-forge", "12.0", "575", "risky", "detectron2 has only PTX"),
        ("12.9 2.12 conda-forge", "10.0", None, "risky", "driver 575.51.03 or later must first compile"),
        ("12.8 2.10 astral", "12.0", "570", "fits", ""),
        ("12.8 2.10 astral", "12.0", "550", "no", "a GPU of capability 12.0 needs driver 570"),
        ("12.8 2.10 astral", "10.3", "580", "risky", "nvrtc 12.8 rejects capability 10.3"),
        ("12.6 2.10 astral", "6.1", "580", "no", "detectron2 has no code for capability 6.1"),
        ("12.6 2.10 source", "6.1", "580", "fits", ""),
        ("12.6 2.10 acme", "6.1", "580", "fits", "detectron2's GPU code is not on record"),
        ("12.9 2.8 astral", "7.0", "580", "fits", ""),
        ("13.0 2.14 source", "7.0", "580", "no", "no code"),
        ("13.0 2.14 source", "", "570", "no", "needs driver 580"),
        ("14.0 3.0 source", "9.0", "700", "risky", "not on record"),
    ],
)
def test_fit(stack, capabilities, driver, level, said):
    found = fit(knowledge, code_of(stack), Machine(capabilities=tuple(capabilities.split()), driver=driver))
    assert found.level == level
    assert said in "; ".join(found.reasons)
    assert bool(found.reasons) == bool(said)


def test_another_processor_runs_nothing_but_cpu_images_on_a_mac():
    mac, code = Machine(platform=Platform("darwin", "aarch64")), code_of("12.8 2.10 astral")
    grace = Machine(capabilities=("9.0",), platform=ARM)
    levels = [fit(knowledge, image, machine).level for machine in (grace, mac) for image in (code, None)]
    assert levels == ["no", "no", "no", "risky"]


def test_the_least_driver_depends_on_the_gpu():
    code = code_of("12.9 2.12 conda-forge")
    assert [least_driver(knowledge, code, gpus) for gpus in ((), ("9.0",), ("12.0",))] == [
        "525.60.13",
        "525.60.13",
        "575.51.03",
    ]


def test_a_gap_in_what_nvrtc_compiled_is_filled_only_by_the_tables():
    code = replace(code_of("12.8 2.10 astral"), nvrtc=("7.0", "9.0", "10.0", "12.0"))
    levels = [fit(knowledge, code, Machine(capabilities=(gpu,))).level for gpu in ("8.6", "10.3")]
    assert levels == ["fits", "risky"]


def test_every_stack_of_an_index_has_its_architectures_on_record():
    for row in knowledge.index_wheels:
        for variant in row.variants:
            code = code_of(f"{variant[2:-1]}.{variant[-1]} {row.torch} {row.index}")
            assert set(code.kernels) == {"torch", "detectron2"}, (row.torch, variant)
