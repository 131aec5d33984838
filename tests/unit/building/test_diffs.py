import pytest

from torchkiln.building.diffs import MAX_BYTES, parse_diff, read_diff
from torchkiln.core.errors import BadInput

CLEAN = "--- a/thing/é.py\n+++ b/thing/é.py\n@@ -3,3 +3,3 @@\n one\n \n-two\n+three\n"
MAIL = f"From 1 Mon\nSubject: Mend\n\n---\n thing | 2 +-\n\ndiff --git a/x b/x\nindex 1..2\n{CLEAN}-- \n2.39.5\n\n"


@pytest.mark.parametrize(
    "content",
    [
        MAIL.encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),  # PowerShell's >
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n \n", "\n\n").rstrip().encode(),
        CLEAN.replace("-two", "\x1b[31m-two\x1b[m").encode(),
        CLEAN.replace("b/thing/é.py", '"b/thing/\\303\\251.py"').encode(),
        CLEAN.replace("a/thing/é.py", "thing/é.py.orig\t2024-05-06 07:08").replace("b/", "").encode(),
        CLEAN.replace("b/thing/é.py", "thing/é.py.new").encode(),
    ],
)
def test_a_diff_as_people_save_it_reads_as_the_clean_one(tmp_path, content):
    (tmp_path / "fix.patch").write_bytes(content)
    (diff,) = read_diff(tmp_path / "fix.patch")
    assert [diff] == parse_diff(CLEAN, "")
    assert (diff.path, diff.hunks[0].start, diff.hunks[0].new) == ("thing/é.py", 2, ("one\n", "\n", "three\n"))


def test_a_missing_last_newline_and_an_empty_new_file_are_kept():
    empty = "diff --git a/p/__init__.py b/p/__init__.py\nnew file mode 100644\nindex 0000000..e69de29\n"
    created, edited = parse_diff(f"{empty}{CLEAN}\\ No newline at end of file\n", "")
    assert (created.path, created.change, edited.hunks[0].new[-1]) == ("p/__init__.py", "create", "three")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is not a unified diff"),
        ("3c3\n< two\n---\n> three\n", "is not a unified diff"),
        (CLEAN + "+one more\n", ":3: this hunk does not have the lines"),
        (CLEAN.replace("+three\n", ""), ":3: this hunk does not have the lines"),
        (CLEAN.replace("thing/", "thing/../../"), ":1: .* is no path inside a package"),
        ("diff --git a/x b/y\nrename from x\n", ":2: .*not a binary or a name"),
        ("Binary files a/x and b/x differ\n", ":1: .*not a binary or a name"),
        pytest.param("x" * (MAX_BYTES + 1), "a patch may have 5 MB", id="huge"),
    ],
)
def test_anything_else_is_refused_with_its_place(tmp_path, text, message):
    (tmp_path / "fix.patch").write_text(text)
    with pytest.raises(BadInput, match=f"fix.patch.*{message.lstrip(':')}"):
        read_diff(tmp_path / "fix.patch")
