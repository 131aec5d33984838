"""What a project's git repository tells, asked in ways that run no hook and reach no remote."""

import configparser
import re
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from torchkiln.adopting.addresses import clone_address
from torchkiln.adopting.statements import Git
from torchkiln.core.process import capture
from torchkiln.core.settings import Settings
from torchkiln.locking.git import REPOSITORY_VARIABLES
from torchkiln.matrix.text_file import Unreadable, read_text

TIMEOUT_SECONDS = 10


class History:
    def __init__(self, settings: Settings, root: Path) -> None:
        self._root = root
        self._env = {name: value for name, value in settings.variables.items() if name not in REPOSITORY_VARIABLES}
        self._env |= {"GIT_ALLOW_PROTOCOL": "none", "GIT_NO_LAZY_FETCH": "1"}

    def _git(self, *words: str) -> str:
        done = capture(["git", *words], cwd=self._root, env=self._env, timeout=TIMEOUT_SECONDS)
        return "" if done.returncode else done.stdout.strip()

    def last_commit_day(self) -> str | None:
        """In UTC. None if no commit touches the project's folder."""
        seconds = self._git("log", "-1", "--no-show-signature", "--format=%ct", "--", ".")
        return (
            datetime.fromtimestamp(int(seconds), UTC).date().isoformat() if re.fullmatch(r"\d{1,10}", seconds) else None
        )

    def origin(self) -> str:
        return self._git("config", "--get", "remote.origin.url")

    def submodules(self) -> dict[Path, Git]:
        """Each at the commit that the project records."""
        parser = configparser.RawConfigParser(strict=False)
        with suppress(Unreadable, configparser.Error):
            if (self._root / ".gitmodules").is_file():
                parser.read_string(re.sub(r"(?m)^\s+", "", read_text(self._root / ".gitmodules")))
        found = {}
        for section in parser.sections()[:100]:
            path, url = (parser.get(section, key, fallback="") for key in ("path", "url"))
            if path.isprintable() and (address := clone_address(url)):
                commit = re.match(r"160000 commit (\w+)", self._git("ls-tree", "HEAD", "--", path))
                found[self._root / path] = Git(address, commit[1] if commit else "HEAD")
        return found
