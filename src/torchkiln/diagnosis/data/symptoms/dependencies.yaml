# One package breaks on, or refuses, another's version. Names that came or went are in ../names.yaml.

- code: package-missing
  examples: |
    UserWarning: <<Failed to initialize NumPy: No module named 'numpy'>>
  unlike: 'UserWarning: Failed to initialize NumPy: _ARRAY_API not found'
  when: [not build]
  cause: numpy is not installed for this Python.
  fix: '{pin:numpy}'
  source: torch

- code: numpy-incompatible
  examples: |
    numpy/random/mtrand.pyx in init numpy.random.mtrand() ¶ ValueError: <<numpy.dtype size changed>>, may indicate binary incompatibility.
  before: 'in (?:init )?numpy\.random\.mtrand\S* ValueError:'
  unlike: 'pandas/_libs/interval.pyx in init ¶ ValueError: numpy.dtype size changed, may indicate binary incompatibility.'
  cause: >-
    Two of NumPy's own parts do not fit each other. As a rule pip replaced it while this Python was running, as in a
    notebook.
  fix: |
    Restart the kernel or runtime, and do not run the install again.
    If that does not help, uninstall numpy until none is left, and install it again.
  source: Colab's tracker

- code: numpy-incompatible
  examples: |
    RuntimeError: module <<compiled against API version>> 0x10 but this version of numpy is 0xe
    ValueError: numpy.ndarray size changed, may indicate binary incompatibility. <<Expected 88 from C header, got 80>> from PyObject
    ValueError: numpy.ndarray size changed, may indicate binary incompatibility. <<Expected 96 from C header, got 80>> from PyObject
    ValueError: <<numpy.ufunc size changed>>, may indicate binary incompatibility. Expected 216 from C header, got 192
    numpy 1.21.5 ¶ ValueError: <<numpy.ndarray size changed>>, may indicate binary incompatibility. Expected 96 from C header, got 88
  unlike: 'RuntimeWarning: numpy.ndarray size changed, may indicate binary incompatibility. Expected 80 from C header, got 96'
  unless: RuntimeWarning
  lacks: [compiled using NumPy 1.x]
  cause: A package was compiled for a newer NumPy than the installed one.
  fix: |
    {pip} --upgrade "numpy<2"{if:not python>=3.13}
    {pip} --upgrade numpy{if:python>=3.13}
    Or compile that package for this NumPy: {pip} --force-reinstall --no-deps --no-cache-dir --no-build-isolation --no-binary :all: PACKAGE
  source: NumPy and Cython

- code: numpy-incompatible
  examples: |
    numpy 1.23.5 ¶ ValueError: numpy.dtype size changed, <<may indicate binary incompatibility>>. Expected 96 from C header, got 88
    numpy 1.19.5 ¶ ImportError: numpy.core.<<multiarray failed to import>>
    numpy 1.19.5 ¶ RuntimeError: <<Numpy is not available>>
  unlike: 'numpy 2.1.0 ¶ ImportError: numpy.core.multiarray failed to import'
  unless: RuntimeWarning
  when: [numpy-1]
  lacks: [compiled using NumPy 1.x]
  cause: A package was compiled for another NumPy than the installed one.
  fix: |
    {pip} --upgrade "numpy<2"{if:not python>=3.13}
    {pip} --upgrade numpy{if:python>=3.13}
    Or compile that package for this NumPy: {pip} --force-reinstall --no-deps --no-cache-dir --no-build-isolation --no-binary :all: PACKAGE
  source: NumPy and Cython

- code: numpy-incompatible
  examples: |
    A module that was <<compiled using NumPy 1.x>> cannot be run in NumPy 2.0.0 as it may crash.
    AttributeError: <<_ARRAY_API not found>>
    AttributeError: `np.issubsctype` <<was removed in the NumPy 2.0 release>>.
    RuntimeError: <<Numpy is not available>>
    ValueError: <<Unable to avoid copy while creating an array>> as requested.
    RuntimeError: <<Could not infer dtype of numpy.float>>32
    RuntimeError: <<Could not infer dtype of numpy.int64>>
    TypeError: <<expected np.ndarray (got numpy.ndarray)>>
    UserWarning: <<Failed to initialize NumPy>>: module compiled against an older one
    ValueError: numpy.dtype size changed, <<may indicate binary incompatibility>>. Expected 96 from C header, got 88 from PyObject
    ImportError: numpy.core.<<multiarray failed to import>>
    RuntimeError: module <<compiled against ABI version>> 0x1000009 but this version of numpy is 0x2000000
    error: no member named '<<elsize' in '_PyArray_Descr>>'
  unlike: 'RuntimeWarning: numpy.ufunc size changed, may indicate binary incompatibility. Expected 192 from C header, got 216'
  unless: 'RuntimeWarning|No module named|Error: (?!numpy)[\w.]+ size changed'
  cause: >-
    NumPy 2 is installed, but this code was written or compiled for NumPy 1. torch supports NumPy 2 from
    $TORCH_WITH_NUMPY_2.
  fix: |
    {pin:numpy<2}
    Or update the package that raised this to a release for NumPy 2. One that has none must be compiled again: pip's --no-binary does that.
  source: NumPy, Cython and torch; pytorch/pytorch thread 107302

- code: numpy-incompatible
  examples: |
    TypeError: object of type <class '<<numpy.float64'> cannot be safely interpreted>> as an integer.
  unlike: "TypeError: 'float' object cannot be interpreted as an integer"
  cause: From 1.18, NumPy refuses a float as a count, which pycocotools before 2.0.1 passes.
  fix: '{pin:pycocotools>=2.0.2}'
  source: NumPy

- code: numpy-incompatible
  examples: |
    File "/env/site-packages/imgaug/augmentables/polys.py", line 9, in f ¶ ValueError: The <<requested array has an inhomogeneous shape>> after 1 dimensions.
  unlike: 'File "train.py", line 9, in f ¶ ValueError: The requested array has an inhomogeneous shape after 1 dimensions.'
  frame: -packages/(?!numpy|torch/|sklearn|pandas|matplotlib)
  cause: >-
    From $NUMPY_WITHOUT_ALIASES, NumPy refuses to make an array from rows of different lengths, which this package does.
  fix: |
    {pin:numpy<$NUMPY_WITHOUT_ALIASES}
    Or update that package, or give the array dtype=object.
  source: NumPy

- code: setuptools-incompatible
  examples: |
    error in demjson setup command: <<use_2to3 is invalid>>.
  unlike: setup(name="old", use_2to3=True)
  cause: setuptools 58 removed use_2to3, which this package's build asks for.
  fix: |
    {pin:setuptools<58}
    Or take a later release or a fork of the package.
  source: setuptools

