# cpu-torch2.10-dev: detectron2 0.6, torch 2.10.0 and torchvision 0.25.0 on Python 3.12.15, for the CPU.
# Written by `torchkiln render`. Change matrix.yaml or the templates, not this file.
# It builds with no network, from the files in lock.json: `torchkiln build cpu-torch2.10-dev`.
ARG BASE=docker.io/library/debian:bookworm-20261104-slim@sha256:734a72b3d6142a71993b4bc580ca01d8ca687f77a2c422d96a961d3376b179bc

FROM scratch AS installer
ADD micromamba-2.9.0-0.tar.bz2 /
COPY installer/ /

FROM ${BASE} AS interpreter
# python 3.12.15, libpython 3.12.15, llvm-openmp 23.1.3 and 23 more
RUN --mount=type=bind,from=installer,target=/installer \
    --mount=type=bind,source=layers/python,target=/packages \
    /installer/install

# One layer for each group, from what changes least to what changes most.
FROM interpreter AS runtime
# libtorch 2.10.0, pytorch 2.10.0, libopenblas 0.3.34 and 35 more
RUN --mount=type=bind,from=installer,target=/installer \
    --mount=type=bind,source=layers/torch,target=/packages \
    /installer/install
# opencv-python-headless 5.1.0.95, scipy 1.18.1, onnxruntime 1.32.0 and 24 more
RUN --mount=type=bind,from=installer,target=/installer \
    --mount=type=bind,source=layers/libraries,target=/packages \
    /installer/install
# detectron2 0.6, pillow 12.3.0, grpcio 1.80.0 and 48 more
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
# The label torchkiln.patches is added after the build, and names those of these patches that fitted: numpy-aliases,
# pillow-linear, label-colours, optional-caffe2, resume-optimizer, resume-scheduler, resume-lazy-optimizer,
# mapper-retry, grouped-batches, sampler-seed, padded-masks, resize-scale, mean-iou, group-norm-head, traced-top-k,
# lazy-dynamo, iopath-telemetry, coco-array-boxes.
LABEL org.opencontainers.image.title="cpu-torch2.10" \
      org.opencontainers.image.description="detectron2 0.6, torch 2.10.0 and torchvision 0.25.0 on Python 3.12.15, for the CPU" \
      org.opencontainers.image.version="32445152c890" \
      torchkiln.id="cpu-torch2.10" \
      torchkiln.cuda="cpu" \
      torchkiln.torch="2.10.0" \
      torchkiln.torchvision="0.25.0" \
      torchkiln.python="3.12.15" \
      torchkiln.detectron2="0.6" \
      torchkiln.detectron2.from="conda-forge" \
      torchkiln.detectron2.origin="the 0.6 release, built by conda-forge" \
      torchkiln.lock="32445152c8907f5951d5b37bab5c7f573d9503a91976c9294149c126343172d2"
WORKDIR /workspace
CMD ["python"]

# The development image: the runtime image's very layers, and the tools on top.
FROM runtime AS dev
USER root
# g++, make, ninja-build
RUN --mount=type=bind,source=layers/compiler,target=/packages /packages/install
# ca-certificates, curl, git, less, openssh-client, procps, sudo, and the user dev
RUN --mount=type=bind,source=layers/dev,target=/packages /packages/install
# What the smoke test expects of this image.
RUN --mount=type=bind,from=installer,target=/installer \
    --mount=type=bind,source=layers/dev-probe,target=/packages \
    /installer/install

ENV PATH=/home/dev/.local/bin:$PATH HOME=/home/dev USER=dev
LABEL org.opencontainers.image.title="cpu-torch2.10-dev" \
      org.opencontainers.image.version="b3996bb834e2" \
      torchkiln.id="cpu-torch2.10-dev" \
      torchkiln.lock="b3996bb834e29f510c75ba2f24b851ea1bb4c2d5343f1e0367521d32e19c59ea" \
      devcontainer.metadata='[{"remoteUser": "dev", "updateRemoteUserUID": true, \
"customizations": {"vscode": {"settings": {"python.defaultInterpreterPath": "/opt/env/bin/python"}}}}]'
USER dev
CMD ["bash"]
