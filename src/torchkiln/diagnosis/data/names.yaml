# Names that a release of a package removed or added, from the packages' releases, notes and trackers.
#   names  MODULE, MODULE.NAME, CLASS.ATTRIBUTE or FUNCTION.ARGUMENT, as errors write them, each with what to use
#          instead, if anything. * stands for any letters
#   keep   the versions to propose, where "before the removal" or "from the addition" is not enough
# A name that is not here is looked up in api_history/, which needs no entry but knows no replacement in words.
# The tests make an error of every name, and check the finding.

- {package: torch, removed: 1.8, names: {torch._six.PY3: "True", torch.irfft: torch.fft.irfft, torch.rfft: torch.fft.rfft}}
- package: torch
  removed: 1.9
  names:
    torch._six.container_abcs: collections.abc
    torch._six.int_classes: int
    torch.autograd.gradcheck.zero_gradients: tensor.grad = None
- package: torch
  removed: 2.0
  names:
    torch._six: "str for string_classes, collections.abc for container_abcs, and `from torch import inf` for torch._six's inf"
- {package: torch, removed: 1.0, names: {torch.utils.ffi: torch.utils.cpp_extension, torch.utils.serialization: the torchfile package, torch.legacy: torch.nn}}
- {package: torch, removed: 1.1, names: {torch.utils.model_zoo._download_url_to_file: torch.hub.download_url_to_file}}
- {package: torch, removed: 2.5, names: {torch.onnx._export: torch.onnx.export}}
- {package: torch, removed: 1.13, names: {torch.onnx.symbolic_registry: torch.onnx.register_custom_op_symbolic}}
- package: torch
  removed: 2.3
  names: {torch._utils._accumulate: itertools.accumulate}
- {package: torch, removed: 2.7, names: {ReduceLROnPlateau.__init__.verbose: the scheduler without verbose, "*LR.__init__.verbose": the scheduler without verbose, LRScheduler.__init__.verbose: the scheduler without verbose}}
- {package: torch, added: 1.6, names: {torch.cuda.amp: "", torch.jit._script_if_tracing: "", torch.jit.is_tracing: ""}}
- {package: torch, added: 1.7, names: {torch.nn.SiLU: "", torch.linalg: "", torch.maximum: "", torch.minimum: ""}}
- {package: torch, added: 1.8, names: {torch.fx: "", torch.are_deterministic_algorithms_enabled: "", torch.use_deterministic_algorithms: "", torch.nan_to_num: "", torch.profiler: "", div.rounding_mode: "", torch.tile: "", torch.jit.script_if_tracing: ""}}
- {package: torch, added: 1.2, names: {torch.bool: torch.uint8, Tensor.bool: "", torch.nn.Transformer: "", torch.nn.Flatten: "", torch.optim.AdamW: ""}}
- {package: torch, added: 1.4, names: {torch.nn.GELU: "", torch.jit._get_trace_graph: ""}}
- {package: torch, added: 1.9, names: {torch._tensor: "", torch.inference_mode: torch.no_grad, torch.nn.Mish: "", torch.distributed.run: torch.distributed.launch}}
- {package: torch, added: 1.10, names: {torch.ao: "", torch.autocast: torch.cuda.amp.autocast, meshgrid.indexing: "", torch.concat: torch.cat, torch.pi: math.pi}}
- {package: torch, added: 1.10, names: {torch.distributed._all_gather_base: "an older apex, such as its branch 22.04-dev, if apex raised this"}}
- {package: torch, added: 1.12, names: {torch.backends.mps: "", torch.amp: torch.cuda.amp, torch.library: "an older apex, such as its branch 22.04-dev, if apex raised this"}}
- {package: torch, added: 1.13, names: {torch.fx._symbolic_trace.is_fx_tracing: "", load.weights_only: ""}}
- package: torch
  added: 2.0
  names: {torch.compile: "", torch._dynamo: "", torch.func: "", torch.nn.functional.scaled_dot_product_attention: "",
          torch.optim.lr_scheduler.LRScheduler: _LRScheduler, torch.set_default_device: "", torch.mps: ""}
- package: torch
  added: 2.1
  names: {torch.compiler: "", torch.float8_e4m3fn: "", torch.float8_e5m2: "", torch.export: "", load_state_dict.assign: "",
          Module.load_state_dict.assign: "", scaled_dot_product_attention.scale: ""}
- {package: torch, added: 2.2, names: {torch.utils._pytree.register_pytree_node: "", torch.distributed.device_mesh: ""}}
- package: torch
  added: 2.3
  names: {torch.amp.GradScaler: torch.cuda.amp.GradScaler, torch.xpu: "", torch.uint16: "", torch.uint32: "", torch.uint64: "",
          torch.nn.attention: "", torch.get_default_device: "", torch.compiler.is_compiling: ""}
