# A build or an install that failed for a reason that no other row knows. The earliest build-failed row is reported.

- code: package-version-conflict
  rank: guess
  examples: |
    Building wheel for ops ¶ csrc/ops.cu(41): <<error>>: identifier "AT_DISPATCH_OLD_TYPES" is undefined
    Building wheel for ops ¶ csrc/ops.cpp:41:10: <<error>>: 'TORCH_LATER_MACRO' was not declared in this scope
  unlike: 'Building wheel for ops ¶ csrc/ops.cu(41): error: identifier "total" is undefined'
  before: &in_a_source_file '\.(?:cu|cuh|cpp|cc|c|h|hpp|mm)[:(]\d+(?:[:,]\d+)?\)? ?:'
  after: '(?: ?C\d+)?: (?:identifier |use of undeclared identifier )?(?P<name>(?-i:AT_|TORCH_|C10_|THC|THF|TH[A-Z]\w+Tensor|getCurrentCUDA)\w*)'
  cause: >-
    The C++ code of {package:the extension} uses {name}, which the installed torch does not have, so it was written for
    another torch.
  fix: Install the torch that its README names, or a release of it from the time of this torch.
  source: gcc, clang, nvcc and MSVC

- code: cuda-mismatch
  rank: guess
  examples: |
    csrc/ops.cu(41): <<error>>: identifier "__nv_bfloat16" is undefined
    csrc/ops.cu(41): <<error>>: identifier "cudaLaterCall" is undefined
  unlike: 'csrc/ops.cu(41): error: identifier "cuda_total" is undefined'
  before: *in_a_source_file
  after: '(?: ?C\d+)?: (?:identifier )?(?P<name>(?-i:__nv|__h[a-z]|__shfl|cuda[A-Z]|cublas[A-Z]|cusparse[A-Z]|CUBLAS_|CUSPARSE_|CU[a-z_]|CUDA_R_)\w*):? (?:is undefined|was not declared|has not been declared|does not name|undeclared)'
  cause: The code uses {name}, which this CUDA toolkit does not have, or not for one of the GPUs that it is built for.
  fix: |
    Build with the CUDA that the project's README names, and with a torch for that CUDA. nvcc -V shows the present one.
    Build only for your GPU: {export:{arch_list}}
  source: nvcc

- code: compile-error
  rank: guess
  examples: |
    csrc/ops.cu(41): <<error>>: namespace "thrust" has no member "device"
  unlike: 'csrc/ops.cu(41): error: namespace "mine" has no member "device"'
  before: *in_a_source_file
  after: ': namespace thrust has no member'
  cause: The code relies on one of Thrust's headers to include another, which newer toolkits no longer do.
  fix: |
    At the top of that file, include the header of the missing name, such as <thrust/execution_policy.h>, <thrust/sort.h>, <thrust/unique.h> or <thrust/remove.h>.
  source: nvcc

- code: package-version-conflict
  rank: guess
  examples: |
    Building wheel for app ¶ app/fast.c:41:10: <<error>>: too few arguments to function 'PyCode_New'
    Building wheel for app ¶ app/fast.c:41:10: <<error>>: 'PyArrayObject' has no member named 'data'
  unlike: "app/fast.c:41:10: error: too few arguments to function 'add'"
  before: *in_a_source_file
  after: '(?: ?C\d+)?: .{0,60}?(?-i:\b_?Py[A-Z_]\w+)'
  mentions: [Building wheel for, build_ext, failed with exit]
  cause: The package's C code was written or generated for an older Python or NumPy than the installed one.
  fix: |
    Take a later release of the package, or the Python that the project names.
    If it has .pyx files, delete the .c or .cpp files of the same names, and build again after: {pip} --upgrade cython
  source: gcc, clang and MSVC

