"""Writes diagnosis/data/api_history anew from every release on PyPI. It downloads about 12 GB."""

import gzip
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing

from torchkiln.core.files import write_atomically
from torchkiln.core.settings import read_settings
from torchkiln.diagnosis.api_history import FOLDER, MEMBERS, Covered, covered
from torchkiln.fetching.web import Web

from .history import History
from .releases import files_by_release, modules_in


def history_of(row: Covered) -> History:
    history = History(row.package)
    with closing(Web(read_settings())) as web:
        for release, file in files_by_release(web, row).items():
            if modules := modules_in(web.read(file.url), row.module):
                history.add(str(release), modules)
    return history


def write(name: str, lines: Iterable[str]) -> None:
    write_atomically(FOLDER / f"{name}.txt.gz", gzip.compress("".join(f"{line}\n" for line in lines).encode(), mtime=0))


def write_all(histories: Iterable[History]) -> None:
    members: list[str] = []
    for history in histories:
        write(history.package, [history.releases[-1], *history.name_lines()])
        members += history.member_lines()
    write(MEMBERS, ["", *sorted(members)])


def update() -> None:
    with ProcessPoolExecutor() as pool:
        write_all(pool.map(history_of, covered()))
