# Known failures of compilers and linkers.

- code: removed-api
  examples: |
    a.cpp:1:10: <<fatal error>>: THC/THC.h: No such file or directory
  unlike: 'a.cpp:1:10: fatal error: THX.h: No such file or directory'
  after: '(?: ?C1083)?: (?:(?!\S+ file not found)[^:]{1,40}: )?(?P<header>THC/\w+\.(?:h|cuh)|TH/TH\w*\.h)(?::| file not found)'
  cause: This code includes {header}, which torch 1.11 removed.
  fix: |
    Take a later release of the project, or port it: include ATen/cuda/CUDAContext.h and ATen/ceil_div.h, and use AT_CUDA_CHECK for THCudaCheck.
    Or: {pin:torch<1.11}
  source: torch's headers

- code: build-tool-missing
  examples: |
    a.cpp:1:10: <<fatal error>>: Python.h: No such file or directory
  unlike: 'a.cpp:1:10: fatal error: Python.hpp: No such file or directory'
  after: '(?: ?C1083)?: (?:(?!\S+ file not found)[^:]{1,40}: )?(?P<header>Python\.h|pyconfig\.h)(?::| file not found)'
  cause: The build needs Python's headers, and they are not installed.
  fix: 'sudo apt-get install python{python:3}-dev  # on Fedora or RHEL: sudo dnf install python{python:3}-devel'
  source: Python's packaging in Debian

- code: toolkit-missing
  examples: |
    a.cpp:1:10: <<fatal error>>: cusparse.h: No such file or directory
  unlike: 'a.cpp:1:10: fatal error: custom.h: No such file or directory'
  after: '(?: ?C1083)?: (?:(?!\S+ file not found)[^:]{1,40}: )?(?P<header>cuda(?:_(?:runtime\w*|fp\d+|bf16|profiler_api|gl_interop))?\.h|cu(?:sparse|blas|solver|rand|fft|dnn)\w*\.h|nv/target|nvrtc\.h|nccl\.h|nvToolsExt\.h|thrust/\S+|cuda/std/\w+|crt/host_\w+\.h)(?::| file not found)'
  cause: >-
    The build needs {header} from the CUDA toolkit, and finds a toolkit without it, or none. torch does not bring the
    headers, and conda's cuda-nvcc alone is not enough.
  fix: |
    {toolkit}
    conda keeps the headers apart: export CPATH=$$CONDA_PREFIX/targets/x86_64-linux/include
  source: the CUDA toolkit; facebookresearch/pytorch3d thread 1720

- code: toolkit-missing
  examples: |
    a.cpp:1:10: <<fatal error>>: cub/cub.cuh: No such file or directory
  unlike: 'a.cpp:1:10: fatal error: cube.h: No such file or directory'
  after: '(?: ?C1083)?: (?:(?!\S+ file not found)[^:]{1,40}: )?(?P<header>cub/\S+)(?::| file not found)'
  cause: The build needs CUB, which the toolkit holds only from CUDA 11.
  fix: 'Download CUB 1.10.0 from NVIDIA, unpack it, and: export CUB_HOME=/path/to/cub-1.10.0'
  source: pytorch3d's INSTALL.md

- code: compile-error
  examples: |
    a.cpp:1:10: <<fatal error>>: crypt.h: No such file or directory
  unlike: 'a.cpp:1:10: fatal error: script.h: No such file or directory'
  after: '(?: ?C1083)?: (?:(?!\S+ file not found)[^:]{1,40}: )?(?P<header>crypt\.h)(?::| file not found)'
  cause: Python's headers include crypt.h, which conda's compilers no longer bring.
  fix: conda install -c conda-forge libxcrypt && export CPATH="$$CONDA_PREFIX/include"
  source: conda's compilers; stanford-futuredata/ColBERT thread 309

- code: build-tool-missing
  examples: |
    a.cpp:1:10: <<fatal error>>: corecrt.h: No such file or directory
  unlike: 'a.cpp:1:10: fatal error: core.h: No such file or directory'
  after: '(?: ?C1083)?: (?:(?!\S+ file not found)[^:]{1,40}: )?(?P<header>(?:corecrt|io|basetsd|windows|stddef|crtdefs)\.h)(?::| file not found)'
  cause: >-
    The compiler cannot find the system's own {header}. On Windows that means that the Windows SDK is not installed.
  fix: |
    Add the Windows SDK in the Visual Studio Installer, and build from the x64 Native Tools prompt.
    On Linux, reinstall the compiler and the C library's headers.
  source: MSVC; facebookresearch/pytorch3d thread 1553

