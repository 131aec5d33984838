# Projects that are built on detectron2 or OpenMMLab, and the packages that they bring along.
- code: package-version-conflict
  severity: warning
  examples: |
    AttributeError: <<USE_FED_LOSS>>
    AttributeError: <<BASE_LR_END>>
    AttributeError: <<RESCALE_INTERVAL>>
  before: 'AttributeError:'
  unlike: cfg.SOLVER.BASE_LR_END = 0.0
  cause: >-
    detectron2 added this key of the config after its last release. The config and the code that reads it are from
    either side of that.
  fix: |
    If the project has its own defaults, add that key from detectron2/config/defaults.py, or take detectron2 0.6.
    If it uses detectron2's, take the main branch: {pip} --no-build-isolation --no-deps --force-reinstall git+https://github.com/facebookresearch/detectron2.git
  source: yacs; facebookresearch/d2go thread 217

- code: package-version-conflict
  severity: warning
  rank: guess
  examples: |
    File "/env/site-packages/yacs/config.py", line 141, in __getattr__ ¶ <<AttributeError>>: MASK_FORMER
    <<AttributeError>>: CLIP_GRADIENTS
  line: 'AttributeError: [A-Z][A-Z\d]*(?:_[A-Z\d]+)+\W*$|AttributeError: [A-Z]{4,}\W*$'
  after: ': (?P<key>\w+)'
  lacks: [enum.py]
  unlike: 'AttributeError: NoneType has no shape'
  cause: >-
    The config has no key {key}. The function that adds the project's keys was not called, or the code is for another
    version of the library, or the name has a slip.
  fix: |
    Call the project's add_..._config(cfg) before reading the file, and install the detectron2 or the fork that its README names.
  source: yacs

- code: package-version-conflict
  examples: |
    TypeError: <<AugInput() takes no arguments>>
  unlike: inputs = AugInput(image)
  cause: AugInput takes an image from detectron2 0.3 on, and an older one is installed.
  fix: '{pin:detectron2>=0.3}'
  source: detectron2; ubc-vision/segmentation-sg thread 3

- code: package-version-conflict
  examples: |
    class SpeckleTransform(Transform): ¶ NameError: <<name 'Transform' is not defined>>
  mentions: [(Transform), detectron2/data/transforms]
  unlike: transform = Transform()
  cause: >-
    This copy of detectron2 counts on `import *` from fvcore to bring Transform, which newer releases of fvcore no
    longer export.
  fix: 'At the top of that file, add: from fvcore.transforms.transform import Transform, TransformList'
  source: fvcore; mxin262/SwinTextSpotter thread 116

- code: package-version-conflict
  examples: |
    ImportError: cannot import name 'cat_all_gather' <<from 'pytorchvideo.>>layers.distributed'
    ERROR: No matching distribution <<found for pytorchvideo>>
  line: cannot import name|No matching
  unlike: from pytorchvideo.data import Kinetics
  cause: >-
    pytorchvideo's last release is far older than its repository, which is what SlowFast and torch.hub's models are
    written for.
  fix: '{pip} --force-reinstall --no-deps git+https://github.com/facebookresearch/pytorchvideo.git'
  source: the trackers of SlowFast and pytorchvideo

- code: package-version-conflict
  examples: |
    KeyError: "Can't find 'Detector' in D2Go's META_ARCH_REGISTRY, <<although it is in D2's META_ARCH_REGISTRY>>
  unlike: META_ARCH_REGISTRY.register()
  cause: Newer releases of d2go keep their own registry of models, and this one is only in detectron2's.
  fix: Register it with META_ARCH_REGISTRY from d2go.registry.builtin.
  source: d2go; facebookresearch/d2go thread 490

- code: package-version-conflict
  severity: warning
  examples: |
    AssertionError: <<No inf checks were recorded for this optimizer>>.
  unlike: Inf checks were recorded.
  cause: >-
    The optimizer has no gradients to step on. If the code once worked, that is because torch 2 sets gradients to None,
    which undoes fast-reid's contiguous parameters.
  fix: |
    Write optimizer.zero_grad(set_to_none=False), or set SOLVER.AMP.ENABLED False.
    Otherwise check that the optimizer holds the parameters that the loss uses.
  source: torch.amp; JDAI-CV/fast-reid thread 700

