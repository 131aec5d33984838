# Code that meets another system, user or Python than it was written for.

- code: device-unsupported
  examples: |
    AttributeError: module 'signal' <<has no attribute>> 'SIGKILL'
    AttributeError: module 'os' <<has no attribute>> 'getuid'
  unlike: "AttributeError: module 'os' has no attribute 'joinpath'"
  before: module (?:os|signal)
  after: (?P<name>SIG(?:KILL|USR\d|HUP|ALRM|QUIT)|gete?uid|fork|uname|setsid|sched_getaffinity|killpg)\b
  cause: The code uses {name}, which Linux has and this system does not.
  fix: Run it on Linux, in WSL or in a container. Or remove that call, or update the package that makes it.
  source: Python

- code: checkpoint-path
  examples: |
    NotImplementedError: <<cannot instantiate 'PosixPath'>> on your system
    NotImplementedError: <<cannot instantiate 'WindowsPath'>> on your system
  unlike: PosixPath('/data')
  cause: The checkpoint holds a path object of the system that saved it, which this system cannot make.
  fix: 'Before loading, on Windows: pathlib.PosixPath = pathlib.WindowsPath. On Linux, the other way round.'
  source: pathlib

- code: device-unsupported
  severity: warning
  rank: guess
  examples: |
    ForkingPickler(file, protocol).dump(obj) ¶ <<BrokenPipeError>>: [Errno 32] Broken pipe
    ForkingPickler(file, protocol).dump(obj) ¶ AttributeError: <<Can't pickle local object>> 'main.<locals>.<lambda>'
    ForkingPickler(file, protocol).dump(obj) ¶ _pickle.<<PicklingError>>: Can't pickle <function <lambda>>
    File "multiprocessing/spawn.py", line 9, in spawn_main ¶ EOFError: <<Ran out of input>>
  unlike: 'BrokenPipeError: [Errno 32] Broken pipe'
  mentions: [ForkingPickler, spawn_main, popen_spawn]
  cause: The workers are started afresh, as on Windows and macOS, and this code was written for workers that are forked.
  fix: |
    Load in the main process: num_workers=0
    Or put the script's work under `if __name__ == "__main__":`, and give the dataset only values that can be pickled.
  source: multiprocessing

- code: device-unsupported
  severity: warning
  examples: |
    RuntimeError: <<Cannot re-initialize CUDA in forked subprocess>>.
    RuntimeError: <<CUDA error: initialization error>>
    RuntimeError: <<cuda runtime error (3) : initialization error>>
  unlike: CUDA was initialized.
  cause: As a rule, a process that had used CUDA was forked, as by a DataLoader or a web server, and CUDA does not survive that.
  fix: |
    Keep the dataset's tensors on the CPU, or load the model after the fork. Or: torch.multiprocessing.set_start_method("spawn")
    If nothing forks, check that nvidia-smi works.
  source: torch.cuda

- code: install-not-permitted
  examples: |
    OSError: [Errno 30] <<Read-only file system>>: '/home/app/.cache'
    PermissionError: [Errno 13] <<Permission denied>>: '/.cache'
  unlike: "PermissionError: [Errno 13] Permission denied: 'output/log.txt'"
  after: ': \S*(?:/\.(?:cache|torch|config|local|triton|insightface)|/home/sbx_user|/nonexistent|_cache\b)'
  cause: A library keeps its downloads under the home folder, which this user cannot write to, as in many containers.
  fix: '{export:HOME=/tmp XDG_CACHE_HOME=/tmp/cache TORCH_HOME=/tmp/torch FVCORE_CACHE=/tmp/iopath HF_HOME=/tmp/hf}'
  source: torch.hub, iopath and huggingface_hub

- code: install-not-permitted
  examples: |
    KeyError: '<<getpwuid(): uid not found>>: 1000'
    RuntimeError: cannot cache function 'shear': <<no locator available for file>> '/env/utils.py'
  unlike: uid=1000(app)
  cause: The container runs as a user that has no name or home in it, so libraries find no place for their caches.
  fix: '{export:USER=app HOME=/tmp NUMBA_CACHE_DIR=/tmp/numba}'
  source: Python's getpass, and Numba

