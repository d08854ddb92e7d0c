"""Cuts at subordinate clauses that are stated as facts: a concession, a cause, a past event."""

from collections.abc import Sequence

from . import grammar
from .cut import Cut
from .grammar import is_past, word_set
from .phrases import commas_in, is_clause
from .tokens import Token, texts
from .verbs import finite_verbs, main_verb

_MIN_CLAUSE = 5  # "before she left" is better off where it is
_PRONOUNS = word_set("he she it they him her them his its their")
_MEASURES = word_set(
    """second seconds moment moments minute minutes hour hours day days night week weeks month
    months year years decade decades time long right well a"""
)
_NOUN_STARTS = grammar.DETERMINERS | grammar.SUBJECT_PRONOUNS


def cut_opening_clause(tokens: Sequence[Token]) -> Cut | None:
    """`Although the pier is old, it is safe`. `While` is left out: it can mean "as long as"."""
    joint = {"although": "although", "though": "although", "because": "so"}.get(tokens[0].word)
    commas = commas_in(tokens)
    if not joint or not commas or tokens[1].word == "of":
        return None
    first, second = tokens[1 : commas[0]], tokens[commas[0] + 1 :]
    if not is_clause(first) or not is_clause(second) or commas_in(second[: main_verb(second)]):
        return None
    # In "Although he was ill, Bo came", a "He" that came first would be somebody else.
    looks_ahead = _PRONOUNS.intersection(texts(first[: main_verb(first)]))
    if looks_ahead and second[0].word not in _PRONOUNS or second[0].word in grammar.COORDINATORS:
        return None
    body = range(commas[0] + 1, len(tokens))
    return Cut("clause", commas[0], len(tokens), body, joint=joint, drops_first_word=True)


def cut_past_event(tokens: Sequence[Token], place: int, verb: int) -> Cut | None:
    """`... after the storm broke it`. In the present, such a clause is a condition."""
    joint_place = place + (tokens[place].text == ",")
    joint, rest = tokens[joint_place].text, tokens[joint_place + 1 :]
    if joint not in ("after", "before") or len(rest) < _MIN_CLAUSE or commas_in(rest):
        return None
    previous = tokens[place - 1].word
    if previous in _MEASURES or grammar.is_adverb(previous) or place < max(verb + 3, _MIN_CLAUSE):
        return None
    has_subject = rest[0].word in _NOUN_STARTS or rest[0].text[0].isupper()
    finite = finite_verbs(rest)
    if not has_subject or len(finite) != 1 or not is_clause(rest):
        return None
    # "after a storm and rebuilt the pier" goes on with the outer sentence.
    if "and" in texts(rest) or not (is_past(tokens[verb]) and is_past(rest[finite[0]])):
        return None
    return Cut("comment", place, len(tokens), range(joint_place, len(tokens)), joint="time")
