# cu128-torch2.10-dev: detectron2 0.6, torch 2.10.0 and torchvision 0.25.0 on Python 3.12.15, for CUDA 12.8.
# Written by `torchkiln render`. Change matrix.yaml or the templates, not this file.
# It builds with no network, from the files in lock.json: `torchkiln build cu128-torch2.10-dev`.
ARG BASE=docker.io/library/debian:bookworm-20261104-slim@sha256:734a72b3d6142a71993b4bc580ca01d8ca687f77a2c422d96a961d3376b179bc

FROM scratch AS installer
ADD micromamba-2.9.0-0.tar.bz2 /
COPY installer/ /

# nvcc 12.8 and the CUDA headers from conda-forge, without the libraries that the image has already.
FROM ${BASE} AS nvcc
RUN --mount=type=bind,from=installer,target=/installer \
    --mount=type=bind,source=nvcc,target=/packages /packages/unpack

FROM ${BASE} AS interpreter
# python 3.12.15, libpython 3.12.15, tk 8.6.13 and 23 more
RUN --mount=type=bind,from=installer,target=/installer \
    --mount=type=bind,source=layers/python,target=/packages \
    /installer/install

# PyPI has no wheels of antlr4-python3-runtime, fvcore. Their build tools stay in this stage.
FROM interpreter AS wheels
RUN --mount=type=bind,source=sdists,target=/sdists \
    /opt/env/bin/python -m pip wheel --quiet --no-index --find-links /sdists --no-deps --wheel-dir /wheels \
    /sdists/antlr4-python3-runtime-4.9.3.tar.gz \
    /sdists/fvcore-0.1.5.post20221221.tar.gz

# One layer for each group, from what changes least to what changes most.
FROM interpreter AS runtime
# nvidia-cudnn-cu12 9.10.2.21, nvidia-cublas-cu12 12.8.4.1, nvidia-nccl-cu12 2.27.5 and 14 more
RUN --mount=type=bind,from=installer,target=/installer \
    --mount=type=bind,source=layers/cuda,target=/packages \
    /installer/install
# torch 2.10.0, triton 3.6.0, torchvision 0.25.0
RUN --mount=type=bind,from=installer,target=/installer \
    --mount=type=bind,source=layers/torch,target=/packages \
    /installer/install
# opencv-python-headless 5.1.0.95, scipy 1.18.1, onnxruntime 1.32.0 and 12 more
RUN --mount=type=bind,from=installer,target=/installer \
    --mount=type=bind,source=layers/libraries,target=/packages \
    /installer/install
# detectron2 0.6+cu.12.8.torch.2.10, kiwisolver 1.5.1, pyyaml 6.0.5 and 34 more
RUN --mount=type=bind,from=installer,target=/installer \
    --mount=type=bind,source=layers/detectron2,target=/packages \
    --mount=type=bind,from=wheels,source=/wheels,target=/wheels \
    /installer/install
# The smoke test, pip's guard for the stack, and a home and a working folder that any user id can write to.
RUN --mount=type=bind,from=installer,target=/installer \
    --mount=type=bind,source=layers/probe,target=/packages \
    mkdir -p /home/kiln /workspace && chmod 1777 /home/kiln /workspace && \
    /opt/env/bin/python -B /packages/guard_stack.py && /installer/install

# torchvision asks for the user's name on import, and an id with no passwd entry has only USER to give.
ENV PATH=/opt/env/bin:$PATH HOME=/home/kiln USER=kiln LANG=C.UTF-8
ENV NVIDIA_VISIBLE_DEVICES=all NVIDIA_DRIVER_CAPABILITIES=compute,utility \
    LD_LIBRARY_PATH=/usr/local/nvidia/lib:/usr/local/nvidia/lib64
# The label torchkiln.patches is added after the build, and names those of these patches that fitted: numpy-aliases,
# pillow-linear, label-colours, optional-caffe2, resume-optimizer, resume-scheduler, resume-lazy-optimizer,
# mapper-retry, grouped-batches, sampler-seed, padded-masks, resize-scale, mean-iou, group-norm-head, traced-top-k,
# lazy-dynamo, coco-array-boxes.
LABEL org.opencontainers.image.title="cu128-torch2.10" \
      org.opencontainers.image.description="detectron2 0.6, torch 2.10.0 and torchvision 0.25.0 on Python 3.12.15, for CUDA 12.8" \
      org.opencontainers.image.version="57ffe5f9c44b" \
      torchkiln.id="cu128-torch2.10" \
      torchkiln.cuda="12.8" \
      torchkiln.torch="2.10.0" \
      torchkiln.torchvision="0.25.0" \
      torchkiln.python="3.12.15" \
      torchkiln.detectron2="0.6" \
      torchkiln.detectron2.from="astral" \
      torchkiln.detectron2.origin="main, not the 0.6 release, built by Astral" \
      torchkiln.lock="57ffe5f9c44bb21a66775b76fece6ad14e45a697ebd60cc1dbf4839d6f34cb6f"
WORKDIR /workspace
CMD ["python"]

# The development image: the runtime image's very layers, and the tools on top.
FROM runtime AS dev
USER root
# g++, make, ninja-build; then nvcc, in /usr/local/cuda
RUN --mount=type=bind,source=layers/compiler,target=/packages /packages/install
RUN --mount=type=bind,from=nvcc,source=/usr/local/cuda,target=/toolkit \
    --mount=type=bind,source=layers/nvcc,target=/packages /packages/install
# ca-certificates, curl, git, less, openssh-client, procps, sudo, and the user dev
RUN --mount=type=bind,source=layers/dev,target=/packages /packages/install
# What the smoke test expects of this image.
RUN --mount=type=bind,from=installer,target=/installer \
    --mount=type=bind,source=layers/dev-probe,target=/packages \
    /installer/install

ENV PATH=/home/dev/.local/bin:/usr/local/cuda/bin:$PATH HOME=/home/dev USER=dev
# With no GPU in sight, an extension would otherwise build no kernels, or not know for which GPUs.
ENV CUDA_HOME=/usr/local/cuda FORCE_CUDA=1 TORCH_CUDA_ARCH_LIST="7.0;7.5;8.0;8.6;9.0;10.0;12.0+PTX"
LABEL org.opencontainers.image.title="cu128-torch2.10-dev" \
      org.opencontainers.image.version="bd0e053bcca0" \
      torchkiln.id="cu128-torch2.10-dev" \
      torchkiln.lock="bd0e053bcca015ac16d4ee64edf927d48299dffec13d98335a6cf7cd626c5579" \
      devcontainer.metadata='[{"remoteUser": "dev", "updateRemoteUserUID": true, \
"customizations": {"vscode": {"settings": {"python.defaultInterpreterPath": "/opt/env/bin/python"}}}}]'
USER dev
CMD ["bash"]
