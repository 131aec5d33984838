"""The manual's Python examples, run in real images."""

import re

import pytest
from support.altered import Subject

from torchkiln.core.project import bundled
from torchkiln.engines.protocol import RunJob

BEFORE = """
import os, pathlib, sys
sys.path.insert(0, "/opt/torchkiln")
from probe.samples import detectron2_model, scenes
os.chdir("/tmp")
scene = scenes.make_scene(7)
cfg, picture = detectron2_model.trained_config("cpu", pathlib.Path()), detectron2_model.as_bgr(scene.picture())
"""
AFTER = """
traced = torch.jit.load("model.ts")(image)[0]
assert sorted(classes.tolist()) == sorted(traced.tolist()) == sorted(shape.kind for shape in scene.shapes)
"""


@pytest.mark.parametrize(("image_id", "opset"), [("cpu-torch2.10", 16), ("cu111-torch1.9", 11)])
def test_the_export_examples_work(tmp_path, image_id, opset):
    subject = Subject.build(tmp_path, image_id)
    blocks = re.findall(r"```python\n(.*?)```", (bundled().root / "docs/exporting.md").read_text(), re.DOTALL)
    script = "\n".join([BEFORE, *blocks, AFTER]).replace("opset_version=16", f"opset_version={opset}")
    result = subject.engine.run(RunJob(image=subject.image, command=["python", "-c", script]))
    assert result.exit_code == 0, result.output
