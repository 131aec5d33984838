"""Reads a hand-written file, whichever editor or shell saved it."""

import re
from pathlib import Path

from torchkiln.core.text import decode_text

MAX_BYTES = 1_000_000

# Invisible characters that come along with text copied from a web page or a word processor.
_INVISIBLE = {0xA0: " ", 0x202F: " ", 0x200B: None, 0xFEFF: None}


class Unreadable(Exception):
    """Says why, in words that follow the file's name."""


def read_text(path: Path) -> str:
    """The text with LF line ends. Bytes that are not UTF-8 become U+FFFD: harmless in a comment, refused elsewhere."""
    try:
        with path.open("rb") as stream:
            content = stream.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise Unreadable("does not exist") from None
    except OSError as error:
        raise Unreadable(f"cannot be read ({error.strerror})") from None
    if len(content) > MAX_BYTES:
        raise Unreadable(f"is larger than the limit of {MAX_BYTES // 1_000_000} MB")
    text = decode_text(content)
    if "\0" in text:
        raise Unreadable("is not a text file")
    return re.sub(r"\r+\n?", "\n", text.translate(_INVISIBLE).removesuffix("\x1a"))
