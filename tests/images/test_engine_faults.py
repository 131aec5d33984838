"""Interrupts, kills and a dying engine, in the middle of real builds and runs."""

import os
import shlex
import signal
import subprocess
import sys
import uuid
from pathlib import Path

import pytest
from support.dockerd import Dockerd
from support.processes import wait_until
from support.small_images import SmallImages

from torchkiln.core.errors import InfrastructureFailed
from torchkiln.core.host import Host, Reporter
from torchkiln.core.scratch import OWNER_LABEL, this_owner
from torchkiln.engines.protocol import BuildFailed, RunJob
from torchkiln.engines.select import open_engine
from torchkiln.oci.store import ImageStore

VICTIM = """
import sys
from pathlib import Path
from torchkiln.engines.protocol import BuildJob, RunJob
from torchkiln.engines.select import open_engine
from torchkiln.core.host import Host

work, base, seconds, context = sys.argv[1:]
engine = open_engine(Host(), None)
try:
    if work == "run":
        engine.run(RunJob(image=base, command=["sleep", seconds]))
    else:
        job = {"dockerfile": Path(context, "Dockerfile"), "context": Path(context), "args": {"BASE": base}}
        engine.build(BuildJob(tag="localhost/kiln-test:never", epoch=0, **job))
except KeyboardInterrupt:
    sys.exit(130)
"""


def unique_seconds():
    return f"600.{uuid.uuid4().int % 10**9}"


def is_sleeping(seconds):
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if (process / "cmdline").read_bytes() == f"sleep\0{seconds}\0".encode():
                return True
        except OSError:
            continue
    return False


def cli(engine, *words):
    return subprocess.run([*shlex.split(engine.command), *words], capture_output=True, text=True, check=True).stdout


def containers(engine, *filters):
    return set(cli(engine, "ps", "--all", "--quiet", *filters).split())


@pytest.mark.parametrize("work", ["build", "run"])
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL], ids=["ctrl-c", "kill"])
def test_an_interrupted_process_leaves_nothing_running(engine, tmp_path, work, how):
    seconds = unique_seconds()
    with SmallImages(engine, tmp_path) as images:
        job = images.job(f"ARG BASE\nFROM ${{BASE}}\nRUN sleep {seconds}; true\n")
        victim = subprocess.Popen(
            [sys.executable, "-c", VICTIM, work, images.base, seconds, job.context],
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background shell ignores it
        )
        try:
            wait_until(lambda: is_sleeping(seconds), "the work to start")
            os.killpg(victim.pid, how)  # the whole group, as a terminal does
            assert victim.wait(60) == (130 if how == signal.SIGINT else -signal.SIGKILL)
        finally:
            victim.kill()

        wait_until(lambda: not is_sleeping(seconds), "the work to end", 30)
        label = f"--filter=label={OWNER_LABEL}={this_owner().partition('-')[0]}-{victim.pid}"
        wait_until(lambda: not containers(engine, label), "the container to go", 30)
        assert engine.inspect("localhost/kiln-test:never") is None

        images.build()
        assert not list(Host().cache.glob(f"scratch/*-{victim.pid}.*"))


def test_the_next_run_removes_only_the_containers_of_dead_processes(engine, tmp_path):
    ended = subprocess.Popen(["true"])
    ended.wait()
    owners = [f"{this_owner().partition('-')[0]}-{ended.pid}", this_owner(), f"elsewhere-{ended.pid}"]
    with SmallImages(engine, tmp_path) as images:
        made = [cli(engine, "create", f"--label={OWNER_LABEL}={owner}", images.base).strip() for owner in owners]
        try:
            engine.run(RunJob(image=images.base, command=["true"]))
            assert [name[:12] in containers(engine) for name in made] == [False, True, True]
        finally:
            for name in made:
                engine.remove_container(name)


@pytest.fixture
def own_daemon(monkeypatch):
    if os.geteuid() != 0:
        pytest.skip("starting dockerd needs root")
    daemon = Dockerd("classic").start()
    for name, value in daemon.env.items():
        monkeypatch.setenv(name, value)
    yield daemon
    daemon.remove()


@pytest.mark.parametrize("work", ["build", "run"])
def test_a_daemon_that_dies_midway_is_named_and_the_next_run_recovers(own_daemon, tmp_path, work):
    class Saboteur(Reporter):
        def detail(self, line):
            if line.endswith("under way") and own_daemon.process.poll() is None:
                own_daemon.kill()

    engine, script = open_engine(Host(report=Saboteur()), None), "echo under way; sleep 3; true"
    with SmallImages(engine, tmp_path) as images:
        job = images.job(f"ARG BASE\nFROM ${{BASE}}\nRUN {script}\n")
        attempts = {
            "build": lambda: engine.build(job),
            "run": lambda: engine.run(RunJob(image=images.base, command=["sh", "-c", script]), Saboteur().detail),
        }
        with pytest.raises(InfrastructureFailed, match="The Docker daemon stopped answering") as caught:
            attempts[work]()
        assert not isinstance(caught.value, BuildFailed)
        with pytest.raises(InfrastructureFailed, match="no daemon answers"):
            open_engine(Host(), None)

        own_daemon.start()
        images.engine = open_engine(Host(), None)
        images.build(job)
        assert images.engine.run(RunJob(image=job.tag, command=["true"])).exit_code == 0


def test_a_damaged_stored_layer_is_named_and_replaced(engine, tmp_path):
    store = ImageStore(Host())
    with SmallImages(engine, tmp_path) as images:
        job = images.job()
        built = images.build(job)
        blob = store.blob(built.layers[1].digest)  # it holds this test's own seed
        whole = blob.read_bytes()

        blob.write_bytes(whole[:-1])
        assert store.get(built.digest) is None
        assert images.build(job) == built

        blob.write_bytes(bytes(len(whole)))
        with pytest.raises(InfrastructureFailed, match="was damaged"):
            store.verify(built.digest)
        assert images.build(job) == built
        assert blob.read_bytes() == whole
