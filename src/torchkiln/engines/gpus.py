"""Reads a choice of GPUs ("all", or indexes, UUIDs or CDI names with commas), and fits it to this host."""

import re
import stat
from dataclasses import replace
from pathlib import Path

from torchkiln.core.errors import BadInput
from torchkiln.engines.protocol import RunJob

DEVICES = Path("/dev")
_OPEN_TO_ALL = stat.S_IROTH | stat.S_IWOTH
_NVIDIA_ID = re.compile(r"all|\d+(:\d+)?|(GPU|MIG)-[\w/-]+")
_CDI_NAME = re.compile(r"[\w.-]+/[\w.-]+=[\w.:-]+")


def parse_gpus(choice: str) -> list[str]:
    devices = [part.strip() for part in choice.strip("\"' ").removeprefix("device=").split(",")]
    for device in devices:
        if not (_NVIDIA_ID.fullmatch(device) or is_cdi(device)):
            raise BadInput(
                f"--gpus {choice!r}: {device!r} names no GPU. Give all, indexes such as 0,1, a UUID from "
                "`nvidia-smi -L`, or a CDI name such as nvidia.com/gpu=0."
            )
    return devices


def is_cdi(device: str) -> bool:
    return bool(_CDI_NAME.fullmatch(device))


def cdi_names(choice: str) -> list[str]:
    return [device if is_cdi(device) else f"nvidia.com/gpu={device}" for device in parse_gpus(choice)]


def cuda_choice(choice: str) -> dict[str, str]:
    """The variables by which CUDA itself makes this choice, with indexes as nvidia-smi numbers them."""
    devices = [device.rpartition("=")[2] for device in parse_gpus(choice)]
    return {} if "all" in devices else {"CUDA_DEVICE_ORDER": "PCI_BUS_ID", "CUDA_VISIBLE_DEVICES": ",".join(devices)}


def with_gpu_access(job: RunJob) -> RunJob:
    """The job, with what this host needs for the container's user to reach the chosen GPUs."""
    gpus, choice, groups = gpu_access(job.gpus)
    return replace(job, gpus=gpus, env={**choice, **job.env}, groups=(*job.groups, *groups)) if gpus else job


def gpu_access(gpus: str | None) -> tuple[str | None, dict[str, str], list[int]]:
    """The GPUs to ask the engine for, the variables to set and the groups to join."""
    if not gpus:
        return None, {}, []
    # WSL has one device for all GPUs, and its CDI spec has only the name `all`. CUDA itself must choose.
    if (DEVICES / "dxg").exists() and not any(map(is_cdi, parse_gpus(gpus))):
        return "all", cuda_choice(gpus), device_groups()
    return gpus, {}, device_groups()


def device_groups() -> list[int]:
    """The groups that own NVIDIA's devices, on hosts that close them to other users, as SUSE and Gentoo do."""
    devices = [path.stat() for path in DEVICES.glob("nvidia*") if path.exists() and not path.is_dir()]
    return sorted({device.st_gid for device in devices if device.st_mode & _OPEN_TO_ALL != _OPEN_TO_ALL})
