"""Errors that no message explains, and tracebacks that stop early: what their frames show."""

import re
import time

import pytest
from support.pastes import errors_of, findings_of

from torchkiln.diagnosis.rules.places import places

SITE = "/srv/env/lib/python3.10/site-packages"
UNKNOWN = "ValueError: something that no row knows"


def traceback(*frames, error=UNKNOWN):
    """Each frame is a path, a function and a line of source."""
    lines = (f'  File "{path}", line 7, in {function}\n    {source}\n' for path, function, source in frames)
    return f"Traceback (most recent call last):\n{''.join(lines)}{error}"


def importing(module):
    return ("/w/train.py", "<module>", f"import {module}")


def at(place, error=UNKNOWN):
    path, function = place.split(" in ")
    return traceback(("/w/train.py", "<module>", "main()"), (path, function, "step()"), error=error)


@pytest.mark.parametrize("row", places(), ids=lambda row: row.examples.split()[0].rpartition("-packages/")[2])
def test_each_place(row):
    for example in row.examples.splitlines():
        found = findings_of(at(example, error=""))[0]
        assert (found.code, found.severity) == (row.code, "warning")
        assert found.message.endswith("stops before the error itself.")
        assert not re.search(r"\{\w+[:}]|\$[A-Z]+_WITH", found.message + found.fix)
        assert findings_of(at(example))[0].code == row.code
    assert not re.search(row.within, f"{row.unlike.replace(' in ', ' ')} step()")


def test_a_package_that_fails_on_another_while_it_is_imported():
    text = traceback(
        importing("reader"),
        (f"{SITE}/reader/__init__.py", "<module>", "table = frames.Table()"),
        (f"{SITE}/frames/table.py", "__init__", "check()"),
    )
    (found,) = findings_of(text)
    assert (found.code, found.severity) == ("import-failed", "error")
    assert found.message.startswith("reader fails on frames")
    assert 'python -c "import frames"' in found.fix
    assert found.evidence[0] == UNKNOWN


def test_only_a_known_package_is_named_to_pip():
    for module, is_named in (("timm", True), ("reader", False)):
        text = traceback(importing(module), (f"{SITE}/{module}/__init__.py", "<module>", "check()"))
        assert (f"--upgrade {module}" in findings_of(text)[0].fix) == is_named


def test_torchvision_that_fails_in_torch_belongs_to_another_torch():
    text = traceback(
        importing("torchvision"),
        (f"{SITE}/torchvision/__init__.py", "<module>", "@torch.jit.script"),
        (f"{SITE}/torch/jit/_script.py", "script", "compile()"),
    )
    assert errors_of(text) == ["torchvision-mismatch"]


def test_a_file_that_hides_a_librarys_module():
    text = traceback(
        importing("reader"),
        (f"{SITE}/reader/__init__.py", "<module>", "import random"),
        ("/w/random.py", "<module>", "draw()"),
    )
    assert "The file random.py" in findings_of(text)[0].message


@pytest.mark.parametrize(
    "frames",
    [
        [
            importing("models"),
            ("/w/models.py", "<module>", "net = Net()"),
            (f"{SITE}/torch/nn/a.py", "__init__", "f()"),
        ],
        [("/w/train.py", "<module>", "main()"), (f"{SITE}/detectron2/data/build.py", "load", "check()")],
        [
            ("/usr/lib/python3.10/runpy.py", "_run_code", "exec(code)"),
            (f"{SITE}/trainer/__main__.py", "<module>", "main()"),
            (f"{SITE}/trainer/data.py", "load", "check()"),
        ],
        [(f"{SITE}/torch/_dynamo/eval_frame.py", "_fn", "return fn()"), ("/w/model.py", "forward", "x = y[3]")],
    ],
    ids=["the user's module", "a call", "a package run as a program", "the user's code under torch.compile"],
)
def test_frames_that_show_no_fault_in_the_installation(frames):
    assert [found.code for found in findings_of(traceback(*frames))] == ["unexplained-error"]


