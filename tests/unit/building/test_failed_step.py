"""Outputs in the shapes that pip, the compilers and the engines give. tests/images has real ones."""

import pytest

from torchkiln.building.failed_step import SourceDidNotBuild, StepOutputs, cause_in
from torchkiln.core.errors import BadInput

STEP = "RUN --mount=type=bind,source=builds/ops,target=/source /opt/env/bin/python /source/compile.py"
PIP_ENDING = [
    "  error: subprocess-exited-with-error",
    *["  note: more of pip"] * 60,
    "ERROR: Failed to build one wheel",
]
GCC = ["op.cpp:3:5: error: 'a' was not declared in this scope", "    3 |     a = 1;", "      |     ^"]
NVCC = ['op.cu(7): error: identifier "b" is undefined']
WRAPPER = ["Traceback (most recent call last):", '  File "a.py", line 1', "RuntimeError: Error compiling objects"]
IMPORT = ['  File "setup.py", line 2, in <module>', "    import tool", "ModuleNotFoundError: No module named 'tool'"]


def from_pip(*lines):
    return ["Processing /build/source", *(f"  {line}" for line in lines), *PIP_ENDING]


def podman(lines):
    return [
        f"[5/7] STEP 2/2: {STEP}",
        *lines,
        f'Error: building at STEP "{STEP}": while running runtime: exit status 1',
    ]


def buildkit(lines):
    """Another step's lines come in between."""
    mixed = [each for line in lines for each in (f"#9 1.25 {line}", "#4 2.0 other.c:1:1: error: not this step")]
    failure = '#9 ERROR: process "/bin/sh -c python" did not complete successfully: exit code: 1'
    return ["#4 [nvcc 2/2] RUN unpack", f"#9 [build-ops 1/1] {STEP}", *mixed, failure, "#4 CANCELED"]


def explained(lines):
    outputs = StepOutputs()
    for line in lines:
        outputs.add_line(line)
    return outputs.explained("mine")


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["op.cpp:1:1: warning: unused", *GCC, "FAILED: op.o", *GCC, *WRAPPER], GCC),
        ([*NVCC, "1 error detected", *WRAPPER], NVCC),
        (["c++: fatal error: Killed signal terminated program cc1plus", *WRAPPER], None),
        (["/usr/bin/ld: cannot find -lcusparse: No such file or directory", *WRAPPER], None),
        (["Traceback (most recent call last):", *IMPORT], IMPORT),
        (["error: package directory 'ops' does not exist", "running egg_info"], None),
        (["Set OPS_HOME first."], ["Processing /build/source", "Set OPS_HOME first."]),
    ],
)
def test_the_cause_is_found_far_above_pips_last_words(lines, cause):
    assert cause_in(from_pip(*lines)) == (cause or lines[:1])


@pytest.mark.parametrize("engine", [podman, buildkit])
def test_each_engines_output_gives_the_same_error(engine):
    error = explained(engine(from_pip(*GCC, *WRAPPER)))
    assert isinstance(error, SourceDidNotBuild)
    assert str(error).splitlines() == ["mine: ops did not build:", *(f"    {line}" for line in GCC)]
    assert "not this step" not in error.output

    error = explained(engine(["Compiling", "torchkiln: The patch a does not fit b.", "Correct it."]))
    assert (type(error), str(error)) == (BadInput, "mine: The patch a does not fit b.\nCorrect it.")


@pytest.mark.parametrize("engine", [podman, buildkit])
def test_a_full_disk_and_other_steps_keep_the_engines_own_error(engine):
    assert explained(engine(["op.cpp:1:1: fatal error: No space left on device"])) is None
    assert explained(line.replace("builds/ops", "layers/torch") for line in engine(GCC)) is None
