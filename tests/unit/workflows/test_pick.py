import json
import re
from pathlib import Path

import pytest
from msgspec.structs import replace
from support.reports import CPU
from support.state import evidence_for, record_build

from torchkiln.cli import main
from torchkiln.core.local_gpus import Gpu, LocalGpus
from torchkiln.core.project import Project, bundled
from torchkiln.locking.lockfile import read_lock
from torchkiln.locking.request import request_of
from torchkiln.matrix.load import load_matrix
from torchkiln.smoke.results import Device, GpuSupport, Kernels
from torchkiln.state.evidence import write_evidence

FLAGSHIP = "cu113-torch1.10"
PAGE = (Path(__file__).parents[3] / "docs" / "choosing.md").read_text()


@pytest.fixture
def project(folder, load):
    matrix = load("""
        version: 1
        images:
          - {cuda: 11.3, torch: 1.10, python: 3.9}
          - {cuda: 12.0, torch: 2.5, python: 3.12}
          - {cuda: 12.9, torch: 2.12, python: 3.11}
          - {cuda: 13.0, torch: 2.14, python: 3.12, detectron2: none}
          - {cuda: cpu, torch: 2.10, python: 3.12}
        """)
    project = Project(folder / "matrix.yaml")
    project.lock_file(FLAGSHIP).parent.mkdir(parents=True)
    lock = replace(read_lock(bundled().lock_file(FLAGSHIP)), request=request_of(matrix.entries[0]))
    project.lock_file(FLAGSHIP).write_bytes(lock.encode())
    return project


@pytest.fixture
def pick(capsys):
    def pick(*words):
        assert main(["pick", "--json", *words]) == 0
        return {choice["id"]: choice for choice in json.loads(capsys.readouterr().out)}

    return pick


@pytest.fixture
def machine(monkeypatch):
    return lambda **found: monkeypatch.setattr("torchkiln.workflows.pick.local_gpus", lambda: LocalGpus(**found))


def leave_evidence(project, *, device=CPU, cubins=("7.5", "9.0"), **changes):
    entry = load_matrix(project.matrix_file).entries[0]
    record_build(project, entry)
    support = GpuSupport(capabilities=cubins, nvrtc=cubins, kernels={"torch": Kernels(cubins=cubins)})
    write_evidence(project, evidence_for(project, entry, device, gpu_support=support, **changes))


def test_the_flagship_is_right_for_a_t4_risky_on_a_4090_and_wrong_for_an_h100(project, pick):
    assert next(iter(pick("--gpu", "T4").values())) == {
        "id": FLAGSHIP, "fit": "fits", "reasons": [], "basis": "tables", "cuda": "11.3", "torch": "1.10",
        "python": "3.9", "detectron2": "0.6", "detectron2_from": "official", "locked": True, "min_driver": "450.80.02",
    }  # fmt: skip
    on_4090 = pick("--gpu", "RTX 4090", "--driver", "535")
    assert list(on_4090) == ["cu120-torch2.5", "cu129-torch2.12", FLAGSHIP]
    assert on_4090[FLAGSHIP]["fit"] == "risky"
    assert "nvrtc" in on_4090[FLAGSHIP]["reasons"][0]
    assert list(pick("--gpu", "H100")) == ["cu129-torch2.12", "cu120-torch2.5", "cu130-torch2.14"]


def test_a_stale_lock_counts_as_none(project, pick):
    project.matrix_file.write_text(project.matrix_file.read_text().replace("3.9}", "3.8}"))
    assert not pick("--gpu", "T4")[FLAGSHIP]["locked"]


def test_the_pages_example_is_the_real_output(project, capsys):
    assert main(["pick", "--gpu", "RTX 4090", "--driver", "535"]) == 0
    assert capsys.readouterr().out in PAGE


