"""An old lock keeps its bytes and its hash, whatever fields locks gain."""

from pathlib import Path

import msgspec
import pytest
from msgspec import UNSET, Struct, inspect

from torchkiln.core.files import to_json
from torchkiln.core.project import bundled
from torchkiln.locking.lockfile import Lock, read_lock

# A dev lock, cut down to a few files. The release at commit 5cfcb9e wrote it and gave these two hashes.
OLD_LOCK = Path(__file__).with_name("version-1-lock.json")
OLD_HASH = "5c5065df3c134497cd232a65d45429e98945e03a2e3964f221a9b24465cdf80c"
OLD_RUNTIME_HASH = "3e5ee4361481cb57e79d3cdebef4987a6f16be67ea2a2ffb7f36c8eddb611353"

# The fields that version 1 always wrote. Never add to this.
VERSION_1_FIELDS = {
    "Lock": "version id epoch stack request files",
    "Stack": "cuda torch torchvision python detectron2 source",
    "Request": "cuda torch python detectron2 source glibc",
    "BuildRequest": "name",
    "LockedFile": "name version kind origin filename size sha256",
    "Pin": "package versions reason",
    "Override": "package dependency versions reason",
}
# msgspec leaves a value out only if it is the very same object as the default, which is certain only for these.
EMPTY = (None, False, 0, "", (), UNSET)


def structs_in(node):
    if isinstance(node, inspect.StructType):
        yield node
    if isinstance(node, Struct | tuple):
        for child in node if isinstance(node, tuple) else msgspec.structs.astuple(node):
            yield from structs_in(child)


def always_written(top):
    return {
        struct.cls.__name__: " ".join(names)
        for struct in structs_in(inspect.type_info(top))
        if (names := [field.encode_name for field in struct.fields if not is_left_out(struct.cls, field)])
    }


def is_left_out(cls, field):
    default = next(each.default for each in msgspec.structs.fields(cls) if each.name == field.name)
    return cls.__struct_config__.omit_defaults and any(default is empty for empty in EMPTY)


def test_no_new_field_is_required_or_written_by_default():
    assert always_written(Lock) == VERSION_1_FIELDS, "See the rule at the top of locking/lockfile.py."


@pytest.mark.parametrize(
    ("field", "omit_defaults", "found"),
    [
        (("new", str), True, True),
        (("new", str, "x"), True, True),
        (("new", str, ""), False, True),
        (("new", str, ""), True, False),
    ],
)
def test_such_a_field_is_found_at_any_depth(field, omit_defaults, found):
    inner = msgspec.defstruct("Inner", [field], omit_defaults=omit_defaults)
    outer = msgspec.defstruct("Outer", [("items", dict[str, tuple[inner, ...]] | None, None)], omit_defaults=True)
    assert always_written(outer) == ({"Inner": "new"} if found else {})


def test_an_old_lock_keeps_its_bytes_and_hashes():
    lock = read_lock(OLD_LOCK)
    assert lock.encode() == OLD_LOCK.read_bytes()
    assert (lock.sha256, lock.for_runtime().sha256) == (OLD_HASH, OLD_RUNTIME_HASH)


def test_an_old_lock_keeps_its_hashes_with_a_new_field_and_inside_an_export():
    class LaterLock(Lock, frozen=True, kw_only=True):
        notes: tuple[str, ...] = ()

    class Export(Struct):
        lock: LaterLock

    export = msgspec.json.decode(b'{"lock": ' + OLD_LOCK.read_bytes() + b"}", type=Export)
    lock = msgspec.json.decode(to_json(export), type=Export).lock
    assert (lock.sha256, lock.for_runtime().sha256) == (OLD_HASH, OLD_RUNTIME_HASH)


def test_every_shipped_lock_encodes_to_its_own_bytes():
    paths = list(bundled().root.glob("images/*/lock.json"))
    assert paths
    assert [path for path in paths if read_lock(path).encode() != path.read_bytes()] == []
