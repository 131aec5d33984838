"""Whole reports, in which facts and errors have to be read together."""

import pytest
from support.pastes import detectron2_dump, errors_of, findings_of, nvidia_smi, torch_dump

POETRY_LOCK = """\
[[package]]
name = "detectron2"
version = "0.6+cu113"
description = "A detection library"
optional = false

[package.dependencies]
Pillow = ">=7.1"

[package.source]
type = "url"
url = "https://dl.fbaipublicfiles.com/detectron2/wheels/cu113/torch1.10/detectron2-0.6%2Bcu113-cp39-cp39-linux_x86_64.whl"

[[package]]
name = "torch"
version = "{torch}"
description = "Tensors"
optional = false
{source}
[metadata]
lock-version = "1.1"
"""
SPLIT_LIBRARY = """\
Traceback (most recent call last):
  File "/srv/env/lib/python3.9/site-packages/detectron2/layers/deform_conv.py", line 11, in <module>
    from detectron2 import _C
ImportError: libtorch_cuda_cu.so: cannot open shared object file: No such file or directory
"""


def test_a_poetry_lock_alone_shows_that_pypis_torch_has_another_cuda():
    (found,) = findings_of(POETRY_LOCK.format(torch="1.10.0", source=""))
    assert (found.code, found.severity) == ("cuda-mismatch", "error")
    assert "CUDA 11.3, but the torch 1.10.0 that PyPI serves with CUDA 10.2" in found.message
    assert "torch==1.10.0+cu113 torchvision==0.11.1+cu113" in found.fix


def test_a_poetry_lock_that_takes_torch_from_its_own_index_is_healthy():
    source = '\n[package.source]\ntype = "legacy"\nurl = "https://download.pytorch.org/whl/cu113"\n'
    assert findings_of(POETRY_LOCK.format(torch="1.10.0+cu113", source=source)) == []


@pytest.mark.parametrize("lock", ["", POETRY_LOCK.format(torch="1.10.0", source="")])
def test_the_missing_split_library_is_traced_to_pypis_torch(lock):
    found = findings_of(SPLIT_LIBRARY + lock)
    assert found[0].code == "missing-cuda-library"
    assert "PyPI" in found[0].message
    assert "CUDA 10.2" in found[0].message
    assert "+cu113" in found[0].fix
    assert not any("separate matter" in each.message for each in found)


def test_minor_cuda_differences_are_at_most_a_warning():
    dump = detectron2_dump(torch="1.10.1+cu111", vision="0.11.2+cu111", pillow="9.0.0")
    host = nvidia_smi("Tesla T4", "515.65.01", "11.7") + "Cuda compilation tools, release 11.7, V11.7.99\n"
    assert [(found.code, found.severity) for found in findings_of(dump + host)] == [("cuda-mismatch", "warning")]


@pytest.mark.parametrize("error", ["", "RuntimeError: CUDA error: no kernel image is available for execution\n"])
def test_colab_gives_another_gpu_and_has_another_cuda(error):
    dump = detectron2_dump(cuda="10.1", flags="sm_60", torch="1.4.0+cu100", vision="0.5.0+cu100", gpu="Tesla K80")
    host = nvidia_smi("Tesla K80", "460.32.03", "11.2") + "Cuda compilation tools, release 10.1, V10.1.243\n"
    found = findings_of(error + dump + host)
    assert sorted(each.code for each in found) == ["cuda-mismatch", "gpu-arch-unsupported"]
    assert {each.severity for each in found} == {"error"}
    assert not any("11.2" in line for each in found for line in (each.message, *each.evidence))
    assert not error or found[0].code == "gpu-arch-unsupported"


def test_mask_rcnn_killed_on_a_large_picture():
    (found,) = findings_of("model = maskrcnn_resnet50_fpn().eval()\nmodel([torch.rand(3, 4000, 6000)])\nKilled\n")
    assert found.code == "out-of-memory"
    assert "For a 4000x6000 picture, each mask takes 96 MB" in found.message
    assert "box_detections_per_img" in found.fix


def test_the_word_killed_alone_still_names_the_masks_as_a_maybe():
    (found,) = findings_of("Killed\n")
    assert "mask" not in found.message.lower()
    assert "If it was running Mask R-CNN" in found.fix


def test_onnx_export_is_the_cause_and_the_stray_packages_are_reported_separately():
    error = "  File \"/env/torch/onnx/symbolic_opset9.py\", line 2065, in to\nKeyError: 'UNKNOWN_SCALAR'\n"
    dump = torch_dump("1.10.1+cu113", "11.3", "torchaudio==0.10.1+rocm4.1", "torchtext==0.13.1")
    cause, *beside = findings_of(error + dump)
    assert cause.code == "export-unsupported"
    assert "torch==1.12.1+cu113" in cause.fix
    assert [found.code for found in beside] == ["rocm-mixed", "abi-mismatch"]
    assert all("not the cause of the KeyError" in found.message for found in beside)


