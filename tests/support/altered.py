"""Real images with one thin layer on top, and the smoke test's answer for them."""

import json
import shlex
import shutil
import subprocess
import uuid
from contextlib import contextmanager
from dataclasses import dataclass

import msgspec
from rattler.package_streaming import extract

from support.built import built_project, torchkiln
from torchkiln.core.host import Host
from torchkiln.core.project import Project
from torchkiln.engines.protocol import Engine
from torchkiln.engines.select import open_engine
from torchkiln.fetching.download import Downloads
from torchkiln.fetching.fetch import fetch_locked
from torchkiln.locking.lockfile import LockedFile
from torchkiln.state.evidence import Evidence
from torchkiln.state.record import read_record


def package(name, version, filename, size, sha256):
    kind, origin = ("wheel", "pypi") if filename.endswith(".whl") else ("conda", "conda-forge/linux-64")
    return LockedFile(name=name, version=version, kind=kind, origin=origin, filename=filename, size=size, sha256=sha256)


def unpack(file, folder):
    """A conda package's files, or a wheel as it is."""
    with Downloads(Host()) as downloads:
        path = fetch_locked(downloads, [file], None)[file]
    if file.kind == "conda":
        extract(path, folder)
    else:
        shutil.copy(path, folder)
    return folder


@dataclass
class Subject:
    id: str
    project: Project
    engine: Engine

    @classmethod
    def build(cls, folder, image_id):
        return cls(image_id, built_project(folder, image_id, test=False), open_engine(Host(), None))

    @property
    def image(self):
        return read_record(self.project, self.id).image

    def ask_engine(self, *words):
        done = subprocess.run([*shlex.split(self.engine.command), *words], capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    @contextmanager
    def altered(self, script, donor=None):
        """The image after `script` has run in its site-packages, with the folder `donor` at /donor."""
        name = f"altered-{uuid.uuid4().hex[:12]}"
        flags = [] if self.engine.name == "docker" else ["--ulimit=host"]
        flags += ["--network=none", "--security-opt=label=disable", *([f"--volume={donor}:/donor:ro"] if donor else [])]
        try:
            script = f'cd "$(python -c "import site; print(site.getsitepackages()[0])")"; {script}'
            self.ask_engine("run", f"--name={name}", *flags, self.image, "bash", "-ec", script)
            self.ask_engine("commit", name, f"localhost/{name}:1")
        finally:
            self.ask_engine("rm", "--force", name)
        try:
            yield f"localhost/{name}:1"
        finally:
            self.engine.remove(f"localhost/{name}:1")

    def test(self, *flags):
        """The evidence of `torchkiln test`, whose exit code must agree with it."""
        done = torchkiln(self.project, "test", self.id, "--json", "--device=cpu", *flags)
        assert json.loads(done.stdout or "[]"), done.stderr
        (evidence,) = msgspec.json.decode(done.stdout, type=list[Evidence])
        assert done.returncode == (0 if evidence.passed else 1), done.stderr
        return evidence


def errors(evidence):
    return [finding for finding in evidence.findings if finding.severity == "error"]


def statuses(evidence):
    return {check.name: check.status for check in evidence.checks}
