# Processes that ran out of memory, of shared memory or of GPU memory.

- code: shm-too-small
  examples: |
    It is possible that dataloader's workers are <<out of shared memory>>.
    This might be caused by <<insufficient shared memory>> (shm).
    RuntimeError: DataLoader worker (pid 47) is <<killed by signal: Bus error>>.
    ERROR: <<Unexpected bus error encountered in worker>>.
    RuntimeError: <<unable to write to file </torch_>>118_2919342081_3>: No space left on device (28)
    RuntimeError: <<unable to allocate shared memory>>(shm) for file </torch_9_1_0>
    NCCL WARN <<Error while creating shared memory segment>> /dev/shm/nccl-a
    RuntimeError: <<unable to open shared memory object>> </torch_9_1> in read-write mode
    RuntimeError: <<Couldn't open shared file mapping>>: <torch_9_1>, error code: <1455>
    <<Bus error (core dumped)>>
    NCCL WARN Error: <<failed to extend /dev/shm>>/nccl-a to 9637892 bytes
    <</dev/shm: No space left>> on device
    RuntimeError: <<unable to resize file </torch_>>9_1> to the right size
  unlike: 'RuntimeError: unable to open shared memory object </torch_9_1> in read-write mode: Too many open files (24)'
  unless: Too many open files|triton|available on the GPU
  cause: >-
    Shared memory ran out. DataLoader's workers pass their batches through /dev/shm, of which a container gets little by
    default.
  fix: |
    docker run --shm-size=8g IMAGE  # or --ipc=host
    Or load in the main process: num_workers=0 (in detectron2: DATALOADER.NUM_WORKERS 0)
  source: torch's DataLoader and NCCL

