import hashlib
import io
import random
import tarfile
from concurrent.futures import ProcessPoolExecutor

import pytest
import zstandard
from hypothesis import given
from hypothesis import strategies as st
from support.oci_images import stored_image, tar_bytes

from torchkiln.core.errors import BadInput, CheckFailed
from torchkiln.core.host import Host
from torchkiln.oci.archives import Header, files_in, tar_chunks, tar_of
from torchkiln.oci.layers import compress
from torchkiln.oci.store import ImageStore

FILES = st.dictionaries(st.text("abé", min_size=1, max_size=120), st.binary(max_size=1100), max_size=4)


@pytest.fixture
def store(tmp_path):
    return ImageStore(Host().with_cache(tmp_path / "cache"))


@pytest.fixture
def layout(tmp_path):
    elsewhere = ImageStore(Host().with_cache(tmp_path / "elsewhere"))
    image = stored_image(elsewhere, {"a": b"1"}, {"b": b"2"}, Labels={"x": "y"})
    elsewhere.write_layout(image.digest, tmp_path / "layout", "name")
    return tmp_path / "layout", image


def test_compression_depends_on_neither_the_cores_nor_the_reads():
    dice = random.Random(0)
    words = [dice.randbytes(2000) for _ in range(3000)]
    content = b"".join(dice.choices(words, k=15_000))  # several of zstd's jobs

    def compressed(threads, step):
        return b"".join(compress((content[at : at + step] for at in range(0, len(content), step)), threads))

    assert len({hashlib.sha256(compressed(*way)).digest() for way in [(1, 1 << 20), (2, 70_001), (64, 512)]}) == 1


@given(FILES, st.sampled_from([tarfile.PAX_FORMAT, tarfile.GNU_FORMAT]))
def test_an_archive_is_taken_apart_without_loss(files, form):
    archive = tar_bytes(files, form=form)
    pieces = list(tar_chunks(io.BytesIO(archive)))
    assert b"".join(pieces) == archive
    headers = [piece for piece in pieces if isinstance(piece, Header) and piece[156:157] == tarfile.REGTYPE]
    assert [header.size for header in headers] == [len(content) for content in files.values()]
    assert {name: content.read() for name, _, content in files_in(io.BytesIO(archive))} == files


def test_a_folder_streams_as_an_archive(tmp_path):
    (tmp_path / "a").write_bytes(b"x" * 513)
    (tmp_path / "b").write_bytes(b"")
    with tarfile.open(fileobj=io.BytesIO(b"".join(tar_of(tmp_path, "ab")))) as archive:
        assert [(member.name, member.size) for member in archive] == [("a", 513), ("b", 0)]


def test_clamping_changes_only_times_after_the_epoch(store):
    inner = tar_bytes({"inner": (b"", {"mtime": 999})})  # content that looks like a header

    def files(late):
        return {"old": (inner, {"mtime": 5}), "n" * 200: (b"new", {"mtime": late})}

    clamped = store.layers.clamped(store.layers.add(io.BytesIO(tar_bytes(files(500)))), 100)
    with zstandard.open(store.blob(clamped.digest)) as stream:
        assert stream.read() == tar_bytes(files(100))
    assert store.layers.clamped(clamped, 100) is clamped


def test_a_layout_carries_an_image(store, layout):
    folder, image = layout
    assert store.get(image.digest) is None
    assert store.add_layout(folder) == image == store.get(image.digest)
    assert (image.labels, store.digests()) == ({"x": "y"}, [image.digest])


@pytest.mark.parametrize("part", [0, 2, 3], ids=["layer", "config", "manifest"])
@pytest.mark.parametrize("damage", [lambda b: b[:-1], lambda b: b[:-1] + b"?", None], ids=["cut", "altered", "absent"])
def test_a_damaged_layout_is_refused(store, layout, part, damage):
    folder, image = layout
    blob = folder / "blobs/sha256" / image.blobs[part][7:]
    blob.write_bytes(damage(blob.read_bytes())) if damage else blob.unlink()
    with pytest.raises(CheckFailed, match=image.blobs[part]):
        store.add_layout(folder)
    assert store.get(image.digest) is None


def test_a_digest_cannot_be_a_path(store, layout):
    folder, image = layout
    index = folder / "index.json"
    index.write_text(index.read_text().replace(image.digest, "sha256:../../index.json"))
    with pytest.raises(CheckFailed, match="not a valid OCI index"):
        store.add_layout(folder)
    with pytest.raises(BadInput, match="not a digest"):
        store.get("sha256:../x")


def test_only_a_manifest_is_an_image(store):
    image = stored_image(store, {"a": b"1"})
    assert [store.get(blob) for blob in image.blobs] == [None, None, image]


def test_forgetting_an_image_spares_shared_layers(store):
    first, second = (stored_image(store, {"shared": b""}, {"own": own}) for own in (b"1", b"2"))
    store.forget(first.digest)
    assert store.get(second.digest) == second
    assert not store.blob(first.layers[1].digest).exists()


def test_processes_share_a_store(store, layout):
    folder, image = layout
    with ProcessPoolExecutor(3) as pool:
        assert list(pool.map(store.add_layout, [folder] * 12)) == [image] * 12
