import pytest
from hypothesis import given
from hypothesis import strategies as st

from torchkiln.core.redact import redact


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("https://me:secret@mirror.example/simple", "https://***@mirror.example/simple"),
        ("git+https://secret@git.example/repo@v0.5", "git+https://***@git.example/repo@v0.5"),
        ("https://me:sec/ret@mirror.example/simple", "https://***@mirror.example/simple"),
        ("https://me:12/34@mirror.example/simple", "https://***@mirror.example/simple"),
        ("`repository` is 'me:secret@ghcr.io/a'", "`repository` is '***@ghcr.io/a'"),
        ("secret@git.example:org/repo", "***@git.example:org/repo"),
        ("https://mirror.example/t/secret/conda-forge", "https://mirror.example/t/***/conda-forge"),
        ("(https://files.example/a.whl?token=secret) failed", "(https://files.example/a.whl?***) failed"),
    ],
)
def test_secrets_are_hidden(text, shown):
    assert redact(text) == shown


@pytest.mark.parametrize(
    "text",
    [
        "https://git.example/repo@v0.5",
        "https://git.example:8443/repo@v0.5",
        "http://[::1]:8443/repo@v0.5",
        "git@git.example:org/repo",
        f"debian:12@sha256:{'a' * 64}",
        "numpy @ file:///tmp/numpy",
        "root@f00d:/workspace# pip list",
    ],
)
def test_text_with_no_secret_is_left_alone(text):
    assert redact(text) == text


@given(st.text("abcXYZ019/#?@:%!&=", max_size=20))
def test_no_password_without_a_space_shows(password):
    assert redact(f"GET https://me:{password}@mirror.example/simple/") == "GET https://***@mirror.example/simple/"
