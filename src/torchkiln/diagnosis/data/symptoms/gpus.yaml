# Finding the GPU, and running code on it.

- code: gpu-arch-unsupported
  examples: |
    NVIDIA GeForce RTX 5090 with CUDA capability sm_120 <<is not compatible with the current PyTorch>> installation.
    Found GPU0 GeForce GT 730 which is of cuda capability 3.0. PyTorch <<no longer supports this GPU>> because it is too old.
    <<Minimum and Maximum cuda capability supported>> by this version of PyTorch is (7.0) - (12.0)
    Found GPU0 Tesla P100 <<which is of compute capability (CC)>> 6.0.
    Found GPU0 GeForce RTX 2080 which <<requires CUDA_VERSION >=>> 9000 for optimal performance
    The <<current PyTorch install supports CUDA capabilities>> sm_50 sm_60 sm_70.
  unlike: This checkpoint is not compatible with the current model.
  package: torch
  suspect: [architectures]
  cause: |
    This torch has no kernels for the GPU.
    The GPU's compute capability is {gpu_capability}.
  fix: '{torch_for_gpu}'
  source: torch.cuda

- code: gpu-arch-unsupported
  notice: true
  examples: |
    [WARNING]your gpu arch (8, 9) <<isn't compiled in prebuilt>>, may cause invalid device function.
  unlike: The kernels are compiled in prebuilt wheels.
  cause: This spconv was compiled for other GPUs than this one.
  fix: Uninstall spconv and cumm, and install the spconv-cuXYZ of a CUDA that knows this GPU.
  source: spconv; open-mmlab/mmcv thread 3304

- code: gpu-arch-unsupported
  examples: |
    ValueError: <<Unknown CUDA arch>> (8.6) or GPU not supported
  unlike: 'ValueError: Unknown arch resnet51'
  after: \(\d+\.\d(?:\+PTX)?\)
  cause: This torch is older than the GPU architecture that it is asked to build for.
  fix: |
    {torch_for_gpu}
    Or name an architecture that it knows, in TORCH_CUDA_ARCH_LIST, with +PTX after it.
  source: torch.utils.cpp_extension

- code: arch-list-empty
  examples: |
    ValueError: <<Unknown CUDA arch>> (sm_86) or GPU not supported
  unlike: 'ValueError: Unknown CUDA arch (8.6) or GPU not supported'
  after: (?!\(\d+\.\d(?:\+PTX)?\))
  cause: >-
    TORCH_CUDA_ARCH_LIST holds something that torch cannot read. It takes capabilities with a dot, between semicolons.
  fix: '{export:{arch_list}}'
  source: torch.utils.cpp_extension

- code: gpu-arch-unsupported
  examples: |
    RuntimeError: <<FlashAttention only supports Ampere GPUs or newer>>.
    FATAL: <<FlashAttention requires building with sm version>> sm80-sm90
    RuntimeError: <<Expected is_sm>>80 || is_sm90 to be true, but got false.
    RuntimeError: <<Expected is_sm>>90 || is_sm8x || is_sm75 to be true, but got false.
    RuntimeError: <<FlashAttention backward for head dim>> > 64 requires A100 or H100 GPUs
  unlike: FlashAttention only support fp16 and bf16 data type
  cause: >-
    This flash-attn has no kernels for this GPU. It needs compute capability 8.0 or later, and a release also refuses
    GPUs that came out after it.
  fix: |
    Use torch's own attention: attn_implementation="sdpa", or torch.nn.functional.scaled_dot_product_attention.
    If the GPU is newer than the release, as an RTX 50 may be, take a later flash-attn that was built for it.
  source: flash-attn

