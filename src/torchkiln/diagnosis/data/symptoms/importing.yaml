# Modules and operators that are not there.

- code: detectron2-missing
  examples: |
    ModuleNotFoundError: No module named 'detectron2.structures'; 'detectron2' <<is not a package>>
  unlike: "ModuleNotFoundError: No module named 'utils.boxes'; 'utils' is not a package"
  before: ; (?P<module>detectron2)
  cause: A file named {module}.py hides the package of that name.
  fix: Rename that file, which is beside the script or in the working folder.
  source: Python; facebookresearch/detectron2 thread 1960

- code: package-missing
  examples: |
    File "/app/torchvision.py", line 9, in <module> ¶ from torchvision import models ¶ ImportError: <<cannot import name>> 'models'
  unlike: 'File "/app/train.py", line 9, in <module> ¶ from torchvision import modles ¶ ImportError: cannot import name modles'
  before: (?:File |[/\\])(?P<module>torch|torchvision|detectron2|mmcv|pytorch3d|numpy|cv2)\.py, line \d+, in \S+ from (?P=module) import .{1,200}
  cause: A file named {module}.py hides the package of that name, and so imports itself.
  fix: Rename that file, and delete its __pycache__.
  source: Python

- code: package-missing
  examples: |
    ModuleNotFoundError: No module named 'torch.nn'; 'torch' <<is not a package>>
  unlike: "ModuleNotFoundError: No module named 'utils.boxes'; 'utils' is not a package"
  before: ; (?P<module>torch|torchvision|mmcv|mmdet|pytorch3d|flash_attn|numpy|pycocotools|transformers)
  cause: A file named {module}.py hides the package of that name.
  fix: Rename that file, which is beside the script or in the working folder.
  source: Python

- code: extension-without-cuda
  examples: |
    AttributeError: module 'roi_align._ext.roi_align' <<has no attribute>> 'roi_align_forward_cuda'
  unlike: "AttributeError: module 'utils' has no attribute 'to_cuda'"
  before: module (?:(?:\w+\.)+(?:_C|_ext)(?:\.\w+)*|\w+_(?:module|backend|ext))
  after: \w+_(?:cuda|gpu)\b
  cause: '{package:The extension} was compiled without its CUDA functions, as when the build sees no GPU.'
  fix: '{rebuild:FORCE_CUDA=1 {arch_list}}'
  source: Python; IlchaeJung/RT-MDNet thread 18

- code: removed-api
  examples: |
    ImportError: <<cannot import name 'FastRCNNOutputs'>> from 'detectron2.modeling.roi_heads.fast_rcnn'
  unlike: "ImportError: cannot import name 'FastRCNNOutputLayers'"
  cause: detectron2 0.6 removed FastRCNNOutputs, which this code still uses.
  fix: |
    Copy that class from modeling/roi_heads/fast_rcnn.py of detectron2 0.5 into the project.
    Or, with a torch of its time: {pip} --no-build-isolation git+https://github.com/facebookresearch/detectron2.git@v0.5
  source: Python; facebookresearch/detectron2 thread 3715

- code: removed-api
  examples: |
    from vision.fair.detectron2.demo.predictor import VisualizationDemo ¶ ModuleNotFoundError: <<No module named 'vision'>>
  unlike: "from vision import boxes ¶ ModuleNotFoundError: No module named 'vision'"
  mentions: [vision.fair.detectron2]
  cause: In some commits, detectron2's demo imports its predictor by a path that only its makers have.
  fix: 'In demo/demo.py, write: from predictor import VisualizationDemo'
  source: Python; facebookresearch/detectron2 thread 5364

- code: removed-api
  examples: |
    AttributeError: <<module 'spconv' has no attribute>> 'SparseModule'
    ImportError: cannot import name 'SparseConv3d' <<from 'spconv'>> (/env/site-packages/spconv/__init__.py)
    ImportError: <<cannot import name 'VoxelGenerator>>V2' from 'spconv.utils'
  unlike: "AttributeError: module 'spconv' has no attribute '__version__'"
  line: (?:Sparse|SubM|VoxelGenerator).*spconv|spconv.*(?:Sparse|SubM)
  cause: This code was written for spconv 1. spconv 2 moved its layers to spconv.pytorch, and replaced VoxelGenerator.
  fix: |
    In the code, write: import spconv.pytorch as spconv. For VoxelGenerator, use spconv.pytorch.utils.PointToVoxel.
    Or take a later release of the project, or compile spconv's tag v1.2.1.
  source: Python; open-mmlab/OpenPCDet thread 667

- code: package-missing
  examples: |
    ModuleNotFoundError: <<No module named 'spconv>>.core_cc'
    ModuleNotFoundError: <<No module named 'cumm>>'
    AttributeError: type object 'spconv.core_cc.csrc.sparse.all.<<SpconvOps' has no attribute>> 'generate_subm_conv_inds'
    error: Could not find suitable distribution for <<Requirement.parse('spconv')>>
    ERROR: <<No matching distribution found for spconv>>
  unlike: "ModuleNotFoundError: No module named 'spconv_tools'"
  after: (?![_-]\w)
  cause: spconv is absent, or is the CPU-only package, or two of its packages are mixed. Each CUDA has its own.
  fix: |
    Uninstall every spconv and cumm that pip lists, then: {pip} spconv-cuXYZ  # the nearest to torch's CUDA, such as spconv-cu118
    A project that was written for spconv 1 needs that compiled from its tag v1.2.1.
  source: Python and pip; open-mmlab/OpenPCDet threads 230 and 704