- code: setuptools-incompatible
  examples: |
    File "/usr/lib/python3.6/runpy.py", line 9, in <module> ¶ ModuleNotFoundError: <<No module named 'setuptools'>>
  unlike: "ModuleNotFoundError: No module named 'setuptools'"
  when: [python<3.7]
  cause: setuptools is not installed for this Python.
  fix: '{pip} --upgrade pip setuptools wheel'
  source: Python

- code: setuptools-incompatible
  examples: |
    ModuleNotFoundError: <<No module named 'distutils>>'
    ModuleNotFoundError: <<No module named 'setuptools'>>
    AttributeError: module '<<pkgutil' has no attribute 'ImpImporter'>>. Did you mean: 'zipimporter'?
    BackendUnavailable: <<Cannot import 'setuptools.build_meta'>>
  unlike: "ModuleNotFoundError: No module named 'setuptools_scm'"
  after: (?![_.]\w)|\.(?:util|core|cmd)
  cause: >-
    This needs a setuptools that fits the Python. From Python 3.12, distutils comes only with setuptools, which is not
    installed by default, and old releases of it do not import.
  fix: |
    {pin:setuptools>=66.1,<$SETUPTOOLS_WITHOUT_PKG_RESOURCES}
    If an old package that pip is building raised this, take a release of it that has a wheel for this Python.
  source: setuptools

- code: setuptools-incompatible
  examples: |
    TypeError: <<canonicalize_version() got an unexpected keyword>> argument 'strip_trailing_zero'
  unlike: packaging.utils.canonicalize_version("1.0")
  cause: This setuptools needs a newer packaging library than the one beside it.
  fix: '{pin:packaging>=22}'
  source: setuptools

- code: setuptools-incompatible
  examples: |
    <<AttributeError: install_layout>>. Did you mean: 'install_platlib'?
    <<AssertionError: /usr/lib/python>>3.8/distutils/core.py
  unlike: 'AssertionError: /usr/lib/python3.8/os.py is read-only'
  after: (?!\S*/(?!distutils|core)\w+\.py)
  cause: setuptools' own distutils clashes with that of the system's Python.
  fix: '{export:SETUPTOOLS_USE_DISTUTILS=stdlib}'
  source: setuptools

- code: setuptools-incompatible
  examples: |
    setup.py: error in gym setup command: '<<extras_require' must be a dictionary>> whose values are strings or lists of strings
    setup.py: error in app setup command: '<<install_requires' must be a string or>> list of strings containing valid project/version requirement specifiers
    setup.py: pkg_resources.extern.<<packaging.version.InvalidVersion>>: Invalid version: '0.23ubuntu1'
  unlike: install_requires=["torch"],
  when: [build]
  cause: >-
    From 66, setuptools refuses versions and requirements that are not written by the standard, as this package's are.
  fix: |
    {pin:setuptools<66}
    Or take a later release of the package.
  source: setuptools

- code: package-version-conflict
  examples: |
    Please <<use pip<24.1 if you need to use this version>>.
  unlike: 'A new release of pip is available: 23.2 -> 24.1'
  cause: >-
    From 24.1, pip refuses a release whose requirements are not written by the standard, such as omegaconf 2.0's.
  fix: |
    {pip} "pip<24.1"
    Then repeat the install.
  source: pip

- code: protobuf-incompatible
  examples: |
    TypeError: <<Descriptors cannot be created directly>>.
    TypeError: <<Descriptors cannot not be created directly>>.
    TypeError: <<Descriptors should not be created directly>>, but only retrieved from their parent.
    If this call came from a _pb2.py file, your <<generated code is out of date and must be regenerated>> with protoc >= 3.19.0.
    1. <<Downgrade the protobuf package>> to 3.20.x or lower.
  unlike: 'DeprecationWarning: Call to deprecated create function Descriptor().'
  cause: protobuf 4 and later refuse the generated code in an older package, such as tensorboard, onnx or Caffe2.
  fix: '{pin:protobuf<$PROTOBUF_REFUSING_OLD_CODE}'
  source: protobuf; tensorflow/tensorboard thread 5703

- code: protobuf-incompatible
  examples: |
    VersionError: Detected incompatible <<Protobuf Gencode/Runtime>> versions when loading onnx.proto
    <<google.protobuf.runtime_version.VersionError>>: gencode is newer
  unlike: Successfully installed protobuf-5.29.1
  cause: A package's generated code needs a newer protobuf than the installed one.
  fix: '{pip} --upgrade protobuf'
  source: protobuf

- code: pycocotools-incompatible
  examples: |
    File "/env/site-packages/pycocotools/coco.py", line 314, in loadRes ¶ <<KeyError: 'info'>>
    res.dataset['info'] = copy.deepcopy(self.dataset['info']) ¶ <<KeyError: 'info'>>
  unlike: 'File "train.py", line 3, in main ¶ KeyError: ''info'''
  mentions: [pycocotools/coco.py, 'pycocotools\coco.py', "deepcopy(self.dataset['info'])"]
  cause: >-
    pycocotools $FIRST_PYCOCOTOOLS_NEEDING_INFO and $LAST_PYCOCOTOOLS_NEEDING_INFO fail on annotations that have no
    "info" key.
  fix: '{pin:pycocotools!=$FIRST_PYCOCOTOOLS_NEEDING_INFO,!=$LAST_PYCOCOTOOLS_NEEDING_INFO}'
  source: pycocotools

- code: package-version-conflict
  examples: |
    AssertionError: MMCV==2.2.0 <<is used but incompatible>>. Please install mmcv>=2.0.0rc4.
  unlike: 'AssertionError: MMCV==1.7.0 is used but incompatible. Please install mmcv>=2.0.0rc4.'
  before: MMCV==(?P<installed>2\.[12])[\d.]*
  after: \. Please install mmcv>=2\.0\.0(?:rc\d)?(?![\w,]| ?<)
  cause: The package that was imported also has an upper limit for mmcv, which its message leaves out.
  fix: '{pin:mmcv>=2.0.0,<{installed}}'
  source: mmsegmentation

- code: package-version-conflict
  examples: |
    MMCV==1.7.0 <<is used but incompatible. Please install mmcv>=2>>.0.0rc4, <2.2.0. ¶ Traceback: from mmcv.runner import load
  unlike: 'AssertionError: MMCV==1.7.0 is used but incompatible. Please install mmcv>=2.0.0rc4, <2.2.0.'
  before: MMCV==1[\d.]+
  when: [code-for-mmcv-1]
  cause: The code is written for mmcv 1, and an installed OpenMMLab package is of the generation that needs mmcv 2.
  fix: |
    Keep mmcv-full 1. For the package in the traceback, take "mmdet<3", "mmdet3d<1.1", or mmsegmentation or mmpose before 1.
    If the project holds its own copy of that package, install that.
  source: OpenMMLab's packages

