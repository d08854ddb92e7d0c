"""Closing phrases that comment on what came before. "This" can stand for whatever that is."""

from collections.abc import Sequence
from itertools import pairwise

from . import grammar
from .cut import Cut
from .grammar import word_set
from .phrases import (
    MIN_TOKENS,
    commas_in,
    has_joined_participle,
    is_apposition,
    is_participle,
    may_be_in_list,
)
from .tokens import Token, texts
from .verbs import main_verb

# The words that open a comment, and how many of them its new verb replaces.
_OPENERS = {
    "including": 1,
    "such as": 2,
    "compared with": 1,
    "compared to": 1,
    "followed by": 0,
    "up from": 0,
    "down from": 0,
    "equivalent to": 0,
}
_RESULTS = word_set(
    """allowing bringing causing creating enabling forcing leading leaving making posing prompting
    raising reducing resulting sparking triggering"""
)
_STARTS_A_PHRASE = grammar.PREPOSITIONS | grammar.SUBORDINATORS | {"but", "so", "not", "to"}


def cut_comment(tokens: Sequence[Token], comma: int, verb: int) -> Cut | None:
    """The comment after a comma, in a clause whose main verb is at `verb`."""
    rest = tokens[comma + 1 :]
    if len(rest) < MIN_TOKENS or not _is_one_phrase(rest):
        return None
    first = rest[0].text

    def cut(skipped: int, joint: str) -> Cut:
        return Cut(
            "comment", comma, len(tokens), range(comma + 1 + skipped, len(tokens)), None, joint
        )

    for opener in (first, f"{first} {rest[1].text}"):
        if opener in _OPENERS and len(rest) - _OPENERS[opener] >= MIN_TOKENS:
            # With one comma, what follows "and" may be outside: "books, including maps, and toys".
            is_outer = [rest[place + 1].text for place in commas_in(rest[:-1])] == ["and"]
            if is_outer or first == "including" and rest[1].word in _STARTS_A_PHRASE:
                return None
            return cut(_OPENERS[opener], first if _OPENERS[opener] else "")
    if may_be_in_list(tokens, comma, verb):
        return None
    follows_participle = any(is_participle(token.text, "VBG") for token in tokens[verb:comma][1:3])
    lists_participles = follows_participle and commas_in(rest) or has_joined_participle(rest)
    if first in _RESULTS and not lists_participles:
        return cut(0, "ing")
    is_list = not {",", "and", "or"}.isdisjoint(texts(rest))
    return cut(0, "") if first in ("a", "an") and is_apposition(rest) and not is_list else None


def _is_one_phrase(tokens: Sequence[Token]) -> bool:
    """Its commas part the items of a list, and nothing of the outer sentence resumes."""
    resumes = any(
        token.text in (";", ":")
        or token.text == ","
        and (
            following.word in _STARTS_A_PHRASE
            or grammar.is_adverb(following.word)
            or is_participle(following.text, "VBG")
        )
        for token, following in pairwise(tokens)
    )
    return not resumes and main_verb(tokens) is None