def test_the_pages_table_is_what_pick_says_of_the_shipped_images(folder, pick):
    rows = re.findall(r"^\| (\w[\w ]*?)(?:,[^|]*)? \| ([\d.]+) \| (cu[^|]*) \|", PAGE, re.MULTILINE)
    assert len(rows) > 4
    for card, capability, images in rows:
        choices = pick("--gpu", card)
        assert choices == pick("--gpu", capability)
        assert {choices[image]["fit"] for image in images.split(", ")} == {"fits"}
        assert next(iter(choices)) == images.split(", ")[0]


@pytest.mark.parametrize("gpu", ["8.9", "sm_89", "89", "nvidia geforce rtx4090", "4090"])
def test_a_gpu_is_a_name_or_a_capability(project, pick, gpu):
    assert pick("--gpu", gpu) == pick("--gpu", "RTX 4090")


def test_cpu_images_are_offered_only_when_no_gpu_image_runs(project, pick, machine):
    machine()
    assert list(pick()) == list(pick("--gpu", "none")) == ["cpu-torch2.10"]
    assert list(pick("--gpu", "K80", "--driver", "418.67")) == ["cpu-torch2.10"]


def test_local_gpus_must_all_be_served(project, pick, machine):
    machine(
        gpus=(Gpu(name="Tesla V100-SXM2-16GB", capability=None), Gpu(name="New", capability="9.0")), driver="580.95"
    )
    assert list(pick()) == ["cu129-torch2.12", "cu120-torch2.5"]
    assert list(pick("--driver", "470")) == ["cpu-torch2.10"]


def test_a_broken_driver_is_not_taken_for_no_gpu(project, machine, capsys):
    machine(problem="nvidia-smi failed: Driver/library version mismatch")
    assert main(["pick"]) == 3
    assert "version mismatch" in capsys.readouterr().err


def test_binaries_outweigh_tables_but_only_for_the_present_lock(project, pick):
    leave_evidence(project)
    choice = pick("--gpu", "H100")[FLAGSHIP]
    assert (choice["fit"], choice["basis"]) == ("fits", "binaries")
    assert FLAGSHIP not in pick("--gpu", "V100")
    leave_evidence(project, lock_sha256="0" * 64)
    assert FLAGSHIP not in pick("--gpu", "H100")


def test_only_a_run_on_such_a_gpu_counts_as_a_gpu_test(project, pick):
    t4 = Device(kind="cuda", name="Tesla T4", capability="7.5", driver="535.1")
    leave_evidence(project, device=t4)
    assert pick("--gpu", "T4")[FLAGSHIP]["basis"] == "gpu-test"
    assert pick("--gpu", "H100")[FLAGSHIP]["basis"] == "binaries"
    leave_evidence(project, device=t4, verdict="failed")
    choice = pick("--gpu", "T4")[FLAGSHIP]
    assert (choice["fit"], choice["basis"]) == ("risky", "binaries")
    assert "failed on Tesla T4" in choice["reasons"][0]


def test_outside_a_project_it_chooses_among_the_shipped_images(folder, capsys):
    assert main(["pick", "--gpu", "T4", "--driver", "470"]) == 0
    assert f"Next: torchkiln init --from {FLAGSHIP} && torchkiln build {FLAGSHIP}\n" in capsys.readouterr().out
    assert main(["pick", "--gpu", "T4", "--matrix", "other.yaml"]) == 2


def test_nothing_that_fits_is_exit_code_1(load, capsys):
    load("version: 1\nimages: [{cuda: 11.3, torch: 1.10, python: 3.9}]")
    assert main(["pick", "--gpu", "H100", "--json"]) == 1
    assert json.loads(capsys.readouterr().out) == []


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["--gpu", "Radeon RX 7900"], "compute capability"),
        (["--gpu", "750"], "not in torchkiln's tables"),
        (["--gpu", "T4", "--driver", "12.2"], 'not its "CUDA Version"'),
    ],
)
def test_an_unknown_gpu_or_driver_is_bad_input(project, capsys, words, said):
    assert main(["pick", *words]) == 2
    assert said in capsys.readouterr().err