- code: build-tool-missing
  examples: |
    a.cpp:1:10: <<fatal error>>: numpy/arrayobject.h: No such file or directory
  unlike: 'a.cpp:1:10: fatal error: numbers.h: No such file or directory'
  after: '(?: ?C1083)?: (?:(?!\S+ file not found)[^:]{1,40}: )?(?P<header>numpy/\w+\.h)(?::| file not found)'
  cause: The build needs NumPy's headers, and was not told where they are.
  fix: |
    export CPATH=$$(python -c 'import numpy; print(numpy.get_include())')
    Then repeat the install with --no-build-isolation.
  source: NumPy

- code: package-version-conflict
  examples: |
    a.cpp:1:10: <<fatal error>>: ATen/cuda/Atomic.cuh: No such file or directory
  unlike: 'a.cpp:1:10: fatal error: aten.h: No such file or directory'
  after: '(?: ?C1083)?: (?:(?!\S+ file not found)[^:]{1,40}: )?(?P<header>(?:ATen|c10|torch)/\S+)(?::| file not found)'
  cause: >-
    This code includes {header}, which the installed torch does not have. It was written for another version of torch,
    or torch is a CPU-only build.
  fix: |
    Install the torch that the README of {package:the project} names, or a release of it from the time of this torch.
  source: torch's headers

- code: compile-error
  examples: |
    a.cpp:1:10: <<fatal error>>: cutlass/numeric_types.h: No such file or directory
  unlike: 'a.cpp:1:10: fatal error: cut.h: No such file or directory'
  after: '(?: ?C1083)?: (?:(?!\S+ file not found)[^:]{1,40}: )?(?P<header>cutlass/\S+|cute/\S+|glm/\S+|\S*third_party/\S+)(?::| file not found)'
  cause: The build needs {header} from a git submodule that was not fetched.
  fix: git submodule update --init --recursive
  source: extensions that bundle CUTLASS or GLM

- code: build-tool-missing
  examples: |
    a.cpp:1:10: <<fatal error>>: cblas.h: No such file or directory
  unlike: 'a.cpp:1:10: fatal error: blas_like.h: No such file or directory'
  after: '(?: ?C1083)?: (?:(?!\S+ file not found)[^:]{1,40}: )?(?P<header>zlib\.h|jpeglib\.h|png\.h|E?GL/\S+|X11/\S+|Eigen/\w+|boost/\S+|google/dense_hash\w+|cblas\.h|mpi\.h|opencv2/\S+|omp\.h)(?::| file not found)'
  cause: The build needs {header}, from a library's development package that is not installed.
  fix: sudo apt-get install {debian:{header}}
  source: Debian's packages

- code: removed-api
  examples: |
    attn.cu(65): error: no suitable conversion function from "const <<at::DeprecatedTypeProperties" to "c10::ScalarType>>" exists
    attn.cu(66): error: no suitable conversion function from "const <<at::DeprecatedTypeProperties" to "torch::>>headeronly::ScalarType" exists
    attn.cpp:9:5: error: cannot convert 'const <<at::DeprecatedTypeProperties' to 'torch::>>headeronly::ScalarType'
    attn.cpp:9:5: error: cannot convert 'const <<at::DeprecatedTypeProperties' to 'c10::ScalarType>>'
  unlike: "warning: 'at::DeprecatedTypeProperties& at::Tensor::type() const' is deprecated"
  cause: This code passes tensor.type() to AT_DISPATCH, which newer releases of torch no longer convert.
  fix: |
    In the file that the error names, write value.scalar_type() for value.type() in each AT_DISPATCH call, and value.is_cuda() for value.type().is_cuda().
  source: torch's headers

- code: removed-api
  examples: |
    conv.cu(9): error: identifier "<<AT_CHECK>>" is undefined
  unlike: '#define AT_CHECK TORCH_CHECK'
  line: error|was not declared|is undefined
  cause: This code uses AT_CHECK, which torch 1.5 removed.
  fix: In its sources, write TORCH_CHECK for AT_CHECK.
  source: torch's headers

- code: removed-api
  examples: |
    nms.cu(88): error: identifier "<<THCState>>_getCurrentStream" is undefined
    nms.cu(90): error: identifier "<<THCCeilDiv>>" is undefined
    nms.cu:91:3: error: '<<THCuda>>Check' was not declared in this scope
  unlike: THCudaCheck FAIL file=THCGeneral.cpp line=47 error=100
  unless: ^(?!.*(?:undefined|undeclared|not declared|does not name))
  cause: This code uses torch's THC functions, which torch 1.11 removed.
  fix: |
    Take a later release of the project, or port it to ATen: at::cuda::getCurrentCUDAStream(), at::ceil_div and AT_CUDA_CHECK.
    Or: {pin:torch<1.11}
  source: torch's headers

