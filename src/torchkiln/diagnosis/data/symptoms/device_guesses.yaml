# Failures on a GPU, or for want of one, that have several possible causes.
- code: cuda-mismatch
  rank: guess
  examples: |
    detectron2 0.6+cu102 ¶ torch 1.10.0+cu113 ¶ <<Segmentation fault>> (core dumped)
    detectron2 0.6+cu102 ¶ torch 1.10.0+cu113 ¶ RuntimeError: CUDA error: <<CUBLAS_STATUS_>>EXECUTION_FAILED
    detectron2 0.6+cu102 ¶ torch 1.10.0+cu113 ¶ RuntimeError: cuDNN error: <<CUDNN_STATUS_>>EXECUTION_FAILED
    detectron2 0.6+cu102 ¶ torch 1.10.0+cu113 ¶ RuntimeError: CUDA error: an <<illegal memory access>> was encountered
  unlike: detectron2 0.6+cu113 ¶ torch 1.10.0+cu113 ¶ Segmentation fault (core dumped)
  confirm: [extension_torch, extension_cuda, torchvision_pair, architectures]
  source: detectron2's INSTALL.md

- code: cuda-mismatch
  rank: guess
  examples: |
    torch 1.9.0+cu111 ¶ Cuda compilation tools, release 9.1 ¶ RuntimeError: <<Error compiling objects for extension>>
    torch 1.9.0+cu111 ¶ Cuda compilation tools, release 9.1 ¶ error: command '/usr/bin/<<nvcc' failed with exit>> status 1
    torch 1.9.0+cu111 ¶ Cuda compilation tools, release 9.1 ¶ error: command '<<nvcc.exe' failed with exit>> status 1
    torch 1.9.0+cu111 ¶ Cuda compilation tools, release 9.1 ¶ <<ninja: build stopped>>: subcommand failed.
  unlike: 'torch 1.9.0+cu111 ¶ Cuda compilation tools, release 11.3 ¶ RuntimeError: Error compiling objects for extension'
  confirm: [toolkit_cuda]
  suspect: [host_compiler, nvcc_for_gpu]
  source: torch.utils.cpp_extension and setuptools

- code: gpu-not-visible
  severity: warning
  rank: guess
  examples: |
    <<No CUDA runtime is found>>, using CUDA_HOME='/usr/local/cuda'
  unlike: 'CUDA runtime version: No CUDA'
  notice: true
  cause: torch sees no GPU here. An extension that is built now gets no CUDA kernels unless it is told to.
  fix: '{export:FORCE_CUDA=1 {arch_list}}'
  source: torch.utils.cpp_extension

- code: cuda-mismatch
  rank: guess
  examples: |
    RuntimeError: GET was <<unable to find an engine to execute this computation>>
    RuntimeError: cuDNN error: <<CUDNN_STATUS_NOT_INITIALIZED>>
  unlike: 'RuntimeError: cuDNN error: CUDNN_STATUS_BAD_PARAM'
  cause: cuDNN could not start. As a rule another cuDNN hides torch's own, or the GPU's memory is full.
  fix: |
    unset LD_LIBRARY_PATH  # and check with nvidia-smi that memory is free
    If that does not help: {reinstall_torch}
  source: torch's cuDNN backend

- code: gpu-not-visible
  rank: guess
  examples: |
    UserWarning: <<Can't initialize NVML>>
  unlike: 'NVML version: 12.550'
  cause: >-
    torch cannot reach the NVIDIA driver: there is none, or a container was started without the GPU or has lost it.
  fix: '{show_the_gpu}'
  source: torch.cuda

- code: gpu-arch-unsupported
  rank: guess
  examples: |
    RuntimeError: cuFFT error: <<CUFFT_INTERNAL_ERROR>>
    RuntimeError: cublas runtime error : <<the GPU program failed to execute>>
    RuntimeError: <<cuda runtime error (11) : invalid argument>> at THCGeneral.cpp:383
    RuntimeError: CUDA error: <<CUBLAS_STATUS_NOT_SUPPORTED>> when calling `cublasSgemmStridedBatched`
    THCudaCheck FAIL file=THCGeneral.cpp line=405 <<error=11 : invalid argument>>
  unlike: 'RuntimeError: cuFFT error: CUFFT_INVALID_SIZE'
  package: torch
  suspect: [architectures]
  cause: A CUDA library fails on this GPU. As a rule, that is because torch's CUDA is older than the GPU.
  fix: |
    {torch_for_gpu}
    If torch is new enough, another copy of that library hides its own: unset LD_LIBRARY_PATH
  source: cuFFT, cuBLAS and old releases of torch

