"""As much English grammar as the guard needs: closed word classes, and where the verbs are."""

from collections.abc import Sequence
from functools import lru_cache

import lemminflect

from .tokens import Token


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


BE = word_set("is are was were am")
MODALS = word_set("will would shall should can cannot could may might must ought")
AUXILIARIES = BE | MODALS | word_set("has have had do does did")
SUBJECT_PRONOUNS = word_set("i you he she it we they there")
ARTICLES = word_set("a an the")
DETERMINERS = ARTICLES | word_set("its his her their our my your every no another any whose")
PREPOSITIONS = word_set(
    """about above across after against along alongside amid among around as at before behind below
    beneath beside between beyond by despite during for from in inside into like near of off on
    onto outside over per since than through throughout to toward towards under unlike until upon
    via with within without including according following"""
)
RELATIVES = word_set("who whom whose which where")
SUBORDINATORS = RELATIVES | word_set(
    """that what whatever whoever how why when whenever wherever while whilst whereas because
    although though if unless whether"""
)
TIMING = word_set("after before once until since as")
COORDINATORS = word_set("and but or nor")
_ADVERBS = word_set(
    """also then now later still often never not soon once first thus therefore already always
    even just only sometimes again since instead both all"""
)
_CONTRACTIONS = ("n't", "'re", "'ve", "'ll", "'d", "'m")


@lru_cache(maxsize=50_000)
def verb_forms(word: str) -> frozenset[str]:
    """The Penn tags that a word can have as a verb."""
    tags = set()
    for lemma in verb_lemmas(word):
        forms = lemminflect.getAllInflections(lemma, "VERB")
        forms.setdefault("VBN", forms.get("VBD", ()))
        tags |= {tag for tag, spellings in forms.items() if word in spellings}
    is_unlisted_past = word.endswith("ed") and word.isalpha() and not lemminflect.getAllLemmas(word)
    return frozenset({"VBD", "VBN"} if is_unlisted_past else tags)


@lru_cache(maxsize=50_000)
def verb_lemmas(word: str) -> frozenset[str]:
    return frozenset(lemminflect.getAllLemmas(word, "VERB").get("VERB", ()))


def tensed_forms(word: str) -> set[str]:
    """`made`, `makes` and `make` for `making`."""
    tables = [lemminflect.getAllInflections(lemma, "VERB") for lemma in verb_lemmas(word)]
    return {
        form for table in tables for tag in ("VBD", "VBZ", "VBP") for form in table.get(tag, ())
    }


@lru_cache(maxsize=50_000)
def can_be_noun(word: str) -> bool:
    return bool(lemminflect.getAllLemmas(word, "NOUN"))


def is_known(word: str) -> bool:
    closed = AUXILIARIES | DETERMINERS | PREPOSITIONS | SUBORDINATORS | COORDINATORS
    return word in closed or word in SUBJECT_PRONOUNS or bool(lemminflect.getAllLemmas(word))


def is_adverb(word: str) -> bool:
    if word.endswith("ly") and not can_be_noun(word) and not verb_forms(word):
        return True
    return word in _ADVERBS


def is_auxiliary(token: Token) -> bool:
    stem, _, ending = token.word.partition("'")
    is_contracted_is = ending == "s" and stem in (*SUBJECT_PRONOUNS, "that")
    return token.text in AUXILIARIES or token.word.endswith(_CONTRACTIONS) or is_contracted_is


def after_adverbs(tokens: Sequence[Token], place: int) -> int:
    while place < len(tokens) - 1 and is_adverb(tokens[place].word):
        place += 1
    return place


def finite_verbs(tokens: Sequence[Token]) -> list[int]:
    """The places of the tensed verbs that have a subject before them."""
    return [place for place in range(1, len(tokens)) if _is_finite(tokens, place)]


def _is_finite(tokens: Sequence[Token], place: int) -> bool:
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
