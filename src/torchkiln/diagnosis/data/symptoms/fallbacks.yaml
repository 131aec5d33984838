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
  before: '(?:module |(?<![\w.])(?=\w+\.\w))(?P<owner>[\w.]+)'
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

- code: package-version-conflict
  severity: warning
  rank: guess
  look_up: true
  examples: |
    TypeError: Accelerator.__init__() <<got an unexpected keyword argument>> 'use_seedable_sampler' ¶ from accelerate import Accelerator
  unlike: "TypeError: Accelerator.__init__() got an unexpected keyword argument 'use_seedable_sampler'"
  before: (?P<member>(?P<owner>[\w.]+))\(\)
  after: (?P<name>\w+)
  source: Python

- code: removed-api
  severity: warning
  rank: guess
  look_up: true
  examples: |
    AttributeError: 'DynamicCache' <<object has no attribute>> 'from_legacy_cache'
  unlike: "AttributeError: 'DynamicCache' object has no attribute 'lenght'"
  before: (?P<member>(?P<owner>[\w.]+))
  after: (?P<name>\w+)
  source: Python

- code: package-version-conflict
  severity: warning
  rank: guess
  look_up: true
  examples: |
    ImportError: <<cannot import name>> 'Pointclouds'
  unlike: "from app.shapes import Pointclouds ¶ ImportError: cannot import name 'Pointclouds'"
  before: ^(?!.*from \S+ import).*
  after: (?P<bare>(?P<name>\w+))\b(?! from)
  source: Python 3.6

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
  unless: AssertionError|ValueError  # with these it refuses what it was given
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

- code: compile-error
  rank: guess
  examples: |
    /usr/local/cuda/include/cub/block/block_reduce_raking.cuh(77): <<error>>: class "cub::WarpReduce<float>" has no member "InternalWarpReduce"
  before: '(?:include|cub-[\d.]+)[/\\](?:thrust|cub|cuda/std)[/\\]\S+\(\d+\):'
  after: ':'
  unlike: 'src/reduce.cuh(77): error: class "Warp" has no member "Reduce" '
  cause: >-
    The compiler fails inside the headers of Thrust or CUB. Two copies of them are mixed, or the code is older than this
    toolkit's.
  fix: |
    Remove the variable CUB_HOME, and conda's nvidiacub if it is installed. Check that conda's cuda-cccl is of nvcc's version.
    Otherwise take a later release of the package, or an earlier toolkit.
  source: nvcc

- code: abi-mismatch
  rank: guess
  examples: |
    OSError: <<Could not load this library>>: /env/site-packages/torchaudio/lib/libtorchaudio.so
  unlike: 'OSError: Could not load this image: a.jpg'
  cause: The compiled part of {package:an extension} does not load. As a rule it was built for another torch.
  fix: '{rebuild}'
  source: torch.ops.load_library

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
    If the command has --no-index or --index-url, install {name} first, in a command without them.
    If an exported list of requirements names it, remove that line, and install it from its repository if the code needs it.
  source: pip

- code: compile-error
  rank: guess
  examples: |
    FAILED: build/ops.o ¶ src/ops.cu:9:10: <<fatal error>>: cuda_utils.h: No such file or directory
  unlike: 'ops.cu:9:10: fatal error: cuda_utils.h: No such file or directory'
  after: &missing_header '(?: ?C1083)?: (?:(?!\S+ file not found)[^:]{1,40}: )?(?P<header>[\w./+-]{1,80})(?:: No such file| file not found)'
  mentions: ['FAILED:', Building wheel for, 'ninja: build stopped']
  cause: The compiler does not find {header}.
  fix: |
    If the project holds that file, make the include folders in setup.py absolute: ninja compiles from another folder. Or fetch its submodules: git submodule update --init --recursive
    If a library holds it, install that library's development package.
  source: gcc, clang and MSVC; facebookresearch/votenet thread 108

