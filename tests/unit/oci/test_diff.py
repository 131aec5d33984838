import dataclasses
import gzip
import hashlib
import tarfile

import pytest
from support.oci_images import stored_image, tar_bytes

from torchkiln.core.host import Host
from torchkiln.oci.diff import ComparedImage, compare_images
from torchkiln.oci.spec import Descriptor
from torchkiln.oci.store import ImageStore


@pytest.fixture
def store(tmp_path):
    return ImageStore(Host().with_cache(tmp_path))


def compare(store, before, after):
    return compare_images(ComparedImage(before, store.blob), ComparedImage(after, store.blob), ["base", "torch"])


def link(target):
    return b"", {"type": tarfile.SYMTYPE, "linkname": target}


@pytest.mark.parametrize(
    ("before", "after", "said"),
    [
        (b"a\nbuilt 10:01\n", b"a\nbuilt 10:02\n", "content (same size) from line 2: 'built 10:01' -> 'built 10:02'"),
        (b"\0\1\2", b"\0\1\3\4", "content (size 3 -> 4) from byte 2: 02 -> 03 04"),
        (b"", (b"", {"mode": 0o600}), "mode 0644 -> 0600"),
        (b"", (b"", {"uid": 7}), "owner 0:0 -> 7:0"),
        (b"", (b"", {"mtime": 61}), "time 1970-01-01T00:00:00+00:00 -> 1970-01-01T00:01:01+00:00"),
        (b"", (b"", {"pax_headers": {"SCHILY.xattr.user.a": "b"}}), "xattr.user.a none -> b"),
        (link("x"), link("y"), "target x -> y"),
        (None, b"", "only in the rebuild"),
        (b"", None, "only in the original"),
    ],
)
def test_a_planted_difference_is_named(store, before, after, said):
    images = (
        stored_image(store, {"base": b""}, {"opt/same": b"x", **({} if file is None else {"opt/f": file})})
        for file in (before, after)
    )
    (layer,) = compare(store, *images).layers
    assert (layer.number, layer.name, layer.summary) == (2, "torch", "1 file differs")
    assert [(file.path, file.changes) for file in layer.files] == [("/opt/f", (said,))]


def test_large_files_are_compared_by_hash(store):
    before, after = (stored_image(store, {"big": bytes(3 << 20) + end}) for end in (b"a", b"b"))
    assert compare(store, before, after).layers[0].files[0].changes[0].startswith("content (same size, sha256 ")


def test_differences_outside_the_files_are_told_apart(store):
    files = {"a": b"1", "b": b"2"}
    before = stored_image(store, files, Env=["A=1"])
    difference = compare(store, before, stored_image(store, dict(reversed(files.items())), {}, Env=["A=2"]))
    assert [layer.summary for layer in difference.layers] == [
        "the same files, archived in another way",
        "an empty layer that only the rebuild has",
    ]
    assert difference.config == ('config.Env[0]: "A=1" -> "A=2"',)


def test_a_gzip_layer_is_read_too(store):
    image = stored_image(store, {"a": b"1"})
    packed = gzip.compress(tar_bytes({"a": b"1"}))
    digest = f"sha256:{hashlib.sha256(packed).hexdigest()}"
    store.blob(digest).write_bytes(packed)
    gzipped = dataclasses.replace(image, layers=(Descriptor("gzip", digest, len(packed)),))

    assert compare(store, gzipped, image).layers[0].summary == "the same archive, compressed in another way"
    assert compare(store, gzipped, stored_image(store, {"a": b"2"})).layers[0].summary == "1 file differs"
