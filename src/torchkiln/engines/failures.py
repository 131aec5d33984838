"""Turns an engine's output into an error that names the fix."""

import textwrap

from torchkiln.core.errors import InfrastructureFailed
from torchkiln.core.platform import TARGET
from torchkiln.engines.protocol import BuildFailed, GpuUnavailable

_GPU_MESSAGES = ("could not select device driver", "cdi device", "nvidia-container", "failed to discover gpu vendor")
_GONE_MESSAGES = ("cannot connect to the docker daemon", "error reading from server: eof", "code = unavailable")


def engine_failed(engine: str, action: str, output: str) -> InfrastructureFailed:
    return InfrastructureFailed(_message(engine, action, output))


def engine_gone(action: str, output: str = "") -> InfrastructureFailed:
    return InfrastructureFailed(
        f"The Docker daemon stopped answering while torchkiln tried to {action}.{_quoted(output)}\n"
        "Start it again (`sudo systemctl start docker`, or Docker Desktop), then run the command again."
    )


def build_failed(engine: str, tag: str, tail: str) -> InfrastructureFailed:
    if any(text in tail.lower() for text in _GONE_MESSAGES):
        return engine_gone(f"build {tag}", tail.splitlines()[-1])
    return BuildFailed(_message(engine, f"build {tag}", tail, "Add --verbose to see all of the build's output."))


def start_failed(engine: str, image: str, output: str) -> InfrastructureFailed:
    if not any(text in output.lower() for text in _GPU_MESSAGES):
        return engine_failed(engine, f"start a container of {image}", output)
    setup = (
        "`sudo nvidia-ctk runtime configure --runtime=docker` and restart Docker"
        if engine == "docker"
        else "`sudo nvidia-ctk cdi generate --output=/etc/cdi/nvidia.yaml`"
    )
    return GpuUnavailable(
        f"{engine} could not give the GPU to the container:{_quoted(output)}\n"
        f"Check that `nvidia-smi` works, install the NVIDIA Container Toolkit, then run {setup}. "
        "To test without the GPU, pass --device cpu."
    )


def _message(engine: str, action: str, output: str, fix: str = "") -> str:
    lowered = output.lower()
    if "no space left on device" in lowered or "disk quota exceeded" in lowered:
        fix = "The disk is full. Run `torchkiln clean`, or free space where the engine keeps its images."
    elif "bind source path does not exist" in lowered or "mounts denied" in lowered:
        fix = (
            "The daemon cannot see this machine's files. Use a local daemon; in Docker Desktop, share the project "
            "and torchkiln's cache under Settings > Resources > File sharing."
        )
    elif "exec format error" in lowered:
        fix = f"The images are for {TARGET}. Use such a machine, or turn on the engine's emulation."
    return f"{engine} could not {action}:{_quoted(output)}\n{fix}".rstrip()


def _quoted(output: str) -> str:
    return "\n" + textwrap.indent(output.strip(), "    ") if output.strip() else ""