- code: gpu-arch-unsupported
  examples: |
    CUDA error (/src/xformers/third_party/<<flash-attention/hopper/flash_>>fwd_launch_template.h:167): no kernel image is available for execution on the device
    CUDA error (/src/<<flash-attention/hopper/flash_>>fwd_launch_template.h:188): invalid argument
    CUDA error (C:/a/<<flash-attention/hopper\flash_>>fwd_launch_template.h:188): invalid argument
  before: CUDA error \(\S*
  after: '\S+\): (?:no kernel image|invalid argument)'
  unlike: Compiling flash-attention/hopper/flash_api.cpp
  cause: >-
    A kernel of FlashAttention 3, which is only for Hopper GPUs, was started on another. Some releases of xformers
    choose it on an RTX 50.
  fix: |
    Take a later xformers, with the torch that it needs. Or uninstall xformers or FlashAttention 3, so that the code uses torch's own attention.
  source: the trackers of xformers and vLLM

- code: gpu-arch-unsupported
  examples: |
    error in deformable_im2col: <<no kernel image is available>> for execution on the device
    RuntimeError: <<cuda runtime error (48)>> : unrecognized error code at mmdet/ops/roi_align/src/kernel.cu:140
    RuntimeError: <<cuda runtime error (209)>> : unrecognized error code at mmdet/ops/nms/src/kernel.cu:103
    File "/env/site-packages/mmcv/ops/nms.py", line 28, in forward ¶ RuntimeError: CUDA error: <<no kernel image is available>> for execution
  unlike: 'File "/env/site-packages/torch/nn/functional.py", line 9, in relu ¶ RuntimeError: CUDA error: no kernel image is available for execution'
  when: [in-extension]
  lacks: [is not compatible with the current PyTorch, current PyTorch install supports]
  suspect: [architectures]
  cause: '{package:The extension} was compiled for other GPUs than this one.'
  fix: |
    {rebuild:{arch_list_here}}
    Build where this GPU is visible, or put its compute capability in TORCH_CUDA_ARCH_LIST.{if:not gpu}
  source: the CUDA runtime; detectron2's INSTALL.md

- code: gpu-arch-unsupported
  examples: |
    RuntimeError: CUDA error: <<no kernel image is available>> for execution on the device
    Every operator ends in a <<no kernel image error>>
    Each run gives <<no kernel image errors>>
    Search for `<<cudaErrorNoKernelImageForDevice>>' in the CUDA runtime's documentation
    RuntimeError: <<cuda runtime error (48)>> : unrecognized error code
    RuntimeError: <<cuda runtime error (209)>> : unrecognized error code
    CUDADriverError: <<CUDA_ERROR_NO_BINARY_FOR_GPU>>
    RuntimeError: <<CUDA error: device kernel image is invalid>>
    RuntimeError: CUDA error: <<a PTX JIT compilation failed>>
    RuntimeError: CUDA error: <<CUBLAS_STATUS_ARCH_MISMATCH>> when calling cublasSgemm
    RuntimeError: cuDNN error: <<CUDNN_STATUS_ARCH_MISMATCH>>
  unlike: No kernel image was found in /boot.
  lacks: [is not compatible with the current PyTorch, current PyTorch install supports]
  package: torch
  suspect: [architectures]
  cause: torch, torchvision or an extension has no kernels for this GPU's architecture.
  fix: |
    {torch_for_gpu}
    If torch itself computes on this GPU, rebuild the extension with TORCH_CUDA_ARCH_LIST set to the GPU's capability.
  source: the CUDA runtime

- code: gpu-arch-unsupported
  examples: |
    RuntimeError: nvrtc: error: <<invalid value for --gpu-architecture>> (-arch)
    nvrtc: error: <<invalid value for -gpu-architecture>> (-arch)
  unlike: nvcc --gpu-architecture=sm_86 a.cu
  suspect: [runtime_compiler]
  cause: torch's run-time compiler, nvrtc, is older than this GPU, so TorchScript's fused operations fail.
  fix: '{past_nvrtc}'
  source: nvrtc; pytorch/pytorch thread 87595

- code: gpu-arch-unsupported
  examples: |
    RuntimeError: Found Tesla P100 which is <<too old to be supported by the triton GPU compiler>>
  unlike: Compiled by the triton GPU compiler
  cause: torch.compile makes its GPU kernels with Triton, which does not support this GPU.
  fix: 'Run without compiling: {export:TORCHDYNAMO_DISABLE=1}'
  source: torch._inductor

- code: gpu-arch-unsupported
  examples: |
    RuntimeError: <<HIP error: invalid device function>>
    "<<hipErrorNoBinaryForGpu>>: Unable to find code object for all current devices!"
  unlike: 'RuntimeError: HIP error: out of memory'
  cause: This ROCm build of torch has no kernels for this AMD GPU.
  fix: |
    Have it use those of the nearest supported one: export HSA_OVERRIDE_GFX_VERSION=10.3.0  # for RDNA 2; 11.0.0 for RDNA 3
  source: the HIP runtime

- code: gpu-arch-unsupported
  examples: |
    File "/env/site-packages/torch/nn/functional.py", line 9, in relu ¶ RuntimeError: CUDA error: <<invalid device function>>
  of: torch
  unlike: 'RuntimeError: CUDA error: invalid device function (ROIAlign_forward_cuda at ROIAlign_cuda.cu:361)'
  confirm: [extension_cuda]
  suspect: [architectures]
  cause: >-
    One of torch's own kernels does not run, as a rule because this torch has none for the GPU. CUDA reports errors
    late, so it may also be an extension's kernel, compiled with another CUDA than torch's.
  fix: |
    {torch_for_gpu}
    Then build any extensions again, with the toolkit of that CUDA.
  source: the CUDA runtime

- code: cuda-mismatch
  examples: |
    RuntimeError: CUDA error: <<invalid device function>> (ROIAlign_forward_cuda at ROIAlign_cuda.cu:361)
    RuntimeError: <<cuda runtime error (98)>> : unrecognized error code
    RuntimeError: <<cuda runtime error (8)>> : unrecognized error code
  unlike: 'RuntimeError: CUDA error: invalid device ordinal'
  confirm: [extension_cuda]
  suspect: [architectures]
  cause: >-
    {package:The extension} was compiled with another CUDA than torch's. Less often, it has no kernels for this GPU.
  fix: |
    {toolkit}
    {rebuild:{arch_list_here}}
  source: the CUDA runtime; detectron2's INSTALL.md

- code: cuda-mismatch
  examples: |
    RuntimeError: <<cuDNN version incompatibility>>: PyTorch was compiled against (8, 9, 2) but found runtime version (8, 6, 0).
    RuntimeError: <<cuDNN version mismatch>>: PyTorch was compiled against 7102 but linked against 7604
    Looks like your <<LD_LIBRARY_PATH contains incompatible version of cudnn>>.
    RuntimeError: [enforce fail at common_cudnn.h:108] <<version_match || backwards_compatible>>_7. cuDNN compiled (7102) and runtime (7005) versions mismatch
    RuntimeError: cuDNN error: <<CUDNN_STATUS_SUBLIBRARY_VERSION_MISMATCH>>
    RuntimeError: cuDNN error: <<CUDNN_STATUS_SUBLIBRARY_LOADING_FAILED>>
    RuntimeError: cuDNN error: <<CUDNN_STATUS_VERSION_MISMATCH>>
  unlike: 'cuDNN version: 8.9.2'
  cause: Another cuDNN than torch's own was loaded, usually from a folder in LD_LIBRARY_PATH.
  fix: |
    unset LD_LIBRARY_PATH  # on Windows, take the other cuDNN out of PATH
    If that does not help, another package replaced torch's cuDNN: {reinstall_torch}
  source: torch.backends.cudnn

- code: torch-without-cuda
  examples: |
    OS: macOS 14.3 (arm64) ¶ AssertionError: <<Torch not compiled with CUDA>> enabled
    OS: macOS 14.3 (arm64) ¶ RuntimeError: <<PyTorch is not linked with support for cuda>> devices
    OS: macOS 14.3 (arm64) ¶ AttributeError: module '<<torch._C' has no attribute '_cuda_>>setDevice'
  unlike: 'AssertionError: Torch not compiled with CUDA enabled'
  when: [mac]
  cause: The code asks for a CUDA GPU, and there is no CUDA for a Mac.
  fix: '{use_the_cpu}'
  source: torch.cuda

- code: torch-without-cuda
  examples: |
    AssertionError: <<Torch not compiled with CUDA>> enabled
    RuntimeError: <<PyTorch is not linked with support for cuda>> devices
    RuntimeError: <<Cannot initialize CUDA without ATen_cuda>> library.
    AttributeError: module '<<torch._C' has no attribute '_cuda_>>setDevice'
    RuntimeError: <<Torch was not compiled with CUDA>>
    AssertionError: <<libcudart functions unavailable>>. It looks like you have a broken build?
    TypeError: <<type torch.cuda.FloatTensor not available>>.
    NotImplementedError: Could not run '<<aten::empty_strided' with arguments from the 'CUDA'>> backend.
    NotImplementedError: Could not run '<<aten::empty.memory_format' with arguments from the 'CUDA'>> backend.
  unlike: "NotImplementedError: Could not run 'aten::empty_strided' with arguments from the 'QuantizedCPU' backend."
  cause: The code asks for a GPU, but this torch is a CPU-only build.
  fix: |
    For an NVIDIA GPU: {torch_for_gpu}
    {use_the_cpu}
  source: torch.cuda

- code: extension-without-cuda
  examples: |
    NotImplementedError: Could not run 'torchvision::nms' <<with arguments from the 'CUDA'>> backend.
  unlike: "NotImplementedError: Could not run 'aten::add' with arguments from the 'CUDA' backend."
  before: Could not run torchvision::[\w.]+
  package: torchvision
  suspect: [extension_without_cuda]
  cause: torchvision is a CPU-only build, beside a torch with CUDA, and was given a tensor on the GPU.
  fix: '{reinstall_cuda_torch}'
  source: torch's dispatcher

- code: extension-without-cuda
  examples: |
    RuntimeError: Detectron2 is <<not compiled with GPU support>>!
    RuntimeError: nms was <<compiled without GPU support>>
    RuntimeError: <<Not compiled with CUDA support>>
    RuntimeError: The kernel was <<compiled without CUDA support>>
    RuntimeError: nms_impl: <<implementation for device cuda>>:0 not found.
    NotImplementedError: Could not run 'detectron2::nms_rotated' <<with arguments from the 'CUDA'>> backend.
  unlike: 'UserWarning: The installed version of bitsandbytes was compiled without GPU support.'
  unless: (?i)bitsandbytes|xformers|could not run .?(?:aten|quantized|_caffe2)|implementation for device cuda\S* (?!not)\w
  suspect: [extension_without_cuda]
  cause: >-
    {package:The extension} was compiled without CUDA, and was given a tensor on the GPU. A build that sees no GPU or no
    toolkit, as in docker build, falls back to the CPU without a word.
  fix: '{rebuild:FORCE_CUDA=1 {arch_list}}'
  source: detectron2, mmcv and pytorch3d

- code: extension-without-cuda
  notice: true
  examples: |
    UserWarning: The installed version of <<bitsandbytes was compiled without GPU support>>.
    RuntimeError: <<CUDA Setup failed despite GPU being available>>.
  unlike: bitsandbytes 0.45.0
  cause: bitsandbytes found none of its libraries for this torch's CUDA.
  fix: |
    {pip} --upgrade bitsandbytes
    Then see what it looks for: python -m bitsandbytes
  source: bitsandbytes

- code: driver-too-old
  examples: |
    RuntimeError: The NVIDIA <<driver on your system is too old>> (found version 11040).
    RuntimeError: CUDA error: CUDA <<driver version is insufficient>> for CUDA runtime version
    RuntimeError: <<cuda runtime error (35)>> : unrecognized error code
    CUDARuntimeError: <<cudaErrorInsufficientDriver>>
    nvidia-container-cli: requirement error: <<unsatisfied condition: cuda>>>=12.4, please update your driver
    nvidia-container-cli: requirement error: <<unsatisfied condition: driver>>>=450
    nvidia-container-cli: requirement error: <<unsatisfied condition: brand>> = tesla
    nvidia-container-cli: <<requirement error: invalid expression>>
    RuntimeError: Error 804: <<forward compatibility was attempted>> on non supported HW
    RuntimeError: CUDA error: the provided PTX was <<compiled with an unsupported toolchain>>.
    RuntimeError: CUDA error: <<API call is not supported in the installed CUDA driver>>
    ERROR: This container <<was built for NVIDIA Driver Release>> 550.54 or later
    RuntimeError: <<Triton Error [CUDA]: device kernel image is invalid>>
  unlike: The driver on your system is up to date.
  after: (?:>=(?P<needed>\d+\.\d))?
  cause: |
    The host's NVIDIA driver is older than this CUDA needs.
    It runs CUDA up to {driver_cuda}.
  fix: '{newer_driver:{needed}}'
  source: torch, the CUDA runtime and libnvidia-container

- code: torch-without-cuda
  examples: |
    torch 2.1.0+cpu ¶ RuntimeError: <<No CUDA GPUs are available>>
    torch 2.1.0+cpu ¶ RuntimeError: Attempting to deserialize object <<on a CUDA device but torch.cuda.is_available() is False>>.
  unlike: 'torch 2.1.0+cu121 ¶ RuntimeError: No CUDA GPUs are available'
  when: [cpu-torch]
  cause: The code or its checkpoint asks for a GPU, but this torch is a CPU-only build.
  fix: |
    {use_the_cpu} Load checkpoints with map_location="cpu".
    For an NVIDIA GPU: {torch_for_gpu}
  source: torch

- code: gpu-not-visible
  examples: |
    RuntimeError: Attempting to deserialize object <<on a CUDA device but torch.cuda.is_available() is False>>.
  unlike: torch.cuda.is_available() is True
  confirm: [driver]
  cause: The checkpoint was saved from a GPU, and torch sees none here.
  fix: |
    To load it on the CPU: torch.load(path, map_location="cpu")
    {show_the_gpu}
  source: torch.load

- code: gpu-not-visible
  examples: |
    Unexpected error from cudaGetDeviceCount(). Did you run some cuda functions? <<Error 2: out of memory>>
  unlike: 'RuntimeError: Error 2: out of memory'
  line: cudaGetDeviceCount
  cause: CUDA failed while counting the GPUs, before it used their memory. That is known under WSL with several GPUs, and under a limit on memory.
  fix: |
    Show it one GPU: {export:CUDA_VISIBLE_DEVICES=0}
    Update the driver and WSL. Elsewhere, lift any limit on address space: ulimit -v unlimited
  source: torch.cuda; pytorch/pytorch thread 150048

- code: gpu-not-visible
  examples: |
    RuntimeError: <<Found no NVIDIA driver>> on your system.
    RuntimeError: <<No CUDA GPUs are available>>
    RuntimeError: cuda runtime error (100) : <<no CUDA-capable device>> is detected
    RuntimeError: <<cuda runtime error (38)>> : unrecognized error code
    CUDARuntimeError: <<cudaErrorNoDevice>>
    CUDADriverError: <<CUDA_ERROR_NO_DEVICE>>
    RuntimeError: <<CUDA driver initialization failed>>, you might not have a CUDA gpu.
    RuntimeError: ProcessGroupNCCL is <<only supported with GPUs, no GPUs found>>!
    WARNING: The <<NVIDIA Driver was not detected>>.
    bash: <<nvidia-smi: command not found>>
    sh: 1: <<nvidia-smi: not found>>
    exec: "<<nvidia-smi": executable file not found>> in $PATH
    <<Command 'nvidia-smi' not found>>, but can be installed with:
    <<No devices were found>>
    RuntimeError: Error 34: <<CUDA driver is a stub library>>
    AssertionError: <<cuda is not available. Please check your installation>>.
    RuntimeError: <<Unexpected error from cudaGetDeviceCount()>>. Error 304: OS call failed
  unlike: 'E tensorflow/stream_executor/cuda/cuda_driver.cc:271] failed call to cuInit: CUDA_ERROR_NO_DEVICE'
  unless: 'tensorflow|stream_executor|cuda_driver\.cc|xla|Error (?:80\d|500|2):'
  confirm: [driver]
  cause: |
    No GPU is visible here: there is no NVIDIA driver, or a container was started without the GPU.{if:not driver}
    There is a driver, but this process gets no GPU from it: the GPU is hidden, or the driver is older than torch's CUDA.{if:driver}
  fix: |
    {show_the_gpu}
    If torch's CUDA is newer than the driver runs: {torch_for_gpu}{if:driver}
    If a build raised this, as in docker build, it needs no GPU after: {export:FORCE_CUDA=1 {arch_list}}{if:not driver}
    {use_the_cpu}
  source: torch, the CUDA runtime and the shell

- code: gpu-not-visible
  examples: |
    RuntimeError: CUDA error: <<invalid device ordinal>>
    AssertionError: <<Invalid device id>>
    ncclInvalidUsage: <<Duplicate GPU detected>> : rank 0 and rank 1 both on CUDA device 1000
    RuntimeError: Attempting to deserialize object on CUDA device 1 <<but torch.cuda.device_count() is>> 1.
  unlike: 'RuntimeError: CUDA error: invalid device function'
  unless: Invalid device ID
  cause: The program asks for a GPU by a number that does not exist here. Visible GPUs are numbered from 0.
  fix: |
    Ask for no more GPUs than `nvidia-smi -L` lists and CUDA_VISIBLE_DEVICES leaves. Load checkpoints with map_location="cpu".
  source: the CUDA runtime and torch

- code: rocm-mixed
  examples: |
    RuntimeError: <<No HIP GPUs are available>>
    RuntimeError: HIP error: <<hipErrorNoDevice>>
  unlike: 'HIP runtime version: N/A'
  cause: This torch is a ROCm build, for AMD's GPUs, and it finds none.
  fix: |
    For an NVIDIA GPU: {torch_for_gpu}
    For an AMD GPU, join the groups video and render, and give a container --device /dev/kfd --device /dev/dri.
  source: torch

- code: device-unsupported
  examples: |
    NotImplementedError: The operator 'aten::index.Tensor' is not currently <<implemented for the MPS device>>.
    NotImplementedError: Could not run 'aten::bitwise_and' <<with arguments from the 'MPS'>> backend.
    RuntimeError: Conv3D <<is not supported on MPS>>
    RuntimeError: <<MPS does not support>> cumsum op with int64 input
    RuntimeError: Currently topk <<on mps works only>> for k<=16
    RuntimeError: Adaptive pool <<MPS: input sizes must be divisible>> by output sizes.
    RuntimeError: nms_impl: <<implementation for device mps>>:0 not found.
    NotImplementedError: Output channels > 65536 <<not supported at the MPS device>>.
    NotImplementedError: Could not run 'aten::empty' <<with arguments from the 'SparseMPS'>> backend.
    TypeError: Operation 'neg_out_mps()' does not support input type 'int64' <<in MPS backend>>.
  unlike: "UserWarning: The operator 'aten::nonzero' is not currently supported on the MPS backend and will fall back to run on the CPU."
  cause: That operator has no kernel for Apple's GPUs (MPS) in these versions.
  fix: |
    Let torch run it on the CPU: export PYTORCH_ENABLE_MPS_FALLBACK=1  # before Python starts
    Or update torch and torchvision, or use the device "cpu" throughout.
  source: torch's MPS backend

- code: device-unsupported
  examples: |
    TypeError: Cannot convert a MPS Tensor to float64 dtype as <<the MPS framework doesn't support>> float64.
    TypeError: Trying to convert Float8_e4m3fn <<to the MPS backend but it does not have support for that dtype>>.
  unlike: The MPS framework supports float32.
  cause: Apple's GPUs (MPS) do not have that data type.
  fix: Convert the tensor first, as with tensor.float(), or use the device "cpu".
  source: torch's MPS backend

- code: device-unsupported
  examples: |
    RuntimeError: <<The MPS backend is supported on MacOS>> 12.3+.
    RuntimeError: <<PyTorch is not linked with support for mps>> devices
    RuntimeError: User specified an <<unsupported autocast device_type>> 'mps'
    RuntimeError: don't know how to restore data location of torch.storage.UntypedStorage (<<tagged with mps>>:0)
    AttributeError: <<module 'torch.mps' has no attribute>> 'current_device'
    The <<Metal Performance Shaders operations encoded on it may not have completed>>.
    MPSNDArray.mm:88: <<failed assertion `[MPS>>NDArrayDescriptor sliceDimension] error
    ValueError: Either you <<do not have an MPS-enabled device>> on this machine or MacOS version is not 12.3+
    RuntimeError: MPS: power op with int64 input is supported <<natively starting from macOS>> 13.2.
    AssertionError: <<Device mps not supported>>
  unlike: 'Is MPS available: True'
  cause: This torch, or this macOS, cannot run that on Apple's GPUs (MPS).
  fix: Use the device "cpu", and load checkpoints with map_location="cpu". Or update macOS, torch and torchvision.
  source: torch's MPS backend; pytorch/pytorch thread 119968

- code: device-unsupported
  examples: |
    RuntimeError: "slow_conv2d_cpu" <<not implemented for 'Half'>>
    RuntimeError: "ms_deform_attn_forward_cuda" <<not implemented for 'BFloat16'>>
    RuntimeError: <<Current CUDA Device does not support bfloat16>>. Please switch dtype to float16.
    ValueError: <<Bfloat16 is only supported on GPUs with>> compute capability of at least 8.0.
  unlike: 'RuntimeError: "log_softmax" not implemented for ''Long'''
  cause: That operator has no kernel for this data type on this device. Half precision on a CPU is the usual case.
  fix: |
    Run it in float32: model.float(), with autocast off. If it should have run on a GPU, check that torch sees one.
  source: torch's dispatcher

- code: device-unsupported
  examples: |
    NotImplementedError: <<Deformable Conv is not supported on CPUs>>!
    RuntimeError: <<Not implemented on the CPU>>
    RuntimeError: roi_pool_forward_impl: <<implementation for device cpu not found>>.
    RuntimeError: <<Not implemented on CPU>>
    NotImplementedError: Could not run 'flash_attn::_flash_attn_forward' <<with arguments from the 'CPU'>> backend.
  unlike: "NotImplementedError: Could not run 'quantized::conv2d.new' with arguments from the 'CPU' backend."
  unless: 'aten::|quantized::'
  cause: That operator of {package:the extension} runs only on a GPU, and was given a tensor on the CPU.
  fix: Move the model and its inputs to a CUDA device, or choose a model without that operator.
  source: detectron2, mmcv and Deformable DETR

- code: device-unsupported
  examples: |
    RuntimeError: <<Distributed package doesn't have NCCL built in>>
  unlike: NCCL version 2.21.5+cuda12.4
  cause: This torch has no NCCL, as on Windows, on a Mac and in CPU-only builds.
  fix: 'Use one GPU, or: torch.distributed.init_process_group(backend="gloo")'
  source: torch.distributed

- code: device-unsupported
  severity: warning
  examples: |
    RuntimeError: <<FlashAttention only support fp16>> and bf16 data type
  unlike: FlashAttention supports fp16 and bf16.
  cause: flash-attn has kernels only for half precision, and was given another data type.
  fix: Load the model with torch_dtype=torch.bfloat16, or run it under torch.autocast.
  source: flash-attn

- code: device-unsupported
  examples: |
    RuntimeError: <<No available kernel. Aborting execution>>.
  unlike: 'Jupyter: no available kernel'
  cause: The code allows only fused attention, and this torch has none for this GPU, system or data type.
  fix: 'Remove the sdp_kernel or sdpa_kernel block round the call, or allow the plain kernel in it: enable_math=True'
  source: torch's scaled_dot_product_attention

- code: gpu-arch-unsupported
  examples: |
    OutOfResources: <<out of resource: shared memory>>, Required: 131072, Hardware limit: 101376.
  unlike: DataLoader's workers are out of shared memory.
  cause: This Triton kernel was tuned for a GPU with more on-chip memory.
  fix: Lower its block sizes or num_stages, or turn off the option that selects Triton's kernels.
  source: Triton

- code: device-unsupported
  examples: |
    Intel MKL FATAL ERROR: This system <<does not meet the minimum requirements for use of the Intel>>(R) Math Kernel Library.
  unlike: This system meets the minimum requirements.
  cause: Intel's MKL does not run on this processor. As a rule, an Intel build of Python is running on Apple silicon.
  fix: 'Make an environment for the processor itself. On a Mac: CONDA_SUBDIR=osx-arm64 conda create -n native python'
  source: MKL; agentmorris/MegaDetector thread 64

- code: rocm-mixed
  examples: |
    OSError: Building PyTorch extensions using <<ROCm and Windows is not supported>>.
  unlike: ROCm is supported on Linux.
  cause: torch found AMD's HIP SDK on this machine, and takes the build for one with ROCm.
  fix: |
    With an NVIDIA GPU, take the HIP SDK out of PATH, and remove the variables ROCM_HOME, ROCM_PATH and HIP_PATH.
  source: torch.utils.cpp_extension
