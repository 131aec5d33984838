"""What adopt decides where files leave things open, disagree or ask for what cannot exist."""

import pytest

OFFICIAL = "git+https://code.example.org/facebookresearch/detectron2"


@pytest.mark.parametrize(
    ("specs", "stack", "because"),
    [
        ("python=3.6, pytorch=1.9.0, cudatoolkit=11.1", ("11.1", "1.9.0", "3.8"), "images need Python 3.8 or later"),
        ("python=3.8, pytorch=1.5.0, cudatoolkit=10.1", ("10.1", "1.8", "3.8"), "images need torch 1.8 or later"),
        ("python=3.12, pytorch=1.13.1, pytorch-cuda=11.7", ("11.7", "1.13.1", "3.10"), "with torch 1.13.1"),
        ("python=3.10, pytorch=2.2.2, pytorch-cuda=12.2", ("12.1", "2.2.2", "3.10"), "no stack on record"),
        (f"pytorch=1.10.0, cudatoolkit=10.2, pip: [{OFFICIAL}]", ("11.1", "1.10.0", "3.9"), "builds need CUDA 11"),
    ],
)
def test_the_nearest_that_works_is_taken_and_the_difference_named(adopt, specs, stack, because):
    found = adopt({"environment.yml": f"dependencies: [{specs}]"})
    assert found.stack == stack
    (reason,) = found.notes("changed").values()
    assert because in reason


def test_a_file_for_another_python_gives_way_as_a_whole(adopt):
    found = adopt(
        {
            "environment.yml": "dependencies: [python=3.10, pytorch=2.1.0]",
            "cog.yaml": 'build:\n  gpu: true\n  python_version: "3.8"\n  python_packages: [torch==1.8.1, h5py==3.1.0]',
        }
    )
    assert (found.stack, found.pypi) == (("12.1", "2.1.0", "3.10"), {"h5py"})
    assert "environment.yml:1" in found.notes("changed")["torch==1.8.1"]


@pytest.mark.parametrize(
    ("day", "stack", "origin"),
    [
        ("2022-02-01", ("11.3", "1.10", "3.9"), "official"),
        ("2025-03-01", ("12.4", "2.6", "3.12"), "astral"),
        (None, ("12.8", "2.10", "3.12"), "astral"),
    ],
)
def test_open_axes_get_a_shipped_stack_of_the_projects_time(adopt, day, stack, origin):
    found = adopt({"train.py": "import torch\nfrom detectron2 import model_zoo"}, day=day)
    assert (found.stack, found.entry.detectron2_from, found.entry.as_of) == (stack, origin, day)
    assert "# left open; the best-proven" in found.text


def test_flags_come_before_files_and_move_the_day_to_their_torch(adopt):
    found = adopt({"requirements.txt": "torch==1.10.0+cu113"}, "--cuda", "cpu", "--torch", "2.5", day="2022-01-05")
    assert (found.stack, found.entry.source) == (("cpu", "2.5", "3.10"), "conda-forge")
    assert found.entry.as_of == "2024-10-17"


def test_a_torch_newer_than_the_tables_is_kept(adopt):
    assert adopt({"requirements.txt": "torch==2.17.0"}).entry.torch == "2.17.0"


@pytest.mark.parametrize(
    ("lines", "day", "rev"),
    [
        ("torch==2.0.1\ndetectron2==0.6", None, "v0.6"),
        ("torch==2.0.1\ndetectron2", None, "HEAD"),
        (f"torch==1.8.1\n{OFFICIAL}", "2021-05-01", "v0.6"),
        (f"torch==1.8.1\n{OFFICIAL}@v0.4", "2021-05-01", "v0.4"),
    ],
)
def test_which_detectron2_is_compiled(adopt, lines, day, rev):
    assert adopt({"requirements.txt": lines}, day=day).builds["detectron2"].rev == rev


def test_an_older_release_becomes_the_supported_one(adopt):
    found = adopt({"requirements.txt": "torch==1.8.0+cu101\ndetectron2==0.4+cu101"})
    assert (found.entry.cuda, found.entry.detectron2_from) == ("10.1", "official")
    assert "0.6" in found.notes("changed")["detectron2==0.4"]


def test_a_pin_that_breaks_the_release_gives_way_but_one_for_a_commit_holds(adopt):
    release = adopt({"requirements.txt": "torch==1.10.0+cu113\ndetectron2==0.6\npillow==10.1.0"})
    assert (release.pypi, release.entry.pins) == ({"pillow"}, ())
    assert "Image.LINEAR" in release.notes("changed")["pillow==10.1.0"]
    commit = adopt({"requirements.txt": f"torch==1.10.0+cu113\n{OFFICIAL}@abc1234\npillow==10.1.0"})
    assert commit.pypi == {"pillow==10.1.0"}


@pytest.mark.parametrize(
    ("line", "pypi", "builds"),
    [
        ("mmcv==1.7.0", {"mmcv==1.7.0"}, set()),
        ("mmcv==2.1.0", set(), {"mmcv"}),
        ("pycocotools==2.0.4", set(), {"pycocotools"}),
        ("pycocotools>=2.0.4", {"pycocotools>=2.0.4"}, set()),
        ("opencv-python==4.8.0.74\nopencv-contrib-python-headless", {"opencv-contrib-python-headless"}, set()),
        ("sklearn\ntorchaudio", {"scikit-learn", "torchaudio==2.1.2"}, set()),
        ("clip==1.0\napex==0.1", set(), {"clip"}),
        (f"{OFFICIAL}\ngit+https://h.example.org/a/SwinT_detectron2", set(), {"detectron2", "swint-detectron2"}),
        ("numpy==2.0.1", {"numpy"}, set()),
    ],
)
def test_where_packages_go(adopt, line, pypi, builds):
    found = adopt({"requirements.txt": f"torch==2.1.2\n{line}"})
    assert (found.pypi, set(found.builds)) == (pypi, builds)


def test_rocm_is_named(adopt):
    assert "ROCm" in adopt({"requirements.txt": "torch==2.1.2+rocm5.6"}).notes("attention")["torch==2.1.2+rocm5.6"]


@pytest.mark.parametrize("name", ["d\u00e9tecteur", "de\u0301tecteur"])
def test_an_id_keeps_the_letters_that_had_accents(adopt, name):
    files = {"pyproject.toml": f'[project]\nname = "{name}"\ndependencies = ["torch==2.10.0"]\n'}
    assert adopt(files).entry.id == "detecteur"