- code: compile-error
  examples: |
    /usr/bin/ld: _C.so: <<hidden symbol>> `_ZN6pulsar8Renderer7fill_bgILb1EEEvv' isn't defined
    backward.o: <<undefined reference to>> `void pulsar::Renderer::render<true>(pulsar::Renderer::Renderer, int)'
  unlike: "main.o: undefined reference to `cv::imread(std::string const&, int)'"
  after: '_Z\w+I\w+E\w* isnt defined|(?:void )?pulsar::'
  cause: >-
    From CUDA 13, nvcc hides the host stubs of template kernels, so a kernel that is instantiated in another file does
    not link.
  fix: |
    export NVCC_APPEND_FLAGS=-static-global-template-stub=false
    Then delete build/ and build again. Or build with a torch and a toolkit for CUDA 12.
  source: ld and nvcc 13

- code: compile-error
  examples: |
    /usr/bin/ld: <<cannot find -l>>cudart: No such file or directory
    LINK : fatal error LNK1181: <<cannot open input file>> 'cudart.lib'
  unlike: '/usr/bin/ld: cannot find -lmine: No such file or directory'
  after: (?P<library>cu(?:dart|blas|rand|sparse|solver|dnn|fft|dadevrt)\w*|nv\w+)
  cause: >-
    The linker does not find {library}. The build looks in $$CUDA_HOME/lib64, and conda keeps the toolkit's libraries in
    lib.
  fix: |
    export LIBRARY_PATH="$$CONDA_PREFIX/lib:$$CUDA_HOME/lib:$$LIBRARY_PATH"
    If the library is nowhere: {toolkit}
  source: ld; deepspeedai/DeepSpeed thread 3929

- code: compile-error
  examples: |
    /usr/bin/ld: <<cannot find -l>>torch_cuda: No such file or directory
  unlike: '/usr/bin/ld: cannot find -lmine: No such file or directory'
  after: (?:torch|c10)_cuda
  cause: The extension is being built with CUDA, against a torch that has none.
  fix: '{torch_for_gpu}'
  source: ld

- code: compile-error
  examples: |
    /opt/conda/<<compiler_compat/ld>>: cannot find /lib64/libpthread.so.0
  unlike: gcc -pthread -B /opt/conda/compiler_compat -c a.c
  after: ': (?!cannot find -l)(?!warning).{0,200}?(?:cannot find|unable to initialize|unrecognized|unknown type|not recognized|undefined reference)'
  cause: >-
    conda's Python puts its own old linker ahead of the system's, and that one cannot read the system's libraries.
  fix: |
    mv "$$CONDA_PREFIX/compiler_compat/ld" "$$CONDA_PREFIX/compiler_compat/ld.old"
    Then build again.
  source: conda's Python

- code: compile-error
  examples: |
    /MacOSX10.15.sdk/usr/include/machine/signal.h:34:2: error: <<architecture not supported>>
    /MacOSX10.15.sdk/usr/include/sys/cdefs.h:807:2: error: <<Unsupported architecture>>
  unlike: 'ValueError: Unsupported architecture: resnet51'
  before: '\.h:\d+:\d+: error:(?: #error)?'
  cause: This Python builds for both Intel and Apple silicon, and the installed SDK knows only one.
  fix: |
    export ARCHFLAGS="-arch $$(uname -m)"
    Then repeat the install.
  source: Apple's SDK; facebookresearch/detectron2 thread 2556

- code: compile-error
  examples: |
    clang: error: <<unsupported option '-fopenmp'>>
  unlike: g++ -fopenmp -c a.cpp
  cause: Apple's clang has no OpenMP.
  fix: |
    brew install llvm libomp && export CC="$$(brew --prefix llvm)/bin/clang" CXX="$$(brew --prefix llvm)/bin/clang++"
  source: Apple's clang

- code: compile-error
  examples: |
    config.h(79): fatal error C1189: #error: The <<version of CUB in your include path is not compatible>> with this release of Thrust.
    agent_launcher.h(524): error: <<namespace "thrust::cub" has no member>> "DebugSyncStream"
  unlike: The version of CUB in your include path is 1.17.
  cause: A separate copy of CUB is on the include path, and does not fit the toolkit's Thrust.
  fix: |
    Remove the variable CUB_HOME, and any copy of CUB that was put into the toolkit. Then delete build/ and build again.
  source: Thrust; facebookresearch/pytorch3d threads 1123 and 1553

- code: compile-error
  examples: |
    cub/device/dispatch/<<dispatch_segmented_sort.cuh>>(338): error: invalid combination of type specifiers
  unlike: In file included from cub/device/dispatch/dispatch_segmented_sort.cuh:33
  after: '\(\d+\): error'
  cause: CUB in CUDA 11.6 to 11.8 uses the name "small", which Windows' headers define as a macro.
  fix: |
    set NVCC_APPEND_FLAGS=-DWIN32_LEAN_AND_MEAN
    Or replace the toolkit's include/cub with that of CUB 1.17.1, or take CUDA 12.
  source: CUB; facebookresearch/pytorch3d thread 1888

