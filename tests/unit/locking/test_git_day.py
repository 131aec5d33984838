import os
import subprocess

import pytest

from torchkiln.core.settings import read_settings
from torchkiln.locking.git import check_out


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    folder = tmp_path_factory.mktemp("repository")

    def git(*words, day="2020-01-01"):
        env = os.environ | {"GIT_COMMITTER_DATE": f"{day}T23:30:00Z", "GIT_CONFIG_GLOBAL": os.devnull}
        who = ("-c", "user.name=test", "-c", "user.email=test@example.org")
        subprocess.run(["git", *who, *words], cwd=folder, env=env, check=True)

    git("init", "-q", "-b", "main")
    for day in ("2021-01-01", "2022-01-01", "2023-01-01"):
        (folder / "day").write_text(day)
        git("add", ".")
        git("commit", "-qm", day, day=day)
    git("tag", "v3")
    return folder


@pytest.mark.parametrize(
    ("revision", "day", "found"),
    [
        ("main", "2022-01-01", "2022-01-01"),
        ("HEAD", "2021-12-31", "2021-01-01"),
        ("main", None, "2023-01-01"),
        ("main", "2019-01-01", "2023-01-01"),
        ("v3", "2021-06-01", "2023-01-01"),
    ],
)
def test_a_branch_is_taken_as_it_stood_and_a_tag_as_it_is(repository, tmp_path, revision, day, found):
    check_out(read_settings(), repository.as_uri(), revision, tmp_path, day)
    assert (tmp_path / "day").read_text() == found