def test_faster_rcnn_is_scripted_and_not_traced():
    (found,) = findings_of(
        "torch.jit.trace(fasterrcnn_resnet50_fpn().eval(), x)\n"
        "RuntimeError: Only tensors, lists, tuples of tensors, or dictionary of tensors can be output from traced "
        "functions"
    )
    assert found.code == "export-unsupported"
    assert "torch.jit.script(" in found.fix


def test_a_scripted_model_needs_torchvision_imported():
    (found,) = findings_of(
        "RuntimeError:\nUnknown builtin op: torchvision::nms.\nCould not find any similar ops to torchvision::nms.\n"
        "'nms' is being compiled since it was called from 'batched_nms'"
    )
    assert found.code == "export-unsupported"
    assert "import torchvision" in found.fix


def test_a_mismatch_is_not_blamed_for_an_error_in_the_data():
    mismatch, unexplained = findings_of(
        detectron2_dump(cuda="10.2") + "KeyError: \"Dataset 'mine' is not registered!\""
    )
    assert (mismatch.code, unexplained.code) == ("cuda-mismatch", "unexplained-error")
    assert "nothing shows it to be the cause of the KeyError" in mismatch.message


def test_an_extension_without_cuda_is_a_warning_until_it_causes_an_error():
    dump = detectron2_dump(cuda=None, flags="/srv/env/_C.so")
    assert [(found.code, found.severity) for found in findings_of(dump)] == [("extension-without-cuda", "warning")]
    (found,) = findings_of(dump + "RuntimeError: Detectron2 is not compiled with GPU support!")
    assert (found.code, found.severity) == ("extension-without-cuda", "error")


@pytest.mark.parametrize(
    ("gpu", "severities"),
    [("Tesla T4", []), ("NVIDIA GeForce RTX 4090", ["warning"]), ("NVIDIA H100 PCIe", ["error"])],
)
def test_one_stack_on_three_gpus(gpu, severities):
    found = findings_of(detectron2_dump(gpu=gpu, flags="3.7, 7.5, 8.6"))
    assert [(each.code, each.severity) for each in found] == [("gpu-arch-unsupported", s) for s in severities]


def test_the_suggested_torch_fits_the_gpu_and_the_driver():
    (found,) = findings_of("torch  2.9.0+cu130\n" + nvidia_smi("Tesla V100-SXM2", "535.104.05", "12.2"))[:1]
    assert found.code == "driver-too-old"
    assert "torch==2.9.0+cu128 torchvision==0.24.0+cu128" in found.fix


def test_two_healthy_dumps_are_not_mixed_into_a_broken_one():
    other = detectron2_dump(cuda="12.1", torch="2.1.2+cu121", vision="0.16.2+cu121")
    assert findings_of(detectron2_dump() + other + torch_dump("1.12.1+cu102", "10.2").replace("A10", "T4")) == []


def test_of_two_dumps_the_broken_one_is_named():
    (found,) = findings_of(detectron2_dump() + detectron2_dump(cuda="10.2"))
    assert found.message.startswith("Environment 2 of 2: ")


def test_a_dump_that_each_worker_printed_counts_once():
    assert errors_of(detectron2_dump(cuda="10.2") * 8) == ["cuda-mismatch"]


def test_a_warning_that_the_program_ran_past_is_not_the_cause():
    warning = "cuda/__init__.py:52: UserWarning: CUDA initialization: Found no NVIDIA driver on your system.\n"
    assert errors_of(warning) == ["gpu-not-visible"]
    assert errors_of(warning + "AttributeError: module 'PIL.Image' has no attribute 'LINEAR'") == ["pillow-too-new"]


def test_a_failed_build_comes_before_the_notices_that_it_printed():
    found = findings_of(
        "No CUDA runtime is found, using CUDA_HOME='/usr/local/cuda'\n"
        "UserWarning: The detected CUDA version (11.8) has a minor version mismatch with the version that was used to "
        "compile PyTorch (11.7).\nERROR: Failed building wheel for ops"
    )
    assert [each.code for each in found] == ["build-failed", "cuda-mismatch", "gpu-not-visible"]


def test_a_notice_that_explains_a_failed_build_stays_first():
    notice = "UserWarning: Error checking compiler version for cl: [WinError 2]"
    assert findings_of(f"{notice}\nERROR: Failed building wheel for ops")[0].code == "build-tool-missing"


