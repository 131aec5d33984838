# Containers that never get the GPU, or lose it, and drivers in a broken state.

- code: gpu-not-visible
  examples: |
    Error: setting up CDI devices: <<unresolvable CDI devices>> nvidia.com/gpu=all
    docker: Error response from daemon: <<failed to discover GPU vendor from CDI>>: no known GPU vendor found
    Error: <<CDI device injection failed>>: failed to stat CDI host device "/dev/nvidia-uvm"
    Error: setting up CDI devices: failed to inject devices: <<failed to stat CDI host device>> "/dev/dri/renderD129"
  unlike: INFO[0000] Generated CDI spec with version 0.8.0
  cause: >-
    The container engine finds no CDI specification for the GPU, or one from before the driver was last updated.
  fix: |
    With the NVIDIA Container Toolkit installed: sudo nvidia-ctk cdi generate --output=/etc/cdi/nvidia.yaml
    Then check that `nvidia-ctk cdi list` shows the GPU.
  source: Podman and Docker

- code: gpu-not-visible
  examples: |
    docker: Error response from daemon: <<could not select device driver>> "" with capabilities: [[gpu]].
    docker: Error response from daemon: <<Unknown runtime specified nvidia>>.
    docker: Error response from daemon: <<unknown or invalid runtime name: nvidia>>.
    exec: "<<nvidia-container-runtime-hook": executable file not found>> in $PATH
    fork/exec /usr/bin/<<nvidia-container-runtime: no such file>> or directory
    exec: "<<nvidia-container-runtime": executable file not found>> in $PATH
    failed to get sandbox runtime: <<no runtime for "nvidia" is configured>>
  unlike: 'Runtimes: io.containerd.runc.v2 nvidia runc'
  cause: >-
    The container engine cannot pass a GPU on: the NVIDIA Container Toolkit is not installed, or the engine does not
    know of it.
  fix: |
    With a working nvidia-smi, and NVIDIA's apt repository added:
    sudo apt-get install nvidia-container-toolkit && sudo nvidia-ctk runtime configure --runtime=docker && sudo systemctl restart docker
  source: Docker and containerd

- code: gpu-not-visible
  examples: |
    <<nvidia-container-cli: mount error>>: file creation failed: /merged/usr/lib/x86_64-linux-gnu/libnvidia-ml.so.1: file exists: unknown.
  unlike: 'nvidia-container-cli: mount error: failed to add device rules: bpf_prog_query(BPF_CGROUP_DEVICE) failed'
  after: .{0,300}file exists
  cause: The image holds copies of the driver's libraries, where the container toolkit wants to mount the host's.
  fix: |
    Remove them in the Dockerfile: RUN rm -f /usr/lib/x86_64-linux-gnu/libnvidia-*.so* /usr/lib/x86_64-linux-gnu/libcuda.so*
    Build with runc as the default runtime, so that they do not get in again.
  source: libnvidia-container; NVIDIA/nvidia-docker threads 1551 and 1699

- code: gpu-not-visible
  examples: |
    nvidia-container-cli: mount error: <<failed to add device rules>>: bpf_prog_query(BPF_CGROUP_DEVICE) failed: operation not permitted
    nvidia-container-cli: container error: <<cgroup subsystem devices not found>>: unknown.
  unlike: 'systemd[1]: cgroup compatibility translation between legacy and unified hierarchy settings activated.'
  cause: >-
    The container toolkit may not set the GPU's cgroup rules, as in a rootless or nested container, or it is too old for
    cgroup v2.
  fix: |
    Update nvidia-container-toolkit. For a rootless engine: sudo nvidia-ctk config --set nvidia-container-cli.no-cgroups --in-place
  source: libnvidia-container

- code: gpu-not-visible
  examples: |
    Failed to initialize NVML: <<Driver/library version mismatch>>
    RuntimeError: Unexpected error from cudaGetDeviceCount(). Error 803: system has <<unsupported display driver / cuda driver combination>>
    NVRM: <<API mismatch: the client has the version>> 550.90.07, but this kernel module has the version 550.54.15
  unlike: 'NVRM version: NVIDIA UNIX x86_64 Kernel Module  550.90.07'
  cause: >-
    The driver's libraries and its kernel module are of two versions. As a rule the driver was updated, and the kernel
    still runs the old one.
  fix: |
    sudo reboot
    If that does not help, another libcuda hides the driver's: take any cuda/compat folder out of LD_LIBRARY_PATH.
  source: NVML and the CUDA driver

