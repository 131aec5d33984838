# Messages in which a program says, in its own words, which package or version it needs.

- code: package-version-conflict
  rank: guess
  examples: |
    ImportError: The trainer <<requires>> `accelerate>=0.26.0`
    RuntimeError: This operator <<requires>> pytorch version 1.5 or higher
    AssertionError: We <<require>> torchvision >= 0.8
    ImportError: This model <<needs>> at least timm 0.9.2
    ImportError: <<Please install>> transformers>=4.37.0
    RuntimeError: <<Please upgrade to>> mmengine>=0.8.0
    RuntimeError: <<Please upgrade>> diffusers to version 0.25 or later
    RuntimeError: <<Please update>> peft to at least 0.6.0
  unlike: 'ValueError: The loader requires workers>=1.0'
  line: Error|Exception|ERROR
  after: '(?=at least|.{0,60}?(?:>=|at least|or (?:higher|later|newer|above|greater)|\d\+))(?:at least |a )?(?P<module>[\w-]{2,40}) ?(?:to )?(?:version )?(?:>=|of at least|at least)? ?v?(?P<least>\d+\.[\d.]*\d|\d+\.\d)(?P<limit>, ?<=?\d[\d.]*\d)?'
  when: [known-module, not warning]
  cause: &too_old The program needs {provider} {least} or later, and finds an older one or none.
  fix: &take_a_later '{pin:{provider}>={least}{limit}}'
  source: packages' own checks of versions

- code: package-version-conflict
  rank: guess
  examples: |
    ImportError: tokenizers>=0.14,<0.15 <<is required>>
    RuntimeError: PyTorch 1.13 or higher <<is required>> for this model
    ImportError: A NumPy version >=1.19 <<is needed>>
  unlike: 'ValueError: batch_size>=2.0 is required'
  line: Error|Exception|ERROR
  before: '(?P<module>[\w-]{2,40}) ?(?:version )?(?:>= ?|(?=[\d.]+(?: or |\+)))(?P<least>\d+\.[\d.]*\d|\d+\.\d)(?P<limit>, ?<=?\d[\d.]*\d)?(?: or \w+|\+)?'
  when: [known-module, not warning]
  cause: *too_old
  fix: *take_a_later
  source: packages' own checks of versions

- code: package-version-conflict
  rank: guess
  examples: |
    ImportError: Pandas <<requires version>> '3.1.0' or newer of 'jinja2' (version '2.11.3' currently installed).
  unlike: The format requires version 3 of the schema.
  after: (?P<least>[\d.]*\d) or newer of (?P<module>[\w-]+)
  cause: The program needs {module} {least} or later, and finds an older one.
  fix: '{pin:{module}>={least}}'
  source: pandas

- code: package-version-conflict
  severity: warning
  rank: guess
  notice: true
  examples: |
    UserWarning: A NumPy version >=1.16.5 and <1.23.0 <<is required for this version of SciPy>> (detected version 1.24.3)
  unlike: NumPy is required for SciPy.
  cause: This SciPy was built for other versions of NumPy than the installed one.
  fix: '{pip} --upgrade scipy'
  source: SciPy

- code: package-version-conflict
  severity: warning
  rank: guess
  notice: true
  examples: |
    The program <<is tested to work with>> torch 2.0.0.
  unlike: The program is tested to work with pictures.
  after: (?P<module>[\w-]+) (?P<wanted>[\d.]*\d)
  when: [known-module]
  cause: The program was made for {provider} {wanted}, and another version is installed.
  fix: '{pin:{provider}=={wanted}}'
  source: stable-diffusion-webui

- code: package-missing
  rank: guess
  examples: |
    pkg_resources.DistributionNotFound: The 'pycocotools>=2.0.2' <<distribution was not found>> and is required by app
  unlike: The normal distribution was not found to fit.
  before: 'NotFound: The (?P<wanted>[\w.,<>=!~-]{1,80})'
  cause: An installed package needs {wanted}, which is not installed for this Python.
  fix: '{pin:{wanted}}'
  source: pkg_resources

