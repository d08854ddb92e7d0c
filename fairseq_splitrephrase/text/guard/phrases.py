"""Stretches of tokens: clauses, subjects and the noun phrases before a comma."""

from collections.abc import Sequence

from . import grammar
from .grammar import finite_verbs, main_verb, verb_forms
from .tokens import Token

MIN_TOKENS = 3  # of anything that is to stand alone
_ENDS_A_NOUN_PHRASE = grammar.SUBORDINATORS | grammar.AUXILIARIES | {",", ";", ":"}
_LINKS = grammar.word_set("but and so yet however meanwhile instead")
_NOT_PARTICIPLES = grammar.PREPOSITIONS | grammar.word_set(
    "given granted compared provided considering regarding assuming depending judging speaking"
)


def commas_in(tokens: Sequence[Token]) -> list[int]:
    return [place for place, token in enumerate(tokens) if token.text == ","]


def is_clause(tokens: Sequence[Token]) -> bool:
    if len(tokens) < MIN_TOKENS or tokens[0].word in grammar.RELATIVES | {"that", "not", "to"}:
        return False
    return main_verb(tokens) is not None


def is_participle(word: str, form: str) -> bool:
    forms = verb_forms(word)
    return word.islower() and word not in _NOT_PARTICIPLES and form in forms and "VB" not in forms


def subject_in(tokens: Sequence[Token], places: list[int]) -> range | None:
    """The noun phrase at the end of the places before a verb, or None if that is not plain."""
    while places and grammar.is_adverb(tokens[places[-1]].word):
        places = places[:-1]
    if not places:
        return None
    if tokens[places[-1]].word in grammar.SUBJECT_PRONOUNS - {"there"}:
        return range(places[-1], places[-1] + 1)

    opener = tokens[places[0]]
    if commas := commas_in([tokens[place] for place in places]):
        is_fronted = opener.word in grammar.PREPOSITIONS | _LINKS or grammar.is_adverb(opener.word)
        places = places[commas[-1] + 1 :] if is_fronted and len(commas) == 1 else []
    elif opener.word in _LINKS or opener.text.endswith((",”", ',"')):
        places = places[1:]
    not_nouns = grammar.PREPOSITIONS | grammar.SUBORDINATORS | {"there"}
    if (
        not places
        or tokens[places[0]].word in not_nouns
        or finite_verbs([tokens[p] for p in places])
        and "that" not in [tokens[p].text for p in places]
    ):
        return None
    return range(places[0], places[-1] + 1) if places[-1] - places[0] < len(places) else None


def phrase_before(tokens: Sequence[Token], comma: int, *, is_person: bool) -> range | None:
    """The noun phrase that an aside is about, or None if another could be meant.

    In `a shopper from Devon, who` and `the success of its film, which`, only sense can tell.
    """
    verb = max(finite_verbs(tokens[:comma]), default=-1)
    start = comma - 1
    while start - 1 > verb and tokens[start].word not in grammar.DETERMINERS:
        previous = tokens[start - 1].text
        if previous in _ENDS_A_NOUN_PHRASE or previous in grammar.PREPOSITIONS:
            break
        start -= 1
    if tokens[start].word not in grammar.DETERMINERS:
        while tokens[start].text.islower() and start < comma - 1:
            start += 1  # with no article, only a name or a single noun is sure
        if (
            tokens[start].text.islower()
            and tokens[start - 1].text not in grammar.PREPOSITIONS
            and start - 1 != verb
        ):
            return None
    between = [token.text for token in tokens[verb + 1 : start]]
    is_alone = all(
        word in grammar.PREPOSITIONS
        or word.islower()
        and (verb_forms(word) or grammar.is_adverb(word))
        for word in between
    )
    is_sure = (
        is_alone or is_person and between[-1] in ("to", "by", "with", "for") and "," not in between
    )
    return range(start, comma) if is_sure and not tokens[start].text[0].isdigit() else None
