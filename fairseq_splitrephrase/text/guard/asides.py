"""Cuts that take out an aside: a relative clause, an apposition or a participle, between commas."""

from collections.abc import Sequence
from itertools import pairwise

from . import grammar
from .cut import Cut
from .grammar import after_adverbs, finite_verbs, main_verb
from .phrases import MIN_TOKENS, commas_in, is_clause, is_participle, phrase_before, subject_in
from .tokens import Token

_REFERS_TO_NOTHING = grammar.word_set("no any every each few neither none all")
_ADVERBIAL_NOUNS = grammar.word_set("lot bit little few day week month year decade while same next")
_ROLES = grammar.word_set(
    """author chair chairman chairwoman chief co-founder director editor founder head leader
    manager owner president professor secretary son daughter spokesman spokeswoman"""
)


def cut_aside(tokens: Sequence[Token], comma: int, subject: range | None) -> Cut | None:
    """The aside after a comma. `subject` is given if the comma ends the sentence's subject."""
    first = tokens[comma + 1].text
    about = subject or phrase_before(tokens, comma, is_person=first == "who")
    if not about and first == "which":
        about = range(comma, comma)  # "This" can stand for whatever "which" does
    end = _subject_aside_end(tokens, comma) if subject else _last_aside_end(tokens, comma)
    if about is None or about.stop != comma or not end:
        return None
    if any(token.word in _REFERS_TO_NOTHING for token in tokens[about.start : about.stop]):
        return None
    stop = end - 1 if subject else end
    aside, in_subject = tokens[comma + 1 : stop], subject is not None
    if len(aside) < MIN_TOKENS:
        return None
    if first in ("who", "which") and after_adverbs(aside, 1) in finite_verbs(aside):
        return Cut("relative", comma, end, range(comma + 2, stop), about, first, in_subject)
    if tokens[comma - 1].text[0].isupper() and _is_apposition(aside):
        # "visited Oddby, the pier and the mill" is a list.
        is_list = not subject and any(token.text in ("and", "or") for token in aside)
        if not is_list:
            return Cut("apposition", comma, end, range(comma + 1, stop), about, "", in_subject)
    if subject and is_participle(first, "VBN") and aside[1].word in grammar.PREPOSITIONS:
        return Cut("participle", comma, end, range(comma + 1, stop), about, "ed", True)
    return None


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


def _subject_aside_end(tokens: Sequence[Token], comma: int) -> int | None:
    """After the first comma that a verb follows."""
    for closing in commas_in(tokens[:-1]):
        resumed = [Token("it", 0), *tokens[closing + 1 :]]
        if closing > comma + 1 and after_adverbs(resumed, 1) in finite_verbs(resumed):
            return closing + 1
    return None


def _last_aside_end(tokens: Sequence[Token], comma: int) -> int | None:
    """After a further comma, a phrase may belong to the aside or to the sentence around it."""
    for place in range(comma + 1, len(tokens) - 1):
        if tokens[place].text in (",", ";"):
            rest = tokens[place + 1 :]
            is_name_or_date = rest[0].text[0].isupper() or rest[0].text[0].isdigit()
            if not is_name_or_date or is_clause(rest):
                return None
    return len(tokens)


def _is_apposition(tokens: Sequence[Token]) -> bool:
    first, second = tokens[0], tokens[1]
    opens = (
        first.text in grammar.ARTICLES | _ROLES
        or (first.text, second.text) == ("one", "of")
        or first.word.endswith("'s")
    )
    return opens and second.word not in _ADVERBIAL_NOUNS and main_verb(tokens) is None
