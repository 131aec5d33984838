"""detectron2's evaluators, each against a score that was worked out another way."""

from __future__ import annotations

import numpy as np
import torch
from detectron2.data import DatasetCatalog, MetadataCatalog, build_detection_test_loader
from detectron2.data.datasets import load_sem_seg, register_pascal_voc
from detectron2.evaluation import COCOEvaluator, PascalVOCDetectionEvaluator, SemSegEvaluator, inference_on_dataset
from detectron2.structures import Boxes, Instances, polygons_to_bitmask
from PIL import Image
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval
from pycocotools.mask import encode

from ..failure import require
from ..samples import detectron2_model
from ..samples.coco_dataset import register_scenes
from ..samples.detections import mask_iou
from ..samples.scenes import MAIN_SCENE, make_scene
from .context import Context

_MIN_AP = 70


def check_coco_evaluation(context: Context) -> str:
    """COCOEvaluator scores with detectron2's own C++; pycocotools' Python must reach the same figures."""
    dataset = register_scenes([make_scene(seed, 192, 160, count=5) for seed in range(20, 24)], context.scratch)
    cfg = detectron2_model.small_config(context.device)
    cfg.DATALOADER.NUM_WORKERS = 0
    model = detectron2_model.trained_model(context.device, context.scratch)
    evaluator = COCOEvaluator(dataset, output_dir=str(context.scratch))
    scores = inference_on_dataset(model, build_detection_test_loader(cfg, dataset), evaluator)
    truth = COCO(MetadataCatalog.get(dataset).json_file)
    for task in ("bbox", "segm"):
        ap = context.measurements[f"{task}_ap"] = scores[task]["AP"]
        require(ap >= _MIN_AP, f"{task} AP is {ap:.1f}, below {_MIN_AP}")
        reference = COCOeval(truth, truth.loadRes(str(context.scratch / "coco_instances_results.json")), task)
        reference.evaluate()
        reference.accumulate()
        reference.summarize()
        _require_score(f"{task} AP", ap, 100 * reference.stats[0])
    # Training on bit masks converts COCO's polygons this way.
    drawn = polygons_to_bitmask([MAIN_SCENE.shapes[0].outline().ravel()], MAIN_SCENE.height, MAIN_SCENE.width)
    require(mask_iou(drawn, MAIN_SCENE.truth().masks[0]) > 0.9, "a polygon became the wrong bit mask")
    # The first load gives each result a box, as an array.
    results = [{"image_id": 1, "category_id": 1, "score": 1.0, "segmentation": encode(np.asfortranarray(drawn))}]
    boxes = [truth.loadRes(results).anns[1]["bbox"].tolist() for _ in range(2)]
    require(boxes[0] == boxes[1], "mask results changed when they were loaded a second time")
    return f"box AP {scores['bbox']['AP']:.1f}, mask AP {scores['segm']['AP']:.1f}, equal to pycocotools'"


def check_semantic_evaluation(context: Context) -> str:
    # Two classes of 40 pixels and an ignored strip. The prediction moves the border by 10 pixels, and gives 10 more
    # to a class that the truth lacks, which has no IoU.
    truth = np.repeat([[0] * 4 + [1] * 4 + [255] * 2], 10, axis=0).astype(np.uint8)
    predicted = torch.tensor([[2] + [0] * 4 + [1] * 5] * 10, device=context.device)
    Image.fromarray(truth).save(context.scratch / "scene.png")
    Image.new("RGB", (10, 10)).save(context.scratch / "scene.jpg")
    dataset, folder = context.scratch.name, str(context.scratch)
    DatasetCatalog.register(dataset, lambda: load_sem_seg(folder, folder))
    MetadataCatalog.get(dataset).set(stuff_classes=["left", "right", "absent"], ignore_label=255)
    evaluator = SemSegEvaluator(dataset, distributed=False, output_dir=folder)
    evaluator.reset()
    one_hot = torch.stack([predicted == each for each in range(3)]).float()
    evaluator.process(DatasetCatalog.get(dataset), [{"sem_seg": one_hot}])
    scores = evaluator.evaluate()["sem_seg"]
    context.measurements.update(miou=scores["mIoU"], pixel_accuracy=scores["pACC"])
    _require_score("mean IoU", scores["mIoU"], 100 * (30 / 50 + 30 / 40) / 2)
    _require_score("pixel accuracy", scores["pACC"], 100 * 60 / 80)
    return f"mean IoU {scores['mIoU']:.1f} and pixel accuracy {scores['pACC']:.1f}, as counted"


def check_voc_evaluation(context: Context) -> str:
    boxes = [[10, 10, 50, 50], [60, 60, 90, 90]]
    objects = "".join(
        "<object><name>square</name><pose>Frontal</pose><truncated>0</truncated><difficult>0</difficult><bndbox>"
        f"<xmin>{left + 1}</xmin><ymin>{top + 1}</ymin><xmax>{right}</xmax><ymax>{bottom}</ymax></bndbox></object>"
        for left, top, right, bottom in boxes
    )
    size = "<size><width>100</width><height>100</height></size>"
    files = {"Annotations/a.xml": size + objects, "Annotations/b.xml": size}
    files = {name: f"<annotation>{text}</annotation>" for name, text in files.items()}
    for name, text in {**files, "ImageSets/Main/test.txt": "a\nb\n"}.items():
        (context.scratch / name).parent.mkdir(parents=True, exist_ok=True)
        (context.scratch / name).write_text(text)
    dataset = context.scratch.name
    register_pascal_voc(dataset, str(context.scratch), "test", 2012, class_names=["square"])
    # A hit, a miss and a hit: precision is 1 up to half the recall, and 2/3 from there on.
    found = Instances(
        (100, 100),
        pred_boxes=Boxes(torch.tensor([boxes[0], [0, 70, 20, 95], boxes[1]], dtype=torch.float32)),
        scores=torch.tensor([0.9, 0.8, 0.7]),
        pred_classes=torch.zeros(3, dtype=torch.int64),
    )
    evaluator = PascalVOCDetectionEvaluator(dataset)
    evaluator.reset()
    evaluator.process(DatasetCatalog.get(dataset)[:1], [{"instances": found.to(context.device)}])
    ap = context.measurements["ap50"] = float(evaluator.evaluate()["bbox"]["AP50"])
    _require_score("AP50", ap, 100 * (1 + 2 / 3) / 2)
    return f"AP50 {ap:.1f}, as counted"


def _require_score(what: str, found: float, expected: float) -> None:
    require(abs(found - expected) < 0.01, f"{what} is {found:.2f}, where {expected:.2f} is right")
