"""Patches on small packages of our own, which have the shapes that real ones have."""

import difflib
import json
import py_compile
import subprocess
import sys

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from torchkiln.building.diffs import parse_diff
from torchkiln.building.in_image.steps.apply_patches import Draft, apply_file_diff, apply_patches
from torchkiln.building.in_image.steps.import_patched import import_patched
from torchkiln.building.in_image.steps.list_patches import list_patches
from torchkiln.knowledge.remedies import Target, remedies_for

TARGET = Target(cuda="cpu", torch="2.10", python="3.12", source="conda-forge", detectron2="source", dev=False)
BUILT_IN = {patch.name: msgspec.to_builtins(patch) for patch in remedies_for(TARGET).patches}
TRAINER = "class DefaultTrainer:\n{}    @classmethod\n    def build_model(cls, cfg):\n        pass\n"
DECODER = """class DenseDetector:
    def _decode_per_level_predictions(self):
        num_topk = {}
        pred_scores, idxs = pred_scores.topk(num_topk)
"""
MODULE = "".join(f"line_{number} = {number}\n" for number in range(12))


class Site:
    def __init__(self, folder):
        self.folder, self.records = folder / "site", folder / "records"

    def write(self, path, text):
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / path).write_bytes(text.encode())

    def read(self, path):
        return (self.folder / path).read_bytes().decode()

    def apply(self, *patches, subdirectory=None):
        apply_patches(self.folder, list(patches), self.records, subdirectory)
        return [json.loads((self.records / f"{patch['name']}.json").read_text())["status"] for patch in patches]


@pytest.fixture
def site(tmp_path, monkeypatch):
    site = Site(tmp_path)
    site.write("thing/__init__.py", "")
    site.write("thing/part.py", MODULE)
    monkeypatch.setenv("PYTHONPATH", str(site.folder))
    return site


def built_in(*edits):
    return {"name": "mend", "package": "thing", "edits": [{"path": "thing/part.py", **edit} for edit in edits]}


def diff_text(before, after, path="thing/part.py", context=3):
    return "".join(
        difflib.unified_diff(before.splitlines(True), after.splitlines(True), f"a/{path}", f"b/{path}", n=context)
    )


def own(text):
    return {"name": "fix.patch", "package": "thing", "diffs": msgspec.to_builtins(parse_diff(text, "fix.patch"))}


@pytest.mark.parametrize(
    ("name", "path", "text", "status"),
    [
        ("optional-caffe2", "export/__init__.py", "from .api import *\n", "applied"),
        ("optional-caffe2", "export/__init__.py", "if old:\n    from .api import *\n", "not-needed"),
        ("optional-caffe2", "export/__init__.py", "from .api import one\n", "does-not-fit"),
        ("resume-optimizer", "engine/defaults.py", TRAINER.format(""), "applied"),
        ("resume-optimizer", "engine/defaults.py", TRAINER.format("    def state_dict(self): ...\n"), "not-needed"),
        ("resume-optimizer", "engine/defaults.py", TRAINER.format("    # def state_dict(self): ...\n"), "applied"),
        ("resume-optimizer", "engine/defaults.py", TRAINER.format("").replace("cfg", "config"), "does-not-fit"),
        ("numpy-aliases", "data/build.py", "kind = np.int\n", "applied"),
        ("numpy-aliases", "data/build.py", "kind = np.int64, 'np.int', my.np.int  # np.int\n", "not-needed"),
        (
            "numpy-aliases",
            "evaluation/sem_seg_evaluation.py",
            "np.array(Image.open(f),copy=copy,dtype=dtype)",
            "applied",
        ),
        ("traced-top-k-2022", "modeling/meta_arch/dense_detector.py", DECODER.format("min(a, b)"), "applied"),
        ("traced-top-k-2022", "modeling/meta_arch/dense_detector.py", DECODER.format("torch.clamp(a)"), "not-needed"),
        ("numpy-aliases", "data/build.py", "print 'np.int'\n", "does-not-fit"),
    ],
)
def test_a_shipped_patch_changes_only_code_that_has_its_fault(site, name, path, text, status):
    site.write(f"detectron2/{path}", text)
    assert site.apply(BUILT_IN[name]) == [status]
    after = site.read(f"detectron2/{path}")
    assert (after != text) == (status == "applied")
    if status == "applied":
        compile(after, path, "exec")
        assert site.apply(BUILT_IN[name]) == ["not-needed"]


