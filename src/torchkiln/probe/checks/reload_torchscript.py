"""A script: runs a saved TorchScript model as a deployment would, with no detectron2 and none of the model's code."""

import runpy
import sys
from pathlib import Path


def main(model_file: str, input_file: str, output_file: str) -> None:
    import torch
    import torchvision  # noqa: F401 (it registers the NMS and ROIAlign ops)

    fusers_as_asked = runpy.run_path(str(Path(__file__).with_name("fuser.py")))["fusers_as_asked"]
    model, image = torch.jit.load(model_file), torch.load(input_file)
    with fusers_as_asked(), torch.no_grad():
        model(image)  # the first call only profiles; the second runs the optimised graph
        torch.save([output.cpu() for output in model(image)], output_file)


if __name__ == "__main__":
    del sys.path[0]  # this folder, whose module names would hide others
    main(*sys.argv[1:])