- code: shm-too-small
  examples: |
    sl = self._semlock = _multiprocessing.SemLock( ¶ OSError: [Errno 28] <<No space left on device>>
  unlike: "OSError: [Errno 28] No space left on device: 'output/model_final.pth'"
  before: (?:SemLock|multiprocessing.(?:synchronize|shared_memory)).{0,200}
  cause: Shared memory ran out, so Python cannot make the locks that its worker processes need.
  fix: 'docker run --shm-size=8g IMAGE  # or --ipc=host'
  source: multiprocessing

- code: out-of-memory
  examples: |
    torch.OutOfMemoryError: <<CUDA out of memory>>. Tried to allocate 1.2 GiB
    RuntimeError: <<CUDA error: out of memory>>
    CUDADriverError: <<CUDA_ERROR_OUT_OF_MEMORY>>
    RuntimeError: CUDA error: <<CUBLAS_STATUS_ALLOC_FAILED>> when calling `cublasCreate(handle)`
    RuntimeError: cuDNN error: <<CUDNN_STATUS_ALLOC_FAILED>>
    RuntimeError: <<cuda runtime error (2) : out of memory>>
    RuntimeError: <<MPS backend out of memory>> (MPS allocated: 17.2 GB)
    torch.OutOfMemoryError: <<HIP out of memory>>.
    torch.<<OutOfMemoryError: Allocation on device>>
    MemoryError: std::bad_alloc: <<cudaErrorMemoryAllocation>>
    NCCL WARN <<Cuda failure 'out of memory'>>
    RuntimeError: <<Unable to find a valid cuDNN algorithm to run convolution>>
    RuntimeError: CUDA <<Error 2: out of memory>>
  unlike: Attempting to copy inputs of <function pairwise_iou> to CPU due to CUDA OOM
  cause: The GPU's memory ran out.
  fix: |
    Use a smaller batch or smaller pictures (in detectron2: SOLVER.IMS_PER_BATCH and INPUT.MAX_SIZE_TRAIN), and predict under torch.no_grad().
    Run nvidia-smi to see whether another process holds the memory.
  source: torch and the CUDA libraries

- code: out-of-memory
  examples: |
    RuntimeError: [enforce fail at context_gpu.cu:415] error == cudaSuccess. 2 vs 0: <<out of memory>>
    RuntimeError: Triton Error [CUDA]: <<out of memory>>
  unlike: 'catastrophic error: out of memory in a.cu'
  before: (?:cudaSuccess|cudaMalloc|THCudaCheck|\[CUDA\]|CUDA (?:error|failure)).{0,200}
  cause: The GPU's memory ran out.
  fix: |
    Use a smaller batch or smaller pictures.
    Run nvidia-smi to see whether another process holds the memory.
  source: Caffe2, Triton and extensions; facebookresearch/Detectron thread 812

- code: out-of-memory
  examples: |
    c++: fatal error: <<Killed signal terminated program>> cc1plus
    g++: internal compiler error: <<Killed (program cc1plus)>>
    nvcc error   : 'cicc' <<died due to signal 9>> (Kill signal)
    <<virtual memory exhausted>>: Cannot allocate memory
    <<cc1plus: out of memory>> allocating 65536 bytes
    a.cu(1): fatal error <<C1060>>: compiler is out of heap space
    <<catastrophic error: out of memory>>
  unlike: "nvcc error   : 'cicc' died due to signal 11 (Invalid memory reference)"
  cause: The compiler was killed for want of memory, since ninja runs one for each core.
  fix: '{export:MAX_JOBS=1}'
  source: gcc, nvcc and MSVC

- code: out-of-memory
  rank: effect
  examples: |
    OSError: <<[WinError 1455]>> Error loading "torch\lib\caffe2_detectron_ops_gpu.dll"
    ImportError: DLL load failed: The <<paging file is too small>> for this operation to complete.
  unlike: 'OSError: [WinError 145] The directory is not empty'
  cause: Windows ran out of memory to commit. Each DataLoader worker loads torch's libraries again.
  fix: Use fewer workers (num_workers=0), or make the paging file larger.
  source: Windows

# The shell's "Killed" often follows the last output on its line. The word in a sentence does not count.
- code: cuda-mismatch
  examples: |
    detectron2 0.6+cu102 ¶ torch 1.10.0+cu113 ¶ terminate called after throwing an instance of '<<std::bad_alloc>>'
  unlike: "terminate called after throwing an instance of 'std::bad_alloc'"
  confirm: [extension_torch, extension_cuda, torchvision_pair]
  source: an extension that was compiled for another torch often fails in this way as it is imported

- code: out-of-memory
  rank: effect
  examples: |
    RuntimeError: DataLoader worker (pid 812) is <<killed by signal: Killed>>.
  unlike: 'RuntimeError: DataLoader worker (pid 812) is killed by signal: Terminated.'
  cause: A DataLoader worker was killed for want of memory.
  fix: |
    Use fewer workers: num_workers=2 (in detectron2: DATALOADER.NUM_WORKERS 2)
    Give it more memory: docker run --memory 16g, or the memory setting of Docker Desktop or WSL.
  source: torch's DataLoader

- code: out-of-memory
  rank: effect
  examples: |
    <<Killed>>
    job.sh: line 31: 6521 <<Killed>> singularity exec app.sif python train.py
    |████████| 881.9 MB 12.1 MB/s eta 0:00:01<<Killed>>
  unlike: I killed the job after an hour, because the loss stayed flat.
  line: 'Killed(?:: 9)?[\s.`''")]*$|\d+: +\d+ Killed |Killed(?:\s{2,}\S|\s+(?:python|pip|\S*/|CUDA_))|(?:zsh:|^\[\d+\][ +-]+\d+) +killed|^`*killed`*$'
  cause: |
    The process was killed, as a rule for want of memory.
    pip was running. It holds a whole wheel in memory to cache it, and torch's is large.{if:pip}
    A compiler was running, and ninja starts one for each core.{if:compiling}
    Mask R-CNN pastes each detection into a mask of the picture's full size.{if:masks}
    For a {picture} picture, each mask takes {mask_size}.{if:masks}
  fix: |
    Repeat the install with --no-cache-dir.{if:pip}
    {export:MAX_JOBS=1}{if:compiling}
    Shrink the picture, or keep fewer detections: box_detections_per_img=20 in torchvision, TEST.DETECTIONS_PER_IMAGE 20 in detectron2.{if:masks}
    Give it more memory: docker run --memory 16g, or the memory setting of Docker Desktop or WSL.
    If it was running Mask R-CNN on a large picture, shrink the picture or lower box_detections_per_img.{if:unknown-work}
  source: the shell

- code: out-of-memory
  rank: effect
  examples: |
    ERROR: process "/bin/sh -c python a.py" did not complete successfully: <<exit code: 137>>
    The command '/bin/sh -c python a.py' returned a <<non-zero code: 137>>
    Process finished with <<exit code 137>>
    app exited <<with code 137>>
    Command returned non-zero <<exit status 137>>.
    Job failed, <<exit status: 137>>
    <<Exited (137)>> 2 minutes ago
    <<exitcode  : -9>> (pid: 812)
    process 0 terminated with <<exit code -9>>
    Command errored out with <<exit code: -9>>
    traceback : <<Signal 9 (SIGKILL)>> received by PID 812
    process 0 terminated with <<signal SIGKILL>>
    Command died with <<Signals.SIGKILL>>: 9.
    Process finished (interrupted by <<signal 9: SIGKILL>>)
    slurmstepd: error: Detected 1 <<oom-kill>> event(s)
    slurmstepd: error: Detected 1 <<oom_kill>> event
    kernel: <<Out of memory: Kill>>ed process 812 (python)
    "<<OOMKilled>>": true,
    RuntimeError: <<DefaultCPUAllocator: can't allocate memory>>: you tried to allocate 8069120000 bytes.
    RuntimeError: <<DefaultCPUAllocator: not enough memory>>
    OSError: [Errno 12] <<Cannot allocate memory>>
    terminate called after throwing an instance of '<<std::bad_alloc>>'
    numpy.core._exceptions._Array<<MemoryError>>: Unable to allocate 7.5 GiB for an array
    Your session crashed <<after using all available RAM>>.
  unlike: '"OOMKilled": false,'
  unless: (?i:memory\W+error)|OOMKilled\W+false|\bexcept |OutOfMemoryError|oom[-_]kill(?:[-_]disable|\W+0\b)
  cause: |
    The process ran out of memory, or was killed for it.
    pip was running. It holds a whole wheel in memory to cache it, and torch's is large.{if:pip}
    A compiler was running, and ninja starts one for each core.{if:compiling}
    Mask R-CNN pastes each detection into a mask of the picture's full size.{if:masks}
    For a {picture} picture, each mask takes {mask_size}.{if:masks}
  fix: |
    Repeat the install with --no-cache-dir.{if:pip}
    {export:MAX_JOBS=1}{if:compiling}
    Shrink the picture, or keep fewer detections: box_detections_per_img=20 in torchvision, TEST.DETECTIONS_PER_IMAGE 20 in detectron2.{if:masks}
    Give it more memory: docker run --memory 16g, or the memory setting of Docker Desktop or WSL.
    If it was running Mask R-CNN on a large picture, shrink the picture or lower box_detections_per_img.{if:unknown-work}
  source: Docker, Kubernetes, Slurm, torchrun, the kernel and Python

- code: disk-full
  rank: effect
  examples: |
    ERROR: Could not install packages due to an OSError: [Errno 28] <<No space left on device>>
  unlike: "OSError: [Errno 28] No space left on device: 'output/model_final.pth'"
  before: (?:install packages|fatal error).{0,120}
  cause: >-
    The disk, or the temporary folder, filled up during the install. torch with CUDA takes several gigabytes, twice over
    while it is unpacked.
  fix: Free some space, or point TMPDIR at a larger disk, and repeat the install with --no-cache-dir.
  source: pip

- code: process-limit
  examples: |
    RuntimeError: <<received 0 items of ancdata>>
    RuntimeError: <<Too many open files. Communication with the workers>> is no longer possible.
    RuntimeError: unable to open shared memory object </torch_9_1> <<in read-write mode: Too many open files>> (24)
  unlike: "OSError: [Errno 24] Too many open files: 'log.txt'"
  cause: DataLoader's workers pass each tensor as an open file, and the process may open no more.
  fix: |
    ulimit -n 65535
    Or, in the code: torch.multiprocessing.set_sharing_strategy("file_system")
  source: torch's DataLoader

- code: process-limit
  examples: |
    OpenBLAS blas_thread_init: <<pthread_create failed>> for thread 1 of 16: Operation not permitted
  unlike: 'pthread_create failed for thread 1 of 16: Resource temporarily unavailable'
  after: .{0,60}not permitted
  cause: The container may not start threads, because an old Docker refuses the system call that a newer glibc uses.
  fix: Update Docker to 20.10.10 or later, or take an image of an older system.
  source: OpenBLAS

- code: process-limit
  examples: |
    File "/env/site-packages/torch/distributed/rendezvous.py", line 9, in handler ¶ RuntimeError: <<Address already in use>>
    DistNetworkError: <<The server socket has failed to listen>> on any local network address.
  unlike: 'File "server.py", line 9, in main ¶ OSError: [Errno 98] Address already in use'
  mentions: [rendezvous, init_process_group, TCPStore, server socket has failed]
  cause: The port on which the training processes meet is taken, as a rule by another run or what is left of one.
  fix: End that run, or take another port, with --master_port (in detectron2, --dist-url auto; in OpenMMLab's scripts, PORT).
  source: torch.distributed

- code: out-of-memory
  examples: |
    RuntimeError: <<Invalid buffer size>>: 104.25 GB
  after: ': [\d.]+ Gi?B'
  unlike: 'Invalid buffer size: 0'
  cause: One tensor is larger than Apple's GPU (MPS) can hold.
  fix: Use a smaller picture or batch, or the device "cpu".
  source: torch's MPS backend
