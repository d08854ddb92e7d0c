"""Quotations, brackets, emphasis and dashes. No cut falls inside them."""

import re
from itertools import zip_longest

from ..syntax.tokens import CODE, TAG

STOP_IN_QUOTES = re.compile(r"""[.!?](?:["'”’]+| '')$""")
_BRACKETS = {"(": ")", "[": "]", "{": "}", "-LRB-": "-RRB-", "-LSB-": "-RSB-"}
_QUOTES = {"“": "”", "‘": "’", "«": "»", "„": "“", "``": "''"}
_CLOSERS = {**_BRACKETS, **_QUOTES}
_MARK = re.compile(
    rf"""
      (?P<whole>{CODE} | {TAG})
    | -[LR][RS]B- | `` | '' | [()\[\]{{}}“”‘«»„"]
    | (?<![^\s(\[“"])(?P<opens>'(?!(?:s|re|ve|ll|d|m|em|n|\d+s?)\b)|\*{{1,3}}|_{{1,3}}|~~)(?=\S)
    | (?<=\S)(?P<closes>['’]|\*{{1,3}}|_{{1,3}}|~~)(?!\w)
    """,
    re.VERBOSE,
)
# A colon, like a dash with no partner, opens something that lasts to the end of the sentence.
_DASH = re.compile(r"(?<=\D )(?:–|--?)(?= )|—")
_COLON = re.compile(r":(?= )")


def enclosures(sentence: str) -> list[range]:
    """The characters of each. A dash or colon that nothing closes stands before its range."""
    spans = marked_spans(sentence)

    def unenclosed(pattern: re.Pattern[str]) -> list[re.Match[str]]:
        return [m for m in pattern.finditer(sentence) if not any(m.start() in s for s in spans)]

    dashes, to_the_end = unenclosed(_DASH), unenclosed(_COLON)
    for opening, closing in zip_longest(dashes[::2], dashes[1::2]):
        if closing:
            spans.append(range(opening.start(), closing.end()))
        else:
            to_the_end.append(opening)
    return spans + [range(mark.end(), len(sentence)) for mark in to_the_end]


def marked_spans(sentence: str) -> list[range]:
    """A mark with no partner encloses all on its open side: this may be half a quotation."""
    spans = []
    pending: list[tuple[str, int]] = []  # the closer that is awaited, and where it was opened
    for mark in _MARK.finditer(sentence):
        text, awaited = mark[0], [closer for closer, _ in pending]
        if mark["whole"]:
            spans.append(range(*mark.span()))
        elif text in awaited and not mark["opens"]:
            place = len(awaited) - 1 - awaited[::-1].index(text)
            spans.append(range(pending[place][1], mark.end()))
            del pending[place:]
        elif text in _CLOSERS or mark["opens"] or text == "''":
            pending.append((_CLOSERS.get(text, text), mark.start()))
        elif text == '"' and sentence[mark.end() : mark.end() + 1].strip(",.;:") != "":
            pending.append((text, mark.start()))
        elif not mark["closes"]:  # which, left alone, is an apostrophe or a footnote's star
            spans.append(range(mark.end()))
    return spans + [range(start, len(sentence)) for _, start in pending[:1]]
