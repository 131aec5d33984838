"""The manual's Python examples, run in real images."""

import re
import shutil

import pytest
from support.altered import Subject

from torchkiln.core.project import bundled
from torchkiln.engines.protocol import Mount, RunJob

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
STAND_IN_MODEL = """
from PIL import Image
Image.fromarray(scene.picture()).save("photo.jpg", quality=95)
pathlib.Path("config.yaml").write_text(cfg.dump())
print(*sorted(shape.kind for shape in scene.shapes), file=open("classes.txt", "w"))
"""


@pytest.mark.parametrize(("image_id", "opset"), [("cpu-torch2.10", 16), ("cu111-torch1.9", 11)])
def test_the_export_examples_work(tmp_path, image_id, opset):
    subject = Subject.build(tmp_path, image_id)
    blocks = re.findall(r"```python\n(.*?)```", (bundled().root / "docs/exporting.md").read_text(), re.DOTALL)
    script = "\n".join([BEFORE, *blocks, AFTER]).replace("opset_version=16", f"opset_version={opset}")
    result = subject.engine.run(RunJob(image=subject.image, command=["python", "-c", script]))
    assert result.exit_code == 0, result.output


def test_the_tutorials_script_finds_what_is_in_a_picture(tmp_path):
    subject = Subject.build(tmp_path / "project", "cpu-torch2.10")
    folder = tmp_path / "workspace"
    folder.mkdir()
    shutil.copy(bundled().root / "examples/predict/predict.py", folder)

    def python(*words):
        mounts = [Mount(folder, "/workspace", writable=True)]
        return subject.engine.run(RunJob(image=subject.image, command=["python", *words], mounts=mounts))

    prepared = python("-c", BEFORE.replace("/tmp", "/workspace") + STAND_IN_MODEL)
    assert prepared.exit_code == 0, prepared.output
    (command,) = re.findall(r"python (predict.py .*--config.*)", (bundled().root / "docs/tutorial.md").read_text())
    result = python(*command.split())
    assert result.exit_code == 0, result.output
    found = sorted(re.findall(r"^class (\d)", result.output, re.MULTILINE))
    assert found == (folder / "classes.txt").read_text().split()
    assert (folder / "prediction.png").read_bytes().startswith(b"\x89PNG")

    missing = python("predict.py", "absent.jpg")
    assert (missing.exit_code, "there is no file absent.jpg" in missing.output) == (2, True)