- code: compile-error
  severity: warning
  rank: guess
  examples: |
    ops.h:8:23: <<fatal error>>: solver.h: No such file or directory
  after: *missing_header
  unlike: 'fatal error: the disk is full'
  cause: The compiler does not find {header}.
  fix: |
    If a library holds it, install that library's development package, and add its include folder to CPATH.
    If the project holds it, fetch its submodules, or correct the include folders in setup.py.
  source: gcc, clang and MSVC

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
  line: Error|registered in \w+'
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
  line: ConfigDict|class .?\w+.? in mm|(?i:Non-existent config key)
  cause: >-
    The config and the code that reads it do not agree. Either the config is from another version of the library or
    project, or it has a slip, or the module that adds this part was not imported.
  fix: |
    Take the config from the installed version, or install the versions that the config's project names.
    Run the project's own script, which registers its parts and keys, and check that its fork of the library is the installed one.
  source: mmengine, mmcv and yacs; open-mmlab/mmsegmentation thread 2584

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

- code: removed-api
  severity: warning
  rank: guess
  examples: |
    ModuleNotFoundError: <<No module named>> 'libfb'
  after: (?P<module>deeplearning|libfb|fblearner|manifold|google3)(?!\w)
  unlike: "ModuleNotFoundError: No module named 'deeplearning_utils'"
  cause: Only the code's makers have {module}. This commit was published with one of their private imports.
  fix: Import that name from the project's own file that defines it, or take a commit that does not have the import.
  source: the trackers of projects from Meta and Google

- code: package-missing
  severity: warning
  rank: guess
  examples: |
    File "demo.py", line 9, in <module> ¶ ModuleNotFoundError: <<No module named>> 'centernet'
    <<No module named>> 'centernet'
  unlike: 'File "/env/site-packages/torch/serialization.py", line 9, in find_class ¶ ModuleNotFoundError: No module named models'
  after: (?P<module>\w+)(?!\.?\w)
  line: ImportError|ModuleNotFoundError|(?i:No module named) \S+\W*$
  lacks: [find_class, unpickler.load]
  cause: Python finds no {module}. It is a part of the project that is not on the path, or a package that is not installed.
  fix: |
    If the project holds it, fetch any submodules (git submodule update --init --recursive), and put the folder above it in PYTHONPATH, or install that folder: {pip} --no-build-isolation -e .
    Otherwise install it as the project's README says. A package of that name on PyPI may be someone else's.
  source: Python

- code: package-version-conflict
  severity: warning
  rank: guess
  examples: |
    TypeError: __init__() <<got an unexpected keyword argument>> 'threshold'
  unlike: 'I got an unexpected keyword argument once.'
  before: '(?P<function>[\w.]+)\(\)'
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
  before: 'name (?P<name>\w*mm(?:det|cv|pose|seg)_\w+|init_(?:detector|pose_\w+|segmentor)|inference_(?:detector|topdown)|D2Frcnn\w+|(?:DCNv\d|MSDeformAttn)\w*|selective_scan_\w+|flash_attn_\w+|Fused(?:LayerNorm|Adam)|MHA|Flash\w*Attention|partition_pdf|Usd|sympy|RotaryEmbedding|Mesh(?:Rasterizer|Renderer)|RasterizationSettings|DefaultPredictor|DatasetCatalog)'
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
    If it is, install the version or commit of {top} that this code was written for, or look in it for where that module has moved. In a clone: git submodule update --init --recursive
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

- code: removed-api
  severity: warning
  rank: guess
  examples: |
    RuntimeError: Output 0 of SplitBackward <<is a view and is being modified inplace>>.
    RuntimeError: Output 0 of FunctionBackward <<is a view and its base or another view of its base has been modified inplace>>.
  unlike: The tensor is a view.
  cause: >-
    This in-place change of a view is refused by newer releases of torch. If the code once worked, it was written for an
    older one.
  fix: At that line, write x = x + y for x += y, or call .clone() first. Or take the torch that the project names.
  source: torch

- code: removed-api
  severity: warning
  rank: guess
  examples: |
    RuntimeError: Expected object of <<scalar type Byte but got scalar type Bool>> for argument #2 'other'
    RuntimeError: Expected object of <<scalar type Bool but got scalar type Byte>> for argument #2 'mask'
    RuntimeError: masked_fill_ <<only supports boolean masks, but got mask with dtype>> unsigned char
    RuntimeError: <<masked_select: expected BoolTensor for mask>>
  unlike: Expected scalar type Float but got scalar type Double
  cause: >-
    Masks were bytes before torch 1.2, and are booleans now. If the code once worked, it was written for another torch.
  fix: Give the masks at that line one type, with .bool(). Or take the torch that the project names.
  source: torch

