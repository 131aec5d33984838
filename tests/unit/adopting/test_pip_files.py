"""Requirements files, and the other formats that list PyPI's packages."""

import pytest

from torchkiln.cli import main

OFFICIAL = "https://code.example.org/facebookresearch/detectron2"


def test_a_freeze_keeps_its_pins_and_loses_what_the_stack_brings(adopt):
    found = adopt(
        {
            "requirements.txt": f"""
            einops==0.7.0
            -e git+{OFFICIAL}.git@0123abc#egg=detectron2
            iopath==0.1.10
            nvidia-cuda-runtime-cu12==12.1.105
            nvidia-ml-py==12.535.133
            packaging @ file:///home/conda/feedstock_root/build_artifacts/packaging_1696202382185/work
            pkg_resources==0.0.0
            torch==2.2.1
            triton==2.2.0
            """
        }
    )
    assert found.stack[:2] == ("12.1", "2.2.1")
    assert found.pypi == {"einops==0.7.0", "nvidia-ml-py==12.535.133", "packaging"}
    assert (found.builds["detectron2"].git, found.builds["detectron2"].rev) == (f"{OFFICIAL}.git", "0123abc")
    assert {"iopath", "nvidia-cuda-runtime-cu12", "pkg-resources", "triton"} <= found.notes("left-out").keys()
    assert found.place_of("cuda") == "requirements.txt:4"
    assert "einops==0.7.0  # requirements.txt:1\n" in found.text


def test_includes_constraints_hashes_and_indexes(adopt):
    found = adopt(
        {
            "requirements.txt": """
            -f https://wheels.example.org/detectron2/wheels/cu111/torch1.9/index.html
            -r requirements/base.txt
            --constraint=limits.txt
            detectron2
            scipy==1.7.3 \\
                --hash=sha256:00 \\
                --hash=sha256:11
            """,
            "requirements/base.txt": "timm\n-r ../requirements.txt\n-r gone.txt\n",
            "limits.txt": "timm<0.6\nurllib3<2\n",
        }
    )
    assert (found.stack[:2], found.entry.detectron2_from) == (("11.1", "1.9"), "official")
    assert found.pypi == {"scipy==1.7.3", "timm<0.6"}
    assert [(pin.package, pin.versions) for pin in found.entry.pins] == [("urllib3", "<2")]
    assert "not in the project" in found.notes("attention")["gone.txt"]


@pytest.mark.parametrize(
    ("line", "stack"),
    [
        ("https://w.example.org/torch-1.12.1%2Bcu116-cp39-cp39-linux_x86_64.whl", ("11.6", "1.12.1", "3.9")),
        ("torch @ file:///w/torch-2.3.0+cu118-cp311-cp311-linux_x86_64.whl#sha256=00", ("11.8", "2.3.0", "3.11")),
        ("torchvision==0.14.1+cu116", ("11.6", "1.13.1", "3.9")),
        ("torch-scatter==2.1.2+pt21cu118\ntorch>=2", ("11.8", "2.1", "3.10")),
        ("timm\npip install torch==2.1.0 -i https://w.example.org/whl/cu118", ("11.8", "2.1.0", "3.10")),
        ("torch = 2.1.0", ("12.1", "2.1.0", "3.10")),
        ("Package Version\n------- -------\ntorch   2.1.0", ("12.1", "2.1.0", "3.10")),
    ],
)
def test_what_names_a_build(adopt, line, stack):
    assert adopt({"requirements.txt": line}).stack == stack


@pytest.mark.parametrize(
    ("line", "name", "git", "rev", "subdirectory"),
    [
        ("git+https://h.example.org/a/My_Ops.git", "my-ops", "https://h.example.org/a/My_Ops.git", "HEAD", ""),
        ("ops@git+ssh://git@h.example.org/a/b@fix/x", "ops", "ssh://git@h.example.org/a/b", "fix/x", ""),
        ("-e git+git@h.example.org:a/b.git@v1#egg=ops", "ops", "git@h.example.org:a/b.git", "v1", ""),
        ("https://h.example.org/a/b/archive/refs/tags/v2.zip", "b", "https://h.example.org/a/b", "v2", ""),
        ("git+https://h.example.org/a/cocoapi#subdirectory=PythonAPI", "pycocotools", None, "HEAD", "PythonAPI"),
        ("git+https://h.example.org/me/Detectron2-rotated", "detectron2", None, "HEAD", ""),
        (f"git+{OFFICIAL}@v0.6#subdirectory=projects/DensePose", "detectron2-densepose", OFFICIAL, "v0.6", None),
    ],
)
def test_git_packages_become_builds(adopt, line, name, git, rev, subdirectory):
    build = adopt({"requirements.txt": line}).entry.builds[-1]
    assert (build.name, build.rev) == (name, rev)
    assert git in (None, build.git)
    assert subdirectory in (None, build.subdirectory)


def test_credentials_reach_neither_the_matrix_nor_the_report(adopt):
    found = adopt(
        {
            "requirements.txt": """
            --extra-index-url https://me:hunter2@index.example.org/team
            git+https://oauth2:hunter2@h.example.org/a/ops.git@v1
            https://files.example.org/model-1.0-py3-none-any.whl?token=hunter2
            https://files.example.org/model.tar.gz?token=hunter2
            """
        }
    )
    assert found.builds["ops"].git == "https://h.example.org/a/ops.git"
    assert "hunter2" not in found.text + str(found.report)