- code: gpu-not-visible
  examples: |
    <<nvidia-container-cli: device error>>: 1: unknown device
  unlike: 'nvidia-container-cli: initialization error: nvml error'
  cause: The container was started with a GPU number or id that this machine does not have.
  fix: Give --gpus or NVIDIA_VISIBLE_DEVICES one that `nvidia-smi -L` lists, or "all".
  source: libnvidia-container

- code: gpu-not-visible
  examples: |
    <<nvidia-container-cli: initialization error>>: load library failed: libnvidia-ml.so.1: cannot open shared object file
    <<nvidia-container-cli: detection error>>: nvml error: unknown error
    NVIDIA-SMI <<couldn't find libnvidia-ml.so>> library in your system.
    error gathering device information while <<adding custom device "/dev/nvidia>>0": no such file or directory
    failed to create the automatic CDI modifier: <<failed to initialize NVML: ERROR_LIBRARY_NOT_FOUND>>
    <<Failed to initialize NVML: could not load NVML library>>.
  unlike: 'nvidia-container-cli: requirement error: unsatisfied condition: cuda>=12.4'
  cause: The container toolkit cannot reach the host's NVIDIA driver.
  fix: |
    Make nvidia-smi work on the host first: install the driver (sudo ubuntu-drivers install), and reboot. Under WSL, update Windows' driver and run wsl --update.
    Docker from snap and Docker Desktop for Linux cannot reach it: install Docker Engine with the NVIDIA Container Toolkit.
  source: libnvidia-container

- code: gpu-not-visible
  examples: |
    <<Failed to initialize NVML: Unknown Error>>
  unlike: 'Failed to initialize NVML: Driver/library version mismatch'
  cause: >-
    The container is denied the GPU's devices. If it had them at first, a systemctl daemon-reload on the host has taken
    its cgroup rules away.
  fix: |
    Restart the container. To keep it from happening again, pass the GPU through CDI (--device nvidia.com/gpu=all),
    or set "exec-opts": ["native.cgroupdriver=cgroupfs"] in /etc/docker/daemon.json.
    If it never had the GPU, set no-cgroups = false in /etc/nvidia-container-runtime/config.toml.
  source: NVML

- code: gpu-not-visible
  examples: |
    <<Failed to initialize NVML: Insufficient Permissions>>
    Failed to initialize NVML: <<GPU access blocked by the operating system>>
  unlike: 'Failed to initialize NVML: Unknown Error'
  cause: The user or the container is not allowed to open the GPU's devices.
  fix: |
    Join the group that owns /dev/nvidia0. In a container under SELinux, add --security-opt label=disable.
    Under WSL, run wsl --update and wsl --shutdown.
  source: NVML

- code: gpu-not-visible
  examples: |
    RuntimeError: Unexpected error from cudaGetDeviceCount(). Error 802: <<system not yet initialized>>
  unlike: 'RuntimeError: Default process group has not been initialized'
  cause: This machine's GPUs are joined by NVSwitch, and NVIDIA's Fabric Manager is not running.
  fix: |
    Install the nvidia-fabricmanager of the driver's version, then: sudo systemctl enable --now nvidia-fabricmanager
  source: the CUDA runtime

- code: gpu-not-visible
  examples: |
    RuntimeError: Unexpected error from cudaGetDeviceCount(). <<Error 500: named symbol not found>>
  unlike: "KeyError: 'named symbol'"
  cause: The container toolkit is too old for the host's driver, and leaves out one of its libraries.
  fix: Update the NVIDIA Container Toolkit, or Docker Desktop on Windows, and restart the container.
  source: the CUDA runtime

- code: gpu-not-visible
  examples: |
    RuntimeError: <<CUDA unknown error>> - this may be due to an incorrectly set up environment
    RuntimeError: <<cuda runtime error (999)>> : unknown error
    RuntimeError: <<cuda runtime error (30)>> : unknown error
    RuntimeError: <<CUDA error: unknown error>>
    failed call to cuInit: <<CUDA_ERROR_UNKNOWN>>
    <<Unable to determine the device handle for GPU>> 0000:01:00.0: Unknown Error
    NVRM: Xid (PCI:0000:01:00): 79, <<GPU has fallen off the bus>>.
  unlike: 'RuntimeError: unknown error in the data loader'
  unless: tensorflow|stream_executor|xla
  cause: The driver has lost the GPU, as after a suspend, or a container lacks /dev/nvidia-uvm.
  fix: |
    sudo rmmod nvidia_uvm && sudo modprobe nvidia_uvm  # on the host; then restart any container
    Reboot, and if it comes back, update the driver.
  source: torch and the CUDA driver

