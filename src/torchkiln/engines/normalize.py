"""Removes the build time and cache keys that Podman and Docker's classic store write into a new image."""

import json
import re
from collections.abc import Sequence
from datetime import UTC, datetime

import msgspec

from torchkiln.engines.protocol import BuildJob, Engine
from torchkiln.engines.transfer import config_and_layers, inspect_or_fail
from torchkiln.oci.layers import Layer
from torchkiln.oci.spec import StoredImage
from torchkiln.oci.store import ImageStore

# Podman keys its cache on the history, where it notes a hash of each mount, the files' owners and modes included.
_CACHE_KEYS = re.compile(r"(:(sha256:)?[0-9a-f]{64})*\|clamp-mtime=\d+")


def store_normalized(store: ImageStore, engine: Engine, job: BuildJob) -> tuple[StoredImage, list[Layer]]:
    """Store the image that was just built as `job.tag`. The engine may still hold it under another config."""
    base = engine.inspect(job.args["BASE"]) if "BASE" in job.args else None
    inherited = len(base.diff_ids) if base else 0
    config, layers = config_and_layers(store, engine, inspect_or_fail(engine, job.tag))
    # The classic store gives whiteouts, and the folders above mount points, the current time.
    layers[inherited:] = [store.layers.clamped(layer, job.epoch) for layer in layers[inherited:]]
    config = normalized_config(config, [layer.diff_id for layer in layers], job.epoch)
    return store.assemble(config, layers), layers


def normalized_config(content: bytes, diff_ids: Sequence[str], epoch: int) -> bytes:
    """The same bytes if there is nothing to change."""
    config = json.loads(content)
    moment = datetime.fromtimestamp(epoch, UTC)
    stamp = moment.strftime("%Y-%m-%dT%H:%M:%SZ")
    config["created"] = stamp
    config["rootfs"]["diff_ids"] = list(diff_ids)
    for step in config.get("history", ()):
        if "created" in step and datetime.fromisoformat(step["created"]) > moment:
            step["created"] = stamp
        if "created_by" in step:
            step["created_by"] = _CACHE_KEYS.sub("", step["created_by"])
        if step.get("comment", "").startswith("FROM "):  # Podman names an earlier stage by its id
            del step["comment"]
    return content if config == json.loads(content) else msgspec.json.encode(config)
