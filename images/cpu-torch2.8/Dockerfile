# cpu-torch2.8: detectron2 0.6, torch 2.8.0 and torchvision 0.24.0 on Python 3.10.22, for the CPU.
# Written by `torchkiln render`. Change matrix.yaml or the templates, not this file.
# It builds with no network, from the files in lock.json: `torchkiln build cpu-torch2.8`.
ARG BASE=docker.io/library/debian:bookworm-20261104-slim@sha256:734a72b3d6142a71993b4bc580ca01d8ca687f77a2c422d96a961d3376b179bc

FROM scratch AS installer
ADD micromamba-2.9.0-0.tar.bz2 /
COPY installer/ /

FROM ${BASE} AS interpreter
# python 3.10.22, llvm-openmp 23.1.3, tk 8.6.13 and 22 more
RUN --mount=type=bind,from=installer,target=/installer \
    --mount=type=bind,source=layers/python,target=/packages \
    /installer/install

# One layer for each group, from what changes least to what changes most.
FROM interpreter AS runtime
# libtorch 2.8.0, pytorch 2.8.0, libopenblas 0.3.34 and 44 more
RUN --mount=type=bind,from=installer,target=/installer \
    --mount=type=bind,source=layers/torch,target=/packages \
    /installer/install
# opencv-python-headless 5.1.0.95, scipy 1.15.3, onnxruntime 1.23.2 and 21 more
RUN --mount=type=bind,from=installer,target=/installer \
    --mount=type=bind,source=layers/libraries,target=/packages \
    /installer/install
# networkx 3.4.2, detectron2 0.6, pillow 12.3.0 and 53 more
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
# grouped-batches, sampler-seed, padded-masks, resize-scale, mean-iou, group-norm-head, traced-top-k, lazy-dynamo,
# iopath-telemetry, coco-array-boxes.
LABEL org.opencontainers.image.title="cpu-torch2.8" \
      org.opencontainers.image.description="detectron2 0.6, torch 2.8.0 and torchvision 0.24.0 on Python 3.10.22, for the CPU" \
      org.opencontainers.image.version="6b67eec106e1" \
      torchkiln.id="cpu-torch2.8" \
      torchkiln.cuda="cpu" \
      torchkiln.torch="2.8.0" \
      torchkiln.torchvision="0.24.0" \
      torchkiln.python="3.10.22" \
      torchkiln.detectron2="0.6" \
      torchkiln.detectron2.from="conda-forge" \
      torchkiln.detectron2.origin="the 0.6 release, built by conda-forge" \
      torchkiln.lock="6b67eec106e19aa12626371d11662e7ae24faefffb695cbd69fc7d0a1175ff13"
WORKDIR /workspace
CMD ["python"]
