"""Extras and source builds, with the real installers and compilers."""

import json
import shutil
import subprocess
import zipfile

import pytest
from support.altered import errors, statuses
from support.built import torchkiln

from torchkiln.core.project import Project, bundled
from torchkiln.engines.protocol import Mount, RunJob
from torchkiln.locking.lockfile import read_lock
from torchkiln.state.evidence import read_evidences
from torchkiln.state.record import read_record

EXAMPLE = bundled().root / "examples/cuda-extension"
CPU = {"cuda": "cpu", "torch": "2.10", "python": "3.12"}
CUDA = {"cuda": "13.0", "torch": "2.14", "python": "3.12", "detectron2": "none"}
SOFTCLIP = {"name": "softclip", "path": "softclip"}
SOFTCLIP_CHECK = {"name": "softclip", "script": "checks/check_softclip.py"}
SCATTER_CHECK = """\
import torch, torch_scatter
largest, where = torch_scatter.scatter_max(torch.tensor([1.0, 5.0, 2.0, 7.0]), torch.tensor([0, 0, 1, 1]))
assert (largest.tolist(), where.tolist()) == ([5.0, 7.0], [1, 3])
"""


def example_with(folder, **entry):
    shutil.copytree(EXAMPLE, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("images", ".torchkiln"))
    (folder / "matrix.yaml").write_text(json.dumps({"version": 1, "images": [entry]}))
    return Project(folder / "matrix.yaml")


def ok(project, *words):
    done = torchkiln(project, *words)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def shell(engine, image, script, mounts=()):
    return engine.run(RunJob(image=image, command=["sh", "-c", script], root=True, mounts=mounts))


def empty_wheel(folder, name, version):
    with zipfile.ZipFile(folder / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
        about = f"{name}-{version}.dist-info"
        wheel.writestr(f"{name}/__init__.py", "")
        wheel.writestr(f"{about}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n")
        wheel.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr(f"{about}/RECORD", "")


def test_extras_of_every_kind_and_a_git_build_pass_and_reproduce(tmp_path, use_engine):
    engine = use_engine("embedded")
    extras = {"pypi": ["einops"], "requirements": "needs.txt", "conda": ["jq"], "debian": ["tree"]}
    build = {"name": "softclip", "git": "softclip", "rev": "v1"}
    project = example_with(tmp_path, **CPU, id="team", extras=extras, builds=[build], checks=[SOFTCLIP_CHECK])
    (tmp_path / "needs.txt").write_text("torch>=2\nnatsort  # sorts file names\n")
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org", "-C", tmp_path / "softclip"]
    for words in (["init", "--quiet"], ["add", "."], ["commit", "--quiet", "--message=one"], ["tag", "v1"]):
        subprocess.run([*git, *words], check=True)

    ok(project, "build", "team")

    (evidence,), image = read_evidences(project, "team"), read_record(project, "team").image
    assert (evidence.outcome, statuses(evidence)["custom:softclip"]) == ("passed-cpu", "passed")
    (source,) = read_lock(project.lock_file("team")).in_layer("builds")
    assert source.commit == subprocess.check_output([*git, "rev-parse", "HEAD"], text=True).strip()
    used = shell(engine, image, "python -c 'import einops, natsort' && jq -n 1+1 && tree -L 1 /opt && ! command -v g++")
    assert used.exit_code == 0, used.output
    assert ok(project, "reproduce", "team").stdout.endswith("team: reproduced\n")


def test_pip_never_replaces_torch_silently(tmp_path, use_engine):
    engine = use_engine("embedded")
    project = example_with(tmp_path, **CPU)
    ok(project, "build", "cpu-torch2.10", "--no-test")
    image = read_record(project, "cpu-torch2.10").image
    (tmp_path / "wheels").mkdir()
    for name, version in (("torch", "9.0"), ("torch", "2.10.0"), ("harmless", "1.0")):
        empty_wheel(tmp_path / "wheels", name, version)

    def install(words):
        script = f"pip install --quiet --no-index --find-links /wheels {words} && python -c pass"
        return shell(engine, image, script, [Mount(tmp_path / "wheels", "/wheels")])

    harmless, newer, rebuilt = map(install, ["harmless", "torch==9.0", "--force-reinstall torch==2.10.0"])
    assert (harmless.exit_code, "torchkiln:" in harmless.output) == (0, False)
    assert (newer.exit_code, "conflicting dependencies" in newer.output) == (1, True)
    assert "torch is no longer the build that this image was tested with" in rebuilt.output


def test_our_extension_and_torch_scatter_get_kernels_for_the_expected_gpus(tmp_path, use_engine):
    engine = use_engine("embedded")
    # Each architecture costs torch-scatter minutes, and its CUDA libraries hold the CPU's code too.
    quicker = {"TORCH_CUDA_ARCH_LIST": "8.6;9.0+PTX", "FORCE_ONLY_CUDA": "1"}
    scatter = {"name": "torch-scatter", "sdist": "torch-scatter==2.1.2", "env": quicker}
    checks = [SOFTCLIP_CHECK, {"name": "scatter", "script": "scatter.py"}]
    project = example_with(tmp_path, **CUDA, id="team-cuda", builds=[SOFTCLIP, scatter], checks=checks)
    (tmp_path / "scatter.py").write_text(SCATTER_CHECK)

    ok(project, "build", "team-cuda", "--device=cpu")

    (evidence,) = read_evidences(project, "team-cuda")
    kernels = evidence.gpu_support.kernels
    assert evidence.outcome == "passed-cpu"
    assert (statuses(evidence)["custom:softclip"], statuses(evidence)["custom:scatter"]) == ("passed", "passed")
    assert (kernels["softclip"].cubins, kernels["softclip"].ptx) == (kernels["torch"].cubins, ("12.0",))
    assert (kernels["torch-scatter"].cubins, kernels["torch-scatter"].ptx) == (("8.6", "9.0"), ("9.0",))
    assert {"8.6", "9.0"} <= set(evidence.gpu_support.capabilities)
    assert "7.5" not in evidence.gpu_support.capabilities
    assert shell(engine, read_record(project, "team-cuda").image, "find / -xdev -type f -name nvcc").output == ""


def test_a_build_that_made_no_kernels_fails_the_gate(tmp_path, use_engine):
    use_engine("embedded")
    project = example_with(tmp_path, **CUDA, id="no-kernels", builds=[SOFTCLIP])
    setup = tmp_path / "softclip/setup.py"
    setup.write_text(setup.read_text().replace("if torch.version.cuda:", "if torch.cuda.is_available():"))

    done = torchkiln(project, "build", "no-kernels", "--device=cpu")

    assert done.returncode == 1, done.stdout + done.stderr
    (finding,) = errors(*read_evidences(project, "no-kernels"))
    assert (finding.code, "softclip" in finding.message) == ("extension-without-cuda", True)


@pytest.mark.quick
def test_podmans_cache_never_serves_another_locks_layer(tmp_path, use_engine):
    engine = use_engine("embedded")
    for version in ("0.7.0", "0.8.0"):
        project = example_with(tmp_path, **CPU, id="cached", extras={"pypi": [f"einops=={version}"]})
        ok(project, "build", "cached", "--no-test")
        installed = shell(engine, read_record(project, "cached").image, "pip freeze | grep einops")
        assert installed.output.strip() == f"einops=={version}"