- package: torch
  added: 2.4
  names: {torch.library.register_fake: "", torch.library.custom_op: "", torch.nn.RMSNorm: "", torch.amp.custom_fwd: torch.cuda.amp.custom_fwd,
          torch.serialization.add_safe_globals: ""}
- {package: torch, added: 2.5, names: {torch.nn.attention.flex_attention: "", torch.serialization.safe_globals: "", scaled_dot_product_attention.enable_gqa: ""}}
- {package: torch, added: 2.6, names: {torch.accelerator: ""}}

- {package: torch, added: 1.6, names: {Tensor.isnan: torch.isnan}}
- {package: torch, added: 1.8, names: {Tensor.tile: repeat}}
- {package: torch, added: 1.11, names: {Tensor.mT: "transpose(-2, -1)", interpolate.antialias: ""}}
- {package: torch, added: 2.1, names: {torch.dtype.itemsize: ""}}
- {package: torch, removed: 1.13, names: {"_*DataLoaderIter.next": next(iterator)}}
- package: torchvision
  removed: 0.17
  names:
    torchvision.transforms.functional_tensor: torchvision.transforms.functional
    torchvision.transforms.functional_pil: torchvision.transforms.functional
- package: torchvision
  removed: 0.15
  names:
    torchvision.models.*.model_urls: "a weights enum's address, such as ResNet50_Weights.IMAGENET1K_V1.url"
- package: torchvision
  removed: 0.11
  names:
    torchvision.models.utils: torch.hub.load_state_dict_from_url
    torchvision.transforms.functional._get_image_size: get_image_size
- {package: torchvision, removed: 0.12, names: {torchvision.transforms.Scale: transforms.Resize, torchvision.transforms.RandomSizedCrop: transforms.RandomResizedCrop}}
- {package: torchvision, removed: 0.9, names: {torchvision.ops._new_empty_tensor: "tensor.new_empty, and mend the version test before it"}}
- {package: torchvision, removed: 0.7, names: {torchvision.ops.misc._output_size: torch.nn.functional.interpolate}}
- {package: torchvision, removed: 0.14, names: {RandomAffine.__init__.resample: interpolation, RandomRotation.__init__.resample: interpolation, RandomAffine.__init__.fillcolor: fill, affine.fillcolor: fill, affine.resample: interpolation, rotate.resample: interpolation}}
- {package: torchvision, removed: 0.16, names: {torchvision.datapoints: torchvision.tv_tensors, torchvision.transforms.v2.ToImageTensor: v2.ToImage, torchvision.transforms.v2.SanitizeBoundingBox: v2.SanitizeBoundingBoxes}}
- package: torchvision
  removed: 0.26
  names: {torchvision.io.read_video: torchcodec or PyAV, torchvision.io.write_video: torchcodec or PyAV,
          torchvision.io.VideoReader: torchcodec or PyAV, torchvision.io.video: torchcodec or PyAV}
- package: torchvision
  removed: 0.2.2
  names: {"CIFAR10*.train_labels": targets, "CIFAR10*.test_labels": targets, "CIFAR10*.train_data": data, "CIFAR10*.test_data": data}
- {package: torchvision, added: 0.3, names: {torchvision.ops: "", torchvision.models.detection: "", torchvision.models.segmentation: ""}}
- {package: torchvision, added: 0.8, names: {torchvision.io.image: "", torchvision.io.read_image: ""}}
- {package: torchvision, added: 0.9, names: {torchvision.io.image.ImageReadMode: "", torchvision.transforms.InterpolationMode: "", torchvision.transforms.functional.InterpolationMode: ""}}
- {package: torchvision, added: 0.13, names: {"torchvision.models.*_Weights": pretrained=True, "resnet*.weights": pretrained=True}}
- {package: torchvision, added: 0.14, names: {torchvision.models.get_model: "", torchvision.models.list_models: ""}}
- {package: torchvision, added: 0.15, names: {torchvision.transforms.v2: ""}}
- {package: torchvision, added: 0.16, names: {torchvision.tv_tensors: "", torchvision.transforms.v2.ToImage: ""}}
- package: torchaudio
  removed: 2.9
  names: {torchaudio.list_audio_backends: "", torchaudio.set_audio_backend: "", torchaudio.AudioMetaData: "", torchaudio.info: soundfile.info, torchaudio.backend: ""}

- package: pillow
  removed: $PILLOW_WITHOUT_OLD_NAMES
  names:
    "*Image.LINEAR": Image.BILINEAR
    "*Image.CUBIC": Image.BICUBIC
    "*Image.ANTIALIAS": Image.LANCZOS
    "*Font.getsize": font.getbbox(text)[2:]
    "*Font.getsize_multiline": draw.multiline_textbbox
    "*Font.getoffset": font.getbbox(text)[:2]
    ImageDraw.textsize: draw.textbbox
    ImageDraw.multiline_textsize: draw.multiline_textbbox
