import textwrap

import pytest

from torchkiln.matrix.load import load_matrix


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def load(folder):
    def load(text):
        (folder / "matrix.yaml").write_text(textwrap.dedent(text))
        return load_matrix(folder / "matrix.yaml")

    return load