- code: compile-error
  examples: |
    <<nms_rotated_cuda.cu>>(14): error: name must be a namespace name
  unlike: 'nms_rotated_cuda.cu(14): warning: variable was declared but never referenced'
  after: '\(\d+\): error: (?:name must be a namespace|identifier single_box_iou_rotated)'
  cause: >-
    Older releases of detectron2 include box_iou_rotated_utils.h in that file only under a macro that a Windows build
    does not define.
  fix: |
    Take detectron2's main branch, or, in nms_rotated_cuda.cu, include "box_iou_rotated/box_iou_rotated_utils.h" outside any #ifdef.
  source: detectron2's layers/csrc; facebookresearch/detectron2 thread 1601

- code: compile-error
  examples: |
    argument_spec.h(161): error: member "torch::jit::ArgumentSpecCreator::DEPTH_LIMIT" <<may not be initialized>>
    module.h(483): error: <<a member with an in-class initializer must be const>>
  unlike: "warning: variable 'x' may not be initialized"
  before: '(?:torch::\S+|\.h\(\d+\): error:)'
  cause: nvcc on Windows cannot compile a constexpr member in the headers of torch 1.7 and older.
  fix: |
    {pin:torch>=1.8}
    Or, at the line that the error names, write const for constexpr.
  source: nvcc

- code: compile-error
  examples: |
    cl : Command line error D8021 : <<invalid numeric argument '/W>>no-cpp'
    cl: Befehlszeile error <<D8021>> : Ungültiges numerisches Argument /Wno-cpp.
  unlike: "cl : Command line warning D9002 : ignoring unknown option '-O3'"
  cause: The package's setup.py gives gcc's flags to MSVC.
  fix: |
    For pycocotools, take its wheel: {pip} --upgrade pycocotools
    Otherwise remove the -W flags from extra_compile_args in setup.py.
  source: MSVC

- code: compile-error
  examples: |
    cocoeval.cpp(389): error C3861: '<<localtime_r': identifier not found>>
  unlike: struct tm *now = localtime_r(&raw, &local);
  cause: Older releases of detectron2 call localtime_r, which Windows does not have.
  fix: Take detectron2's main branch, or write localtime_s(&local_time, &rawtime) there.
  source: detectron2's cocoeval.cpp

- code: compile-error
  examples: |
    mathcalls.h(79): error: <<exception specification is incompatible with that of previous function>> "cospi"
  unlike: 'error: exception specification is incompatible with that of previous function "mine"'
  after: (?:cospi|sinpi|rsqrt)
  cause: This glibc declares cospi, sinpi or rsqrt differently from this CUDA toolkit's headers.
  fix: |
    Build in a container with an older glibc, or with conda's compilers and sysroot: conda install -c conda-forge gxx_linux-64 sysroot_linux-64=2.28
  source: nvcc and glibc 2.41

- code: compile-error
  examples: |
    kernels.cu(90): error: identifier "<<FLT_MAX" is undefined>>
    rasterizer.h(24): error: <<namespace "std" has no member "uintptr_t">>
    rasterizer.h(40): error: identifier "<<uint32_t" is undefined>>
    types.h:9:5: error: '<<uint32_t' does not name a type>>
  unlike: 'error: identifier "my_max" is undefined'
  cause: This code relies on a standard header that newer compilers and toolkits no longer include for it.
  fix: 'At the top of the file that the error names, add: #include <cstdint> and #include <cfloat>'
  source: gcc 13 and nvcc 12

- code: compile-error
  examples: |
    kernel.cu(31): error: <<no instance of overloaded function "atomicAdd">> matches the argument list
    kernel.cu(12): error: <<function "atomicAdd(double *, double)" has already been defined>>
    ptxas a.ptx, line 9; error : Feature '.bf16' <<requires .target sm_>>80 or higher
  unlike: atomicAdd(&sum, value);
  cause: >-
    The code uses an instruction that one of the GPU architectures being built for does not have, or defines one that it
    has.
  fix: |
    Build for your own GPU alone: {export:{arch_list}}
    If it defines its own atomicAdd for double, put that under #if __CUDA_ARCH__ < 600.
  source: nvcc and ptxas

