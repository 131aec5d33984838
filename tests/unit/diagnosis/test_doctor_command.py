import gzip
import io
import os
import subprocess
import sys

import pytest
from support.pastes import detectron2_dump

from torchkiln.diagnosis.paste.cleaning import MAX_LINES
from torchkiln.diagnosis.paste.input import MAX_BYTES


@pytest.fixture
def paste(tmp_path):
    def write(content):
        (tmp_path / "paste.txt").write_bytes(content if isinstance(content, bytes) else content.encode())
        return "paste.txt"

    return write


def test_json_has_the_agreed_shape_and_the_nearest_image(doctor, paste):
    code, answer = doctor(paste(detectron2_dump(vision="0.13.1+cu113")), "--json")
    (found,) = answer["findings"]
    assert code == 1
    assert set(found) == {"code", "severity", "message", "evidence", "fix"}
    assert answer["nearest_image"] == "cu113-torch1.10"
    assert found["fix"].endswith("torchkiln build cu113-torch1.10")


def test_the_matrix_in_the_folder_supplies_the_image(doctor, paste, tmp_path):
    (tmp_path / "matrix.yaml").write_text('version: 1\nimages: [{cuda: "11.1", torch: "1.8", python: "3.8"}]')
    assert doctor(paste(detectron2_dump()), "--json")[1]["nearest_image"] == "cu111-torch1.8"


def test_another_tools_matrix_does_not_stop_the_diagnosis(doctor, paste, tmp_path):
    (tmp_path / "matrix.yaml").write_text("os: [linux]")
    code, output = doctor(paste(detectron2_dump()))
    assert (code, "cannot be used" in output) == (0, True)
    assert doctor("paste.txt", "--matrix", "matrix.yaml")[0] == 2


def test_an_image_that_cannot_export_is_not_offered_for_an_export_error(doctor, paste):
    image = doctor(paste(detectron2_dump() + "KeyError: 'UNKNOWN_SCALAR'"), "--json")[1]["nearest_image"]
    assert not image.endswith(("torch1.9", "torch1.10"))


def test_a_healthy_environment_is_called_healthy(doctor, paste):
    assert doctor(paste(detectron2_dump())) == (
        0,
        "No error found in: torch 1.10.2+cu113, torchvision 0.11.3+cu113, detectron2 0.6, Tesla T4.\n",
    )


@pytest.mark.parametrize(
    ("text", "exit_code"), [("", 2), ("it does not work, please help", 2), ("KeyError: 'x'", 0), ("numpy 1.26.4", 0)]
)
def test_too_little_is_never_called_healthy(doctor, paste, text, exit_code):
    code, output = doctor(paste(text))
    assert code == exit_code
    assert "python -m detectron2.utils.collect_env" in output
    assert "No error found" not in output


def test_standard_input(doctor, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"Killed")))
    assert doctor("-", "--json")[1]["findings"][0]["code"] == "out-of-memory"


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_redirected_file_is_read_and_printed_in_any_locale(tmp_path, paste, flags):
    paste("ImportError: DLL load failed while importing _C: 找不到指定的程序。")
    with (tmp_path / "paste.txt").open() as stream:
        done = subprocess.run(
            [sys.executable, "-m", "torchkiln", "doctor", *flags],
            stdin=stream,
            cwd=tmp_path,
            env={**os.environ, "PYTHONIOENCODING": "ascii"},
            capture_output=True,
            check=False,
        )
    assert (done.returncode, done.stderr) == (1, b"")
    assert b"abi-mismatch" in done.stdout


def test_input_that_cannot_be_read_is_refused_with_the_reason(doctor, paste, tmp_path):
    with (tmp_path / "huge.log").open("wb") as stream:
        stream.truncate(MAX_BYTES + 1)
    for name, reason in [
        ("huge.log", "more than 50 MB"),
        (paste(gzip.compress(b"Killed")), "gzip"),
        ("absent.txt", "No such file"),
        (".", "Is a directory"),
    ]:
        code, output = doctor(name)
        assert (code, output.startswith(f"error: {name}: "), reason in output) == (2, True, True)


@pytest.mark.parametrize("reference", ["", "two words", "--privileged"])
def test_a_bad_image_reference_is_refused_before_an_engine_starts(doctor, reference):
    code, output = doctor(f"--image={reference}")
    assert (code, "is no image reference" in output) == (2, True)


def test_millions_of_short_lines_are_refused(doctor, paste):
    code, output = doctor(paste(b"a\n" * (MAX_LINES + 1)))
    assert (code, "more than 3,000,000 lines" in output) == (2, True)
