"""A fix suits the package at fault and the facts in the paste, and a finding holds nothing that was made up."""

import gzip
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from packaging.requirements import Requirement
from support.pastes import errors_of, findings_of, nvidia_smi

from torchkiln.core.project import bundled
from torchkiln.diagnosis.api_history import FOLDER
from torchkiln.diagnosis.fixes.pins import wheel_ranges
from torchkiln.diagnosis.rules.changes import changes
from torchkiln.diagnosis.rules.symptoms import symptoms, unmarked
from torchkiln.knowledge import bounds
from torchkiln.knowledge.architectures import runs_on
from torchkiln.knowledge.catalog import builtin
from torchkiln.knowledge.cuda_rules import driver_support
from torchkiln.knowledge.versions import cuda_of, numbers
from torchkiln.matrix.load import load_matrix
from torchkiln.workflows.doctor import Images, diagnose_paste

KNOWLEDGE = builtin()
MATRIX = load_matrix(bundled().matrix_file)
CARDS = {
    "Tesla K80": "3.7",
    "Tesla V100": "7.0",
    "Tesla T4": "7.5",
    "RTX 4090": "8.9",
    "H100": "9.0",
    "RTX 5090": "12.0",
}
DRIVERS = {"470.82.01": "11.4", "535.104.05": "12.2", "570.124.06": "12.8", "580.95.05": "13.0"}
PROPOSE_VERSIONS = re.compile(r"\{(?:pip|pin|rebuild|get|\w*torch_\w+|\w+_torch|newer_driver|toolkit\w*|past_nvrtc)")
ERRORS = (
    [
        unmarked(example)
        for row in symptoms()
        if PROPOSE_VERSIONS.search(row.fix)
        for example in row.examples.splitlines()[:2]
        if not re.search(r"torch \d|python3|cpython|cp3|macOS|dylib", example)  # these bring their own environment
    ]
    + [
        "AttributeError: module '{}' has no attribute '{}'".format(*name.replace("*", "").rsplit(".", 1))
        for change in changes()
        for name in list(change.names)[:1]
        if "." in name
    ]
    + [
        f"ImportError: cannot import name '{name}' from '{module}'"
        for package in ("torch", "torchvision", "numpy", "scipy", "matplotlib", "scikit-image")
        for line in gzip.decompress((FOLDER / f"{package}.txt.gz").read_bytes()).decode().splitlines()[1::100]
        for module, _, _, name in [re.split("[ />]", line)[:4]]
    ]
)


def diagnosed(text):
    return diagnose_paste(Images(MATRIX), text.encode()).findings


def fix_of(text):
    return diagnosed(text)[0].fix


def on_python(version, error):
    return f'File "/env/lib/python{version}/site-packages/app/main.py", line 3, in <module>\n{error}'


@st.composite
def environments(draw):
    python = draw(st.sampled_from(["3.8", "3.9", "3.10", "3.11", "3.12", "3.13", "3.14"]))
    release = draw(st.sampled_from([row for row in KNOWLEDGE.releases if python in row.pythons]))
    torch = f"{release.version}+{draw(st.sampled_from(release.variants))}"
    card, driver = draw(st.sampled_from(sorted(CARDS))), draw(st.sampled_from(sorted(DRIVERS)))
    listed = draw(st.sampled_from([f"torch  {torch}\n", ""]))
    return python, CARDS[card], driver, f"python  {python}.1\n{listed}{nvidia_smi(card, driver, DRIVERS[driver])}"


def check_build(torch, cuda, capability, driver):
    assert runs_on(KNOWLEDGE.torch_architectures(torch, cuda), capability)
    assert driver_support(KNOWLEDGE.toolkit(cuda), driver) != "too-old"


