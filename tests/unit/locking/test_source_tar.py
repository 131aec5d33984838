"""What a source folder's hash depends on, and what it does not."""

import io
import os
import tarfile

import pytest

from torchkiln.core.errors import BadInput
from torchkiln.core.files import sha256_of
from torchkiln.locking.source_tar import checked_out_files, pack, working_tree


def make(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def names(folder, files):
    return [path.relative_to(folder).as_posix() for path in files]


def hash_of(folder):
    return pack(folder, working_tree(folder).files)


def test_the_hash_is_that_of_the_tar_and_never_changes(tmp_path):
    """Users' locks hold such hashes."""
    make(tmp_path, {"setup.py": "pass\n", f"csrc/{'long' * 30}/é.cu": "// kernel\n"})
    (tmp_path / "link").symlink_to("setup.py")
    tar = io.BytesIO()
    digest = pack(tmp_path, working_tree(tmp_path).files, tar)
    assert digest == sha256_of(tar.getvalue())
    assert digest == "72ea9e5a8ac085a046c0915bfe926d4d959a262326c8f3702c590ad96de66472"
    tar.seek(0)
    with tarfile.open(fileobj=tar) as archive:
        assert archive.extractfile("source/link").read() == b"pass\n"


def test_times_order_umask_and_leftovers_do_not_count(tmp_path):
    one = make(tmp_path / "one", {"a.py": "1", "b/c.cu": "2"})
    leftovers = {"build/x.o": "", "b/__pycache__/c.pyc": "", "a.egg-info/PKG-INFO": "", ".git/HEAD": ""}
    other = make(tmp_path / "other", {"b/c.cu": "2", "a.py": "1", **leftovers})
    os.utime(other / "a.py", (5, 5))
    (other / "a.py").chmod(0o600)
    os.mkfifo(other / "pipe")
    assert hash_of(one) == hash_of(other)


@pytest.mark.parametrize(
    "change",
    [
        lambda folder: (folder / "a.py").write_text("2"),
        lambda folder: (folder / "a.py").rename(folder / "b.py"),
        lambda folder: (folder / "a.py").chmod(0o755),
        lambda folder: make(folder, {"csrc/build/new.h": ""}),
    ],
)
def test_content_names_and_the_executable_bit_count(tmp_path, change):
    before = hash_of(make(tmp_path, {"a.py": "1"}))
    change(tmp_path)
    assert hash_of(tmp_path) != before


def test_gitignore_files_hold_for_a_folder_and_not_for_a_checkout(tmp_path):
    files = {".gitignore": "*.so\ndata/\n!/build/\n", "_C.so": "", "data/big": "", "build/rules.cmake": ""}
    make(tmp_path, files | {"lib/.gitignore": "!kept.so\n", "lib/kept.so": "", "lib/other.so": ""})
    kept = [".gitignore", "build/rules.cmake", "lib/.gitignore", "lib/kept.so"]
    assert names(tmp_path, working_tree(tmp_path).files) == kept
    assert len(checked_out_files(tmp_path)) == 7


def test_a_link_out_of_the_source_is_refused(tmp_path):
    folder = make(tmp_path / "source", {"setup.py": ""})
    (folder / "common").symlink_to("../common")
    with pytest.raises(BadInput, match=r"common links to \.\./common, outside the source"):
        hash_of(folder)


OURS = {
    "images/other/Dockerfile": "# other\n# Written by `torchkiln render`. Change matrix.yaml\n",
    "images/other/lock.json": "{}",
    **dict.fromkeys(["site/catalog.json", "site/catalog.md", "site/index.html", "site/pictures/a.png"], ""),
    **dict.fromkeys(["context/build.sh", "context/base.tar", "context/installer/finish_layer.py"], ""),
    **dict.fromkeys(["results/report.json", "results/prediction.png", ".devcontainer/devcontainer.json"], ""),
    ".cache/downloads/partial/a": "",
    "export.tar": "torchkiln.json\0",
}
THEIRS = {"images/cat.png": "", "images/web/Dockerfile": "FROM a", "site/about.html": "", "weights.tar": "model\0"}


def test_torchkilns_own_output_is_left_out_and_the_users_lookalikes_stay(tmp_path):
    make(tmp_path, OURS | THEIRS)
    assert names(tmp_path, working_tree(tmp_path).files) == sorted(THEIRS)
    assert len(working_tree(tmp_path, with_own_output=True).files) == len(OURS | THEIRS)