def test_markers_choose_a_stack_and_its_packages_together(adopt):
    text = """
    torch==1.13.1+cu117 ; python_version < "3.11"
    torch==2.4.0+cu124 ; python_version >= "3.11"
    av==9.2.0 ; python_version < "3.11"
    av==12.0.0 ; python_version >= "3.11"
    git+https://h.example.org/a/metal-ops ; sys_platform == "darwin"
    """
    old, new = (adopt({"requirements.txt": text}, "--python", python) for python in ("3.9", "3.12"))
    assert (old.stack, old.pypi, old.builds) == (("11.7", "1.13.1", "3.9"), {"av==9.2.0"}, {})
    assert (new.stack, new.pypi) == (("12.4", "2.4.0", "3.12"), {"av==12.0.0"})


def test_uv_sources_groups_and_lock(adopt):
    found = adopt(
        {
            "pyproject.toml": f"""
            [project]
            name = "seg"
            requires-python = ">=3.11,<3.12"
            dependencies = ["kornia", "detectron2", "acme-ops"]
            [project.optional-dependencies]
            cpu = ["torch"]
            gpu = ["torch", "pynvml"]
            plots = ["seaborn"]
            [tool.uv.sources]
            detectron2 = {{ git = "{OFFICIAL}" }}
            acme-ops = {{ index = "acme" }}
            torch = [{{ index = "c", extra = "cpu" }}, {{ index = "g", extra = "gpu" }}]
            [[tool.uv.index]]
            name = "c"
            url = "https://w.example.org/whl/cpu"
            explicit = true
            [[tool.uv.index]]
            name = "g"
            url = "https://w.example.org/whl/cu126"
            explicit = true
            [[tool.uv.index]]
            name = "acme"
            url = "https://acme.example.org/cu118/"
            explicit = true
            """,
            "uv.lock": f"""
            [[package]]
            name = "detectron2"
            version = "0.6"
            source = {{ git = "{OFFICIAL}#abcdef0" }}
            [[package]]
            name = "kornia"
            version = "0.8.1"
            [[package]]
            name = "kornia-rs"
            version = "0.1.9"
            [[package]]
            name = "torch"
            version = "2.7.1+cu126"
            """,
        }
    )
    assert (found.entry.id, found.stack) == ("seg", ("12.6", "2.7.1", "3.11"))
    assert found.pypi == {"kornia==0.8.1", "pynvml", "acme-ops"}
    assert found.builds["detectron2"].rev == "abcdef0"
    assert [(each.url, each.packages) for each in found.entry.indexes] == [
        ("https://acme.example.org/cu118", ("acme-ops",))
    ]
    assert "plots (seaborn)" in found.notes("left-out")


def test_poetry(adopt):
    found = adopt(
        {
            "pyproject.toml": f"""
            [tool.poetry.dependencies]
            python = "~3.10"
            torch = {{ version = "2.0.1", source = "gpu" }}
            timm = "^0.9.2"
            imageio = {{ version = "*", extras = ["ffmpeg"] }}
            tomli = {{ version = "2.0.1", python = "<3.9" }}
            detectron2 = {{ git = "{OFFICIAL}.git", tag = "v0.6" }}
            [tool.poetry.group.dev.dependencies]
            pytest = "^8"
            [[tool.poetry.source]]
            name = "gpu"
            url = "https://w.example.org/whl/cu118"
            priority = "explicit"
            """
        }
    )
    assert found.stack == ("11.8", "2.0.1", "3.10")
    assert found.pypi == {"timm<0.10.0,>=0.9.2", "imageio[ffmpeg]"}
    assert found.builds["detectron2"].rev == "v0.6"
    assert found.place_of("extras.pypi", "imageio[ffmpeg]") == "pyproject.toml:5"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("setup.cfg", "[options]\npython_requires = <3.10\ninstall_requires =\n  torch==2.0.1\n  timm>=0.6  # ViT\n"),
        ("setup.py", "NEEDS = ['torch==2.0.1']\nsetup(python_requires='<3.10', install_requires=NEEDS+['timm>=0.6'])"),
        ("Pipfile", '[packages]\ntorch = "==2.0.1"\ntimm = ">=0.6"\n[requires]\npython_version = "3.9"\n'),
    ],
)
def test_other_lists(adopt, name, text):
    found = adopt({name: text})
    assert (found.stack, found.pypi) == (("11.7", "2.0.1", "3.9"), {"timm>=0.6"})


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("environment.yml", "name: a\ndependencies:\n  - python=3.9\n  - pip:\n    - timm\n", "a conda environment"),
        ("pyproject.toml", '[project]\nname = "a"\n', "a pyproject.toml"),
        ("Dockerfile", "FROM a\nRUN b\n", "a Dockerfile"),
        ("requirements.txt", "zlib=1.2.13=h5eee18b_0\nxz=5.4.2=h5eee18b_0\n", "a list of conda packages"),
    ],
)
def test_extras_requirements_names_another_format_in_one_line(project, capsys, name, text, kind):
    entry = f'{{cuda: cpu, torch: "2.10", python: "3.12", extras: {{requirements: {name}}}}}'
    folder = project({name: text, "matrix.yaml": f"version: 1\nimages: [{entry}]"})
    assert main(["check", "--matrix", str(folder / "matrix.yaml")]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert f"is {kind}, not a requirements file. `torchkiln adopt`" in line
