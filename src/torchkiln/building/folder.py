"""Installs a build context's packages into a folder of this machine, with no engine and no root."""

import os
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from torchkiln.building.system_context import STEPS
from torchkiln.core.errors import BadInput, InfrastructureFailed
from torchkiln.core.host import Host
from torchkiln.core.process import follow
from torchkiln.fetching.tools import ensure_tool
from torchkiln.knowledge.catalog import Knowledge
from torchkiln.knowledge.toolchain import architecture_list
from torchkiln.locking.layers import by_layer
from torchkiln.locking.lockfile import Lock
from torchkiln.matrix.entry import Entry, SourceBuild

# These would make pip or Python reach outside the folder.
_DROPPED_VARIABLES = ("PYTHON", "PIP_", "CONDA", "MAMBA", "VIRTUAL_ENV")
_OFFLINE = ("--quiet", "--no-index")
_INSTALL = ("install", *_OFFLINE, "--no-deps", "--no-warn-script-location")


def require_compilers(host: Host, entry: Entry) -> None:
    """An image brings its own, from Debian, and those cannot be installed without root."""
    variables = host.settings.variables
    path = os.pathsep.join([f"{variables.get('CUDA_HOME', '/usr/local/cuda')}/bin", variables.get("PATH", "")])
    needed = [variables.get("CXX", "c++").split()[0], *(["nvcc"] if entry.is_cuda else [])]
    if entry.builds and (missing := [name for name in needed if not shutil.which(name, path=path)]):
        nvcc = f" and the nvcc of CUDA {entry.cuda}" if entry.is_cuda else ""
        raise BadInput(
            f"{entry.id} has `builds`, which are compiled with this machine's tools, and it has no "
            f"{' or '.join(missing)}. Put a C++ compiler{nvcc} on PATH; on a cluster, `module load` them."
        )


@dataclass(frozen=True, kw_only=True)
class FolderInstaller:
    host: Host
    knowledge: Knowledge
    entry: Entry
    lock: Lock
    context: Path  # the entry's build context, in a scratch folder
    prefix: Path

    def install(self) -> None:
        for layer in by_layer([file for file in self.lock.installed if file.kind != "deb"]):
            with self.host.report.step(f"Installing the {layer} packages"):
                self._install_layer(self.context / "layers" / layer)
        self._python(self.context / "layers/probe/import_patched.py")
        self._python(self.context / "layers/probe/guard_stack.py")

    def _install_layer(self, layer: Path) -> None:
        wheels = self.context / "wheels"
        if (conda := layer / "conda.txt").exists():
            conda.write_text(conda.read_text().replace("file:///packages", layer.as_uri()))
            (self.prefix / "conda-meta").mkdir(exist_ok=True)
            (self.prefix / "conda-meta/history").touch()
            micromamba = ensure_tool(self.host, "micromamba") / "bin/micromamba"
            # Copies, because a patch to a hard link would change the unpacked package as well.
            flags = ("--yes", "--quiet", "--offline", "--no-rc", "--always-copy")
            self._run(micromamba, "install", *flags, "-r", self.context / "mamba", "-p", self.prefix, "-f", conda)
        if (listed := layer / "wheels.txt").exists():
            self._pip(*_INSTALL, "--find-links", layer, "--require-hashes", "--requirement", listed)
        if (listed := layer / "built.txt").exists():
            sdists = self.context / "sdists"
            for file in self.lock.in_layer(layer.name):
                if file.kind == "sdist":
                    self._pip(
                        "wheel", *_OFFLINE, "--no-deps", "--find-links", sdists, "-w", wheels, sdists / file.filename
                    )
            for build in self.entry.builds if layer.name == "builds" else ():
                self._compile(build, wheels)
            self._pip(*_INSTALL, "--find-links", wheels, "--requirement", listed)
        if (patching := layer / "apply_patches.py").exists():
            self._python(patching, layer / "layer.json")
        self._step("finish", layer / "layer.json")

    def _compile(self, build: SourceBuild, wheels: Path) -> None:
        inputs = self.context / "builds" / build.name
        source, tools = inputs / "source", inputs / "tools"
        self._step("unpack", inputs / "build.json", source)
        if (patching := inputs / "apply_patches.py").exists():
            self._python(patching, inputs / "build.json", source, self.prefix / "torchkiln-patches")
        if tool_wheels := sorted(inputs.glob("*.whl")):
            self._pip(*_INSTALL, "--target", tools, *tool_wheels)
        env = {"PYTHONPATH": str(tools), "PATH": f"{tools / 'bin'}{os.pathsep}{self._environment['PATH']}"}
        stack = self.lock.stack
        if self.entry.is_cuda:  # a login node has no GPU to ask
            known = self.knowledge.torch_architectures(stack.torch, stack.cuda, stack.source)
            env |= {"FORCE_CUDA": "1"}
            if known and "TORCH_CUDA_ARCH_LIST" not in self._environment:
                env |= {"TORCH_CUDA_ARCH_LIST": architecture_list(known)}
        flags = ("--no-index", "--no-deps", "--no-build-isolation", "--wheel-dir")
        with self.host.report.step(f"Compiling {build.name}"):
            self._pip("wheel", *flags, wheels, source / build.subdirectory, env=env | dict(build.env))

    @property
    def _environment(self) -> dict[str, str]:
        variables = self.host.settings.variables
        kept = {name: value for name, value in variables.items() if not name.startswith(_DROPPED_VARIABLES)}
        path = f"{self.prefix / 'bin'}{os.pathsep}{variables.get('PATH', os.defpath)}"
        return kept | {"PATH": path, "HOME": str(self.context), "PYTHONNOUSERSITE": "1", "PIP_CONFIG_FILE": os.devnull}

    def _step(self, *words: str | Path) -> None:
        self._python("-B", STEPS / "finish_folder.py", *words, env={"PYTHONPATH": str(self.context / "installer")})

    def _pip(self, *words: str | Path, env: Mapping[str, str] | None = None) -> None:
        self._python("-m", "pip", "--disable-pip-version-check", "--no-cache-dir", *words, env=env)

    def _python(self, *words: str | Path, env: Mapping[str, str] | None = None) -> None:
        self._run(self.prefix / "bin/python", *words, env=env)

    def _run(self, *command: str | Path, env: Mapping[str, str] | None = None) -> None:
        code, tail = follow(list(map(str, command)), self.host.report.detail, env={**self._environment, **(env or {})})
        if code:
            raise InfrastructureFailed(f"Cannot install {self.entry.id} into {self.prefix}:\n{tail}")
