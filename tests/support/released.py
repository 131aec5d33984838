"""What the first release wrote and printed, and the ways to compare today's program with it."""

import json
import shutil
from pathlib import Path

from support.tiny import CPU_ID, CUDA_ID, T4

SAMPLES = Path(__file__).parents[1] / "unit/released/samples"
# The keys under these are data, such as package names and capabilities, and not fields.
MAPPINGS = (".measurements", ".versions", ".collect_env", ".kernels", ".gpus.fit", "$.gpus")
JSON_TYPES = {dict: "object", list: "array", str: "string", bool: "boolean", int: "number", float: "number"}


def sample(name):
    return json.loads((SAMPLES / name).read_text())


def released_project(folder):
    """The released matrix, with three of its locks."""
    return Path(shutil.copytree(SAMPLES / "project", folder, dirs_exist_ok=True))


def fields_of(value, path="$"):
    """Every field in a JSON value, as "PATH TYPE". A null has no type to keep, so it gives the path alone."""
    fields = {path} if value is None else {path, f"{path} {JSON_TYPES[type(value)]}"}
    if isinstance(value, list):
        fields.update(*(fields_of(item, f"{path}[]") for item in value))
    elif isinstance(value, dict) and not path.endswith(".measurements"):
        for key, item in value.items():
            fields |= fields_of(item, f"{path}.{'*' if path.endswith(MAPPINGS) else key}")
    return fields


def missing_fields(command, output):
    """The fields that the released command printed, and that `output` lacks or holds with another type."""
    return sorted(set(sample("json-fields.json")[command]) - fields_of(output))


def losses(released, now, path="$"):
    """The places where `now` lacks a value of `released`, or has another. New fields are no loss."""
    if isinstance(released, dict) and isinstance(now, dict):
        return [
            place
            for key, value in released.items()
            for place in (losses(value, now[key], f"{path}.{key}") if key in now else [f"{path}.{key}"])
        ]
    if isinstance(released, list) and isinstance(now, list) and len(released) == len(now):
        return [place for index, item in enumerate(released) for place in losses(item, now[index], f"{path}[{index}]")]
    return [] if released == now else [path]


def offline_outputs(tiny):
    """The JSON of each command that needs no engine or registry, for a project with two passed images."""
    record = tiny.passed(CPU_ID)
    tiny.passed(CUDA_ID)
    tiny.test(CUDA_ID, T4)
    receipt = sample("state/receipt.json") | {"digest": record.digest}
    (tiny.project.root / ".torchkiln" / CPU_ID / "receipt.json").write_text(json.dumps(receipt))
    (tiny.project.root / "error.txt").write_text("ImportError: libGL.so.1: cannot open shared object file")
    tiny.ok("catalog")
    printed = {
        "list": tiny.ok("list", "--json"),
        "pick": tiny.ok("pick", "--gpu", "RTX 4090", "--driver", "535", "--json"),
        "doctor": tiny.run("doctor", "error.txt", "--json")[1],
        "publish": tiny.ok("publish", CPU_ID, "--repository", receipt["repository"], "--dry-run", "--json"),
        "ci plan": tiny.ok("ci", "plan", "--gpu-runner", "gpu").removeprefix("jobs="),
        "catalog": (tiny.project.root / "site/catalog.json").read_text(),
    }
    return {command: json.loads(text) for command, text in printed.items()}


def verify_output(tiny, registry):
    tiny.passed(CUDA_ID)
    tiny.test(CUDA_ID, T4)
    repository = f"{registry.address}/lab/detectron2"
    tiny.ok("publish", CUDA_ID, "--repository", repository)
    return json.loads(tiny.ok("verify", f"{repository}:{CUDA_ID}", "--json"))


def template_lines(run, folder):
    """What the sample templates add to two Dockerfiles, a devcontainer and the catalogue. `run` runs a command."""
    shutil.copytree(SAMPLES / "templates", released_project(folder) / "templates")
    state = folder / ".torchkiln" / f"{CUDA_ID}-dev"
    state.mkdir(parents=True)
    (state / "receipt.json").write_text(json.dumps(sample("state/receipt.json") | {"id": state.name}))
    run("render", CPU_ID, f"{CUDA_ID}-dev")
    run("devcontainer", CUDA_ID)
    run("catalog")
    files = [f"images/{CPU_ID}/Dockerfile", f"images/{CUDA_ID}-dev/Dockerfile"]
    files += [".devcontainer/devcontainer.json", "site/index.html"]
    return {
        name: [line for line in (folder / name).read_text().splitlines() if "mine:" in line or '"mine":' in line]
        for name in files
    }
