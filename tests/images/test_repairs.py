"""Breaks a real environment, gives its real output to doctor, runs the printed fix, and sees the failure gone."""

import json
import os
import re
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.version_info[:2] != (3, 11), reason="the old releases have wheels for Python 3.11")

# What precedes the command on a line of a fix: "If you trust the file, since loading it can run any code: "
LEAD_IN = re.compile(r"^.*?(?=python -m pip |export )")
C_MODULE = """
#include <Python.h>
static struct PyModuleDef module = {PyModuleDef_HEAD_INIT, "_C", NULL, -1, NULL};
PyMODINIT_FUNC PyInit__C(void) { return PyModule_Create(&module); }
"""


class Environment:
    def __init__(self, folder: Path, *packages: str) -> None:
        self.folder = folder
        venv.create(folder / "env", symlinks=True, with_pip=True)
        # Only what a compiler needs, so that the machine's own ninja does not hide a missing one.
        (folder / "tools").mkdir()
        for tool in ("sh", "which", "cc", "gcc", "g++", "c++", "as", "ld", "uname"):
            (folder / "tools" / tool).symlink_to(shutil.which(tool))
        self.variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        self.variables |= {"PATH": f"{folder}/env/bin:{folder}/tools", "TORCH_EXTENSIONS_DIR": str(folder / "built")}
        if packages:
            self.must("python -m pip install --no-compile " + " ".join(packages))

    def run(self, command: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            ["/bin/bash", "-e", "-c", command],
            cwd=self.folder,
            env=self.variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )

    def must(self, command: str) -> str:
        done = self.run(command)
        assert done.returncode == 0, f"{command}\n{done.stdout}"
        return done.stdout

    def write(self, name: str, text: str) -> None:
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text)

    def repair(self, failing: str, code: str) -> None:
        """Runs the fix's first command as it is printed, and then `failing` in the same shell."""
        broken = self.run(failing)
        assert broken.returncode != 0, broken.stdout
        doctor = [sys.executable, "-m", "torchkiln", "doctor", "-", "--json"]
        answer = subprocess.run(doctor, input=broken.stdout, capture_output=True, text=True, check=False)
        found = json.loads(answer.stdout)["findings"][0]
        assert (found["code"], found["severity"]) == (code, "error"), broken.stdout
        command = next(LEAD_IN.sub("", line) for line in found["fix"].splitlines() if LEAD_IN.match(line))
        flag = " --no-build-isolation" * ("repeat the install with --no-build-isolation" in found["fix"])
        self.must(f"{command}\n{failing}{flag}")


@pytest.fixture
def environment(tmp_path):
    yield lambda *packages: Environment(tmp_path, *packages)
    shutil.rmtree(tmp_path)


@pytest.fixture(scope="module")
def with_torch(tmp_path_factory):
    folder = tmp_path_factory.mktemp("torch")
    yield Environment(folder, "torch==2.13.0")
    shutil.rmtree(folder)


@pytest.mark.parametrize(
    ("packages", "program", "code"),
    [
        ("pillow", "from PIL import Image; Image.new('L', (4, 4)).resize((2, 2), Image.ANTIALIAS)", "pillow-too-new"),
        ("numpy", "import numpy; numpy.zeros(2, numpy.float)", "numpy-incompatible"),
        ("--no-deps numpy pycocotools==2.0.7", "import pycocotools.mask", "numpy-incompatible"),
        ("--upgrade setuptools", "import pkg_resources", "setuptools-incompatible"),
        ("tensorboardX==2.1", "import tensorboardX.proto.event_pb2", "protobuf-incompatible"),
        ("yapf", "from yapf.yapflib.yapf_api import FormatCode; FormatCode('a=1', verify=True)", "removed-api"),
        (
            "matplotlib",
            "import matplotlib.pyplot as plt; canvas = plt.figure().canvas; canvas.draw(); canvas.tostring_rgb()",
            "removed-api",
        ),
        ("--no-deps yacs", "import yacs.config", "package-missing"),
        (
            "--no-deps omegaconf==2.3.0 pyyaml antlr4-python3-runtime==4.13.2",
            "import omegaconf",
            "package-version-conflict",
        ),
    ],
    ids=["pillow", "numpy-names", "numpy-abi", "pkg_resources", "protobuf", "yapf", "matplotlib", "missing", "antlr"],
)
def test_a_dependency(environment, packages, program, code):
    environment(packages).repair(f'python -c "{program}"', code)


