"""A document without some of its sentences, and without holes where they stood."""

import re

from .choice import Outline

_LINE_BREAK = re.compile(r"(?<![ \t])[ \t]*[\r\n][\s>]*")


def closed_up(outline: Outline, texts: list[str | None]) -> str:
    """`texts` has the new text of each sentence, or None if it is deleted."""
    parts: list[str] = []
    gap, paragraph_is_empty = outline.gaps[0], True
    for index, (span, text) in enumerate(zip(outline.sentences, texts, strict=True)):
        after, is_last = outline.gaps[index + 1], index + 1 == len(texts)
        paragraph_is_empty |= bool(span.opens)
        if text is not None:
            parts += gap, text
            gap, paragraph_is_empty = after, False
        elif not is_last and not outline.sentences[index + 1].opens:
            if not paragraph_is_empty:  # a wrapped line should not grow
                breaks = _LINE_BREAK.findall(gap + span.text + after)
                gap = breaks[0] if breaks else gap
        elif paragraph_is_empty:
            gap = _without_paragraph(gap, after, is_first=not parts, is_last=is_last)
        else:
            gap = after
    return "".join(parts) + gap


def _without_paragraph(before: str, after: str, *, is_first: bool, is_last: bool) -> str:
    above, below = before.rstrip(), after.lstrip()
    space_above, space_below = before[len(above) :], after[: len(after) - len(below)]
    lines_above, lines_below = space_above.rstrip(" \t"), space_below.rstrip(" \t")
    if is_first and not above:
        lines = lines_above
    elif is_last and not below:
        lines = lines_below
    else:
        lines = max(lines_above, lines_below, key=lambda space: space.count("\n"))
    return above + lines + space_below[len(lines_below) :] + below
