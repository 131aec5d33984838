import json
import os
import subprocess
import textwrap
from dataclasses import dataclass
from itertools import count

import pytest

from torchkiln.cli import main
from torchkiln.matrix.entry import Entry
from torchkiln.matrix.load import load_matrix


@dataclass
class Adopted:
    entry: Entry
    text: str
    report: dict

    @property
    def stack(self):
        return self.entry.cuda, self.entry.torch, self.entry.python

    @property
    def pypi(self):
        return set(self.entry.extras.pypi)

    @property
    def builds(self):
        return {build.name: build for build in self.entry.builds}

    def notes(self, kind):
        return {note["subject"]: note["reason"] for note in self.report["notes"] if note["kind"] == kind}

    def place_of(self, key, value=None):
        (choice,) = (each for each in self.report["choices"] if each["key"] == key and value in (None, each["value"]))
        return f"{choice['file']}:{choice['line']}"


@pytest.fixture
def project(tmp_path):
    """project({name: text}, day) is a new folder. With a day, it is a git repository committed to on that day."""
    numbers = count()

    def make(files, day=None):
        folder = tmp_path / str(next(numbers)) / "my-model"
        folder.mkdir(parents=True)
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            is_text = isinstance(content, str)
            (folder / name).write_bytes(textwrap.dedent(content).lstrip("\n").encode() if is_text else content)
        if day:
            env = os.environ | {"GIT_COMMITTER_DATE": f"{day}T12:00:00Z", "GIT_CONFIG_GLOBAL": os.devnull}
            who = ("-c", "user.name=test", "-c", "user.email=test@example.org")
            for words in (["init", "-q"], ["add", "."], [*who, "commit", "-qm", "First"]):
                subprocess.run(["git", *words], cwd=folder, env=env, check=True)
        return folder

    return make


@pytest.fixture
def adopt(project, capsys):
    def run(files, *flags, day=None, only=""):
        folder = project(files, day) if isinstance(files, dict) else files
        code = main(["adopt", str(folder / only), "--json", *flags])
        output = capsys.readouterr()
        assert code == 0, output.err
        matrix = folder / "matrix.yaml"
        return Adopted(load_matrix(matrix).entries[0], matrix.read_text(), json.loads(output.out))

    return run


@pytest.fixture
def refusal(project, capsys):
    def run(files, *flags, only=""):
        folder = project(files)
        before = sorted(folder.rglob("*"))
        assert main(["adopt", str(folder / only), *flags]) == 2
        assert sorted(folder.rglob("*")) == before
        (line,) = capsys.readouterr().err.splitlines()
        return line

    return run
