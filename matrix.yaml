# yaml-language-server: $schema=src/torchkiln/matrix/matrix.schema.json
version: 1
defaults: {detectron2: "0.6"}
images:
  # Astral's wheels of detectron2's main branch. The first is the one to take for a current GPU.
  - {cuda: "12.8", torch: "2.10", python: "3.12"}
  - {cuda: "12.4", torch: "2.6", python: "3.12"}
  - {cuda: "12.1", torch: "2.4", python: "3.11"}
  - {cuda: "13.0", torch: "2.11", python: "3.12", source: wheels}

  # The last stacks for which detectron2's makers published wheels.
  - {cuda: "11.3", torch: "1.10", python: "3.9"}
  - {cuda: "11.1", torch: "1.10", python: "3.9"}
  - {cuda: "10.2", torch: "1.10", python: "3.9"}

  # conda-forge builds the 0.6 release for later torch. Unlike Astral's, its kernels reach back to Pascal.
  - {cuda: "11.1", torch: "1.9", python: "3.9", source: conda-forge}
  - {cuda: "12.0", torch: "2.5", python: "3.12", source: conda-forge}
  - {cuda: "12.9", torch: "2.12", python: "3.11", source: conda-forge}
  - {cuda: cpu, torch: ["1.13", "2.1", "2.5", "2.8"], python: "3.10", source: conda-forge}
  - {cuda: cpu, torch: "2.10", python: "3.12", source: conda-forge}

  # No prebuilt detectron2 exists for this one. It is the base for those who compile their own.
  - {cuda: "13.0", torch: "2.14", python: "3.12", detectron2: none}
