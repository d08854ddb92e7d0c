"""The separator's place in a fairseq dictionary."""

from fairseq.data import Dictionary

from ..errors import InputError
from ..text.segments import SEPARATOR_SYMBOLS


def separator_index(dictionary: Dictionary) -> int:
    # Dictionary.index would answer <unk>, and targets would then be cut at every unknown word.
    present = [dictionary.index(symbol) for symbol in SEPARATOR_SYMBOLS if symbol in dictionary]
    if not present:
        raise InputError(
            f"the target dictionary has no separator ({' or '.join(SEPARATOR_SYMBOLS)}). It must "
            "stand between a target's sentences as a token of its own, as "
            "`split-rephrase prepare` writes it"
        )
    return max(present, key=dictionary.count.__getitem__)