- {package: pillow, removed: 7, names: {PIL.PILLOW_VERSION: PIL.__version__}}
- {package: pillow, added: 9.1, keep: ">=9.1", names: {"*Image.Resampling": "", "*Image.Transpose": "", "*Image.Transform": ""}}

- package: numpy
  removed: $NUMPY_WITHOUT_ALIASES
  names: {numpy.bool: bool, numpy.int: int, numpy.float: float, numpy.str: str, numpy.object: object, numpy.complex: complex,
          numpy.long: int, numpy.unicode: str, numpy.typeDict: np.sctypeDict, numpy.warnings: the warnings module}
- {package: numpy, removed: 1.23, names: {numpy.asscalar: array.item(), numpy.alen: len}}
- package: numpy
  removed: 2
  names: {numpy.bool8: np.bool_, numpy.float_: np.float64, numpy.complex_: np.complex128, numpy.unicode_: np.str_,
          numpy.string_: np.bytes_, numpy.int0: np.intp, numpy.NaN: np.nan, numpy.Inf: np.inf, numpy.infty: np.inf,
          numpy.product: np.prod, numpy.cumproduct: np.cumprod, numpy.alltrue: np.all, numpy.sometrue: np.any,
          numpy.round_: np.round, numpy.asfarray: np.asarray, numpy.cast: np.asarray, numpy.sctypes: "", numpy.mat: np.asmatrix,
          numpy.math: the math module, numpy.VisibleDeprecationWarning: np.exceptions.VisibleDeprecationWarning,
          numpy.ComplexWarning: np.exceptions.ComplexWarning, numpy.core.numeric.ComplexWarning: np.exceptions.ComplexWarning,
          numpy.lib.function_base: the same names in numpy itself, numpy.lib.arraysetops: the same names in numpy itself,
          numpy.lib.arraypad: np.pad, numpy.lib.pad: np.pad, numpy.ndarray.ptp: np.ptp(array), numpy.ndarray.itemset: "array[index] = value"}
- {package: numpy, removed: 2.3, names: {numpy.ndarray.tostring: tobytes}}
- {package: numpy, removed: 2.4, names: {numpy.trapz: np.trapezoid, numpy.in1d: np.isin}}
- {package: numpy, added: 1.21, names: {numpy.typing.NDArray: ""}}
- {package: numpy, added: 1.25, keep: ">=1.25", names: {numpy.dtypes: "", numpy.exceptions: ""}}
- {package: numpy, added: 1.26.1, names: {numpy._core: ""}}
- {package: numpy, added: 2, names: {numpy._core.numeric: ""}}

- package: setuptools
  removed: $SETUPTOOLS_WITHOUT_DISTUTILS_VERSION
  keep: ==$LAST_SETUPTOOLS_WITH_DISTUTILS_VERSION
  names: {"*distutils.version": "`from distutils.version import LooseVersion`"}
- package: setuptools
  removed: $SETUPTOOLS_WITHOUT_PACKAGING
  keep: ==$LAST_SETUPTOOLS_WITH_PACKAGING
  names: {pkg_resources.packaging: "`import packaging.version`", pkg_resources.extern: "`import packaging`"}
- {package: setuptools, removed: 72, names: {setuptools.command.test: ""}}
- {package: setuptools, removed: 74, names: {distutils.msvccompiler: "", distutils._msvccompiler._get_vc_env: ""}}
- {package: setuptools, removed: $SETUPTOOLS_WITHOUT_PKG_RESOURCES, names: {pkg_resources: importlib.resources or importlib.metadata}}
- {package: setuptools, added: 59, keep: ">=59,<$SETUPTOOLS_WITHOUT_PKG_RESOURCES", names: {setuptools.errors.CompileError: ""}}

- {package: protobuf, added: 3.20, keep: ==$LAST_PROTOBUF_3, names: {google.protobuf.internal.builder: ""}}
- {package: protobuf, added: 3.12, keep: ==$LAST_PROTOBUF_3, names: {google.protobuf.descriptor._internal_create_key: "", __init__.serialized_options: "", __new__.serialized_options: ""}}
- {package: protobuf, added: 5.27, names: {google.protobuf.runtime_version: ""}}
- {package: protobuf, removed: 5, keep: ">=$LAST_PROTOBUF_3,<5", names: {"MessageTo*.including_default_value_fields": always_print_fields_with_no_presence}}
- {package: protobuf, removed: 6, names: {MessageFactory.GetPrototype: message_factory.GetMessageClass, SymbolDatabase.GetPrototype: message_factory.GetMessageClass}}
- {package: protobuf, removed: 7, names: {"*FieldDescriptor.label": is_repeated}}

- package: matplotlib
  removed: 3.10
  names: {"FigureCanvas*.tostring_rgb": "np.asarray(canvas.buffer_rgba())[..., :3]"}
- package: matplotlib
  removed: 3.9
  names: {matplotlib.cm.register_cmap: matplotlib.colormaps.register, matplotlib.pyplot.register_cmap: matplotlib.colormaps.register}
