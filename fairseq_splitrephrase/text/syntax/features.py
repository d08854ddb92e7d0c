"""What the parser is told of each token."""

import re

from .lexicon import verb_forms, word_classes
from .tokens import Token


def features_of(token: Token) -> list[str]:
    """The word comes first. The others stand in for it where it is rare."""
    word = re.sub(r"\d", "0", token.word)
    shape = "".join(map(_shape, token.text if token.text[0].isalnum() else token.word[0]))
    last_part = word.rpartition("-")[2]
    return [
        f"word {word}",
        f"ending {word[-3:]}",
        "shape " + re.sub(r"(.)\1+", r"\1\1", shape)[:6],
        "lexicon " + " ".join(sorted(word_classes(last_part) | verb_forms(last_part))),
    ]


def _shape(character: str) -> str:
    if character.isalpha():
        return "X" if character.isupper() else "x"
    return "0" if character.isdigit() else character