- code: package-version-conflict
  examples: |
    _mask.c:196:12: fatal error: <<longintrepr.h>>: No such file or directory
    _ext.c:901:20: error: no member named 'tp_print' in '<<struct _typeobject>>'
    _ext.c:77:9: error: '<<PyThreadState' {aka 'struct _ts'} has no member>> named 'curexc_type'
    _ext.c:77:9: error: '<<PyLongObject' {aka 'struct _longobject'} has no member>> named 'ob_digit'
    entropy.c:23684:15: error: '<<__Pyx_PyCode_New' undeclared>>
    _ext.c:77:9: error: too few arguments to function '<<_PyLong_AsByteArray>>'
    _ext.c:77:9: error: invalid use of incomplete typedef '<<PyFrameObject>>'
  unlike: '#include "longintrepr.h"'
  unless: ^(?!.*error)
  cause: That release's C code was generated for an older Python than {python:this one}.
  fix: |
    Take a later release of the package, which has a wheel for this Python, or make an environment with an older Python.
  source: CPython's headers

- code: package-version-conflict
  examples: |
    <<Cython.Compiler.Errors.CompileError>>: ops/nms.pyx
  unlike: Compiling ops/nms.pyx because it changed.
  cause: The package's Cython code is older than the installed Cython or NumPy, as a rule older than Cython 3.
  fix: 'Take a later release of the package. Or: {pin:cython<3}'
  source: Cython

- code: compile-error
  examples: |
    error: [Errno 18] <<Invalid cross-device link>>: 'flash_attn-2.8.3-cp312-cp312-linux_x86_64.whl' -> '/home/me/.cache/pip/wheels/a.whl'
  unlike: "OSError: [Errno 18] Invalid cross-device link: 'a.jpg' -> '/data/a.jpg'"
  mentions: [.whl]
  cause: >-
    The build downloads a wheel and renames it into pip's cache, which is on another file system than the temporary
    folder.
  fix: Repeat the install with --no-cache-dir.
  source: flash-attn's setup.py

- code: compile-error
  examples: |
    LINK : fatal error <<LNK1104>>: cannot open file 'build\temp.win-amd64-cpython-310\Release\a\very\long\path\_C.exp'
    a.cu : <<fatal error C1083: Cannot open compiler generated file>>: '': Invalid argument
    error: could not create 'build\lib\a': <<The filename or extension is too long>>
  unlike: "LINK : fatal error LNK1104: cannot open file 'python310.lib'"
  unless: \.lib'|\.pyd
  cause: A path in the build is longer than Windows allows.
  fix: 'Build in a folder with a short name, after: set TMP=C:\t'
  source: MSVC

- code: compile-error
  examples: |
    UnicodeDecodeError: '<<cp1' codec can't decode>> byte 0xd3
    File "cpp_extension.py", line 300, in check_compiler_abi_compatibility ¶ UserWarning: <<Error checking compiler version for cl: 'utf-8' codec>> can't decode byte 0xd3
  unlike: "UnicodeDecodeError: 'utf-8' codec can't decode byte 0xff"
  cause: torch cannot read the compiler's output, because Visual Studio prints it in the system's language.
  fix: 'Add the English language pack in the Visual Studio Installer, then: set VSLANG=1033'
  source: torch.utils.cpp_extension

- code: package-version-conflict
  examples: |
    psamask_cuda.cu(46): error: <<a pointer to a bound function may only be used to call the function>>
    ROIAlign_cpu.cpp:41:42: error: <<expected primary-expression before ')' token>> ¶ auto x = input.data_ptr<scalar_t>();
  unlike: "main.cpp:4:9: error: expected primary-expression before ')' token"
  mentions: [data_ptr<, type name is not allowed, psamask_cuda]
  when: ['not torch>=1.3']
  cause: This code calls tensor.data_ptr<T>(), which came with torch 1.3, and the installed torch is older.
  fix: '{pin:torch>=1.8}'
  source: nvcc and gcc; open-mmlab/mmcv thread 712

- code: compile-error
  examples: |
    ops.obj : error LNK2001: <<unresolved external symbol>> "public: long * __cdecl at::TensorBase::data_ptr<long>(void)const "
  unlike: 'ops.obj : error LNK2001: unresolved external symbol "void __cdecl my_kernel(void)"'
  after: .{0,200}?data_ptr<long>|\S*data_ptr@J
  cause: The code uses long for 64-bit tensors, and on Windows a long has 32 bits.
  fix: In its sources, write int64_t for long.
  source: MSVC's linker

- code: abi-mismatch
  examples: |
    main.o: <<undefined reference to>> `c10::Error::Error(c10::SourceLocation, std::__cxx11::basic_string<char> const&)'
  unlike: "main.o: undefined reference to `my::load(std::__cxx11::basic_string<char> const&)'"
  after: (?:at|c10|torch)::.{0,200}?(?:__cxx11|std::string)
  cause: The code and torch were compiled with different C++ string ABIs.
  fix: |
    Compile with -D_GLIBCXX_USE_CXX11_ABI=0 or =1, as this says: python -c "import torch; print(int(torch.compiled_with_cxx11_abi()))"
  source: ld