# 3.9.0 lacks it too, and 3.9.1 brought it back.
- {package: matplotlib, removed: 3.11, keep: "!=3.9.0,<3.11", names: {matplotlib.cm.get_cmap: "matplotlib.colormaps[name]"}}
- package: matplotlib
  removed: 3.6
  names: {"FigureCanvas*.set_window_title": canvas.manager.set_window_title, "*gca.projection": "figure.add_subplot(projection=...)"}
- {package: matplotlib, removed: 3.8, names: {matplotlib.docstring: "", matplotlib.cbook.mplDeprecation: matplotlib.MatplotlibDeprecationWarning, "Axes3D*.w_*axis": "xaxis, yaxis and zaxis"}}
- {package: matplotlib, added: 3.5, names: {matplotlib.colormaps: matplotlib.cm.get_cmap}}
- package: scipy
  removed: 1.3
  names: {scipy.misc.imread: imageio.imread, scipy.misc.imsave: imageio.imwrite, scipy.misc.imresize: Pillow's Image.resize,
          scipy.misc.toimage: Pillow's Image.fromarray, scipy.misc.comb: scipy.special.comb, scipy.misc.logsumexp: scipy.special.logsumexp,
          scipy.ndimage.imread: imageio.imread}
- {package: scipy, removed: 1.13, names: {scipy.linalg.triu: np.triu, scipy.signal.gaussian: scipy.signal.windows.gaussian, scipy.signal.hann: scipy.signal.windows.hann, scipy.signal.kaiser: scipy.signal.windows.kaiser, scipy.interp: np.interp}}
- {package: scipy, removed: 1.14, names: {scipy.integrate.simps: simpson, scipy.integrate.trapz: trapezoid, scipy.integrate.cumtrapz: cumulative_trapezoid}}
- package: scikit-image
  removed: 0.18
  names: {skimage.measure.compare_ssim: skimage.metrics.structural_similarity, skimage.measure.compare_psnr: skimage.metrics.peak_signal_noise_ratio}
- {package: scikit-image, removed: 0.19, names: {skimage.draw.circle: skimage.draw.disk, skimage.morphology.watershed: skimage.segmentation.watershed}}
- {package: scikit-image, removed: 0.21, names: {gaussian.multichannel: channel_axis=-1}}
- {package: scikit-learn, removed: 0.23, names: {sklearn.utils.linear_assignment_: scipy.optimize.linear_sum_assignment, sklearn.externals.joblib: the joblib package}}
- {package: pandas, removed: 2, names: {DataFrame.append: pandas.concat, DataFrame.iteritems: items, Series.iteritems: items}}
- {package: onnx, removed: 1.19, names: {onnx.mapping: onnx.helper.tensor_dtype_to_np_dtype}}
- {package: shapely, removed: 2, names: {shapely.geos.lgeos: "", shapely.geometry.asPolygon: Polygon}}
- {package: yapf, removed: 0.40.2, names: {FormatCode.verify: FormatCode without verify}}
- {package: networkx, removed: 3, names: {networkx.from_numpy_matrix: from_numpy_array, networkx.read_gpickle: pickle.load}}
- {package: numba, removed: 0.50, names: {numba.errors: numba.core.errors}}
- {package: moviepy, removed: 2, names: {moviepy.editor: moviepy itself}}
- {package: gradio, removed: 4, names: {gradio.inputs: the components in gradio itself, gradio.outputs: the components in gradio itself, gradio.Box: gradio.Group, "*queue.concurrency_count": default_concurrency_limit}}
- {package: triton, removed: 3.2, names: {triton.ops: "a later bitsandbytes, if that raised this"}}
- {package: huggingface-hub, removed: 1, names: {huggingface_hub.HfFolder: huggingface_hub.get_token, hf_hub_download.use_auth_token: token}}
- {package: werkzeug, removed: 3, names: {werkzeug.urls.url_quote: urllib.parse.quote}}
- {package: pyyaml, added: 5.1, names: {yaml.FullLoader: "", yaml.unsafe_load: "", yaml.full_load: ""}}
- {package: jinja2, removed: 3.1, names: {jinja2.escape: markupsafe.escape, jinja2.Markup: markupsafe.Markup}}
- {package: markupsafe, removed: 2.1, names: {markupsafe.soft_unicode: soft_str}}
- {package: typing-extensions, added: 4.10, names: {typing_extensions.TypeIs: "", typing_extensions.deprecated: "", typing_extensions.TypeAliasType: ""}}
- {package: huggingface-hub, removed: 0.26, names: {huggingface_hub.cached_download: hf_hub_download}}
- {package: huggingface-hub, added: 0.23, names: {huggingface_hub.split_torch_state_dict_into_shards: ""}}
- {package: transformers, removed: 4.50, names: {transformers.AdamW: torch.optim.AdamW}}
- {package: transformers, removed: 4.56, names: {transformers.modeling_utils.apply_chunking_to_forward: transformers.pytorch_utils}}
- {package: transformers, removed: 4.35, names: {"transformers.models.*._expand_mask": "the functions of transformers.modeling_attn_mask_utils", "transformers.models.*._make_causal_mask": "the functions of transformers.modeling_attn_mask_utils"}}
- {package: transformers, removed: 4.49, names: {"*Cache.get_max_length": get_max_cache_shape}}
- {package: transformers, removed: 4.48, names: {"transformers.models.*.LlamaFlashAttention2": LlamaAttention}}
- {package: transformers, added: 4.36, names: {transformers.cache_utils: ""}}
- {package: transformers, added: 4.43, names: {transformers.EncoderDecoderCache: ""}}
- {package: timm, removed: 0.9, names: {"timm.models.layers.*": timm.layers}}
- {package: transformers, removed: 4, names: {transformers.modeling_bert: transformers.models.bert.modeling_bert, transformers.tokenization_bert: transformers.models.bert.tokenization_bert}}
- {package: timm, added: 0.9, names: {timm.layers: timm.models.layers}}
- package: pytorch-lightning
  removed: 2
  names: {pytorch_lightning.utilities.distributed: pytorch_lightning.utilities.rank_zero, Trainer.add_argparse_args: LightningCLI,
          Trainer.__init__.gpus: accelerator and devices}
