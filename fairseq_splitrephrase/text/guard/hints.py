"""How a split at a safe cut starts, for a model to finish when its own choice is refused."""

import re
from collections.abc import Sequence

from ..words import FUNCTION_WORDS
from .cut import Cut
from .grammar import disagree
from .tokens import STOP_IN_QUOTES, Token

_CONNECTIVES = {
    "but": "But",
    "yet": "Yet",
    "so": "So",
    "where": "There",
    "while": "Meanwhile,",
    "because": "This is because",
    "whereas": "By contrast,",
    "although": "However,",
    "though": "However,",
}
_COMMENT_VERBS = {
    "including": "includes",
    "such": "includes",
    "compared": "compares",
    "time": "was",
}


def hint(sentence: str, tokens: Sequence[Token], cut: Cut) -> tuple[str, str]:
    """The first sentence, and the start of the second, for the model to go on from."""

    def text(part: Sequence[Token]) -> str:
        return sentence[part[0].start : part[-1].end] if part else ""

    def closed(words: str) -> str:
        if STOP_IN_QUOTES.search(words):
            return words
        return words + " ." if sentence.endswith(" .") else words.removesuffix(".") + "."

    rest = f"{text(tokens[cut.drops_first_word : cut.start])} {text(tokens[cut.end :])}".strip()
    first = closed(rest if cut.start and not cut.drops_first_word else _capitalised(rest))
    body = text(tokens[cut.body.start : cut.body.stop])
    connective = _CONNECTIVES.get(cut.joint, "")
    if cut.kind == "comment":
        verb = _COMMENT_VERBS.get(cut.joint)
        return first, f"This {verb} {body}" if verb else "This"
    if cut.about is None:
        return first, connective  # if it is no clause after all, the model will add a subject

    pointer = "These" if disagree("this", tokens[cut.body.start].text) else "This"
    subject = text(tokens[cut.about.start : cut.about.stop]) or pointer
    if cut.kind == "absolute":
        return first, _capitalised(subject)
    name = re.sub(r"^[Aa]n? ", "the ", subject)
    if name.split()[0].lower() in FUNCTION_WORDS - {"i"}:
        name = name[0].lower() + name[1:]
    name = _capitalised(f"{connective} {name}".strip())
    if cut.kind != "relative":
        return first, name
    if cut.in_subject and not cut.about.start:
        return closed(f"{subject} {body}"), f"{name} {text(tokens[cut.end :])}"
    return first, f"{name} {body}"


def is_uncapitalised(text: str) -> bool:
    """Code, addresses and names such as eBay keep their case at the start of a sentence."""
    first = text.split()[0]
    return first[0].islower() and first.islower() and not re.search(r"[./@_(]\w", first)


def _capitalised(text: str) -> str:
    return text[0].upper() + text[1:] if is_uncapitalised(text) else text
