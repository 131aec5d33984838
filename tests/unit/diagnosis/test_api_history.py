"""The history of packages' names: how it is read from releases, and what doctor makes of it."""

import io
import sys
import zipfile

import pytest
from support.pastes import findings_of

from torchkiln.core.project import bundled
from torchkiln.diagnosis.api_history import FOLDER, MEMBERS, covered, lifetime_of_name
from torchkiln.diagnosis.rules.changes import changes
from torchkiln.knowledge.versions import numbers

sys.path.insert(0, str(bundled().root / "scripts"))
from api_history.history import History
from api_history.releases import modules_in

# For some releases after these left the source, a module's __getattr__ still gave them, with a warning.
DEPRECATED_FIRST = {
    *("numpy.unicode", "numpy.typeDict", "numpy.bool8", "numpy.int0", "numpy.math"),
    "matplotlib.cbook.mplDeprecation",
}


def history_of(*releases):
    history = History("app")
    for number, files in enumerate(releases, 1):
        with zipfile.ZipFile(archive := io.BytesIO(), "w") as wheel:
            for path, source in {"__init__.py": "", **files}.items():
                wheel.writestr(f"app/{path}", source)
        history.add(f"{number}.0", modules_in(archive.getvalue(), "app"))
    return history


def test_names_that_come_go_and_move():
    history = history_of(
        {"a.py": "def old(): ...\ndef moves(): ...\nSTAYS = 1", "gone.py": "X = 1"},
        {"a.py": "def brief(): ...\nSTAYS = 1", "b.py": "def moves(): ..."},
        {"a.py": "class New: ...\nSTAYS = 1", "b.py": "def moves(): ..."},
    )
    assert set(history.name_lines()) == {
        "app 2.0 - b/",
        "app - 2.0 gone/",
        "app.a - 2.0 moves>app.b old",
        "app.a 2.0 3.0 brief",
        "app.a 3.0 - New",
    }


@pytest.mark.parametrize(
    ("files", "offered"),
    [
        ({"__init__.py": "from .a import *", "a.py": "x = _y = 1"}, True),
        ({"__init__.py": "from .a import *", "a.py": "__all__ = ['y']\nx = y = 1"}, False),
        ({"__init__.py": "from .a import *", "a.py": "__all__ = []\n__all__ += more\nx = 1"}, True),
        ({"__init__.py": "from app.a import y as x"}, True),
        ({"__init__.py": "from os import x"}, False),
        ({"__init__.py": "try:\n    x = 1\nexcept ImportError:\n    pass"}, True),
        ({"__init__.py": "x = 1\ndel x"}, False),
        ({"__init__.py": "if __name__ == '__main__':\n    x = 1"}, False),
        ({"__init__.py": "if TYPE_CHECKING:\n    from .a import x"}, True),
        ({"__init__.pyi": "x: int"}, True),
        ({"__init__.pyi": "from .a import x as x"}, True),
        ({"__init__.pyi": "from .a import x"}, False),
        ({"__init__.py": "print 'x'"}, False),
    ],
)
def test_what_a_package_offers(files, offered):
    assert (("app", "x") in history_of(files).names) == offered


def test_a_name_that_many_modules_had_has_not_moved_to_the_last_of_them():
    before, after = dict.fromkeys(("a.py", "b.py", "c.py"), "URLS = 1"), {"a.py": "", "b.py": "", "c.py": "URLS = 1"}
    assert set(history_of(before, after).name_lines()) == {"app.a - 2.0 URLS", "app.b - 2.0 URLS"}


def test_arguments_and_attributes():
    history = history_of(
        {"a.py": "class Box:\n    def __init__(self, size):\n        self.size = size\ndef draw(box, fill): ..."},
        {"a.py": "class Box:\n    def __init__(self, *, width):\n        pass\ndef draw(box): ..."},
    )
    assert set(history.member_lines()) == {
        "Box. app - 2.0 size",
        "Box.__init__( app - 2.0 size",
        "Box.__init__( app 2.0 - width",
        "draw( app - 2.0 fill",
    }


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("def draw(box, fill): ...", "def draw(box, **options): ..."),
        ("def draw(box, fill): ...", "@renamed\ndef draw(box): ..."),
        ("class Box:\n    size = 1", "class Shape:\n    size = 1\nclass Flat(Shape): ...\nclass Box(Flat): ..."),
    ],
)
def test_a_member_that_may_still_be_there_is_not_called_gone(before, after):
    assert list(history_of({"a.py": before}, {"a.py": after}).member_lines()) == []


