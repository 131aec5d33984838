import gzip

import pytest
import zstandard
from support.oci_images import tar_bytes

from torchkiln.core.errors import CheckFailed
from torchkiln.oci.layers import open_layer

TAR = tar_bytes({"a": b"1" * 5000, "b": b"2"})


def read(path):
    with open_layer(path) as archive:
        return {member.name: archive.extractfile(member).read() for member in archive}


@pytest.mark.parametrize("compress", [bytes, gzip.compress, zstandard.compress])
def test_a_layer_is_read_across_its_compressed_frames(tmp_path, compress):
    (tmp_path / "layer").write_bytes(compress(TAR[:1000]) + compress(TAR[1000:]))
    assert read(tmp_path / "layer") == {"a": b"1" * 5000, "b": b"2"}


@pytest.mark.parametrize("start", [b"", gzip.compress(TAR)[:10], zstandard.compress(TAR)[:4]])
def test_a_damaged_layer_is_named(tmp_path, start):
    (tmp_path / "layer").write_bytes(start + b"\xff" * 2000)
    with pytest.raises(CheckFailed, match="layer: this layer is damaged"):
        read(tmp_path / "layer")
