"""The whole check, with the real loader, on a miniature stack that is laid out like torch's cu113 wheels."""

import json
import os
import shutil
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(not shutil.which("gcc"), reason="the miniature stack is compiled with gcc")

TORCH_SYMBOL = "_ZN2at5emptyEv"
CUDART, NVRTC = "libcudart-a7b20f20.so.11.0", "libnvrtc-1ea278b5.so.11.2"
NVRTC_CODE = """
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
void nvrtcVersion(int *major, int *minor) { *major = 11; *minor = 3; }
void nvrtcCreateProgram() {}
void nvrtcDestroyProgram() {}
int nvrtcCompileProgram(void *program, int count, char **options) {
  if (atoi(strrchr(options[0], '_') + 1) > 86) return 5;
  return dlopen("libnvrtc-builtins.so.11.3", RTLD_NOW) ? 0 : 7;
}
void nvrtcGetPTXSize(void *program, size_t *size) { *size = 100; }
void nvrtcGetProgramLogSize(void *program, size_t *size) { *size = 40; }
void nvrtcGetProgramLog(void *program, char *log) { strcpy(log, "failed to open libnvrtc-builtins"); }
"""


def kernels(*cubins, ptx=()):
    rows = [(2, architecture) for architecture in cubins] + [(1, architecture) for architecture in ptx]
    entries = "".join(f",{kind},64,0,0,0,0,0,{architecture}" + ",0" * 8 for kind, architecture in rows)
    return (
        f'unsigned code[] __attribute__((section(".nv_fatbin"))) = {{0xBA55ED50,0x100001,{64 * len(rows)},0{entries}}};'
    )


def calls(*symbols):
    return "".join(f"void {symbol}(); void *use_{symbol} = {symbol};" for symbol in symbols)


def compile_library(path, code="", needs=(), rpath=None, soname=None):
    path.parent.mkdir(parents=True, exist_ok=True)
    flags = [f"-Wl,-soname,{soname or path.name},--no-as-needed", *([f"-Wl,-rpath,{rpath}"] if rpath else [])]
    command = ["gcc", "-shared", "-fPIC", "-w", "-o", path, *flags, "-xc", "-", "-xnone", *needs]
    subprocess.run(command, input=f"int filler;{code}", text=True, check=True)
    return path


@pytest.fixture(scope="module")
def pristine(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    lib, link_only = site / "torch/lib", tmp_path_factory.mktemp("link-only")
    driver = compile_library(link_only / "libcuda.so.1", "void cuInit() {}")
    # The wheels rename the file and leave its SONAME, by which extensions then find it once torch is loaded.
    renamed = compile_library(link_only / CUDART, "void cudaMalloc() {}")
    cudart = compile_library(lib / CUDART, "void cudaMalloc() {}", soname="libcudart.so.11.0")
    compile_library(lib / "libnvrtc-builtins.so.11.3")
    nvrtc = compile_library(lib / NVRTC, NVRTC_CODE, rpath="$ORIGIN")
    cpu = compile_library(lib / "libtorch_cpu.so", f"void {TORCH_SYMBOL}() {{}}")
    own = compile_library(lib / "libtorch_cuda_cu.so", kernels(37, 86), [renamed], "$ORIGIN")
    static_cudnn = compile_library(lib / "libtorch_cuda_cpp.so", kernels(35, 86, ptx=[86]))
    code = 'const char *flags[] = {"", "sm_37 sm_86"};' + calls("PyErr_Clear")
    python = compile_library(lib / "libtorch_python.so", code, [cpu, own, static_cudnn], "$ORIGIN")
    compile_library(lib / "libcaffe2_nvrtc.so", calls("cuInit"), [driver, nvrtc], "$ORIGIN")
    compile_library(lib / "libnnapi_backend.so", calls("never_defined"))
    compile_library(site / "torch/_C.abi3.so", "", [python], "$ORIGIN/lib")
    for extension in ("torchvision/_C.so", "detectron2/_C.abi3.so"):
        code = kernels(37, 86, ptx=[86]) + calls(TORCH_SYMBOL, "cudaMalloc")
        compile_library(site / extension, code, [cpu, own, cudart])
    for package in ("torch", "torchvision", "detectron2"):
        (site / package / "__init__.py").write_text("raise ImportError('the check must not depend on this')")
    return site


@pytest.fixture
def site(pristine, tmp_path):
    return shutil.copytree(pristine, tmp_path / "site")


def inspect(site, **changes):
    program = "import json, sys, torchkiln.probe.binaries as b; print(json.dumps(b.inspect(json.load(sys.stdin))))"
    expected = json.dumps({"cuda": "11.3", "detectron2": "0.6", "builds": [], **changes})
    env = {**os.environ, "PYTHONPATH": str(site)}
    return json.loads(subprocess.check_output([sys.executable, "-c", program], input=expected, env=env, text=True))


def codes(site, **changes):
    return [problem["code"] for problem in inspect(site, **changes)["problems"]]


def install(site, name, *files):
    info = site / f"{name}-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Name: {name}\nVersion: 1.0\n")
    (info / "RECORD").write_text("".join(f"{file.relative_to(site)},,\n" for file in files))


