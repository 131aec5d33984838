# Runs with several processes.

- code: worker-failed
  rank: effect
  examples: |
    ValueError: Error initializing torch.distributed using env:// rendezvous: environment variable RANK <<expected, but not set>>
    <<KeyError: 'LOCAL_RANK'>>
    <<KeyError: 'RANK'>>
    <<KeyError: 'WORLD_SIZE'>>
    KeyError: 'The environment variable <<MASTER_ADDR is not set>>'
  unlike: "KeyError: 'rank'"
  line: RANK|WORLD_SIZE|MASTER_
  severity: warning
  cause: The script expects a launcher to have set its rank, and was started as one plain process.
  fix: 'Start it with: torchrun --nproc_per_node=1 SCRIPT'
  source: torch.distributed

- code: device-unsupported
  examples: |
    RuntimeError: <<No rendezvous handler for>> tcp://
    AttributeError: module '<<torch.distributed' has no attribute 'init_process_group'>>
    AttributeError: module '<<torch.distributed' has no attribute 'is_initialized'>>
    AttributeError: module '<<torch.distributed' has no attribute 'ReduceOp'>>
    ModuleNotFoundError: <<No module named 'torch._C._distributed_c10d'>>
  unlike: torch.distributed.is_initialized()
  cause: This torch was built without distributed training, as some builds for Windows, macOS and Jetson are.
  fix: Run on one GPU, and guard the call with torch.distributed.is_available(). Or take a build of torch that has it.
  source: torch.distributed

- code: worker-failed
  severity: warning
  rank: guess
  examples: |
    <<Watchdog caught collective operation timeout>>: WorkNCCL(OpType=ALLREDUCE)
    RuntimeError: <<NCCL communicator was aborted>> on rank 1.
    RuntimeError: <<Timed out initializing process group>> in store based barrier
    RuntimeError: [gloo/transport/tcp/pair.cc:598] <<Connection closed by peer>>
    <<ncclInternalError>>: Internal check failed.
    <<ncclRemoteError>>: A call failed possibly due to a network error
    NCCL WARN failed to open CUDA IPC handle : 217 <<peer access is not supported between these two devices>>
    torch.distributed.<<DistNetworkError>>: The client socket has timed out
    torch.distributed.<<DistStoreError>>: Timed out waiting for clients.
  unlike: Connection closed by peer 10.0.0.1
  line: NCCL|nccl|gloo|Dist|process group|Watchdog
  cause: >-
    The processes lost each other. One of them died or took another path through the code, or the link between the GPUs
    or machines does not work.
  fix: |
    Look for an earlier error from another rank. To see more: {export:NCCL_DEBUG=INFO}
    If it fails at the start: {export:NCCL_P2P_DISABLE=1 NCCL_IB_DISABLE=1}
    Between machines, name the network card in NCCL_SOCKET_IFNAME.
  source: torch.distributed, NCCL and Gloo

- code: worker-failed
  severity: warning
  rank: guess
  examples: |
    torch.distributed.elastic.multiprocessing.errors.<<ChildFailedError>>:
    Exception: process 1 <<terminated with exit code>> 1
    ERROR:torch.distributed.elastic.multiprocessing.api:<<failed (exitcode: 1)>> local_rank: 0
  unlike: 'File "train.py", line 9, in main ¶ KeyError: 3 ¶ torch.distributed.elastic.multiprocessing.errors.ChildFailedError:'
  when: [not other-error]
  cause: This is the launcher's message, and says only that a worker failed. The worker prints its own error apart from it.
  fix: Run the script as one process on one GPU, which shows the error plainly, and give doctor all its output.
  source: torch's launchers

- code: worker-failed
  examples: |
    RuntimeError: <<Socket Timeout>> ¶ in init_process_group
    RuntimeError: <<Connection reset by peer>> ¶ in init_process_group
    RuntimeError: <<Stop_waiting response is expected>> ¶ in init_process_group
    RuntimeError: makeDeviceForHostname(): <<unsupported gloo device>> ¶ in init_process_group
  mentions: [init_process_group, distributed_c10d, TCPStore, torch/distributed]
  rank: effect
  unlike: 'ConnectionResetError: Connection reset by peer'
  cause: The processes of a distributed run could not reach each other, or one of them had died.
  fix: Try one GPU first. Then check MASTER_ADDR, and that the port is free and open.
  source: torch.distributed

- code: worker-failed
  severity: warning
  rank: guess
  examples: |
    [c10d] The <<client socket has failed to connect to>> [host]:29500 (system error: 10049)
  unlike: The client socket has connected.
  cause: A process cannot reach the address at which the processes meet. On Windows torch prints this and goes on.
  fix: |
    If the run hangs or fails, set MASTER_ADDR to 127.0.0.1 on one machine, or check that the port is open between machines.
  source: torch.distributed