- code: package-version-conflict
  severity: warning
  examples: |
    ValueError: <<RGBA values should be within 0-1 range>>
  unlike: RGBA values are within range.
  cause: >-
    In detectron2's releases, the visualizer can round a colour to just over 1, which matplotlib refuses. Otherwise a
    colour was given from 0 to 255.
  fix: |
    In _change_color_brightness of utils/visualizer.py, return np.clip(modified_color, 0, 1). Give your own colours from 0 to 1.
  source: matplotlib; facebookresearch/detectron2 thread 4850

- code: package-version-conflict
  examples: |
    File "/env/site-packages/antlr4/atn/ATNDeserializer.py", line 89, in adjust ¶ TypeError: <<ord() expected string of length 1, but int found>>
  mentions: [ATNDeserializer]
  unlike: 'TypeError: ord() expected string of length 1, but int found'
  cause: A package's grammar was generated for a newer antlr4-python3-runtime than the 4.9 that omegaconf pins.
  fix: Take a release of that package for antlr4-python3-runtime 4.9, or give it its own environment.
  source: ANTLR's Python runtime

- code: import-failed
  severity: warning
  rank: guess
  examples: |
    ImportError: <<Failed to import custom modules from>> {'imports': ['yolo_world']}
    raise <<ImportError(f'Failed to import {imp}')>> ¶ ImportError: Failed to import yolo_world
  unlike: Imported custom modules.
  cause: >-
    A module that the config names under custom_imports does not import. It is not on the path, or one of its own
    imports fails, which stands earlier in the log.
  fix: |
    From the project's folder: {export:PYTHONPATH=.}
    If it still fails, import that module by hand, and give doctor its error.
  source: mmengine; AILab-CVC/YOLO-World thread 302

- code: package-missing
  rank: guess
  examples: |
    FileNotFoundError: [Errno 2] <<No such file or directory>>: '../../third_party/mmyolo/configs/yolov8.py'
  after: ': \S*(?:third_?party|submodules)/\S+\.(?:py|yaml|yml|json|txt)\b'
  unlike: 'FileNotFoundError: [Errno 2] No such file or directory: ''data/list.txt'''
  cause: The file belongs to a git submodule, which was not fetched.
  fix: git submodule update --init --recursive
  source: git; AILab-CVC/YOLO-World thread 38

- code: broken-install
  severity: warning
  rank: guess
  examples: |
    FileNotFoundError: [Errno 2] <<No such file or directory>>: '/env/site-packages/app/configs/base.yaml'
  after: ': \S*-packages[/\\]+(?P<user>\w{1,60})[/\\]\S+\.(?:ya?ml|json|txt|gz|py)\b'
  unlike: 'FileNotFoundError: [Errno 2] No such file or directory: ''/w/configs/base.yaml'''
  cause: A file is missing inside the installed {user}. Its release left the file out, or the install was cut short.
  fix: 'Install the latest {user} again, or install it from a clone of its repository: {pip} -e .'
  source: Python; deepdoctection/deepdoctection thread 25

- code: package-version-conflict
  examples: |
    AttributeError: '<<COCOeval' object has no attribute 'score_key'>>
  unlike: 'AttributeError: ''COCOeval'' object has no attribute ''scores'''
  cause: This xtcocotools is older than the code that uses it.
  fix: '{pip} --upgrade xtcocotools'
  source: xtcocotools

- code: device-unsupported
  examples: |
    RuntimeError: nms_impl: <<implementation for device npu>>:0 not found.
    RuntimeError: nms_impl: <<implementation for device mlu>>:0 not found.
  unlike: implementation for device cpu
  cause: This mmcv was built without operators for that accelerator.
  fix: |
    Compile it from its source where the accelerator's toolkit is active: {export:MMCV_WITH_OPS=1 FORCE_NPU=1}  # or FORCE_MLU=1
  source: mmcv

