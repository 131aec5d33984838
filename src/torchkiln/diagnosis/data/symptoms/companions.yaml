# Libraries that projects use beside torch, and the ways in which their versions show.

- code: package-missing
  examples: |
    AttributeError: module layoutparser <<has no attribute EfficientDetLayoutModel>>
    AttributeError: module layoutparser <<has no attribute PaddleDetectionLayoutModel>>
    AttributeError: module layoutparser <<has no attribute TesseractAgent>>
    AttributeError: module layoutparser <<has no attribute GCVAgent>>
  unlike: 'AttributeError: module layoutparser has no attribute Layuot'
  cause: layoutparser offers that class only if the package behind it is installed, and old releases do not have it.
  fix: |
    {pip} --upgrade "layoutparser[effdet]"  # or [paddledetection], [tesseract] or [gcv]
    In a notebook, restart the kernel afterwards.
  source: layoutparser

- code: package-version-conflict
  examples: |
    ValueError: The checkpoint has model type `later` but <<Transformers does not recognize this architecture>>.
    Exception: <<data did not match any variant of untagged enum>> ModelWrapper at line 9 column 3
    ValueError: <<`rope_scaling` must be a dictionary with>> two fields
    ValueError: Tokenizer class LaterTokenizer <<does not exist or is not currently imported>>.
  unlike: Transformers recognizes this architecture.
  cause: The model is newer than the installed transformers and tokenizers.
  fix: '{pip} --upgrade transformers tokenizers'
  source: transformers and tokenizers

- code: package-version-conflict
  examples: |
    gradio_client/utils.py ¶ TypeError: <<argument of type 'bool' is not iterable>>
    gradio_client.utils.<<APIInfoParseError>>: Cannot parse schema True
  unlike: "TypeError: argument of type 'bool' is not iterable"
  mentions: [gradio, 'if "const" in schema']
  cause: This gradio cannot read the schemas that newer releases of pydantic write.
  fix: |
    {pin:pydantic<2.11}
    Or update gradio.
  source: gradio_client

- code: package-version-conflict
  examples: |
    PydanticSchemaGenerationError: Unable to generate pydantic-core <<schema for <class 'starlette.requests.Request'>>>.
  unlike: "Unable to generate pydantic-core schema for <class 'app.Box'>"
  cause: This gradio is older than the installed FastAPI, and does not work with it.
  fix: |
    {pin:fastapi<0.113}
    Or update gradio.
  source: pydantic, under gradio

- code: removed-api
  examples: |
    pydantic.errors.<<PydanticImportError>>: `BaseSettings` has been moved to the `pydantic-settings` package.
    PydanticUserError: If you use `@root_validator` with pre=False you <<MUST specify `skip_on_failure=True`>>.
  unlike: import pydantic
  cause: This code was written for the first major version of pydantic.
  fix: |
    {pin:pydantic<2}
    Or update the package that raised this.
  source: pydantic

- code: package-version-conflict
  examples: |
    ImportError: cannot import name 'guidedFilter' from '<<cv2.ximgproc>>'
    AttributeError: module '<<cv2' has no attribute>> 'xfeatures2d'
    ImportError: ERROR: <<recursion is detected during loading of "cv2">> binary extensions.
  unlike: "AttributeError: module 'cv2' has no attribute 'imreed'"
  line: 'Error.*(?:ximgproc|xfeatures2d|aruco|legacy|optflow|Tracker\w+_create|recursion)|(?i:cannot import name)'
  cause: >-
    OpenCV's packages share one folder. Here they have overwritten each other, or the installed one lacks the contrib
    modules.
  fix: |
    python -m pip uninstall -y opencv-python opencv-python-headless opencv-contrib-python opencv-contrib-python-headless
    {pip} opencv-contrib-python
  source: OpenCV

