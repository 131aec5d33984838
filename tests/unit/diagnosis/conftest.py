import json

import pytest

from torchkiln.cli import main


@pytest.fixture
def doctor(tmp_path, monkeypatch, capsys):
    """doctor(*words) runs the command in an empty folder, and gives its exit code and its JSON or its text."""
    monkeypatch.chdir(tmp_path)

    def run(*words):
        code = main(["doctor", *map(str, words)])
        output = capsys.readouterr()
        return code, json.loads(output.out) if "--json" in words and output.out else output.out + output.err

    return run
