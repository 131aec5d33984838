# A compiled library that does not load. Rows that share a phrase are told apart by what stands round it.

- code: broken-install
  examples: |
    ImportError: /env/site-packages/torch/lib/libtorch_cpu.so: <<file too short>>
    ImportError: /env/site-packages/torch/lib/libtorch_cpu.so: <<cannot read file data>>
    ImportError: /env/site-packages/torch/lib/libtorch_cuda.so: <<invalid ELF header>>
    OSError: /env/site-packages/torch/lib/<<libtorch_global_deps.so: cannot open shared>> object file
  unlike: 'ValueError: a.wav: file too short'
  line: torch/lib/.*\.so
  cause: One of torch's own libraries is absent or damaged, as after an install that was cut short.
  fix: |
    python -m pip uninstall -y torch && python -m pip cache remove "torch*"
    {reinstall_torch}
  source: the dynamic loader

- code: extension-not-built
  rank: effect
  examples: |
    ImportError: /root/.cache/<<torch_extensions>>/py38_cu113/fused/fused.so: cannot open shared object file
  unlike: Using /root/.cache/torch_extensions/py38_cu113 as PyTorch extensions root...
  after: '\S*/\w+\.so: cannot open shared'
  cause: torch compiles this extension on first use. That build failed, and its error stands earlier or in an earlier run.
  fix: |
    Remove the extension's folder under torch_extensions, and run again in one process to see the compiler's error.
    It needs ninja, a C++ compiler and the toolkit of torch's CUDA.
  source: torch.utils.cpp_extension

- code: broken-install
  examples: |
    ImportError: /app/PIL/_imaging.so: <<ELF load command address/offset not>> properly aligned
  unlike: 'ELF 64-bit LSB shared object, x86-64'
  cause: A library of a wheel is damaged, as a rule because strip was run on it.
  fix: Install that package again, and do not strip its .so files.
  source: the dynamic loader; ryfeus/lambda-packs thread 36

- code: missing-system-library
  examples: |
    ImportError: /env/torch/lib/libtorch_cpu.so: <<undefined symbol: iJIT_>>NotifyEvent
    ImportError: <<libmkl_>>intel_lp64.so.1: cannot open shared object file: No such file or directory
  unlike: libmkl_rt.so.2 => /opt/conda/lib/libmkl_rt.so.2
  after: 'Notify|IsProf|GetNew|\S+: cannot open'
  cause: >-
    This torch was built for an older MKL than the installed one. MKL $MKL_WITHOUT_PROFILER dropped a library that it
    calls.
  fix: conda install "mkl<$MKL_WITHOUT_PROFILER"
  source: the dynamic loader

- code: cuda-mismatch
  examples: |
    ImportError: /env/nvidia/cusparse/lib/libcusparse.so.12: <<undefined symbol>>: __nvJitLinkComplete_12_4, version libnvJitLink.so.12
    OSError: libcublas.so.11: symbol cublasLtGetStatusString version libcublasLt.so.11 <<not defined in file lib>>cublasLt.so.11
  unlike: 'ImportError: /w/ops/_C.so: undefined symbol: __cudaRegisterFatBinaryEnd'
  after: :? ?_*(?:(?-i:cuda[A-Z](?!egister|opCall|ushCall|etupArgument)|cu[A-Z])|cublas|cudnn|cusparse|cusolver|cufft|cupti|nccl|nvJit|nvrtc|nvtx|nvshmem)|:? ?\S+ version lib(?:cu|nv)|(?:cu|nv)\w+\.so
  confirm: [extension_cuda]
  cause: >-
    Libraries from two CUDA versions were loaded together. As a rule, a folder in LD_LIBRARY_PATH holds an older copy of
    one that torch brings.
  fix: |
    unset LD_LIBRARY_PATH  # so that torch finds its own CUDA libraries
    If that does not help, torch's nvidia-* packages were replaced: {reinstall_torch}
  source: the dynamic loader

- code: cuda-mismatch
  examples: |
    ImportError: /w/detectron2/_C.cpython-37m-x86_64-linux-gnu.so: <<undefined symbol: __cuda>>RegisterFatBinaryEnd
    ImportError: /w/ops/_C.so: <<undefined symbol: cudaSetupArgument>>
  unlike: 'ImportError: /w/_C.so: undefined symbol: __cxa_call_terminate'
  confirm: [extension_cuda]
  cause: "{package:The extension} was compiled with an nvcc of another CUDA version than torch's."
  fix: |
    {toolkit}
    {rebuild}
  source: the dynamic loader; detectron2's INSTALL.md

- code: rocm-mixed
  examples: |
    OSError: /env/site-packages/torchvision/_C.so: <<undefined symbol: _ZN3c103hip>>19getCurrentHIPStreamEa
    OSError: <<libamdhip64>>.so.4: cannot open shared object file: No such file or directory
    ImportError: libtorch<<_hip.so>>: cannot open shared object file: No such file or directory
    ImportError: <<libMIOpen>>.so.1: cannot open shared object file
    ImportError: <<libroc>>blas.so.0: cannot open shared object file
  unlike: libamdhip64.so.5 => /opt/rocm/lib/libamdhip64.so.5
  after: '\d\d[a-z]|\S*: cannot open'
  confirm: [rocm]
  cause: A ROCm build, for AMD's GPUs, is installed where ROCm is not.
  fix: 'Remove every package whose version ends in +rocm, then: {reinstall_torch}'
  source: the dynamic loader

