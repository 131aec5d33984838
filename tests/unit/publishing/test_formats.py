"""Files that earlier releases wrote must keep opening. The samples describe a made-up image."""

import re
import shlex
from pathlib import Path

import pytest
from support.tiny import CPU_ID

from torchkiln.cli.entry_point import make_parser
from torchkiln.core.files import read_document
from torchkiln.core.project import bundled
from torchkiln.publishing.publication import annotation_of, parse_publication
from torchkiln.state.built_image import BUILT_IMAGE_VERSION, BuiltImage
from torchkiln.state.receipt import read_receipt

SAMPLES = Path(__file__).with_name("samples")
MANUAL = (bundled().root / "docs/publishing.md").read_text()


def test_version_1_of_the_receipt_the_archive_and_the_signed_statement(tiny):
    (tiny.project.make_state(CPU_ID) / "receipt.json").write_bytes((SAMPLES / "receipt-v1.json").read_bytes())
    receipt = read_receipt(tiny.project, CPU_ID)
    built = read_document(SAMPLES / "dossier-v1.json", BuiltImage, newest=BUILT_IMAGE_VERSION, fix="")
    assert built.record.digest == built.runs[0].evidence.digest == receipt.digest
    assert built.lock.sha256 == built.record.lock_sha256
    annotation = annotation_of((SAMPLES / "statement-v1.json").read_bytes(), receipt.digest)
    assert parse_publication(annotation, "the sample").tags == (receipt.tag, *receipt.aliases)


@pytest.mark.parametrize("command", re.findall(r"^torchkiln (.+)", MANUAL, re.MULTILINE))
def test_the_manuals_commands_parse(command):
    words = shlex.split(command, comments=True)
    assert make_parser(words[:1]).parse_args(words).command == words[0]
