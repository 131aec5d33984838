import re
from collections import Counter

import pytest
import yaml

from torchkiln.core.project import bundled
from torchkiln.knowledge import bounds
from torchkiln.knowledge.catalog import DATA, Knowledge, builtin
from torchkiln.knowledge.frameworks import DETECTRON2
from torchkiln.knowledge.local_versions import built_for
from torchkiln.knowledge.rows import TorchRelease
from torchkiln.knowledge.stacks import Combo, judge, nearest_working, on_record
from torchkiln.knowledge.versions import cuda_of, numbers, variant_of

knowledge = builtin()


def test_every_row_names_a_described_source_and_every_source_is_used():
    rows = [row for table in Knowledge.__struct_fields__ for row in getattr(knowledge, table)]
    used = {source for row in rows for source in row.source.split("+")}
    assert used == set(yaml.safe_load((DATA / "sources.yaml").read_text()))


@pytest.mark.parametrize("table", [knowledge.releases, knowledge.toolkits])
def test_versions_rise(table):
    versions = [numbers(row.version) for row in table]
    assert versions == sorted(set(versions))


def test_torch_is_built_only_for_what_its_toolkit_can_target():
    for row in knowledge.architectures:
        for variant in row.variants:
            toolkit = next(toolkit for toolkit in knowledge.toolkits if variant_of(toolkit.version) == variant)
            assert {*row.cubins, *row.ptx} <= set(toolkit.capabilities), row


def test_recorded_wheels_agree_with_their_names_and_partners():
    assert len({row.sha256 for row in knowledge.recorded_wheels}) == len(knowledge.recorded_wheels)
    for row in knowledge.recorded_wheels:
        assert re.fullmatch(r"[0-9a-f]{64}", row.sha256)
        package, version, python = row.filename.split("-")[:3]
        assert (package, version.split("+")[0], python) == (
            row.package,
            row.version,
            f"cp{row.python.replace('.', '')}",
        )
        assert built_for(version).cuda == cuda_of(row.variant)
        assert built_for(version).torch in (None, row.torch)
        if row.package == "torchvision":
            assert knowledge.release(row.requires[-1]).torchvision == row.version


def test_the_flagships_three_wheels_are_on_record():
    release = knowledge.torch_release("1.10", "11.3", "3.9")
    for package, version in (("torch", release.version), ("torchvision", release.torchvision), ("detectron2", "0.6")):
        assert knowledge.recorded_wheel(package, version, cuda="11.3", torch="1.10", python="3.9")
    assert knowledge.recorded_wheel("detectron2", "0.6", cuda="11.3", torch="1.9", python="3.9") is None


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        (("1.10", "11.3", "3.9"), ("1.10.2", "0.11.3")),
        (("1.10.0", "11.3", "3.9"), ("1.10.0", "0.11.1")),
        (("1.10", "11.3", "3.9", "0.11.2"), ("1.10.1", "0.11.2")),
        (("1.8", "11.1", "3.8"), ("1.8.1", "0.9.1")),
        (("2.1", "cpu", "3.10"), ("2.1.2", "0.16.2")),
        (("2.14", "13.0", "3.12"), ("2.14.1", "0.29.1")),
        (("2.14", "12.6", "3.12"), ("2.14.0", "0.29.0")),
        (("1.10", "11.3", "3.10"), None),
        (("1.10", "11.6", "3.9"), None),
    ],
)
def test_the_newest_release_with_such_wheels(asked, expected):
    release = knowledge.torch_release(*asked)
    assert (release and (release.version, release.torchvision)) == expected


def test_a_matrixs_row_replaces_ours():
    row = TorchRelease(version="1.10.2", torchvision="0.11.9", pythons=("3.9",), variants=("cu113",), source="matrix")
    extended = knowledge.extended(Knowledge(releases=(row,)))
    assert extended.release("1.10.2+cu113") == row
    assert len(extended.releases) == len(knowledge.releases)


def test_look_ups_take_versions_as_they_come():
    assert knowledge.torchvision_lines("2.9.1+cpu") == ("0.24", "0.25")
    assert {limit.package: limit.versions for limit in knowledge.limits_of("torch", "1.10.0a0+git36449ea")} == {
        "numpy": "<2",
        "setuptools": "<59.6",
    }
    assert knowledge.first_toolkit_for("8.9").version == "11.8"
    assert (knowledge.release("unknown"), knowledge.toolkit("cpu"), knowledge.limits_of("torch", "")) == (
        None,
        None,
        (),
    )


@pytest.mark.parametrize("detectron2", [True, False])
def test_every_stack_that_may_be_suggested_is_accepted(detectron2):
    for combo in on_record(knowledge, detectron2=detectron2):
        verdict = judge(knowledge, combo)
        assert (verdict.source, verdict.refusal, verdict.doubt) == (combo.source, None, None), combo


def test_suggestions_stay_on_the_same_kind_of_device():
    for cuda in ("cpu", "12.1"):
        suggested = nearest_working(knowledge, Combo(cuda=cuda, torch="2.2", python="3.10", detectron2="0.6"))
        assert [combo.cuda == "cpu" for combo in suggested] == [cuda == "cpu"] * 3


def test_every_card_is_found_by_its_own_name():
    for family in knowledge.gpus:
        for card in family.cards:
            assert knowledge.gpu(f"NVIDIA {card}").capability == family.capability, card


@pytest.mark.parametrize(
    ("name", "capability"),
    [
        ("NVIDIA GeForce RTX 4070 Ti SUPER", "8.9"),
        ("gtx1080ti", "6.1"),
        ("NVIDIA A100-SXM4-80GB MIG 1g.10gb", "8.0"),
        ("NVIDIA A10G", "8.6"),
        ("NVIDIA H100 80GB HBM3", "9.0"),
        ("Tesla P100-PCIE-16GB", "6.0"),
        ("Tesla K40m", "3.5"),
        ("Quadro RTX 6000", "7.5"),
        ("NVIDIA RTX 6000 Ada Generation", "8.9"),
        ("NVIDIA RTX PRO 6000 Blackwell Server Edition", "12.0"),
        ("NVIDIA TITAN RTX", "7.5"),
        ("GeForce GTX TITAN X", "5.2"),
        ("NVIDIA TITAN X (Pascal)", "6.1"),
        ("TITAN X", None),
        ("RTX 6000", None),
        ("NVIDIA RTX A400", None),
        ("T4 or H100", None),
        ("", None),
    ],
)
def test_a_card_is_found_by_any_spelling_and_never_guessed(name, capability):
    card = knowledge.gpu(name)
    assert (card and card.capability) == capability


def test_the_framework_agrees_with_the_tables():
    wheels = builtin().detectron2_wheels
    assert max((torch for row in wheels for torch in row.torch), key=numbers) == DETECTRON2.last_wheel_torch
    assert max((python for row in wheels for python in row.pythons), key=numbers) == DETECTRON2.last_wheel_python
    assert [DETECTRON2.is_past_official_wheels(torch) for torch in ("", "1.10.2", "1.11")] == [False, False, True]
    assert "label-colours" in DETECTRON2.patches
    assert "coco-info" not in DETECTRON2.patches
    assert {"ops", "gpu-deformable-conv", "coco-weights"} <= set(DETECTRON2.checks)
    assert "prediction" not in DETECTRON2.checks


def test_every_bound_is_used():
    sources = [path for path in (bundled().root / "src").rglob("*") if path.suffix in (".py", ".yaml")]
    words = Counter(word for path in sources for word in re.findall(r"\w+", path.read_text()))
    assert [name for name in vars(bounds) if name.isupper() and words[name] < 2] == []