- code: process-limit
  rank: effect
  examples: |
    libgomp: <<Thread creation failed>>: Resource temporarily unavailable
    RuntimeError: <<can't start new thread>>
    OpenBLAS blas_thread_init: <<RLIMIT_NPROC>> 4096 current, 4096 max
  unlike: Started a new thread.
  cause: The process may start no more threads. It has reached a limit, or an old Docker refuses the call.
  fix: |
    Use fewer workers, and: {export:OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1}
    In a container, update Docker, and raise --pids-limit.
  source: libgomp, OpenBLAS and Python

- code: process-limit
  severity: warning
  rank: guess
  examples: |
    OSError: [Errno 24] <<Too many open files>>
  unlike: There are too many open files in my editor.
  line: Err
  cause: The process may open no more files. A DataLoader's workers hold one for each tensor that is kept.
  fix: 'ulimit -n 65535. Or, in the program: torch.multiprocessing.set_sharing_strategy("file_system")'
  source: the kernel

- code: broken-install
  examples: |
    Fatal Python error: init_fs_encoding: <<failed to get the Python codec of the filesystem encoding>>
    ModuleNotFoundError: <<No module named 'encodings'>>
    AssertionError: <<SRE module mismatch>>
  unlike: import encodings
  cause: Python does not find its own library, or finds that of another Python.
  fix: Remove the variables PYTHONHOME and PYTHONPATH. If the environment was moved or copied, make it again.
  source: Python

- code: missing-system-library
  examples: |
    <<Intel MKL FATAL ERROR>>: Cannot load libmkl_avx2.so or libmkl_def.so.
    <<Intel oneMKL FATAL ERROR>>: Cannot load mkl_intel_thread.2.dll.
  unlike: Intel MKL 2021.4
  cause: MKL does not find its own parts. Its files are of two versions, or another MKL is on the library path.
  fix: Make a fresh environment, and take NumPy and torch from one source, either conda or pip.
  source: MKL

- code: device-unsupported
  severity: warning
  rank: guess
  examples: |
    UnicodeDecodeError: 'gbk' <<codec can't decode>> byte 0x80 in position 3
    UnicodeEncodeError: 'charmap' <<codec can't encode>> character
  unlike: "UnicodeDecodeError: 'utf-8' codec can't decode byte 0x80 in position 0"
  before: gbk|charmap|cp9\d\d|ascii
  cause: Python reads and writes text in this system's own encoding, and the code takes it to be UTF-8.
  fix: '{export:PYTHONUTF8=1}'
  source: Python

- code: device-unsupported
  examples: |
    NotImplementedError: <<A UTF-8 locale is required>>. Got ANSI_X3.4-1968
  unlike: The locale is UTF-8.
  cause: A CUDA library has reset the process's locale, and Colab then refuses to run shell commands.
  fix: 'In a cell: import locale; locale.getpreferredencoding = lambda *_: "UTF-8"'
  source: Colab

- code: removed-api
  severity: warning
  rank: guess
  examples: |
    SyntaxError: <<Missing parentheses in call to 'print'>>.
    NameError: <<name 'unicode' is not defined>>
    NameError: <<name 'xrange' is not defined>>
    NameError: <<name 'basestring' is not defined>>
  unlike: "NameError: name 'range_of' is not defined"
  cause: This code was written for Python 2.
  fix: Take a release or fork of it for Python 3. Or write print(...), str for unicode and basestring, and range for xrange.
  source: Python

- code: gpu-not-visible
  examples: |
    RuntimeError: CUDA error: <<uncorrectable ECC error>> encountered
    RuntimeError: CUDA error: <<uncorrectable NVLink error>> detected during the execution
  unlike: Volatile Uncorr. ECC
  cause: The GPU reports a fault in its hardware.
  fix: Use another GPU, with CUDA_VISIBLE_DEVICES. Restart the machine, and if it comes back, have the card checked.
  source: the CUDA runtime

- code: device-unsupported
  examples: |
    RuntimeError: CUDA error: <<the launch timed out and was terminated>>
  unlike: The launch was terminated.
  cause: This GPU also drives a screen, so the system stops any kernel that runs for more than a few seconds.
  fix: Use a smaller batch, or a GPU without a screen. On Windows, raise TdrDelay in the registry.
  source: the CUDA runtime