- code: package-version-conflict
  examples: |
    File "C:\env\site-packages\mmcv\utils\env.py", line 91, in collect_env ¶ env_info['MSVC'] = <<cc.decode(encoding)>>.partition() ¶ UnicodeDecodeError: 'utf-8' codec can't decode byte 0xd3
  after: .{0,120}UnicodeDecodeError
  unlike: text = cc.decode(encoding)
  cause: mmcv reads the compiler's greeting to log it, and cannot decode it in this system's language.
  fix: In that line, write cc.decode(encoding, 'ignore'). Or update mmcv and mmengine.
  source: mmcv; open-mmlab/mmcv thread 1903

- code: package-version-conflict
  severity: warning
  examples: |
    AttributeError: 'RoIAlignRotated' object has no <<attribute 'out_size'>>
  before: RoI\w+ object has no
  unlike: 'AttributeError: ''Net'' object has no attribute ''out_size'''
  cause: mmcv has renamed out_size to output_size in its RoI layers, and this code reads the earlier name.
  fix: In the code, write output_size for out_size. Or update the project.
  source: mmcv; open-mmlab/mmrotate thread 56

- code: package-version-conflict
  severity: warning
  examples: |
    assert unachieved_thresholds + <<duplicate_thresholds + len(thresh_metrics)>> == self.num_thresholds ¶ AssertionError
    AssertionError: <<cannot find metric pred_frequencies>>
  unlike: len(thresh_metrics) == 40
  cause: The tracking evaluation of nuscenes-devkit works only with an early motmetrics.
  fix: '{pin:motmetrics==1.1.3}'
  source: nuscenes-devkit

- code: worker-failed
  severity: warning
  examples: |
    <<KeyError: 'MASTER_HOST'>>
  unlike: MASTER_HOST=localhost
  cause: The script expects torchpack's launcher, and was started as one plain process.
  fix: 'Start it with: torchpack dist-run -np 1 python SCRIPT'
  source: torchpack

- code: program-missing
  examples: |
    [mpiexec@host] match_arg (utils/args/args.c:163): <<unrecognized argument allow-run-as-root>>
  unlike: mpirun --allow-run-as-root
  cause: The launcher needs Open MPI's mpirun, and finds MPICH's.
  fix: 'Uninstall mpich, then: conda install -c conda-forge openmpi mpi4py'
  source: torchpack; zhijian-liu/torchpack thread 36

- code: build-tool-missing
  examples: |
    error: <<Cannot compile MPI programs>>. Check your configuration!!!
    The Open MPI <<wrapper compiler was unable to find the specified compiler>>
  unlike: Compiled MPI programs.
  cause: mpi4py is compiled against an MPI, and finds none that works.
  fix: |
    conda install -c conda-forge mpi4py openmpi
    Or: sudo apt-get install libopenmpi-dev, and repeat the install.
  source: mpi4py

- code: device-unsupported
  examples: |
    RuntimeError: Distributed package <<doesn't have MPI built in>>.
  unlike: The package has MPI built in.
  cause: torch's wheels have no MPI backend.
  fix: Give init_process_group the backend "nccl" or "gloo".
  source: torch.distributed

- code: removed-api
  examples: |
    train.py: error: <<unrecognized arguments: --local_rank>>=3
  unlike: 'train.py: error: unrecognized arguments: --rank=3'
  cause: The launcher passes --local_rank, and this script does not take it.
  fix: |
    Start it with torchrun, which sets LOCAL_RANK instead.
    Or, in the script: parser.add_argument("--local_rank", "--local-rank", type=int, default=0)
  source: torch.distributed.launch

- code: numpy-incompatible
  examples: |
    TypeError: <<expected dtype object, got 'numpy.dtype[>>bool_]'
  unlike: expected dtype object, got 'str'
  cause: This numba is older than NumPy 1.20, which is installed.
  fix: |
    {pin:numba>=0.53}
    Or: {pin:numpy<1.20}
  source: numba; open-mmlab/mmdetection3d thread 379

- code: cuda-mismatch
  examples: |
    numba.cuda.cudadrv.error.<<NvvmError: Failed to compile>>
    CudaAPIError: [222] <<Call to cuLinkAddData results in>> UNKNOWN_CUDA_ERROR
    <<ptxas application ptx input, line 9; fatal>> : Unsupported .version 7.3; current version is '7.2'
  unlike: numba compiled the kernel.
  cause: numba compiles CUDA code with the machine's toolkit, which is newer than this numba or than the driver.
  fix: |
    {pip} --upgrade numba
    If it still fails, update the driver, or take a toolkit no newer than the "CUDA Version" of nvidia-smi.
  source: numba; open-mmlab/OpenPCDet thread 675