def test_an_expression_is_found_however_it_is_laid_out_and_only_in_its_definition(site):
    site.write("thing/part.py", "a = f(x, 1)\r\ndef g():\r\n    return 'é', f(\r\n        x,1,\r\n    ), f(x, 1)\r\n")
    assert site.apply(built_in({"within": "g", "old": "f(x, 1)", "new": "h()"})) == ["applied"]
    assert site.read("thing/part.py") == "a = f(x, 1)\r\ndef g():\r\n    return 'é', h(), h()\r\n"


@pytest.mark.parametrize(
    "second",
    [
        {"old": "line_5 = 6\n", "new": "pass\n"},
        {"old": "ine_5 = 5\n", "new": "pass\n"},
        {"old": "line_5 = 5\n", "new": "  indented = 5\n"},
        {"old": "other", "new": "1", "unless": "mended"},
    ],
)
def test_a_patch_is_applied_whole_or_not_at_all(site, second):
    assert site.apply(built_in({"old": "line_1 = 1\n", "new": "line_1 = 2\n"}, second)) == ["does-not-fit"]
    assert site.read("thing/part.py") == MODULE


def test_a_patch_of_the_same_length_is_not_hidden_by_the_packages_bytecode(site):
    py_compile.compile(site.folder / "thing/part.py", invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH)
    site.apply(built_in({"old": "line_1 = 1\n", "new": "line_1 = 7\n"}))
    assert subprocess.check_output([sys.executable, "-c", "from thing.part import *; print(line_1)"]) == b"7\n"


@pytest.mark.parametrize(
    "path", ["thing/part.py", "src/thing/part.py", "part.py", "opt/env/site-packages/thing/part.py"]
)
def test_a_users_diff_is_applied_wherever_it_was_made_and_only_once(site, path):
    after = MODULE.replace("line_6 = 6\n", "line_6 = 6\nadded = 1\n")
    site.write("thing/part.py", f"# moved down\n{MODULE}")
    patch = own(diff_text(MODULE, after, path) + diff_text("a\n", "b\n", "tests/test_part.py"))
    assert site.apply(patch) + site.apply(patch) == ["applied", "not-needed"]
    assert site.read("thing/part.py") == f"# moved down\n{after}"
    assert (site.records / "originals/thing/part.py").read_text() == f"# moved down\n{MODULE}"


@pytest.mark.parametrize("after", [f"{MODULE}added = 1\n", f"added = 1\n{MODULE}"])
@pytest.mark.parametrize("context", [0, 3])
def test_an_addition_at_either_end_is_not_made_twice(site, after, context):
    patch = own(diff_text(MODULE, after, context=context))
    assert site.apply(patch) + site.apply(patch) == ["applied", "not-needed"]
    assert site.read("thing/part.py") == after


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (diff_text("other = 1\n", "other = 2\n"), r"hunk 1 of thing/part.py \(line 1\).* are not there"),
        (diff_text(MODULE, MODULE.replace("line_3", "  line_3")), "would not compile: line 4"),
        (diff_text("a\n", "b\n", "thing/absent.py"), "there is no file thing/absent.py"),
        (diff_text("a\n", "b\n", "thing/csrc/op.cu"), "List thing under `builds`"),
        (diff_text("a\n", "b\n", "other/part.py"), "thing has none of its files"),
    ],
)
def test_a_users_diff_that_does_not_fit_stops_the_build(site, text, message):
    site.write("other/part.py", "a\n")
    with pytest.raises(SystemExit, match=f"The patch fix.patch does not fit thing: .*{message}"):
        site.apply(own(text))
    assert (site.read("thing/part.py"), site.read("other/part.py")) == (MODULE, "a\n")


