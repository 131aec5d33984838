"""A file as people type it gives the clean file's result, or a message that names the cause."""

import contextlib
import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from torchkiln.core.errors import BadInput
from torchkiln.matrix.document import MAX_ALIASES
from torchkiln.matrix.expand import MAX_ENTRIES

CLEAN = 'version: 1\nimages:\n  - cuda: "11.3"\n    torch: "1.10.2"\n    python: "3.9"\n    detectron2: "0.6"\n'
SAMPLES = Path(__file__).parent / "samples"
reusing_fixtures = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def stacks(matrix):
    return [replace(entry, line=0) for entry in matrix.entries]


@pytest.mark.parametrize(
    "typed",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")),
        ("# modèles\n" + CLEAN).encode("cp1252"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", " \t\n"),
        CLEAN.replace(": ", ":\t"),
        CLEAN.replace(" ", "\xa0"),
        CLEAN.upper(),
        CLEAN.replace('"', ""),
        CLEAN.replace('"11.3"', "\u201c11.3\u201d"),
        f"---\n{CLEAN}...\n---\n",
        '{"version": "1", "images": [{"cuda": 11.3, "torch": "1.10.2", "python": 3.9}]}',
        "version: 1\nx-old: &old {cuda: 11.1, python: 3.9}\nx-torch: &t {torch: 1.10.2, python: 3.8}\n"
        "images:\n  - {cuda: 11.3, <<: [*old, *t]}\n",
        *(CLEAN.replace("11.3", cuda) for cuda in ("CUDA 11.3", "cu113", "11.3.1", "cuda-11.3", "113", "11.3.x")),
        *(CLEAN.replace("3.9", python) for python in ("py39", "cp39", "Python 3.9", "python3.9", "39", "3.9.*")),
        *(CLEAN.replace("1.10.2", torch) for torch in ("1.10.2+cu113", "v1.10.2", "==1.10.2", "torch==1.10.2")),
        *(CLEAN.replace("0.6", detectron2) for detectron2 in ("v0.6", "0.6.0", "0.6+cu113")),
    ],
    ids=lambda typed: "",
)
def test_an_ordinary_variation_gives_the_clean_result(load, typed):
    assert stacks(load(typed)) == stacks(load(CLEAN))


def test_a_python_release_is_read_as_its_line_and_says_so(load):
    matrix = load(CLEAN.replace("3.9", "3.9.7"))
    assert matrix.entries[0].python == "3.9"
    assert "3.9.7 is read as 3.9" in matrix.warnings[0]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        (CLEAN.replace("    torch", "\ttorch"), ":4: this line is indented with a tab"),
        (f"```yaml\n{CLEAN}```\n", ":1: a Markdown code fence"),
        (CLEAN + "<<<<<<< HEAD\nrepository: a\n=======\n", "conflict"),
        (CLEAN + "  - {cuda: cpu\n", ":7: broken YAML"),
        (CLEAN + "---\n" + CLEAN, ":7: a second YAML document"),
        (CLEAN + "  - *nowhere\n", ":7: the alias '*nowhere'"),
        (CLEAN + "x-loop: &loop [*loop]\n", ":7: the alias '*loop'"),
        (CLEAN + "x-a: !!python/name:os.getcwd\n", ":7: the YAML tag"),
        (CLEAN + "# \x1b[0m\n", ":7: this line holds a control character"),
        (CLEAN + "    CUDA: 11.1\n", ":7: duplicate key 'CUDA'"),
        (CLEAN + "    base: {{ base }}\n", ":7: a key must be a word"),
        (CLEAN + "  - {cuda:11.3, torch: 1.10, python: 3.9}\n", "Put a space after the colon"),
        (CLEAN + "    pins: {package: numpy, versions: '>1', <2, reason: r}\n", "a comma ends a value"),
        ((CLEAN + "    pins: {package: a, versions: <1, reason: cassé}\n").encode("cp1252"), "Save the file as UTF-8"),
        (b"PK\x03\x04\0\0\0", "is not a text file"),
    ],
    ids=lambda value: "",
)
def test_any_other_is_refused_by_its_cause(refusal, typed, said):
    assert said in refusal(typed)


