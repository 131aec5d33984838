"""The folders of the machine that a script or Dockerfile sets up: which are the project's, and which are clones."""

import posixpath
from dataclasses import dataclass, field, replace
from pathlib import Path

from packaging.utils import canonicalize_name

from torchkiln.adopting.reading import Reading, exists, is_folder
from torchkiln.adopting.statements import Git
from torchkiln.matrix.problems import Place


@dataclass
class Clone:
    git: Git
    place: Place
    installed: bool = False


@dataclass
class MachineFolders:
    reading: Reading
    current: str = "/"
    copies: list[tuple[str, Path]] = field(default_factory=list)  # where parts of the project are, the latest first
    clones: dict[str, Clone] = field(default_factory=dict)

    def absolute(self, path: str) -> str:
        for home in ("~", "$HOME", "${HOME}"):
            path = f"/root{path.removeprefix(home)}" if path.startswith(home) else path
        path = path.replace("${PWD}", ".").replace("$PWD", ".")
        return posixpath.normpath(posixpath.join(self.current, path))[-1000:]

    def copy(self, source: Path, target: str) -> None:
        self.copies.insert(0, (self.absolute(target), source))

    def clone_at(self, path: str) -> tuple[Clone, str] | None:
        """The clone that holds a path, and the rest of the path."""
        absolute = self.absolute(path)
        # A copy may lie inside a clone, so the deepest of both counts.
        for folder in sorted([*self.clones, *(target for target, _ in self.copies)], key=len, reverse=True):
            if (rest := _below(absolute, folder)) is not None:
                return (self.clones[folder], rest) if folder in self.clones else None
        return None

    def find(self, path: str) -> Path | Git | None:
        if held := self.clone_at(path):
            held[0].installed = True
            return replace(held[0].git, subdirectory=held[1])
        absolute = self.absolute(path)
        for target, source in self.copies:
            if (rest := _below(absolute, target)) is not None and exists(source / rest):
                return source / rest
        return self._by_ending(absolute)

    def _by_ending(self, absolute: str) -> Path | None:
        """Instructions say `cd path/to/project`, and scripts work out their own folder. The path's end still tells."""
        parts = absolute.strip("/").split("/")[-20:]
        for start, part in enumerate(parts):
            if part and exists(found := self.reading.root.joinpath(*parts[start:])):
                if start == len(parts) - 1 and is_folder(found) and self._is_own(part):
                    break
                return found
        return self.reading.root if self._is_own(parts[-1]) else None

    def _is_own(self, folder: str) -> bool:
        return canonicalize_name(folder) in self.reading.own_names


def _below(path: str, folder: str) -> str | None:
    return path[len(folder) :].strip("/") if f"{path}/".startswith(f"{folder.rstrip('/')}/") else None