- code: compile-error
  rank: guess
  examples: |
    /usr/bin/ld: <<cannot find -l>>openblas
  unlike: I cannot find -l in the manual.
  after: (?P<name>[\w+-]{2,40})
  line: '\bld\b'
  cause: The linker does not find the library lib{name}.
  fix: Install its development package (on Debian, as a rule lib{name}-dev), or add its folder to LIBRARY_PATH.
  source: ld

- code: compiler-version
  rank: guess
  examples: |
    ops.cpp:41:10: <<internal compiler error>>: in maybe_undo_parenthesized_ref
    nvcc error : 'cicc' <<died due to signal 11>>
    ops.cpp(41): fatal error <<C1001>>: An internal error has occurred in the compiler.
  unlike: The compiler reports no error.
  cause: The compiler itself crashed. That version has a fault, or memory ran out.
  fix: |
    Build one file at a time: {export:MAX_JOBS=1}
    If it crashes again, take another version of the compiler: {gcc}
  source: gcc, nvcc and MSVC

- code: build-tool-missing
  rank: guess
  examples: |
    <<Could not find a package configuration file provided by "Torch">>
    By not providing "<<FindTorch.cmake>>" in CMAKE_MODULE_PATH
  unlike: 'Found Torch: /env/libtorch.so'
  cause: CMake was not told where torch is.
  fix: 'Give cmake -DCMAKE_PREFIX_PATH= with what this prints: python -c "import torch; print(torch.utils.cmake_prefix_path)"'
  source: CMake

- code: compile-error
  rank: guess
  examples: |
    CMake Error: <<Unknown CMake command "pybind11_add_module">>.
    CMake Error: Cannot specify include directories for target "spdlog" <<which is not built by this project>>.
    CMake Error: The source directory /w/third_party/glfw <<does not contain a CMakeLists.txt file>>.
  unlike: pybind11_add_module(ops ops.cpp)
  cause: CMake misses a part of the project. As a rule that is a git submodule that was not fetched.
  fix: git submodule update --init --recursive
  source: CMake; open-mmlab/mmdeploy thread 2308

- code: toolkit-missing
  rank: guess
  examples: |
    CMake Error: <<Could NOT find CUDA>> (missing: CUDA_INCLUDE_DIRS)
    CMake Error: <<Could NOT find CUDAToolkit>> (missing: CUDA_CUDART)
    CMake Error: <<No CUDA toolset found>>.
    CMake Error: Your installed Caffe2 version uses CUDA but I <<cannot find the CUDA libraries>>.
    CMake Error: <<Failed to detect a default CUDA architecture>>.
    gsplat: <<No CUDA toolkit found>>. gsplat will be disabled.
  unlike: 'Found CUDA: /usr/local/cuda'
  cause: The build does not find a CUDA toolkit. torch does not bring one.
  fix: |
    {toolkit}
    With Visual Studio, install the toolkit after it, with its Visual Studio Integration.{if:windows}
  source: CMake and gsplat

- code: build-tool-missing
  rank: guess
  examples: |
    CMake Error at CMakeLists.txt:8: <<Could not find a package configuration file provided by>> "Eigen3"
    CMake Error at FindPackageHandleStandardArgs.cmake:230 (message): ¶ <<Could NOT find>> OpenGL (missing: OPENGL_INCLUDE_DIR)
  unlike: '-- Could NOT find Doxygen (missing: DOXYGEN_EXECUTABLE)'
  before: CMake Error.{0,280}
  after: (?P<name>\w{2,40})
  cause: CMake does not find {name}.
  fix: Install the development package of {name}, or add its folder to CMAKE_PREFIX_PATH. Delete build/ before you try again.
  source: CMake

- code: build-tool-missing
  rank: guess
  examples: |
    CMake 3.18 <<or higher is required. You are running version>> 3.10.2
  unlike: Version 3 or higher is required.
  cause: This CMake is too old for the project.
  fix: '{pip} --upgrade cmake'
  source: CMake

