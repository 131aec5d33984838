version: 1
defaults: {detectron2: "0.6"}
images:
  # The last stacks for which detectron2's makers published wheels.
  - {cuda: "11.3", torch: "1.10", python: "3.9"}
  - {cuda: "11.1", torch: "1.10", python: "3.9"}
  - {cuda: "10.2", torch: "1.10", python: "3.9"}

  # conda-forge carries detectron2 on to current torch, and to the H100 and the RTX 40 and 50 series.
  - {cuda: "11.1", torch: "1.9", python: "3.9", source: conda-forge}
  - {cuda: "12.0", torch: "2.5", python: "3.12", source: conda-forge}
  - {cuda: "12.9", torch: "2.12", python: "3.11", source: conda-forge}
  - {cuda: cpu, torch: ["1.13", "2.1", "2.5", "2.8"], python: "3.10", source: conda-forge}
  - {cuda: cpu, torch: "2.10", python: "3.12", source: conda-forge}

  # No prebuilt detectron2 exists for this one. It is the base for those who compile their own.
  - {cuda: "13.0", torch: "2.14", python: "3.12", detectron2: none}
