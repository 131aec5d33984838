# An installer that finds nothing to install.

- code: index-unreachable
  examples: |
    WARNING: Retrying (Retry(total=0)) after connection broken by 'ProtocolError' ¶ ERROR: <<No matching distribution found for>> detectron2
    fatal: unable to access 'https://git.example.org/a.git/': <<Could not resolve host>>: git.example.org
  unlike: 'Retrying (Retry(total=4)) after connection broken by an error ¶ ERROR: No matching distribution found for detectron2'
  # pip counts its tries down. If it stops before the last, it got through.
  mentions: [Temporary failure in name resolution, Retry(total=0, ProxyError, NewConnectionError, Could not fetch URL, CERTIFICATE_VERIFY_FAILED, 'fatal: unable to access']
  cause: The installer could not reach the index or the repository.
  fix: Check the network and any proxy (HTTPS_PROXY, PIP_CERT), then repeat the install.
  source: pip and git

- code: package-missing
  examples: |
    Exception: You tried to install "pytorch". <<The package named for PyTorch is "torch">>
    Exception: <<You should install pytorch from>> its own site
    ERROR: <<No matching distribution found for pytorch>>==1.0.1
    ERROR: Could not find a version that <<satisfies the requirement pytorch>>==1.0.1
  unlike: The package is named torch.
  after: (?![\w-])
  cause: On PyPI, PyTorch is called torch.
  fix: |
    {install_torch}
    In a requirements file, write torch for pytorch.
  source: the pytorch placeholder on PyPI

- code: command-misread
  examples: |
    ERROR: <<No matching distribution found for>> app-0.3-cp37-cp37m-win_amd64.wh
    ERROR: Could not find a version that <<satisfies the requirement>> app-0.3-py3-none-any (from versions: none)
  after: (?P<name>\S{1,80}-(?:cp\d+-\w+|py3-none)-[\w.]+)
  unlike: 'ERROR: No matching distribution found for app==0.3'
  cause: pip took {name} for the name of a package. It reads a word as a wheel's file only if it ends in .whl.
  fix: Give pip the file's whole name, with .whl, from the folder that holds it.
  source: pip

- code: package-missing
  examples: |
    ERROR: <<No matching distribution found for>> PIL
    ERROR: Could not find a version that <<satisfies the requirement>> cv2 (from versions: none)
    error: Could not find suitable distribution for <<Requirement.parse>>('PIL')
    PackagesNotFoundError: The following packages are not available <<from current channels>>: ¶ - cv2
  after: '(?:\(|: - )?(?P<module>PIL|cv2|yaml|skimage|opencv|mim|dateutil|OpenGL)(?![\w=<>.-])'
  unlike: 'ERROR: No matching distribution found for pillow'
  cause: '{module} is what the code imports. The package that holds it is called {provider}.'
  fix: |
    {pip} {provider}
    In the requirements or setup.py, write {provider} for {module}.
  source: pip

- code: no-prebuilt-wheel
  examples: |
    ERROR: <<No matching distribution found for detectron2>>==0.6+cu118
    ERROR: Could not find a version that <<satisfies the requirement detectron2>> (from versions: none)
    <<Unable to find installation candidates for detectron2>> (0.6)
    <<Could not find a matching version of package detectron2>>
    Because <<there are no versions of detectron2>> and you require it
    Because <<there is no version of detectron2>>==0.6
    Because <<detectron2 was not found in the package registry>> and your project depends on it
    PackagesNotFoundError: The following packages are not available <<from current channels: - detectron2>>
    <<ResolvePackageNotFound: - detectron2>>
  unlike: 'ERROR: No matching distribution found for detectron2-extras'
  after: (?!-[a-z]|_)
  lacks: [Retry(total=0]
  package: detectron2
  cause: |
    The installer found no detectron2 that fits, and PyPI has none. Its makers published wheels only for Linux, up to torch 1.10 and Python 3.9.
    This index is for torch {built_for}.
  fix: '{get}'
  source: pip, poetry, uv and conda

- code: no-prebuilt-wheel
  examples: |
    ERROR: <<HTTP error 403>> while getting https://wheels.example.org/detectron2/wheels/cu117/torch1.13/index.html
    ERROR: <<HTTP error 404>> while getting https://wheels.example.org/detectron2-0.6.whl
    ERROR: <<403 Client Error>>: Forbidden for url: https://wheels.example.org/pytorch3d-0.7.4.whl
    ERROR: <<404 Client Error>>: Not Found for url: https://wheels.example.org/mmcv-2.1.0.whl
  unlike: 'ERROR: HTTP error 404 while getting https://data.example.org/coco.zip'
  after: .{0,200}?/(?P<package>detectron2|pytorch3d|mmcv|flash_attn)(?:-\d|_full-|/wheels|/packaging)
  cause: No wheel of {package} was published for that torch, CUDA and Python.
  fix: '{get}'
  source: pip

- code: no-prebuilt-wheel
  examples: |
    ERROR: detectron2-0.6+cu113-cp39-cp39-linux_x86_64.whl <<is not a supported wheel on this platform>>.
    Because app depends on detectron2 (0.6) <<which doesn't match any versions>>, it cannot be installed.
  unlike: 'ERROR: torch-2.1.0-cp39-cp39-linux_x86_64.whl is not a supported wheel on this platform.'
  before: '\b(?P<package>detectron2|pytorch3d|mmcv|flash_attn)\S*(?: \([^()]*\))?'
  cause: That {package} was built for another Python or system, or was never published.
  fix: '{get}'
  source: pip and poetry

- code: no-prebuilt-wheel
  examples: |
    ERROR: <<No matching distribution found for>> torchvision==0.6.0a0+82fd1c8
    ERROR: Could not find a version that <<satisfies the requirement>> torch==1.9.0a0+df837d0 (from versions: 1.8.1)
  after: (?P<name>torch(?:vision|audio|text)?)==(?P<version>\d+\.\d+\.\d+)(?:a0|\.dev\d|\+[0-9a-f]{7})
  unlike: 'ERROR: No matching distribution found for torch==1.9.0+cu111'
  cause: >-
    The requirements name a build of {name} that was never published, as pip freeze prints it for conda, a nightly or a
    build from source.
  fix: In the requirements, write {name}=={version}.
  source: pip

- code: no-prebuilt-wheel
  examples: |
    ERROR: <<No matching distribution found for>> torch==1.10.0+cu113
    ERROR: Could not find a version that <<satisfies the requirement>> torchvision==0.11.1 (from versions: 0.12.0)
    <<Unable to find installation candidates for>> torch (2.3.0)
    Because <<there is no version of>> torch==2.1.0+cu118
  unlike: 'ERROR: No matching distribution found for torchsummaryy'
  after: (?P<name>torch(?:vision|audio)?)(?![\w-]) ?(?P<version>==[\d.]*\d(?:\+cu\d+|\+cpu)?)?
  lacks: [Retry(total=0]
  cause: >-
    The index has no {name}{version: of that version} for this Python and system. Each torch has wheels for a few
    Pythons only, and those with +cuXYZ are only on the PyTorch index.
  fix: |
    {wanted_torch:{name}{version}}
    If pip lists no version from 1.0 on, this Python is 32-bit, on Alpine or too new for any torch: take another.
  source: pip, poetry and uv

- code: no-prebuilt-wheel
  examples: |
    ERROR: <<No matching distribution found for>> kaolin==0.17.0
    ERROR: Could not find a version that <<satisfies the requirement>> kaolin==0.17.0 (from versions: 0.1)
  after: kaolin(?![\w-])
  unlike: 'ERROR: No matching distribution found for kaolinite==1.0'
  cause: PyPI has only a placeholder for kaolin. NVIDIA publishes the wheels on a page for each torch and CUDA.
  fix: Repeat the install with -f and the address for this torch and CUDA, from kaolin's installation page.
  source: pip

- code: no-prebuilt-wheel
  examples: |
    ERROR: <<No matching distribution found for>> pytorch3d
    ERROR: Could not find a version that <<satisfies the requirement>> mmcv-full==1.7.2
  unlike: 'ERROR: No matching distribution found for pytorch3d-extras'
  after: (?P<package>pytorch3d|mmcv-full|mmcv|flash[-_]attn|torch[-_](?:scatter|sparse|cluster))(?![\w-])
  lacks: [Retry(total=0]
  cause: The index has no wheel of {package} for this Python, torch and system.
  fix: '{get}'
  source: pip

- code: no-prebuilt-wheel
  examples: |
    ERROR: torch-2.1.0-cp39-cp39-linux_x86_64.whl <<is not a supported wheel on this platform>>.
    error: Distribution `torch==2.5.1` can't be installed because it <<doesn't have a source distribution or wheel for the current platform>>
    Caused by: A URL <<dependency is incompatible with the current platform>>: https://wheels.example.org/a-1.0-cp312-cp312-linux_x86_64.whl
  unlike: This is a supported wheel on this platform.
  cause: That wheel was built for another Python, system or processor.
  fix: 'Take one whose name has a tag that this lists: python -m pip debug --verbose'
  source: pip and uv

- code: no-prebuilt-wheel
  rank: effect
  examples: |
    ERROR: <<No matching distribution found for>> onnxruntime-gpu==1.8.1
    ERROR: Could not find a version that <<satisfies the requirement>> numba==0.52.0 (from versions: 0.57.0)
  unlike: No matching distribution found for the data.
  after: (?P<name>[\w.-]{1,60})(?P<version>[=<>~]=?[\w.*+]{1,30})
  lacks: [Retry(total=0]
  cause: The index has no {name}{version} for this Python and system.
  fix: |
    See which versions there are, and loosen the pin: python -m pip index versions {name}
    Or make an environment with the Python that the project was written for.
    If pip lists none, no release has a file for this system: install it from its repository, with --no-build-isolation.
  source: pip

- code: no-prebuilt-wheel
  examples: |
    Because torch==2.6.0 <<has no wheels with a matching>> platform tag and you require torch==2.6.0, we can conclude that your requirements are unsatisfiable.
    Because torch==2.1.1 is unusable because <<no wheels are available with a matching>> platform
  unlike: The wheels have a matching tag.
  cause: That release has no wheel for this system or Python on the index that was asked.
  fix: |
    Take a release that has one: uv's hint lists the tags. For Intel Macs, torch ends at 2.2.2.
    From PyTorch's own index, name the variant, as in +cpu, or update uv.
  source: uv

- code: package-missing
  examples: |
    <<The 'sklearn' PyPI package is deprecated>>, use 'scikit-learn'
  unlike: import sklearn
  cause: On PyPI, sklearn is called scikit-learn, and the old name now refuses to install.
  fix: |
    Write scikit-learn for sklearn in the requirements. If another package asks for it: {export:SKLEARN_ALLOW_DEPRECATED_SKLEARN_PACKAGE_INSTALL=True}
  source: the sklearn placeholder on PyPI

- code: install-not-permitted
  examples: |
    ERROR: <<Could not install packages due to an>> OSError: [Errno 13] Permission denied: '/usr/lib/python3/dist-packages/a'
    error: <<externally-managed-environment>>
    error: <<can't create or remove files in install directory>>
  unlike: 'ERROR: Could not install packages due to an OSError: [Errno 28] No space left on device'
  line: externally-managed|remove files|Errno (?:13?|30)\]|WinError 5\]
  cause: >-
    pip may not write to this Python's folders: it is the system's, or another user's, or a running program holds a
    file.
  fix: 'Install into an environment of your own: python -m venv .venv, and activate it.'
  source: pip; facebookresearch/detectron2 thread 2152

- code: index-unreachable
  examples: |
    pip._vendor.urllib3.exceptions.<<ReadTimeoutError>>: HTTPSConnectionPool(host='example.org', port=443): Read timed out.
    ERROR: <<THESE PACKAGES DO NOT MATCH THE HASHES>> FROM THE REQUIREMENTS FILE.
  unlike: 'urllib3.exceptions.ReadTimeoutError: Read timed out.'
  line: pip\._vendor|HASHES
  cause: A download stopped early, or gave another file than the one that was expected.
  fix: Repeat the install with --no-cache-dir --timeout 600. If the hashes still differ, do not install that file.
  source: pip

- code: index-unreachable
  examples: |
    The <<unauthenticated git protocol on port 9418>> is no longer supported.
  unlike: git clone https://git.example.org/a.git
  cause: The host no longer serves addresses that start with git://.
  fix: In the address, write https:// for git://.
  source: git

- code: index-unreachable
  examples: |
    Guessing wheel URL: https://wheels.example.org/flash_attn-2.5.8.whl ¶ error: <<urlopen error>> [Errno 110] Connection timed out
    Guessing wheel URL: https://wheels.example.org/flash_attn-2.5.8.whl ¶ error: <<Remote end closed connection>> without response
  unlike: 'error: <urlopen error timed out>'
  mentions: [Guessing wheel URL]
  cause: The build tries to download a prebuilt wheel, and cannot reach its host.
  fix: |
    Download the address after "Guessing wheel URL" another way, and give the file to pip. Or set HTTPS_PROXY.
  source: flash-attn's and mamba-ssm's setup.py

- code: command-misread
  examples: |
    <<ResolvePackageNotFound>>: ¶ - pytorch3d-0.7.0-py38_cu113_pyt1110
  after: :? ?- (?P<name>[a-z][\w.-]{1,60}?)-(?P<version>\d[\d.]*)-(?P<build>\w+)
  unlike: 'ResolvePackageNotFound: ¶ - pytorch3d=0.7.0=py38_cu113_pyt1110'
  cause: That is written as conda names its files, and conda reads it all as a package's name.
  fix: Write {name}={version}={build}
  source: conda

- code: no-prebuilt-wheel
  examples: |
    PackagesNotFoundError: The following packages are <<not available from current channels>>: ¶ - pytorch3d
    <<ResolvePackageNotFound>>: ¶ - pytorch3d=0.7.4
  unlike: 'ResolvePackageNotFound: ¶ - pytorch3d-extras'
  after: ':? ?- (?P<package>pytorch3d|mmcv-full|mmcv|flash-attn)(?![\w-])'
  cause: conda's channels have no such {package} for this system.
  fix: '{get}'
  source: conda; facebookresearch/pytorch3d thread 1134

- code: no-prebuilt-wheel
  rank: effect
  examples: |
    On a Mac: <<ResolvePackageNotFound>>: ¶ - pip=20.3 ¶ - cudatoolkit=11.3
    Platform: osx-arm64 ¶ The following packages are <<not available from current channels>>: ¶ - pytorch-cuda=11.8
  unlike: 'Platform: linux-64 ¶ ResolvePackageNotFound: ¶ - cudatoolkit=11.3'
  after: .{0,300}- (?:cudatoolkit|pytorch-cuda|cudnn)
  mentions: [osx-, macOS, MacBook, Mac Mini, 'a Mac:', M1 Mac]
  cause: The environment asks for CUDA, which does not exist for a Mac.
  fix: Remove cudatoolkit, pytorch-cuda and cudnn from the list, and loosen the pins of any others that conda names.
  source: conda

- code: no-prebuilt-wheel
  rank: effect
  examples: |
    PackagesNotFoundError: The following packages are <<not available from current channels>>: ¶ - cuda80
    PackageNotFoundError: Dependency <<missing in current osx-64 channels>>: ¶ - mkl
    PackageNotFoundError: Packages <<missing in current channels>>: ¶ - mkl
    <<ResolvePackageNotFound>>: ¶ - cudatoolkit=10.1
  unlike: 'except ResolvePackageNotFound:'
  after: ':? ?- (?P<wanted>[\w.=*+-]{1,80})'
  cause: conda's channels have no {wanted} for this system.
  fix: |
    Add the channel that the project's README names, or conda-forge, with -c. Drop build strings from an exported environment.yml.
    If it was never built for this system, install it with pip.
  source: conda

- code: install-not-permitted
  examples: |
    ERROR: Cannot uninstall 'PyYAML'. <<It is a distutils installed project>> and thus we cannot determine its files.
    ERROR: Cannot uninstall blinker 1.4, <<RECORD file not found>>.
  unlike: Successfully uninstalled PyYAML-5.1
  cause: pip cannot remove a package that the system or conda installed.
  fix: Install into an environment of your own, or repeat the install with --ignore-installed.
  source: pip

- code: package-version-conflict
  examples: |
    File "resolver.py", line 276, in <<get_topological_weights>> ¶ assert len(weights) == expected_node_count ¶ AssertionError
  unlike: File "resolver.py", line 276, in get_topological_weights ¶ KeyboardInterrupt
  after: .{0,200}AssertionError
  cause: This pip has a fault in its resolver.
  fix: '{pip} --upgrade pip'
  source: pip

- code: package-version-conflict
  examples: |
    File "setup.py", line 9, in get_version ¶ return locals()['__version__'] ¶ <<KeyError: '__version__'>>
  unlike: "KeyError: '__version__'"
  mentions: [get_version]
  when: [build]
  cause: This setup.py reads its version through exec and locals(), which no longer works from Python 3.13.
  fix: Make an environment with Python 3.12 or older. Or, in get_version, give exec a dictionary and read the version from it.
  source: the setup scripts of mmcv and its like

- code: missing-system-library
  examples: |
    E: Package '<<libgl1-mesa-glx' has no installation candidate>>
    E: <<Unable to locate package libgl1-mesa-glx>>
  unlike: Setting up libgl1-mesa-glx
  cause: Newer releases of Debian and Ubuntu have no libgl1-mesa-glx.
  fix: sudo apt-get update && sudo apt-get install libgl1
  source: apt

- code: missing-system-library
  examples: |
    <<E: Unable to locate package>> libopenmpi-dev
  unlike: Unable to locate package.json
  cause: apt has no list of packages yet, as in a new container, or none of its sources has that package for this release.
  fix: |
    Run apt-get update first; in a Dockerfile, in the same RUN as the install.
    If that does not help, add the apt source that the project names, or look up the package's name in this release.
  source: apt

- code: package-missing
  examples: |
    ERROR: Directory 'submodules/ops' is not installable. <<Neither 'setup.py' nor 'pyproject.toml' found>>.
    ERROR: ops <<is not a valid editable requirement>>. It should either be a path to a local project or a VCS URL
    ERROR: file:///w/ops <<does not appear to be a Python project>>: no setup.py
    ERROR: <<File "setup.py" not found>>. Directory cannot be installed in editable mode: /w/ops
    ERROR: <<File "setup.py" or "setup.cfg" not found>>. Directory cannot be installed in editable mode: /w/ops
  unlike: Found setup.py and pyproject.toml
  cause: pip was given a folder that holds no project. It is the wrong folder, or a git submodule that was not fetched.
  fix: |
    git submodule update --init --recursive
    Then give pip the folder that holds setup.py or pyproject.toml.
  source: pip

- code: torch-missing-at-build
  rank: effect
  examples: |
    error: <<Could not find suitable distribution for Requirement.parse('torch>>>=1.1.0')
  unlike: "error: Could not find suitable distribution for Requirement.parse('torch-scatter')"
  after: '[<>=!~)]'
  cause: torch is not installed for the Python that ran setup.py, and setup.py's own installer finds none.
  fix: |
    Install torch with that very Python, then run setup.py again: {install_torch}
  source: setuptools

- code: no-prebuilt-wheel
  rank: effect
  examples: |
    error: <<Could not find suitable distribution for Requirement.parse>>('pycocotools>=2.0.2')
  unlike: Searching for pycocotools>=2.0.2
  after: \((?P<wanted>[\w.,<>=!~-]{1,80})\)
  cause: setup.py's own installer, which is older than pip's, found no {wanted}.
  fix: 'Let pip fetch the dependencies. In the project''s folder: {pip} --no-build-isolation -e .'
  source: setuptools

- code: index-unreachable
  examples: |
    git@git.example.org: <<Permission denied (publickey)>>.
    <<Host key verification failed>>.
  unlike: "PermissionError: [Errno 13] Permission denied: 'publickey'"
  cause: git was given an SSH address, and the host knows no key of this machine.
  fix: In the command, the requirements or .gitmodules, write the repository's https:// address. After .gitmodules, run git submodule sync.
  source: ssh

- code: index-unreachable
  examples: |
    <<CondaHTTPError>>: HTTP 000 CONNECTION FAILED for url
    Retrying (Retry(total=0)) <<after connection broken by>> 'ConnectTimeoutError': /simple/torch/
    <<CondaSSLError>>: Encountered an SSL error.
    error: <<RPC failed; curl>> 56 GnuTLS recv error (-54)
    fatal: unable to access 'https://git.example.org/a.git/': <<Failed to connect to>> git.example.org port 443
    fatal: unable to access 'https://git.example.org/a.git/': <<GnuTLS recv error>> (-110)
  unlike: Failed to connect to the camera.
  line: Conda|RPC failed|unable to access|total=0
  cause: The installer could not reach the index or the repository, or lost it during a download.
  fix: Check the network and any proxy (HTTPS_PROXY), then repeat the install. Or download the archive another way, and install from that.
  source: conda and git

- code: package-missing
  examples: |
    <<error: package directory>> 'mrcnn' does not exist
  unlike: 'error: package directory is read-only'
  after: (?P<folder>\S{1,120}) does not exist
  cause: setup.py looks for {folder} in the working folder. It was run from another, or the clone is not whole.
  fix: |
    Go to the folder that holds setup.py, then: {pip} --no-build-isolation .
    If {folder} is not there: git submodule update --init --recursive
  source: setuptools; matterport/Mask_RCNN thread 1100

- code: package-missing
  examples: |
    pip install mmdet<3.0.0 ¶ <<The system cannot find the file specified>>.
    pip install mmdet<3.0.0 ¶ bash: 3.0.0: <<No such file or directory>>
  unlike: 'pip install "mmdet>=3" ¶ The system cannot find the file specified.'
  before: '(?:pip3?|mim) install [^:]{0,120}[a-z]\\?<=?[\d.]*(?: -?\w+: [=\d.]+:)?'
  cause: The shell took the < in a requirement for a redirection, so the installer never ran.
  fix: Put each requirement that holds < or > in double quotes.
  source: cmd and bash; open-mmlab/mmrotate thread 1025

- code: package-missing
  examples: |
    bash: <<mim: command not found>>
    /bin/sh: 1: <<mim: not found>>
    <<Command 'mim' not found>>, did you mean:
    '<<mim' is not recognized>> as an internal or external command
  unlike: mim install mmcv
  cause: openmim is not installed, or its program is not on PATH.
  fix: '{pip} openmim, then write python -m mim for mim.'
  source: the shell; open-mmlab/mim thread 214

- code: package-missing
  examples: |
    File "/tmp/pip-install-x/mmseg_1/setup.py", line 6, in <module> ¶ NameError: <<name 'reload' is not defined>>
  unlike: "NameError: name 'reload' is not defined"
  before: '[/\\]mmseg\w*[/\\]setup\.py.*'
  cause: The mmseg on PyPI is another project. OpenMMLab's is called mmsegmentation.
  fix: '{pip} mmsegmentation'
  source: pip; OpenGVLab/InternImage thread 208

- code: no-prebuilt-wheel
  examples: |
    RuntimeError: <<PyTorch does not currently provide packages for PyPI>>
    Downloading torch-0.1.2.post2.tar.gz ¶ ModuleNotFoundError: <<No module named 'tools.nnwrap'>>
  unlike: PyTorch provides packages for PyPI.
  cause: >-
    The installer found no wheel of torch for this Python, and fell back on an old placeholder. As a rule this Python is
    32-bit or too old, or its pip is.
  fix: |
    See which Python this pip belongs to: pip --version. With a 64-bit Python 3: {pip} --upgrade pip
    {install_torch}
  source: torch's placeholder on PyPI; pytorch/pytorch thread 12981

- code: broken-install
  severity: warning
  examples: |
    <<SafetyError: The package for>> torchvision located at /conda/pkgs/torchvision-0.2.1-py_2 appears to be corrupted.
  unlike: 'Verifying transaction: done'
  after: ' (?P<name>[\w.-]{1,60}) located'
  cause: >-
    A file of {name} was changed or cut short. conda links an environment's files to its cache, so installing it again
    brings the same file back.
  fix: |
    conda clean --force-pkgs-dirs && conda install --force-reinstall {name}
  source: conda

- code: crashed
  examples: |
    × python setup.py egg_info did not run successfully. ¶ │ <<exit code: -11>> ¶ ╰─> [0 lines of output]
    × Getting requirements to build wheel did not run successfully. ¶ │ <<exit code: -6>>
    × python setup.py egg_info did not run successfully. ¶ │ <<exit code: -4>>
  unlike: '× python setup.py egg_info did not run successfully. ¶ │ exit code: 1'
  before: (?:egg_info|build wheel) did not run successfully\W{1,9}
  cause: setup.py crashed before it compiled anything, as a rule while it imported torch.
  fix: |
    See whether torch imports alone: python -X faulthandler -c "import torch"
    If that crashes too, install torch in a new environment: {install_torch}
  source: pip

- code: setuptools-incompatible
  examples: |
    ERROR: Project file:///app uses a build backend that is <<missing the 'build_editable' hook>>, so it cannot be installed
  unlike: 'Checking if build backend supports build_editable ... done'
  cause: This pip makes an editable install only with setuptools 64 or later, and the build saw an older one.
  fix: |
    {pin:setuptools>=64,<$SETUPTOOLS_WITHOUT_PKG_RESOURCES}
    Then repeat the install with --no-build-isolation. Or leave out -e.
  source: pip

- code: broken-install
  examples: |
    ERROR: <<Wheel>> 'flash-attn' located at /w/flash_attn-2.7.0-cp310-cp310-win_amd64.whl is invalid.
  after: \S+ located at .{1,300}? is invalid
  unlike: Wheel 'app' located at /w/app.whl was installed
  cause: 'That file is no whole wheel: its download stopped early, or it is a web page or a pointer of Git LFS.'
  fix: Download it again, and compare its size with the original's. In a clone, run git lfs pull.
  source: pip

- code: index-unreachable
  severity: warning
  rank: guess
  examples: |
    WARNING: Retrying (Retry(total=4, connect=None)) <<after connection broken by>> 'SSLError(SSLEOFError(8))': /simple/detectron2/
  lacks: [Successfully installed]
  unlike: The connection was broken by a storm.
  cause: pip had to retry, because the network, a proxy or a certificate is in the way of the index.
  fix: If the install then failed, set HTTPS_PROXY or turn the proxy off, or name a mirror with --index-url.
  source: pip

- code: no-prebuilt-wheel
  examples: |
    ERROR: <<Could not install requirement>> https://files.example.org/a.whl because of HTTP error 404 Client Error: Not Found
  after: .{1,600}?because of (?:HTTP )?error 40[34]
  unlike: Could not install requirement a because of a conflict
  cause: There is no file at that address. It is mistyped or cut short, or that wheel was never published.
  fix: Open the page that lists the wheels, and copy the address of the one for this Python, torch and CUDA.
  source: pip
