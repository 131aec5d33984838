"""A real Python with small stand-ins for the stack. tests/images/test_doctor.py examines the real ones."""

import ast
import sys
import venv

import pytest

from torchkiln.core.local_gpus import Gpu, LocalGpus
from torchkiln.diagnosis.live.targets import SOURCES, Step, examine_python
from torchkiln.diagnosis.live.verdict import facts_of, judge_live


@pytest.fixture
def python(tmp_path):
    """python(module=source) is an otherwise empty environment's Python."""

    def make(**modules):
        venv.create(tmp_path / "env", symlinks=True)
        (site,) = (tmp_path / "env").glob("lib/*/site-packages")
        for name, source in modules.items():
            (site / name).mkdir()
            (site / name / "__init__.py").write_text(source)
        return tmp_path / "env" / "bin" / "python"

    return make


def errors(answer):
    return [found["code"] for found in answer["findings"] if found["severity"] == "error"]


def test_a_python_with_nothing_installed(doctor, python, tmp_path):
    (tmp_path / "json.py").write_text("raise SystemExit('the working folder hid the standard library')")
    (tmp_path / "detectron2").mkdir()
    code, answer = doctor("--python", python().parents[1], "--json")
    assert (code, errors(answer)) == (1, ["torch-missing", "detectron2-missing"])


@pytest.mark.parametrize(
    ("source", "code"),
    [
        ("import ctypes; ctypes.CDLL('libcudnn.so.99')", "missing-cuda-library"),
        ("import os; os.kill(os.getpid(), 11)", "crashed"),
        ("import os; os.kill(os.getpid(), 9)", "out-of-memory"),
        ("import os; os._exit(7)", "crashed"),
        ("print('noise', end=''); raise SystemExit('no licence')", "import-failed"),
    ],
)
def test_a_torch_that_does_not_import_still_gets_a_diagnosis(doctor, python, source, code):
    assert errors(doctor("--python", python(torch=source), "--json")[1]) == [code]


def test_the_steps_after_a_crash_still_run(doctor, python):
    target = python(torch="import os; os.abort()", detectron2="", cv2="import ctypes; ctypes.CDLL('libGL.so.99')")
    assert errors(doctor("--python", target, "--json")[1]) == ["crashed", "missing-system-library"]


def test_an_import_that_hangs(python):
    steps = examine_python(str(python(torch="import time; time.sleep(60)")), timeout=3)
    assert steps["torch"].crash == "no answer in time"


@pytest.mark.parametrize("program", ["no-such-python", "true", ""])
def test_a_program_that_is_no_python_is_bad_input(doctor, program):
    code, output = doctor("--python", program)
    assert (code, f"error: --python {program}: " in output) == (2, True)


def test_the_default_is_the_python_that_runs_torchkiln(doctor):
    assert f"Examining {sys.executable}" in doctor()[1]


@pytest.mark.parametrize("source", SOURCES, ids=lambda path: path.name)
def test_the_examination_keeps_to_the_syntax_of_python_3_6(source):
    tree = ast.parse(source.read_text(), feature_version=(3, 6))
    imported = {node.module for node in tree.body if isinstance(node, ast.ImportFrom)}
    assert imported <= {"importlib", "importlib.util", "pathlib", "types", "typing"}


def examined(torch_cuda, extension_cuda):
    found = {
        "python": {"version": "3.9.1", "platform": "linux", "machine": "x86_64", "absent": []},
        "installed": {"packages": [{"name": "Pillow", "version": "11.0.0", "kind": "pip", "build": ""}]},
        "torch": {"version": "1.10.2", "path": "/site-packages", "cuda": torch_cuda, "arch_list": ["sm_75", "sm_86"]},
        "gpus": {"gpus": []},
        "detectron2": {"version": "0.6", "path": "/site-packages"},
        "detectron2._C": {"cuda": extension_cuda},
    }
    return {name: Step(name, found=value) for name, value in found.items()}


@pytest.mark.parametrize(
    ("torch_cuda", "extension_cuda", "gpu", "is_image", "expected"),
    [
        ("11.3", "11.3", None, False, []),  # Pillow 11 beside a patched detectron2
        ("11.3", None, None, False, []),
        ("11.3", None, None, True, ["extension-without-cuda"]),
        ("11.3", "11.3", "Tesla T4", False, ["gpu-not-visible"]),
        ("11.3", "11.3", "Tesla T4", True, []),
        ("11.3", "11.3", "NVIDIA H100", True, ["gpu-arch-unsupported"]),
        (None, None, "Tesla T4", False, ["torch-without-cuda"]),
        (None, None, "Tesla T4", True, []),
    ],
)
def test_what_the_machines_gpu_means(torch_cuda, extension_cuda, gpu, is_image, expected):
    steps = examined(torch_cuda, extension_cuda)
    machine = LocalGpus(gpus=(Gpu(name=gpu, capability=None),), driver="550.54.15") if gpu else LocalGpus()
    found = judge_live(steps, facts_of(steps, machine, sees_the_gpus=not is_image))
    assert [each.code for each in found if each.severity == "error"] == expected


def test_a_program_that_cannot_start_is_bad_input(doctor, tmp_path):
    (tmp_path / "python").write_text("#!/no/such/interpreter\n")
    (tmp_path / "python").chmod(0o755)
    code, output = doctor("--python", tmp_path / "python")
    assert (code, "it does not start (No such file or directory)" in output) == (2, True)
