# What the `source` of a row stands for. Unless a source says "opened" or "measured", it was read, not tried.
torch-releases: >-
  pytorch.org's previous-versions page and published_versions.json, the release scripts of pytorch/builder and
  pytorch/test-infra, torchvision's README, and replicate/cog's scan of the PyTorch index (torch_compatibility.json).
torch-2.15: The 2.15 release blog. The pairing with torchvision 0.29.2 is the one that several public projects use.
torchtext: The compatibility table in pytorch/text's README.
torch-builder: manywheel/build*.sh on each release branch of pytorch/builder.
torch-build-script: .ci/manywheel/build_cuda.sh in pytorch/pytorch at 00c7a38, and public copies of it for 2.10.
torch-measured: moi90/pytorch_compute_capabilities and replicate/cog's gpu_compatibility.go, both measured from wheels.
torch-release-notes: RELEASE.md in pytorch/pytorch, and its threads 102082, 120126, 142064, 158700 and 178150.
torch-2.14-wheel: The headers, cpp_extension.py and libtorch_cuda.so of PyPI's torch 2.14.1, opened.
pypi-wheels: The metadata of the same release's Linux wheel on PyPI, opened.
numpy-2: pytorch/pytorch thread 107302 and pytorch/vision thread 8460.
setuptools: pytorch/pytorch threads 69894 and 113023, and facebookresearch/detectron2 threads 5310 and 5494.
detectron2-0.6: INSTALL.md, setup.py and dev/packaging at detectron2's tag v0.6.
detectron2-history: detectron2's commits ff53992b, 857d5de2, 027099d3 and 54dd614e, which fixed these after 0.6.
detectron2-feedstock: The recipe and build settings in conda-forge/detectron2-feedstock.
conda-forge-recipes: TORCH_CUDA_ARCH_LIST in the build scripts of detectron2's feedstock and other conda-forge recipes for that CUDA.
conda-forge-packages: The package records of a partial mirror of conda-forge (2026-12). Architectures read from the binaries.
cuda-toolkits: >-
  Drivers from NVIDIA's release notes and minor-version compatibility guide, gcc from torch 2.14.1's CUDA_GCC_VERSIONS
  and Spack's CUDA rules, capabilities from JuliaGPU/CUDA.jl's compatibility.jl.
nvidia-gpus: NVIDIA's tables of current and legacy CUDA GPUs, and public copies of Wikipedia's table of the same.
hardware-list: hardware-nvidia.ts in huggingface/huggingface.js, and torch's own error messages as users quote them.
nixpkgs: binary-hashes.nix for pytorch and torchvision in NixOS/nixpkgs.
deepopg-lock: poetry.lock in stmharry/deepopg-off-the-shelf at 6011478.
astral-builds: plan-matrix.py in astral-sh-build/build-detectron2.
astral-lock: tests/uv.lock in astral-sh-build/build-detectron2 at 6c4d6e6. It names the requirements without their versions.
detectron2-main: setup.py of detectron2's main branch at 02b5c4e, with the torch requirement that Astral's patch adds.