- code: torch-without-cuda
  rank: guess
  examples: |
    torch 2.1.0+cpu ¶ AssertionError: <<Torch is not able to use GPU>>
    torch 2.1.0+cpu ¶ RuntimeError: <<CUDA is not available>>
    torch 2.1.0+cpu ¶ AssertionError: <<CUDA unavailable>>, invalid device 0 requested
    torch 2.1.0+cpu ¶ ValueError: <<Invalid CUDA 'device=>>0' requested.
  unlike: 'torch 2.1.0+cu121 ¶ RuntimeError: CUDA is not available'
  before: '(?:Error|Exception): .{0,120}|(?:Error|Exception):'
  when: [cpu-torch]
  cause: The code asks for a GPU, but this torch is a CPU-only build.
  fix: |
    For an NVIDIA GPU: {torch_for_gpu}
    {use_the_cpu}
  source: programs' own checks for a GPU

- code: gpu-not-visible
  rank: guess
  examples: |
    AssertionError: <<Torch is not able to use GPU>>
    RuntimeError: <<CUDA is not available>>
    RuntimeError: <<CUDA not available>>
    AssertionError: <<CUDA unavailable>>, invalid device 0 requested
    ValueError: <<Invalid CUDA 'device=>>0' requested.
    RuntimeError: <<No GPU found>>.
    MisconfigurationException: <<No supported gpu backend found>>!
    MisconfigurationException: You requested gpu: [0] <<But your machine only has: []>>
    RuntimeError: <<Cannot access accelerator device when none is available>>.
    ValueError: <<Flash Attention 2 is not available on CPU>>.
    ValueError: Mixed precision training <<can only be used on CUDA devices>>.
    AssertionError: <<CUDA is required for>> AMP training!
    RuntimeError: <<0 active drivers>> ([]). There should only be one.
    RuntimeError: <<No CUDA devices>> found
  unlike: CUDA is not available, so the CPU is used.
  line: Error|Exception|not able to use GPU
  confirm: [driver]
  cause: >-
    The program needs a GPU, and torch sees none: there is no driver, a container was started without the GPU, or torch
    is a CPU-only build. docker build never has a GPU.
  fix: |
    {show_the_gpu}
    If `python -c "import torch; print(torch.version.cuda)"` prints None: {torch_for_gpu}
    In a Dockerfile, skip the check, or move that step to the container's start.
  source: programs' own checks for a GPU; yftzeng/stable-diffusion-webui-docker thread 5

- code: cuda-mismatch
  severity: warning
  rank: guess
  examples: |
    RuntimeError: CUDA error: <<CUBLAS_STATUS_NOT_INITIALIZED>> when calling `cublasCreate(handle)`
    RuntimeError: CUDA error: <<CUBLAS_STATUS_EXECUTION_FAILED>> when calling `cublasSgemm`
    RuntimeError: CUDA error: <<CUBLAS_STATUS_INVALID_VALUE>> when calling `cublasSgemm`
    RuntimeError: cuDNN error: <<CUDNN_STATUS_EXECUTION_FAILED>>
    RuntimeError: cuDNN error: <<CUDNN_STATUS_INTERNAL_ERROR>>
    RuntimeError: cuDNN error: <<CUDNN_STATUS_MAPPING_ERROR>>
    RuntimeError: CUDA error: <<CUBLAS_STATUS_INTERNAL_ERROR>> when calling `cublasSgemm`
    RuntimeError: <<cublas runtime error : library not initialized>>
    RuntimeError: cusolver error: <<CUSOLVER_STATUS_INTERNAL_ERROR>>, when calling `cusolverDnCreate(handle)`
  unlike: 'Assertion `t >= 0 && t < n_classes` failed. ¶ RuntimeError: cuDNN error: CUDNN_STATUS_EXECUTION_FAILED'
  lacks: [device-side assert, '` failed.', n_classes, srcSelectDimSize]
  cause: >-
    A CUDA library failed. torch's CUDA may be older than the GPU, another copy of the library may hide torch's, or the
    GPU is full. An index out of range in the code shows in the same way.
  fix: |
    Run it on the CPU once: a fault in the code then names itself.
    If that works, check free memory with nvidia-smi, and: unset LD_LIBRARY_PATH
    If it still fails: {torch_for_gpu}
  source: cuBLAS, cuDNN and cuSOLVER

