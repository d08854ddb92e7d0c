"""Where the sentences of a document are. Plain text is read as Markdown, which it mostly is."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import accumulate, pairwise
from typing import Literal

from markdown_it import MarkdownIt

from .files import composed, tidied
from .sentences import sentence_spans
from .words import FUNCTION_WORDS

_MARKDOWN = MarkdownIt("commonmark").enable("table").disable("inline")
_CHUNK_LINES = 200
_QUOTE_MARKS = re.compile(r"[\s>]*")
_LIST_MARKS = re.compile(r"[\s>]*(?:(?:[-*+•]|\d{1,9}[.)])\s[\s>]*)*(?:\[[ xX]\]\s+)?")
_MAX_HEADING_CHARACTERS = 50
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_GAP = re.compile(r"((?:\s*[\r\n][\s>]*)|\s+)")


@dataclass(frozen=True)
class Span:
    """A stretch of the input. Put end to end, the spans' `text` is the input."""

    text: str
    sentence: str | None = None  # composed, with single spaces; None for layout, code and headings
    opens: Literal["", "paragraph", "item"] = ""  # an item has a list's or a quotation's mark

    def spelt_alike(self, sentences: list[str]) -> list[str]:
        """With accents as separate characters, if that is how the span has them."""
        if self.text == unicodedata.normalize("NFD", self.text) != composed(self.text):
            return [unicodedata.normalize("NFD", sentence) for sentence in sentences]
        return sentences

    def rewritten(self, sentences: Iterable[str]) -> str:
        """The sentences on the span's lines: a word that began a line, or followed an unusual
        space, still does."""
        parts = _GAP.split(self.text)
        words, gaps = parts[::2], parts[1::2]
        new = " ".join(sentences).split()
        new_gaps = [" "] * len(new)
        old_keys, new_keys = ([word.strip(",.;").casefold() for word in ws] for ws in (words, new))
        for old, start, size in SequenceMatcher(
            None, old_keys, new_keys, False
        ).get_matching_blocks():
            for offset in range(size):
                if old + offset:
                    new_gaps[start + offset] = gaps[old + offset - 1]
        return new[0] + "".join(gap + word for gap, word in zip(new_gaps[1:], new[1:], strict=True))


def lines_of(text: str) -> list[str]:
    """With their ends. str.splitlines would also break at form feeds and U+2028."""
    return _LINE.findall(text)


def line_spans(lines: Iterable[str]) -> Iterator[Span]:
    """Each line is one sentence."""
    for line in lines:
        text = line.rstrip("\r\n")
        yield Span(text, tidied(text))
        yield Span(line[len(text) :])


def prose_spans(lines: Iterable[str]) -> Iterator[Span]:
    """Reads a few hundred lines at a time. Their last block may go on, so it waits for more."""
    waiting: list[str] = []
    enough = _CHUNK_LINES
    for line in lines:
        waiting.append(line)
        if len(waiting) >= enough:
            paragraphs, last_block = _paragraphs(waiting)
            yield from _spans(waiting[:last_block], [p for p in paragraphs if p.stop <= last_block])
            waiting = waiting[last_block:]
            enough = max(_CHUNK_LINES, 2 * len(waiting))  # so one huge block is not quadratic
    yield from _spans(waiting, _paragraphs(waiting)[0])


def paragraphs_in(spans: Iterable[Span]) -> list[list[str]]:
    """The sentences of each paragraph."""
    paragraphs: list[list[str]] = []
    for span in spans:
        if span.sentence is not None:
            if span.opens or not paragraphs:
                paragraphs.append([])
            paragraphs[-1].append(span.sentence)
    return paragraphs


def _paragraphs(lines: list[str]) -> tuple[list[range], int]:
    """The lines of each paragraph, and the line at which the last top-level block starts."""
    blocks = [(t, range(*t.map)) for t in _MARKDOWN.parse("".join(lines)) if t.map]
    starts = [span.start for token, span in blocks if token.level == 0]
    paragraphs = [span for token, span in blocks if token.type == "paragraph_open"]
    return paragraphs, max(starts, default=len(lines))


def _spans(lines: list[str], paragraphs: list[range]) -> Iterator[Span]:
    text = "".join(lines)
    offsets = [0, *accumulate(map(len, lines))]
    done = 0
    for paragraph in paragraphs:
        breaks = [n for n in paragraph[1:] if _is_hard_break(lines[n - 1], lines[n])]
        for first, last in pairwise([paragraph.start, *breaks, paragraph.stop]):
            # Spaces in place of marks and line ends keep every offset true.
            plain = "".join(_blanked(lines[n], is_first=n == first) for n in range(first, last))
            is_item = plain[: len(lines[first])].split() != lines[first].split()
            opens: Literal["", "paragraph", "item"] = "item" if is_item else "paragraph"
            for start, end in sentence_spans(plain):
                yield Span(text[done : offsets[first] + start])
                done = offsets[first] + end
                sentence = tidied(plain[start:end])
                yield Span(text[offsets[first] + start : done], sentence, opens)
                opens = ""
    yield Span(text[done:])


def _blanked(line: str, *, is_first: bool) -> str:
    words = (_LIST_MARKS if is_first else _QUOTE_MARKS).sub("", line, count=1)
    return words.rjust(len(line)).replace("\r", " ").replace("\n", " ")


def _is_hard_break(line: str, following: str) -> bool:
    """As opposed to wrapping: a Markdown line break, a bullet, or a heading above its text."""
    line, following = line.rstrip("\r\n"), following.lstrip("> \t")
    if line.endswith(("  ", "\\")) or following.startswith("•"):
        return True
    last_word = "".join(line.split()[-1:])
    goes_on = last_word in FUNCTION_WORDS or last_word.endswith(",") or following[:1].islower()
    return not goes_on and len(line) < _MAX_HEADING_CHARACTERS and following[:1].isupper()
