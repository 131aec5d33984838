"""What one run was asked to do."""

from __future__ import annotations

from typing import NamedTuple

from .report import Device, Expected


class Settings(NamedTuple):
    """Plain values with absolute paths, since they travel to the workers as JSON."""

    expected: Expected
    expect_folder: str  # users' check scripts are named relative to it
    device: Device
    out: str
    scratch: str
    timeout: float
    only: list[str]
    weights: str = ""
    weights_picture: str = ""
    weights_expected: str = ""
    suites: str = ""  # the folder with the users' pytest checks and their tools
