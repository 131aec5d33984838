# pip, conda, git or setuptools is itself broken, or is refused by the system.
- code: install-not-permitted
  examples: |
    ERROR: Could not install packages due to an OSError: [WinError 32] The file <<is being used by another process>>
    error: could not delete 'app\_C.cp38-win_amd64.pyd': <<Access is denied>>
  line: install packages|could not (?:delete|remove)
  unlike: Access is denied to guests.
  cause: A running program holds one of the files that the install must replace.
  fix: Close every Python and notebook that uses this environment, and repeat the install.
  source: pip and setuptools on Windows

- code: install-not-permitted
  examples: |
    error: could not create 'build': <<Permission denied>>
    error: [Errno 13] <<Permission denied>>: '/usr/lib/python3/dist-packages/test-easy-install-1.write-test'
    <<EnvironmentNotWritableError>>: The current user may not write there.
    <<NoWritableEnvsDirError>>: No writeable envs directories configured.
    <<NotWritableError>>: The current user may not write to a required path.
  line: 'error: could not create|easy-install|Writable'
  unlike: 'ls: cannot open directory ''build'': Permission denied'
  cause: >-
    The installer may not write to that folder. It belongs to another user, as after an earlier install with sudo.
  fix: |
    Install into an environment of your own, from a folder of your own.
    If the folder should be yours: sudo chown -R "$$USER" FOLDER
  source: setuptools and conda

- code: command-misread
  examples: |
    ERROR: app.whl <<is not a valid wheel filename>>.
    ERROR: <<Invalid wheel filename>> (wrong number of parts): 'app'
  unlike: Stored the wheel under its filename.
  cause: pip reads a wheel's version, Python and system from its file's name, and this file was renamed.
  fix: Give the file the name that it was published under, with no " (1)" or %2B in it.
  source: pip

- code: command-misread
  examples: |
    WARNING: Requirement 'app-2.5-py3-none-any.whl' <<looks like a filename, but the file does not exist>>
  unlike: It looks like a filename.
  cause: pip was given the name of a wheel's file, and there is no such file.
  fix: Download the wheel, and give its path or its whole address.
  source: pip

- code: package-version-conflict
  examples: |
    ERROR: <<Double requirement given>>: torch==1.4 (already in torch, name='torch')
  unlike: 'Requirement already satisfied: torch'
  cause: The requirements name one package twice, which an old pip refuses.
  fix: 'Remove one of the two, or: {pip} --upgrade pip'
  source: pip

- code: build-tool-missing
  examples: |
    ERROR: Error [WinError 2] The system cannot find the file specified <<while executing command git>> version
  unlike: Running command git clone
  cause: pip needs git for this address, and finds none on PATH.
  fix: |
    sudo apt-get install git
    winget install Git.Git  # then open a new terminal
  source: pip

- code: index-unreachable
  rank: guess
  examples: |
    ERROR: Command errored out with exit status <<128: git clone>> -q https://git.example.org/a.git
    × git clone --quiet https://git.example.org/a.git did not run successfully. ¶ │ <<exit code: 128>>
    fatal: <<early EOF>>
    fatal: <<the remote end hung up unexpectedly>>
  mentions: [git clone, git fetch, git checkout, 'fatal:']
  unlike: 'Process finished with exit code: 128'
  cause: git could not fetch the repository. The network or a proxy is in the way, or the address or commit is wrong.
  fix: |
    Run that git command by hand, to see git's own message. Or download the repository's archive another way, and install from that folder.
  source: git, through pip

- code: install-not-permitted
  examples: |
    fatal: <<detected dubious ownership in repository>> at '/w'
  unlike: The repository changed its ownership.
  cause: git refuses a clone that belongs to another user, as a folder mounted into a container does.
  fix: 'If you trust it: git config --global --add safe.directory FOLDER'
  source: git

- code: missing-system-library
  examples: |
    pip is configured with locations that require TLS/SSL, however <<the ssl module in Python is not available>>.
    Can't connect to HTTPS URL because <<the SSL module is not available>>.
  unlike: The ssl module is available.
  cause: This Python cannot load OpenSSL. It was compiled without it, or a conda environment was not activated.
  fix: |
    In conda, activate the environment first.
    If you compiled this Python: sudo apt-get install libssl-dev, and compile it again.
  source: pip and urllib3

- code: broken-install
  examples: |
    ImportError: cannot import name '<<main' from 'pip'>>
    ModuleNotFoundError: <<No module named 'pip._internal>>.cli'
    AttributeError: module 'lib' has no attribute '<<X509_V_FLAG_CB_ISSUER_CHECK>>'
  unlike: 'ImportError: cannot import name ''main'' from ''app'''
  cause: 'pip itself is broken: the system''s files and those of a later install are mixed.'
  fix: 'Make an environment of your own, and use its pip: python3 -m venv .venv'
  source: pip and pyOpenSSL