- code: build-tool-missing
  rank: guess
  examples: |
    <<Compatibility with CMake < 3.5 has been removed>> from CMake.
  unlike: Compatibility with CMake < 3.10 will be removed from a future version of CMake.
  cause: This CMake is too new for the project's CMakeLists.txt.
  fix: '{export:CMAKE_POLICY_VERSION_MINIMUM=3.5}'
  source: CMake

- code: no-prebuilt-wheel
  rank: guess
  examples: |
    ERROR: <<Failed building wheel for>> tokenizers
    ERROR: <<Could not build wheels for>> numpy, which is required to install pyproject.toml-based projects
    <<Failed to build>> `scipy==1.5.4`
  unlike: 'ERROR: Failed building wheel for numpy-quaternion'
  after: (?P<name>numpy|scipy|pandas|pillow|matplotlib|scikit[-_](?:learn|image)|tokenizers|sentencepiece|safetensors|opencv[-_]python(?:[-_]headless)?|grpcio|h5py|onnx|numba|llvmlite|av|pyyaml|lxml|shapely|pyarrow|pycocotools|spacy|pydantic[-_]core|tiktoken)(?![\w-])
  cause: >-
    {name} is published prebuilt, so it was compiled only because the release that was asked for has no wheel for this
    Python. It is older than the Python, or an old pip took one that is too new.
  fix: |
    Loosen its pin, and take a release that has a wheel: {pip} --upgrade --only-binary :all: {name}
    Or make an environment with the Python that the project was written for.
    To compile it, install Visual Studio's Build Tools with the C++ workload.{if:windows}
  source: pip and uv

- code: torch-missing-at-build
  rank: guess
  examples: |
    Cloning detectron2.git ¶ × <<Getting requirements to build wheel did not run>> successfully.
    Obtaining file:///w/groundingdino ¶ × <<Getting requirements to build editable did not run>> successfully.
    Collecting flash-attn ¶ <<Getting requirements to build wheel ... error>>
    Failed to build: `flash-attn==2.6.1` ¶ Build backend <<failed to determine extra requires>> with `build_wheel()`
    Failed to build `detectron2` ¶ Build backend <<failed to determine requirements>> with `build_wheel()`
    This is likely not a problem with poetry but with detectron2 (0.6) <<not supporting PEP 517 builds>>.
  unlike: 'Collecting flash-attn ¶ × Getting requirements to build wheel did not run successfully. ¶ OSError: no licence'
  of: (?!torch$|cv2$|sam2$).+  # sam2 asks for torch in its build
  lacks: [Failed to initialize NumPy]  # torch says this, so it was there
  when: [not raised]
  cause: >-
    The build of {package} failed at its first step, in an isolated environment. The text stops before the error. As a
    rule it is that setup.py imports torch, which is not there.
  fix: |
    {torch_for_build}
    Then repeat the install with --no-build-isolation, in a command of its own.
  source: pip, uv and poetry

- code: torch-missing-at-build
  rank: guess
  examples: |
    Cloning detectron2.git ¶ × python setup.py <<egg_info did not run successfully>>.
    Cloning detectron2.git ¶ ERROR: Command errored out: python setup.py <<egg_info --egg-base>> /tmp/info
  unlike: 'Collecting app ¶ × python setup.py egg_info did not run successfully.'
  of: detectron2|pytorch3d|torch-.*
  when: [not raised]
  cause: >-
    The setup.py of {package} failed before it compiled anything. The text stops before the error. As a rule it is that
    torch was not yet installed, as when both stand in one requirements file.
  fix: |
    {torch_for_build}
    Then repeat the install with --no-build-isolation, in a command of its own.
  source: pip