- code: device-unsupported
  rank: guess
  examples: |
    NotImplementedError: <<No operator found for>> `memory_efficient_attention_forward` ¶ device=cpu (supported: {'cuda'})
    NotImplementedError: <<No operator found for>> this attention: AttentionOpDispatch(device=device(type='cpu'))
  unlike: 'NotImplementedError: No operator found for this attention: AttentionOpDispatch(device=device(type=''cuda''))'
  mentions: [device=cpu (supported, device(type=cpu]
  cause: xformers runs only on a GPU, and was given tensors on the CPU.
  fix: Move the model and its inputs to a GPU. To run on the CPU, uninstall xformers, so that the code falls back on torch's own attention.
  source: xformers

- code: shm-too-small
  severity: warning
  rank: guess
  examples: |
    RuntimeError: DataLoader worker (pid(s) 25) <<exited unexpectedly>>
    RuntimeError: DataLoader worker (pid 34) <<is killed by signal>>
  unlike: The server exited unexpectedly.
  before: DataLoader worker \(.{1,80}\)
  lacks: [bootstrapping phase, Segmentation fault, 'signal: Aborted']
  cause: A DataLoader worker died. As a rule shared memory or RAM ran out, but a fault in the dataset's code can do it too.
  fix: |
    docker run --shm-size=8g IMAGE  # in a container
    Run once with num_workers=0 (in detectron2: DATALOADER.NUM_WORKERS 0), which shows any fault in the code.
  source: torch's DataLoader; facebookresearch/detectron2 thread 384

- code: shm-too-small
  severity: warning
  rank: guess
  examples: |
    RuntimeError: NCCL error in: ProcessGroupNCCL.cpp:825, <<unhandled system error>>, NCCL version 2.7.8
    <<ncclSystemError>>: System call (socket, malloc, munmap, etc) failed.
  unlike: an unhandled system error in my script
  line: NCCL|nccl
  cause: A system call of NCCL failed. In a container, shared memory has as a rule run out; otherwise it is the network.
  fix: |
    docker run --ipc=host IMAGE  # between machines, also --network=host
    Between machines, name the network card in NCCL_SOCKET_IFNAME.
    To see the call: {export:NCCL_DEBUG=INFO}
  source: NCCL

- code: gpu-not-visible
  severity: warning
  rank: guess
  examples: |
    RuntimeError: NCCL error in: ProcessGroupNCCL.cpp:290, <<unhandled cuda error>>
    <<ncclUnhandledCudaError>>: Call to CUDA function failed.
    RuntimeError: NCCL error in: ProcessGroupNCCL.cpp:825, <<invalid usage, NCCL version>> 2.7.8
  unlike: an unhandled cuda error in my script
  line: NCCL|nccl
  cause: >-
    NCCL could not use one of the GPUs. As a rule there are more processes than visible GPUs, one GPU is full, or
    torch's CUDA does not suit the GPU or the driver.
  fix: |
    Start no more processes than nvidia-smi lists free GPUs. To see the failing call: {export:NCCL_DEBUG=INFO}
    If it fails between GPUs: {export:NCCL_P2P_DISABLE=1}
  source: NCCL

- code: cuda-mismatch
  severity: warning
  rank: guess
  examples: |
    RuntimeError: CUDA error: an <<illegal memory access was encountered>>
    RuntimeError: CUDA error: <<unspecified launch failure>>
    RuntimeError: CUDA error: <<an illegal instruction was encountered>>
    RuntimeError: CUDA error: <<misaligned address>>
  unlike: 'RuntimeError: CUDA error: device-side assert triggered'
  cause: >-
    A kernel read outside its memory. An extension may be built for another CUDA or GPU, or may work only on the current
    device. An index out of range in the code shows in the same way.
  fix: |
    Find the kernel: {export:CUDA_LAUNCH_BLOCKING=1}
    Choose the GPU with CUDA_VISIBLE_DEVICES, not with cuda:1. If it is an extension's kernel, build that again with the toolkit of torch's CUDA.
  source: CUDA

- code: device-unsupported
  severity: warning
  rank: guess
  examples: |
    AssertionError: <<Default process group is not initialized>>
    RuntimeError: <<Default process group has not been initialized>>, please make sure to call init_process_group.
  unlike: The default process group has been initialized.
  cause: The model or script needs distributed training, as SyncBN does, and was started as one plain process.
  fix: |
    In the config, write BN for SyncBN. Or start it through the launcher: torchrun --nproc_per_node=1 SCRIPT
  source: torch.distributed

- code: device-unsupported
  severity: warning
  rank: guess
  examples: |
    RuntimeError: An attempt has been made to start a new process before the current process <<has finished its bootstrapping phase>>.
    File "multiprocessing/reduction.py", line 60, in dump ¶ TypeError: <<cannot pickle 'dict_keys' object>>
  unlike: The process has finished.
  cause: The workers are started afresh, as on Windows and macOS, and this code was written for workers that are forked.
  fix: |
    Load in the main process: num_workers=0
    Or put the script's work under `if __name__ == "__main__":`, and give the dataset only values that can be pickled.
  source: multiprocessing

- code: driver-too-old
  severity: warning
  rank: guess
  examples: |
    RuntimeError: <<CUDA error: operation not supported>>
    RuntimeError: <<CUDA driver error>>: invalid argument
    RuntimeError: <<CUDA error: operation not permitted>>
    RuntimeError: <<CUDA error: API call is not supported>>
  unlike: 'RuntimeError: CUDA error: device-side assert triggered'
  cause: The driver refused a call. It is older than torch's CUDA, or this virtual GPU or WSL does not offer that call.
  fix: |
    Remove PYTORCH_CUDA_ALLOC_CONF if it is set, and load data without pin_memory.
    {newer_driver}
  source: the CUDA driver

- code: device-unsupported
  severity: warning
  rank: guess
  examples: |
    RuntimeError: Placeholder storage has not been allocated <<on MPS device>>
    RuntimeError: Invalid type for <<the MPS backend>>
    RuntimeError: Input type (<<MPSFloatType>>) and weight type (torch.FloatTensor) should be the same
  unlike: Running on MPS device
  line: Error
  cause: The code does not run as it is on Apple's GPUs (MPS). As a rule it leaves a tensor on the CPU, because it expects CUDA.
  fix: Move the model and all its inputs to "mps", or use the device "cpu".
  source: torch's MPS backend

- code: gpu-not-visible
  severity: warning
  rank: guess
  notice: true
  examples: |
    TS Home: /env ¶ <<Number of GPUs: 0>>
  unlike: 'Number of GPUs: 01'
  cause: The server sees no GPU, and runs on the CPU.
  fix: '{show_the_gpu}'
  source: TorchServe

- code: extension-without-cuda
  rank: guess
  examples: |
    ImportError: NATTEN <<was not built with CUDA>>
    RuntimeError: The operator <<was built without CUDA>>
    RuntimeError: kaolin <<is not compiled with CUDA>>
  unlike: It was not built with CUDA in mind.
  line: Error
  cause: '{package:The extension} was compiled without CUDA, as happens when its build sees no GPU or no toolkit.'
  fix: '{rebuild:FORCE_CUDA=1}'
  source: extensions' own checks

- code: torch-compile-failed
  rank: guess
  examples: |
    RuntimeError: <<Global alloc not supported yet>>
    RuntimeError: <<The following operation failed in the TorchScript interpreter>>. ¶ RuntimeError: nvrtc: failed
  unlike: 'RuntimeError: The following operation failed in the TorchScript interpreter. ¶ RuntimeError: shapes differ'
  mentions: [Global alloc not, nvrtc, default_program, fuser]
  cause: TorchScript could not compile a fused kernel for a scripted function. The same function runs without it.
  fix: 'Turn TorchScript off: {export:PYTORCH_JIT=0}'
  source: torch's JIT; facebookresearch/Mask2Former

- code: extension-without-cuda
  rank: guess
  examples: |
    AttributeError: 'module' <<object has no attribute>> 'roi_pooling_forward_cuda'
  unlike: "AttributeError: 'list' object has no attribute 'is_cuda'"
  before: 'AttributeError: module'
  after: (?P<name>\w+_(?:forward|backward)_(?:cuda|gpu)|nms_cuda)\b
  cause: The compiled module has no {name}. As a rule its build saw no GPU or no toolkit, and left the CUDA part out.
  fix: '{rebuild:FORCE_CUDA=1}'
  source: extensions' build scripts

- code: extension-without-cuda
  severity: warning
  rank: guess
  examples: |
    PythonDispatcher: <<registered at>> PythonFallbackKernel.cpp:158 [backend fallback]
  unlike: The operator is registered at import.
  line: ^PythonDispatcher.*\[backend fallback\]
  lacks: [Could not run]
  cause: >-
    This is the end of a message that an operator has no kernel for the tensor's device. Its first line is not in the
    text. Most often torchvision is a CPU-only build, beside a torch with CUDA.
  fix: |
    Give doctor the line that starts with "Could not run".
    If it names torchvision: {reinstall_cuda_torch}
  source: torch's dispatcher

- code: cuda-mismatch
  severity: warning
  rank: guess
  examples: |
    RuntimeError: cuDNN error: <<CUDNN_STATUS_NOT_SUPPORTED>>. This error may appear if you passed in a non-contiguous input.
    RuntimeError: cuDNN error: <<CUDNN_STATUS_BAD_PARAM>>
  unlike: 'cuDNN status: ready'
  cause: cuDNN refused a call. The tensor may be too large, empty or not contiguous, or this cuDNN has a fault.
  fix: |
    Try a smaller batch, and .contiguous() on the input. To see whether cuDNN is at fault: torch.backends.cudnn.enabled = False
    If it is: {newest_torch}
  source: cuDNN

- code: torch-compile-failed
  severity: warning
  rank: guess
  examples: |
    RuntimeError: <<Triton Error [CUDA]>>: invalid argument
    RuntimeError: <<Internal Triton PTX codegen error>>
    triton.runtime.errors.<<PTXASError>>: PTXAS error
  unlike: Triton is ready.
  cause: A Triton kernel does not compile or start. As a rule this Triton does not suit the GPU or the driver.
  fix: 'Take the Triton that the project names, or a torch for this GPU with its own Triton: {torch_for_gpu}'
  source: Triton

- code: cuda-mismatch
  severity: warning
  rank: guess
  examples: |
    AttributeError: 'DeepSpeedCPUAdam' object has no <<attribute 'ds_opt_adam'>>
  unlike: 'AttributeError: ''Adam'' object has no attribute ''opt'''
  cause: >-
    DeepSpeed could not compile its optimizer. The reason stands earlier in the log; as a rule nvcc is not of torch's
    CUDA.
  fix: '{toolkit}'
  source: DeepSpeed

- code: device-unsupported
  severity: warning
  rank: guess
  examples: |
    UserWarning: 1<<Torch was not compiled with flash attention>>.
    RuntimeError: <<USE_FLASH_ATTENTION was not enabled for build>>.
  notice: true
  unlike: Compiled with flash attention.
  cause: This build of torch has no flash attention of its own, as those for Windows have none.
  fix: |
    Let torch choose another kernel: remove any sdp_kernel or sdpa_kernel that allows only that one. As a warning it does no harm.
  source: torch

- code: device-unsupported
  severity: warning
  rank: guess
  examples: |
    ValueError: Model <<does not support Flash Attention 2>>.0 yet.
  unlike: Model supports Flash Attention 2.
  cause: In the installed transformers, this model cannot use flash-attn.
  fix: Load it with attn_implementation="sdpa" or "eager", or take the transformers that the model names.
  source: transformers

- code: device-unsupported
  severity: warning
  rank: guess
  examples: |
    RuntimeError: <<expected scalar type Long but found Int>> ¶ C:\env\site-packages\torch
    IndexError: <<tensors used as indices must be long>>, byte or bool tensors ¶ C:\env\site-packages\torch
  when: [windows]
  unlike: 'RuntimeError: expected scalar type Long but found Int'
  cause: On Windows, NumPy before 2 makes 32-bit integers, where code from Linux expects 64.
  fix: At that line, call .long() on the indices or labels.
  source: NumPy

- code: extension-without-cuda
  severity: warning
  rank: guess
  examples: |
    cuobjdump info : File '/env/site-packages/detectron2/_C.so' <<does not contain device code>>
  notice: true
  lacks: [sys.platform]
  unlike: The file contains device code.
  cause: '{package:The extension} was compiled without CUDA. That matters only if its operators are to run on a GPU.'
  fix: '{rebuild:FORCE_CUDA=1 {arch_list}}'
  source: cuobjdump

- code: cuda-mismatch
  severity: warning
  rank: guess
  examples: |
    RuntimeError: CuDNN error: <<CUDNN_STATUS_SUCCESS>>
  line: (?i:cudnn error)
  unlike: status == CUDNN_STATUS_SUCCESS
  cause: An early torch reports this where its cuDNN does not know the GPU.
  fix: |
    {torch_for_gpu}
    Or, as a stopgap: torch.backends.cudnn.enabled = False
  source: torch 0.4; xingyizhou/CenterNet thread 356