- {package: pytorch-lightning, removed: 1.9, names: {pytorch_lightning.core.lightning: pytorch_lightning.LightningModule}}
- {package: pytorch-lightning, removed: 1.5, names: {pytorch_lightning.metrics: the torchmetrics package}}
- {package: flash-attn, added: 2, names: {flash_attn.flash_attn_func: "", flash_attn.flash_attn_qkvpacked_func: "", "flash_attn.*flash_attn_varlen_*": ""}}
- {package: flash-attn, added: 2.3, names: {"flash_attn_*func.window_size": ""}}
- {package: flash-attn, added: 2.4, names: {"flash_attn_*func.alibi_slopes": ""}}
- {package: flash-attn, added: 2.6, names: {"flash_attn_*func.softcap": ""}}
- {package: flash-attn, removed: 2, names: {"flash_attn.*flash_attn_unpadded_*": the flash_attn_varlen functions, flash_attn.flash_attention: flash_attn.flash_attn_func}}

- package: detectron2
  added: 0.1.2
  names: {"detectron2.config*.configurable": "", "detectron2.evaluation*.CityscapesInstanceEvaluator": "",
          "detectron2.evaluation*.CityscapesSemSegEvaluator": "", "detectron2.layers*.CNNBlockBase": "",
          "detectron2.data*.RandomApply": "", "detectron2.data*.RandomRotation": ""}
- package: detectron2
  added: 0.2
  names: {"detectron2.data*.AugInput": "", "detectron2.data*.Augmentation": "", "detectron2.data*.StandardAugInput": "",
          "detectron2.data*.apply_augmentations": "", "detectron2.data*.build_augmentation": "",
          "detectron2.data*.build_batch_data_loader": "", "detectron2.layers*.nonzero_tuple": ""}
- package: detectron2
  added: 0.3
  names: {"detectron2.data*.AugmentationList": "", detectron2.projects: "", detectron2.utils.file_io: "",
          detectron2.modeling.FastRCNNOutputLayers: "", detectron2.modeling.roi_heads.MaskRCNNConvUpsampleHead: "",
          detectron2.modeling.roi_heads.FastRCNNConvFCHead: "", "detectron2.solver*.get_default_optimizer_params": "",
          "detectron2.structures*.pairwise_ioa": "", "detectron2.layers*.DepthwiseSeparableConv2d": ""}
- package: detectron2
  added: 0.4
  names: {"detectron2.engine*.default_writers": "", detectron2.engine.AMPTrainer: "",
          "detectron2.export*.TracingAdapter": "", "detectron2.export*.scripting_with_instances": "",
          detectron2.export.dump_torchscript_IR: "", "detectron2.solver*.LRMultiplier": "",
          "detectron2.solver*.WarmupParamScheduler": "", "detectron2.layers*.cross_entropy": "",
          detectron2.model_zoo.get_config: ""}
- package: detectron2
  added: 0.4.1
  names: {"detectron2.config*.LazyConfig": "", "detectron2.config*.LazyCall": "", detectron2.config.instantiate: "",
          "detectron2.engine*.create_ddp_model": "", "detectron2.data*.ResizeScale": "",
          "detectron2.data*.FixedSizeCrop": "", "detectron2.structures*.ROIMasks": ""}
- package: detectron2
  added: 0.6
  names: {"detectron2.engine*.BestCheckpointer": "", "detectron2.layers*.ciou_loss": "",
          "detectron2.layers*.diou_loss": "", "detectron2.layers*.shapes_to_tensor": "",
          "detectron2.layers*.CycleBatchNormList": "", "detectron2.solver*.reduce_param_groups": "",
          "detectron2.data*.RandomSubsetTrainingSampler": "", detectron2.data.ToIterableDataset: "",
          "detectron2.structures*.pairwise_point_box_distance": ""}