def test_the_cu113_layout_raises_no_alarm(site):
    found = inspect(site)
    assert found["problems"] == found["warnings"] == []
    assert found["cudnn"] == {"library": None}
    assert "sm_86" in found["nvrtc"]["compiled"]
    assert "sm_89" in found["nvrtc"]["rejected"]
    assert found["packages"]["detectron2"]["targets"] == ["sm_37", "sm_86", "compute_86"]


def test_the_code_of_static_libraries_does_not_count_as_torchs(site):
    torch = inspect(site)["packages"]["torch"]
    assert (torch["targets"], torch["other_targets"]) == (["sm_37", "sm_86"], ["sm_35", "compute_86"])


@pytest.mark.parametrize(
    ("file", "code", "named"),
    [
        (f"torch/lib/{CUDART}", "missing-cuda-library", CUDART),
        ("torch/lib/libtorch_cuda_cu.so", "missing-cuda-library", "libtorch_cuda_cu.so"),
        ("torch/lib/libnvrtc-builtins.so.11.3", "missing-cuda-library", "failed to open libnvrtc-builtins"),
        (f"torch/lib/{NVRTC}", "missing-cuda-library", NVRTC),
        ("detectron2/_C.abi3.so", "extension-not-built", "detectron2"),
    ],
)
def test_a_deleted_file_is_named(site, file, code, named):
    (site / file).unlink()
    problems = inspect(site)["problems"]
    assert {problem["code"] for problem in problems} == {code}
    assert named in json.dumps(problems[0])


@pytest.mark.parametrize(
    ("file", "source", "code"),
    [
        ("detectron2/_C.abi3.so", kernels(86) + calls("_ZN3c104goneEv"), "abi-mismatch"),
        ("torchvision/_C.so", kernels(86) + calls("_ZNK2at6Tensor4goneEv"), "torchvision-mismatch"),
        ("detectron2/_C.abi3.so", kernels(86) + calls("cudaNewer"), "missing-cuda-library"),
        ("detectron2/_C.abi3.so", calls(TORCH_SYMBOL), "extension-without-cuda"),
        ("torchvision/image.so", calls("png_read_image"), "missing-system-library"),
    ],
)
def test_a_wrong_extension(site, file, source, code):
    compile_library(site / file, source)
    assert codes(site) == [code]


def test_a_missing_codec_does_not_hide_a_torchvision_for_another_torch(site, tmp_path):
    compile_library(site / "torchvision/_C.so", kernels(86) + calls("_ZN3c104goneEv"))
    compile_library(site / "torchvision/image.so", needs=[compile_library(tmp_path / "libabsentcodec.so.1")])
    assert codes(site) == ["torchvision-mismatch", "missing-system-library"]


def test_an_optional_extension_only_warns(site):
    compile_library(site / "torchvision/video_reader.so", calls("avcodec_open2"))
    found = inspect(site)
    assert (found["problems"], len(found["warnings"])) == ([], 1)


def test_a_truncated_extension(site):
    os.truncate(site / "detectron2/_C.abi3.so", 1000)
    assert set(codes(site)) == {"binary-damaged"}


def test_a_cpu_torch_fails_only_a_cuda_image(site):
    for name in ("libtorch_cuda_cu.so", "libtorch_cuda_cpp.so"):
        compile_library(site / "torch/lib" / name, needs=[site / "torch/lib" / CUDART], rpath="$ORIGIN")
    (site / "torch/lib/libcudart.so.11.0").symlink_to(CUDART)
    assert codes(site) == ["torch-without-cuda"]
    assert codes(site, cuda="cpu") == []


def test_a_source_build_needs_kernels_if_it_links_torch(site):
    torch = [site / "torch/lib/libtorch_cpu.so"]
    cpu_part = compile_library(site / "both/cpu.so", "", torch)
    install(site, "both_parts", cpu_part, compile_library(site / "both/cuda.so", kernels(86), torch))
    install(site, "cpu_only", compile_library(site / "cpu_only/ops.so", "", torch))
    install(site, "plain_c", compile_library(site / "plain_c/ops.so"))
    install(site, "pure_python")
    assert codes(site, builds=["both-parts", "plain-c", "pure-python"]) == []
    assert codes(site, builds=["cpu-only", "absent"]) == ["extension-without-cuda", "extension-not-built"]
