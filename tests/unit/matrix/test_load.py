from pathlib import Path

import pytest

from torchkiln.core.errors import BadInput
from torchkiln.core.project import bundled
from torchkiln.matrix.load import load_matrix


def matrix_of(*entries, top=""):
    return f"version: 1\n{top}images:\n" + "".join(f"  - {{{entry}}}\n" for entry in entries)


def ids(matrix):
    return [entry.id for entry in matrix.entries]


def test_the_shipped_matrix_loads_without_a_warning():
    matrix = load_matrix(bundled().matrix_file)
    assert {"cu113-torch1.10", "cpu-torch2.10", "cpu-torch2.10-dev"} <= set(ids(matrix))
    assert matrix.warnings == ()


def test_a_version_1_file_with_every_key_still_opens():
    matrix = load_matrix(Path(__file__).parent / "samples" / "matrix-v1.yaml")
    assert matrix.repository == "ghcr.io/example/detectron2"
    assert [entry.id for entry in matrix.entries if not entry.dev] == ["cu113-torch1.10", "ours", "cu134-torch3.9"]
    ours = matrix.entries[2]
    assert ours.extras.pypi == ("timm==0.9.2", "shapely>=2")
    assert [build.name for build in ours.builds] == ["from-git", "torch-scatter", "from-folder"]
    assert (ours.pins[0].versions, ours.overrides[0].versions, ours.known_limits[0].check) == ("<11", "none", "onnx")
    assert matrix.warnings == ()


def test_unquoted_versions_stay_as_typed(load):
    entry = load(matrix_of("cuda: cpu, torch: 2.10, python: 3.10, detectron2: 0.6")).entries[0]
    assert (entry.id, entry.torch, entry.python, entry.detectron2, entry.line) == (
        "cpu-torch2.10", "2.10", "3.10", "0.6", 3,
    )  # fmt: skip


@pytest.mark.parametrize(
    ("axes", "source"),
    [
        ("cuda: 11.3, torch: 1.10, python: 3.9", "wheels"),
        ("cuda: 11.1, torch: 1.9, python: 3.9", "wheels"),
        ("cuda: 11.1, torch: 1.9, python: 3.9, source: conda-forge", "conda-forge"),
        ("cuda: cpu, torch: 2.10, python: 3.12", "conda-forge"),
        ("cuda: cpu, torch: 2.10, python: 3.12, detectron2: none", "wheels"),
        ("cuda: 12.0, torch: 2.5, python: 3.12", "conda-forge"),
        ("cuda: 12.9, torch: 2.12, python: 3.11", "conda-forge"),
        ("cuda: 13.0, torch: 2.14, python: 3.12, detectron2: none", "wheels"),
        ("cuda: 10.2, torch: 1.10, python: 3.9", "wheels"),
        ("cuda: cpu, torch: 2.8, python: 3.10, torchvision: 0.24", "conda-forge"),
    ],
)
def test_the_source_is_wheels_where_the_whole_stack_exists_as_wheels(load, axes, source):
    matrix = load(matrix_of(axes))
    assert (matrix.entries[0].source, matrix.warnings) == (source, ())


def test_lists_expand_and_the_first_python_keeps_the_short_id(load):
    matrix = load(matrix_of("cuda: [11.3, 10.2], torch: 1.10, python: [3.9, 3.8]"))
    assert ids(matrix) == [
        "cu113-torch1.10", "cu113-torch1.10-dev", "cu113-torch1.10-py3.8", "cu113-torch1.10-py3.8-dev",
        "cu102-torch1.10", "cu102-torch1.10-py3.8",
    ]  # fmt: skip
    assert matrix.entries[0].aliases == ("cu113-torch1.10-py3.9",)
    assert matrix.entries[1].dev
    assert matrix.entries[1].runtime_id == "cu113-torch1.10"


