"""Reads a choice of GPUs: "all", indexes, UUIDs or CDI names, separated by commas."""

import re

from torchkiln.core.errors import BadInput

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
