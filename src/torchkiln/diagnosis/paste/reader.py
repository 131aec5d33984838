"""From pasted bytes to the environments that they describe."""

import re
from dataclasses import dataclass

from torchkiln.core.text import decode_text
from torchkiln.diagnosis.facts import Facts, Platform
from torchkiln.diagnosis.paste import detectron2_env, nvidia_tools, package_lists, requirements, torch_env
from torchkiln.diagnosis.paste.cleaning import clean
from torchkiln.diagnosis.paste.dump import Dump, Priority, environments

_SIGNS_OF_PLATFORMS: dict[Platform, tuple[str, ...]] = {
    "windows": (
        "\\site-packages\\",
        "win_amd64",
        "win-amd64",
        "DLL load failed",
        "[WinError",
        "cl.exe",
        "nvcc.exe",
        ":\\Users\\",
        "Program Files",
        "Microsoft Visual",
        "python.exe",
        "64 bit (AMD64)",
    ),
    "mac": ("-darwin.so", '"/Users/', ".dylib", "macosx", "/opt/homebrew/", "/Library/Developer/", "Xcode.app"),
    "linux": ("-linux-gnu", "/dist-packages/", "linux_x86_64", "linux-x86_64", '"/home/', '"/opt/conda/'),
}
# A line of a bug report's form, which counts only where no path shows the system.
_STATED_PLATFORM = re.compile(r"\n[-* ]*(?:OS|Platform|System|Operating [Ss]ystem) ?: *(?i:(mac|win))")
_FORM_LENGTH = 20_000
_SIGNS_OF_MACHINES = {
    "aarch64": ("aarch64-linux-gnu", "linux-aarch64", "linux_aarch64"),
    "arm64": ("-arm64-cpython", "/opt/homebrew/"),
}
# The surest come first: the folders of a build and of installed packages, then any other path.
_PYTHON_PATHS = (
    r"build[/\\]+(?:temp|lib)\.[\w.-]{1,40}?-(?:cpython-3|3\.)(\d{1,2})\b",
    r"/python3\.(\d{1,2})/(?:site|dist)-packages",
    r"\.cp(?:ython-)?3(\d{1,2})m?-\w",
    r"(?:/(?:lib|include)/python3\.|[/\\]Python3|Python\.3\.)(\d{1,2})(?!\d)",
    r"Python 3\.(\d{1,2})\.\d+ (?:\((?:default|main|tags/)|\| packaged by)",  # the interpreter's greeting
)


@dataclass(frozen=True)
class Paste:
    text: str  # cleaned, for the rules about errors
    environments: tuple[Facts, ...]

    @property
    def describes_something(self) -> bool:
        return any(
            facts.packages or facts.absent or facts.gpus or facts.driver or facts.toolkit for facts in self.environments
        )


def read_paste(content: bytes) -> Paste:
    # A log that was truncated while its program kept writing (logrotate's copytruncate) starts with zero bytes.
    content = re.sub(rb"\A\0{4,}", b"", content)
    text = torch_env.split_rows(detectron2_env.split_rows(clean(decode_text(content))))
    dumps, taken = detectron2_env.read(text)
    dumps += [
        *torch_env.read(text),
        *package_lists.read(text, taken),
        *nvidia_tools.read(text),
        *requirements.read(text),
        _hints(text),
    ]
    return Paste(text, tuple(environments(dumps)))


def _hints(text: str) -> Dump:
    """Paths give away the system and the Python."""
    dump = Dump("paths", Priority.HINT, 0)
    for platform, signs in _SIGNS_OF_PLATFORMS.items():
        if not dump.machine.platform and any(sign in text for sign in signs):
            dump.set_machine("", platform=platform)
    if not dump.machine.platform and (stated := _STATED_PLATFORM.search(text, 0, _FORM_LENGTH)):
        dump.set_machine("", platform="mac" if stated[1].lower() == "mac" else "windows")
    for machine, signs in _SIGNS_OF_MACHINES.items():
        if any(sign in text for sign in signs):
            dump.set_machine("", machine=machine)
    if path := next(filter(None, (re.search(pattern, text) for pattern in _PYTHON_PATHS)), None):
        dump.set_machine("", python=f"3.{path[1]}")
    return dump