def test_a_build_that_each_layer_reports_fails_once_at_the_compilers_error():
    (found,) = findings_of(
        "FAILED: /w/build/ops.o\n/w/ops.cu(12): error: expected a declaration\nninja: build stopped.\n"
        "ERROR: Failed building wheel for ops\nThe command '/bin/sh -c pip install .' returned a non-zero code: 1"
    )
    assert (found.code, found.evidence[0]) == ("build-failed", "/w/ops.cu(12): error: expected a declaration")


@pytest.mark.parametrize(("left", "code"), [(4, "no-prebuilt-wheel"), (0, "index-unreachable")])
def test_an_index_is_unreachable_only_once_pip_has_given_up(left, code):
    retry = f"WARNING: Retrying (Retry(total={left}, connect=None)) after connection broken by 'SSLError': /simple/a/"
    assert errors_of(f"{retry}\nERROR: No matching distribution found for detectron2")[0] == code


@pytest.mark.parametrize(
    ("error", "wanted"),
    [
        ("RuntimeError: This needs PyTorch version 1.13 or higher", "torch>=1.13"),
        ("ImportError: You need to install scikit-learn first", 'python -c "import sklearn"'),
        ("FileNotFoundError: [Errno 2] No such file or directory: 'pdfinfo'", "poppler-utils"),
    ],
)
def test_a_programs_own_word_for_what_it_needs_is_looked_up(error, wanted):
    assert wanted in findings_of(error)[0].fix


@pytest.mark.parametrize("module", ["detectron2.config", "torch"])
def test_python_2s_wording_of_a_missing_module_is_noticed(module):
    assert "Python 2" in findings_of(f"ImportError: No module named {module}")[0].fix
    assert "Python 2" not in findings_of(f"ModuleNotFoundError: No module named '{module}'")[0].fix


@pytest.mark.parametrize(
    ("python", "torch", "tag"),
    [("3.7.9", "1.4.0", "@v0.2.1"), ("3.8.5", "1.7.1", "@v0.5"), ("3.6.9", "1.9.0", "@v0.6"), ("3.9.7", "1.9.0", "")],
)
def test_detectron2_is_built_from_a_tag_that_accepts_the_python_and_torch(python, torch, tag):
    dump = f"PyTorch version: {torch}\nIs debug build: False\nPython version: {python} (64-bit runtime)\n"
    fix = findings_of(f"{dump}ModuleNotFoundError: No module named 'detectron2'")[0].fix
    assert f"detectron2.git{tag}\n" in f"{fix}\n"


def test_an_upgrade_reaches_the_newest_name_that_the_line_imports():
    error = "ModuleNotFoundError: No module named 'torchvision.io.image'"
    frame = 'File "data.py", line 9, in <module>\n    from torchvision.io.image import ImageReadMode, read_image\n'
    assert "came with torchvision 0.8" in findings_of(error)[0].message
    assert "came with torchvision 0.9" in findings_of(frame + error)[0].message


def test_an_error_may_end_a_sentence():
    text = "I get `ModuleNotFoundError: No module named 'centernet'`. What is it?"
    assert findings_of(text)[0].code == "package-missing"


@pytest.mark.parametrize("sign", ["I have mmcv==1.7.0", "    from .bbox import bbox_overlaps"])
@pytest.mark.parametrize("module", ["mmcv", "mmcv._ext"])
def test_a_project_on_mmcv_1_is_not_sent_to_mmcv_2(sign, module):
    assert 'mim install "mmcv-full"' in findings_of(f"{sign}\nModuleNotFoundError: No module named '{module}'")[0].fix


def test_the_torch_of_a_wheel_index_chooses_the_tag():
    command = "pip install detectron2 -f https://dl.fbaipublicfiles.com/detectron2/wheels/cu101/torch1.7/index.html"
    assert (
        "detectron2.git@v0.5" in findings_of(f"{command}\nERROR: No matching distribution found for detectron2")[0].fix
    )


def test_a_package_in_an_egg_is_known_as_any_other():
    frame = r'File "C:\Python35\lib\site-packages\app-0.1-py3.5-win-amd64.egg\app\config.py", line 15'
    first = findings_of(f"{frame}\n    NAMES: List[str] = []\n         ^\nSyntaxError: invalid syntax")[0]
    assert "app is written for another Python than 3.5" in first.message


def test_a_version_may_have_a_remark_after_it():
    index = "pip install detectron2 -f https://wheels.example.org/detectron2/wheels/cu102/torch1.10/index.html"
    crash = "terminate called after throwing an instance of 'std::bad_alloc'"
    first = findings_of(f"TORCH : 1.11.0+cu102 (the other would not install)\n{index}\n{crash}")[0]
    assert first.code == "abi-mismatch"