@settings(max_examples=150)
@given(environments(), st.sampled_from(ERRORS))
def test_every_version_and_image_that_is_proposed_fits(environment, error):
    python, capability, driver, dump = environment
    fixes = "\n".join(found.fix for found in diagnosed(f"{dump}\n{error}"))
    assert "--upgrade torch" not in fixes  # pip would not look at the GPU or the driver
    for torch, variant, vision in re.findall(r"install torch==([\d.]+)(?:\+(\w+))? torchvision==([\d.]+)", fixes):
        release = KNOWLEDGE.release(torch)
        assert python in release.pythons
        assert vision == release.torchvision
        assert not variant or variant in release.variants
        if variant != "cpu":
            check_build(torch, cuda_of(variant) or release.pypi_cuda, capability, driver)
    for wanted in map(Requirement, re.findall(r'pip install (?:--upgrade )?"([\w-]+[<>=!][^"]*)"', fixes)):
        if ends := wheel_ranges().get(wanted.name, {}).get(python):
            first, last = map(numbers, ends)
            releases = [(major, minor, 0) for major in range(90) for minor in range(30)] + [first, last]
            releases += [numbers(each.version) for each in wanted.specifier]
            assert any(first <= one <= last and ".".join(map(str, one)) in wanted.specifier for one in releases), wanted
    for name in re.findall(r"torchkiln build (\S+)", fixes):
        (image,) = (entry for entry in MATRIX.entries if entry.id == name)
        if image.is_cuda and (code := KNOWLEDGE.torch_architectures(image.torch, image.cuda, image.source)):
            assert runs_on(code, capability)
            assert driver_support(KNOWLEDGE.toolkit(image.cuda), driver) != "too-old"


@pytest.mark.parametrize(
    ("python", "error", "pin", "edit"),
    [
        ("3.13", "AttributeError: module 'PIL.Image' has no attribute 'ANTIALIAS'", "pillow<10", "Image.LANCZOS"),
        ("3.12", "AttributeError: module 'numpy' has no attribute 'float'", "numpy<1.24", "use float"),
        ("3.13", "AttributeError: _ARRAY_API not found", "numpy<2", "update the package"),
        ("3.12", "ModuleNotFoundError: No module named 'torch._six'", "torch==1.13.1", "collections.abc"),
    ],
)
def test_a_pin_is_proposed_only_where_it_has_a_wheel(python, error, pin, edit):
    assert pin in fix_of(on_python("3.10", error))
    assert pin not in fix_of(on_python(python, error))
    assert edit in fix_of(on_python(python, error))


def test_a_newer_numpy_stays_within_what_torch_takes():
    assert '"numpy>=1.25,<2"' in fix_of("torch 2.1.2\nAttributeError: module 'numpy' has no attribute 'dtypes'")


@pytest.mark.parametrize(
    ("environment", "wanted"),
    [
        ("torch 2.1.2+cu118", r"torch==2\.1\.2\+cu118 "),
        (nvidia_smi("Tesla K80", "470.82.01", "11.4"), r"torch==\S+\+cu11\d "),
        ("Cuda compilation tools, release 11.8, V11.8.89", r"torch==\S+\+cu118 "),
        ("", r"install torch setuptools wheel$"),
    ],
)
@pytest.mark.parametrize("step", ["Getting requirements to build wheel", "python setup.py egg_info"])
def test_a_build_that_lacks_torch_is_given_one_that_fits(environment, wanted, step):
    fix = fix_of(f"{environment}\n{step} did not run successfully.\nModuleNotFoundError: No module named 'torch'")
    assert re.search(wanted, fix.splitlines()[0])


def test_an_install_that_was_killed_keeps_its_own_versions():
    assert "install torch" not in fix_of("Collecting torch==1.9.0\nKilled").replace("--no-cache-dir ", "")


def test_an_isolated_build_is_made_to_see_the_pin():
    error = "ModuleNotFoundError: No module named 'pkg_resources'"
    assert "--no-build-isolation" not in fix_of(error)
    assert "--no-build-isolation" in fix_of(f'File "/tmp/pip-build-env-x/overlay/build_meta.py", line 3\n{error}')


