"""The driver query, through real ctypes calls into a stand-in for libcuda."""

import ctypes
from types import SimpleNamespace

import pytest

from torchkiln.probe import driver

INT, POINTER = ctypes.c_int, ctypes.POINTER


def stand_in(init_status):
    def function(types, body):
        return ctypes.CFUNCTYPE(INT, *types)(lambda *arguments: body(*arguments) or 0)

    def put(target, value):
        target[0] = value

    def put_text(text):
        return lambda buffer, *_: ctypes.memmove(buffer, text, len(text) + 1) and 0

    cuda = SimpleNamespace(
        cuInit=function([INT], lambda _: init_status),
        cuGetErrorName=function([INT, ctypes.c_void_p], lambda *_: 1),
        cuDeviceGet=function([POINTER(INT), INT], lambda out, _: put(out, 0)),
        cuDeviceGetName=function([ctypes.c_void_p, INT, INT], put_text(b"NVIDIA GeForce RTX 4090")),
        cuDeviceTotalMem_v2=function([POINTER(ctypes.c_size_t), INT], lambda out, _: put(out, 24 << 30)),
        cuDeviceGetAttribute=function([POINTER(INT), INT, INT], lambda out, key, _: put(out, {75: 8, 76: 9}[key])),
        cuDriverGetVersion=function([POINTER(INT)], lambda out: put(out, 12040)),
    )
    nvml = SimpleNamespace(
        nvmlInit_v2=lambda: 0, nvmlSystemGetDriverVersion=function([ctypes.c_void_p, INT], put_text(b"550.54.15"))
    )
    return {"libcuda.so.1": cuda, "libnvidia-ml.so.1": nvml}.get


def search(monkeypatch, init_status, device_files=()):
    monkeypatch.setattr(driver.ctypes, "CDLL", stand_in(init_status))
    monkeypatch.setattr(driver.Path, "glob", lambda *_: map(driver.Path, device_files))
    return driver.look_for_gpu()


def test_a_working_gpu_is_described(monkeypatch):
    assert search(monkeypatch, 0).gpu == {
        "name": "NVIDIA GeForce RTX 4090",
        "capability": "8.9",
        "driver": "550.54.15",
        "driver_cuda": "12.4",
        "memory_mb": 24576,
    }


@pytest.mark.parametrize(
    ("status", "device_files", "present"),
    [(100, [], False), (34, [], False), (100, ["/dev/nvidia0"], True), (803, [], True)],
    ids=["no device", "a stub library", "a hidden device", "a mismatched driver"],
)
def test_a_broken_gpu_is_told_from_none(monkeypatch, status, device_files, present):
    found = search(monkeypatch, status, device_files)
    assert (found.present, found.gpu) == (present, None)
    assert f"cuInit failed with an error ({status})" in found.problem


def test_a_device_of_another_group_is_named_with_that_group(monkeypatch):
    monkeypatch.setattr(driver.os, "access", lambda *_: False)
    found = search(monkeypatch, 100, ["/dev/null"])
    assert "cannot open /dev/null (add it to the group, as with --group-add " in found.problem
