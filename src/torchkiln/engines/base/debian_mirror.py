"""Finds Debian's archive for a host that has never heard of it, such as a Mac or Fedora."""

import os

from torchkiln.core.host import Host
from torchkiln.engines.base.select import ensure_base
from torchkiln.engines.protocol import Engine, RunJob
from torchkiln.fetching.mirrors import SETTINGS
from torchkiln.locking.resolvers.apt import first_archive, host_debian_mirror

READ_SOURCES = ("sh", "-c", "cat /etc/apt/sources.list /etc/apt/sources.list.d/* 2>/dev/null")


def find_debian_mirror(host: Host, engine: Engine, chosen_base: str | None) -> Host:
    """The host, with the mirror in the base image's own apt sources if it knew none."""
    if host_debian_mirror():
        return host
    sources = engine.run(RunJob(image=ensure_base(host, engine, chosen_base).reference, command=READ_SOURCES))
    if address := first_archive(sources.output):
        os.environ[SETTINGS["debian"]] = address
    return host
