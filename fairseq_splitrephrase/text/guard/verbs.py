"""Where the tensed verbs of a sentence are."""

from collections.abc import Sequence

from .grammar import (
    AUXILIARIES,
    COORDINATORS,
    DETERMINERS,
    PREPOSITIONS,
    RELATIVES,
    REPORTING,
    SUBJECT_PRONOUNS,
    SUBORDINATORS,
    TIMING,
    can_be_noun,
    is_adverb,
    is_auxiliary,
    verb_forms,
    verb_lemmas,
    word_set,
)
from .tokens import Token

_MAY_OPEN_A_CLAUSE = COORDINATORS | SUBJECT_PRONOUNS | word_set(", ; : so yet")


def finite_verbs(tokens: Sequence[Token]) -> list[int]:
    """The places of the tensed verbs that have a subject before them.

    A word that could also be a noun or a participle counts only while a clause lacks its verb.
    """
    found = []
    lacking = 1
    for place, token in enumerate(tokens):
        if token.word in SUBORDINATORS | TIMING:
            lacking += 1
        elif token.word in _MAY_OPEN_A_CLAUSE:
            lacking = max(lacking, 1)
        elif (
            place
            and _may_be_finite(tokens, place)
            and (is_auxiliary(token) or lacking > _is_outdone(tokens, place))
        ):
            found.append(place)
            lacking = max(lacking - 1, 0)
        if verb_lemmas(token.text) & REPORTING:
            lacking = max(lacking, 1)
    return found


def _is_outdone(tokens: Sequence[Token], place: int) -> bool:
    """As `emerge` outdoes `changes` in "Other changes emerge": a likelier verb follows at once."""
    word, following = tokens[place].text, tokens[place + 1 : place + 2]
    if not following or not can_be_noun(word) or verb_lemmas(word) & REPORTING:
        return False
    is_sure = not can_be_noun(following[0].text) and "VBD" not in verb_forms(word)
    return is_sure and _may_be_finite(tokens, place + 1)


def _may_be_finite(tokens: Sequence[Token], place: int) -> bool:
    token = tokens[place]
    before = (tokens[i] for i in reversed(range(place)) if not is_adverb(tokens[i].word))
    previous = next(before, None)
    if not previous or previous.word in (*COORDINATORS, "to") or is_auxiliary(previous):
        return False
    if is_auxiliary(token):
        return previous.word not in DETERMINERS
    if previous.word in DETERMINERS | PREPOSITIONS | word_set("be been being having have"):
        return False
    if previous.word.endswith("'s"):
        return False
    forms = verb_forms(token.text)  # by its own case, so that no name is taken for a verb
    if not token.text.islower() or not forms:
        return False
    following = tokens[place + 1].word if place + 1 < len(tokens) else ""
    if previous.word in SUBJECT_PRONOUNS | RELATIVES:
        return bool(forms & {"VBD", "VBZ", "VBP"})
    if token.word in PREPOSITIONS:
        return False
    if "VBD" in forms and "VBP" not in forms:
        return following != "by" or "VBN" not in forms  # "a firm owned by" has no tense
    if not can_be_noun(token.text):
        return bool(forms & {"VBD", "VBZ", "VBP"})
    # "the loader replaces" or "the ticket costs": a noun too, so it must fit its neighbours.
    if following in ("", ",", "of") or following in COORDINATORS | AUXILIARIES:
        return False
    if previous.text[0].isdigit() or previous.word in word_set("two three four five many several"):
        return False
    is_plural = previous.word == "people" or previous.word[-1] == "s" and previous.word[-2:] != "ss"
    return "VBD" in forms or ("VBP" in forms if is_plural else "VBZ" in forms)


def main_verb(tokens: Sequence[Token]) -> int | None:
    """The place of the first tensed verb that no `that`, `who` or `if` before it has claimed."""
    finite = finite_verbs(tokens)
    first_comma = next((i for i, token in enumerate(tokens) if token.text == ","), len(tokens))
    waiting = 0
    for place, token in enumerate(tokens):
        if token.word in SUBORDINATORS and (place or token.word != "that"):
            waiting += 1
        elif token.word in TIMING:  # which are prepositions too
            opens = not place and any(verb < first_comma for verb in finite)
            has_subject = place + 1 < len(tokens) and tokens[place + 1].word in SUBJECT_PRONOUNS
            waiting += opens or has_subject
        elif place in finite:
            if not waiting:
                return place
            waiting -= 1
    return None
