# Every key of version 1 as first released. The release 3.9 and the GPU are made up.
version: 1
repository: registry.example/lab/detectron2
x-shared: &made-up {source: matrix}
defaults: {detectron2: "0.6"}
knowledge:
  releases:
    - <<: *made-up
      version: 3.9.0
      torchvision: 0.50.0
      pythons: ["3.14"]
      variants: [cpu, cu134]
      unverified_variants: [cu135]
      pypi_cuda: "13.4"
      torchaudio: 3.9.0
      torchtext: 0.40.0
      lts: false
  architectures:
    - {first: "3.9", last: "3.9", variants: [cu134], cubins: ["9.0", "19.0"], ptx: ["19.0"], origin: wheels}
  toolkits:
    - {version: "13.4", driver: "600.10", compatible_driver: "580.65", min_gcc: 8, max_gcc: 15, capabilities: ["9.0", "19.0"]}
  gpus:
    - {capability: "19.0", cards: [Z9000]}
  conda_lines:
    - {torch: "3.9", pythons: ["3.14"], variants: [cpu], unverified_variants: [cu134], torchvision: ["0.50"]}
  conda_detectron2:
    - {version: "0.6", torch: "3.9", variant: cpu, pythons: ["3.14"]}
images:
  - {cuda: "11.3", torch: "1.10", python: ["3.9", "3.8"]}
  - id: ours
    cuda: cpu
    torch: "2.10"
    torchvision: "0.25"
    python: "3.12"
    source: conda-forge
    base: registry.example/debian:bookworm-slim
    extras: {pypi: [timm==0.9.2], requirements: requirements.txt, conda: [ffmpeg], debian: [libgl1]}
    builds:
      - {name: from-git, git: "https://example.org/ops.git", rev: v1.0, subdirectory: python, env: {MAX_JOBS: 2}}
      - {name: torch-scatter, sdist: torch-scatter==2.1.2}
      - {name: from-folder, path: .}
    checks: [{name: ours, script: check.py}]
    pins: [{package: pillow, versions: "<11", reason: A sample.}]
    overrides: [{package: detectron2, dependency: black, versions: none, reason: A sample.}]
    known_limits: [{check: onnx, reason: A sample., error: text, min_capability: "8.9", remedy: None., instead: other}]
  - {cuda: "13.4", torch: "3.9", python: "3.14", detectron2: none}
  - {cuda: cpu, torch: "3.9", python: "3.14", source: conda-forge}
