import pytest


def matrix_of(axes, *requirements):
    return f"version: 1\nimages:\n  - {{{axes}, extras: {{pypi: {list(requirements)}}}}}\n"


@pytest.mark.parametrize(
    ("axes", "requirement"),
    [
        ("torch: 2.10, python: 3.12", "torchvision==0.25.0"),
        ("torch: 2.10, python: 3.12", "torchvision==0.26.0"),
        ("torch: 2.1, python: 3.10", "torchvision==0.16.1"),
        ("torch: 2.8, python: 3.10", "torchvision==0.24.0"),
        ("torch: 1.12.0, python: 3.10", "torchvision==0.13.0"),
        ("torch: 2.1, python: 3.10", "torch==2.1.0"),
    ],
)
def test_what_conda_forge_may_have_is_passed_to_its_solver(load, axes, requirement):
    assert load(matrix_of(f"cuda: cpu, {axes}", requirement)).entries[0].extras.torch == (requirement,)


def test_another_lines_torchvision_is_refused(refusal):
    said = refusal(matrix_of("cuda: cpu, torch: 2.10, python: 3.12", "torchvision==0.20.1"))
    assert "torchvision 0.25.0+cpu or 0.26.0+cpu" in said


def test_requirements_choose_the_release_of_a_wheel_stack(load, refusal):
    axes = "cuda: 11.3, torch: 1.12, python: 3.9, detectron2: none"
    assert load(matrix_of(axes, "torch==1.12.0+cu113", "torchvision==0.13.0")).entries[0].torch == "1.12.0"
    assert load(matrix_of(axes, "torch>=1.8")).entries[0].torch == "1.12"
    assert "asks for another build" in refusal(matrix_of(axes, "torch==1.12.0", "torchvision==0.13.1"))


def test_an_indexs_own_spelling_of_detectron2_is_accepted_where_it_fits(load, refusal):
    axes = "cuda: 12.8, torch: 2.10, python: 3.12"
    assert load(matrix_of(axes, "detectron2==0.6+cu.12.8.torch.2.10")).entries[0].extras.pypi == ()
    assert "asks for another build" in refusal(matrix_of(axes, "detectron2==0.6+cu.12.8.torch.2.9"))