- code: torchvision-mismatch
  examples: |
    ImportError: /env/site-packages/torchvision/_C.so: <<undefined symbol>>: _ZN3c105ErrorC1ENS_14SourceLocationERKSs
    ImportError: dlopen(/env/site-packages/torchvision/_C.so, 2): <<Symbol not found>>: __ZN2at5emptyE
    File "C:\env\site-packages\torchvision\ops\boxes.py", line 2, in <module> ¶ ImportError: <<DLL load failed>>: The specified module could not be found.
    UserWarning: Failed to load image Python extension: libtorch_cuda_cu.so: <<cannot open shared object>> file
  unlike: 'ImportError: /env/site-packages/mmcv/_ext.so: undefined symbol: _ZN3c105ErrorC1ENS_14SourceLocationERKSs'
  of: torchvision
  unless: libjpeg|libpng|libcudart|lib(?:GL|av|stdc)|_imaging
  suspect: [rocm, torchvision_pair, extension_cuda]
  cause: torchvision's compiled operators do not load, because it was built for another torch or another CUDA.
  fix: '{reinstall_torch}'
  source: the dynamic loader

- code: missing-system-library
  examples: |
    ImportError: /lib64/libstdc++.so.6: <<version `GLIBCXX_>>3.4.29' not found (required by /env/detectron2/_C.so)
    ImportError: /usr/lib/libstdc++.so.6: <<version `CXXABI_>>1.3.13' not found
    ImportError: /env/lib/libgomp.so.1: <<version `GOMP_>>5.0' not found
    ImportError: /env/lib/libgcc_s.so.1: <<version `GCC_>>7.0.0' not found
    ImportError: /w/_C.so: <<undefined symbol: _ZNSt>>15__exception_ptr13exception_ptr9_M_addrefEv
    ImportError: /w/_C.so: <<undefined symbol: _ZSt>>28__throw_bad_array_new_lengthv
    ImportError: /w/_C.so: <<undefined symbol: _ZTTNSt>>7__cxx1119basic_ostringstreamIcE
    ImportError: /w/_C.so: <<undefined symbol: __cxa_>>call_terminate
  unlike: symbol version GLIBCXX_3.4.29 was found
  after: '[\d.]+ not found|\d*_*[a-z]'
  cause: The C++ run-time library that was loaded is older than the compiler that built {package:this package}.
  fix: |
    In conda: conda install -c conda-forge libstdcxx-ng libgcc-ng && export LD_LIBRARY_PATH="$$CONDA_PREFIX/lib"
    Outside conda: sudo apt-get install --only-upgrade libstdc++6
  source: the dynamic loader; detectron2's INSTALL.md

- code: missing-system-library
  examples: |
    ImportError: /lib64/libc.so.6: <<version `GLIBC_>>2.32' not found (required by /env/site-packages/flash_attn_2_cuda.so)
  unlike: "OSError: /lib64/libm.so.6: version `GLIBC_2.27' not found (required by /env/site-packages/torch/lib/libtorch.so)"
  after: (?P<glibc>[\d.]+) not found
  of: (?!torch$|cv2$|numpy$|PIL$).+
  cause: This build of {package} needs glibc {glibc}, and the system's is older. glibc cannot be updated alone.
  fix: |
    Use a newer system or a container, or an older release of {package}, or compile it here:
    {rebuild:MAX_JOBS=4}
  source: the dynamic loader; Dao-AILab/flash-attention threads 1708 and 1762

