"""A sentence as tokens. All within quotes, brackets, dashes or markup is one, and is never cut."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

_BRACKETS = {"(": ")", "[": "]", "{": "}", "-LRB-": "-RRB-", "-LSB-": "-RSB-"}
_QUOTES = {"“": "”", "‘": "’", "«": "»", "„": "“", "``": "''"}
_CLOSERS = {**_BRACKETS, **_QUOTES}
_MARK = re.compile(
    r"""
      (?P<whole>(?<!`)(?P<ticks>`+)(?!`)(?!(?<=``)\ ).+?(?<!`)(?P=ticks)(?!`) | </?[A-Za-z][^<>]*>)
    | -[LR][RS]B- | `` | '' | [()\[\]{}“”‘«»„"]
    | (?<![^\s(\[“"])(?P<opens>'(?!(?:s|re|ve|ll|d|m|em|n|\d+s?)\b)|\*{1,3}|_{1,3}|~~)(?=\S)
    | (?<=\S)(?P<closes>['’]|\*{1,3}|_{1,3}|~~)(?!\w)
    """,
    re.VERBOSE,
)
_DASH = re.compile(r"(?<=\D )(?:–|--)(?= )|—")
_JOINING_DASH = re.compile(r" ?(?:but|and|so|yet|which|including|an?) ")
STOP_IN_QUOTES = re.compile(r"""[.!?]["'”’]+$""")
_CHUNK = re.compile(r"\S+")
_PUNCTUATION = ",;:"


@dataclass(frozen=True)
class Token:
    text: str
    start: int

    @property
    def word(self) -> str:
        return self.text.casefold().replace("’", "'")

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def tokens_of(sentence: str) -> list[Token]:
    """Split at spaces, with `,` `;` `:` and the closing `.` `!` `?` as tokens of their own."""
    spans = _enclosed_spans(sentence)
    dashes = [d for d in _DASH.finditer(sentence) if not any(a <= d.start() < b for a, b in spans)]
    masked, tokens = list(sentence), []
    if len(dashes) % 2 and _JOINING_DASH.match(sentence, dashes[-1].end()):
        start, end = dashes.pop().span()  # in "it is old – but it is safe", a comma's equal
        masked[start:end] = " " * (end - start)
        tokens.append(Token(",", start))
    for opening, closing in zip_longest(dashes[::2], dashes[1::2]):
        spans.append((opening.start(), closing.end() if closing else len(sentence.rstrip(". "))))
    for start, end in spans:
        masked[start:end] = "x" * (end - start)
    chunks = list(_CHUNK.finditer("".join(masked)))
    for chunk in chunks:
        marks = _PUNCTUATION + ".!?" * (chunk is chunks[-1])
        end = chunk.start() + len(chunk[0].rstrip(marks))
        for first, last in ((chunk.start(), end), (end, chunk.end())):
            if first < last:
                tokens.append(Token(sentence[first:last], first))
    return sorted(tokens, key=lambda token: token.start)


def _enclosed_spans(sentence: str) -> list[tuple[int, int]]:
    """A mark with no partner encloses all on its open side: this may be half a quotation."""
    spans = []
    pending: list[tuple[str, int]] = []  # the closer that is awaited, and where it was opened
    for mark in _MARK.finditer(sentence):
        text, awaited = mark[0], [closer for closer, _ in pending]
        if mark["whole"]:
            spans.append(mark.span())
        elif text in awaited and not mark["opens"]:
            place = len(awaited) - 1 - awaited[::-1].index(text)
            spans.append((pending[place][1], mark.end()))
            del pending[place:]
        elif text in _CLOSERS or mark["opens"] or text == "''":
            pending.append((_CLOSERS.get(text, text), mark.start()))
        elif text == '"' and sentence[mark.end() : mark.end() + 1].strip(",.;:") != "":
            pending.append((text, mark.start()))
        elif not mark["closes"]:  # which, left alone, is an apostrophe or a footnote's star
            spans.append((0, mark.end()))
    return spans + [(start, len(sentence)) for _, start in pending[:1]]


def texts(tokens: Sequence[Token]) -> list[str]:
    return [token.text for token in tokens]
