"""Commands in the words of the user's package manager and shell."""

from torchkiln.diagnosis.rules.stack import Stack

PIP = "python -m pip install"
CONDA = "conda install -c conda-forge"
_ON_CONDA_FORGE = {"opencv-python-headless": "py-opencv"}


def install(stack: Stack, *requirements: str) -> str:
    if stack.uses_conda:
        return f"{CONDA} " + " ".join(f'"{_ON_CONDA_FORGE.get(wanted, wanted)}"' for wanted in requirements)
    return f"{PIP} " + " ".join(f'"{wanted}"' for wanted in requirements)


def export(stack: Stack, *settings: str) -> str:
    """Each setting is NAME=VALUE, quoted as a POSIX shell needs it."""
    if stack.facts.platform == "windows":
        return " && ".join('set "{}"'.format(setting.replace('"', "")) for setting in settings)
    return f"export {' '.join(settings)}"


def with_settings(stack: Stack, command: str, *settings: str) -> str:
    if settings and stack.facts.platform == "windows":
        return f"{export(stack, *settings)} && {command}"
    return " ".join([*settings, command])
