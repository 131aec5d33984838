# Messages that say too little by themselves. They count only where no other row explains the log.

- code: numpy-incompatible
  rank: guess
  examples: |
    `np.float` <<was a deprecated alias for the builtin>> `float`.
  unlike: 'DeprecationWarning: `np.bool` is a deprecated alias for the builtin `bool`.'
  cause: NumPy $NUMPY_WITHOUT_ALIASES removed aliases such as np.bool and np.float, which this code still uses.
  fix: |
    {pin:numpy<$NUMPY_WITHOUT_ALIASES}
    Or, in the code, use Python's own bool, int and float.
  source: NumPy

- code: package-version-conflict
  rank: guess
  look_up: true
  examples: |
    File "/env/site-packages/peft/config.py", line 9, in <module> ¶ ModuleNotFoundError: <<No module named>> 'transformers.cache_tools'
  unlike: 'File "train.py", line 9, in <module> ¶ ModuleNotFoundError: No module named ''utils.boxes'''
  after: (?P<name>[\w.]*\w)
  source: Python

- code: package-version-conflict
  rank: guess
  look_up: true
  examples: |
    File "/env/site-packages/peft/config.py", line 9, in <module> ¶ ImportError: <<cannot import name>> 'Cache' from 'transformers'
  unlike: 'File "train.py", line 9, in <module> ¶ ImportError: cannot import name ''Boxes'' from ''utils'''
  after: (?P<name>\w+) from (?P<owner>(?!partially)[\w.]*\w)
  source: Python

- code: package-version-conflict
  rank: guess
  look_up: true
  examples: |
    File "/env/site-packages/timm/layers.py", line 9, in <module> ¶ AttributeError: module 'torch' <<has no attribute>> 'frobnicate'
  unlike: 'File "train.py", line 9, in <module> ¶ AttributeError: module ''utils'' has no attribute ''frobnicate'''
  before: module (?P<owner>[\w.]+)
  after: (?P<name>\w+)
  source: Python