- code: package-missing
  examples: |
    AttributeError: module '<<clip' has no attribute>> 'load'
  after: (?:load|tokenize|available_models)\b
  unlike: 'AttributeError: module ''clip'' has no attribute ''laod'''
  cause: The clip on PyPI is another project than OpenAI's CLIP, or a file of yours has that name.
  fix: python -m pip uninstall -y clip && {pip} git+https://github.com/openai/CLIP.git
  source: OpenAI's CLIP

- code: package-missing
  examples: |
    ModuleNotFoundError: <<No module named 'doctr.>>models'
    ImportError: cannot import name 'open_filename' <<from 'pdfminer.utils'>>
    ModuleNotFoundError: <<No module named 'pdfminer.high_level'>>
    AttributeError: module '<<utils3d' has no attribute>> 'torch'
    AttributeError: module '<<fitz' has no attribute>> 'open'
    ImportError: cannot import name '<<SceneManager' from 'pycolmap'>>
  unlike: 'ModuleNotFoundError: No module named ''doctrine'''
  cause: Two projects share this module's name, and the installed one is not the one that the code means.
  fix: |
    Uninstall it, and install the one that the project's requirements name: python-doctr, pdfminer.six or pymupdf, or the git address that they give for utils3d or pycolmap.
  source: those packages' trackers

- code: package-version-conflict
  examples: |
    AttributeError: '<<Clustering' object has no attribute 'obj'>>
  unlike: 'AttributeError: ''Clustering'' object has no attribute ''k'''
  cause: faiss has removed Clustering.obj, which this code still reads.
  fix: |
    In the code, read the losses as [clus.iteration_stats.at(i).obj for i in range(clus.iteration_stats.size())].
  source: faiss

- code: package-version-conflict
  examples: |
    face_alignment.<<LandmarksType._2D>> ¶ AttributeError: _2D
    face_alignment.<<LandmarksType._3D>> ¶ AttributeError: _3D
  after: .{0,400}AttributeError
  unlike: kind = LandmarksType._2D
  cause: face-alignment 1.3.5 renamed _2D and _3D, which this code still uses.
  fix: |
    In the code, write TWO_D or THREE_D.
    Or: {pin:face-alignment<1.3.5}
  source: face-alignment; yfeng95/DECA thread 185

- code: package-version-conflict
  examples: |
    pydensecrf/densecrf.pxd:1:0: '<<eigen.pxd' not found>>
  unlike: eigen.pxd was found
  cause: pydensecrf's release does not build with Cython 3.
  fix: |
    {pip} git+https://github.com/lucasb-eyer/pydensecrf.git
    Or: conda install -c conda-forge pydensecrf
  source: pydensecrf

- code: command-misread
  examples: |
    ValueError: 'pycocotools/_mask.pyx' <<doesn't match any files>>
  before: (?P<file>[\w./\\*-]{1,120}\.pyx)
  unlike: The pattern doesn't match any files.
  cause: setup.py looks for {file} from the working folder. It was run from another, or the download lacks that file.
  fix: Run it in the folder that holds setup.py, in a whole clone of the repository.
  source: Cython

- code: build-tool-missing
  examples: |
    ERROR: <<A GDAL API version must be specified>>. Provide a path to gdal-config
    <<Failed to get options via gdal-config>>
  unlike: gdal-config --version
  cause: pip found no wheel of rasterio, fiona or GDAL for this Python, and compiling one needs GDAL itself.
  fix: |
    conda install -c conda-forge rasterio fiona gdal
    Or loosen the package's pin, so that pip finds a wheel.
  source: rasterio; PatBall1/detectree2 thread 92

- code: package-missing
  examples: |
    hydra.errors.MissingConfigException: <<Primary config module>> 'sam2' not found.
  after: (?P<name>[\w.]*\w) not found
  unlike: Primary config module loaded.
  cause: hydra reads its configs from the package {name}, which is not installed for this Python.
  fix: 'In the project''s clone: {pip} -e .'
  source: hydra; facebookresearch/sam2 thread 474

