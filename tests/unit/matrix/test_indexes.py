import pytest

from torchkiln.knowledge.catalog import builtin
from torchkiln.knowledge.versions import cuda_of, line_of

ACME = 'indexes: [{name: acme, url: "https://wheels.example.org/simple/", packages: [detectron2, Acme_Ops]}]\n'


def matrix_of(entry, top=""):
    return f"version: 1\n{top}images:\n  - {{{entry}}}\n"


def served(entry):
    return {index.name: index.packages for index in entry.indexes}


def test_four_axes_are_enough_for_all_that_astral_builds(load):
    for row in builtin().index_wheels:
        cudas, pythons = ", ".join(map(cuda_of, row.variants)), ", ".join(row.pythons)
        axes = f"cuda: [{cudas}], torch: {line_of(row.torch)}, python: [{pythons}]"
        assert {entry.detectron2_from for entry in load(matrix_of(axes)).entries} <= {"astral", "conda-forge"}
        assert {entry.detectron2_from for entry in load(matrix_of(f"{axes}, source: wheels")).entries} == {"astral"}


@pytest.mark.parametrize(
    ("axes", "origin"),
    [
        ("cuda: 12.8, torch: 2.10, python: 3.12", "astral"),
        ("cuda: 12.4, torch: 2.4, python: 3.10", "astral"),
        ("cuda: 12.1, torch: 2.5.0, python: 3.11", "astral"),
        ("cuda: 12.9, torch: 2.10, python: 3.12", "conda-forge"),
        ("cuda: 12.6, torch: 2.6, python: 3.12", "conda-forge"),
        ("cuda: 11.3, torch: 1.10, python: 3.9", "official"),
        ("cuda: 12.8, torch: 2.10, python: 3.12, detectron2: none", None),
        ("cuda: 12.8, torch: 2.10, python: 3.12, builds: {name: detectron2, path: .}", "source"),
    ],
)
def test_where_detectron2_comes_from(load, axes, origin):
    assert load(matrix_of(axes)).entries[0].detectron2_from == origin


def test_a_doubtful_conda_forge_stack_points_to_the_index(load):
    assert "With `source: wheels`" in load(matrix_of("cuda: 12.6, torch: 2.6, python: 3.12")).warnings[0]


@pytest.mark.parametrize("axes", [("11.7", "2.0"), ("12.1", "2.1")])
def test_the_refusals_build_lines_can_be_pasted_in(load, refusal, axes):
    matrix = "version: 1\nimages:\n  - cuda: {}\n    torch: {}\n    python: 3.10\n".format(*axes)
    lines = refusal(matrix).partition("by adding to the entry:\n")[2]
    assert load(matrix + lines).entries[0].detectron2_from == "source"


def test_nothing_can_be_compiled_for_cuda_10(refusal):
    assert "none is packaged for CUDA 10.2" in refusal(
        matrix_of("cuda: 10.2, torch: 1.10, python: 3.9, builds: {name: ops, path: .}")
    )
    assert "builds:" not in refusal(matrix_of("cuda: 10.2, torch: 1.12, python: 3.10, source: wheels"))


def test_astral_serves_only_what_is_asked_by_name_beside_its_own_torch(load):
    extras = "python: 3.12, extras: {pypi: [Flash_Attn>=2, timm]}"
    assert served(load(matrix_of(f"cuda: 12.8, torch: 2.10, {extras}")).entries[0]) == {
        "astral": ("detectron2", "flash-attn")
    }
    assert served(load(matrix_of(f"cuda: 12.9, torch: 2.10, {extras}")).entries[0]) == {}


@pytest.mark.parametrize(
    ("keys", "origin", "packages"),
    [
        ("cuda: 11.8", "acme", ("acme-ops", "detectron2")),
        ("cuda: cpu, source: conda-forge", "conda-forge", ("acme-ops",)),
        ("cuda: cpu, detectron2: none", None, ("acme-ops",)),
        ("cuda: cpu, builds: {name: acme-ops, path: .}", "acme", ("detectron2",)),
    ],
)
def test_an_index_of_the_matrix(load, keys, origin, packages):
    entry = load(matrix_of(f"torch: 2.3, python: 3.10, {keys}", ACME)).entries[0]
    assert (entry.detectron2_from, served(entry)) == (origin, {"acme": packages})


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("https://", "https://me:hunter2@", "holds a login"),
        ("https://", "https://me:hun/ter2@", "holds a login"),
        ("simple/", "simple/?token=hunter2", "TORCHKILN_ACME_MIRROR"),
        ("https://", "", "Write an address such as"),
        ("simple/", "{variant}/simple", "may end in /{variant}"),
        ("name: acme", "name: PyPI", "set TORCHKILN_PYPI_MIRROR"),
        ("name: acme", "name: source", "is taken"),
        ("name: acme", "name: a/b", "letters, digits and -"),
        ("Acme_Ops", "torch", "cannot serve torch"),
        ("[detectron2, Acme_Ops]", "[]", "lists no `packages`"),
        ("}]", '}, {name: b, url: "https://example.org", packages: acme.ops}]', "acme-ops is listed for both"),
        ("}]", '}, {name: Acme, url: "https://example.org", packages: x}]', "two indexes are named acme"),
    ],
)
def test_a_wrong_index_is_refused(refusal, old, new, message):
    said = refusal(matrix_of("cuda: cpu, torch: 2.3, python: 3.10", ACME.replace(old, new)))
    assert "matrix.yaml:2: " in said
    assert message in said
    assert "ter2" not in said
