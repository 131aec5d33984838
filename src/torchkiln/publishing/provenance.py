"""SLSA v1 provenance: what went into an image, and what built it. Pure."""

from collections.abc import Mapping
from typing import Any

import msgspec

from torchkiln import __version__
from torchkiln.core.files import to_json
from torchkiln.locking.lockfile import Lock
from torchkiln.publishing.sbom import purl_of
from torchkiln.state.record import BuildRecord

STATEMENT = "https://in-toto.io/Statement/v1"
SLSA = "https://slsa.dev/provenance/v1"


def make_provenance(record: BuildRecord, lock: Lock, repository: str, environment: Mapping[str, str]) -> bytes:
    """`environment` is read only for GitHub's own description of the workflow run."""
    base: dict[str, Any] = {
        "name": "base image",
        "uri": record.base.reference,
        "annotations": {"origin": record.base.origin, "diff_ids": record.base.diff_ids},
    }
    if "@sha256:" in record.base.reference:
        base["digest"] = {"sha256": record.base.reference.rpartition(":")[2]}
    inputs = [
        base,
        {"name": "lock.json", "digest": {"sha256": lock.sha256}},
        *({"name": file.filename, "uri": purl_of(file), "digest": {"sha256": file.sha256}} for file in lock.files),
    ]
    builder, metadata = "urn:torchkiln:builder:local", {"finishedOn": record.built_at}
    if environment.get("GITHUB_ACTIONS") == "true":
        server, source, workflow, commit, ref, run = (
            environment.get(f"GITHUB_{name}", "")
            for name in ("SERVER_URL", "REPOSITORY", "WORKFLOW_REF", "SHA", "REF", "RUN_ID")
        )
        builder = f"{server}/{workflow}"
        metadata["invocationId"] = f"{server}/{source}/actions/runs/{run}"
        inputs.insert(0, {"name": "source", "uri": f"git+{server}/{source}@{ref}", "digest": {"gitCommit": commit}})
    return to_json(
        {
            "_type": STATEMENT,
            "subject": [{"name": repository, "digest": {"sha256": record.digest.removeprefix("sha256:")}}],
            "predicateType": SLSA,
            "predicate": {
                "buildDefinition": {
                    "buildType": "urn:torchkiln:build:v1",
                    "externalParameters": {"id": record.id, "request": msgspec.to_builtins(lock.request)},
                    "internalParameters": {"sourceDateEpoch": lock.epoch, "inputsSha256": record.inputs_sha256},
                    "resolvedDependencies": inputs,
                },
                "runDetails": {
                    "builder": {
                        "id": builder,
                        "version": {"torchkiln": __version__, record.engine: record.engine_version},
                    },
                    "metadata": metadata,
                },
            },
        }
    )