- code: package-missing
  rank: effect
  examples: |
    ModuleNotFoundError: <<No module named 'detectron'>>
    ImportError: <<No module named detectron.>>core.config
    AssertionError: <<Detectron ops lib not found>>
  unlike: "ModuleNotFoundError: No module named 'detectron2'"
  after: (?![_\d])
  cause: This code needs the first Detectron, which runs on Caffe2. detectron2 does not stand in for it.
  fix: |
    Take the project's version for detectron2, if it has one.
    Or clone facebookresearch/Detectron and run make in it, beside a torch old enough to hold Caffe2 with its GPU operators.
  source: Python; tobiascz/VideoPose3D thread 23

- code: torch-without-cuda
  examples: |
    torch.version.cuda.split('.') ¶ AttributeError: '<<NoneType' object has no attribute 'split'>>
  unlike: "line.split('.') ¶ AttributeError: 'NoneType' object has no attribute 'split'"
  before: version\.cuda\.split.{0,160}
  cause: This code reads torch's CUDA version, and this torch is a CPU-only build.
  fix: |
    For an NVIDIA GPU: {torch_for_gpu}{if:not mac}
    To stay on the CPU, remove the import or the build of the package that raised this, such as apex.
  source: apex and extensions' setup scripts; facebookresearch/maskrcnn-benchmark thread 802

- code: extension-not-built
  rank: effect
  examples: |
    ModuleNotFoundError: <<No module named>> 'mmdet.version'
  unlike: "ModuleNotFoundError: No module named 'app.version'"
  after: (?P<module>mm[a-z3]+|pcdet|basicsr|kaolin)\.version\b
  cause: Python is importing a source folder of {module} that was never installed. Its setup.py writes that module.
  fix: 'In that folder: {pip} --no-build-isolation -e .'
  source: Python

- code: extension-not-built
  rank: effect
  examples: |
    ModuleNotFoundError: <<No module named>> 'model.utils.cython_bbox'
    ImportError: <<cannot import name>> 'gpu_nms'
  unlike: "ModuleNotFoundError: No module named 'model.utils.nms'"
  after: (?:\w+\.)*(?P<module>cython_(?:bbox|nms)|[cg]pu_nms|_?polyiou|nms_cpu_py)(?!\.?\w)
  cause: '{module} is compiled code that such projects bring with them, and it was not built for this Python.'
  fix: |
    In the folder that holds its setup.py, often lib/: {pip} cython numpy && python setup.py build_ext --inplace
    If the project's requirements name a package for it, install that instead.
  source: Python; longcw/faster_rcnn_pytorch thread 10

- code: device-unsupported
  examples: |
    ModuleNotFoundError: <<No module named>> 'fcntl'
  unlike: "ModuleNotFoundError: No module named 'resources'"
  after: (?P<module>fcntl|resource|pwd|termios)(?!\.?\w)
  cause: '{module} is a part of Python that Windows does not have, so this code was written for Linux.'
  fix: Run it under WSL, or remove that import and the lines that use it.
  source: Python

- code: package-missing
  examples: |
    OS: Microsoft Windows 11 ¶ ModuleNotFoundError: <<No module named 'triton'>>
  unlike: "ModuleNotFoundError: No module named 'triton'"
  when: [windows]
  after: (?!\.?\w)
  lacks: [A matching Triton is not available]
  cause: Triton is not installed, and its own package has no wheels for Windows.
  fix: '{pip} triton-windows  # in the version that its README pairs with this torch; or run under WSL'
  source: Python

- code: package-missing
  examples: |
    ModuleNotFoundError: <<No module named>> 'flash_attn_interface'
  unlike: "ModuleNotFoundError: No module named 'flash_attn.flash_attn_interface'"
  after: (?:flash_attn_interface|flash_attn_3(?:_cuda)?|flashattn_hopper_cuda)(?![\w])
  cause: This code imports FlashAttention 3, which is installed apart from flash-attn and is for Hopper GPUs.
  fix: |
    In the folder hopper of a clone of flash-attn: {pip} --no-build-isolation .
    On another GPU, have the code import flash_attn, or use torch's own attention.
  source: flash-attn

- code: torch-missing-at-build
  examples: |
    File "/tmp/pip-build-env-x/overlay/setup.py", line 9, in install_torch ¶ /env/bin/python: <<No module named pip>>
  unlike: '/env/bin/python: No module named pip'
  after: (?!\.?\w)
  when: [isolated]
  cause: This setup.py runs pip to fetch what it needs, as a rule torch, and an isolated build has neither.
  fix: |
    {torch_for_build}
    Then repeat the install with --no-build-isolation, in a command of its own.
  source: GroundingDINO's setup.py

- code: torch-missing-at-build
  examples: |
    torch has match-runtime = true, and mmcv <<does not declare static metadata>>
  unlike: This format does not declare static metadata.
  mentions: [match-runtime]
  cause: >-
    uv is told to build the package against the project's own torch. It can do that only if it knows the package's
    requirements without building it.
  fix: |
    In pyproject.toml, add a [[tool.uv.dependency-metadata]] table with the package's name, version and requires-dist.
    Or install torch first, and list the package under no-build-isolation-package in [tool.uv].
  source: uv

- code: extension-not-built
  examples: |
    RuntimeError: You're likely running Python <<from the parent directory of the sam2 repository>>
  unlike: Clone the sam2 repository into the parent directory.
  cause: The clone's folder is named sam2, and hides the package inside it.
  fix: Run from inside the clone or from any other folder, or rename the clone.
  source: sam2