- package: detectron2
  removed: 0.1.2
  names: {detectron2.evaluation.CityscapesEvaluator: CityscapesInstanceEvaluator}
- package: detectron2
  removed: 0.2
  names: {detectron2.data.transforms.transform_gen: detectron2.data.transforms,
          detectron2.modeling.meta_arch.retinanet.permute_all_cls_and_box_to_N_HWA_K_and_concat: ""}
- package: detectron2
  removed: 0.3
  names: {detectron2.data.datasets.load_cityscapes_instances: detectron2.data.datasets.cityscapes,
          detectron2.data.datasets.register_coco.merge_to_panoptic: detectron2.data.datasets.coco_panoptic}
- package: detectron2
  removed: 0.4
  names: {detectron2.structures.rasterize_polygons_within_box: detectron2.structures.masks}
- package: detectron2
  removed: 0.4.1
  names: {detectron2.layers.batch_norm.AllReduce: fvcore.nn.distributed.differentiable_all_reduce}
- package: detectron2
  removed: 0.6
  names: {detectron2.structures.boxes.matched_boxlist_iou: matched_pairwise_iou}

- package: pytorch3d
  added: 0.2.0
  names: {"pytorch3d.structures*.Pointclouds": "", "pytorch3d.structures*.join_meshes_as_batch": "",
          "pytorch3d.ops*.knn_points": "", "pytorch3d.ops*.knn_gather": "", "pytorch3d.renderer*.PointsRenderer": "",
          "pytorch3d.renderer*.PointsRasterizer": "", "pytorch3d.renderer*.PointsRasterizationSettings": "",
          "pytorch3d.renderer*.AlphaCompositor": "", "pytorch3d.loss*.point_mesh_face_distance": ""}
- package: pytorch3d
  added: 0.2.5
  names: {"pytorch3d.renderer*.FoVPerspectiveCameras": "", "pytorch3d.renderer*.FoVOrthographicCameras": "",
          "pytorch3d.renderer*.PerspectiveCameras": "", "pytorch3d.renderer*.OrthographicCameras": "",
          "pytorch3d.renderer*.TexturesVertex": "", "pytorch3d.renderer*.TexturesUV": "",
          "pytorch3d.renderer*.TexturesAtlas": "", "pytorch3d.structures*.join_meshes_as_scene": "",
          pytorch3d.datasets: ""}
- package: pytorch3d
  added: 0.3.0
  names: {"pytorch3d.renderer*.PulsarPointsRenderer": "", "pytorch3d.transforms*.axis_angle_to_matrix": "",
          "pytorch3d.transforms*.matrix_to_rotation_6d": "", "pytorch3d.transforms*.rotation_6d_to_matrix": "",
          pytorch3d.vis: ""}
- package: pytorch3d
  added: 0.4.0
  names: {"pytorch3d.structures*.Volumes": "", "pytorch3d.io*.IO": "", "pytorch3d.renderer*.ImplicitRenderer": "",
          "pytorch3d.renderer*.VolumeRenderer": "", "pytorch3d.renderer*.RayBundle": "",
          "pytorch3d.transforms*.axis_angle_to_quaternion": "", "pytorch3d.transforms*.quaternion_to_axis_angle": ""}
- package: pytorch3d
  added: 0.5.0
  names: {"pytorch3d.renderer*.AmbientLights": "", "pytorch3d.transforms*.so3_exp_map": "",
          "pytorch3d.transforms*.se3_exp_map": "", "pytorch3d.transforms*.se3_log_map": "",
          "pytorch3d.utils*.cameras_from_opencv_projection": "", "pytorch3d.utils*.opencv_from_cameras_projection": ""}
- package: pytorch3d
  added: 0.6.0
  names: {"pytorch3d.ops*.ball_query": "", "pytorch3d.ops*.box3d_overlap": "",
          "pytorch3d.ops*.sample_farthest_points": ""}
- package: pytorch3d
  added: 0.6.2
  names: {"pytorch3d.renderer*.MeshRendererWithFragments": "", "pytorch3d.renderer*.NDCMultinomialRaysampler": "",
          "pytorch3d.renderer*.HarmonicEmbedding": "", "pytorch3d.transforms*.matrix_to_axis_angle": "",
          pytorch3d.implicitron: ""}
- package: pytorch3d
  removed: 0.1.1
  names: {"pytorch3d.renderer*.PhongShader": HardPhongShader,
          "pytorch3d.renderer*.SilhouetteShader": SoftSilhouetteShader,
          "pytorch3d.renderer*.TexturedPhongShader": SoftPhongShader}
- package: pytorch3d
  removed: 0.2.0
  names: {pytorch3d.ops.nn_points_idx: knn_points, pytorch3d.structures.join_meshes: join_meshes_as_batch}