def doubling(levels):
    return "x-0: &a0 [a, a]\n" + "".join(f"x-{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, levels))


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        (CLEAN + "#" * 1_000_000, "larger than the limit of 1 MB"),
        (CLEAN + "x-deep: " + "[" * 100_000, "nested more than 20 deep"),
        (CLEAN + doubling(12), "more than 100,000 values"),
        (CLEAN + "x-a: &a 1\nx-b: [" + "*a, " * (MAX_ALIASES + 1) + "]", "more than 5,000 aliases"),
        ("version: 1\nimages: [{cuda: &a [" + "11.3, " * 500 + "], torch: *a, python: [3.8, 3.9]}]", "1,000 entries"),
        (CLEAN + "".join(f"key{number}: 1\n" for number in range(5_000)), "the first 100 problems"),
    ],
    ids=["size", "depth", "values", "aliases", "entries", "problems"],
)
def test_a_file_beyond_a_limit_is_refused(refusal, typed, said):
    assert said in refusal(typed)


def test_the_most_entries_load(load):
    entries = "".join(f"  - {{id: image{number}}}\n" for number in range(MAX_ENTRIES))
    matrix = load(f"version: 1\ndefaults: {{cuda: 11.3, torch: 1.10, python: 3.9}}\nimages:\n{entries}")
    assert len({entry.id for entry in matrix.entries}) == 2 * MAX_ENTRIES


@pytest.mark.parametrize("text", ['a"b', "a'b", "a\nRUN b", "$(id)", "`id`", "{{ 7*7 }}", "a b;c"])
@pytest.mark.parametrize(
    "keys",
    [
        "id: %s",
        "base: %s",
        "torchvision: %s",
        "extras: {pypi: %s}",
        "extras: {conda: %s}",
        "extras: {debian: %s}",
        "builds: {name: %s, path: .}",
        "builds: {name: a, git: 'https://example.org/a', rev: %s}",
        "builds: {name: a, git: %s, rev: b}",
        "builds: {name: a, sdist: %s}",
        "builds: {name: a, path: ., env: {%s: b}}",
        "checks: {name: %s, script: matrix.yaml}",
        "pins: {package: %s, versions: <1, reason: r}",
        "pins: {package: a, versions: %s, reason: r}",
    ],
)
def test_a_name_or_version_takes_no_shell_or_template_text(refusal_of, keys, text):
    assert refusal_of(keys % json.dumps(text)).startswith("matrix.yaml:3: ")


def test_free_text_stays_text_on_one_line(entry_with, refusal_of):
    text = "say \"$(id)\" and '{{ 7*7 }}'"
    pin = entry_with(f"pins: {{package: a, versions: <1, reason: {json.dumps(text + chr(10) + 'more')}}}").pins[0]
    assert pin.reason == f"{text} more"
    assert entry_with(f"builds: {{name: a, path: ., env: {{A: {json.dumps(text)}}}}}").builds[0].env == (("A", text),)
    assert "line break" in refusal_of('builds: {name: a, path: ., env: {A: "b\\nRUN c"}}')


@reusing_fixtures
@given(st.data())
def test_a_damaged_file_never_crashes_the_reader(load, folder, data):
    (folder / "requirements.txt").write_text("shapely\n")
    (folder / "check.py").touch()
    text = (SAMPLES / "matrix-v1.yaml").read_text()
    start = data.draw(st.integers(0, len(text)))
    end = data.draw(st.integers(start, min(len(text), start + 12)))
    pieces = st.sampled_from([*"[]{}:,&*!\"'\\#\n\t -.9", "[]", "{}", "~", "<<: ", "\\0", "\\ud800"]) | st.characters(
        codec="utf-8"
    )
    with contextlib.suppress(BadInput):
        assert load(text[:start] + "".join(data.draw(st.lists(pieces, max_size=3))) + text[end:]).entries
