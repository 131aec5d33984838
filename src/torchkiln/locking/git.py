"""Checks out one revision with the user's own git, which knows their credentials and proxies."""

import os
import re
import subprocess
from pathlib import Path

from torchkiln.core.errors import BadInput, InfrastructureFailed
from torchkiln.core.redact import redact

# So that one commit gives the same files on every machine, and none of the user's hooks runs.
SETTINGS = ("core.autocrlf=false", "core.eol=lf", "core.symlinks=true", f"core.hooksPath={os.devnull}")
# A hook that runs torchkiln has these set, and they would turn every command on the user's own repository.
OTHER_REPOSITORY = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR")


def check_out(address: str, revision: str, folder: Path) -> str:
    """Fills the empty `folder`, submodules included, and returns the commit."""

    def git(*words: str) -> subprocess.CompletedProcess[str]:
        return _git(folder, *words)

    def must(*words: str) -> str:
        if (done := git(*words)).returncode:
            raise InfrastructureFailed(
                f"git cannot fetch {redact(address)}:\n{redact(done.stderr).strip()[-1000:]}\n"
                "Check the address and the network. For a private repository, give git a credential helper or ssh key."
            )
        return done.stdout.strip()

    must("init", "--quiet")
    must("remote", "add", "origin", "--", address)
    found = "FETCH_HEAD"
    if git("fetch", "--quiet", "--depth=1", "origin", "--", revision).returncode:
        # No server takes a shortened commit, and some take no commit at all.
        is_commit = re.fullmatch(r"[0-9a-f]{4,64}", revision)
        must(*(("fetch", "--quiet", "--tags", "origin") if is_commit else ("ls-remote", "origin", "HEAD")))
        found = revision
    commit = git("rev-parse", "--verify", "--quiet", f"{found}^{{commit}}").stdout.strip()
    if not commit:
        raise BadInput(f"{redact(address)} has no commit, tag or branch {revision}. Correct the build's `rev`.")
    must("checkout", "--quiet", "--detach", commit)
    if (folder / ".gitmodules").exists():
        must("submodule", "--quiet", "update", "--init", "--recursive")
    return commit


def _git(folder: Path, *words: str) -> subprocess.CompletedProcess[str]:
    environment = {name: value for name, value in os.environ.items() if name not in OTHER_REPOSITORY}
    try:
        return subprocess.run(
            ["git", *(word for setting in SETTINGS for word in ("-c", setting)), *words],
            cwd=folder,
            env=environment | {"GIT_TERMINAL_PROMPT": "0", "GIT_LFS_SKIP_SMUDGE": "1"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            check=False,
        )
    except FileNotFoundError:
        raise InfrastructureFailed("A build comes from git, which is not installed. Install git.") from None
