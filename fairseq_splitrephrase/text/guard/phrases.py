"""Stretches of tokens: clauses, subjects and the noun phrases before a comma."""

from collections.abc import Sequence

from . import grammar
from .grammar import verb_forms
from .tokens import Token, texts
from .verbs import finite_verbs, main_verb

MIN_TOKENS = 3  # of anything that is to stand alone
_LIST_ITEM_LENGTH = 6
_ENDS_A_NOUN_PHRASE = grammar.SUBORDINATORS | grammar.AUXILIARIES | {",", ";", ":"}
_NOT_NOUNS = grammar.PREPOSITIONS | grammar.SUBORDINATORS | {"there"}
_LINKS = grammar.word_set("but and so yet however meanwhile instead")
_NOT_PARTICIPLES = grammar.PREPOSITIONS | grammar.word_set(
    "given granted compared provided considering regarding assuming depending judging speaking"
)
_ADVERBIAL_NOUNS = grammar.word_set("lot bit little few day week month year decade while same next")
_ROLES = grammar.word_set(
    """author chair chairman chairwoman chief co-founder director editor founder head leader
    manager owner president professor secretary son daughter spokesman spokeswoman"""
)


def commas_in(tokens: Sequence[Token]) -> list[int]:
    return [place for place, token in enumerate(tokens) if token.text == ","]


def is_clause(tokens: Sequence[Token]) -> bool:
    if len(tokens) < MIN_TOKENS or tokens[0].word in grammar.RELATIVES | {"that", "not", "to"}:
        return False
    verb = main_verb(tokens)
    if verb is not None and tokens[0].word in grammar.PREPOSITIONS:
        # In "with help from the state plans a fair", the subject is in the sentence before.
        return not (grammar.SUBJECT_PRONOUNS | {","}).isdisjoint(texts(tokens[:verb]))
    return verb is not None


def is_participle(word: str, form: str) -> bool:
    forms = verb_forms(word)
    return word.islower() and word not in _NOT_PARTICIPLES and form in forms and "VB" not in forms


def has_joined_participle(phrase: Sequence[Token]) -> bool:
    """In `cooking rice and making tea`, the first -ing word cannot take a tense alone."""
    return any(
        token.text in (",", "and", "or", "but", "as")
        and is_participle(phrase[grammar.after_adverbs(phrase, place + 1)].text, "VBG")
        for place, token in enumerate(phrase[:-1])
    )


def may_be_in_list(tokens: Sequence[Token], comma: int, verb: int) -> bool:
    """Whether another comma stands shortly before this one, and after the verb."""
    return "," in texts(tokens[max(verb, comma - _LIST_ITEM_LENGTH) : comma])


def is_apposition(tokens: Sequence[Token]) -> bool:
    first, second = tokens[0], tokens[1]
    opens = (
        first.text in grammar.ARTICLES | _ROLES
        or first.text in ("managing", "executive", "deputy", "senior")
        and second.text in _ROLES
        or (first.text, second.text) == ("one", "of")
        or first.word.endswith("'s")
    )
    return opens and second.word not in _ADVERBIAL_NOUNS and main_verb(tokens) is None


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
    phrase = [tokens[place] for place in places]
    if not phrase or phrase[0].word in _NOT_NOUNS or places[-1] - places[0] >= len(places):
        return None
    if ":" in texts(phrase) or len(phrase) == 1 and not _can_be_subject(phrase[0].word):
        return None  # "Earlier, the mayor, ..."
    has_stray_verb = finite_verbs(phrase) and "that" not in texts(phrase)
    return None if has_stray_verb else range(places[0], places[-1] + 1)


def _can_be_subject(word: str) -> bool:
    return word in ("this", "these") or grammar.can_be_noun(word) or not grammar.is_known(word)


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
        # With no article, only a name or a single noun is sure to be the whole phrase.
        first = start
        while tokens[start].text.islower() and start < comma - 1:
            start += 1
        if start > first and tokens[start].text.islower():
            return None
    between = texts(tokens[verb + 1 : start])
    is_alone = all(map(_belongs_to_a_verb, between))
    is_agent = (
        is_person and "," not in between and between[-1:] in (["to"], ["by"], ["with"], ["for"])
    )
    is_number = tokens[start].text[0].isdigit()
    return range(start, comma) if (is_alone or is_agent) and not is_number else None


def _belongs_to_a_verb(word: str) -> bool:
    is_verb = word.islower() and bool(verb_forms(word))
    return is_verb or word in grammar.PREPOSITIONS or grammar.is_adverb(word)
