"""Images of a few files on the bootstrapped base, which build in a second."""

import shutil
import uuid
from contextlib import suppress

from torchkiln.core.errors import InfrastructureFailed
from torchkiln.core.host import Host
from torchkiln.engines.base.bootstrap import bootstrapped_image
from torchkiln.engines.base.select import ensure_base
from torchkiln.engines.protocol import BuildJob
from torchkiln.oci.store import ImageStore

EPOCH = 1700000000

# The nested mount point and the deletion are what an engine dates by the clock.
DOCKERFILE = f"""\
ARG BASE
FROM ${{BASE}} AS tools
RUN date +%N > /noise
FROM ${{BASE}} AS first
RUN --mount=type=bind,source=stable,target=/mnt/in/stable --mount=type=bind,from=tools,target=/tools \\
    echo first step runs && cat /mnt/in/stable > /opt/stable && touch /opt/gone && touch -d @{EPOCH} /opt /opt/*
FROM first
ENV COLOUR=green
LABEL shape=disc
RUN --mount=type=bind,source=changing,target=/changing \\
    echo second step runs && rm /opt/gone && cat /changing > /opt/changing && touch -d @{EPOCH} /opt /opt/changing
WORKDIR /opt
USER 1000
CMD ["bash"]
"""


def share_base(engine, cache):
    """Spare another cache the bootstrap."""
    ensure_base(Host(), engine, "bootstrap")
    ImageStore(Host()).write_layout(bootstrapped_image(Host()).digest, cache / "layout", "base")
    ImageStore(Host().with_cache(cache)).add_layout(cache / "layout")
    shutil.rmtree(cache / "layout")
    shutil.copytree(Host().cache / "base", cache / "base")


class SmallImages:
    """Removes what it built when the block ends."""

    def __init__(self, engine, folder):
        self.engine = engine
        self.folder = folder
        self.base = ensure_base(Host(), engine, "bootstrap").reference
        self.seed = uuid.uuid4().hex
        self.tags = []
        self.digests = []

    def new_tag(self):
        self.tags.append(f"localhost/kiln-test:{uuid.uuid4().hex[:12]}")
        return self.tags[-1]

    def job(self, dockerfile=DOCKERFILE, *, changing="one", **options):
        tag = self.new_tag()
        context = self.folder / f"a café {len(self.tags)}" / "context"
        context.mkdir(parents=True)
        (context / "Dockerfile").write_text(dockerfile)
        (context / "stable").write_text(self.seed)
        (context / "changing").write_text(changing)
        options.setdefault("args", {"BASE": self.base})
        return BuildJob(dockerfile=context / "Dockerfile", context=context, tag=tag, epoch=EPOCH, **options)

    def build(self, job=None):
        image = self.engine.build(job or self.job())
        self.digests.append(image.digest)
        return image

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for tag in self.tags:
            with suppress(InfrastructureFailed):
                self.engine.remove(tag)
        for digest in self.digests:
            ImageStore(Host()).forget(digest)
