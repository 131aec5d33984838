# What a plain install lacks or gets wrong. A row applies where every key of its `when` holds:
#   torch, python   a specifier, tested against the line (1.10, never 1.10.2)
#   cuda            cpu, or a specifier
#   source          wheels or conda-forge
#   detectron2      prebuilt, source, any or none
#   dev             true or false
#   since, before   a lock's revision (see ../remedies.py). A new or retired package, pin or override needs one
# A dollar sign and a name stand for a version in ../bounds.py.

packages:
  - requirement: setuptools
    origin: conda-forge
    reason: detectron2's model zoo and torch's extension loader import it without asking for it.
  - requirement: opencv-python-headless
    origin: pypi
    reason: The Visualizer needs OpenCV, and the headless build needs no libGL.
  - requirement: onnx
    origin: pypi
    reason: torch's ONNX exporter needs it.
  - requirement: onnxruntime
    origin: pypi
    reason: It runs exported models.
  - requirement: shapely
    origin: pypi
    when: {detectron2: any, since: 1}
    reason: Cropping polygons needs it, and so INPUT.CROP does.
  - requirement: black
    origin: pypi
    when: {detectron2: any, since: 1}
    reason: LazyConfig.to_py formats with it. detectron2 asks for it, but conda-forge's package does not.
  - requirement: scipy
    origin: pypi
    when: {detectron2: any, since: 1}
    reason: detectron2's trackers match boxes with it, as do DensePose and the DETR family of projects.
  - requirement: libjpeg-turbo >=2.1.5.1
    origin: conda-forge
    when: {source: conda-forge, torch: "==1.13", since: 1}
    reason: >-
      conda-forge's first builds of torchvision 0.14.1 link this library but ask for jpeg 9, so they cannot decode a
      picture. From this version on, the library shuts jpeg 9 out, and those builds with it.
  - requirement: nvidia-cuda-runtime-cu11==11.7.99
    origin: pypi
    when: {source: wheels, cuda: ">=11,<12", torch: "<1.13"}
    reason: >-
      Extensions link libcudart.so.11.0, which torch's wheel holds only under another file name. This is the oldest
      build that NVIDIA keeps on PyPI, and it runs on every CUDA 11 driver.
  - requirement: cudatoolkit 10.2.*
    origin: conda-forge
    when: {source: wheels, cuda: "==10.2"}
    reason: Extensions link libcudart.so.10.2, which torch's wheel holds only under another file name.

links:
  - package: nvidia-cuda-runtime-cu11
    target: nvidia/cuda_runtime/lib/libcudart.so.11.0
    link: ../../libcudart.so.11.0
    when: {source: wheels, cuda: ">=11,<12", torch: "<1.13"}
    reason: detectron2's extension has no search path of its own.
  - package: torch
    target: torch/lib/libnvrtc-builtins*
    link: torch/lib/libnvrtc-builtins.so.{cuda}
    optional: true
    when: {source: wheels, cuda: ">=10", torch: "<1.13"}
    reason: nvrtc loads its builtins by this name, and some of torch's wheels hold them under another.
  - package: torch
    target: torch/lib/libnvrtc-*.so.11.2
    link: torch/lib/libnvrtc.so
    optional: true
    when: {source: wheels, cuda: ">=11,<12", torch: ">=2,<2.2"}
    reason: cuDNN opens nvrtc by this name. Without it, torch 2.0.0 aborts in a convolution on the GPU.