def test_an_unknown_import_that_was_typed_into_a_notebook_may_be_a_slip():
    error = "ImportError: cannot import name 'Boxs' from 'detectron2.structures' (/w/detectron2/structures/__init__.py)"
    assert (
        findings_of(f"Cell In[6], line 1\n----> 1 from detectron2.structures import Boxs\n{error}")[0].severity
        == "warning"
    )


def test_a_name_ends_at_its_quote_where_line_ends_were_lost():
    assert (
        "finds no centernet." in findings_of("ModuleNotFoundError: No module named 'centernet'Then it stops")[0].message
    )


def test_transformers_gives_no_location_even_when_it_is_whole():
    first = findings_of("ImportError: cannot import name 'LaterModel' from 'transformers' (unknown location)")[0]
    assert "--upgrade transformers" in first.fix


def test_a_guess_is_not_followed_by_a_claim_that_nothing_explains_the_error():
    guess, doubt = findings_of("KeyError: 'Non-existent config key: MODEL.HEAD'")
    assert guess.code == "package-version-conflict"
    assert doubt.message.startswith("No rule is sure of the cause of the KeyError.")


@pytest.mark.parametrize(("folder", "is_rebuilt_in_place"), [("/src/their-fork", True), ("/env/site-packages", False)])
def test_a_fork_is_rebuilt_where_it_lies(folder, is_rebuilt_in_place):
    error = f"ImportError: {folder}/detectron2/_C.cpython-39-x86_64-linux-gnu.so: undefined symbol: _ZN3c105ErrorC1E"
    assert findings_of(error)[0].fix.startswith("In the source folder of detectron2") == is_rebuilt_in_place


def test_a_library_of_torch_itself_is_installed_again_and_not_compiled():
    error = (
        "ImportError: dlopen(/env/site-packages/torch/_C.so): mach-o file, but is an incompatible architecture (have"
    )
    assert "install --force-reinstall torch" in findings_of(f"{error} 'x86_64', need 'arm64')")[0].fix


def test_a_module_with_no_location_is_a_leftover_folder_and_no_removal():
    error = "ImportError: cannot import name 'collect_env' from 'mmcv.utils' (unknown location)"
    assert findings_of(error)[0].code == "broken-install"


def test_the_interpreters_greeting_shows_the_python():
    greeting = "Python 3.11.0 (main, Oct 24 2022, 18:26:48) [MSC v.1933 64 bit (AMD64)]"
    fix = findings_of(f"{greeting}\nERROR: No matching distribution found for torch==1.12.1+cu113")[0].fix
    assert "torch==1.12.1" not in fix
    assert "Python 3.7 to 3.10" in fix


def test_a_reports_form_shows_the_system():
    error = "ImportError: libGL.so.1: cannot open shared object file"
    assert "apt-get" in findings_of(error)[0].fix
    assert "apt-get" not in findings_of(f"- Platform: MacOS\n{error}")[0].fix


def test_a_pin_that_was_never_published_gets_a_release_of_its_line():
    fix = findings_of("ERROR: No matching distribution found for torchvision==0.8.0+cu110")[0].fix
    assert "torch==1.7.0+cu110 torchvision==0.8.1+cu110" in fix


@pytest.mark.parametrize(
    "form", ["- **Exception Type:** {}\n- **Exception Message:** {} ", "Exception has occurred: {}\n{}"]
)
def test_an_exception_may_be_reported_in_two_lines(form):
    assert findings_of(form.format("torch.cuda.OutOfMemoryError", "Allocation on device"))[0].code == "out-of-memory"


def test_an_import_may_fail_in_an_egg_whose_source_is_not_shown():
    egg = "/env/site-packages/tools-0.1-py3.6.egg/tools"
    frames = [f'File "{egg}/{name}.py", line 2, in <module>' for name in ("nn/__init__", "nn/count")]
    lines = [
        'File "run.py", line 1, in <module>',
        "import tools.nn",
        *frames,
        "ImportError: cannot import name 'later'",
    ]
    assert findings_of("\n".join(lines))[0].code == "import-failed"


def test_flash_attn_1_is_not_replaced_by_flash_attn_2():
    error = "ImportError: /env/site-packages/{}.cpython-38-x86_64-linux-gnu.so: undefined symbol: _ZN3c105ErrorC2E"
    assert '"flash-attn<2"' in findings_of(error.format("flash_attn_cuda"))[0].fix
    assert '"flash-attn"' in findings_of(error.format("flash_attn_2_cuda"))[0].fix
