import json

from torchkiln.cli import main
from torchkiln.core.project import bundled
from torchkiln.locking.request import request_of
from torchkiln.matrix.load import load_matrix


def test_init_starts_a_valid_matrix_that_editors_can_check(folder, capsys):
    assert main(["init"]) == 0
    assert "Next: torchkiln build cpu-torch2.10\n" in capsys.readouterr().out
    assert main(["check"]) == 0
    assert capsys.readouterr() == ("matrix.yaml is valid: 2 entries.\n", "")
    schema_name = (folder / "matrix.yaml").read_text().splitlines()[0].partition("$schema=")[2]
    assert "images" in json.loads((folder / schema_name).read_text())["properties"]


def test_every_shipped_image_can_start_a_project_that_its_shipped_lock_fits(folder, capsys):
    assert main(["init", "new one/deeper", "--from", "*"]) == 0
    assert "--matrix 'new one/deeper/matrix.yaml'" in capsys.readouterr().out
    ours, shipped = (load_matrix(path) for path in (folder / "new one/deeper/matrix.yaml", bundled().matrix_file))
    assert {entry.id: request_of(entry) for entry in ours.entries} == {
        entry.id: request_of(entry) for entry in shipped.entries
    }


def test_the_commented_example_works_once_uncommented(folder, load):
    main(["init"])
    for name in ("ops", "checks"):
        (folder / name).mkdir()
    (folder / "checks" / "my_model.py").touch()
    (folder / "requirements.txt").write_text("shapely\n")
    text = (folder / "matrix.yaml").read_text().replace("\n#  ", "\n  ").replace("# repository", "repository")
    assert load(text).entries[-1].id == "my-project-dev"


def test_init_never_overwrites(folder, capsys):
    (folder / "matrix.schema.json").write_text("theirs")
    assert main(["init"]) == 0
    (folder / "matrix.yaml").write_text("mine")
    assert main(["init"]) == 2
    assert main(["init", "matrix.yaml"]) == 2
    assert "never overwrites" in capsys.readouterr().err
    assert [(folder / name).read_text() for name in ("matrix.yaml", "matrix.schema.json")] == ["mine", "theirs"]


def test_check_exits_with_2_on_a_problem_and_only_warns_of_a_limit_on_no_check(folder, capsys):
    entry = "cuda: 11.3, torch: 1.10, python: 3.9, known_limits: {check: onxx, reason: r}"
    (folder / "matrix.yaml").write_text(f"version: 1\nimages: [{{{entry}}}]")
    assert main(["check"]) == 0
    assert "matrix.yaml:2: no check is named 'onxx'. Did you mean `onnx`?" in capsys.readouterr().err
    (folder / "matrix.yaml").write_text(f"version: 1\nimages: [{{{entry.replace('11.3', '12.1')}}}]")
    assert main(["check"]) == 2
    assert capsys.readouterr().err.startswith("error: matrix.yaml:2: cu121-torch1.10: ")