def test_an_import_that_the_user_interrupted_has_not_failed():
    text = traceback(importing("timm"), (f"{SITE}/timm/__init__.py", "<module>", "load()"), error="KeyboardInterrupt")
    assert [found.code for found in findings_of(text)] == ["nothing-recognised"]


@pytest.mark.parametrize(
    "frame",
    [
        f'File "{SITE}/reader/io.py", line 3, in\nfrom frames import Table',
        f"{SITE}/reader/io.py in <module>()\n      2 import os\n----> 3 from frames import Table\n      4 import re",
        f"[{SITE}/reader/io.py](https://notebook.example.org/#) in <module>\n----> 3 from frames import Table",
        f"File {SITE}/reader/io.py:3\n      2 import os\n----> 3 from frames import Table",
        f"\u2502 {SITE}/reader/io.py:3 in <module> \u2502\n\u2502 \u2771 3 from frames import Table \u2502",
        'File "C:\\env\\Lib\\site-packages\\reader\\io.py", line 3, in <module>\nfrom frames import Table',
    ],
    ids=["markdown", "IPython 7", "Colab", "IPython 8", "rich", "Windows"],
)
def test_an_import_that_is_cut_off_is_a_warning_in_every_format(frame):
    (found,) = findings_of(frame)
    assert (found.code, found.severity) == ("import-failed", "warning")
    assert found.message.startswith("reader fails on frames")
    assert 'python -c "import reader.io"' in found.fix


def test_a_traceback_that_stops_at_the_import_of_a_removed_name():
    text = traceback(("/w/data.py", "<module>", "from torch._six import int_classes as"), error="")
    (found,) = findings_of(text)
    assert (found.code, found.severity) == ("removed-api", "warning")
    assert "use int" in found.fix


def test_the_workers_traceback_counts_and_not_the_launchers():
    launcher = traceback(
        (f"{SITE}/torch/distributed/launch.py", "main", "run()"),
        error="torch.distributed.elastic.multiprocessing.errors.ChildFailedError:",
    )
    worker = traceback(("/w/train.py", "main", "step()"))
    assert findings_of(launcher)[0].code == "worker-failed"
    assert [found.code for found in findings_of(f"{worker}\n{launcher}")] == ["unexplained-error"]


def test_a_known_message_wins_over_the_frames():
    error = "AttributeError: module 'PIL.Image' has no attribute 'LINEAR'"
    text = traceback(importing("reader"), (f"{SITE}/reader/__init__.py", "<module>", "f()"), error=error)
    assert [found.code for found in findings_of(text)] == ["pillow-too-new"]


def test_lines_that_nearly_are_frames_take_little_time():
    started = time.process_time()
    findings_of("Traceback (most recent call last):\n" + f"{'a.py ' * 100}\n" * 2000)
    assert time.process_time() - started < 3


def test_a_private_folder_on_windows_is_not_taken_for_markdown():
    frame = (r"C:\env\Lib\site-packages\torch\_inductor\graph.py", "codegen", "run()")
    assert findings_of(traceback(frame))[0].code == "torch-compile-failed"


def test_a_path_that_is_cut_short_names_no_package():
    text = traceback(importing("reader"), (f"{SITE}/reader/__init__.py", "<module>", "f()"), error=f'File "{SITE}/to')
    assert findings_of(text)[0].message.startswith("reader fails while")


def test_a_build_that_is_cut_off_ranks_above_its_notices():
    build = at(f"{SITE}/setuptools/_distutils/core.py in setup", error="")
    found = findings_of(f"No CUDA runtime is found, using CUDA_HOME='/usr/local/cuda'\n{build}")
    assert [each.code for each in found] == ["build-failed", "gpu-not-visible"]


def test_torchs_remark_about_numpy_is_not_why_an_isolated_build_fails():
    text = (
        "Getting requirements to build wheel did not run successfully.\n"
        "/tmp/pip-build-env-a/torch/a.py:20: UserWarning: Failed to initialize NumPy: No module named 'numpy'\n"
        "<string>:78: UserWarning: mamba_ssm was requested, but nvcc was not found."
    )
    assert errors_of(text) == ["toolkit-missing"]
