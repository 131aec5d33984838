"""Makes each step's cache key cover the stages that it mounts.

Podman keys a step on the context folders that it mounts with an explicit `type=bind`, and on nothing of a mounted
stage. So it would reuse one stack's cached layer for another. To prevent that, each step's folder gets a hash of
the inputs of its stages.
"""

from collections.abc import Mapping

from torchkiln.building.system_context import Item
from torchkiln.core.files import sha256_of, to_json

KEY_FILE = "stages.sha256"
INSTALLER = ("installer/", "micromamba-")
NVCC = ("nvcc/", *INSTALLER)


def hashes_of(plan: Mapping[str, Item]) -> dict[str, str]:
    return {path: sha256_of(item) if isinstance(item, bytes) else item.sha256 for path, item in plan.items()}


def stage_keys(plan: Mapping[str, Item]) -> dict[str, bytes]:
    hashes = hashes_of(plan)
    keys = {}
    for folder in {path.rpartition("/")[0] for path in plan if path.endswith(("/layer.json", "/unpack"))}:
        keys[folder] = (*INSTALLER, *(("sdists/",) if f"{folder}/built.txt" in plan else ()))
    if "layers/builds" in keys:
        keys["layers/builds"] = ("builds/", "layers/compiler/", "layers/nvcc/", *NVCC)
    if "nvcc" in keys:
        keys["layers/nvcc"] = NVCC

    def key(starts: tuple[str, ...]) -> bytes:
        return sha256_of(to_json(sorted(pair for pair in hashes.items() if pair[0].startswith(starts)))).encode()

    return {f"{folder}/{KEY_FILE}": key(starts) for folder, starts in sorted(keys.items())}
