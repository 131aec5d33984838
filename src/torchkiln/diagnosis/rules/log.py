"""Finds phrases in a log, however it was wrapped, quoted or capitalised."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate

# Phrases are searched for in a copy of the text without these characters. Each character is one byte there.
_IGNORED = b" \t\r\n'\"`\\*"
_BLOCK = 512
_HITS_AT_EACH_END = 12
_NEAR = 600
_TRACEBACK = 6000

# IPython and rich print the source round each frame, and with it errors that were never raised.
# People paste their own handlers too.
_QUOTED_SOURCE = (
    r"\d{1,5} [ |]*(?:raise |f?[\"']|#(?! *error)|warn|assert |print\(|if |msg\b)|(?:el)?if .*:$|except\b.*:$|print\("
)
_FRAME = r'File "?[^\n"]{1,400}\.py"?(?:, line |:)\d+[^\n]{0,120}|[^\n ]{1,400}\.py(?::\d+|\]\(\S*\))? in [^\n]{1,120}'
_EXCEPTION = re.compile(r"\n[ \t]*+((?:\w++\.)*+(?:_?[A-Z]\w*(?:Error|Exception)|Exception))(?::[^\n]*+|(?=\n))")


def plain_path(text: str) -> str:
    """With / between folders, and with an egg's package as if pip had installed it."""
    return re.sub(r"(?<=-packages/)[^/]+\.egg/", "", text.replace("\\", "/"))


def _squashed(text: str) -> bytes:
    return text.encode("ascii", "replace").lower().translate(None, _IGNORED)


_needle = cache(_squashed)  # only for phrases, of which there are few


class Log:
    def __init__(self, text: str) -> None:
        self.text = f"\n{text}\n"
        blocks = [_squashed(self.text[start : start + _BLOCK]) for start in range(0, len(self.text), _BLOCK)]
        self._squashed = b"".join(blocks)
        self._block_starts = [0, *accumulate(map(len, blocks))]
        self._mentioned: dict[str, bool] = {}
        self._found: dict[str, list[Hit]] = {}

    def mentions(self, *phrases: str) -> bool:
        for phrase in phrases:
            if phrase not in self._mentioned:
                self._mentioned[phrase] = _needle(phrase) in self._squashed
        return any(self._mentioned[phrase] for phrase in phrases)

    def find(self, phrase: str) -> list["Hit"]:
        """The first and the last few places where a phrase stands. A log repeats itself in between."""
        if phrase not in self._found:
            self._found[phrase] = list(self._search(phrase)) if _needle(phrase) in self._squashed else []
        return self._found[phrase]

    def _search(self, phrase: str) -> Iterator["Hit"]:
        needle = _needle(phrase)
        places: list[int] = []
        low, high = 0, len(self._squashed)
        while len(places) < _HITS_AT_EACH_END and (place := self._squashed.find(needle, low)) >= 0:
            places.append(place)
            low = place + len(needle)
        while (
            _HITS_AT_EACH_END <= len(places) < 2 * _HITS_AT_EACH_END
            and (high := self._squashed.rfind(needle, low, high)) >= 0
        ):
            places.append(high)
        for place in sorted(places):
            hit = Hit(self, self._in_text(place), self._in_text(place + len(needle) - 1) + 1)
            if not re.match(_QUOTED_SOURCE, hit.line):
                yield hit

    @cached_property
    def exception(self) -> "Hit | None":
        """The last exception that the log reports."""
        last = None
        for last in _EXCEPTION.finditer(self.text):  # noqa: B007
            pass
        return Hit(self, last.start(1), last.end(1)) if last else None

    def exception_at(self, start: int) -> "Hit | None":
        """The exception that the line from `start` reports, if it reports one."""
        found = _EXCEPTION.match(self.text, start - 1) if start else None
        return Hit(self, *found.span(1)) if found else None

    def _in_text(self, place: int) -> int:
        block = bisect_right(self._block_starts, place) - 1
        left = place - self._block_starts[block]
        piece = self.text[block * _BLOCK : (block + 1) * _BLOCK].encode("ascii", "replace")
        return block * _BLOCK + [index for index, byte in enumerate(piece) if byte not in _IGNORED][left]


@dataclass(frozen=True)
class Hit:
    """One place where a phrase stands."""

    log: Log
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.log.text[self.start : self.end]

    @property
    def before(self) -> str:
        return self.log.text[max(0, self.start - _NEAR) : self.start]

    @property
    def after(self) -> str:
        return self.log.text[self.end : self.end + _NEAR]

    @property
    def lead(self) -> str:
        """What precedes the phrase on its line."""
        return self.before.rpartition("\n")[2]

    @property
    def rest(self) -> str:
        """What follows the phrase on its line."""
        return self.after.partition("\n")[0]

    @cached_property
    def line(self) -> str:
        """The line that holds the phrase, joined with the next where the phrase was wrapped."""
        return " ".join(f"{self.lead}{self.text[:_NEAR]}{self.rest}".strip().splitlines())

    @property
    def traceback(self) -> str:
        """The frames that led here, with / between folders."""
        above = self.log.text[max(0, self.start - _TRACEBACK) : self.start]
        return above.rpartition("most recent call last")[2].replace("\\", "/")

    @cached_property
    def frame(self) -> str:
        """The line of the innermost frame, if the phrase ends a traceback."""
        lines = self.log.text[max(0, self.start - 2 * _NEAR) : self.start].split("\n")[-12:-1]
        frames = [line for line in lines if ".py" in line and re.search(_FRAME, line[:_NEAR])]
        telling = [line for line in frames if not re.search(r"numpy.__init__|importlib|in __getattr__", line)]
        return "".join((telling or frames)[-1:])

    @property
    def plain_frame(self) -> str:
        return plain_path(self.frame)

    @property
    def is_warning(self) -> bool:
        return bool(re.search(r"Warning|WARNING|\bwarn\(", self.lead))

    @cached_property
    def words_before(self) -> str:
        """What precedes the phrase, with no quotes and with one space for each gap, so that wrapping does not show."""
        return _words(self.before[-_NEAR // 2 :])

    @cached_property
    def words_after(self) -> str:
        return _words(self.after)

    @property
    def continues_a_word(self) -> bool:
        return bool(re.search(r"(?<!\\)[A-Za-z0-9]\Z", self.before[-2:]))

    @property
    def word_goes_on(self) -> bool:
        return bool(re.match(r"[A-Za-z0-9]", self.after))

    def is_beside(self, other: "Hit") -> bool:
        """Whether the two are parts of one message: close together, on one line."""
        gap = slice(min(self.end, other.end), max(self.start, other.start))
        return gap.stop - gap.start < _NEAR // 2 and "\n" not in self.log.text[gap]


def _words(text: str) -> str:
    # Where line ends were lost, only its closing quote parts a name from the next message.
    text = re.sub(r"(?<=\w)['\"](?=[A-Z][a-z])", " ", text)
    return re.sub(r"\s+", " ", re.sub(r"\\*['\"`]", "", text))
