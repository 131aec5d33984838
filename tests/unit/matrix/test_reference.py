"""The JSON Schema and docs/matrix.md stay true to the loader."""

import json
import re
from pathlib import Path

import jsonschema
import msgspec
import pytest
import yaml

from torchkiln.core.project import bundled
from torchkiln.knowledge.remedy import KnownLimit, Override, Pin
from torchkiln.matrix import application, builds, document, expand, extras, indexes, remedies, requirements
from torchkiln.matrix.entry import PatchChoices, UserPatch
from torchkiln.matrix.load import TOP_KEYS
from torchkiln.matrix.starter import SCHEMA

ROOT = Path(__file__).parents[3]
PAGE = (ROOT / "docs" / "matrix.md").read_text()
EXAMPLES = re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)
schema = json.loads(SCHEMA.read_text())
validator = jsonschema.Draft7Validator(schema)
definitions = schema["definitions"]
tables = schema["properties"]["knowledge"]["properties"]
STRUCTS = [
    (definitions["pin"], Pin),
    (definitions["override"], Override),
    (definitions["known_limit"], KnownLimit),
    (definitions["patch"], UserPatch),
    *((tables[name]["items"], shape) for name, shape in remedies.KNOWLEDGE_TABLES.items()),
]
MAPPINGS = [
    (schema, TOP_KEYS),
    (schema["properties"]["knowledge"], remedies.KNOWLEDGE_TABLES),
    (definitions["entry"], expand.ENTRY_KEYS),
    (definitions["entry"]["properties"]["extras"], extras.EXTRAS_KEYS),
    (definitions["entry"]["properties"]["patches"], PatchChoices.__struct_fields__),
    (definitions["build"], builds.BUILD_KEYS),
    (definitions["index"], indexes.INDEX_KEYS),
    (definitions["file"], application.FILE_KEYS),
    (definitions["check"], builds.CHECK_KEYS),
    *((part, shape.__struct_fields__) for part, shape in STRUCTS),
]


def test_the_schema_is_well_formed():
    validator.check_schema(schema)


@pytest.mark.parametrize(("part", "keys"), MAPPINGS)
def test_the_schema_and_the_page_have_the_loaders_keys(part, keys):
    assert set(part["properties"]) == set(keys)
    assert [key for key in keys if f"`{key}`" not in PAGE] == []


@pytest.mark.parametrize(("part", "shape"), STRUCTS)
def test_the_schema_requires_what_the_loader_requires(part, shape):
    assert set(part["required"]) == {field.name for field in msgspec.structs.fields(shape) if field.required} - {
        "source"
    }


@pytest.mark.parametrize("path", [bundled().matrix_file, Path(__file__).parent / "samples" / "matrix-v1.yaml"])
def test_real_files_meet_the_schema(path):
    validator.validate(yaml.safe_load(path.read_text()))


@pytest.mark.parametrize(
    "keys", ["sorce: wheels", "source: pip", "builds: [{name: a, git: b}]", "pins: [{package: a, versions: <1}]"]
)
def test_the_schema_and_the_loader_refuse_alike(refusal, keys):
    text = f"version: 1\nimages: [{{cuda: 11.3, torch: 1.10, python: 3.9, {keys}}}]"
    assert refusal(text)
    assert not validator.is_valid(yaml.safe_load(text))


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_each_example_loads_and_meets_the_schema(folder, load, example):
    for name in ("ops", "checks"):
        (folder / name).mkdir()
    (folder / "checks" / "my_model.py").touch()
    (folder / "requirements.txt").write_text("shapely\n")
    matrix = load(example)
    assert matrix.warnings == ()
    validator.validate(yaml.safe_load(example))
    assert set(re.findall(r"# id: (\S+)", example)) <= {entry.id for entry in matrix.entries}


def test_the_pages_error_is_the_real_one(refusal):
    message = refusal('version: 1\nimages:\n  - {cuda: "11.3", torch: "1.11", python: "3.9", source: wheels}\n')
    assert f"error: {message}\n" in PAGE


def test_the_page_states_the_limits():
    limits = (document.MAX_DEPTH, document.MAX_ALIASES, document.MAX_VALUES, expand.MAX_ENTRIES)
    for limit in (*limits, requirements.MAX_REQUIREMENTS):
        assert f"| {limit:,}" in PAGE