def test_defaults_fill_any_key_and_an_entry_replaces_or_clears_them(load):
    top = "defaults: {torch: 1.10, python: 3.9, extras: {pypi: timm}}\n"
    matrix = load(matrix_of("cuda: 11.3", "cuda: 11.1, extras: {debian: git}", "cuda: cpu, extras: ", top=top))
    extras = [(entry.extras.pypi, entry.extras.debian) for entry in matrix.entries if not entry.dev]
    assert extras == [(("timm",), ()), ((), ("git",)), ((), ())]


def test_a_duplicate_entry_names_both_lines_and_an_id_tells_them_apart(load, refusal):
    first, second = "cuda: 11.3, torch: 1.10, python: 3.9", "cuda: cu113, torch: 1.10.2, python: py39"
    assert refusal(matrix_of(first, second)).startswith(
        "matrix.yaml:4: duplicate entry cu113-torch1.10-py3.9, first on line 3."
    )
    assert ids(load(matrix_of(first, f"{second}, id: ours")))[2:] == ["ours", "ours-dev"]


@pytest.mark.parametrize(
    ("axes", "why", "alternative"),
    [
        ("cuda: 12.1, torch: 1.10, python: 3.9", "torch 1.10 has no wheels for CUDA 12.1", "# cu113-torch1.10"),
        ("cuda: 11.3, torch: 1.10, python: 3.11", "no wheels for Python 3.11", 'torch: "1.10", python: "3.9"'),
        ("cuda: 13.0, torch: 2.14, python: 3.12", "conda-forge has no detectron2 0.6", "`detectron2: none`"),
        ("cuda: 11.3, torch: 1.11, python: 3.9", "detectron2 0.6 has no prebuilt wheel", "# cu113-torch1.10"),
        ("cuda: cpu, torch: 2.10, python: 3.12, source: wheels", "no prebuilt wheel", "source: conda-forge}"),
        ("cuda: 11.3, torch: 1.10, python: 3.9, source: conda-forge", "conda-forge has no torch", "# cu113-torch1.10"),
        ("cuda: 11.3, torch: 1.10, python: 3.9, detectron2: 0.5", "detectron2 0.5 has no", 'detectron2: "0.6"'),
        ("cuda: 11.3, torch: 1.10.2, python: 3.9, torchvision: 0.11.1", "belongs to torch 1.10.0", "takes 0.11.3"),
        ("cuda: cpu, torch: 2.10, python: 3.12, torchvision: 0.20", "belongs to torch 2.5", "takes 0.25, 0.26"),
        ("cuda: 11.3, torch: 1.1, python: 3.9", "too old", 'did you mean "1.10"'),
        ("cuda: 11.3, torch: 1.10.7, python: 3.9", "never released", "1.10.0, 1.10.1, 1.10.2"),
        ("cuda: 11.3, torch: 1.10, python: 3.7", "Python 3.7 is too old", 'python: "3.8"'),
        ("cuda: 11.1, torch: 1.8.2, python: 3.8, source: wheels", "LTS", "# cu111-torch1.8"),
        ("cuda: 11.3, torch: 1.10.2+cu111, python: 3.9", "contradicts `cuda: 11.3`", "Remove"),
    ],
)
def test_an_impossible_stack_is_refused_with_its_cause_and_an_alternative(refusal, axes, why, alternative):
    message = refusal(matrix_of(axes))
    assert message.startswith("matrix.yaml:3: ")
    assert why in message
    assert alternative in message


def test_the_suggested_stacks_can_be_pasted_in(load, refusal):
    message = refusal(matrix_of("cuda: 12.2, torch: 2.5, python: 3.12"))
    suggested = [line for line in message.splitlines() if line.startswith("    - ")]
    matrix = load("version: 1\nimages:\n" + "\n".join(suggested))
    assert (len(suggested), ids(matrix)[0], matrix.warnings) == (3, "cu121-torch2.5", ())


