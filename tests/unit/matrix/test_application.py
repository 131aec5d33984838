import pytest

from torchkiln.matrix.entry import CopiedPath


def test_the_keys_as_people_write_them(entry_with, folder):
    (folder / "app").mkdir()
    (folder / "model.pth").touch()
    entry = entry_with(
        "files: [{from: ./app/, to: //srv/../app/, exclude: '*.md'}, {from: model.pth, to: /app/}], user: 1000, "
        "entrypoint: \"python 'my app.py'\", command: [--port, 8000, ''], without: [OpenCV, onnx, onnx]"
    )
    assert entry.files == (
        CopiedPath(source="app", target="/app", exclude=("*.md",)),
        CopiedPath(source="model.pth", target="/app/model.pth"),
    )
    assert (entry.user, entry.entrypoint, entry.command) == ("1000", ("python", "my app.py"), ("--port", "8000", ""))
    assert entry.without == ("onnx", "opencv-python-headless")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("files: {from: gone, to: /app}", "there is no file or folder 'gone'"),
        ("files: {from: ., to: app}", "starts with /"),
        ("files: {from: ., to: /}", "cannot be / itself"),
        ("files: {from: ., to: /app/../opt/torchkiln/probe}", "cannot go into /opt/torchkiln"),
        ("files: {from: ., to: /app, exclude: '!'}", "is no pattern"),
        ('user: "1000\\nRUN id"', "line break"),
        ("user: $USER", "an id or a name"),
        ("command: python a.py && python b.py", "&& cannot work"),
        ('command: "python \'a.py"', "quote that is not closed"),
        ("without: numpy", "not what the stack needs"),
        ("without: setuptools", "setuptools cannot be left out"),
        ("checks: {name: a, http: 'http://example.org:80/'}", "http://127.0.0.1:8000/health"),
        ("checks: {name: a, run: [x], exit_code: 256}", "up to 255"),
        ("checks: {name: a, http: 'localhost:80', exit_code: 1}", "only for a `run` check"),
        ("checks: {name: a, run: [x], script: matrix.yaml}", "exactly one of"),
    ],
)
def test_what_cannot_work_is_refused(refusal_of, keys, message):
    said = refusal_of(keys)
    assert "matrix.yaml:3: " in said
    assert message in said


def test_a_secret_or_a_variable_in_env_is_warned_of(load):
    matrix = "version: 1\nimages: {cuda: cpu, torch: 2.10, python: 3.12, env: {HF_TOKEN: hunter2, PATH: '/x:$PATH'}}"
    secret, variable = load(matrix).warnings
    assert "HF_TOKEN looks like a secret" in secret
    assert "hunter2" not in secret
    assert "its $ is not expanded" in variable
    assert not load(matrix.replace("HF_TOKEN", "TOKENIZERS_PARALLELISM").replace(":$PATH", "")).warnings