- code: compile-error
  rank: effect
  examples: |
    g++: error: build/temp.linux-x86_64-3.6/ops/nms_cuda<<.o: No such file>> or directory
    LINK : fatal error <<LNK1181>>: cannot open input file 'build\temp.win-amd64-3.8\Release\vision.obj'
  unlike: "cat: notes.o: No such file or directory"
  line: temp\.(?:linux|win|macosx).*\.o(?:bj)?\b
  cause: >-
    The linker was started without the compiled files. An earlier error stopped the compiler, or ninja is broken, or
    torch's call of it was edited to ninja --version.
  fix: |
    Undo any such edit in torch/utils/cpp_extension.py: the command must be ['ninja', '-v'].
    Then delete build/, run {pip} --upgrade ninja, and build again to see the first error.
  source: gcc and MSVC's linker; open-mmlab/mmcv thread 1326, facebookresearch/pytorch3d thread 1832

- code: compile-error
  examples: |
    nvcc fatal   : <<A single input file is required for a non-link phase>> when an outputfile is specified
    ninja: error: 'C:/a/b.cpp', needed by 'b.obj', <<missing and no known rule to make it>>
    ninja: error: build.ninja:3: <<lexing error>>
  unlike: 'ninja: no work to do.'
  cause: The build misreads a path, as a rule one with a space or a letter outside ASCII, or a source file is absent.
  fix: |
    Move the project and the environment to a short path of plain letters, and delete build/.
    Fetch any submodules: git submodule update --init --recursive
  source: nvcc and ninja

- code: compile-error
  examples: |
    kernel.cu(61): error: <<calling a __host__ function("__floorf")>> from a __device__ function("f") is not allowed
    kernel.cu(61): error: <<calling a __host__ function("__ceilf")>> from a __global__ function("f") is not allowed
  unlike: 'error: calling a __host__ function("mine") from a __device__ function("f") is not allowed'
  cause: With newer releases of MSVC, floor and ceil of a float cannot be called in a kernel.
  fix: In the .cu files that the errors name, write floorf for floor and ceilf for ceil.
  source: nvcc and MSVC

- code: compile-error
  examples: |
    post_cflags = extra_postargs['cxx'] ¶ <<KeyError: 'cxx'>>
    post_cflags = extra_postargs['nvcc'] ¶ <<KeyError: 'nvcc'>>
  unlike: "flags = options['cxx'] ¶ KeyError: 'cxx'"
  mentions: [extra_postargs]
  cause: This torch needs both a cxx and an nvcc list in extra_compile_args, and setup.py gives one.
  fix: In setup.py, add the missing key to extra_compile_args, with an empty list.
  source: torch.utils.cpp_extension; facebookresearch/mvp thread 1

- code: cuda-mismatch
  examples: |
    ATen/cuda/Exceptions.h(54): error C2373: '<<cusparseGetErrorString>>': redefinition; different type modifiers
    ATen/cuda/CUDAContext.h(9): error: identifier "<<cusparseSpMatDescr_t>>" is undefined
    ATen/cuda/Exceptions.h(9): error: identifier "<<cublasLtHandle_t>>" is undefined
  unlike: const char *text = cusparseGetErrorString(status);
  line: error.*(?:redefinition|undefined|conflict|more than one)
  cause: The toolkit's headers are of another CUDA than the code or torch was written for.
  fix: '{toolkit}'
  source: nvcc and MSVC; facebookresearch/pytorch3d thread 1299

- code: compile-error
  examples: |
    error: <<Don't know how to compile>> csrc/ball_query.cu to build\ball_query.obj
    error: <<unknown file type '.cu'>> (from 'csrc/ball_query.cu')
  unlike: I don't know how to compile this project.
  line: \.cu\b
  cause: setuptools was left to compile a CUDA file itself, because torch's build step did not take it over.
  fix: |
    {pip} ninja "setuptools<65"{if:not python>=3.12}
    Check that setup.py uses CUDAExtension and BuildExtension, and that torch is a CUDA build. Then delete build/ and build again.
  source: setuptools

- code: compiler-version
  examples: |
    basic_string.tcc:1067:16: error: cannot call member function 'void std::basic_string<_CharT>::_Rep::<<_M_set_sharable()>>' without object
    basic_string.tcc: In instantiation of 'static _Rep* std::basic_string<_CharT>::<<_Rep::_S_create(>>size_type) [with _CharT = char16_t]'
  unlike: "#3 std::string::_Rep::_S_create(unsigned long) () from libstdc++.so.6"
  line: basic_string\.tcc
  cause: The first nvcc of CUDA 10.1 fails on gcc's basic_string.tcc. The later updates of 10.1 do not.
  fix: |
    Install CUDA 10.1's Update 2, and put its nvcc first on PATH.
    Or, in basic_string.tcc, write (*__p)._M_set_sharable() for __p->_M_set_sharable().
  source: nvcc

