# Second-hand hashes: none was checked against the file itself. The requirements of torch and torchvision are those of
# the same release on PyPI.
recorded_wheels:
  - {package: torch, version: 1.10.0, variant: cu113, torch: 1.10, python: 3.7,
     filename: torch-1.10.0+cu113-cp37-cp37m-linux_x86_64.whl,
     sha256: 2a90db92579ed875d2aa0ad6af55359e3f0426a523056a7b49b002c3cc6d2ad8,
     requires: [typing-extensions],
     source: nixpkgs+pypi-wheels}
  - {package: torch, version: 1.10.0, variant: cu113, torch: 1.10, python: 3.8,
     filename: torch-1.10.0+cu113-cp38-cp38-linux_x86_64.whl,
     sha256: cccddc32b8941bd03ede29ff0a1cce2f2b51113a5ee23bb8b979316ac2114183,
     requires: [typing-extensions],
     source: nixpkgs+pypi-wheels}
  - {package: torch, version: 1.10.0, variant: cu113, torch: 1.10, python: 3.9,
     filename: torch-1.10.0+cu113-cp39-cp39-linux_x86_64.whl,
     sha256: c3c5090e1e1be5c803bbb652bc3a0accd1f88625c4c917efa7270d3a0fb024e8,
     requires: [typing-extensions],
     source: nixpkgs+pypi-wheels}
  - {package: torchvision, version: 0.11.1, variant: cu113, torch: 1.10, python: 3.7,
     filename: torchvision-0.11.1+cu113-cp37-cp37m-linux_x86_64.whl,
     sha256: db1296a9634aaa638cc952673df6ed17e07d3d0ef3e12eba2754f73fc12f3342,
     requires: [numpy, "pillow>=5.3.0,!=8.3.0", "torch==1.10.0"],
     source: nixpkgs+pypi-wheels}
  - {package: torchvision, version: 0.11.1, variant: cu113, torch: 1.10, python: 3.8,
     filename: torchvision-0.11.1+cu113-cp38-cp38-linux_x86_64.whl,
     sha256: 6c5c6f25a344a26cad5d700d1e783ea14f1848b1a4b8efd34b39280ec9246881,
     requires: [numpy, "pillow>=5.3.0,!=8.3.0", "torch==1.10.0"],
     source: nixpkgs+pypi-wheels}
  - {package: torchvision, version: 0.11.1, variant: cu113, torch: 1.10, python: 3.9,
     filename: torchvision-0.11.1+cu113-cp39-cp39-linux_x86_64.whl,
     sha256: cac3772e648a47e1552981a7086409a9af25540a554f9acf30ef8d1e699acc07,
     requires: [numpy, "pillow>=5.3.0,!=8.3.0", "torch==1.10.0"],
     source: nixpkgs+pypi-wheels}
  - {package: torch, version: 1.10.2, variant: cu113, torch: 1.10, python: 3.9,
     filename: torch-1.10.2+cu113-cp39-cp39-linux_x86_64.whl,
     sha256: f1f985ce8591b20aa038756a83c348144ca10119952f4ae5703dbb7aae1b3ce2,
     requires: [typing-extensions],
     source: deepopg-lock+pypi-wheels}
  - {package: torchvision, version: 0.11.3, variant: cu113, torch: 1.10, python: 3.9,
     filename: torchvision-0.11.3+cu113-cp39-cp39-linux_x86_64.whl,
     sha256: 22eeba74b904aea191eac9d3ea68e36e07569cf16330f1bda7b92157bd43273d,
     requires: [numpy, "pillow>=5.3.0,!=8.3.0", "torch==1.10.2"],
     source: deepopg-lock+pypi-wheels}
  - {package: detectron2, version: 0.6, variant: cu113, torch: 1.10, python: 3.9,
     filename: detectron2-0.6+cu113-cp39-cp39-linux_x86_64.whl,
     sha256: ba0ba0bde66a5ca3edb108276a929d59e2fd2a232adde700bacc443678537bee,
     requires: ["pillow>=7.1", matplotlib, "pycocotools>=2.0.2", "termcolor>=1.1", "yacs>=0.1.8", tabulate, cloudpickle,
                "tqdm>4.29.0", tensorboard, "fvcore>=0.1.5,<0.1.6", "iopath>=0.1.7,<0.1.10", future, pydot,
                "omegaconf>=2.1", "hydra-core>=1.1", "black==21.4b2"],
     source: deepopg-lock+detectron2-0.6}
  - {package: detectron2, version: 0.6, variant: cu128, torch: 2.10, python: 3.12, index: astral,
     filename: detectron2-0.6+cu.12.8.torch.2.10-cp312-cp312-manylinux_2_27_x86_64.whl,
     sha256: be99d5127ad06a05590e640b3c16c0a1c20a075eb95bbbffb55af52fc3f02ddf, size: 7911592,
     requires: ["pillow>=7.1", matplotlib, "pycocotools>=2.0.2", "termcolor>=1.1", "yacs>=0.1.8", tabulate, cloudpickle,
                "tqdm>4.29.0", tensorboard, "fvcore>=0.1.5,<0.1.6", "iopath>=0.1.7,<0.1.10", "omegaconf>=2.1,<2.4",
                "hydra-core>=1.1", black, packaging, "torch==2.10.*"],
     source: astral-lock+detectron2-main}
