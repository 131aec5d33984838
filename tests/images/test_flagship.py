"""A rehearsal of cu113-torch1.10 with its own template and lock, and stand-ins for the three CUDA wheels.

The stand-ins are PyPI's torch 1.10.2 and torchvision 0.11.3, which are built for CUDA 10.2, and the Python files of
conda-forge's detectron2 with an empty `_C.py`. They show that everything around the real files works, and that the
gate is not fooled by them.
"""

import json
import shutil
import zipfile

import pytest
from rattler.package_streaming import extract
from support.built import copy_project, torchkiln
from support.mirror import Mirror, closed_port, wheel

from torchkiln.core.files import sha256_of
from torchkiln.core.host import Host
from torchkiln.core.project import bundled
from torchkiln.engines.protocol import RunJob
from torchkiln.fetching.download import Downloads, Wanted
from torchkiln.fetching.fetch import fetch_locked
from torchkiln.fetching.indexes import list_files
from torchkiln.knowledge.catalog import builtin
from torchkiln.locking.lockfile import read_lock
from torchkiln.locking.resolvers.wheel_choice import TargetPython
from torchkiln.state.evidence import read_evidences

ID = "cu113-torch1.10"
LOCK = read_lock(bundled().lock_file(ID))
OUT_OF_REACH = {file.name: file for file in LOCK.files if file.second_hand}
WORKS_WITHOUT_THE_EXTENSION = (
    *("versions", "prediction", "visualizer", "training", "semantic-evaluation", "voc-evaluation", "lazy-config"),
    *("torchscript-trace", "torchscript-script", "onnx", "torchvision", "torchvision-torchscript", "torchvision-onnx"),
)
LOOK_AROUND = """
import ctypes, json, os
error_name = ctypes.CDLL("libcudart.so.11.0").cudaGetErrorName  # one of the few calls that need no driver
error_name.restype = ctypes.c_char_p
print(json.dumps({**os.environ, "cudart": error_name(2).decode()}))
"""


def relabel(source, target, name, version):
    """Gives a wheel another version by writing a new dist-info; the rest is not even unpacked."""
    shutil.copyfile(source, target)
    with zipfile.ZipFile(target, "a") as archive:
        old = [member for member in archive.filelist if ".dist-info/" in member.filename]
        contents = {member.filename: archive.read(member) for member in old}
        archive.filelist[:] = [member for member in archive.filelist if member not in old]
        plain = version.partition("+")[0]
        for path, content in contents.items():
            if path.endswith("/METADATA"):
                content = content.replace(f"\nVersion: {plain}\n".encode(), f"\nVersion: {version}\n".encode())
            archive.writestr(zipfile.ZipInfo(path.replace(f"{name}-{plain}", f"{name}-{version}")), content)


def detectron2_without_extension(downloads, folder):
    package = next(file for file in read_lock(bundled().lock_file("cu111-torch1.9")).files if file.name == "detectron2")
    extract(fetch_locked(downloads, [package], None)[package], folder)
    site = next(folder.glob("lib/python*/site-packages"))
    files = {
        path.relative_to(site).as_posix(): path.read_bytes()
        for path in sorted((site / "detectron2").rglob("*"))
        if path.suffix in (".py", ".yaml")
    }
    requires = builtin().recorded_wheel("detectron2", "0.6", cuda="11.3", torch="1.10", python="3.9").requires
    return wheel(
        "detectron2",
        "0.6+cu113",
        requires=requires,
        tag="cp39-cp39-linux_x86_64",
        files=files | {"detectron2/_C.py": ""},
    )