- code: missing-system-library
  examples: |
    OSError: /lib64/libm.so.6: <<version `GLIBC_>>2.27' not found (required by /env/libcurand.so.10)
  unlike: symbol version GLIBC_2.27 was found
  after: (?P<glibc>[\d.]+) not found
  cause: The package needs glibc {glibc}, and the system's is older. glibc cannot be updated alone.
  fix: Use a newer system or a container, or an older release of the package.
  source: the dynamic loader

- code: abi-mismatch
  examples: |
    ImportError: /env/site-packages/torch/lib/libtorch_python.so: <<undefined symbol>>: _ZN5torch3jit5GraphD1Ev
    ImportError: dlopen(/env/site-packages/torch/_C.cpython-39-darwin.so): <<Symbol not found>>: __ZN2at6Tensor4sizeEx
  unlike: 'ImportError: /env/site-packages/mmcv/_ext.so: undefined symbol: _ZN5torch3jit5GraphD1Ev'
  of: torch
  unless: torch_extensions
  cause: torch's own libraries come from two installations, or LD_LIBRARY_PATH leads to another libtorch.
  fix: |
    unset LD_LIBRARY_PATH
    {reinstall_torch}
  source: the dynamic loader

- code: abi-mismatch
  examples: |
    ImportError: /env/site-packages/mmcv/_ext.cpython-39-x86_64-linux-gnu.so: <<undefined symbol>>: _ZN2at4_ops10zeros_like4callERKNS_6TensorE
    ImportError: dlopen(/w/detectron2/_C.cpython-38-darwin.so, 0x0002): <<symbol not found>> in flat namespace '__ZN2at3mps9MPSStream6commitEb'
  unlike: 'ImportError: /usr/lib/libgio-2.0.so.0: undefined symbol: g_module_open_full'
  after: (?:in flat namespace)?[ :(]*(?:\S*?(?:\d(?:at|c10|c10_\w+|torch|caffe2|pybind11)\d|(?:at|c10|torch)::)|_*(?-i:TH)|_*(?:aoti_)?torch_)
  cause: >-
    {package:The extension} was compiled for another torch than the installed one, and needs code that this torch does
    not have.
  fix: |
    {rebuild}
    If you import its compiled module yourself, import torch first.
  source: the dynamic loader; detectron2's INSTALL.md

- code: missing-system-library
  examples: |
    ImportError: /lib/x86_64-linux-gnu/libp11-kit.so.0: <<undefined symbol>>: ffi_type_pointer, version LIBFFI_BASE_7.0
  unlike: 'ImportError: /w/ops/_C.so: undefined symbol: my_kernel'
  before: ': (?:/usr)?/lib(?:64|/[\w-]+-linux-gnu)/lib[\w.+-]+:'
  cause: A library of the system was loaded together with another version of one that it needs, as a rule conda's.
  fix: |
    unset LD_LIBRARY_PATH LD_PRELOAD
    If that does not help, take the package that loads it from conda-forge, so that all its libraries come from there.
  source: the dynamic loader

- code: abi-mismatch
  examples: |
    ImportError: /w/ops/_C.cpython-39-x86_64-linux-gnu.so: <<undefined symbol>>: _Z13nms_cuda_implv
  unlike: 'ImportError: /usr/local/lib/libfoo.so: undefined symbol: bar'
  unless: 'symbol: _?Py|libbitsandbytes_cpu'
  before: '\b(?:_C|_ext|\w+_(?:cuda|cpu)|lib(?:torchaudio|torchtext)\w*)\.[\w.-]*so:'
  cause: >-
    {package:The extension} needs code that is not there. It was compiled for another torch, or partly from stale files
    in its build folder.
  fix: '{rebuild}'
  source: the dynamic loader

- code: broken-install
  examples: |
    OSError: <<[WinError 127]>> The specified procedure could not be found. Error loading "C:\env\site-packages\torch\lib\caffe2_detectron_ops.dll"
  after: .{0,300}Error loading .{0,200}torch\\+lib\\+(?!cu|nv|\w*_(?:cuda|gpu|nv))
  unlike: 'OSError: [WinError 127] The specified procedure could not be found.'
  cause: torch's folder holds DLLs of two versions, as after one was installed over another.
  fix: 'Uninstall torch until none is left, and delete its folder. Then: {reinstall_torch}'
  source: Windows' loader

- code: abi-mismatch
  examples: |
    ImportError: generic_type: type "Engine" <<referenced unknown base type>> "torch::nn::Module"
    ImportError: This extension <<was compiled against a different version of PyTorch>>.
    OSError: [<<WinError 127>>] The specified procedure could not be found
    The <<procedure entry point>> ?dtype@TensorOptions could not be located in the dynamic link library
    ImportError: <<libtorch_cpu.so: cannot open shared>> object file: No such file or directory
    ImportError: <<libc10.so: cannot open shared>> object file: No such file or directory
    ImportError: <<libtorch.so: cannot open shared>> object file: No such file or directory
    ImportError: <<libtorch_python.so: cannot open shared>> object file: No such file or directory
    ImportError: <<libcaffe2.so: cannot open shared>> object file: No such file or directory
    ImportError: dlopen(_C.so): <<Library not loaded: @rpath/libtorch>>_cpu.dylib
    ImportError: dlopen(_C.so): <<Library not loaded: @rpath/libc10>>.dylib
  unlike: 'OSError: [WinError 123] The filename, directory name, or volume label syntax is incorrect'
  of: (?!torch$|torchvision$).*
  cause: >-
    {package:The extension} cannot find its part of torch. Either torch was not imported first, or it was compiled for
    another torch.
  fix: |
    Import torch before it. If that does not help:
    {rebuild}
  source: the dynamic loader and pybind11

- code: gpu-not-visible
  examples: |
    ImportError: <<libcuda.so>>.1: cannot open shared object file: No such file or directory
    OSError: <<libnvidia-ml.so>>.1: cannot open shared object file: No such file or directory
  unlike: "W dso_loader.cc:64] Could not load dynamic library 'libcuda.so.1'; dlerror: libcuda.so.1: cannot open shared object file"
  after: '\.1: cannot open shared'
  unless: dso_loader|Could not load dynamic library|dlerror
  cause: That library comes with the NVIDIA driver, which is not installed or was not passed to the container.
  fix: |
    {show_the_gpu}
    {use_the_cpu}
  source: the dynamic loader

- code: missing-cuda-library
  examples: |
    Could not load library libcudnn_cnn_infer.so.8. Error: <<libcuda.so: cannot open shared>> object file
    AssertionError: <<libcuda.so cannot found>>!
    /usr/bin/ld: <<cannot find -lcuda>>: No such file or directory
  unlike: '/usr/bin/ld: cannot find -lcudart: No such file or directory'
  cause: Something looks for the driver's library as libcuda.so, and only libcuda.so.1 is on the path.
  fix: |
    Under WSL: export LD_LIBRARY_PATH=/usr/lib/wsl/lib:$$LD_LIBRARY_PATH
    For a build: export LIBRARY_PATH=/usr/local/cuda/lib64/stubs:$$LIBRARY_PATH
    Otherwise: sudo ln -s libcuda.so.1 /usr/lib/x86_64-linux-gnu/libcuda.so && sudo ldconfig
  source: cuDNN, Triton and ld

- code: missing-cuda-library
  examples: |
    ImportError: libtorch_cuda_cu.so: <<cannot open shared object>> file: No such file or directory
    libtorch_cuda_cpp.so <<=> not found>>
  unlike: 'torch 2.1.0 ¶ ImportError: libtorch_cuda_cu.so: cannot open shared object file: No such file or directory'
  before: (?P<library>libtorch_cuda_c(?:u|pp)\.so):?
  of: detectron2|
  when: ['not torch>=1.11']
  cause: |
    {package:An extension} needs {library}, which only the CUDA 11 builds of torch 1.8 to 1.13 have.
    The usual cause is that pip or poetry took torch from PyPI, where torch 1.10 is a CUDA 10.2 build.
  fix: |
    {torch_for_detectron2}
    Or keep this torch, and replace the extension: {rebuild}
  source: the dynamic loader; facebookresearch/detectron2 thread 4928

- code: missing-cuda-library
  examples: |
    ImportError: /env/site-packages/mmcv/_ext.so: libtorch_cuda_cu.so: <<cannot open shared object>> file
  unlike: 'ImportError: libtorch_cuda.so: cannot open shared object file'
  before: (?P<library>libtorch_cuda_c(?:u|pp)\.so):?
  cause: >-
    {package:An extension} needs {library}, which only the CUDA 11 builds of torch 1.8 to 1.13 have. So it was compiled
    for another torch.
  fix: '{rebuild}'
  source: the dynamic loader

- code: missing-cuda-library
  examples: |
    OSError: libc10_cuda.so: <<cannot open shared object>> file: No such file or directory
  unlike: 'OSError: libcudnn.so.8: cannot open shared object file: No such file or directory'
  before: (?P<library>lib(?:c10|torch|caffe2)_(?:cuda|gpu)\.so):?
  cause: >-
    {package:An extension} needs torch's {library}, and the installed torch has none: it is a CPU-only build, or another
    version.
  fix: |
    {torch_for_gpu}
    Or keep this torch, and replace the extension: {rebuild}
  source: the dynamic loader

- code: missing-system-library
  examples: |
    OSError: libnvinfer_plugin.so.10: <<cannot open shared object>> file: No such file or directory
  before: '\b(?P<library>libnv(?:infer|onnxparser|parsers)\w*\.so[\d.]*):'
  unless: dso_loader|Could not load dynamic library|dlerror
  unlike: 'ImportError: libnvrtc.so.11: cannot open shared object file'
  cause: '{library} belongs to TensorRT. That version of it is not installed, or is not on the library path.'
  fix: Install the TensorRT whose major version ends that name, and add its lib folder to LD_LIBRARY_PATH.
  source: TensorRT's installation guide

- code: missing-cuda-library
  examples: |
    me@jetson:~$ python3 -c "import torch" ¶ OSError: libcublas.so.10: <<cannot open shared object>> file
  unlike: 'OSError: libcublas.so.10: cannot open shared object file'
  before: \b(?P<library>lib(?:cu|nvTools|nvrtc|npp)[\w+.-]{0,60}?\.so[\d.]*):?
  unless: dso_loader|Could not load dynamic library|dlerror
  mentions: [jetson, jetpack, l4t-, /tegra]
  cause: >-
    {library} is missing. On a Jetson, CUDA comes from JetPack and not with torch. So torch was built for another
    JetPack, or a container did not get JetPack's libraries.
  fix: |
    Read the release with `cat /etc/nv_tegra_release`, and install NVIDIA's torch wheel for it. PyPI's does not fit.
    On the host, install CUDA with: sudo apt-get install nvidia-jetpack
    Start a container with --runtime nvidia, from an l4t image of that same release.
  source: the dynamic loader

- code: missing-cuda-library
  examples: |
    File "/env/site-packages/torch/__init__.py", line 229, in <module> ¶ ImportError: libcudnn.so.8: <<cannot open shared object>> file
  unlike: 'File "/env/site-packages/mmcv/utils/ext_loader.py", line 9, in load_ext ¶ ImportError: libcudart.so.10.1: cannot open shared object file'
  before: \b(?P<library>lib(?:cu|nv|nccl|npp|caffe2_nv)[\w+.-]{0,60}?\.so[\d.]*):?
  unless: dso_loader|Could not load dynamic library|dlerror
  of: torch
  cause: torch cannot find {library}, which should have been installed with it.
  fix: 'Install it with its dependencies, so without --no-deps: {reinstall_torch}'
  source: the dynamic loader

- code: missing-cuda-library
  examples: |
    ImportError: libcusparseLt.so.0: <<cannot open shared object>> file: No such file or directory
  unlike: 'ImportError: libcudart.so.11.0: cannot open shared object file: No such file or directory'
  before: '\b(?P<library>lib(?:cudnn|cusparseLt|cupti|nccl|nvJitLink|nvshmem\w*|cufile|nvToolsExt)\.so[\d.]*):'
  unless: dso_loader|Could not load dynamic library|dlerror
  of: '|'
  cause: '{library} is not there. torch needs it, and as a rule brings it in one of its nvidia-* packages.'
  fix: 'Install torch with its dependencies, so without --no-deps: {reinstall_torch}'
  source: the dynamic loader

- code: missing-cuda-library
  examples: |
    ValueError: <<libcublas.so.*[0-9] not found in the system path>> ['/app']
    ValueError: libnvrtc.so.*[0-9].*[0-9] <<not found in the system path>>
    <<Could not load library libcudnn>>_cnn_infer.so.8. Error: libnvrtc.so: cannot open shared object file
    <<Could not locate cudnn>>_ops_infer64_8.dll. Please make sure it is in your library path!
    <<Could not load library cudnn>>_cnn_infer64_8.dll. Error code 126
    <<Unable to load any of {libcudnn>>_ops.so.9.1.0, libcudnn_ops.so.9}
    RuntimeError: nvrtc: error: <<failed to open libnvrtc-builtins>>.so.11.1.
    RuntimeError: nvrtc: error: <<failed to open nvrtc-builtins>>64_118.dll.
  unlike: ffmpeg was not found in the system path
  unless: ^(?!.*(?:libcu|libnv|cudnn|nvrtc))
  cause: >-
    A CUDA library that is loaded on first use is missing, or a copy from another CUDA hides the one that torch brings.
  fix: |
    Take other CUDA folders out of the library path: unset LD_LIBRARY_PATH  # on Windows, out of PATH
    If another package than torch loads cuDNN, show it torch's: export LD_LIBRARY_PATH=$$(python -c "import nvidia.cudnn as c; print(c.__path__[0])")/lib{if:not windows}
    If that does not help: {reinstall_torch}
  source: torch, cuDNN and nvrtc

- code: missing-cuda-library
  examples: |
    ImportError: libcudart.so.11.0: <<cannot open shared object>> file: No such file or directory
    libcusparse.so.11 <<=> not found>>
  unlike: "W dso_loader.cc:64] Could not load dynamic library 'libcudart.so.11.0'; dlerror: libcudart.so.11.0: cannot open shared object file"
  before: '(?P<library>l ?i ?b ?(?:c ?u ?(?:d|b|s|f|r|pt)|nv|nccl|npp|caffe2_(?:nv|\w*gpu))[\w+.-]{0,60}?(?: [\w.]{0,20})?\.? ?s ?o[\d. ]*?) ?:?'
  unless: dso_loader|Could not load dynamic library|dlerror
  cause: >-
    {package:An extension} needs {library}. It was compiled for another CUDA than the installed torch, which does not
    bring that library.
  fix: '{rebuild}'
  source: the dynamic loader; detectron2's INSTALL.md

- code: missing-system-library
  examples: |
    ImportError: libpython3.8.so.1.0: <<cannot open shared object>> file: No such file or directory
  unlike: 'ImportError: libpng16.so.16: cannot open shared object file: No such file or directory'
  before: '(?P<library>(?P<debian_name>libpython3(?:\.\d+)?)[\w.]*):'
  cause: A compiled package needs {library}, which is not on the library path, or belongs to another Python.
  fix: |
    In conda: export LD_LIBRARY_PATH="$$CONDA_PREFIX/lib:$$LD_LIBRARY_PATH"
    With the system's Python: sudo apt-get install {debian_name}
    If the environment has another Python than that, install the package again for it.
  source: the dynamic loader

- code: missing-system-library
  examples: |
    ImportError: libGL.so.1: <<cannot open shared object>> file: No such file or directory
  unlike: 'ImportError: libgomp.so.1: cannot open shared object file: No such file or directory'
  before: '\b(?P<library>lib(?:GL\.|glib|gthread|SM\.|X|xcb|ICE)[\w+.-]{0,40}):'
  cause: >-
    The system lacks the library {library}. OpenCV's wheel needs it to open windows; the headless wheel does not.
  fix: |
    python -m pip uninstall -y opencv-python opencv-contrib-python && {pip} --force-reinstall --no-deps opencv-python-headless
    Or: sudo apt-get install {debian:{library}} libglib2.0-0
  source: the dynamic loader; opencv/opencv-python thread 370

- code: missing-system-library
  severity: warning
  examples: |
    UserWarning: Failed to load image Python extension: 'libjpeg.so.8: <<cannot open shared object>> file'
    UserWarning: Failed to load image Python extension: dlopen(image.so): <<Library not loaded>>: @rpath/libpng16.16.dylib
  unlike: 'ImportError: libjpeg.so.8: cannot open shared object file'
  of: torchvision
  when: [warning]
  cause: torchvision cannot load libjpeg or libpng. Only torchvision.io needs them.
  fix: |
    conda install -c conda-forge libjpeg-turbo libpng
    Or take the wheel, which brings them: {reinstall_torch}
  source: torchvision

- code: missing-system-library
  examples: |
    ImportError: libgomp.so.1: <<cannot open shared object>> file: No such file or directory
    libnuma.so.1 <<=> not found>>
  unlike: "W dso_loader.cc:64] Could not load dynamic library 'libfoo.so.7'; dlerror: libfoo.so.7: cannot open shared object file"
  before: \b(?P<library>lib[\w+.-]{1,80}?\.so[\d.]*):?
  unless: dso_loader|Could not load dynamic library|dlerror
  cause: The system lacks the library {library}.
  fix: |
    sudo apt-get install {debian:{library}}
    To find which package has it: apt-file search {library}
  source: the dynamic loader

- code: broken-install
  examples: |
    ImportError: dlopen(/env/site-packages/torch/_C.so, 9): <<Library not loaded>>: @rpath/libATen.dylib
  unlike: 'ImportError: dlopen(/env/site-packages/torch/_C.so, 9): Library not loaded: /usr/local/opt/libomp/lib/libomp.dylib'
  after: ': @(?:rpath|loader_path)\S*/(?P<library>lib[\w.+-]{1,60}dylib)'
  of: torch
  cause: >-
    torch cannot load {library}, which is installed with it. Files of two builds are mixed, or this build is for a newer
    macOS.
  fix: |
    python -m pip uninstall -y torch  # until none is left; in a source folder, also delete build/
    {reinstall_torch}
    If it fails in the same way, update macOS, or take an earlier torch.
  source: dyld; pytorch/pytorch thread 6455, facebookresearch/detectron2 thread 4517

- code: missing-system-library
  examples: |
    ImportError: dlopen(/env/torch/_C.cpython-37m-darwin.so, 9): <<Library not loaded>>: /usr/local/opt/libomp/lib/libomp.dylib
    <<Error loading shared library>> libgomp.so.1: No such file or directory
  unlike: The library not loaded by default is optional.
  after: :? ?\S*?(?P<library>lib[\w+-]{1,60})[\d.]*\.(?:dylib|so)
  cause: The system lacks the library {library}.
  fix: |
    On a Mac: brew install {library}
    On Alpine, use a system with glibc instead, which is what torch's wheels are built for.{if:not mac}
  source: dyld and musl

- code: missing-system-library
  examples: |
    ImportError: libtorch_cpu.so: <<cannot enable executable stack>> as shared object requires: Invalid argument
  unlike: 'ld: warning: a.o: missing .note.GNU-stack section implies executable stack'
  cause: glibc 2.41 and later refuse a library that asks for an executable stack, as some builds of torch do.
  fix: export GLIBC_TUNABLES=glibc.rtld.execstack=2
  source: glibc; conda-forge/pytorch-cpu-feedstock thread 350

- code: missing-system-library
  examples: |
    ImportError: /env/torch/lib/libgomp-d22c30c5.so.1: <<cannot allocate memory in static TLS block>>
    ImportError: dlopen: <<cannot load any more object with static TLS>>
  unlike: 'OSError: [Errno 12] Cannot allocate memory'
  cause: This glibc has no room for the library's thread-local data, because it is loaded after too many others.
  fix: 'Import that package first, or preload the library that the error names: export LD_PRELOAD=/path/to/it'
  source: glibc

- code: missing-system-library
  examples: |
    qt.qpa.plugin: <<Could not load the Qt platform plugin "xcb">> in "/env/site-packages/cv2/qt/plugins" even though it was found.
  unlike: 'qt.qpa.plugin: loaded the Qt platform plugin "xcb"'
  cause: "OpenCV's Qt cannot open a window: there is no display, or it clashes with PyQt."
  fix: |
    python -m pip uninstall -y opencv-python && {pip} --force-reinstall --no-deps opencv-python-headless
    Then save pictures instead of showing them (demo.py --output).
  source: Qt

- code: abi-mismatch
  examples: |
    ImportError: dlopen(_C.cpython-39-darwin.so): (mach-o file, but is an <<incompatible architecture (have>> 'x86_64', need 'arm64'))
    ImportError: dlopen(_C.so, 2): no suitable image found. mach-o, <<but wrong architecture>>
  unlike: The model has the wrong architecture for these weights.
  cause: >-
    {package:The extension} was compiled for another processor than this Python runs on: Intel against Apple silicon.
  fix: '{rebuild:ARCHFLAGS="-arch $$(uname -m)"}'
  source: dyld

- code: broken-install
  examples: |
    ImportError: <<DLL load failed while importing win32>>file: The specified module could not be found.
    import win32file ¶ ImportError: DLL <<load failed>>: The specified procedure could not be found.
    ImportError: <<No system module 'pywintypes'>> (pywintypes38.dll)
  mentions: [importing win32, import win32, pywintypes]
  unlike: 'ImportError: DLL load failed while importing _C'
  cause: pywin32 does not find its own DLLs, or finds those of another version, as when pip has replaced conda's.
  fix: |
    In conda: python -m pip uninstall -y pywin32 && conda install --force-reinstall pywin32
    Otherwise: {pip} --force-reinstall pywin32
  source: pywin32's README

- code: missing-system-library
  examples: |
    OSError: [WinError 126] The specified module could not be found. Error loading "C:\env\torch\lib\<<fbgemm.dll" or one of its>> dependencies.
  line: WinError 126
  unlike: 'OSError: [WinError 126] Error loading "C:\env\torch\lib\shm.dll" or one of its dependencies.'
  cause: >-
    torch's fbgemm.dll needs a DLL that Windows lacks. In torch 2.4.0 that is an OpenMP library which its wheel left
    out; otherwise it is the Visual C++ run-time.
  fix: |
    If this is torch 2.4.0: {pin:torch>=2.4.1}{if:not torch>=2.4.1}
    winget install Microsoft.VCRedist.2015+.x64
  source: pytorch/pytorch thread 131662

- code: abi-mismatch
  examples: |
    ImportError: DLL load failed: %1 <<is not a valid Win32 application>>.
    ImportError: DLL load failed while importing ops: %1 <<不是有效的 Win32 应用程序>>。
  line: DLL load failed
  unlike: 'OSError: %1 is not a valid Win32 application'
  cause: A library is damaged, or is 32-bit beside a 64-bit Python, as when another copy of it comes first on PATH.
  fix: |
    Take other Pythons and other copies of that library out of PATH, and install the package again with a 64-bit Python.
  source: Windows' loader

- code: missing-system-library
  examples: |
    ImportError: <<DLL load failed while importing cv2>>: The specified module could not be found.
    import cv2 ¶ ImportError: <<DLL load failed>>: The specified module could not be found.
  unlike: 'ImportError: DLL load failed while importing _C: The specified module could not be found.'
  unless: importing (?!cv2)|paging file|页面文件
  of: cv2
  cause: OpenCV needs the Visual C++ run-time libraries or the Media Feature Pack, and Windows lacks one.
  fix: |
    winget install Microsoft.VCRedist.2015+.x64
    Or: python -m pip uninstall -y opencv-python && {pip} --force-reinstall --no-deps opencv-python-headless
  source: Windows' loader

- code: missing-cuda-library
  examples: |
    OSError: <<[WinError 126]>> Error loading "C:\env\lib\site-packages\torch\lib\cudnn_adv_infer64_8.dll" or one of its dependencies.
    OSError: <<[WinError 127]>> Error loading "C:\env\lib\site-packages\torch\lib\cublas64_11.dll" or one of its dependencies.
  unlike: 'OSError: [WinError 126] Error loading "C:\env\lib\site-packages\torch\lib\fbgemm.dll" or one of its dependencies.'
  after: .{0,400}?\b(?P<library>(?:cu|nv|caffe2_(?:nv|\w*gpu)|\w*_cuda)[\w-]*\.dll)
  cause: >-
    torch cannot load {library}. Another CUDA's DLL on PATH hides one of its own, or it was installed without its CUDA
    libraries.
  fix: 'Take other CUDA folders out of PATH. If that does not help: {reinstall_torch}'
  source: Windows' loader

- code: missing-system-library
  examples: |
    OSError: <<[WinError 126]>> The specified module could not be found. Error loading "C:\env\torch\lib\fbgemm.dll"
    OSError: <<[WinError 182]>> The operating system cannot run %1. Error loading "C:\env\torch\lib\shm.dll"
    OSError: <<[WinError 1114]>> A dynamic link library (DLL) initialization routine failed. Error loading "C:\env\torch\lib\c10.dll"
    <<Microsoft Visual C++ Redistributable is not installed>>, this may lead to the DLL load failure.
    ImportError: <<DLL load failed while importing onnx>>runtime_pybind11_state: A dynamic link library (DLL) initialization routine failed.
    ImportError: <<DLL load failed while importing _imaging>>: The specified module could not be found.
    ImportError: <<DLL load failed while importing _multiarray>>_umath: The specified module could not be found.
    ImportError: <<DLL load failed while importing _ssl>>: The specified module could not be found.
  unlike: 'OSError: [WinError 1455] The paging file is too small for this operation to complete.'
  cause: >-
    Windows cannot load a library that this package needs. Most often the Visual C++ run-time is missing or old.
  fix: |
    winget install Microsoft.VCRedist.2015+.x64
    If that does not help, activate the environment before running, and reinstall the package.
  source: Windows' loader

# "The specified module could not be found", which Windows says in the user's language. The sixth is what is
# left of the Chinese in a log that was saved as GBK.
- code: missing-system-library
  examples: |
    File "C:\env\site-packages\torch\__init__.py", line 81, in <module> ¶ ImportError: <<DLL load failed>>: The specified module could not be found.
  unlike: 'File "C:\env\site-packages\mmcv\ops\nms.py", line 8, in <module> ¶ ImportError: DLL load failed: The specified module could not be found.'
  unless: paging file|页面文件
  of: torch
  cause: Windows cannot load a library that torch needs. Most often the Visual C++ run-time is missing or old.
  fix: |
    winget install Microsoft.VCRedist.2015+.x64
    If that does not help: {reinstall_torch}
  source: Windows' loader

- code: missing-cuda-library
  examples: |
    ImportError: <<DLL load failed>> while importing _C: The specified module could not be found.
  unlike: 'ImportError: DLL load failed while importing _C: The specified procedure could not be found.'
  after: .{0,80}?(?:specified module|指定的模块|指定されたモジュール|모듈|angegebene Modul|\u05b8.{0,4}\u0123|module sp|m.dulo especificado)
  cause: >-
    {package:The extension} needs a DLL that is not there. As a rule it is one of CUDA's or torch's, because it was
    compiled for another CUDA or torch than the installed one, or was imported before torch.
  fix: |
    {rebuild}
    If you import its compiled module yourself, import torch first.
  source: Windows' loader

- code: abi-mismatch
  examples: |
    ImportError: <<DLL load failed>> while importing _C: The specified procedure could not be found.
  unlike: 'ImportError: DLL load failed: The paging file is too small for this operation to complete.'
  unless: paging file|页面文件
  cause: >-
    {package:The extension} was compiled for another torch than the installed one, and needs code that this torch does
    not have.
  fix: '{rebuild}'
  source: Windows' loader

- code: abi-mismatch
  examples: |
    ImportError: <<Python version mismatch: module was compiled for Python>> 3.8, but the interpreter version is incompatible: 3.9.7
    ImportError: <<dynamic module does not define module export function>> (PyInit__C)
    ImportError: /w/_ext.so: <<undefined symbol: _Py>>_ZeroStruct
    ImportError: /w/_ext.so: <<undefined symbol: Py>>CMethod_New
  unlike: 'Python version: 3.9.7'
  cause: '{package:The extension} was compiled for another Python than the one that runs it.'
  fix: '{rebuild}'
  source: pybind11 and the dynamic loader

- code: abi-mismatch
  examples: |
    OSError: <<[WinError 193]>> %1 is not a valid Win32 application. Error loading "C:\env\torch\lib\c10.dll"
  unlike: 'File "subprocess.py", line 9, in _execute_child ¶ OSError: [WinError 193] %1 is not a valid Win32 application'
  lacks: [_execute_child]
  cause: A library is damaged, or is 32-bit beside a 64-bit Python, as when it comes from another Python's folders.
  fix: Make a fresh environment with a 64-bit Python, unset PYTHONPATH, and install again there.
  source: Windows' loader

- code: missing-system-library
  examples: |
    pyglet.canvas.xlib.<<NoSuchDisplayException>>: Cannot connect to "None"
    ImportError: ('<<Unable to load EGL library>>', 'EGL: no such file', 'EGL', None)
    ImportError: ('<<Unable to load OpenGL library>>', 'OSMesa: no such file', 'OSMesa', None)
    ValueError: <<Failed to initialize Pyglet window>> with an OpenGL >= 3+ context.
    ValueError: The renderer <<requires OpenGL 3>>+!
    RuntimeError: <<OpenGL 4.4 or later is required>>
    Exception: (standalone) <<XOpenDisplay: cannot open display>>
    OpenGL.error.GLError: GLError(err = 12289, <<baseOperation = egl>>Initialize)
    RuntimeError: <<eglInitialize() failed>>
    Major opcode of failed request: 152 (GLX) ¶ Minor opcode of failed request: 24 (<<X_GLXCreate>>NewContext)
    libGL error: <<failed to load driver: swrast>>
    <<GLXBadFBConfig>>
    ImportError: <<Library "GLU" not found>>.
    pyglet.gl.ContextException: <<Could not create GL context>>
    GLFW Error: <<Failed to initialize GLFW>>
    ValueError: <<Invalid device ID (0)>>
    libEGL warning: <<MESA-LOADER: failed to open swrast>>
    OSError: ('<<EGL: cannot open shared object file>>: No such file or directory', 'EGL', None)
    GLFW Error: GLX: <<Failed to find a suitable GLXFBConfig>>
    [Open3D WARNING] <<Failed to create window>>
    vis.get_render_option().point_size = 2 ¶ AttributeError: '<<NoneType' object has no attribute 'point_size'>>
  unlike: Loaded the OpenGL library
  cause: The renderer needs OpenGL, and there is no display here, or no library for drawing without one.
  fix: |
    sudo apt-get install libegl1 libgl1 libglu1-mesa libosmesa6 && export PYOPENGL_PLATFORM=egl  # or osmesa, with no GPU
    For a program that must have a window, run it under: xvfb-run -a
    On Windows or a Mac, remove the line that sets PYOPENGL_PLATFORM.
  source: pyglet and PyOpenGL

- code: package-version-conflict
  examples: |
    ImportError: cannot import name '<<OSMesaCreateContextAttribs>>' from 'OpenGL.osmesa'
  unlike: context = OSMesaCreateContextAttribs(attributes, None)
  before: import name
  cause: pyrender pins a PyOpenGL that lacks this call.
  fix: '{pip} --upgrade pyopengl'
  source: pyrender

- code: missing-system-library
  examples: |
    _tkinter.TclError: <<no display name and no $DISPLAY>> environment variable
    qt.qpa.xcb: <<could not connect to display>>
    qt.qpa.plugin: <<Could not find the Qt platform plugin>> "xcb" in ""
    demo.py: <<cannot connect to X server>>
    <<Unable to init server: Could not connect>>: Connection refused
    Gtk-WARNING **: <<cannot open display>>:
    X  <<Error of failed request>>:  BadWindow (invalid Window parameter)
    GLFW Error: X11: <<The DISPLAY environment variable is missing>>
  unlike: DISPLAY=:0
  lacks: [X_GLXCreate, GLXBadFBConfig]
  cause: The program opens a window, and there is no display here that it can use.
  fix: |
    Save pictures instead of showing them (demo.py --output). For matplotlib: {export:MPLBACKEND=Agg}
  source: Tk and Qt

- code: missing-system-library
  examples: |
    ImportError: /w/ops/_C.so: <<failed to map segment from shared object>>
  unlike: The segment was mapped.
  cause: >-
    The system would not load the library. Its disk is mounted noexec, or the process has reached a limit on its memory.
  fix: |
    See the disk's options with findmnt -T on that path, and move the environment or TMPDIR to a disk without noexec.
    Otherwise raise ulimit -v, or ask the cluster for more memory.
  source: the dynamic loader

- code: missing-system-library
  examples: |
    ImportError: /usr/lib/x86_64-linux-gnu/libQt5Core.so.5: version `Qt_5.15' <<not found (required by>> /env/ops.so)
    ImportError: /env/lib/libgnutls.so.30: symbol mpn_copyi, version HOGWEED_6 <<not defined in file lib>>hogweed.so.6 with link time reference
    libp11-kit.so.0: undefined symbol: <<ffi_type_pointer, version LIBFFI>>_BASE_7.0
  rank: guess
  unlike: The file was not found.
  cause: >-
    Two libraries were loaded together in versions that do not fit. As a rule one is the system's and the other conda's
    or a wheel's.
  fix: |
    unset LD_LIBRARY_PATH
    If that does not help, take the package and that library from one source, such as conda-forge.
  source: the dynamic loader

