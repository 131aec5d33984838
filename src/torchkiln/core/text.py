"""Bytes to text, for files that people wrote or saved."""

import json


def decode_text(content: bytes) -> str:
    """Reads UTF-8, UTF-16 and UTF-32, with or without a byte order mark. Any other byte becomes U+FFFD.

    The standard library's detector looks only at the first four bytes. Statistical detectors misread short files.
    """
    return content.decode(json.detect_encoding(content), errors="replace")
