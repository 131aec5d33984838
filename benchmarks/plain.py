"""The Dockerfile that one writes by hand, for exactly the packages of a lock.

It gets the files' addresses outright, so unlike most hand-written ones it spends no time in a solver.
"""

import os
import shutil
import subprocess
from pathlib import Path

from torchkiln.core.settings import read_settings
from torchkiln.fetching.mirrors import address
from torchkiln.locking.lockfile import Lock

DOCKERFILE = """\
ARG BASE
FROM ${BASE}
ADD micromamba.tar.bz2 /usr/local/
ENV PATH=/opt/env/bin:$PATH MAMBA_ROOT_PREFIX=/opt/mamba
RUN --mount=type=bind,target=/context --mount=type=secret,id=index \\
    export MAMBA_SSL_VERIFY=/context/ca.pem PIP_CERT=/context/ca.pem \\
    && micromamba create --yes --quiet --prefix /opt/env --file /context/conda.txt \\
    && micromamba clean --all --force-pkgs-dirs --yes \\
    && PIP_INDEX_URL=$(cat /run/secrets/index) pip install --quiet --no-cache-dir --no-deps -r /context/pypi.txt
"""


def build_plain(lock: Lock, base: str, micromamba: Path, folder: Path, tag: str) -> None:
    folder.mkdir()
    conda = [
        f"{address(read_settings(), file.origin)}/{file.filename}" for file in lock.installed if file.kind == "conda"
    ]
    (folder / "conda.txt").write_text("\n".join(["@EXPLICIT", *conda]))
    pypi = [f"{file.name}=={file.version}" for file in lock.installed if file.kind != "conda"]
    (folder / "pypi.txt").write_text("\n".join(pypi))
    (folder / "Dockerfile").write_text(DOCKERFILE)
    shutil.copy(micromamba, folder / "micromamba.tar.bz2")
    shutil.copy(next(iter(read_settings().ca_bundles), "/etc/ssl/certs/ca-certificates.crt"), folder / "ca.pem")
    options = ["--no-cache", "--network=host", "--provenance=false", "--secret=id=index,env=INDEX", "--quiet"]
    subprocess.run(
        ["docker", "buildx", "build", *options, f"--build-arg=BASE={base}", f"--tag={tag}", folder],
        env=os.environ | {"INDEX": address(read_settings(), "pypi")},
        stdout=subprocess.DEVNULL,
        check=True,
    )