- code: extension-not-built
  examples: |
    ImportError: <<Please install the full version of mmcv>> to use `DeformConv2d`.
    ImportError: <<Please install mmcv-full to>> use RoIAlign.
  package: mmcv
  rank: guess
  unlike: I installed the full version of mmcv.
  cause: mmcv's compiled operators do not load. It is mmcv-lite, or was built for another torch.
  fix: '{rebuild}'
  source: mmpose

- code: package-missing
  rank: guess
  examples: |
    AssertionError: <<Please install>> mmdet to run the demo.
    ImportError: <<Please run "pip install>> albumentations" first.
    ImportError: This model <<requires the>> timm library but it was not found in your environment.
    ImportError: 8-bit loading <<requires>> Accelerate to be there
    ImportError: <<You need to install>> einops for this model
    ImportError: <<Could not import>> pytesseract python package.
    RuntimeError: <<Failed to import>> onnxruntime
    ImportError: <<Unable to import>> lvis
    PackageNotFoundError: <<No package metadata was found for>> bitsandbytes
    importlib.<<metadata.PackageNotFoundError>>: torchvision
  unlike: 'AssertionError: Please install the update before Friday.'
  before: '(?:Import|Assertion|Runtime|NotFound)Error:(?: .{0,160})?|importlib[._]'
  after: (?:-U |:\s)?(?P<module>[\w-]{2,40})(?![\w-]|\.\w| ?[<>=\d]| version| to be (?!there|installed))
  when: [known-module]
  cause: &hidden >-
    The program could not import {module}. It is not installed, or it is and its import fails, which this message hides.
  fix: &see_which |
    See which: python -c "import {import_name}"
    If it is not installed: {pin:{provider}}
  source: packages' guards round optional imports

- code: package-missing
  rank: guess
  examples: |
    ImportError: timm <<is not installed>>.
    RuntimeError: xformers <<is not available>>. Make sure it is installed correctly
    ValueError: PEFT backend <<is required for this>> method.
    ModuleNotFoundError: natten <<is required for>> neighborhood attention
    ImportError: The decord package <<must be installed>> to read videos
    RuntimeError: Triton <<is needed for>> the forward pass but it is not available!
  unlike: 'RuntimeError: The camera is not available'
  line: Error|Exception
  before: '(?P<module>[\w-]{2,40}?)(?: package| library| module| backend)?'
  when: [known-module, not warning]
  cause: *hidden
  fix: *see_which
  source: packages' guards round optional imports

- code: package-missing
  rank: guess
  examples: |
    ImportError: This reader is optional. Please install it with `<<pip install>> app[pdf]`
    ERROR - Required dependency not installed, please install by ¶ "<<pip install>> app[full]"
  unlike: 'KeyError: boxes ¶ I set it up with pip install app'
  before: '(?:ImportError: |dependenc\w+ (?:is |are )?(?:not installed|missing)|missing dependenc|\w not installed).{0,200}\b(?:with|by|run|running|via|using|try|use|command|as):?'
  after: (?:-U |--upgrade )?(?P<wanted>\w[\w.,\[\]-]{1,60}[\w\]])
  cause: >-
    The program could not import an optional part. Either {wanted} is not installed for this Python, or one of its
    imports fails, which this message hides.
  fix: |
    Run the command that the message gives, with python -m pip, and with quotes round any brackets.
    If that changes nothing, open the file that prints the message, and run the imports under its `try:` by hand. Give doctor their error.
  source: packages' guards round optional imports