- code: removed-api
  examples: |
    ImportError: <<cannot import name>> 'DeformConv' from 'mmcv.ops'
  unlike: "ImportError: cannot import name 'DeformConv2d' from 'mmcv.ops'"
  after: (?P<kind>(?:Modulated)?DeformConv)(?:Pack)? from mmcv\.ops\b
  cause: This code uses mmdet's earlier name for that layer. In mmcv, the name has 2d in it.
  fix: In the code, write {kind}2d for {kind}, and {kind}2dPack for {kind}Pack.
  source: Python; open-mmlab/mmcv thread 1498

- code: package-version-conflict
  examples: |
    ImportError: <<cannot import name>> 'points_in_polygons' from 'mmcv.ops'
  unlike: "ImportError: cannot import name 'ConvModule' from 'mmcv.ops'"
  after: (?!ConvModule|ContextBlock|GeneralizedAttention|NonLocal2d|Scale\b|ConvWS2d|build_)(?P<name>\w+) from mmcv\.ops\b(?! \(unknown)
  cause: The installed mmcv has no operator {name}. Releases add operators, so as a rule it is older than this code.
  fix: |
    For a project on mmcv 1: {pip} openmim && mim install --upgrade "mmcv-full<2"  # within the limit that its __init__.py names{if:not mmcv>=2}
    For one that imports mmengine: {pip} openmim && mim install --upgrade "mmcv>=2.0.0,<2.2"
  source: Python; open-mmlab/mmrotate thread 542

- code: package-missing
  examples: |
    TypeError: class `<<Mask2FormerHead` in mmseg>>/models/decode_heads/mask2former_head.py: __init__() got an unexpected keyword argument 'in_channels'
    TypeError: class `<<MaskFormerHead` in mmseg>>/models/decode_heads/maskformer_head.py: __init__() got an unexpected keyword argument 'in_channels'
  unlike: 'class `Mask2FormerHead` in mmseg/models/decode_heads/mask2former_head.py: list index out of range'
  after: .{0,120}unexpected keyword argument in_channels
  cause: This head of mmsegmentation is built on mmdet's, and mmdet is not installed or does not import.
  fix: |
    {pin:mmdet>=3}
    If it is installed, see why it fails: python -c "import mmdet.models"
  source: mmsegmentation; open-mmlab/mmsegmentation thread 2914

- code: extension-not-built
  rank: effect
  examples: |
    <<import DCN failed>>
  unlike: import DCN
  package: DCNv2
  cause: The project's DCNv2 extension does not import. It was never built, or was built for another torch.
  fix: '{rebuild}'
  source: CenterTrack; xingyizhou/CenterTrack thread 240

- code: detectron2-missing
  rank: effect
  severity: warning
  examples: |
    RuntimeError: COCO-Detection/faster_rcnn_R_50_FPN_3x.yaml <<not available in Model Zoo>>!
  unlike: These models are available in Model Zoo.
  package: detectron2
  cause: >-
    The installed detectron2 holds no such config. The name is wrong, the config is newer than this detectron2, or Python
    imports a clone that was never installed.
  fix: |
    Give the config's path below detectron2's configs folder, with its .yaml or .py and with no configs/ before it. Give a file of your own to cfg.merge_from_file.
    If the name is right, run from outside the clone, after: {get}
  source: detectron2's model zoo; facebookresearch/detectron2 thread 4609

- code: removed-api
  examples: |
    ImportError: <<cannot import name 'flash_attn_unpadded_>>qkvpacked_func'
  unlike: "ImportError: cannot import name 'flash_attn_varlen_func'"
  after: \w+\b(?! from)
  cause: flash-attn 2 renamed its unpadded functions, and this code uses the earlier names.
  fix: In the code, write flash_attn_varlen for flash_attn_unpadded.
  source: flash-attn; DachengLi1/LongChat thread 30

- code: removed-api
  examples: |
    ModuleNotFoundError: <<No module named 'flash_attn_cuda'>>
  unlike: "ModuleNotFoundError: No module named 'flash_attn_2_cuda'"
  when: ['not flash-attn<2']
  cause: Only flash-attn 1 has flash_attn_cuda, and this code or a leftover of that release imports it.
  fix: |
    Update the package that imports it, or write flash_attn_2_cuda there.
    Or: {pin:flash-attn<2}
  source: Python; Dao-AILab/flash-attention thread 535

- code: removed-api
  examples: |
    ImportError: <<cannot import name>> 'ConvModule' from 'mmdet.ops'
  unlike: "ImportError: cannot import name 'nms' from 'mmdet.ops'"
  after: (?P<name>ConvModule|ContextBlock|GeneralizedAttention|NonLocal2d|Scale|ConvWS2d|build_(?:conv|norm|upsample|plugin)_layer) from mm(?:det|cv)\.ops
  cause: '{name} has moved to mmcv.cnn, and this code looks for it in its earlier place.'
  fix: In the code, import {name} from mmcv.cnn, or take a later release of the project.
  source: mmcv and mmdet; open-mmlab/mmcv thread 503

- code: setuptools-incompatible
  examples: |
    ImportError: cannot import name '_nt_quote_args' <<from 'distutils.>>spawn'
  unlike: from distutils.spawn import find_executable
  before: import name (?P<name>(?!_get_vc_env)_\w+)
  cause: From 60, setuptools puts its own distutils in the place of Python's, and that one has no {name}.
  fix: '{pin:setuptools<60}'
  source: setuptools; open-mmlab/mmcv thread 2271

- code: torch-missing-at-build
  examples: |
    × Getting requirements to build wheel did not run successfully. ¶ ModuleNotFoundError: <<No module named 'torch'>>
  unlike: 'File "train.py", line 1, in <module> ¶ ModuleNotFoundError: No module named ''torch'''
  after: (?!\.?\w)
  when: [isolated]
  cause: >-
    The build imports torch, and the installer builds in an isolated environment, which cannot see the installed torch.
  fix: |
    {torch_for_build}
    Then repeat the install with --no-build-isolation, in a command of its own.
  source: pip, uv and poetry; facebookresearch/detectron2 threads 4921 and 5117

- code: torch-missing-at-build
  examples: |
    × python setup.py egg_info did not run successfully. ¶ ModuleNotFoundError: <<No module named 'torch'>>
    setup.py: RuntimeError: <<PyTorch must be installed>> first
    setup.py: <<PyTorch is required to build>> this package
    setup.py: AssertionError: <<Unable to import torch>>, so the operators cannot be compiled
    setup.py: Please <<install PyTorch before>> this package
    setup.py: Please <<install torch before>> this package
    setup.py: <<torch is required to build>> the kernels
  unlike: 'File "train.py", line 1, in <module> ¶ ModuleNotFoundError: No module named ''torch'''
  after: (?![_.]\w)
  when: [build]
  cause: The build imports torch, and it ran before torch was installed, or in an isolated environment.
  fix: |
    {torch_for_build}
    Then repeat the install with --no-build-isolation, in a command of its own.
  source: extensions' setup scripts

- code: torch-missing-at-build
  rank: effect
  examples: |
    pip install -e . stops with ModuleNotFoundError: <<No module named 'torch'>>
    pip install git+https://git.example.org/a.git ¶ ModuleNotFoundError: <<No module named 'torch'>>
  unlike: "pip install -e . ¶ python train.py ¶ ModuleNotFoundError: No module named 'torch'"
  before: install (?:-\w )*(?:-e |git\+|flash.attn|detectron2)(?:(?!\.py\b|import ).){0,200}
  after: (?![_.]\w)
  cause: &torch_at_build The build imports torch, and it ran before torch was installed, or in an isolated environment.
  fix: &torch_first |
    {torch_for_build}
    Then repeat the install with --no-build-isolation, in a command of its own.
  source: pip

- code: torch-missing-at-build
  examples: |
    ERROR: You must <<install PyTorch prior to installing>> DensePose
  unlike: Install PyTorch first.
  cause: *torch_at_build
  fix: *torch_first
  source: DensePose's setup.py

- code: torch-missing
  rank: effect
  examples: |
    ModuleNotFoundError: <<No module named 'torch'>>
    ImportError: AutoModel <<requires the PyTorch library but it was not found>> in your environment.
  unlike: "ModuleNotFoundError: No module named 'torch_tools'"
  after: (?![_.]\w)
  cause: torch is not installed for this Python.
  fix: |
    {install_torch}
    If pip says that it is there, the script or notebook runs another Python: print sys.executable in it.
    If pip itself printed this, its isolated build cannot see torch: repeat the install with --no-build-isolation.
  source: Python and transformers

- code: extension-not-built
  rank: effect
  examples: |
    File "/home/me/mmcv/mmcv/ops/nms.py", line 6, in <module> ¶ ModuleNotFoundError: <<No module named>> 'mmcv._ext'
  unlike: 'File "/env/site-packages/mmcv/ops/nms.py", line 6, in <module> ¶ ModuleNotFoundError: No module named mmcv._ext'
  after: mmcv\._ext(?!\.?\w)
  before: '[/\\]mmcv[\w.-]*[/\\]mmcv[/\\].*'
  package: mmcv
  cause: Python is importing a source folder of mmcv whose operators were never built.
  fix: |
    If it is already installed, run from outside that folder, and take it out of PYTHONPATH.
    Otherwise, in that folder: {export:MMCV_WITH_OPS=1} && {pip} --no-build-isolation -e .
  source: Python; open-mmlab/mmcv thread 73

- code: extension-not-built
  rank: effect
  examples: |
    ModuleNotFoundError: <<No module named>> 'mmcv._ext'
  unlike: "ModuleNotFoundError: No module named 'mmcv.runner'"
  after: mmcv\.(?:_ext|ops)(?!\.?\w)
  package: mmcv
  cause: >-
    mmcv was installed without its compiled operators: it is mmcv-lite, mmcv 1 and not mmcv-full, or a build that could
    not import torch.
  fix: '{rebuild}'
  source: Python; mmcv's FAQ

- code: extension-not-built
  rank: effect
  examples: |
    ModuleNotFoundError: <<No module named>> 'detectron2._C'
  unlike: "ModuleNotFoundError: No module named 'torch._C'"
  after: (?!torch\b|numpy)(?:(?:(?:models?|lib|libs|src|networks?|utils|layers|modules|ops|external|extensions|third_party)\.)*(?P<package>\w+)(?:\.\w+)*\.)?(?:_C|_ext|_mask|_version_c\w+|\w+_(?:cuda|cpu|ext|CUDA)|MultiScaleDeformableAttention|amp_C)(?!\.?\w)
  cause: >-
    The compiled part of {package:the package} is absent. Python is importing a source folder that was never built, or
    was built for another Python.
  fix: |
    If it is already installed, run from outside its source folder. Otherwise:
    {rebuild}
  source: Python

- code: extension-not-built
  rank: effect
  examples: |
    ImportError: <<cannot import name>> '_C' from 'detectron2' (/w/detectron2/__init__.py)
  unlike: "ImportError: cannot import name '_CONFIG' from 'app'"
  after: '(?:_C|_ext|_mask|\w+_(?:cuda|ext|cpu|CUDA))\b(?: from (?:partially initialized module )?(?P<package>\w+))?'
  of: (?!torch$).*
  cause: >-
    The compiled part of {package:the package} is absent. Python is importing a source folder that was never built, or
    was built for another Python.
  fix: |
    If it is already installed, run from outside its source folder. Otherwise:
    {rebuild}
  source: Python; detectron2's INSTALL.md

- code: extension-not-built
  rank: effect
  examples: |
    ImportError: <<Cannot import 'detectron2._C'>>, therefore 'DeformConv' is not available.
    ImportError: <<detectron2 is not compiled successfully>>, please build following the instructions!
    AttributeError: <<module 'detectron2' has no attribute '_C'>>
    NameError: <<name '_C' is not defined>>
    It stops with <<_C is not defined in>> ms_deform_attn.py
    <<Please compile MultiScaleDeformableAttention>> CUDA op with the following commands:
    RuntimeError: <<No such operator detectron2::>>nms_rotated
    AttributeError: '<<_OpNamespace' 'detectron2' object has no attribute>> 'nms_rotated'
    AttributeError: <<module 'detectron2._C' has no attribute>> 'nms_rotated'
    UserWarning: <<Failed to load custom C++ ops>>. Running on CPU mode Only!
    AssertionError: <<mmcv-full is not installed>>
    AssertionError: deform_conv_forward <<miss in module _ext>>
  unlike: "NameError: name '_CFG' is not defined"
  cause: >-
    The compiled part of {package:the package} is absent or out of date. It was never built, or was built where there
    was no CUDA toolkit.
  fix: |
    If it is already installed, run from outside its source folder. Otherwise:
    {rebuild}
  source: detectron2, Mask2Former, GroundingDINO and mmcv

- code: extension-not-built
  rank: guess
  examples: |
    <<detectron2._C failed to import>>
    <<detectron2._C  not built correctly>>: an error
    <<detectron2 is not built correctly>>
  unlike: detectron2 0.6 @/w/detectron2
  package: detectron2
  when: [not absent]
  lacks: [Check the logs for full command output, Failed building wheel, failed with exit]
  cause: >-
    The compiled part of detectron2 does not load. Python may be importing a source folder that was never built.
  fix: |
    If it is already installed, run from outside its source folder. Otherwise:
    {rebuild}
  source: detectron2's collect_env

- code: extension-not-built
  examples: |
    ImportError: Failed to load PyTorch C extensions: It appears that PyTorch has <<loaded the `torch/_C` folder>>
    ModuleNotFoundError: <<No module named 'torch._C'>>
  unlike: "ModuleNotFoundError: No module named 'torch._Custom'"
  unless: _distributed_c10d
  cause: Python is importing torch's source folder, or a torch that was built for another Python.
  fix: 'Run from outside that folder. If that does not help: {reinstall_torch}'
  source: torch

- code: detectron2-missing
  rank: effect
  examples: |
    ModuleNotFoundError: <<No module named 'detectron2>>'
    ImportError: LayoutLMv2Model <<requires the detectron2 library>> but it was not found in your environment.
    AttributeError: module layoutparser <<has no attribute Detectron2LayoutModel>>
    AttributeError: module 'layoutparser' <<has no attribute 'Detectron2LayoutModel'>>
    ImportError: cannot <<import name 'Detectron2LayoutModel'>> from 'layoutparser'
    AttributeError: module 'deepdoctection.extern' <<has no attribute 'D2Frcnn>>Detector'
    NameError: <<name 'detectron2' is not defined>>
    ImportError: <<detectron2 is not installed>>
    ImportError: <<detectron2 not installed>>
    ImportError: <<detectron2 is not available>>
    ImportError: <<Failed to import the Detectron2>> model
    ImportError: <<Failed to load the Detectron2>> model
    ImportError: <<Please install detectron2>>
    PackageNotFoundError: <<No package metadata was found for detectron2>>
    DistributionNotFound: <<The 'detectron2' distribution was not found>>
    WARNING: <<Package(s) not found: detectron2>>
    ImportError: <<Detectron2 is required>> for this model
    ImportError: This <<requires detectron2 to be installed>>
    app 1.0 <<requires detectron2, which is not installed>>.
  unlike: "ModuleNotFoundError: No module named 'detectron2_extras'"
  after: (?![_.]\w)
  package: detectron2
  cause: |
    detectron2 is not installed for this Python.
    Or it is, and its import fails, which this message hides.{if:not plainly-absent}
  fix: |
    {get}
    If it is installed, a package on top of it may hide the real error. See that with: python -c "import detectron2.engine"
  source: Python, pip, transformers and layoutparser

- code: detectron2-missing
  rank: effect
  examples: |
    ImportError: <<No module named detectron2.>>config
    ImportError: cannot import name 'model_zoo' <<from 'detectron2' (unknown location)>>
    AttributeError: <<module 'detectron2' has no attribute '__version__'>>
  unlike: "ModuleNotFoundError: No module named 'detectron2.projects.panoptic_deeplab'"
  unless: import name .?_C|named .?detectron2\.(?:projects|tracking|_C|(?!utils\.(?:logger|collect_env|comm)\b)\w+\.\w)
  package: detectron2
  cause: >-
    detectron2 is not installed for this Python, or a folder or file of that name in the working folder hides it.
  fix: |
    Run from outside the folder that holds a clone of detectron2. If it is not installed:
    {get}
  source: Python

- code: broken-install
  examples: |
    RuntimeError: <<Couldn't load custom C++ ops>>. ¶ [4120] Failed to execute script app
    RuntimeError: <<No such operator torchvision::>>nms ¶ [4120] Failed to execute script app
    RuntimeError: <<operator torchvision::nms does not exist>> ¶ [4120] Failed to execute script app
  unlike: "RuntimeError: Couldn't load custom C++ ops."
  mentions: [Failed to execute script, PyInstaller, 'File "torchvision/extension.py"', 'File "torchvision\extension.py"']
  cause: The program was packed with PyInstaller, which left out torchvision's compiled operators.
  fix: Pack it again with --collect-all torchvision.
  source: PyInstaller

- code: broken-install
  examples: |
    OSError: <<could not get source code>> ¶ [4120] Failed to execute script app
    OSError: <<TorchScript requires source access>> in order to carry out compilation ¶ [4120] Failed to execute script app
  unlike: 'OSError: could not get source code'
  mentions: [Failed to execute script, PyInstaller]
  cause: TorchScript reads a function's source when it is imported, and a program packed with PyInstaller holds only bytecode.
  fix: |
    Pack it again with --collect-all for the package in the traceback, which adds its .py files.
    Or turn TorchScript off, before torch is imported: os.environ["PYTORCH_JIT"] = "0"
  source: torch.jit and PyInstaller

- code: broken-install
  examples: |
    OSError: <<Can't get source for>> site-packages/torchvision/ops/misc.py. TorchScript requires source access
  rank: guess
  unlike: 'OSError: could not get source code'
  cause: TorchScript reads a function's source, and finds only bytecode, as in a program that was packed or compiled.
  fix: |
    Ship the package's .py files too (with PyInstaller: --collect-all). Or turn TorchScript off, before torch is imported: os.environ["PYTORCH_JIT"] = "0"
  source: torch.jit

- code: torchvision-mismatch
  examples: |
    RuntimeError: <<No such operator torchvision::>>nms
    RuntimeError: <<No such operator image::>>read_file
    AttributeError: '<<_OpNamespace' 'image' object has no attribute>> 'read_file'
    RuntimeError: <<Could not find the operator torchvision::>>nms
    RuntimeError: <<Couldn't load custom C++ ops>>. This can happen if your PyTorch and torchvision versions are incompatible
    AttributeError: '<<_OpNamespace' 'torchvision' object has no attribute>> 'nms'
    AttributeError: '<<_OpNamespace' object has no attribute 'nms'>>
    AttributeError: '<<_OpNamespace' object has no attribute 'roi_align'>>
    RuntimeError: <<object has no attribute nms>>:
    AttributeError: partially initialized <<module 'torchvision' has no attribute 'extension'>>
    RuntimeError: Detected that <<PyTorch and torchvision were compiled with different CUDA>> major versions.
    WARNING: torchvision==0.16 <<is incompatible with torch==>>2.3.
    WARNING: torch==2.3 is <<incompatible with torchvision==>>0.16.
    RuntimeError: <<Failed to register operator torchvision::>>_new_empty_tensor_op.
    RuntimeError: <<operator torchvision::nms does not exist>>
  unlike: "AttributeError: 'RPN' object has no attribute 'nms_thresh'"
  unless: "'(?!_OpNamespace|torchvision|image)\\w+' object has no attribute"
  package: torchvision
  suspect: [rocm, torchvision_pair, extension_cuda]
  cause: torchvision's compiled operators do not load, because it was built for another torch or another CUDA.
  fix: '{reinstall_torch}'
  source: torch and torchvision

- code: cuda-mismatch
  examples: |
    RuntimeError: Detected that PyTorch and TorchAudio <<were compiled with different CUDA>> versions.
  unlike: Both were compiled with different CUDA flags.
  before: PyTorch and (?P<package>\w+)
  cause: '{package} was compiled with another CUDA than torch.'
  fix: '{rebuild}'
  source: torchaudio and PyTorch Geometric's extensions

- code: package-missing
  examples: |
    ModuleNotFoundError: <<No module named>> '_lzma'
  unlike: "ModuleNotFoundError: No module named '_my_tools'"
  after: (?P<module>_(?:lzma|bz2|sqlite3|ctypes|ssl|curses)|_?tkinter)(?!\.?\w)
  cause: This Python lacks {module}, a part of its standard library that is built only if a system library is there.
  fix: |
    sudo apt-get install liblzma-dev libbz2-dev libsqlite3-dev libffi-dev libssl-dev libncurses-dev tk-dev python3-tk
    Then, if you compiled this Python, as pyenv does, compile it again.
  source: Python

- code: package-missing
  rank: effect
  examples: |
    ModuleNotFoundError: <<No module named>> 'dropout_layer_norm'
  unlike: "ModuleNotFoundError: No module named 'layer_norm'"
  after: (?P<module>dropout_layer_norm|rotary_emb|fused_dense_lib|xentropy_cuda_lib)(?!\.?\w)
  cause: '{module} is an optional extension of flash-attn, which is installed apart from it.'
  fix: |
    In a clone of flash-attn at the installed version, go to its folder under csrc (layer_norm, rotary, fused_dense_lib or xentropy), then: {pip} --no-build-isolation .
  source: flash-attn

- code: package-missing
  rank: effect
  examples: |
    ImportError: cannot import name 'amp' <<from 'apex' (unknown location)>>
    ImportError: cannot import name '<<UnencryptedCookieSessionFactoryConfig>>' from 'pyramid.session'
  unlike: from apex import amp
  package: apex
  cause: NVIDIA's apex is not installed. The apex on PyPI is another project.
  fix: |
    python -m pip uninstall -y apex
    {get}
    Its later versions have no apex.amp: use torch.autocast.
  source: Python

- code: package-missing
  rank: effect
  examples: |
    ModuleNotFoundError: <<No module named>> 'panopticapi'
    ModuleNotFoundError: <<No module named>> 'densepose'
    ModuleNotFoundError: <<No module named>> 'panopticapi.utils'
  unlike: "ModuleNotFoundError: No module named 'panopticapi_tools'"
  after: (?P<module>\w+)(?:\.(?:utils|evaluation))?(?!\.?\w)
  cause: '{module} is not installed for this Python. Its makers publish it as a git repository.'
  fix: '{from_repository}'
  source: Python

- code: package-missing
  rank: effect
  examples: |
    ImportError: FlashAttention2 has been toggled on, but <<the package flash_attn seems to be not installed>>.
    ImportError: <<FlashAttention-2 is not installed>>.
    AssertionError: <<Flash Attention is not available>>, but is needed for dense attention
    RuntimeError: <<flash_attn is not available>>
    AssertionError: <<Flash Attention 2 must be installed>>, so this layer cannot run
    ImportError: <<flash_attn is not installed>>
    ImportError: <<flash-attn is not installed>>
    WARNING - <<FlashAttention2 is not installed>>.
    Cannot use FlashAttention-2 backend because the <<flash_attn package is not found>>.
    ImportError: <<Flash Attention 2.0 is not available>>.
    ImportError: <<Flash Attention 2 is not available>>. Please refer to the documentation
    Unsloth: Your <<Flash Attention 2 installation seems to be broken>>?
    ImportError: This modeling file requires the following packages that were <<not found in your environment: flash_attn>>.
  unlike: flash_attn is installed
  unless: available on CPU
  package: flash-attn
  notice: true
  cause: The model asks for flash-attn, which is not installed for this Python or does not import.
  fix: |
    Load the model with attn_implementation="sdpa", which needs no flash-attn. Or:
    {get}
    If it is installed, see why it fails: python -c "import flash_attn"
  source: transformers

- code: removed-api
  examples: |
    ImportError: cannot import name '<<_NewEmptyTensorOp>>' from 'torchvision.ops.misc'
  unlike: class _NewEmptyTensorOp(torch.autograd.Function)
  before: import name
  cause: >-
    This code takes a path meant for a very old torchvision. As a rule its version test reads 0.10 and later as 0.1.
  fix: In util/misc.py, remove the branches under the test of torchvision.__version__, and keep the last one.
  source: code derived from DETR; PeizeSun/TransTrack thread 53

- code: pillow-too-new
  examples: |
    ImportError: cannot <<import name 'is_directory'>> from 'PIL._util'
    ImportError: cannot <<import is_directory>>
  unlike: "ImportError: cannot import name 'is_directory' from 'utils'"
  unless: from '?(?!PIL)\w
  cause: >-
    Pillow was replaced while Python was running, as in Colab, so two versions of it are mixed. Outside a notebook, the
    code uses a private name that Pillow 12 removed.
  fix: |
    In a notebook, restart the kernel, and do not run the install again.
    Otherwise, in the code, use os.path.isdir. Or: {pin:pillow<12}
  source: Pillow

- code: package-version-conflict
  examples: |
    ImportError: <<cannot import name>> 'get_fed_loss_cls_weights' from 'detectron2.data.detection_utils'
    ModuleNotFoundError: <<No module named>> 'detectron2.modeling.backbone.vit'
  unlike: "ImportError: cannot import name 'ViT' from 'models'"
  after: (?P<name>(?:get_fed_loss_cls_weights|FCOS|LRScheduler|empty_input_loss_func_wrapper|ViT|MViT|SwinTransformer|SimpleFeaturePyramid|get_vit_lr_decay_rate|move_device_like|RandomResize|MinIoURandomCrop|create_local_process_group|has_event_storage)(?= from detectron2)|detectron2\.(?:modeling\.backbone\.(?:vit|mvit|swin|utils)|tracking|utils\.(?:develop|tracing))\b)
  package: detectron2
  cause: '{name} came to detectron2 after its last release, so the official wheels do not have it.'
  fix: '{pip} --no-build-isolation --no-deps --force-reinstall git+https://github.com/facebookresearch/detectron2.git'
  source: detectron2's history

- code: package-missing
  severity: warning
  examples: |
    ModuleNotFoundError: <<No module named 'detectron2.projects.>>tensormask'
    ImportError: cannot import name 'tensormask' <<from 'detectron2.projects'>> (/w/detectron2/projects/__init__.py)
  line: (?i:tensormask|tridentnet|vitdet|mvitv2|pointsup|point_sup)
  unlike: "ModuleNotFoundError: No module named 'detectron2.projects.point_rend'"
  cause: detectron2.projects holds only point_rend, deeplab and panoptic_deeplab. The other projects are packages of their own.
  fix: Import it by its own name, from its folder under projects/ in a clone of detectron2, or after installing that folder.
  source: detectron2/projects/__init__.py

- code: package-missing
  examples: |
    ModuleNotFoundError: <<No module named 'detectron2.projects.densepose'>>
  unlike: "ModuleNotFoundError: No module named 'detectron2.projects.point_rend'"
  cause: DensePose is a package of its own, called densepose, and no part of detectron2.projects.
  fix: |
    {pip} --no-build-isolation "git+https://github.com/facebookresearch/detectron2.git#subdirectory=projects/DensePose"
    In the code, write densepose for detectron2.projects.densepose.
  source: detectron2

- code: broken-install
  rank: effect
  examples: |
    AttributeError: module 'mmcv' <<has no attribute>> '__version__'
    AttributeError: partially initialized module 'torch' <<has no attribute>> 'nn'
  unlike: "AttributeError: module 'app' has no attribute '__version__'"
  before: 'module (?P<module>torch|torchvision|mmcv|mmdet|mmengine|numpy|cv2|pytorch3d|flash_attn|triton|onnx|tensorrt|timm|transformers|gradio)'
  after: (?-i:__version__|nn|cuda|Tensor|manual_seed|ndarray)\b(?!\. Did you mean)
  unless: "'(?!torch')\\w+' has no attribute '(?:nn|cuda|Tensor|manual_seed)|'(?!numpy')\\w+' has no attribute 'ndarray"
  cause: &hollow >-
    What Python imports as {module} is not the whole package. A file or folder of that name hides it, or an uninstall
    left its folder half empty.
  fix: &find_the_hollow |
    See what is imported: python -c "import {module}; print({module})"
    If that is in your own folder, rename it or run from elsewhere. Otherwise delete it, and install the package again.
    In a notebook, restart the kernel.
  source: Python

- code: broken-install
  rank: effect
  examples: |
    ModuleNotFoundError: <<No module named>> 'torch.nn'
  unlike: "ModuleNotFoundError: No module named 'torch.nn.later'"
  after: (?=torch\.(?:nn|utils|optim|autograd|version)(?!\.?\w)|torchvision\.(?:transforms|models|datasets|utils)(?!\.?\w)|pytorch3d\.(?:structures|renderer|transforms|io|ops|loss)(?!\.?\w)|mmcv\.(?:utils|cnn|image)(?!\.?\w))(?P<module>\w+)
  cause: *hollow
  fix: *find_the_hollow
  source: Python

- code: broken-install
  rank: effect
  examples: |
    ImportError: cannot import name 'Config' from 'mmcv' (<<unknown location>>)
  unlike: "ImportError: cannot import name 'build' from 'models' (unknown location)"
  before: (?<!_C )from (?!datasets|lightning|detectron2 |apex|transformers)(?P<module>\w+)[\w.]* \(
  when: [known-module]
  cause: *hollow
  fix: *find_the_hollow
  source: Python

- code: broken-install
  examples: |
    RuntimeError: function '_has_torch_function' <<already has a docstring>>
    RuntimeError: <<Only a single TORCH_LIBRARY can be used>> to register the namespace triton
    ImportError: <<generic_type: type>> "RpcBackendOptions" is already registered!
    RuntimeError: <<generic_type: cannot initialize type>> "TensorProtoDataType": an object with that name is already defined
  unlike: This function has a docstring.
  cause: >-
    A compiled library was loaded twice in one process: after an import that failed, an install into a running
    notebook, or from two installations.
  fix: |
    Restart Python or the kernel. If the first import then fails, give doctor that error.
    If it comes back: {reinstall_torch}
  source: torch and pybind11

# The next rows hand the missing name to ../names.yaml and ../providers.yaml, which give the code, cause and fix.
- code: removed-api
  look_up: true
  examples: |
    ModuleNotFoundError: <<No module named>> 'torchvision.transforms.functional_tensor'
  unlike: "ModuleNotFoundError: No module named 'my_dataset'"
  after: (?P<name>[\w.]*\w)
  source: Python

- code: removed-api
  look_up: true
  examples: |
    ImportError: <<cannot import name>> 'Config' from 'mmcv' (/env/site-packages/mmcv/__init__.py)
  unlike: "ImportError: cannot import name 'Config' from 'my_project'"
  after: (?P<name>\w+) from (?:partially initialized module )?(?P<owner>[\w.]*\w)(?![\w.]*\w| \(unknown location)
  source: Python

- code: pillow-too-new
  look_up: true
  examples: |
    from PIL import Image, PILLOW_VERSION ¶ ImportError: <<cannot import name>> 'PILLOW_VERSION'
    ----> 5 from PIL import Image, PILLOW_VERSION ¶ 6 try: ¶ ImportError: <<cannot import name>> 'PILLOW_VERSION'
  unlike: "from app import VERSION ¶ ImportError: cannot import name 'VERSION'"
  before: 'from (?P<owner>[\w.]+) import [\w, ]{1,120}(?: \d+ .{0,160})? ImportError:'
  after: (?P<name>\w+)
  source: Python 3.6

- code: removed-api
  look_up: true
  examples: |
    AttributeError: 'FigureCanvasAgg' object <<has no attribute>> 'tostring_rgb'
  unlike: "AttributeError: module 'numpy' has no attribute 'arrray'"
  before: '(?P<owner>[\w.]+)(?: object)?'
  after: (?P<name>\w+)
  source: Python

- code: removed-api
  look_up: true
  examples: |
    TypeError: FormatCode() <<got an unexpected keyword argument>> 'verify'
  unlike: "TypeError: forward() got an unexpected keyword argument 'labels'"
  before: (?P<owner>[\w.]+)\(\)
  after: (?P<name>\w+)
  source: Python
