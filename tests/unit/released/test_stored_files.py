"""What users stored with the first release still opens, with nothing lost."""

import gzip
import hashlib
import json
import shutil
import tarfile

import msgspec
import pytest
from support.released import SAMPLES, losses, released_project, sample, template_lines
from support.tiny import CPU_ID, CUDA_ID

from torchkiln.state.evidence import read_evidences
from torchkiln.state.receipt import read_receipt
from torchkiln.state.record import read_record


def unzipped(name, folder):
    (folder / "export.tar").write_bytes(gzip.decompress((SAMPLES / name).read_bytes()))
    return folder / "export.tar"


def as_json(value):
    return json.loads(msgspec.json.encode(value))


@pytest.fixture
def state(tiny):
    """The folder of cpu-torch2.10's record, evidence and receipt, in the released project."""
    return shutil.copytree(SAMPLES / "state", released_project(tiny.project.root) / ".torchkiln" / CPU_ID)


def test_a_matrix_with_every_key_gives_the_same_entries(tiny):
    shutil.copytree(SAMPLES / "every-key", tiny.project.root, dirs_exist_ok=True)
    tiny.ok("check")
    assert losses(sample("every-key/list.json"), json.loads(tiny.ok("list", "--json"))) == []
    assert json.loads(tiny.ok("pick", "--gpu", "Z9000", "--json"))[0]["id"] == "cu134-torch3.9"


@pytest.mark.parametrize("image_id", [CPU_ID, CUDA_ID, f"{CUDA_ID}-dev"])
def test_a_lock_is_not_stale_and_keeps_its_hash(tiny, image_id):
    folder = released_project(tiny.project.root) / "images" / image_id
    released = (folder / "lock.json").read_bytes()
    (row,) = json.loads(tiny.ok("list", image_id, "--json"))
    assert (row["locked"], row["stale"]) == (True, None)
    tiny.ok("render", image_id)
    assert f'torchkiln.lock="{hashlib.sha256(released).hexdigest()}"' in (folder / "Dockerfile").read_text()
    assert (folder / "lock.json").read_bytes() == released


def test_a_record_evidence_and_receipt_open_whole(tiny, state):
    (evidence,) = read_evidences(tiny.project, CPU_ID)
    assert losses(sample("state/evidence/cpu/evidence.json"), as_json(evidence)) == []
    assert losses(sample("state/build.json"), as_json(read_record(tiny.project, CPU_ID))) == []
    assert losses(sample("state/receipt.json"), as_json(read_receipt(tiny.project, CPU_ID))) == []


def test_commands_work_beside_a_record_evidence_and_receipt(tiny, state):
    # The pass itself stops counting once the probe or a template changes, so its state is not asserted.
    tiny.ok("list")
    tiny.ok("pick", "--gpu", "none")
    tiny.ok("catalog")
    assert sample("state/receipt.json")["tag"] in (tiny.project.root / "site/catalog.json").read_text()


def test_an_export_of_evidence_imports_whole(tiny, state, tmp_path):
    shutil.rmtree(state / "evidence")
    tiny.ok("import", unzipped("evidence-only.tar.gz", tmp_path), "--no-load")
    imported = state / "evidence/cpu"
    assert (
        losses(sample("state/evidence/cpu/evidence.json"), json.loads((imported / "evidence.json").read_text())) == []
    )
    assert (imported / "prediction.png").read_bytes() == (SAMPLES / "state/evidence/cpu/prediction.png").read_bytes()


def test_an_export_of_an_image_imports_whole(tiny, tmp_path):
    export = unzipped("tiny-export.tar.gz", tmp_path)
    tiny.ok("import", export, "--no-load")
    with tarfile.open(export) as archive:
        released = json.load(archive.extractfile("torchkiln.json"))
        blobs = {name.rpartition("/")[2] for name in archive.getnames() if name.startswith("blobs/")}
    state = tiny.project.root / ".torchkiln" / CUDA_ID
    lock = (tiny.project.root / "images" / CUDA_ID / "lock.json").read_bytes()
    evidences = [json.loads(path.read_text()) for path in sorted(state.glob("evidence/*/evidence.json"))]
    assert hashlib.sha256(lock).hexdigest() == released["record"]["lock_sha256"]
    assert losses(released["record"], json.loads((state / "build.json").read_text())) == []
    assert losses([run["evidence"] for run in released["runs"]], evidences) == []
    assert len(blobs) == 4
    assert blobs <= {path.name for path in tiny.host.cache.rglob("*")}


def test_a_users_templates_find_their_blocks_values_and_macros(tiny):
    assert template_lines(tiny.ok, tiny.project.root) == sample("template-lines.json")


def test_a_lost_or_changed_value_is_noticed():
    assert losses({"a": [{"b": 1, "c": 2}], "d": [3]}, {"a": [{"b": 0, "new": 2}], "d": []}) == [
        "$.a[0].b",
        "$.a[0].c",
        "$.d",
    ]
