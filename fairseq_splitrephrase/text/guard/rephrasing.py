"""The guard for a model that rewords freely, as those trained on WebSplit do.

Its output cannot be held to the source's own words in their order. So any sentence with a scope in
it is left to the strict guard, and in the others the words that carry facts are counted.
"""

from itertools import permutations

from ..tokenisation import PTB_BRACKET
from ..words import FUNCTION_WORDS, WORD, content_stems, stem
from .enclosures import marked_spans
from .reading import Parse, Reading
from .scope import any_scope
from .verdict import is_sentence, plain_reason_to_keep
from .vocabulary import GENDERS, NEGATIONS

_MAX_REWORDED = 2  # `born in` may become `birthplace`


class RephrasingGuard:
    def __init__(self, sentence: str, parse: Parse) -> None:
        self._sentence, self._parse = sentence, parse
        self.applies = not plain_reason_to_keep(sentence) and not any_scope(
            Reading(sentence, parse)
        )

    def objection(self, split: list[str]) -> str:
        """Why these sentences may not replace the original, or ''."""
        output = " ".join(split)
        if len(split) < 2:
            return "the model did not split it"
        if lost := _missing(self._sentence, output):
            return f"the split lost {lost!r}"
        if added := _missing(output, self._sentence):
            return f"the split added {added!r}"
        if _genders(output) - _genders(self._sentence):
            return "the split guessed a gender"
        if any(a <= b for a, b in permutations(map(content_stems, split), 2)):
            return "the split repeats itself"
        for span in marked_spans(self._sentence):
            enclosed = content_stems(self._sentence[span.start : span.stop])
            if not any(enclosed <= content_stems(sentence) for sentence in split):
                return "the split cuts a quotation or brackets"
        is_whole = all(is_sentence(sentence, self._parse) for sentence in split)
        return "" if is_whole else "the split has a fragment"


def _missing(text: str, other: str) -> str:
    """A name, number or negation of `text` that `other` lacks, or one of too many plain words."""
    present = {stem(word) for word in WORD.findall(other)}
    absent = {
        stem(word): word
        for word in WORD.findall(PTB_BRACKET.sub("", text))
        if stem(word) not in present and word.casefold() not in FUNCTION_WORDS
    }
    words = list(absent.values())
    vital = [word for word in words if not (word.isalpha() and word.islower()) or word in NEGATIONS]
    return next(iter(vital or words[_MAX_REWORDED:]), "")


def _genders(text: str) -> set[str]:
    return {GENDERS[word] for word in WORD.findall(text.casefold()) if word in GENDERS}
