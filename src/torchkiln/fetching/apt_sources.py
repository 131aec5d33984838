"""Finds the address of Debian's archive in what the host's apt uses or knows of."""

import re
import threading
from functools import cache
from pathlib import Path

from torchkiln.core.process import capture

PYTHON_APT_TEMPLATE = Path("/usr/share/python-apt/templates/Debian.info")  # Ubuntu has it too
SUITES = ("bullseye", "bookworm", "trixie", "forky", "sid", "oldstable", "stable", "testing", "unstable")

_apt_lock = threading.Lock()


def archive_known_to_apt() -> str | None:
    with _apt_lock:  # parallel downloads all ask at once, and apt should run only once
        if archive := _archive_in_use():
            return archive
    return first_archive(PYTHON_APT_TEMPLATE.read_text(errors="replace")) if PYTHON_APT_TEMPLATE.is_file() else None


def first_archive(text: str) -> str | None:
    """The first address in apt sources, of either format, that ends in /debian as Debian's mirrors do."""
    found = re.search(r"^[^#\n]*?(https?://\S+/debian)/?(?:\s|$)", text, re.MULTILINE)
    return found[1] if found else None


@cache
def _archive_in_use() -> str | None:
    listed = capture(
        ["apt-get", "indextargets", "--no-release-info", "--format", "$(RELEASE) $(COMPONENT) $(REPO_URI)"]
    )
    rows = (line.split(maxsplit=2) for line in listed.stdout.splitlines())
    archives = [row[2] for row in rows if len(row) == 3 and row[0] in SUITES and row[1] == "main"]
    # Vendors name their suites after Debian's too, so an address that ends in /debian is preferred.
    return min(archives, key=lambda address: not address.rstrip("/").endswith("/debian"), default=None)