- package: pytorch3d
  removed: 0.2.5
  names: {pytorch3d.renderer.TexturedSoftPhongShader: SoftPhongShader,
          pytorch3d.renderer.interpolate_face_attributes: pytorch3d.ops.interpolate_face_attributes}
- package: pytorch3d
  removed: 0.6.2
  names: {pytorch3d.common.types: pytorch3d.common.datatypes}

- package: mmcv
  removed: 2
  names: {mmcv.Config: mmengine.Config, mmcv.ConfigDict: mmengine.ConfigDict, mmcv.DictAction: mmengine.DictAction,
          mmcv.runner: mmengine.runner, mmcv.parallel: mmengine.model, mmcv.fileio: mmengine.fileio, mmcv.FileClient: mmengine.FileClient,
          mmcv.load: mmengine.load, mmcv.dump: mmengine.dump, mmcv.mkdir_or_exist: mmengine.mkdir_or_exist, mmcv.jit: "",
          mmcv.ProgressBar: mmengine.ProgressBar, mmcv.track_iter_progress: mmengine.track_iter_progress, mmcv.is_str: mmengine.is_str,
          mmcv.list_from_file: mmengine.list_from_file, mmcv.print_log: mmengine.print_log, mmcv.utils.Registry: mmengine.Registry,
          mmcv.utils.Config: mmengine.Config, mmcv.utils.build_from_cfg: mmengine.build_from_cfg, mmcv.utils.get_logger: mmengine.MMLogger,
          mmcv.utils.print_log: mmengine.print_log, mmcv.utils.TORCH_VERSION: mmengine.utils.dl_utils, mmcv.utils.registry: mmengine.registry,
          mmcv.utils.parrots_wrapper: mmengine.utils.dl_utils, "mmcv.cnn.*_init": mmengine.model, mmcv.cnn.MODELS: mmengine.MODELS,
          mmcv.utils.get_git_hash: mmengine.utils.get_git_hash, mmcv.utils.digit_version: mmengine.utils.digit_version,
          mmcv.utils.deprecated_api_warning: mmengine.utils.deprecated_api_warning, mmcv.utils.ConfigDict: mmengine.ConfigDict,
          mmcv.utils.DictAction: mmengine.DictAction, "mmcv.utils.to_*tuple": mmengine.utils, mmcv.is_list_of: mmengine.is_list_of,
          mmcv.is_tuple_of: mmengine.is_tuple_of, mmcv.scandir: mmengine.scandir, mmcv.track_progress: mmengine.track_progress,
          mmcv.track_parallel_progress: mmengine.track_parallel_progress, mmcv.check_file_exist: mmengine.check_file_exist,
          mmcv.digit_version: mmengine.digit_version, mmcv.collect_env: mmengine.utils.dl_utils, mmcv.Timer: mmengine.Timer,
          mmcv.engine: mmengine.runner, mmcv.onnx: mmdeploy, mmcv.tensorrt: mmdeploy,
          mmcv.cnn.CONV_LAYERS: mmengine.MODELS, mmcv.cnn.bricks.registry: mmengine.MODELS}
- {package: mmcv, added: 2, keep: ">=2.0.0,<2.2", names: {mmcv.transforms: ""}}
- package: mmdet
  removed: 3
  names: {mmdet.core: "mmdet.structures, mmdet.models.task_modules or mmdet.evaluation", mmdet.models.builder: mmdet.registry.MODELS,
          mmdet.models.build_detector: MODELS.build, mmdet.datasets.build_dataset: DATASETS.build, mmdet.datasets.builder: mmdet.registry,
          mmdet.datasets.pipelines: mmdet.datasets.transforms, mmdet.apis.show_result_pyplot: DetLocalVisualizer,
          mmdet.apis.train_detector: mmengine.runner.Runner, mmdet.apis.set_random_seed: mmengine.runner.set_random_seed,
          mmdet.apis.init_random_seed: mmengine.dist.sync_random_seed, mmdet.apis.multi_gpu_test: mmengine.runner.Runner,
          mmdet.apis.single_gpu_test: mmengine.runner.Runner, mmdet.datasets.build_dataloader: mmengine.runner.Runner,
          mmdet.datasets.DATASETS: mmdet.registry.DATASETS, mmdet.datasets.replace_ImageToTensor: "", mmdet.datasets.custom: "",
          mmdet.utils.get_root_logger: mmengine.MMLogger, mmdet.models.utils.builder: mmdet.registry.MODELS,
          mmdet.models.utils.transformer: mmdet.models.layers, mmdet.models.DETECTORS: mmdet.registry.MODELS,
          mmdet.models.HEADS: mmdet.registry.MODELS, mmdet.models.BACKBONES: mmdet.registry.MODELS}