- code: package-version-conflict
  examples: |
    AssertionError: MMCV==2.2.0 <<is used but incompatible>>. Please install mmcv>=2.0.0rc4, <2.2.0.
  unlike: 'AssertionError: the sampler is used but incompatible with this dataset'
  after: \. Please install (?P<wanted>[\w-]+(?:,? ?[<>=]=?\d+(?:\.\d+)*(?:(?:a|b|rc|\.post|\.dev)\d+)?){1,2})
  cause: The package that was imported accepts only {wanted}, and another version is installed.
  fix: |
    {pin:{wanted}}
    If your project names the installed version, keep that, and take the release of the package in the traceback that the project names.
  source: OpenMMLab's packages

- code: package-version-conflict
  examples: |
    ImportError: tokenizers>=0.19,<0.20 <<is required for a normal functioning of this module>>, but found tokenizers==0.15.2.
  unlike: A GPU is required for a normal functioning of this module.
  before: (?P<wanted>[\w-]+[<>=!][\w.,<>=!]{1,80})
  cause: A package accepts only {wanted}, and another version is installed.
  fix: '{pin:{wanted}}'
  source: transformers and diffusers

- code: package-version-conflict
  examples: |
    pkg_resources.<<ContextualVersionConflict>>: (Pillow 7.0.0 (/env/site-packages), Requirement.parse('Pillow>=7.1'), {'detectron2'})
    pkg_resources.<<VersionConflict>>: (PyYAML 3.13 (/env/site-packages), Requirement.parse('pyyaml>=5.1'))
  unlike: 'except pkg_resources.VersionConflict:'
  after: .{0,300}?Requirement\.parse\((?P<wanted>[\w-]+[<>=!~][\w.,<>=!~]{1,80})
  cause: A package accepts only {wanted}, and another version is installed or already imported.
  fix: |
    {pin:{wanted}}
    In a notebook, restart the kernel afterwards.
  source: pkg_resources

- code: package-version-conflict
  examples: |
    error: numpy 1.24.4 <<is installed but>> numpy<1.24 is required by {'numba'}
  unlike: torch is installed but it does not see my GPU
  after: (?P<wanted>[\w-]+[<>=!~][\w.,<>=!~]{1,80}) is required
  cause: A package accepts only {wanted}, and another version is installed.
  fix: '{pin:{wanted}}'
  source: setuptools

- code: package-version-conflict
  examples: |
    ImportError: <<Numba needs NumPy>> 1.24 or less
  unlike: Numba needs NumPy arrays, not lists
  after: (?P<most>\d\.\d+) or less
  cause: Numba accepts NumPy only up to {most}.
  fix: |
    {pip} --upgrade numba
    Or: {pin:numpy<={most}.99}
  source: Numba

- code: package-version-conflict
  examples: |
    ImportError: Matplotlib <<requires numpy>=>>1.23; you have 1.21.5
  unlike: pandas 2.2.0 requires numpy>=1.22.4, which is not installed.
  after: (?P<least>[\d.]*\d); you have
  cause: A package needs numpy {least} or later, and an older one is installed.
  fix: '{pin:numpy>={least}}'
  source: matplotlib

- code: package-version-conflict
  examples: |
    Disabling <<PyTorch because PyTorch >=>> 2.1 is required but found 2.0.1
    AssertionError: This needs <<PyTorch>=>>1.8 but found 1.7.1
    RuntimeError: This model <<requires torch>=>>2.1.1 but found 1.13.1
  unlike: Install PyTorch>=1.8 and a torchvision that matches it.
  after: (?P<least>\d\.\d+(?:\.\d+)?)[ ,]*(?:is required )?but (?:found|got)
  cause: A package needs torch {least} or later, and an older one is installed.
  fix: '{pin:torch>={least}}'
  source: transformers and others

- code: torchvision-mismatch
  rank: effect
  examples: |
    torchvision 0.15.2 <<requires torch==>>2.0.1, but you have torch 1.13.1 which is incompatible.
    torchvision 0.9.1+cu101 <<has requirement torch==>>1.8.1, but you'll have torch 1.5.0 which is incompatible.
    torchvision 0.16.0 <<depends on torch==>>2.1.0
  unlike: torchvision 0.15.2 requires torch==2.0.1, but you have torch 2.0.0 which is incompatible.
  before: torchvision \S+
  after: (?P<line>\d+\.\d+)\b(?!\S* but you\S* have torch (?P=line)\b)
  suspect: [torchvision_pair]
  cause: torchvision belongs to torch {line}, and another torch is installed or asked for.
  fix: '{reinstall_torch}'
  source: pip

- code: abi-mismatch
  severity: warning
  rank: effect
  examples: |
    torchaudio 2.0.2 <<requires torch==>>2.0.1, but you have torch 1.13.1 which is incompatible.
    torchtext 0.9.1 <<has requirement torch==>>1.8.1, but you'll have torch 1.5.0 which is incompatible.
  unlike: torchaudio 2.0.2 requires torch==2.0.1, but you have torch 2.0.0 which is incompatible.
  before: (?P<package>torchaudio|torchtext) \S+
  after: (?P<line>\d+\.\d+)\b(?!\S* but you\S* have torch (?P=line)\b)
  cause: >-
    {package} belongs to torch {line}, which is not the installed one. That matters only if something imports it.
  fix: '{rebuild}'
  source: pip

- code: package-version-conflict
  rank: effect
  notice: true
  examples: |
    detectron2 0.6 requires iopath<0.1.10,>=0.1.7, <<but you have>> iopath 0.1.10 which is incompatible.
    fvcore 0.1.5 has requirement pyyaml>=5.1, <<but you'll have>> pyyaml 3.13 which is incompatible.
  unlike: torchaudio 2.0.2 requires torch==2.0.1, but you have torch 2.0.0 which is incompatible.
  before: (?<![\w-])(?!torch(?:vision|audio|text) \S+ \D+ torch==)(?P<holder>[\w.-]+) \d\S* (?:requires|has requirement) (?P<wanted>[\w.-]+[<>=!~][\w.,<>=!~*+]{1,80}?)(?:;[^,]{1,120})?,
  cause: >-
    {holder} accepts only {wanted}, and pip installed another version all the same. That matters only if you use
    {holder}.
  fix: |
    {pin:{wanted}}
    If another package refuses that, take a later release of the older of the two, or give each its own environment.
  source: pip

- code: no-prebuilt-wheel
  rank: effect
  examples: |
    conda install pytorch3d -c pytorch3d ¶ <<Found conflicts! Looking for incompatible packages>>.
    conda install pytorch3d -c pytorch3d ¶ <<UnsatisfiableError>>: The following specifications were found to be incompatible
    conda install pytorch3d -c pytorch3d ¶ Specifications: ¶ - pytorch3d <<-> python[version=>>'>=3.8,<3.9.0a0']
  unlike: 'conda install scipy ¶ Found conflicts! Looking for incompatible packages.'
  mentions: [conda install pytorch3d, -c pytorch3d]
  package: pytorch3d
  cause: conda has pytorch3d only for some sets of Python, torch and CUDA, and none fits this environment.
  fix: |
    See the sets, and make an environment of one: conda search -c pytorch3d pytorch3d
    Or compile it for this one: {get}
  source: conda; facebookresearch/pytorch3d thread 993

- code: no-prebuilt-wheel
  examples: |
    Specifications: ¶ - iopath <<-> python[version=>>'>=3.8,<3.9.0a0'] ¶ Your python: python=3.11
  before: '- (?P<name>[\w.-]{1,60})\S*'
  mentions: ['Your python:']
  lacks: [-c pytorch3d]
  unlike: 'Specifications: ¶ - iopath -> python[version=''>=3.8,<3.9.0a0'']'
  cause: conda's channels have no {name} for this Python.
  fix: |
    Install it with pip, or add the channel conda-forge. Or make an environment with one of the Pythons that the message lists.
  source: conda

- code: package-version-conflict
  rank: effect
  examples: |
    ERROR: Cannot install a and b because these package versions <<have conflicting dependencies>>.
    ERROR: <<ResolutionImpossible>>: for help visit pip's documentation
    <<Found conflicts! Looking for incompatible packages>>.
    <<LibMambaUnsatisfiableError>>: Encountered problems while solving:
    <<UnsatisfiableError>>: The following specifications were found to be incompatible with each other:
    × <<No solution found when resolving>> dependencies:
    <<Could not solve for environment specs>>
    <<Package cudatoolkit conflicts for>>:
    Specifications: ¶ - torchvision=0.8 <<-> python[version=>>'>=3.8,<3.9.0a0']
    error: <<resolution-too-deep>>
    pip._vendor.resolvelib.resolvers.<<ResolutionTooDeep>>: 200000
    [<<SolverProblemError>>]
    Because sam2 depends on iopath (>=0.1.10) and app depends on iopath (<0.1.10), <<version solving failed>>.
    Because a depends on numpy<2 and b depends on numpy>=2, we can conclude that your <<requirements are unsatisfiable>>.
  unlike: 'Solving environment: done'
  lacks: ['doesn''t match any versions', not found in the package registry, there is no version of, there are no versions of,
          no wheels with a matching, no wheels are available with a matching]
  cause: >-
    The packages that were asked for need different versions of one dependency, so the installer can choose none.
  fix: |
    Loosen or drop your own pin of the package that the installer names, and take torch and torchvision from one release.
    If two packages disagree, install the stricter one last, with --no-deps.
    Where conda says that nothing provides a package, add its channel: -c conda-forge, or -c nvidia.{if:no-channel}
  source: pip, conda, poetry and uv

- code: package-version-conflict
  examples: |
    ERROR: Package 'networkx' <<requires a different Python>>: 3.8.10 not in '>=3.9'
    RuntimeError: <<Python version >=>> 3.9 required.
    RuntimeError: <<Cannot install on Python version>> 3.12.1; only versions >=3.7,<3.11 are supported.
  unlike: 'Python version: 3.8.10'
  line: Error|ERROR|requires a different Python
  cause: That release of the package does not support this Python.
  fix: |
    Update pip, which then picks a release that does: {pip} --upgrade pip
    If the release is pinned, loosen the pin, or make an environment with a Python that the message names.
  source: pip and packages' setup scripts

- code: package-version-conflict
  examples: |
    File "/env/lib/python3.8/site-packages/app/types.py", line 4, in <module> ¶ TypeError: '<<type' object is not subscriptable>>
  unlike: 'File "train.py", line 4, in <module> ¶ TypeError: ''type'' object is not subscriptable'
  frame: -packages/(?P<user>\w{1,60})
  when: ['not python>=3.10']
  cause: This release of {user} is written for a newer Python than {python:the one that runs it}.
  fix: Install an older release of {user}, or make an environment with Python 3.10 or later.
  source: Python

- code: package-version-conflict
  examples: |
    ValueError: <<mutable default <class 'hydra.>>conf.JobConf.JobConfig.OverrideDirname'> for field override_dirname is not allowed
  unlike: "ValueError: mutable default <class 'list'> for field sizes is not allowed: use default_factory"
  cause: hydra before 1.3 does not import on Python 3.11 and later.
  fix: '{pin:hydra-core>=1.3.1}'
  source: dataclasses; facebookresearch/hydra thread 2510

- code: package-version-conflict
  examples: |
    Exception: <<Could not deserialize ATN with version>> 3 (expected 4).
  unlike: Could not deserialize the request
  cause: omegaconf's grammar was generated for antlr4-python3-runtime 4.9, and another version is installed.
  fix: '{pin:antlr4-python3-runtime==4.9.3}'
  source: ANTLR's Python runtime

- code: package-version-conflict
  examples: |
    AttributeError: partially initialized <<module 'cv2' has no attribute>> 'gapi_wip_gst_GStreamerPipeline'
    AttributeError: <<module 'cv2.dnn' has no attribute>> 'DictValue'
    ImportError: cannot import name '_registerMatType' <<from 'cv2.cv2'>>
  unlike: "AttributeError: module 'cv2' has no attribute 'imreed'"
  after: gapi|_registerMatType|DictValue|\(|$|CV_8U|mat_wrapper|INTER_
  cause: Two of OpenCV's packages, or two versions of one, are installed into the one cv2 folder.
  fix: |
    python -m pip uninstall -y opencv-python opencv-python-headless opencv-contrib-python opencv-contrib-python-headless opencv
    {pip} opencv-python-headless
  source: opencv-python

- code: package-version-conflict
  examples: |
    cv2.error: (-2:Unspecified error) The function is not implemented. <<Rebuild the library with Windows, GTK>>+ 2.x or Cocoa support.
  unlike: "cv2.error: (-215:Assertion failed) !_src.empty() in function 'cvtColor'"
  cause: This OpenCV is the headless build, which cannot open windows.
  fix: |
    python -m pip uninstall -y opencv-python-headless opencv-python && {pip} opencv-python
    With no display, save the picture with cv2.imwrite instead.
  source: OpenCV

- code: package-version-conflict
  examples: |
    OMP: Error #15: Initializing libiomp5md.dll, <<but found libiomp5>>md.dll already initialized.
    OMP: Error #15: Initializing libiomp5.dylib, <<but found libomp>>.dylib already initialized.
  unlike: 'OMP: Info #276: omp_set_nested routine deprecated'
  cause: Two packages each bring their own OpenMP, as when torch is from pip and NumPy is conda's MKL build.
  fix: |
    Take torch and NumPy from one source: {pip} --force-reinstall --no-deps numpy
    As a stopgap: {export:KMP_DUPLICATE_LIB_OK=TRUE}
  source: Intel's OpenMP runtime

- code: package-version-conflict
  examples: |
    Error: mkl-service + Intel(R) MKL: <<MKL_THREADING_LAYER=INTEL is incompatible with>> libgomp.so.1 library.
  unlike: export MKL_THREADING_LAYER=GNU
  cause: conda's MKL and torch use different OpenMP libraries.
  fix: '{export:MKL_THREADING_LAYER=GNU}'
  source: mkl-service

- code: package-version-conflict
  examples: |
    <<AttributeError: cython_sources>>
  unlike: running cython_sources
  cause: PyYAML before 6.0.1 cannot be built with Cython 3, and has no wheel for this Python.
  fix: |
    {pip} "pyyaml>=6.0.1"
    If the old release is pinned: {pip} "cython<3" setuptools wheel, then repeat the install with --no-build-isolation.
  source: PyYAML's build

- code: package-version-conflict
  examples: |
    TypeError: <<load() missing 1 required positional argument: 'Loader'>>
  unlike: "TypeError: load() missing 1 required positional argument: 'path'"
  cause: From 6, PyYAML's load needs to be told which loader to use.
  fix: |
    In the code, use yaml.safe_load.
    Or: {pin:pyyaml<6}
  source: PyYAML

- code: removed-api
  examples: |
    ImportError: <<torch.utils.ffi is deprecated>>. Please use cpp extensions instead.
  unlike: from torch.utils.ffi import create_extension
  cause: This project builds its operators with torch.utils.ffi, which torch 1.0 removed.
  fix: |
    Take the project's branch for torch 1.0 or later, or replace its operators with nms, roi_align and roi_pool of torchvision.ops.
    As it is, it needs torch 0.4.1, with Python 3.7 or older and a GPU of that time.
  source: torch; jwyang/faster-rcnn.pytorch thread 402

- code: removed-api
  examples: |
    RuntimeError: <<Legacy autograd function with non-static forward method>> is deprecated.
  unlike: class Detect(torch.autograd.Function)
  cause: This code calls an instance of an autograd Function, which torch no longer allows.
  fix: |
    If no gradient is needed, as in SSD's Detect, call its forward: self.detect.forward(...)
    Otherwise make forward and backward static methods that take ctx, and call the class's apply.
  source: torch.autograd

- code: removed-api
  examples: |
    IndexError: <<invalid index of a 0-dim tensor>>. Use tensor.item() to convert a 0-dim tensor to a Python number
  unlike: 'IndexError: too many indices for tensor of dimension 0'
  severity: warning
  cause: Code for torch 0.3 reads a loss with [0], and such a tensor now has no dimension.
  fix: In the code, write loss.item() for loss.data[0].
  source: torch

- code: removed-api
  examples: |
    RuntimeError: <<view size is not compatible with input tensor's size and stride>>
  unlike: "RuntimeError: shape '[2, 3]' is invalid for input of size 5"
  severity: warning
  cause: The tensor is not contiguous. If the code once worked, an older torch laid this one out differently.
  fix: At that line, write .reshape for .view.
  source: torch

- code: torchvision-mismatch
  examples: |
    'zeros_like' is being compiled since it was called from '<<__torch__.torchvision.models.detection._utils>>.Sampler.__call__'
  unlike: import torchvision.models.detection._utils
  lacks: [torch.jit.script(, jit.trace(]
  cause: torchvision scripts some of its classes on import, and this torch cannot compile them, so it belongs to another torch.
  fix: '{reinstall_torch}'
  source: torch.jit; pytorch/vision thread 1675

- code: package-version-conflict
  examples: |
    KeyError: '<<ConvWS is already registered>> in conv layer'
  unlike: "KeyError: 'MyConv is already registered in conv layer'"
  cause: mmcv 1 took over this layer, and an mmdet from before that registers it too.
  fix: 'Update mmdet to a release for this mmcv. Or: {pip} "mmcv==0.6.2"'
  source: mmcv's registry; open-mmlab/mmdetection thread 3275

- code: checkpoint-path
  examples: |
    hydra.errors.MissingConfigException: <<Cannot find primary config 'sam2>>_hiera_l.yaml'.
    hydra.errors.MissingConfigException: <<Cannot find primary config 'configs/sam2>>.1/sam2.1_hiera_l.yaml'.
  unlike: "hydra.errors.MissingConfigException: Cannot find primary config 'mine.yaml'."
  cause: sam2 looks for a config by name inside its own installed package, not by path, and this release has none of that name.
  fix: |
    In the latest clone of sam2: python -m pip uninstall -y SAM-2 && {pip} -e .
    Then name the config as it lies under sam2/, such as configs/sam2.1/sam2.1_hiera_l.yaml.
  source: hydra; facebookresearch/sam2 thread 81

- code: removed-api
  examples: |
    RuntimeError: <<This function was deprecated since version 1.9 and is now removed>>. Please use the `torch.linalg.eigh` function instead.
    RuntimeError: <<Integer division of tensors using div or / is no longer supported>>
    RuntimeError: <<Subtraction, the `-` operator, with a bool tensor is not supported>>.
  unlike: 'UserWarning: torch.symeig is deprecated in favor of torch.linalg.eigh and will be removed in a future release.'
  cause: This code was written for an older torch, and uses something that torch has since removed.
  fix: |
    Change the code as torch's message says, or take a later release of the project, or the torch that its README names.
  source: torch

- code: removed-api
  examples: |
    OSError: '<<seaborn>>-whitegrid' is not a valid package style, path of style file, URL of style file, or library style name
  unlike: import seaborn as sns
  after: \S* (?:is not a valid package style|not found in the style library)
  cause: matplotlib 3.8 removed the seaborn styles' old names.
  fix: |
    In the code, write seaborn-v0_8 for seaborn in the style's name.
    Or: {pin:matplotlib<3.8}
  source: matplotlib

- code: removed-api
  examples: |
    File "/env/site-packages/torch/nn/parallel/_functions.py", line 117, in _get_stream ¶ AttributeError: '<<int' object has no attribute 'type'>>
  unlike: 'File "train.py", line 7, in main ¶ AttributeError: ''int'' object has no attribute ''type'''
  frame: _get_stream|parallel/_functions
  cause: From 2.1, torch's _get_stream takes a device, and mmcv 1 before 1.7.2 gives it a number.
  fix: |
    {pin:mmcv-full==1.7.2}
    Or: {pin:torch<2.1}
  source: mmcv's parallel/_functions.py

- code: removed-api
  examples: |
    train.py: error: <<unrecognized arguments: --local-rank>>=0
  unlike: 'train.py: error: unrecognized arguments: --epochs=3'
  cause: From 2.0, torch's launcher passes --local-rank, and this script knows only --local_rank.
  fix: 'In the script: parser.add_argument("--local_rank", "--local-rank", type=int, default=0)'
  source: torch.distributed.launch

- code: package-version-conflict
  examples: |
    KeyError: '<<Adafactor is already registered in optimizer>> at torch.optim'
  unlike: "KeyError: 'MyHead is already registered in models'"
  cause: torch 2.5 added an Adafactor, which clashes with the one that older releases of mmengine register.
  fix: '{pin:mmengine>=0.10.6}'
  source: mmengine

- code: abi-mismatch
  notice: true
  examples: |
    WARNING[XFORMERS]: <<xFormers can't load C++/CUDA extensions>>. xFormers was built for:
    `cutlassF` is not supported because: <<xFormers wasn't build with CUDA support>>
  unlike: Using xFormers attention
  package: xformers
  cause: xformers was built for another torch, CUDA or Python than the installed one.
  fix: '{rebuild}'
  source: xformers

- code: package-version-conflict
  examples: |
    ImportError: <<Requires Flash-Attention version>> >=2.7.1,<=2.8.2 but got 2.8.3.
  unlike: This model requires Flash-Attention version 2 for speed.
  after: (?P<versions>[<>=][\w.,<>=]*\w)
  cause: A package accepts only flash-attn{versions}, and another version is installed.
  fix: '{pin:flash-attn{versions}}'
  source: xformers

- code: package-version-conflict
  examples: |
    AssertionError: MMCV==1.7.1 <<is used but incompatible>>. Please install mmcv>=(1, 3, 13, 0, 0, 0), <=(1, 6, 0, 0, 0, 0).
  unlike: 'AssertionError: MMCV==2.2.0 is used but incompatible. Please install mmcv>=2.0.0rc4, <2.2.0.'
  after: \. Please install mmcv>=\([\d, ]+\), <=\((?P<major>\d+), (?P<minor>\d+), (?P<patch>\d+)
  cause: >-
    The package that was imported accepts mmcv only up to {major}.{minor}.{patch}, and another version is installed.
  fix: '{pin:mmcv<={major}.{minor}.{patch}}'
  source: mmsegmentation

- code: package-version-conflict
  examples: |
    ValueError: <<unsupported pickle protocol: 5>>
  unlike: 'ValueError: unsupported pickle protocol: 252'
  cause: The file was pickled by Python 3.8 or later, and an older Python is reading it.
  fix: Load it with Python 3.8 or later, or with the pickle5 package.
  source: pickle

- code: package-version-conflict
  examples: |
    RuntimeError: <<Dynamo is not supported on Python>> 3.12+
    RuntimeError: Python 3.11+ <<not yet supported for torch.compile>>
    RuntimeError: <<torch.compile is not supported on Python>> 3.14+
  unlike: torch.compile is supported on Linux.
  cause: In this torch, torch.compile does not support this Python or this system.
  fix: 'Leave out the call of torch.compile, or: {newest_torch}'
  source: torch._dynamo

- code: device-unsupported
  examples: |
    RuntimeError: <<use_libuv was requested but PyTorch was build without libuv>> support
  unlike: USE_LIBUV=1
  cause: torch.distributed uses libuv by default, and torch's Windows builds lack it.
  fix: '{export:USE_LIBUV=0}'
  source: torch.distributed

- code: abi-mismatch
  examples: |
    File "/env/site-packages/mmcv/ops/roi_align.py", line 9, in forward ¶ TypeError: roi_align_forward(): <<incompatible function arguments>>. The following
  unlike: 'File "train.py", line 9, in main ¶ TypeError: roi_align_forward(): incompatible function arguments. The following'
  frame: flash_attn_interface|mmcv/ops/
  cause: >-
    The Python files of {package} and its compiled part are probably of two versions. Less often, it was given an
    argument of the wrong type.
  fix: '{rebuild}'
  source: pybind11

- code: removed-api
  examples: |
    target = target.cuda(<<async=True>>) ¶ SyntaxError: invalid syntax
  unlike: target = target.cuda(async=True)
  after: .{0,80}SyntaxError
  cause: From Python 3.7, async is a keyword, and torch calls that argument non_blocking.
  fix: In the code, write non_blocking=True for async=True.
  source: Python

- code: setuptools-incompatible
  examples: |
    error: <<Multiple top-level packages discovered in a flat-layout>>: ['data', 'models'].
  unlike: discovered packages -- ['models']
  cause: From 61, setuptools refuses to guess which folders of this project are packages.
  fix: |
    In setup.py, name them with packages=[...], or pass py_modules=[].
    Or: {pin:setuptools<61}
  source: setuptools

- code: pillow-too-new
  examples: |
    AttributeError: module '<<PIL.TiffTags' has no attribute>> 'IFD'
    ImportError: cannot import name '_Ink' <<from 'PIL._typing'>>
    ImportError: The <<_imaging extension was built for another version of Pillow>> or PIL
  unlike: "AttributeError: module 'PIL.Image' has no attribute 'opne'"
  cause: >-
    Files of two versions of Pillow are in use. As a rule pip replaced it while this Python was running, as in a
    notebook.
  fix: |
    Restart the kernel or runtime.
    If that does not help: {pip} --force-reinstall pillow
  source: Pillow; facebookresearch/detectron2 thread 2231

- code: package-version-conflict
  examples: |
    AssertionError: MMCV 2.1.0 is incompatible with MMOCR 1.0.0. <<Please use MMCV>> >= 2.0.0rc4, < 2.1.0 instead.
  unlike: Please use MMCV for that.
  after: '>= ?(?P<least>[\w.]*\w), < ?(?P<limit>[\d.]*\d)'
  cause: The package that was imported accepts mmcv only from {least} and before {limit}.
  fix: '{pin:mmcv>={least},<{limit}}'
  source: MMOCR

- code: package-version-conflict
  examples: |
    AssertionError: MMDetection 3.2.0 is incompatible with MMOCR 1.0.1. <<Please use MMDetection>> >= 3.0.0rc5, < 3.2.0 instead.
  unlike: Please use MMDetection for that.
  after: '>= ?(?P<least>[\w.]*\w), < ?(?P<limit>[\d.]*\d)'
  cause: The package that was imported accepts mmdet only from {least} and before {limit}.
  fix: '{pin:mmdet>={least},<{limit}}'
  source: MMOCR

- code: package-version-conflict
  examples: |
    ImportError: you need <<flash_attn package version to be greater or equal than>> 2.1.0. Detected version 2.0.4.
  unlike: flash_attn package version 2.1.0
  after: (?P<least>[\d.]*\d)
  cause: transformers needs flash-attn {least} or later, and an older one is installed.
  fix: '{pin:flash-attn>={least}}'
  source: transformers

- code: package-version-conflict
  examples: |
    AttributeError: 'MMDistributedDataParallel' object <<has no attribute '_use_replicated_tensor_module'>>
    AttributeError: 'MMDistributedDataParallel' object <<has no attribute '_sync_params'>>
  unlike: "AttributeError: 'MMDistributedDataParallel' object has no attribute 'backbone'"
  cause: This mmcv uses a private part of torch's DistributedDataParallel that the installed torch no longer has.
  fix: |
    {pin:mmcv-full==1.7.2}
    Or take the torch that the project's README names.
  source: mmcv's parallel/distributed.py

- code: package-version-conflict
  examples: |
    AttributeError: '<<COCO' object has no attribute 'get_>>cat_ids'
    AssertionError: <<Incompatible version of pycocotools is installed>>.
    AttributeError: '<<COCO' object has no attribute 'cat_img_map'>>
    assert pycocotools.__version__ >= '12.0.2' ¶ AttributeError: module '<<pycocotools' has no attribute '__version__'>>
  unlike: "AttributeError: 'COCO' object has no attribute 'images'"
  cause: This mmdet needs OpenMMLab's fork of pycocotools, and the original is installed.
  fix: python -m pip uninstall -y pycocotools mmpycocotools && {pip} mmpycocotools
  source: mmdet

- code: package-version-conflict
  examples: |
    TypeError: '<<weights_only' is an invalid keyword argument>> for Unpickler()
  unlike: torch.load(path, weights_only=True)
  cause: torch.load takes weights_only from 1.13, and the installed torch is older.
  fix: |
    {pin:torch>=1.13}
    Or, if you trust the file, leave that argument out.
  source: torch.load

- code: package-version-conflict
  examples: |
    AssertionError: <<If capturable=False, state_steps should not be CUDA tensors>>.
  unlike: Adam(parameters, capturable=False)
  cause: torch 1.12.0 cannot resume Adam from a checkpoint.
  fix: '{pin:torch>=1.12.1}'
  source: torch.optim

- code: numpy-incompatible
  examples: |
    TypeError: '<<numpy._DTypeMeta' object is not subscriptable>>
  unlike: "TypeError: 'numpy.float64' object is not subscriptable"
  cause: A package, as a rule OpenCV, writes type hints that need NumPy 1.22 or later.
  fix: '{pin:numpy>=1.22,<2}'
  source: NumPy

- code: package-version-conflict
  examples: |
    ImportError: urllib3 v2.0 <<only supports OpenSSL 1.1.1+>>, currently the 'ssl' module is compiled with 'OpenSSL 1.0.2k'
  unlike: 'NotOpenSSLWarning: urllib3 v2 only supports OpenSSL 1.1.1+'
  when: [not warning]
  cause: urllib3 2 refuses this Python's OpenSSL.
  fix: '{pin:urllib3<2}'
  source: urllib3

- code: package-missing
  examples: |
    ImportError: <<TensorBoard logging requires TensorBoard>> version 1.15 or above
  unlike: TensorBoard logging is on.
  cause: torch's SummaryWriter needs tensorboard, which is absent or too old.
  fix: '{pip} --upgrade tensorboard'
  source: torch.utils.tensorboard

- code: package-missing
  examples: |
    ImportError: <<PyAV is not installed, and is necessary>> for the video operations in torchvision.
    container = av.open(path) ¶ AttributeError: '<<ImportError' object has no attribute 'open'>>
  unlike: PyAV is installed
  cause: torchvision reads videos through PyAV, which is not installed for this Python.
  fix: |
    {pin:av}
    Then restart Python. If it was already there, see why it fails: python -c "import av"
  source: torchvision.io

- code: package-missing
  examples: |
    RuntimeError: <<Cannot find a working triton installation>>.
  unlike: Found a working triton installation.
  cause: torch.compile needs the Triton that belongs to this torch, and it is absent or of another version.
  fix: |
    Run without compiling: {export:TORCHDYNAMO_DISABLE=1}
    On Linux, torch brings it: {reinstall_torch}
  source: torch._inductor

- code: missing-system-library
  examples: |
    RuntimeError: decode_jpeg: <<torchvision not compiled with lib>>jpeg support
  unlike: torchvision compiled with libjpeg support
  cause: This torchvision was built without the library for that kind of picture.
  fix: 'Take the wheel, which brings it: {reinstall_torch}'
  source: torchvision.io

- code: missing-system-library
  examples: |
    RuntimeError: <<Could not load libtorchcodec>>. Likely causes:
  unlike: Loaded libtorchcodec
  cause: torchcodec finds no FFmpeg libraries, or was built for another torch.
  fix: |
    conda install -c conda-forge "ffmpeg<8"
    Or: sudo apt-get install ffmpeg
    If FFmpeg is there, take the torchcodec that its README pairs with this torch.
  source: torchcodec

- code: package-version-conflict
  examples: |
    AssertionError: <<Requires PyTorch >=>> 1.8
  unlike: It requires PyTorch >= 1.8 and a torchvision that matches it.
  before: 'AssertionError:'
  after: (?P<least>\d\.\d+)
  cause: This code needs torch {least} or later, and an older one is installed.
  fix: '{pin:torch>={least}}'
  source: the setup.py of detectron2 and of projects built on it

- code: package-version-conflict
  examples: |
    TypeError: flash_attn_func() <<missing 1 required positional argument: 'max_s'>>
  unlike: "TypeError: pad() missing 1 required positional argument: 'max_size'"
  cause: This code calls flash_attn_func as flash-attn 2 has it, and an earlier flash-attn is installed.
  fix: '{pin:flash-attn>=2}'
  source: Python; sunsmarterjie/yolov12 thread 96

- code: package-version-conflict
  examples: |
    x, indices, lengths, longest = unpad_input(x, mask) ¶ ValueError: <<too many values to unpack (expected 4)>>
  unlike: 'a, b, c, d = box ¶ ValueError: too many values to unpack (expected 4)'
  before: '\bunpad_input\(.{0,160}'
  cause: In newer releases of flash-attn, unpad_input returns five values, and this code takes four.
  fix: 'In the code, take the first four: unpad_input(...)[:4]'
  source: flash-attn's bert_padding.py

- code: removed-api
  examples: |
    ImportError: cannot import name '<<Textures' from 'pytorch3d.structures'>>
  unlike: from pytorch3d.structures import Meshes, Textures
  cause: pytorch3d has moved its textures to pytorch3d.renderer, and this code looks for them in their earlier place.
  fix: 'In the code, write: from pytorch3d.renderer import Textures  # or TexturesVertex, TexturesUV'
  source: pytorch3d

- code: package-version-conflict
  examples: |
    Tried to access nonexistent attribute or method '__call__' of type '<<__torch__.kornia.>>geometry.boxes.Boxes3D'.
  unlike: import kornia.geometry
  cause: This kornia scripts its classes on import, and was written for a newer torch than the installed one.
  fix: '{pin:kornia<0.6}'
  source: torch.jit; yfeng95/DECA thread 159

- code: setuptools-incompatible
  examples: |
    error: option <<--single-version-externally-managed not recognized>>
  unlike: setup.py install --single-version-externally-managed --compile
  cause: pip runs this setup.py with an option that its install command, or an old setuptools, does not have.
  fix: '{pip} --upgrade pip wheel "setuptools<$SETUPTOOLS_WITHOUT_PKG_RESOURCES"'
  source: distutils

- code: package-version-conflict
  examples: |
    <<no such option: --install-option>>
    <<no such option: --global-option>>
  unlike: 'no such option: --instal'
  cause: This pip no longer passes options on to setup.py in that way.
  fix: |
    {pip} "pip<23.1"
    Then repeat the install.
  source: pip

- code: package-version-conflict
  examples: |
    TypeError: Llama<<RotaryEmbedding.forward() missing>> 1 required positional argument: 'position_ids'
    TypeError: Llama<<RotaryEmbedding.forward() got an unexpected>> keyword argument 'seq_len'
    TypeError: Model.forward() got an unexpected <<keyword argument 'cache_position'>>
  unlike: "TypeError: Net.forward() missing 1 required positional argument: 'x'"
  cause: This code copies or patches a model of transformers, whose inner calls changed in 4.38.
  fix: |
    {pin:transformers<4.38}
    Or take a later release of the project.
  source: transformers; hiyouga/LlamaFactory thread 2844

- code: package-version-conflict
  examples: |
    ValueError: '<<llava' is already used by a Transformers config>>, pick another name.
  unlike: "ValueError: 'mine' is already used by a Transformers config, pick another name."
  cause: transformers 4.36 added a model of the name that this code registers.
  fix: |
    {pin:transformers<4.36}
    Or take a later release of the project.
  source: transformers

- code: package-version-conflict
  examples: |
    ASSERT: "false" <<in file qasciikey.cpp>>, line 501
  unlike: 'ASSERT: "false" in file main.cpp, line 9'
  cause: The old Qt in this OpenCV's wheel aborts on some keys while a window is open.
  fix: '{pip} --upgrade opencv-python  # or save the pictures instead of showing them'
  source: Qt; facebookresearch/SlowFast thread 34

- code: missing-system-library
  examples: |
    RuntimeError: <<Not compiled with video_reader support>>, to enable video_reader support, please install ffmpeg
    AttributeError: '_OpNamespace' '<<video_reader' object has no attribute>> 'probe_video_from_memory'
    RuntimeError: <<No such operator video_reader::>>probe_video_from_memory
    UserWarning: <<video_reader video backend is not available>>
  unlike: torchvision.set_video_backend("video_reader")
  cause: This torchvision was built without its video reader, as its wheels are.
  fix: '{pip} av, and choose the backend "pyav" (in SlowFast: DATA.DECODING_BACKEND pyav).'
  source: torchvision.io

- code: package-version-conflict
  examples: |
    AssertionError: Invalid type <class 'NoneType'> <<for key WEIGHT_DECAY_BIAS>>; valid types = {<class 'int'>}
  unlike: "AssertionError: Invalid type <class 'set'> for key SIZES"
  line: NoneType
  cause: detectron2's defaults hold None, which yacs takes only from 0.1.8.
  fix: '{pin:yacs>=0.1.8}'
  source: yacs; facebookresearch/detectron2 thread 3649

- code: package-version-conflict
  examples: |
    incompatible.missing_keys.remove(key) ¶ AttributeError: '<<NoneType' object has no attribute 'missing_keys'>>
  unlike: "AttributeError: 'NoneType' object has no attribute 'keys'"
  mentions: [incompatible.missing_keys, fvcore]
  cause: This detectron2 needs a later fvcore, whose checkpointer returns the keys that did not match.
  fix: '{pip} --upgrade fvcore'
  source: Python; facebookresearch/detectron2 thread 1267

- code: package-version-conflict
  examples: |
    ValueError: Key img_path <<is not in available keys>>.
  unlike: The key is not in the available list.
  before: Key (?:img_path|img_id|img_info|filename|ori_\w+)
  cause: From 1.4.7, albumentations refuses the extra keys that OpenMMLab's pipelines pass it.
  fix: '{pin:albumentations<1.4.7}'
  source: albumentations; open-mmlab/mmdetection thread 11770

- code: removed-api
  examples: |
    AttributeError: module '<<torch.distributed' has no attribute 'deprecated'>>
    ModuleNotFoundError: <<No module named 'torch.distributed.deprecated'>>
  unlike: 'UserWarning: torch.distributed.reduce_op is deprecated'
  cause: This code, as a rule an early apex, uses torch.distributed.deprecated, which torch has removed.
  fix: In the code, write torch.distributed for torch.distributed.deprecated. Or update or uninstall apex.
  source: Python

- code: removed-api
  examples: |
    ModuleNotFoundError: <<No module named 'apex.amp'>>
    ImportError: cannot import name '<<amp' from 'apex' (/>>env/site-packages/apex/__init__.py)
  unlike: from apex import amp
  cause: Later versions of apex have no apex.amp, which this code still uses.
  fix: In the code, use torch.autocast and torch.cuda.amp.GradScaler. Or build apex from an earlier branch, such as 22.04-dev.
  source: Python

- code: package-version-conflict
  severity: warning
  examples: |
    AttributeError: '<<ConfigDict' object has no attribute 'nms'>>
  unlike: "AttributeError: 'ConfigDict' object has no attribute 'nms_pre'"
  after: (?!_)
  cause: This mmdet reads a key named nms, and the config is written for an earlier one, which had nms_thr.
  fix: |
    In the config's rpn and rpn_proposal settings, write nms=dict(type="nms", iou_threshold=...) for nms_thr, and max_per_img for max_num.
    Or install the mmdet that the config's project names.
  source: mmdet's RPN head

- code: package-version-conflict
  examples: |
    setup.py egg_info ¶ ModuleNotFoundError: <<No module named 'importlib.util'>>
    AttributeError: type object '<<Callable' has no attribute '_abc_registry'>>
    AttributeError: module '<<enum' has no attribute 'IntFlag'>>
    AttributeError: module '<<typing' has no attribute '_ClassVar'>>
  unlike: "ModuleNotFoundError: No module named 'importlib_metadata'"
  cause: An old package from PyPI hides the part of Python's own library that has the same name.
  fix: |
    python -m pip uninstall -y importlib typing enum34 dataclasses
    Take them out of the requirements too, or update the project that asks for them.
  source: the trackers of pip and of those packages