@pytest.mark.parametrize("gpu", ["GH200", "NVIDIA GB200", "GB10", "12.1", "8.7"])
def test_no_image_is_offered_to_a_gpu_that_comes_with_an_arm_processor(project, capsys, gpu):
    assert main(["pick", "--gpu", gpu, "--json"]) == 1
    said = capsys.readouterr()
    assert (json.loads(said.out), "aarch64" in said.err) == ([], True)


def test_this_machines_processor_counts_unless_another_machine_is_named(project, pick, machine, monkeypatch):
    machine(gpus=(Gpu(name="NVIDIA A100", capability="8.0"),), driver="580.95")
    monkeypatch.setattr("platform.machine", lambda: "aarch64")
    assert FLAGSHIP in pick("--gpu", "A100")
    assert main(["pick"]) == 1


def test_ptx_raises_the_driver_that_is_shown(project, pick):
    choice = pick("--gpu", "RTX 5090")["cu129-torch2.12"]
    assert (choice["fit"], choice["min_driver"]) == ("risky", "575.51.03")


def test_a_source_builds_own_architecture_list_counts(folder, load, pick):
    (folder / "ops").mkdir()
    (folder / "ops" / "setup.py").touch()
    load("""
        version: 1
        images:
          - {cuda: cpu, torch: 2.10, python: 3.12}
          - {cuda: 12.8, torch: 2.10, python: 3.12,
             builds: [{name: ops, path: ops, env: {TORCH_CUDA_ARCH_LIST: "8.6"}}]}
        """)
    assert (list(pick("--gpu", "L4")), list(pick("--gpu", "H100"))) == (["cu128-torch2.10"], ["cpu-torch2.10"])


@pytest.mark.parametrize("words", [["list"], ["pick", "--gpu", "H100"]])
def test_list_and_pick_say_whose_detectron2_it_is(load, capsys, words):
    load("version: 1\nimages: [{cuda: 12.8, torch: 2.10, python: 3.12}, {cuda: 12.0, torch: 2.5, python: 3.12}]")
    assert main(words) == 0
    shown = capsys.readouterr().out
    for part in ("main (astral)", "0.6 (conda-forge)", "main, not the 0.6 release, built by Astral"):
        assert part in shown
    assert main([*words, "--json"]) == 0
    assert {row["detectron2_from"] for row in json.loads(capsys.readouterr().out)} == {"astral", "conda-forge"}


@pytest.mark.parametrize(
    ("gpu", "said"),
    [
        (("NVIDIA H100", "9.0"), f"{FLAGSHIP} cannot run on this machine's NVIDIA H100: torch has no code"),
        (("NVIDIA H100", "9.0"), "cu120-torch2.5 fits it"),
        (("NVIDIA L4", "8.9"), f"{FLAGSHIP} may not work well on this machine's NVIDIA L4: nvrtc"),
        (("Tesla T4", "7.5"), None),
        (("Unheard of", None), None),
    ],
)
def test_build_warns_before_it_starts(project, machine, monkeypatch, capsys, gpu, said):
    machine(gpus=(Gpu(name=gpu[0], capability=gpu[1]),), driver="535.104.05")
    before = []
    monkeypatch.setattr(
        "torchkiln.cli.commands.build_command.build_entry", lambda *_: before.append(capsys.readouterr().err)
    )
    assert main(["build", FLAGSHIP, "--no-test"]) == 0
    assert said in " ".join(before[0].split()) if said else before == [""]


def test_doctor_offers_an_image_by_the_same_rule(project, folder, capsys):
    def nearest(gpu):
        (folder / "paste.txt").write_text(
            f"PyTorch version: 1.10.2+cu113\nIs debug build: False\nCUDA used to build PyTorch: 11.3\n"
            f"GPU models and configuration: GPU 0: NVIDIA {gpu}\nNvidia driver version: 570.86.10\n"
        )
        main(["doctor", "paste.txt", "--json"])
        return json.loads(capsys.readouterr().out)["nearest_image"]

    assert [nearest(gpu) for gpu in ("H100", "GeForce RTX 5090", "GH200")] == ["cu120-torch2.5", "cpu-torch2.10", None]
    leave_evidence(project)
    assert nearest("H100") == FLAGSHIP
