"""On a GPU, no two of the probe's processes hold a CUDA context at once. Stand-ins take the workers' place."""

from torchkiln.probe import supervisor
from torchkiln.probe.settings import Settings

CHECKS = [{"name": "mine", "script": "mine.py"}]
EXPECTED = {"id": "x", "cuda": "12.8", "torch": "2.10.0", "detectron2": "0.6", "checks": CHECKS}


def test_a_check_that_starts_gpu_processes_is_the_first_job_of_the_only_worker(monkeypatch, tmp_path):
    living, first_jobs = [], []

    class Worker:
        is_alive, is_new = True, True

        def __init__(self, settings):
            assert not living
            living.append(self)

        def ask(self, kind, name):
            first_jobs.extend([name] * self.is_new)
            self.is_new = False
            return {"value": "fine"}

        def close(self):
            living.remove(self)

    monkeypatch.setattr(supervisor, "WorkerHandle", Worker)
    settings = Settings(EXPECTED, str(tmp_path), "cuda", str(tmp_path), str(tmp_path), 600, [])
    report = supervisor.Supervisor(settings, None, lambda line: None).run()
    exports = {check["name"] for check in report["checks"] if "torchscript" in check["name"]}
    assert len(exports) == 3
    assert exports | {"gpu-tf32", "custom:mine"} <= set(first_jobs)