- code: removed-api
  examples: |
    _, contours, _ = <<cv2.findContours(>>mask, mode, method) ¶ ValueError: not enough values to unpack (expected 3, got 2)
  unlike: contours, _ = cv2.findContours(mask, mode, method)
  after: .{0,200}values to unpack
  cause: findContours gives three values in OpenCV 3, and two in the other versions.
  fix: 'In the code, write: contours, hierarchy = cv2.findContours(...)[-2:]'
  source: OpenCV

- code: removed-api
  severity: warning
  rank: guess
  examples: |
    cv2.error: Bad argument in function 'rectangle' ¶ Can't parse 'pt1'. <<Sequence item with index 0 has a wrong type>>
    TypeError: '<<numpy.float64' object cannot be interpreted as an integer>>
  unlike: The sequence has a wrong type.
  cause: Older releases of OpenCV and NumPy took a float for an integer. If the code once worked, it was written for one of those.
  fix: Put int() round the value at that line. If the line is in pycocotools, update pycocotools.
  source: OpenCV and NumPy

- code: numpy-incompatible
  examples: |
    ValueError: <class 'numpy.random._mt19937.MT19937'> <<is not a known BitGenerator module>>.
  unlike: BitGenerator
  cause: The file was pickled under a newer major version of NumPy than the installed one.
  fix: Load it with the NumPy that saved it, and save only the weights again.
  source: NumPy

- code: numpy-incompatible
  rank: effect
  examples: |
    ValueError: <<Object arrays cannot be loaded when allow_pickle=False>>
  unlike: np.load(path, allow_pickle=False)
  severity: warning
  cause: The file holds pickled objects, which NumPy once loaded unasked.
  fix: If you trust the file, give np.load allow_pickle=True.
  source: NumPy

- code: missing-cuda-library
  rank: effect
  notice: true
  examples: |
    <<Failed to create CUDAExecutionProvider>>. Require cuDNN 9.* and CUDA 12.*
    <<Failed to load library libonnxruntime_providers_cuda>>.so with error
    RuntimeError: CUDA_PATH is set but <<CUDA wasn't able to be loaded>>.
    LoadLibrary failed with error 126 when trying to load "<<onnxruntime_providers_cuda.dll>>"
  unlike: Using CUDAExecutionProvider
  cause: onnxruntime-gpu does not find the CUDA and cuDNN that it was built for.
  fix: Take the onnxruntime-gpu that was built for the major versions of torch's CUDA and cuDNN, and import torch before it.
  source: ONNX Runtime

- code: package-missing
  rank: effect
  notice: true
  examples: |
    UserWarning: Specified provider 'CUDAExecutionProvider' <<is not in available provider names>>.
  unlike: 'Available providers: CUDAExecutionProvider'
  cause: The installed ONNX Runtime is the one for the CPU, or that one has overwritten onnxruntime-gpu.
  fix: python -m pip uninstall -y onnxruntime onnxruntime-gpu && {pip} onnxruntime-gpu
  source: ONNX Runtime

- code: removed-api
  examples: |
    ValueError: Since ORT 1.9, you are <<required to explicitly set the providers parameter>> when instantiating InferenceSession.
  unlike: providers=["CPUExecutionProvider"]
  cause: This ONNX Runtime must be told where to run, and the code was written for one that chose by itself.
  fix: Give InferenceSession providers=["CUDAExecutionProvider", "CPUExecutionProvider"].
  source: ONNX Runtime

- code: export-unsupported
  examples: |
    <<The engine plan file is>> not compatible with this version of TensorRT
    Serialization assertion failed. <<Version tag does not match>>.
  unlike: The engine was loaded.
  cause: A TensorRT engine runs only with the TensorRT and the kind of GPU that built it.
  fix: Build the engine again from the ONNX file, on this machine.
  source: TensorRT

- code: package-version-conflict
  severity: warning
  rank: guess
  examples: |
    <<RuntimeError: Unknown model (>>vit_later_patch16_224)
  unlike: Unknown model type
  cause: This timm has no model of that name. It is of another version, or the project's module that registers it was not imported.
  fix: Install the timm that the project names. timm.list_models() shows the names that this one has.
  source: timm

