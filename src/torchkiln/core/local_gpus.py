"""This machine's NVIDIA GPUs and driver, as nvidia-smi tells them."""

import re
import shutil
from pathlib import Path

from msgspec import Struct

from torchkiln.core.process import Completed, capture

PCI_DEVICES = Path("/sys/bus/pci/devices")
# WSL keeps nvidia-smi here, which is not on PATH under sudo or ssh.
WSL_FOLDER = "/usr/lib/wsl/lib"
NVIDIA_VENDOR = "0x10de"
DISPLAY_CLASS = "0x03"
TIMEOUT_SECONDS = 30


class Gpu(Struct, frozen=True, kw_only=True):
    name: str
    capability: str | None  # "8.6"; old drivers do not tell


class LocalGpus(Struct, frozen=True, kw_only=True):
    """No `gpus` and no `problem` means that the machine has no NVIDIA GPU."""

    gpus: tuple[Gpu, ...] = ()
    driver: str | None = None
    problem: str | None = None  # why a GPU that is there cannot be used


def local_gpus(pci_devices: Path = PCI_DEVICES) -> LocalGpus:
    program = shutil.which("nvidia-smi") or shutil.which("nvidia-smi", path=WSL_FOLDER)
    if program is None:
        if _has_card(pci_devices):
            return LocalGpus(problem="an NVIDIA GPU is fitted, but nvidia-smi is not installed")
        return LocalGpus()
    answer = _query(program, "name,driver_version,compute_cap")
    if answer.returncode != 0 and "compute_cap" in answer.stdout + answer.stderr:
        answer = _query(program, "name,driver_version")
    found = parse_query(answer.stdout)
    if found.gpus:
        return found
    said = " ".join(f"{answer.stdout} {answer.stderr}".split())
    # Driver packages are often left on machines with no card, where nvidia-smi fails just as a broken driver does.
    no_card = "No devices were found" in said or "couldn't communicate" in said or not said
    if no_card and not _has_card(pci_devices):
        return LocalGpus()
    return LocalGpus(problem=f"nvidia-smi failed: {said or f'exit code {answer.returncode}'}")


def parse_query(text: str) -> LocalGpus:
    """Read the rows of `nvidia-smi --query-gpu=name,driver_version[,compute_cap] --format=csv,noheader`."""
    rows = re.findall(r"^(.+?), *(\d+\.\d+(?:\.\d+)?)(?:, *(?:(\d+\.\d)|.*))?\s*$", text, re.MULTILINE)
    gpus = tuple(Gpu(name=name.strip(), capability=capability or None) for name, _, capability in rows)
    return LocalGpus(gpus=gpus, driver=rows[0][1] if rows else None)


def _query(program: str, fields: str) -> Completed:
    return capture([program, f"--query-gpu={fields}", "--format=csv,noheader"], timeout=TIMEOUT_SECONDS)


def _has_card(pci_devices: Path) -> bool:
    for device in pci_devices.glob("*"):
        try:
            vendor, kind = (device / "vendor").read_text().strip(), (device / "class").read_text()
        except OSError:
            continue
        if vendor == NVIDIA_VENDOR and kind.startswith(DISPLAY_CLASS):
            return True
    return False