- code: missing-system-library
  examples: |
    OSError: <<cannot load library>> 'pango-1.0-0': cannot open shared object file
    OSError: <<Could not find lib>>spatialindex_c library file
    OSError: <<no library called>> "cairo-2" was found
  line: OSError
  after: (?:lib)?(?P<name>(?!rary|geos)[a-z]{3,30})
  rank: guess
  unlike: Could not find library books.
  cause: The package is a wrapper round the system's library {name}, which is not installed.
  fix: |
    Install it from the system's packages (see apt-cache search {name}), or take the Python package from conda-forge, which brings it.
  source: ctypes and cffi

- code: missing-cuda-library
  examples: |
    (PreconditionNotMet) <<Cannot load cudnn shared library>>. Cannot invoke method cudnnGetVersion.
    The third-party dynamic library (libcudnn.so) <<that Paddle depends on is not configured correctly>>.
  unlike: Loaded the cudnn shared library.
  cause: Paddle does not find cuDNN or another CUDA library. It looks on the library path, and not among torch's.
  fix: |
    Install the cuDNN of Paddle's CUDA, and add its lib folder to LD_LIBRARY_PATH. Or take Paddle's CPU build: {pip} paddlepaddle
  source: Paddle

- code: missing-system-library
  examples: |
    libomp.dylib: cannot load 'libomp.dylib' (<<load command 0x80000034 is unknown>>)
    ops.so (<<which was built for Mac OS X>> 12.0)
  rank: guess
  unlike: The load command is known.
  cause: That library was built for a newer macOS than this one.
  fix: Update macOS, or take an earlier release of the package.
  source: dyld

