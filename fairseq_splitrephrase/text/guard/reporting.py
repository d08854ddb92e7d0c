"""Reported speech: what follows `claims that`, or precedes `, police said`, is no plain fact."""

from collections.abc import Sequence
from itertools import pairwise

from .grammar import REPORTING, SUBORDINATORS, verb_forms, verb_lemmas, word_set
from .tokens import Token
from .verbs import finite_verbs, main_verb

_HEDGES = word_set(
    """perhaps maybe possibly probably presumably apparently allegedly reportedly supposedly
    purportedly hopefully ideally likely unlikely possible impossible according"""
)
_BEFORE_A_NOUN = word_set("a an the its their this of")


def reporting_verbs(tokens: Sequence[Token]) -> list[int]:
    return [
        place
        for place, token in enumerate(tokens)
        if verb_lemmas(token.text if place else token.word) & REPORTING
        and (token.text.islower() or not place)
        and (not place or tokens[place - 1].word not in _BEFORE_A_NOUN)
    ]


def opens_a_report(tokens: Sequence[Token]) -> bool:
    """Whether a hedge, or a reported clause that may still be going on, is among the tokens."""
    if any(token.word in _HEDGES for token in tokens):
        return True
    finite = finite_verbs(tokens)
    for verb in reporting_verbs(tokens):
        if any(place > verb for place in finite) or {"that", ":"} & {t.text for t in tokens[verb:]}:
            return True
        for word, following in pairwise(token.text for token in tokens[verb:]):
            if {"to": "VB", "of": "VBG"}.get(word) in verb_forms(following):
                return True
        if verb + 1 < len(tokens) and "VBG" in verb_forms(tokens[verb + 1].text):
            return True  # "denied taking it"
    return False


def closing_attribution(tokens: Sequence[Token]) -> int:
    """The place of the comma in `..., police said` or `..., according to police`, or else 0."""
    commas = [place for place, token in enumerate(tokens) if token.text == ","]
    for comma, end in pairwise([*commas, len(tokens)]):
        part = tokens[comma + 1 : end]
        if not part or main_verb(tokens[:comma]) is None:
            continue
        if part[0].word == "according":
            return comma
        if part[0].word in SUBORDINATORS | {"and", "but"} or "VBG" in verb_forms(part[0].text):
            continue
        tensed = [v for v in reporting_verbs(part) if not v or v in finite_verbs(part)]
        if (
            tensed
            and not opens_a_report(part)
            and part[tensed[0] - 1].text not in ("shall", "will")
        ):
            return comma
    return 0
