"""Cuts that take out an aside: a relative clause, an apposition or a participle, between commas."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from . import grammar
from .cut import Cut
from .grammar import after_adverbs, is_past, verb_lemmas, word_set
from .phrases import MIN_TOKENS, commas_in, is_apposition, is_clause, is_participle, phrase_before
from .tokens import Token, texts
from .verbs import finite_verbs

_REFERS_TO_NOTHING = word_set("no any every each few neither none all")
_SAYS = word_set("said says added adds explained explains warned warns wrote writes argued argues")
_SEEKING = word_set("want need seek look search require request ask lack wait hope call imagine")
_MIN_RESTRICTIVE = 6  # a shorter one is better off where it is


def cut_aside(tokens: Sequence[Token], comma: int, subject: range | None) -> Cut | None:
    """The aside after a comma. `subject` is given if the comma ends the sentence's subject."""
    first = tokens[comma + 1].text
    about = subject or phrase_before(tokens, comma, is_person=first == "who")
    if not about and first == "which":
        about = range(comma, comma)  # "This" can stand for whatever "which" does
    end = _subject_aside_end(tokens, comma) if subject else _last_aside_end(tokens, comma)
    if about is None or about.stop != comma or not end:
        return None
    phrase = tokens[about.start : about.stop]
    if any(token.word in _REFERS_TO_NOTHING for token in phrase):
        return None
    # "The mayor of Oddby, a small town, resigned" has two nouns that the aside could be about.
    is_name = all(token.text.istitle() or token.text in ("of", "the") for token in phrase)
    has_two_nouns = not (grammar.PREPOSITIONS | grammar.COORDINATORS).isdisjoint(texts(phrase))
    if has_two_nouns and not (is_name and first == "who"):
        return None
    return _aside(tokens, comma, end, about, in_subject=subject is not None)


def _aside(
    tokens: Sequence[Token], comma: int, end: int, about: range, *, in_subject: bool
) -> Cut | None:
    stop = end - in_subject
    aside = tokens[comma + 1 : stop]
    if len(aside) < MIN_TOKENS:
        return None
    first = aside[0].text
    if any(a == "and" and b in grammar.RELATIVES for a, b in pairwise(texts(aside))):
        return None  # "which is old and whose roof leaks"
    if first in ("who", "which") and after_adverbs(aside, 1) in finite_verbs(aside):
        return Cut("relative", comma, end, range(comma + 2, stop), about, first, in_subject)
    follows_name = tokens[comma - 1].text[0].isupper()
    if (follows_name or in_subject and first in ("a", "an")) and is_apposition(aside):
        # "visited Oddby, the pier and the mill" is a list.
        is_list = not in_subject and any(token.text in ("and", "or") for token in aside)
        if not is_list or first not in grammar.ARTICLES:
            return Cut("apposition", comma, end, range(comma + 1, stop), about, "", in_subject)
    if in_subject and is_participle(first, "VBN") and aside[1].word in grammar.PREPOSITIONS:
        return Cut("participle", comma, end, range(comma + 1, stop), about, "ed", True)
    return None


def cut_speaker_aside(tokens: Sequence[Token], comma: int) -> Cut | None:
    """`..., said Ada Fenn, a pilot`. These words are the writer's, whatever the speaker said."""
    start = comma
    while start and tokens[start - 1].text.istitle():
        start -= 1
    lead = texts(tokens[max(start - 2, 0) : start])
    is_inverted = len(lead) == 2 and lead[0].rstrip("”\"’'").endswith(",") and lead[1] in _SAYS
    if start == comma or not (is_inverted or lead == ["according", "to"]):
        return None
    if len(tokens) - comma <= MIN_TOKENS or not _last_aside_end(tokens, comma):
        return None
    cut = _aside(tokens, comma, len(tokens), range(start, comma), in_subject=False)
    return cut and replace(cut, is_outside_scopes=True)


def cut_restrictive_relative(tokens: Sequence[Token], place: int, verb: int) -> Cut | None:
    """`bought a mill that burned down` tells of one mill. `bans a dog that bites` is a rule."""
    rest = tokens[place:]
    about = phrase_before(tokens, place, is_person=True)
    if not about or tokens[about.start].text not in ("a", "an") or len(rest) < _MIN_RESTRICTIVE:
        return None
    describes = tokens[verb].text == "is" and about.start == verb + 1
    is_particular = is_past(tokens[verb]) or describes and tokens[0].word not in ("a", "an")
    is_sought = any(verb_lemmas(token.text) & _SEEKING for token in tokens[verb : about.start])
    if not is_particular or is_sought or len(about) < 3 or not _last_aside_end(tokens, place):
        return None
    finite = finite_verbs([Token("it", 0), *rest[1:]])
    if finite != [after_adverbs(rest, 1)] or rest[finite[0]].text in grammar.MODALS:
        return None
    if any(token.word.strip('“"').split(" ")[0] in grammar.COORDINATORS for token in rest):
        return None  # what follows may belong to either clause
    return Cut("relative", place, len(tokens), range(place + 1, len(tokens)), about, "that")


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
