# cu130-torch2.14-dev: torch 2.14.1 and torchvision 0.29.1 on Python 3.12.15, for CUDA 13.0.
# Written by `torchkiln render`. Change matrix.yaml or the templates, not this file.
# It builds with no network, from the files in lock.json: `torchkiln build cu130-torch2.14-dev`.
ARG BASE=docker.io/library/debian:bookworm-20261104-slim@sha256:734a72b3d6142a71993b4bc580ca01d8ca687f77a2c422d96a961d3376b179bc

FROM scratch AS installer
ADD micromamba-2.9.0-0.tar.bz2 /
COPY installer/ /

# nvcc 13.0 and the CUDA headers from conda-forge, without the libraries that the image has already.
FROM ${BASE} AS nvcc
RUN --mount=type=bind,from=installer,target=/installer \
    --mount=type=bind,source=nvcc,target=/packages /packages/unpack

FROM ${BASE} AS interpreter
# python 3.12.15, libpython 3.12.15, tk 8.6.13 and 23 more
RUN --mount=type=bind,from=installer,target=/installer \
    --mount=type=bind,source=layers/python,target=/packages \
    /installer/install

# One layer for each group, from what changes least to what changes most.
FROM interpreter AS runtime
# nvidia-cudnn-cu13 9.24.0.43, nvidia-cublas 13.1.1.3, nvidia-nccl-cu13 2.30.7 and 15 more
RUN --mount=type=bind,from=installer,target=/installer \
    --mount=type=bind,source=layers/cuda,target=/packages \
    /installer/install
# torch 2.14.1, triton 3.8.0, torchvision 0.29.1
RUN --mount=type=bind,from=installer,target=/installer \
    --mount=type=bind,source=layers/torch,target=/packages \
    /installer/install
# opencv-python-headless 5.1.0.95, onnxruntime 1.32.0, numpy 2.5.5 and 4 more
RUN --mount=type=bind,from=installer,target=/installer \
    --mount=type=bind,source=layers/libraries,target=/packages \
    /installer/install
# mpmath 1.3.0, ml-dtypes 0.7.0, protobuf 7.37.1 and 6 more
RUN --mount=type=bind,from=installer,target=/installer \
    --mount=type=bind,source=layers/detectron2,target=/packages \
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
# The label torchkiln.patches is added after the build, and names those of these patches that fitted: lazy-dynamo.
LABEL org.opencontainers.image.title="cu130-torch2.14" \
      org.opencontainers.image.description="torch 2.14.1 and torchvision 0.29.1 on Python 3.12.15, for CUDA 13.0" \
      org.opencontainers.image.version="48114c9457e3" \
      torchkiln.id="cu130-torch2.14" \
      torchkiln.cuda="13.0" \
      torchkiln.torch="2.14.1" \
      torchkiln.torchvision="0.29.1" \
      torchkiln.python="3.12.15" \
      torchkiln.detectron2="none" \
      torchkiln.detectron2.from="none" \
      torchkiln.detectron2.origin="none" \
      torchkiln.lock="48114c9457e362c524b222db4a5f07d8e1bf07d35e96fbeaef5d029a61eecfc4"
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
ENV CUDA_HOME=/usr/local/cuda FORCE_CUDA=1 TORCH_CUDA_ARCH_LIST="7.5;8.0;8.6;9.0;10.0;12.0+PTX"
LABEL org.opencontainers.image.title="cu130-torch2.14-dev" \
      org.opencontainers.image.version="3f5adfd706c3" \
      torchkiln.id="cu130-torch2.14-dev" \
      torchkiln.lock="3f5adfd706c3a72cc1c793ac038eb7d4dca76a4767746267137fe79a0feefb34" \
      devcontainer.metadata='[{"remoteUser": "dev", "updateRemoteUserUID": true, \
"customizations": {"vscode": {"settings": {"python.defaultInterpreterPath": "/opt/env/bin/python"}}}}]'
USER dev
CMD ["bash"]