@pytest.fixture
def stand_ins(tmp_path):
    host = Host()
    with Mirror() as mirror, Downloads(host) as downloads:
        python = TargetPython(LOCK.stack.python, LOCK.request.glibc)
        for name in ("torch", "torchvision"):
            listed = python.best_wheel(list_files(downloads.web, "pypi", name), getattr(LOCK.stack, name))
            real = downloads.fetch(Wanted(filename=listed.filename, sha256=listed.sha256), listed.url)
            target = tmp_path / OUT_OF_REACH[name].filename
            relabel(real, target, name, OUT_OF_REACH[name].version)
            mirror.add_to_index("/pytorch/cu113", name, target.name, target)
        mirror.add_to_flat_page(
            "/detectron2/cu113/torch1.10", *detectron2_without_extension(downloads, tmp_path / "d2")
        )
        yield {f"TORCHKILN_{name.upper()}_MIRROR": f"{mirror.url}/{name}" for name in ("pytorch", "detectron2")}
    for path in tmp_path.glob("*.whl"):
        shutil.rmtree(host.cache / "downloads" / sha256_of(path), ignore_errors=True)
        path.unlink()


@pytest.mark.quick
def test_without_its_wheels_the_build_stops_early_and_says_how_to_supply_them(tmp_path, use_engine):
    use_engine("embedded")
    if any((Host().cache / "downloads" / file.sha256).exists() for file in OUT_OF_REACH.values()):
        pytest.skip("this machine's cache holds the real wheels")
    nowhere = dict.fromkeys(("TORCHKILN_PYTORCH_MIRROR", "TORCHKILN_DETECTRON2_MIRROR"), closed_port())
    result = torchkiln(copy_project(tmp_path), "build", ID, "--locked", "--device=cpu", env=nowhere)
    assert result.returncode == 3
    assert len(OUT_OF_REACH) == 3
    for words in (*(file.filename for file in OUT_OF_REACH.values()), *nowhere, "TORCHKILN_FILES"):
        assert words in result.stderr
    assert "Building" not in result.stderr


def test_the_rehearsal_does_the_work_and_is_still_rejected(tmp_path, use_engine, stand_ins):
    engine = use_engine("embedded")
    project = copy_project(tmp_path / "project")

    refused = torchkiln(project, "build", ID, "--locked", "--device=cpu", env=stand_ins)
    assert refused.returncode == 1, refused.stderr
    assert any(f"expected sha256 {file.sha256}" in refused.stderr for file in OUT_OF_REACH.values())
    assert f"torchkiln lock {ID} --rehash" in refused.stderr

    relocked = torchkiln(project, "lock", ID, *(f"--rehash={name}" for name in OUT_OF_REACH), env=stand_ins)
    assert relocked.returncode == 0, relocked.stderr
    assert {file.name for file in set(read_lock(project.lock_file(ID)).files) ^ set(LOCK.files)} == set(OUT_OF_REACH)

    built = torchkiln(project, "build", ID, "--locked", "--device=cpu", env=stand_ins)
    row = json.loads(torchkiln(project, "list", ID, "--json").stdout)[0]
    assert (built.returncode, row["state"]) == (1, "failed"), built.stdout + built.stderr
    try:
        env = dict(pair.split("=", 1) for pair in engine.inspect(row["image"]).env)
        seen = json.loads(engine.run(RunJob(image=row["image"], command=["python", "-c", LOOK_AROUND])).output)
    finally:
        for reference in engine.references():
            if reference.startswith(f"localhost/torchkiln/{ID}:"):
                engine.remove(reference)

    (evidence,) = read_evidences(project, ID)
    statuses = {check.name: check.status for check in evidence.checks}
    assert {name: statuses[name] for name in WORKS_WITHOUT_THE_EXTENSION} == dict.fromkeys(
        WORKS_WITHOUT_THE_EXTENSION, "passed"
    ), built.stdout
    errors = {finding.code: finding.message for finding in evidence.findings if finding.severity == "error"}
    assert "extension-not-built" in errors, built.stdout
    assert "10.2" in errors["cuda-mismatch"]
    assert "11.3" in errors["cuda-mismatch"]

    assert seen["cudart"] == "cudaErrorMemoryAllocation"
    assert seen["LD_LIBRARY_PATH"] == "/usr/local/nvidia/lib:/usr/local/nvidia/lib64"
    assert (env["NVIDIA_VISIBLE_DEVICES"], env["NVIDIA_DRIVER_CAPABILITIES"]) == ("all", "compute,utility")
    print(built.stdout)