@pytest.mark.parametrize(
    ("packages", "program", "code"),
    [
        ("scikit-learn", "from sklearn.metrics import plot_confusion_matrix", "package-version-conflict"),
        ("networkx", "import networkx; networkx.to_scipy_sparse_matrix", "removed-api"),
        ("omegaconf==2.0.0", "from omegaconf import SCMode", "package-version-conflict"),
        ("huggingface-hub==0.16.4", "from huggingface_hub import get_token", "package-version-conflict"),
        ("packaging", "from packaging.version import LegacyVersion", "removed-api"),
        ("transformers==4.46.3", "from transformers.utils import is_flash_attn_available", "package-version-conflict"),
    ],
    ids=["scikit-learn", "networkx", "omegaconf", "huggingface-hub", "packaging", "transformers"],
)
def test_a_name_that_only_the_history_of_releases_knows(environment, packages, program, code):
    environment(packages).repair(f'python -c "{program}"', code)


def test_an_isolated_build_that_needs_an_older_setuptools(environment):
    broken = environment()
    broken.write("old/setup.py", "import pkg_resources, setuptools\nsetuptools.setup(name='old', version='1')")
    broken.write("old/pyproject.toml", "[build-system]\nrequires = ['setuptools']")
    broken.repair("python -m pip install ./old", "setuptools-incompatible")


def test_a_checkout_that_was_never_built(environment):
    broken = environment("wheel")
    broken.write("ops/__init__.py", "")
    broken.write("module.c", C_MODULE)
    setup = "setup(name='ops', version='1', packages=['ops'], ext_modules=[Extension('ops._C', ['module.c'])])"
    broken.write("setup.py", f"from setuptools import Extension, setup\n{setup}")
    broken.repair('python -c "from ops import _C"', "extension-not-built")


def test_a_checkpoint_that_holds_more_than_tensors(with_torch):
    with_torch.must("python -c \"import argparse, torch; torch.save({'options': argparse.Namespace()}, 'a.pth')\"")
    with_torch.repair("python -c \"import torch; torch.load('a.pth')\"", "checkpoint-weights-only")


def test_a_build_without_ninja(with_torch):
    with_torch.write("answer.cpp", "int answer() { return 42; }")
    program = "from torch.utils.cpp_extension import load; load('answer', ['answer.cpp'], is_python_module=False)"
    with_torch.repair(f'python -c "{program}"', "build-tool-missing")


def test_a_build_that_cannot_see_torch(with_torch):
    with_torch.write("ext/setup.py", "import setuptools, torch\nsetuptools.setup(name='ext', version='1')")
    with_torch.write("ext/pyproject.toml", "[build-system]\nrequires = ['setuptools']")
    with_torch.repair("python -m pip install ./ext", "torch-missing-at-build")


def test_a_cuda_build_that_sees_no_gpu(with_torch):
    program = "from torch.utils.cpp_extension import _get_cuda_arch_flags; assert _get_cuda_arch_flags()"
    with_torch.repair(f'CUDA_VISIBLE_DEVICES= python -c "{program}"', "arch-list-empty")


@pytest.mark.parametrize(
    ("package", "program"),
    [
        ("torchmetrics", "import torchmetrics; torchmetrics.MeanSquaredError(compute_on_step=False)"),
        (
            "transformers",
            "from transformers import BertConfig as C, BertModel as M; M(C(num_hidden_layers=1)).get_head_mask",
        ),
    ],
    ids=["torchmetrics", "transformers"],
)
def test_model_code_for_an_earlier_library(with_torch, package, program):
    with_torch.must(f"python -m pip install --no-compile {package}")
    with_torch.repair(f'python -c "{program}"', "package-version-conflict")