- code: gpu-arch-unsupported
  rank: effect
  examples: |
    RuntimeError: CUDA error: <<too many resources requested for launch>>
    RuntimeError: cuda runtime error (7) : <<too many resources requested for launch>>
  unlike: Too many resources were requested.
  cause: A kernel asks for more threads or registers than this GPU has, as on a Jetson or an old card.
  fix: In the extension's source, halve the threads per block (CUDA_NUM_THREADS or THREADS_PER_BLOCK), and build it again.
  source: the CUDA runtime

- code: gpu-arch-unsupported
  examples: |
    'sm_120' <<is not a recognized processor for this target>> (ignoring processor)
  unlike: "'znver9' is not a recognized processor for this target"
  before: sm_\d+a?
  cause: The Triton that came with this torch is older than the GPU.
  fix: |
    {newest_torch}
    Or run without compiling: {export:TORCHDYNAMO_DISABLE=1}
  source: Triton's LLVM

- code: gpu-arch-unsupported
  examples: |
    OSError: <<Could not find compatible tinycudann extension>> for compute capability 86.
  unlike: Found tinycudann
  package: tinycudann
  cause: tinycudann was compiled for another GPU, or its compiled part does not load.
  fix: Set TCNN_CUDA_ARCHITECTURES to the number in the message, and install it again with --no-build-isolation --no-cache-dir.
  source: tiny-cuda-nn

- code: torch-compile-failed
  severity: warning
  rank: guess
  examples: |
    torch._dynamo.exc.<<BackendCompilerFailed>>: backend='inductor' raised:
    torch._inductor.exc.<<InductorError>>: CppCompileError
    <<torch._dynamo.exc.Unsupported>>: call_function
    torch._dynamo.exc.<<InternalTorchDynamoError>>: no attribute
    NotImplementedError: no type ¶ <<from user code:>> ¶ File "model.py", line 9, in forward
    <<Triton compilation failed>>: triton_poi_fused_0
    triton.compiler.errors.<<CompilationError: at>> 12:4:
    RuntimeError: <<PassManager::run failed>>
  lacks: ["InternalTorchDynamoError: NameError"]
  unlike: torch.compile took 20 s
  cause: >-
    torch.compile or Triton failed. They need a C compiler, the Triton that belongs to this torch and a GPU that it
    knows, and older releases cannot compile all code.
  fix: |
    Run without compiling: {export:TORCHDYNAMO_DISABLE=1}
    If that works, keep it, or take a later torch with its own Triton: {newest_torch}
  source: torch.compile and Triton

- code: package-version-conflict
  examples: |
    RuntimeError: <<Unrecognized CachingAllocator option>>: expandable_segments
  unlike: PYTORCH_CUDA_ALLOC_CONF=expandable_segments:True
  cause: PYTORCH_CUDA_ALLOC_CONF holds an option that this torch does not know, or is misspelt.
  fix: Remove that variable, or write it as OPTION:VALUE with an option that this torch has.
  source: torch's allocator

- code: out-of-memory
  rank: guess
  examples: |
    RuntimeError: <<NVML_SUCCESS == r INTERNAL ASSERT FAILED>> at "CUDACachingAllocator.cpp":830
  unlike: NVML_SUCCESS
  cause: As a rule the GPU's memory ran out, and torch failed while reporting that, as it does on MIG slices and Jetsons.
  fix: Use a smaller batch or smaller pictures, or a larger slice of the GPU.
  source: torch's allocator

- code: gpu-not-visible
  rank: effect
  examples: |
    RuntimeError: <<device >= 0 && device < num_gpus>> INTERNAL ASSERT FAILED
  unlike: device >= 0
  cause: CUDA_VISIBLE_DEVICES was changed after torch had counted the GPUs.
  fix: Set it in the shell, or before the first import of torch.
  source: torch.cuda

- code: gpu-not-visible
  severity: warning
  rank: guess
  notice: true
  examples: |
    >>> <<torch.cuda.is_available()>> ¶ False
    In the container, <<torch.cuda.is_available()>> returns False.
  unlike: 'torch.cuda.is_available() ¶ True'
  after: \)?:? ?(?:always |still )?(?:returns? |returned |returning |is |gives |prints |shows |=+>? ?|-+> ?)?False\b
  confirm: [driver]
  cause: torch sees no GPU. It is a CPU-only build, its CUDA is newer than the driver, or a container was started without the GPU.
  fix: |
    {show_the_gpu}
    If nvidia-smi works: {torch_for_gpu}
  source: people's own checks