- code: package-version-conflict
  rank: guess
  look_up: true
  examples: |
    from pytorch3d.renderer import (Later, ¶ ImportError: <<cannot import name>> 'Later'
    ----> 5 from pytorch3d.renderer import ( ¶ 6 look_at, ¶ ImportError: <<cannot import name>> 'Later'
  unlike: "from app.boxes import Later ¶ ImportError: cannot import name 'Later'"
  before: 'from (?P<owner>[\w.]+) import (?:(?!import |-> ).){1,240} ImportError:'
  after: (?P<name>\w+)\b(?! from)
  source: Python 3.6

- code: cuda-mismatch
  rank: guess
  examples: |
    detectron2 0.6+cu102 ¶ torch 1.10.0+cu113 ¶ <<Segmentation fault>> (core dumped)
    detectron2 0.6+cu102 ¶ torch 1.10.0+cu113 ¶ RuntimeError: CUDA error: <<CUBLAS_STATUS_>>EXECUTION_FAILED
    detectron2 0.6+cu102 ¶ torch 1.10.0+cu113 ¶ RuntimeError: cuDNN error: <<CUDNN_STATUS_>>EXECUTION_FAILED
    detectron2 0.6+cu102 ¶ torch 1.10.0+cu113 ¶ RuntimeError: CUDA error: an <<illegal memory access>> was encountered
  unlike: detectron2 0.6+cu113 ¶ torch 1.10.0+cu113 ¶ Segmentation fault (core dumped)
  confirm: [extension_torch, extension_cuda, torchvision_pair, architectures]
  source: detectron2's INSTALL.md

- code: removed-api
  rank: guess
  examples: |
    2 <<errors detected in the compilation of>> "csrc/ms_deform_attn_cuda.cu".
  unlike: 2 errors detected in the compilation of "csrc/mine.cu".
  before: \b2
  after: .{0,300}ms_deform_attn_cuda\.cu
  cause: As a rule, these two errors are calls that pass tensor.type() to AT_DISPATCH, which newer releases of torch refuse.
  fix: In ms_deform_attn_cuda.cu, write value.scalar_type() for value.type() in both AT_DISPATCH calls.
  source: nvcc; IDEA-Research/GroundingDINO thread 402

- code: cuda-mismatch
  rank: guess
  examples: |
    torch 1.9.0+cu111 ¶ Cuda compilation tools, release 9.1 ¶ RuntimeError: <<Error compiling objects for extension>>
    torch 1.9.0+cu111 ¶ Cuda compilation tools, release 9.1 ¶ error: command '/usr/bin/<<nvcc' failed with exit>> status 1
    torch 1.9.0+cu111 ¶ Cuda compilation tools, release 9.1 ¶ error: command '<<nvcc.exe' failed with exit>> status 1
    torch 1.9.0+cu111 ¶ Cuda compilation tools, release 9.1 ¶ <<ninja: build stopped>>: subcommand failed.
  unlike: 'torch 1.9.0+cu111 ¶ Cuda compilation tools, release 11.3 ¶ RuntimeError: Error compiling objects for extension'
  confirm: [toolkit_cuda]
  suspect: [host_compiler, nvcc_for_gpu]
  source: torch.utils.cpp_extension and setuptools

- code: compile-error
  rank: guess
  examples: |
    /env/site-packages/torch/include/ATen/core/boxing.h:41:103: <<error>>: expected primary-expression before '>' token
  unlike: "src/my_kernel.cpp:41:10: error: expected primary-expression before '>' token"
  before: '(?:torch[/\\]include|/include/c\+\+|MSVC[/\\][\d.]+[/\\]include|/c\+\+/v1)[/\\]\S+?[:(]\d+(?:[:,]\d+)?\)? ?:'
  after: '(?: ?C\d+)?: (?!static.assert)'
  cause: >-
    The compiler fails inside torch's or the standard library's own headers. That means that the compiler, nvcc and
    torch are not of one time.
  fix: "Use the toolkit of torch's CUDA, and a host compiler that it supports: {gcc}"
  source: gcc, clang, nvcc and MSVC

- code: package-version-conflict
  rank: guess
  examples: |
    Building wheel for ops ¶ csrc/ops.cpp:41:10: <<error>>: 'class at::Tensor' has no member named 'old_name'
    Building CXX object ops.o ¶ ops.cc:25:23: <<error>>: no matching function for call to 'at::Tensor::old_name() const'
  unlike: "csrc/ops.cpp:41:10: error: 'class Box' has no member named 'old_name'"
  after: '(?: ?C\d+)?: (?:(?:class|struct|namespace) (?:at|c10|torch)\b\S* has no member|no member named \w+ in (?:namespace )?(?:at|c10|torch)\b|\w+:? is not a member of (?:at|c10|torch)\b|no matching function for call to (?:at|c10|torch|caffe2)::)'
  mentions: [Building wheel for, Building CXX object, Failed to build, site-packages/torch/include]
  cause: >-
    The C++ code of {package:the extension} uses a part of torch that the installed version does not have, so it was
    written for another torch.
  fix: Install the torch that its README names, or a release of it from the time of this torch.
  source: gcc, clang, nvcc and MSVC

- code: build-tool-missing
  rank: guess
  notice: true
  examples: |
    UserWarning: <<Error checking compiler version for cl>>: [WinError 2] The system cannot find the file specified
  unlike: 'Checking compiler version for cl: 19.29'
  lacks: [cl.exe /c, HostX86, HostX64]
  cause: torch does not find Visual Studio's C++ compiler (MSVC) on PATH.
  fix: |
    Install Visual Studio's Build Tools with the C++ workload, and build from its x64 Native Tools prompt, after: set DISTUTILS_USE_SDK=1
  source: torch.utils.cpp_extension

- code: export-unsupported
  rank: guess
  examples: |
    File "/env/site-packages/torch/onnx/symbolic_opset9.py", line 1922, in to ¶ Key<<Error>>: 'Undefined'
  unlike: 'File "/env/site-packages/torch/onnx/utils.py", line 503, in _model_to_graph ¶ File "/w/model.py", line 12, in forward ¶ KeyError: ''image'''
  after: ':'
  frame: torch/onnx/|detectron2/export/
  cause: The exporter itself failed on this model, with these versions.
  fix: |
    Export with opset_version=16, which needs torch $TORCH_WITH_OPSET_16 or later.
    For detectron2, export by tracing: export_model.py --export-method tracing --format torchscript (or onnx)
  source: torch.onnx and detectron2's exporter

- code: torchvision-mismatch
  severity: warning
  rank: guess
  examples: |
    UserWarning: <<Failed to load image Python extension>>: Could not find module 'image.pyd'
  unlike: "UserWarning: Failed to load image Python extension: 'libjpeg.so.8: cannot open shared object file'"
  unless: libjpeg\.|libpng\d*\.
  cause: >-
    torchvision's picture reader does not load, often because torchvision was built for another torch. Only
    torchvision.io needs it.
  fix: '{reinstall_torch}'
  source: torchvision

- code: gpu-not-visible
  severity: warning
  rank: guess
  examples: |
    <<No CUDA runtime is found>>, using CUDA_HOME='/usr/local/cuda'
  unlike: 'CUDA runtime version: No CUDA'
  notice: true
  cause: torch sees no GPU here. An extension that is built now gets no CUDA kernels unless it is told to.
  fix: '{export:FORCE_CUDA=1 {arch_list}}'
  source: torch.utils.cpp_extension

- code: build-tool-missing
  rank: guess
  examples: |
    CalledProcessError: Command '['gcc', 'main.c', '-I/env/triton/include', '-lcuda']' <<returned non-zero exit status>> 1.
  unlike: "CalledProcessError: Command '['gcc', 'main.c']' returned non-zero exit status 1."
  line: triton.*-lcuda|-lcuda.*triton
  cause: >-
    Triton compiles a small helper when first used, and the compiler failed. As a rule it lacks Python's headers or
    libcuda.so.
  fix: |
    sudo apt-get install build-essential python3-dev  # for a Python that is not the system's default, its own -dev package
    If it still fails, run the quoted command by hand to see the compiler's error.
    Or run without compiling: {export:TORCHDYNAMO_DISABLE=1}
  source: Triton

- code: cuda-mismatch
  rank: guess
  examples: |
    RuntimeError: GET was <<unable to find an engine to execute this computation>>
    RuntimeError: cuDNN error: <<CUDNN_STATUS_NOT_INITIALIZED>>
  unlike: 'RuntimeError: cuDNN error: CUDNN_STATUS_BAD_PARAM'
  cause: cuDNN could not start. As a rule another cuDNN hides torch's own, or the GPU's memory is full.
  fix: |
    unset LD_LIBRARY_PATH  # and check with nvidia-smi that memory is free
    If that does not help: {reinstall_torch}
  source: torch's cuDNN backend

- code: gpu-not-visible
  rank: guess
  examples: |
    UserWarning: <<Can't initialize NVML>>
  unlike: 'NVML version: 12.550'
  cause: >-
    torch cannot reach the NVIDIA driver: there is none, or a container was started without the GPU or has lost it.
  fix: '{show_the_gpu}'
  source: torch.cuda

- code: compile-error
  rank: guess
  examples: |
    /usr/local/cuda/include/thrust/system/cuda/detail/util.h(206): <<error>>: expected a ";"
  unlike: 'src/thrust_ops.cu(206): error: expected a ";"'
  before: '(?:include|cub-[\d.]+)[/\\](?:thrust|cub)[/\\]\S+\(\d+\):'
  after: ': (?:expected|this declaration|namespace|identifier|invalid combination)'
  cause: The compiler fails inside the headers of Thrust or CUB. As a rule, a separate copy of CUB hides the toolkit's.
  fix: |
    Remove the variable CUB_HOME, and conda's nvidiacub if it is installed. Then delete build/ and build again.
  source: nvcc; facebookresearch/pytorch3d thread 1206

- code: abi-mismatch
  severity: warning
  rank: guess
  examples: |
    <<segmentation fault>> (core dumped)  python -c 'import mmcv.ops'
  unlike: Segmentation fault (core dumped)
  of: (?!torch$|cv2$).+
  cause: The process crashed. A usual reason is that {package} was compiled for another torch or CUDA, or by an old gcc.
  fix: |
    See where it crashes: python -X faulthandler. If that is in {package}:
    {rebuild}
  source: the shell; open-mmlab/mmcv thread 1601

- code: device-unsupported
  rank: guess
  examples: |
    <<Illegal instruction (core dumped)>>
  unlike: 'RuntimeError: CUDA error: an illegal instruction was encountered'
  cause: >-
    A compiled library uses an instruction that this processor lacks, such as AVX, or one that an emulator does not
    have.
  fix: |
    See which: python -X faulthandler, then take an older build of it, or compile it on this machine.
    On a Jetson: export OPENBLAS_CORETYPE=ARMV8
  source: the shell

- code: abi-mismatch
  rank: guess
  examples: |
    OSError: <<Could not load this library>>: /env/site-packages/torchaudio/lib/libtorchaudio.so
  unlike: 'OSError: Could not load this image: a.jpg'
  cause: The compiled part of {package:an extension} does not load. As a rule it was built for another torch.
  fix: '{rebuild}'
  source: torch.ops.load_library

- code: download-failed
  rank: guess
  examples: |
    File "/env/site-packages/torch/hub.py", line 611, in download_url_to_file ¶ <<urllib.error.>>URLError: <urlopen error [Errno -3] Temporary failure in name resolution>
  unlike: 'File "scrape.py", line 9, in main ¶ urllib.error.URLError: <urlopen error timed out>'
  mentions: [download_url_to_file, iopath/common/download, 'iopath\common\download', fvcore/common/download, load_state_dict_from_url]
  after: (?:URL|HTTP|ContentTooShort)Error
  cause: >-
    The weights could not be downloaded: the network, a proxy or a certificate is in the way, or the address is gone.
  fix: |
    Download the file another way, and give its path in place of the address.
    Behind a proxy, set HTTPS_PROXY. For a certificate error: {pip} certifi, and set SSL_CERT_FILE to what `python -m certifi` prints.
  source: urllib

- code: package-version-conflict
  rank: guess
  examples: |
    File "/env/site-packages/peft/model.py", line 9, in load ¶ state = read(path, device=device) ¶ TypeError: read() <<got an unexpected keyword argument>> 'device'
  unlike: 'File "/env/site-packages/torch/nn/module.py", line 9, in _call ¶ return forward(*args, **kwargs) ¶ TypeError: forward() got an unexpected keyword argument ''x'''
  before: 'TypeError: (?P<function>[\w.]+)\(\)'
  after: (?P<keyword>\w+)
  frame: -packages/(?P<user>\w{1,60})/
  when: [keyword-in-source]
  cause: >-
    {user} passes {function} an argument that it does not take, so {user} was written for another version of the package
    that holds it.
  fix: |
    Take the versions that {user} asks for, or a release of it from the time of the others.
    See what each asks for: python -m pip check
  source: Python

- code: package-missing
  rank: guess
  examples: |
    /project/.venv/bin/python3.10: <<No module named>> pipenv
    C:\Python39\python.exe: <<No module named>> build
  unlike: "ModuleNotFoundError: No module named 'pipenv'"
  before: python[\d.]*(?:\.exe)?.
  after: (?P<module>\w+)
  cause: python -m finds no {module} in the Python that ran. With an environment active, that is the environment's own.
  fix: Install it with that very Python, or name the Python that has it by its full path.
  source: Python

- code: package-missing
  rank: guess
  examples: |
    File "/env/site-packages/mmpose/core.py", line 9, in <module> ¶ ModuleNotFoundError: <<No module named>> 'poseval'
  unlike: 'File "/env/site-packages/torch/serialization.py", line 9, in find_class ¶ ModuleNotFoundError: No module named ''models'''
  after: (?P<module>\w+)(?!\.?\w)
  frame: -packages/(?P<user>\w{1,60})/.* in <module>
  cause: '{user} imports {module}, which is not installed for this Python.'
  fix: Install the package that provides it. The requirements of {user} should name it.
  source: Python

- code: gpu-arch-unsupported
  rank: guess
  examples: |
    RuntimeError: cuFFT error: <<CUFFT_INTERNAL_ERROR>>
    RuntimeError: cublas runtime error : <<the GPU program failed to execute>>
    RuntimeError: <<cuda runtime error (11) : invalid argument>> at THCGeneral.cpp:383
    RuntimeError: CUDA error: <<CUBLAS_STATUS_NOT_SUPPORTED>> when calling `cublasSgemmStridedBatched`
    THCudaCheck FAIL file=THCGeneral.cpp line=405 <<error=11 : invalid argument>>
  unlike: 'RuntimeError: cuFFT error: CUFFT_INVALID_SIZE'
  package: torch
  suspect: [architectures]
  cause: A CUDA library fails on this GPU. As a rule, that is because torch's CUDA is older than the GPU.
  fix: |
    {torch_for_gpu}
    If torch is new enough, another copy of that library hides its own: unset LD_LIBRARY_PATH
  source: cuFFT, cuBLAS and old releases of torch

- code: no-prebuilt-wheel
  rank: guess
  examples: |
    ERROR: <<No matching distribution found for>> decord
    ERROR: Could not find a version that <<satisfies the requirement>> decord (from versions: none)
  unlike: 'ERROR: No matching distribution found for decord==0.6.0'
  after: (?P<name>[\w.-]{1,60})(?![\w.=<>~-])
  cause: The index has no {name} for this Python and system, or none of that name.
  fix: |
    Check the name, update pip, and see which Pythons and systems the package has wheels for.
    If an exported list of requirements names it, remove that line, and install it from its repository if the code needs it.
  source: pip

- code: compile-error
  rank: guess
  examples: |
    FAILED: build/ops.o ¶ src/ops.cu:9:10: <<fatal error>>: cuda_utils.h: No such file or directory
  unlike: 'ops.cu:9:10: fatal error: cuda_utils.h: No such file or directory'
  after: '(?: ?C1083)?: (?:(?!\S+ file not found)[^:]{1,40}: )?(?P<header>[\w./+-]{1,80})(?:: No such file| file not found)'
  mentions: ['FAILED:', Building wheel for, 'ninja: build stopped']
  cause: The compiler does not find {header}.
  fix: |
    If the project holds that file, make the include folders in setup.py absolute: ninja compiles from another folder. Or fetch its submodules: git submodule update --init --recursive
    If a library holds it, install that library's development package.
  source: gcc, clang and MSVC; facebookresearch/votenet thread 108

- code: torch-without-cuda
  rank: guess
  examples: |
    torch 2.1.0+cpu ¶ AssertionError: <<Torch is not able to use GPU>>
    torch 2.1.0+cpu ¶ RuntimeError: <<CUDA is not available>>
    torch 2.1.0+cpu ¶ AssertionError: <<CUDA unavailable>>, invalid device 0 requested
    torch 2.1.0+cpu ¶ ValueError: <<Invalid CUDA 'device=>>0' requested.
  unlike: 'torch 2.1.0+cu121 ¶ RuntimeError: CUDA is not available'
  before: '(?:Error|Exception): .{0,120}|(?:Error|Exception):'
  when: [cpu-torch]
  cause: The code asks for a GPU, but this torch is a CPU-only build.
  fix: |
    For an NVIDIA GPU: {torch_for_gpu}
    {use_the_cpu}
  source: programs' own checks for a GPU

- code: gpu-not-visible
  rank: guess
  examples: |
    AssertionError: <<Torch is not able to use GPU>>
    RuntimeError: <<CUDA is not available>>
    RuntimeError: <<CUDA not available>>
    AssertionError: <<CUDA unavailable>>, invalid device 0 requested
    ValueError: <<Invalid CUDA 'device=>>0' requested.
    RuntimeError: <<No GPU found>>.
    MisconfigurationException: <<No supported gpu backend found>>!
    MisconfigurationException: You requested gpu: [0] <<But your machine only has: []>>
    RuntimeError: <<Cannot access accelerator device when none is available>>.
    ValueError: <<Flash Attention 2 is not available on CPU>>.
    ValueError: Mixed precision training <<can only be used on CUDA devices>>.
    AssertionError: <<CUDA is required for>> AMP training!
    RuntimeError: <<0 active drivers>> ([]). There should only be one.
    RuntimeError: <<No CUDA devices>> found
  unlike: CUDA is not available, so the CPU is used.
  line: Error|Exception|not able to use GPU
  confirm: [driver]
  cause: >-
    The program needs a GPU, and torch sees none: there is no driver, a container was started without the GPU, or torch
    is a CPU-only build. docker build never has a GPU.
  fix: |
    {show_the_gpu}
    If `python -c "import torch; print(torch.version.cuda)"` prints None: {torch_for_gpu}
    In a Dockerfile, skip the check, or move that step to the container's start.
  source: programs' own checks for a GPU; yftzeng/stable-diffusion-webui-docker thread 5

- code: cuda-mismatch
  severity: warning
  rank: guess
  examples: |
    RuntimeError: CUDA error: <<CUBLAS_STATUS_NOT_INITIALIZED>> when calling `cublasCreate(handle)`
    RuntimeError: CUDA error: <<CUBLAS_STATUS_EXECUTION_FAILED>> when calling `cublasSgemm`
    RuntimeError: CUDA error: <<CUBLAS_STATUS_INVALID_VALUE>> when calling `cublasSgemm`
    RuntimeError: cuDNN error: <<CUDNN_STATUS_EXECUTION_FAILED>>
    RuntimeError: cuDNN error: <<CUDNN_STATUS_INTERNAL_ERROR>>
    RuntimeError: cuDNN error: <<CUDNN_STATUS_MAPPING_ERROR>>
    RuntimeError: CUDA error: <<CUBLAS_STATUS_INTERNAL_ERROR>> when calling `cublasSgemm`
    RuntimeError: <<cublas runtime error : library not initialized>>
    RuntimeError: cusolver error: <<CUSOLVER_STATUS_INTERNAL_ERROR>>, when calling `cusolverDnCreate(handle)`
  unlike: 'Assertion `t >= 0 && t < n_classes` failed. ¶ RuntimeError: cuDNN error: CUDNN_STATUS_EXECUTION_FAILED'
  lacks: [device-side assert, '` failed.', n_classes, srcSelectDimSize]
  cause: >-
    A CUDA library failed. torch's CUDA may be older than the GPU, another copy of the library may hide torch's, or the
    GPU is full. An index out of range in the code shows in the same way.
  fix: |
    Run it on the CPU once: a fault in the code then names itself.
    If that works, check free memory with nvidia-smi, and: unset LD_LIBRARY_PATH
    If it still fails: {torch_for_gpu}
  source: cuBLAS, cuDNN and cuSOLVER

- code: device-unsupported
  rank: guess
  examples: |
    NotImplementedError: <<No operator found for>> `memory_efficient_attention_forward` ¶ device=cpu (supported: {'cuda'})
    NotImplementedError: <<No operator found for>> this attention: AttentionOpDispatch(device=device(type='cpu'))
  unlike: 'NotImplementedError: No operator found for this attention: AttentionOpDispatch(device=device(type=''cuda''))'
  mentions: [device=cpu (supported, device(type=cpu]
  cause: xformers runs only on a GPU, and was given tensors on the CPU.
  fix: Move the model and its inputs to a GPU. To run on the CPU, uninstall xformers, so that the code falls back on torch's own attention.
  source: xformers

- code: abi-mismatch
  rank: guess
  examples: |
    NotImplementedError: <<No operator found for `memory_efficient_attention>>_forward` with inputs:
    NotImplementedError: <<No operator found for this attention>>
    <<Operator wasn't built>> - see `python -m xformers.info` for more info
  unlike: Using memory_efficient_attention
  package: xformers
  cause: xformers has no kernel for this GPU, data type or shape, or was built for another torch. The lines below say which.
  fix: |
    Use half precision on a GPU, or turn xformers off. If `python -m xformers.info` shows its kernels as unavailable:
    {rebuild}
  source: xformers

- code: package-version-conflict
  rank: guess
  examples: |
    File "/env/site-packages/app/utils.py", line 4 ¶ if (n := 1): ¶ ^ ¶ <<SyntaxError>>: invalid syntax
  unlike: 'File "train.py", line 4 ¶ SyntaxError: invalid syntax'
  frame: -packages/(?P<user>\w{1,60})[/.]
  lacks: [appears to be corrupted]
  cause: This release of {user} is written for another Python than {python:the one that runs it}, or its file was edited.
  fix: |
    Install a release of {user} from the time of this Python, or make an environment with the Python that it asks for.
    If the line that is shown is no Python at all, install {user} again.
  source: Python

- code: package-version-conflict
  severity: warning
  rank: guess
  examples: |
    KeyError: 'RTMDet <<is not in the>> models registry'
    KeyError: 'CocoDataset <<is not in the>> mmengine::dataset registry.
  unlike: "KeyError: 'cat is not in the list'"
  after: '\S+(?: \S+)? registry'
  cause: >-
    The config names a class that nothing has registered. Its module was not imported, or the installed library is
    another version or not the project's fork, or the name has a slip.
  fix: |
    If the project holds its own copy of the library, uninstall the other, and in the project's folder: {pip} --no-build-isolation -e .
    If the class is in a module of its own, name that in the config: custom_imports = dict(imports=["the.module"])
    If it is the library's, take the config from the installed version. With mmengine, first call mmengine.init_default_scope("mmdet"), or that library's name.
  source: mmengine and mmcv; open-mmlab/mmsegmentation thread 2584

- code: package-version-conflict
  severity: warning
  rank: guess
  examples: |
    KeyError: 'Head <<is already registered in>> models'
    AssertionError: An object named 'build_backbone' <<was already registered in>> 'BACKBONE' registry!
  unlike: My account is already registered in the forum.
  line: Error
  cause: >-
    Two modules register one name. The installed library has since gained a class that the project also brings, or the
    module ran twice, as in a notebook.
  fix: |
    Rename the project's class, or remove its registration (in OpenMMLab: register_module(force=True)). Or take the library's version that the project names.
    In a notebook, restart the kernel.
  source: the registries of mmengine, mmcv and fvcore

- code: package-version-conflict
  severity: warning
  rank: guess
  examples: |
    AttributeError: class `Head` in mmseg/models/head.py: '<<ConfigDict' object has no attribute>> 'transformerlayers'
    TypeError: class `Head` in mmdet/models/head.py: __init__() <<got an unexpected keyword argument>> 'pretrained'
    KeyError: '<<Non-existent config key>>: MODEL.MASK_FORMER'
  unlike: "AttributeError: 'Options' object has no attribute 'layers'"
  line: ConfigDict|class .?\w+.? in mm|Non-existent config key
  cause: >-
    The config and the code that reads it do not agree. Either the config is from another version of the library or
    project, or it has a slip, or the module that adds this part was not imported.
  fix: |
    Take the config from the installed version, or install the versions that the config's project names.
    Run the project's own script, which registers its parts and keys, and check that its fork of the library is the installed one.
  source: mmengine, mmcv and yacs; open-mmlab/mmsegmentation thread 2584

- code: shm-too-small
  severity: warning
  rank: guess
  examples: |
    RuntimeError: DataLoader worker (pid(s) 25) <<exited unexpectedly>>
    RuntimeError: DataLoader worker (pid 34) <<is killed by signal>>
  unlike: The server exited unexpectedly.
  before: DataLoader worker \(.{1,80}\)
  lacks: [bootstrapping phase, Segmentation fault, 'signal: Aborted']
  cause: A DataLoader worker died. As a rule shared memory or RAM ran out, but a fault in the dataset's code can do it too.
  fix: |
    docker run --shm-size=8g IMAGE  # in a container
    Run once with num_workers=0 (in detectron2: DATALOADER.NUM_WORKERS 0), which shows any fault in the code.
  source: torch's DataLoader; facebookresearch/detectron2 thread 384

- code: shm-too-small
  severity: warning
  rank: guess
  examples: |
    RuntimeError: NCCL error in: ProcessGroupNCCL.cpp:825, <<unhandled system error>>, NCCL version 2.7.8
    <<ncclSystemError>>: System call (socket, malloc, munmap, etc) failed.
  unlike: an unhandled system error in my script
  line: NCCL|nccl
  cause: A system call of NCCL failed. In a container, shared memory has as a rule run out; otherwise it is the network.
  fix: |
    docker run --ipc=host IMAGE
    To see the call: {export:NCCL_DEBUG=INFO}
  source: NCCL

- code: removed-api
  severity: warning
  rank: guess
  examples: |
    RuntimeError: <<indices should be either on cpu or on the same device>> as the indexed tensor (cpu)
    RuntimeError: result type Float <<can't be cast to the desired output type long int>>
    RuntimeError: 'lengths' argument <<should be a 1D CPU int64 tensor>>, but got 1D cuda:0 Long tensor
  unlike: 'RuntimeError: Expected all tensors to be on the same device'
  cause: Older releases of torch converted this tensor unasked. If the code once worked, it was written for one of those.
  fix: Convert the tensor at that line, with .to(device), .cpu() or .long(). Or take the torch that the project names.
  source: torch

- code: package-version-conflict
  severity: warning
  rank: guess
  examples: |
    File "/env/site-packages/mmengine/registry/build_functions.py", line 121, in build_from_cfg ¶ TypeError: Net.__init__() <<got an unexpected keyword argument>> 'voxel_layer'
  unlike: 'File "train.py", line 9, in main ¶ TypeError: Net.__init__() got an unexpected keyword argument voxel_layer'
  after: (?P<key>\w+)
  frame: build_from_cfg
  cause: The config has the key {key}, which the installed library does not take. It is from another version, or a slip.
  fix: Take the config from the installed version, or install the versions that the config's project names.
  source: mmengine and mmcv; HuangJunJie2017/BEVDet thread 207

- code: gpu-not-visible
  severity: warning
  rank: guess
  examples: |
    RuntimeError: NCCL error in: ProcessGroupNCCL.cpp:290, <<unhandled cuda error>>
    <<ncclUnhandledCudaError>>: Call to CUDA function failed.
    RuntimeError: NCCL error in: ProcessGroupNCCL.cpp:825, <<invalid usage, NCCL version>> 2.7.8
  unlike: an unhandled cuda error in my script
  line: NCCL|nccl
  cause: >-
    NCCL could not use one of the GPUs. As a rule there are more processes than visible GPUs, one GPU is full, or
    torch's CUDA does not suit the GPU or the driver.
  fix: |
    Start no more processes than nvidia-smi lists free GPUs. To see the failing call: {export:NCCL_DEBUG=INFO}
    If it fails between GPUs: {export:NCCL_P2P_DISABLE=1}
  source: NCCL

- code: package-version-conflict
  severity: warning
  rank: guess
  examples: |
    File "/env/site-packages/detectron2/config/config.py", line 9, in wrapped ¶ TypeError: from_config() takes 2 <<positional arguments but>> 3 were given
    File "/env/site-packages/mmcv/utils/registry.py", line 9, in build ¶ TypeError: build_model_from_cfg() <<got multiple values for argument>> 'registry'
  unlike: 'File "train.py", line 9, in main ¶ TypeError: step() takes 2 positional arguments but 3 were given'
  frame: -packages/(?P<user>detectron2|mm[a-z3]+)/
  cause: '{user} and the project call each other in ways that do not agree. As a rule the project is for another {user}.'
  fix: Install the {user} that the project's README names. If the project holds its own copy of a library, install that one.
  source: Python; MILVLG/bottom-up-attention.pytorch thread 47

- code: package-missing
  severity: warning
  rank: guess
  examples: |
    File "demo.py", line 9, in <module> ¶ ModuleNotFoundError: <<No module named>> 'centernet'
  unlike: 'File "/env/site-packages/torch/serialization.py", line 9, in find_class ¶ ModuleNotFoundError: No module named models'
  after: (?P<module>\w+)(?!\.?\w)
  line: ImportError|ModuleNotFoundError
  lacks: [find_class, unpickler.load]
  cause: Python finds no {module}. It is a part of the project that is not on the path, or a package that is not installed.
  fix: |
    If the project holds it, fetch any submodules (git submodule update --init --recursive), and put the folder above it in PYTHONPATH, or install that folder: {pip} --no-build-isolation -e .
    Otherwise install it as the project's README says. A package of that name on PyPI may be someone else's.
  source: Python

- code: download-failed
  rank: guess
  examples: |
    OSError: <<We couldn't connect to>> 'https://hub.example.org' to load this file
    huggingface_hub.errors.<<LocalEntryNotFoundError>>: An error happened while trying to locate the file
    OSError: <<Can't load tokenizer for 'bert-base>>-uncased'.
  unlike: We couldn't connect to the camera.
  line: Error
  cause: The model's files are not in the cache, and the hub could not be reached.
  fix: |
    Behind a proxy, set HTTPS_PROXY, or set HF_ENDPOINT to a mirror.
    Or download the model's folder on another machine, and give its path in place of the model's name.
  source: transformers and huggingface_hub

- code: download-failed
  severity: warning
  rank: guess
  examples: |
    urllib.error.<<HTTPError: HTTP Error>> 403: Forbidden
    urllib.error.<<URLError: <urlopen error>> timed out>
  unlike: import urllib.error.HTTPError
  cause: 'A download failed: the network, a proxy or a certificate is in the way, or the address is gone.'
  fix: |
    Take the file's present address from the project's README, download it another way, and give its path.
    Behind a proxy, set HTTPS_PROXY. For a certificate error: {pip} certifi, and set SSL_CERT_FILE to what `python -m certifi` prints.
  source: urllib

- code: abi-mismatch
  severity: warning
  rank: guess
  examples: |
    <<Segmentation fault (core dumped)>>
    Error in `python': <<corrupted double-linked list>>
    <<double free or corruption>> (!prev)
    <<free(): invalid pointer>>
    <<munmap_chunk(): invalid pointer>>
    Process finished with exit code -1073741819 (<<0xC0000005>>)
    Process finished with exit code -1073740791 (<<0xC0000409>>)
    <<Windows fatal exception>>: access violation
    <<Aborted (core dumped)>>
    <<Floating point exception (core dumped)>>
    <<Fatal Python error: Aborted>>
    <<Fatal Python error: Segmentation fault>>
    <<Segmentation fault: 11>>
    process 0 terminated with <<signal SIGSEGV>>
    process 0 terminated with <<signal SIGABRT>>
    <<Signal 6 (SIGABRT)>> received by PID 812
    failed (<<exitcode: -11>>) local_rank: 0
    RuntimeError: DataLoader worker (pid 47) is <<killed by signal: Aborted>>.
    Process finished with exit code 139 (interrupted by <<signal 11: SIGSEGV>>)
    traceback : <<Signal 11 (SIGSEGV)>> received by PID 812
    RuntimeError: DataLoader worker (pid 47) is <<killed by signal: Segmentation fault>>.
  unlike: There was no segmentation fault this time.
  cause: The process crashed in compiled code. A usual reason is an extension made for another torch or CUDA, or by an old gcc.
  fix: |
    See where it crashes: python -X faulthandler. If that is in an extension, check that nvcc -V shows torch's CUDA, then:
    {rebuild}
  source: the shell; detectron2's INSTALL.md

- code: crashed
  severity: warning
  rank: guess
  examples: |
    I get a <<Segmentation fault>> when it loads the model.
    The demo stops with a <<segfault>>.
    <<段错误 (核心已转储)>>
  unlike: There was no segmentation fault this time.
  line: (?i:(?<!no )seg(?:mentation )?fault)|核心已转储
  lacks: [(core dumped), 'fault: 11', 'signal: Segmentation', 'error: Segmentation']
  cause: The process crashed in compiled code. A usual reason is an extension made for another torch or CUDA, or by an old gcc.
  fix: |
    See where it crashes: python -X faulthandler. If that is in an extension, check that nvcc -V shows torch's CUDA, then:
    {rebuild}
  source: the shell, and people's own words

- code: cuda-mismatch
  severity: warning
  rank: guess
  examples: |
    RuntimeError: CUDA error: <<an illegal memory access was encountered>>
    RuntimeError: CUDA error: <<unspecified launch failure>>
    RuntimeError: CUDA error: <<an illegal instruction was encountered>>
    RuntimeError: CUDA error: <<misaligned address>>
  unlike: 'RuntimeError: CUDA error: device-side assert triggered'
  cause: >-
    A kernel read outside its memory. An extension may be built for another CUDA or GPU, or may work only on the current
    device. An index out of range in the code shows in the same way.
  fix: |
    Find the kernel: {export:CUDA_LAUNCH_BLOCKING=1}
    Choose the GPU with CUDA_VISIBLE_DEVICES, not with cuda:1. If it is an extension's kernel, build that again with the toolkit of torch's CUDA.
  source: CUDA

- code: device-unsupported
  severity: warning
  rank: guess
  examples: |
    AssertionError: <<Default process group is not initialized>>
    RuntimeError: <<Default process group has not been initialized>>, please make sure to call init_process_group.
  unlike: The default process group has been initialized.
  cause: The model or script needs distributed training, as SyncBN does, and was started as one plain process.
  fix: |
    In the config, write BN for SyncBN. Or start it through the launcher: torchrun --nproc_per_node=1 SCRIPT
  source: torch.distributed

- code: device-unsupported
  severity: warning
  rank: guess
  examples: |
    RuntimeError: An attempt has been made to start a new process before the current process <<has finished its bootstrapping phase>>.
    File "multiprocessing/reduction.py", line 60, in dump ¶ TypeError: <<cannot pickle 'dict_keys' object>>
  unlike: The process has finished.
  cause: The workers are started afresh, as on Windows and macOS, and this code was written for workers that are forked.
  fix: |
    Load in the main process: num_workers=0
    Or put the script's work under `if __name__ == "__main__":`, and give the dataset only values that can be pickled.
  source: multiprocessing

- code: package-version-conflict
  severity: warning
  rank: guess
  examples: |
    TypeError: __init__() <<got an unexpected keyword argument>> 'threshold'
  unlike: 'I got an unexpected keyword argument once.'
  before: 'TypeError:? (?P<function>[\w.]+)\(\)'
  after: (?P<keyword>\w+)
  cause: >-
    This {function} takes no {keyword}. If it is a library's, the code was written for another version or a fork of that
    library. Otherwise it is a slip in the code.
  fix: |
    Install the version or fork that the project's README or requirements name.
    Or see with help() what the installed one takes, and rename or remove {keyword}.
  source: Python

- code: missing-system-library
  severity: warning
  rank: guess
  examples: |
    RuntimeError: <<Failed to fetch video>> idx 7 from /data/a.avi; after 99 trials
  unlike: Fetched video 7.
  cause: No video could be decoded. torchvision's wheels have no video reader; otherwise the files are absent or damaged.
  fix: |
    {pip} av, and set DATA.DECODING_BACKEND to pyav.
    If that fails too, check the paths in the dataset's list, and open one of the files with ffprobe.
  source: SlowFast; facebookresearch/SlowFast thread 558

- code: package-version-conflict
  severity: warning
  rank: guess
  examples: |
    AttributeError: 'DensePoseROIHeads' <<object has no attribute>> 'feature_strides'
    AttributeError: 'Meshes' <<object has no attribute>> 'transform_verts_'
  unlike: "AttributeError: 'NoneType' object has no attribute 'shape'"
  before: 'AttributeError: (?P<owner>\w*ROIHeads|\w*RCNN\w*|RPN|\w*Trainer|Meshes|Pointclouds|\w+Cameras|Textures\w*|\w*Runner|Bert\w+|Llama\w+)'
  after: (?P<name>\w+)
  cause: >-
    This {owner} has no {name}. If the code is a published project's, it was written for another version or for its own
    fork of the library. Otherwise it is a slip in the code.
  fix: Install the version, commit or fork of the library that the project's README names, in place of the present one.
  source: Python; akashsengupta1997/STRAPS-3DHumanShapePose thread 1

- code: checkpoint-path
  rank: guess
  examples: |
    what(): read_bytes == 8 ASSERT FAILED at ../caffe2/<<serialize/inline_container>>.h:182
  unlike: '#include <caffe2/serialize/inline_container.h>'
  line: FAILED|fail
  unless: '[Ww]rit|unexpected pos'
  cause: The model's file could not be read. It is absent or cut short, or was saved by another version of torch.
  fix: Check its path and size, and load it with the torch or libtorch that saved it.
  source: torch's reader of archives

- code: abi-mismatch
  severity: warning
  rank: guess
  examples: |
    <<terminate called after throwing an instance of>> 'c10::Error'
  unlike: The job was terminated after throwing an error.
  after: (?P<kind>[\w:]{1,60})
  lacks: [an illegal memory access]
  cause: Compiled code raised a {kind} that nothing caught. Its message is on the line that starts with what().
  fix: Give doctor the whole output, with that line. To see the Python call that led there, run with python -X faulthandler.
  source: the C++ run-time library

- code: package-version-conflict
  severity: warning
  rank: guess
  examples: |
    KeyError: "No object named 'OneFormer' <<found in>> 'META_ARCH' registry!"
  unlike: The object was found in the registry.
  before: No object named (?P<name>\w{1,80})
  after: \w+ registry
  cause: The config names {name}, and the module that registers it was not imported, or its import failed unseen.
  fix: |
    Import the project's package before the model is built, or run the project's own script from its folder.
    If the project brings its own detectron2, install that one.
  source: fvcore's registry; SHI-Labs/OneFormer thread 121

- code: checkpoint-path
  severity: warning
  rank: guess
  examples: |
    RuntimeError: <<Error(s) in loading state_dict for>> Net: Missing key(s) in state_dict: "conv.weight".
    size mismatch for head.weight: <<copying a param with shape>> torch.Size([81, 1024]) from checkpoint
    <<Unexpected key(s) in state_dict>>: "module.conv.weight"
    <<Missing key(s) in state_dict>>: "conv.weight"
  unlike: No errors in loading the state_dict.
  cause: The checkpoint's keys or shapes are not the model's. It is for another config, or for another version of the code.
  fix: |
    Build the model with the config and the number of classes that the checkpoint was trained with.
    If its keys start with "module.", strip that. If it holds "model" or "state_dict", load that entry.
  source: torch.nn.Module

- code: missing-system-library
  rank: guess
  examples: |
    <<ImportError: lib>>openblas.so.0
  unlike: 'ImportError: library of models is empty'
  after: (?P<name>[\w+.-]{1,60}?\.so[\d.]*)(?![\w.:])
  cause: The library lib{name} could not be loaded. As a rule it is not installed.
  fix: |
    sudo apt-get install {debian:lib{name}}
    If it is installed, add its folder to LD_LIBRARY_PATH.
  source: the dynamic loader

- code: package-version-conflict
  rank: guess
  examples: |
    File "/tmp/easy_install-a/app-3.2.0/setup.py", line 136 ¶ <<SyntaxError>>: invalid syntax
  unlike: 'File "setup.py", line 4 ¶ SyntaxError: invalid syntax'
  frame: (?:easy_install-|pip-install-|pip-build-)
  cause: The installer took a release that is written for another Python than the one that runs it.
  fix: Check that python and pip are those of the environment that you mean. Update pip and setuptools, and install with pip, which skips such releases.
  source: Python

- code: export-unsupported
  severity: warning
  rank: guess
  examples: |
    `mmdeploy.apis.pytorch2onnx.torch2onnx` <<with Call id>>: 0 failed. exit.
    RuntimeError: <<Failed to parse onnx>>, In node 12
    [TensorRT] ERROR: <<Failed to parse the ONNX file>>.
    [TRT] ModelImporter.cpp: <<While parsing node number>> 12 [TopK]
    [TRT] <<Plugin not found, are the plugin name>>, version, and namespace correct?
    <<Assertion failed: axis >= 0>> && axis < nbDims
  unlike: Parsed the ONNX file.
  cause: >-
    The conversion failed. As a rule the model has an operator that this TensorRT or this route does not support, or a
    plug-in library was not built or loaded.
  fix: |
    Use the versions of torch, ONNX and TensorRT that the converter names, and its own config for this model.
    With mmdeploy, check its plug-ins with tools/check_env.py. Its first traceback, above this line, names the step.
  source: mmdeploy and TensorRT

- code: package-version-conflict
  severity: warning
  rank: guess
  examples: |
    RuntimeError: handle_0 <<INTERNAL ASSERT FAILED at>> "driver_api.cpp":15, please report a bug to PyTorch.
  unlike: 'assert failed at step 3'
  cause: A check inside torch itself failed. That is a fault of this release, or of its fit with the driver or an extension.
  fix: |
    Take another release of torch, the latest if the project allows: {newest_torch}
    Then build any extensions again.
  source: torch

- code: driver-too-old
  severity: warning
  rank: guess
  examples: |
    RuntimeError: <<CUDA error: operation not supported>>
    RuntimeError: <<CUDA driver error>>: invalid argument
    RuntimeError: <<CUDA error: operation not permitted>>
    RuntimeError: <<CUDA error: API call is not supported>>
  unlike: 'RuntimeError: CUDA error: device-side assert triggered'
  cause: The driver refused a call. It is older than torch's CUDA, or this virtual GPU or WSL does not offer that call.
  fix: |
    Remove PYTORCH_CUDA_ALLOC_CONF if it is set, and load data without pin_memory.
    {newer_driver}
  source: the CUDA driver

- code: package-version-conflict
  severity: warning
  rank: guess
  examples: |
    super(DefaultTrainer, self).__init__(model, data_loader, optimizer) ¶ TypeError: __init__() takes 1 <<positional argument but 4>> were given
    TypeError: _train_loader_from_config() takes 1 <<positional argument but 2>> were given
  unlike: 'TypeError: step() takes 1 positional argument but 2 were given'
  mentions: ['super(DefaultTrainer, self).__init__(model', _train_loader_from_config, _test_loader_from_config]
  cause: The project was written for an early detectron2, whose trainer and data loaders took other arguments.
  fix: |
    Install the detectron2 that its README names, as a rule by adding @v0.2.1 to the repository's address, with the torch of that time.
    Or take the trainer from the present tools/train_net.py, and give the mapper by name: mapper=mapper.
  source: detectron2; JDAI-CV/centerX thread 7

- code: package-version-conflict
  severity: warning
  rank: guess
  examples: |
    TypeError: build() takes 2 <<positional arguments but>> 3 were given
    TypeError: build() takes 1 <<positional argument but>> 3 were given
    TypeError: build() missing 1 <<required positional argument>>: 'shape'
    TypeError: build() missing 2 <<required positional arguments>>: 'cfg' and 'shape'
    TypeError: build() missing 1 <<required keyword-only argument>>: 'shape'
  unlike: It takes positional arguments but no others.
  before: 'TypeError: (?P<function>[\w.]+)\(\) (?:takes|missing) [\w ]{1,20}'
  cause: >-
    The call does not fit the arguments of {function}. If the code is a published project's and unchanged, it was
    written for another version or a fork of the library. Otherwise it is a slip in the code.
  fix: |
    Install the version or fork that the project's README or requirements name.
    Or see with help() what the installed one takes, and mend the call.
  source: Python

- code: package-missing
  severity: warning
  rank: guess
  examples: |
    File "/env/site-packages/reader/build.py", line 9, in build ¶ NameError: name 'Detector' <<is not defined>>
  unlike: 'File "train.py", line 9, in main ¶ NameError: name ''Detector'' is not defined'
  before: 'NameError: name (?P<name>\w+)'
  frame: -packages/(?P<user>\w{1,60})/
  cause: '{user} uses {name} without having imported it. As a rule it skipped that import, because an optional package is absent or broken.'
  fix: &run_the_import Find the import of {name} at the top of that file, and run it by hand. Install or mend the package that its error names.
  source: packages' guards round optional imports

- code: package-missing
  severity: warning
  rank: guess
  examples: |
    name 'init_detector' <<is not defined>>
    NameError: name 'D2FrcnnTracingDetector' <<is not defined>>
  unlike: "NameError: name 'detector' is not defined"
  before: 'name (?P<name>\w*mm(?:det|cv|pose|seg)_\w+|init_(?:detector|pose_\w+|segmentor)|inference_(?:detector|topdown)|D2Frcnn\w+|(?:DCNv\d|MSDeformAttn)\w*|selective_scan_\w+|flash_attn_\w+|Fused(?:LayerNorm|Adam))'
  cause: '{name} comes from a library, and was not imported. Projects often skip that import when it fails.'
  fix: *run_the_import
  source: projects' guards round optional imports

- code: package-missing
  severity: warning
  rank: guess
  examples: |
    ModuleNotFoundError: <<No module named>> 'models.yolo'
  unlike: "ModuleNotFoundError: No module named 'models'"
  after: (?P<module>(?P<top>\w+)\.[\w.]*\w)
  cause: >-
    Python finds a package called {top}, but no {module}. Another package of that name may come first on the path, the
    project may be of another version, or the name has a slip.
  fix: |
    See which is imported: python -c "import {top}; print({top})"
    If it is not the one you mean, put the project's folder first in PYTHONPATH, or rename or uninstall the other.
  source: Python

- code: package-missing
  severity: warning
  rank: guess
  examples: |
    File "/env/site-packages/reader/lazy.py", line 9, in __getattr__ ¶ AttributeError: module 'reader.train' <<has no attribute>> 'fit'
    AttributeError: module 'deepdoctection.train' <<has no attribute>> 'train_d2_faster_rcnn'
  unlike: "AttributeError: module 'reader.train' has no attribute 'fit'"
  before: 'module (?P<owner>(?!numpy|torch)[\w.]+)'
  after: (?P<name>\w+)
  mentions: [lazy.py, file_utils.py, import_utils.py, module deepdoctection]
  cause: '{owner} offers some names only if the packages behind them are installed, and {name} is not among those offered.'
  fix: Install the package's optional parts for this use, such as torch and detectron2, and restart Python. If they are there, check the name and the version.
  source: packages that import lazily

- code: device-unsupported
  severity: warning
  rank: guess
  examples: |
    RuntimeError: Placeholder storage has not been allocated <<on MPS device>>
    RuntimeError: Invalid type for <<the MPS backend>>
    RuntimeError: Input type (<<MPSFloatType>>) and weight type (torch.FloatTensor) should be the same
  unlike: Running on MPS device
  line: Error
  cause: The code does not run as it is on Apple's GPUs (MPS). As a rule it leaves a tensor on the CPU, because it expects CUDA.
  fix: Move the model and all its inputs to "mps", or use the device "cpu".
  source: torch's MPS backend

- code: gpu-not-visible
  severity: warning
  rank: guess
  notice: true
  examples: |
    TS Home: /env ¶ <<Number of GPUs: 0>>
  unlike: 'Number of GPUs: 01'
  cause: The server sees no GPU, and runs on the CPU.
  fix: '{show_the_gpu}'
  source: TorchServe

- code: extension-without-cuda
  rank: guess
  examples: |
    ImportError: NATTEN <<was not built with CUDA>>
    RuntimeError: The operator <<was built without CUDA>>
    RuntimeError: kaolin <<is not compiled with CUDA>>
  unlike: It was not built with CUDA in mind.
  line: Error
  cause: '{package:The extension} was compiled without CUDA, as happens when its build sees no GPU or no toolkit.'
  fix: '{rebuild:FORCE_CUDA=1}'
  source: extensions' own checks

- code: torch-compile-failed
  rank: guess
  examples: |
    RuntimeError: <<Global alloc not supported yet>>
    RuntimeError: <<The following operation failed in the TorchScript interpreter>>. ¶ RuntimeError: nvrtc: failed
  unlike: 'RuntimeError: The following operation failed in the TorchScript interpreter. ¶ RuntimeError: shapes differ'
  mentions: [Global alloc not, nvrtc, default_program, fuser]
  cause: TorchScript could not compile a fused kernel for a scripted function. The same function runs without it.
  fix: 'Turn TorchScript off: {export:PYTORCH_JIT=0}'
  source: torch's JIT; facebookresearch/Mask2Former

- code: extension-without-cuda
  rank: guess
  examples: |
    AttributeError: 'module' <<object has no attribute>> 'roi_pooling_forward_cuda'
  unlike: "AttributeError: 'list' object has no attribute 'is_cuda'"
  before: 'AttributeError: module'
  after: (?P<name>\w+_(?:forward|backward)_(?:cuda|gpu)|nms_cuda)\b
  cause: The compiled module has no {name}. As a rule its build saw no GPU or no toolkit, and left the CUDA part out.
  fix: '{rebuild:FORCE_CUDA=1}'
  source: extensions' build scripts

- code: import-failed
  rank: guess
  examples: |
    ImportError: <<cannot import name 'LlavaLlamaForCausalLM'>> from 'llava.model' (/w/llava/model/__init__.py)
  unlike: "ImportError: cannot import name 'LlavaConfig' from 'transformers'"
  cause: LLaVA hides the error of this import. As a rule flash-attn was built for another torch, or transformers is not the version that it pins.
  fix: |
    Remove the try and except in llava/model/__init__.py, and give doctor the error that then shows.
    If python -c "import flash_attn" fails, that is the cause.
  source: haotian-liu/LLaVA thread 1103

- code: package-version-conflict
  severity: warning
  rank: guess
  examples: |
    File "/env/site-packages/shapes/box.py", line 9, in size ¶ AttributeError: 'Box' <<object has no attribute>> 'dims'
  unlike: |
    File "/env/site-packages/torch/nn/modules/module.py", line 9, in __getattr__ ¶ AttributeError: 'Net' object has no attribute 'head'
  before: 'AttributeError: (?P<owner>(?!NoneType|Tensor|Image\b)\w+)'
  line: "AttributeError: .?[A-Z_]"
  after: (?P<name>\w+)
  frame: -packages/(?P<user>\w{1,60})/(?!.*__getattr)
  cause: >-
    {user} expects a {name} that this {owner} lacks. If the {owner} was loaded from a file or comes from another
    library, their versions do not fit. Otherwise {user} was given the wrong kind of object.
  fix: Take the {user} that the project names, or that saved the file. See what does not fit with python -m pip check.
  source: Python

- code: checkpoint-path
  severity: warning
  rank: guess
  notice: true
  examples: |
    <<Some model parameters or buffers are not found in the checkpoint>>:
    Skip loading parameter 'head.weight' <<to the model due to incompatible shapes>>: (81, 1024) in the checkpoint but (4, 1024) in the model!
  unlike: All parameters are found in the checkpoint.
  lacks: [Traceback, 'Error:']
  cause: >-
    Part of the model was not loaded from the checkpoint, and keeps random weights. That is as it should be when
    training starts with new classes. For inference it means that the config is not the checkpoint's.
  fix: For inference, use the config and the number of classes that the checkpoint was trained with.
  source: fvcore's checkpointer

- code: command-misread
  rank: guess
  examples: |
    ERROR: Could not install packages due to an OSError: [Errno 2] <<No such file or directory>>: '/w/wheels/a-1.0-py3-none-any.whl'
  unlike: "FileNotFoundError: [Errno 2] No such file or directory: '/w/a.jpg'"
  line: Could not install packages.*\.(?:whl|tar\.gz)\W*$
  cause: pip was given the path of a package's file, and there is no such file.
  fix: List that folder, and give the file's name as it stands there. pip does not fetch a wheel by its file's name.
  source: pip

- code: package-version-conflict
  rank: guess
  examples: |
    Exception: <<Missing field `direction` at line>> 1 column 85
  unlike: Missing field `name` at line 1
  cause: The tokenizer's file was written by another version of tokenizers than the installed one.
  fix: '{pip} --upgrade transformers tokenizers'
  source: tokenizers; microsoft/unilm thread 992

- code: package-version-conflict
  severity: warning
  rank: guess
  examples: |
    'ImageProcessor' <<object has no attribute>> 'blur' ¶ File "/env/site-packages/diffusers/configuration_utils.py", line 9, in __getattr__
  unlike: "'NoneType' object has no attribute 'blur' ¶ File \"/env/site-packages/diffusers/configuration_utils.py\", line 9, in __getattr__"
  before: '\b(?P<owner>\w*(?:Processor|Scheduler|Pipeline))'
  after: (?P<name>\w+)
  mentions: [diffusers/configuration_utils.py, diffusers\configuration_utils.py]
  cause: The {owner} of the installed diffusers has no {name}. As a rule the code was written for another diffusers.
  fix: 'Install the diffusers that the project names, or the latest: {pip} --upgrade diffusers'
  source: diffusers

- code: download-failed
  severity: warning
  rank: guess
  examples: |
    torch.hub.load(repository, name) ¶ <<Remote end closed connection without response>>
  unlike: The remote end closed the connection.
  mentions: [hub.load, download, urlopen, urlretrieve]
  cause: A download failed, because the server or a proxy closed the connection.
  fix: Try again, or download the file another way and give its path. Behind a proxy, set HTTPS_PROXY.
  source: Python's http.client

- code: extension-without-cuda
  severity: warning
  rank: guess
  examples: |
    PythonDispatcher: <<registered at>> PythonFallbackKernel.cpp:158 [backend fallback]
  unlike: The operator is registered at import.
  line: ^PythonDispatcher.*\[backend fallback\]
  lacks: [Could not run]
  cause: >-
    This is the end of a message that an operator has no kernel for the tensor's device. Its first line is not in the
    text. Most often torchvision is a CPU-only build, beside a torch with CUDA.
  fix: |
    Give doctor the line that starts with "Could not run".
    If it names torchvision: {reinstall_cuda_torch}
  source: torch's dispatcher

- code: abi-mismatch
  severity: warning
  rank: guess
  examples: |
    There is an <<undefined symbol error>> at the import.
  unlike: The symbol is undefined.
  lacks: ['undefined symbol:']
  cause: An undefined symbol at an import means, as a rule, that {package:an extension} was compiled for another torch.
  fix: '{rebuild}'
  source: people's own words

- code: removed-api
  severity: warning
  rank: guess
  examples: |
    from <<vision.fair.slowfast>>.tools.demo_net import demo ¶ ModuleNotFoundError: No module named 'vision'
  unlike: from vision.fair.slowfast.tools.demo_net import demo
  mentions: [No module named vision]
  cause: In some commits, SlowFast imports its own files by a path that only its makers have.
  fix: Remove "vision.fair.slowfast." from the imports, and in tools/run_net.py also the "tools." after it.
  source: facebookresearch/SlowFast thread 718