pins:
  - package: pillow
    versions: "<$PILLOW_WITHOUT_OLD_NAMES"
    when: {detectron2: any, torch: "<$TORCH_FOR_NEW_PILLOW_AND_NUMPY"}
    reason: detectron2 0.6 uses Image.LINEAR, which Pillow $PILLOW_WITHOUT_OLD_NAMES removed.
  - package: numpy
    versions: "<$NUMPY_WITHOUT_ALIASES"
    when: {detectron2: any, python: "<3.11", torch: "<$TORCH_FOR_NEW_PILLOW_AND_NUMPY"}
    reason: detectron2 0.6 uses np.bool, np.int and np.float, which NumPy $NUMPY_WITHOUT_ALIASES removed.
  - package: numpy
    versions: "<2"
    when: {torch: "<2.4", source: wheels}
    reason: These wheels of torch and torchvision were built for NumPy 1, and do not say so.
  - package: setuptools
    versions: "==$LAST_SETUPTOOLS_WITH_DISTUTILS_VERSION"
    when: {torch: "<=$LAST_TORCH_WITH_DISTUTILS_VERSION"}
    reason: From $SETUPTOOLS_WITHOUT_DISTUTILS_VERSION on, torch's TensorBoard writer fails on distutils.version.
  - package: setuptools
    versions: "<$SETUPTOOLS_WITHOUT_PACKAGING"
    when: {torch: ">$LAST_TORCH_WITH_DISTUTILS_VERSION,<$TORCH_WITHOUT_VENDORED_PACKAGING"}
    reason: torch's extension loader imports packaging from pkg_resources, which setuptools $SETUPTOOLS_WITHOUT_PACKAGING ended.
  - package: setuptools
    versions: "<$SETUPTOOLS_WITHOUT_PKG_RESOURCES"
    when: {torch: ">=$TORCH_WITHOUT_VENDORED_PACKAGING"}
    reason: detectron2's model zoo imports pkg_resources, which setuptools $SETUPTOOLS_WITHOUT_PKG_RESOURCES removed.
  - &protobuf
    package: protobuf
    versions: "<$PROTOBUF_REFUSING_OLD_CODE"
    when: {torch: "<1.11", source: wheels}
    reason: The Caffe2 modules inside this torch were generated for protobuf 3.
  # conda-forge's own detectron2 brings a protobuf that fits.
  - {<<: *protobuf, when: {torch: "<1.11", source: conda-forge, detectron2: source, since: 1}}
  - package: omegaconf
    versions: "<2.4"
    when: {detectron2: any}
    reason: hydra-core does not work with omegaconf 2.4.
  - &pycocotools
    package: pycocotools
    versions: "!=$FIRST_PYCOCOTOOLS_NEEDING_INFO,!=$LAST_PYCOCOTOOLS_NEEDING_INFO"
    when: {detectron2: any, python: "!=3.9"}
    reason: These two releases fail in COCOEvaluator on annotations that have no "info" key.
  - {<<: *pycocotools, when: {detectron2: any, python: "==3.9", source: wheels}}
  - package: pycocotools
    versions: "==$LAST_PYCOCOTOOLS_NEEDING_INFO"
    when: {detectron2: any, python: "==3.9", source: conda-forge}
    reason: The coco-info patch is written for this release, conda-forge's last for Python 3.9.
  - package: iopath
    versions: "==0.1.9"
    when: {detectron2: prebuilt, source: conda-forge}
    reason: The iopath-telemetry patch is written for this release, the newest that detectron2 accepts.

overrides:
  - package: detectron2
    dependency: black
    versions: ">=21.4b2"
    when: {detectron2: any, since: 1}
    reason: detectron2 0.6 asks for exactly one pre-release of 2021, and calls only a function that every later one has.
  - package: detectron2
    dependency: cudatoolkit
    versions: ">=11.1,<12"
    when: {source: conda-forge, cuda: "==11.1"}
    reason: conda-forge built it with CUDA 11.2, but it links only libraries that 11.1 has too.