- code: gpu-not-visible
  examples: |
    RuntimeError: CUDA error: all CUDA-capable devices are <<busy or unavailable>>
  unlike: the server is busy or unavailable
  before: CUDA-capable device\S* (?:is/are|are|is)
  cause: The GPU is in exclusive mode and another process has it, or the driver is in a bad state.
  fix: 'See who has it with nvidia-smi. To share it: sudo nvidia-smi --compute-mode=DEFAULT'
  source: the CUDA runtime

- code: gpu-not-visible
  examples: |
    NVIDIA-SMI has failed because it <<couldn't communicate with the NVIDIA driver>>.
    Failed to initialize NVML: <<Driver Not Loaded>>
    modprobe: FATAL: <<Module nvidia not found in directory>> /lib/modules/6.8.0-40-generic
  unlike: 'NVIDIA-SMI 550.54.15    Driver Version: 550.54.15'
  cause: >-
    The NVIDIA driver is not loaded. It is not installed, was not rebuilt for a new kernel, or Secure Boot refuses it.
  fix: |
    sudo ubuntu-drivers install && sudo reboot  # on Ubuntu; `dkms status` and `mokutil --sb-state` show the other two
    In Colab or a cloud, choose a machine with a GPU.
  source: nvidia-smi

- code: gpu-not-visible
  examples: |
    <<nvidia-container-cli: ldcache error>>: process /sbin/ldconfig.real failed with error code: 1
    <<nvidia-container-cli: mount error>>: stat failed: /dev/nvidia-modeset: no such file or directory
    OCI runtime create failed: open /run/<<nvidia-persistenced/socket: no such file>> or directory
  unlike: 'nvidia-container-cli: device error: 1: unknown device'
  cause: The container toolkit cannot put the driver's files into the container. It is out of step with the host's driver.
  fix: |
    Update nvidia-container-toolkit, and reboot. With CDI: sudo nvidia-ctk cdi generate --output=/etc/cdi/nvidia.yaml
    Check that ldconfig in /etc/nvidia-container-runtime/config.toml names a file that the host has.
  source: libnvidia-container and runc

- code: gpu-not-visible
  examples: |
    <<unknown flag: --gpus>>
  unlike: 'unknown flag: --gpu-count'
  cause: This Docker is older than --gpus.
  fix: Update Docker to 19.03 or later, and install the NVIDIA Container Toolkit.
  source: Docker

- code: gpu-not-visible
  examples: |
    0/3 nodes are available: 3 <<Insufficient nvidia.com/gpu>>.
  unlike: 'nvidia.com/gpu: 1'
  cause: No node offers a free GPU. All are taken, or NVIDIA's device plugin is not running.
  fix: 'See what each node offers, and install the device plugin if that is none: kubectl describe nodes'
  source: Kubernetes

- code: image-unusable
  examples: |
    Error response from daemon: manifest for <<nvidia/cuda:>>11.0-base not found: manifest unknown
    ERROR: failed to solve: docker.io/<<nvidia/cuda:>>11.1-devel-ubuntu18.04: not found
  unlike: FROM nvidia/cuda:11.0-base
  after: '(?P<tag>[\w.-]{1,80}?):? not found'
  cause: The registry has no nvidia/cuda:{tag}. NVIDIA deletes old tags, and those that stay have three numbers.
  fix: Take a listed tag of the same CUDA, in the form X.Y.Z-devel-ubuntu22.04.
  source: Docker

- code: image-unusable
  examples: |
    The following signatures couldn't be verified because the public key is not available: <<NO_PUBKEY A4B469963BF863CC>>
  unlike: NO_PUBKEY 871920D1991BC93C
  cause: NVIDIA changed the key of its apt repository in 2022, and this system has only the earlier one.
  fix: |
    Take a later base image. Or, before apt-get update: rm -f /etc/apt/sources.list.d/cuda*.list /etc/apt/sources.list.d/nvidia-ml.list
  source: apt

