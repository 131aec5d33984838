"""The real solvers, against small loopback indexes that are shaped like the real ones."""

import json

import pytest
from support.mirror import CP39, closed_port, sdist, sha256

from torchkiln.cli import main

CU111 = '{cuda: "11.1", torch: "1.10", python: "3.9"}'


def with_key(text):
    return f"{CU111[:-1]}, {text}}}"


def test_a_wheel_stack_is_locked_whole(lock, indexes, tmp_path):
    files = lock(CU111)
    assert {name: (file.version, file.layer) for name, file in files.items() if file.origin != "pypi"} == {
        "python": ("3.9.23", "python"),
        "pip": ("25.2", "python"),
        "setuptools": ("59.5.0", "detectron2"),
        "torch": ("1.10.2+cu111", "torch"),
        "torchvision": ("0.11.3+cu111", "torch"),
        "detectron2": ("0.6+cu111", "detectron2"),
        "micromamba": ("2.9.0", "tools"),
    }
    assert (files["numpy"].version, files["pillow"].version, files["black"].version) == ("1.23.5", "9.5.0", "21.4b2")
    assert (files["fvcore"].kind, files["flit-core"].layer) == ("sdist", "tools")
    assert (files["torch"].sha256, files["torch"].size) == (sha256(indexes.torch), len(indexes.torch))
    assert files["torch"].filename.endswith(f"{CP39}.whl")
    assert not {"gdown", "dataclasses"} & files.keys()
    assert "127.0.0.1" not in (tmp_path / "images/cu111-torch1.10/lock.json").read_text()
    assert main(["render", "--check"]) == 0


def test_detectron2_wheels_of_one_name_stay_apart(lock, indexes):
    indexes.pytorch("torch", "1.9.1+cu111")
    indexes.pytorch("torchvision", "0.10.1+cu111")
    newer = lock(CU111)["detectron2"]
    older = lock('{cuda: "11.1", torch: "1.9", python: "3.9"}', image_id="cu111-torch1.9")["detectron2"]
    assert older.filename == newer.filename
    assert (older.sha256, newer.sha256) == (sha256(indexes.detectron2["1.9"]), sha256(indexes.detectron2["1.10"]))


def test_only_an_upgrade_moves_what_still_fits(lock, indexes, capsys):
    first = lock(CU111)
    indexes.pypi("typing-extensions", "2.0")
    indexes.pypi("tqdm", "4.0")
    indexes.mirror.requests.clear()
    assert lock(CU111) == first
    assert not indexes.mirror.requests

    changed = lock(with_key("extras: {pypi: [tqdm]}"))
    assert changed.pop("tqdm").layer == "extras"
    assert changed == first

    assert lock(CU111, "--upgrade")["typing-extensions"].version == "2.0"
    assert "~ typing-extensions 1.0 -> 2.0" in capsys.readouterr().out


def test_a_stale_lock_is_noticed_and_a_reworded_reason_is_not(lock, tmp_path, capsys):
    lock(with_key('pins: [{package: pillow, versions: "<11", reason: one}]'))
    matrix = tmp_path / "matrix.yaml"
    matrix.write_text(matrix.read_text().replace("reason: one", "reason: another"))
    assert main(["render", "--check"]) == 0
    matrix.write_text(matrix.read_text().replace("<11", "<12"))
    assert main(["render", "--check"]) == 1
    assert "is stale: the entry's pins changed. Run: torchkiln lock cu111-torch1.10" in capsys.readouterr().err
    assert main(["list", "--json", "cu111-torch1.10"]) == 0
    assert json.loads(capsys.readouterr().out)[0]["locked"] is False


def test_an_older_wheel_beats_an_sdist_that_needs_a_compiler(lock, indexes):
    indexes.pypi("onnx", "2.0", tag="cp312-cp312-manylinux_2_28_x86_64")
    indexes.mirror.add_to_json_index("/pypi", "onnx", *sdist("onnx", "2.0", build_requires=["cmake"]))
    assert lock(CU111)["onnx"].filename == "onnx-1.0-py3-none-any.whl"


def test_a_misstated_hash_stops_the_lock_until_the_user_trusts_the_file(lock, indexes, capsys):
    del indexes.mirror.files["/pytorch/cu111/torch/"]
    content = indexes.pytorch("torch", "1.10.2+cu111", stated="0" * 64)
    assert lock(CU111, code=1) is None
    assert "torchkiln lock cu111-torch1.10 --rehash torch" in capsys.readouterr().err
    assert lock(CU111, "--rehash", "torch")["torch"].sha256 == sha256(content)


def test_a_torch_newer_than_our_data_is_read_from_the_index(lock, indexes):
    tag = "cp312-cp312-manylinux_2_28_x86_64"
    for version in ("2.30.0", "2.30.1", "2.31.0"):
        indexes.pytorch("torch", f"{version}+cu130", tag=tag)
    indexes.pytorch("torchvision", "0.45.1+cu130", ["torch==2.30.1"], tag=tag)
    indexes.pytorch("torchvision", "0.46.0+cu130", ["torch==2.31.0"], tag=tag)
    files = lock('{cuda: "13.0", torch: "2.30", python: "3.12", detectron2: none}', image_id="cu130-torch2.30")
    assert (files["torch"].version, files["torchvision"].version) == ("2.30.1+cu130", "0.45.1+cu130")


def test_a_conda_cuda_stack_gets_its_own_cuda_and_no_cpu_build(lock, indexes):
    for cuda in ("12.0", "12.9"):
        indexes.conda("cuda-version", cuda)
    for build in ("cpu_generic_py312", "cuda120_py312", "cuda126_py312"):
        indexes.conda("pytorch", "2.5.1", build, ["python", *(["__cuda", "cuda-version >=12"] * ("cuda" in build))])
    for flavour in ("cpu", "cuda120"):
        indexes.conda("torchvision", "0.20.1", f"{flavour}_py312", ["python", "pytorch 2.5.*"])
        indexes.conda("detectron2", "0.6", f"{flavour}py312", ["python", "pytorch 2.5.*"])
    files = lock('{cuda: "12.0", torch: "2.5", python: "3.12", source: conda-forge}', image_id="cu120-torch2.5")
    assert [files[name].filename for name in ("pytorch", "torchvision", "detectron2", "cuda-version")] == [
        "pytorch-2.5.1-cuda120_py312.conda",
        "torchvision-0.20.1-cuda120_py312.conda",
        "detectron2-0.6-cuda120py312.conda",
        "cuda-version-12.0-0.conda",
    ]


@pytest.mark.parametrize(
    "setting", ["TORCHKILN_PYTORCH_MIRROR", "TORCHKILN_DETECTRON2_MIRROR", "TORCHKILN_CONDA_MIRROR"]
)
def test_an_unreachable_index_names_its_setting_and_loses_nothing(lock, monkeypatch, capsys, setting):
    before = lock(CU111)
    monkeypatch.setenv(setting, closed_port())
    assert lock(CU111, "--upgrade", code=3) == before
    assert setting in capsys.readouterr().err


def test_pins_that_nothing_fits_are_bad_input(lock, capsys):
    assert lock(with_key('pins: [{package: pillow, versions: "<5", reason: old}]'), code=2) is None
    assert "pillow" in capsys.readouterr().err
