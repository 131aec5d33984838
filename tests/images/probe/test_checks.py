"""Each of the probe's checks can fail, and the GPU's are rehearsed on the CPU. None of this is a GPU result."""

import json
import re
from pathlib import Path

import pytest
from support.altered import Subject

import torchkiln.probe
from torchkiln.engines.protocol import Mount, RunJob

OUTCOMES = {
    "padding with 255": "passed: .*padding stays out of masks",
    "one seed for all": "failed: two loaders with SEED -1 shuffled alike",
    "padding in masks": "failed: padding made a mask of 100 pixels into one of 1600",
    "uncut polygons": "failed: a crop of 200 pixels left polygons",
    "unmet requirement": "failed: mine 1 requires absent",
    "no formatting": "failed: LazyConfig.to_py gave",
    "wrong matching": "failed: scipy matched the boxes as",
    "agreement": "passed: features within",
    "cudnn": "passed: .*gradients within",
    "mixed precision": "passed: a scaled float16 step",
    "fused kernel": "passed: TorchScript's fuser compiled a kernel",
    "deformable": "passed: plain and modulated",
    "nvrtc rejects the GPU": "passed: only with the fusers off",
    "a fused cat": "passed: only with the fusers off",
    "another fault of the reload": "failed: Unknown builtin op",
    "export in its own process": "passed: reloaded in a fresh process",
    "TF32": "passed: the prediction holds .* this device has no TF32",
    "noisy TF32": "failed: a matrix product with TF32 gives wrong values",
    "a small GPU": r"passed: .* 25 masks \(100 do not fit this GPU\)",
    "a full GPU": "raised: .*CUDA out of memory",
    "noisy features": "failed: feature map p2 gives wrong values",
    "noisy gradients": "failed: the gradient of the input",
    "no half precision": "failed: autocast computed in torch.float32",
    "no fusion": "failed: TorchScript fused nothing",
    "wrong offsets": "failed: deformable convolution gives wrong values",
    "NMS keeps all": "failed: rotated NMS",
    "no ROIAlign gradient": "failed: the gradient of rotated ROIAlign",
    "no contours": "failed: Visualizer painted only",
    "no learning": "failed: the loss did not fall",
    "no optimizer saved": "failed: resuming did not restore the optimizer's momentum",
    "wrong COCO sums": "failed: bbox AP is .*, where .* is right",
    "wrong pixel counts": "failed: mean IoU is",
    "wrong VOC sums": "failed: AP50 is",
    "wrong lazy model": "failed: .*(differ|overlaps|found)",
    "wrong trace": "failed: boxes differ by 1 pixels",
    "wrong script": "failed: boxes differ by 1 pixels",
    "wrong ONNX": "failed: boxes differ by 1 pixels",
    "flipped masks": "failed: a mask overlaps the truth",
    "wrong torchvision script": "failed: boxes differ by 1 pixels",
    "wrong torchvision ONNX": "failed: boxes differ by 1 pixels",
    "a leak": "failed: memory grew by",
    "no compiler": r"failed: no C\+\+ compiler",
}
# Later detectron2 and its forks move tensors this way, which unpatched torch 1.9 and 1.10 cannot export.
MOVE_IN_SCRIPTED_CODE = r"""
import io, onnxruntime, torch
move = torch.jit.CompilationUnit("def move(a, b):\n    return a.to(b.device)\n").move

class Model(torch.nn.Module):
    def forward(self, x):
        return move(x + 1, torch.tensor([0.0]))

file = io.BytesIO()
torch.onnx.export(Model(), (torch.ones(1),), file, opset_version=11, input_names=["x"])
print("got", onnxruntime.InferenceSession(file.getvalue()).run(None, {"x": torch.tensor([4.0]).numpy()})[0].tolist())
"""


@pytest.fixture(scope="module")
def cpu(tmp_path_factory):
    return Subject.build(tmp_path_factory.mktemp("project"), "cpu-torch2.10")


@pytest.fixture(scope="module")
def outcomes(cpu):
    mounts = [
        Mount(Path(torchkiln.probe.__file__).parent, "/code/probe"),
        Mount(Path(__file__).parent, "/code/tests"),
    ]
    command = ["python", "/code/tests/trials.py", *OUTCOMES]
    done = cpu.engine.run(RunJob(image=cpu.image, command=command, mounts=mounts, env={"PYTHONPATH": "/code"}))
    assert done.exit_code == 0, done.output
    return dict(map(json.loads, re.findall(r"TRIAL (\[.*\"\])", done.output)))


@pytest.mark.parametrize("trial", OUTCOMES)
def test_the_check_answers_rightly(outcomes, trial):
    assert re.match(OUTCOMES[trial], outcomes[trial]), outcomes[trial]


def test_the_images_own_command_works_under_a_read_only_root(cpu, tmp_path):
    command = ["torchkiln-probe", "--out=/out", "--only=versions,prediction,visualizer,training,torch-compile"]
    mounts = [Mount(tmp_path, "/out", writable=True)]
    done = cpu.engine.run(RunJob(image=cpu.image, command=command, mounts=mounts, read_only=True))
    assert done.exit_code == 0, done.output
    assert "Known limit of torch-compile" in done.output
    assert sorted(path.name for path in tmp_path.iterdir()) == ["prediction.png", "report.json"]


def test_old_torch_exports_a_move_to_a_device(tmp_path):
    old = Subject.build(tmp_path, "cu111-torch1.9")
    done = old.engine.run(RunJob(image=old.image, command=["python", "-c", MOVE_IN_SCRIPTED_CODE]))
    assert "got [5.0]" in done.output