- code: image-unusable
  examples: |
    <<no matching manifest for linux/arm64>>/v8 in the manifest list entries
    <<exec user process caused: exec format error>>
    <<exec user process caused "exec format error">>
  unlike: "OSError: [Errno 8] Exec format error: './run.sh'"
  cause: 'The image is for another processor than the host has: x86-64 against ARM.'
  fix: |
    Take an image for the host's processor, or emulate, slowly and with no GPU: docker run --platform linux/amd64 IMAGE
    If the entrypoint is a script, check that it starts with #!.
  source: Docker and runc

- code: image-unusable
  examples: |
    ERROR: <<Invalid interpolation format for>> "build" option in service "app": "${USER_ID:-1000}"
  unlike: 'ValueError: Invalid interpolation mode'
  after: '.{0,160}\$\{\w+:-'
  cause: This docker-compose is too old for a variable with a default value.
  fix: Install Docker's Compose plugin, and run `docker compose`. Or build with `docker build`.
  source: docker-compose; facebookresearch/detectron2 thread 1230

- code: command-misread
  examples: |
    COPY failed: <<file not found in build context>> or excluded by .dockerignore
    ERROR: <<failed to compute cache key>>: "/requirements.txt": not found
    <<COPY failed: stat>> /var/lib/docker/tmp/docker-builder1/app: no such file or directory
  unlike: COPY requirements.txt /app
  cause: The Dockerfile copies a file that is not in the build's context, the folder at the end of the command.
  fix: |
    Build from the folder that the Dockerfile expects, as a rule the project's top: docker build -f PATH/Dockerfile . Download any file that its README names first.
  source: Docker

- code: index-unreachable
  examples: |
    toomanyrequests: <<You have reached your pull rate limit>>.
  unlike: The pull rate is 20 MB/s.
  cause: Docker Hub limits pulls without a login.
  fix: docker login, or wait some hours.
  source: Docker Hub

- code: engine-unreachable
  examples: |
    the --mount option <<requires BuildKit>>.
  unlike: Building with BuildKit.
  cause: This Dockerfile needs BuildKit, and Docker used its earlier builder.
  fix: 'Install Docker''s buildx plugin, and: {export:DOCKER_BUILDKIT=1}'
  source: Docker

- code: image-unusable
  examples: |
    The Compose file is invalid because: <<Unsupported config option for services>>.app: 'runtime'
    services.app.deploy.resources.reservations value Additional properties are not allowed ('<<devices' was unexpected>>)
  unlike: A supported config option
  cause: This docker-compose is too old for the GPU settings in that file.
  fix: Install Docker's Compose plugin, and run `docker compose`.
  source: docker-compose

- code: process-limit
  examples: |
    Bind for 0.0.0.0:8888 failed: <<port is already allocated>>.
  unlike: The port is 8888.
  cause: Another container or program has that port of the host.
  fix: Stop it (see docker ps), or publish another port with -p.
  source: Docker

- code: image-unusable
  severity: warning
  examples: |
    WARNING: The requested image's platform (linux/amd64) <<does not match the detected host platform>> (linux/arm64/v8)
  notice: true
  rank: guess
  unlike: It matches the detected host platform.
  cause: The image is for another processor. It runs only under emulation, slowly and with no GPU.
  fix: Build or take an image for this processor. Or run it with --platform and the image's platform.
  source: Docker

- code: gpu-not-visible
  examples: |
    Error: <<stat nvidia.com/gpu>>=0: no such file or directory
  unlike: --device nvidia.com/gpu=0
  cause: This Podman is too old for CDI, and took the GPU's name for a path.
  fix: Update Podman to 4.1 or later.
  source: Podman; NVIDIA/nvidia-container-toolkit thread 63

- code: gpu-arch-unsupported
  examples: |
    WARNING: Detected NVIDIA GeForce RTX 4090 GPU, which <<is not yet supported in this version of the container>>
    ERROR: <<No supported GPU(s) detected to run this container>>
  unlike: This GPU is supported in the container.
  cause: This image of NVIDIA's is older than the GPU.
  fix: Take a later tag of it, from after the GPU came out, that the host's driver still runs.
  source: NVIDIA's NGC images
