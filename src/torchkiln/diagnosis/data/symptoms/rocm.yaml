# torch on AMD's GPUs.
- code: gpu-arch-unsupported
  examples: |
    <<rocBLAS error: Cannot read>> /env/torch/lib/rocblas/library/TensileLibrary.dat: Illegal seek
    <<rocblaslt error: Cannot read>> "TensileLibrary_lazy_gfx1101.dat"
    RuntimeError: CUDA error: <<HIPBLAS_STATUS_NOT_SUPPORTED>> when calling hipblasLtMatmul
    RuntimeError: <<Attempting to use hipBLASLt on a unsupported architecture>>!
  unlike: rocBLAS is ready.
  cause: The matrix library in this ROCm build of torch has no kernels for this AMD GPU.
  fix: |
    export TORCH_BLAS_PREFER_HIPBLASLT=0
    If it still fails, use the kernels of the nearest supported GPU: export HSA_OVERRIDE_GFX_VERSION=10.3.0  # for RDNA 2; 11.0.0 for RDNA 3
  source: rocBLAS and hipBLASLt; Comfy-Org/ComfyUI thread 3698

- code: install-not-permitted
  examples: |
    MIOpen Error: sqlite_db.cpp:227: <<Internal error while accessing SQLite database>>: disk I/O error
  mentions: [MIOpen]
  unlike: Opened the SQLite database.
  cause: MIOpen cannot write its cache of kernels, as on a network disk or a read-only home folder.
  fix: export MIOPEN_USER_DB_PATH=/tmp/miopen MIOPEN_CUSTOM_CACHE_DIR=/tmp/miopen
  source: MIOpen

- code: rocm-mixed
  severity: warning
  rank: guess
  examples: |
    RuntimeError: <<miopenStatus>>UnknownError
    MIOpen Error: hipoc_program.cpp:286: <<Code object build failed>>.
    RuntimeError: <<HIP error: hipErrorLaunchFailure>>
    RuntimeError: HIP Function Failed (kernel_launch_hip.hpp,51) <<shared object initialization failed>>
    <<HSA_STATUS_ERROR>>_INVALID_ISA: The instruction set architecture is invalid.
    <<Memory access fault by GPU node>>-1
  unlike: MIOpen is ready.
  cause: >-
    A ROCm library failed. As a rule torch was built for another ROCm than the system's, or does not support this GPU.
  fix: |
    Take the torch from PyTorch's index for the ROCm that is installed, build any extensions again, and delete ~/.cache/miopen.
    For a GPU that ROCm does not list, set HSA_OVERRIDE_GFX_VERSION to the nearest that it does.
  source: the HIP runtime and MIOpen

- code: toolkit-missing
  examples: |
    OSError: <<ROCM_HOME environment variable is not set>>.
  unlike: export ROCM_HOME=/opt/rocm
  cause: This torch is a ROCm build, and compiling an extension for it needs ROCm's own toolkit.
  fix: |
    With an AMD GPU, install ROCm, and: export ROCM_HOME=/opt/rocm
    With an NVIDIA GPU, take a CUDA build: {torch_for_gpu}
  source: torch.utils.cpp_extension