- package: mmsegmentation
  removed: 1
  names: {mmseg.core: mmseg.evaluation or mmseg.structures, mmseg.ops: mmseg.models.utils, mmseg.apis.init_segmentor: init_model,
          mmseg.apis.inference_segmentor: inference_model, mmseg.apis.train_segmentor: mmengine.runner.Runner,
          mmseg.apis.set_random_seed: mmengine.runner.set_random_seed, mmseg.datasets.builder: mmseg.registry,
          mmseg.datasets.build_dataset: DATASETS.build, mmseg.datasets.pipelines: mmseg.datasets.transforms,
          mmseg.datasets.custom: mmseg.datasets.BaseSegDataset, mmseg.utils.get_root_logger: mmengine.MMLogger}
- {package: mmsegmentation, added: 1, names: {mmseg.registry: "", mmseg.structures: "", mmseg.apis.init_model: init_segmentor, mmseg.apis.inference_model: inference_segmentor}}
- package: mmpose
  removed: 1
  names: {mmpose.core: mmpose.evaluation or mmpose.structures, mmpose.apis.init_pose_model: init_model,
          mmpose.apis.inference_top_down_pose_model: inference_topdown, mmpose.apis.inference_bottom_up_pose_model: inference_bottomup}
- {package: mmpose, added: 1, names: {mmpose.registry: "", mmpose.structures: "", mmpose.apis.inference_topdown: "", mmpose.apis.init_model: init_pose_model, mmpose.apis.MMPoseInferencer: ""}}
- {package: mmrotate, added: 1, keep: ">=1.0.0rc0", names: {mmrotate.structures: "", mmrotate.registry: "", mmrotate.utils.register_all_modules: ""}}
- {package: mmrotate, removed: 1, names: {mmrotate.core: mmrotate.structures}}
- {package: mmdet3d, added: 1.1, names: {mmdet3d.structures: mmdet3d.core, mmdet3d.registry: ""}}
- {package: mmocr, removed: 1, names: {mmocr.utils.ocr: mmocr.apis.MMOCRInferencer, mmocr.core: ""}}
- {package: mmocr, added: 1, names: {mmocr.apis.MMOCRInferencer: "", mmocr.registry: ""}}
- {package: mmaction2, removed: 1, names: {mmaction.core: mmaction.evaluation, mmaction.datasets.pipelines: mmaction.datasets.transforms}}
- {package: mmdet3d, removed: 1.1, keep: ==1.0.0rc6, names: {mmdet3d.core: mmdet3d.structures, mmdet3d.models.build_model: MODELS.build}}
- {package: mmdet, removed: 2.8, names: {mmdet.ops: mmcv.ops}}
- {package: mmdet, removed: 2, names: {mmdet.apis.init_dist: mmcv.runner.init_dist, mmdet.core.coco_eval: dataset.evaluate, mmdet.core.results2json: dataset.results2json}}
- {package: mmdet, added: 3, names: {mmdet.registry: "", mmdet.structures: "", mmdet.apis.DetInferencer: ""}}

- package: python
  removed: 3.10
  names: {collections.Mapping: collections.abc.Mapping, collections.MutableMapping: collections.abc.MutableMapping,
          collections.Iterable: collections.abc.Iterable, collections.Sequence: collections.abc.Sequence,
          collections.Callable: collections.abc.Callable, collections.MutableSet: collections.abc.MutableSet}
- package: python
  removed: 3
  names: {cPickle: pickle, cStringIO: io, StringIO: io, urllib2: urllib.request, urlparse: urllib.parse, Queue: queue,
          ConfigParser: configparser, __builtin__: builtins, dict.iteritems: items, dict.has_key: the operator in,
          itertools.izip: zip}
- {package: python, removed: 3.9, names: {fractions.gcd: math.gcd, "*Element.getchildren": list(element)}}
- {package: python, removed: 3.8, names: {time.clock: time.perf_counter}}
- {package: python, removed: 3.11, names: {inspect.getargspec: inspect.getfullargspec, inspect.formatargspec: inspect.signature}}
- {package: python, removed: 3.12, names: {imp: importlib, configparser.SafeConfigParser: ConfigParser}}
- {package: python, removed: 3.13, names: {cgi: the legacy-cgi package, imghdr: the filetype package}}
- {package: python, added: 3.7.2, names: {typing.OrderedDict: collections.OrderedDict}}
- {package: python, added: 3.8, names: {typing.TypedDict: typing_extensions, typing.Final: typing_extensions, math.prod: "", math.comb: "",
    typing.Literal: typing_extensions, typing.Protocol: typing_extensions, importlib.metadata: importlib_metadata, functools.cached_property: ""}}
- {package: python, added: 3.9, names: {functools.cache: functools.lru_cache, typing.Annotated: typing_extensions}}
- {package: python, added: 3.10, names: {typing.TypeAlias: typing_extensions, typing.ParamSpec: typing_extensions, itertools.pairwise: ""}}
- {package: python, added: 3.11, names: {typing.Self: typing_extensions, enum.StrEnum: "", tomllib: the tomli package}}