- code: package-version-conflict
  examples: |
    TypeError: Type parameter +_R_co <<without a default follows type parameter with a default>>
    File "typing.py", line 9, in __subclasscheck__ ¶ pydantic/fields.py ¶ TypeError: <<issubclass() arg 1 must be a class>>
  unlike: 'TypeError: issubclass() arg 1 must be a class'
  mentions: [pydantic, Type parameter]
  cause: typing_extensions and the package that uses it are from different times.
  fix: '{pip} --upgrade typing_extensions, and update the package in the traceback, as a rule pydantic.'
  source: typing_extensions

- code: package-version-conflict
  severity: warning
  rank: guess
  notice: true
  examples: |
    ** <<fvcore version of PathManager will be deprecated soon>>. **
  unlike: from iopath.common.file_io import PathManager
  cause: This detectron2 is older than the installed fvcore. The notice itself does no harm.
  fix: To be rid of it, update detectron2, or take the fvcore of its time.
  source: fvcore

- code: abi-mismatch
  rank: guess
  examples: |
    TypeError: fwd(): <<incompatible function arguments>>. The following argument types are supported: ¶ 1. (arg0: torch.Tensor)
  unlike: 'TypeError: draw(): incompatible function arguments. The following argument types are supported: ¶ 1. (arg0: int)'
  after: .{0,120}(?:torch\.|at::)Tensor
  severity: warning
  cause: >-
    The Python code and a compiled extension do not agree on a function's arguments. As a rule the extension is of
    another version, or is another project's fork of the same name.
  fix: Uninstall the extension, delete its build/, and install the version or the copy that this project brings.
  source: pybind11

- code: package-version-conflict
  severity: warning
  examples: |
    ValueError: <<Anchors should be Tuple[Tuple[int]]>> because each feature map could potentially have different sizes
  unlike: 'ValueError: Expected target boxes to be a tensor of shape [N, 4]'
  cause: >-
    The AnchorGenerator has another number of size tuples than the backbone has feature maps. Early releases of
    torchvision let that pass, so old projects fail on it.
  fix: Give `sizes` and `aspect_ratios` one tuple for each feature map, or take the torchvision that the project names.
  source: torchvision's AnchorGenerator

- code: package-version-conflict
  examples: |
    SyntaxError: <<Failed to format the config file>>, please check the syntax of:
  unlike: 'SyntaxError: There are syntax errors in config file'
  cause: mmengine formats its config with yapf, and old releases of it call yapf in a way that 0.40.2 no longer takes.
  fix: |
    {pip} "yapf==0.40.1"
    Or update mmengine. If it stays, the config holds an object that cannot be written as text.
  source: mmengine's Config

