"""Dockerfiles, cog.yaml, shell scripts and the commands in a Markdown page."""

import pytest

OFFICIAL = "https://code.example.org/facebookresearch/detectron2"


def test_a_dockerfile_with_arguments_stages_and_a_checkout(adopt):
    found = adopt(
        {
            "Dockerfile": f"""
            ARG CUDA=11.8.0
            FROM node:20 AS unused
            RUN pip install mkdocs
            FROM --platform=linux/amd64 nvidia/cuda:${{CUDA}}-devel-ubuntu22.04 as base
            ARG CUDA
            ARG REV="abc1234"
            ENV TORCH 2.1.1
            RUN --mount=type=cache,target=/var/cache apt-get install -y -o Dpkg::Use-Pty=0 \\
                python3-pip libgl1-mesa-glx \\
                # for video

                ffmpeg=7:4.4.2 libavcodec58 libcudnn8 gcc
            RUN pip3 install torch==$TORCH && git clone {OFFICIAL} /opt/d2 && git -C /opt/d2 checkout $REV
            FROM base
            WORKDIR /opt
            RUN (cd d2 && python3 setup.py build develop) && cd /tmp
            COPY deps/list.txt reqs.txt
            RUN <<END
            set -e
            python3 -m pip install -r reqs.txt
            END
            RUN ["pip", "install", "einops"]
            """,
            "deps/list.txt": "timm==0.9.2",
        }
    )
    assert found.stack == ("11.8", "2.1.1", "3.10")
    assert found.pypi == {"timm==0.9.2", "einops"}
    assert (found.builds["detectron2"].rev, found.builds["detectron2"].subdirectory) == ("abc1234", "")
    assert found.entry.extras.debian == ("libgl1", "ffmpeg")
    assert found.place_of("extras.debian", "ffmpeg") == "Dockerfile:12"
    assert "libavcodec58" in found.notes("attention")
    assert {"stage unused", "libcudnn8", "gcc"} <= found.notes("left-out").keys()


@pytest.mark.parametrize(
    ("image", "cuda", "torch"),
    [
        ("pytorch/pytorch:1.13.1-cuda11.6-cudnn8-devel", "11.6", "1.13.1"),
        ("registry.example.org/nvidia/pytorch:23.08-py3", "12.1", "2.1"),
        ("registry.example.org/team/pytorch:2.2.0-py3.10-cuda11.8.0-devel@sha256:00", "11.8", "2.2.0"),
    ],
)
def test_base_images(adopt, image, cuda, torch):
    assert adopt({"Dockerfile": f"FROM {image}"}).stack[:2] == (cuda, torch)


def test_what_pip_installs_over_a_base_image_holds(adopt):
    text = """
    FROM pytorch/pytorch:1.13.1-cuda11.6-cudnn8-devel
    RUN pip install torch==2.0.0 timm==0.4.12
    RUN pip install torch==2.1.0 timm==0.9.2 --index-url https://w.example.org/whl/cu118
    """
    found = adopt({"Dockerfile": text})
    assert (found.stack[:2], found.pypi) == (("11.8", "2.1.0"), {"timm==0.9.2"})
    assert {"torch==2.0.0", "timm==0.4.12"} <= found.notes("changed").keys()


def test_cog(adopt):
    found = adopt(
        {
            "cog.yaml": f"""
            build:
              gpu: true
              cuda: 11.7
              python_version: 3.10
              python_requirements: deps.txt
              system_packages: [poppler-utils]
              run:
                - command: pip install 'git+{OFFICIAL}@v0.6'
                - wget https://files.example.org/weights.pth
            """,
            "deps.txt": "torch==1.13.1\nav",
        }
    )
    assert (found.stack, found.pypi, found.entry.extras.debian) == (
        ("11.7", "1.13.1", "3.10"),
        {"av"},
        ("poppler-utils",),
    )
    assert found.builds["detectron2"].rev == "v0.6"
    assert "wget" in found.notes("left-out")


def test_a_script_with_variables_branches_and_loops(adopt, tmp_path):
    found = adopt(
        {
            "install.sh": f"""
            #!/bin/bash
            # conda create -n old python=3.6
            CUDA=${{CUDA:-11.8}}
            TOOLS=(einops "kornia==0.7.0")
            touch {tmp_path}/ran $(touch {tmp_path}/ran)
            conda create -y -n env python=3.9 && source activate env
            if [ "$CUDA" = "cpu" ]; then
                pip install torch==2.0.0+cpu
            else
                pip install torch==2.2.2 --index-url "https://w.example.org/whl/cu${{CUDA//./}}"
            fi
            for name in av "${{TOOLS[@]}}"; do conda run -n env pip install $name; done
            pip install scipy>=1.9 numpy<2 > log.txt 2>&1 || pip install fallback
            WITH_OPS=1 FORCE_CUDA=1 HF_TOKEN=hunter2 pip install git+https://h.example.org/a/ops
            """
        }
    )
    assert found.stack == ("11.8", "2.2.2", "3.9")
    assert found.pypi == {"av", "einops", "kornia==0.7.0", "scipy>=1.9", "numpy<2"}
    assert found.builds["ops"].env == (("WITH_OPS", "1"),)
    assert not (tmp_path / "ran").exists()


def test_a_readmes_installation_section(adopt):
    found = adopt(
        {
            "README.md": f"""
            # My model
            ## Installation
            Needs Python >= 3.9.
            ```console
            $ conda install pytorch=1.12.1 cudatoolkit=11.3 -c pytorch
            $ git clone {OFFICIAL}.git
            $ git checkout tags/v0.6
            $ python setup.py build develop
            $ git clone https://code.example.org/me/My-Model && cd My-Model
            $ pip install -r deps.txt
            ```
            (Optional) For faster attention:

                pip install xformers

            ## Logging
            ```sh
            pip install wandb
            ```
            """,
            "deps.txt": "timm",
        }
    )
    assert (found.stack, found.pypi) == (("11.3", "1.12.1", "3.9"), {"timm"})
    assert [(build.name, build.rev) for build in found.entry.builds] == [("detectron2", "v0.6")]
    assert found.place_of("torch") == "README.md:5"


@pytest.mark.parametrize(
    ("script", "rev"),
    [
        (
            f"git clone {OFFICIAL} d2; cd d2; git fetch origin {'a' * 40}; git checkout FETCH_HEAD; pip install .",
            "a" * 40,
        ),
        (f"git clone -b v0.6 {OFFICIAL} d2; cd d2; git checkout -- setup.py; pip install .", "v0.6"),
        (f"git clone {OFFICIAL} d2; pip install -e d2; git checkout my-branch", "HEAD"),
        (f"pip install git+{OFFICIAL}@abc1234#subdirectory=projects/DensePose", "abc1234"),
        ("pip install torch==2.0.1; cd third_party/detectron2; pip install -e .", "HEAD"),
    ],
)
def test_ways_to_a_checkout_of_detectron2(adopt, script, rev):
    build = adopt({"install.sh": script}).builds["detectron2"]
    assert (build.rev, build.subdirectory) == (rev, "")