def test_each_package_has_its_file():
    names = {path.name.removesuffix(".txt.gz") for path in FOLDER.glob("*.gz")}
    assert names == {MEMBERS, *(row.package for row in covered())}


def test_no_listed_removal_is_later_than_the_releases_show():
    """Its pin would then install a release that lacks the name too."""
    late = {
        dotted
        for change in changes()
        for dotted in change.names
        if change.removed
        and (seen := lifetime_of_name(*dotted.rpartition(".")[::2]))
        and seen.removed
        and (*numbers(seen.removed), 0)[:2] < (*numbers(change.version), 0)[:2]
    }
    assert late == DEPRECATED_FIRST


@pytest.mark.parametrize(
    ("error", "code", "severity", "fix"),
    [
        ("ImportError: cannot import name 'build' from 'mmdet.models.builder'", "removed-api", "error", "mmdet<2.12.0"),
        ("ModuleNotFoundError: No module named 'diffusers.modeling_utils'", "removed-api", "error", "diffusers<0.12.0"),
        ("AttributeError: module 'torch.library' has no attribute 'wrap_triton'", None, "error", "torch>=2.6.0"),
        ("cannot import name 'LlamaConfig' from 'transformers'", None, "error", "transformers>=4.28.0,<5"),
        ("cannot import name 'PositionNet' from 'diffusers.models.embeddings'", None, "error", ">=0.20.0,<0.26.0"),
        ("cannot import name 'EpochBasedRunner' from 'mmcv.runner'", None, "error", "mmcv-full>=0.6.0,<2.0.0"),
        ("BoxAnnotator.annotate() got an unexpected keyword argument 'labels'", "removed-api", "warning", "<0.22.0"),
        (
            "config = LoraConfig(**saved)\nTypeError: __init__() got an unexpected keyword argument 'eva_config'",
            None,
            "warning",
            "peft>=0.14.0",
        ),
        (
            'File "/env/site-packages/networkx/__init__.py", line 62, in __getattr__\n'
            "AttributeError: module 'networkx' has no attribute 'to_scipy_sparse_matrix'",
            "removed-api",
            "error",
            "networkx<3.0",
        ),
        ("AttributeError: module 'torch.utils' has no attribute 'tensorboard'", None, "warning", "first run: import"),
    ],
)
def test_a_name_that_no_row_lists_gets_the_releases_that_have_it(error, code, severity, fix):
    found = findings_of(error)[0]
    assert (found.code, found.severity) == (code or "package-version-conflict", severity)
    assert fix in found.fix


def test_a_name_that_moved_is_followed_unless_the_installed_release_is_too_old_for_either_place():
    error = "ImportError: cannot import name 'get_pretrained_cfg' from 'timm.models.registry'\n"
    assert "use timm.models._registry.get_pretrained_cfg" in findings_of(f"{error}timm 1.0.9")[0].fix
    assert findings_of(f"{error}timm 0.4.12")[0].fix == 'python -m pip install "timm>=0.6.5,<0.9.0"'


@pytest.mark.parametrize(
    "text",
    [
        "ImportError: cannot import name 'LlamaConfig' from 'transformers'\ntransformers 4.40.0",
        "ImportError: cannot import name 'LlamaConfig' from 'transformers' (unknown location)",
        "ImportError: cannot import name 'LlamaConfig' from partially initialized module 'transformers'",
        "ImportError: cannot import name 'LlamaConfg' from 'transformers'",
        "TypeError: Trainer.__init__() got an unexpected keyword argument 'tokenizer'",
        "class LoraConfig(Base):\nTypeError: LoraConfig.__init__() got an unexpected keyword argument 'eva_config'",
    ],
)
def test_no_releases_are_named_where_they_would_not_explain_it(text):
    assert "in its releases" not in findings_of(text)[0].message


@pytest.mark.parametrize(
    ("error", "tag"),
    [
        ("cannot import name 'CityscapesEvaluator' from 'detectron2.evaluation'", "detectron2.git@v0.1.1 "),
        ("cannot import name 'nn_points_idx' from 'pytorch3d.ops'", "pytorch3d.git@v0.1.1 "),
        ("app 1.0 requires pytorch3d<=0.7.5, but you have pytorch3d 0.7.9", "pytorch3d.git@v0.7.5 "),
    ],
)
def test_code_for_an_early_release_of_a_git_package_gets_its_tag(error, tag):
    assert tag in findings_of(f"ImportError: {error}")[0].fix
