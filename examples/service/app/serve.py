"""A Mask R-CNN over HTTP: POST a picture to /detect, and get its objects as JSON. See docs/shipping.md."""

import argparse
import io
import json
import os
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import torch
from detectron2 import model_zoo
from detectron2.data.detection_utils import convert_PIL_to_numpy
from detectron2.engine import DefaultPredictor
from PIL import Image

LARGEST_PICTURE = 20_000_000  # bytes


def load_predictor(weights: str) -> DefaultPredictor:
    cfg = model_zoo.get_config("COCO-InstanceSegmentation/mask_rcnn_R_50_FPN_3x.yaml")
    cfg.merge_from_file("config.yaml")
    cfg.MODEL.DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
    is_checkpoint = not weights.endswith(".npz")  # the sample model is stored as plain arrays
    cfg.MODEL.WEIGHTS = weights if is_checkpoint else ""
    predictor = DefaultPredictor(cfg)
    if not is_checkpoint:
        predictor.model.load_state_dict({name: torch.from_numpy(array) for name, array in np.load(weights).items()})
    return predictor


def detect(picture: Image.Image) -> list[dict[str, object]]:
    found = PREDICTOR(convert_PIL_to_numpy(picture, "BGR"))["instances"].to("cpu")
    return [
        {
            "class": CLASSES[found.pred_classes[row]],
            "score": round(float(found.scores[row]), 3),
            "box": found.pred_boxes.tensor[row].round().int().tolist(),
            "pixels": int(found.pred_masks[row].sum()),
        }
        for row in range(len(found))
    ]


class Handler(BaseHTTPRequestHandler):
    timeout = 30  # one request is served at a time, so a silent client must not hold up the rest

    def do_GET(self) -> None:
        if self.path == "/health":
            self.answer(200, {"classes": CLASSES})
        else:
            self.answer(404, {"error": "GET /health, or POST a picture to /detect"})

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if self.path != "/detect" or not length.isdecimal() or int(length) > LARGEST_PICTURE:
            self.answer(400, {"error": f"POST a picture of up to {LARGEST_PICTURE} bytes to /detect"})
            return
        try:
            picture = Image.open(io.BytesIO(self.rfile.read(int(length)))).convert("RGB")
        except (OSError, Image.DecompressionBombError):
            self.answer(400, {"error": "that is no JPEG or PNG picture"})
            return
        self.answer(200, detect(picture))

    def answer(self, status: int, body: object) -> None:
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode() + b"\n")


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--port", type=int, default=8000)
port = parser.parse_args().port
CLASSES = os.environ["CLASSES"].split(",")
PREDICTOR = load_predictor(os.environ["MODEL"])
# Every address of the container: the engine decides who may reach it.
HTTPServer(("0.0.0.0", port), Handler).serve_forever()
