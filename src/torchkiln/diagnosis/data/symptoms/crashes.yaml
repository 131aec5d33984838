# A process that died in compiled code.
- code: abi-mismatch
  severity: warning
  rank: guess
  examples: |
    <<segmentation fault>> (core dumped)  python -c 'import mmcv.ops'
  unlike: Segmentation fault (core dumped)
  of: (?!torch$|cv2$).+
  cause: The process crashed. A usual reason is that {package} was compiled for another torch or CUDA, or by an old gcc.
  fix: |
    See where it crashes: python -X faulthandler. If that is in {package}:
    {rebuild}
  source: the shell; open-mmlab/mmcv thread 1601

- code: device-unsupported
  rank: guess
  examples: |
    <<Illegal instruction (core dumped)>>
  unlike: 'RuntimeError: CUDA error: an illegal instruction was encountered'
  cause: >-
    A compiled library uses an instruction that this processor lacks, such as AVX, or one that an emulator does not
    have.
  fix: |
    See which: python -X faulthandler, then take an older build of it, or compile it on this machine.
    On a Jetson: export OPENBLAS_CORETYPE=ARMV8
  source: the shell

- code: abi-mismatch
  severity: warning
  rank: guess
  examples: |
    <<Segmentation fault (core dumped)>>
    Error in `python': <<corrupted double-linked list>>
    <<double free or corruption>> (!prev)
    <<free(): invalid pointer>>
    <<munmap_chunk(): invalid pointer>>
    Process finished with exit code -1073741819 (<<0xC0000005>>)
    Process finished with exit code -1073740791 (<<0xC0000409>>)
    <<Windows fatal exception>>: access violation
    <<Aborted (core dumped)>>
    [1] 636007 <<IOT instruction (core dumped)>>
    [1] 636007 <<abort (core dumped)>>  python demo.py
    <<Trace/breakpoint trap (core dumped)>>
    <<Floating point exception (core dumped)>>
    <<Fatal Python error: Aborted>>
    <<Fatal Python error: Segmentation fault>>
    <<Segmentation fault: 11>>
    process 0 terminated with <<signal SIGSEGV>>
    process 0 terminated with <<signal SIGABRT>>
    <<Signal 6 (SIGABRT)>> received by PID 812
    failed (<<exitcode: -11>>) local_rank: 0
    RuntimeError: DataLoader worker (pid 47) is <<killed by signal: Aborted>>.
    Process finished with exit code 139 (interrupted by <<signal 11: SIGSEGV>>)
    traceback : <<Signal 11 (SIGSEGV)>> received by PID 812
    RuntimeError: DataLoader worker (pid 47) is <<killed by signal: Segmentation fault>>.
  unlike: There was no segmentation fault this time.
  cause: The process crashed in compiled code. A usual reason is an extension made for another torch or CUDA, or by an old gcc.
  fix: |
    See where it crashes: python -X faulthandler. If that is in an extension, check that nvcc -V shows torch's CUDA, then:
    {rebuild}
  source: the shell; detectron2's INSTALL.md

- code: crashed
  severity: warning
  rank: guess
  examples: |
    <<Floating point exception>>
    <<Abort trap: 6>>
    zsh: <<illegal hardware instruction>>  python demo.py
    zsh: <<trace trap>>  python demo.py
    <<Trace/BPT trap>>: 5
    <<Illegal instruction>>
    *** <<stack smashing detected>> ***: terminated
  line: ^(?:Floating point exception|Illegal instruction)\W*\d*$|trap|zsh|smashing
  unlike: The floating point exception flags are cleared.
  cause: The process crashed in compiled code. A usual reason is a library made for another torch, CUDA or processor.
  fix: |
    See where it crashes: python -X faulthandler. Install that package again, in a build for this torch and machine.
  source: the shell

- code: crashed
  severity: warning
  rank: guess
  examples: |
    I get a <<Segmentation fault>> when it loads the model.
    The demo stops with a <<segfault>>.
    <<段错误 (核心已转储)>>
  unlike: There was no segmentation fault this time.
  line: (?i:(?<!no )seg(?:mentation )?fault)|核心已转储
  lacks: [(core dumped), 'fault: 11', 'signal: Segmentation', 'error: Segmentation']
  cause: The process crashed in compiled code. A usual reason is an extension made for another torch or CUDA, or by an old gcc.
  fix: |
    See where it crashes: python -X faulthandler. If that is in an extension, check that nvcc -V shows torch's CUDA, then:
    {rebuild}
  source: the shell, and people's own words

- code: abi-mismatch
  severity: warning
  rank: guess
  examples: |
    <<terminate called after throwing an instance of>> 'c10::Error'
    libc++abi: terminating <<with uncaught exception of type>> std::length_error: vector
    libc++abi: terminating <<due to uncaught exception of type>> c10::Error: no such operator
  unlike: The job was terminated after throwing an error.
  after: (?P<kind>[\w:]{0,60}\w)
  lacks: [an illegal memory access]
  cause: Compiled code raised a {kind} that nothing caught. Its message follows, or is on the line that starts with what().
  fix: Give doctor the whole output, with that line. To see the Python call that led there, run with python -X faulthandler.
  source: the C++ run-time library

- code: abi-mismatch
  rank: guess
  examples: |
    <<Verify if there is a pass dependency cycle>>.
    CommandLine Error: Option 'help-list' <<registered more than once>>!
  line: dependency cycle|CommandLine Error
  unlike: The hook was registered more than once.
  cause: Two copies of LLVM were loaded into one process. Mesa's OpenGL, numba, Triton and TensorFlow each bring one.
  fix: Change the order in which those are imported, or do without one. If that does not help, make a new environment with all of them from one source.
  source: LLVM
