"""Cuts at participles that open or close a sentence. Each gets a tense."""

from collections.abc import Sequence
from itertools import pairwise

from . import grammar
from .cut import Cut
from .phrases import (
    MIN_TOKENS,
    commas_in,
    has_joined_participle,
    is_participle,
    may_be_in_list,
    subject_in,
)
from .tokens import Token
from .verbs import finite_verbs, main_verb

_AFTER_A_VERB = grammar.DETERMINERS | grammar.PREPOSITIONS - {"of"} | {"that", "it", "them"}
_REPORTS = grammar.word_set("saying adding arguing claiming warning insisting noting")
_LONGEST_SUBJECT = 8


def cut_opening_participle(tokens: Sequence[Token]) -> Cut | None:
    """`Founded in 1921, the band ...`"""
    if not is_participle(tokens[0].word, "VBN") or tokens[1].word not in grammar.PREPOSITIONS:
        return None
    for comma, following in pairwise([*commas_in(tokens), len(tokens)]):
        if verb := main_verb(tokens[comma + 1 : following]):
            subject = subject_in(tokens, list(range(comma + 1, comma + 1 + verb)))
            if subject and subject.start == comma + 1 and comma >= MIN_TOKENS:
                return Cut("participle", 0, comma + 1, range(comma), subject, "ed", True)
            break
    return None


def cut_closing_participle(
    tokens: Sequence[Token], comma: int, verb: int, subject: range | None
) -> Cut | None:
    """`..., flooding the town`, or with a subject of its own, `..., with Bo taking the lead`."""
    rest = tokens[comma + 1 :]
    if len(rest) < MIN_TOKENS:
        return None
    is_report = rest[0].text in _REPORTS and rest[1].text != ","
    if commas_in(rest) or main_verb(rest) and not is_report:
        return None
    if rest[0].text == "with":
        return _cut_absolute(tokens, comma)
    in_list = may_be_in_list(tokens, comma, verb)
    if not subject or not is_participle(rest[0].text, "VBG") or in_list:
        return None
    if has_joined_participle(rest) or rest[0].text in ("being", "having"):
        return None
    return Cut("participle", comma, len(tokens), range(comma + 1, len(tokens)), subject, "ing")


def _cut_absolute(tokens: Sequence[Token], comma: int) -> Cut | None:
    first = comma + 2
    for place in range(first + 1, min(first + _LONGEST_SUBJECT + 1, len(tokens) - 1)):
        if not is_participle(tokens[place].text, "VBG"):
            continue
        # "with steel roofing sheets" has no verb, so both neighbours must fit one.
        previous, following = tokens[place - 1].text, tokens[place + 1].word
        after_noun = not previous.islower() or grammar.can_be_noun(previous)
        is_verb = after_noun and (following in _AFTER_A_VERB or following[0].isdigit())
        subject, body = range(first, place), range(place, len(tokens))
        if is_verb and previous not in _AFTER_A_VERB and not finite_verbs(tokens[first:place]):
            is_alone = not has_joined_participle(tokens[place:])
            return Cut("absolute", comma, len(tokens), body, subject, "ing") if is_alone else None
        break
    return None
