"""The pure parts of the scripts that run inside a build."""

import subprocess
import venv

import pytest
from support.mirror import wheel

from torchkiln.building.in_image.steps import compile_source, guard_stack
from torchkiln.knowledge.catalog import builtin
from torchkiln.knowledge.cuda_rules import accepts_gcc, cuda_mismatch
from torchkiln.knowledge.toolchain import compiler_packages, nvcc_line

GIB = 2**30


@pytest.mark.parametrize(("cores", "gib", "jobs"), [(64, 16, 5), (2, 100, 2), (8, 1, 1)])
def test_jobs_fit_the_cores_and_the_memory(cores, gib, jobs):
    assert compile_source.job_count(cores, gib * GIB) == jobs


@pytest.mark.parametrize(
    ("limit", "text", "gib"),
    [("memory.max", "max", 8), ("memory.max", str(2 * GIB), 2), ("memory/memory.limit_in_bytes", str(3 * GIB), 3)],
)
def test_a_cgroup_limit_counts(tmp_path, limit, text, gib):
    for path, content in {"proc/meminfo": f"MemAvailable:  {8 * 2**20} kB\n", f"sys/fs/cgroup/{limit}": text}.items():
        (tmp_path / path).parent.mkdir(parents=True)
        (tmp_path / path).write_text(content)
    assert compile_source.free_memory(tmp_path) == gib * GIB


def test_architectures_are_torchs_own_as_far_as_nvcc_knows_them():
    nvcc = ["compute_75", "compute_90", "compute_100", "compute_120"]
    assert compile_source.architecture_list("sm_50 sm_100 sm_75 sm_90 sm_90a compute_120", nvcc) == "7.5;9.0;10.0+PTX"
    assert compile_source.architecture_list("None", nvcc) == ""


@pytest.mark.parametrize("toolkit", builtin().toolkits, ids=lambda toolkit: toolkit.version)
def test_every_cuda_from_11_gets_an_nvcc_that_torch_takes_and_a_gcc_that_nvcc_takes(toolkit):
    nvcc = nvcc_line(toolkit.version)
    assert (nvcc is None) == (float(toolkit.version) < 11)
    if nvcc:
        assert cuda_mismatch(toolkit.version, nvcc) != "error"
        assert accepts_gcc(builtin().toolkit(nvcc), "11" if "g++-11" in compiler_packages(toolkit.version) else "12")


def test_a_requirement_that_the_lock_lacks_fails_the_build(tmp_path):
    pytest.importorskip("pip")
    filename, content = wheel("My_Ops", "1.0", requires=["torch", "einops>=1", "scipy; extra == 'all'"])
    (tmp_path / filename).write_bytes(content)
    compile_source.check_wheel(tmp_path / filename, "my-ops", {"torch", "einops"})
    with pytest.raises(SystemExit, match=r"my-ops needs einops>=1, which only running its setup\.py showed"):
        compile_source.check_wheel(tmp_path / filename, "my-ops", {"torch"})
    with pytest.raises(SystemExit, match="made the package My_Ops"):
        compile_source.check_wheel(tmp_path / filename, "ops", set())


def test_python_says_when_the_stack_was_replaced(tmp_path, monkeypatch):
    venv.create(tmp_path, symlinks=True)
    site = next(tmp_path.glob("lib/python*/site-packages"))
    (site / "torchvision").mkdir()
    (site / "torchvision/_C.so").write_text("the locked build")
    (site / "torchvision-0.dist-info").mkdir()
    (site / "torchvision-0.dist-info/METADATA").write_text("Name: torchvision\nVersion: 0.10.0a0\n")
    monkeypatch.syspath_prepend(site)
    guard_stack.main(tmp_path, site)
    assert (tmp_path / "torchkiln-constraints.txt").read_text() == "torchvision==0.10.0a0\n"

    def start():
        return subprocess.run([tmp_path / "bin/python", "-c", ""], capture_output=True, text=True, check=True).stderr

    assert start() == ""
    (site / "torchvision/_C.so").write_text("another")
    assert "torchvision is no longer the build that this image was tested with" in start()
    (tmp_path / "pip.conf").unlink()
    assert start() == ""