- code: removed-api
  severity: warning
  rank: guess
  examples: |
    RuntimeError: <<Expected a 'cuda' device type for generator but found 'cpu'>>
  unlike: Expected a generator.
  cause: >-
    The code makes CUDA the default for all tensors, which from torch 1.9 clashes with a DataLoader that shuffles.
  fix: Remove torch.set_default_tensor_type, or give the DataLoader generator=torch.Generator(device="cuda").
  source: torch

- code: removed-api
  rank: guess
  examples: |
    RuntimeError: <<stft requires the return_complex parameter>> be given for real inputs
  unlike: stft returns a complex tensor
  cause: From 2.0, torch.stft must be told whether to return complex numbers.
  fix: In the code, give it return_complex=True, and put torch.view_as_real round the result.
  source: torch

- code: import-failed
  severity: warning
  rank: guess
  examples: |
    ImportError: cannot import name 'get_cfg' from partially initialized module 'app' (<<most likely due to a circular import>>)
  unlike: Avoid a circular import.
  cause: >-
    A module was used before its own import had ended. A file of yours may have the name of a package that it imports,
    or two versions are mixed.
  fix: |
    Look at the path in the message. If that file is yours, rename it. Otherwise restart Python, and install that package again.
  source: Python

- code: numpy-incompatible
  severity: warning
  rank: guess
  examples: |
    ValueError: setting an array element with a sequence. The <<requested array has an inhomogeneous shape>> after 1 dimensions.
  unlike: The array has a homogeneous shape.
  cause: >-
    From $NUMPY_WITHOUT_ALIASES, NumPy refuses to make an array from rows of different lengths. If the code once worked,
    it was written for an older one.
  fix: |
    Give that array dtype=object, or mend the data if its rows should be of one length.
    Or: {pin:numpy<$NUMPY_WITHOUT_ALIASES}
  source: NumPy

