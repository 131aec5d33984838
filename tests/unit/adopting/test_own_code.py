import subprocess

from torchkiln.cli import main
from torchkiln.matrix.load import load_matrix

CUDA_ONLY = 'setup(name="Deform_Ops", ext_modules=[CUDAExtension("ops", ["ops.cu"])])'
RESEARCH = {
    "requirements.txt": "torch==2.1.2",
    "train.py": "import timm\nimport secret_sauce\nimport einops\nif True:\n    import wandb",
    "einops/__init__.py": "",
    "model/ops/setup.py": CUDA_ONLY,
    "third_party/other/setup.py": 'setup(name="other", ext_modules=[CppExtension("o", [])])',
    "tests/test_a.py": "import pandas",
}


def test_code_with_no_setup_py_is_copied_and_its_op_compiled(adopt):
    found = adopt(RESEARCH)
    assert [(each.source, each.target) for each in found.entry.files] == [(".", "/app")]
    assert (found.entry.env, found.entry.workdir) == ((("PYTHONPATH", "/app"),), "/app")
    assert [(build.name, build.path) for build in found.entry.builds] == [("deform-ops", "model/ops")]
    assert found.pypi == {"timm"}
    assert "other" in found.notes("left-out")


def test_a_compiled_package_is_not_hidden_by_its_sources(adopt):
    script = 'setup(name="seg", ext_modules=[CppExtension("seg._C", [])])'
    found = adopt({"setup.py": script, "seg/__init__.py": "", "seg/csrc/a.cpp": "", "tools/__init__.py": ""})
    assert (found.builds["seg"].path, found.entry.files[0].exclude) == (".", ("/seg/",))


def test_a_cpu_entry_says_that_it_lacks_a_cuda_only_op(adopt):
    found = adopt(RESEARCH, "--cuda", "cpu")
    assert found.builds == {}
    assert "only for CUDA" in found.notes("attention")["deform-ops"]


def test_paths_start_from_the_matrix(project, capsys):
    folder = project(RESEARCH)
    into = folder.parent / "images here" / "a"
    assert main(["adopt", str(folder), "--into", str(into)]) == 0
    assert f"Next: torchkiln build my-model --matrix '{into}/matrix.yaml'" in capsys.readouterr().out
    entry = load_matrix(into / "matrix.yaml").entries[0]
    assert (entry.files[0].source, entry.builds[0].path) == ("../../my-model", "../../my-model/model/ops")
    assert [path.name for path in into.iterdir()] == ["matrix.yaml"]


def test_one_file_brings_the_code_only_if_it_installs_it(adopt):
    assert adopt(RESEARCH, only="requirements.txt").entry.files == ()
    files = {
        "docker/Dockerfile": "FROM python:3.11-slim\nWORKDIR /srv\nCOPY . .\nRUN pip install -e .[serve]",
        "pyproject.toml": '[project]\ndependencies = ["av"]\n[project.optional-dependencies]\nserve = ["flask"]',
        "src/seg/__init__.py": "",
    }
    found = adopt(files, only="docker/Dockerfile")
    assert (found.pypi, found.entry.env) == ({"av", "flask"}, (("PYTHONPATH", "/app:/app/src"),))


def test_an_empty_submodule_is_built_at_its_recorded_commit(adopt, project):
    url = "https://code.example.org/me/detectron2.git"
    modules = f'[submodule "d2"]\n\tpath = d2\n\turl = {url}\n'
    folder = project({".gitmodules": modules, "install.sh": "pip install -e d2"}, "2023-01-01")
    (folder / "d2").mkdir()
    who = ("-c", "user.name=test", "-c", "user.email=test@example.org")
    for words in (["update-index", "--add", "--cacheinfo", f"160000,{'a' * 40},d2"], [*who, "commit", "-qm", "Add"]):
        subprocess.run(["git", *words], cwd=folder, check=True)
    assert [(build.git, build.rev) for build in adopt(folder).entry.builds] == [(url, "a" * 40)]


def test_setup_py_is_never_run(adopt, tmp_path):
    found = adopt({"setup.py": f"open({str(tmp_path / 'ran')!r}, 'w')\nsetup(install_requires=['timm'])"})
    assert found.pypi == {"timm"}
    assert not (tmp_path / "ran").exists()