- code: extension-not-built
  rank: guess
  examples: |
    NameError: name 'MSDA' <<is not defined>>
    NameError: name 'selective_scan_cuda' <<is not defined>>
  unlike: "NameError: name 'use_cuda' is not defined"
  before: 'NameError: name (?P<name>MSDA|DCNv\d|_ext|_backend|flash_attn_\w+|_flash_\w+|(?!use_|is_|to_|has_|on_)\w+_\w+_cuda)'
  cause: The import of the compiled {name} failed earlier, and the program went on without it.
  fix: |
    Run the import of {name} by hand, from the top of the file that fails, to see its error.
    If the module is absent, build it as the project's README says, with --no-build-isolation.
    If only the name is, take the version that the project names.
  source: projects' guards round compiled operators

- code: extension-not-built
  rank: guess
  examples: |
    AttributeError: '<<NoneType' object has no attribute>> 'ms_deform_attn_forward'
  unlike: "AttributeError: 'NoneType' object has no attribute 'forward'"
  after: (?P<name>\w+_(?:forward|backward|fwd|bwd))\b
  cause: The import of the compiled operator {name} failed earlier, and the program went on without it.
  fix: Build the project's operators as its README says, with --no-build-isolation. Then import them by hand, to see any error.
  source: projects' guards round compiled operators

- code: import-failed
  severity: warning
  rank: guess
  examples: |
    RuntimeError: Failed to import transformers.models.bert <<because of the following error>> (look up to see its traceback):
    ModuleNotFoundError: <<Could not import module>> 'AutoProcessor'. Are this object's requirements defined correctly?
  unlike: It stopped because of the following error.
  line: Failed to import|requirements defined
  cause: >-
    transformers or diffusers failed while importing one of its parts. As a rule a package that it uses, such as
    torchvision, flash-attn or peft, does not fit the installed torch or transformers.
  fix: |
    The first traceback names that package. Update it, or uninstall it if you do not need it.
    Try the usual one: python -c "import torchvision"
  source: transformers and diffusers

- code: extension-not-built
  rank: guess
  examples: |
    AttributeError: module 'MultiScaleDeformableAttention' <<has no attribute>> 'ms_deform_attn_forward'
  unlike: "AttributeError: 'Net' object has no attribute 'simple_forward'"
  after: (?P<name>(?:ms_deform_attn|(?:modulated_)?deform_conv|dcn_?v\d|roi_align(?:_rotated)?|roi_pool)_(?:forward|backward))\b
  cause: What was imported lacks the compiled operator {name}. It was never built, is out of date, or is another module of that name.
  fix: |
    In the project's ops folder, delete build/, then: {pip} --no-build-isolation --force-reinstall --no-deps .
    Then import that module itself, from outside the folder.
  source: projects' compiled operators

- code: extension-not-built
  severity: warning
  rank: guess
  examples: |
    File "rank_cy.pyx", line 21, in rank_cy.evaluate ¶ TypeError: evaluate() takes at least 8 <<positional argument>>s (7 given)
  unlike: 'File "rank.py", line 21, in evaluate ¶ TypeError: evaluate() takes 8 positional arguments (7 given)'
  before: (?P<file>\w+\.pyx), line \d+, in \S+ TypeError.{1,80}
  cause: The compiled {file} takes other arguments than it is given. As a rule it was built from an earlier version of the code.
  fix: Delete its .so or .pyd file, its .c file and build/, and build it again.
  source: Cython

- code: package-missing
  severity: warning
  rank: guess
  examples: |
    AttributeError: module 'meshrcnn' <<has no attribute '__file__'>>
  unlike: "AttributeError: 'Config' object has no attribute '__file__'"
  before: module (?P<module>\w+)
  cause: What Python imports as {module} is a bare folder with no __init__.py, such as the top of a clone.
  fix: |
    See which folder it is: python -c "import {module}; print({module}.__path__)"
    Install the project from its folder with {pip} -e ., and run from elsewhere.
  source: Python

