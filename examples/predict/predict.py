"""Finds the objects in a picture with a detectron2 model, lists them, and draws them. See docs/tutorial.md."""

import argparse
from pathlib import Path

import torch
from detectron2 import model_zoo
from detectron2.config import get_cfg
from detectron2.data import MetadataCatalog
from detectron2.data.detection_utils import read_image
from detectron2.engine import DefaultPredictor
from detectron2.utils.visualizer import Visualizer

ZOO_MODEL = "COCO-InstanceSegmentation/mask_rcnn_R_50_FPN_3x.yaml"

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("picture", type=Path)
parser.add_argument("--config", type=Path, help="your model's YAML config; default: the model zoo's Mask R-CNN")
parser.add_argument("--weights", type=Path, help="a checkpoint; default: the zoo's, which is downloaded")
parser.add_argument("--out", type=Path, default=Path("prediction.png"))
arguments = parser.parse_args()
if arguments.config and not arguments.weights:
    parser.error("--config needs --weights, the checkpoint that was trained with it")
for path in filter(None, (arguments.picture, arguments.config, arguments.weights)):
    if not path.is_file():
        parser.error(f"there is no file {path}. The container sees only the folder that is mounted at /workspace")
try:
    picture = read_image(str(arguments.picture), format="BGR")
except OSError:
    parser.error(f"{arguments.picture} cannot be read as a picture. Save it as JPEG or PNG")

cfg = get_cfg()
cfg.merge_from_file(str(arguments.config or model_zoo.get_config_file(ZOO_MODEL)))
cfg.MODEL.WEIGHTS = str(arguments.weights or model_zoo.get_checkpoint_url(ZOO_MODEL))
cfg.MODEL.DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
cfg.MODEL.ROI_HEADS.SCORE_THRESH_TEST = 0.5

predictor = DefaultPredictor(cfg)
found = predictor(picture)["instances"].to("cpu")

# Only a registered dataset, such as COCO, has class names.
metadata = MetadataCatalog.get(cfg.DATASETS.TRAIN[0] if cfg.DATASETS.TRAIN else "unknown")
names = metadata.get("thing_classes")
for row in range(len(found)):
    kind = int(found.pred_classes[row])
    box = found.pred_boxes.tensor[row].round().int().tolist()
    print(f"{names[kind] if names else f'class {kind}'}  score {found.scores[row]:.2f}  box {box}")
Visualizer(picture[:, :, ::-1], metadata).draw_instance_predictions(found).save(str(arguments.out))
print(f"{len(found)} objects, drawn in {arguments.out}")
