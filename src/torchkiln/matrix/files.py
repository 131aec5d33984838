"""An entry's `files` and `workdir`: the user's own code in the image."""

import posixpath
from pathlib import Path

from torchkiln.matrix.builds import local_path
from torchkiln.matrix.document import Node
from torchkiln.matrix.entry import CopiedPath
from torchkiln.matrix.problems import Problem, Problems, quoted
from torchkiln.matrix.values import each, fields, text

FILE_KEYS = ("from", "to")


def read_files(node: Node, folder: Path, problems: Problems) -> tuple[CopiedPath, ...]:
    def read(item: Node) -> CopiedPath:
        given = fields(item, "an item of `files`", FILE_KEYS, problems, required=FILE_KEYS)
        source, target = local_path(given["from"], "file or folder", folder), read_image_path(given["to"], "`to`")
        if (folder / source).is_file() and text(given["to"], "`to`").endswith("/"):
            target = posixpath.join(target, posixpath.basename(source))
        return CopiedPath(source=source, target=target)

    return tuple(dict.fromkeys(each(node, read, problems)))


def read_image_path(node: Node, what: str) -> str:
    path = text(node, what)
    if not path.startswith("/"):
        raise Problem(node.place, f"{what} cannot be {quoted(path)}. Write a path that starts with /, such as /app.")
    return posixpath.normpath(f"/{path.lstrip('/')}")