def test_a_users_diff_may_be_made_before_or_after_our_patches(site):
    ours, patched = built_in({"old": "line_1 = 1\n", "new": "line_1 = -1\n"}), MODULE.replace("= 1\n", "= -1\n")
    for base in (MODULE, patched):
        site.write("thing/part.py", MODULE)
        assert site.apply(ours, own(diff_text(base, base.replace("= 2", "= -2")))) == ["applied", "applied"]
        assert site.read("thing/part.py") == patched.replace("= 2", "= -2")


def test_a_diff_to_a_source_tree_may_change_add_and_remove_any_file(site):
    site.write("ops/op.cu", "int a;\n")
    site.write("old.txt", "gone\n")
    new, old = (
        "--- /dev/null\n+++ b/thing/new.py\n@@ -0,0 +1 @@\n+a = 1\n",
        "--- a/old.txt\n+++ /dev/null\n@@ -1 +0,0 @@\n-gone\n",
    )
    assert site.apply(own(diff_text("int a;\n", "int b;\n", "op.cu") + new + old), subdirectory="ops") == ["applied"]
    assert (site.read("ops/op.cu"), site.read("thing/new.py")) == ("int b;\n", "a = 1\n")
    assert not (site.folder / "old.txt").exists()


LINES = st.lists(st.sampled_from(["a\n", "b\n", "a \n", "\n", "-- c\n", "++ d\n"]), min_size=1, max_size=25).map(
    "".join
)


@given(before=LINES, after=LINES, context=st.sampled_from([1, 3]))
def test_a_diff_gives_the_file_that_it_was_made_from(tmp_path_factory, before, after, context):
    draft = Draft(tmp_path_factory.getbasetemp())
    draft.changed["file"] = f"first\n{before}last\n"
    for diff in own(diff_text(draft.read("file"), f"changed\n{after}last\n", context=context))["diffs"]:
        apply_file_diff(draft, "file", diff)
    assert draft.read("file") == f"changed\n{after}last\n"


def test_a_patch_that_breaks_an_import_stops_the_build(site):
    site.apply(built_in({"old": "line_1 = 1\n", "new": "line_1 = typo\n"}))
    with pytest.raises(SystemExit, match=r"(?s)thing.part cannot be imported after the patch mend:.*NameError"):
        import_patched(site.folder, site.records)


def test_a_module_that_a_patch_adds_must_import_too(site):
    site.apply(own("--- /dev/null\n+++ b/thing/mine.py\n@@ -0,0 +1 @@\n+import absent\n"))
    with pytest.raises(SystemExit, match=r"thing\.mine cannot be imported after the patch"):
        import_patched(site.folder, site.records)


def test_an_import_that_fails_without_the_patch_too_is_left_to_the_smoke_test(site, capsys):
    site.write("thing/part.py", f"import absent\n{MODULE}")
    site.apply(built_in({"old": "line_1 = 1\n", "new": "line_1 = 2\n"}))
    import_patched(site.folder, site.records)
    assert "with or without the patches: ModuleNotFoundError" in capsys.readouterr().out


def test_the_manifest_lists_what_was_applied(site, tmp_path):
    site.apply(built_in({"old": "line_1 = 1\n", "new": "line_1 = 2\n"}), BUILT_IN["mean-iou"])
    manifest = tmp_path / "image.json"
    manifest.write_text(json.dumps({"patches": [{"name": "mean-iou"}, {"name": "mend", "reason": "Why."}]}))
    list_patches(manifest, site.records)
    image = json.loads(manifest.read_text())
    assert [(each["name"], each["reason"], each["files"]) for each in image["patches"]] == [
        ("mend", "Why.", ["thing/part.py"])
    ]
    assert [(each["name"], each["status"]) for each in image["skipped_patches"]] == [("mean-iou", "not-needed")]
