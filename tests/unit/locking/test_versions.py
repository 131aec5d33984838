"""What moves a version: `as_of`, requirements on conda's packages, and `--upgrade-package`."""

import pytest
from support.mirror import sdist, wheel

CU111 = '{cuda: "11.1", torch: "1.10", python: "3.9"}'


def with_key(text):
    return f"{CU111[:-1]}, {text}}}"


def versions(files, *names):
    return [files[name].version for name in names]


@pytest.fixture
def dated(indexes):
    """`plots` on conda-forge and `fonts` on PyPI, each with a release in January of four years."""
    for year in (2021, 2022, 2023, 2024):
        indexes.conda("plots", f"{year}.0", depends=["python >=3.8"], uploaded=f"{year}-01-01")
        indexes.pypi("fonts", f"{year}.0", uploaded=f"{year}-01-01")
    return indexes


def test_as_of_holds_on_both_and_for_build_tools(lock, dated):
    dated.pypi("flit-core", "4.0", uploaded="2024-01-01")
    extras = "extras: {conda: [plots], pypi: [fonts]}"
    assert versions(lock(with_key(f"as_of: 2022-01-01, {extras}")), "plots", "fonts", "flit-core") == [
        "2022.0",
        "2022.0",
        "1.0",
    ]
    assert versions(lock(with_key(extras)), "plots", "fonts", "flit-core") == ["2024.0", "2024.0", "4.0"]


def test_what_a_later_pin_needs_is_as_early_as_it_can_be(lock, dated, capsys):
    dated.conda("late-plots", "1.0", depends=["python", "plots >=2022.5"], uploaded="2024-06-01")
    dated.pypi("late-fonts", "1.0", requires=["fonts>=2022.5"], uploaded="2024-06-01")
    dated.pypi("tqdm", "4.0")
    dated.pypi("tqdm", "5.0", uploaded="2022-01-01")
    files = lock(with_key("as_of: 2021-06-01, extras: {conda: [late-plots], pypi: [late-fonts==1.0, tqdm]}"))
    assert versions(files, "plots", "fonts", "tqdm") == ["2023.0", "2023.0", "4.0"]
    assert "so they are later: fonts 2023.0, late-fonts 1.0, late-plots 1.0, plots 2023.0." in capsys.readouterr().err


def test_as_of_takes_no_pip_that_is_too_old_for_the_build(lock, indexes):
    indexes.conda("pip", "21.3.1", depends=["python"])
    for version, day in (("22.2", "2022-07-21"), ("25.2", "2025-07-30")):
        indexes.conda("pip", version, depends=["python"], uploaded=day)
    assert lock(with_key("as_of: 2021-12-03"))["pip"].version == "22.2"


def test_as_of_chooses_an_unpinned_sdist_to_build(lock, indexes):
    for year in (2021, 2023):
        source = sdist("ops", f"{year}.0", build_requires=[])
        indexes.mirror.add_to_json_index("/pypi", "ops", *source, uploaded=f"{year}-01-01")
    assert lock(with_key("as_of: 2022-01-01, builds: [{name: ops, sdist: ops}]"))["ops"].version == "2021.0"


def test_as_of_is_refused_where_the_mirror_has_no_times(lock, indexes, capsys):
    indexes.mirror.add_to_index("/pypi", "tqdm", *wheel("tqdm", "4.0"))
    lock(with_key("as_of: 2022-01-01, extras: {pypi: [tqdm]}"), code=2)
    assert "gives none for tqdm" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("requirement", "version"), [("plots<2023", "2022.0"), ("Plots==2021.*", "2021.0"), ("app", "2023.0")]
)
def test_a_pypi_requirement_steers_the_conda_solve(lock, dated, requirement, version):
    for year in (2023, 2024):
        dated.pypi("plots", f"{year}.0")
    dated.pypi("app", "1.0", requires=["plots<2024"])
    plots = lock(with_key(f'extras: {{conda: [plots], pypi: ["{requirement}"]}}'))["plots"]
    assert (plots.kind, plots.version) == ("conda", version)


def test_a_version_that_conda_forge_lacks_is_named(lock, dated, capsys):
    lock(with_key("extras: {conda: [plots], pypi: [plots==7]}"), code=2)
    assert "plots ==7" in capsys.readouterr().err


def test_one_package_moves_and_a_dry_run_writes_nothing(lock, dated, tmp_path, capsys):
    entry = with_key("extras: {conda: [plots], pypi: [fonts]}")
    first = lock(entry)
    dated.conda("plots", "2025.0", depends=["python"])
    dated.pypi("fonts", "2025.0")
    assert lock(entry, "--upgrade", "--dry-run") == first
    assert "~ fonts 2024.0 -> 2025.0" in capsys.readouterr().out
    assert versions(lock(entry, "--upgrade-package", "Plots"), "plots", "fonts") == ["2025.0", "2024.0"]
    lock(entry, "--upgrade-package", "plot", code=2)
    assert "plot is in none of these locks" in capsys.readouterr().err


def test_the_torchvision_that_names_the_wrong_jpeg_library_is_passed_over(lock, indexes):
    indexes.conda("pytorch", "1.13.1", "cpu_py39", depends=["python"])
    indexes.conda("jpeg", "9e")
    indexes.conda("libjpeg-turbo", "2.1.5.1", constrains=["jpeg <0.0.0a"])
    indexes.conda("torchvision", "0.14.1", "cpu_py39_0", depends=["python", "pytorch", "libjpeg-turbo"])
    indexes.conda("torchvision", "0.14.2", "cpu_py39_0", depends=["python", "pytorch", "jpeg"])
    entry = '{id: old, cuda: cpu, torch: "1.13", python: "3.9", detectron2: none, source: conda-forge}'
    files = lock(entry, image_id="old")
    assert (files["torchvision"].version, "jpeg" in files) == ("0.14.1", False)


def test_torchvision_is_the_one_for_its_torch_though_others_would_install(lock, indexes):
    indexes.conda("pytorch", "1.9.1", "cpu_py39", depends=["python"])
    for version in ("0.8.2", "0.10.1", "0.11.0"):
        indexes.conda("torchvision", version, "py39_cpu", depends=["python", "pytorch"])
    entry = '{id: old, cuda: cpu, torch: "1.9", python: "3.9", detectron2: none, source: conda-forge}'
    assert lock(entry, image_id="old")["torchvision"].version == "0.10.1"
