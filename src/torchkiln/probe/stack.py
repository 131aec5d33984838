"""Facts about the CUDA toolkit, torch, torchvision and detectron2, found by running or importing each.

`torchkiln doctor` runs this file in other people's Pythons too. So it keeps to Python 3.6, and imports nothing else
from the probe.
"""

import os
import re
import shutil
import subprocess
from importlib import import_module
from pathlib import Path
from typing import Any, Dict


def cuda_line(number: int) -> str:
    """11030 is 11.3."""
    return f"{number // 1000}.{number % 1000 // 10}"


def toolkit_facts() -> Dict[str, Any]:
    """Looks where torch's extension builder looks, in the same order."""
    on_path = shutil.which("nvcc")
    homes = [os.environ.get("CUDA_HOME"), os.environ.get("CUDA_PATH"), on_path and str(Path(on_path).parent.parent)]
    if Path("/usr/local/cuda").is_dir():
        homes.append("/usr/local/cuda")
    programs = [shutil.which("nvcc", path=str(Path(home, "bin"))) for home in homes[:2] if home]
    nvcc = next(filter(None, [*programs, on_path, shutil.which("nvcc", path="/usr/local/cuda/bin")]), None)
    release = re.search(r"release (\d+\.\d+)", subprocess.check_output([nvcc, "--version"]).decode()) if nvcc else None
    return {"cuda_home": next(filter(None, homes), None), "nvcc": release and release.group(1), "nvcc_path": nvcc}


def torch_facts() -> Dict[str, Any]:
    import torch

    return {
        "version": str(torch.__version__),
        "cuda": torch.version.cuda,
        "hip": getattr(torch.version, "hip", None),
        # torch.cuda.get_arch_list() is empty without a GPU.
        "arch_list": (getattr(torch._C, "_cuda_getArchFlags", str)() or "").split(),
        "cxx11_abi": bool(getattr(torch._C, "_GLIBCXX_USE_CXX11_ABI", False)),
        "path": torch.__path__[0],
    }


def torchvision_facts() -> Dict[str, Any]:
    """`cuda` is None for a CPU or ROCm build, and also if `has_ops` is false."""
    import torch
    import torchvision

    facts = {"version": torchvision.__version__, "path": torchvision.__path__[0]}
    try:
        cuda = torch.ops.torchvision._cuda_version()
    except (AttributeError, RuntimeError):  # its compiled operators did not load, or are too old to have this one
        return {**facts, "has_ops": False, "cuda": None}
    return {**facts, "has_ops": True, "cuda": cuda_line(cuda) if cuda > 0 else None}


def detectron2_facts() -> Dict[str, Any]:
    import detectron2

    return {"version": detectron2.__version__, "path": detectron2.__path__[0]}


def detectron2_extension_facts() -> Dict[str, Any]:
    extension = import_module("detectron2._C")
    built_with = extension.get_cuda_version()  # "CUDA 11.3", "HIP 4.2" or "not available"
    cuda = re.match(r"CUDA (\d+\.\d+)", built_with)
    return {
        "has_cuda": built_with.startswith(("CUDA", "HIP")),
        "cuda": cuda and cuda.group(1),
        "hip": "HIP" in built_with,
        "compiler": extension.get_compiler_version(),
        "path": extension.__file__,
    }
