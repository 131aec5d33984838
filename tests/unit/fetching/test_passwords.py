"""Awkward passwords, typed into an address as they are: they log in, and no failure shows them."""

import pytest
from support.mirror import Mirror, closed_port

from torchkiln.core.errors import KilnError
from torchkiln.core.host import Host
from torchkiln.core.redact import with_quoted_login
from torchkiln.fetching.download import Downloads, Wanted
from torchkiln.fetching.mirrors import address
from torchkiln.locking.resolvers.conda import CondaSolver
from torchkiln.smoke import weights

PASSWORDS = ["hun/ter2", "hun#ter2", "hun ter2", "12/hun?ter2", "hun@ter2:x", "hün[ter2]\\"]
pytestmark = pytest.mark.usefixtures("mirror", "host")


def with_login(url, password):
    return url.replace("//", f"//me:{password}@")


def assert_hidden(failure):
    assert "hun" not in str(failure.value)
    assert "ter2" not in str(failure.value)


@pytest.mark.parametrize("password", PASSWORDS)
def test_a_mirrors_password_works_and_is_never_shown(password):
    with Mirror(login=f"me:{password}") as private:
        private.files["/wheels/a"] = b"content"

        def fetch(url, name="a", sha256=None):
            host = Host().with_variable("TORCHKILN_PYTORCH_MIRROR", f"{url}/wheels")
            with Downloads(host) as downloads:
                return downloads.fetch(
                    Wanted(filename=name, sha256=sha256), f"{address(host.settings, 'pytorch')}/{name}"
                )

        right = with_login(private.url, password)
        assert fetch(right).read_bytes() == b"content"
        wrong, gone = with_login(private.url, f"{password}!"), with_login(closed_port(), password)
        for arguments in ([right, "missing"], [right, "a", "0" * 64], [wrong], [gone], [right.removeprefix("http://")]):
            with pytest.raises(KilnError) as failure:
                fetch(*arguments)
            assert_hidden(failure)


@pytest.mark.parametrize("password", PASSWORDS[:3])
def test_nor_by_the_conda_solver_the_checkpoint_or_a_proxy(password, mirror, monkeypatch):
    url = with_login(f"{mirror.url}/nothing", password)
    with pytest.raises(KilnError) as failure:
        CondaSolver(Host().with_variable("TORCHKILN_CONDA_MIRROR", url)).solve(["pip"], glibc="2.36")
    assert_hidden(failure)
    with pytest.raises(KilnError) as failure:
        weights.fetch(Host().with_variable(weights.WEIGHTS_SETTING, url), weights.COCO.weights)
    assert_hidden(failure)
    monkeypatch.setenv("HTTP_PROXY", with_login(closed_port(), password))
    with pytest.raises(KilnError) as failure, Downloads(Host()) as downloads:
        downloads.fetch(Wanted(filename="a", sha256=None), closed_port())
    assert_hidden(failure)


@pytest.mark.parametrize("url", ["https://me:a%2Fb@example.org/", "https://example.org:8443/team@x/simple", "/srv/a@b"])
def test_an_address_that_is_right_stays_as_it_is(url):
    assert with_quoted_login(url) == url
