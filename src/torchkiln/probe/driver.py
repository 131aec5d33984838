"""Asks NVIDIA's driver itself about the GPU, so that a broken torch cannot hide one."""

from __future__ import annotations

import ctypes
import os
import re
from pathlib import Path
from typing import NamedTuple

from .report import Gpu
from .stack import cuda_line

_CAPABILITY_MAJOR, _CAPABILITY_MINOR = 75, 76  # of CUdevice_attribute
_STUB_LIBRARY, _NO_DEVICE = 34, 100  # of CUresult


class GpuSearch(NamedTuple):
    present: bool  # even if it cannot be used
    gpu: Gpu | None = None
    problem: str = ""  # why `gpu` is None


class _DriverError(Exception):
    def __init__(self, call: str, code: int, name: str) -> None:
        super().__init__(f"the driver's {call} failed with {name or 'an error'} ({code})")
        self.code = code


def look_for_gpu() -> GpuSearch:
    """Describes the GPU that torch will call cuda:0."""
    has_device_file = any(Path("/dev").glob("nvidia[0-9]*"))
    try:
        cuda = ctypes.CDLL("libcuda.so.1")
    except OSError as problem:
        return GpuSearch(has_device_file, problem=f"no NVIDIA driver was found ({problem})")
    try:
        return GpuSearch(True, _describe_first_gpu(cuda))
    except _DriverError as problem:
        present = has_device_file or problem.code not in (_STUB_LIBRARY, _NO_DEVICE)
        return GpuSearch(present, problem=f"{_closed_device()}{problem}")


def _closed_device() -> str:
    """Some hosts open the devices to one group alone. The driver then only says that there is no GPU."""
    for device in sorted(Path("/dev").glob("nvidia*")):
        if device.is_char_device() and not os.access(device, os.R_OK | os.W_OK):
            return f"this user cannot open {device} (add it to the group, as with --group-add {device.stat().st_gid}); "
    return ""


def _describe_first_gpu(cuda: ctypes.CDLL) -> Gpu:
    def call(function: str, *arguments: object) -> None:
        code = getattr(cuda, function)(*arguments)
        if code:
            error_name = ctypes.c_char_p()
            cuda.cuGetErrorName(code, ctypes.byref(error_name))
            raise _DriverError(function, code, (error_name.value or b"").decode())

    def number(function: str, *arguments: object) -> int:
        value = ctypes.c_int()
        call(function, ctypes.byref(value), *arguments)
        return value.value

    call("cuInit", 0)
    device = number("cuDeviceGet", 0)
    name, memory = ctypes.create_string_buffer(256), ctypes.c_size_t()
    call("cuDeviceGetName", name, len(name), device)
    call("cuDeviceTotalMem_v2", ctypes.byref(memory), device)
    major, minor = (number("cuDeviceGetAttribute", key, device) for key in (_CAPABILITY_MAJOR, _CAPABILITY_MINOR))
    newest_cuda = number("cuDriverGetVersion")
    return Gpu(
        name=name.value.decode(errors="replace"),
        capability=f"{major}.{minor}",
        driver=_driver_version(),
        driver_cuda=cuda_line(newest_cuda),
        memory_mb=memory.value >> 20,
    )


def _driver_version() -> str:
    try:
        nvml = ctypes.CDLL("libnvidia-ml.so.1")
        version = ctypes.create_string_buffer(80)
        if nvml.nvmlInit_v2() == 0 and nvml.nvmlSystemGetDriverVersion(version, len(version)) == 0:
            return version.value.decode()
    except OSError:
        pass  # the container was started without the `utility` capability
    try:
        found = re.search(r"\b\d{3}\.\d+(\.\d+)?", Path("/proc/driver/nvidia/version").read_text())
    except OSError:
        return ""
    return found.group() if found else ""
