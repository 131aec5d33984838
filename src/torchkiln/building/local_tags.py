"""An image's names in the engine."""

from torchkiln.engines.protocol import Engine
from torchkiln.oci.spec import hex_of

# The host part keeps a client from ever looking for these on Docker Hub.
NAMESPACE = "localhost/torchkiln"
LATEST = "latest"  # the newest build that has not failed its smoke test
PASSED = "passed"  # the newest build that passed


def local_tag(image_id: str, tag: str) -> str:
    return f"{NAMESPACE}/{image_id}:{tag}"


def local_reference(image_id: str, digest: str | None = None) -> str:
    """The name that holds the start of the digest, and so never moves. Without a digest, `:latest`."""
    return local_tag(image_id, hex_of(digest)[:12] if digest else LATEST)


def tag_as_untested(engine: Engine, image_id: str, image: str) -> None:
    engine.tag(image, local_tag(image_id, LATEST))


def tag_as_passed(engine: Engine, image_id: str, image: str) -> None:
    for tag in (PASSED, LATEST):
        engine.tag(image, local_tag(image_id, tag))


def untag_as_failed(engine: Engine, image_id: str, image: str) -> None:
    """Take both tags off the image. `:latest` goes back to the last image that passed, if there is one."""
    failed, passed, latest = engine.inspect(image), local_tag(image_id, PASSED), local_tag(image_id, LATEST)
    for name in (passed, latest):
        if failed and (tagged := engine.inspect(name)) and tagged.id == failed.id:
            engine.remove(name)
    if engine.inspect(passed) and not engine.inspect(latest):
        engine.tag(passed, latest)