@pytest.mark.parametrize(
    "error",
    [
        "NVIDIA GeForce RTX 5090 with CUDA capability sm_120 is not compatible with the current PyTorch installation.",
        "On my RTX 5090: RuntimeError: CUDA error: no kernel image is available for execution on the device",
        "With an rtx5090: RuntimeError: CUDA error: no kernel image is available for execution on the device",
        "torch 2.1.2+cu118\nnvcc fatal   : Unsupported gpu architecture 'compute_120'",
    ],
)
def test_a_gpu_that_only_the_error_names_still_counts(error):
    assert set(re.findall(r"cu1\d\d", fix_of(error))) == {"cu128"}


def test_no_image_is_offered_for_a_name_that_torch_removed():
    assert "torchkiln build" not in fix_of("torch 2.1.2+cpu\nModuleNotFoundError: No module named 'torch._six'")


@pytest.mark.parametrize(
    ("path", "wanted"),
    [
        ("mmcv/_ext.so", "mim install"),
        ("flash_attn_2_cuda.cpython-310-x86_64-linux-gnu.so", '"flash-attn"'),
        ("pytorch3d/_C.so", "pytorch3d.git"),
        ("torch_scatter/_version_cuda.so", "torch-2.1.2+cu121.html"),
        ("my_ops/_C.so", "source folder of my_ops"),
    ],
)
@pytest.mark.parametrize(
    "error", ["undefined symbol: _ZN2at4_ops5zeros4callE", "libcudart.so.11.0: cannot open shared object"]
)
def test_the_advice_is_for_the_package_at_fault(path, wanted, error):
    fix = fix_of(f"torch 2.1.2+cu121\nImportError: /envs/detectron2/lib/site-packages/{path}: {error}")
    assert wanted in fix
    assert "detectron2" not in fix
    assert "torchkiln build" not in fix


@pytest.mark.parametrize(
    ("environment", "wanted"),
    [
        ("torch 1.10.0+cu113\npython 3.9.1", "wheels/cu113/torch1.10/index.html"),
        ("torch 2.10.0+cu128\npython 3.12.1", "detectron2==0.6+cu.12.8.torch.2.10"),
        ("torch 2.6.0+cu126\npython 3.13.1", "--no-build-isolation git+"),  # the index has none for this Python
        ("torch 2.10.0+cu128\nOS: Microsoft Windows 11", "--no-build-isolation git+"),
    ],
)
def test_detectron2_comes_prebuilt_where_a_wheel_fits(environment, wanted):
    assert wanted in fix_of(f"{environment}\nModuleNotFoundError: No module named 'detectron2'").splitlines()[0]


def test_mmcv_1_is_asked_for_under_the_name_that_has_its_operators():
    error = "AssertionError: MMCV==2.1.0 is used but incompatible. Please install mmcv>=1.3.17, <=1.8.0."
    assert 'mim install "mmcv-full>=1.3.17,<=1.8.0"' in fix_of(error)


@pytest.mark.parametrize(
    ("sign", "wanted"),
    [
        ("pip install mmcv-full==1.3.1", 'mim install "mmcv-full'),
        ('File "/w/mmdet/core/mask.py", line 2, in <module>', 'mim install "mmcv-full'),
        ("I removed mmcv-full and installed mmengine", 'mim install "mmcv>=2'),
        ("", 'mim install "mmcv>=2'),
    ],
)
def test_a_project_on_mmcv_1_is_not_sent_to_mmcv_2(sign, wanted):
    assert wanted in fix_of(f"{sign}\nImportError: /env/site-packages/mmcv/_ext.so: undefined symbol: _ZN2at5emptyE")


def test_windows_is_not_sent_to_a_torch_that_pypi_has_only_for_others():
    assert "torch==1.7" in fix_of("OS: Microsoft Windows 10\nERROR: No matching distribution found for torch==1.4.0")


def test_windows_gets_its_own_shells_commands():
    error = "OSError: CUDA_HOME environment variable is not set."
    fix = fix_of(f'torch 2.1.2+cu118\nFile "C:\\env\\site-packages\\torch\\utils\\cpp_extension.py", line 1\n{error}')
    assert 'set "CUDA_HOME=C:' in fix
    assert "export" not in fix


