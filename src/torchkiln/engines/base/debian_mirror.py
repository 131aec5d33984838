"""Finds Debian's archive for a host with no apt sources that name it, such as a Mac or Fedora."""

from torchkiln.core.host import Host
from torchkiln.core.settings import MIRROR_VARIABLES
from torchkiln.engines.base.select import ensure_base
from torchkiln.engines.protocol import Engine, RunJob
from torchkiln.fetching.apt_sources import first_archive
from torchkiln.fetching.mirrors import debian_mirror

READ_SOURCES = ("sh", "-c", "cat /etc/apt/sources.list /etc/apt/sources.list.d/* 2>/dev/null")


def find_debian_mirror(host: Host, engine: Engine, chosen_base: str | None) -> Host:
    """Returns the host with a Debian mirror set. If none is known, the base image's apt sources supply it."""
    if debian_mirror(host.settings):
        return host
    sources = engine.run(RunJob(image=ensure_base(host, engine, chosen_base).reference, command=READ_SOURCES))
    address = first_archive(sources.output)
    return host.with_variable(MIRROR_VARIABLES["debian"], address) if address else host
