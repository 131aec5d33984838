# Code for another Python, and Python's own files.
- code: package-version-conflict
  examples: |
    SyntaxError: <<future feature annotations is not defined>>
    AttributeError: 'str' object has no <<attribute 'removeprefix'>>
    AttributeError: 'str' object has no <<attribute 'removesuffix'>>
    def f(a: int | None): ¶ TypeError: unsupported operand <<type(s) for |: 'type' and>> 'NoneType'
    def f(a: List[int] | None): ¶ TypeError: unsupported operand <<type(s) for |: '_GenericAlias' and>> 'NoneType'
    def f(a: list[int] | None): ¶ TypeError: unsupported operand <<type(s) for |: 'types.GenericAlias' and>> 'NoneType'
    def f(a: Tensor | None): ¶ TypeError: unsupported operand <<type(s) for |: 'torch._C._TensorMeta' and>> 'NoneType'
  when: [not python>=3.10]
  unlike: 'TypeError: unsupported operand type(s) for |: ''str'' and ''int'''
  cause: This code is written for a newer Python than {python:the one that runs it}.
  fix: Make an environment with Python 3.10 or later, or take an earlier release of the package that raised this.
  source: Python

- code: package-version-conflict
  severity: warning
  rank: guess
  examples: |
    TypeError: '<<type' object is not subscriptable>>
    TypeError: '<<ABCMeta' object is not subscriptable>>
  when: [not python>=3.9]
  unlike: 'TypeError: ''int'' object is not subscriptable'
  cause: >-
    If the line is a type hint such as list[int], the code is written for Python 3.9 or later. Otherwise it is a slip.
  fix: Take a newer Python, or put `from __future__ import annotations` at the top of that file.
  source: Python

- code: package-version-conflict
  examples: |
    ValueError: mutable default <class 'app.Config'> for field common <<is not allowed: use default_factory>>
  unless: class '(?:list|dict|set)'
  unlike: 'ValueError: mutable default <class ''list''> for field names is not allowed: use default_factory'
  cause: From 3.11, Python refuses such a default in a dataclass, and this code was written for an earlier one.
  fix: Take Python 3.10, or a later release of the package. Or, in the code, write field(default_factory=...).
  source: dataclasses

- code: broken-install
  examples: |
    ImportError: <<bad magic number in>> 'app': b'\x03'
    ValueError: <<bad marshal data>> (unknown type code)
    zipimport.ZipImportError: <<bad local file header>>
    ValueError: <<source code string cannot contain null bytes>>
  unlike: The magic number is 42.
  cause: One of Python's files is damaged, or was compiled by another Python.
  fix: |
    Delete the .pyc files and __pycache__ folders of the package in the traceback. If that does not help, install it again.
  source: importlib

- code: command-misread
  severity: warning
  rank: guess
  examples: |
    ImportError: <<attempted relative import with no known parent package>>
    ValueError: <<attempted relative import beyond top-level package>>
  unlike: Use a relative import.
  cause: A file that belongs to a package was run or imported by itself.
  fix: |
    Run it from the folder above the package, as a module: python -m package.module. Or install the project, and use its own scripts.
  source: importlib

- code: numpy-incompatible
  examples: |
    ValueError: numpy.ndarray <<has the wrong size, try recompiling>>
    ImportError: numpy.core.<<_multiarray_umath failed to import>>
    ValueError: <<All ufuncs must have type `numpy.ufunc`>>.
    SystemError: <<initialization of _internal failed without raising an exception>>
  unlike: The array has the wrong size.
  cause: A compiled package and the NumPy that is loaded do not fit each other.
  fix: |
    In a notebook, restart the kernel: it keeps the NumPy from before an install.
    Otherwise update the package in the traceback, or take the NumPy of its time.
  source: NumPy, SciPy and numba

- code: broken-install
  examples: |
    ImportError: <<Importing the numpy C-extensions failed>>.
    ImportError: you should not try to <<import numpy from its source directory>>
  rank: effect
  unlike: Importing numpy took a second.
  cause: NumPy's compiled part does not load. It was installed for another Python, or the environment is not active.
  fix: |
    Activate the environment, unset PYTHONPATH, and: {pip} --force-reinstall --no-deps numpy  # in the version that you had
  source: NumPy

- code: package-version-conflict
  severity: warning
  rank: guess
  examples: |
    ImportError: <<cannot import name>> 'Later' from 'typing' (/usr/lib/python3.8/typing.py)
  after: (?P<name>\w+) from (?P<owner>typing|collections(?:\.abc)?|functools|itertools|contextlib|enum|inspect|importlib(?:\.resources)?|datetime|types)(?![\w.])
  unlike: 'ImportError: cannot import name ''Later'' from ''typings'''
  cause: This Python has no {name} in {owner}. As a rule the code is written for another Python.
  fix: Take the Python that the project names. For typing, import the name from typing_extensions.
  source: Python

- code: removed-api
  severity: warning
  rank: guess
  examples: |
    TypeError: <<Population must be a sequence>>. For dicts or sets, use sorted(d).
  unlike: The population is a list.
  cause: From 3.11, random.sample takes no set and no keys of a dictionary.
  fix: At that line, put sorted() round it. Or take Python 3.10.
  source: Python

- code: abi-mismatch
  examples: |
    ValueError: greenlet.greenlet <<size changed, may indicate binary incompatibility>>. Expected 152 from C header, got 40
  before: 'Error: (?P<other>\w{1,40})\.[\w.]+'
  unlike: 'RuntimeWarning: greenlet.greenlet size changed, may indicate binary incompatibility.'
  cause: The package in the traceback was compiled for another {other} than the installed one.
  fix: 'Update both together, or take the {other} that the package asks for: see python -m pip check.'
  source: Cython

- code: package-version-conflict
  examples: |
    TypeError: <<Expected maxsize to be an integer or None>>
  unlike: maxsize is an integer
  cause: This code writes @lru_cache without brackets, which needs Python 3.8 or later.
  fix: Make an environment with a later Python, or take an earlier release of the package that raised this.
  source: functools