- code: checkpoint-path
  severity: warning
  examples: |
    AttributeError: 'Detect' object has no <<attribute 'm'>>
    AttributeError: 'Detect' object has no <<attribute 'grid'>>
    AttributeError: 'Detect' object has no <<attribute 'inplace'>>
  before: Detect object has no
  unlike: 'AttributeError: ''Net'' object has no attribute ''grid'''
  cause: The weights hold a whole pickled model, and another version of YOLO's code saved them.
  fix: Download the weights of this version of the code, or check out the release that saved them.
  source: yolov5; ultralytics/yolov5 thread 1483

- code: removed-api
  severity: warning
  rank: guess
  examples: |
    RuntimeError: <<a view of a leaf Variable that requires grad is being used in an in-place>> operation.
  unlike: A leaf Variable requires grad.
  cause: >-
    Older releases of torch let code change a view of a parameter in place. If the code once worked, it was written for
    one of those.
  fix: Put that line under `with torch.no_grad():`, or update the project.
  source: torch; ultralytics/yolov5 thread 2408

- code: package-version-conflict
  severity: warning
  rank: guess
  examples: |
    RuntimeError: <<expected backend CUDA and dtype>> Float but got backend CUDA and dtype Long
    RuntimeError: <<expected device cuda:0 and dtype>> Float but got device cuda:0 and dtype Bool
  unlike: expected dtype Float
  cause: >-
    Only an early torch words this so. Later ones convert between data types unasked, so the code may be written for one
    of those.
  fix: Convert the tensor at that line, with .float(). Or take the torch that the project names.
  source: torch

- code: package-version-conflict
  examples: |
    File "/env/site-packages/torchvision/transforms/v2/_transform.py", line 55, in transform ¶ raise NotImplementedError ¶ <<NotImplementedError>>
  frame: transforms/v2/_transform\.py.* in transform
  line: ^NotImplementedError
  unlike: File "train.py", line 9, in transform ¶ NotImplementedError
  cause: >-
    torchvision 0.21 renamed _transform to transform in its v2 transforms, and this code's own transforms still define
    the earlier name.
  fix: |
    In those classes, rename _transform to transform, and _get_params to make_params.
    Or: {pin:torchvision<0.21}
  source: torchvision; RT-DETRs/RT-DETRv4 thread 11

- code: package-version-conflict
  examples: |
    File "av/video/frame.pyx", line 193, in av.video.frame.VideoFrame.<<pict_type.__set__>> ¶ TypeError: an integer is required
  unlike: frame.pict_type = 0
  cause: PyAV 14 no longer takes the text that this torchvision gives it for a frame's type.
  fix: '{pin:av<14}'
  source: PyAV; PyAV-Org/PyAV thread 1664

- code: package-version-conflict
  examples: |
    TypeError: <<__array__() takes 1 positional argument but 2 were given>>
  unlike: 'def __array__(self):'
  cause: Pillow 8.3.0 cannot be turned into an array of a given type. Its next release mended that.
  fix: '{pin:pillow!=8.3.0}'
  source: Pillow

- code: package-version-conflict
  examples: |
    AttributeError: '<<Version' object has no attribute 'release'>>
    AttributeError: '<<Version' object has no attribute 'major'>>
  unlike: 'AttributeError: ''Version'' object has no attribute ''name'''
  cause: The installed packaging library is too old for this code.
  fix: '{pin:packaging>=22}'
  source: packaging; open-mmlab/mmcv thread 1793

- code: package-version-conflict
  examples: |
    NotImplementedError: Axes3D currently <<only supports the aspect argument 'auto'>>.
    NotImplementedError: It is not currently possible to <<manually set the aspect on 3D axes>>
  unlike: The aspect is auto.
  cause: matplotlib 3.1 to 3.5 cannot give 3D axes an equal aspect.
  fix: |
    In the code, write ax.set_box_aspect((1, 1, 1)).
    Or: {pin:matplotlib>=3.6}
  source: matplotlib

