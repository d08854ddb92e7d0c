"""What English words can be, and how verbs inflect."""

from functools import lru_cache

import lemminflect

from ..words import FUNCTION_WORDS, plain_words

_CACHED_WORDS = 50_000


@lru_cache(_CACHED_WORDS)
def word_classes(word: str) -> frozenset[str]:
    """NOUN, VERB, ADJ and so on. The lexicon has no names, and few function words."""
    return frozenset(lemminflect.getAllLemmas(word))


@lru_cache(_CACHED_WORDS)
def verb_lemmas(word: str) -> frozenset[str]:
    return frozenset(lemminflect.getAllLemmas(word, "VERB").get("VERB", ()))


@lru_cache(_CACHED_WORDS)
def verb_forms(word: str) -> frozenset[str]:
    """The Penn tags that a word can have as a verb."""
    tags = set()
    for lemma in verb_lemmas(word):
        forms = lemminflect.getAllInflections(lemma, "VERB")
        forms.setdefault("VBN", forms.get("VBD", ()))
        tags |= {tag for tag, spellings in forms.items() if word in spellings}
    return frozenset(tags)


def inflected(verb: str, tag: str) -> list[str]:
    """`made` for `making` and VBD. Each spelling is given: `travelled`, `traveled`."""
    tables = [lemminflect.getAllInflections(lemma, "VERB") for lemma in sorted(verb_lemmas(verb))]
    return [form for table in tables for form in table.get(tag, ())]


def is_english(text: str) -> bool:
    words = plain_words(text)
    return 2 * sum(bool(w in FUNCTION_WORDS or word_classes(w)) for w in words) >= len(words)
