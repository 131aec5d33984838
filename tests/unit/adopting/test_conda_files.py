import pytest


def test_an_environment_written_by_hand(adopt):
    found = adopt(
        {
            "environment.yml": """
            name: detectron2
            channels: [pytorch, conda-forge]
            dependencies:
              - python=3.8
              - pytorch::pytorch=1.10.1
              - cudatoolkit=11.3.1
              - matplotlib-base >=3.4,<3.6
              - opencv=4.5.5
              - ffmpeg=4.4.2
              - librosa
              - gxx_linux-64=9
              - pip:
                  - timm==0.5.4
            """
        }
    )
    assert (found.stack, found.entry.detectron2) == (("11.3", "1.10.1", "3.8"), None)
    assert found.pypi == {"matplotlib<3.6,>=3.4", "opencv-python-headless==4.5.5.*", "librosa", "timm==0.5.4"}
    assert found.entry.extras.conda == ("ffmpeg 4.4.*",)
    assert "gxx_linux-64" in found.notes("left-out")


EXPORT = [
    ("_openmp_mutex", "5.1", "1_gnu"),
    ("certifi", "2023.5.7", "py310h06a4308_0"),
    ("cuda-version", "12.6", "3"),
    ("ffmpeg", "4.3", "hf484d3e_0"),
    ("libcublas", "11.11.3.6", "0"),
    ("mkl_fft", "1.3.6", "py310h1128e8f_1"),
    ("python", "3.10.11", "h955ad1f_3"),
    ("pytorch", "2.0.1", "py3.10_cuda11.8_cudnn8.7.0_0"),
    ("scipy", "1.10.1", "py310h5f9d8c6_1"),
    ("unheard-of", "9e", "h5eee18b_1"),
]


@pytest.mark.parametrize(
    ("name", "head", "row"),
    [
        ("environment.yml", "dependencies:\n", "  - {}={}={}"),
        ("requirements.txt", "# platform: linux-64\n", "{}={}={}"),
        ("requirements.txt", "# Name    Version    Build  Channel\n", "{}    {}    {}    defaults"),
        ("requirements.txt", "@EXPLICIT\n", "https://conda.example.org/main/linux-64/{}-{}-{}.conda"),
    ],
)
def test_a_full_export_loses_what_was_dragged_in(adopt, name, head, row):
    found = adopt({name: head + "\n".join(row.format(*package) for package in EXPORT)})
    assert (found.stack, found.pypi, found.entry.extras.conda) == (("11.8", "2.0.1", "3.10"), {"scipy==1.10.1"}, ())
    assert {"_openmp_mutex", "certifi", "ffmpeg", "libcublas", "mkl_fft", "unheard-of"} <= found.notes(
        "left-out"
    ).keys()
    assert "CUDA 11.8" in "".join(found.notes("changed").values())


def test_cpuonly_gives_a_cpu_entry_from_conda_forge(adopt):
    found = adopt({"env.yaml": "dependencies: [python=3.10, pytorch=2.1, cpuonly, detectron2]"})
    assert (found.stack, found.entry.detectron2_from) == (("cpu", "2.1", "3.10"), "conda-forge")