# Each is applied only where the build finds its fault in the installed files: see Edit in ../remedy.py.
patches:
  - &numpy-aliases
    name: numpy-aliases
    package: detectron2
    when: {detectron2: any, torch: ">=$TORCH_FOR_NEW_PILLOW_AND_NUMPY"}
    reason: >-
      detectron2 0.6 uses np.bool, np.int, np.float and np.str, which NumPy $NUMPY_WITHOUT_ALIASES removed, and copy=False, which
      NumPy 2 refuses. This stack is too new for the older NumPy.
    edits:
      - {path: detectron2/data/build.py, old: np.int, new: int}
      - {path: detectron2/data/datasets/pascal_voc.py, old: np.str, new: str}
      - {path: detectron2/evaluation/pascal_voc_evaluation.py, old: np.bool, new: bool}
      - {path: detectron2/evaluation/sem_seg_evaluation.py, old: np.int, new: int}
      - {path: detectron2/evaluation/sem_seg_evaluation.py, old: np.float, new: float}
      - {path: detectron2/structures/masks.py, old: np.bool, new: bool}
      - {path: detectron2/utils/video_visualizer.py, old: np.bool, new: bool}
      - {path: detectron2/utils/visualizer.py, old: np.bool, new: bool}
      - {path: detectron2/layers/mask_ops.py, old: "np.array(mask, copy=False)", new: np.asarray(mask)}
      - path: detectron2/evaluation/sem_seg_evaluation.py
        old: np.array(Image.open(f), copy=copy, dtype=dtype)
        new: np.array(Image.open(f), dtype=dtype)
  - <<: *numpy-aliases
    when: {detectron2: any, torch: "<$TORCH_FOR_NEW_PILLOW_AND_NUMPY", python: ">=3.11"}

  - name: pillow-linear
    package: detectron2
    when: {detectron2: any, torch: ">=$TORCH_FOR_NEW_PILLOW_AND_NUMPY"}
    reason: detectron2 0.6 uses Image.LINEAR, which Pillow $PILLOW_WITHOUT_OLD_NAMES removed.
    edits:
      - {path: detectron2/data/transforms/transform.py, old: Image.LINEAR, new: Image.BILINEAR}

  - name: label-colours
    package: detectron2
    when: {detectron2: any}
    reason: >-
      The Visualizer lightens a random colour for each label, which can round to just above 1. matplotlib then raises
      "RGBA values should be within 0-1 range".
    edits:
      - path: detectron2/utils/visualizer.py
        within: Visualizer._change_color_brightness
        unless: 'return .*(clip|min)\('
        old: "        return modified_color\n"
        new: "        return tuple(min(max(part, 0.0), 1.0) for part in modified_color)\n"

  - name: optional-caffe2
    package: detectron2
    when: {detectron2: any, torch: ">=1.11"}
    reason: >-
      detectron2.export imports Caffe2, which torch no longer ships, so TorchScript and ONNX export fail with it.
    edits:
      - path: detectron2/export/__init__.py
        unless: '(?ms)\A(?!.*^from \.api import)'  # the import is gone, or stands under a condition
        old: |
          from .api import *
        new: |
          try:
              from .api import *
          except ModuleNotFoundError as _error:
              if not _error.name.startswith("caffe2"):
                  raise

  - name: resume-optimizer
    package: detectron2
    when: {detectron2: any}
    reason: >-
      DefaultTrainer 0.6 leaves the optimizer out of its checkpoints, so a resumed run silently loses its momentum and
      its loss scale.
    edits:
      - path: detectron2/engine/defaults.py
        within: DefaultTrainer
        unless: 'def (load_)?state_dict\('
        old: |2
              @classmethod
              def build_model(cls, cfg):
        new: |2
              def state_dict(self):
                  state = super().state_dict()
                  if hasattr(self, "_trainer"):
                      state["_trainer"] = self._trainer.state_dict()
                  return state

              def load_state_dict(self, state):
                  super().load_state_dict(state)
                  if "_trainer" in state and hasattr(self, "_trainer"):
                      self._trainer.load_state_dict(state["_trainer"])

              @classmethod
              def build_model(cls, cfg):

  - name: resume-scheduler
    package: detectron2
    when: {detectron2: any, torch: ">=2"}
    reason: >-
      detectron2 0.6 does not know torch 2's own schedulers, such as MultiStepLR, for schedulers. It leaves them out of
      its checkpoints, so a resumed run silently starts its schedule again.
    edits:
      - path: detectron2/engine/hooks.py
        within: LRScheduler
        old: isinstance(self.scheduler, torch.optim.lr_scheduler._LRScheduler)
        new: isinstance(self.scheduler, torch.optim.lr_scheduler.LRScheduler)

  - name: resume-lazy-optimizer
    package: detectron2
    when: {detectron2: any, torch: ">=2.6"}
    reason: >-
      A LazyConfig hands an optimizer its lists, such as Adam's betas, as omegaconf objects. They end up in each
      checkpoint, which this torch then refuses to load.
    edits:
      - path: detectron2/config/instantiate.py
        within: instantiate
        old: |2
                      return cls(**cfg)
        new: |2
                      if any(base.__name__ == "Optimizer" for base in getattr(cls, "__mro__", ())):
                          cfg = {k: list(v) if isinstance(v, ListConfig) else v for k, v in cfg.items()}
                      return cls(**cfg)

  - name: mapper-retry
    package: detectron2
    when: {detectron2: any, python: ">=3.11"}
    reason: >-
      When a dataset mapper returns None, detectron2 0.6 draws another sample from a set, which Python 3.11 refuses with
      "Population must be a sequence".
    edits:
      - path: detectron2/data/common.py
        within: MapDataset
        old: self._rng.sample(self._fallback_candidates, k=1)
        new: self._rng.sample(tuple(self._fallback_candidates), k=1)

  - name: grouped-batches
    package: detectron2
    when: {detectron2: any}
    reason: >-
      If a training loader of detectron2 0.6 is iterated a second time, it silently never again yields pictures of the
      orientation that it yielded last, and keeps them all in memory.
    edits:
      - path: detectron2/data/common.py
        within: AspectRatioGroupedDataset.__iter__
        unless: '\A(?![\s\S]*yield bucket)'
        old: |2
                          yield bucket[:]
                          del bucket[:]
        new: |2
                          self._buckets[bucket_id] = []
                          yield bucket

  - name: sampler-seed
    package: detectron2
    when: {detectron2: any}
    reason: >-
      detectron2's main branch takes SEED -1, the default that stands for "random", as the sampler's seed. Every run,
      and every resumed run, then silently starts with the same pictures in the same order.
    edits:
      - path: detectron2/data/build.py
        within: _train_loader_from_config
        old: TrainingSampler(len(dataset), seed=cfg.SEED)
        new: TrainingSampler(len(dataset), seed=cfg.SEED if cfg.SEED >= 0 else None)
      - path: detectron2/data/build.py
        within: _train_loader_from_config
        old: RepeatFactorTrainingSampler(repeat_factors, seed=cfg.SEED)
        new: RepeatFactorTrainingSampler(repeat_factors, seed=cfg.SEED if cfg.SEED >= 0 else None)

  - name: padded-masks
    package: detectron2
    when: {detectron2: any}
    reason: >-
      Padding fills a segmentation with the label to ignore: 255 by default on detectron2's main branch. In an instance's
      run-length mask that counts as true, so the whole padding silently becomes part of every object.
    edits:
      - path: detectron2/data/detection_utils.py
        within: transform_instance_annotations
        old: |2
                      mask = transforms.apply_segmentation(mask)
        new: |2
                      mask = (transforms.apply_segmentation(mask) == 1).astype(mask.dtype)

  - name: resize-scale
    package: detectron2
    when: {detectron2: any}
    reason: >-
      ResizeScale 0.6 gives its size as NumPy integers, which torch 2.1 refuses when it resizes an array that is not
      uint8, such as a depth map.
    edits:
      - path: detectron2/data/transforms/augmentation_impl.py
        within: ResizeScale
        unless: 'int\(output_size|tolist\('
        old: np.round(np.multiply(input_size, output_scale)).astype(int)
        new: np.round(np.multiply(input_size, output_scale)).astype(int).tolist()

  - name: mean-iou
    package: detectron2
    when: {detectron2: any}
    reason: >-
      SemSegEvaluator 0.6 sums IoU over the classes in the ground truth, but divides by those that were predicted too.
      Its mIoU is then lower than the mean of the IoUs that it reports, and than that of detectron2's main branch.
    edits:
      - path: detectron2/evaluation/sem_seg_evaluation.py
        within: SemSegEvaluator.evaluate
        old: np.sum(iou[acc_valid]) / np.sum(iou_valid)
        new: np.mean(iou[acc_valid])

  - name: group-norm-head
    package: detectron2
    when: {detectron2: any}
    reason: >-
      RetinaNet's and FCOS's head tries its norm layer on one channel, which torch refuses for GroupNorm. The zoo's FCOS
      cannot even be built.
    edits:
      - {path: detectron2/modeling/meta_arch/retinanet.py, within: RetinaNetHead, old: "get_norm(norm, 1)", new: "get_norm(norm, 32)"}

  - name: traced-top-k
    package: detectron2
    when: {detectron2: any}
    reason: >-
      A traced RetinaNet or FCOS of detectron2 0.6 compares its count of candidates with the limit only while it is
      traced. If that picture had few, the limit is silently gone.
    edits:
      - &top-k
        path: detectron2/modeling/meta_arch/dense_detector.py
        within: DenseDetector._decode_per_level_predictions
        old: pred_scores[:num_topk]
        new: pred_scores[:topk_candidates]
      - {<<: *top-k, old: "idxs[:num_topk]", new: "idxs[:topk_candidates]"}

  - name: traced-top-k-2022
    package: detectron2
    when: {detectron2: source}
    reason: >-
      detectron2's main from November 2021 to March 2023 has the fault of traced-top-k in other code. If the traced
      picture had few candidates, the limit is silently gone.
    edits:
      - path: detectron2/modeling/meta_arch/dense_detector.py
        within: DenseDetector._decode_per_level_predictions
        unless: '\A(?![\s\S]*\.topk\()|torch\.clamp'
        old: |2
                  pred_scores, idxs = pred_scores.topk(num_topk)
        new: |2
                  pred_scores, idxs = pred_scores.sort(descending=True)
                  pred_scores, idxs = pred_scores[:topk_candidates], idxs[:topk_candidates]

  - name: roi-align-opset16
    package: torchvision
    when: {torch: ">=$TORCH_WITH_OPSET_16,<2"}
    reason: >-
      From opset 16, ONNX's RoiAlign shifts by half a pixel unless told not to. This torchvision does not tell it, so
      its exported detectors give slightly wrong scores and boxes.
    edits:
      - path: torchvision/ops/_register_onnx_ops.py
        unless: coordinate_transformation_mode_s
        old: "            sampling_ratio_i=sampling_ratio,\n"
        new: |2
                      sampling_ratio_i=sampling_ratio,
                      **(
                          {"coordinate_transformation_mode_s": "output_half_pixel"}
                          if not aligned and torch.onnx._globals.GLOBALS.export_onnx_opset_version >= 16
                          else {}
                      ),

  - name: lazy-dynamo
    package: torchvision
    when: {torch: ">=2.1"}
    reason: >-
      torchvision imports all of torch's compiler at every start, for one function that only deterministic training on
      a GPU calls. That takes a quarter of the time to a first prediction.
    edits:
      - path: torchvision/ops/roi_align.py
        unless: '\A(?![\s\S]*\nfrom torch\._dynamo\.utils import is_compile_supported\n)'
        old: |
          from torch._dynamo.utils import is_compile_supported
        new: |
          import torch.utils.checkpoint  # much code uses it with no import of its own, as the compiler brought it in
          def is_compile_supported(device_type):
              from torch._dynamo import utils
              return utils.is_compile_supported(device_type)

  - name: iopath-telemetry
    package: iopath
    when: {detectron2: prebuilt, source: conda-forge}
    reason: conda-forge's iopath 0.1.9 logs a traceback from its unused telemetry when it first opens a file.
    edits:
      - path: iopath/common/event_logger.py
        within: EventLogger.log_event
        unless: '\A(?![\s\S]*\n {8}del self\._evt)'
        old: |2
                  del self._evt
                  self._evt = SimpleEventRecord()
        new: |2
                  if b_tmetry_available:
                      self._evt = SimpleEventRecord()

  - name: coco-info
    package: pycocotools
    when: {detectron2: any, python: "==3.9", source: conda-forge}
    reason: pycocotools $LAST_PYCOCOTOOLS_NEEDING_INFO fails in COCOEvaluator on annotations that have no "info" key.
    edits:
      - {path: pycocotools/coco.py, within: COCO.loadRes, old: "self.dataset['info']", new: "self.dataset.get('info', {})"}

  - name: coco-array-boxes
    package: pycocotools
    when: {detectron2: any}
    reason: >-
      pycocotools compares a result's box with an empty list, which current NumPy refuses for an array. Loading the same
      mask results twice meets that, since the first load gives each an array.
    edits:
      - {path: pycocotools/coco.py, within: COCO.loadRes, old: "anns[0]['bbox'] == []", new: "len(anns[0]['bbox']) == 0"}

  - name: onnx-export
    package: torch
    when: {detectron2: any, torch: ">=1.9,<1.11"}
    reason: >-
      torch's ONNX exporter fails on Mask R-CNN in three places: repeat_interleave over one picture ('torch._C.Value'
      object is not iterable), a move to a device in scripted code (KeyError: 'UNKNOWN_SCALAR'), and a clamp of
      integers, which opset 11 does not allow.
    edits:
      - path: torch/onnx/symbolic_opset9.py
        old: |2
              input_sizes[dim], input_sizes_temp[dim] = -1, 1
        new: |2
              if isinstance(r_splits, torch._C.Value):
                  r_splits, i_splits = [r_splits], [i_splits]
              input_sizes[dim], input_sizes_temp[dim] = -1, 1
      - path: torch/onnx/symbolic_opset9.py
        old: |
          def to(g, self, *args):
        new: |
          def to(g, self, *args):
              target = args[0].node() if len(args) == 4 else None
              if target is not None and target.kind() == "onnx::Constant" and target.kindOf("value") == "s":
                  return self
      - path: torch/onnx/symbolic_opset11.py
        old: |2
              if sym_help._get_tensor_rank(max) == 0:
        new: |2
              if dtype in ("Int", "Long") and sym_help._export_onnx_opset_version < 12:
                  return g.op("Where", g.op("Greater", self, max), max, self)
              if sym_help._get_tensor_rank(max) == 0:

