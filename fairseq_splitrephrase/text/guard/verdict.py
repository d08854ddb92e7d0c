"""The splits that a sentence may become, or why it has none."""

import re
from itertools import product

from ..syntax.lexicon import is_english
from ..syntax.tokens import tokens_of
from ..words import plain_words, word_count
from .cut import Cut
from .enclosures import STOP_IN_QUOTES
from .reading import Parse, Reading
from .rules import find_cuts
from .verbs import agrees, heads_clause, is_command, is_finite, own_subject

_MAX_TOKENS = 256  # parsing takes cubic time
_MAX_CUTS = 8  # each costs two more parses
_MIN_WORDS = 8
_MIN_NEW_WORDS = 3
_MAX_HEADING_WORDS = 20


class Guard:
    """For one sentence, with single spaces between its words."""

    def __init__(self, sentence: str, parse: Parse, *, keep_topic: bool = False) -> None:
        """`keep_topic` is for a sentence that the next one refers back to."""
        self.splits: list[list[str]] = []
        self.reason_to_keep = plain_reason_to_keep(sentence)
        if self.reason_to_keep:
            return
        reading = Reading(sentence, parse)
        cuts = [cut for cut in find_cuts(reading) if cut.keeps_the_topic or not keep_topic]
        # A closing colon or exclamation mark stays with the words before it.
        is_free = reading.stop in ("", ".")
        safe = [cut for cut in cuts if not cut.obstacle and (cut.keeps_the_end or is_free)]
        most_even = sorted(safe, key=lambda cut: abs(len(cut.first) - len(cut.body)))[:_MAX_CUTS]
        for cut in (cut for cut in safe if cut in most_even):
            self.splits += [split for split in _splits(reading, cut) if split not in self.splits]
        if not self.splits:
            obstacle = next((cut.obstacle for cut in cuts if cut.obstacle), "")
            scoped = f"a cut would leave the scope of {obstacle}"
            self.reason_to_keep = scoped if obstacle else "no safe place to cut"


def plain_reason_to_keep(sentence: str) -> str:
    """One that needs no parse, or ''."""
    if len(tokens_of(sentence)) > _MAX_TOKENS:
        return f"over the limit of {_MAX_TOKENS} words and marks"
    if not is_english(sentence):
        return "not English"
    if word_count(sentence) < _MIN_WORDS:
        return "short"
    is_closed = sentence[-1] in ".!?:;," or STOP_IN_QUOTES.search(sentence)
    if not plain_words(sentence) or not is_closed and word_count(sentence) < _MAX_HEADING_WORDS:
        return "a heading"
    return "a question" if sentence.rstrip("!").endswith("?") else ""


def _is_sentence(text: str, parse: Parse) -> bool:
    """Read by itself, it has a subject and a tensed verb."""
    if word_count(text) < _MIN_NEW_WORDS:
        return False
    tree = parse(text)
    root, subject = tree.root, own_subject(tree.root)
    if subject is None:
        return is_command(root) or is_finite(root) and bool(root.dependents("nsubj"))  # "said Bo"
    # In "Bo, the man found in May", the verb belongs to an aside that was never closed.
    commas = [node for node in tree.nodes[subject.place : root.place] if node.word == ","]
    is_left_open = len(commas) == 1 and commas[0].place == subject.place + 1 < root.place - 2
    return heads_clause(root) and not (is_left_open and subject.dependents("appos"))


def _splits(reading: Reading, cut: Cut) -> list[list[str]]:
    is_tokenised = reading.sentence.removesuffix(" ''").endswith(f" {reading.stop or '.'}")

    def written(words: str, stop: str) -> str:
        words = _capitalised(" ".join(words.split()))
        if STOP_IN_QUOTES.search(words):
            return words
        return f"{words} {stop}" if is_tokenised else words.removesuffix(".") + stop

    first, seconds = written(cut.first, "."), []
    for link, opening in product(cut.links, cut.openings):
        added = re.sub(r"(?<=[a-z]),", " ," if is_tokenised else ",", f"{link} {opening}")
        words = f"{added} {cut.body}".split()
        if all(map(agrees, words[1:], added.split())):
            seconds.append(written(" ".join(words), reading.stop or "."))
    # The parse of the whole may be wrong, so each part has to stand up when parsed alone.
    if seconds and _is_sentence(first, reading.parse) and _is_sentence(seconds[0], reading.parse):
        return [[first, second] for second in seconds]
    return []


def _capitalised(text: str) -> str:
    """Code, addresses and names such as eBay keep their case at the start of a sentence."""
    marks = len(text) - len(text.lstrip("*_"))
    first = text[marks:].partition(" ")[0]
    is_plain = first.islower() and not re.search(r"[./@_(]\w", first)
    return text[:marks] + text[marks].upper() + text[marks + 1 :] if is_plain else text