- code: abi-mismatch
  severity: warning
  rank: guess
  examples: |
    out, lse, state = flash_attn_cuda.fwd( ¶ ValueError: not enough <<values to unpack (expected>> 3, got 2)
    dists, idx = _C.knn_points_idx(p1, p2) ¶ ValueError: too many <<values to unpack (expected>> 2)
  before: '= (?:\w+_(?:cuda|gpu|ext)|_C|ext_module)\.\w+\(.{0,200}ValueError: (?:not enough|too many)'
  unlike: 'a, b = shape ¶ ValueError: too many values to unpack (expected 2)'
  cause: >-
    A compiled function of {package:an extension} returns other values than its Python code expects, so the two are of
    different versions.
  fix: '{rebuild}'
  source: compiled extensions

- code: abi-mismatch
  severity: warning
  rank: guess
  examples: |
    RuntimeError: <<Unsupported TypeMeta in ATen>>:  (please report this error)
    RuntimeError: <<Unknown layout>>
    RuntimeError: <<Undefined backend is not a valid device type>>
    RuntimeError: <<Unrecognized tensor type ID>>: AutogradCUDA
    RuntimeError: <<tensor does not have a device>>
  line: RuntimeError
  unlike: Unknown option --layout
  cause: >-
    Compiled code misread a tensor. As a rule {package:an extension} was compiled for another torch than the one that
    runs.
  fix: '{rebuild}'
  source: the trackers of torch and of its extensions

- code: package-version-conflict
  severity: warning
  rank: guess
  examples: |
    TypeError: sum() <<received an invalid combination of arguments>> - got (dim=int, keepdim=bool)
  unlike: sum received valid arguments
  cause: >-
    This torch's function does not take those arguments. If the code is a published project's, it was written for
    another torch. Otherwise it is a slip in the code.
  fix: Install the torch that the project's README names, or call it in one of the forms that the message lists.
  source: torch

- code: package-version-conflict
  rank: guess
  examples: |
    assert <<torch.__version__.startswith(>>"1.8") ¶ AssertionError
    assert <<torch.__version__ ==>> "1.8.0" ¶ AssertionError
  before: assert
  after: (?P<wanted>\d\.\d+).{0,500}AssertionError
  unlike: print(torch.__version__.startswith("1.8"))
  cause: This code insists on torch {wanted}, and another is installed.
  fix: |
    {pin:torch=={wanted}.*}
    Or remove that line, and take extensions that were built for the installed torch.
  source: notebooks' set-up cells

- code: package-version-conflict
  severity: warning
  rank: guess
  examples: |
    names: List[str] = [] ¶ ^ ¶ <<SyntaxError: invalid syntax>>
    print(f"{name} is here") ¶ ^ ¶ <<SyntaxError: invalid syntax>>
    if (count := len(names)): ¶ ^ ¶ <<SyntaxError: invalid syntax>>
    match kind: ¶ ^ ¶ <<SyntaxError: invalid syntax>>
  before: '(?:\w: [\w.]+(?:\[[\w.\[\], ]+\])? = [^^]{1,80}|[( ]f\{?[^^{}]{0,80}\{[^^]{1,120}|\w := [^^]{1,80}|\bmatch [\w.]+:) \^+'
  unlike: 'print("a" "b) ¶ ^ ¶ SyntaxError: invalid syntax'
  cause: >-
    This line uses syntax that came with a later Python than the one that runs it: 3.6 for f-strings and annotated
    names, 3.8 for :=, 3.10 for match.
  fix: |
    See which Python this is, with python -V. Activate the project's environment, or make one with a later Python.
  source: Python

- code: removed-api
  severity: warning
  rank: guess
  examples: |
    RuntimeError: set_sizes_and_strides <<is not allowed on a Tensor created from .data>> or .detach().
    RuntimeError: set_storage_offset <<is not allowed on Tensor created from .data>> or .detach()
  unlike: A tensor created from .data
  cause: This code resizes a tensor through .data, which early releases of torch allowed.
  fix: At that line, leave out .data, and put it under `with torch.no_grad():`.
  source: torch

- code: package-version-conflict
  severity: warning
  rank: guess
  examples: |
    images = self.<<renderer(>>mesh) ¶ TypeError: 'NoneType' object is not callable
  after: '.{0,80}TypeError: NoneType object is not callable'
  unlike: 'images = renderer(mesh) ¶ TypeError: bad operand'
  cause: The renderer is None. In early releases of pytorch3d, a renderer's to() returns nothing.
  fix: Update pytorch3d, or call renderer.to(device) without assigning its result.
  source: pytorch3d

- code: package-version-conflict
  severity: warning
  rank: guess
  examples: |
    AttributeError: 'av.container.input.InputContainer' <<object has no attribute>> 'close'
  before: 'AttributeError: (?P<module>(?!numpy|torch|collections|datetime|builtin|PIL|cv2)\w+)\.[\w.]+'
  after: (?P<name>\w+)
  unlike: 'AttributeError: ''numpy.ndarray'' object has no attribute ''cuda'''
  cause: >-
    This class of {module} has no {name}. If the code is a published project's, it was written for another {module}.
    Otherwise it is a slip in the code.
  fix: Install the {module} that the project names, or its latest release if the project is newer.
  source: Python

- code: package-version-conflict
  severity: warning
  rank: guess
  examples: |
    AttributeError: module 'cutlass.cute.arch' <<has no attribute>> 'fmin'
  before: module (?P<top>(?!detectron2|pytorch3d|torch\b|numpy)\w{1,60})[\w.]*
  after: (?P<name>\w+)
  unless: Did you mean
  unlike: 'AttributeError: module ''detectron2'' has no attribute ''checkpoint'''
  cause: >-
    The {top} that was imported has no {name}. It is another version or another project of that name, or a file or
    folder of yours hides it, or the name has a slip.
  fix: |
    See which is imported: python -c "import {top}; print({top})"
    If that is a file of yours, rename it. If it is a source folder with a compiled part, build it.
    Otherwise install the version or fork of {top} that the project names.
  source: Python

- code: package-version-conflict
  severity: warning
  rank: guess
  examples: |
    ImportError: <<cannot import name>> 'get_image_backend'
    ImportError: <<cannot import name>> 'Grid' from 'voxels' (/env/voxels/__init__.py)
  after: (?P<name>\w+)
  line: ImportError
  unlike: I cannot import names.
  cause: >-
    The module that was imported has no {name}. It is of another version than the code expects, or another module of the
    same name was found first, or the name has a slip.
  fix: |
    See which file was imported, by printing the module. If it is yours or the project's, check the name, any circular import, and that its compiled part is built.
    If it is a library's, install the version or fork that the project names.
  source: Python
