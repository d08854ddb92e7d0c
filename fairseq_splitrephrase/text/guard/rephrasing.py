"""The guard for a model that rewords freely, as those trained on WebSplit do.

Its output cannot be held to the source's own words in their order. So any sentence with a scope in
it is left to the strict guard, and in the others the words that carry facts are counted.
"""

from collections.abc import Sequence

from ..tokenisation import PTB_BRACKET
from ..words import FUNCTION_WORDS, WORD, content_stems, stem
from .enclosures import marked_spans
from .reading import Parse, Reading
from .scope import any_scope
from .verbs import is_finite
from .verdict import plain_reason_to_keep
from .vocabulary import GENDERS, NEGATIONS

_MAX_REWORDED = 2  # `born in` may become `birthplace`


class RephrasingGuard:
    def __init__(self, sentence: str, parse: Parse) -> None:
        self._sentence, self._parse = sentence, parse
        self.applies = not plain_reason_to_keep(sentence) and not any_scope(
            Reading(sentence, parse)
        )

    def best(self, splits: Sequence[list[str]]) -> tuple[list[str], str]:
        """The first that may replace the sentence; or none, and what is wrong with the first."""
        pruned = list(map(_without_repeats, splits))
        passed = next((split for split in pruned if not self._objection(split)), [])
        return passed, "" if passed else self._objection(pruned[0])

    def _objection(self, split: list[str]) -> str:
        output = " ".join(split)
        if len(split) < 2:
            return "the model did not split it"
        if lost := _missing(self._sentence, output):
            return f"the split lost {lost!r}"
        if added := _missing(output, self._sentence):
            return f"the split added {added!r}"
        if _genders(output) - _genders(self._sentence):
            return "the split guessed a gender"
        for span in marked_spans(self._sentence):
            enclosed = content_stems(self._sentence[span.start : span.stop])
            if not any(enclosed <= content_stems(sentence) for sentence in split):
                return "the split cuts a quotation or brackets"
        return "" if all(map(self._is_whole, split)) else "the split has a fragment"

    def _is_whole(self, sentence: str) -> bool:
        nodes = self._parse(sentence).nodes
        words = [node.word for node in nodes]
        return any(map(is_finite, nodes[1:])) and words.count("(") == words.count(")")


def _without_repeats(split: list[str]) -> list[str]:
    """Those with the words of an earlier sentence go, and so do `The airport is at the airport`."""
    stems = [content_stems(sentence) for sentence in split]
    return [
        sentence
        for place, (sentence, own) in enumerate(zip(split, stems, strict=True))
        if own not in stems[:place] and not (any(own < s for s in stems) and _is_circular(sentence))
    ]


def _is_circular(sentence: str) -> bool:
    words = [word for word in WORD.findall(sentence.casefold()) if word not in FUNCTION_WORDS]
    return len(set(words)) < len(words)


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