def test_a_torch_newer_than_the_tables_is_a_warning_until_the_matrix_describes_it(load, refusal):
    entry = "cuda: 13.4, torch: 3.9, python: 3.14, detectron2: none"
    assert "matrix.yaml:3: cu134-torch3.9: torch 3.9 is newer" in load(matrix_of(entry)).warnings[0]
    top = "knowledge: {releases: [{version: 3.9.0, torchvision: 0.50.0, pythons: [3.14], variants: [cpu, cu134]}]}\n"
    matrix = load(matrix_of(entry, top=top))
    assert matrix.warnings == ()
    assert matrix.knowledge.torch_release("3.9", "13.4", "3.14").torchvision == "0.50.0"
    assert "no wheels for Python 3.12" in refusal(matrix_of(entry.replace("3.14", "3.12"), top=top))
    assert "Write it like cu130" in refusal(matrix_of(entry, top=top.replace("cu134", "../x")))


def test_a_conda_forge_stack_that_is_only_likely_is_a_warning(load):
    assert "likely, but not on record" in load(matrix_of("cuda: 11.8, torch: 2.1, python: 3.10")).warnings[0]


def test_every_problem_is_reported_once_with_its_line(refusal):
    message = refusal("""\
        version: 1
        repositry: ghcr.io/example/x
        defaults: {python: three}
        images:
          - {cuda: 11.3, torch: 1.10, sorce: wheels}
          - cuda: 11.3
            cuda: 11.1
            torch: 1.10
          - {torch: 1.10}
        """)
    assert message.splitlines() == [
        "5 problems in the matrix:",
        "matrix.yaml:2: unknown key 'repositry' in the matrix. Did you mean `repository`?",
        "matrix.yaml:3: python cannot be 'three'. Write a Python version such as \"3.9\".",
        "matrix.yaml:5: unknown key 'sorce' in an entry. Did you mean `source`?",
        "matrix.yaml:7: duplicate key 'cuda', first on line 6. Keep one.",
        "matrix.yaml:9: the entry lacks `cuda`. Add it.",
    ]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("", ":1: the file is empty"),
        ("images: [{cuda: cpu, torch: 2.10, python: 3.12}]", "lacks `version`"),
        ("version: 2\nimages: []", "Upgrade torchkiln"),
        ("version: 1", "lacks `images`"),
        ("version: 1\nimages: []", ":2: `images` is empty"),
        ("version: 1\nimages: [cu113-torch1.10]", "an entry must be a mapping"),
        ("- a\n- b", "the matrix must be a mapping"),
        (matrix_of("cuda: [], torch: 1.10, python: 3.9"), "cuda is empty"),
        (matrix_of("cuda: {a: b}, torch: 1.10, python: 3.9"), "not a mapping"),
        (matrix_of("cuda: cpu, torch: 2.10, python: 3.1"), 'Did you mean "3.10"?'),
        (matrix_of("cuda: cpu, torch: 2.10, python: 3.12, source: conda"), "`conda-forge`"),
        (matrix_of("cuda: cpu, torch: 2.10, python: 3.12, id: x-dev"), "with no -dev"),
        (matrix_of("cuda: cpu, torch: 2.10, python: 3.12, id: ../x"), "`id` cannot be"),
        (matrix_of("cuda: cpu, torch: 2.10, python: 3.12", top="repository: ghcr.io/a/b:latest\n"), "`repository`"),
    ],
)
def test_a_wrong_shape_is_named(refusal, content, said):
    assert said in refusal(content)


def test_a_missing_file_or_a_folder_is_bad_input(tmp_path):
    with pytest.raises(BadInput, match=r"does not exist.*torchkiln init"):
        load_matrix(tmp_path / "matrix.yaml")
    with pytest.raises(BadInput, match="cannot be read"):
        load_matrix(tmp_path)


@pytest.mark.parametrize(("repository", "warned"), [("detectron2", True), ("ghcr.io/", True), ("you/d2", False)])
def test_a_repository_that_publish_would_refuse_gets_a_warning(tmp_path, repository, warned):
    path = tmp_path / "matrix.yaml"
    path.write_text(matrix_of("cuda: cpu, torch: 2.10, python: 3.12", top=f"repository: {repository}\n"))
    assert ["one-word `repository`" in warning for warning in load_matrix(path).warnings] == [True] * warned