- code: package-version-conflict
  examples: |
    with autocast(dtype=self.precision): ¶ TypeError: __init__() got an <<unexpected keyword argument 'dtype'>>
  unlike: "x = Layer(dtype=a) ¶ TypeError: __init__() got an unexpected keyword argument 'dtype'"
  before: autocast\(.{1,120}
  cause: autocast takes a dtype from torch 1.10 on, and an older torch is installed.
  fix: |
    {pin:torch>=1.10}
    Then build detectron2 and any other extension again. Or take dtype out of that call.
  source: torch.cuda.amp

- code: package-version-conflict
  severity: warning
  examples: |
    ValueError: <<Expected tensor to be a tensor image of size (C, H, W)>>. Got tensor.size() = torch.Size([32, 3, 120, 120]).
  unlike: 'ValueError: Expected tensor to be a tensor image of size (..., C, H, W). Got tensor.size() = torch.Size([28, 28])'
  after: \. Got tensor\.size\(\) = torch\.Size\(\[(?:\d+, ?){3}
  cause: Normalize was given a batch, and this old torchvision takes only one picture at a time.
  fix: 'Normalize each picture alone, or update: {newest_torch}'
  source: torchvision.transforms

- code: package-version-conflict
  severity: warning
  examples: |
    TypeError: <<img should be PIL Image. Got <class 'torch.Tensor>>'>
    <<AssertionError: img should be PIL Image>>
  unlike: "TypeError: img should be PIL Image. Got <class 'numpy.ndarray'>"
  cause: A transform was given a tensor. Most take one only from torchvision 0.8 on; otherwise it stands after ToTensor by mistake.
  fix: &before_to_tensor |
    Put that transform before ToTensor.
    Or, if the code is a published project's: {pin:torchvision>=0.8}
  source: torchvision.transforms

- code: package-version-conflict
  severity: warning
  examples: |
    TypeError: '<<DataContainer' object is not>> subscriptable
    AttributeError: '<<DataContainer' object has no attribute>> 'size'
  unlike: 'TypeError: ''Container'' object is not subscriptable'
  cause: >-
    mmcv's wrapper did not unpack a batch. The model is not inside MMDataParallel, or runs on the CPU, or this mmcv is
    older than this torch.
  fix: |
    Wrap the model in MMDataParallel, or take .data[0] of each field. If the code is unchanged, take the mmcv-full and torch that its project names.
  source: mmcv

- code: checkpoint-path
  severity: warning
  rank: guess
  examples: |
    The model and loaded <<state dict do not match exactly>>
    RuntimeError: <<No state_dict found in checkpoint file>> weights.pth
  notice: true
  lacks: [Traceback]
  unlike: The keys match exactly.
  cause: >-
    The checkpoint's keys are not the model's. That is as it should be when training starts from a backbone. Otherwise
    it is for another config or version.
  fix: |
    For inference, use the config that the checkpoint was trained with, in the version of the library that it is from.
  source: mmcv and mmengine

- code: package-version-conflict
  severity: warning
  rank: guess
  examples: |
    ValueError: train_dataloader, train_cfg, and optim_wrapper <<should be either all None or not None>>
  unlike: Either is None.
  cause: >-
    The config lacks a part that mmengine's runner needs. As a rule it was written for the generation before mmengine.
  fix: Take a config from the installed version, or install the versions that the config's project names.
  source: mmengine

- code: toolkit-missing
  examples: |
    numba.cuda.cudadrv.error.<<NvvmSupportError>>: libNVVM cannot be found.
  unlike: NVVM is supported.
  cause: numba compiles CUDA code with the toolkit's NVVM, and does not find it. torch does not bring it.
  fix: '{toolkit}'
  source: numba

- code: driver-too-old
  examples: |
    LinkerError: [222] Call to cuLinkAddData results in <<CUDA_ERROR_UNSUPPORTED_PTX_VERSION>>
  unlike: PTX version 7.8
  cause: The toolkit that compiled this kernel is newer than the driver.
  fix: Update the driver, or take a toolkit no newer than the CUDA Version that nvidia-smi shows.
  source: the CUDA driver

- code: cuda-mismatch
  severity: warning
  rank: guess
  examples: |
    ImportError: <<Failed to import CuPy>>.
    <<cupy.cuda.compiler.CompileException>>: nvrtc: error
  lacks: [cannot open shared object]
  unlike: CuPy is imported.
  cause: CuPy does not load or cannot compile. As a rule it is for another CUDA than the installed one.
  fix: |
    Uninstall every cupy that pip lists, and install the one for the major version of torch's CUDA, such as cupy-cuda12x.
  source: CuPy

- code: out-of-memory
  examples: |
    RuntimeError: src/indice.cu 125 <<cuda execution failed with error 2>>
  unlike: cuda execution failed with error 209
  cause: The GPU's memory ran out.
  fix: Use a smaller batch or fewer voxels. Run nvidia-smi to see whether another process holds the memory.
  source: spconv

- code: gpu-arch-unsupported
  examples: |
    RuntimeError: src/indice.cu 125 <<cuda execution failed with error 209>>
    RuntimeError: src/indice.cu 60 <<cuda execution failed with error 98>>
  unlike: cuda execution failed with error 700
  cause: spconv was compiled for other GPUs than this one.
  fix: Take the spconv-cuXYZ of torch's CUDA, or compile it again where this GPU is visible.
  source: spconv

- code: removed-api
  examples: |
    TypeError: '<<MultiPolygon' object is not iterable>>
    TypeError: '<<GeometryCollection' object is not iterable>>
    TypeError: '<<MultiLineString' object is not iterable>>
    TypeError: object of type '<<MultiPolygon' has no len>>()
  unlike: 'TypeError: ''Point'' object is not iterable'
  cause: From 2, shapely does not let code loop over a geometry of several parts.
  fix: |
    In the code, loop over its .geoms.
    Or: {pin:shapely<2}
  source: shapely

- code: protobuf-incompatible
  examples: |
    TypeError: <<Couldn't build proto file into descriptor pool>>: duplicate file name
  unlike: Built the proto file.
  cause: Two packages register the same message with protobuf's compiled part, which refuses that.
  fix: '{export:PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION=python}'
  source: protobuf

- code: numpy-incompatible
  severity: warning
  rank: guess
  examples: |
    OverflowError: Python integer 256 <<out of bounds for uint8>>
    OverflowError: Python integer -1 <<out of bounds for uint>>64
    OverflowError: Python integer 300 <<out of bounds for int>>8
    TypeError: <<only 0-dimensional arrays can be converted to Python scalars>>
  unlike: 'IndexError: index 9 is out of bounds for axis 0'
  cause: >-
    NumPy 2 refuses a conversion that earlier releases made unasked. If the code once worked, it was written for one of
    those.
  fix: |
    At that line, convert the value with int() or .item().
    Or: {pin:numpy<2}
  source: NumPy

- code: import-failed
  severity: warning
  rank: guess
  examples: |
    hydra.errors.InstantiationException: <<Error locating target>> 'app.model.Net'
  after: (?P<name>[\w.]{0,120}\w)
  unlike: Locating the target
  cause: >-
    The config names {name}, and its import failed. The module is not installed or on the path, or one of its own
    imports fails.
  fix: 'To see the error: {export:HYDRA_FULL_ERROR=1}'
  source: hydra

- code: package-version-conflict
  examples: |
    AttributeError: 'PathManagerBase' object has no <<attribute 'set_strict_kwargs_checking'>>
    AttributeError: 'PathManager' object has no <<attribute 'set_logging'>>
  unlike: 'AttributeError: ''PathManager'' object has no attribute ''opn'''
  cause: The installed iopath or fvcore is older than this code.
  fix: '{pip} --upgrade fvcore "iopath<0.1.10"'
  source: iopath

- code: checkpoint-path
  severity: warning
  rank: guess
  examples: |
    ConstructorError: <<could not determine a constructor for the tag>> 'tag:yaml.org,2002:python/tuple'
    yaml.constructor.ConstructorError: <<while constructing a Python instance>>
  unlike: a constructor for the class
  cause: >-
    The config holds Python objects, which a safe loader refuses. As a rule a program wrote it, with an older PyYAML or
    another loader.
  fix: Take the config from the project's repository, or remove those !!python tags from the file.
  source: PyYAML

- code: broken-install
  severity: warning
  rank: guess
  examples: |
    RuntimeError: <<Cannot find callable>> resnet in hubconf
  after: \w+ in hubconf
  unlike: Found a callable.
  cause: >-
    The repository that torch.hub has in its cache has no such entry. It is out of date or of another branch, or the
    name has a slip.
  fix: Give torch.hub.load force_reload=True, and the branch or tag that has the model.
  source: torch.hub

- code: package-version-conflict
  severity: warning
  rank: guess
  examples: |
    width, height = img.size ¶ TypeError: <<cannot unpack non-iterable builtin_function_or_method>> object
  unlike: 'TypeError: cannot unpack non-iterable int object'
  cause: >-
    As a rule, code for Pillow's pictures read the size of a tensor. torchvision's transforms take tensors only from 0.8
    on.
  fix: *before_to_tensor
  source: torchvision.transforms
