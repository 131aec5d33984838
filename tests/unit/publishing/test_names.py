import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from torchkiln.core.errors import BadInput
from torchkiln.core.references import TAG, parse_reference, parse_repository
from torchkiln.locking.lockfile import Lock, LockedFile, Request, Stack
from torchkiln.matrix.entry import Entry
from torchkiln.publishing.tags import tags_for

DIGEST = "sha256:0123456789ab" + "c" * 52
FORK = LockedFile(
    name="detectron2",
    version="0.6",
    kind="source",
    origin="git",
    filename="d.tar",
    size=1,
    sha256="0" * 64,
    commit="1a" * 20,
)
versions = st.from_regex(r"\A[A-Za-z0-9_][A-Za-z0-9_.+!~-]{0,80}\Z")


def immutable(cuda="11.3", torch="1.10.2+cu113", detectron2="0.6+cu113", dev=False, untested=False, files=()):
    entry = Entry(id="x", cuda=cuda, torch="1.10", python="3.9", detectron2="0.6", source="wheels", dev=dev)
    stack = Stack(cuda=cuda, torch=torch, torchvision="0", python="3.9.23", detectron2=detectron2, source="wheels")
    request = Request(cuda=cuda, torch="1.10", python="3.9", detectron2="0.6", source="wheels", glibc="2.36")
    lock = Lock(id="x", epoch=0, stack=stack, request=request, files=files)
    return tags_for(entry, lock, DIGEST, gpu_untested=untested).immutable


def test_the_immutable_tag_names_the_stack_and_the_build():
    assert immutable() == "detectron2-0.6-cu113-torch1.10.2-py3.9-0123456789ab"
    assert immutable(dev=True) == "detectron2-0.6-cu113-torch1.10.2-py3.9-dev-0123456789ab"
    assert immutable("cpu", "2.10.0", None) == "no-detectron2-cpu-torch2.10.0-py3.9-0123456789ab"
    assert immutable(files=(FORK,)).startswith("detectron2-0.6-g1a1a1a1-cu113")


@given(versions, versions)
def test_any_locked_version_gives_a_valid_tag(torch, detectron2):
    assert re.fullmatch(TAG, immutable("13.0", torch, detectron2, dev=True, untested=True, files=(FORK,)))


@pytest.mark.parametrize(
    "text", ["ghcr.io/a/b:c", f"localhost/a@{DIGEST}", f"127.0.0.1:5000/a/b_c:1.0@{DIGEST}", "[::1]:5000/a:b"]
)
def test_references_read_back(text):
    assert str(parse_reference(text)) == text


@pytest.mark.parametrize(
    "text", ["", "debian:12", "ghcr.io/A/b:c", "https://ghcr.io/a:b", "-x.y/a:b", "a.b/c", "a.b/c:d,e"]
)
def test_bad_references(text):
    with pytest.raises(BadInput):
        parse_reference(text)


def test_a_repository_has_no_tag():
    with pytest.raises(BadInput, match=r"Write ghcr\.io/a/b\."):
        parse_repository("ghcr.io/a/b:latest")


@pytest.mark.parametrize("text", ["me:secret@ghcr.io/a", "https://me:secret@ghcr.io/a"])
def test_a_password_in_a_reference_is_not_echoed(text):
    with pytest.raises(BadInput) as error:
        parse_repository(text)
    assert "secret" not in str(error.value)


@pytest.mark.parametrize(
    ("host", "local"),
    [
        ("localhost:5000", True),
        ("127.0.0.1", True),
        ("[::1]:1", True),
        ("localhost.example", False),
        ("10.0.0.1", False),
    ],
)
def test_only_this_machine_may_speak_plain_http(host, local):
    assert parse_repository(f"{host}/a").on_loopback == local
