"""The words that may stand for a noun phrase at the start of a new sentence."""

from collections.abc import Sequence
from itertools import pairwise

from ..words import FUNCTION_WORDS
from . import grammar
from .tokens import Token

Words = tuple[str, ...]

_GENDERS = {"he": "he", "his": "he", "himself": "he", "she": "she", "her": "she", "herself": "she"}
_TITLES = {"mr": "he", "sir": "he", "mrs": "she", "ms": "she", "miss": "she"}
_AFTER_AN_OBJECT = FUNCTION_WORDS | grammar.PREPOSITIONS | {",", ";"}
_DEFINITE = ("the", "this", "these")
_OPENS_MODIFIER = grammar.PREPOSITIONS | grammar.SUBORDINATORS
_QUANTIFIERS = grammar.word_set(
    "some many most several few all any each every no one half more less fewer"
)


def words_of(tokens: Sequence[Token]) -> Words:
    return tuple(token.word for token in tokens)


def subject_names(phrase: Sequence[Token]) -> set[Words]:
    """A subject said again: whole, or cut down to its head. Never a noun from its modifiers."""
    words = words_of(phrase)
    if words[0] in _QUANTIFIERS or words[0][0].isdigit():
        return set()  # "Many people left. Many people cried." need not be the same people
    names = set() if words[0] in ("a", "an") else {words}
    if "and" in words or "or" in words:
        return names
    head_end = next((i for i, w in enumerate(words) if i and w in _OPENS_MODIFIER), len(words))
    for end in (head_end, len(words)):
        for start in range(words[0] in grammar.DETERMINERS, head_end):
            names |= {(article, *words[start:end]) for article in _DEFINITE}
            if phrase[start].text[0].isupper() and (start or len(words) == 1 or end > 1):
                names.add(words[start:end])
    return names


def pronouns(phrase: Sequence[Token], sentence: Sequence[Token], is_person: bool) -> set[Words]:
    """For a sentence's subject. A gender must be given by that sentence, for that subject."""
    words = words_of(phrase)
    if len(words) == 1 and words[0] in grammar.SUBJECT_PRONOUNS:
        return {words}
    allowed: set[Words] = {("they",)} if is_person else {("they",), ("it",)}
    if title := _TITLES.get(words[0].rstrip(".")):
        allowed.add((title,))
    later = [token for token in sentence if token.start >= phrase[-1].end]
    for token, following in pairwise(later):
        if token.text[0].isupper():
            break  # from here on, a pronoun may be somebody else's
        # In "met her and left" or "gave her a key", she is somebody else.
        is_object = token.text == "her" and following.word in _AFTER_AN_OBJECT
        if token.text in _GENDERS and not is_object:
            allowed.add((_GENDERS[token.text],))
    return allowed
