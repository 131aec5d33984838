"""The host's side of a run, GPUs included, with an engine that answers with a made-up report."""

import json
import shutil
from dataclasses import replace

import msgspec
import pytest
from support.built import copy_project
from support.reports import CPU, DIGEST, H100, T4, report
from support.state import record_build

from torchkiln.cli import main
from torchkiln.core.errors import BadInput, InfrastructureFailed
from torchkiln.core.host import Host
from torchkiln.core.local_gpus import Gpu, LocalGpus
from torchkiln.engines.protocol import ImageInfo, RunResult
from torchkiln.matrix.entry import UserCheck
from torchkiln.matrix.load import load_matrix
from torchkiln.matrix.select import select_one
from torchkiln.smoke import options as options_module
from torchkiln.smoke.options import SmokeOptions
from torchkiln.state.evidence import read_evidences
from torchkiln.state.record import read_record, write_record
from torchkiln.workflows.smoke_test import smoke_test_entry

ID = "cu113-torch1.10"


class Bench:
    """A project whose flagship is built, and the engine that holds it."""

    name, version, keeps_manifests = "docker", "26.1.5", False

    def __init__(self, folder):
        self.project, self.host = copy_project(folder), Host().with_cache(folder / "cache")
        self.entry = select_one(load_matrix(self.project.matrix_file), ID)
        record_build(self.project, self.entry, DIGEST)
        self.tags = {}
        self.device, self.digest, self.jobs, self.afterwards = CPU, DIGEST, [], lambda out: None

    def local_gpus(self):
        gpus = (Gpu(name=self.device.name, capability=self.device.capability),) if self.device.name else ()
        return LocalGpus(gpus=gpus, driver=self.device.driver or None)

    def inspect(self, reference):
        digests = [f"example@{self.digest}"]
        return ImageInfo(id="sha256:" + "e" * 64, labels={}, env=[], diff_ids=[], repo_digests=digests, size=1)

    def tag(self, reference, name):
        self.tags[name] = reference

    def remove(self, name):
        self.tags.pop(name, None)

    def run(self, job, on_line):
        self.jobs.append(job)
        given, out = (mount.source for mount in job.mounts)
        expected = json.loads((given / "image.json").read_text())
        (out / "report.json").write_text(json.dumps(report(expected, self.device)))
        self.afterwards(out)
        return RunResult(exit_code=0, output="")

    def test(self, **options):
        options = replace(SmokeOptions(reuse=True), **options)
        return smoke_test_entry(self.host, lambda: self, self.project, self.entry, options)


@pytest.fixture
def bench(tmp_path, monkeypatch):
    bench = Bench(tmp_path)
    monkeypatch.setattr(options_module, "local_gpus", bench.local_gpus)
    return bench


def test_the_container_gets_a_gpu_only_when_one_is_tested(bench):
    bench.test()
    bench.device = T4
    bench.test()
    on_cpu, on_gpu = bench.jobs
    assert (on_cpu.gpus, on_cpu.env, on_cpu.root) == (None, {"NVIDIA_VISIBLE_DEVICES": "void"}, False)
    assert (on_gpu.gpus, on_gpu.env, "--device=cuda" in on_gpu.command) == ("all", {}, True)


def test_a_pass_is_reused_on_its_own_device_and_a_failure_never(bench):
    for bench.device in (CPU, CPU, T4, T4, H100, H100, T4):
        bench.test()
    assert len(bench.jobs) == 4
    assert [each.outcome for each in read_evidences(bench.project, ID)] == ["passed-cpu", "failed", "passed-gpu"]


@pytest.mark.parametrize("options", [{"reuse": False}, {"memory": 1 << 30}, {"timeout": 5}, {"only": ("ops",)}])
def test_these_options_ask_for_a_run(bench, options):
    bench.test()
    bench.test(**options)
    assert len(bench.jobs) == 2


def test_another_digest_or_script_is_tested_anew(bench):
    bench.entry = msgspec.structs.replace(bench.entry, checks=(UserCheck(name="mine", script="mine.py"),))
    for text in ("pass", "pass", "print()"):
        (bench.project.root / "mine.py").write_text(text)
        record_build(bench.project, bench.entry, DIGEST)
        bench.test()
    bench.digest = "sha256:" + "f" * 64
    record_build(bench.project, bench.entry, bench.digest)
    assert bench.test().digest == bench.digest
    assert len(bench.jobs) == 3


def test_an_edited_script_can_be_tried_with_only_and_gives_no_evidence(bench):
    bench.entry = msgspec.structs.replace(bench.entry, checks=(UserCheck(name="mine", script="mine.py"),))
    (bench.project.root / "mine.py").write_text("pass")
    assert bench.test(only=("custom:mine",)).outcome == "partial"
    assert "/run/torchkiln/in" in bench.jobs[0].command
    assert (read_evidences(bench.project, ID), bench.tags) == ([], {})


def test_a_build_runs_the_probe_that_it_ships(bench):
    bench.test()
    assert "/opt/torchkiln" in bench.jobs[0].command


def test_damaged_evidence_is_replaced(bench):
    bench.test()
    (bench.project.state(ID) / "evidence/cpu/evidence.json").write_text("{")
    assert [bench.test()] == read_evidences(bench.project, ID)


def test_a_tag_that_names_another_image_is_not_tested_as_the_build(bench):
    bench.digest = "sha256:" + "f" * 64
    with pytest.raises(BadInput, match="torchkiln build"):
        bench.test()


def test_a_build_from_another_lock_is_refused(bench):
    write_record(bench.project, msgspec.structs.replace(read_record(bench.project, ID), lock_sha256="0" * 64))
    with pytest.raises(BadInput, match="another lock"):
        bench.test()


def test_an_engine_that_dies_leaves_no_evidence(bench):
    def die(out):
        raise InfrastructureFailed("gone")

    bench.afterwards = die
    with pytest.raises(InfrastructureFailed):
        bench.test()
    assert read_evidences(bench.project, ID) == []


def test_a_link_in_the_output_is_not_followed(bench):
    bench.afterwards = lambda out: (out / "prediction.png").symlink_to(bench.project.matrix_file)
    assert bench.test().picture_sha256 == ""


@pytest.mark.parametrize(("name", "words"), [("trainig", "Did you mean training"), ("gpu-nvrtc", "needs a GPU")])
def test_only_names_a_check_that_can_run(bench, name, words):
    with pytest.raises(BadInput, match=words):
        bench.test(only=(name,))


@pytest.mark.parametrize(
    ("words", "code", "said"),
    [
        ([ID], 2, f"torchkiln build {ID}"),
        (["cpu-*", "--image=x"], 2, "one entry"),
        ([ID, "--only=,"], 2, "names no check"),
        ([ID, "--require-gpu"], 3, "gpu-not-visible"),
    ],
)
def test_the_command_refuses_before_it_needs_an_engine(bench, capsys, monkeypatch, words, code, said):
    shutil.rmtree(bench.project.state(ID))
    monkeypatch.setenv("TORCHKILN_ENGINE", "none-such")
    assert main(["test", *words, f"--matrix={bench.project.matrix_file}"]) == code
    assert said in capsys.readouterr().err
