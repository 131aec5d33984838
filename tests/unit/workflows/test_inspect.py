import json

import pytest
from support.state import record_build
from support.tiny import CPU_ID, CUDA_ID, DPKG_STATUS, _store_image

SITE = "opt/env/lib/python3.12/site-packages"


def pip_package(name, version, size, requires=()):
    folder = f"{name}-{version}.dist-info"
    metadata = [f"Name: {name}", f"Version: {version}", *(f"Requires-Dist: {each}" for each in requires)]
    return {
        f"{SITE}/{folder}/METADATA": "\n".join(metadata).encode(),
        f"{SITE}/{folder}/RECORD": f"{name}/a.py,,\n".encode(),
        f"{SITE}/{name}/a.py": bytes(size),
        f"{SITE}/{name}/__pycache__/a.cpython-312.pyc": bytes(1),
    }


def build(tiny, image_id, sympy, patches):
    python = {"name": "python", "version": "3.12.7", "files": ["bin/python"], "depends": []}
    layers = [
        {"var/lib/dpkg/status": DPKG_STATUS.encode()},
        {"opt/env/conda-meta/python-3.12.7-0.json": json.dumps(python).encode(), "opt/env/bin/python": bytes(50)},
        pip_package("torch", "2.10", 900, ["SymPy>=1", "mpmath; extra == 'more'"])
        | pip_package("sympy", sympy, 99, ["mpmath"])
        | pip_package("mpmath", "1", 9),
        {
            "opt/torchkiln/lock.json": tiny.lock(image_id).encode(),
            "opt/torchkiln/image.json": json.dumps({"patches": [{"name": name} for name in patches]}).encode(),
        },
    ]
    image = _store_image(tiny.host, layers, {})
    record_build(tiny.project, tiny.entry(image_id), image.digest, size=image.size, base_layers=image.diff_ids[:1])


@pytest.fixture
def built(tiny):
    build(tiny, CPU_ID, "1.14", ["label-colours"])
    build(tiny, CUDA_ID, "1.13", [])
    return tiny


def test_layers_and_packages_with_their_sizes(built):
    image = json.loads(built.ok("inspect", CPU_ID, "--json"))
    assert [layer["name"] for layer in image["layers"]] == ["base", "python", "torch", "probe"]
    sizes = [(row["name"], row["size"]) for row in image["packages"]]
    assert sizes == [("torch", 901), ("sympy", 100), ("python", 50), ("mpmath", 10), ("libc6", 0)]
    assert "Patches: label-colours" in built.ok("inspect", CPU_ID)


def test_why_follows_only_the_requirements_that_apply(built):
    assert built.ok("inspect", CPU_ID, "--why", "MPMath") == "the stack -> torch 2.10 -> sympy 1.14 -> mpmath 1\n"
    code, _, said = built.run("inspect", CPU_ID, "--why", "simpy")
    assert code == 2
    assert "sympy" in said


def test_two_images_are_compared(built):
    found = json.loads(built.ok("inspect", CPU_ID, CUDA_ID, "--json"))
    assert [(each["name"], each["second"]) for each in found["differences"]] == [
        ("sympy", "1.13 (pip)"),
        ("label-colours", None),
    ]
    assert len(found["shared_layers"]) == 2


@pytest.mark.parametrize("command", ["inspect", "run"])
def test_an_image_that_was_never_built(tiny, command):
    code, _, said = tiny.run(command, CPU_ID)
    assert (code, said) == (2, f"error: {CPU_ID} has not been built here. Run `torchkiln build {CPU_ID}`.\n")