- code: package-version-conflict
  examples: |
    pip._vendor.packaging.version.<<InvalidVersion>>: Invalid version: '0.1.36ubuntu1'
  line: pip\._vendor
  unlike: 'InvalidVersion: Invalid version: ''latest'''
  cause: A package or a requirement has a version that is not written by the standard, which pip refuses from 24.1.
  fix: |
    {pip} "pip<24.1"
    Or, if that version is one that you asked for, write it in numbers.
  source: pip

- code: broken-install
  severity: warning
  examples: |
    WARNING: <<Ignoring invalid distribution>> -orch (/env/site-packages)
  notice: true
  rank: guess
  unlike: Ignoring an invalid option
  cause: An install was cut short, and left a folder whose name starts with ~.
  fix: In that site-packages, delete the folders whose names start with ~, and install that package again.
  source: pip

- code: broken-install
  examples: |
    AssertionError: Egg-link /w/app <<does not match installed location of>> app (at /src/app)
  unlike: The installed location is /w/app.
  cause: The package is installed as editable from two folders.
  fix: In site-packages, delete its .egg-link and its lines in easy-install.pth. Then install it from one folder.
  source: pip

- code: compile-error
  examples: |
    error: <<could not create>> 'adet/_C.cpython-38-x86_64-linux-gnu.so': No such file or directory
  after: '(?P<folder>\S{1,120})[/\\]\S+\.(?:so|pyd): No such file'
  unlike: 'error: could not create ''build'': Permission denied'
  cause: The extension was compiled, but the folder {folder}, which it belongs in, is not there.
  fix: |
    Run the build from the folder that holds setup.py. If {folder} is absent there too, make it, or fetch the submodules.
  source: setuptools

- code: setuptools-incompatible
  examples: |
    error: <<invalid command 'develop'>>
    error: <<invalid command 'egg_info'>>
  unlike: 'error: invalid command ''biuld'''
  cause: That command comes with setuptools, which this setup.py or this Python does not have.
  fix: |
    {pip} --upgrade pip "setuptools<$SETUPTOOLS_WITHOUT_PKG_RESOURCES"
    Then, in the project's folder: {pip} --no-build-isolation -e .
  source: distutils

- code: install-not-permitted
  examples: |
    OSError: <<symbolic link privilege not held>>
    OSError: <<[WinError 1314]>> A required privilege is not held by the client
  unlike: Made a symbolic link.
  cause: Windows lets only administrators make symbolic links, unless its Developer Mode is on.
  fix: Turn on Developer Mode in the settings, or run the terminal as administrator.
  source: Windows

- code: command-misread
  examples: |
    <<EnvironmentNameNotFound>>: Could not find conda environment: app
    <<EnvironmentLocationNotFound>>: Not a conda environment: /conda/envs/app
  unlike: 'conda environment: app'
  cause: conda has no such environment. It was never made, or the command that should have made it failed.
  fix: 'See which there are: conda env list. If it is absent, make it again, and read the end of that output.'
  source: conda

- code: index-unreachable
  examples: |
    <<UnavailableInvalidChannel>>: HTTP 404 NOT FOUND for channel app
    CondaError: <<Downloaded bytes did not match Content-Length>>
  unlike: Downloaded 12 bytes.
  cause: conda could not read a channel. Its name or mirror is wrong or gone, or the connection broke.
  fix: |
    Check the channels with `conda config --show channels`, and any proxy. Then: conda clean --index-cache, and repeat the install.
  source: conda

- code: command-misread
  examples: |
    <<InvalidVersionSpec>>: Invalid version '1.13.0+cu117': invalid character(s)
  unlike: Invalid version of the file
  cause: conda cannot read one of the versions. As a rule it is written for pip, with +cuXYZ or ~=, or conda is old.
  fix: |
    Install that package with pip, or write its version in numbers alone. If it comes from a channel, update conda.
  source: conda

- code: broken-install
  examples: |
    <<ClobberError>>: This transaction has incompatible packages due to a shared path.
  unlike: 'ClobberWarning: a shared path'
  cause: Two conda packages hold the same file, as when channels are mixed or a package is half removed.
  fix: conda clean --all, then make the environment again from one channel.
  source: conda

- code: package-version-conflict
  severity: warning
  rank: guess
  examples: |
    Solving environment: <<failed with initial frozen solve>>. Retrying with flexible solve.
  notice: true
  unlike: 'Solving environment: done'
  cause: conda finds no versions that fit the installed packages, and is trying to change those. That can take hours.
  fix: |
    Make a new environment, and name Python, torch and the package in one command. Update conda, whose newer solver is faster.
  source: conda

- code: command-misread
  examples: |
    ERROR: <<Cannot unpack file>> /tmp/pip-unpack-a/download.html (content-type: text/html); cannot detect archive format
  after: .{1,400}text/html
  unlike: Cannot unpack file a.zip
  cause: pip was given the address of a web page as if it were a package.
  fix: |
    For a page that lists wheels, name the package, and put -f before the address. For a repository, put git+ before it.
  source: pip
