"""Runs inside the Python that is being examined, as `python -c SOURCE INSTALLED STACK [STEP...]`.

INSTALLED and STACK are the sources of the probe's fact gatherers, and the steps named are skipped. That Python may be
3.6 and may have nothing installed, so this file keeps to 3.6 and its standard library. It says when each step starts,
so that a crash can be traced to its step. It writes no files.
"""

# ruff: noqa: UP006, UP035, E402
import sys

WORKING_FOLDER = [entry for entry in sys.path[:1] if not entry]
if WORKING_FOLDER:
    del sys.path[0]  # so that a json.py there does not break this script

import faulthandler
import json
import os
import platform
import traceback
import warnings
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, Callable, Dict, List, Tuple

MARK = "@torchkiln "
MODULES = ("torch", "torchvision", "torchaudio", "detectron2", "cv2", "tensorboard")
Found = Dict[str, Any]


def load(source: str) -> Any:
    module = ModuleType("torchkiln_probe")
    exec(source, vars(module))
    return module


if TYPE_CHECKING:
    from torchkiln.probe import installed, stack
else:
    installed, stack = load(sys.argv[1]), load(sys.argv[2])


def list_packages() -> Found:
    return {"packages": installed.python_packages(Path(sys.prefix), [Path(entry) for entry in sys.path if entry])}


def find_gpus() -> Found:
    import torch

    gpus = [
        {
            "name": torch.cuda.get_device_name(index),
            "capability": "{}.{}".format(*torch.cuda.get_device_capability(index)),
        }
        for index in range(torch.cuda.device_count() if torch.cuda.is_available() else 0)
    ]
    return {"gpus": gpus}


def _devices() -> List[str]:
    import torch

    return ["cpu", "cuda"] if torch.cuda.is_available() else ["cpu"]


def compute() -> None:
    import torch

    for device in _devices():
        torch.nn.Conv2d(1, 1, 3).to(device)(torch.ones(1, 1, 8, 8, device=device)).sum().item()


def convert_arrays() -> None:
    import torch

    if find_spec("numpy"):
        torch.from_numpy(torch.ones(2).numpy())


def use_torchvision() -> Found:
    import torch
    import torchvision

    torchvision.ops.nms(torch.ones(1, 4), torch.ones(1), 0.5)
    return stack.torchvision_facts()


def torchvision_on_gpu() -> None:
    import torch
    import torchvision

    for device in _devices()[1:]:
        torchvision.ops.nms(torch.ones(1, 4, device=device), torch.ones(1, device=device), 0.5)


def run_operators() -> None:
    import torch
    from detectron2.layers import nms_rotated

    for device in _devices():
        nms_rotated(torch.ones(1, 5, device=device), torch.ones(1, device=device), 0.5)


def make_masks() -> None:
    import numpy
    import torch
    from detectron2.layers import paste_masks_in_image
    from detectron2.structures import Boxes
    from detectron2.structures.masks import polygons_to_bitmask

    polygons_to_bitmask([numpy.array([0.0, 0, 4, 0, 4, 4])], 8, 8)
    paste_masks_in_image(torch.ones(1, 4, 4), Boxes(torch.tensor([[0.0, 0, 4, 4]])), (8, 8))


def importing(module: str) -> Callable[[], None]:
    def step() -> None:
        import_module(module)

    return step


# Each step's name, what it does, and the modules and earlier steps without which it is left out.
STEPS: List[Tuple[str, Callable[[], Any], Tuple[str, ...]]] = [
    ("toolkit", stack.toolkit_facts, ()),
    ("installed", list_packages, ()),
    ("torch", stack.torch_facts, ("torch",)),
    ("gpus", find_gpus, ("torch",)),
    ("computing", compute, ("torch",)),
    ("arrays", convert_arrays, ("torch",)),
    ("torchvision", use_torchvision, ("torch", "torchvision")),
    ("torchvision.ops", torchvision_on_gpu, ("torch", "torchvision", "computing")),
    ("detectron2", stack.detectron2_facts, ("torch", "detectron2")),
    ("detectron2._C", stack.detectron2_extension_facts, ("torch", "detectron2")),
    ("detectron2.layers", run_operators, ("torch", "detectron2", "detectron2._C", "computing")),
    ("detectron2.data", importing("detectron2.data"), ("torch", "detectron2")),
    ("detectron2.model_zoo", importing("detectron2.model_zoo"), ("torch", "detectron2")),
    ("detectron2.engine", importing("detectron2.engine"), ("torch", "detectron2")),
    ("detectron2.structures", make_masks, ("torch", "detectron2")),
    ("tensorboard", importing("torch.utils.tensorboard"), ("torch", "detectron2")),
    ("cpp_extension", importing("torch.utils.cpp_extension"), ("torch", "detectron2")),
    ("cv2", importing("cv2"), ("detectron2",)),
    ("detectron2.export", importing("detectron2.export"), ("torch", "detectron2")),
    ("torchaudio", importing("torchaudio"), ("torch", "torchaudio")),
]


def say(**event: Any) -> None:
    os.write(1, ("\n" + MARK + json.dumps(event) + "\n").encode())


def is_there(module: str) -> bool:
    spec = find_spec(module)
    return spec is not None and spec.origin not in (None, "namespace")  # a bare folder of that name is no module


def main(skipped: List[str]) -> None:
    faulthandler.enable()
    sys.path[:0] = WORKING_FOLDER  # the user's own imports look there first
    absent = [module for module in MODULES if not is_there(module)]
    say(
        step="python",
        found={
            "version": platform.python_version(),
            "platform": sys.platform,
            "machine": platform.machine(),
            "absent": absent,
        },
    )
    failed = set(skipped)
    for name, step, needs in STEPS:
        if name in failed or failed.union(absent).intersection(needs):
            continue
        say(step=name, started=True)
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            try:
                outcome = {"found": step() or {}}
            except (Exception, SystemExit):
                outcome = {"error": traceback.format_exc()[-8000:]}
                failed.add(name)
        said = [f"UserWarning: {each.message}"[:1000] for each in caught if each.category is UserWarning]
        say(step=name, warnings=said[:10], **outcome)
    os._exit(0)  # a broken library may hang or crash while it is unloaded


if __name__ == "__main__":
    main(sys.argv[3:])
