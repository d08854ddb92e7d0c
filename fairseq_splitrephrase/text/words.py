"""The words of a sentence that carry its meaning."""

import re

WORD = re.compile(r"\w+")
FUNCTION_WORDS = frozenset(
    """
    a an the this that these those there such it its he his him she her they their them we our us
    i my me you your who whom whose which what where when while whilst and but also then however
    so yet as well both in addition of to on at by for with from is are was were be been being am
    has have had having do does did s lrb rrb
    """.split()
)
_REFERS_BACK = re.compile(
    r"(?:(?:but|yet|so|however|meanwhile|in|after|during) ?,? )?"
    r"(?:it|he|she|they|this|these|there ?,)(?!\w)",
    re.IGNORECASE,
)
_ENDING = re.compile(r"(?:ie[sd]|y|ing|e[sd]|(?<!s)s|e)$")


def stem(word: str) -> str:
    """A crude stem, the same for `stopping`, `stopped` and `stops`."""
    word = word.casefold()
    bare = _ENDING.sub("", word)
    if len(bare) < 2 or not word.isalpha():
        return word
    return bare[:-1] if bare[-1] == bare[-2] else bare


def content_stems(text: str) -> set[str]:
    return {stem(word) for word in WORD.findall(text) if word.casefold() not in FUNCTION_WORDS}


def plain_words(text: str) -> list[str]:
    """Those that are no name and no number."""
    return [word for word in WORD.findall(text) if word[0].isalpha() and word == word.lower()]


def changed_words(source: str, rewrite: str) -> int:
    """How many content words stand in only one of two texts."""
    return len(content_stems(source) ^ content_stems(rewrite))


def refers_back(sentence: str) -> bool:
    """Whether it opens with a word that takes its meaning from the sentence before."""
    return bool(_REFERS_BACK.match(sentence))


def word_count(text: str) -> int:
    """Punctuation that stands alone, as in tokenised text, is no word."""
    return sum(WORD.search(chunk) is not None for chunk in text.split())
