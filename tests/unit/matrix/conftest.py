import textwrap

import pytest

from torchkiln.core.errors import BadInput
from torchkiln.matrix.load import load_matrix


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The working folder, with a space and an accent in its name."""
    path = tmp_path / "mes modèles"
    path.mkdir()
    monkeypatch.chdir(path)
    return path


@pytest.fixture
def load(folder):
    def load(content):
        path = folder / "matrix.yaml"
        path.write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).encode())
        return load_matrix(path.relative_to(folder))

    return load


@pytest.fixture
def refusal(load):
    def refusal(content):
        with pytest.raises(BadInput) as caught:
            load(content)
        return str(caught.value)

    return refusal


def flagship_with(keys):
    return f"version: 1\nimages:\n  - {{cuda: 11.3, torch: 1.10, python: 3.9, {keys}}}\n"


@pytest.fixture
def entry_with(load):
    """The flagship's entry with more keys, which stand on line 3."""
    return lambda keys: load(flagship_with(keys)).entries[0]


@pytest.fixture
def refusal_of(refusal):
    return lambda keys: refusal(flagship_with(keys))