- code: package-version-conflict
  severity: warning
  rank: guess
  examples: |
    File "/env/site-packages/colorama/ansitowin32.py", line 59, in closed ¶ ValueError: <<underlying buffer has been detached>>
  unlike: 'File "log.py", line 5, in write ¶ ValueError: underlying buffer has been detached'
  frame: colorama
  lacks: [Failed building wheel, failed with exit, Command errored out]
  cause: An old colorama touches a closed stream while Python exits. It does no harm, so any real error stands above it.
  fix: '{pip} --upgrade colorama'
  source: colorama

- code: device-unsupported
  examples: |
    RuntimeError: <<MAGMA library not found in compilation>>. Please rebuild with MAGMA.
    RuntimeError: fft: <<ATen not compiled with MKL support>>
    RuntimeError: <<LAPACK library not found in compilation>>
    RuntimeError: Calling torch.linalg.eig on a CUDA tensor <<requires compiling PyTorch with MAGMA>>.
  unlike: Compiled with MKL support.
  cause: >-
    This build of torch lacks a maths library that the operation needs, as builds from source and for Jetsons may.
  fix: |
    Run that operation on the other device, or in NumPy.
    Or take an official build: {reinstall_torch}
  source: torch

- code: device-unsupported
  examples: |
    RuntimeError: Didn't find engine for operation quantized::conv2d_prepack <<NoQEngine>>
    RuntimeError: <<quantized engine FBGEMM is not supported>>
  unlike: The quantized engine is qnnpack.
  cause: torch's default engine for quantized models needs an x86 processor with AVX2.
  fix: 'Before the model is loaded: torch.backends.quantized.engine = "qnnpack"'
  source: torch

- code: package-version-conflict
  examples: |
    RuntimeError: Expected one of cpu, cuda, hip device type <<at start of device string: mps>>
  unlike: 'RuntimeError: Expected one of cpu, cuda device type at start of device string: gpu'
  cause: torch knows Apple's GPUs from 1.12 on, and an older one is installed.
  fix: |
    {pin:torch>=1.12}
    Or use the device "cpu".
  source: torch

- code: disk-full
  severity: warning
  rank: guess
  examples: |
    OSError: [Errno 28] <<No space left on device>>
    RuntimeError: [enforce fail at inline_container.cc:337] . <<unexpected pos>> 1000 vs 900
    RuntimeError: <<PytorchStreamWriter failed writing file>> data/1: file write failed
  line: Errno 28|inline_container|StreamWriter
  lacks: [SemLock]
  unlike: Token at unexpected pos 3
  cause: A file could not be written to its end. As a rule its disk is full.
  fix: |
    See which is full: df -h. Free some space, or write elsewhere. If it is /dev/shm: docker run --shm-size=8g IMAGE
  source: Linux and torch.save

- code: device-unsupported
  examples: |
    portalocker.exceptions.LockException: [Errno 37] <<No locks available>>
    fcntl.flock(file, flags) ¶ OSError: [Errno 38] <<Function not implemented>>
  mentions: [flock, lockf, locks available, filelock]
  unlike: The function is not implemented.
  cause: This file system cannot lock files, as some network file systems cannot.
  fix: |
    Put the cache on a local disk: {export:FVCORE_CACHE=/tmp/fvcore HF_HOME=/tmp/huggingface TORCH_EXTENSIONS_DIR=/tmp/extensions}
  source: portalocker and filelock

- code: torch-without-cuda
  examples: |
    RuntimeError: <<Tried to instantiate dummy base class>> Stream
  unlike: Tried to instantiate a class.
  cause: The code uses a class of torch.cuda, and this torch is a CPU-only build.
  fix: |
    For an NVIDIA GPU: {torch_for_gpu}{if:not mac}
    On the CPU, remove that call.
  source: torch.cuda

- code: device-unsupported
  severity: warning
  rank: guess
  examples: |
    [W NNPACK.cpp:64] <<Could not initialize NNPACK>>! Reason: Unsupported hardware.
  unlike: NNPACK is ready.
  cause: >-
    This processor lacks instructions that one of torch's CPU libraries uses. torch goes on without it, so this is
    harmless.
  fix: Nothing is needed. If the program fails, the reason is another line.
  source: torch
