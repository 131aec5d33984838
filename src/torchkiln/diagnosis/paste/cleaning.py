"""Removes the colours, line prefixes and markup that terminals, loggers and web pages add to text.

Every pattern starts at a literal or a line's start, and is bounded or possessive, so the time stays linear.
"""

import re
from collections import Counter

from torchkiln.core.errors import BadInput

MAX_LINES = 3_000_000
_LONG_LOG = 1_000_000  # characters
_REPEATS_AT_EACH_END = 100

_COLOUR = re.compile(r"\x1b(?:\[[0-9;?]{0,40}[ -/]?[@-~]|\][^\x07\x1b\n]{0,300}(?:\x07|\x1b\\)|\([A-B])")
# The same codes once the escape character has been spelt out or lost.
_WRITTEN_OUT_ESCAPES = ("\\u001b[", "\\x1b[", "\\033[", "\\e[", "^[[", "\u241b[", "\ufffd[", "\u2190[", "ESC[")
_BARE_COLOUR = re.compile(r"\[\d{1,2}(?:;\d{1,3}){0,5}m")
_PLAIN = {
    "\r\n": "\n",
    "\r": "\n",
    "\u2028": "\n",
    "\x0c": "\n",
    "\ufeff": "",
    "\u200b": "",
    "\xa0": " ",
    "\xb4": "'",  # an accent, typed for a quote
    "\ufffd": " ",  # a byte that is not UTF-8: often a curly quote or a no-break space from Windows
    "\u202f": " ",
    "\u3000": " ",
    "\t": " ",
    "\uff1a": ":",
    "\u2018": "'",
    "\u2019": "'",
    "\u201c": '"',
    "\u201d": '"',
    "\u2502": "|",
    "&nbsp;": " ",
    "&lt;": "<",
    "&gt;": ">",
    "&quot;": '"',
    "&#39;": "'",
    "&#x27;": "'",
    "&amp;": "&",
    "<br>": "\n",
    "<br/>": "\n",
    "<br />": "\n",
    "<pre>": "\n",
    "</pre>": "\n",
    "<code>": "",
    "</code>": "",
    "```": "\n",
    "~~~\n": "\n",
    "**": "",
}
# Markdown's, and not the \_C, \_ext or \__init__ of a Windows path.
_ESCAPED_UNDERSCORE = re.compile(r"\\_(?!C\b|ext\b|_|ops\.py|(?:distutils|dynamo|inductor|internal|vendor)\\)")
_JSON_STRING = re.compile(
    r'\n[^\n]*?(?:\\n *File \\"|call last\):?\\n|\\n",|\\n"\}|sys\.platform [^\n]{0,40}\\n)[^\n]*'
)

_TIME = r"\d\d:\d\d:\d\d(?:[.,]\d{1,9})?"
_LEVEL = r"(?:DEBUG|INFO|WARN(?:ING)?|ERROR|CRITICAL|STDERR|STDOUT|stderr|stdout)"
_PREFIXES = (
    r"[>|`]",  # quotes, table borders, inline code
    r"#\d{1,4}(?= )",  # BuildKit's step
    r"(?:\d\.\d{3}|\d\d\.\d\d|\d{3,5}\.\d)(?= |\n)",  # and its clock
    rf"(?:\d{{2,4}}[-/]\d\d(?:[-/]\d{{2,4}})?[T ])?{_TIME}(?:Z|[+-]\d\d:?\d\d)?(?: [-|]| std(?:out|err) [FP])?",
    rf"\[[^\]\n]{{0,30}}?{_TIME}[^\]\n]{{0,60}}\]:?",
    rf"\[(?:rank ?\d+|default\d+|\d+,\d+|{_LEVEL})\](?:<std...>)?:?",
    rf"(?:[\w.]{{1,40}} (?:- )?)?{_LEVEL}(?::[\w.]{{1,40}}:| - | \| |(?<=INFO):? )",
    r"[\w.-]{1,60}[-_]\d{1,3} {1,30}\|",  # docker compose
    r"\(\w{1,40} pid=\d+[^)\n]{0,40}\)",  # Ray
    r'(?:remote|Step #\d+(?: - "[^"\n]{1,40}")?):',
    r"E(?=   )",  # pytest
    r'\{"log":"',
)
_LINE_START = re.compile(r"\n[ \n]*+(?:(?:" + "|".join(_PREFIXES) + r") *+){0,12}+")
_BLANK_LINES = re.compile(r"\n\n+")
# ComfyUI's report and VS Code's debugger put an exception's type on one line, and its message on the next.
_EXCEPTION_IN_TWO_LINES = re.compile(
    r"\n(?:- Exception Type|Exception has occurred): ([\w.]{1,80}) *+\n(?:- Exception Message: )?"
)
_FIRST_ROW = re.compile(r"\n([^\n]{1,120}?)(?:sys\.platform[ :]|PyTorch version: )")


def clean(text: str) -> str:
    """The text with bare, unindented lines and none empty. It starts and ends with a line break."""
    text = "\n" + _without_colour(text.replace("\0", "")) + "\n"
    for written, plain in _PLAIN.items():
        text = text.replace(written, plain)
    text = _ESCAPED_UNDERSCORE.sub("_", text)
    if len(text) > _LONG_LOG:
        text = _thinned(text)
    if "\\n" in text:
        text = _JSON_STRING.sub(_unescaped, text)
    text = _BLANK_LINES.sub("\n", _without_own_prefix(_LINE_START.sub("\n", text)))
    return _EXCEPTION_IN_TWO_LINES.sub(r"\n\1: ", text)


def _thinned(text: str) -> str:
    """Of lines that differ only in their digits, as a training log's do, the first and the last hundred."""
    if text.count("\n") > MAX_LINES:
        raise BadInput(
            f"the text has more than {MAX_LINES:,} lines, which is the most that doctor reads. "
            "Give it the end of the log: tail -n 100000 FILE | torchkiln doctor -"
        )
    shapes = text.encode(errors="replace").translate(None, b"0123456789").split(b"\n")
    total, seen, kept = Counter(shapes), dict.fromkeys(shapes, 0), []
    for line, shape in zip(text.split("\n"), shapes, strict=True):
        count = seen[shape] = seen[shape] + 1
        if count <= _REPEATS_AT_EACH_END or total[shape] - count < _REPEATS_AT_EACH_END:
            kept.append(line)
    return "\n".join(kept)


def _without_colour(text: str) -> str:
    for spelt in _WRITTEN_OUT_ESCAPES:
        text = text.replace(spelt, "\x1b[")
    return _BARE_COLOUR.sub("", _COLOUR.sub("", text))


def _unescaped(line: re.Match[str]) -> str:
    return "\\".join(part.replace("\\n", "\n").replace('\\"', '"') for part in line[0].split("\\\\"))


def _without_own_prefix(text: str) -> str:
    """A logger that is not known here shows its prefix before the first row of a dump."""
    starts = [start for row in ("sys.platform", "PyTorch version: ") if (start := text.find(row)) >= 0]
    found = _FIRST_ROW.match(text, text.rfind("\n", 0, min(starts))) if starts else None
    if found is None:
        return text
    shape = "".join(
        r"\d{1,20}+" if part.isdigit() else re.escape(part) for part in re.split(r"(\d+)", found[1].strip())
    )
    prefix = re.compile(rf"\n{shape} *+")
    return (
        prefix.sub("\n", text)
        if prefix.search(text, found.end())
        else f"{text[: found.end(1)]}\n{text[found.end(1) :]}"
    )
