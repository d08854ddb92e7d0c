"""True and false facts for fact-aware encoding (Guo et al. 2020, section 3.1)."""

import random
from collections.abc import Collection, Iterator, Sequence
from functools import cache, partial

from ..text.tokenisation import letters_and_digits, tokenise
from .records import CORRUPTIONS, SPLITS, TRUE, Description, Fact, Triple

_TRIES = 50


def make_facts(
    descriptions: Sequence[Description], held_out: Collection[Triple], style: str, seed: int
) -> Iterator[Fact]:
    """Each stated triple, followed by a corruption of it that is true nowhere in the corpus.

    A text that states a held-out triple is left out, and no text is in two splits.
    """
    written = cache(partial(tokenise, style=style))
    key = cache(letters_and_digits)
    true = {tuple(map(key, triple)) for entry in descriptions for triple in entry.triples}
    forbidden = {tuple(map(key, triple)) for triple in held_out}
    true |= forbidden
    kept = [
        entry
        for entry in descriptions
        if forbidden.isdisjoint(tuple(map(key, triple)) for triple in entry.triples)
    ]
    # With their repeats, so that a relation's frequency does not give its label away.
    relations = [written(triple.relation) for entry in kept for triple in entry.triples]

    rng = random.Random(seed)
    seen = set()
    for entry in sorted(kept, key=lambda entry: SPLITS.index(entry.split)):
        if key(entry.text) in seen:
            continue
        seen.add(key(entry.text))
        sentence = written(entry.text)
        words = [word.strip('.,;:!?"()') for word in sentence.split() if key(word)]
        for stated in entry.triples:
            triple = Triple(*map(written, stated))
            corruption = rng.choice(CORRUPTIONS)
            for _ in range(_TRIES):
                if corruption == "relation":
                    false = triple._replace(relation=rng.choice(relations))
                else:
                    false = _corrupt_argument(triple, words, rng)
                if tuple(map(key, false)) not in true:
                    yield Fact(entry.split, sentence, triple, TRUE)
                    yield Fact(entry.split, sentence, false, corruption)
                    break


def _corrupt_argument(triple: Triple, sentence_words: Sequence[str], rng: random.Random) -> Triple:
    side = rng.choice(("subject", "object"))
    words = getattr(triple, side).split()
    places = [place for place, word in enumerate(words) if letters_and_digits(word)]
    if not places or not sentence_words:
        return triple
    words[rng.choice(places)] = rng.choice(sentence_words)
    return triple._replace(**{side: " ".join(words)})