- code: package-version-conflict
  rank: guess
  examples: |
    AssertionError: `torch.cuda.amp` is only available when <<pytorch version >=>> 1.6
    ImportError: please <<upgrade torch above>> 1.8.1
    ImportError: Due to Kineto support issues, please <<upgrade pytorch above>> 1.8.1
    AssertionError: The <<minimum pytorch version requirements of mmengine is>> 1.5.0, but got 1.4.0
    OSError: tensor parallel is <<only supported for `torch>=>>2.5`.
    RuntimeError: The IPU mode <<only supports torch>> 1.6 and above
    AssertionError: it's expected that <<pytorch version must be >=>> 1.7.0
  after: (?P<least>\d\.\d+(?:\.\d+)?)(?! (?:and|or) (?:below|earlier|lower))
  line: Error
  unlike: We use pytorch version >= 1.6 here.
  cause: The program needs torch {least} or later, and an older one is installed.
  fix: '{pin:torch>={least}}'
  source: packages' own checks of versions

- code: package-version-conflict
  rank: guess
  examples: |
    AssertionError: the version of torchvision <<should be >=>> 0.10.0
    AssertionError: timm version <<must be >=>> 0.9.2
    AssertionError: diffusers version <<should be at least>> 0.25
  before: '(?:version of (?=\S+ ?$)|(?=\S+ version))(?P<module>[\w-]{2,40})(?: version)?'
  after: v?(?P<least>\d+\.[\d.]*\d|\d+\.\d)
  line: Error
  when: [known-module]
  unlike: 'ValueError: size should be >= 1.0'
  cause: The program needs {provider} {least} or later, and finds an older one.
  fix: '{pin:{provider}>={least}}'
  source: packages' own checks of versions

- code: package-missing
  rank: guess
  examples: |
    ImportError: <<fused_dense is not installed>>
    ImportError: <<fused_dense_lib is not installed>>
    ImportError: <<xentropy_cuda is not installed>>
    AssertionError: <<rotary_emb is not installed>>
    ImportError: <<dropout_layer_norm is not installed>>
    AssertionError: <<Need to install fused_dense>>
  unlike: fused_dense is installed
  cause: That is an optional extension of flash-attn, which is installed apart from it.
  fix: |
    In a clone of flash-attn at the installed version, go to its folder under csrc (layer_norm, rotary, fused_dense_lib or xentropy), then: {pip} --no-build-isolation .
    Or turn the fused options off in the model's config.
  source: flash-attn

- code: package-missing
  rank: guess
  examples: |
    RuntimeError: Scipy is not found. This dataset needs to have scipy installed: <<pip install>> scipy
    ValueError: Using a `device_map` requires `accelerate`. You can install it with `<<pip install>> accelerate`
    AssertionError: To use VPD model, please install required packages via `<<pip install>> -r requirements/optional.txt`.
  before: '(?:Error|Exception): .{0,240}'
  line: '^\W*[\w.]*(?:Error|Exception): .*(?i:install|need|requir).*pip3? install'
  unless: Command|CalledProcess|ouldn.t install|Failed to install
  unlike: 'KeyError: boxes ¶ pip install app'
  cause: >-
    The program could not import an optional package. It is not installed for this Python, or its import fails, which
    this message hides.
  fix: |
    Run the command that the message gives, with python -m pip. If that changes nothing, import the package by hand, and give doctor its error.
  source: packages' guards round optional imports

- code: package-missing
  severity: warning
  rank: guess
  examples: |
    RuntimeError: gdal <<is not installed>>
    ImportError: <<Please install>> petrel_client to enable PetrelBackend.
    ImportError: Please follow `get_started.md` <<to install>> MinkowskiEngine.
    ModuleNotFoundError: pynvml <<does not seem to be installed>> or it can't be imported.
  line: '^\W*(?:Import|ModuleNotFound|Runtime|Assertion)Error: '
  unless: (?i)failed to install|update before
  unlike: The lamp is not installed.
  cause: >-
    The program could not import a package that this part of it needs. It is not installed, or its import fails, which
    this message hides.
  fix: |
    Import that package by hand to see which. If it is absent, install it as the project's README says; a package of that name on PyPI may be someone else's.
  source: packages' guards round optional imports