@pytest.mark.parametrize("row", [row for row in symptoms() if row.cause and not row.confirm], ids=lambda row: row.code)
def test_each_figure_in_a_message_is_from_the_paste_or_the_row(row):
    for example in map(unmarked, row.examples.splitlines()):
        given = re.sub(r"\D", "", f"{example} {bounds.fill_in(row.cause)}")
        figures = re.findall(r"\d[\d.]*\d", findings_of(example)[0].message)
        looked_up = re.search("_capability|driver_cuda", row.cause)
        assert looked_up or all(figure.replace(".", "") in given for figure in figures), example


@pytest.mark.parametrize("text", ["", "SOLVER:\n  STEPS: (60000, 80000)\n", "MIN_SIZE_TRAIN: (1024, 1333)\n"])
def test_no_picture_is_invented(text):
    (found,) = findings_of(f"MODEL.WEIGHTS mask_rcnn_R_50.pkl\n{text}Killed\n")
    assert not re.search(r"\d", found.message)


@pytest.mark.parametrize(
    "text",
    [
        "barcode: 137",
        "AttributeError: module 'torch.nn' has no attribute 'Conv2D'",
        "AttributeError: module 'torchvision.transforms' has no attribute 'Totensor'",
        "ImportError: cannot import name 'LoadImagesFromFile' from 'mmcv.transforms' (/env/site-packages/mmcv/a.py)",
        "ModuleNotFoundError: No module named 'mmyolo.apis'",
        "RuntimeError: FlashAttention only support fp16 and bf16 data type",
        "status code 137 is not a valid HTTP status",
        "exit code 1370",
        'if "CUDA out of memory" in str(error):',
        "File \"train.py\", line 3, in <module>\nAttributeError: module 'torch' has no attribute 'tensro'",
        "File \"train.py\", line 3, in <module>\nImportError: cannot import name 'build' from 'models' (/w/models.py)",
        "File \"train.py\", line 3, in <module>\nModuleNotFoundError: No module named 'datasets.coco'",
        "File \"torch/serialization.py\", line 9, in find_class\nModuleNotFoundError: No module named 'timm2'",
        "File \"site-packages/torch/nn.py\", line 9\nTypeError: forward() got an unexpected keyword argument 'x'",
        "ops.cpp:4:9: error: 'total' was not declared in this scope\nerror: command 'g++' failed with exit status 1",
    ],
)
def test_the_users_own_bugs_and_numbers_are_no_error(text):
    assert errors_of(text) == []


def test_advice_for_linux_is_left_out_on_windows():
    error = "RuntimeError: CUDA error: unknown error"
    assert "sudo" in fix_of(error)
    assert "sudo" not in fix_of(f"OS: Microsoft Windows 11\n{error}")


def test_a_rebuild_for_a_gpu_that_is_not_named_guesses_no_architecture():
    error = "error in deformable_im2col: no kernel image is available for execution on the device"
    assert 'TORCH_CUDA_ARCH_LIST=""' in fix_of(error)
    assert 'TORCH_CUDA_ARCH_LIST="7.0+PTX"' in fix_of(f"On a V100:\n{error}")


def test_a_driver_that_the_text_shows_is_not_called_absent():
    error = "RuntimeError: No CUDA GPUs are available"
    assert "no NVIDIA driver" in diagnosed(error)[0].message
    for shown in (nvidia_smi("Tesla T4", "535.104.05", "12.2"), "I have NVIDIA-SMI 535.54 Driver Version: 535.54"):
        assert "no NVIDIA driver" not in diagnosed(f"{shown}\n{error}")[0].message


def test_numpy_2_is_not_blamed_on_a_python_that_has_none():
    error = "RuntimeError: Numpy is not available"
    assert "NumPy 2" in diagnosed(on_python("3.9", error))[0].message
    assert "NumPy 2" not in diagnosed(on_python("3.8", error))[0].message


