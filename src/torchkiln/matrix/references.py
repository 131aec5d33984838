"""Names of images and repositories, as registries spell them."""

from torchkiln.core.references import match_reference
from torchkiln.matrix.document import Node
from torchkiln.matrix.problems import Problem, Problems, quoted
from torchkiln.matrix.values import text

LONGEST_NAME = 255


def read_repository(node: Node, problems: Problems) -> str:
    # GitHub shows owners in mixed case, and its registry takes only lower case.
    name = text(node, "`repository`").lower().rstrip("/")
    reference = match_reference(name)
    if len(name) > LONGEST_NAME or reference is None or reference.tag or reference.digest:
        advice = "Write it like ghcr.io/example/detectron2, with no https://, tag or password."
        raise Problem(node.place, f"`repository` cannot be {quoted(name)}. {advice}")
    if "/" not in name:
        advice = "Write the registry and a path, as in ghcr.io/example/detectron2."
        problems.warn(node.place, f"`torchkiln publish` will refuse the one-word `repository` {quoted(name)}. {advice}")
    return name


def read_base(node: Node) -> str:
    name = text(node, "`base`")
    if match_reference(name) is None:
        advice = "Write an image, such as debian:bookworm-slim@sha256:DIGEST."
        raise Problem(node.place, f"`base` cannot be {quoted(name)}. {advice}")
    return name
