import pytest

from torchkiln.core.errors import BadInput
from torchkiln.knowledge.fit import Machine, fit
from torchkiln.matrix.gpu_code import tabled_code_of
from torchkiln.matrix.nearest import nearest_entry
from torchkiln.matrix.select import select, select_one


@pytest.fixture
def matrix(load):
    return load("""
        version: 1
        images:
          - {cuda: [11.3, 10.2], torch: 1.10, python: 3.9}
          - {cuda: 12.0, torch: 2.5, python: 3.12}
          - {cuda: 13.0, torch: 2.14, python: 3.12, detectron2: none}
          - {cuda: cpu, torch: [2.1, 2.10], python: 3.10}
        """)


@pytest.mark.parametrize(
    ("patterns", "dev", "expected"),
    [
        (["cpu-torch2.1"], False, ["cpu-torch2.1"]),
        (["CU113-torch1.10-py3.9"], False, ["cu113-torch1.10"]),
        (["cu113-torch1.10-py3.9-dev"], False, ["cu113-torch1.10-dev"]),
        (["cpu-torch2.10", "*torch1.10", "cu113*"], False, ["cu113-torch1.10", "cu102-torch1.10", "cpu-torch2.10"]),
        (["*-py3.12"], False, ["cu120-torch2.5", "cu130-torch2.14"]),
        (["cpu-*-dev"], False, ["cpu-torch2.1-dev", "cpu-torch2.10-dev"]),
        (["cu113*"], True, ["cu113-torch1.10", "cu113-torch1.10-dev"]),
        (["cu113-torch1.10"], True, ["cu113-torch1.10"]),
    ],
)
def test_ids_aliases_and_globs(matrix, patterns, dev, expected):
    assert [entry.id for entry in select(matrix, patterns, dev=dev)] == expected


def test_no_pattern_takes_dev_variants_only_when_asked(matrix):
    assert select(matrix, []) == tuple(entry for entry in matrix.entries if not entry.dev)
    assert select(matrix, [], dev=True) == matrix.entries


@pytest.mark.parametrize(
    ("pattern", "said"),
    [
        ("cu113-torch110", "Did you mean cu113-torch1.10?"),
        ("rocm*", "The matrix has cu113-torch1.10, cu102-torch1.10"),
        ("cu102-torch1.10-dev", "no nvcc for CUDA 10.2"),
        ("cpu-*", "matches cpu-torch2.1, cpu-torch2.10. Name one"),
    ],
)
def test_a_miss_says_what_would_do(matrix, pattern, said):
    with pytest.raises(BadInput) as caught:
        select_one(matrix, pattern)
    assert said in str(caught.value)


@pytest.mark.parametrize(
    ("wishes", "expected"),
    [
        ({}, "cu113-torch1.10"),
        ({"torch": "1.10.0+cu102", "cuda": "10.2"}, "cu102-torch1.10"),
        ({"torch": "1.10.0", "cuda": "10.2", "capability": "8.6"}, "cu113-torch1.10"),
        ({"torch": "1.10.0", "cuda": "11.3", "capability": "9.0"}, "cu120-torch2.5"),
        ({"torch": "2.14.1", "cuda": "13.0"}, "cu120-torch2.5"),
        ({"torch": "2.14.1", "cuda": "13.0", "detectron2": False}, "cu130-torch2.14"),
        ({"torch": "2.14.1", "cuda": "13.0", "detectron2": False, "driver": "535.104"}, "cu120-torch2.5"),
        ({"torch": "2.9.0", "cuda": "cpu"}, "cpu-torch2.10"),
        ({"torch": "1.4.0", "capability": "3.0"}, "cpu-torch2.1"),
    ],
)
def test_the_nearest_entry_is_one_that_the_machine_can_run(matrix, wishes, expected):
    capability, driver = wishes.get("capability"), wishes.get("driver")
    machine = Machine(capabilities=(capability,) if capability else (), driver=driver)
    wanted = {key: value for key, value in wishes.items() if key not in ("capability", "driver")}

    def fit_of(entry):
        return fit(matrix.knowledge, tabled_code_of(entry, matrix.knowledge), machine)

    assert nearest_entry(matrix.entries, fit_of, has_gpu=machine != Machine(), **wanted).id == expected
