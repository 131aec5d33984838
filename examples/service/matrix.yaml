# yaml-language-server: $schema=../../src/torchkiln/matrix/matrix.schema.json
version: 1
images:
  - id: shapes
    cuda: cpu
    torch: "2.10"
    python: "3.12"
    without: [onnx, onnxruntime, opencv-python-headless, scipy, shapely, black]
    files:
      - {from: app, to: /app}
      # The smoke test's Mask R-CNN, which finds discs, squares and triangles. Put your own checkpoint here.
      - {from: ../../src/torchkiln/probe/samples/detectron2_model.npz, to: /app/model.npz}
    env: {MODEL: /app/model.npz, CLASSES: "disc,square,triangle"}
    workdir: /app
    user: "1000"
    entrypoint: [python, serve.py]
    command: [--port, "8000"]
    checks:
      - {name: serves, http: "http://127.0.0.1:8000/health"}
      - {name: refuses-a-bad-port, run: [--port, none], exit_code: 2}
