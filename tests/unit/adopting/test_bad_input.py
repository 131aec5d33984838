import os

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from torchkiln.core.errors import BadInput
from torchkiln.core.settings import read_settings
from torchkiln.matrix.load import load_matrix
from torchkiln.workflows.adopt import adopt as adopt_project

ENVIRONMENT = "dependencies:\n  - python=3.9  # café\n  - pytorch=2.0.1\n  - pip:\n    - timm==0.9.2\n"
DOCKERFILE = "FROM python:3.9\nRUN pip install \\\n  torch==2.0.1 \\\n  timm==0.9.2\n"


@pytest.mark.parametrize(("name", "text"), [("environment.yml", ENVIRONMENT), ("Dockerfile", DOCKERFILE)])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_windows_saves_them(adopt, name, text, encoding):
    found = adopt({name: text.replace("\n", " \r\n").encode(encoding)})
    assert (found.stack, found.pypi) == (("11.7", "2.0.1", "3.9"), {"timm==0.9.2"})


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("weights.pth", b"PK\x03\x04\0\0\0\0\0", "is not a text file"),
        ("config.yaml", "MODEL:\n  DEPTH: 50", "does not know this file's format"),
        ("notes.txt", "Dear all,\nthe model trains now.\nBest", "notes.txt:1: this is not a requirements file"),
        ("requirements.txt", "# nothing yet", "names no package"),
        ("requirements.txt", "a\n<<<<<<< HEAD\nb\n=======\n", "requirements.txt:2: a merge conflict"),
        ("environment.yml", "dependencies:\n\t- python", "environment.yml:2: this line is indented with a tab"),
        ("environment.yml", "", "the file is empty"),
        ("pyproject.toml", '[project]\nname = "a', "broken TOML"),
        ("setup.py", "import os\nprint 'a'", "setup.py:2: this is not valid Python 3"),
        ("Dockerfile", "RUN ls", "needs a FROM line"),
        ("requirements.txt", b"a\n" * 600_000, "larger than the limit of 1 MB"),
        ("requirements.txt", "a\n" * 2001, "more than 2,000 requirements"),
        ("requirements.txt", "".join(f"torch!=1.{n}\n" for n in range(101)), "more than 100 versions of torch"),
        ("pyproject.toml", "[project]\na = " + "[" * 5000, "nested too deep"),
        ("environment.yml", "dependencies: " + "[" * 30, "nested more than 20 deep"),
        ("install.sh", "( " * 40 + "ls" + " )" * 40, "nested more than 30 deep"),
        ("install.sh", "for a in 1 2 3 4 5 6 7 8 9; do " * 8 + "ls" + "; done" * 8, "more than 50,000 steps"),
        ("install.sh", "ls\n" * 40_000, "longer than 100 kB"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_file_that_cannot_be_used_gets_one_line(refusal, name, content, message):
    assert message in refusal({name: content}, only=name)


def test_a_file_copied_with_its_code_fence(adopt):
    assert adopt({"environment.yml": f"```yaml\n{ENVIRONMENT}```\n"}).place_of("torch") == "environment.yml:4"


def test_other_refusals(refusal):
    assert "has no file that adopt knows" in refusal({"a.csv": "1"})
    assert "does not exist" in refusal({}, only="gone")
    assert "never overwrites" in refusal({"requirements.txt": "timm", "matrix.yaml": "mine"})
    assert "--cuda cannot be 'new'" in refusal({"requirements.txt": "timm"}, "--cuda", "new")


def test_a_broken_file_beside_a_good_one_is_named(adopt):
    found = adopt({"requirements.txt": "timm", "environment.yml": "dependencies: [a"})
    assert found.pypi == {"timm"}
    assert "# - environment.yml:1: the file. Not read: broken YAML" in found.text


def test_a_pipe_is_not_waited_for(adopt, project):
    folder = project({"requirements.txt": "timm\n-r more.txt"})
    os.mkfifo(folder / "more.txt")
    assert "more.txt" in adopt(folder).notes("attention")


def test_what_check_would_refuse_is_left_out_with_its_reason(adopt):
    found = adopt({"install.sh": "pip install timm git+https://h.example.org/a/ops@$UNKNOWN; apt install 'a b'"})
    assert (found.builds, found.entry.extras.debian) == ({}, ())
    assert "`rev` cannot be '$UNKNOWN'" in found.notes("attention")["ops"]


PIECES = st.sampled_from(
    [
        *("pip install ", "conda install ", "apt install ", "git clone ", "git checkout ", "cd ", "-r ", "-e ", "-f "),
        *("torch", "detectron2", "python", "numpy", "cudatoolkit", "opencv-python", "pytorch3d", "gdal", "libx"),
        *("==", "=", ">=", "<", "!=", "~=", "1.10", "2.1.0", "3", "10.2", "99.9", ".*", "+cu113", "+cpu", "; os_name"),
        *("git+", "https://h.example.org/a/", "@", "#egg=", ".whl", ".", "..", "/", "${A}", "$", "::", "|", "&&"),
        *(" ", " ", "\n", "\n", "\\\n", '"', "'", "[", "]", "{", ",", ": ", "#", "é", "\u2028", "\x1b", "-"),
    ]
)
FRAMES = {
    "requirements.txt": "timm\nav\n{}",
    "install.sh": "pip install av {}",
    "Dockerfile": "FROM a:cuda11.3\nRUN conda install {}",
    "environment.yml": "dependencies:\n  - av\n  - {}",
    "pyproject.toml": "[tool.poetry.dependencies]\nav = '*'\ntorch = '''{0}'''\nb = {{git = '''{0}'''}}",
}


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(sorted(FRAMES)), st.lists(PIECES, max_size=14).map("".join))
def test_any_text_gives_a_matrix_that_passes_check_or_a_message_about_the_file(project, name, text):
    folder = project({name: FRAMES[name].format(text).encode()})
    message = None
    try:
        adopt_project(read_settings(), folder, None, {})
    except BadInput as error:
        message = str(error)
    if message is None:
        assert load_matrix(folder / "matrix.yaml").entries
    else:
        assert message.startswith(f"{name}:")