def test_a_pin_that_was_not_found_is_not_proposed_again():
    fix = fix_of("ERROR: No matching distribution found for torch==1.12.0")
    assert "torch==1.12.0" not in fix
    assert "Python 3.7 to 3.10" in fix


def test_a_name_that_a_checkout_of_a_known_package_lacks():
    error = "ImportError: cannot import name 'later' from 'mmdet.apis' (/w/mmdetection/mmdet/apis/__init__.py)"
    assert diagnosed(error)[0].code == "package-version-conflict"


def test_the_torch_that_a_setup_script_prints_counts():
    assert "cuda-11.7" in fix_of(
        "RuntimeError: flash_attn was requested, but nvcc was not found.\ntorch.__version__  = 2.0.1+cu117"
    )


def test_mmcv_is_known_by_its_dispatcher_and_a_checkout_of_it_is_rebuilt_in_place():
    error = "RuntimeError: nms_impl: implementation for device cuda:0 not found."
    assert "--no-binary mmcv" in fix_of(error)
    assert fix_of(f'File "/w/mmcv/mmcv/ops/nms.py", line 9, in forward\n{error}').startswith(
        "In the source folder of mmcv"
    )


def test_a_part_of_detectron2_that_was_never_imported_is_not_blamed_on_its_version():
    found = diagnosed("AttributeError: module 'detectron2' has no attribute 'checkpoint'")
    assert [each.code for each in found] == ["unexplained-error"]


def test_two_lines_do_not_join_into_a_memory_error():
    assert errors_of("The buffer is in pinned memory\nError from operator: Conv") == []


@pytest.mark.parametrize(
    ("error", "command"),
    [
        ("cannot import name 'compare_ssim' from 'skimage.measure'", '"scikit-image<0.18" "numpy<2"'),
        ("ValueError: Unexpected keyword arguments: `compute_on_step`", '"torchmetrics<0.9" "setuptools<82"'),
        ("AttributeError: 'FigureCanvasAgg' object has no attribute 'tostring_rgb'", '"matplotlib<3.10"'),
    ],
)
def test_a_pin_brings_what_its_releases_need_and_do_not_declare(error, command):
    assert fix_of(error).splitlines()[0].partition("  #")[0] == f"python -m pip install {command}"


def test_code_for_mmcv_1_gets_it_by_every_route():
    assert "mmcv>=2" not in fix_of("ModuleNotFoundError: No module named 'mmcv.fileio'")


def test_an_absent_package_is_not_called_too_old():
    error = "from flash_attn import flash_attn_func\nModuleNotFoundError: No module named 'flash_attn'"
    assert errors_of(error) == ["package-missing"]


def test_a_package_that_misses_its_own_module_is_installed_again():
    error = "ModuleNotFoundError: No module named 'torchvision.io.video'"
    found = diagnosed(f'File "/env/site-packages/torchvision/io/__init__.py", line 35, in <module>\n{error}')[0]
    assert "misses its own" in found.message


def test_a_variant_is_sent_to_its_index_only_if_that_was_not_asked():
    error = "ERROR: No matching distribution found for torch==1.12.1+cu113"
    assert "torch==1.12.1+cu113" in fix_of(error)
    assert fix_of(f"Looking in indexes: https://index.example.org/whl/cu113\n{error}").startswith("Make an environment")


def test_a_torch_in_place_of_a_pin_is_one_that_the_installer_listed():
    error = "ERROR: Could not find a version that satisfies the requirement torch==1.1.0 (from versions: 1.8.1, 1.9.0)"
    assert re.search(r"torch==1\.(?:8\.1|9\.0) ", fix_of(error))


def test_a_name_that_the_listed_release_has_points_to_another_install():
    error = "ImportError: cannot import name 'LlamaConfig' from 'transformers'"
    assert "imported another transformers" in diagnosed(f"{error}\ntransformers 4.46.3")[0].message


def test_a_kernel_that_reports_its_own_failure_is_an_extensions():
    assert "install torch" not in fix_of(
        "CUDA kernel failed : no kernel image is available for execution on the device"
    )
