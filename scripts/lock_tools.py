"""Locks anew the programs that torchkiln installs into its cache."""

from torchkiln.core.host import Host
from torchkiln.fetching.tools import relock_tools

relock_tools(Host())
