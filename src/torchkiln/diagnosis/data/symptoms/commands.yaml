# Commands that the shell, git or an installer does not find or does not understand.

- code: command-misread
  severity: warning
  examples: |
    <<from: can't read /var/mail/>>detectron2.config
    <<import-im6>>.q16: not authorized `os' @ error/constitute.c/WriteImage/1037.
    ./train.py: line 3: <<import: command not found>>
  unlike: 'You have new mail in /var/mail/me'
  cause: The shell ran a Python script as a script of its own.
  fix: Put python before the script's name.
  source: the shell, and ImageMagick's program "import"

- code: command-misread
  examples: |
    train.sh: 8: <<Bad substitution>>
    make.sh: 3: <<Syntax error: "(" unexpected>>
    make.sh: 3: <<source: not found>>
  before: 'sh: \d+:'
  unlike: A good substitution
  cause: The script is written for bash, and sh ran it.
  fix: 'Run it with bash in place of sh. In a Dockerfile, add: SHELL ["/bin/bash", "-c"]'
  source: dash

- code: program-missing
  examples: |
    PDFInfoNotInstalledError: Unable to get page count. Is poppler <<installed and in PATH>>?
    TesseractNotFoundError: tesseract is not <<installed or it's not in your PATH>>.
    FileNotFoundError: soffice <<command was not found>>.
    bash: wget: <<command not found>>
    /bin/sh: 1: unzip<<: not found>>
    'wget' <<is not recognized as>> an internal or external command
  unlike: 'bash: trian: command not found'
  before: '(?<![\w=-])(?P<program>[\w-]{3,20}):?(?: is not)?'
  when: [known-program]
  rank: effect
  cause: &no_program The program {program} is not installed, or is not on PATH. It is not a part of the Python package that calls it.
  fix: &get_the_program |
    sudo apt-get install {program_package}
    On Windows or a Mac, install it from its makers' site or with conda, and add its folder to PATH.
  source: the shell, pdf2image and pytesseract

- code: program-missing
  rank: effect
  examples: |
    FileNotFoundError: [Errno 2] <<No such file or directory>>: 'ffmpeg'
    zsh: <<command not found>>: wget
  unlike: "FileNotFoundError: [Errno 2] No such file or directory: 'ffmpeg/a.mp4'"
  after: ': (?P<program>[\w-]{3,20})(?![\w./\\-])'
  when: [known-program]
  cause: *no_program
  fix: *get_the_program
  source: Python's subprocess, and zsh

- code: missing-system-library
  examples: |
    ImportError: <<failed to find libmagic>>. Check your installation
  unlike: libmagic is there
  cause: python-magic needs the system's libmagic.
  fix: |
    sudo apt-get install libmagic1
    On a Mac: brew install libmagic
    On Windows: {pip} python-magic-bin
  source: python-magic

- code: command-misread
  rank: effect
  examples: |
    /bin/bash^M: <<bad interpreter>>: No such file or directory
    make.sh: line 2: <<$'\r': command not found>>
  unlike: 'bash: /old/env/bin/python: bad interpreter: No such file or directory'
  line: \^M|\\r
  cause: The script has Windows line ends, which the shell takes for a part of each command.
  fix: |
    Take them out: sed -i 's/\r$$//' SCRIPT
    Before the next clone: git config --global core.autocrlf input
  source: bash

- code: command-misread
  rank: effect
  examples: |
    'export' <<is not recognized as>> an internal or external command
    CC=clang : The term 'CC=clang' <<is not recognized as>> the name of a cmdlet
  unlike: "'conda' is not recognized as an internal or external command"
  before: '\b(?:sh|bash|export|source|chmod|sudo|rm|cp|[A-Z_]+=\S*|(?-i:[A-Z]+_[A-Z_]+|CC)|\S+\.sh)'
  cause: The command is written for a Linux shell, and this is Windows'.
  fix: |
    Set each variable in a command of its own (set NAME=VALUE, or in PowerShell $$env:NAME="VALUE"), and run a .sh file's lines by hand.
    Or work in WSL.
  source: cmd and PowerShell

- code: command-misread
  examples: |
    zsh: <<no matches found>>: app[ocr]
  unlike: 'zsh: no matches found: *.jpg'
  after: ': \S+\['
  cause: zsh took the brackets for a pattern of file names, so the installer never ran.
  fix: Put the requirement in double quotes.
  source: zsh

- code: command-misread
  examples: |
    ERROR: <<Invalid requirement>>: "'git+https://git.example.org/a.git'"
  unlike: "ERROR: Invalid requirement: 'torch=1.9'"
  line: '"''|''"'
  cause: Windows' cmd does not take single quotes away, so pip got them as a part of the requirement.
  fix: Write double quotes for the single ones.
  source: pip

- code: command-misread
  rank: effect
  examples: |
    ERROR: <<Invalid requirement>>: 'torch=1.9=py38_0' (from line 3 of requirements.txt)
  unlike: That is an invalid requirement.
  after: ':'
  cause: pip cannot read that requirement. It may be in conda's form, with a single =, or hold a stray character.
  fix: Write it as NAME==VERSION. If conda exported the file, give it to conda create --file.
  source: pip

- code: command-misread
  examples: |
    ERROR: <<Could not open requirements file>>: [Errno 2] No such file or directory: 'requirements.txt'
    <<EnvironmentFileNotFound>>: '/w/environment.yml' file not found
  unlike: Opened the requirements file.
  cause: The installer does not find that file. A relative path starts from the working folder.
  fix: Go to the project's folder first, or give the file's whole path.
  source: pip and conda

- code: no-prebuilt-wheel
  examples: |
    ERROR: <<Could not install packages due to an>> OSError: [Errno 2] No such file or directory: '/tmp/build/80754af9/certifi_1/work'
  unlike: "ERROR: Could not install packages due to an OSError: [Errno 2] No such file or directory: 'a.txt'"
  after: .{0,200}[/\\]work\b
  cause: The requirements were written by pip freeze in a conda environment, and name folders of the machine that built it.
  fix: 'Remove "@ file://..." from each line. To write such a file: python -m pip list --format=freeze'
  source: pip

- code: install-not-permitted
  examples: |
    ERROR: Could not install packages due to an OSError: [Errno 2] <<No such file or directory>>: 'C:\Temp\pip-install-a\flash-attn_1\csrc/composable_kernel/library/include/ck/library/tensor_operation_instance/gpu/grouped/device_grouped_instance.hpp'
  before: 'install packages due to an \w+: \[Errno 2\]'
  after: ': [A-Z]:\S{130}'
  unlike: 'ERROR: Could not install packages due to an OSError: [Errno 2] No such file or directory: ''C:\w\a.whl'''
  cause: A path inside the package is longer than Windows allows by default.
  fix: Turn on LongPathsEnabled in the registry, or set TMP to a short folder. Or take a wheel.
  source: pip

- code: install-not-permitted
  examples: |
    HINT: This system does not have <<Windows Long Path support enabled>>.
    error: unable to create file a.yaml: <<Filename too long>>
  unlike: That path is long.
  unless: Errno (?:36|63)\]  # Linux and macOS
  cause: A path is longer than Windows allows by default.
  fix: Work in a folder with a short path. Or turn on LongPathsEnabled in the registry, and git's core.longpaths.
  source: pip and git

- code: package-version-conflict
  examples: |
    Discarding typing_extensions-4.9.0.whl: Requested typing-extensions <<has inconsistent Name>>: expected 'typing-extensions', but metadata has 'typing_extensions'
  unlike: The dataset has inconsistent names.
  cause: This pip is too old to see that two spellings of a name are the same, and so discards good wheels.
  fix: '{pip} --upgrade pip'
  source: pip

- code: package-version-conflict
  examples: |
    ERROR: <<This script does not work on Python>> 3.6 The minimum supported Python version is 3.7.
  unlike: This script works on Python 3.
  after: (?P<old>\d\.\d+)
  cause: The latest get-pip.py no longer runs on Python {old}.
  fix: Fetch it from the folder pip/{old}/ of the same site, as the message says. Or take a base image with a later Python.
  source: get-pip.py

- code: no-prebuilt-wheel
  rank: guess
  examples: |
    ERROR: <<Ignored the following versions that require a different python version>>: 1.21.2 Requires-Python >=3.7,<3.11
  unlike: Ignored the following yanked versions
  lacks: [No matching distribution, Successfully installed]
  cause: The versions that were asked for are not made for this Python.
  fix: Make an environment with the Python that the project names, or loosen the pin of the package on pip's next line.
  source: pip

- code: broken-install
  examples: |
    <<CondaVerificationError>>: The package for pytorch located at /env/pkgs appears to be corrupted.
    <<InvalidArchiveError>>('Error with archive /env/pkgs/pytorch.tar.bz2')
    <<ChecksumMismatchError>>: Conda detected a mismatch between the expected content and downloaded content
    ERROR conda.core.link:_execute(698): <<An error occurred while installing package>> 'cudatoolkit-11.0.3'
  unlike: 'Verifying transaction: done'
  cause: conda could not unpack or link a package. As a rule its download is damaged, or the disk is full.
  fix: |
    conda clean --all
    Then check the free space, and repeat the install in a new environment.
  source: conda

- code: command-misread
  examples: |
    CommandNotFoundError: Your <<shell has not been properly configured to use 'conda activate'>>.
    CondaError: <<Run 'conda init' before 'conda activate'>>
  unlike: conda activate base
  cause: conda activate works only in a shell that has loaded conda's functions, which scripts and Dockerfiles have not.
  fix: 'In a terminal, run conda init and open a new one. In a script or Dockerfile, write: conda run -n NAME COMMAND'
  source: conda

- code: install-not-permitted
  examples: |
    <<CondaToSNonInteractiveError>>: Terms of Service have not been accepted for the following channels.
  unlike: Terms of Service accepted
  cause: conda uses Anaconda's own channels only once their terms are accepted, and cannot ask here.
  fix: If you agree to them, run the `conda tos accept` commands that it lists. Or use only conda-forge, with --override-channels -c conda-forge.
  source: conda

- code: index-unreachable
  examples: |
    error: pathspec 'v0.7' <<did not match any file(s) known to git>>
    fatal: <<Remote branch>> v0.7 not found in upstream origin
    remote: <<Repository not found>>.
    fatal: <<could not read Username for>> 'https://git.example.org'
    <<fatal: repository>> 'https://git.example.org/a.git/' not found
    fatal: <<reference is not a tree>>: 1a2b3c
  unlike: Set up to track remote branch main.
  line: 'fatal|error|Repository not found'
  cause: The repository, branch or commit does not exist, or is private.
  fix: Check the address and what follows its @ with git ls-remote. A branch called master may now be main.
  source: git

- code: image-unusable
  examples: |
    E: The repository 'http://deb.example.org buster Release' <<does not have a Release file>>.
    E: The repository 'http://deb.example.org stretch Release' <<no longer has a Release file>>.
  unlike: Get:1 http://deb.example.org stable Release
  cause: One of apt's sources is gone. As a rule the system's release has reached its end of life.
  fix: Take a base image of a later release. Or remove that source, or point it at the distribution's archive.
  source: apt

- code: missing-system-library
  rank: effect
  examples: |
    E: Package 'python-opencv' <<has no installation candidate>>
  unlike: The package has an installation candidate.
  before: Package (?P<name>[\w.+-]{1,60})
  cause: This release of the system has no {name}. It was renamed or dropped.
  fix: Run apt-get update, and look for its present name with apt-cache search. Packages called python-NAME are now python3-NAME.
  source: apt

- code: index-unreachable
  rank: effect
  examples: |
    <<E: Failed to fetch>> http://deb.example.org/a.deb 404 Not Found
    <<Temporary failure resolving>> 'deb.example.org'
  unlike: Fetched 12 MB in 3s
  cause: apt could not download a package. Its list of packages is out of date, or the network is not reachable.
  fix: Run apt-get update in the same RUN as the install, and build with --no-cache. If names do not resolve, try --network=host.
  source: apt

- code: package-version-conflict
  rank: effect
  examples: |
    E: Unable to correct problems, <<you have held broken packages>>.
    E: <<Unmet dependencies. Try>> 'apt --fix-broken install'
  unlike: No broken packages.
  cause: apt cannot satisfy the dependencies of that package. As a rule two sources offer different versions, as with NVIDIA's.
  fix: |
    sudo apt-get update && sudo apt-get --fix-broken install
    Then name the unmet dependency in the install too. For CUDA, install cuda-toolkit-X-Y, which leaves the driver alone.
  source: apt

- code: engine-unreachable
  examples: |
    docker: Got <<permission denied while trying to connect to the Docker>> daemon socket
    <<Cannot connect to the Docker daemon>>. Is the docker daemon running?
  unlike: Connected to the Docker daemon.
  cause: Docker's daemon is not running, or this user may not use it.
  fix: |
    Start Docker Desktop, or the service: systemctl start docker
    If permission is denied, have your user added to the group docker, and log in again.
  source: Docker

- code: image-unusable
  rank: effect
  examples: |
    docker: Error response from daemon: <<pull access denied>> for app, repository does not exist or may require 'docker login'
    manifest for app/app:1.6 not found: <<manifest unknown>>
    ERROR: failed to solve: <<failed to resolve source metadata for>> registry.example.org/app:1.6: not found
  unlike: Pulled the manifest.
  cause: The registry has no image of that name and tag, or it is private or cannot be reached.
  fix: Check the tag in the registry's list, and take one that exists. If the project builds the image itself, build it first.
  source: Docker

- code: image-unusable
  examples: |
    useradd: <<UID 0 is not unique>>
    <<useradd: invalid user ID>> '-g'
  unlike: UID 1000 is unique
  cause: The Dockerfile makes a user with the id that it is given, and that id is root's or empty.
  fix: 'Give it another: docker build --build-arg USER_ID=1000 .'
  source: useradd, in detectron2's Dockerfile

- code: disk-full
  rank: effect
  examples: |
    failed to register layer: write /usr/lib/a.so: <<no space left on device>>
    OSError: [Errno 122] <<Disk quota exceeded>>
  unlike: "OSError: [Errno 28] No space left on device: 'output/model_final.pth'"
  line: layer|/var/lib/(?:docker|containerd)|failed to (?:solve|copy)|Conda|quota
  cause: The disk or the quota is full. torch with CUDA takes several gigabytes, and so does each image that holds it.
  fix: |
    See what fills it with df -h, and for images with docker system df.
    Free some space, or move the caches (XDG_CACHE_HOME, TMPDIR, Docker's data-root) to a larger disk.
  source: Docker and the kernel

- code: program-missing
  severity: warning
  rank: guess
  examples: |
    bash: torchrun: <<command not found>>
    conda : The term 'conda' <<is not recognized as>> the name of a cmdlet
    'app' <<is not recognized as>> an internal or external command
  unlike: 'bash: nvcc: command not found'
  before: '(?P<program>[\w.-]{2,40}):?'
  unless: nvcc
  cause: &not_on_path The shell finds no {program}. It is not installed, or its environment is not active, or its folder is not on PATH.
  fix: &put_on_path |
    Install it, activate the environment that holds it, and open a new terminal if it was just installed.
    pip puts programs in the environment's bin or Scripts folder, or with --user in ~/.local/bin. Add that to PATH.
  source: the shell

- code: program-missing
  severity: warning
  rank: guess
  examples: |
    'app' <<不是内部或外部命令>>
  unlike: "'app' 可以正常运行也没有错误"
  before: '(?P<program>[\w.-]{2,40})'
  line: 不是内部或外部命令
  cause: *not_on_path
  fix: *put_on_path
  source: cmd, in Chinese

- code: program-missing
  severity: warning
  rank: guess
  examples: |
    File "subprocess.py", line 9, in _execute_child ¶ FileNotFoundError: [WinError 2] <<The system cannot find the file specified>>
    File "C:\Python\lib\subprocess.py", line 9, in _execute_child ¶ FileNotFoundError: <<[WinError 2]>> 系统找不到指定的文件。
    File "subprocess.py", line 9, in _execute_child ¶ FileNotFoundError: [Errno 2] <<No such file or directory>>: 'render'
  unlike: 'File "train.py", line 9, in main ¶ FileNotFoundError: [Errno 2] No such file or directory: a.jpg'
  frame: subprocess\.py.* in _execute_child
  cause: The code starts another program, which is not installed or not on PATH.
  fix: The last frame above subprocess.py names the program. Install it, and add its folder to PATH.
  source: Python's subprocess

- code: command-misread
  examples: |
    bash: ./make<<.sh: Permission denied>>
  unlike: 'a.py: Permission denied'
  cause: The script is not marked as a program.
  fix: Put bash before its name.
  source: the shell

- code: command-misread
  severity: warning
  examples: |
    python: <<can't open file>> 'setup.py': [Errno 2] No such file or directory
  before: 'python[\d.]*(?:\.exe)?:'
  unlike: 'cv2: can''t open file a.jpg'
  cause: Python was given a script that is not in the working folder.
  fix: Go to the folder that holds it, or give its path. If it is a part of a submodule, fetch that.
  source: Python

- code: program-missing
  examples: |
    <<Python was not found; run without arguments to install>> from the Microsoft Store
    /usr/bin/<<env: 'python': No such file>> or directory
    <<Fatal error in launcher: Unable to create process>> using 'C:\env\python.exe'
  unlike: Python was found.
  cause: >-
    The command finds no Python: none is installed under that name, or its environment is not active or was moved.
  fix: Activate the environment, or make it again if it was moved. Then run tools as python -m pip.
  source: Windows, env and pip
