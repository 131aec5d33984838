"""The real cosign signs as a workflow, against a certificate authority on loopback."""

import pytest
from support.sigstore import Sigstore
from support.tiny import CPU_ID

from torchkiln.core.errors import BadInput
from torchkiln.core.references import parse_repository
from torchkiln.publishing.signing import Workflows
from torchkiln.publishing.trust import choose_trust

pytestmark = pytest.mark.quick


@pytest.fixture
def sigstore(tmp_path, tiny, monkeypatch):
    with Sigstore(tmp_path) as running:
        running.workflow, running.caller = "Lab/images/.github/workflows/image.yml@refs/heads/main", "Lab/images"
        job = {"GITHUB_ACTIONS": "true", "GITHUB_REPOSITORY": "Lab/images"}
        for name, value in {**running.environment(), **job}.items():
            monkeypatch.setenv(name, value)
        tiny.passed(CPU_ID)
        yield running


def test_a_workflow_signs_with_no_key(tiny, repository, sigstore, home):
    assert "is published" in tiny.ok("publish", CPU_ID, "--repository", repository)
    assert "was already published" in tiny.ok("publish", CPU_ID, "--repository", repository)
    assert not (home / "config/torchkiln").exists()
    expected = {"Lab/images": 0, "Lab/images@main": 0, "Lab/images@mai": 1, "Lab/image": 1, "Lab/im.ges": 1}
    assert {who: tiny.run("verify", f"{repository}:{CPU_ID}", "--github", who)[0] for who in expected} == expected


@pytest.mark.parametrize(
    "change",
    [
        {"caller": "foreign/calls-our-workflow"},
        {"workflow": "Lab/images/.github/workflows/image.yml@refs/pull/1/merge"},
        {"issuer": "https://issuer.example"},
    ],
    ids=lambda change: next(iter(change)),
)
def test_a_certificate_for_someone_else_earns_no_tag(tiny, repository, sigstore, oras, change):
    vars(sigstore).update(change)
    code, _, err = tiny.run("publish", CPU_ID, "--repository", repository)
    assert code == 1
    assert "no signature by GitHub Actions in Lab/images" in err
    assert CPU_ID not in oras("repo", "tags", repository)


def test_on_ghcr_the_owners_workflows_count_by_default(home):
    trust = choose_trust(parse_repository("ghcr.io/lab/detectron2"), key=None, github=None)
    assert trust.candidates("Lab/images") == [Workflows("Lab/images")]
    assert [trust.candidates(claim) for claim in ("lab-2/images", "lab/a b", "")] == [[], [], []]
    with pytest.raises(BadInput):
        choose_trust(parse_repository("registry.example/lab/detectron2"), key=None, github=None)