- code: compile-error
  examples: |
    error: <<Error: setup script specifies an absolute path>>:
    AssertionError: <<setup() arguments must always be /-separated>> paths relative to the setup.py directory
    ValueError: path '/home/someone/ops/src/vision.cpp' <<cannot be absolute>>
  unlike: The setup script specifies a path.
  cause: >-
    setuptools refuses an absolute path among the package's files. It comes from setup.py, or from an *.egg-info folder
    that an earlier build left, perhaps on another machine.
  fix: |
    Delete *.egg-info and build/, and build again.
    If it stays, make the sources in setup.py relative with os.path.relpath, or set include_package_data=False.
  source: setuptools

- code: compile-error
  examples: |
    File "setup.py", line 9, in readme ¶ <<UnicodeDecodeError>>: 'gbk' codec can't decode byte 0x80 in position 9
  unlike: "File \"data.py\", line 9, in read ¶ UnicodeDecodeError: 'gbk' codec can't decode byte 0x80 in position 9"
  after: ': (?:gbk|charmap|ascii|cp9\d\d) codec'
  frame: setup\.py|encodings/|pip/_internal
  when: [build]
  cause: The build reads a UTF-8 file in the system's own encoding.
  fix: '{export:PYTHONUTF8=1}'
  source: Python

- code: compile-error
  examples: |
    error: [Errno 2] No such file or directory: '/src/ops/build/temp.linux-x86_64-cpython-39/<<build.ninja>>'
  unlike: Emitting ninja build file /src/ops/build/temp.linux-x86_64-cpython-39/build.ninja...
  before: No such file or directory. \S{1,300}
  cause: torch writes build.ninja into a folder that setuptools has not made, as when the sources have absolute paths.
  fix: |
    Make the folder that the message names, with mkdir -p, and build again in place with --no-build-isolation.
    Or, in setup.py, use BuildExtension.with_options(use_ninja=False).
  source: torch.utils.cpp_extension

- code: compile-error
  examples: |
    gcc: error: ../common/maskApi.c: <<No such file or directory>> ¶ gcc: fatal error: no input files
    c1: fatal error C1083: Cannot open source file: 'src/nms.c': <<No such file or directory>>
    cc1plus: fatal error: src/ops.cpp: <<No such file or directory>>
  unlike: 'ops.cpp:3:10: fatal error: ops.h: No such file or directory'
  before: (?:error|source file). (?P<file>[\w./\\-]{1,200}\.(?:c|cc|cpp|cu)).
  cause: The build names the source file {file}, which is not there.
  fix: |
    Build from the folder that holds setup.py, in a whole clone: git submodule update --init --recursive
    If a .pyx file lies there instead, Cython writes it: {pip} cython, then build with --no-build-isolation.
    Otherwise correct the path in setup.py, or at the top of the .pyx file.
  source: gcc and MSVC

- code: compile-error
  examples: |
    nms_kernel.cu.cc:53:7: error: 'threadIdx' <<was not declared in this scope>>
    kernel.cpp(12): error C2065: 'blockIdx': <<undeclared identifier>>
  unlike: "ops.cpp:3:7: error: 'thread_count' was not declared in this scope"
  before: (?:threadIdx|blockIdx|blockDim|gridDim|__syncthreads)\S{0,7}
  cause: CUDA code is being compiled by the C++ compiler, and not by nvcc.
  fix: Give the file a name that ends in .cu, list it in a CUDAExtension, and check that nvcc is on PATH.
  source: gcc and MSVC

- code: compile-error
  examples: |
    a.cu: fatal error <<C1128>>: number of sections exceeded object file format limit
  unlike: warning C1128x
  cause: The object file is too large for the default format of MSVC.
  fix: set "CL=/bigobj"
  source: MSVC

- code: compile-error
  examples: |
    clang: error: the clang compiler <<does not support '-march=native'>>
  unlike: Using -march=native
  cause: This clang does not take that flag on Apple silicon.
  fix: In setup.py or CMakeLists.txt, remove -march=native.
  source: clang

- code: compile-error
  examples: |
    ld: <<library not found for -lomp>>
    ld: <<library 'omp' not found>>
  unlike: Found libomp.
  cause: Apple's compiler brings no OpenMP library.
  fix: |
    brew install libomp && export LIBRARY_PATH="$$(brew --prefix libomp)/lib" CPATH="$$(brew --prefix libomp)/include"
  source: Apple's linker