- code: program-missing
  examples: |
    OSError: <<MoviePy Error: creation of None failed>> because of the following error
    OSError: <<convert: not authorized>> `@/tmp/a.txt'
  unlike: MoviePy is ready.
  cause: moviepy draws text with ImageMagick, which is absent or forbidden by its own policy to read temporary files.
  fix: |
    sudo apt-get install imagemagick
    If it is installed, see the rule for the pattern "@*" in its policy.xml. Or take moviepy 2, which needs no ImageMagick.
  source: moviepy; open-mmlab/mmaction2 thread 706

- code: package-missing
  examples: |
    RuntimeError: list_read_formats <<requires sox extension>> which is not available.
    RuntimeError: Backend "sox_io" <<is not one of available backends>>: [].
  unlike: The sox extension is loaded.
  cause: This torchaudio cannot use SoX, which it does not bring.
  fix: |
    {pip} soundfile
    Or: sudo apt-get install libsox-dev
  source: torchaudio

- code: extension-not-built
  examples: |
    AttributeError: '<<NoneType' object has no attribute 'cluster_poses'>>
  unlike: 'AttributeError: ''NoneType'' object has no attribute ''poses'''
  cause: FoundationPose's mycpp extension was not built, and its import failed unseen.
  fix: 'In the project''s folder: bash build_all.sh  # or build_all_conda.sh'
  source: FoundationPose; NVlabs/FoundationPose thread 366

- code: gpu-arch-unsupported
  severity: warning
  examples: |
    File "/env/site-packages/DCNv4/functions/flash_deform_attn_func.py", line 34, in <module> ¶ raise NotImplementedError ¶ <<NotImplementedError>>
  frame: flash_deform_attn_func\.py.* in <module>
  line: ^NotImplementedError
  unlike: File "train.py", line 9, in <module> ¶ NotImplementedError
  cause: DCNv4 looks this GPU up in a table of its own, which does not have it.
  fix: In that file, add the GPU's compute capability to shm_size_dict, with the value of its nearest neighbour.
  source: DCNv4; OpenGVLab/DCNv4 thread 59

- code: package-version-conflict
  severity: warning
  rank: guess
  examples: |
    NotImplementedError: <<please update mmcv to version>=1.0.4>>
  unlike: Please update mmcv.
  cause: >-
    The export script could not import mmcv's ONNX helpers. As a rule mmcv is not too old: they need a torch before
    1.13.
  fix: |
    Export with mmdeploy.
    Or: {pin:torch<1.13}
  source: mmdet's tools; open-mmlab/mmcv thread 2279

- code: package-missing
  rank: guess
  examples: |
    AssertionError: DetectorNode: <<MMDetection is required>> for DetectorNode.
    ImportError: Failed to import `inference_detector` and `init_detector` <<from `mmdet.apis`. These apis are required>> in this inference api!
  unlike: MMDetection is a toolbox.
  cause: >-
    The program could not import mmdet. It is not installed, or it is and its import fails, as a rule on mmcv, which
    this message hides.
  fix: |
    See which: python -c "import mmdet.apis"
    If it is not installed: {pin:mmdet}
  source: mmpose and mmaction2

- code: extension-not-built
  examples: |
    UserWarning: <<Fail to import ``MultiScaleDeformableAttention`` from ``mmcv.ops>>.multi_scale_deform_attn``
  package: mmcv
  notice: true
  rank: guess
  unlike: from mmcv.ops import MultiScaleDeformableAttention
  cause: >-
    mmcv's compiled operators do not load. It is mmcv-lite, or was built for another torch. Only models that use them
    need them.
  fix: '{rebuild}'
  source: mmcv

- code: broken-install
  examples: |
    <<model_zoo.yml is not found, please upgrade>> your mmyolo to support search command
  unlike: model_zoo.yml was found
  cause: mim reads a package's list of models from its .mim folder, and this install has none.
  fix: 'Install that package with mim install, or from a clone: {pip} -e .'
  source: mim; open-mmlab/mim thread 170

- code: package-version-conflict
  examples: |
    cfg.dump(path) ¶ AttributeError: '<<ConfigDict' object has no attribute 'dump'>>
    AttributeError: '<<ConfigDict' object has no attribute 'pretty_text'>>
  unlike: cfg.dump(path)
  cause: In early releases of mmcv, a deep copy of a Config is only a ConfigDict, which cannot be written out.
  fix: 'Wrap it again, as mmcv.Config(cfg). Or: {pin:mmcv>=1.5.0,<2}'
  source: mmcv