environment: []

limits:
  - check: gpu-nvrtc
    when: {cuda: ">=$CUDA_WITH_SM_86,<$CUDA_WITH_SM_89", torch: "<$TORCH_WITH_PTX_FALLBACK"}
    min_capability: "8.9"
    error: --gpu-architecture
    reason: >-
      This CUDA's run-time compiler is older than the GPU and rejects it, so TorchScript cannot fuse kernels. That
      affects exported models and RetinaNet's scripted loss.
    remedy: >-
      Set PYTORCH_TENSOREXPR=0, which turns TorchScript's fuser off, and call
      torch._C._jit_override_can_fuse_on_gpu(False), which keeps the older fuser from taking over.
    instead: cu120-torch2.5
  - check: torch-compile
    when: {torch: ">=2", dev: false}
    error: no C++ compiler
    reason: torch.compile needs a C++ compiler at run time, and runtime images hold none.
    remedy: Use this image's -dev variant.
  - check: onnx
    when: {torch: "<1.9", detectron2: any}
    error: repeat_interleave
    reason: This torch's ONNX exporter has no repeat_interleave, which detectron2's ROI pooler uses.
    instead: cu113-torch1.10
  - check: onnx
    when: {torch: "<1.9", detectron2: source}
    error: invalid literal for int()
    reason: This torch's ONNX exporter cannot follow a move to a device in scripted code, which detectron2's main has.
    instead: cu113-torch1.10