- code: missing-system-library
  severity: warning
  rank: guess
  examples: |
    FileNotFoundError: <<Could not find module>> 'C:\env\lib\site-packages\app\core.dll' (or one of its dependencies).
  after: .{0,300}?(?P<library>[\w.-]{1,80}\.(?:dll|pyd)) \(or one of
  unless: image Python extension|image\.pyd|geos_c
  unlike: Could not find module docs.
  cause: >-
    Windows cannot load {library}. The file is absent, or a DLL that it needs is, as when it was built for another torch
    or CUDA.
  fix: |
    Install the package that holds it again, in the build for this torch and CUDA, and install the latest Microsoft Visual C++ Redistributable.
  source: ctypes

- code: abi-mismatch
  severity: warning
  rank: guess
  examples: |
    ImportError: /w/fast/core.so: <<undefined symbol>>: solver_init
    ImportError: dlopen(/w/core.so, 2): <<Symbol not found>>: ___addtf3
  line: Error.*\.(?:so|dylib)\b
  unless: libbitsandbytes_cpu
  unlike: The symbol was not found in the table.
  cause: >-
    A compiled library needs code that is not there. It was built against another version of one of its libraries, or
    was linked without that one.
  fix: |
    Build it again in this environment, with nothing foreign in LD_LIBRARY_PATH, or take it and its libraries from one source.
  source: the dynamic loader
