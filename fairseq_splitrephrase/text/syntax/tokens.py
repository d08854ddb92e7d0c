"""Words and punctuation marks, with their places in the sentence."""

import re
import unicodedata
from dataclasses import dataclass

CODE = r"(?<!`)(?P<ticks>`+)(?!`)(?!(?<=``)\ ).+?(?<!`)(?P=ticks)(?!`)"
TAG = r"</?[A-Za-z][^<>]*>"
_CLITIC = r"['’](?:s|re|ve|ll|d|m)\b"
_TOKEN = re.compile(
    rf"""
      {CODE} | {TAG}
    | !?\[[^\[\]]*\]\([^()\s]*\)                        # a Markdown link
    | \w+://\S*[\w/]
    | -[LR][RSC]B- | `` | '' | --+ | \.\.\. | \*+ | ~~
    | (?:[A-Za-z]\.){{2,}}(?=.) | [A-Z][a-z]{{0,3}}\.(?=,|\ .)  # U.S. and Dr., but not a last stop
    | \w+?(?=n['’]t\b) | n['’]t\b | {_CLITIC}
    | \w+(?:(?:[-./@+&]|(?<=\d)[,:–](?=\d)|(?!{_CLITIC})['’])\w+)*
    | \S
    """,
    re.VERBOSE,
)
_PLAIN_MARKS = {
    **dict.fromkeys(("“", "”", "``", "''"), '"'),
    **dict.fromkeys(("—", "--"), "–"),
    "-lrb-": "(",
    "-rrb-": ")",
}


@dataclass(frozen=True)
class Token:
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def word(self) -> str:
        """The same for every case, and every way of typing a mark."""
        word = unicodedata.normalize("NFKC", self.text).casefold().replace("’", "'")
        return _PLAIN_MARKS.get(word, word)


def tokens_of(sentence: str) -> list[Token]:
    """A piece of code, a link or an address is one token."""
    return [Token(found[0], found.start()) for found in _TOKEN.finditer(sentence)]