- code: no-prebuilt-wheel
  severity: warning
  rank: guess
  notice: true
  examples: |
    Guessing wheel URL: https://wheels.example.org/flash_attn-2.7.4.whl ¶ <<Precompiled wheel not found. Building from source>>...
  unlike: Precompiled wheel found.
  cause: Its makers publish no wheel of {package:the package} for this torch, CUDA, Python and system, so it is being compiled.
  fix: |
    Take a torch and Python for which its releases page has a wheel. There are none for Windows: use WSL, or attn_implementation="sdpa".
    To compile it, install ninja and the toolkit of torch's CUDA, and: {export:MAX_JOBS=4}
  source: flash-attn's and mamba-ssm's setup.py

- code: compile-error
  severity: warning
  rank: guess
  examples: |
    ops.h:32: <<undefined reference to>> `forward_cpu(at::Tensor const&)'
    main.obj : error LNK2019: <<unresolved external symbol>> forward_cpu referenced in function main
    <<Undefined symbols for architecture>> arm64:
  unlike: 'LaTeX Warning: There were undefined references to figures.'
  cause: >-
    The linker does not find a function's code. A library or a source file is left out of the link, or was compiled
    against another torch.
  fix: |
    Link the library that holds it (in CMake: target_link_libraries, as with TorchVision::TorchVision), and list every source file.
    Delete build/, and compile all parts against one torch.
  source: ld and MSVC

- code: no-prebuilt-wheel
  severity: warning
  rank: guess
  examples: |
    It is stuck at <<Building wheel for>> flash-attn (setup.py)
    <<Building wheels for collected packages>>: mmcv ¶ This takes forever.
  unlike: Building wheel for flash-attn (setup.py) ... done
  after: ':? ?(?P<package>flash[-_]attn|mmcv(?:-full)?|pytorch3d|xformers|mamba[-_]ssm|torch[-_](?:scatter|sparse|cluster))'
  mentions: [stuck, hangs, forever, hours, freezes, never finishes, too long, long time, still running]
  lacks: [... error, Failed building]
  cause: The installer found no wheel of {package} for this torch, CUDA and Python, and compiles it. That can take hours.
  fix: |
    To see its progress, add -v. To speed it up, install ninja. If memory fills up: {export:MAX_JOBS=4}
    Or take a torch for which its makers publish a wheel, and then: {prebuilt}
    Or take a wheel from its releases page whose name has your torch, CUDA and Python.
  source: pip

- code: build-failed
  severity: warning
  rank: guess
  examples: |
    csrc/ops.cu(41): <<error>>: no instance of overloaded function "step" matches the argument list
    csrc/ops.cpp(41): <<error>> C2039: 'step': is not a member of 'Box'
  unlike: 'tests/test_ops.py:41: error: Incompatible types'
  before: '(?P<file>[\w.-]{1,80}\.(?:cu|cuh|cpp|cc|c|h|hpp|mm))[:(]\d+(?:[:,]\d+)?\)? ?:'
  after: '(?: ?C\d+)?: '
  cause: >-
    The compiler refuses {file}, with an error that doctor does not know. If the code is a published project's, it was
    as a rule written for another torch, CUDA or compiler.
  fix: |
    Build with the torch and CUDA that the project's README names, with that CUDA's nvcc first on PATH, after deleting build/.
    Or do without the build: {prebuilt}
    If the code is your own, mend the line that the error names.
  source: gcc, clang, nvcc and MSVC

- code: build-failed
  severity: warning
  rank: guess
  examples: |
    <<FAILED>>: /src/build/temp.linux-x86_64-cpython-311/ops/nms_cuda.o
  unlike: 'FAILED: tests/test_ops.py'
  line: '^FAILED: \S+\.o(?:bj)?\b'
  cause: >-
    A source file did not compile, and the text does not show a cause that doctor knows. The cause is the first line
    with "error" below this one; warnings do not count.
  fix: &build_again |
    Build again with all its output, and give doctor that: MAX_JOBS=1 {pip} -v --no-build-isolation PACKAGE 2>&1 | torchkiln doctor -
    Or do without the build: {prebuilt}
  source: ninja

- code: torch-missing-at-build
  rank: guess
  examples: |
    ERROR: Failed to build 'file:///w/mmdetection' <<when getting requirements to build>> editable
  before: Failed to build \S*(?:mm\w+|detectron2|pytorch3d|flash.attn|GroundingDINO)\S*
  when: [not raised]
  unlike: 'ERROR: Failed to build ''chumpy'' when getting requirements to build wheel'
  cause: >-
    The build failed at its first step, in an isolated environment. For a project of this kind, that is as a rule
    because its setup.py imports torch.
  fix: Install torch first, and repeat the install with --no-build-isolation.
  source: pip

- code: build-failed
  severity: warning
  rank: guess
  examples: |
    ERROR: <<Failed building wheel for>> app
    ERROR: <<Failed building editable for>> app
    ERROR: <<Could not build wheels for>> app, which is required to install pyproject.toml-based projects
    ERROR: <<Failed to build installable wheels>> for some pyproject.toml based projects (app)
    RuntimeError: <<Error compiling objects for extension>>
    RuntimeError: <<Error building extension>> 'fused'
    error: command 'gcc' <<failed with exit>> status 1
    CalledProcessError: Command '['<<ninja', '-v'>>, '-j', '4']' returned non-zero exit status 1.
    <<ninja: build stopped>>: subcommand failed.
    collect2: error: <<ld returned 1 exit status>>
    1 <<error detected in the compilation of>> "ops.cu".
    3 <<errors detected in the compilation of>> "ops.cu".
    <<nvcc fatal>> : Unknown option '-fast'
    <<distutils.errors.CompileError>>: the compiler stopped
    error: <<metadata-generation-failed>>
    error: <<legacy-install-failure>>
    ERROR: <<Command errored out with exit status>> 1
    Command "python setup.py egg_info" <<failed with error code 1 in>> /tmp/build
    Building wheel for app (<<setup.py) ... error>>
    Building wheel for app (<<pyproject.toml) ... error>>
    × Getting requirements to build wheel <<did not run successfully>>.
    Caused by: <<Build backend failed to>> build the wheel
    <<The build backend returned an error>>
    <<ChefBuildError>>
    × <<Failed to download and build>> `app==1.0`
    error: <<Failed to generate package metadata for>> `app==1.0`
    ERROR: Failed to build 'app' <<when getting requirements to build>> wheel
    error: <<subprocess-exited-with-error>>
  unlike: Building wheel for app (setup.py) ... done
  cause: >-
    A build failed, and the text does not show a cause that doctor knows. The cause is the first error in the build's
    own output.
  fix: *build_again
  source: pip, setuptools and torch.utils.cpp_extension

- code: build-failed
  severity: warning
  rank: guess
  examples: |
    make: *** [Makefile:34: ops] <<Error>> 2
    CMake <<Error>> at CMakeLists.txt:8 (message):
    -- Configuring incomplete, <<errors occurred>>!
  unlike: 'make: Nothing to be done, and no error.'
  line: 'make(?:\[\d+\])?: .*\] Error \d|^CMake Error|Configuring incomplete'
  cause: make or CMake failed, and the text does not show a cause that doctor knows. The cause is the first error in their output.
  fix: Delete the build folder, build again with one job, and give doctor all the output.
  source: make and CMake

- code: build-failed
  severity: warning
  rank: guess
  examples: |
    ERROR: failed to solve: process "/bin/sh -c make" <<did not complete successfully>>: exit code: 1
    The command '/bin/sh -c make' <<returned a non-zero code>>: 2
    <<executor failed running>> [/bin/sh -c make]: exit code: 1
  unlike: The build completed successfully.
  cause: A step of the Dockerfile failed. This line names the step; its own output, above, holds the cause.
  fix: 'Build again with all its output, and give doctor that: docker build --progress=plain . 2>&1 | torchkiln doctor -'
  source: Docker

- code: build-failed
  severity: warning
  rank: guess
  examples: |
    <<CondaEnvException: Pip failed>>
  unlike: Pip did not fail.
  cause: 'conda made the environment, and then the pip: section of its file failed. pip''s own error stands above this line.'
  fix: |
    Activate the environment, and install that section's packages with pip by hand: torch first, and then those that are compiled against it, with --no-build-isolation.
  source: conda

- code: import-failed
  severity: warning
  rank: guess
  examples: |
    0.0 seconds (<<IMPORT FAILED>>): /app/custom_nodes/pose
    When loading the graph, the following <<node types were not found>>: ¶ Masker
  unlike: The import failed yesterday.
  line: \(IMPORT FAILED\)|node types
  cause: A plug-in is not installed, or could not be imported. This line is only a summary; its traceback stands earlier in the log.
  fix: Install the plug-in's requirements with the program's own Python. If it still fails, give doctor the whole log.
  source: ComfyUI

- code: crashed
  severity: warning
  rank: guess
  examples: |
    The kernel <<appears to have died>>. It will restart automatically.
    The <<kernel keeps dying>> at the import.
    The <<kernel dies>> at the import.
    <<The Kernel crashed while executing code>> in the current cell or a previous cell.
    Your <<session crashed for an unknown reason>>.
    <<Kernel died>>, restarting
  unlike: The kernel is ready.
  cause: The notebook's Python died without a traceback. As a rule memory ran out, or compiled code crashed.
  fix: |
    Run the same code as a script, with python -X faulthandler, and give doctor its output.
    If that prints only "Killed", memory ran out: use a smaller batch or smaller pictures.
  source: Jupyter, VS Code and Colab

- code: build-failed
  severity: warning
  rank: guess
  examples: |
    RuntimeError: <<Couldn't install>> requirements for the plug-in. ¶ Command: "python.exe" -m pip install app
    RuntimeError: <<Failed to install>> app ¶ python -m pip install app
    CalledProcessError: Command '['python', <<'-m', 'pip', 'install'>>, 'app']' returned non-zero exit status 1.
  unlike: I couldn't install it with pip install app.
  line: 'Error:'
  mentions: [pip install, 'pip, install']
  cause: The program ran pip, and pip failed. The text does not show a cause that doctor knows.
  fix: Run that pip command yourself, with the same Python and with -v, and give doctor all its output.
  source: launchers that install their own requirements

- code: package-version-conflict
  severity: warning
  rank: guess
  examples: |
    print(version, file=out) ¶ ^ ¶ <<SyntaxError: invalid syntax>>
    def names() -> List[str]: ¶ ^ ¶ <<SyntaxError: invalid syntax>>
  unlike: 'print(version file) ¶ ^ ¶ SyntaxError: invalid syntax'
  before: '(?:print\([^()]*, (?:file|end|flush)=[^()]*\)|def \w+\([^()]*\) -> [\w.\[\], ]+:) \^'
  cause: This line is valid in Python 3, so as a rule Python 2 ran it.
  fix: See which Python this is, with python -V, and use python3 and python3 -m pip.
  source: Python 2

- code: broken-install
  severity: warning
  rank: guess
  examples: |
    RuntimeError: Unable to find a file ¶ <<Failed to execute script>> main
    <<PyInstaller>> ¶ FileNotFoundError: [WinError 3] The system cannot find the path specified
    <<PyInstaller>> ¶ OSError: Error loading "ops.dll" or one of its dependencies
  unlike: 'ZeroDivisionError: division by zero ¶ Failed to execute script main'
  mentions: [FileNotFoundError, ImportError, NotFoundError, Unable to find, Error loading]
  lacks: [pyinstaller==, pyinstaller-hooks]
  cause: The program was packed with PyInstaller, which leaves out the files and libraries that packages load by name.
  fix: If it runs unpacked, pack it again with --collect-all for the package in the error, and --copy-metadata torch.
  source: PyInstaller