- code: compile-error
  examples: |
    File "setup.py", line 156, in <<get_model_zoo_configs>> ¶ os.symlink(source, destination) ¶ FileExistsError: [Errno 17] File exists
  after: .{0,120}FileExistsError
  unlike: 'def get_model_zoo_configs():'
  cause: setup.py links the configs into detectron2/model_zoo, and something of that name is there already.
  fix: Delete detectron2/model_zoo/configs in the clone, and repeat the install.
  source: detectron2's setup.py

- code: install-not-permitted
  examples: |
    LINK : fatal error <<LNK1104>>: cannot open file 'fast_cocoeval.pyd'
  line: \.pyd
  unlike: 'LINK : fatal error LNK1104: cannot open file ''a.obj'''
  cause: The linker cannot replace the extension, because a running Python has it loaded.
  fix: Close the other Python processes, delete the build's folder, and build again.
  source: MSVC

- code: build-tool-missing
  examples: |
    LINK : fatal error LNK1104: <<cannot open file 'python3>>13.lib'
    cuda_utils.c:14: error: <<include file 'Python.h' not found>>
  unlike: 'LINK : fatal error LNK1104: cannot open file ''zlib.lib'''
  cause: >-
    This Python has no headers or no library to link against. Windows' embedded Python, as in portable programs, leaves
    them out.
  fix: |
    Copy the include and libs folders from a full Python of the same version into its folder. Or install a wheel, which needs no compiler.
  source: MSVC and tcc

- code: build-tool-missing
  examples: |
    collect2: fatal error: <<cannot find 'ld'>>
  unlike: 'collect2: error: ld returned 1 exit status'
  cause: The compiler finds no linker.
  fix: |
    sudo apt-get install binutils
    For conda's compilers: conda install -c conda-forge binutils
  source: gcc

- code: compile-error
  examples: |
    flash.h(9): error C2039: "<<is_unsigned_v" is not a member of "cutlass::platform>>"
    util.h(137): error: expected a comma (the <<one-argument version of static_assert is not enabled>> in this mode)
  unlike: std::is_unsigned_v<T>
  cause: MSVC is not telling the code that it compiles C++17.
  fix: 'In the x64 Native Tools prompt: set DISTUTILS_USE_SDK=1 && set CL=/Zc:__cplusplus /std:c++17'
  source: MSVC; Dao-AILab/flash-attention thread 1932

- code: cuda-mismatch
  examples: |
    cuda_host_adapter.hpp(146): error: identifier "<<PFN_cuTensorMapEncodeTiled" is undefined>>
  unlike: PFN_cuTensorMapEncodeTiled encode;
  cause: The CUTLASS that this package brings is older than CUDA 13.
  fix: Take a later release of the package, or build with a CUDA 12 toolkit and torch.
  source: nvcc

- code: nvcc-too-old
  examples: |
    launch.h(30): error: identifier "<<__grid_constant__" is undefined>>
  unlike: const __grid_constant__ Params params
  cause: This code needs the nvcc of CUDA 11.7 or later. A distribution's /usr/bin/nvcc often hides a newer one.
  fix: '{toolkit}'
  source: nvcc

- code: compiler-version
  examples: |
    Your compiler (c++) <<is not compatible with the compiler Pytorch was>> built with for this platform, which is g++ on linux.
  after: built with for this platform, which is (?P<wanted>g\+\+|clang\+\+)
  severity: warning
  unlike: Your compiler is compatible.
  cause: >-
    torch does not recognise the compiler as {wanted}, with which it was built. If the build then fails, that is a
    likely reason.
  fix: '{export:CXX={wanted}}  # and CC to match'
  source: torch.utils.cpp_extension

- code: compile-error
  examples: |
    CalledProcessError: Command 'cmd /u /c "C:\VS\<<vcvarsall.bat" x86_amd64 && set' returned non-zero>> exit status 255.
  unlike: call vcvarsall.bat x64
  cause: >-
    Visual Studio's vcvarsall.bat fails. As a rule PATH is too long, or an entry in it has a stray quote or bracket.
  fix: Run vcvarsall.bat x64 by hand to see which entry it refuses, and take that out of PATH.
  source: setuptools

- code: toolkit-missing
  severity: warning
  rank: guess
  examples: |
    running build_ext ¶ error: <<[WinError 2]>> The system cannot find the file specified
  before: 'running build_ext.{0,200}error:'
  unlike: 'error: [WinError 2] The system cannot find the file specified'
  cause: >-
    The build starts a program that is not there. As a rule that is nvcc, which it looks for in CUDA_HOME or CUDA_PATH,
    or else cl.
  fix: |
    {toolkit}
    Then build from Visual Studio's x64 Native Tools prompt.
  source: torch.utils.cpp_extension
