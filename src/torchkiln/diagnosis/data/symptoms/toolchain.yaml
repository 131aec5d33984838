# Compilers and build tools that are missing, or of the wrong version.

- code: cuda-mismatch
  severity: warning
  examples: |
    UserWarning: The detected CUDA version (11.8) <<has a minor version mismatch with the version that was used to compile>> PyTorch (11.7).
  unlike: The detected CUDA version (12.2) mismatches the version that was used to compile PyTorch (11.8).
  before: (?:\((?P<found>[\d.]+)\))?
  after: (?:PyTorch \((?P<wanted>\d+\.\d+))?
  cause: >-
    The build found the nvcc of CUDA {found:X.Y}, and torch was built with CUDA {wanted:X.Z}. Within one major version
    this usually works.
  fix: 'Nothing, unless the build fails. Then: {toolkit:{wanted}}'
  source: torch.utils.cpp_extension

- code: cuda-mismatch
  examples: |
    RuntimeError: The detected CUDA version (12.2) <<mismatches the version that was used to compile>> PyTorch (11.8).
    RuntimeError: Cuda extensions are being compiled with a version of Cuda that <<does not match the version used to compile Pytorch>> binaries. Pytorch binaries were compiled with Cuda 11.3.
    error: #error "<<CUDA compiler and CUDA toolkit headers are incompatible>>, please check your include paths"
    Exception: Installed CUDA version 12.1 <<does not match the version torch was compiled with>> 11.7, unable to compile
  unlike: The detected CUDA version (11.8) matches the version that was used to compile PyTorch (11.8).
  before: (?:\((?P<found>[\d.]+)\))?
  after: (?:\D{0,100}?(?P<wanted>\d+\.\d))?
  cause: |
    The build found the nvcc of another CUDA than the one that torch was built with.
    nvcc is CUDA {found}, and torch has CUDA {wanted}.
  fix: |
    {toolkit:{wanted}}
    Or keep the toolkit, and take a torch for it: {torch_for_cuda:{found}}
  source: torch.utils.cpp_extension, apex, DeepSpeed and CCCL

- code: cuda-mismatch
  examples: |
    ptxas a.ptx, line 5; fatal   : <<Unsupported .version>> 8.2; current version is '8.1'
  unlike: 'ValueError: unsupported version 8.2'
  unless: ptxas application
  cause: nvcc and the ptxas that it runs come from two CUDA toolkits.
  fix: '{toolkit}'
  source: ptxas

- code: gpu-arch-unsupported
  examples: |
    nvcc fatal   : <<Unsupported gpu architecture>> 'compute_35'
  unlike: "nvcc fatal   : Unsupported gpu architecture 'compute_86'"
  after: (?P<capability>compute_(?:[2-6]\d|7[02]))\b
  cause: This nvcc no longer compiles for compute capability {capability}, which the build asks for.
  fix: |
    Leave it out: {export:{arch_list}}
    If the project's setup.py or Makefile names it in a -gencode flag, remove that flag.
  source: nvcc

- code: nvcc-too-old
  examples: |
    nvcc fatal   : <<Unsupported gpu architecture>> 'compute_120'
    nvcc fatal   : <<Unknown arch name>> 'sm_90'
  unlike: 'Supported gpu architectures: compute_80, compute_86'
  after: (?:(?P<capability>(?:compute|sm)_\d+))?
  cause: |
    The nvcc in use is older than the GPU architecture that the build asks for.
    Compute capability {capability} needs CUDA {cuda_for_capability} or later.
    A distribution's /usr/bin/nvcc often hides a newer toolkit.
  fix: '{toolkit_for_gpu}'
  source: nvcc

- code: nvcc-too-old
  examples: |
    nvcc fatal   : Value 'sm_89' <<is not defined for option 'gpu-architecture'>>
    ptxas fatal   : Value 'sm_120' <<is not defined for option 'gpu-name'>>
  unlike: "nvcc fatal   : Value 'fast' is not defined for option 'optimize'"
  before: (?:(?P<capability>(?:compute|sm)_\d+)a?)?
  cause: |
    The nvcc or ptxas in use does not know the GPU architecture that the build asks for.
    Compute capability {capability} needs CUDA {cuda_for_capability} or later.
  fix: '{toolkit_for_gpu}'
  source: nvcc and ptxas

- code: nvcc-too-old
  examples: |
    nvcc fatal   : Value 'c++17' <<is not defined for option 'std'>>
    nvcc fatal   : <<Unknown option '-generate-dependencies-with-compile>>'
    nvcc fatal   : <<Unknown option '--generate-dependencies-with-compile>>'
    nvcc fatal   : <<Unknown option '--threads>>'
    RuntimeError: <<FlashAttention is only supported on CUDA>> 11.7 and above.
    RuntimeError: mamba_ssm <<is only supported on CUDA 11>>.6 and above.
  unlike: "nvcc warning : incompatible redefinition for option 'std', the last value of this option was used"
  cause: >-
    The nvcc in use is too old for this build. A distribution's /usr/bin/nvcc often hides a newer toolkit; `nvcc -V`
    shows which is found.
  fix: '{toolkit}'
  source: nvcc and flash-attn's setup.py

- code: compiler-version
  examples: |
    /usr/lib/gcc/x86_64-linux-gnu/5/include/mwaitxintrin.h(36): error: <<identifier "__builtin_ia32_>>monitorx" is undefined
  unlike: '/usr/lib/gcc/x86_64-linux-gnu/12/include/amxtileintrin.h(42): error: identifier "__builtin_ia32_ldtilecfg" is undefined'
  before: /[4-7](?:\.\d)*/include/\S+ error.
  cause: This nvcc is too old even for this old gcc's headers. As a rule it is the distribution's, and not that of torch's CUDA.
  fix: '{toolkit}'
  source: nvcc

- code: compiler-version
  examples: |
    host_config.h:139:2: error: #error -- <<unsupported GNU version>>! gcc versions later than 10 are not supported!
    RuntimeError: The current installed version of g++ (12.2.0) <<is greater than the maximum required version by CUDA>> 11.7. Please use g++ (>=6.0.0, <=11.5.0).
    /usr/include/stdlib.h(141): error: <<identifier "_Float32" is undefined>>
    /usr/include/bits/floatn.h(86): error: <<identifier "__float128" is undefined>>
    amxtileintrin.h(42): error: <<identifier "__builtin_ia32_>>ldtilecfg" is undefined
    /usr/include/bits/stdio2.h(38): error: <<identifier "__builtin_dynamic_object_size" is undefined>>
  unlike: 'warning: unsupported GNU extension'
  after: (?:.{0,120}?(?:later than |<=)(?P<newest>\d\d?))?
  cause: |
    The host compiler is too new for this nvcc.
    It works with gcc up to {newest}.
  fix: '{gcc:{newest}}'
  source: nvcc's host_config.h and torch.utils.cpp_extension

- code: compiler-version
  examples: |
    /usr/include/c++/11/bits/std_function.h:435:145: error: <<parameter packs not expanded with>> '...':
  unlike: "main.cpp:4:9: error: parameter packs not expanded with '...':"
  before: std_function.{0,60}
  cause: nvcc before CUDA 11.6.2 fails on the headers of gcc 11.
  fix: '{gcc:10}'
  source: nvcc

- code: compiler-version
  examples: |
    torch/include/pybind11/cast.h:45:120: error: <<expected template-name before>> '<' token
  unlike: "main.cpp:4:9: error: expected template-name before '<' token"
  before: cast\.h.{0,40}
  cause: The first nvccs of CUDA 12 fail on the pybind11 in torch's headers when the host compiler is gcc 12.
  fix: '{gcc:11}'
  source: nvcc

- code: compiler-version
  examples: |
    all.h:4:2: error: #error C++17 <<or later compatible compiler is required>> to use PyTorch.
    C++17.h:27:2: error: #error <<You need C++14 to compile>> PyTorch
    C++17.h:27:2: error: #error <<You need C++17 to compile>> PyTorch
    error: #error <<You need C++20 to compile>> PyTorch
    torch/include/c10/util/Optional.h:12:14: error: '<<optional' in namespace 'std' does not name>> a template type
    torch/include/c10/util/ArrayRef.h:9:12: error: <<no template named 'optional' in namespace 'std'>>
    torch/include/c10/util/TypeTraits.h:31:25: error: '<<is_same_v' is not a member of 'std'>>
  unlike: C++17 compatible compilers are listed below.
  cause: torch's headers need a newer C++ standard than the compiler was given, or than it knows.
  fix: |
    In the setup.py of {package:the extension}, remove any -std=c++14 or other older -std= flag, so that torch sets its own. If there is none:
    {gcc:11}
  source: torch's headers

- code: compiler-version
  examples: |
    C++17.h:16:2: error: #error "You're trying to build PyTorch with a <<too old version of GCC>>. We need GCC 9 or later."
    RuntimeError: The current installed version of g++ (4.8.5) <<is less than the minimum required version by CUDA>> 11.3
    g++: error: <<unrecognized command line option '-std=c++>>14'
    g++: error: <<unrecognized command-line option '-std=c++>>20'
    Your compiler (g++ 4.8.5) <<may be ABI-incompatible with PyTorch>>!
    nvcc warning : The <<-std=c++14 flag is not supported with the configured host compiler>>.
    nvcc warning : The <<-std=c++17 flag is not supported with the configured host compiler>>.
    c10/util/ArrayRef.h:90:3: error: <<body of constexpr function>> 'size' not a return-statement
    error: "You're trying to build PyTorch with a <<too old version of Clang>>."
  unlike: Your compiler (cl 19.00.24210) may be ABI-incompatible with PyTorch!
  unless: \(cl\b|\(clang
  cause: The host compiler is too old for this torch's headers.
  fix: '{gcc:11}'
  source: torch's headers, torch.utils.cpp_extension and nvcc

- code: compiler-version
  examples: |
    host_config.h(160): fatal error C1189: #error: -- <<unsupported Microsoft Visual Studio version>>! Only the versions between 2017 and 2019 (inclusive) are supported!
    yvals_core.h(902): error: static assertion failed with "error <<STL1002: Unexpected compiler version>>, expected CUDA 12.4 or newer."
    nvcc error   : 'cudafe++' <<died with status 0xC0000005>> (ACCESS_VIOLATION)
    nvcc error : 'cudafe++' <<died with status 0xC0000409>>
    yvals_core.h(541): error <<STL1001: Unexpected compiler version>>, expected MSVC 19.29 or newer.
  unlike: Microsoft Visual Studio version 17.9
  cause: This nvcc does not work with the installed Visual Studio.
  fix: |
    Install an older MSVC toolset (v142) in the Visual Studio Installer, and choose it: vcvars64.bat -vcvars_ver=14.29
    Build from the x64 prompt, not the x86 one. Or take a toolkit and a torch for CUDA 12.4 or later.
  source: nvcc's host_config.h and MSVC's library

- code: compiler-version
  examples: |
    TensorIndexing.h:243:25: error: 'value' <<is unavailable: introduced in macOS>> 10.13
    fatal error: '<<atomic' file not found>>
    fatal error: '<<iostream' file not found>>
    ld: <<library not found for -lstdc++>>
    clang: error: invalid deployment target for <<-stdlib=libc++ (requires OS X>> 10.7 or later)
  unlike: "warning: 'sprintf' is deprecated: first deprecated in macOS 13"
  cause: The compiler is aiming at a macOS that is too old for torch's headers.
  fix: export MACOSX_DEPLOYMENT_TARGET="$$(sw_vers -productVersion)" CC=clang CXX=clang++
  source: Apple's clang

- code: compiler-version
  examples: |
    strong_type.h:1608:8: error: '<<is_arithmetic' cannot be specialized>>: Users are not allowed to specialize this standard library entity
  unlike: "error: 'Box' cannot be specialized"
  cause: This clang is too new for the installed torch's headers.
  fix: export CFLAGS="-Wno-invalid-specialization" CXXFLAGS="-Wno-invalid-specialization"
  source: Apple's clang

- code: compiler-version
  examples: |
    host_config.h:147:2: error: -- <<unsupported clang version>>! clang version must be less than 15
    nvcc fatal   : The version ('10.0') <<of the host compiler ('Apple clang') is not supported>>
  unlike: clang version 14.0.3
  cause: This clang is too new for the installed nvcc.
  fix: '{gcc}'
  source: nvcc

- code: arch-list-empty
  examples: |
    File "cpp_extension.py", line 1606, in <<_get_cuda_arch_flags>> ¶ IndexError: list index out of range
    <<arch_list[-1] += '+PTX'>> ¶ IndexError: list index out of range
  unlike: File "cpp_extension.py", line 1606, in _get_cuda_arch_flags ¶ KeyboardInterrupt
  after: (?:(?!Error).){0,400}IndexError
  cause: The build sees no GPU, as is usual in docker build, and was given no architectures to compile for.
  fix: '{export:{arch_list}}  # in a Dockerfile, ENV before the install'
  source: torch.utils.cpp_extension

- code: toolkit-missing
  severity: warning
  examples: |
    torch 2.1.0 ¶ bash: <<nvcc: command not found>>
    torch 2.1.0 ¶ <<Command 'nvcc' not found>>, but can be installed with:
  unlike: '/bin/sh: 1: /usr/local/cuda/bin/nvcc: not found'
  unless: /nvcc|make
  when: ['torch>=0.1']
  cause: There is no nvcc on PATH. Only compiling CUDA code needs it; prebuilt packages do not.
  fix: '{toolkit}'
  source: the shell

- code: toolkit-missing
  examples: |
    /bin/sh: 1: /usr/local/cuda-9.1<</bin/bin/nvcc>>: not found
  unlike: /usr/local/cuda/bin/nvcc -V
  cause: CUDA_HOME ends in /bin. It must name the folder above that.
  fix: export CUDA_HOME=/usr/local/cuda
  source: torch.utils.cpp_extension

- code: toolkit-missing
  examples: |
    FileNotFoundError: [Errno 2] No such file or directory: ':/usr/local/cuda<</bin/nvcc>>'
    error: command '/usr/local/cuda:/usr/local/cuda<</bin/nvcc>>' failed with exit status 1
  unlike: "FileNotFoundError: [Errno 2] No such file or directory: '/usr/local/cuda/bin/nvcc'"
  before: '(?:directory|command|execute|sh: \d+):? \S*:\S*/\S*|(?:directory|command|execute|sh: \d+):? \S*/\S*:'
  unless: '\b[A-Za-z]:[\\/]'
  cause: CUDA_HOME holds a colon, as if it were a list of folders. It must name one folder.
  fix: export CUDA_HOME=/usr/local/cuda
  source: torch.utils.cpp_extension

- code: toolkit-missing
  examples: |
    output = subprocess.check_output([cuda_dir + "/bin/nvcc", "-V"]) ¶ TypeError: unsupported operand <<type(s) for +: 'NoneType' and 'str'>>
  unlike: "name = folder + '.txt' ¶ TypeError: unsupported operand type(s) for +: 'NoneType' and 'str'"
  before: bin/nvcc.{0,200}
  cause: The build looks for nvcc in CUDA_HOME, and torch found no CUDA toolkit. torch does not bring it.
  fix: |
    {toolkit}
    In Docker, start from a -devel image, not a -runtime one.
  source: the setup.py of apex and flash-attn

- code: build-tool-missing
  examples: |
    File "/env/site-packages/gsplat/cuda/_backend.py", line 55, in <module> ¶ ImportError: <<cannot import name 'csrc' from 'gsplat'>>
  unlike: "ImportError: cannot import name 'rasterization' from 'gsplat'"
  rank: effect
  cause: This gsplat has no compiled part. It then compiles one on first use, and that has failed too, as a rule for want of nvcc or a C++ compiler.
  fix: |
    Install the toolkit of torch's CUDA, so that nvcc -V shows it.
    Run from Visual Studio's x64 Native Tools prompt, where cl is on PATH.{if:windows}
    Or take a prebuilt gsplat for this torch and CUDA, as its README says.
  source: gsplat; nerfstudio-project/nerfstudio thread 3350

- code: compiler-version
  examples: |
    ERROR: <<No supported gcc/g++ host compiler found>>.
  unlike: A supported host compiler was found.
  cause: Debian's and Ubuntu's nvcc finds none of the gcc versions that it supports.
  fix: '{gcc}'
  source: the nvcc of Debian's nvidia-cuda-toolkit

- code: toolkit-missing
  examples: |
    OSError: <<CUDA_HOME environment variable is not set>>. Please set it to your CUDA install root.
    /bin/sh: 1: /usr/local/cuda/bin/<<nvcc: not found>>
    make: <<nvcc: command not found>>
    <<Command 'nvcc' not found>>, but can be installed with:
    '<<nvcc' is not recognized as an internal>> or external command
    unable to execute '/usr/local/cuda/bin/<<nvcc': No such file or directory>>
    error: command '/usr/local/cuda/bin/<<nvcc' failed: No such file>> or directory
    UserWarning: flash_attn was requested, but <<nvcc was not found>>.
    NameError: name '<<bare_metal_version' is not defined>>
    MissingCUDAException: <<CUDA_HOME does not exist>>, unable to compile CUDA op(s)
    NotImplementedError: <<Cuda is not availab>>el
    OSError: <<The nvcc binary could not be located>> in your $PATH.
    CMake Error: <<No CMAKE_CUDA_COMPILER could be found>>.
    CMake Error: <<Failed to find nvcc>>.
    CMake Error: <<CUDA_TOOLKIT_ROOT_DIR not found or specified>>
    RuntimeError: <<CUDA_HOME is not set>>
    NotImplementedError: <<CUDA_HOME is None. Please set>> it.
    RuntimeError: <<CUDA_HOME not found>>
    which: <<no nvcc in (>>/usr/bin:/bin)
    LINK : fatal error LNK1181: cannot open input <<file 'cuda.lib'>>
    RuntimeError: <<CUDA was not found on the system>>, please set the CUDA_HOME or the CUDA_PATH
    RuntimeError: <<Cannot find CUDA_HOME>>
    sh: 1: <<cicc: not found>>
  unlike: CUDA_HOME None - invalid!
  unless: '(?<!NotImplementedError: )(?i:cuda is not availab)'
  cause: Compiling CUDA code needs the CUDA toolkit's nvcc, and the build cannot find it. torch does not bring it.
  fix: |
    {toolkit}
    In Docker, start from a -devel image, not a -runtime one.
  source: torch.utils.cpp_extension, CMake and extensions' setup scripts

- code: toolkit-missing
  examples: |
    FileNotFoundError: [Errno 2] <<No such file or directory>>: '/usr/local/cuda/bin/nvcc'
  unlike: "FileNotFoundError: [Errno 2] No such file or directory: 'nvcc.log'"
  after: ': \S*\bnvcc(?!\.?\w)'
  cause: CUDA_HOME names a folder that holds no nvcc. torch does not bring the CUDA toolkit.
  fix: |
    {toolkit}
    In Docker, start from a -devel image, not a -runtime one.
  source: Python

- code: build-tool-missing
  examples: |
    error: <<Microsoft Visual C++ 14.0 is required>>.
    error: <<Microsoft Visual C++ 14.0 or greater is required>>. Get it with "Microsoft C++ Build Tools"
    error: <<Unable to find vcvarsall.bat>>
    DistutilsPlatformError: <<Unable to find a compatible Visual Studio installation>>.
    CalledProcessError: Command '['<<where', 'cl']' returned non-zero>> exit status 1.
    nvcc fatal   : <<Cannot find compiler 'cl.exe' in PATH>>
    error: command '<<cl.exe' failed: None>>
    error: command '<<cl.exe' failed: No such file>> or directory
    RuntimeError: <<Compiler: cl is not found>>.
    LINK : fatal error LNK1158: <<cannot run 'rc.exe'>>
    RuntimeError: <<Could not locate a supported Microsoft Visual C++ installation>>
  unlike: Microsoft Visual C++ 14.0 was found
  cause: The build finds no Visual Studio C++ compiler (MSVC).
  fix: |
    winget install Microsoft.VisualStudio.2022.BuildTools --override "--add Microsoft.VisualStudio.Workload.VCTools --includeRecommended"
    Then build from its x64 Native Tools prompt, after: set DISTUTILS_USE_SDK=1
  source: setuptools, nvcc and torch.utils.cpp_extension

- code: build-tool-missing
  examples: |
    UserWarning: It seems that the VC environment is activated but <<DISTUTILS_USE_SDK is not set>>.
  unlike: set DISTUTILS_USE_SDK=1
  cause: torch refuses to build in Visual Studio's prompt unless setuptools is told to use that prompt's compiler.
  fix: set DISTUTILS_USE_SDK=1
  source: torch.utils.cpp_extension

- code: build-tool-missing
  examples: |
    xcrun: error: <<invalid active developer path>> (/Library/Developer/CommandLineTools)
    xcrun: error: SDK "<<macosx" cannot be located>>
    xcode-select: note: <<No developer tools were found>>
  unlike: xcode-select version 2395
  cause: Apple's command line tools, which hold the compiler, are not installed.
  fix: xcode-select --install
  source: xcrun

- code: build-tool-missing
  examples: |
    RuntimeError: <<Ninja is required>> to load C++ extensions
    FileNotFoundError: [Errno 2] <<No such file or directory: 'ninja'>>
    /bin/sh: 1: <<ninja: not found>>
    bash: <<ninja: command not found>>
    CMake Error: CMake was <<unable to find a build program corresponding to "Ninja">>.
  unlike: 'UserWarning: Attempted to use ninja as the BuildExtension backend but we could not find ninja.. Falling back'
  cause: The build needs ninja, and finds none on PATH.
  fix: '{pip} ninja  # and activate the environment, so that its programs are on PATH'
  source: torch.utils.cpp_extension

- code: build-tool-missing
  examples: |
    CalledProcessError: Command '['<<which', 'g++']' returned non-zero>> exit status 1.
    CalledProcessError: Command '['<<which', 'c++']' returned non-zero>> exit status 1.
    CalledProcessError: Command '['which', 'x86_64-linux-gnu<<-g++']' returned non-zero>> exit status 1.
    CalledProcessError: Command '['which', 'x86_64-conda-linux-gnu<<-c++']' returned non-zero>> exit status 1.
    error: command 'x86_64-linux-gnu-<<gcc' failed: No such file>> or directory
    error: command '<<g++' failed: No such file>> or directory
    error: command '<<c++' failed: No such file>> or directory
    error: command '<<cc' failed: No such file>> or directory
    error: command '<<gcc' failed: None>>
    unable to execute '<<gcc': No such file>> or directory
    unable to execute '<<g++': No such file>> or directory
    FileNotFoundError: [Errno 2] <<No such file or directory: 'g++'>>
    FileNotFoundError: [Errno 2] <<No such file or directory: 'c++'>>
    FileNotFoundError: [Errno 2] <<No such file or directory: 'gcc'>>
    gcc: fatal error: <<cannot execute 'cc1>>plus': execvp: No such file or directory
    gcc: <<error trying to exec 'cc1>>plus': execvp: No such file or directory
    /bin/sh: 1: <<c++: not found>>
    /bin/sh: 1: <<g++: not found>>
    bash: <<g++: command not found>>
    /bin/sh: <<c++: command not found>>
    bash: <<gcc: command not found>>
    bash: <<make: command not found>>
    RuntimeError: <<Failed to find C compiler>>. Please specify via CC environment variable.
    InvalidCxxCompiler: <<No working C++ compiler found>>
    CMake Error: <<No CMAKE_CXX_COMPILER could be found>>.
    nvcc fatal   : <<Failed to preprocess host compiler properties>>.
  unlike: "error: command 'gcc' failed with exit status 1"
  when: [not windows]
  cause: The build needs a C and C++ compiler, and finds none.
  fix: |
    sudo apt-get install build-essential  # it brings g++; on Fedora or RHEL: sudo dnf install gcc-c++ make
    Or, in conda: conda install -c conda-forge cxx-compiler
  source: setuptools, gcc, Triton, CMake and the shell

- code: build-tool-missing
  examples: |
    RuntimeError: <<CMake must be installed>> to build the following extensions
    AssertionError: <<Could not find "cmake" executable>>!
    FileNotFoundError: [Errno 2] <<No such file or directory: 'cmake'>>
    /bin/sh: 1: <<cmake: not found>>
    bash: <<cmake: command not found>>
  unlike: 'CMake version: Could not collect'
  cause: The build needs CMake, and finds none on PATH.
  fix: '{pip} cmake'
  source: packages' setup scripts

- code: build-tool-missing
  examples: |
    ERROR: <<Cannot find command 'git'>> - do you have 'git' installed and in your PATH?
    FileNotFoundError: [Errno 2] <<No such file or directory: 'git'>>
  unlike: Running command git clone
  cause: Installing from a git address needs git, which is not on PATH.
  fix: 'sudo apt-get install git  # or: conda install -c conda-forge git, or winget install Git.Git'
  source: pip

- code: build-tool-missing
  examples: |
    error: <<invalid command 'bdist_wheel'>>
  unlike: running bdist_wheel
  cause: The build needs the wheel package, which an older setuptools does not bring.
  fix: '{pip} wheel'
  source: setuptools

- code: build-tool-missing
  examples: |
    error: <<can't find Rust compiler>>
    <<Cargo, the Rust package manager, is not installed>> or is not on PATH.
  unlike: Compiling tokenizers v0.13.3
  cause: That release has no wheel for this Python, so pip tried to compile it, which needs Rust.
  fix: Update pip, and take a later release of the package, or an older Python. Or install Rust with rustup.
  source: setuptools-rust and maturin

- code: build-tool-missing
  examples: |
    gcc: error: pycocotools/<<_mask.c: No such file>> or directory
    clang: error: <<no such file or directory: 'pycocotools/_mask.c'>>
    c1: fatal error C1083: Cannot open source file: 'pycocotools/<<_mask.c': No such file>> or directory
  unlike: gcc -c pycocotools/_mask.c
  cause: pycocotools' build needs Cython, which was not installed first.
  fix: |
    Take its wheel instead: {pip} --upgrade pycocotools
    To build it: {pip} cython numpy
  source: pycocotools' build

- code: compile-error
  examples: |
    nvcc fatal   : <<Could not set up the environment for Microsoft Visual Studio>> using 'vcvars64.bat'
  unlike: "[vcvarsall.bat] Environment initialized for: 'x64'"
  cause: nvcc finds Visual Studio, and its vcvars script fails. As a rule PATH has grown past what cmd allows.
  fix: |
    Open a new x64 Native Tools prompt, and build there after: set DISTUTILS_USE_SDK=1
    If it stays, run that vcvars script by hand to see its error, and shorten PATH.
  source: nvcc

- code: compile-error
  examples: |
    nvcc fatal   : <<redefinition of argument 'compiler-bindir'>>
  unlike: 'nvcc warning : incompatible redefinition for option compiler-bindir, the last value was used'
  cause: nvcc is given -ccbin twice. torch adds it when CC is set, and this setup.py does so too.
  fix: |
    unset CC, delete build/, and build again.
    Or take the lines that add -ccbin out of setup.py.
  source: nvcc and torch.utils.cpp_extension

- code: compile-error
  examples: |
    nvcc fatal   : <<redefinition of argument>> 'std'
  unlike: "error: redefinition of 'struct Box'"
  after: (?P<option>[\w-]+)
  cause: nvcc is given the option {option} twice, as a rule by torch and by an old setup.py.
  fix: Take it out of extra_compile_args in setup.py, delete build/, and build again.
  source: nvcc

- code: compile-error
  examples: |
    error: $MACOSX_<<DEPLOYMENT_TARGET mismatch: now>> "10.14" but "11.0" during configure
  after: '[\d.]+ but (?P<target>\d[\d.]*) during'
  unlike: export MACOSX_DEPLOYMENT_TARGET=10.14
  cause: MACOSX_DEPLOYMENT_TARGET names an older macOS than {target}, which this Python was built for.
  fix: export MACOSX_DEPLOYMENT_TARGET={target}
  source: distutils

- code: compiler-version
  examples: |
    nvcc fatal : <<Host compiler targets unsupported OS>>.
    nvcc fatal : <<32 bit compilation is only supported for>> older releases
    LINK : fatal error LNK1112: module machine type 'x64' <<conflicts with target machine type>> 'x86'
    nvcc fatal : Microsoft Visual Studio configuration file '<<vcvars64.bat' could not be found>>
  unlike: The host compiler targets x64.
  cause: The build uses Visual Studio's 32-bit tools, or an installation that nvcc cannot use.
  fix: |
    Build from the x64 Native Tools prompt of a Visual Studio that this CUDA supports, after deleting build/ and: set DISTUTILS_USE_SDK=1
  source: nvcc and MSVC
